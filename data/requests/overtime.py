"""A request for overtime: its limits, and the pay or time off in lieu that comes of it."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from data.home.company import Office
from data.home.records import Records
from data.language.week import length
from data.language.words import Refusal
from data.leave import adjustments, storage
from data.leave.balance import lowest
from data.leave.balance.account import Adjustment
from data.leave.calendar import add_months
from data.leave.day import total
from data.leave.loading import calendar_of, ledger_of
from data.leave.years import leave_year
from data.people import overtime
from data.people.employee import Employee
from data.requests.storage import Request, sent_by

_NAMES = ("compensatory", "time off in lieu", "TOIL", "補休")


@dataclass(frozen=True, kw_only=True)
class Totals:
    """Hours, once a request is approved."""

    that_day: Fraction  # All work, and not only overtime.
    that_month: Fraction
    others_waiting: Fraction  # In that month.
    imported: Fraction | None  # What HR's figures have for that day, which counts in its place.


def lieu_type(office: Office) -> str | None:
    return next(filter(None, map(office.find_leave_type, _NAMES)), None)


def use_by(records: Records, person: Employee, request: Request) -> date | None:
    """The last day for its time off in lieu. The law counts from the day that was worked."""
    day, _ = request.dates
    office = calendar_of(records, person).office_on(day)
    kind, key = records.company.request_types.get(request.kind), lieu_type(office)
    deadlines = []
    if kind and kind.use_within_months:
        deadlines.append(add_months(day, kind.use_within_months))
    if key and office.leave_type(key).expires_with_the_year:
        deadlines.append(leave_year(office, person.hire_date, day).days.end)
    return min(deadlines, default=None)


def check(records: Records, person: Employee, request: Request) -> None:
    day, last = request.dates
    if last != day:
        raise Refusal("Overtime is asked for one day at a time.")
    if request.hours is None or not 0 < request.hours <= 24:
        raise Refusal("Overtime must be more than 0 and at most 24 hours.")
    is_asked_for = any(other.start == day for other in _others(records, request))
    if is_asked_for or overtime.approved_on(records, person.employee_id, day):
        raise Refusal(
            "You have already asked for overtime on {day}. To change it, withdraw that first.",
            day=day,
        )
    if request.as_leave:
        _check_lieu(records, person, request)


def _check_lieu(records: Records, person: Employee, request: Request) -> None:
    if not lieu_type(records.company.office(person.office)):
        raise Refusal("Your office has no time off in lieu. Choose pay, or ask HR.")
    last_day = use_by(records, person, request)
    if last_day and last_day < records.today(person.office):
        raise Refusal(
            "Time off in lieu of that day had to be taken by {day}, so it can only be paid.",
            day=last_day,
        )


def totals(records: Records, person: Employee, request: Request) -> Totals:
    """For one that is not approved yet."""
    day, _ = request.dates
    calendar, month = calendar_of(records, person), f"{day:%Y-%m}"
    imported = overtime.imported_on(records, person.employee_id, day)
    added = (request.hours or Fraction()) if imported is None else Fraction()
    part = calendar.works(day)
    leave = storage.approved_between(records, person.employee_id, day, day)
    off = total(each for one in leave for each in one.kept if each.on == day)
    at_work = max(length(part) - off, Fraction()) if part else Fraction()
    waiting = [
        other.hours or Fraction()
        for other in _others(records, request)
        if other.status == "waiting" and f"{other.start:%Y-%m}" == month
    ]
    return Totals(
        that_day=at_work * calendar.office_on(day).hours_a_day + (request.hours or 0),
        that_month=(overtime.in_month(records, person, month).hours or Fraction()) + added,
        others_waiting=sum(waiting, Fraction()),
        imported=imported,
    )


def grant(records: Records, person: Employee, request: Request) -> Request:
    """Time off in lieu that can no longer be taken is paid."""
    day, _ = request.dates
    hours, office = request.hours or Fraction(), records.company.office(person.office)
    today, key = records.today(person.office), lieu_type(office)
    expires = use_by(records, person, request)
    as_leave = request.as_leave and key is not None and today <= (expires or date.max)
    overtime.approve(records, person.employee_id, day, hours, is_paid=not as_leave)
    if as_leave and key:
        lot = Adjustment(
            employee_id=person.employee_id,
            leave_type=key,
            days=hours / office.hours_a_day,
            hours_a_day=office.hours_a_day,
            on=max(today, day),
            expires=expires,
            reason=f"Overtime on {day}",
            worked_on=day,
            revision=records.revision() + 1,
        )
        adjustments.store(records, lot, announced=True)
    return replace(request, as_leave=as_leave)


def take_back(records: Records, person: Employee, request: Request) -> None:
    day, _ = request.dates
    overtime.take_back(records, person.employee_id, day)
    for lot in adjustments.delete_in_lieu(records, person.employee_id, worked_on=day):
        ledger = ledger_of(records, person)
        account = ledger.account(lot.leave_type)
        left = lowest(account, ledger.today)
        was_all_they_had = left is None and any(
            leave.holds_days and leave.end >= lot.on for leave in account.leave
        )
        if was_all_they_had or (left or 0) < 0:
            raise Refusal("Its time off in lieu is taken or booked. Cancel that leave first.")


def _others(records: Records, request: Request) -> list[Request]:
    return [
        other
        for other in sent_by(records, request.employee_id)
        if other.does == "overtime" and other.stands and other.id != request.id
    ]
