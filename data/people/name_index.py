"""Everyone by each word of their name, for finding names in a sentence."""

import re
import threading
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from data.home.records import Records
from data.language.words import HAN
from data.people.names import spelling

_LETTERS = f"(?:[^\\W\\d_{HAN}]|[\u0300-\u036f])+"
WORD = re.compile(
    f"{_LETTERS}(?:['’](?![sS](?![a-zA-Z])){_LETTERS})*"
)  # O'Brien, and Tom of Tom's.
CHARACTER = re.compile(f"[{HAN}]")

_HYPHENATED = re.compile(f"{_LETTERS}-{_LETTERS}")


@dataclass(frozen=True)
class Index:
    """IDs by spelling, leavers too."""

    given: dict[str, list[str]]  # Tom for Tom Reed, and 美玲 for 陳美玲.
    every: dict[str, list[str]]  # Tom, Reed, and 陳美玲.


_lock = threading.Lock()
_latest: dict[object, Index] = {}


def of(records: Records) -> Index:
    """Names are read again only after an import, and indexed again only if they have changed."""
    version = records.settings_file, records.version("imports")
    with _lock:
        if version not in _latest:
            sql = "SELECT group_concat(employee_id || char(31) || name, char(30)) FROM employees"
            _latest.clear()
            _latest[version] = _index(records.value(sql) or "")
        return _latest[version]


def in_one_script(text: str) -> str:
    """With each Chinese character as it is compared, and in its place."""
    return CHARACTER.sub(lambda found: spelling(found[0])[:1] or found[0], text)


@lru_cache(maxsize=1)
def _index(everyone: str) -> Index:
    index = Index(defaultdict(list), defaultdict(list))
    for row in everyone.split("\x1e"):
        employee_id, _, name = row.partition("\x1f")
        # "Reed, Tom" has its given name after the comma.
        words = [spelling(x) for part in name.split(",")[::-1] for x in WORD.findall(part)]
        joined = [spelling(x) for x in _HYPHENATED.findall(name)] if "-" in name else []
        given, every = {*words[:1], *joined}, {*words, *joined}
        if chinese := "".join(map(spelling, CHARACTER.findall(name))):
            every.add(chinese)
            given.update([chinese[-2:]] if len(chinese) > 2 else [])
        for key in given:
            index.given[key].append(employee_id)
        for key in every:
            index.every[key].append(employee_id)
    return Index(dict(index.given), dict(index.every))
