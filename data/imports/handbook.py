"""Planning the handbook: which documents are added, replaced, ended or dropped."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from data.documents.passages import Piece
from data.handbook import library
from data.handbook.library import Document
from data.handbook.sources.pages import is_from_a_source
from data.home.company import Company
from data.home.records import Records
from data.imports.editions import Documents, ReadDocuments, earlier_copy, outdated, with_its_offices
from data.imports.headings import read_back
from data.imports.plan import Change, Diff, Plan, Write, write_of
from data.language.words import Text, listed


def plan(records: Records, read: ReadDocuments) -> Plan[Document]:
    """The diff leaves out documents that stay loaded and only get an end date."""
    old = [each for each in library.documents(records) if not is_from_a_source(each)]
    incoming = {with_its_offices(new, old): pieces for new, pieces in read.documents.items()}
    read = replace(read, documents=incoming)
    earlier = {new: copy for new in incoming if (copy := earlier_copy(new, old, read))}
    matched = set(earlier.values())
    others = [d for d in old if d not in matched and d.source not in read.skipped]
    dropped, ended = outdated(others, read, records.today())
    diff, saved = _compared(read, earlier, dropped, next_id=library.next_id(records))
    with_a_later_edition = {new.series for new in saved if new.starts}
    ending = ended + [d for d in others if d.series in with_a_later_edition and d not in dropped]

    warnings = read.warnings + [
        Text("{name} replaces a document from another folder.", name=each.after.source)
        for each in diff.changed
        if each.before.origin != each.after.origin and each.before.digest != each.after.digest
    ]
    staying = [d for d in old if d.source in read.skipped]
    untouched = [d for d in others if d not in dropped + ending]
    if read.is_folder:
        former_origins = {d.origin for d in [*matched, *ending]} - {read.origin}
        staying += [d for d in untouched if d.origin in former_origins]
    else:
        # HR may have meant to replace an office's document of this name.
        for_everyone = {new.source for new in diff.added if not new.offices}
        staying += [d for d in untouched if d.offices and Path(d.source).name in for_everyone]
    if staying:
        warnings.append(
            Text("Not replaced, so the earlier text stays in force: {names}", names=_names(staying))
        )

    deleted = [change.before for change in diff.changed] + dropped
    deletion, *insertions = _writes(deleted, saved)
    last_days = ({"id": document.id, "ends": str(read.scope.starts)} for document in ended)
    return Plan(
        kind="handbook",
        diff=diff,
        notes=[*_audiences(records.company, incoming), *_what_changes(diff, ending)],
        warnings=warnings,
        read_back=list(read_back(saved)),
        writes=[deletion, write_of("documents", last_days, "update"), *insertions],
        revision=records.revision(),
    )


def plan_by_origin(records: Records, read: Documents, origins: Collection[str]) -> Plan[Document]:
    """Replace all that came from these origins. A source's page is known by its ID there, so
    nothing is guessed from names."""
    first_id = library.next_id(records)
    saved = {replace(new, id=first_id + n): read[new] for n, new in enumerate(read)}
    old = [each for each in library.documents(records) if each.origin in origins]
    return Plan(
        kind="handbook",
        warnings=[],
        writes=_writes(old, saved),
        revision=records.revision(),
    )


def _writes(deleted: list[Document], saved: Documents) -> list[Write]:
    passages = (_passage_row(new, piece) for new, pieces in saved.items() for piece in pieces)
    return [
        write_of("documents", ({"id": document.id} for document in deleted), "delete"),
        write_of("documents", map(library.to_row, saved), "insert"),
        write_of("passages", passages, "insert"),
    ]


def _compared(
    read: ReadDocuments, earlier: dict[Document, Document], dropped: list[Document], *, next_id: int
) -> tuple[Diff[Document], Documents]:
    """What differs from the earlier copies, and the documents that must be saved for it."""
    saved: Documents = {}
    added, changed = [], []
    for new, pieces in read.documents.items():
        if previous := earlier.get(new):
            new = replace(
                new,
                source=previous.source,
                origin=new.origin if read.is_folder else previous.origin,
                ends=previous.ends,
                url=new.url or previous.url,
            )
            if replace(new, id=previous.id) == previous:
                continue
        new = replace(new, id=next_id + len(saved))
        saved[new] = pieces
        if previous:
            changed.append(Change(before=previous, after=new))
        else:
            added.append(new)
    unchanged = len(read.documents) - len(saved)
    return Diff(added=added, changed=changed, removed=dropped, unchanged=unchanged), saved


def _what_changes(diff: Diff[Document], ending: list[Document]) -> Iterator[Text]:
    if diff.added:
        yield Text("Added: {names}", names=_names(diff.added))
    if diff.changed:
        yield Text("Changed: {names}", names=_names([change.after for change in diff.changed]))
    if diff.removed:
        yield Text("Removed: {names}", names=_names(diff.removed))
    if ending:
        yield Text("Ending on that date: {names}", names=_names(ending))


def _names(documents: list[Document]) -> object:
    return listed([document.source for document in documents])


def _passage_row(document: Document, piece: Piece) -> dict[str, object]:
    title = " › ".join(dict.fromkeys([document.title, *piece.headings]))
    return library.passage_row(document, title=title, text=piece.text, page=piece.page)


def _audiences(company: Company, read: Documents) -> Iterator[Text]:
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
