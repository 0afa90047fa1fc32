"""What a source says about one person."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from fractions import Fraction
from functools import cache
from typing import Literal

from data.home.records import Records
from data.imports.given import NOT_GIVEN, NotGiven
from data.imports.problems import Origin
from data.imports.roster import clean_id
from data.language.values import read_amount
from data.language.words import Refusal
from data.people.employee import Employee

NEEDED = ("name", "email", "office", "hire_date")  # For someone new.
# What to do about current employees whom the source does not mention.
Missing = Literal["ignore", "warn", "deactivate"]


@dataclass(frozen=True, slots=True, kw_only=True)
class EmployeeDetails:
    """What a source says about one person. None clears a field, and NOT_GIVEN keeps it."""

    employee_id: str
    name: str | NotGiven = NOT_GIVEN
    email: str | NotGiven = NOT_GIVEN  # As `checked_email` returns it.
    office: str | NotGiven = NOT_GIVEN  # Its key in company.toml.
    hire_date: date | NotGiven = NOT_GIVEN
    end_date: date | NotGiven | None = NOT_GIVEN
    department: str | NotGiven | None = NOT_GIVEN
    manager_id: str | NotGiven | None = NOT_GIVEN  # An ID or an email address.
    work_days: str | NotGiven | None = NOT_GIVEN  # As `write_week` writes them.
    annual_days: Fraction | NotGiven | None = NOT_GIVEN  # Their own allowance for a whole year.
    effective_date: date | None = None  # Of a new office, week or allowance, or of a return.
    slack_user_id: str | NotGiven = NOT_GIVEN
    status: Literal["active", "left"] | NotGiven = NOT_GIVEN
    is_unreadable: bool = False  # The reader has reported a problem with a needed field.
    origin: Origin | None = None


Details = dict[str, EmployeeDetails]  # By the person's ID in the records.
Staff = dict[str, Employee]


class Today:
    """Today in each office, worked out once for what may be 100,000 people."""

    def __init__(self, records: Records) -> None:
        self.in_office = cache(records.today)

    def of(self, employee: Employee) -> date:
        return self.in_office(employee.office)

    def has_left(self, employee: Employee) -> bool:
        return employee.has_left(self.of(employee))

    def left_yesterday(self, employee: Employee) -> Employee:
        today = self.of(employee)
        return replace(employee, end_date=today - timedelta(1), end_date_set_on=today)


def checked_allowance(text: str) -> Fraction:
    by_unit = read_amount(text)
    days = sum(by_unit.values(), Fraction())
    if "hours" in by_unit or not 0 <= days <= 366:
        raise Refusal('"{text}" is not a number of days from 0 to 366.', text=text)
    return round(days, 2)


def checked_email(text: str) -> str:
    address = clean_id(text).lower().removeprefix("mailto:")
    if not re.fullmatch(r"[^@\s,;<>]+@[^@\s,;<>]+\.[^@\s,;<>]+", address):
        raise Refusal('"{text}" is not an email address.', text=text)
    return address
