"""Asking, once, for the document that a long enough spell of leave needs."""

from collections.abc import Iterator
from functools import partial
from weakref import WeakKeyDictionary

from bot.app import Bot
from bot.jobs.chores import people_and_calendars
from bot.jobs.schedule import Step, job
from bot.ui.cards import Change, Notice, Subject
from data import people
from data.giving_way import giving_way
from data.home.folder import Home
from data.home.records import Records
from data.language.words import Text
from data.leave import documents_owed, since

_LOOKED: WeakKeyDictionary[Home, since.Mark] = WeakKeyDictionary()


def _what_may_matter(records: Records) -> object:
    revision = records.revision() if documents_owed.any_type_asks(records.company) else 0
    return people_and_calendars(records), revision


@job(on_change=_what_may_matter, about=Text("documents that their leave needs"))
def ask_for_documents(bot: Bot) -> Iterator[Step]:
    with bot.home.read() as records:
        mark, due = since.mark(records), []
        if concerned := documents_owed.people_concerned(records):
            changed = since.new_balances(records, before=_LOOKED.get(bot.home), now=mark)
            for person in giving_way([x for x in changed if x.employee_id in concerned]):
                if any(documents_owed.differences(records, person)):
                    due.append(person.employee_id)
    for employee_id in due:
        yield partial(_follow, employee_id=employee_id)
    _LOOKED[bot.home] = mark


def _follow(records: Records, employee_id: str) -> Change:
    person, notices, redraw = people.get(records, employee_id), [], []
    changed, gone = documents_owed.differences(records, person)
    for owed in gone:
        documents_owed.delete(records, owed)
        redraw.append(Subject("document_owed", owed.id))
    for owed in changed:
        subject = Subject("document_owed", documents_owed.save(records, owed))
        if owed.id:
            redraw.append(subject)
        else:
            notices.append(Notice(person, None, [subject]))
    return Change(notices, redraw)
