"""Whom new settings would affect, and which of their balances and leave."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from data import people
from data.home.company import ANNUAL
from data.home.records import Records
from data.imports.affected import what_happens
from data.language.words import Text, span
from data.leave import storage
from data.leave.balance import Balance
from data.leave.balance.ledger import Ledger
from data.leave.calendar import DAY
from data.leave.loading import ledger_of
from data.leave.requests import approvers
from data.leave.requests.recount import recounted
from data.people.employee import Employee

MOST_COMPARED = 2000  # People whose balances are worked out both ways.


@dataclass(frozen=True, kw_only=True)
class Effects:
    people: list[Employee]  # Those under rules that change.
    leave: list[Text]
    balances: list[Text]


def effects(old: Records, new: Records) -> Effects:
    """Both are the same records, under the old settings and the new."""
    everywhere = old.company.has_an_hr_system != new.company.has_an_hr_system
    offices = [
        key
        for key, office in old.company.offices.items()
        if key in new.company.offices and (everywhere or office != new.company.offices[key])
    ]
    staff = [x for x in people.current(old) if x.office in offices] if offices else []
    balances = [line for person in staff[:MOST_COMPARED] for line in _balances(old, new, person)]
    leave = [*_recounted(old, new, staff), *_reassigned(old, new)]
    return Effects(people=staff, leave=leave, balances=balances)


def _recounted(old: Records, new: Records, staff: list[Employee]) -> Iterator[Text]:
    by_id = {person.employee_id: person for person in staff}
    open_leave = storage.open_to_recount(old) if staff else []
    for leave in sorted(open_leave, key=lambda each: each.start):
        if person := by_id.get(leave.employee_id):
            before = recounted(ledger_of(old, person), leave)
            after = recounted(ledger_of(new, person), leave)
            if what := what_happens(before, after):
                dates = span(leave.start, leave.end)
                yield Text("{name}, {dates}: {what}", name=person.name, dates=dates, what=what)


def _reassigned(old: Records, new: Records) -> Iterator[Text]:
    for leave in storage.waiting(old):
        deciders = approvers.who_decides(new, leave)
        if deciders.ids != approvers.who_decides(old, leave).ids:
            names = [person.name for person in deciders.people] or Text("nobody")
            yield Text(
                "{name}, {dates}: {what}",
                name=people.get(old, leave.employee_id).name,
                dates=span(leave.start, leave.end),
                what=Text("will wait for {names}", names=names),
            )


def _balances(old: Records, new: Records, person: Employee) -> Iterator[Text]:
    before, after = ledger_of(old, person), _recounted_ledger(new, person)
    for key in _types_to_compare(before, after):
        was, now = before.balance(key), after.balance(key)
        what: object = after.office.leave_type(key).names
        if key == ANNUAL and was.remaining == now.remaining:
            # Carry-over and a new entitlement may not show until the next leave year.
            day = now.period.end + DAY
            was, now = before.balance(key, day), after.balance(key, day)
            what = Text("{type} on {day}", type=what, day=day)
        if was.remaining != now.remaining:
            yield Text(
                "{name}, {type}: {before} → {after}",
                name=person.name,
                type=what,
                before=_shown(before, key, was),
                after=_shown(after, key, now),
            )


def _recounted_ledger(records: Records, person: Employee) -> Ledger:
    ledger = ledger_of(records, person)
    leave = [each if each.imported else recounted(ledger, each) for each in ledger.leave]
    return replace(ledger, leave=leave)


def _types_to_compare(before: Ledger, after: Ledger) -> list[str]:
    """Those that they have a balance of, and any whose own rules change."""
    old = before.office
    changed = [
        key
        for key, kind in after.office.leave_types.items()
        if old.leave_types.get(key, kind) != kind
    ]
    return list(dict.fromkeys([*after.balances(), *changed]))


def _shown(ledger: Ledger, leave_type: str, balance: Balance) -> Text:
    if ledger.office.is_unlimited(leave_type):
        return Text("Unlimited")
    left = balance.remaining
    return Text("unknown") if left is None else ledger.show(leave_type, left)
