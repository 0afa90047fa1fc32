"""The colleagues whom someone's own words name with no "@". `bare_names.toml` has the wording."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Any

from data import people
from data.home.records import Records
from data.people import name_index, names
from data.people.employee import Employee
from data.people.name_index import CHARACTER, WORD, Index, in_one_script
from data.people.names import spelling

MOST_NAMES = 10
LONGEST = 1000  # Characters. The rest is not read.

_NO_NAME = re.compile(r"@x\b|[\w.+-]+@[\w.-]+|https?://\S+|\w*[\d_]\w*", re.ASCII)
_CHINESE = re.compile(f"{CHARACTER.pattern}{{2,}}")
_AROUND = 40  # Characters before a name that are read for its place.

Found = tuple[int, int, set[str]]  # From where, to where, and the IDs of those whom it fits.


@dataclass(frozen=True)
class BareName:
    start: int
    end: int
    holders: tuple[Employee, ...]  # Current colleagues. None has a leaver's or a stranger's name.

    def report_of(self, manager: Employee) -> Employee | None:
        """Their one direct report of this name."""
        reports = [person for person in self.holders if person.manager_id == manager.employee_id]
        return reports[0] if len(reports) == 1 else None


def find(records: Records, asker: Employee, own_words: str) -> tuple[BareName, ...]:
    """Give it nothing that was forwarded, or that a model wrote."""
    text = _NO_NAME.sub(lambda found: "#" * len(found[0]), in_one_script(own_words[:LONGEST]))
    index = name_index.of(records)
    found = []
    spans = sorted([*_in_letters(text, index), *_in_chinese(text, index)], key=lambda x: x[0])
    for start, end, ids in islice(spans, MOST_NAMES):
        if ids == {asker.employee_id} or _is_at("is_no_colleague", text, start, end):
            continue
        holders = people.current_among(records, ids - {asker.employee_id})
        holders = [person for person in holders if _has_its_accents(person, text[start:end])]
        if holders or _is_at("asks_if_in", text, start, end) or " " in text[start:end]:
            found.append(BareName(start, end, tuple(holders)))
    return tuple(found)


def as_mentions(own_words: str, found: Sequence[BareName]) -> str:
    """With "@x" for each: a name says nothing of what is asked, or in which language."""
    for name in reversed(found):
        after = re.sub("^['’][sS]", "", own_words[name.end :])
        own_words = f"{own_words[: name.start].removesuffix('@')} @x {after}"
    return own_words


def _in_letters(text: str, index: Index) -> Iterator[Found]:
    words = list(WORD.finditer(text))
    at = 0
    while at < len(words):
        run, ids = _longest_name(text, words[at:], index)
        start, end = run[0].start(), run[-1].end()
        if not _reads_as_a_name(text, run, index):
            at += 1
            continue
        at += len(run)
        if at < len(words) and _is_a_surname(text, start, end, words[at], index):
            end, ids = words[at].end(), set()  # Tom Smith is not the only Tom, who is Tom Reed.
            at += 1
        yield start, end, ids


def _longest_name(
    text: str, words: list[re.Match[str]], index: Index
) -> tuple[list[re.Match[str]], set[str]]:
    """The first of these words with as many more as are in one person's name, and its holders."""
    run, first = words[:1], spelling(words[0][0])
    holders = index.every.get(first, [])
    for word in words[1:]:
        key = spelling(word[0])
        is_next = text[run[-1].end() : word.start()] in (" ", "-") and key != first
        shared = set(holders).intersection(index.every.get(key, ())) if is_next else set()
        if not shared or (_kind(word) in ("grammar", "calendar") and word[0].islower()):
            break
        run, holders = [*run, word], list(shared)
    return run, set(index.given.get(first, holders) if len(run) == 1 else holders)


