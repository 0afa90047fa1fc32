"""Finding the employee whom some text names: by ID or email or, when asked to, by name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cached_property

from data.language.outline import Coded
from data.language.terms import normal
from data.language.words import HAN, Refusal
from data.people.employee import Employee

_HAN = re.compile(f"[{HAN}]")


class Roster:
    def __init__(self, employees: Iterable[Employee]) -> None:
        self.by_id = {employee.employee_id: employee for employee in employees}

    def get(self, text: str) -> Employee:
        if found := self.find(text) or self.find(name_and_id(text)[1]):
            return found
        raise Refusal('No employee "{id}". Import employees first, or correct the ID.', id=text)

    def find(self, text: str) -> Employee | None:
        if text in self.by_id:
            return self.by_id[text]
        if "@" in text and text.lower() in self._by_email:
            return self._by_email[text.lower()]
        if not text:
            return None
        alike = self._by_loose_id.get(loose(text), [])
        return alike[0] if len(alike) == 1 else None

    @cached_property
    def names(self) -> "Names":
        return Names((employee.employee_id, employee.name) for employee in self.by_id.values())

    @cached_property
    def _by_email(self) -> dict[str, Employee]:
        # Someone who has left gives way to whoever has their address now.
        ordered = sorted(self.by_id.values(), key=lambda each: each.end_date or date.max)
        return {employee.email: employee for employee in ordered}

    @cached_property
    def _by_loose_id(self) -> dict[str, list[Employee]]:
        found = defaultdict(list)
        for employee in self.by_id.values():
            found[loose(employee.employee_id)].append(employee)
        return found


class Names:
    """Who has each name, whatever its case, accents, punctuation or order."""

    def __init__(self, ids_and_names: Iterable[tuple[str, str]]) -> None:
        self._holders: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for employee_id, name in ids_and_names:
            self._holders[name_key(name)].append(employee_id)

    def holders(self, name: str) -> list[str]:
        key = name_key(name)
        return self._holders.get(key, []) if key else []

    def only_holder(self, name: str) -> str | None:
        """None if it is nobody's name. One that several people have is refused."""
        holders = self.holders(name)
        if len(holders) > 1:
            raise Refusal(
                '"{name}" is the name of more than one person ({ids}). Give their ID or email.',
                name=name,
                ids=holders[:5],
            )
        return holders[0] if holders else None


def name_key(name: str) -> tuple[str, ...]:
    """A name's words, sorted. A Chinese name is one word, however it is spaced."""
    text = name.lower().replace("'", "") if name.isascii() else normal(name)
    chinese = "".join(_HAN.findall(text))
    words = re.findall(r"[^\W_]+", _HAN.sub(" ", text))
    return tuple(sorted([*words, chinese] if chinese else words))


def name_and_id(text: str) -> tuple[str, str]:
    """The two parts of "Ann Lee (E007)". With no brackets, the second is empty."""
    inner = re.search(r"[(<（]([^()<>（）]+)[)>）]$", text)
    return (text[: inner.start()].strip(), inner[1].strip()) if inner else (text, "")


def clean_id(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


def loose(employee_id: str) -> str:
    """An ID as it is after a spreadsheet has taken it for a number: 007 is 7, or 7.0."""
    text = clean_id(employee_id).lower().removeprefix("'")
    digits = text.removesuffix(".0")
    return digits.lstrip("0") if digits.isdigit() else text


def named(employee: Employee) -> str:
    return Coded.of(f"{employee.employee_id} {employee.name}", employee.name)
