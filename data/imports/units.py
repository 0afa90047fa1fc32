"""Noticing balances that were read as days, and are probably hours."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction

from data.home.company import ANNUAL
from data.home.records import Records
from data.imports.figures import MOST_DAYS, Figures
from data.imports.questions import Asking, are_they_hours
from data.language.words import Text, listed, quantity
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import Period
from data.leave.entitlement import yearly_rate
from data.leave.loading import calendar_of

MOST_ANNUAL, MOST_OTHER = 60, 30  # Days, where the office's rule gives no figure.
LEAST_MARGIN = 15  # Days over the rule that carry-over or a contract could explain.


def unit_warnings(records: Records, rows: Iterable[tuple[Snapshot, Figures]]) -> Iterator[Text]:
    rules: dict[object, tuple[float, float]] = {}
    far = []
    fits_as_days: Counter[tuple[str, str]] = Counter()  # Totals near the rule, less the others.
    large = 0
    for new, figures in rows:
        amount = new.total or new.remaining or new.used or 0
        days = float(amount)
        if not figures.is_unit_assumed:
            large += new.leave_type == ANNUAL and days > MOST_ANNUAL
            continue
        employee = figures.employee
        alike = employee.terms, employee.hire_date.year, new.leave_type
        if alike not in rules:
            rules[alike] = _usual_and_most(records, figures)
        usual, most = rules[alike]
        if days - float(new.carried_over or 0) > most:
            kind = records.company.leave_type(employee.office, new.leave_type).names
            said = quantity(amount)
            far.append(Text("{name} ({type}, {days})", name=employee.name, type=kind, days=said))
        if new.total and usual:
            is_near = 0.8 * usual <= days <= most
            fits_as_days[employee.office, new.leave_type] += 1 if is_near else -1
    if large:
        yield Text("{n} annual balances are over 60 days. Check them.", n=large)
    if far:
        why = Text(
            "These amounts have no unit and will be read as days, but by the office's rules they "
            "look like hours: {names}.",
            names=listed(far, 5),
        )
        others_are_days = any(votes > 0 for votes in fits_as_days.values())
        yield among_days(why) if others_are_days else Asking(why, are_they_hours(may_be_days=True))


def among_days(why: Text) -> Text:
    """With no question, since one unit for the whole file would spoil the rows that are in days."""
    return Text(
        '{why} Others in the file look like days, so write "hours" beside those that are not.',
        why=why,
    )


def _usual_and_most(records: Records, figures: Figures) -> tuple[float, float]:
    """The days that the office's rule gives (0 if it gives none), and the most to believe."""
    office = records.company.office(figures.employee.office)
    kind = office.leave_type(figures.leave_type)
    if figures.leave_type != ANNUAL:
        if days := kind.amount(Fraction(5)):
            return float(days), float(2 * days)
        return 0, MOST_OTHER if kind.decided_by != "hr" else MOST_DAYS
    if office.annual_leave.rule == "unlimited":
        return 0, MOST_ANNUAL
    on = max(figures.as_of, figures.employee.hire_date)
    calendar = calendar_of(records, figures.employee)
    usual = float(yearly_rate(figures.employee, calendar, Period(on, on)))
    return usual, min(usual + max(usual, LEAST_MARGIN), MOST_ANNUAL)
