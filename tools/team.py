"""What a person may know of their team."""

from datetime import date, timedelta
from fractions import Fraction

from data import people
from data.home.company import ANNUAL
from data.language.words import Refusal, Text, quantity, span
from data.leave import approvers, drafting
from data.leave.loading import ledger_of
from data.leave.team import absences
from data.people import overtime
from data.people.employee import Employee
from tools.registry import Caller, Result, tool
from tools.requests import MOST_LISTED

SOON = timedelta(days=90)
NEAR_THE_LIMIT = Fraction(4, 5)


@tool(
    examples=[
        "who is out",
        "who is off",
        "who is on leave",
        "who in my team is away",
        "誰請假",
        "團隊有誰休假",
        "有誰不在",
    ]
)
def who_is_out(caller: Caller, start: date, end: date) -> Result:
    """Who in the asker's team is away between two dates, at most three months apart. It gives
    names and dates, and never the reason."""
    drafting.check_range(start, end, timedelta(days=93))
    away = absences(caller.records, people.team_of(caller.records, caller.employee), start, end)
    nobody = Text("Nobody in your team is away: {dates}.", dates=span(start, end))
    return Result({"away": away}, [absence.text for absence in away] or [nobody])


@tool(
    examples=[
        "give me an overview of my team",
        "what requests are waiting for my approval",
        "how are my direct reports doing",
        "我的團隊概況",
        "有哪些假單等我簽核",
        "部屬的狀況",
    ]
)
def get_team_overview(caller: Caller) -> Result:
    """For a manager, about their direct reports only: requests that wait for a decision, annual
    leave that is about to expire, and overtime near the limit."""
    records, manager = caller.records, caller.employee
    reports = {report.employee_id: report for report in people.reports_of(records, manager)}
    if not reports:
        raise Refusal("This is for managers, and nobody reports to you.")
    waiting = [x for x in approvers.waiting_for(records, manager) if x.employee_id in reports]
    expiring = [entry for report in reports.values() for entry in _expiring(caller, report)]
    worked = {
        r.name: overtime.in_month(records, r, f"{caller.today:%Y-%m}") for r in reports.values()
    }
    near = {
        name: o
        for name, o in worked.items()
        if o.limit and (o.hours or 0) >= o.limit * NEAR_THE_LIMIT
    }
    data = {
        "direct_reports": [report.name for report in reports.values()],
        "waiting_requests": [
            {"name": reports[x.employee_id].name, "start": x.start, "end": x.end, "days": x.cost}
            for x in waiting
        ],
        "leave_about_to_expire": [
            {"name": name, "days": days, "use_by": by} for name, days, by in expiring
        ],
        "overtime_near_limit": [{"name": name} | vars(o) for name, o in near.items()],
    }
    figures = [
        Text(
            "Direct reports: {n}. Requests waiting: {waiting}.",
            n=len(reports),
            waiting=len(waiting),
        ),
        *(
            Text(
                "{name}: {n} of annual leave to use by {day}.", name=name, n=quantity(days), day=by
            )
            for name, days, by in expiring
        ),
        *(
            Text(
                "{name}: {n} of {limit} hours of overtime, as of {day}.",
                name=name,
                n=o.hours,
                limit=o.limit,
                day=o.as_of,
            )
            for name, o in near.items()
        ),
    ]
    return Result(data, figures, requests=waiting[:MOST_LISTED])


def _expiring(caller: Caller, report: Employee) -> list[tuple[str, Fraction, date]]:
    balance = ledger_of(caller.records, report).balance(ANNUAL)
    expires = balance.snapshot.expires if balance.snapshot else None
    found = [
        (balance.expiring, expires or date.max),
        ((balance.remaining or 0) - balance.expiring, balance.period.end),
    ]
    return [(report.name, days, by) for days, by in found if days > 0 and by <= caller.today + SOON]
