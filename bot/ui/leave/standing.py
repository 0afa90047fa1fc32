"""The lines of a leave card that say where it stands: who has decided, and who is still to."""

from collections.abc import Iterator

from data import people
from data.home.company import ANNUAL
from data.home.records import Records
from data.language.words import Text
from data.leave.balance.ledger import Ledger
from data.leave.request import Leave
from data.leave.requests import approvers

_ENDED = {
    "discarded": Text("Discarded"),
    "expired": Text("This draft has expired."),
    "cancelled": Text("Cancelled"),
    "replaced": Text("Changed in the HR system"),
}


def asks_to_move(ledger: Ledger, leave: Leave) -> bool:
    return leave.leave_type == ANNUAL and ledger.office.worker_chooses_dates and bool(leave.days)


def lines(records: Records, ledger: Ledger, leave: Leave, *, see_type: bool) -> Iterator[Text]:
    if approvers.has_expired(records, leave):
        yield _ENDED["expired"]
    elif leave.status == "cancelled" and any(day.was_sick for day in leave.days):
        yield Text("Given back")
    elif leave.status in _ENDED:
        yield _ENDED[leave.status]
    elif leave.status == "draft":
        yield _before_it_is_sent(records, ledger, leave)
    elif leave.status == "pending":
        yield _while_it_waits(records, ledger, leave)
        if leave.amends:
            yield Text("The old dates stand until this is approved.")
    elif leave.status == "approved" and not see_type and not _managers_decide(ledger, leave):
        yield Text("Recorded")  # Whether HR approved it would hint at its type.
    else:
        yield _once_it_is_decided(records, ledger, leave)


def _managers_decide(ledger: Ledger, leave: Leave) -> bool:
    kind = ledger.office.leave_type(leave.leave_type)
    return kind.decided_by == "manager" and not kind.is_only_recorded


def _before_it_is_sent(records: Records, ledger: Ledger, leave: Leave) -> Text:
    if leave.logged_by:
        return Text(
            "Not logged yet. {name} will be told, and can correct it.", name=ledger.employee.name
        )
    if not approvers.needs_approval(records, ledger, leave):
        if leave.amends:
            return Text("Not changed yet. Confirm, and it takes effect at once.")
        told = [person.name for person in approvers.to_tell(records, leave)] or Text("HR")
        return Text("Not sent yet. It needs no approval: {names} will be told.", names=told)
    names = _whose_turn(records, leave)
    if approvers.needs_two(records, ledger, leave):
        return Text("Not sent yet. {names} will decide, and then HR.", names=names)
    return Text("Not sent yet. {names} will decide.", names=names)


def _while_it_waits(records: Records, ledger: Ledger, leave: Leave) -> Text:
    if leave.imported:
        return Text("Waiting in the HR system")
    names = _whose_turn(records, leave)
    if leave.first_approved_by:
        first = _acting(records, leave.first_approved_by, leave.decided_for)
        return Text("Waiting for {names}: step 2 of 2, after {first}", names=names, first=first)
    if approvers.needs_two(records, ledger, leave):
        return Text("Waiting for {names}: step 1 of 2, before HR", names=names)
    return Text("Waiting for {names}", names=names)


def _once_it_is_decided(records: Records, ledger: Ledger, leave: Leave) -> Text:
    kind = ledger.office.leave_type(leave.leave_type)
    if leave.status == "approved" and kind.is_only_recorded and not leave.on_holiday:
        logger = people.find(records, leave.logged_by)
        return Text("Recorded by {name}", name=logger.name) if logger else Text("Recorded")
    if leave.decided_by is None:
        done = {"approved": Text("Approved"), "applied": Text("Changed")}
        return done.get(leave.status, Text("Declined"))
    first = leave.first_approved_by
    name = _acting(records, leave.decided_by, None if first else leave.decided_for)
    if leave.status == "declined" and asks_to_move(ledger, leave):
        return Text("{name} asks to reschedule", name=name)
    if leave.status == "declined":
        return Text("Declined by {name}", name=name)
    if first:
        name = Text("{some} and {last}", some=_acting(records, first, leave.decided_for), last=name)
    return Text("Approved by {name}", name=name)


def _whose_turn(records: Records, leave: Leave) -> object:
    deciders = approvers.who_decides(records, leave)
    names = []
    for person in deciders.people:
        manager = deciders.acting_for.get(person.employee_id)
        names.append(_acting(records, person.employee_id, manager.employee_id if manager else None))
    if deciders.manager is None:
        return Text("HR ({names})", names=names or Text("nobody is set up yet"))
    return names


def _acting(records: Records, employee_id: str, manager_id: str | None) -> object:
    person, manager = people.find(records, employee_id), people.find(records, manager_id)
    name = person.name if person else employee_id
    return Text("{name} (for {manager})", name=name, manager=manager.name) if manager else name
