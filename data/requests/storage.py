"""A request, and its table. The approved hours and days elsewhere are views of it."""

from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from typing import Literal, NamedTuple

from data.approvals import drafts
from data.home import rows
from data.home.records import Records, optional_text
from data.home.request_type import Decider, Effect
from data.language.words import Language, Refusal, Said, number, say
from data.privacy import messages
from data.privacy.register import Person, personal_table

_AS_TEXT = (
    "employee_id",
    "status",
    "sent_on",
    "start",
    "end",
    "decided_by",
    "decided_on",
    "reason",
)
COLUMNS = ("id", "request_type", "request_name", *_AS_TEXT, "hours", "as_leave")
FIELD = "field: "  # Begins the column of each field that HR defined.


class Answer(NamedTuple):
    names: Said  # Of its field.
    type: str
    text: str

    @property
    def value(self) -> date | str:
        return date.fromisoformat(self.text) if self.type == "date" else self.text


@dataclass(frozen=True, kw_only=True)
class Request:
    employee_id: str
    kind: str
    names: Said = field(hash=False)
    does: Effect | Literal["document"] | None
    route: Decider  # Settled when it is sent.
    status: Literal["draft", "discarded", "waiting", "approved", "declined", "cancelled"] = "draft"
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
    reason: str | None = None
    id: int = 0

    @property
    def is_working_time(self) -> bool:
        return self.does in ("overtime", "elsewhere")

    @property
    def dates(self) -> tuple[date, date]:
        if self.start is None or self.end is None:
            raise Refusal("Please fill in the form first.")
        return self.start, self.end

    def overlaps(self, other: "Request") -> bool:
        (start, end), (others_start, others_end) = self.dates, other.dates
        return start <= others_end and others_start <= end


def get(records: Records, request_id: int) -> Request:
    if found := _select(records, "id = ?", request_id):
        return found[0]
    raise Refusal("That request no longer exists.")


def sent_by(records: Records, employee_id: str | None) -> list[Request]:
    """One person's or, with None, everyone's. The oldest first."""
    whose = "employee_id = ?1" if employee_id else "?1 IS NULL"
    return _select(records, f"sent_on NOT NULL AND {whose}", employee_id)


def standing(records: Records, employee_id: str, does: str, *, but: int = 0) -> list[Request]:
    where = "employee_id = ? AND does = ? AND status IN ('waiting', 'approved') AND id != ?"
    return _select(records, where, employee_id, does, but)


def waiting(records: Records, kind: str | None = None) -> dict[int, str]:
    """Whose each one is."""
    sql = (
        "SELECT id, employee_id FROM requests WHERE status = 'waiting' AND kind = coalesce(?, kind)"
    )
    return dict(records.rows(sql, kind))


def whose_waits(records: Records, request_id: int) -> str | None:
    sql = "SELECT employee_id FROM requests WHERE id = ? AND status = 'waiting'"
    return optional_text(records.value(sql, request_id))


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
    blank = dict.fromkeys([*COLUMNS, *(name for row in found for name in row)])
    return [blank | row for row in found]


def _exported(request: Request, language: Language) -> dict[str, object]:
    row: dict[str, object] = {name: optional_text(getattr(request, name)) for name in _AS_TEXT}
    row["id"], row["request_type"] = f"R{request.id}", request.kind
    row["request_name"] = say(request.names, language)
    if request.hours:
        row["hours"], row["as_leave"] = number(request.hours), "yes" if request.as_leave else "no"
    return row | {FIELD + say(each.names, language): each.text for each in request.answers}


def _select(records: Records, where: str, *values: object) -> list[Request]:
    sql = f"SELECT * FROM requests WHERE {where} ORDER BY id"
    return rows.select(records, Request, sql, *values)


def _drafts_of(records: Records, person: Person) -> list[dict[str, object]]:
    account = messages.first_shown_to("request", "requests.id")
    sql = f"SELECT *, {account} AS account FROM requests WHERE employee_id = ? AND status = 'draft'"
    return [dict(row) for row in records.rows(sql, person.employee_id)]


def _forget(records: Records, person: Person) -> None:
    """What was typed goes. The rest is a record of their employment."""
    for request in _select(records, "employee_id = ?", person.employee_id):
        messages.unqueue_cards(records, "request", request.id)
        messages.unqueue_home_tabs(records)
        save(records, replace(request, answers=(), reason=None))


def _purge(records: Records, person: Person) -> None:
    _forget(records, person)
    records.run("DELETE FROM requests WHERE employee_id = ?", person.employee_id)
    _expire(records)


def _expire(records: Records) -> None:
    drafts.delete_unsent("requests", since="changed_at")(records)
    messages.drop_posts_of_deleted(records, "request", table="requests")


personal_table(
    "requests",
    about="employee_id",
    others=["decided_by"],
    export={
        "requests": lambda records, person: export_rows(records, person.employee_id),
        "request_drafts": _drafts_of,
    },
    expire=_expire,
    forget=_forget,
    purge=_purge,
)
