"""Whether what a source says of an employee ID is still about the same person."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from data.home.records import Records
from data.imports.given import NOT_GIVEN, NotGiven
from data.imports.questions import Answer, Asking, Question
from data.imports.roster import Roster
from data.language.words import Refusal, Text, listed
from data.people import names, reused_ids
from data.people.employee import Employee


@dataclass(frozen=True, kw_only=True)
class Verdicts:
    """The IDs about which HR has said which it is."""

    same_person: frozenset[str]
    another_person: frozenset[str]


def verdicts(
    roster: Roster, *, same_person: Iterable[str], another_person: Iterable[str]
) -> Verdicts:
    same = frozenset(roster.get(text).employee_id for text in same_person)
    another = frozenset(roster.get(text).employee_id for text in another_person)
    if both := same & another:
        raise Refusal("{id} cannot be both the same person and another person.", id=min(both))
    return Verdicts(same_person=same, another_person=another)


@dataclass(frozen=True, slots=True, kw_only=True)
class Marks:
    """What tells one person from another, as far as a source gives it."""

    name: str | NotGiven
    email: str | NotGiven
    hire_date: date | NotGiven

    def differ_from(self, old: Employee) -> bool:
        return (
            self.name not in (NOT_GIVEN, old.name)
            or self.email not in (NOT_GIVEN, old.email)
            or self.hire_date not in (NOT_GIVEN, old.hire_date)
        )

    def suggest_another_person(self, old: Employee, *, has_left: bool) -> bool:
        """People marry, change address and are rehired, so no one change is enough."""
        new_address = self.email not in (NOT_GIVEN, old.email)
        new_start = self.hire_date not in (NOT_GIVEN, old.hire_date)
        if self.name is NOT_GIVEN:
            return new_address and new_start
        if names.same(self.name, old.name):
            return False
        if new_start:
            return True
        keeps_part_of_the_name = names.share_a_word(self.name, old.name)
        if has_left:
            return new_address or not keeps_part_of_the_name
        return new_address and not keeps_part_of_the_name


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


class EarlierHolders:
    """An HR system that reuses an ID may go on listing its last holder's leave under it."""

    def __init__(self, records: Records) -> None:
        self._reused = reused_ids.every(records)
        self._found: set[str] = set()

    def had(self, employee: Employee, day: date) -> bool:
        """Whether the ID was someone else's on that day. If so, that is noted for a warning."""
        if employee.employee_id not in self._reused or day >= employee.hire_date:
            return False
        self._found.add(employee.employee_id)
        return True

    def warnings(self) -> list[Text]:
        ids = listed(sorted(self._found))
        why = Text("Rows from when these IDs belonged to someone else are left out: {ids}", ids=ids)
        return [why] if self._found else []
