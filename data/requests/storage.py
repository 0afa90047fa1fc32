"""A request, and its table."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from typing import Literal, NamedTuple

from data.approvals import drafts
from data.home import rows
from data.home.records import Records
from data.home.request_type import Decider, Effect
from data.language.words import Language, Refusal, number, say
from data.privacy import messages
from data.privacy.register import Person, personal_table

Status = Literal["draft", "discarded", "waiting", "approved", "declined", "cancelled"]

COLUMNS = (
    *("request_id", "employee_id", "request_type", "request_name", "status", "sent_on"),
    *("start", "end", "hours", "as_leave", "decided_by", "decided_on", "reason"),
)
FIELD = "field: "  # Begins the column of each field that HR defined.


class Answer(NamedTuple):
    """What was typed into one field. A date is ISO text."""

    names: dict[Language, str]
    type: str
    text: str

    @property
    def value(self) -> date | str:
        return date.fromisoformat(self.text) if self.type == "date" else self.text


@dataclass(frozen=True, kw_only=True)
class Request:
    employee_id: str
    kind: str
    names: dict[Language, str]
    does: Effect | None
    route: Decider  # Settled when it is sent.
    status: Status = "draft"
    start: date | None = None
    end: date | None = None
    hours: Fraction | None = None
    as_leave: bool = False  # Time off in lieu, and not pay.
    language: Language = "en"  # Of a letter.
    answers: tuple[Answer, ...] = ()
    changed_at: float = 0
    sent_on: date | None = None
    decided_by: str | None = None
    decided_on: date | None = None
    reason: str = ""
    id: int = 0

    def __hash__(self) -> int:
        return hash((self.kind, self.start, self.id))

    @property
    def dates(self) -> tuple[date, date]:
        """Of overtime or working elsewhere."""
        if self.start is None or self.end is None:
            raise Refusal("Please fill in the form first.")
        return self.start, self.end

    @property
    def stands(self) -> bool:
        return self.status in ("waiting", "approved")


def find(records: Records, request_id: int) -> Request | None:
    return next(iter(_select(records, "id = ?", request_id)), None)


def get(records: Records, request_id: int) -> Request:
    if found := find(records, request_id):
        return found
    raise Refusal("That request no longer exists.")


def sent_by(records: Records, employee_id: str | None) -> list[Request]:
    """One person's or, with None, everyone's. The oldest first."""
    if employee_id is None:
        return _select(records, "sent_on NOT NULL")
    return _select(records, "sent_on NOT NULL AND employee_id = ?", employee_id)


def waiting(records: Records) -> dict[int, str]:
    """Whose each one is."""
    return dict(records.rows("SELECT id, employee_id FROM requests WHERE status = 'waiting'"))


def goes_to_hr(records: Records, request_id: int) -> bool:
    return bool(records.value("SELECT route = 'hr' FROM requests WHERE id = ?", request_id))


def save(records: Records, request: Request) -> int:
    request = replace(request, changed_at=records.clock.now())
    if not request.id:
        return rows.insert(records, "requests", request)
    rows.update(records, "requests", request)
    return request.id


def export_rows(
    records: Records, employee_id: str | None, language: Language = "en"
) -> list[dict[str, object]]:
    """Each has every field that any has."""
    found = [_exported(request, language) for request in sent_by(records, employee_id)]
    blank = dict.fromkeys(name for row in found for name in row)
    return [blank | row for row in found]


def _exported(request: Request, language: Language) -> dict[str, object]:
    as_leave = "yes" if request.as_leave else "no"
    row: dict[str, object] = {
        "request_id": f"R{request.id}",
        "employee_id": request.employee_id,
        "request_type": request.kind,
        "request_name": say(request.names, language),
        "status": "pending" if request.status == "waiting" else request.status,
        "sent_on": request.sent_on and str(request.sent_on),
        "start": request.start and str(request.start),
        "end": request.end and str(request.end),
        "hours": request.hours and number(request.hours),
        "as_leave": as_leave if request.does == "overtime" else None,
        "decided_by": request.decided_by,
        "decided_on": request.decided_on and str(request.decided_on),
        "reason": request.reason or None,
    }
    return row | {FIELD + say(each.names, language): each.text for each in request.answers}


def _select(records: Records, where: str, *values: object) -> list[Request]:
    sql = f"SELECT * FROM requests WHERE {where} ORDER BY id"
    return rows.select(records, Request, sql, *values)


def _drafts_of(records: Records, person: Person) -> list[dict[str, object]]:
    sql = f"""SELECT kind, start, "end", hours, answers,
                     {messages.first_shown_to("request", "requests.id")} AS account
              FROM requests WHERE employee_id = ? AND status = 'draft'"""
    return [dict(row) for row in records.rows(sql, person.employee_id)]


def _erase(records: Records, person: Person) -> None:
    """Approved hours, time off in lieu and days elsewhere are records of their own, and stay."""
    for request in _select(records, "employee_id = ?", person.employee_id):
        messages.unqueue_cards(records, "request", request.id)
        records.run("DELETE FROM requests WHERE id = ?", request.id)
        if request.status == "waiting":
            messages.unqueue_home_tabs(records)


personal_table(
    "requests",
    about="employee_id",
    others=["decided_by"],
    export={
        "requests": lambda records, person: export_rows(records, person.employee_id),
        "request_drafts": _drafts_of,
    },
    expire=drafts.delete_unsent("requests", since="changed_at"),
    forget=_erase,
    purge=_erase,
)
