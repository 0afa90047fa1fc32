"""The warnings that a staff list is previewed with."""

from collections.abc import Iterator

from data.home.company import ANNUAL
from data.home.records import Records
from data.imports.employees.details import Details, Missing
from data.imports.plan import MOST_COMPARED, Change, Diff
from data.imports.questions import Answer, Asking, Question
from data.imports.roster import named
from data.language.words import Text, listed, quantity
from data.leave import snapshots
from data.leave.balance.year_end import ends_within
from data.leave.calendar import DAY, Period
from data.leave.loading import ledger_of
from data.leave.years import leave_year
from data.people import leavers
from data.people.employee import Employee, last_change


def not_listed(absent: list[Employee], missing: Missing) -> Iterator[Text]:
    if not absent or missing == "ignore":
        return
    names = listed([named(employee) for employee in absent], 50)
    if missing == "deactivate":
        yield Text("Not in this file, and will be marked as having left: {names}", names=names)
    else:
        yes = Answer(label=Text("They have all left"), option="deactivate-missing", value="yes")
        ask = Question(asks=Text("Have they left?"), answers=(yes,), otherwise=Text("Keep them"))
        yield Asking(Text("Not in this file, and kept: {names}", names=names), ask)


def starting_again(rehired: list[Employee]) -> Iterator[Text]:
    names = [Text("{line}, from {day}", line=named(x), day=x.first_day) for x in rehired]
    if names:
        yield Text(
            "Rehired, so their leave starts afresh, and old requests and roles do not come back: "
            "{names}",
            names=listed(names),
        )
    if any(employee.returned_on for employee in rehired):
        yield Text("If they came back on another day, give it as their effective date.")


def left_owing(records: Records, changes: list[Change[Employee]]) -> Iterator[Text]:
    """What a move leaves to be paid, as the new office has no such balance."""
    owed = []
    for person in [each.after for each in changes if _moves(each)][:MOST_COMPARED]:
        if not (since := last_change(person.earlier_offices)):
            continue
        ledger = ledger_of(records, person)
        for end in ends_within(ledger, Period(since - DAY, since - DAY)):
            is_usable = end.leave_type == ANNUAL and not ledger.office_on(since).is_unlimited(
                ANNUAL
            )
            if end.owed and not is_usable:
                names = ledger.office_on(end.ends).leave_type(end.leave_type).names
                details = [names, ledger.show(end.leave_type, end.owed)]
                owed.append(Text("{line} ({details})", line=person.name, details=details))
    if owed:
        yield Text(
            "Their new office has no such balance, so this is owed to them: {names}",
            names=listed(owed, 50),
        )


def allowance_kept(changes: list[Change[Employee]]) -> Iterator[Text]:
    kept = [
        Text("{line} ({details})", line=x.after.name, details=quantity(x.after.annual_days))
        for x in changes
        if x.after.annual_days is not None and x.after.annual_days == x.before.annual_days
        if _moves(x) or x.after.work_days != x.before.work_days
    ]
    if kept:
        yield Text(
            "Their own allowance stays as it is. Change it too, if it should follow: {names}",
            names=listed(kept, 50),
        )


def reaching_back(records: Records, changes: list[Change[Employee]]) -> Iterator[Text]:
    names = []
    for each in changes:
        old, since = each.before, each.after.recount_from
        if since and old.terms != each.after.terms and old.office in records.company.offices:
            office = records.company.office(old.office)
            year = leave_year(office, old.hire_date, records.today(old.office))
            if max(since, old.known_since or since) < year.days.start:
                names.append(old.name)
    if names:
        yield Text(
            "This reaches into a leave year that has ended, and changes its list: {names}",
            names=listed(names, 50),
        )


def figures_stand(records: Records, changes: list[Change[Employee]]) -> Iterator[Text]:
    """With no total, nothing shows whether later figures already have the new terms."""
    names = []
    for each in changes:
        since = each.after.recount_from
        if since and each.before.terms != each.after.terms:
            theirs = snapshots.of_employee(records, each.after.employee_id)
            later = [x for x in theirs if x.leave_type == ANNUAL and x.as_of >= since]
            if any(x.total is None and x.remaining is not None for x in later):
                names.append(each.after.name)
    if names:
        yield Text(
            "I take their imported balance to allow for this already. If it does not, adjust it: "
            "{names}",
            names=listed(names, 50),
        )


def undated_moves(changes: list[Change[Employee]], given: Details) -> Iterator[Text]:
    moving = [given.get(each.after.employee_id) for each in changes if _moves(each)]
    if any(details and details.effective_date is None for details in moving):
        yield Text(
            "A move counts from today. To correct an office that was always wrong, give the hire "
            "date as the effective date."
        )


def _moves(change: Change[Employee]) -> bool:
    return change.after.earlier_offices != change.before.earlier_offices


def past_keeping(records: Records, diff: Diff[Employee]) -> Iterator[Text]:
    redated = [each.after for each in diff.changed if each.after.end_date != each.before.end_date]
    if too_old := [each for each in (*diff.added, *redated) if leavers.is_time_up(records, each)]:
        yield Text(
            "A last day over {n} years ago means that I erase their records. "
            "Check the year: {names}",
            n=records.company.data.record_years,
            names=listed([named(employee) for employee in too_old]),
        )


def kept_apart(leaver: Employee, newcomer: Employee) -> Text:
    return Text(
        "{newcomer} starts afresh as {id}, with none of the leave, reports or roles of {leaver}, "
        "whose last day is {day} and whose records are kept as {former}.",
        newcomer=newcomer.name,
        id=newcomer.employee_id,
        leaver=leaver.name,
        day=leaver.end_date,
        former=leaver.employee_id,
    )
