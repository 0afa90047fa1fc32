"""Changing leave that has been asked for."""

from datetime import date

from data.language.words import Refusal
from data.leave import amending, approvers, changes
from data.leave.request import Leave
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
    """Draft giving back the asker's leave from `start` to `end`: the days that they will work
    after all, or logged by mistake. The rest of that leave stands."""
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
    """Draft extending or moving one of the asker's requests, as one change. `now_on` is any day
    of leave in it as it stands. `start` and `end` are all of its new dates, with times as in
    request_leave. If you do not know its dates, call list_my_leave first."""
    found = amending.leave_between(caller.ledger, now_on, now_on)
    if len(found) > 1:
        raise Refusal("You have more than one request on that day. Use “Change dates” on its card.")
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
