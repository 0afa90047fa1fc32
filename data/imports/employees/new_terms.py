"""What HR should know before a move, a new working week or a new allowance is applied."""

from collections.abc import Iterator
from datetime import date

from data.home.company import ANNUAL
from data.home.records import Records
from data.imports.affected import with_new_terms
from data.imports.employees.details import Details
from data.imports.plan import MOST_COMPARED, Change
from data.language.words import Text, listed, quantity
from data.leave import snapshots
from data.leave.balance.year_end import ends_within
from data.leave.calendar import DAY, Period
from data.leave.loading import ledger_of
from data.leave.years import leave_year
from data.people.employee import Employee, last_change


def warnings(records: Records, changes: list[Change[Employee]]) -> Iterator[Text]:
    reaching_back, kept, assumed = [], [], []
    for each, since in with_new_terms(changes):
        old, new = each.before, each.after
        if _is_in_a_closed_year(records, old, since):
            reaching_back.append(new.name)
        has_a_new_job = _moves(each) or new.work_days != old.work_days
        if has_a_new_job and new.annual_days is not None and new.annual_days == old.annual_days:
            kept.append(_with(new, quantity(new.annual_days)))
        if _has_later_figures_with_no_total(records, new, since):
            assumed.append(new.name)
    movers = [each.after for each in changes if _moves(each)][:MOST_COMPARED]
    owed = [each for person in movers for each in _left_owing(records, person)]
    if reaching_back:
        yield Text(
            "This reaches into a leave year that has ended, and changes its list: {names}",
            names=listed(reaching_back, 50),
        )
    if owed:
        yield Text(
            "Their new office has no such balance, so this is owed to them: {names}",
            names=listed(owed, 50),
        )
    if kept:
        yield Text(
            "Their own allowance stays as it is. Change it too, if it should follow: {names}",
            names=listed(kept, 50),
        )
    if assumed:
        yield Text(
            "I take their imported balance to allow for this already. If it does not, adjust it: "
            "{names}",
            names=listed(assumed, 50),
        )


def notes(changes: list[Change[Employee]], given: Details) -> Iterator[Text]:
    moving = [given.get(each.after.employee_id) for each in changes if _moves(each)]
    if any(details and details.effective_date is None for details in moving):
        yield Text(
            "A move counts from today. To correct an office that was always wrong, give the hire "
            "date as the effective date."
        )


def _moves(change: Change[Employee]) -> bool:
    return change.after.earlier_offices != change.before.earlier_offices


def _is_in_a_closed_year(records: Records, person: Employee, since: date) -> bool:
    office = records.company.offices.get(person.office)
    if office is None:
        return False
    year = leave_year(office, person.hire_date, records.today(person.office))
    return max(since, person.known_since or since) < year.days.start


def _has_later_figures_with_no_total(records: Records, person: Employee, since: date) -> bool:
    """Nothing then shows whether they have the new terms."""
    theirs = snapshots.of_employee(records, person.employee_id)
    later = [each for each in theirs if each.leave_type == ANNUAL and each.as_of >= since]
    return any(each.total is None and each.remaining is not None for each in later)


def _left_owing(records: Records, person: Employee) -> Iterator[Text]:
    since = last_change(person.earlier_offices)
    if since is None:
        return
    ledger = ledger_of(records, person)
    has_annual_leave = not ledger.office_on(since).is_unlimited(ANNUAL)
    for end in ends_within(ledger, Period(since - DAY, since - DAY)):
        if end.owed and not (end.leave_type == ANNUAL and has_annual_leave):
            names = ledger.office_on(end.ends).leave_type(end.leave_type).names
            yield _with(person, [names, ledger.show(end.leave_type, end.owed)])


def _with(person: Employee, details: object) -> Text:
    return Text("{line} ({details})", line=person.name, details=details)
