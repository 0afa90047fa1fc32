"""The colleagues whom a message mentions. A front end finds them, and the model sees only names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from data import people
from data.home.records import Records
from data.people.employee import Employee

MOST_MENTIONED = 10

_HANDLE = re.compile(r"(?<![A-Za-z\d])@(\w+(?:[.-]\w+)*)", re.ASCII)


@dataclass(frozen=True, kw_only=True)
class Named:
    text: str  # With "@Mei Chen" for each mention.
    mentioned: tuple[Employee, ...]


def named(text: str, by_handle: Mapping[str, Employee]) -> Named:
    """A handle is what follows the "@": a Slack ID, or an employee ID."""
    if by_handle:
        handles = "|".join(map(re.escape, sorted(by_handle, key=len, reverse=True)))
        text = re.sub(f"@({handles})(?![A-Z0-9])", lambda at: f"@{by_handle[at[1]].name}", text)
    return Named(text=text, mentioned=tuple(by_handle.values()))


def by_employee_id(records: Records, text: str) -> Named:
    """For the terminal and scenarios, where a mention is written "@E003"."""
    handles = list(dict.fromkeys(_HANDLE.findall(text)))[:MOST_MENTIONED]
    found = {handle: person for handle in handles if (person := people.find(records, handle))}
    return named(text, found)
