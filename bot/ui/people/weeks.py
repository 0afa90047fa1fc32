"""A working week in words, and as a form's fields."""

from collections.abc import Mapping

from bot.ui.forms import Field
from data.language.week import Part, Week
from data.language.words import Refusal, Text

_DAYS = {
    "monday": Text("Monday"),
    "tuesday": Text("Tuesday"),
    "wednesday": Text("Wednesday"),
    "thursday": Text("Thursday"),
    "friday": Text("Friday"),
    "saturday": Text("Saturday"),
    "sunday": Text("Sunday"),
}
_PARTS: dict[str, Part | None] = {
    "day": "day",
    "morning": "morning",
    "afternoon": "afternoon",
    "off": None,
}
_PART_NAMES = {
    "day": Text("All day"),
    "morning": Text("Morning"),
    "afternoon": Text("Afternoon"),
    "off": Text("Not working"),
}


def week_in_words(week: Week) -> list[Text]:
    words = []
    for day, part in zip(_DAYS.values(), week, strict=True):
        if part == "day":
            words.append(day)
        elif part:
            words.append(Text("{line} ({details})", line=day, details=_PART_NAMES[part]))
    return words


def week_fields(week: Week) -> list[Field]:
    return [
        Field(name, label, "choice", initial=part or "off", options=_PART_NAMES)
        for (name, label), part in zip(_DAYS.items(), week, strict=True)
    ]


def read_week(fields: Mapping[str, str]) -> Week:
    if any(fields.get(name) not in _PARTS for name in _DAYS):
        raise Refusal("Choose an answer for each day of the week.")
    week = tuple(_PARTS[fields[name]] for name in _DAYS)
    if not any(week):
        raise Refusal("Choose at least one working day.")
    return week
