"""Asking for leave, and seeing what was asked for."""

from datetime import date, timedelta
from fractions import Fraction
from typing import Literal, get_args

from data.approvals import colleagues
from data.language.layout import showing
from data.language.words import Refusal, Text
from data.leave.request import Event, Leave
from data.leave.requests import approvers, drafting
from data.leave.requests.effects import effects
from data.people.employee import Employee
from tools import left_after
from tools.cards import Subject
from tools.leave import skipped_days
from tools.registry import Caller, Result, tool

Weekday = Literal["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]

MOST_LISTED = 12
NOT_SENT = "draft: not sent until the asker presses the button on its card"


@tool(
    drafts=True,
    examples=[
        "book annual leave for me",
        "book me a day off",
        "I want to take leave",
        "I would like to request a day off",
        "log sick leave for me",
        "我要請假",
        "幫我請特休",
        "我想請半天假",
        "請一天病假",
    ],
)
def request_leave(
    caller: Caller,
    leave_type: str,
    start: date,
    end: date,
    part: Literal["morning", "afternoon"] | None = None,
    hours: float | None = None,
    note: str = "",
    start_time: str = "",
    end_time: str = "",
    stand_in: bool | None = None,
    case: str = "",
    event_date: date | None = None,
    new_event: bool = False,
    only_on: list[Weekday] | None = None,
) -> Result:
    """Draft a leave request for the asker, only when they ask to take or log leave. Nothing is sent
    until they press the button on the card under your answer. `start` and `end` are both days away.
    `part` applies to every day in the range; `hours` is for a single date. `note` is for the
    approver: include one only if they ask you to. If it starts or ends during a day, give
    `start_time` or `end_time` as HH:MM, or as "midday" for a half day. A colleague whom the message
    @-mentions becomes their stand-in, unless `stand_in` is false. For a marriage, birth or death,
    pass on what they said: its `event_date`, the `case` (such as who died), and `new_event` if it
    is not the one that their earlier leave was for. For "every Friday in July", make one request
    for the whole range, with `only_on`."""
    ledger = caller.ledger
    wish = drafting.Wish(
        leave_type=leave_type,
        start=start,
        end=end,
        part=part or "day",
        hours=None if hours is None else Fraction(hours).limit_denominator(600),
        start_time=start_time,
        end_time=end_time,
        only_on=tuple(sorted({get_args(Weekday).index(day) for day in only_on or ()})),
        note=note,
        stand_in=_stand_in(caller, is_named=stand_in),
        event=Event(is_new=new_event, on=event_date, case=case or None),
    )
    leave = drafting.draft(
        ledger, wish, backdate_days=caller.records.company.requests.backdate_days
    )
    is_told = not approvers.needs_approval(caller.records, ledger, leave)
    data = {
        "status": NOT_SENT,
        "leave_type": leave.leave_type,
        "start": leave.start,
        "end": leave.end,
        "days": leave.cost,
        "skipped": [] if only_on else skipped_days(caller, start, end, leave.kept),
        "balances": left_after.rows(effects(ledger, leave, reserve_pending=True)),
        "only_told" if is_told else "approver": approver_of(caller, leave),
    }
    if only_on:
        data["dates"] = [day.on for day in leave.kept]
    if approvers.needs_two(caller.records, ledger, leave):
        data["second_approver"] = "HR"
    return Result(data, draft=leave)


def approver_of(caller: Caller, leave: Leave) -> str:
    deciders = approvers.who_decides(caller.records, leave)
    if deciders.manager is None:
        return "HR"
    is_asked = approvers.needs_approval(caller.records, caller.ledger, leave)
    return deciders.people[0].name if is_asked else deciders.manager.name


def the_one_mentioned(caller: Caller) -> Employee:
    others = _colleagues_mentioned(caller) or caller.mentioned
    if len(others) != 1:
        raise Refusal("Please @-mention the one colleague whom you mean, in the same message.")
    return others[0]


def _colleagues_mentioned(caller: Caller) -> list[Employee]:
    return [x for x in caller.mentioned if x.employee_id != caller.employee.employee_id]


def _stand_in(caller: Caller, *, is_named: bool | None) -> str | None:
    if is_named is None:  # In a hard conversation, a name is more likely whom it is about.
        is_named = len(_colleagues_mentioned(caller)) == 1 and not caller.is_sensitive
    if not is_named:
        return None
    return colleagues.to_act_for(caller.records, caller.employee, the_one_mentioned(caller))


@tool(
    examples=[
        "show my leave requests",
        "was my leave request approved",
        "what is the status of my request",
        "what leave have I booked",
        "cancel my leave",
        "我的假單",
        "我的假核准了嗎",
        "我的請假紀錄",
        "取消我的假",
    ]
)
def list_my_leave(caller: Caller) -> Result:
    """The asker's leave requests from the last year onward, with their status. The nearest are
    shown under your answer, each with a ⋮ menu to cancel or change it."""
    since = caller.today - timedelta(days=366)
    leave = [x for x in caller.ledger.leave if x.end >= since and x.status != "replaced"]
    leave.sort(key=lambda x: (not x.holds_days, x.end < caller.today, abs(x.start - caller.today)))
    rows = [
        {
            "request_id": x.reference,
            "leave_type": x.leave_type,
            "start": x.start,
            "end": x.end,
            "part": x.part,
            "days": x.cost,
            "status": "change pending" if x.amends else x.status,
        }
        for x in leave[:100]
    ]
    figures = [] if leave else [Text("You have no leave requests that I know of.")]
    if len(leave) > MOST_LISTED:
        figures = [showing(MOST_LISTED, of=len(leave))]
    cards = [Subject("leave", x.id) for x in leave[:MOST_LISTED]]
    data: dict[str, object] = {"requests": rows}
    if len(leave) > len(rows):
        data["not_listed"] = len(leave) - len(rows)
    return Result(data, figures, cards=cards)
