"""The questions on a kind of request's form, as fields for HR, and reading them back."""

import re
from dataclasses import replace

from bot.ui.forms import Field, FieldRefusal
from bot.ui.settings.names import LONGEST
from bot.ui.settings.pages import Entries, tick, typed
from data.home.company import plain
from data.home.request_type import MOST_CHOICES, MOST_FIELDS, RequestField, RequestType
from data.language.words import Text
from data.requests import letters

NONE = "none"

_TYPES = {
    "text": Text("Text"),
    "date": Text("A date"),
    "number": Text("A number"),
    "choice": Text("A choice"),
}
_BLANK = RequestField(names={"en": ""})


def fields(kind: RequestType) -> list[Field]:
    """Each new question is offered once the one before it has a type."""
    found = []
    for n in range(1, MOST_FIELDS + 1):
        now = kind.fields[n - 1] if n <= len(kind.fields) else _BLANK
        is_shown_at_once = n <= len(kind.fields) + 1
        its_type = Field(
            f"type_{n}",
            Text("Question {n}", n=n),
            "choice",
            initial=NONE if now is _BLANK else now.type,
            options={NONE: Text("None")} | _TYPES,
            only_if=None if is_shown_at_once else (f"type_{n - 1}", set(_TYPES)),
        )
        found += [its_type, *_details(n, now)]
    return found


def _details(n: int, now: RequestField) -> list[Field]:
    """Of the nth question. They show once it has a type."""
    english = typed(f"label_{n}", Text("Question {n}: label", n=n), now.name)
    label = Text("Question {n}: in Chinese", n=n)
    chinese = typed(f"zh_{n}", label, now.names.get("zh-TW"), optional=True)
    label = Text("Question {n} may be left empty", n=n)
    optional = tick(f"optional_{n}", label, now.optional, group=Text("Question {n}", n=n))
    label = Text("Question {n}: choices, one to a line", n=n)
    choices = typed(f"choices_{n}", label, "\n".join(now.choices))
    return [
        *(replace(x, only_if=(f"type_{n}", set(_TYPES))) for x in (english, chinese, optional)),
        replace(choices, kind="lines", only_if=(f"type_{n}", {"choice"})),
    ]


def entered(entries: Entries) -> list[dict[str, object]]:
    """As company.toml has them."""
    found, taken = [], {""}
    for n in range(1, MOST_FIELDS + 1):
        if (its_type := entries.text(f"type_{n}")) == NONE:
            continue
        labels = {"en": entries.text(f"label_{n}"), "zh-TW": entries.text(f"zh_{n}")}
        names = {language: label for language, label in labels.items() if label}
        if any(plain(label) in taken or len(label) > LONGEST for label in names.values()):
            why = Text("Each label must be different, and at most {n} characters.", n=LONGEST)
            raise FieldRefusal(f"label_{n}", why)
        if entries.text("does") == "letter" and any(map(letters.is_known, names.values())):
            raise FieldRefusal(f"label_{n}", Text("A letter has that already. Use another label."))
        taken.update(map(plain, names.values()))
        choices = _choices(entries, f"choices_{n}") if its_type == "choice" else []
        is_optional = entries.is_yes(f"optional_{n}")
        field = {"names": names, "type": its_type, "choices": choices, "optional": is_optional}
        found.append({key: value for key, value in field.items() if value})
    return found


def _choices(entries: Entries, name: str) -> list[str]:
    """On one line, they may have commas between them."""
    text = entries.text(name)
    parts = text.splitlines() if "\n" in text else re.split("[,，、]", text)
    choices = list(dict.fromkeys(" ".join(part.split()) for part in parts if part.strip()))
    if not 2 <= len(choices) <= MOST_CHOICES or max(map(len, choices)) > LONGEST:
        raise FieldRefusal(name, Text("Give from 2 to {n} short choices.", n=MOST_CHOICES))
    return choices
