"""Changing leave that has been asked for."""

from datetime import date

from data.language.words import Refusal
from data.leave.request import Leave
from data.leave.requests import amending, approvers, changes
from tools.registry import Caller, Result, tool
from tools.requests import NOT_SENT, approver_of


@tool(
    drafts=True,
    examples=[
        "give back one day of my leave",
        "I am coming back early from my leave",
        "I logged sick leave by mistake",
        "我要銷假",
        "我要提早回來上班",
    ],
)
def change_leave(caller: Caller, start: date, end: date) -> Result:
    """Draft cancelling some or all days of leave that the asker already has, such as to come back
    early. `start` to `end` are the days to REMOVE, which they will work after all; the rest of
    that leave stands. It never adds or moves a day: for that, use move_leave."""
    leave = amending.leave_between(caller.ledger, start, end)
    return _drafted(caller, amending.give_back(caller.ledger, leave, start, end))


@tool(
    drafts=True,
    examples=[
        "move my leave to other dates",
        "extend my leave by a day",
        "我的假要改期",
        "我的假想延長一天",
    ],
)
def move_leave(
    caller: Caller,
    now_on: date,
    start: date,
    end: date,
    start_time: str | None = None,
    end_time: str | None = None,
) -> Result:
    """Draft new dates for leave that the asker already has: to move or extend it. `now_on` is any
    one of its OLD days. `start` to `end` is the whole of the NEW leave, with any days that they
    keep, and times as in request_leave. To only remove days, use change_leave. If you do not know
    its dates, call list_my_leave first."""
    found = amending.leave_between(caller.ledger, now_on, now_on)
    if len(found) > 1:
        raise Refusal(
            "You have more than one request on that day. Use “Change dates” in its ⋮ menu."
        )
    change = amending.move(
        caller.ledger,
        found[0],
        start=start,
        end=end,
        start_time=start_time,
        end_time=end_time,
        backdate_days=caller.records.company.requests.backdate_days,
    )
    return _drafted(caller, change)


def _drafted(caller: Caller, change: Leave) -> Result:
    ledger = caller.ledger
    before = sum(leave.cost for leave in changes.amended(ledger, change))
    after = changes.whole_length(ledger, change)
    needs_approval = approvers.needs_approval(caller.records, ledger, change)
    data = {
        "status": NOT_SENT,
        "start": change.start,
        "end": change.end,
        "days_before": before,
        "days_after": after,
        "days_given_back": max(before - after, 0),
        "approver": approver_of(caller, change) if needs_approval else None,
    }
    return Result(data, draft=change)
