"""An export as HR reads it: plain headings, names beside IDs, real dates, and hours.

A column means the same in every export, so each is described once. Those that an import reads
must keep headings and words that `files/aliases.toml` knows, in both languages.
"""

from collections.abc import Callable, Iterator, Mapping
from datetime import date, datetime
from fractions import Fraction
from functools import cache, partial
from typing import Any

from data import people
from data.exports import audit_words
from data.exports.spreadsheets import Export, Percentage, Sheet
from data.giving_way import giving_way
from data.home.leave_type import LeaveType
from data.home.records import Records
from data.imports.fields import KINDS
from data.language.week import parse_week, week_names
from data.language.words import Month, Text
from data.leave import storage
from data.leave.hr_system.payroll import OVERTIME, month_of
from data.people import reused_ids
from data.requests.storage import FIELD

Row = Mapping[str, Any]
Column = tuple[object, Callable[[Row], object]]  # Its heading, and what gives a row's cell.

PAYOUT = "_payout"  # Ends the key of days that are paid out, so that they are not summed as leave.

OVERTIME_PAY = Text("Overtime pay")

_TITLES = KINDS | {
    "requests": Text("Other requests"),
    "audit": Text("Audit trail"),
    "payroll": Text("Leave for payroll"),
    "waiting": Text("Still waiting, not counted"),
    "totals": Text("Leave totals"),
    "year-end": Text("Year-end list"),
    "batch": Text("Leave to enter"),
    "leave_notes": Text("Notes and decisions"),
    "adjustments": Text("Adjustments"),
    "earlier_working_weeks": Text("Earlier working days"),
    "deferrals": Text("Answers on unused leave"),
    "earlier_terms": Text("Earlier terms"),
}
_PEOPLE = {
    "employee_id": (Text("Employee ID"), Text("Employee name")),
    "manager_id": (Text("Manager ID"), Text("Manager name")),
    "actor": (Text("Done by (ID)"), Text("Done by")),
    "decided_by": (Text("Decided by (ID)"), Text("Decided by")),
    "first_approved_by": (Text("First approver (ID)"), Text("First approver")),
    "decided_for": (Text("On behalf of (ID)"), Text("On behalf of")),
    "logged_by": (Text("Logged by (ID)"), Text("Logged by")),
    "stand_in": (Text("Stand-in (ID)"), Text("Stand-in")),
}
_DATES = {
    "hire_date": Text("Hire date"),
    "end_date": Text("Last day of work"),
    "start": Text("First day"),
    "end": Text("Last day"),
    "first_day": Text("First day"),
    "last_day": Text("Last day"),
    "until": Text("Last day"),
    "date": Text("Date"),
    "event_date": Text("Date of the event"),
    "made_on": Text("Date"),
    "sent_on": Text("Sent on"),
    "decided_on": Text("Decided on"),
    "ends": Text("Settled on"),
    "as_of": Text("As of"),
    "expires": Text("Use by"),
    "carried_from": Text("Most to carry over from"),
}
_IN_DAYS = {
    "amount": (Text("Number of days"), Text("Number of hours")),
    "days": (Text("Number of days"), Text("Number of hours")),
    "unused": (Text("Unused (days)"), Text("Unused (hours)")),
    "carries": (Text("Carries over (days)"), Text("Carries over (hours)")),
    "loses": (Text("Lost (days)"), Text("Lost (hours)")),
    "owed": (Text("To be paid (days)"), Text("To be paid (hours)")),
}
_OTHERS = {
    "id": Text("No."),
    "email": Text("Work email"),
    "department": Text("Department"),
    "slack_user_id": Text("Slack ID"),
    "request_id": Text("Request number"),
    "reference": Text("Request number"),
    "request_name": Text("Kind of request"),
    "total": Text("Total"),
    "used": Text("Taken"),
    "remaining": Text("Remaining"),
    "carried_over": Text("Carried over"),
    "hours": Text("Number of hours"),
    "annual_days": Text("Own allowance (days a year)"),
    "opening": Text("Opening (days)"),
    "earned": Text("Earned (days)"),
    "adjusted": Text("Adjusted (days)"),
    "taken": Text("Taken (days)"),
    "lapsed": Text("Lost in the whole year (days)"),
    "paid": Text("Due as pay in the whole year (days)"),
    "closing": Text("Closing (days)"),
    "event": Text("Event"),
    "spells": Text("Spells"),
    "note": Text("Note"),
    "reason": Text("Reason"),
}
_YES_OR_NO = {"yes": Text("Yes"), "no": Text("No")}
_STATUSES = {
    "approved": Text("Approved"),
    "pending": Text("Pending"),
    "waiting": Text("Pending"),
    "declined": Text("Declined"),
    "cancelled": Text("Cancelled"),
    "applied": Text("Changed"),
}
_BASES = {
    "hr": Text("HR's figures"),
    "worked_out": Text("The office's rules"),
    None: Text("Nothing: the balance is unknown"),
}
_ROW_KINDS = {
    "leave": Text("Leave"),
    "correction": Text("Correction"),
    "payout": Text("Payout"),
    "overtime": OVERTIME_PAY,
}
_WORDS: dict[str, tuple[Text, Mapping[Any, Text]]] = {
    "status": (Text("Status"), _STATUSES),
    "part": (Text("Part of the day"), {"morning": Text("Morning"), "afternoon": Text("Afternoon")}),
    "start_time": (Text("On the first day, from"), {"midday": Text("midday")}),
    "end_time": (Text("On the last day, until"), {"midday": Text("midday")}),
    "unit": (Text("Unit"), {"days": Text("Days"), "hours": Text("Hours")}),
    "counts": (
        Text("Figures include"),
        {"taken": Text("Leave taken"), "booked": Text("Leave taken and booked")},
    ),
    "in_hr_system": (Text("In the HR system"), _YES_OR_NO),
    "leaving": (Text("Leaving"), _YES_OR_NO),
    "moving": (Text("Moving office"), _YES_OR_NO),
    "as_leave": (Text("Time off in lieu"), _YES_OR_NO),
    "defers": (Text("Deferred"), _YES_OR_NO),
    "basis": (Text("Based on"), _BASES),
    "kind": (Text("Kind of row"), _ROW_KINDS),
    "action": (Text("What happened"), audit_words.ACTIONS),
}
_SAID_ELSEWHERE = ("name", "leave_name", "month", "request_type")


