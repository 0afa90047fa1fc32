"""Files that HR drops in: their preview, their options, and applying them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Button, Card, Change, Notice, Subject
from bot.ui.drawing import card
from bot.ui.forms import Field, FieldKind, Form
from data import people
from data.home.records import Records
from data.imports import uploads
from data.imports.uploads import Upload
from data.language.words import Text
from data.people.employee import Employee

LANE = "imports"  # An import can take a while, and should not hold up the same person's approvals.

IMPORT_KINDS = {
    "employees": Text("Employees"),
    "balances": Text("Balances"),
    "leave": Text("Leave history"),
    "overtime": Text("Overtime"),
    "handbook": Text("Handbook"),
}


@card("upload")
def upload_card(records: Records, upload_id: int, viewer: Employee) -> Card:
    upload = uploads.get(records, viewer, upload_id)
    buttons = [
        Button("import_options", Text("Options…"), upload.id),
        Button("import_discard", Text("Discard"), upload.id),
    ]
    if upload.fingerprint:
        apply = Button("import_apply", Text("Apply"), upload.id, "primary")
        return Card(Text("Preview of {name}", name=upload.name), upload.preview, [apply, *buttons])
    title = Text("{name} cannot be imported yet", name=upload.name)
    hint = Text("Nothing was imported. Each --option is a field under Options.")
    return Card(title, [*upload.preview, hint], buttons)


def show(records: Records, owner: Employee, result: Upload | Text) -> Change:
    """Send a preview as a card, or else say what became of the file."""
    if isinstance(result, Text):
        return Change([Notice(owner, result)])
    subject = Subject("upload", uploads.keep(records, owner, result))
    return Change([Notice(owner, None, [subject])])


def _options_form(click: Click) -> Form:
    chosen = uploads.get(click.records, click.actor, click.id).choices

    def option(name: str, label: Text, kind: FieldKind = "text") -> Field:
        label = Text("{line} ({details})", line=label, details=f"--{name}")
        return Field(name, label, kind, optional=True, initial=chosen.get(name, ""))

    def choice(name: str, label: Text, among: Sequence[str]) -> Field:
        return replace(option(name, label, "choice"), options={each: each for each in among})

    kind = Field(
        "kind",
        Text("What the file holds"),
        "choice",
        initial=chosen.get("kind", ""),
        options=IMPORT_KINDS,
    )
    return Form(
        Text("Import options"),
        [
            kind,
            option("as-of", Text("Date of the export"), "date"),
            option("map", Text("Header=field or Value=meaning, one to a line"), "lines"),
            option("set", Text("field=value for a missing column, one to a line"), "lines"),
            choice("date-order", Text("Order of day, month and year"), ["dmy", "mdy", "ymd"]),
            choice("unit", Text("Unit of bare numbers"), ["days", "hours"]),
            option("encoding", Text("Text encoding")),
            option("sheet", Text("Sheet")),
            choice("counts", Text("Leave that the balances count"), ["taken", "booked"]),
            option(
                "has-leave", Text("Requests that the balances have, or all, one to a line"), "lines"
            ),
            choice("deactivate-missing", Text("Mark missing people as having left"), ["yes", "no"]),
            option(
                "same-person", Text("IDs that are still the same person, one to a line"), "lines"
            ),
            option("another-person", Text("IDs given to another person, one to a line"), "lines"),
            option("from", Text("First day that it covers or applies"), "date"),
            option("to", Text("Last day that it covers"), "date"),
            option("office", Text("Offices that a handbook file is for, one to a line"), "lines"),
            option("url", Text("Web address of a handbook file")),
            option("replaces", Text("Documents that it replaces, one to a line"), "lines"),
        ],
    )


@slow_action(who=people.require_hr, form=_options_form, lane=LANE)
def import_options(click: SlowClick) -> Ending:
    upload = _clicked_upload(click)
    choices = {name: value for name, value in click.fields.items() if value}
    result = click.importer(click.actor, replace(upload, choices=choices), apply=False)
    return lambda records: show(records, click.actor, result) + _close(records, upload)


@slow_action(who=people.require_hr, lane=LANE)
def import_apply(click: SlowClick) -> Ending:
    upload = _clicked_upload(click)
    result = click.importer(click.actor, upload, apply=True)
    return lambda records: show(records, click.actor, result) + _close(records, upload)


@action(who=people.require_hr, lane=LANE)
def import_discard(click: Click) -> Change:
    return _close(click.records, uploads.get(click.records, click.actor, click.id))


def _clicked_upload(click: SlowClick) -> Upload:
    with click.home.read() as records:
        return uploads.get(records, click.actor, click.id)


def _close(records: Records, upload: Upload) -> Change:
    uploads.close(records, upload)
    return Change(redraw=[Subject("upload", upload.id)])
