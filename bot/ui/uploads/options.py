"""The form for a file's dates, and for the few things that no question would bring up."""

from collections.abc import Mapping
from dataclasses import replace

from bot.ui.actions import Click, Ending, SlowClick, slow_action
from bot.ui.forms import Field, Form, date_field
from bot.ui.uploads.preview import LANE, clicked_upload, read_again
from data import people
from data.conversations.languages import language_for
from data.handbook import library
from data.handbook.sources.pages import is_from_a_source
from data.imports import uploads
from data.imports.fields import KINDS
from data.imports.files.choices import Choices
from data.language.words import Text, say

_FIELDS = [
    Field("kind", Text("What the file holds"), "choice", options=KINDS),
    Field("as-of", Text("Date of the export"), "date"),
    Field("map", Text("What a column or value means, one to a line"), "lines"),
    Field("set", Text("A value for a missing column, one to a line"), "lines"),
    Field(
        "date-order",
        Text("Order of day, month and year"),
        "choice",
        options={"dmy": "31/12/2026", "mdy": "12/31/2026", "ymd": "2026/12/31"},
    ),
    Field(
        "unit",
        Text("Unit of bare numbers"),
        "choice",
        options={"days": Text("Days"), "hours": Text("Hours"), "weeks": Text("Weeks")},
    ),
    Field("encoding", Text("How it was saved")),
    Field("sheet", Text("Sheet")),
    Field(
        "counts",
        Text("Leave that the balances count"),
        "choice",
        options={
            "taken": Text("Only leave already taken"),
            "booked": Text("Booked leave is taken off too"),
        },
    ),
    Field("has-leave", Text("Requests that the balances have, or all, one to a line"), "lines"),
    Field(
        "deactivate-missing",
        Text("Mark missing people as having left"),
        "choice",
        options={"yes": Text("They have all left"), "no": Text("Keep them")},
    ),
    Field("same-person", Text("IDs that are still the same person, one to a line"), "lines"),
    Field("another-person", Text("IDs given to another person, one to a line"), "lines"),
    Field("from", Text("First day that it covers or applies"), "date"),
    Field("to", Text("Last day that it covers"), "date"),
    Field("office", Text("Offices that a handbook file is for, one to a line"), "lines"),
    Field("url", Text("Web address of a handbook file")),
    Field("replaces", Text("Documents that it replaces, one to a line"), "lines"),
]
_ASK_AGAIN = Field(
    "ask-again",
    Text("Earlier answers about these columns"),
    "choice",
    optional=True,
    options={"yes": Text("Forget them, and ask me again")},
)
_BY_KIND = {
    "employees": ("deactivate-missing",),
    "balances": ("as-of", "unit", "counts"),
    "leave": ("as-of", "unit", "from", "to"),
    "overtime": ("from", "to"),
    "handbook": ("from", "url", "replaces"),
}


def _options_form(click: Click) -> Form:
    upload = uploads.get(click.records, click.actor, click.id)
    chosen = upload.choices.as_options()
    fields = {
        each.name: replace(each, optional=True, initial=chosen.get(each.name, ""))
        for each in _FIELDS
    }
    if upload.question and upload.question.dates:
        pickers = [replace(fields[name], optional=False) for name in upload.question.dates]
        return Form(Text("Dates of the file"), pickers)
    if upload.questions is None:  # Its message names options, and has no button for an answer.
        return Form(Text("Import options"), list(fields.values()))
    names = ["kind", *_BY_KIND.get(upload.choices.kind or "", ())]
    if "replaces" in names:
        files = [x for x in library.documents(click.records) if not is_from_a_source(x)]
        if loaded := sorted({each.source for each in files}):
            hint = Text("Loaded now: {names}", names=loaded)
            fields["replaces"] = replace(fields["replaces"], hint=hint)
        else:
            names.remove("replaces")
    shown = [fields[name] for name in names]
    if upload.choices.kind != "handbook":
        shown.append(_ASK_AGAIN)
    return Form(Text("Import options"), shown)


@slow_action(who=people.require_hr, form=_options_form, lane=LANE, is_company_text=True)
def import_options(click: SlowClick) -> Ending:
    upload = clicked_upload(click)
    answered = None
    if upload.question and upload.question.dates:
        days = [date_field(click.fields, x) for x in upload.question.dates if click.fields.get(x)]
        with click.home.read() as records:
            answered = f"{upload.question.asks} → {say(days, language_for(records, click.actor))}"
    choices = _merged(upload.choices.as_options(), click.fields)
    return read_again(click, replace(upload, choices=choices), answered=answered)


def _merged(earlier: Mapping[str, str], entered: Mapping[str, str]) -> Choices:
    """Earlier answers stand, but not those about the columns of another kind of file."""
    if entered.get("kind", earlier.get("kind")) != earlier.get("kind"):
        earlier = {name: earlier[name] for name in ("sheet", "encoding") if name in earlier}
    if entered.get("ask-again"):
        earlier = {name: earlier[name] for name in earlier.keys() - {"map", "set", "passed"}}
    return Choices.from_options({**earlier, **entered})
