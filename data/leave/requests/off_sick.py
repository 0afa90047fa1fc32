"""Being ill today: the request that one press stands for, and taking it back."""

from dataclasses import replace

from data.home.records import Records
from data.language.words import Refusal
from data.leave import sickness, storage
from data.leave.balance.ledger import Ledger
from data.leave.calendar import DAY, dates
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import amending, changes, drafting, settling
from data.people.employee import Employee


def is_for_today(ledger: Ledger, leave: Leave) -> bool:
    is_sick_leave = sickness.is_sick_leave(ledger.office, leave.leave_type)
    return is_sick_leave and any(day.on == ledger.today for day in leave.kept)


def recorded(ledger: Ledger) -> Leave | None:
    """Their sick leave for today, whether it stands or waits."""
    return next((x for x in ledger.leave if x.holds_days and is_for_today(ledger, x)), None)


def draft(ledger: Ledger) -> Leave:
    """Sick leave for today or, if they are still ill, a day more of the leave that they have."""
    sick_type = sickness.sick_type(ledger.office)
    if sick_type is None:
        raise Refusal("Your office has no sick leave that I can record. Please ask HR.")
    wish = _for_the_free_part(ledger, sick_type)
    leave = drafting.unchecked(ledger, wish, backdate_days=0)
    if (other := ledger.overlapping(leave)) and other.status == "pending":
        raise Refusal(
            "You have asked for leave today, and that is not decided, so I have told nobody yet. "
            "Withdraw or change it under My coming leave on my Home tab, then press again."
        )
    spell = _spell_until_now(ledger) if leave.part == "day" and not leave.on_holiday else None
    try:
        if spell:
            return amending.move(ledger, spell, start=spell.start, end=leave.end, backdate_days=0)
        drafting.check(ledger, leave, reserve_pending=True)
    except Refusal:  # Its own words are of balances and overlaps.
        raise Refusal(
            "I could not record today as sick leave, so I have told nobody. "
            "Please tell your manager yourself, and ask HR to record it."
        ) from None
    return leave


def is_still_to_send(records: Records, ledger: Ledger, draft: Leave) -> bool:
    """Whether it is their last word on being ill today, and nothing has taken the day since."""
    others = [
        leave
        for leave in storage.all_spanning(records, draft.employee_id, ledger.today)
        if sickness.is_sick_leave(ledger.office, leave.leave_type) and leave.id not in draft.amends
    ]
    is_overtaken = any(
        leave.logged_on == ledger.today or (leave.id > draft.id and not leave.logged_by)
        for leave in others
    )
    if is_overtaken or not is_for_today(ledger, draft):
        return False
    try:
        drafting.check(ledger, draft, reserve_pending=True)
    except Refusal:
        return False
    return True


def standing(records: Records, request: Leave) -> Leave:
    """The leave that a request has become part of."""
    return storage.get(records, request.amends[0]) if request.status == "applied" else request


def may_take_back(records: Records, ledger: Ledger, request: Leave) -> bool:
    """What needed nobody's approval needs none to be taken back on the same day."""
    leave = standing(records, request)
    is_their_word = leave.status == "approved" and leave.decided_by is None
    is_from_today = request.logged_on == ledger.today and is_for_today(ledger, request)
    return is_their_word and is_from_today and is_for_today(ledger, leave)


def own_request(records: Records, person: Employee, request_id: int) -> Leave:
    request = storage.get(records, request_id)
    if request.employee_id != person.employee_id or not request.was_sent:
        raise Refusal("Only the person who asked for this leave can do that.")
    return request


def take_back(records: Records, actor: Employee, request_id: int) -> Leave:
    """Only today goes. Gives the change that did it."""
    request, ledger = own_request(records, actor, request_id), ledger_of(records, actor)
    if not may_take_back(records, ledger, request):
        raise Refusal(
            "That can no longer be taken back here. "
            "Use “Give back days” in the leave's ⋮ menu on my Home tab."
        )
    change = amending.give_back(ledger, [standing(records, request)], ledger.today, ledger.today)
    change = replace(change, status="applied", logged_on=ledger.today)
    return settling.save(records, change, actor.employee_id, "leave_requested")


def _for_the_free_part(ledger: Ledger, sick_type: str) -> drafting.Wish:
    """Leave for a part of the day stays, as to replace it they would have to wait for HR."""
    today = ledger.today
    working_day = ledger.calendar.days(today, today)
    if not working_day:
        raise Refusal("You are not working today, so there is nothing to record. Get well soon.")
    wish = drafting.Wish(leave_type=sick_type, start=today, end=today)
    held = [day for leave in ledger.leave if leave.holds_days for day in leave.kept]
    free = sickness.remainder(working_day[0], held)
    if free is None or free == working_day[0]:
        return wish
    if free.part == "hours":
        return replace(wish, hours=free.amount * ledger.office.hours_a_day)
    return replace(wish, part=free.part)


def _spell_until_now(ledger: Ledger) -> Leave | None:
    """Sick leave that ran to the end of their last working day, and can be made longer."""
    for leave in ledger.leave:
        if not (leave.holds_days and sickness.is_sick_leave(ledger.office, leave.leave_type)):
            continue
        is_whole_days = leave.part == "day" and not leave.end_time
        # Adding to these would go to HR, or be refused, and the manager would not hear today.
        is_tied_up = leave.on_holiday or leave.amends or changes.waiting_changes(ledger, leave)
        waits_elsewhere = leave.imported and leave.status == "pending"
        if leave.end >= ledger.today or not is_whole_days or is_tied_up or waits_elsewhere:
            continue
        if not any(map(ledger.calendar.works, dates(leave.end + DAY, ledger.today - DAY))):
            return leave
    return None
