"""Whether what a source says of an employee ID is still about the same person."""

from collections.abc import Iterable

from data.imports.employees.details import EmployeeDetails, Today
from data.imports.given import NOT_GIVEN
from data.imports.questions import Answer, Asking, Question
from data.imports.roster import Roster
from data.language.words import Refusal, Text
from data.people import names
from data.people.employee import Employee


class Verdicts:
    """The IDs about which HR has said which it is."""

    def __init__(self, roster: Roster, *, same: Iterable[str], another: Iterable[str]) -> None:
        self.same = {roster.get(text).employee_id for text in same}
        self.another = {roster.get(text).employee_id for text in another}
        if both := self.same & self.another:
            raise Refusal("{id} cannot be both the same person and another person.", id=min(both))

    def is_newcomer(self, given: EmployeeDetails, old: Employee | None) -> bool:
        """Once they have the ID nothing differs, so the same import again moves nobody."""
        return bool(old and old.employee_id in self.another and _differences(given, old))


def _differences(given: EmployeeDetails, old: Employee) -> set[str]:
    marks = ("name", "email", "hire_date")
    return {each for each in marks if getattr(given, each) not in (NOT_GIVEN, getattr(old, each))}


def suggests_another(given: EmployeeDetails, old: Employee, today: Today) -> bool:
    """People marry, change address and are rehired, so no one change is enough."""
    new = _differences(given, old)
    if given.name is NOT_GIVEN:
        return "email" in new and "hire_date" in new
    if names.same(given.name, old.name):
        return False
    if "hire_date" in new:
        return True
    keeps_part_of_the_name = names.share_a_word(given.name, old.name)
    if today.has_left(old):
        return "email" in new or not keeps_part_of_the_name
    return "email" in new and not keeps_part_of_the_name


def question_for_hr(old: Employee) -> Text:
    why = Text(
        "{id} belongs to {name} ({email}, hired {day}), and this looks like someone else.",
        id=old.employee_id,
        name=old.name,
        email=old.email,
        day=old.hire_date,
    )
    answers = (
        Answer(label=Text("The same person"), option="same-person", value=old.employee_id),
        Answer(label=Text("Another person"), option="another-person", value=old.employee_id),
    )
    asks = Text("Is it still {name}, or has the ID been reused?", name=old.name)
    return Asking(why, Question(asks=asks, answers=answers))