class Lookup:
    """What a row's IDs and keys stand for. Each person is read once."""

    def __init__(self, records: Records) -> None:
        self._company = records.company
        self._person = cache(partial(people.find, records))
        self._reused = reused_ids.every(records)
        self._day_lengths = cache(partial(_day_lengths, records))

    def name(self, employee_id: str | None) -> object:
        person = self._person(employee_id)
        return person.name if person else audit_words.not_a_person(employee_id)

    def office(self, row: Row) -> object:
        office = self._company.offices.get(row["office"])
        return office.names if office else row["office"]

    def leave_type(self, row: Row, key: str | None = None) -> LeaveType:
        return self._company.leave_type(self._office_of(row), key or row["leave_type"])

    def type_name(self, row: Row) -> object:
        key = row["leave_type"]
        if "kind" in row and key == OVERTIME:
            return OVERTIME_PAY
        if "kind" in row and key.endswith(PAYOUT):
            return paid_out(self.leave_type(row, key.removesuffix(PAYOUT)).names)
        return key and self.leave_type(row).names

    def detail(self, row: Row) -> object:
        return audit_words.detail(
            row["detail"],
            # A detail keeps an ID as it was written, even once that has passed to someone else.
            name=lambda who: None if who in self._reused else self.name(who),
            type_names=lambda key: self.leave_type(row, key).names,
        )

    def is_by_the_hour(self, row: Row, days: float | None) -> bool:
        if not days:
            return False
        return self.leave_type(row).unit == "hours" or days % 0.5 != 0

    def hours(self, row: Row, days: float | None) -> float | None:
        """None for leave that is counted in calendar days, not all of which are worked."""
        office = self._company.offices.get(self._office_of(row))
        if days is None or office is None or self.leave_type(row).calendar_days:
            return None
        a_day = office.hours_a_day
        if "request_id" in row:
            a_day = self._day_lengths(row["employee_id"]).get(row["request_id"]) or a_day
        return round(days * a_day, 2)

    def _office_of(self, row: Row) -> str:
        person = self._person(row["employee_id"])
        if person is None:
            return ""
        if row.get("office"):
            return str(row["office"])
        written = row.get("start") or row.get("as_of") or row.get("made_on")
        return person.office_on(date.fromisoformat(written)) if written else person.office


