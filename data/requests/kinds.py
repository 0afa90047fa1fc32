"""The kinds of request that are open to a person."""

import re
import unicodedata

from data.home.company import plain
from data.home.records import Records
from data.home.request_type import RequestType
from data.language.words import Refusal
from data.people.employee import Employee


def open_to(records: Records, person: Employee) -> dict[str, RequestType]:
    if person.office not in records.company.offices:
        return {}
    return {
        key: kind
        for key, kind in records.company.request_types.items()
        if not kind.offices or person.office in kind.offices
    }


def find(records: Records, person: Employee, name: str) -> tuple[str, RequestType]:
    """By its key or any of its names."""
    kinds = open_to(records, person)
    for key, kind in kinds.items():
        if plain(name) in map(plain, (key, *kind.names.values(), *kind.aliases)):
            return key, kind
    if not kinds:
        raise Refusal("HR has set up no such request. You can still write to HR.")
    raise Refusal(
        "HR has set up no such request for your office. You can ask for: {kinds}.",
        kinds=[kind.names for kind in kinds.values()],
    )


def named_in(records: Records, person: Employee, text: str) -> dict[str, RequestType]:
    """Those that a message is about, going by the names that HR gave them."""
    text = _folded(text)

    def is_in_the_text(name: str) -> bool:
        return bool(re.search(rf"(?<![a-z]){re.escape(_folded(name))}s?(?![a-z])", text))

    return {
        key: kind
        for key, kind in open_to(records, person).items()
        if any(is_in_the_text(name) for name in (*kind.names.values(), *kind.aliases))
    }


def _folded(text: str) -> str:
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", text).casefold())
