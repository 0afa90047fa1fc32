"""A letter's Word template: sending HR the one in use, and taking a new one."""

from dataclasses import replace

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Button, Card, Change, Notice, Subject
from bot.ui.drawing import card
from bot.ui.forms import Field, Form
from bot.ui.settings.pages import LANGUAGES
from bot.ui.uploads.preview import show
from data import people
from data.home.records import Records
from data.home.request_type import RequestType
from data.imports.files.choices import Choices
from data.imports.uploads import Upload
from data.language.words import Language, Refusal, Text
from data.people.employee import Employee
from data.requests import letters, storage, word_templates


def _kinds(records: Records, key: str | None = None) -> dict[str, RequestType]:
    """Those that give a letter, which must include this one."""
    kinds = {k: x for k, x in records.company.request_types.items() if x.does == "letter"}
    if not kinds or key not in (None, *kinds):
        raise Refusal("First add a kind of request that gives a letter, under Settings.")
    return kinds


@card("letter_template")
def template_card(records: Records, template_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    template = letters.get(records, template_id)
    if template.status == "used":
        title = Text("{name} is now the template", name=template.name)
        return Card(title, status="done", details=[LANGUAGES[template.language]])
    title = Text("Use {name} as a letter's template?", name=template.name)
    use = Button("letter_template_use", Text("Use it…"), template.id, "primary")
    read = Button("letter_template_import", Text("No, it is a handbook"), template.id)
    return Card(title, buttons=[use, read], status="draft")


@slow_action(who=people.require_hr, lane="uploads")
def letter_template_import(click: SlowClick) -> Ending:
    with click.home.read() as records:
        file = letters.get(records, click.id)
    result = click.importer(click.actor, Upload(file.name, file.url, Choices()), apply=False)
    return lambda records: show(records, click.actor, result)


def _form(click: Click) -> Form:
    kinds = {key: kind.names for key, kind in _kinds(click.records).items()}
    language = letters.get(click.records, click.id).language
    fields = [
        Field("kind", Text("Kind of request"), "choice", initial=next(iter(kinds)), options=kinds),
        Field("language", Text("Language"), "choice", initial=language, options=LANGUAGES),
    ]
    return Form(Text("Letter template"), fields, submit=Text("Use this template"))


@action(who=people.require_hr, form=_form)
def letter_template_use(click: Click) -> Change:
    records, key = click.records, click.fields.get("kind", "")
    _kinds(records, key)
    language: Language = "zh-TW" if click.fields.get("language") == "zh-TW" else "en"
    template = replace(letters.get(records, click.id), kind=key, language=language)
    letters.use(records, click.actor, template)
    previews = [Subject("request", request_id) for request_id in storage.waiting(records, key)]
    return Change(redraw=[Subject("letter_template", template.id), *previews])


@action(who=people.require_hr)
def letter_templates_send(click: Click) -> Change:
    kind = _kinds(click.records, click.value)[click.value]
    labels, names = [field.names for field in kind.fields], letters.placeholders_for(kind)
    how = Text("Edit a template in Word, and drop it here. I fill in: {names}", names=names)
    notices = [Notice(click.actor, how)]
    for language in ("en", "zh-TW"):
        document = letters.template_for(click.records, click.value, kind.names, language, labels)
        file = f"{click.value}-{language}.docx", word_templates.saved(document)
        notices.append(Notice(click.actor, None, file=file))
    return Change(notices)
