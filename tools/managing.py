"""What a manager drafts about a colleague whom their message mentions."""

from datetime import date
from typing import Literal

from data.approvals import delegations
from data.leave.requests import drafting, for_a_report
from tools.cards import NewSubject
from tools.registry import Caller, Result, tool
from tools.requests import NOT_SENT, the_one_mentioned


@tool(
    drafts=True,
    examples=[
        "delegate my approvals while I am away",
        "decides leave requests for me",
        "設定簽核代理人",
        "代我簽核假單",
    ],
)
def delegate_approvals(caller: Caller, start: date, end: date) -> Result:
    """For a manager: draft passing their decisions on leave to the one colleague whom their
    message @-mentions, from `start` to `end`."""
    delegations.require_manager(caller.records, caller.employee)
    delegate = the_one_mentioned(caller)
    draft = delegations.draft(caller.records, caller.employee, delegate, start, end)
    data = {"status": NOT_SENT, "delegate": delegate.name, "start": start, "end": end}
    card = NewSubject(kind="delegation", value=draft, store=delegations.keep_draft)
    return Result(data, cards=[card])


@tool(
    drafts=True,
    examples=[
        "my report phoned in sick",
        "called in sick this morning",
        "同仁來電請病假",
        "幫部屬登記病假",
    ],
)
def log_absence(
    caller: Caller,
    leave_type: str,
    start: date,
    end: date,
    part: Literal["morning", "afternoon"] | None = None,
) -> Result:
    """For a manager: draft leave for the one direct report whom their message @-mentions, such
    as someone who phoned in sick. Once it is confirmed, that person is told and can correct it."""
    report = the_one_mentioned(caller)
    wish = drafting.Wish(leave_type=leave_type, start=start, end=end, part=part or "day")
    leave = for_a_report.draft(caller.records, caller.employee, report, wish)
    # What it costs them is on the card, and is not for the model.
    return Result({"status": NOT_SENT, "for": report.name, "start": start, "end": end}, draft=leave)
