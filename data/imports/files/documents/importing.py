"""Importing handbook files: what would change, then the change in one transaction."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from urllib.parse import quote

from data.handbook.library import Document, documents
from data.home.company import Company
from data.home.records import Records, optional_text
from data.imports.files.documents import readers
from data.imports.files.documents.editions import (
    Scope,
    Shelf,
    earlier_copy,
    outdated,
    with_its_offices,
)
from data.imports.files.documents.passages import Piece, split
from data.imports.files.guards import check_size
from data.imports.plan import Plan, Write
from data.language.terms import characters, terms
from data.language.values import DateReader
from data.language.words import HAN, Language, Refusal, Text, listed, storable

__all__ = ["Scope", "plan", "read"]

Progress = Callable[[list[Path]], Iterable[Path]]
_PASSAGE_COLUMNS = (
    "document_id", "title", "page", "text", "digest", "title_terms", "terms", "characters",
)  # fmt: skip


def read(
    path: Path, company: Company, scope: Scope, progress: Progress = iter, origin: str = ""
) -> Shelf:
    if scope.url and not re.fullmatch(r"https?://[^\s<>|]+", scope.url):
        raise Refusal("--url should be a web address that starts with https://.")
    scope = replace(scope, offices=_offices(company, scope.offices))
    found = sorted(path.rglob("*")) if path.is_dir() else [path]
    root = path if path.is_dir() else path.parent
    found = [f for f in found if not f.is_dir() and not _is_hidden(f.relative_to(root))]
    files = [file for file in found if file.suffix.lower() in readers.SUFFIXES or not file.exists()]
    for file in files:
        check_size(file, readers.LARGEST, readers.LARGEST_UNPACKED)
    shelf = Shelf(origin or str(path.resolve()), path.is_dir(), scope, [], set(), [])
    if others := sorted({file.name for file in found} - {file.name for file in files}):
        shelf.warnings.append(
            Text(
                "Not Markdown, text, HTML, .docx or PDF, so skipped: {names}", names=listed(others)
            )
        )
    for file in progress(files):
        source = storable(file.relative_to(root).as_posix())
        try:
            shelf.read.append(_document(file, source, company, shelf))
        except Refusal as refusal:
            shelf.skipped.add(source)
            shelf.warnings.append(refusal.text)
    if not shelf.read:
        raise Refusal(
            "Nothing in {name} could be imported. {why}", name=path.name, why=shelf.warnings
        )
    return shelf


def plan(records: Records, shelf: Shelf) -> Plan:
    old = documents(records)
    next_id = 1 + (records.value("SELECT seq FROM sqlite_sequence WHERE name = 'documents'") or 0)
    warnings = list(shelf.warnings)
    saved, passages = [], []
    added: list[str] = []
    changed: list[str] = []
    matched: set[int] = set()
    shelf = replace(
        shelf, read=[(with_its_offices(new, old), pieces) for new, pieces in shelf.read]
    )
    for new, pieces in shelf.read:
        if previous := earlier_copy(new, old, shelf):
            new = replace(new, source=previous.source)
            matched.add(previous.id)
            origin = new.origin if shelf.is_folder else previous.origin
            new = replace(new, origin=origin, ends=previous.ends, url=new.url or previous.url)
            if replace(new, id=previous.id) == previous:
                continue
            if previous.origin != origin and previous.digest != new.digest:
                warnings.append(
                    Text("{name} replaces a document from another folder.", name=new.source)
                )
        (changed if previous else added).append(new.source)
        saved.append(replace(new, id=next_id))
        passages += [_passage_row(next_id, new.title, piece) for piece in pieces]
        next_id += 1

    rest = [d for d in old if d.id not in matched and d.source not in shelf.skipped]
    dropped, ended = outdated(rest, shelf, records.today())
    replaced = [d for d in old if d.id in matched and d.source in changed]
    coming = {d.series for d in saved if d.starts}
    ending = ended + [d for d in rest if d.series in coming and d not in dropped]
    former = {d.origin for d in old if d.id in matched or d in ending}
    unread = [d for d in old if d.source in shelf.skipped]
    left = (
        unread
        + [d for d in rest if d.origin in former and d not in dropped + ending] * shelf.is_folder
    )
    if staying := [d.source for d in left if d.origin != shelf.origin or d in unread]:
        warnings.append(
            Text("Not replaced, so the earlier text stays in force: {names}", names=listed(staying))
        )
    writes = [
        Write("documents", ("id",), [(d.id,) for d in replaced + dropped], "delete"),
        Write(
            "documents", ("id", "ends"), [(d.id, str(shelf.scope.starts)) for d in ended], "update"
        ),
        Write("documents", tuple(Document.__annotations__), [_row(d) for d in saved], "insert"),
        Write("passages", _PASSAGE_COLUMNS, passages, "insert"),
    ]
    lines = [
        *_audiences(records.company, [new for new, _ in shelf.read]),
        Text(
            "{added} to add, {changed} to change, {same} unchanged, {removed} to remove.",
            added=len(added),
            changed=len(changed),
            same=len(shelf.read) - len(saved),
            removed=len(dropped),
        ),
    ]
    for names, line in (
        (added, Text("Added: {names}", names=listed(added))),
        (changed, Text("Changed: {names}", names=listed(changed))),
        (dropped, Text("Removed: {names}", names=listed([d.source for d in dropped]))),
        (ending, Text("Ending on that date: {names}", names=listed([d.source for d in ending]))),
    ):
        if names:
            lines.append(line)
    return Plan("handbook", lines, warnings, writes, records.revision())


def _audiences(company: Company, read: list[Document]) -> Iterator[Text]:
    groups = defaultdict(list)
    for document in read:
        groups[document.offices, document.starts].append(document.source)
    for (offices, starts), names in groups.items():
        who: object = [company.office(key).names for key in offices] or Text("everyone")
        if len(groups) > 1:
            who = Text("{line} ({details})", line=who, details=listed(names))
        yield Text("Applies to: {who}", who=who)
        if starts:
            yield Text("Applies from: {day}", day=starts)


def _document(
    file: Path, source: str, company: Company, shelf: Shelf
) -> tuple[Document, list[Piece]]:
    try:
        reading = readers.read(file)
        pieces = split(reading)
    except RecursionError:
        raise Refusal("{name} is encrypted or damaged, and was skipped.", name=source) from None
    if not pieces:
        raise Refusal("{name} has no text (it is empty or scanned), and was skipped.", name=source)
    if blank := [n for n, page in enumerate(reading.pages, 1) if not page.strip()]:
        shelf.warnings.append(
            Text(
                "{name}: no text on page {pages} (blank or scanned).",
                name=source,
                pages=listed(blank),
            )
        )
    tops = {piece.headings[:1] for piece in pieces if piece.headings}
    top = tops.pop()[0] if len(tops) == 1 and pieces[0].headings else ""
    title = str(reading.details.get("title") or "").strip() or top or Path(source).stem
    try:
        offices, starts = _own_scope(reading.details, company, shelf.scope)
    except Refusal as refusal:
        raise Refusal("{name} was skipped: {why}", name=source, why=refusal.text) from None
    url = shelf.scope.url
    if url and (shelf.is_folder or url.endswith("/")):
        url = f"{url.rstrip('/')}/{quote(source)}"
    text = "".join(piece.text for piece in pieces)
    chinese = len(re.findall(f"[{HAN}]", text)) * 8 > len(text)
    digest = _digest(repr((title, pieces)))
    language: Language = "zh-TW" if chinese else "en"
    document = Document(
        0, shelf.origin, source, title, offices, starts, None, url, language, digest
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
        raise Refusal("Its front matter names other offices than --office.")
    starts = str(details.get("effective") or "")
    return offices, DateReader([starts]).read(starts) if starts else scope.starts


def _offices(company: Company, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({company.find_office(name) for name in names}))


def _is_hidden(path: Path) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)


def _row(d: Document) -> tuple[object, ...]:
    dates = optional_text(d.starts), optional_text(d.ends)
    return (
        d.id,
        d.origin,
        d.source,
        d.title,
        json.dumps(d.offices),
        *dates,
        d.url,
        d.language,
        d.digest,
    )


def _passage_row(document_id: int, document_title: str, piece: Piece) -> tuple[object, ...]:
    title = storable(" › ".join(dict.fromkeys([document_title, *piece.headings])))
    text = storable(piece.text)
    indexed = terms(title), terms(text), characters(f"{title} {text}")
    return (
        document_id,
        title,
        piece.page,
        text,
        _digest(f"{title}\n{text}"),
        *map(" ".join, indexed),
    )


def _digest(text: str) -> str:
    return hashlib.sha256(storable(text).encode()).hexdigest()[:32]
