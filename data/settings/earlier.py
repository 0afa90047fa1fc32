"""Changing an office's rules from a date, by keeping the old ones under `earlier`."""

from collections.abc import Sequence
from copy import deepcopy
from datetime import date
from typing import Any

from data.home import editing
from data.home.company import DATED_KEYS, Office
from data.home.editing import Edits, Keys
from data.leave.calendar import DAY, add_months
from data.leave.years import fixed_year, leave_year

Table = dict[str, Any]


def last_days_of_the_old_rule(
    office: Office, new_leave_year: str, today: date
) -> tuple[date, date]:
    """For a change from this leave year, and for one from the next."""
    if office.on(today).leave_year != "anniversary":
        year = leave_year(office, today, today).days
    elif new_leave_year != "anniversary":
        year = fixed_year(new_leave_year, today)
    else:  # Everyone's present year began within the last twelve months.
        return add_months(today + DAY, -12) - DAY, today
    return year.start - DAY, year.end


def dated(
    text: str, office: str, edits: Edits, *, keys: Sequence[Keys], until: date | None
) -> Edits:
    """The edits, and those that give `keys` their new values on each day after `until`.

    With no `until` it is a correction, which reaches back for as long as the old values stood.
    """
    old, new = (_office_in(each, office) for each in (text, editing.edited(text, edits)))
    entries: list[Table] = sorted(deepcopy(old.get("earlier", [])), key=_until)
    changed = [each for each in keys if _values(old, [each]) != _values(new, [each])]
    # A new rule needs all its figures. With nothing new, only the date of a change is.
    if changed and ("annual_leave", "rule") not in changed:
        keys = changed
    for name in {each[0] for each in keys}:
        own = [each for each in keys if each[0] == name]
        with_it = [entry for entry in entries if name in entry]
        if until:
            was = next((entry for entry in with_it if _until(entry) >= until), old)[name]
            _entry_for(until, entries)[name] = deepcopy(was)
            corrected = [entry for entry in with_it if _until(entry) > until]
        else:
            corrected = _while_alike(with_it, own, like=old if changed else None)
        for entry in corrected:
            _copy(own, source=new, target=entry)
    entries = _without_repeats(entries, new)
    if entries == old.get("earlier", []):
        return edits
    return edits | {("offices", office, "earlier"): entries or None}


def with_types(entries: list[Table], types: dict[str, Table], until: date) -> list[Table]:
    """An office's `earlier`, with these leave types as they were up to a day."""
    entries = deepcopy(entries)
    entry = _entry_for(until, entries)
    entry["leave_types"] = types | entry.get("leave_types", {})
    return entries


def _office_in(text: str, office: str) -> Table:
    defaults = {name: Office.model_fields[name].default for name in ("leave_year", "work_days")}
    return defaults | dict(editing.values(text)["offices"][office])


def _until(entry: Table) -> date:
    return date.fromisoformat(str(entry["until"]))


def _entry_for(until: date, entries: list[Table]) -> Table:
    if all(_until(entry) != until for entry in entries):
        entries.append({"until": until})
        entries.sort(key=_until)
    return next(entry for entry in entries if _until(entry) == until)


def _values(table: Table, keys: Sequence[Keys]) -> list[object]:
    return [editing.value_at(table, each) for each in keys]


def _while_alike(entries: list[Table], keys: Sequence[Keys], *, like: Table | None) -> list[Table]:
    """The last entries, as far back as they have these values: by default, the very last one's."""
    found: list[Table] = []
    for entry in reversed(entries):
        if _values(entry, keys) != _values(like or entries[-1], keys):
            break
        found.append(entry)
    return found


def _copy(keys: Sequence[Keys], *, source: Table, target: Table) -> None:
    for each in keys:
        table, value = editing.value_at(target, each[:-1]), editing.value_at(source, each)
        if value is None:
            table.pop(each[-1], None)
        else:
            table[each[-1]] = value


def _without_repeats(entries: list[Table], present: Table) -> list[Table]:
    kept, following = [], present
    for entry in reversed(entries):
        differing = {x: entry[x] for x in DATED_KEYS if x in entry and entry[x] != following[x]}
        types = {"leave_types": entry["leave_types"]} if entry.get("leave_types") else {}
        if differing or types:
            kept.append({"until": entry["until"], **differing, **types})
        following = following | differing
    return kept[::-1]
