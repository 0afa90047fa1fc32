"""Asking for something other than leave, and seeing what was asked for. No field gets here."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

from data.language.layout import showing
from data.language.words import Text
from data.requests import drafting, storage
from data.requests.storage import Request
from tools.cards import NewSubject, Subject
from tools.registry import Caller, Result, tool
from tools.requests import MOST_LISTED, NOT_SENT

_NEEDS_ITS_FORM = "draft: the asker must first fill in its form, with the button on its card"


@tool(drafts=True, examples=["I need an employment letter", "我要申請在職證明"])
def draft_request(
    caller: Caller,
    kind: str,
    start: date | None = None,
    end: date | None = None,
    hours: float | None = None,
    as_leave: bool = False,
) -> Result:
    """Draft one of the context's "Other requests" for the asker, only when they ask for it.
    Overtime takes one day as `start`, its `hours`, and `as_leave` if they want time off in lieu
    and not pay. Working elsewhere takes `start` and `end`. They type anything else into a form
    that you do not see, so do not ask for it."""
    records, author = caller.records, caller.employee
    request = replace(drafting.blank(records, author, kind), language=caller.language)
    if request.is_working_time:
        request = replace(request, start=start or end, end=end or start)
    if request.does == "overtime":
        exact = None if hours is None else Fraction(hours).limit_denominator(600)
        request = replace(request, hours=exact, as_leave=as_leave)
    request = drafting.checked(records, author, request)
    status = NOT_SENT if drafting.is_complete(records, author, request) else _NEEDS_ITS_FORM
    card = NewSubject(kind="request", value=request, store=storage.save)
    return Result(_row(request) | {"status": status}, cards=[card])


@tool(examples=["was my overtime request approved", "is my letter ready", "我的加班申請核准了嗎"])
def list_my_requests(caller: Caller) -> Result:
    """The asker's requests other than leave, with their status: those that wait, and then the
    latest. They are shown under your answer, each with a ⋮ menu to reply or withdraw."""
    sent = storage.sent_by(caller.records, caller.employee.employee_id)
    sent.sort(key=lambda request: (request.status != "waiting", -request.id))
    listed, figures = sent[:MOST_LISTED], []
    if not sent:
        figures = [Text("You have no requests other than leave.")]
    elif len(sent) > len(listed):
        figures = [showing(len(listed), of=len(sent))]
    data = {"requests": [_row(request) | {"sent_on": request.sent_on} for request in listed]}
    return Result(data, figures, cards=[Subject("request", request.id) for request in listed])


def _row(request: Request) -> dict[str, object]:
    row = {"kind": request.kind, "status": request.status, "decided_by": request.route}
    dates = {"start": request.start, "end": request.end} if request.start else {}
    hours = {"hours": request.hours, "as_leave": request.as_leave} if request.hours else {}
    return {**row, **dates, **hours}
