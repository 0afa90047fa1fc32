"""What a person may know of their team."""

from datetime import date, timedelta
from fractions import Fraction

from data import people
from data.home.company import ANNUAL
from data.language.words import Refusal, Text, quantity, span
from data.leave import approvers, drafting
from data.leave.balance.walk import Lapse
from data.leave.ledger import Ledger
from data.leave.loading import ledger_of
from data.leave.team import absences
from data.people import overtime
from tools.cards import Subject
from tools.figures import SOON
from tools.registry import Caller, Result, tool
from tools.requests import MOST_LISTED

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
    expiring, near_the_limit = [], []
    figures = [
        Text(
            "Direct reports: {n}. Requests waiting: {waiting}.",
            n=len(reports),
            waiting=len(waiting),
        )
    ]
    for report in reports.values():
        try:
            lapses = _about_to_expire(ledger_of(records, report))
            worked = overtime.in_month(records, report, f"{caller.today:%Y-%m}")
        except Refusal as refusal:
            figures.append(Text("{name}: {why}", name=report.name, why=refusal.text))
            continue
        for lapse in lapses:
            expiring.append({"name": report.name, "days": lapse.days, "use_by": lapse.last_day})
            figures.append(
                Text(
                    "{name}: {n} of annual leave to use by {day}.",
                    name=report.name,
                    n=quantity(lapse.days),
                    day=lapse.last_day,
                )
            )
        if worked.limit and (worked.hours or 0) >= worked.limit * NEAR_THE_LIMIT:
            near_the_limit.append({"name": report.name} | vars(worked))
            figures.append(
                Text(
                    "{name}: {n} of {limit} hours of overtime, as of {day}.",
                    name=report.name,
                    n=worked.hours,
                    limit=worked.limit,
                    day=worked.as_of,
                )
            )
    data = {
        "direct_reports": [report.name for report in reports.values()],
        "waiting_requests": [
            {"name": reports[x.employee_id].name, "start": x.start, "end": x.end, "days": x.cost}
            for x in waiting
        ],
        "leave_about_to_expire": expiring,
        "overtime_near_limit": near_the_limit,
    }
    return Result(data, figures, cards=[Subject("leave", x.id) for x in waiting[:MOST_LISTED]])


def _about_to_expire(ledger: Ledger) -> list[Lapse]:
    balance = ledger.balance(ANNUAL)
    lapses = list(balance.lapsing)
    if ledger.office.annual_leave.carry_over_days is None:
        # With no rule, none of the rest is known to outlast the year.
        rest = (balance.remaining or 0) - sum((lapse.days for lapse in lapses), Fraction())
        if rest > 0:
            lapses.append(Lapse(balance.period.end, rest))
    return [lapse for lapse in lapses if lapse.last_day <= ledger.today + SOON]
