"""BambooHR, reading only. Written from its OpenAPI file: it has not met the real service.

That file says that IDs and amounts are numbers, and other clients have seen strings, so both do.
"""

import base64
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import Any

from data.home.records import optional_date
from data.http import Failure, Http, Reply, TooLarge
from data.imports.absence import StatedStatus
from data.imports.given import NOT_GIVEN
from data.language.words import Text, Unit
from data.leave.calendar import DAY, Period
from data.people.leavers import TO_CORRECT
from data.sync.remote import Allowance, Entry, Person, Withheld, exact

PAGE = 100  # The file gives two limits, of which this is the lower.

Row = dict[str, Any]

_FIELDS = (
    "workEmail,employeeNumber,hireDate,terminationDate,reportsToId,locationName,departmentName"
)
_STATUSES: dict[str, StatedStatus] = {
    "requested": "pending",
    "approved": "approved",
    "denied": "declined",
    "canceled": "cancelled",
}
_UNITS: dict[str, Unit] = {"days": "days", "hours": "hours"}


class BambooHr:
    name = "BambooHR"

    def __init__(self, http: Http) -> None:
        self._http = http
        http.authorize("Basic " + base64.b64encode(f"{http.key}:x".encode()).decode())

    def people(self, today: date) -> list[Person]:
        return [_person(row, today) for row in self._employees()]

    def leave_types(self) -> list[str]:
        return [row["name"] for row in self._get("meta/time_off/types")["timeOffTypes"]]

    def leave(self, period: Period, person: str | None = None) -> list[Entry]:
        query = {"start": str(period.start), "end": str(period.end), "excludeNote": "true"}
        if person:
            query["employeeId"] = person
        try:
            rows = self._get("time_off/requests", query)
        except TooLarge:  # This call has no pages.
            if period.start == period.end:
                raise
            rows = None  # Out of this block, what was read so far is let go.
        if rows is None:
            middle = period.start + (period.end - period.start) // 2
            halves = Period(period.start, middle), Period(middle + DAY, period.end)
            return list({e.id: e for half in halves for e in self.leave(half, person)}.values())
        return [_entry(row) for row in rows if row["status"]["status"] != "superceded"]  # Sic.

    def balances(self, people: Collection[str], on: date) -> list[Allowance | Withheld]:
        return [each for person in people for each in self._balances_of(person, on)]

    def _balances_of(self, person: str, on: date) -> Sequence[Allowance | Withheld]:
        path = f"/api/v1/employees/{int(person)}/time_off/calculator"
        reply = self._http.read(path, query={"end": str(on), "precision": "4"})
        try:
            rows = self._result(reply)
        except Failure as failure:  # An outage or a refused key would have ended the read.
            return [Withheld(person=person, failure=failure)]
        return [
            Allowance(
                person=person,
                leave_type=row["name"],
                remaining=exact(row["balance"]),
                unit=_UNITS[row["units"]],
                counts="taken",
            )
            for row in rows
            if row.get("policyType") != "discretionary"  # Unlimited.
        ]

    def _employees(self) -> Iterator[Row]:
        query, cursors = {"fields": _FIELDS, "page[limit]": str(PAGE)}, set()
        while True:
            page = self._get("employees", query)
            yield from page["data"]
            cursor = page["meta"]["page"]["nextCursor"]
            if not cursor:
                return
            if cursor in cursors:
                raise Failure(Text("{system} did not finish its answer.", system=self.name))
            cursors.add(cursor)
            query["page[after]"] = cursor

    def _get(self, path: str, query: dict[str, str] | None = None) -> Any:
        return self._result(self._http.read(f"/api/v1/{path}", query=query))

    def _result(self, reply: Reply) -> Any:
        return self._http.result(reply, reply.headers.get("X-BambooHR-Error-Message", ""))


def _person(row: Row, today: date) -> Person:
    def is_shown(field: str) -> bool:
        """A field that the key may not see is null, which must not clear what is known."""
        return field in row and field not in (row.get("_restrictedFields") or ())

    hired, ended = _date(row.get("hireDate")), _date(row.get("terminationDate"))
    if hired and ended and ended < hired:  # From before they were rehired.
        ended = None
    status, to_correct = row.get("status"), None
    if status == "Active" and ended and today - ended > TO_CORRECT:  # Back, on the old hire date.
        ended = None
    elif status == "Active" and ended and ended < today:  # The status may only be late.
        to_correct = Text(
            "They are still active there, but their last day was {day}, so I count them as having "
            "left. Correct the status or the date. If they are still active after {until}, "
            "I will let them back in.",
            day=ended,
            until=ended + TO_CORRECT,
        )
    return Person(
        id=str(row["employeeId"]),
        name=" ".join(filter(None, [row.get("firstName"), row.get("lastName")])),
        email=row.get("workEmail") or "",
        office=row.get("locationName") or "",
        is_active=_is_active(status, hired=hired, ended=ended, today=today),
        staff_number=str(row.get("employeeNumber") or ""),
        hire_date=hired,
        end_date=ended if is_shown("terminationDate") else NOT_GIVEN,
        department=(row["departmentName"] or None) if is_shown("departmentName") else NOT_GIVEN,
        manager=(str(row["reportsToId"] or "") or None) if is_shown("reportsToId") else NOT_GIVEN,
        to_correct=to_correct,
    )


def _is_active(
    status: str | None, *, hired: date | None, ended: date | None, today: date
) -> bool | None:
    """Future hires are "Inactive", like leavers. With the status hidden, only a date can tell."""
    if hired and hired >= today and not ended:
        return True
    if status in ("Active", "Inactive"):
        return status == "Active"
    return ended >= today if ended else None


def _entry(row: Row) -> Entry:
    days = [(date.fromisoformat(on), exact(n)) for on, n in (row.get("dates") or {}).items()]
    return Entry(
        id=str(row["id"]),
        person=str(row["employeeId"]),
        leave_type=row["type"]["name"],
        start=date.fromisoformat(row["start"]),
        end=date.fromisoformat(row["end"]),
        status=_STATUSES[row["status"]["status"]],
        amount=exact(row["amount"]["amount"]),
        unit=_UNITS[row["amount"]["unit"]],
        by_day=tuple(sorted(day for day in days if day[1])),
    )


def _date(text: str | None) -> date | None:
    return None if text == "0000-00-00" else optional_date(text)
