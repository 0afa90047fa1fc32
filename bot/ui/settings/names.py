"""The names of an office, a leave type or a kind of request, as fields."""

import re
from collections.abc import Callable

from bot.ui.forms import Field, FieldRefusal
from bot.ui.settings.pages import Entries, typed
from data.home.company import Office, plain
from data.home.editing import Edits, Keys
from data.home.leave_type import LeaveType
from data.home.request_type import RequestType
from data.language.words import Text, say

LONGEST = 60

Named = Office | LeaveType | RequestType


def fields(thing: Named | None) -> list[Field]:
    names = thing.names if thing else {}
    found = [
        typed("name", Text("Name"), thing and say(names, "en")),
        typed("name_zh", Text("Name in Chinese"), names.get("zh-TW"), optional=True),
    ]
    if thing:
        others = Field(
            "aliases",
            Text("Other names"),
            "lines",
            optional=True,
            initial=", ".join(thing.aliases),
            hint=Text("What your files or your people also call it, with commas between."),
        )
        found.append(others)
    return found


def check(entries: Entries, holder: Callable[[str], Named | None]) -> None:
    """`holder` gives whatever else already goes by a name."""
    written = [("name", entries.text("name")), ("name_zh", entries.text("name_zh"))]
    written += [("aliases", alias) for alias in aliases(entries)]
    for field_name, name in written:
        if not name:
            continue
        if not plain(name) or len(name) > LONGEST:
            why = Text("A name needs some letters, and at most {n} characters.", n=LONGEST)
            raise FieldRefusal(field_name, why)
        if other := holder(name):
            why = Text('"{name}" already means {other}.', name=name, other=other.names)
            raise FieldRefusal(field_name, why)


def entered(entries: Entries) -> dict[str, str]:
    names = {"en": entries.text("name"), "zh-TW": entries.text("name_zh")}
    return {language: name for language, name in names.items() if name}


def edits(entries: Entries, under: Keys) -> Edits:
    found = entries.only_changed(under, {"aliases": aliases(entries)})
    if entries.changed("name", "name_zh"):
        found[(*under, "names")] = entered(entries)
    return found


def key_for(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.casefold()).strip("-")


def type_in(office: str, leave_type: str) -> str:
    """One office's leave type, as a button's value."""
    return f"{office}\t{leave_type}"


def aliases(entries: Entries) -> list[str]:
    written = map(str.strip, re.split(r"[,，、;\n]", entries.text("aliases")))
    return list(dict.fromkeys(filter(None, written)))
