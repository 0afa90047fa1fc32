"""So that no request sits: an approver's morning summary, and passing up before leave starts."""

from collections import defaultdict
from dataclasses import replace
from datetime import date

from data import people
from data.home.records import Records
from data.leave import storage
from data.leave.away import team
from data.leave.calendar import DAY, Calendar
from data.leave.loading import calendar_of, office_calendar
from data.leave.request import Leave
from data.leave.requests import approvers, changes
from data.people import told
from data.people.employee import Employee

MORNING, EVENING = range(9, 12), 18
HOUR = 3600
LEAST_TO_DECIDE = 4 * HOUR  # Before a request that was made today is passed up.
ON_THE_EVE, ON_THE_DAY = 1, 2

_TOPIC = "summary"


def by_approver(waiting: list[Leave]) -> dict[str, list[Leave]]:
    """Less those for which an approver has asked for other dates, and has had no answer."""
    found = defaultdict(list)
    for leave in waiting:
        if leave.offer is None:
            for employee_id in leave.asked:
                found[employee_id].append(leave)
    return found


def needs_a_summary(records: Records, approver: Employee, waiting: list[Leave]) -> bool:
    now, pause = records.clock.now(), records.company.requests.remind_after_hours * HOUR

    def is_recent(stamp: float, within: float) -> bool:
        return now - within < stamp <= records.latest_true_stamp

    if all(is_recent(leave.waiting_since, pause) for leave in waiting):
        return False
    # Less a morning, or each would come later than the last.
    between = max(pause, 24 * HOUR) - len(MORNING) * HOUR
    if is_recent(float(told.last(records, _TOPIC, approver.employee_id) or 0), between):
        return False
    office, calendar = _where_they_work(records, approver, waiting[0])
    is_at_work = calendar.works(records.today(office)) and not team.is_away_today(records, approver)
    return bool(is_at_work) and records.hour(office) in MORNING


def note_summary(records: Records, approver: Employee) -> None:
    told.is_news(records, _TOPIC, approver.employee_id, str(records.clock.now()))


def how_far_up(records: Records, leave: Leave) -> int:
    """Where a waiting request should have got to. Days that had passed when it was asked for set
    no deadline."""
    if leave.status != "pending" or leave.on_holiday or leave.passed_up == ON_THE_DAY:
        return leave.passed_up
    requester, asked_on = people.get(records, leave.employee_id), leave.logged_on or date.min
    today, first = records.today(requester.office), _first_day(records, leave, since=asked_on)
    is_fresh = asked_on == today and records.clock.now() - leave.waiting_since < LEAST_TO_DECIDE
    is_daytime = MORNING.start <= records.hour(requester.office) < EVENING
    if is_fresh or not is_daytime or first - today > 31 * DAY:
        return leave.passed_up
    if today >= first:
        return ON_THE_DAY
    if requester.office not in records.company.offices:
        return leave.passed_up
    calendar = calendar_of(records, requester)
    is_the_eve = today >= _working_day_before(calendar, first) and calendar.works(today)
    return ON_THE_EVE if is_the_eve else leave.passed_up


def pass_up(records: Records, leave: Leave) -> Leave:
    if (steps := how_far_up(records, leave)) <= leave.passed_up:
        return leave
    leave = replace(leave, passed_up=steps)
    leave = replace(leave, asked=approvers.who_decides(records, leave).ids)
    return storage.change(records, leave, "hrbot", "leave_passed_up", " ".join(leave.asked))


def _first_day(records: Records, leave: Leave, *, since: date) -> date:
    """That it asks for or, as a change, gives up."""
    days = list(leave.kept)
    for amended in leave.amends:
        days += changes.days_given_up(storage.get(records, amended), leave)
    return min((day.on for day in days if day.on >= since), default=date.max)


def _working_day_before(calendar: Calendar, day: date) -> date:
    earlier = (day - n * DAY for n in range(1, 31))
    return next(filter(calendar.works, earlier), day)


def _where_they_work(records: Records, approver: Employee, leave: Leave) -> tuple[str, Calendar]:
    """An admin with no record keeps the hours of the request's office."""
    offices = records.company.offices
    if approver.office in offices:
        return approver.office, calendar_of(records, approver)
    theirs = people.get(records, leave.employee_id).office
    office = theirs if theirs in offices else next(iter(offices))
    return office, office_calendar(records, office)
