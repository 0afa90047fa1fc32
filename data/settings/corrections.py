"""The shipped rules that were found to be wrong, in a home that still has them.

What they should be is read from the company.toml that new homes get. Whatever HR has set for
itself stays.
"""

from datetime import date
from functools import lru_cache
from typing import Any

from data.home import editing
from data.home.company import Office, read_company
from data.home.editing import Edits
from data.home.folder import default_settings
from data.home.records import Records
from data.leave.calendar import DAY
from data.people import told
from data.people.employee import Employee
from data.settings import earlier

Table = dict[str, Any]

_TOPIC, _EDITION = "corrected_rules", "2026-12"
# Each type's `period` and `days` as they were, where either has changed.
_AS_THEY_WERE: dict[str, dict[str, tuple[str, float | None]]] = {
    "taipei": {
        "marriage": ("request", 8),
        "bereavement": ("request", 8),
        "maternity": ("request", 56),
        "prenatal": ("request", 7),
        "paternity": ("request", 7),
        "parental": ("leave_year", None),
    },
    "london": {
        "maternity": ("request", 364),
        "paternity": ("request", 14),
        "adoption": ("request", 364),
        "shared_parental": ("request", 350),
        "parental": ("leave_year", 20),
        "carers": ("leave_year", 5),
        "parental_bereavement": ("request", 14),
    },
    "new-york": {
        "sick": ("leave_year", None),
        "prenatal": ("calendar_year", 2.5),
        "paid_family": ("calendar_year", 60),
        "fmla": ("calendar_year", 60),
    },
}
_NEW_TYPES = ("partners_antenatal", "bereaved_partners_paternity", "neonatal", "unpaid_sick")
_OLD_SOURCE = ("as of October 2024", "(not checked against its text)")  # How each one ended.
_NEW_SOURCE = "(official text)"

_WHEN = ("period", "window", "opens_days_before", "from_first_use")
_HOW_MUCH = ("days", "weeks", "cases", "most_days")
_ALSO = (
    "overdraft",
    "carry_over_days",
    "holidays_count",
    "keeps_annual_leave",
    "expires_with_the_year",
)
# These change no balance, so they need no date.
_UNDATED = ("protected", "pay", "pay_in_first_six_months", "unpaid_when_used_up")
_DEFERRING = ("ask_to_defer", "carry_over_days", "carry_over_months", "pay_unused")


def on_offer(records: Records, text: str) -> list[str]:
    """The offices, less those for which HR has chosen to keep its own rules."""
    return [key for key in _with_old_rules(text) if told.last(records, _TOPIC, key) != _EDITION]


def decline(records: Records, actor: Employee, office: str) -> None:
    records.company.office(office)
    if told.is_news(records, _TOPIC, office, _EDITION):
        records.audit(actor.employee_id, "corrections_declined", None, office)


def edits(text: str, office: str, *, start: date) -> Edits:
    """They keep the old rules for the days before `start`, and the leave years that ended then."""
    found, under = _corrected(text, office), ("offices", office)
    if of_annual_leave := [keys[2:] for keys in found if keys[2] == "annual_leave"]:
        rules = read_company(text).office(office)
        until, _ = earlier.last_days_of_the_old_rule(rules, rules.leave_year, start)
        found = earlier.dated(text, office, found, keys=of_annual_leave, until=until)
    settings = editing.values(text)
    old_types, as_they_were = editing.leave_types(settings, office), {}
    for keys in found:
        match keys:
            case ("offices", _, "leave_types", str(key), rule) if rule not in (*_UNDATED, "source"):
                as_they_were[key] = old_types[key]
    if as_they_were:
        entries = found.get((*under, "earlier"), settings["offices"][office].get("earlier"))
        found[(*under, "earlier")] = earlier.with_types(entries or [], as_they_were, start - DAY)
    return found


@lru_cache(maxsize=2)
def _with_old_rules(text: str) -> list[str]:
    return [key for key in read_company(text).offices if _corrected(text, key)]


def _corrected(text: str, key: str) -> Edits:
    office = read_company(text).office(key)
    model = _modelled_on(key, office)
    if model is None:
        return {}
    settings, shipped = editing.values(text), editing.values(default_settings())
    own, types = settings["offices"][key], editing.leave_types(settings, key)
    under = ("offices", key)
    found: Edits = {}
    for name, right in editing.leave_types(shipped, model).items():
        if name in types:
            changed = _of_a_type(types[name], right, _AS_THEY_WERE[model].get(name), office)
            found |= {(*under, "leave_types", name, each): changed[each] for each in changed}
        elif (name in _NEW_TYPES or "leave_types" not in own) and _has_room_for(office, right):
            found[(*under, "leave_types", name)] = right
    rule = office.annual_leave
    if model == "taipei" and rule.rule == "taiwan" and rule.carry_over_days in (None, "all"):
        right = shipped["offices"][model]["annual_leave"]
        lacking = [each for each in _DEFERRING if each not in own["annual_leave"]]
        found |= {(*under, "annual_leave", each): right[each] for each in lacking}
    return found


def _modelled_on(key: str, office: Office) -> str | None:
    """The shipped office that it is, or was copied from. None if it has today's rules."""
    sources = [kind.source for kind in office.leave_types.values()]
    for model, shipped in read_company(default_settings()).offices.items():
        if office.holidays.country != shipped.holidays.country:
            continue
        checked = {x.source for x in shipped.leave_types.values() if _NEW_SOURCE in x.source}
        if checked.intersection(sources):
            return None
        if key == model or any(source.endswith(_OLD_SOURCE) for source in sources):
            return model
    return None


def _of_a_type(
    own: Table, right: Table, was: tuple[str, float | None] | None, office: Office
) -> Table:
    names = [name for name in (*_ALSO, *_UNDATED) if name not in own]
    if was and own.get("period", "leave_year") == was[0]:
        names += _WHEN
    if was and own.get("days") == was[1] and "weeks" not in own:
        names += _HOW_MUCH
    other = office.leave_types.get(right.get("counts_against", ""))
    if other and not other.counts_against and "counts_against" not in own:
        names += ["counts_against", "counts_after_days"]
    changed = {name: right.get(name) for name in names if right.get(name) != own.get(name)}
    if changed and "source" in right and own.get("source", _OLD_SOURCE[0]).endswith(_OLD_SOURCE):
        changed["source"] = right["source"]
    return changed


def _has_room_for(office: Office, kind: Table) -> bool:
    names = (*kind["names"].values(), *kind.get("aliases", ()))
    return not any(office.find_leave_type(name) for name in names)
