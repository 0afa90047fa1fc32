"""The fields that the forms for leave share."""

from collections.abc import Mapping
from fractions import Fraction

from bot.ui.forms import Field, date_field
from data.home.company import LeaveType
from data.language.values import read_amount
from data.language.week import Part
from data.language.words import Refusal, Text
from data.leave.drafting import Wish

_PARTS: dict[Part, Text] = {
    "day": Text("Whole days"),
    "morning": Text("Morning"),
    "afternoon": Text("Afternoon"),
}
REASON = Field("reason", Text("Reason"))


def wish_fields(types: Mapping[str, LeaveType]) -> list[Field]:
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
            options={str(part): name for part, name in _PARTS.items()},
        ),
        Field("hours", Text("Or a number of hours"), optional=True),
    ]


def read_wish(fields: Mapping[str, str]) -> Wish:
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
