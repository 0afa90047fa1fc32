"""An employee, as a value."""

from dataclasses import dataclass, replace
from datetime import date, timedelta


@dataclass(frozen=True, slots=True, kw_only=True)
class Employee:
    employee_id: str
    name: str
    email: str
    office: str
    hire_date: date
    department: str | None = None
    manager_id: str | None = None
    end_date: date | None = None  # The last day of employment.
    work_days: str | None = None
    # Each with its last day, oldest first. None, here and in `work_days`, is the office's week.
    earlier_weeks: tuple[tuple[date, str | None], ...] = ()
    slack_user_id: str | None = None
    # Roles in company.toml do not apply: they were rehired, or their Slack account was replaced.
    roles_lapsed: bool = False
    known_since: date | None = None  # When they were first imported.
    end_date_set_on: date | None = None
    has_record: bool = True  # False for an admin who is in no staff list, and so has no office.

    def has_left(self, today: date) -> bool:
        return self.end_date is not None and self.end_date < today

    def work_days_on(self, day: date) -> str | None:
        for until, work_days in self.earlier_weeks:
            if day <= until:
                return work_days
        return self.work_days

    def working(self, work_days: str | None, since: date) -> "Employee":
        """With a new working week from a date on. The weeks before that stay as they were."""
        eve = since - timedelta(1)
        earlier = [(until, week) for until, week in self.earlier_weeks if until < eve]
        if since > self.hire_date and self.work_days_on(eve) != work_days:
            earlier.append((eve, self.work_days_on(eve)))
        return replace(self, work_days=work_days, earlier_weeks=tuple(earlier))
