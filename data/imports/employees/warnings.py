"""The warnings that a staff list is previewed with."""

from collections.abc import Iterator

from data.home.records import Records
from data.imports.employees.details import Missing
from data.imports.plan import Diff
from data.imports.questions import Answer, Asking, Question
from data.imports.roster import named
from data.language.words import Text, listed
from data.people import leavers
from data.people.employee import Employee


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
