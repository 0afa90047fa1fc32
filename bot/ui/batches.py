"""Batches of leave for HR to enter in the HR system."""

from bot.ui.actions import Ending, SlowClick, slow_action
from bot.ui.cards import Button, Card, Change, Notice, Subject
from bot.ui.drawing import card
from data import people
from data.home.records import Records
from data.imports import exports
from data.language.words import Refusal, Text
from data.leave.hr_system import batches
from data.people.employee import Employee


@card("batch")
def batch_card(records: Records, batch_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    title = Text("Leave batch {n}", n=batch_id)
    if entered := batches.entered_on(records, batch_id):
        return Card(title, [Text("Marked as entered on {day}.", day=entered)])
    line = Text("Enter the file's rows in the HR system, then press the button.")
    button = Button(
        "batch_entered", Text("Mark as entered"), batches.button_id(records, batch_id), "primary"
    )
    return Card(title, [line], [button])


@slow_action(who=people.require_hr, lane="batches")
def batch_send(click: SlowClick) -> Ending:
    batch = batches.make(click.home, click.actor.employee_id)
    if batch is None:
        raise Refusal("The HR system has all the leave that I know of.")
    file = (
        f"leave-batch-{batch.id}.csv",
        exports.write(exports.Export(batches.COLUMNS, batch.rows), "csv"),
    )
    notice = Notice(click.actor, batch.warning, [Subject("batch", batch.id)], file=file)
    return lambda records: Change([notice] if people.is_hr(records, click.actor) else [])


@slow_action(who=people.require_hr, lane="batches")
def batch_entered(click: SlowClick) -> Ending:
    with click.home.read() as records:
        batch_id = batches.behind_button(records, click.id)
    batches.mark_entered(click.home, batch_id, click.actor.employee_id)
    return lambda _: Change(redraw=[Subject("batch", batch_id)])
