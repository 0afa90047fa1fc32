"""The difference between what payroll was given for someone, and what the records say now."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from data.home.records import Records
from data.leave.hr_system.payroll import OVERTIME, Line
from data.leave.loading import ledger_of
from data.people.employee import Employee


def corrections(
    records: Records, person: Employee, *, given: Sequence[Line], now: Sequence[Line]
) -> Iterator[Line]:
    grouped = defaultdict(list)
    for line in (*now, *map(_negated, given)):
        when = line.first_day if line.leave_type == OVERTIME else line.month
        grouped[when, line.is_payout, line.leave_type, line.office].append(line)
    for _, lines in sorted(grouped.items()):
        found = [line for line in _by_share(lines) if line.days or line.hours]
        if not found:
            continue
        follows_the_balance = found[0].is_payout or not sum(line.days for line in found)
        if found[0].leave_type == OVERTIME or not (
            follows_the_balance and _is_closed(records, person, found[0])
        ):
            yield from found


def _by_share(lines: Sequence[Line]) -> list[Line]:
    """Their sums. Days that were given with no share cancel out the same days with one."""
    sums: dict[Fraction | None, Line] = {}
    for line in lines:
        sums[line.pay] = _plus(sums[line.pay], line) if line.pay in sums else line
    for pay in sorted((pay for pay in sums if pay is not None), reverse=True):
        if None in sums and sums[None].days < 0 < sums[pay].days:
            both = _plus(sums.pop(pay), sums.pop(None))
            left_with = pay if both.days >= 0 else None
            sums[left_with] = replace(both, pay=left_with)
    return list(sums.values())


def _is_closed(records: Records, person: Employee, line: Line) -> bool:
    """HR's later figures leave out what expired or was overdrawn, which is no mistake of ours."""
    if person.office not in records.company.offices:
        return True
    figures = ledger_of(records, person).snapshot(line.leave_type, line.last_day)
    return figures is not None and line.last_day < figures.as_of <= person.last_day


def _negated(line: Line) -> Line:
    return replace(line, days=-line.days, hours=line.hours and -line.hours)


def _plus(one: Line, other: Line) -> Line:
    return replace(
        one,
        first_day=min(one.first_day, other.first_day),
        last_day=max(one.last_day, other.last_day),
        days=one.days + other.days,
        hours=None if one.hours is None or other.hours is None else one.hours + other.hours,
    )
