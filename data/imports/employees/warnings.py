"""The warnings that a staff list is previewed with."""

from data.home.records import Records
from data.imports.employees.details import Missing
from data.imports.plan import Diff
from data.imports.questions import Answer, Asking, Question
from data.imports.roster import named
from data.language.words import Text, listed
from data.people import leavers
from data.people.employee import Employee


def warnings_of(absent: list[Employee], missing: Missing, rehired: list[Employee]) -> list[Text]:
    warnings = []
    if absent and missing != "ignore":
        names = listed([named(employee) for employee in absent], 50)
        if missing == "deactivate":
            warnings.append(
                Text("Not in this file, and will be marked as having left: {names}", names=names)
            )
        else:
            yes = Answer(label=Text("They have all left"), option="deactivate-missing", value="yes")
            question = Question(
                asks=Text("Have they left?"), answers=(yes,), otherwise=Text("Keep them")
            )
            why = Text("Not in this file, and kept: {names}", names=names)
            warnings.append(Asking(why, question))
    if rehired:
        warnings.append(
            Text(
                "Rehired, so their old requests and roles do not come back: {names}",
                names=listed([named(employee) for employee in rehired]),
            )
        )
    return warnings


def past_keeping(records: Records, diff: Diff[Employee]) -> list[Text]:
    redated = [each.after for each in diff.changed if each.after.end_date != each.before.end_date]
    names = [
        named(person) for person in (*diff.added, *redated) if leavers.is_time_up(records, person)
    ]
    if not names:
        return []
    text = Text(
        "A last day over {n} years ago means that I erase their records. Check the year: {names}",
        n=records.company.data.record_years,
        names=listed(names),
    )
    return [text]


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
