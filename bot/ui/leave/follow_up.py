"""What follows any change to leave: other cards, the calendar file, and a word to the stand-in."""

from dataclasses import replace

from bot.ui.cards import Change, Notice, Subject
from data import people
from data.home.records import Records
from data.language.words import Text, listed, span
from data.leave import storage
from data.leave.away import time_away
from data.leave.request import Leave
from data.leave.requests import settling
from data.people.employee import Employee


def followed_up(records: Records, leave: Leave, change: Change) -> Change:
    """The file and the word go out only if the time away is not as it was last announced."""
    requester = people.get(records, leave.employee_id)
    for leave_id in dict.fromkeys(x.id for x in [leave, *settling.bound_up_with(records, leave)]):
        change += Change(redraw=[Subject("leave", leave_id)])
        change = _announced(records, requester, storage.get(records, leave_id), change)
    return change


def is_to_announce(records: Records, leave: Leave) -> bool:
    key = people.get(records, leave.employee_id).office
    is_history = leave.end < records.today(key) and not leave.announced
    if key not in records.company.offices or leave.amends or is_history:
        return False
    events = time_away.events(records.company.office(key), leave)
    return time_away.as_announced(leave, events) != leave.announced


def _announced(records: Records, requester: Employee, leave: Leave, change: Change) -> Change:
    if not is_to_announce(records, leave):
        return change
    events = time_away.events(records.company.office(requester.office), leave)
    storage.save(records, replace(leave, announced=time_away.as_announced(leave, events)))
    content = time_away.calendar_file(
        leave, events, sequence=records.revision(), made_at=records.clock.now()
    )
    change = _with_file(change, requester, (f"out-of-office-{leave.start}.ics", content))
    if stand_in := people.find(records, leave.stand_in):
        change += Change([Notice(stand_in, _for_the_stand_in(requester, leave))])
    return change


def _with_file(change: Change, person: Employee, file: tuple[str, bytes]) -> Change:
    """It goes with the message that they are getting, or else by itself."""
    notices = list(change.notices)
    for i, notice in enumerate(notices):
        if notice.to.employee_id == person.employee_id and notice.file is None:
            notices[i] = replace(notice, file=file)
            return replace(change, notices=notices)
    return change + Change([Notice(person, None, file=file)])


def _for_the_stand_in(requester: Employee, leave: Leave) -> Text:
    runs = time_away.runs(leave)
    if not runs:
        return Text(
            "{name} will not be away after all, so you need not stand in.", name=requester.name
        )
    dates = listed([span(run[0].on, run[-1].on) for run in runs])
    if any(day.amount < 1 for run in runs for day in run):
        dates = Text("{line} ({details})", line=dates, details=Text("not all whole days"))
    if any(leave.announced):
        return Text(
            "You are standing in for {name}, whose dates are now {dates}.",
            name=requester.name,
            dates=dates,
        )
    return Text(
        "{name} has named you as their stand-in for {dates}.", name=requester.name, dates=dates
    )
