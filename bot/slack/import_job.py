"""Previews or applies one uploaded file, as a process of its own: a job in, JSON out."""

import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, cast, get_args

from data.home.folder import Home
from data.home.records import Clock, optional_date
from data.imports.editions import Scope
from data.imports.files.choices import Choices, Kind
from data.imports.files.columns import Headers
from data.imports.files.documents import importing, readers
from data.imports.files.hints import with_flags
from data.imports.files.planning import plan_import
from data.imports.files.sheets import open_sheet
from data.imports.handbook import plan as plan_handbook
from data.imports.plan import Plan, Problems, apply
from data.language.words import Refusal, Text, say

MOST_LINES, LONGEST_LINE = 60, 1500


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # Answers come first.
    job = json.load(sys.stdin)
    home, path = Home(Path(job["home"]), Clock(optional_date(job["today"]))), Path(job["path"])
    choices, lines = dict(job["choices"]), []
    result: dict[str, Any] = {"applied": False, "fingerprint": None, "choices": choices}
    try:
        choices["kind"] = choices.get("kind") or _guess(home, path)
        plan = _plan(home, path, choices)
        if plan.fingerprint == job["apply"]:
            apply(home, plan, job["actor"], lambda: _plan(home, path, choices))
            result |= {"applied": True, "summary": say(plan.summary, job["language"])}
        elif job["apply"]:
            lines.append(
                Text("The records have changed, so nothing was imported. Here is a new preview.")
            )
        lines += [
            *plan.lines,
            *(Text("Warning: {text}", text=with_flags(warning)) for warning in plan.warnings),
        ]
        result["fingerprint"] = plan.fingerprint
    except Problems as found:
        lines = [with_flags(problem) for problem in found.problems[:MOST_LINES]]
        if len(found.problems) > MOST_LINES:
            lines.append(Text("Showing {n} of {all}.", n=MOST_LINES, all=len(found.problems)))
    except Refusal as refusal:
        lines = [with_flags(refusal.text)]
    result["lines"] = [say(line, job["language"])[:LONGEST_LINE] for line in lines]
    json.dump(result, sys.stdout)


def _guess(home: Home, path: Path) -> str:
    """The kind of export whose headers it has most of, unless it is a document."""
    is_document = path.suffix.lower() in readers.SUFFIXES
    if is_document and path.suffix.lower() != ".txt":
        return "handbook"
    scores: dict[str, int] = {}
    for kind in get_args(Kind):
        headers = Headers(kind, home.company, {})
        with suppress(Refusal):
            scores[kind] = headers.score(open_sheet(path, Choices(), headers.score).header)
    best = max(scores, key=lambda kind: scores[kind], default="employees")
    return "handbook" if is_document and scores.get(best, 0) < 3 else best


def _plan(home: Home, path: Path, chosen: Mapping[str, Any]) -> Plan[Any]:
    def lines(name: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, chosen.get(name, "").splitlines())))

    def day(name: str) -> date | None:
        return optional_date(chosen.get(name))

    if chosen["kind"] == "handbook":
        scope = Scope(
            offices=lines("office"),
            starts=day("from"),
            url=chosen.get("url"),
            replaces=lines("replaces"),
        )
        documents = importing.read(path, home.company, scope, origin=f"slack:{path.name}")
        with home.read() as records:
            return plan_handbook(records, documents)
    choices = Choices(
        as_of=day("as-of"),
        maps=lines("map"),
        sets=lines("set"),
        date_order=chosen.get("date-order"),
        unit=chosen.get("unit"),
        encoding=chosen.get("encoding"),
        sheet=chosen.get("sheet"),
        counts=chosen.get("counts"),
        has_leave=lines("has-leave"),
        deactivate_missing=chosen.get("deactivate-missing") == "yes",
        same_person=lines("same-person"),
        another_person=lines("another-person"),
        start=day("from"),
        end=day("to"),
    )
    return plan_import(home, cast(Kind, chosen["kind"]), path, choices)


if __name__ == "__main__":
    main()
