"""Who will be told of what an import does, for its preview."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from data import people
from data.approvals import deciders
from data.home.records import Records
from data.imports import affected
from data.imports.plan import MOST_COMPARED, Diff, Plan
from data.language.words import Text
from data.leave import lapses, storage
from data.leave.loading import ledger_of
from data.leave.requests.approvers import to_tell_of_a_recount
from data.people import audience, launch
from data.people.employee import Employee


def who_is_told(
    records: Records, plans: Sequence[Plan[Any]], *, of_their_leave: Iterable[Employee] = ()
) -> list[Text]:
    """Of plans that are applied together. `of_their_leave` are told by whatever applies them."""
    staff: Diff[Employee] = next((x.diff for x in plans if x.kind == "employees"), Diff())
    relinked = [each.employee_id for plan in plans for each in plan.relinks if each.old]
    noticed = [each.employee_id for plan in plans for each in plan.notices]
    has_a_leaver = any(each.before.end_date != each.after.end_date for each in staff.changed)
    concerned = [
        person
        for before, after, employee in affected.recounts(records, staff.changed)
        for person in (employee, *to_tell_of_a_recount(records, before=before, after=after))
    ]
    losing, doubts = _losing_days(records, plans, staff)
    at_once = {
        Text("the unlinking of their Slack account"): [people.get(records, x) for x in relinked],
        Text("a change to your own record"): [people.get(records, x) for x in noticed],
    }
    by_jobs = {
        lapses.ABOUT: losing,
        launch.CHANGED_LEAVE: [*concerned, *of_their_leave],
        launch.WAITING_REQUESTS: _new_deciders(records, staff),
        Text("leavers"): people.hr_people(records) if has_a_leaver else [],
    }
    return [*audience.lines(records, at_once=at_once, by_jobs=by_jobs), *doubts]


def _losing_days(
    records: Records, plans: Sequence[Plan[Any]], staff: Diff[Employee]
) -> tuple[list[Employee], list[Text]]:
    """Those who would be due a reminder, and a line if there were too many to look at."""
    effects = [
        (plan.effect, {person.employee_id: person for person, _ in plan.effect.touched})
        for plan in plans
        if plan.effect
    ]
    touched = [*staff.saved, *(person for _, whose in effects for person in whose.values())]
    new_figures = [new for plan in plans if plan.kind == "balances" for new in plan.diff.saved]
    everyone = {person.employee_id: person for person in touched}.values()
    near = lapses.who_may_lose_days(records, everyone, new_figures=new_figures)
    found = []
    for person in near[:MOST_COMPARED]:
        ledger = ledger_of(records, person)
        for effect, whose in effects:
            if same := whose.get(person.employee_id):
                ledger = effect.changed(replace(ledger, employee=same))
        if lapses.due(records, ledger):
            found.append(person)
    more = len(near) - MOST_COMPARED
    doubt = Text("Up to {n} more people may be told about days that are about to expire.", n=more)
    return found, [doubt] if more > 0 else []


def _new_deciders(records: Records, staff: Diff[Employee]) -> Iterator[Employee]:
    moved = [each for each in staff.changed if each.before.manager_id != each.after.manager_id]
    asking = {leave.employee_id for leave in storage.waiting(records)} if moved else set()
    newcomers = {person.employee_id: person for person in staff.added}
    for each in moved:
        if each.after.employee_id not in asking:
            continue
        if each.after.manager_id in newcomers:
            yield newcomers[each.after.manager_id]
        else:
            yield from deciders.who_decides(records, each.after).people
