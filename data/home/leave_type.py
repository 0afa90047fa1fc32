"""A leave type's rules. company.toml says what each key means."""

import re
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, PlainValidator, PositiveInt

from data.home.values import Amount, AmountOrAll, Names, Section, Share
from data.language.words import Unit


class Length(NamedTuple):
    months: int = 0
    days: int = 0


def read_length(value: object) -> Length:
    found = re.fullmatch(r"([1-9]\d{0,2}) (day|week|month)s?", str(value))
    if not found:
        raise ValueError('should be like "100 days", "52 weeks" or "3 months"')
    n, unit = int(found[1]), found[2]
    return Length(months=n) if unit == "month" else Length(days=n * 7 if unit == "week" else n)


class Case(Section):
    """One sort of event that has an amount of its own, such as the death of a sibling."""

    names: Names
    aliases: tuple[str, ...] = ()
    days: Amount
    pay: Share | None = None
    private: bool = False  # Its length would give it away, so the manager is not told the type.


class LeaveType(Section):
    names: Names
    aliases: tuple[str, ...] = ()
    decided_by: Literal["manager", "nobody", "hr"] = "manager"
    period: Literal[
        "leave_year", "calendar_year", "month", "request", "lots", "event", "rolling_year"
    ] = "leave_year"
    days: Amount | None = None
    weeks: Amount | None = None
    unit: Unit = "days"
    window: Annotated[Length, PlainValidator(read_length)] = Length(months=12)
    opens_days_before: Annotated[int, Field(ge=0, le=366)] = 0
    from_first_use: bool = False
    cases: dict[str, Case] = Field(default_factory=dict)
    a_week_for_each_days: PositiveInt | None = None
    carry_over_days: AmountOrAll | None = None
    most_days: Amount | None = None
    expires_with_the_year: bool = False
    pay_unused: bool = False
    counts_against: str | None = None
    counts_after_days: Amount = Fraction()
    calendar_days: bool = False
    holidays_count: bool = False
    keeps_annual_leave: AmountOrAll | None = None
    pay: Share | None = None
    pay_in_first_six_months: Share | None = None
    unpaid_when_used_up: bool = False
    overdraft: Literal["refuse", "warn"] = "refuse"
    protected: bool = False
    private: bool = False
    document_after_days: Amount | None = None
    source: str = ""

    @property
    def has_an_amount(self) -> bool:
        return self.days is not None or self.weeks is not None

    @property
    def has_windows(self) -> bool:
        """Its periods follow the person's own leave, and not the calendar."""
        return self.period in ("event", "rolling_year") and self.has_an_amount

    @property
    def is_earned(self) -> bool:
        """What is left of it is owed to them, as the rest of a yearly allowance is not."""
        return self.pay_unused or self.period == "lots" or not self.has_an_amount

    @property
    def is_only_recorded(self) -> bool:
        """A manager who may neither refuse a type nor know it is not asked, or the card with no
        Decline would give it away."""
        is_beyond_them = self.decided_by == "manager" and self.protected and self.private
        return self.decided_by == "nobody" or is_beyond_them

    def is_private(self, case: str | None) -> bool:
        return self.private or (case in self.cases and self.cases[case].private)

    def amount(self, days_a_week: Fraction) -> Fraction | None:
        """In days, for someone who works that many a week."""
        if self.weeks is None:
            return self.days
        return self.weeks * (7 if self.calendar_days else days_a_week)
