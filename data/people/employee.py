"""An employee, as a value, with the terms that they have had."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from fractions import Fraction
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_DAY = timedelta(1)


class Spell(NamedTuple):
    """Employment that ended before a rehire."""

    hire_date: date
    first_day: date
    last_day: date


@dataclass(frozen=True, slots=True, kw_only=True)
class Employee:
    employee_id: str
    name: str
    email: str
    office: str  # Today's.
    hire_date: date  # Their service counts from it.
    department: str | None = None
    manager_id: str | None = None
    end_date: date | None = None  # The last day of employment.
    work_days: str | None = None  # The latest. None is the office's week.
    annual_days: Fraction | None = None  # Their latest own allowance. None is the office's rule.
    moving_to: str | None = None  # Their latest office, while that move is still to come.
    # What each of those was before, with its last day, oldest first.
    earlier_weeks: tuple[tuple[date, str | None], ...] = ()
    earlier_offices: tuple[tuple[date, str], ...] = ()
    earlier_allowances: tuple[tuple[date, Fraction | None], ...] = ()
    earlier_spells: tuple[Spell, ...] = ()
    returned_on: date | None = None  # If they were rehired, and kept their hire date.
    slack_user_id: str | None = None
    # Roles in company.toml do not apply: they were rehired, or their Slack account was replaced.
    roles_lapsed: bool = False
    known_since: date | None = None  # When they were first imported.
    end_date_set_on: date | None = None
    joined_after: date | None = None  # The date of balances that came before they did.
    # Their terms have changed from this day, and their leave has yet to be counted again.
    recount_from: date | None = field(default=None, repr=False, compare=False)
    has_record: bool = True  # False for an admin who is in no staff list, and so has no office.

    @property
    def first_day(self) -> date:
        return self.returned_on or self.hire_date

    @property
    def last_day(self) -> date:
        return self.end_date or date.max

    @property
    def latest_office(self) -> str:
        return self.moving_to or self.office

    @property
    def terms(self) -> object:
        """Equal for two people who have the same calendar."""
        latest = self.office, self.moving_to, self.work_days, self.annual_days
        return latest, self.earlier_offices, self.earlier_weeks, self.earlier_allowances

    def has_left(self, today: date) -> bool:
        return self.end_date is not None and self.end_date < today

    def office_on(self, day: date) -> str:
        return _value_on(day, self.earlier_offices, self.latest_office)

    def work_days_on(self, day: date) -> str | None:
        return _value_on(day, self.earlier_weeks, self.work_days)

    def annual_days_on(self, day: date) -> Fraction | None:
        return _value_on(day, self.earlier_allowances, self.annual_days)

    def in_todays_office(self, today: date) -> "Employee":
        """A move takes effect by its date alone, so no job can be late with it."""
        office, latest = self.office_on(today), self.latest_office
        return replace(self, office=office, moving_to=None if latest == office else latest)

    def working(self, work_days: str | None, since: date) -> "Employee":
        earlier = self._before(since, self.earlier_weeks, self.work_days, new=work_days)
        return replace(self, work_days=work_days, earlier_weeks=earlier)

    def moved(self, office: str, since: date, *, today: date) -> "Employee":
        earlier = self._before(since, self.earlier_offices, self.latest_office, new=office)
        return replace(self, moving_to=office, earlier_offices=earlier).in_todays_office(today)

    def allowed(self, annual_days: Fraction | None, since: date) -> "Employee":
        earlier = self._before(since, self.earlier_allowances, self.annual_days, new=annual_days)
        return replace(self, annual_days=annual_days, earlier_allowances=earlier)

    def spells(self) -> list["Employee"]:
        """Their record as it was in each spell of employment, oldest first."""
        earlier = [
            replace(
                self,
                hire_date=spell.hire_date,
                returned_on=spell.first_day if spell.first_day > spell.hire_date else None,
                end_date=spell.last_day,
                earlier_spells=self.earlier_spells[:place],
            )
            for place, spell in enumerate(self.earlier_spells)
        ]
        return [*earlier, self]

    def as_employed_on(self, day: date) -> "Employee":
        """In the last spell that had begun by then, or else the first."""
        if not self.earlier_spells:
            return self
        first, *later = self.spells()
        return next((each for each in reversed(later) if each.first_day <= day), first)

    def _before(
        self, since: date, earlier: tuple[tuple[date, T], ...], latest: T, *, new: T
    ) -> tuple[tuple[date, T], ...]:
        """The earlier values, once a new one applies from a date. What came before it stays."""
        eve = since - _DAY
        kept = [(until, value) for until, value in earlier if until < eve]
        on_the_eve = _value_on(eve, earlier, latest)
        if since > self.spells()[0].hire_date and on_the_eve != new:
            kept.append((eve, on_the_eve))
        return tuple(kept)


def last_change(earlier: tuple[tuple[date, object], ...]) -> date | None:
    """The day on which the latest value began, if there was another before it."""
    return earlier[-1][0] + _DAY if earlier else None


def _value_on(day: date, earlier: tuple[tuple[date, T], ...], latest: T) -> T:
    for until, value in earlier:
        if day <= until:
            return value
    return latest
