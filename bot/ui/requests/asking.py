"""A request's form, and the draft that comes of it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Change, Subject
from bot.ui.forms import NOBODY, Field, Form, date_field, optional_date
from bot.ui.requests.figures import TAKEN_AS
from bot.ui.settings.pages import LANGUAGES, amount_in, blaming
from data.approvals import drafts
from data.conversations.languages import language_for
from data.home.company import plain
from data.home.request_type import RequestField
from data.language.values import folded
from data.language.words import Refusal, Text, number
from data.requests import drafting, overtime, storage
from data.requests.storage import Answer, Request


def _new(click: Click) -> Request:
    blank = drafting.blank(click.records, click.actor, click.value)
    return replace(blank, language=language_for(click.records, click.actor))


def _own(click: Click) -> Request:
    return drafting.own_draft(click.records, click.actor, click.id)


def _form(click: Click, draft: Request) -> Form:
    asked = drafting.kind_of(click.records, click.actor, draft).fields
    fields = [*_fields_of_its_effect(click, draft), *(_field(each, draft) for each in asked)]
    return Form(Text("{text}", text=draft.names), fields, submit=Text("Review"))


def _fields_of_its_effect(click: Click, draft: Request) -> Iterator[Field]:
    start = str(draft.start or click.records.today(click.actor.office))
    if draft.does == "overtime":
        hours = str(number(draft.hours)) if draft.hours else ""
        yield Field("start", Text("Date"), "date", initial=start)
        yield Field("hours", Text("Hours of overtime"), initial=hours, read_by=NOBODY)
        if overtime.lieu_type(click.records.company.office(click.actor.office)):
            yield _either("as_leave", Text("Taken as"), TAKEN_AS, "yes" if draft.as_leave else "no")
    elif draft.does == "elsewhere":
        end = str(draft.end) if draft.end != draft.start else ""
        yield Field("start", Text("First day"), "date", initial=start)
        yield Field("end", Text("Last day"), "date", initial=end, optional=True)
    elif draft.does == "letter":
        yield _either("language", Text("Language"), LANGUAGES, draft.language)


def _either(name: str, label: Text, options: Mapping[str, Text], initial: str) -> Field:
    return Field(name, label, "choice", initial=initial, options=options, shows_every_option=True)


def _name_of(asked: RequestField) -> str:
    return f"field_{plain(asked.name)}"


def _field(asked: RequestField, draft: Request) -> Field:
    with_the_manager = Text("Your approver and HR read this.")
    return Field(
        _name_of(asked),
        Text("{text}", text=asked.names),
        "text" if asked.type == "number" else asked.type,
        optional=asked.optional,
        initial=next((x.text for x in draft.answers if x.names == asked.names), ""),
        options={choice: choice for choice in asked.choices},
        read_by=with_the_manager if draft.route == "manager" else Text("Only HR reads this."),
    )


def _filled_in(click: Click, draft: Request) -> Subject:
    fields, answers = click.fields, []
    for asked in drafting.kind_of(click.records, click.actor, draft).fields:
        name = _name_of(asked)
        with blaming(name):
            if text := _checked(asked, " ".join(fields.get(name, "").split())):
                answers.append(Answer(asked.names, asked.type, text))
    draft = replace(draft, answers=tuple(answers))
    if draft.is_working_time:
        start = date_field(fields, "start")
        draft = replace(draft, start=start, end=optional_date(fields, "end") or start)
    if draft.does == "overtime":
        with blaming("hours"):
            hours = amount_in(fields.get("hours", ""), least=0, most=24, unit="hours")
        exact = Fraction(hours).limit_denominator(600)
        draft = replace(draft, hours=exact, as_leave=fields.get("as_leave") == "yes")
    if "language" in fields:
        draft = replace(draft, language="zh-TW" if fields["language"] == "zh-TW" else "en")
    checked = drafting.checked(click.records, click.actor, draft)
    return Subject("request", storage.save(click.records, checked))


def _checked(asked: RequestField, text: str) -> str:
    if not text and asked.optional:
        return ""
    if not text:
        raise Refusal("Please fill this in.")
    if len(text) > drafts.LONGEST_NOTE:
        raise Refusal("Please keep this under {n} characters.", n=drafts.LONGEST_NOTE)
    if asked.type == "choice" and text not in asked.choices:
        raise Refusal("Please choose one from the list.")
    if asked.type == "number":
        text = folded(text)
        if not re.fullmatch(r"-?\d+([.,]\d+)*", text):
            raise Refusal("Please write only a number.")
    return str(date_field({"day": text}, "day")) if asked.type == "date" else text


@action(who=any_employee, form=lambda click: _form(click, _new(click)))
def request_write(click: Click) -> Change:
    return click.show_draft(_filled_in(click, _new(click)))


@action(who=any_employee, form=lambda click: _form(click, _own(click)))
def request_edit(click: Click) -> Change:
    draft = _filled_in(click, _own(click))
    return click.show_draft(draft) + Change(redraw=[draft])


@action(who=any_employee)
def request_discard(click: Click) -> Change:
    storage.save(click.records, replace(_own(click), status="discarded", answers=()))
    return Change(redraw=[Subject("request", click.id)])
