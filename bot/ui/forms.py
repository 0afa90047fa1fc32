"""The forms that some buttons open, and reading what was typed into them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import Literal

from data import people
from data.home.company import LeaveType
from data.home.records import Records
from data.imports import uploads
from data.language.values import DateReader, read_amount
from data.language.week import Part
from data.language.words import Refusal, Text
from data.leave import storage
from data.leave.drafting import Wish
from data.people.employee import Employee

_PARTS: dict[Part, Text] = {
    "day": Text("Whole days"),
    "morning": Text("Morning"),
    "afternoon": Text("Afternoon"),
}
IMPORT_KINDS = {
    "employees": Text("Employees"),
    "balances": Text("Balances"),
    "leave": Text("Leave history"),
    "overtime": Text("Overtime"),
    "handbook": Text("Handbook"),
}


@dataclass(frozen=True)
class Field:
    name: str
    label: Text
    kind: Literal["text", "lines", "date", "choice", "person"] = "text"
    optional: bool = False
    initial: str = ""
    options: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Form:
    title: Text
    fields: list[Field]


def button_id(value: str) -> int:
    if not (value.isascii() and value.isdecimal() and len(value) < 16):
        raise Refusal("That button no longer works.")
    return int(value)


def date_field(fields: Mapping[str, str], name: str) -> date:
    text = fields.get(name, "")
    return DateReader([text]).read(text)


def leave_fields(fields: Mapping[str, str]) -> Wish:
    start = date_field(fields, "start")
    end = date_field(fields, "end") if fields.get("end") else start
    part = next((part for part in _PARTS if part == (fields.get("part") or "day")), None)
    amount = read_amount(fields["hours"]) if fields.get("hours") else {}
    if part is None or "days" in amount:
        raise Refusal("Ask for a half day or for hours, not both.")
    return Wish(
        leave_type=fields.get("leave_type", ""),
        start=start,
        end=end,
        part=part,
        hours=sum(amount.values(), Fraction()) if amount else None,
    )


def person_field(records: Records, actor: Employee, fields: Mapping[str, str]) -> Employee:
    people.require_hr(records, actor)
    if employee_id := fields.get("employee_id", "").strip():
        return people.get(records, employee_id)
    if person := people.by_slack_id(records, fields.get("person")):
        return person
    raise Refusal("That Slack account is not matched to an employee. Give their employee ID.")


def _leave(types: Mapping[str, LeaveType]) -> list[Field]:
    names = {key: rules.names for key, rules in types.items()}
    return [
        Field("leave_type", Text("Leave type"), "choice", initial="annual", options=names),
        Field("start", Text("First day"), "date"),
        Field("end", Text("Last day"), "date", optional=True),
        Field(
            "part",
            Text("Part of the day"),
            "choice",
            initial="day",
            options={str(k): v for k, v in _PARTS.items()},
        ),
        Field("hours", Text("Or a number of hours"), optional=True),
    ]


_PERSON = [
    Field("person", Text("Employee"), "person", optional=True),
    Field("employee_id", Text("Employee ID, if not chosen from Slack"), optional=True),
]
_REASON = Field("reason", Text("Reason"))


def _request(records: Records, actor: Employee, _: str) -> Form:
    note = Field("note", Text("Note for the approver"), optional=True)
    return Form(
        Text("Request leave"), [*_leave(records.company.office(actor.office).leave_types), note]
    )


def _message(*_: object) -> Form:
    to = {"no": Text("HR"), "yes": Text("Only the confidential contact")}
    summary = Field(
        "summary", Text("Your message. You will see it again before it is sent."), "lines"
    )
    return Form(
        Text("Ask HR"),
        [summary, Field("confidential", Text("For"), "choice", initial="no", options=to)],
    )


def _record(records: Records, *_: object) -> Form:
    types = {
        k: v for office in records.company.offices.values() for k, v in office.leave_types.items()
    }
    return Form(Text("Record leave"), [*_PERSON, *_leave(types), _REASON])


def _shorten(records: Records, _: Employee, value: str) -> Form:
    leave = storage.get(records, button_id(value))
    start = Field("start", Text("First day"), "date", initial=str(leave.start))
    return Form(
        Text("Shorten leave"),
        [start, Field("end", Text("Last day"), "date", initial=str(leave.end)), _REASON],
    )


def _day_off(records: Records, actor: Employee, _: str) -> Form:
    offices = {key: office.names for key, office in records.company.offices.items()}
    office = Field("office", Text("Office"), "choice", initial=actor.office, options=offices)
    return Form(
        Text("Add a day off"),
        [office, Field("day", Text("Date"), "date"), Field("name", Text("Reason"))],
    )


def _import_options(records: Records, actor: Employee, value: str) -> Form:
    chosen = uploads.get(records, actor, button_id(value)).choices

    def option(
        name: str, label: Text, kind: Literal["text", "lines", "date"] = "text", *among: str
    ) -> Field:
        label = Text("{line} ({details})", line=label, details=f"--{name}")
        return Field(
            name,
            label,
            "choice" if among else kind,
            True,
            chosen.get(name, ""),
            {o: o for o in among},
        )

    return Form(
        Text("Import options"),
        [
            Field(
                "kind",
                Text("What the file holds"),
                "choice",
                False,
                chosen.get("kind", ""),
                IMPORT_KINDS,
            ),
            option("as-of", Text("Date of the export"), "date"),
            option("map", Text("Header=field or Value=meaning, one to a line"), "lines"),
            option("set", Text("field=value for a missing column, one to a line"), "lines"),
            option("date-order", Text("Order of day, month and year"), "text", "dmy", "mdy", "ymd"),
            option("unit", Text("Unit of bare numbers"), "text", "days", "hours"),
            option("encoding", Text("Text encoding")),
            option("sheet", Text("Sheet")),
            option("counts", Text("Leave that the balances count"), "text", "taken", "booked"),
            option(
                "has-leave", Text("Requests that the balances have, or all, one to a line"), "lines"
            ),
            option(
                "deactivate-missing",
                Text("Mark missing people as having left"),
                "text",
                "yes",
                "no",
            ),
            option("from", Text("First day that it covers or applies"), "date"),
            option("to", Text("Last day that it covers"), "date"),
            option("office", Text("Offices that a handbook file is for, one to a line"), "lines"),
            option("url", Text("Web address of a handbook file")),
            option("replaces", Text("Documents that it replaces, one to a line"), "lines"),
        ],
    )


FORMS: dict[str, Callable[[Records, Employee, str], Form]] = {
    "leave_request": _request,
    "leave_reason": lambda *_: Form(Text("Add a reason"), [_REASON]),
    "case_write": _message,
    "hr_record": _record,
    "hr_find": lambda *_: Form(
        Text("Change leave"),
        [*_PERSON, Field("around", Text("Around this date"), "date", optional=True)],
    ),
    "hr_shorten": _shorten,
    "hr_cancel": lambda *_: Form(Text("Cancel leave"), [_REASON]),
    "hr_day_off": _day_off,
    "import_options": _import_options,
}


def form_for(records: Records, actor: Employee, action_id: str, value: str) -> Form:
    if action_id.startswith("hr_"):
        people.require_hr(records, actor)
    return FORMS[action_id](records, actor, value)
