"""Whom new settings would affect, and which of their balances and leave."""

from collections.abc import Iterator
from dataclasses import dataclass

from data import people
from data.giving_way import giving_way
from data.home.records import Records
from data.language.outline import Row
from data.language.words import Text, span
from data.leave import lapses, storage
from data.leave.balance.compare import differences
from data.leave.balance.ledger import Ledger
from data.leave.calendar import DAY
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers
from data.leave.requests.recount import recounted, with_its_leave_recounted
from data.people import launch
from data.people.audience import Readers
from data.people.employee import Employee

MOST_COMPARED = 2000  # People whose balances are worked out both ways.

LeaveChange = tuple[Row, list[Employee]]  # What happens, and who hears of it.


@dataclass(frozen=True, kw_only=True)
class Effects:
    people: list[Employee]  # Those under rules that change.
    leave: list[Row]
    balances: list[Row]
    readers: Readers  # Whom the jobs would tell.


def effects(old: Records, new: Records) -> Effects:
    """Both are the same records, under the old settings and the new."""
    everywhere = old.company.has_an_hr_system != new.company.has_an_hr_system
    offices = {
        key
        for key, office in old.company.offices.items()
        if everywhere or office != new.company.offices.get(key)
    }
    staff = [x for x in people.current(old) if _offices_of(x) & offices] if offices else []
    # What a recent leaver is owed may change too.
    kept = offices & new.company.offices.keys()
    recent = people.leaving_between(old, old.today() - 366 * DAY, old.today()) if kept else []
    gone = [x for x in recent if x.office in kept and not people.is_current(old, x)]
    balances = [
        row
        for person in giving_way([*staff, *gone][:MOST_COMPARED])
        for row in differences(ledger_of(old, person), _recounted_ledger(new, person))
    ]
    recounts, moves = list(_recounted(old, new, staff)), list(_reassigned(old, new))
    near = lapses.who_may_lose_days(new, staff[:MOST_COMPARED])
    readers = {
        lapses.ABOUT: [x for x in giving_way(near) if lapses.due(new, _recounted_ledger(new, x))],
        launch.CHANGED_LEAVE: [person for _, told in recounts for person in told],
        launch.WAITING_REQUESTS: [person for _, told in moves for person in told],
    }
    leave = [each for each, _ in (*recounts, *moves)]
    return Effects(people=staff, leave=leave, balances=balances, readers=readers)


def _offices_of(person: Employee) -> set[str]:
    return {person.latest_office, *(office for _, office in person.earlier_offices)}


def _recounted(old: Records, new: Records, staff: list[Employee]) -> Iterator[LeaveChange]:
    by_id = {person.employee_id: person for person in staff}
    open_leave = storage.open_to_recount(old) if staff else []
    for leave in giving_way(sorted(open_leave, key=lambda each: each.start)):
        if person := by_id.get(leave.employee_id):
            was, now = ledger_of(old, person), ledger_of(new, person)
            before, after = recounted(was, leave), recounted(now, leave)
            if (before.holds_days, before.cost) != (after.holds_days, after.cost):
                row = Row(
                    person=person.name,
                    employee_id=person.employee_id,
                    what=Text("Cost of {dates}", dates=span(leave.start, leave.end)),
                    before=_cost(was, before),
                    after=_cost(now, after),
                    days_more=after.cost * after.holds_days - before.cost * before.holds_days,
                )
                others = approvers.to_tell_of_a_recount(new, before=before, after=after)
                yield row, [person, *others]


def _cost(ledger: Ledger, leave: Leave) -> Text:
    return ledger.show(leave.leave_type, leave.cost) if leave.holds_days else Text("Cancelled")


def _reassigned(old: Records, new: Records) -> Iterator[LeaveChange]:
    for leave in giving_way(storage.waiting(old)):
        asked, deciders = approvers.who_decides(old, leave), approvers.who_decides(new, leave)
        if deciders.ids != asked.ids:
            row = Row(
                person=people.get(old, leave.employee_id).name,
                employee_id=leave.employee_id,
                what=Text("Who decides on {dates}", dates=span(leave.start, leave.end)),
                before=[person.name for person in asked.people] or Text("nobody"),
                after=[person.name for person in deciders.people] or Text("nobody"),
            )
            yield row, [x for x in deciders.people if x.employee_id not in asked.ids]


def _recounted_ledger(records: Records, person: Employee) -> Ledger:
    return with_its_leave_recounted(ledger_of(records, person))
