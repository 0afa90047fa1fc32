"""Whether a colleague is in, when they are back, and who covers. Never why."""

from datetime import date, timedelta
from itertools import islice

from data import people
from data.approvals import drafts
from data.language.words import Refusal, Text, span
from data.leave.away import elsewhere, team, whereabouts
from data.leave.away.whereabouts import Whereabouts
from data.people.employee import Employee
from tools.registry import Caller, Result, tool

MOST_CANDIDATES = 5
LONGEST = timedelta(days=31)
FURTHEST = timedelta(days=366)

_NOBODY = Text("I found no such colleague. Try their full name, or an @-mention.")
_NOT_YOUR_TEAM = Text("I can only tell you whether people in your own team are away.")


@tool(examples=["is @x in", "when is @x back", "where is @x", "@x 在嗎", "@x 什麼時候回來"])
def where_is(caller: Caller, start: date | None = None, end: date | None = None) -> Result:
    """Whether each colleague whom this message names, with or without @, is in, the day that they
    are back, and who covers. Code finds the names. Leave the dates out for today, give `start`
    for another day, and add `end` for up to a month. Someone who is working elsewhere is not
    away. It has nothing on the past, the reason, or the place."""
    meant: list[tuple[Employee, ...]] = [(person,) for person in caller.mentioned]
    meant += [_nearest(caller, name.holders) for name in caller.bare_names]
    found: list[Whereabouts] = []
    lines: list[Text] = []
    refusals: list[Text] = []
    for holders in dict.fromkeys(meant):
        try:
            known = _known(caller, holders)
            if len(holders) > 1:
                lines += _which_one(caller, known)
                continue
            first, last = _days(caller, known[0], start, end)
            theirs = whereabouts.between(caller.records, known[0], first, last)
        except Refusal as refusal:
            refusals.append(refusal.text)
            continue
        found += theirs
        not_away = Text("{name} is not away: {dates}.", name=known[0].name, dates=span(first, last))
        lines += [_in_words(each) for each in theirs] or [not_away]
        if first < last:
            among = [known[0].employee_id]
            lines += elsewhere.in_a_line(
                elsewhere.between(caller.records, first, last, among=among)
            )
    if not lines:
        raise Refusal("{text}", text=refusals[0] if refusals else _NOBODY)
    return Result({"colleagues": found}, [*lines, *refusals])


def _nearest(caller: Caller, holders: tuple[Employee, ...]) -> tuple[Employee, ...]:
    """The one in the asker's team or else all, the likeliest first."""
    asker = caller.employee
    near = {person.employee_id for person in people.team_of(caller.records, asker)}
    if len(teammates := tuple(x for x in holders if x.employee_id in near)) == 1:
        return teammates

    def distance(x: Employee) -> tuple[object, ...]:
        is_elsewhere = x.department != asker.department, x.office != asker.office
        return x.employee_id not in near, *is_elsewhere, x.name

    return tuple(sorted(holders, key=distance))


def _known(caller: Caller, holders: tuple[Employee, ...]) -> list[Employee]:
    """The first few that the asker may know of, and one more if there are others."""
    records = caller.records
    here = [
        person
        for person in holders
        if people.is_current(records, person) and person.first_day <= records.today(person.office)
    ]
    allowed = (person for person in here if team.may_know_of(records, caller.employee, person))
    if known := list(islice(allowed, MOST_CANDIDATES + 1)):
        return known
    raise Refusal("{text}", text=_NOT_YOUR_TEAM if here else _NOBODY)


def _days(
    caller: Caller, person: Employee, start: date | None, end: date | None
) -> tuple[date, date]:
    """The asker's today stands for today in that person's office."""
    today = caller.records.today(person.office)
    first = start or caller.today
    last = end or first
    drafts.check_range(first, last, LONGEST)
    if first == last == caller.today:
        return today, today
    if last < today or first > today + FURTHEST:
        raise Refusal("I can only say whether someone is in from today, and up to a year ahead.")
    return max(first, today), last


def _which_one(caller: Caller, candidates: list[Employee]) -> list[Text]:
    lines = [Text("More than one person has that name. Ask again with an @-mention:")]
    for person in candidates[:MOST_CANDIDATES]:
        office = caller.records.company.name_of_office(person.office)
        details = [each for each in (person.department, office) if each]
        lines.append(Text("{line} ({details})", line=person.name, details=details))
    return [*lines, Text("There are others too.")] if candidates[MOST_CANDIDATES:] else lines


def _in_words(found: Whereabouts) -> Text:
    name, day = found.name, found.day
    if found.holiday:
        line = Text(
            "{name} is not working on {day} ({why}).", name=name, day=day, why=found.holiday
        )
    elif found.away_until:
        line = Text("{name} is away {dates}.", name=name, dates=span(day, found.away_until))
    else:
        line = {
            "in": Text("{name} is working on {day}.", name=name, day=day),
            "working elsewhere": Text("{name} is working elsewhere on {day}.", name=name, day=day),
            "away": Text("{name} is away on {day}.", name=name, day=day),
            "away for part of the day": Text(
                "{name} is away for part of {day}.", name=name, day=day
            ),
            "not a working day": Text("{name} is not working on {day}.", name=name, day=day),
        }[found.status]
    if found.back_on:
        line = Text("{line} Back on {day}.", line=line, day=found.back_on)
    if found.covered_by and not found.cover_has_agreed:
        line = Text("{line} {name} has been asked to cover.", line=line, name=found.covered_by)
    elif found.covered_by:
        line = Text("{line} {name} is covering.", line=line, name=found.covered_by)
    return line
