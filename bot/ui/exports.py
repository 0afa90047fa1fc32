"""The whole company as Excel files, for HR: payroll, the year's end, and the audit trail."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from functools import partial

from bot.ui.actions import Click, Ending, SlowClick, slow_action
from bot.ui.cards import Button, Card, Change, Notice
from bot.ui.forms import Field, Form, date_field
from bot.ui.year_end import headcount, with_totals
from data import people
from data.approvals import drafts
from data.conversations.languages import language_for
from data.exports import readable, spreadsheets, tables
from data.home.records import Records
from data.imports import freshness
from data.language.layout import line_by_line, warning
from data.language.words import Month, Refusal, Said, Text, in_each_language, span
from data.leave.calendar import DAY, Period, add_months
from data.leave.hr_system import payroll, payroll_files

MONTHS_BACK, YEARS_BACK = 24, 10
CLOSING_DAYS = 10  # This early in a month, payroll is still at work on the last one.

BUTTONS = [
    Button("payroll_send", Text("Leave for payroll")),
    Button("totals_send", Text("Leave totals")),
    Button("year_end_send", Text("Year-end list")),
    Button("closed_year_send", Text("A closed year's list")),
    Button("requests_send", Text("Other requests")),
    Button("audit_send", Text("Audit trail")),
]


def _month_form(click: Click) -> Form:
    today = click.records.today()
    months = [add_months(today.replace(day=1), n) for n in range(1, -MONTHS_BACK, -1)]
    month = Field(
        "month",
        Text("Month"),
        "choice",
        initial=f"{today - CLOSING_DAYS * DAY:%Y-%m}",
        options={f"{each:%Y-%m}": _month_names(each) for each in months},
        hint=Text("Approved leave by person and type, in days and hours."),
    )
    about = Text(
        "Send payroll the last file that you take for a month. Later files correct that one."
    )
    title, intro = Text("Leave for payroll"), [Card(None, [about])]
    return Form(title, [month], submit=Text("Send me the file"), intro=intro)


def _month_names(first_day: date) -> Said:
    """Always with the year, as the months on offer can span two."""
    return in_each_language(Month(first_day))


def _dates_form(click: Click, title: Text, about: Text, *, months: int) -> Form:
    today = click.records.today()
    since = Field("start", Text("First day"), "date", initial=str(add_months(today, -months)))
    until = Field("end", Text("Last day"), "date", initial=str(today))
    return Form(title, [since, until], submit=Text("Send me the file"), intro=[Card(None, [about])])


def _audit_form(click: Click) -> Form:
    about = Text("Who did what, and when. Confidential cases are left out.")
    return _dates_form(click, Text("Audit trail"), about, months=3)


def _totals_form(click: Click) -> Form:
    about = Text("Days, hours and spells of approved leave, by person and type.")
    return _dates_form(click, Text("Leave totals"), about, months=12)


@slow_action(who=people.require_hr, form=_month_form, lane="exports")
def payroll_send(click: SlowClick) -> Ending:
    month = payroll.month_of(click.fields.get("month", ""))
    with click.home.read() as records:
        file, undecided = payroll_files.make(records, month), payroll.undecided_in(records, month)
        today = records.today()
        sheets = {"payroll": tables.payroll(records, file)}
        if undecided:
            sheets["waiting"] = tables.waiting(records, undecided, month)
    names, away = _month_names(month.start), {line.employee_id for line in file.lines}
    text = Text("Nobody has approved leave in {month}.", month=names)
    if away:
        text = Text(
            "Leave for payroll, {month}: {people}.", month=names, people=headcount(len(away))
        )
    if undecided:
        waiting = Text(
            "Requests that still wait for a decision, and are not counted: {n}.", n=len(undecided)
        )
        text = line_by_line(text, warning(waiting))
    if any(line.is_payout and line.last_day >= today for line in file.lines):
        early = Text("Payouts that are not yet due may change. The next file corrects them.")
        text = line_by_line(text, warning(early))
    name, content = f"payroll-{month.start:%Y-%m}.xlsx", workbook_for(click, sheets)
    stored = payroll_files.store(click.home, file)
    return send_file(
        click, text, name, content, then=partial(payroll_files.mark_taken, file=stored)
    )


@slow_action(who=people.require_hr, form=_totals_form, lane="exports")
def totals_send(click: SlowClick) -> Ending:
    start, end = date_field(click.fields, "start"), date_field(click.fields, "end")
    drafts.check_range(start, end, longest=date.max - date.min)
    with click.home.read() as records:
        table = tables.totals_between(records, Period(start, end))
        has_figures = freshness.has_balances(records)
    away = headcount(len({row["employee_id"] for row in table.rows}))
    text = Text("Leave totals, {dates}: {people}.", dates=span(start, end), people=away)
    if has_figures:
        undated = Text("Leave that imported balances include without its dates is left out.")
        text = line_by_line(text, undated)
    name = f"totals-{start}-to-{end}.xlsx"
    return send_file(click, text, name, workbook_for(click, {"totals": table}))


@slow_action(who=people.require_hr, lane="exports")
def year_end_send(click: SlowClick) -> Ending:
    with click.home.read() as records:
        name = f"year-end-{records.today()}.xlsx"
        table = tables.year_end(records, people.everyone(records))
    text = with_totals(
        Text("Year-end list: who carries, loses or is owed what, as things stand today."), table
    )
    return send_file(click, text, name, workbook_for(click, {"year-end": table}))


@slow_action(who=people.require_hr, lane="exports")
def requests_send(click: SlowClick) -> Ending:
    with click.home.read() as records:
        name = f"requests-{records.today()}.xlsx"
        table = tables.requests(records, None, language_for(records, click.actor))
    text = Text("Requests other than leave, with what was filled in: {n}.", n=len(table.rows))
    return send_file(click, text, name, workbook_for(click, {"requests": table}))


def _year_form(click: Click) -> Form:
    this_year = click.records.today().year
    years = range(this_year, this_year - YEARS_BACK - 1, -1)
    year = Field(
        "year",
        Text("Year"),
        "choice",
        initial=str(this_year - 1),
        options={str(each): str(each) for each in years},
        hint=Text("Every leave year that ended in it, and everyone who left or moved."),
    )
    return Form(Text("Year-end list"), [year], submit=Text("Send me the file"))


@slow_action(who=people.require_hr, form=_year_form, lane="exports")
def closed_year_send(click: SlowClick) -> Ending:
    written = click.fields.get("year", "")
    if not re.fullmatch(r"(19|20)\d\d", written, re.ASCII):
        raise Refusal("Please choose one from the list.")
    with click.home.read() as records:
        table = tables.year_end(records, people.everyone(records), year=int(written))
        this_year = records.today().year
    if not table.rows:
        raise Refusal("I have no leave year on record that ended in {year}.", year=written)
    text = Text("Year-end list for {year}: who carried, lost or was owed what.", year=written)
    text = with_totals(text, table, is_over=int(written) < this_year)
    name = f"year-end-{written}.xlsx"
    return send_file(click, text, name, workbook_for(click, {"year-end": table}))


@slow_action(who=people.require_hr, form=_audit_form, lane="exports")
def audit_send(click: SlowClick) -> Ending:
    start, end = date_field(click.fields, "start"), date_field(click.fields, "end")
    drafts.check_range(start, end, longest=date.max - date.min)
    with click.home.read() as records:
        table = tables.audit_for_hr(records, click.actor.office, start, end)
    text = Text(
        "Who did what, and when: {dates}. Confidential cases are left out.", dates=span(start, end)
    )
    name = f"audit-{start}-to-{end}.xlsx"
    return send_file(click, text, name, workbook_for(click, {"audit": table}))


def workbook_for(click: SlowClick, tables: Mapping[str, spreadsheets.Export]) -> bytes:
    """A sheet for each subject, in the words and language of whoever clicked."""
    with click.home.read() as records:
        language = language_for(records, click.actor)
        sheets = [readable.sheet(records, subject, table) for subject, table in tables.items()]
    return spreadsheets.write_sheets(sheets, language)


def send_file(
    click: SlowClick,
    text: Text | None,
    name: str,
    content: bytes,
    *,
    about: str | None = None,
    then: Callable[[Records], None] = lambda records: None,
) -> Ending:
    """To whoever clicked, if they are still in HR once it is made. It is audited."""

    def send(records: Records) -> Change:
        try:
            people.require_hr(records, click.actor)
        except Refusal as refusal:
            return Change([Notice(click.actor, refusal.text)])
        records.audit(click.actor.employee_id, "exported", about, name)
        then(records)
        return Change([Notice(click.actor, text, file=(name, content))])

    return send
