"""Which days a person works, and what a range of dates costs them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from data.home.company import Office
from data.home.leave_type import LeaveType
from data.language.week import Part, Week, length
from data.language.words import Language, Text
from data.leave.day import Day

Name = Mapping[Language, str]


DAY = timedelta(1)


@dataclass(frozen=True, order=True)
class Period:
    start: date
    end: date

    def __contains__(self, day: date) -> bool:
        return self.start <= day <= self.end

    @property
    def days(self) -> int:
        return max((self.end - self.start).days + 1, 0)

    def overlap(self, other: "Period") -> "Period":
        return Period(max(self.start, other.start), min(self.end, other.end))


ENDLESS = Period(date(1900, 1, 1), date(2200, 12, 31))  # The one period of leave kept in lots.


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What someone works under, from one day until the next change."""

    since: date = date.min
    office_key: str
    office: Office
    closures: Mapping[date, str]  # Days off that HR added, such as a typhoon day.
    office_week: Week
    week: Week
    own_days: Fraction | None = None  # Their own allowance for a whole year.


@dataclass(frozen=True, kw_only=True)
class Calendar:
    office: Office  # Today's, as it is today.
    terms: tuple[Terms, ...]  # Oldest first.

    @property
    def week(self) -> Week:
        """Their latest."""
        return self.terms[-1].week

    def terms_on(self, day: date) -> Terms:
        for terms in reversed(self.terms):
            if terms.since <= day:
                break
        return terms

    def office_on(self, day: date) -> Office:
        return self.terms_on(day).office

    def kind_on(self, leave_type: str, day: date) -> LeaveType:
        """In that day's office, and by the rules that it had then."""
        return self.office_on(day).on(day).leave_type(leave_type)

    def office_with(self, leave_type: str, day: date) -> Office:
        """That day's or, if it lacks this type, the last of theirs that has it."""
        offices = [self.office_on(day), *(each.office for each in reversed(self.terms))]
        return next((each for each in offices if leave_type in each.leave_types), offices[0])

    def week_on(self, day: date) -> Week:
        return self.terms_on(day).week

    def terms_in(self, period: Period) -> list[tuple[Period, Terms]]:
        last = self.terms_on(period.end)
        if last.since <= period.start <= period.end:  # As it nearly always is.
            return [(period, last)]
        ends = [*(later.since - DAY for later in self.terms[1:]), date.max]
        found = [
            (period.overlap(Period(terms.since, end)), terms)
            for terms, end in zip(self.terms, ends, strict=True)
        ]
        return [(lasted, terms) for lasted, terms in found if lasted.days]

    def stay_around(self, day: date) -> Period:
        """From the move before a day to the eve of the next."""
        moves = [new.since for old, new in pairwise(self.terms) if new.office_key != old.office_key]
        return Period(
            max((move for move in moves if move <= day), default=date.min),
            min((move - DAY for move in moves if move > day), default=date.max),
        )

    def as_it_stood_on(self, day: date) -> "Calendar":
        """Without the terms that began later."""
        return replace(self, terms=tuple(each for each in self.terms if each.since <= day))

    def holiday(self, day: date) -> Name | None:
        terms = self.terms_on(day)
        rules = terms.office.holidays
        if name := terms.closures.get(day) or rules.add.get(day):
            return {"en": name}
        public, _ = _public(rules.country, rules.subdivision, day.year)
        return None if day in rules.remove else public.get(day)

    def holidays(self, start: date, end: date) -> dict[date, Name]:
        return {day: name for day in dates(start, end) if (name := self.holiday(day))}

    def half_days(self, start: date, end: date) -> dict[date, str]:
        """Those whose afternoon is off."""
        found = {day: self.office_on(day).holidays.half_days.get(day) for day in dates(start, end)}
        return {day: name for day, name in found.items() if name and not self.holiday(day)}

    def works(self, day: date) -> Part | None:
        if self.holiday(day):
            return None
        terms = self.terms_on(day)
        rules = terms.office.holidays
        _, make_up_days = _public(rules.country, rules.subdivision, day.year)
        if day in make_up_days and terms.week == terms.office_week:
            return "day"
        part = terms.week[day.weekday()]
        if part and day in rules.half_days:
            return None if part == "afternoon" else "morning"
        return part

    def days(
        self,
        start: date,
        end: date,
        part: Part = "day",
        hours: Fraction | None = None,
        *,
        kind: LeaveType | None = None,
    ) -> tuple[Day, ...]:
        """The leave that being away for `part` of each day in the range would use."""
        days = []
        for day in dates(start, end):
            worked = self._counted(day, Period(start, end), kind)
            if worked is None:
                continue
            if hours is not None:
                amount = hours / self.office_on(day).hours_a_day
                days.append(Day(day, min(amount, length(worked)), "hours"))
            elif part == "day" or worked in ("day", part):
                away = worked if part == "day" else part
                days.append(Day(day, length(away), away))
        return tuple(days)

    def _counted(self, day: date, away: Period, kind: LeaveType | None) -> Part | None:
        if kind and kind.calendar_days:
            return "day"
        if kind and kind.holidays_count and self.holiday(day):
            monday = day - day.weekday() * DAY
            worked = [each for each in dates(monday, monday + 6 * DAY) if self.works(each)]
            if all(each in away for each in worked):  # Only in a whole week of it.
                return self.week_on(day)[day.weekday()]
        return self.works(day)

    def why_off(self, day: date) -> Name | Text:
        if name := self.holiday(day):
            return name
        if self.terms_on(day).office_week[day.weekday()] is None:
            return Text("weekend")
        return Text("not a working day")


def dates(start: date, end: date) -> Iterator[date]:
    return (start + timedelta(offset) for offset in range((end - start).days + 1))


def add_months(day: date, months: int) -> date:
    """The day on which `months` are complete.

    Where the month has no such day, they end with the month (Taiwan's Civil Code, Art. 121), so
    someone hired on 29 February starts a new year of service on 1 March.
    """
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    try:
        return date(year, month + 1, day.day)
    except ValueError:
        return date(year, month + 2, 1)


@lru_cache(maxsize=256)
def _public(country: str, subdivision: str | None, year: int) -> tuple[dict[date, Name], set[date]]:
    """A year's public holidays, and the weekend days that are worked to make up for some."""
    import holidays

    english, chinese = (
        holidays.country_holidays(country, subdiv=subdivision, years=year, language=language)
        for language in ("en_GB" if country == "GB" else "en_US", "zh_TW")
    )
    names: dict[date, Name] = {
        day: {"en": name, "zh-TW": chinese.get(day, name)} for day, name in english.items()
    }
    return names, set(english.weekend_workdays)
