"""What a manager drafts about a colleague whom their message names."""

from datetime import date
from typing import Literal

from data.approvals import delegations
from data.leave.requests import drafting, for_a_report
from data.people.employee import Employee
from tools.cards import NewSubject
from tools.people import reports_named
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
    message @-mentions, or the direct report whom it names, from `start` to `end`."""
    delegations.require_manager(caller.records, caller.employee)
    delegate = _the_one_meant(caller)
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
    """For a manager: draft leave for the one direct report whom their message names, with or
    without @, such as someone who phoned in sick. Once it is confirmed, that person is told and can
    correct it."""
    report = _the_one_meant(caller)
    wish = drafting.Wish(leave_type=leave_type, start=start, end=end, part=part or "day")
    leave = for_a_report.draft(caller.records, caller.employee, report, wish)
    # What it costs them is on the card, and is not for the model.
    return Result({"status": NOT_SENT, "for": report.name, "start": start, "end": end}, draft=leave)


def _the_one_meant(caller: Caller) -> Employee:
    """A report's bare name will do, if the message names nobody else."""
    reports = reports_named(caller)
    names_others = caller.mentioned or len(caller.bare_names) > len(reports)
    if len(set(reports)) == 1 and not names_others:
        return reports[0]
    return the_one_mentioned(caller)
