"""Word's automatic numbers, such as 第二條 and 4.2. The file holds only their rules."""

import re
from collections import defaultdict
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_DIGITS, _FORMAL_DIGITS = "零一二三四五六七八九", "零壹貳參肆伍陸柒捌玖"
_CYCLES = {
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
}
_ROMAN = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def value(element: Any, path: str) -> str | None:
    """A setting such as "pPr/pStyle". It is empty for a switch that is simply there."""
    found = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else str(found.get(f"{W}val", ""))


def is_on(switch: str | None) -> bool:
    return switch in ("", "1", "true", "on")


class Numbering:
    """Counts a document's numbered paragraphs, which it is given in order."""

    def __init__(self, root: Any) -> None:
        self.lists = {each.get(f"{W}numId"): each for each in root.findall(f"{W}num")}
        self.schemes = {e.get(f"{W}abstractNumId"): e for e in root.findall(f"{W}abstractNum")}
        self.counts: dict[Any, dict[int, int]] = defaultdict(dict)  # Lists of one scheme count on.
        self.begun: set[tuple[str | None, int]] = set()

    def next_label(self, *, list_id: str | None, depth: str | None, style: str | None) -> str:
        scheme = self._scheme(list_id)
        if scheme is None:
            return ""
        overrides = _by_depth(self.lists[list_id].findall(f"{W}lvlOverride"))
        levels = _by_depth([*scheme.iter(f"{W}lvl"), *self.lists[list_id].iter(f"{W}lvl")])
        by_style = (at for at, level in levels.items() if style and value(level, "pStyle") == style)
        at = int(depth) if depth else next(by_style, 0)
        if at not in levels:
            return ""

        def start(at: int) -> int:
            return int(value(levels.get(at), "start") or 1)

        counts = self.counts[scheme]
        restart = value(overrides.get(at), "startOverride")
        if restart and (list_id, at) not in self.begun:
            counts[at] = int(restart)
        else:
            counts[at] = counts[at] + 1 if at in counts else start(at)
        self.begun.add((list_id, at))
        for deeper in [each for each in counts if each > at]:
            # Articles usually count on from one chapter to the next.
            if at < int(value(levels.get(deeper), "lvlRestart") or deeper):
                del counts[deeper]

        def number(placeholder: re.Match[str]) -> str:
            of = int(placeholder[1]) - 1
            is_all_decimal = is_on(value(levels[at], "isLgl"))
            form = "decimal" if is_all_decimal else value(levels.get(of), "numFmt") or "decimal"
            return _written(counts.setdefault(of, start(of)), form)

        if value(levels[at], "numFmt") == "bullet":
            return "-"
        return re.sub(r"%(\d)", number, value(levels[at], "lvlText") or "").strip()

    def _scheme(self, list_id: str | None) -> Any:
        scheme = self.schemes.get(value(self.lists.get(list_id), "abstractNumId"))
        if link := value(scheme, "numStyleLink"):
            return next((s for s in self.schemes.values() if value(s, "styleLink") == link), None)
        return scheme


def _by_depth(elements: list[Any]) -> dict[int, Any]:
    return {int(element.get(f"{W}ilvl", 0)): element for element in elements}


def _written(number: int, form: str) -> str:
    if form == "none":
        return ""
    if not 0 < number < 1000:
        return str(number)
    if cycle := _CYCLES.get(form):
        return cycle[(number - 1) % len(cycle)] * ((number - 1) // len(cycle) + 1)
    if form.endswith("Roman"):
        return _roman(number) if form == "upperRoman" else _roman(number).lower()
    if form in ("ideographLegalTraditional", "chineseLegalSimplified"):
        return _chinese(number, _FORMAL_DIGITS, ten="拾", hundred="佰")
    if "Counting" in form:
        written = _chinese(number, _DIGITS, ten="十", hundred="百")
        return written.removeprefix("一") if 10 <= number < 20 else written
    if form in ("ideographDigital", "taiwaneseDigital"):
        return "".join(_DIGITS[int(digit)] for digit in str(number)).replace("零", "〇")
    return f"{number:02}" if form == "decimalZero" else str(number)


def _roman(number: int) -> str:
    written = ""
    for letters, worth in _ROMAN.items():
        times, number = divmod(number, worth)
        written += letters * times
    return written


def _chinese(number: int, digits: str, *, ten: str, hundred: str) -> str:
    places = zip(f"{number:03}", (hundred, ten, ""), strict=True)
    return "".join(digits[int(d)] + unit if d != "0" else "零" for d, unit in places).strip("零")
