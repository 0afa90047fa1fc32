"""People's balances before and after an import, for its preview."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from data.home.records import Records
from data.imports.roster import named
from data.language.outline import Row
from data.language.words import Text, quantity
from data.leave.balance.ledger import Ledger
from data.leave.loading import ledger_of
from data.people.employee import Employee

SHOWN = 5
MOST_COMPARED = 2000  # Each takes two ledgers.
_UNKNOWN = Text("unknown")


@dataclass(frozen=True, kw_only=True)
class Effect:
    """Whose balances an import touches, by leave type, and what it does to a ledger."""

    touched: Sequence[tuple[Employee, str]]
    changed: Callable[[Ledger], Ledger]


def before_and_after(
    records: Records, changes: Iterable[tuple[Employee, str]], changed: Callable[[Ledger], Ledger]
) -> list[Row]:
    few = islice(changes, SHOWN)
    return [_compared(records, each, key, changed, named(each))[1] for each, key in few]


def largest_first(records: Records, effect: Effect, name_of: Callable[[str], str]) -> list[Row]:
    compared = []
    for employee, leave_type in effect.touched[:MOST_COMPARED]:
        name = name_of(employee.employee_id)
        compared.append(_compared(records, employee, leave_type, effect.changed, name))
    return [row for _, row in sorted(compared, key=lambda each: -each[0])]


def _compared(
    records: Records,
    employee: Employee,
    leave_type: str,
    changed: Callable[[Ledger], Ledger],
    name: str,
) -> tuple[Fraction, Row]:
    """With how far it moves, in days. A balance that was not known has not moved."""
    old = ledger_of(records, employee)
    new = changed(old)
    was, now = old.balance(leave_type), new.balance(leave_type)
    before, after = was.remaining, now.remaining
    names = old.office.leave_type(leave_type).names
    line = Text(
        "{name}, {type} remaining: {before} → {after}",
        name=name,
        type=names,
        before=_in_the_files_unit(old, leave_type, before),
        after=_in_the_files_unit(new, leave_type, after),
    )
    size = Fraction() if before is None or after is None else abs(after - before)
    what = Text("{type} left", type=names)
    if before is None and after is None:
        what, before, after = Text("{type} taken", type=names), was.used, now.used
    cells = [_UNKNOWN if days is None else new.show(leave_type, days) for days in (before, after)]
    return size, Row(person=name, what=what, before=cells[0], after=cells[1], line=line)


def _in_the_files_unit(ledger: Ledger, leave_type: str, days: Fraction | None) -> Text:
    if days is None:
        return _UNKNOWN
    in_hours = ledger.account(leave_type).is_kept_in_hours
    return ledger.show(leave_type, days) if in_hours else quantity(days)
