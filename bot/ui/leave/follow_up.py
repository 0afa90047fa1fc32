"""What follows any change to leave: other cards, the calendar file, and a word to the stand-in."""

from collections.abc import Iterator
from dataclasses import replace

from bot.ui.cards import Change, Notice, Subject
from bot.ui.leave import standing_in, team_cover
from data import people
from data.conversations.languages import language_for
from data.home.records import Records
from data.language.words import Text, span
from data.leave import sickness, storage
from data.leave.away import calendar_files, time_away
from data.leave.request import Leave
from data.leave.requests import settling
from data.people.employee import Employee


def followed_up(records: Records, leave: Leave, change: Change) -> Change:
    """The file and the word go out only if the time away is not as it was last announced."""
    requester = people.get(records, leave.employee_id)
    changed = [leave, *settling.bound_up_with(records, leave)]
    for leave_id in dict.fromkeys(each.id for each in changed):
        change += Change(redraw=[Subject("leave", leave_id)])
        change += standing_in.kept_informed(records, leave_id)
        change += _announced(records, requester, storage.get(records, leave_id))
    today = records.today(requester.office)
    if any(each.start <= today <= each.end for each in changed):
        spanning = storage.all_spanning(records, leave.employee_id, today)
        change += Change(
            redraw=[Subject("off_sick", x.id) for x in spanning if x.logged_on == today]
        )
    return change + team_cover.redrawn_around(records, requester, leave)


def is_to_announce(records: Records, leave: Leave) -> bool:
    key = people.get(records, leave.employee_id).office
    is_history = leave.end < records.today(key) and not leave.announced
    if key not in records.company.offices or leave.amends or is_history:
        return False
    events = time_away.events(records.company.office(key), leave)
    return time_away.as_announced(leave, events) != leave.announced


def _announced(records: Records, requester: Employee, leave: Leave) -> Change:
    if not is_to_announce(records, leave):
        return Change()
    events = time_away.events(records.company.office(requester.office), leave)
    storage.save(records, replace(leave, announced=time_away.as_announced(leave, events)))
    notices = [
        Notice(requester, text, file=file, file_is_extra=True)
        for text, file in _for_their_calendar(records, requester, leave, events)
    ]
    return Change(notices)


def _for_their_calendar(
    records: Records, requester: Employee, leave: Leave, events: list[time_away.Event]
) -> Iterator[tuple[Text, tuple[str, bytes]]]:
    """Nobody who is ill, or off only today, wants a file to open."""
    office, today = records.company.office(requester.office), records.today(requester.office)
    if sickness.is_sick_leave(office, leave.leave_type):
        return
    edits, language = time_away.edits(leave, events), language_for(records, requester)
    news = [edit for edit in edits if edit.is_news_after(today, office)]
    if any(edit.after for edit in news):
        text = Text("Open this to put your leave in your calendar.")
        if any(edit.before for edit in edits):
            text = Text("Your dates have changed. Open this to update your calendar.")
        events_now = {x.uid: x.after for x in edits if x.after}
        content = calendar_files.publishing(records, events_now, language)
        yield text, (f"out-of-office-{leave.start}.ics", content)
    for edit in news:
        if edit.before and not edit.after:
            days = edit.before.days(office)
            text = Text(
                "Cancelled: {dates}. Open this to take it out of your calendar.",
                dates=span(days.start, days.end),
            )
            content = calendar_files.cancelling(records, edit.uid, edit.before, language)
            yield text, (f"cancelled-out-of-office-{days.start}.ics", content)
