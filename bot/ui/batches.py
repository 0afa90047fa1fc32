"""Batches of leave for HR to enter in the HR system."""

from datetime import date
from fractions import Fraction

from bot.ui.actions import Ending, SlowClick, slow_action
from bot.ui.cards import Button, Card, Change, Notice, Subject, Table
from bot.ui.drawing import card
from bot.ui.exports import send_file, workbook_for
from data import people
from data.exports import spreadsheets
from data.exports.readable import Lookup, Row
from data.home.records import Records
from data.language.layout import showing, warning
from data.language.words import Refusal, Text, quantity, span
from data.leave.hr_system import batches
from data.people.employee import Employee

MOST_ROWS = 10


@card("batch")
def batch_card(records: Records, batch_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    if entered := batches.entered_on(records, batch_id):
        return Card(
            Text("Batch {n} is in the HR system", n=batch_id),
            status="done",
            small_print=[Text("Marked as entered on {day}.", day=entered)],
        )
    rows, count = batches.first_rows(records, batch_id, MOST_ROWS)
    lookup, value = Lookup(records), batches.button_id(records, batch_id)
    sure = Text("Is all of this batch in the HR system? This cannot be undone.")
    small_print = [
        Text("Leave batch {n}", n=batch_id),
        Text("If your HR system imports files, use the CSV"),
    ]
    if count > len(rows):
        small_print.append(showing(len(rows), of=count))
    return Card(
        Text("Enter this leave in the HR system"),
        buttons=[
            Button("batch_entered", Text("Mark as entered"), value, "primary", warning=sure),
            Button("batch_in_excel", Text("Get it in Excel"), value),
        ],
        status="waiting",
        table=Table(
            [Text("Employee"), Text("Leave"), Text("Date")], [_line(row, lookup) for row in rows]
        ),
        small_print=small_print,
    )


def _line(row: Row, lookup: Lookup) -> list[object]:
    days = row["amount"]
    amount = quantity(Fraction(days))
    if row["part"]:
        amount = Text("morning") if row["part"] == "morning" else Text("afternoon")
        if days > 1 / 2:
            amount = Text("{line} ({details})", line=quantity(Fraction(days)), details=amount)
    elif lookup.is_by_the_hour(row, days) and (hours := lookup.hours(row, days)):
        amount = quantity(Fraction(hours), "hours")
    what = Text("{type}, {amount}", type=lookup.leave_type(row).names, amount=amount)
    if row["status"] == "cancelled":
        what = Text("🚫 Remove: {leave}", leave=what)
    dates = span(date.fromisoformat(row["start"]), date.fromisoformat(row["end"]))
    return [lookup.name(row["employee_id"]) or row["employee_id"], what, dates]


@slow_action(who=people.require_hr, lane="batches")
def batch_send(click: SlowClick) -> Ending:
    batch = batches.make(click.home, click.actor.employee_id)
    if batch is None:
        raise Refusal("The HR system has all the leave that I know of.")
    file = (
        f"leave-batch-{batch.id}.csv",
        spreadsheets.write(spreadsheets.Export(batches.COLUMNS, batch.rows), "csv"),
    )
    text = warning(batch.warning) if batch.warning else None
    notice = Notice(click.actor, text, [Subject("batch", batch.id)], file=file)
    return lambda records: Change([notice] if people.is_hr(records, click.actor) else [])


@slow_action(who=people.require_hr, lane="batches")
def batch_in_excel(click: SlowClick) -> Ending:
    """For entering by hand. The CSV file keeps the columns that an HR system's import expects."""
    with click.home.read() as records:
        batch = batches.get(records, batches.behind_button(records, click.id))
    content = workbook_for(click, {"batch": spreadsheets.Export(batches.COLUMNS, batch.rows)})
    return send_file(click, None, f"leave-batch-{batch.id}.xlsx", content)


@slow_action(who=people.require_hr, lane="batches")
def batch_entered(click: SlowClick) -> Ending:
    with click.home.read() as records:
        batch_id = batches.behind_button(records, click.id)
    batches.mark_entered(click.home, batch_id, click.actor.employee_id)
    return lambda _: Change(redraw=[Subject("batch", batch_id)])