def paid_out(names: object) -> Text:
    return Text("{type}, paid out", type=names)


def sheet(records: Records, subject: str, export: Export) -> Sheet:
    columns = list(_columns(export, Lookup(records)))
    rows = [[cell(row) for _, cell in columns] for row in giving_way(export.rows)]
    return Sheet(_TITLES[subject], [heading for heading, _ in columns], rows)


def _columns(export: Export, lookup: Lookup) -> Iterator[Column]:
    """Hours follow the days, if any row's leave is by the hour and the export has none."""
    in_days = [name for name in export.columns if name in _IN_DAYS]
    needs_hours = "hours" not in export.columns and any(
        lookup.is_by_the_hour(row, row[name]) for row in export.rows for name in in_days
    )
    for name in export.columns:
        if name == "hours" and not in_days:
            yield Text("Overtime hours"), lambda row: row["hours"]
        elif name not in _SAID_ELSEWHERE and not (name == "unit" and in_days):
            yield from _standing_for(name, lookup)
        if needs_hours and name == in_days[-1]:
            yield from (_in_hours(each, lookup) for each in in_days)


def _standing_for(name: str, lookup: Lookup) -> Iterator[Column]:
    if name in _PEOPLE:
        yield _PEOPLE[name][0], lambda row: row[name]
        yield _PEOPLE[name][1], lambda row: lookup.name(row[name])
    elif name in _DATES:
        yield _DATES[name], lambda row: row[name] and date.fromisoformat(row[name])
    elif name in _WORDS:
        heading, words = _WORDS[name]
        yield heading, lambda row: words.get(row[name], row[name])
    elif name in _IN_DAYS:
        yield _IN_DAYS[name][0], lambda row: row[name]
    elif name == "office":
        yield Text("Office"), lookup.office
    elif name == "leave_type":
        yield Text("Leave type"), lookup.type_name
    elif name == "pay":
        yield Text("Share of pay"), lambda row: None if row[name] is None else Percentage(row[name])
    elif name == "corrects":
        yield Text("Corrects"), lambda row: row[name] and Month(month_of(row[name]).start)
    elif name == "work_days":
        yield Text("Working days"), lambda row: row[name] and week_names(parse_week(row[name]))
    elif name == "at":
        yield Text("When"), lambda row: datetime.fromisoformat(row[name]).replace(tzinfo=None)
        yield Text("Time zone"), lambda row: datetime.fromisoformat(row[name]).tzname()
    elif name == "detail":
        yield Text("Details"), lookup.detail
    else:
        yield _OTHERS.get(name, name.removeprefix(FIELD)), lambda row: row[name]


def _in_hours(name: str, lookup: Lookup) -> Column:
    return _IN_DAYS[name][1], lambda row: lookup.hours(row, row[name])


def _day_lengths(records: Records, employee_id: str) -> dict[str, Fraction | None]:
    """By request, as an office's working day may have changed since one was counted."""
    return {each.reference: each.hours_a_day for each in storage.of_employee(records, employee_id)}
