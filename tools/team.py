"""What a person may know of their team. For HR, that is the whole company."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from data import people
from data.approvals import drafts
from data.home.company import ANNUAL
from data.home.records import Records
from data.language.layout import Fact, Table, showing
from data.language.words import Refusal, Text, span
from data.leave.away import elsewhere, team
from data.leave.balance.ledger import Ledger
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers, discretion
from data.people import overtime
from data.people.employee import Employee
from tools.cards import Subject
from tools.figures import SOON, about_to_expire
from tools.panels import Panel
from tools.registry import Caller, Result, tool
from tools.requests import MOST_LISTED

MOST_AWAY = 50  # People in one answer.
MOST_ROWS = 25  # In each of HR's lists.
MOST_BALANCES = 2000  # Worked out while HR waits for an answer.
WEEK_AHEAD = timedelta(days=6)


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
    """Who is away between two dates, at most three months apart: in the asker's team and among
    everyone under them or, if the asker is in HR, in the whole company. It gives names and dates,
    and never the reason. Those who are working elsewhere are not away, and are listed apart. For
    a colleague whom the message names, call where_is."""
    drafts.check_range(start, end, timedelta(days=93))
    records, dates = caller.records, span(start, end)
    if people.is_hr(records, caller.employee):
        away, others = team.in_the_company(records, start, end, MOST_AWAY)
        nobody = Text("Nobody in the company is away: {dates}.", dates=dates)
        data = {"away": away, "covers": "the whole company", "people_not_listed": others}
    else:
        away, others = team.in_their_teams(records, caller.employee, start, end, MOST_AWAY)
        nobody = Text("Nobody in your team is away: {dates}.", dates=dates)
        data = {"away": away, "people_not_listed": others} if others else {"away": away}
    lines = [absence.text for absence in away]
    if others:
        lines.insert(
            0, Text("These are the first {n} people of {all}.", n=MOST_AWAY, all=MOST_AWAY + others)
        )
    stays = team.working_elsewhere(records, caller.employee, start, end)
    if stays:
        data["at_work_but_elsewhere"] = stays
    return Result(data, [*(lines or [nobody]), *elsewhere.in_a_line(stays)])


@dataclass
class _Findings:
    """Rows for the model, and the same for the table under its answer."""

    about: Text
    rows: list[dict[str, object]] = field(default_factory=list)
    shown: list[list[object]] = field(default_factory=list)

    def add(self, row: dict[str, object], detail: Text, about: Text | None = None) -> None:
        self.rows.append(row)
        self.shown.append([row["name"], about or self.about, detail])

    def cut_to(self, most: int) -> list[Text]:
        """Returns a line that says so, if any were cut."""
        found = len(self.rows)
        if found <= most:
            return []
        self.rows, self.shown = self.rows[:most], self.shown[:most]
        return [Text("{label}: {value}", label=self.about, value=showing(most, of=found))]


@tool(
    examples=[
        "give me an overview of my team",
        "what requests are waiting for my approval",
        "how are my direct reports doing",
        "give me an overview of the company",
        "我的團隊概況",
        "有哪些假單等我簽核",
        "部屬的狀況",
        "全公司的請假概況",
    ]
)
def get_team_overview(caller: Caller) -> Result:
    """For a manager about their direct reports, or for HR about everyone: requests that wait for
    a decision, leave that is about to expire, and overtime near the limit. For a manager, also who
    is away in the next seven days, among everyone under them."""
    records, asker = caller.records, caller.employee
    reports, is_hr = people.reports_of(records, asker), people.is_hr(records, asker)
    if not (reports or is_hr):
        raise Refusal("This is for managers, and nobody reports to you.")
    covered = {person.employee_id: person for person in reports}
    if is_hr:
        covered |= {person.employee_id: person for person in people.current(records)}
    others = list(covered.values())[len(reports) :]
    waiting = [x for x in approvers.waiting_for(records, asker) if x.employee_id in covered]

    month = f"{caller.today:%Y-%m}"
    expiring = _Findings(Text("Annual leave to use"))
    other_expiring = _Findings(Text("Other leave to use"))
    near_the_limit = _Findings(Text("Overtime this month"))
    notes = []
    for report in reports:
        try:
            ledger = discretion.for_a_manager(ledger_of(records, report))
            _add_with_figures(records, ledger, month, expiring, near_the_limit)
            _add_other_leave(ledger, other_expiring)
        except Refusal as refusal:
            notes.append(Text("{name}: {why}", name=report.name, why=refusal.text))
    if is_hr:
        notes += _add_names_only(records, others, month, expiring, near_the_limit)
        notes += expiring.cut_to(MOST_ROWS + len(reports))
        notes += near_the_limit.cut_to(MOST_ROWS + len(reports))
    data: dict[str, object] = {
        "direct_reports": [report.name for report in reports],
        "waiting_requests": [
            _waiting_row(covered[x.employee_id].name, x)
            for x in (waiting[:MOST_ROWS] if is_hr else waiting)
        ],
        "leave_about_to_expire": expiring.rows,
        "other_leave_about_to_expire": other_expiring.rows,
        "overtime_near_limit": near_the_limit.rows,
    }
    if reports:
        last_day = caller.today + WEEK_AHEAD
        away, more = team.in_their_teams(
            records, asker, caller.today, last_day, MOST_ROWS, peers=False
        )
        data |= {"away_in_the_next_7_days": away, "people_away_not_listed": more}
        notes.insert(0, _away_soon(away, more))
    rows = [*near_the_limit.shown, *expiring.shown, *other_expiring.shown]
    headings = [Text("Employee"), Text("To watch"), Text("Details")]
    panel = Panel(
        fields=[
            Fact(Text("People in the company") if is_hr else Text("Direct reports"), len(covered)),
            Fact(Text("Requests waiting"), len(waiting)),
        ],
        notes=notes,
        table=Table(headings, rows) if rows else None,
        small_print=[Text("Mention someone with @ to see their figures.")] if rows else [],
    )
    return Result(data, [panel], cards=[Subject("leave", x.id) for x in waiting[:MOST_LISTED]])


def _away_soon(away: list[team.Absence], more: int) -> Text:
    if not away:
        return Text("Nobody under you is away in the next 7 days.")
    names: object = [absence.in_brief for absence in away]
    if more:
        names = Text("{names} and {n} more", names=names, n=more)
    return Text("Away in the next 7 days: {names}", names=names)


def _waiting_row(name: str, leave: Leave) -> dict[str, object]:
    row: dict[str, object] = {
        "name": name,
        "start": leave.start,
        "end": leave.end,
        "days": leave.cost,
    }
    if leave.amends:
        row["change"] = (
            "new dates; `days` is what it adds" if leave.is_move else "giving these back"
        )
    return row


def _add_with_figures(
    records: Records, ledger: Ledger, month: str, expiring: _Findings, near_the_limit: _Findings
) -> None:
    name = ledger.employee.name
    for lapse in about_to_expire(ledger):
        expiring.add(
            {"name": name, "days": lapse.days, "use_by": lapse.last_day},
            Text("{n} by {day}", n=ledger.show(ANNUAL, lapse.days), day=lapse.last_day),
        )
    worked = overtime.in_month(records, ledger.employee, month)
    if worked.is_near_the_limit:
        near_the_limit.add(
            {"name": name} | worked.figures,
            Text(
                "{n} of {limit} hours, {when}", n=worked.hours, limit=worked.limit, when=worked.when
            ),
        )


def _add_other_leave(ledger: Ledger, expiring: _Findings) -> None:
    name = ledger.employee.name
    for key, kind in ledger.office.leave_types.items():
        if key == ANNUAL or not discretion.sees_balance(ledger.office, key):
            continue
        for lapse in ledger.balance(key).lapsing:
            if lapse.last_day <= ledger.today + SOON:
                expiring.add(
                    {"name": name, "leave_type": key, "days": lapse.days, "use_by": lapse.last_day},
                    Text("{n} by {day}", n=ledger.show(key, lapse.days), day=lapse.last_day),
                    Text("{leave_type} to use", leave_type=kind.names),
                )


def _add_names_only(
    records: Records,
    staff: list[Employee],
    month: str,
    expiring: _Findings,
    near_the_limit: _Findings,
) -> list[Text]:
    """The amounts stay on each person's card, away from the model. Returns what HR should know
    of these lists."""
    staff = [person for person in staff if person.office in records.company.offices]
    with_hours = overtime.people_with_hours_in(records, month)
    for person in staff:
        if (
            person.employee_id in with_hours
            and overtime.in_month(records, person, month).is_near_the_limit
        ):
            row: dict[str, object] = {"name": person.name, "month": month}
            near_the_limit.add(row, Text("near or over the limit"))
    if len(staff) > MOST_BALANCES:
        return [Text("With this many people, see the year-end list for leave about to expire.")]
    due = []
    for person in staff:
        if lapses := about_to_expire(ledger_of(records, person)):
            due.append((min(lapse.last_day for lapse in lapses), person.name))
    for day, name in sorted(due):
        expiring.add({"name": name, "use_by": day}, Text("by {day}", day=day))
    return []
