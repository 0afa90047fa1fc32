"""A file's preview, and applying or discarding it."""

from base64 import b64decode
from pathlib import PurePath

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Button, Card, Change, Menu, Notice, Subject
from bot.ui.drawing import card
from bot.ui.outline import apply_button, with_changes
from data import people
from data.conversations.languages import language_for
from data.home.records import Records
from data.imports import uploads
from data.imports.fields import KINDS
from data.imports.uploads import Closed, Upload
from data.language.outline import Outline
from data.language.words import Refusal, Text, say
from data.people.employee import Employee

LANE = "imports"  # An import can take a while, and should not hold up the same person's approvals.


@card("upload")
def upload_card(records: Records, upload_id: int, viewer: Employee) -> Card:
    if closed := uploads.closed(records, viewer, upload_id):
        return Card(None) if closed.answered else ended(closed)
    upload = uploads.get(records, viewer, upload_id)
    discard = Button("import_discard", Text("Discard"), upload.id)
    rereading = rereadings(upload)
    if not upload.fingerprint:
        return Card(
            Text("{name} cannot be imported yet", name=upload.name),
            [
                *(Text("• {line}", line=problem) for problem in upload.preview),
                Text("Nothing was imported. Correct the file, and send it again."),
            ],
            [*rereading, discard],
            status="warning",
        )
    asked_above = upload.question.why if upload.question else ""
    outline = upload.outline or Outline()
    warnings = [x for x in outline.warnings if asked_above not in (say(x, "en"), say(x, "zh-TW"))]
    kind = KINDS.get(upload.choices.kind or "")
    heading = Card(
        Text("Preview of {name}", name=upload.name),
        [line for line in upload.preview if not (asked_above and line.endswith(asked_above))],
        [apply_button("import_apply", upload.id, outline), discard],
        status="draft",
        details=[kind] if kind else [],
        menus=[Menu(rereading)],
    )
    return with_changes(heading, outline.model_copy(update={"warnings": warnings}))


def ended(upload: Closed) -> Card:
    if upload.imported:
        return Card(Text("Applied"), status="done", details=[upload.name])
    return Card(Text("Discarded"), status="ended", details=[upload.name])


def rereadings(upload: Upload) -> list[Button]:
    buttons = [name_columns(upload)] if upload.columns else []
    if upload.question and upload.question.dates:  # Its picker is that same action.
        return buttons
    return [*buttons, Button("import_options", Text("Read it differently…"), upload.id)]


def name_columns(upload: Upload) -> Button:
    return Button("import_columns", Text("Say what the columns hold…"), upload.id)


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
    if result.question or not result.has_preview:
        subjects.append(
            Subject("upload_doubt" if result.has_preview else "upload_question", upload_id)
        )
    if result.has_preview:
        subjects.append(Subject("upload", upload_id))
    file = None
    if result.in_full:
        name = Text("{name} - full preview.xlsx", name=PurePath(result.name).stem[:70])
        file = say(name, language_for(records, owner)), b64decode(result.in_full)
    return Change([Notice(owner, None, subjects, file=file)])


def read_again(
    click: SlowClick, upload: Upload, *, apply: bool = False, answered: str | None = None
) -> Ending:
    """What comes of it takes this preview's place."""
    result = click.importer(click.actor, upload, apply=apply)

    def end(records: Records) -> Change:
        is_applied = uploads.imported(records, upload.id) is not None
        uploads.close(records, upload, "" if is_applied else answered)
        return show(records, click.actor, result) + redrawn(upload)

    return end


def clicked_upload(click: SlowClick) -> Upload:
    with click.home.read() as records:
        return uploads.get(records, click.actor, click.id)


def redrawn(upload: Upload) -> Change:
    """A message is redrawn whole, so one of its cards is enough."""
    return Change(
        redraw=[Subject("upload" if upload.has_preview else "upload_question", upload.id)]
    )


@slow_action(who=people.require_hr, lane=LANE)
def import_apply(click: SlowClick) -> Ending:
    upload = clicked_upload(click)
    if upload.unread and not upload.fingerprint:
        raise Refusal("First say whether the columns that I have not read matter.")
    return read_again(click, upload, apply=True)


@action(who=people.require_hr, lane=LANE)
def import_discard(click: Click) -> Change:
    upload = uploads.get(click.records, click.actor, click.id)
    uploads.close(click.records, upload, answered="")
    return redrawn(upload)
