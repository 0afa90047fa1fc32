"""The card for a subject, as the records have it now."""

from bot.ui.cards import Button, Card, Subject
from bot.ui.leave_card import leave_card
from data import people
from data.home.records import Records
from data.imports import uploads
from data.language.words import Refusal, Text
from data.leave import batches, storage
from data.people.employee import Employee
from data.support import cases


def draw(records: Records, subject: Subject, viewer: Employee | None) -> Card:
    """With no viewer, the card is for HR's channel."""
    try:
        if subject.kind == "case":
            return _case(records, cases.get(records, subject.id), viewer)
        if viewer is None or not people.is_current(records, viewer):
            raise Refusal("This request is no longer with you.")
        if subject.kind == "leave":
            return leave_card(records, storage.get(records, subject.id), viewer)
        people.require_hr(records, viewer)
        if subject.kind == "batch":
            return _batch(records, subject.id)
        return _upload(uploads.get(records, viewer, subject.id))
    except Refusal as refusal:
        return Card(None, [refusal.text])


def _case(records: Records, case: cases.Case, viewer: Employee | None) -> Card:
    author = people.get(records, case.employee_id)
    is_own = viewer is not None and viewer.employee_id == author.employee_id
    if not is_own and not (cases.may_handle(records, viewer, case) if viewer else case.channel):
        raise Refusal("This request is no longer with you.")
    if case.status == "discarded":
        return Card(None, [Text("Discarded")])
    to: object = [people.get(records, recipient).name for recipient in case.recipients]
    if case.channel:
        to = Text("HR's private channel")
    owner = people.find(records, case.owner)
    status = {
        "draft": Text("Not sent yet. This text and your name would go to: {names}", names=to),
        "open": Text("Sent to: {names}", names=to),
        "taken": Text("{name} has this.", name=owner and owner.name),
        "closed": Text("Closed by {name}", name=owner and owner.name),
    }[case.status]
    buttons = []
    if case.status == "draft":
        buttons = [
            Button("case_send", Text("Send"), case.id, "primary"),
            Button("case_discard", Text("Discard"), case.id),
        ]
    elif not is_own and case.status != "closed":
        buttons = [Button("case_take", Text("Take it"), case.id, "primary")] * (
            case.status == "open"
        )
        buttons.append(Button("case_close", Text("Close"), case.id))
    if case.sensitive:
        title = Text("Confidential message from {name}", name=author.name)
    else:
        title = Text("Message for HR from {name}", name=author.name)
    return Card(title, [case.summary or Text("(The text has been erased.)"), status], buttons)


def _batch(records: Records, batch_id: int) -> Card:
    title = Text("Leave batch {n}", n=batch_id)
    if entered := batches.entered_on(records, batch_id):
        return Card(title, [Text("Marked as entered on {day}.", day=entered)])
    line = Text("Enter the file's rows in the HR system, then press the button.")
    return Card(
        title, [line], [Button("batch_entered", Text("Mark as entered"), batch_id, "primary")]
    )


def _upload(upload: uploads.Upload) -> Card:
    buttons = [Button("import_apply", Text("Apply"), upload.id, "primary")] * bool(
        upload.fingerprint
    )
    buttons += [
        Button("import_options", Text("Options…"), upload.id),
        Button("import_discard", Text("Discard"), upload.id),
    ]
    if upload.fingerprint:
        return Card(Text("Preview of {name}", name=upload.name), upload.preview, buttons)
    hint = Text("Nothing was imported. Each --option is a field under Options.")
    return Card(
        Text("{name} cannot be imported yet", name=upload.name), [*upload.preview, hint], buttons
    )
