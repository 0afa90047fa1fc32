"""Planning the handbook: which documents are added, replaced, ended or dropped."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from data.documents.passages import Piece
from data.handbook import library
from data.handbook.library import Document
from data.home.company import Company
from data.home.records import Records
from data.imports.editions import ReadDocuments, earlier_copy, outdated, with_its_offices
from data.imports.headings import read_back
from data.imports.plan import Change, Diff, Plan, Write, write_of
from data.language.words import Text, listed


@dataclass(kw_only=True)
class _Comparison:
    """The documents that were read, against their earlier copies."""

    saved: list[tuple[Document, list[Piece]]] = field(default_factory=list)
    added: list[Document] = field(default_factory=list)
    changed: list[Change[Document]] = field(default_factory=list)
    matched: set[int] = field(default_factory=set)  # The earlier copies' IDs, changed or not.
    warnings: list[Text] = field(default_factory=list)


def plan(records: Records, read: ReadDocuments) -> Plan[Document]:
    """The diff leaves out documents that stay loaded and only get an end date."""
    old = library.documents(records)
    read = replace(
        read, documents=[(with_its_offices(new, old), pieces) for new, pieces in read.documents]
    )
    found = _compare(read, old, library.next_id(records))
    others = [d for d in old if d.id not in found.matched and d.source not in read.skipped]
    dropped, ended = outdated(others, read, records.today())
    with_a_later_edition = {new.series for new, _ in found.saved if new.starts}
    ending = ended + [d for d in others if d.series in with_a_later_edition and d not in dropped]

    warnings = [*read.warnings, *found.warnings]
    former_origins = {d.origin for d in old if d.id in found.matched or d in ending}
    staying = [d for d in old if d.source in read.skipped]
    if read.is_folder:
        elsewhere = former_origins - {read.origin}
        staying += [d for d in others if d.origin in elsewhere and d not in dropped + ending]
    elif for_everyone := {new.source for new in found.added if not new.offices}:
        # HR may have meant to replace an office's document of this name.
        namesakes = [d for d in others if d.offices and Path(d.source).name in for_everyone]
        staying += [d for d in namesakes if d not in dropped + ending]
    if staying:
        warnings.append(
            Text("Not replaced, so the earlier text stays in force: {names}", names=_names(staying))
        )

    diff = Diff(
        added=found.added,
        changed=found.changed,
        removed=dropped,
        unchanged=len(read.documents) - len(found.saved),
    )
    audiences = _audiences(records.company, [new for new, _ in read.documents])
    return Plan(
        kind="handbook",
        diff=diff,
        notes=[*audiences, *_what_changes(diff, ending)],
        warnings=warnings,
        read_back=list(read_back(found.saved)),
        writes=_writes(read, found, dropped, ended),
        revision=records.revision(),
    )


def _compare(read: ReadDocuments, old: list[Document], next_id: int) -> _Comparison:
    found = _Comparison()
    for new, pieces in read.documents:
        previous = earlier_copy(new, old, read)
        if previous:
            found.matched.add(previous.id)
            new = replace(
                new,
                source=previous.source,
                origin=new.origin if read.is_folder else previous.origin,
                ends=previous.ends,
                url=new.url or previous.url,
            )
            if replace(new, id=previous.id) == previous:
                continue
            if previous.origin != new.origin and previous.digest != new.digest:
                found.warnings.append(
                    Text("{name} replaces a document from another folder.", name=new.source)
                )
        new = replace(new, id=next_id + len(found.saved))
        found.saved.append((new, pieces))
        if previous:
            found.changed.append(Change(before=previous, after=new))
        else:
            found.added.append(new)
    return found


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


def _writes(
    read: ReadDocuments, found: _Comparison, dropped: list[Document], ended: list[Document]
) -> list[Write]:
    deleted = [change.before for change in found.changed] + dropped
    last_days = ({"id": document.id, "ends": str(read.scope.starts)} for document in ended)
    passages = (_passage_row(new, piece) for new, pieces in found.saved for piece in pieces)
    return [
        write_of("documents", ({"id": document.id} for document in deleted), "delete"),
        write_of("documents", last_days, "update"),
        write_of("documents", (library.to_row(new) for new, _ in found.saved), "insert"),
        write_of("passages", passages, "insert"),
    ]


def _passage_row(document: Document, piece: Piece) -> dict[str, object]:
    title = " › ".join(dict.fromkeys([document.title, *piece.headings]))
    return library.passage_row(document, title=title, text=piece.text, page=piece.page)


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
