"""The end of a leave year or of someone's employment, for HR."""

from fractions import Fraction

from data import people
from data.exports.spreadsheets import Export
from data.home.records import Records
from data.language.layout import line_by_line
from data.language.words import Text
from data.leave.balance.ledger import Ledger
from data.leave.balance.year_end import year_ends


def offices_with_no_rule(records: Records) -> list[str]:
    """Those with people in them, whose unused days would not be carried over."""
    lacking = [
        key
        for key, office in records.company.offices.items()
        if office.annual_leave.carry_over_days is None and office.annual_leave.rule != "unlimited"
    ]
    in_use = people.offices_in_use(records) if lacking else []
    return [key for key in lacking if key in in_use]


def missing_rule_line(records: Records, offices: list[str]) -> Text:
    return Text(
        "Please set how many unused days of annual leave carry over in {offices}. Until then, "
        "balances in a new leave year leave those days out, and say so.",
        offices=[records.company.office(key).names for key in offices],
    )


def headcount(n: int) -> Text:
    return Text("1 person") if n == 1 else Text("{n} people", n=n)


def with_totals(text: Text, year_end: Export, *, is_over: bool = False) -> Text:
    """Then a line for each thing in the list that HR may have to act on."""
    rows = [row for row in year_end.rows if row["leave_type"]]
    concerned = {
        Text("Lost leave") if is_over else Text("Would lose leave"): [
            row for row in rows if row["loses"]
        ],
        Text("To be paid for leave"): [row for row in rows if (row["owed"] or 0) > 0],
        Text("Overdrawn"): [row for row in rows if (row["unused"] or 0) < 0],
        Text("Balance unknown"): [row for row in rows if row["unused"] is None],
    }
    lines = [
        Text("{what}: {people}", what=what, people=headcount(n))
        for what, theirs in concerned.items()
        if (n := len({row["employee_id"] for row in theirs}))
    ]
    return _bulleted(text, lines)


def leaver_line(ledger: Ledger) -> Text:
    employee = ledger.employee
    if employee.end_date is None:
        return Text(
            "{name} no longer has a last day, so there is no leave to settle.", name=employee.name
        )
    amounts = []
    for end in year_ends(ledger, employee.end_date):
        if end.ends != employee.end_date:  # What ended earlier was due to be paid then.
            continue
        name = ledger.office.leave_type(end.leave_type).names
        if end.owed is None:
            amounts.append(Text("{type}: balance unknown", type=name))
        elif end.owed < 0:
            amounts.append(
                Text("{type}: {n} overdrawn", type=name, n=ledger.show(end.leave_type, -end.owed))
            )
        else:
            amounts.append(
                Text("{type}: {n} owed", type=name, n=ledger.show(end.leave_type, end.owed))
            )
    for key, balance in ledger.owed().items():
        name, days = ledger.office.leave_type(key).names, balance.remaining or Fraction()
        amounts.append(Text("{type}: {n} owed", type=name, n=ledger.show(key, days)))
    text = Text("{name}'s last day is {day}.", name=employee.name, day=employee.end_date)
    return _bulleted(text, amounts)


def _bulleted(text: Text, lines: list[Text]) -> Text:
    return line_by_line(text, *(Text("• {line}", line=line) for line in lines))
