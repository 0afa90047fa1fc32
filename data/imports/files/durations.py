"""Checking the length that a history file states for each leave against its dates."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction
from functools import partial

from data.home.company import Office
from data.home.records import Records
from data.imports.absence import EARLY, LATE, Absence, Counting, asked_for, by_the_calendar
from data.imports.files.rows import Row
from data.imports.files.table import Table
from data.imports.questions import Asking, Question, Unsettled, answers_for, are_they_hours
from data.imports.units import among_days
from data.language.words import Refusal, Text, quantity
from data.leave.day import HALF, total

FILE_IS_USED = Text("The length of this leave does not match its dates. The file's length is used:")
DATES_ARE_USED = Text("The length of this leave does not match its dates. The dates are used:")
MIDNIGHT = Text("Leave that ends at midnight is assumed to end with the day before:")
WHICH_HALF = Text(
    "This leave runs into another month, and the file does not say which day is only part of one. "
    "For payroll it is assumed to be the last:"
)
_ENDS = {"end": Text("Always the last days"), "start": Text("Always the first days")}
WHICH_DAYS = Question(
    asks=Text("Which days were given back?"),
    answers=answers_for("set", {f"given_back_from={end}": x for end, x in _ENDS.items()}),
)
_LENGTHS = {"deducted": Text("Already taken off"), "included": Text("Still to be taken off")}
IS_IT_DEDUCTED = Question(
    asks=Text("Is what was given back already taken off the length?"),
    answers=answers_for("set", {f"given_back_is={word}": x for word, x in _LENGTHS.items()}),
)
ASSUMED_DEDUCTED = Asking(
    Text("The length is assumed to be what is left after some was given back:"), IS_IT_DEDUCTED
)
ASSUMED_INCLUDED = Asking(
    Text("The length is assumed to be from before any was given back:"), IS_IT_DEDUCTED
)
LAST_GIVEN_BACK = Asking(Text("What was given back is assumed to be the last days:"), WHICH_DAYS)
ALL_CANCELLED = Text("Cancelled, so none of it counts, though only part is shown as given back:")


class Durations:
    def __init__(self, records: Records, table: Table) -> None:
        self._table, self._calendar = table, Counting(records).calendar
        self._worked: dict[object, Fraction] = {}
        self._too_long: list[tuple[Row, Fraction, bool]] = []  # With whether it fits as hours.
        self._matches = self._long_matches = 0
        self._is_a_guess = "amount" in table.columns and table.columns["amount"].is_guess

    def checked(self, row: Row, absence: Absence) -> Absence | None:
        """None if the length cannot be right. `finish` then says so."""
        if not (given_back := absence.given_back):
            return self._as_asked_for(row, absence)
        amount, is_deducted = absence.amount, False
        if amount is not None and self._is_deducted(row, absence, amount, given_back):
            absence, is_deducted = replace(absence, amount=amount + given_back), True
        asked = self._as_asked_for(row, absence)
        return asked and self._less(row, asked, given_back, is_deducted)

    def _is_deducted(self, row: Row, absence: Absence, amount: Fraction, back: Fraction) -> bool:
        """Whether the file has already taken what was given back off the length."""
        said = self._table.get(row, "given_back_is", partial(_one_of, _LENGTHS))
        worked = self._working_days(absence)
        if not _agrees(absence, amount + back, worked):
            return said == "deducted"
        if said or back > amount or not _agrees(absence, amount, worked):
            return said != "included"
        length = _apparent_length(
            absence, worked, self._calendar(absence.employee).office_on(absence.start)
        )
        if amount == length or absence.status in ("cancelled", "declined"):
            return False
        is_deducted = amount + back == length
        is_timed = absence.start == absence.end and 0 < absence.start_hour < absence.end_hour
        if not (is_deducted and is_timed and length == worked):  # Times that fill a day settle it.
            doubt = ASSUMED_DEDUCTED if is_deducted else ASSUMED_INCLUDED
            self._table.warn(doubt, Text("row {row}", row=row.number))
        return is_deducted

    def _less(self, row: Row, absence: Absence, given_back: Fraction, is_deducted: bool) -> Absence:
        days = asked_for(absence, self._calendar(absence.employee))
        if given_back > total(days):
            raise Refusal("More is given back than the {days} taken.", days=quantity(total(days)))
        if given_back == total(days):
            return replace(absence, status="cancelled", given_back=None)
        end = self._table.get(row, "given_back_from", partial(_one_of, _ENDS))
        where = Text("row {row}", row=row.number)
        if absence.status == "cancelled":
            self._table.warn(ALL_CANCELLED, where)
        elif absence.status == "approved" and len(days) > 1 and not end:
            if _crosses_a_month(days[0].on, days[-1].on) and not is_deducted:
                why = Text(
                    "Part of this leave was given back, and payroll needs to know the month."
                )
                raise Unsettled(why, WHICH_DAYS)
            self._table.warn(LAST_GIVEN_BACK, where)
        return replace(absence, gave_back_the_first=end == "start")

    def _as_asked_for(self, row: Row, absence: Absence) -> Absence | None:
        amount = absence.amount
        if amount is None or absence.is_own_export:  # Which is exact.
            return absence
        worked = self._working_days(absence)
        if _agrees(absence, amount, worked):
            self._matches += 1
            self._long_matches += amount > 1
            if _crosses_a_month(absence.start, absence.end) and _is_part_unplaced(absence, worked):
                self._table.warn(WHICH_HALF, Text("row {row}", row=row.number))
            return absence
        span = (absence.end - absence.start).days + 1
        office = self._calendar(absence.employee).office_on(absence.start)
        is_read_as_days = office.bare_unit(absence.leave_type) == "days"
        is_unit_assumed = is_read_as_days and self._table.amounts.is_unit_assumed(row, "amount")
        fits_as_hours = is_unit_assumed and _agrees(absence, amount / office.hours_a_day, worked)
        if amount > span and (fits_as_hours or not self._is_a_guess):
            self._too_long.append((row, amount, fits_as_hours))
            return None
        if absence.status in ("approved", "pending"):
            detail = Text(
                "row {row} ({stated} for {worked} of work)",
                row=row.number,
                stated=quantity(amount),
                worked=quantity(worked),
            )
            self._table.warn(DATES_ARE_USED if self._is_a_guess else FILE_IS_USED, detail)
        return replace(absence, amount=None) if self._is_a_guess else absence

    def finish(self) -> None:
        others_are_days = self._long_matches > 0 or self._matches > 2 * len(self._too_long)
        may_be_hours = not others_are_days and any(fits for *_, fits in self._too_long)
        for row, amount, _ in self._too_long:
            why = Text("{days} do not fit those dates.", days=quantity(amount))
            if may_be_hours:
                why = Asking(why, are_they_hours())
            elif others_are_days:
                why = among_days(why)
            self._table.problem(row, why)

    def _working_days(self, absence: Absence) -> Fraction:
        calendar = self._calendar(absence.employee)
        key = id(calendar), absence.leave_type, absence.start, absence.end
        if key not in self._worked:
            self._worked[key] = total(by_the_calendar(absence, calendar))
        return self._worked[key]

    def ending_at_midnight(self, row: Row, absence: Absence) -> Absence:
        """Some systems end leave as its last day begins, and others as that day ends."""
        shorter = replace(absence, end=absence.end - timedelta(1))
        if absence.amount is None:
            self._table.warn(MIDNIGHT, Text("row {row}", row=row.number))
        elif absence.amount > self._working_days(shorter):
            return absence
        return shorter


def _one_of(words: Collection[str], cell: str) -> str:
    if cell.lower() not in words:
        one, other = words
        raise Refusal('"{text}" should be "{one}" or "{other}".', text=cell, one=one, other=other)
    return cell.lower()


def _apparent_length(absence: Absence, worked: Fraction, office: Office) -> Fraction:
    """By its dates, times and half days alone."""
    is_one_day = absence.start == absence.end
    if is_one_day and 0 < absence.start_hour < absence.end_hour:
        hours = Fraction(round(60 * (absence.end_hour - absence.start_hour)), 60)
        return min(worked, hours / office.hours_a_day)
    if absence.part in ("morning", "afternoon") or (is_one_day and absence.part == "half"):
        return worked * HALF
    late = absence.half_start or absence.start_hour >= LATE
    early = absence.half_end or 0 < absence.end_hour <= EARLY
    halves = late + early or bool(absence.half_date or absence.part == "half")
    return worked - HALF * (min(halves, 1) if is_one_day else halves)


def _crosses_a_month(start: date, end: date) -> bool:
    return (start.year, start.month) != (end.year, end.month)


def _is_part_unplaced(absence: Absence, worked: Fraction) -> bool:
    is_timed = absence.start_hour >= LATE or 0 < absence.end_hour <= EARLY
    is_short = absence.amount not in (worked, worked * HALF if absence.part != "day" else worked)
    return absence.status == "approved" and is_short and not absence.names_a_half and not is_timed


def _agrees(absence: Absence, amount: Fraction, worked: Fraction) -> bool:
    """Whether this many days can be what the dates, times and half days come to."""
    if absence.start == absence.end:
        is_half = absence.part in ("morning", "afternoon", "half")
        is_short = 0 < absence.end_hour - absence.start_hour <= 5 and absence.start_hour > 0
        if is_half or is_short or absence.names_a_half:
            return 0 < amount < 1
        return 0 < amount <= worked or amount == worked
    if absence.part in ("morning", "afternoon") and amount == worked * HALF:
        return True
    starts_late = absence.half_start or absence.start_hour > 0
    ends_early = absence.half_end or absence.end_hour > 0
    may_lack = 2 if starts_late and ends_early else 1  # Less than a day at each end that is cut.
    return worked - may_lack < amount <= worked
