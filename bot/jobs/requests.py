"""Opening a request for the document that long leave needs, and closing a leaver's requests."""

from collections.abc import Iterator
from functools import partial
from weakref import WeakKeyDictionary

from bot.app import Bot
from bot.jobs.chores import people_and_calendars
from bot.jobs.schedule import Step, job
from bot.ui.cards import Change, Notice, Subject
from bot.ui.requests.rights import REQUESTS
from data import people
from data.approvals import deciders
from data.giving_way import giving_way
from data.home.folder import Home
from data.home.records import Records
from data.language.words import Text
from data.leave import since
from data.requests import deciding, documents, storage

_LOOKED: WeakKeyDictionary[Home, since.Mark] = WeakKeyDictionary()


def _what_may_matter(records: Records) -> object:
    """Where a leave type asks for a document, any click may be on such leave."""
    revision = records.revision() if documents.any_type_asks(records) else None
    return people_and_calendars(records), revision


@job(on_change=_what_may_matter, about=Text("documents that their leave needs"))
def ask_for_documents(bot: Bot) -> Iterator[Step]:
    with bot.home.read() as records:
        mark, ids = since.mark(records), documents.people_concerned(records)
        if ids:
            changed = since.new_balances(records, before=_LOOKED.get(bot.home), now=mark)
            ids &= {person.employee_id for person in changed}
        due = [each for each in giving_way(sorted(ids)) if documents.to_save(records, each)]
    for employee_id in due:
        yield partial(_follow, employee_id=employee_id)
    _LOOKED[bot.home] = mark


def _follow(records: Records, employee_id: str) -> Change:
    change = Change()
    for request in documents.to_save(records, employee_id):
        subject = Subject("request", storage.save(records, request))
        asked = [] if request.id else [Notice(people.get(records, employee_id), None, [subject])]
        change += Change(asked, [subject]) + REQUESTS.ask(records, subject.id)
    return change


@job(on_change=people_and_calendars)
def close_leavers_requests(bot: Bot) -> Iterator[Step]:
    with bot.home.read() as records:
        waiting = storage.waiting(records)
        here = {x.employee_id for x in people.current_among(records, set(waiting.values()))}
    return (partial(_close, request_id=x) for x, whose in waiting.items() if whose not in here)


def _close(records: Records, request_id: int) -> Change:
    leaver = people.find(records, storage.whose_waits(records, request_id))
    if leaver is None or people.is_current(records, leaver):
        return Change()
    request = deciding.cancel(records, "hrbot", storage.get(records, request_id))
    text = Text(
        "{name} left before their overtime on {day} was decided. Is it owed? Hours: {n}.",
        name=leaver.name,
        day=request.start,
        n=request.hours,
    )
    hr = deciders.hr_decides(records, leaver).people if request.does == "overtime" else []
    return Change([Notice(person, text) for person in hr], [Subject("request", request.id)])
