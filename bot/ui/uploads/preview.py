"""A file's preview, and applying or discarding it."""

from pathlib import PurePath

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Button, Card, Change, Notice, Subject
from bot.ui.drawing import card
from data import people
from data.conversations.languages import language_for
from data.home.records import Records
from data.imports import uploads
from data.imports.uploads import Upload
from data.language.words import Refusal, Text, say
from data.people.employee import Employee

LANE = "imports"  # An import can take a while, and should not hold up the same person's approvals.


@card("upload")
def upload_card(records: Records, upload_id: int, viewer: Employee) -> Card:
    if uploads.answer_to(records, viewer, upload_id):
        return Card(None)
    upload = uploads.get(records, viewer, upload_id)
    asked_above = upload.question.why if upload.question else ""
    lines = [line for line in upload.preview if not (asked_above and line.endswith(asked_above))]
    buttons = [Button("import_discard", Text("Discard"), upload.id)]
    if not (upload.question and upload.question.dates):  # Its date picker is that same action.
        buttons.insert(0, Button("import_options", Text("Read it differently…"), upload.id))
    if upload.fingerprint:
        apply = Button("import_apply", Text("Apply"), upload.id, "primary")
        return Card(Text("Preview of {name}", name=upload.name), lines, [apply, *buttons])
    title = Text("{name} cannot be imported yet", name=upload.name)
    hint = Text("Nothing was imported. Correct the file, and send it again.")
    return Card(title, [*lines, hint], buttons)


def show(records: Records, owner: Employee, result: Upload | Text) -> Change:
    """Send the question at hand and the preview as cards, or else say what became of the file."""
    if isinstance(result, Text):
        return Change([Notice(owner, result)])
    try:
        people.require_hr(records, owner)  # Reading the file may have taken minutes.
    except Refusal as refusal:
        return Change([Notice(owner, refusal.text)])
    upload_id = uploads.keep(records, owner, result)
    subjects = []
    if result.question:
        subjects.append(Subject("upload_doubt" if result.preview else "upload_question", upload_id))
    if result.preview:
        subjects.append(Subject("upload", upload_id))
    file = None
    if result.in_full:
        name = Text("{name} - full preview.txt", name=PurePath(result.name).stem[:70])
        file = say(name, language_for(records, owner)), result.in_full.encode()
    return Change([Notice(owner, None, subjects, file=file)])


def read_again(
    click: SlowClick, upload: Upload, *, apply: bool = False, answered: str | None = None
) -> Ending:
    """What comes of it takes this preview's place."""
    result = click.importer(click.actor, upload, apply=apply)

    def end(records: Records) -> Change:
        uploads.close(records, upload, answered)
        return show(records, click.actor, result) + redrawn(upload)

    return end


def clicked_upload(click: SlowClick) -> Upload:
    with click.home.read() as records:
        return uploads.get(records, click.actor, click.id)


def redrawn(upload: Upload) -> Change:
    """A message is redrawn whole, so one of its cards is enough."""
    return Change(redraw=[Subject("upload" if upload.preview else "upload_question", upload.id)])


@slow_action(who=people.require_hr, lane=LANE)
def import_apply(click: SlowClick) -> Ending:
    return read_again(click, clicked_upload(click), apply=True)


@action(who=people.require_hr, lane=LANE)
def import_discard(click: Click) -> Change:
    upload = uploads.get(click.records, click.actor, click.id)
    uploads.close(click.records, upload)
    return redrawn(upload)
