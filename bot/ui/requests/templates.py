"""A letter's Word template: sending HR the one in use, and taking a new one."""

from dataclasses import replace

from bot.ui.actions import Click, action
from bot.ui.cards import Button, Card, Change, Notice, Subject
from bot.ui.drawing import card
from bot.ui.forms import Field, Form
from bot.ui.requests.figures import LANGUAGES
from data import people
from data.home.records import Records
from data.home.request_type import RequestType
from data.language.words import Language, Refusal, Text
from data.people.employee import Employee
from data.requests import letters, storage, word_templates


def _letter_kinds(records: Records) -> dict[str, RequestType]:
    kinds = records.company.request_types
    return {key: kind for key, kind in kinds.items() if kind.does == "letter"}


@card("letter_template")
def template_card(records: Records, template_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    template, kinds = letters.get(records, template_id), _letter_kinds(records)
    if template.status == "used":
        what = kinds[template.kind].names if template.kind in kinds else template.kind
        title = Text("{name} is now the template", name=template.name)
        return Card(title, status="done", details=[what, LANGUAGES[template.language]])
    written = word_templates.placeholders(word_templates.opened(template.name, template.content))
    lines = [Text("It asks me to fill in: {names}", names=[letters.braced(x) for x in written])]
    if not kinds:
        lines.append(Text("No kind of request gives a letter yet. Add one under Settings first."))
    return Card(
        Text("Use {name} as a letter's template?", name=template.name),
        lines,
        [Button("letter_template_use", Text("Use it…"), template.id, "primary")],
        status="draft",
        small_print=[
            Text("If it is a handbook document, take out the double braces and resend it")
        ],
    )


def _form(click: Click) -> Form:
    template, kinds = letters.get(click.records, click.id), _letter_kinds(click.records)
    if not kinds:
        raise Refusal("No kind of request gives a letter yet. Add one under Settings first.")
    options = {key: kind.names for key, kind in kinds.items()}
    kind = Field(
        "kind", Text("Kind of request"), "choice", initial=next(iter(kinds)), options=options
    )
    language = Field(
        "language",
        Text("Language of the letter"),
        "choice",
        initial=template.language,
        options=LANGUAGES,
        shows_every_option=True,
        hint=Text("It takes the place of the template in that language."),
    )
    return Form(Text("Letter template"), [kind, language], submit=Text("Use this template"))


@action(who=people.require_hr, form=_form)
def letter_template_use(click: Click) -> Change:
    records, template = click.records, letters.get(click.records, click.id)
    language: Language = "zh-TW" if click.fields.get("language") == "zh-TW" else "en"
    template = replace(template, language=language)
    letters.use(records, click.actor, template, key=click.fields.get("kind", ""))
    waiting = [x for x in storage.waiting(records) if storage.get(records, x).does == "letter"]
    previews = [Subject("request", request_id) for request_id in waiting]
    return Change(redraw=[Subject("letter_template", template.id), *previews])


@action(who=people.require_hr)
def letter_templates_send(click: Click) -> Change:
    kind = _letter_kinds(click.records).get(click.value)
    if kind is None:
        raise Refusal("That button no longer works.")
    how = Text(
        "Edit a template in Word, and drop it here. I fill in: {names}",
        names=letters.placeholders_for(kind.fields),
    )
    notices, labels = [Notice(click.actor, how)], [field.names for field in kind.fields]
    for language in ("en", "zh-TW"):
        document = letters.template_for(click.records, click.value, kind.names, language, labels)
        file = f"{click.value}-{language}.docx", word_templates.saved(document)
        notices.append(Notice(click.actor, None, file=file))
    return Change(notices)
