"""Reading a handbook file, or a folder of them, into documents."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from pathlib import Path
from urllib.parse import quote

from data.documents import hidden, readers, titles
from data.documents.blocks import Reading
from data.documents.passages import Piece, split
from data.guards import check_size
from data.handbook.library import Document, digest
from data.home.company import Company
from data.imports.editions import ReadDocuments, Scope
from data.language.values import DateReader
from data.language.words import HAN, Refusal, Text, listed, storable

Progress = Callable[[str, float], None]  # Told what is being read, and the share that is done.


def read_documents(
    path: Path,
    company: Company,
    scope: Scope,
    progress: Progress = lambda _name, _share: None,
    origin: str = "",
) -> ReadDocuments:
    if scope.url and not re.fullmatch(r"https?://[^\s<>|]+", scope.url):
        raise Refusal("The web address should start with https://.")
    scope = replace(scope, offices=_offices(company, scope.offices))
    found = sorted(path.rglob("*")) if path.is_dir() else [path]
    root = path if path.is_dir() else path.parent
    found = [f for f in found if not f.is_dir() and not _is_hidden(f.relative_to(root))]
    files = [file for file in found if file.suffix.lower() in readers.SUFFIXES or not file.exists()]
    for file in files:
        check_size(file, readers.LARGEST, readers.LARGEST_UNPACKED)
    result = ReadDocuments(
        origin=origin or str(path.resolve()), is_folder=path.is_dir(), scope=scope
    )
    if others := sorted({file.name for file in found} - {file.name for file in files}):
        result.warnings.append(
            Text(
                "Not Markdown, text, HTML, .docx or PDF, so skipped: {names}", names=listed(others)
            )
        )
    warned: dict[str, tuple[Text, list[str]]] = {}  # A folder gets each warning once, with names.
    for done, file in enumerate(files):
        source = storable(file.relative_to(root).as_posix())
        progress(source, done / len(files))

        def on_page(page: int, pages: int, done: int = done, source: str = source) -> None:
            progress(f"{source}, page {page} of {pages}", (done + page / pages) / len(files))

        try:
            reading = readers.read(file, on_page)
            document, pieces = document_of(reading, source, company, result)
        except Refusal as refusal:
            result.skipped.add(source)
            result.warnings.append(refusal.text)
            continue
        result.documents[document] = pieces
        for why in reading.warnings:
            warned.setdefault(str(why), (why, []))[1].append(source)
    for why, names in warned.values():
        result.warnings.append(Text("{where}: {why}", where=listed(names), why=why))
    if not result.documents:
        raise Refusal(
            "Nothing in {name} could be imported. {why}", name=path.name, why=result.warnings
        )
    return result


def document_of(
    reading: Reading, source: str, company: Company, result: ReadDocuments
) -> tuple[Document, list[Piece]]:
    pieces = split(reading.blocks)
    if not pieces and hidden.LEFT_OUT in reading.warnings:
        raise Refusal("{name} has only hidden text, and was skipped.", name=source)
    if not pieces:
        raise Refusal("{name} has no text (it is empty or scanned), and was skipped.", name=source)
    title = titles.title_of(source, str(reading.details.get("title") or "").strip(), pieces)
    pieces = titles.without_repeats(title, pieces)
    try:
        offices, starts = _own_scope(reading.details, company, result.scope)
    except Refusal as refusal:
        raise Refusal("{name} was skipped: {why}", name=source, why=refusal.text) from None
    url = result.scope.url
    if url and (result.is_folder or url.endswith("/")):
        url = f"{url.rstrip('/')}/{quote(source)}"
    text = "".join(piece.text for piece in pieces)
    is_chinese = len(re.findall(f"[{HAN}]", text)) * 8 > len(text)
    document = Document(
        id=0,
        origin=result.origin,
        source=source,
        title=title,
        offices=offices,
        starts=starts,
        ends=None,
        url=url,
        language="zh-TW" if is_chinese else "en",
        digest=digest(repr((title, pieces))),
    )
    return document, pieces


def _own_scope(
    details: dict[str, object], company: Company, scope: Scope
) -> tuple[tuple[str, ...], date | None]:
    """Front matter can narrow the command's offices, and set a date of its own."""
    named = details.get("offices") or details.get("office") or []
    names = named if isinstance(named, list) else re.split(r"[,，、\n]", str(named).strip("[]"))
    names = [name for each in names if (name := str(each).strip(" \t-\"'"))]
    offices = _offices(company, names) or scope.offices
    if scope.offices and not set(offices) <= set(scope.offices):
        raise Refusal("It names other offices than the ones that were chosen for it.")
    starts = str(details.get("effective") or "")
    return offices, DateReader([starts]).read(starts) if starts else scope.starts


def _offices(company: Company, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({company.find_office(name) for name in names}))


def _is_hidden(path: Path) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
