"""From one person's leave and balances in the HR system to the values that the planners take."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from data.imports.absence import Absence, counted_days
from data.imports.figures import Figures
from data.language.words import Refusal
from data.leave.calendar import DAY, Calendar
from data.leave.day import total
from data.leave.request import Leave
from data.leave.years import period_of
from data.people.employee import Employee
from data.sync.names import Names
from data.sync.remote import Allowance, Entry


@dataclass(frozen=True, slots=True, kw_only=True)
class Account:
    """All that the HR system has for one person, as it stood at one moment."""

    employee: Employee
    as_of: date
    entries: Sequence[Entry]
    allowances: Sequence[Allowance]


def reference_of(entry: Entry, system: str) -> str:
    return f"{system.lower()}:{entry.id}"


def in_days(amount: Fraction, unit: str, hours_a_day: Fraction) -> Fraction:
    """For leave, which is in whole minutes: 0.3333 hours is a third."""
    near = amount.limit_denominator(60)
    amount = near if abs(near - amount) < Fraction(1, 5000) else amount
    return amount / hours_a_day if unit == "hours" else amount


def absences(
    account: Account, calendar: Calendar, own: Sequence[Leave], names: Names, system: str
) -> list[Absence]:
    found = []
    for entry in account.entries:
        if key := names.leave_type(calendar.terms_on(entry.start).office_key, entry.leave_type):
            absence = Absence(
                employee=account.employee,
                leave_type=key,
                start=entry.start,
                end=entry.end,
                status=entry.status,
                amount=in_days(
                    entry.amount, entry.unit, calendar.office_on(entry.start).hours_a_day
                ),
                part=entry.part,
                start_hour=entry.start_hour,
                end_hour=entry.end_hour,
                reference=reference_of(entry, system),
            )
            if entry.status == "approved":
                found += _on_its_days(absence, entry, calendar)
            elif _days_of(absence, calendar) is not None:  # It costs nothing, so it is no conflict.
                found.append(absence)
    if not own:
        return found
    return [_without_new_holidays(_with_our_reference(x, found, own), own, calendar) for x in found]


def figures(
    account: Account, calendar: Calendar, taken: Sequence[Absence], names: Names
) -> list[Figures]:
    by_type: dict[str, list[Allowance]] = defaultdict(list)
    for allowance in account.allowances:
        if key := names.leave_type(account.employee.office, allowance.leave_type):
            by_type[key].append(allowance)
    found = []
    for key, allowances in by_type.items():
        lots = [_lot(account, calendar, key, each) for each in allowances]
        counts = {each.counts for each in allowances}
        if "started" in counts:
            lots[0] = _with_days_back(lots[0], _yet_to_come(key, taken, calendar, account.as_of))
        lots = [replace(lot, counts_booked=counts == {"booked"}) for lot in lots]
        if calendar.office.leave_type(key).period == "lots":
            found += [replace(lot, total=None) for lot in lots]
        else:
            found.append(_together(lots, calendar))
    return found


def _days_of(absence: Absence, calendar: Calendar) -> list[tuple[date, Fraction]] | None:
    try:
        return [(day.on, day.amount) for day in counted_days(absence, calendar)]
    except Refusal:
        return None


def _on_its_days(absence: Absence, entry: Entry, calendar: Calendar) -> list[Absence]:
    """Where the HR system's own days are not those that our calendar would give, cut it up."""
    hours = calendar.office.hours_a_day
    stated = [(on, in_days(amount, entry.unit, hours)) for on, amount in entry.by_day]
    if not stated or stated == _days_of(absence, calendar):
        return [absence]
    pieces: list[Absence] = []
    for i, (on, amount) in enumerate(stated):
        if i and amount == 1 and stated[i - 1] == (on - DAY, amount):
            start = pieces[-1].start
            pieces[-1] = replace(pieces[-1], end=on, amount=Fraction((on - start).days + 1))
        else:
            pieces.append(replace(absence, start=on, end=on, amount=amount))
    return pieces


def _with_our_reference(absence: Absence, every: list[Absence], own: Sequence[Leave]) -> Absence:
    """What HR typed in with a request's dates is that request, however it is counted."""
    if absence.status != "approved":
        return absence
    for leave in own:
        is_new_there = leave.status == "approved" and not any(day.listed for day in leave.days)
        is_alike = (leave.leave_type, leave.start, leave.end, leave.part) == (
            absence.leave_type,
            absence.start,
            absence.end,
            "day",
        )
        if is_new_there and is_alike and not _shares_its_dates(absence, every):
            return replace(absence, reference=leave.reference)
    return absence


def _without_new_holidays(absence: Absence, own: Sequence[Leave], calendar: Calendar) -> Absence:
    """If its first day has become a holiday on both sides, that is the day that we give back."""
    if absence.status != "approved" or calendar.works(absence.start):
        return absence
    days = _days_of(absence, calendar)
    was_ours = any(day.on == absence.start for leave in own for day in leave.days)
    return replace(absence, start=days[0][0]) if days and was_ours else absence


def _shares_its_dates(absence: Absence, every: list[Absence]) -> bool:
    return any(
        other.start <= absence.end and absence.start <= other.end
        for other in every
        if other is not absence and other.status == "approved"
    )


def _lot(account: Account, calendar: Calendar, key: str, allowance: Allowance) -> Figures:
    day = calendar.office.hours_a_day if allowance.unit == "hours" else 1
    return Figures(
        employee=account.employee,
        leave_type=key,
        as_of=account.as_of,
        total=None if allowance.total is None else allowance.total / day,
        remaining=allowance.remaining / day,
        expires=allowance.expires,
        unit=allowance.unit,
    )


def _yet_to_come(key: str, taken: Sequence[Absence], calendar: Calendar, on: date) -> Fraction:
    """The rest of leave that has started."""
    started = [
        each
        for each in taken
        if (each.leave_type, each.status) == (key, "approved") and each.start <= on < each.end
    ]
    return total(day for each in started for day in counted_days(each, calendar) if day.on > on)


def _with_days_back(lot: Figures, days: Fraction) -> Figures:
    """If other lots bore some of those days, this one's total no longer says anything."""
    remaining = _known(lot.remaining) + days
    return replace(
        lot, remaining=remaining, total=lot.total if remaining <= _known(lot.total) else None
    )


def _together(lots: list[Figures], calendar: Calendar) -> Figures:
    """One balance. Days that end before the leave year does, beside others, were carried over."""
    first = lots[0]
    year = period_of(first.employee, calendar, first.leave_type, first.as_of)
    has_totals = all(lot.total is not None for lot in lots)
    whole = Figures(
        employee=first.employee,
        leave_type=first.leave_type,
        as_of=first.as_of,
        total=sum((_known(lot.total) for lot in lots), Fraction()) if has_totals else None,
        remaining=sum((_known(lot.remaining) for lot in lots), Fraction()),
        unit=first.unit,
        counts_booked=first.counts_booked,
    )
    ends = [lot.expires if isinstance(lot.expires, date) else date.max for lot in lots]
    if has_totals and min(ends) < min(year.end, max(ends)):
        early = [lot for lot, end in zip(lots, ends, strict=True) if end == min(ends)]
        carried = sum((_known(lot.total) for lot in early), Fraction())
        return replace(whole, carried_over=carried, expires=min(ends))
    return whole


def _known(amount: object) -> Fraction:
    return amount if isinstance(amount, Fraction) else Fraction()
