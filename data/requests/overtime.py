"""A request for overtime: what it adds up to, and the time off in lieu that may come of it."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

from data.home.company import Office
from data.home.records import Records
from data.language.week import length
from data.language.words import Refusal
from data.leave import adjustments, snapshots, storage
from data.leave.balance.account import Adjustment
from data.leave.day import total
from data.leave.loading import calendar_of, ledger_of
from data.leave.years import leave_year
from data.people.employee import Employee
from data.requests.storage import Request, standing

_NAMES = ("compensatory", "time off in lieu", "TOIL", "補休")


def lieu_type(office: Office) -> str | None:
    return next(filter(None, map(office.find_leave_type, _NAMES)), None)


def use_by(records: Records, person: Employee, day: date) -> date | None:
    """For time off in lieu. The law counts from the day that was worked, not the approval."""
    office = records.company.office(person.office)
    kind = office.leave_type(lieu_type(office) or "")
    if kind.expires_with_the_year or (kind.period == "leave_year" and not kind.carry_over_days):
        return leave_year(office, person.hire_date, day).days.end
    return None


def can_be_taken_off(records: Records, person: Employee, day: date) -> bool:
    is_in_time = records.today(person.office) <= (use_by(records, person, day) or date.max)
    return is_in_time and lieu_type(records.company.office(person.office)) is not None


def hours_at_work(records: Records, person: Employee, day: date) -> Fraction:
    """Before any overtime."""
    calendar = calendar_of(records, person)
    leave = storage.approved_between(records, person.employee_id, day, day)
    off = total(kept for each in leave for kept in each.kept if kept.on == day)
    part = calendar.works(day)
    return max(length(part) - off if part else 0, Fraction()) * calendar.office_on(day).hours_a_day


def other_hours_waiting(records: Records, request: Request) -> Fraction:
    """In its month."""
    others = standing(records, request.employee_id, "overtime", but=request.id)
    same_month = [x for x in others if f"{x.start:%Y-%m}" == f"{request.start:%Y-%m}"]
    return sum((x.hours for x in same_month if x.hours and x.status == "waiting"), Fraction())


def dates_of_hrs_figures(records: Records, person: Employee) -> list[date]:
    key = lieu_type(records.company.office(person.office))
    return [
        x.as_of for x in snapshots.of_employee(records, person.employee_id) if x.leave_type == key
    ]


def grant(records: Records, person: Employee, request: Request) -> Request:
    """Time off in lieu that can no longer be taken is paid."""
    (day, _), office = request.dates, records.company.office(person.office)
    key = lieu_type(office)
    if not (key and request.hours and request.as_leave and can_be_taken_off(records, person, day)):
        return replace(request, as_leave=False)
    lot = Adjustment(
        employee_id=person.employee_id,
        leave_type=key,
        days=request.hours / office.hours_a_day,
        hours_a_day=office.hours_a_day,
        on=max([day, *dates_of_hrs_figures(records, person)]),  # They would hide an earlier lot.
        expires=use_by(records, person, day),
        reason=f"Overtime on {day}",
        worked_on=day,
        revision=records.revision() + 1,
    )
    adjustments.store(records, lot, announced=True)
    return request


def take_back(records: Records, person: Employee, day: date) -> None:
    ledger = ledger_of(records, person)
    for lot in (each for each in ledger.adjustments if each.worked_on == day):
        figures = [x for x in ledger.snapshots if x.leave_type == lot.leave_type]
        is_over = (lot.expires or date.max) < ledger.today or day < person.first_day
        if is_over or any(each.revision >= lot.revision for each in figures):
            raise Refusal("Its time off in lieu has since been settled. HR can adjust the balance.")
        balance = ledger.balance(lot.leave_type, max(ledger.today, lot.on))
        if (balance.remaining or 0) - balance.pending < lot.days:
            raise Refusal("Its time off in lieu is taken or booked. Cancel that leave first.")
        adjustments.delete(records, lot)
