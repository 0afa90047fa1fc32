"""adjust."""

from datetime import date
from typing import Annotated

import typer

from bot.cli import common
from bot.cli.common import Yes, date_option, note
from bot.cli.manage import EmployeeId


def adjust(
    employee_id: EmployeeId,
    leave_type: Annotated[str, typer.Argument(metavar="TYPE", help="Such as annual, or 補休.")],
    amount: Annotated[
        str,
        typer.Argument(
            metavar="AMOUNT",
            help="Such as 2d, -0.5d or 4h. A number alone is in the leave type's unit.",
        ),
    ],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="The employee sees it.")],
    expires: Annotated[date | None, date_option("--expires", "The last day to use it.")] = None,
    yes: Yes = False,
) -> None:
    """Add to a balance, or take some off. The employee is told."""
    from dataclasses import replace

    from data import people
    from data.leave import adjustments
    from data.leave.loading import ledger_of
    from tools.figures import balance_line, signed

    with common.opened() as (_, home):
        with home.read() as records:
            employee = people.get(records, employee_id)
            before = ledger_of(records, employee)
            draft = adjustments.draft(
                records,
                employee,
                leave_type=leave_type,
                amount=amount,
                reason=reason,
                expires=expires,
                office=before.office,
            )
        after, key = replace(before, adjustments=[*before.adjustments, draft]), draft.leave_type
        print(
            common.printable(
                f"{employee.employee_id} {employee.name}: {signed(after, key, draft.days)}"
            )
        )
        for when, ledger in (("Now", before), ("After", after)):
            print(
                common.printable(f"{when}: {balance_line(ledger, key, ledger.balance(key))}"),
                flush=True,
            )
        if after.balance(key).remaining is None:
            note(
                "Warning: with no balance to add it to, this will not show. Import balances first."
            )
        common.confirm("Apply this?", yes)
        with home.write(durable=True) as records:
            adjustments.keep(records, draft, common.actor())
        note("Adjusted.")
        if home.company.has_an_hr_system:
            note("Make the same change in the HR system: its next figures replace this one.")
