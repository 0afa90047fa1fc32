"""People's balances before and after an import, for its preview."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from data.home.records import Records
from data.language.words import Text
from data.leave.balance.ledger import Ledger
from data.leave.loading import ledger_of
from data.people.employee import Employee

SHOWN = 5
MOST_COMPARED = 2000  # Each takes two ledgers.


@dataclass(frozen=True, kw_only=True)
class Effect:
    """Whose balances an import touches, by leave type, and what it does to a ledger."""

    touched: Sequence[tuple[Employee, str]]
    changed: Callable[[Ledger], Ledger]


@dataclass(frozen=True, kw_only=True)
class _Compared:
    employee: Employee
    type_names: object
    before: Text
    after: Text
    size: Fraction  # In days. A balance that was not known has not moved.


def before_and_after(
    records: Records, changes: Iterable[tuple[Employee, str]], changed: Callable[[Ledger], Ledger]
) -> list[Text]:
    return [
        Text(
            "{id} {name}, {type} remaining: {before} → {after}",
            id=each.employee.employee_id,
            name=each.employee.name,
            type=each.type_names,
            before=each.before,
            after=each.after,
        )
        for each in _compared(records, islice(changes, SHOWN), changed)
    ]


def largest_first(records: Records, effect: Effect, name_of: Callable[[str], str]) -> list[Text]:
    compared = _compared(records, effect.touched[:MOST_COMPARED], effect.changed)
    lines = [
        Text(
            "{name}, {type} remaining: {before} → {after}",
            name=name_of(each.employee.employee_id),
            type=each.type_names,
            before=each.before,
            after=each.after,
        )
        for each in sorted(compared, key=lambda each: -each.size)
    ]
    if len(effect.touched) > MOST_COMPARED:
        lines.append(Text("Only the first {n} balances are compared.", n=MOST_COMPARED))
    return lines


def _compared(
    records: Records, changes: Iterable[tuple[Employee, str]], changed: Callable[[Ledger], Ledger]
) -> Iterator[_Compared]:
    for employee, leave_type in changes:
        old = ledger_of(records, employee)
        new = changed(old)
        before, after = old.balance(leave_type).remaining, new.balance(leave_type).remaining
        yield _Compared(
            employee=employee,
            type_names=old.office.leave_type(leave_type).names,
            before=Text("unknown") if before is None else old.show(leave_type, before),
            after=Text("unknown") if after is None else new.show(leave_type, after),
            size=Fraction() if before is None or after is None else abs(after - before),
        )
