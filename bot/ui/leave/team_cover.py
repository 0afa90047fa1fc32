"""The part of a leave card that says how it would leave the team, and keeping that true."""

from collections.abc import Iterator
from datetime import date

from bot.ui.cards import Card, Change, Fact, Subject
from bot.ui.leave.view import View
from data import people
from data.home.records import Records
from data.language.layout import warning
from data.language.words import Text, listed, span
from data.leave import storage
from data.leave.away import busy, cover, team
from data.leave.away.busy import Busy
from data.leave.request import Leave
from data.leave.requests import approvers, stand_ins
from data.people.employee import Employee

MOST_NAMED = 8
REDRAWN_AT_ONCE = 8  # The chores see to any more, within a minute.


def of_a_request(view: View) -> Card:
    """Names and a count are for whoever decides. Whoever asks is warned only of a busy period."""
    records, leave, requester = view.records, view.leave, view.ledger.employee
    if not (view.is_open and leave.kept) or leave.on_holiday or leave.imported:
        return Card(None)
    others = cover.others_leave(records, requester, leave)
    lines = [*_busy(view, others), *_standing_in(view)]
    if view.is_own or leave.status != "pending":
        return Card(None, [warning(line) for line in lines])
    if asking := _also_asking(view, others):
        lines.insert(0, Text("Also asking: {names}", names=listed(asking, MOST_NAMED)))
    if off := also_off(records, leave, others):
        lines.insert(0, off)
    return Card(None, [warning(line) for line in lines], fields=list(_headcount(view, others)))


def also_off(records: Records, leave: Leave, others: list[Leave]) -> Text | None:
    away = [absence.in_brief for absence in cover.also_off(records, leave, others)]
    return Text("Also off: {names}", names=listed(away, MOST_NAMED)) if away else None


def stand_in_is_away(view: View, stand_in: Employee) -> Iterator[Text]:
    records, leave = view.records, view.leave
    if team.may_know_of(records, view.viewer, stand_in):
        away = team.absences(records, [stand_in], leave.start, leave.end)
        if dates := [span(each.start, each.end) for each in cover.on_its_days(leave, away)]:
            text = Text("{name} is away too: {dates}", name=stand_in.name, dates=listed(dates, 3))
            yield warning(text)


def redrawn_around(records: Records, requester: Employee, leave: Leave) -> Change:
    """The team's waiting requests whose cards a change to this leave has made untrue."""
    waiting = storage.waiting_under(records, cover.head_of_the_team(requester))
    waiting.sort(key=lambda x: (x.id != leave.id, x.start > leave.end or x.end < leave.start))
    if leave.status == "pending" and not requester.manager_id:
        waiting.insert(0, leave)
    return sum((redrawn(records, each.id) for each in waiting[:REDRAWN_AT_ONCE]), Change())


def redrawn(records: Records, leave_id: int) -> Change:
    leave = storage.find(records, leave_id)
    if leave is None or leave.status != "pending" or not cover.has_changed(records, leave):
        return Change()
    cover.note_drawn(records, leave)
    return Change(redraw=[Subject("leave", leave_id)])


def _also_asking(view: View, others: list[Leave]) -> list[str]:
    """A request that the viewer may not see, such as one that waits for HR, is left out."""
    records, waiting = view.records, [each for each in others if each.status == "pending"]
    theirs = [x for x in waiting[: 4 * MOST_NAMED] if approvers.rights(records, view.viewer, x).see]
    return sorted({people.get(records, each.employee_id).name for each in theirs})


def _headcount(view: View, others: list[Leave]) -> Iterator[Fact]:
    count = _count(view, others, [day.on for day in view.leave.kept])
    if count and count.of > 1:
        on = Text("on {day}", day=count.day) if len(view.leave.kept) > 1 else ""
        value = Text("{n} of {all}", n=count.present, all=count.of)
        yield Fact(Text("Team in, if approved"), value, on if count.present < count.of - 1 else "")


def _busy(view: View, others: list[Leave]) -> Iterator[Text]:
    kind = view.ledger.office.leave_type(view.leave.leave_type)
    if kind.protected or kind.is_only_recorded or view.is_sick_leave:
        return
    for period in busy.during(view.records, view.ledger.employee, view.leave):
        if period.fewest is None:
            yield named(Text("Busy period, {dates}", dates=dates_of(period)), period)
            continue
        count = _count(view, others, [day.on for day in view.leave.kept if day.on in period])
        if count and count.present < period.fewest:
            text = Text(
                "Only {n} would be in on {day}, and the team needs {fewest}",
                n=count.present,
                day=count.day,
                fewest=period.fewest,
            )
            yield named(text, period)


def _standing_in(view: View) -> Iterator[Text]:
    """For someone else, on days that they now want off."""
    records, leave = view.records, view.leave
    if view.is_sick_leave:
        return
    for other in storage.with_a_stand_in(records, leave.employee_id):
        covered = {day.on for run in stand_ins.days_to_cover(other) for day in run}
        days = [day.on for day in leave.kept if day.on in covered]
        may_know = view.is_own or approvers.rights(records, view.viewer, other).see
        if days and other.stand_in_told and may_know:
            yield Text(
                "{name} is the stand-in for {colleague}, {dates}",
                name=view.name,
                colleague=people.get(records, other.employee_id).name,
                dates=span(min(days), max(days)),
            )


def _count(view: View, others: list[Leave], days: list[date]) -> cover.Headcount | None:
    requester = people.get(view.records, view.leave.employee_id)
    return cover.fewest_in(view.records, requester, view.leave, others, days)


def named(text: Text, period: Busy) -> Text:
    return Text("{line} ({details})", line=text, details=period.name) if period.name else text


def dates_of(period: Busy) -> object:
    return span(period.start, period.end) if period.end else Text("from {day}", day=period.start)
