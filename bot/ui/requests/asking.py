"""A request's form, and sending its draft."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Change, Notice, Subject
from bot.ui.forms import NOBODY, Field, FieldRefusal, Form, date_field, optional_date
from bot.ui.requests import deciding
from bot.ui.requests.figures import LANGUAGES
from bot.ui.requests.rights import REQUESTS
from data.approvals import deciders, drafts
from data.conversations.languages import language_for
from data.home.company import plain
from data.home.records import Records
from data.home.request_type import RequestField
from data.language.values import read_amount
from data.language.words import Refusal, Text, number
from data.people.employee import Employee
from data.requests import drafting, kinds, overtime, storage
from data.requests.deciding import discard, send
from data.requests.storage import Answer, Request

_TAKEN_AS = {"no": Text("Overtime pay"), "yes": Text("Time off in lieu")}


def choices(records: Records, employee: Employee) -> list[Button]:
    offered = kinds.open_to(records, employee)
    return [Button("request_write", _name(kind.names), key) for key, kind in offered.items()]


def _name(names: object) -> Text:
    return Text("{text}", text=names)


def _new(click: Click) -> Request:
    blank = drafting.blank(click.records, click.actor, click.value)
    return replace(blank, language=language_for(click.records, click.actor))


def _own(click: Click) -> Request:
    return drafting.own_draft(click.records, click.actor, click.id)


def _form(click: Click, request: Request) -> Form:
    asked = drafting.fields_of(click.records, click.actor, request)
    fields = [*_fields_of_its_effect(click, request), *(_field(x, request) for x in asked)]
    return Form(_name(request.names), fields, submit=Text("Review request"))


def _fields_of_its_effect(click: Click, request: Request) -> Iterator[Field]:
    start = str(request.start or click.records.today(click.actor.office))
    if request.does == "overtime":
        hours = str(number(request.hours)) if request.hours else ""
        yield Field("start", Text("Date"), "date", initial=start)
        yield Field("hours", Text("Hours of overtime"), initial=hours, read_by=NOBODY)
        if overtime.lieu_type(click.records.company.office(click.actor.office)):
            yield Field(
                "as_leave",
                Text("Taken as"),
                "choice",
                initial="yes" if request.as_leave else "no",
                options=_TAKEN_AS,
                shows_every_option=True,
            )
    elif request.does == "elsewhere":
        end = str(request.end) if request.end != request.start else ""
        yield Field("start", Text("First day"), "date", initial=start)
        yield Field("end", Text("Last day"), "date", initial=end, optional=True)
    elif request.does == "letter":
        yield Field(
            "language",
            Text("Language of the letter"),
            "choice",
            initial=request.language,
            options=LANGUAGES,
            shows_every_option=True,
        )


def _field(asked: RequestField, request: Request) -> Field:
    readers = Text("Only HR reads this.")
    if request.route == "manager":
        readers = Text("Your approver and HR read this.")
    is_typed = asked.type in ("text", "number")
    return Field(
        _key(asked),
        _name(asked.names),
        "text" if asked.type == "number" else asked.type,
        optional=asked.optional,
        initial=next((x.text for x in request.answers if x.names == asked.names), ""),
        options={choice: choice for choice in asked.choices},
        read_by=readers if is_typed else None,
    )


def _key(asked: RequestField) -> str:
    return f"field_{plain(asked.name)}"


def _filled_in(click: Click, request: Request) -> Request:
    fields, asked = click.fields, drafting.fields_of(click.records, click.actor, request)
    answers = [Answer(x.names, x.type, text) for x in asked if (text := _answer(click, x))]
    request = replace(request, answers=tuple(answers))
    if request.does in ("overtime", "elsewhere"):
        start = date_field(fields, "start")
        request = replace(request, start=start, end=optional_date(fields, "end") or start)
    if request.does == "overtime":
        as_leave = fields.get("as_leave") == "yes"
        request = replace(request, hours=_hours(fields.get("hours", "")), as_leave=as_leave)
    if request.does == "letter" and "language" in fields:
        request = replace(request, language="zh-TW" if fields["language"] == "zh-TW" else "en")
    return drafting.checked(click.records, click.actor, request)


def _hours(typed: str) -> Fraction:
    try:
        amounts = read_amount(typed)
    except Refusal:
        amounts = {}
    hours = sum(amounts.values(), Fraction())
    if "days" in amounts or not 0 < hours <= 24:
        raise FieldRefusal("hours", Text("Please write the hours, such as 2 or 1.5, up to 24."))
    return hours


def _answer(click: Click, asked: RequestField) -> str:
    name = _key(asked)
    text = " ".join(click.fields.get(name, "").split())
    if not (text or asked.optional):
        raise FieldRefusal(name, Text("Please fill this in."))
    if not text:
        return ""
    if len(text) > drafts.LONGEST_NOTE:
        too_long = Text("Please keep this under {n} characters.", n=drafts.LONGEST_NOTE)
        raise FieldRefusal(name, too_long)
    if asked.type == "date":
        return str(date_field(click.fields, name))
    if asked.type == "choice" and text not in asked.choices:
        raise FieldRefusal(name, Text("Please choose one from the list."))
    if asked.type == "number":
        text = unicodedata.normalize("NFKC", text)
        if not re.fullmatch(r"-?\d+([.,]\d+)*", text, re.ASCII):
            raise FieldRefusal(name, Text("Please write only a number."))
    return text


@action(who=any_employee, form=lambda click: _form(click, _new(click)))
def request_write(click: Click) -> Change:
    draft_id = storage.save(click.records, _filled_in(click, _new(click)))
    return click.show_draft(Subject("request", draft_id))


@action(who=any_employee, form=lambda click: _form(click, _own(click)))
def request_edit(click: Click) -> Change:
    draft = Subject("request", storage.save(click.records, _filled_in(click, _own(click))))
    return click.show_draft(draft) + Change(redraw=[draft])


@action(who=any_employee)
def request_confirm(click: Click) -> Change:
    records, author = click.records, click.actor
    request = send(records, author, click.id)
    subjects = [Subject("request", request.id)]
    if request.route != "nobody":
        if not REQUESTS.asks(records, author, request.id):
            raise Refusal("Nobody is set up to receive this here. Please contact HR directly.")
        return REQUESTS.ask(records, request.id)
    # Nobody else could read its fields, and they were filled in for someone.
    readers = deciders.hr_decides(records, author).people if request.does is None else []
    told = Change([Notice(person, None, subjects) for person in readers])
    return deciding.approved(records, None, request) + told


@action(who=any_employee)
def request_discard(click: Click) -> Change:
    discard(click.records, click.actor, click.id)
    return Change(redraw=[Subject("request", click.id)])