def _reads_as_a_name(text: str, run: list[re.Match[str]], index: Index) -> bool:
    word, start, end = run[0][0], run[0].start(), run[-1].end()
    kinds = [_kind(each) for each in run]
    has_a_capital = word[0].isupper() and not word.isupper()
    if len(word) < 2:
        return False
    if spelling(word) not in index.every and spelling(word) not in index.given:
        return has_a_capital and kinds == [None] and _is_at("asks_if_in", text, start, end)
    if len(run) > 1 and (not any(kinds) or all(each[0].istitle() for each in run)):
        return True
    if _is_at("asks_if_in", text, start, end):
        return has_a_capital or kinds[0] != "grammar"
    if kinds[0] == "grammar" or set(kinds) == {"calendar"}:
        return False
    if len(run) > 1 and None in kinds:
        return True
    if spelling(word) not in index.given:  # A surname alone is too often a place or a brand.
        return False
    is_inside = bool(re.search(r"\w,? ?$", text[:start]))
    stands_out = has_a_capital and is_inside and not text.istitle()
    return kinds == [None] or stands_out or _is_at("wants_a_person", text, start, end)


def _is_a_surname(text: str, start: int, end: int, word: re.Match[str], index: Index) -> bool:
    if text[end : word.start()] != " " or _kind(word) in ("grammar", "calendar"):
        return False
    if word[0].istitle() and not text.istitle():
        return True
    if _kind(word) or spelling(word[0]) in index.every:
        return not _kind(word)
    return not word[0].endswith(("ing", "ed", "ly")) and _is_at(
        "asks_if_in", text, start, word.end()
    )


def _in_chinese(text: str, index: Index) -> Iterator[Found]:
    for run in _CHINESE.finditer(text):
        at = run.start()
        while at < run.end() - 1:
            found = _chinese_name_at(text, at, run.end(), index)
            if found:
                yield found
            at = found[1] if found else at + 1


def _chinese_name_at(text: str, start: int, limit: int, index: Index) -> Found | None:
    for end in range(min(start + 5, limit), start + 2, -1):
        if ids := index.every.get(text[start:end]):
            return start, end, set(ids)
    pair, end = text[start : start + 2], start + 2
    if ids := [*index.every.get(pair, ()), *index.given.get(pair, ())]:
        is_in_place = _is_at("stands_alone", text, start, end)
        if is_in_place and (
            pair not in _words("chinese") or _is_at("asks_if_in", text, start, end)
        ):
            return start, end, set(ids)
    may_be_a_name = start + 3 <= limit and any(text[start] in x for x in _words("surnames"))
    if may_be_a_name and all(
        _is_at(x, text, start, end + 1) for x in ("stands_alone", "asks_if_in")
    ):
        return None if pair in _words("chinese") else (start, end + 1, set())
    return None


def _has_its_accents(person: Employee, written: str) -> bool:
    """Thúy is not Thủy."""
    accented = [word for word in WORD.findall(written) if not word.isascii()]
    return all(any(names.same(x, y) for y in WORD.findall(person.name)) for x in accented)


def _kind(word: re.Match[str]) -> str | None:
    """Which list of words has it, if any."""
    kinds = ("grammar", "calendar", "ordinary")
    return next((kind for kind in kinds if spelling(word[0]) in _words(kind)), None)


def _is_at(place: str, text: str, start: int, end: int) -> bool:
    return any(
        after.match(text, end) and before.search(text, max(start - _AROUND, 0), start)
        for before, after in _patterns(place)
    )


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset(in_one_script(_wording()["words"][kind]).split())


@cache
def _patterns(place: str) -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    return [
        (
            re.compile(f"(?:{in_one_script(before)})$", re.IGNORECASE),
            re.compile(in_one_script(after), re.IGNORECASE),
        )
        for before, after in _wording()["places"][place]
    ]


@cache
def _wording() -> dict[str, Any]:
    return tomllib.loads((files("data.people") / "bare_names.toml").read_text(encoding="utf-8"))
