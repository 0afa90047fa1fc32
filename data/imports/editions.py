"""Which of the loaded documents a newly read one stands for, ends or outdates."""

from dataclasses import dataclass, field, replace
from datetime import date

from data.documents.passages import Piece
from data.handbook.library import Document
from data.imports.questions import Question, Unsettled
from data.language.words import Refusal, Text

Documents = dict[Document, list[Piece]]  # Each with its passages.


@dataclass(frozen=True, kw_only=True)
class Scope:
    offices: tuple[str, ...] = ()
    starts: date | None = None
    url: str | None = None
    replaces: tuple[str, ...] = ()  # Documents, under other names, that this edition ends.


@dataclass(frozen=True, kw_only=True)
class ReadDocuments:
    """What was read from a file or folder."""

    origin: str
    is_folder: bool
    scope: Scope
    documents: Documents = field(default_factory=dict)
    skipped: set[str] = field(default_factory=set)  # Sources that could not be read.
    warnings: list[Text] = field(default_factory=list)


def with_its_offices(new: Document, old: list[Document]) -> Document:
    """A document is never opened to everyone just because --office was forgotten."""
    same = [d for d in old if d.place == new.place] or [d for d in old if d.digest == new.digest]
    scopes = {document.offices for document in same}
    return replace(new, offices=scopes.pop()) if len(scopes) == 1 and not new.offices else new


def earlier_copy(new: Document, old: list[Document], read: ReadDocuments) -> Document | None:
    alike = [d for d in old if (d.offices, d.starts) == (new.offices, new.starts)]
    named = [d for d in alike if d.source == new.source]
    if read.is_folder:
        # Two folders may each have an index.md. Under one title, the folder has only moved.
        found = [d for d in named if d.origin == new.origin]
        found = found or [d for d in named if d.title == new.title]
    else:
        found = named or [d for d in alike if d.source.endswith(f"/{new.source}")]
    found = [d for d in found if d.place == new.place] or found
    return found[0] if len(found) == 1 else None


def outdated(
    others: list[Document], read: ReadDocuments, today: date
) -> tuple[list[Document], list[Document]]:
    """Documents that this import drops now, and those that it ends on its starting date."""
    scope, incoming = read.scope, read.documents
    if unknown := sorted(set(scope.replaces) - {d.source for d in others}):
        raise Refusal('There is no other document "{name}" to replace.', name=unknown[0])
    digests = {new.digest for new in incoming}
    series = {new.series for new in incoming}
    # Front matter can give a file a date of its own. The edition now in force is then kept, as
    # people need it until that date.
    with_own_date = {new.series for new in incoming if new.starts not in (None, scope.starts)}
    dropped, ended = [], []
    for document in others:
        is_named = document.source in scope.replaces
        if is_named and _is_wider(document, scope):
            why = Text(
                "{name} applies to more offices than its replacement. Import it again for the "
                "other offices alone.",
                name=document.source,
            )
            raise Unsettled(why, Question(asks=Text("Who is it for?"), typed=("office", "NAME")))
        for_another_office = (
            document.offices
            and scope.offices
            and not set(document.offices) & set(scope.offices)
            and document.digest not in digests
        )
        is_unrelated = document.origin != read.origin or for_another_office
        has_new_edition = document.series in series
        has_the_same_start = document.starts == scope.starts
        # An import with no date is all that there is now, so what it lacks has been deleted.
        was_deleted = scope.starts is None and not has_new_edition
        if any(_corrects(new, document, today) for new in incoming):
            dropped.append(document)
        elif is_unrelated and not is_named:
            continue
        elif has_the_same_start or was_deleted:
            if document.series not in with_own_date:
                dropped.append(document)
        elif scope.starts and _runs_across(document, scope.starts) and not has_new_edition:
            ended.append(document)
    return dropped, ended


def _is_wider(document: Document, scope: Scope) -> bool:
    """Whether it applies to an office outside the scope. No offices means all of them."""
    if not scope.offices:
        return False
    return not document.offices or not set(document.offices) <= set(scope.offices)


def _runs_across(document: Document, day: date) -> bool:
    return (document.starts or date.min) < day < (document.ends or date.max)


def _corrects(new: Document, old: Document, today: date) -> bool:
    """Whether this is the same document again, with other offices or another start."""
    is_same_file = new.place == old.place
    if new.offices != old.offices:
        is_a_copy = (new.source, new.digest) == (old.source, old.digest)
        return (is_same_file or is_a_copy) and not old.offices and new.starts == old.starts
    if new.starts == old.starts:
        return is_same_file
    is_named_alike = (new.source, new.title) == (old.source, old.title)
    if old.starts is None or not (is_same_file or is_named_alike):
        return False
    has_begun = old.starts <= today
    return has_begun if new.starts is None else not has_begun
