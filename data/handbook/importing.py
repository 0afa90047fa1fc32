"""Importing handbook files: what would change, then the change in one transaction."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from urllib.parse import quote

from data.company import Company
from data.files import check_size
from data.handbook import readers
from data.handbook.library import Document, documents
from data.handbook.passages import Piece, split
from data.handbook.terms import characters, terms
from data.imports.plan import Plan, Write, listed
from data.imports.values import DateReader
from data.records import Records, optional_text
from data.words import HAN, Language, Refusal, Text, storable

Progress = Callable[[list[Path]], Iterable[Path]]
_PASSAGE_COLUMNS = (
    "document_id", "title", "page", "text", "digest", "title_terms", "terms", "characters",
)  # fmt: skip


@dataclass(frozen=True)
class Scope:
    offices: tuple[str, ...] = ()
    starts: date | None = None
    url: str | None = None
    replaces: tuple[str, ...] = ()  # Documents, under other names, that this edition ends.


@dataclass(frozen=True)
class Shelf:
    """What was read from a file or folder."""

    origin: str
    is_folder: bool
    scope: Scope
    read: list[tuple[Document, list[Piece]]]
    skipped: set[str]
    warnings: list[Text]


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
    by_identity = {(d.source, d.offices, d.starts): d for d in old}
    for new, pieces in shelf.read:
        previous = by_identity.get((new.source, new.offices, new.starts))
        if previous is None and not shelf.is_folder and (previous := _namesake(old, new)):
            new = replace(new, source=previous.source)
        if previous:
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
    dropped, ended = _outdated(rest, shelf)
    replaced = [d for d in old if d.id in matched and d.source in changed]
    writes = [
        Write("documents", ("id",), [(d.id,) for d in replaced + dropped], "delete"),
        Write(
            "documents", ("id", "ends"), [(d.id, str(shelf.scope.starts)) for d in ended], "update"
        ),
        Write("documents", tuple(Document.__annotations__), [_row(d) for d in saved], "insert"),
        Write("passages", _PASSAGE_COLUMNS, passages, "insert"),
    ]
    offices = [records.company.office(key).names for key in shelf.scope.offices]
    lines = [
        Text("Applies to: {who}", who=offices or Text("everyone")),
        Text(
            "{added} to add, {changed} to change, {same} unchanged, {removed} to remove.",
            added=len(added),
            changed=len(changed),
            same=len(shelf.read) - len(saved),
            removed=len(dropped),
        ),
    ]
    if shelf.scope.starts:
        lines.append(Text("Applies from: {day}", day=shelf.scope.starts))
    for names, line in (
        (added, Text("Added: {names}", names=listed(added))),
        (changed, Text("Changed: {names}", names=listed(changed))),
        (dropped, Text("Removed: {names}", names=listed([d.source for d in dropped]))),
        (ended, Text("Ending on that date: {names}", names=listed([d.source for d in ended]))),
    ):
        if names:
            lines.append(line)
    return Plan("handbook", lines, warnings, writes, records.revision())


def _outdated(others: list[Document], shelf: Shelf) -> tuple[list[Document], list[Document]]:
    """Documents that this import drops now, and those that it ends on its starting date."""
    scope = shelf.scope
    for name in set(scope.replaces) - {d.source for d in others}:
        raise Refusal('There is no other document "{name}" to replace.', name=name)
    digests = {new.digest for new, _ in shelf.read}
    dropped, ended = [], []
    for document in others:
        for_another_office = (
            document.offices
            and scope.offices
            and not set(document.offices) & set(scope.offices)
            and document.digest not in digests
        )
        same_origin = document.origin == shelf.origin and not for_another_office
        if not same_origin and document.source not in scope.replaces:
            continue
        has_a_successor = any(new.series == document.series for new, _ in shelf.read)
        if document.starts == scope.starts or not (scope.starts or has_a_successor):
            dropped.append(document)
        elif (
            scope.starts
            and (document.starts or date.min) < scope.starts < (document.ends or date.max)
            and not has_a_successor
        ):
            ended.append(document)
    # A dated edition in the files' front matter leaves the one that is in force alone until then.
    later = {new.series for new, _ in shelf.read if new.starts and new.starts != scope.starts}
    return [d for d in dropped if d.series not in later], ended


def _namesake(old: list[Document], new: Document) -> Document | None:
    """The one document, deeper in a folder, that a lone file of the same name stands for."""
    found = [
        d
        for d in old
        if d.source.endswith(f"/{new.source}")
        and (d.offices, d.starts) == (new.offices, new.starts)
    ]
    return found[0] if len(found) == 1 else None


def _document(
    file: Path, source: str, company: Company, shelf: Shelf
) -> tuple[Document, list[Piece]]:
    reading = readers.read(file)
    pieces = split(reading)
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
    names = named if isinstance(named, list) else re.split(r"[,、]", str(named).strip("[]"))
    offices = _offices(company, map(str, names)) or scope.offices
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
