"""Which of the loaded documents a newly read one stands for, ends or outdates."""

from dataclasses import dataclass, replace
from datetime import date

from data.handbook.library import Document
from data.imports.files.documents.passages import Piece
from data.language.words import Refusal, Text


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


def with_its_offices(new: Document, old: list[Document]) -> Document:
    """A document is never opened to everyone just because --office was forgotten."""
    same = [d for d in old if d.place == new.place] or [d for d in old if d.digest == new.digest]
    scopes = {document.offices for document in same}
    return replace(new, offices=scopes.pop()) if len(scopes) == 1 and not new.offices else new


def earlier_copy(new: Document, old: list[Document], shelf: Shelf) -> Document | None:
    alike = [d for d in old if (d.offices, d.starts) == (new.offices, new.starts)]
    named = [d for d in alike if d.source == new.source]
    if shelf.is_folder:
        # Two folders may each have an index.md. Under one title, the folder has only moved.
        found = [d for d in named if d.origin == new.origin] or [
            d for d in named if d.title == new.title
        ]
    else:
        found = named or [d for d in alike if d.source.endswith(f"/{new.source}")]
    found = [d for d in found if d.place == new.place] or found
    return found[0] if len(found) == 1 else None


def outdated(
    others: list[Document], shelf: Shelf, today: date
) -> tuple[list[Document], list[Document]]:
    """Documents that this import drops now, and those that it ends on its starting date."""
    scope, read = shelf.scope, [new for new, _ in shelf.read]
    for name in set(scope.replaces) - {d.source for d in others}:
        raise Refusal('There is no other document "{name}" to replace.', name=name)
    digests = {new.digest for new in read}
    series = {new.series for new in read}
    # A dated edition in the files' front matter leaves the one that is in force alone until then.
    later = {new.series for new in read if new.starts and new.starts != scope.starts}
    dropped, ended = [], []
    for document in others:
        is_named = document.source in scope.replaces
        if is_named and scope.offices and not set(document.offices or "*") <= set(scope.offices):
            raise Refusal(
                "{name} applies to more offices than its replacement. Import it again with "
                "--office, for the others.",
                name=document.source,
            )
        for_another_office = (
            document.offices
            and scope.offices
            and not set(document.offices) & set(scope.offices)
            and document.digest not in digests
        )
        if any(_corrects(new, document, today) for new in read):
            dropped.append(document)
        elif not is_named and (document.origin != shelf.origin or for_another_office):
            continue
        elif document.starts == scope.starts or not (scope.starts or document.series in series):
            dropped += [document] * (document.series not in later)
        elif (
            scope.starts
            and (document.starts or date.min) < scope.starts < (document.ends or date.max)
            and document.series not in series
        ):
            ended.append(document)
    return dropped, ended


def _corrects(new: Document, old: Document, today: date) -> bool:
    """Whether this is the same document again, with other offices or another start."""
    is_same_file = new.place == old.place
    if new.offices != old.offices:
        is_narrowed = not old.offices and (
            is_same_file or (new.digest, new.source) == (old.digest, old.source)
        )
        return is_narrowed and new.starts == old.starts
    if new.starts == old.starts:
        return is_same_file
    if old.starts is None or not (
        is_same_file or (new.source, new.title) == (old.source, old.title)
    ):
        return False
    has_begun = old.starts <= today
    return has_begun if new.starts is None else not has_begun
