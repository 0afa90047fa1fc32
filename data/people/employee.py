"""An employee, as a value."""

from dataclasses import dataclass
from datetime import date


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
    slack_user_id: str | None = None
    roles_lapsed: bool = False  # Rehired: roles that company.toml gave them before do not apply.

    def has_left(self, today: date) -> bool:
        return self.end_date is not None and self.end_date < today
