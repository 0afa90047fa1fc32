"""Odoo 19, both ways, through its JSON-2 API."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import Any

from data.home.records import optional_date
from data.http import Http, NotDone, Reply
from data.imports.absence import StatedPart, StatedStatus
from data.imports.given import NOT_GIVEN
from data.language.week import Part, Week
from data.language.words import Text, Unit
from data.leave.calendar import Period
from data.leave.day import HALF
from data.sync.remote import Allowance, Booking, Declined, Entry, Person, Unsupported, exact

PAGE = 1000
MODULE = "hrbot"  # The prefix of our external IDs.

Row = dict[str, Any]  # Empty is False, and a link is [id, name].

_STATUSES: dict[str, StatedStatus] = {
    "confirm": "pending",
    "validate1": "pending",
    "validate": "approved",
    "refuse": "declined",
    "cancel": "cancelled",
}
_HALVES: dict[str, Part] = {"morning": "morning", "afternoon": "afternoon"}
_PERSON = """name work_email active departure_date parent_id department_id work_location_id
    resource_calendar_id"""
_LEAVE = """employee_id holiday_status_id state request_date_from request_date_to number_of_days
    number_of_hours request_date_from_period request_date_to_period request_hour_from
    request_hour_to"""
_ALLOCATION = "employee_id holiday_status_id allocation_type max_leaves leaves_taken date_to"
_SHIFT = "calendar_id dayofweek day_period hour_from hour_to"

# For each model, fields that Odoo 19 has, and fields that came after it. A later Odoo counts
# balances in another unit and at another date, and approves on `load`, all without an error.
# Hosted releases get such changes while they are still numbered 19, so the number is no guide.
_OF_19_AND_LATER = {
    "hr.leave.type": ({"request_unit"}, {"unit_of_measure"}),
    "hr.leave": ({"holiday_status_id"}, {"request_duration", "source_leave_id"}),
    "hr.leave.allocation": ({"holiday_status_id", "allocation_type"}, set()),
    "resource.calendar": ({"two_weeks_calendar", "flexible_hours"}, {"calendar_type"}),
    "resource.calendar.attendance": ({"day_period"}, {"date"}),
}
_TOO_NEW = Text(
    "This Odoo is newer than I can read. It keeps time off differently from Odoo 19.0, so I "
    "would get leave and balances wrong."
)


class Odoo:
    name = "Odoo"

    def __init__(self, http: Http) -> None:
        self._http = http
        self._is_known_to_be_19 = False
        http.authorize(f"bearer {http.key}")

    def people(self, today: date) -> list[Person]:
        weeks, hired = self._weeks(), self._first_contracts()
        return [
            Person(
                id=str(row["id"]),
                name=row["name"] or "",
                email=row["work_email"] or "",
                office=_name(row["work_location_id"]) or "",
                is_active=row["active"],
                hire_date=hired.get(str(row["id"])),
                may_have_joined_earlier=True,
                end_date=optional_date(row["departure_date"]),
                department=_name(row["department_id"]),
                manager=_id(row["parent_id"]) or None,
                week=weeks.get(_id(row["resource_calendar_id"]), NOT_GIVEN),
            )
            for row in self._all("hr.employee", _PERSON)
        ]

    def leave_types(self) -> list[str]:
        return [row["name"] for row in self._types.values() if row["active"]]

    def leave(self, period: Period, person: str | None = None) -> list[Entry]:
        domain: list[object] = [
            ("request_date_to", ">=", str(period.start)),
            ("request_date_from", "<=", str(period.end)),
        ]
        if person:
            domain.append(("employee_id", "=", int(person)))
        return [self._entry(row) for row in self._all("hr.leave", _LEAVE, *domain)]

    def balances(self, people: Collection[str], on: date) -> list[Allowance]:
        rows = self._all(
            "hr.leave.allocation",
            _ALLOCATION,
            ("employee_id", "in", [int(person) for person in people]),
            ("state", "=", "validate"),
            ("date_from", "<=", str(on)),
            *("|", ("date_to", "=", False), ("date_to", ">=", str(on))),
            default_date_from=str(on),  # The date that Odoo works the figures out for.
        )
        return [
            Allowance(
                person=_id(row["employee_id"]),
                leave_type=self._type_of(row)["name"],
                total=exact(row["max_leaves"]),
                remaining=exact(row["max_leaves"]) - exact(row["leaves_taken"]),
                unit=_unit(self._type_of(row)),
                counts="started" if row["allocation_type"] == "accrual" else "booked",
                expires=optional_date(row["date_to"]),
            )
            for row in rows
        ]

    def find(self, key: str) -> Entry | None:
        reply = self._read("ir.model.data", "check_object_reference", module=MODULE, xml_id=key)
        if reply.status == 500 and "External ID not found" in _message(reply):
            return None
        _, found = self._result(reply)
        return self.entry(str(found)) if found else None

    def entry(self, entry_id: str) -> Entry | None:
        rows = list(self._all("hr.leave", _LEAVE, ("id", "=", int(entry_id))))
        return self._entry(rows[0]) if rows else None

    def create(self, booking: Booking) -> None:
        """Unlike `create`, `load` takes an external ID, and makes one record however often sent."""
        kind = self._type_for(booking)
        row = {
            "id": f"{MODULE}.{booking.key}",
            "employee_id/.id": booking.person,
            "holiday_status_id/.id": str(kind["id"]),
            "request_date_from": str(booking.start),
            "request_date_to": str(booking.end),
            **self._part_days(booking, kind),
        }
        loaded = self._write("load", fields=list(row), data=[list(row.values())])
        if not loaded["ids"]:
            raise self._declined(" ".join(each["message"] for each in loaded["messages"]))

    def approve(self, entry_id: str) -> None:
        self._write("action_approve", ids=[int(entry_id)])

    def cancel(self, entry_id: str) -> None:
        # Only the employee can cancel: `action_cancel` answers 200 and changes nothing.
        self._write("action_refuse", ids=[int(entry_id)])

    @cached_property
    def _types(self) -> dict[str, Row]:
        rows = self._all("hr.leave.type", "name request_unit active")
        return {str(row["id"]): row for row in rows}

    def _type_of(self, row: Row) -> Row:
        return self._types[_id(row["holiday_status_id"])]

    def _type_for(self, booking: Booking) -> Row:
        """Each company or country in one Odoo may have a type of the same name."""
        named = [t for t in self._types.values() if t["active"] and t["name"] == booking.leave_type]
        if len(named) > 1:
            theirs = ("employee_id", "=", int(booking.person))
            for model in ("hr.leave.allocation", "hr.leave"):
                used = [self._type_of(row) for row in self._all(model, "holiday_status_id", theirs)]
                named = [kind for kind in named if kind in used] or named
        if len(named) != 1:
            why = Text("Odoo has more than one leave type called {name}.", name=booking.leave_type)
            raise Declined(why)
        return named[0]

    def _entry(self, row: Row) -> Entry:
        kind = self._type_of(row)
        part: StatedPart = "day"
        start_hour, end_hour = 0.0, 0.0
        if kind["request_unit"] == "hour":
            start_hour, end_hour = row["request_hour_from"], row["request_hour_to"]
        elif kind["request_unit"] == "half_day":
            start_hour = 12 if row["request_date_from_period"] == "pm" else 0
            end_hour = 12 if row["request_date_to_period"] == "am" else 0
            if row["request_date_from"] == row["request_date_to"] and start_hour != end_hour:
                part = "afternoon" if start_hour else "morning"
        return Entry(
            id=str(row["id"]),
            person=_id(row["employee_id"]),
            leave_type=kind["name"],
            start=date.fromisoformat(row["request_date_from"]),
            end=date.fromisoformat(row["request_date_to"]),
            status=_STATUSES[row["state"]],
            amount=exact(row[f"number_of_{_unit(kind)}"]),
            unit=_unit(kind),
            part=part,
            start_hour=start_hour,
            end_hour=end_hour,
        )

    def _part_days(self, booking: Booking, kind: Row) -> dict[str, str]:
        """Odoo silently makes a whole day of any part that the type does not allow."""
        if booking.starts == 0 and booking.ends == 1:
            return {}
        if kind["request_unit"] == "hour":
            return {
                "request_hour_from": str(self._time_of_day(booking, is_start=True)),
                "request_hour_to": str(self._time_of_day(booking, is_start=False)),
            }
        if kind["request_unit"] == "half_day" and {booking.starts, booking.ends} <= {0, HALF, 1}:
            return {
                "request_date_from_period": "pm" if booking.starts else "am",
                "request_date_to_period": "pm" if booking.ends == 1 else "am",
            }
        raise Declined(
            Text("In Odoo, {type} cannot be taken for this part of a day.", type=kind["name"])
        )

    def _time_of_day(self, booking: Booking, *, is_start: bool) -> float:
        """When they have worked that share of the day, by their schedule there."""
        day, share = (booking.start, booking.starts) if is_start else (booking.end, booking.ends)
        them = self._all("hr.employee", "resource_calendar_id", ("id", "=", int(booking.person)))
        calendars = [int(_id(row["resource_calendar_id"]) or 0) for row in them]
        shifts = self._shifts(
            ("calendar_id", "in", calendars), ("dayofweek", "=", str(day.weekday()))
        )
        hours = sorted((exact(row["hour_from"]), exact(row["hour_to"])) for row in shifts)
        if not hours:
            raise Declined(Text("Odoo has no working hours for them on {day}.", day=day))
        left: Fraction = share * booking.hours_a_day
        for start, end in hours:
            if share < 1 and (left < end - start or (left == end - start and not is_start)):
                return float(start + left)
            left -= end - start
        return float(hours[-1][1])

    def _shifts(self, *domain: object) -> list[Row]:
        rows = self._all("resource.calendar.attendance", _SHIFT, *domain)
        return [row for row in rows if row["day_period"] != "lunch"]

    def _weeks(self) -> dict[str, Week]:
        """By schedule. A two-weekly or flexible one has no such week."""
        calendars = self._all("resource.calendar", "two_weeks_calendar flexible_hours")
        uneven = {str(c["id"]) for c in calendars if c["two_weeks_calendar"] or c["flexible_hours"]}
        weeks: dict[str, list[Part | None]] = defaultdict(lambda: [None] * 7)
        for shift in self._shifts():
            week, day = weeks[_id(shift["calendar_id"])], int(shift["dayofweek"])
            part = _HALVES.get(shift["day_period"], "day")
            week[day] = part if week[day] in (None, part) else "day"
        return {calendar: tuple(week) for calendar, week in weeks.items() if calendar not in uneven}

    def _first_contracts(self) -> dict[str, date]:
        """Odoo has no hire date, and shows contracts only to an administrator of Employees."""
        fields = "employee_id contract_date_start"
        if self._read("hr.version", "search_read", fields=fields.split(), limit=1).status == 403:
            return {}
        first: dict[str, date] = {}
        for row in self._all("hr.version", fields, ("contract_date_start", "!=", False)):
            who, day = _id(row["employee_id"]), date.fromisoformat(row["contract_date_start"])
            first[who] = min(day, first.get(who, day))
        return first

    def _all(self, model: str, fields: str, *domain: object, **context: object) -> Iterator[Row]:
        """Archived records too. Paged by ID, so that a deletion meanwhile hides no other row."""
        last = 0
        while True:
            reply = self._read(
                model,
                "search_read",
                domain=[*domain, ("id", ">", last)],
                fields=fields.split(),  # With none named, Odoo sends passports and home addresses.
                order="id",
                limit=PAGE,
                context={"active_test": False, **context},
            )
            rows = self._result(reply)
            yield from rows
            if len(rows) < PAGE:
                return
            last = rows[-1]["id"]

    def _read(self, model: str, method: str, **arguments: object) -> Reply:
        """Every write comes after a read, so none reaches a later Odoo either."""
        if not self._is_known_to_be_19:
            self._require_19()
            self._is_known_to_be_19 = True
        return self._http.read(f"/json/2/{model}/{method}", body=arguments)

    def _require_19(self) -> None:
        for model, (of_19, later) in _OF_19_AND_LATER.items():
            if self._which_fields(model, of_19 | later) == of_19:
                continue
            if not self._which_fields("hr.leave", {"id"}):
                raise NotDone(Text("This Odoo does not have the Time Off app."))
            raise Unsupported(_TOO_NEW)

    def _which_fields(self, model: str, names: set[str]) -> set[str]:
        """Those that the model has. Any user may ask."""
        asked = {"allfields": sorted(names), "attributes": ["type"]}
        reply = self._http.read(f"/json/2/{model}/fields_get", body=asked)
        if reply.status == 404 and model in _message(reply):
            return set()
        return set(self._result(reply).keys())

    def _write(self, method: str, **arguments: object) -> Any:
        reply = self._http.write("POST", f"/json/2/hr.leave/{method}", arguments)
        if reply.status in (403, 404, 422) and _message(reply):
            raise self._declined(_message(reply))
        return self._result(reply)

    def _result(self, reply: Reply) -> Any:
        if reply.status == 500 and _message(reply).startswith("Invalid field"):
            raise Unsupported(_TOO_NEW)
        return self._http.result(reply, _message(reply))

    def _declined(self, said: str) -> Declined:
        return Declined(Text('Odoo says: "{reason}"', reason=self._http.quoted(said)))


def _message(reply: Reply) -> str:
    return str(reply.body.get("message", "")) if isinstance(reply.body, dict) else ""


def _id(link: Any) -> str:
    return str(link[0]) if link else ""


def _name(link: Any) -> str | None:
    return str(link[1]) if link else None


def _unit(kind: Row) -> Unit:
    return "hours" if kind["request_unit"] == "hour" else "days"
