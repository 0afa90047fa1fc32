"""A few people's balances before and after an import, for its preview."""

from collections.abc import Callable, Iterable
from itertools import islice

from data.home.records import Records
from data.language.words import Text
from data.leave.ledger import Ledger
from data.leave.loading import ledger_of
from data.people.employee import Employee

SHOWN = 5


def before_and_after(
    records: Records, changes: Iterable[tuple[Employee, str]], changed: Callable[[Ledger], Ledger]
) -> list[Text]:
    def remaining(ledger: Ledger, leave_type: str) -> Text:
        days = ledger.balance(leave_type).remaining
        return Text("unknown") if days is None else ledger.show(leave_type, days)

    lines = []
    for employee, leave_type in islice(changes, SHOWN):
        ledger = ledger_of(records, employee)
        lines.append(
            Text(
                "{id} {name}, {type} remaining: {before} → {after}",
                id=employee.employee_id,
                name=employee.name,
                type=ledger.office.leave_type(leave_type).names,
                before=remaining(ledger, leave_type),
                after=remaining(changed(ledger), leave_type),
            )
        )
    return lines
