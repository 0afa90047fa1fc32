"""Answers that HR wrote. Each is a document of one passage, so it is found and cited like any."""

from dataclasses import dataclass
from datetime import date, timedelta

from data import people
from data.handbook import grounds, library
from data.handbook.library import Document
from data.home.records import Records
from data.language.words import Refusal, Text, language_of, say
from data.people.employee import Employee

LONGEST_QUESTION, LONGEST_TEXT = 200, 2000


@dataclass(frozen=True, kw_only=True)
class SavedAnswer:
    id: int
    question: str
    text: str
    offices: tuple[str, ...]  # Empty for everyone.
    saved_on: date
    last_day: date | None


def every(records: Records) -> list[SavedAnswer]:
    """The newest first."""
    found = (_answer(records, each) for each in library.everything(records))
    return sorted(filter(None, found), key=lambda each: (each.saved_on, each.id), reverse=True)


def count(records: Records) -> int:
    return sum(1 for each in library.everything(records) if each.saved_on)


def get(records: Records, answer_id: int) -> SavedAnswer:
    for document in library.everything(records):
        if document.id == answer_id and (answer := _answer(records, document)):
            return answer
    raise Refusal("This answer has been withdrawn.")


def save(
    records: Records,
    actor: Employee,
    *,
    question: str,
    text: str,
    offices: tuple[str, ...],
    answer_id: int | None = None,
    last_day: date | None = None,
) -> SavedAnswer:
    """Add an answer or, with its ID, change one. Either way it is dated today."""
    people.require_hr(records, actor)
    language, today = language_of(text, "en"), records.today(actor.office)
    document = Document(
        id=library.next_id(records) if answer_id is None else get(records, answer_id).id,
        origin="",
        source=say(Text("HR's answer of {day}", day=today), language),
        title=question,
        offices=offices,
        starts=None,
        ends=last_day and last_day + timedelta(1),
        url=None,
        language=language,
        digest=library.digest(f"{question}\n{text}"),
        saved_on=today,
    )
    passage = library.passage_row(document, title=question, text=text)
    if answer_id is None:
        records.insert("documents", **library.to_row(document))
        records.insert("passages", **passage)
    else:
        records.update("documents", answer_id, library.to_row(document))
        passage_id = records.value("SELECT id FROM passages WHERE document_id = ?", answer_id)
        records.update("passages", passage_id, passage)
        library.drop_old_words(records)
        grounds.start_afresh(records, answer_id)
    records.mark_changed("imports")
    action = "answer_saved" if answer_id is None else "answer_changed"
    records.audit(actor.employee_id, action, None)
    return get(records, document.id)


def confirm(records: Records, actor: Employee, answer_id: int) -> None:
    """It still holds, with the handbook as it is now."""
    people.require_hr(records, actor)
    grounds.start_afresh(records, get(records, answer_id).id)
    records.mark_changed("imports")
    records.audit(actor.employee_id, "answer_confirmed", None)


def withdraw(records: Records, actor: Employee, answer_id: int) -> None:
    people.require_hr(records, actor)
    library.delete(records, [get(records, answer_id).id])
    records.audit(actor.employee_id, "answer_withdrawn", None)


def _answer(records: Records, document: Document) -> SavedAnswer | None:
    if document.saved_on is None:
        return None
    return SavedAnswer(
        id=document.id,
        question=document.title,
        text=records.value("SELECT text FROM passages WHERE document_id = ?", document.id),
        offices=document.offices,
        saved_on=document.saved_on,
        last_day=document.ends and document.ends - timedelta(1),
    )
