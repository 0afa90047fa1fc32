"""The columns of a file that are not read, and the form that gives any column a meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.ui.actions import Click, Ending, SlowClick, slow_action
from bot.ui.cards import Button, Card, Change, Table
from bot.ui.forms import Field, FieldRefusal, Form
from bot.ui.uploads.preview import LANE, clicked_upload, name_columns, read_again
from data import people
from data.conversations.languages import language_for
from data.imports import uploads
from data.imports.fields import field_name
from data.imports.files.columns import OF_A_LEAVE_TYPE, fields
from data.imports.files.leave_types import TypeNames
from data.imports.questions import FileColumn
from data.imports.uploads import Upload
from data.language.layout import showing
from data.language.words import Language, Refusal, Text, capitalised, listed, say

MOST_LISTED = 80  # Slack's table holds 100 rows, and 10,000 characters.
MOST_IN_THE_FORM = 30  # Each may take two of a form's 100 blocks.
LONGEST_HEADING = 40

_SHARED = ("ignore", "more_hours", "second_status")  # Several columns may have these.
_NO_MATTER = Text("Does not matter")


def unread_card(upload: Upload) -> Card:
    unread = upload.unread[:MOST_LISTED]
    title, dismiss = Text("Do these parts of your file matter?"), Text("None of these matter")
    if len(unread) == 1:
        title, dismiss = Text("Does this part of your file matter?"), Text("It does not matter")
    why = Text("What is below will be left out. It matters if it changes a date, amount or status.")
    if upload.choices.kind == "employees":
        why = Text(
            "What is below will be left out. It matters if it gives a manager, a department, "
            "working days, days of leave a year or a last day."
        )
    buttons = [Button("import_dismiss", dismiss, upload.id)]
    if any(column.can_be_read for column in unread):
        buttons.append(name_columns(upload))
    small_print = [Text("I will remember your answer for files with these headings.")]
    if len(unread) < len(upload.unread):
        small_print.insert(0, showing(len(unread), of=len(upload.unread)))
    return Card(
        title,
        [why],
        buttons,
        status="warning",
        table=Table(
            [Text("Column or sheet"), Text("For example")],
            [[_label(column), column.shown] for column in unread],
            "{0}: {1}",
        ),
        small_print=small_print,
    )


def _label(column: FileColumn) -> dict[Language, str]:
    return {
        language: said if len(said) <= LONGEST_HEADING else f"{said[:LONGEST_HEADING]}…"
        for language, said in column.label.items()
    }


@slow_action(who=people.require_hr, lane=LANE)
def import_dismiss(click: SlowClick) -> Ending:
    upload = clicked_upload(click)
    unread = upload.unread[:MOST_LISTED]
    said = Text("{before} → {after}", before=listed([_label(x) for x in unread]), after=_NO_MATTER)
    return _answer(click, upload, {column.name: column.dismissal for column in unread}, [said])


def _columns_form(click: Click) -> Form:
    """Those that are not read come first. In a wide file, the last are chosen from a list."""
    upload = uploads.get(click.records, click.actor, click.id)
    language = language_for(click.records, click.actor)
    places = [place for place, column in enumerate(upload.columns) if column.can_be_read]
    if not places:
        raise Refusal("That button no longer works.")
    places.sort(key=lambda i: (not upload.columns[i].dismissal, not upload.columns[i].field))
    others = places[MOST_IN_THE_FORM:]
    types = {}
    if upload.choices.kind == "balances" and _may_be_by_leave_type(upload.columns):
        types = TypeNames(click.records.company).names

    shown: list[Field] = []
    for place in places:
        column = upload.columns[place]
        if others and place == others[0]:
            names = {str(i): _label(upload.columns[i]) for i in sorted(others)}
            shown.append(
                Field("other", Text("Another column"), "choice", optional=True, options=names)
            )
        leave_type, meaning = _as_chosen(column)
        holds = Field(
            f"column_{place}",
            Text("{text}", text=_label(column)),
            "choice",
            optional=True,
            initial=meaning,
            options=_meanings(upload, meaning, language),
            hint=Text("For example: {examples}", examples=column.shown)
            if column.dismissal
            else None,
            only_if=("other", {str(place)}) if place in others else None,
        )
        shown.append(holds)
        if types:
            shown.append(
                Field(
                    f"type_{place}",
                    Text('Leave type of "{name}"', name=_label(column)),
                    "choice",
                    optional=True,
                    initial=leave_type,
                    options=types,
                    only_if=(holds.name, OF_A_LEAVE_TYPE),
                )
            )
    intro = Card(None, [Text("Choose a meaning for each column that matters, or correct one.")])
    return Form(Text("What the columns hold"), shown, submit=Text("Read it again"), intro=[intro])


def _may_be_by_leave_type(columns: Sequence[FileColumn]) -> bool:
    return any("." in x.field for x in columns) or all(x.field != "leave_type" for x in columns)


def _meanings(upload: Upload, chosen: str, language: Language) -> dict[str, str]:
    """Where two fields have one name, either takes the same cells, so only one is offered."""
    kind = upload.choices.kind
    every = [] if kind is None or kind == "handbook" else fields(kind)
    named: dict[str, str] = {}
    for field in every:
        name = say(field_name(field), language)
        if name not in named or field == chosen:
            named[name] = field
    meanings = {field: capitalised(name) for name, field in named.items()}
    return {"ignore": say(_NO_MATTER, language), **meanings}


def _as_chosen(column: FileColumn) -> tuple[str, str]:
    """The leave type and the meaning that the form starts with."""
    leave_type, _, field = column.field.rpartition(".")
    if leave_type.isdigit():  # The place of a column that shares its meaning.
        return "", field
    return leave_type, field or ("" if column.dismissal else "ignore")


def _changed(upload: Upload, entered: Mapping[str, str]) -> dict[int, str]:
    """The new field of each column that has one, by its place."""
    changed = {}
    for place, column in enumerate(upload.columns):
        meaning = entered.get(f"column_{place}", "")
        leave_type = entered.get(f"type_{place}", "") if meaning in OF_A_LEAVE_TYPE else ""
        if meaning and (leave_type, meaning) != _as_chosen(column):
            changed[place] = f"{leave_type}.{meaning}" if leave_type else meaning
    for place, field in changed.items():
        for other, column in enumerate(upload.columns):
            is_shared = other != place and changed.get(other, column.field) == field
            if is_shared and field not in _SHARED:
                why = Text(
                    '"{name}" has this meaning too. Change one of them.', name=_label(column)
                )
                raise FieldRefusal(f"column_{place}", why)
    return changed


def _check(click: Click) -> Change:
    _changed(uploads.get(click.records, click.actor, click.id), click.fields)
    return Change()


@slow_action(who=people.require_hr, form=_columns_form, rehearse=_check, lane=LANE)
def import_columns(click: SlowClick) -> Ending:
    upload = clicked_upload(click)
    maps, said = {}, []
    for place, field in _changed(upload, click.fields).items():
        column = upload.columns[place]
        maps[column.name] = (column.dismissal or field) if field == "ignore" else field
        meaning = _NO_MATTER if field == "ignore" else field_name(field)
        said.append(Text("{before} → {after}", before=_label(column), after=meaning))
    return _answer(click, upload, maps, said)


def _answer(click: SlowClick, upload: Upload, maps: Mapping[str, str], said: list[Text]) -> Ending:
    # A column takes the place of an earlier answer such as "All of it is approved".
    sets = tuple(x for x in upload.choices.sets if x.partition("=")[0] not in maps.values())
    choices = upload.choices.model_copy(update={"sets": sets})
    for name, meaning in maps.items():
        choices = choices.choosing("map", f"{name}={meaning}")
    with click.home.read() as records:
        answered = say(listed(said) or Text("Nothing changed."), language_for(records, click.actor))
    return read_again(click, replace(upload, choices=choices), answered=answered)
