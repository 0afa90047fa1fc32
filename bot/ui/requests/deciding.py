"""Approving, declining and cancelling a request, and telling those whom it concerns."""

import re
from collections.abc import Iterable

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Card, Change, Notice, Subject
from bot.ui.forms import Field, Form
from bot.ui.requests import rights
from bot.ui.requests.card import heading
from bot.ui.requests.rights import REQUESTS
from data import people
from data.home.records import Records
from data.language.words import Refusal, Text, say
from data.people.employee import Employee
from data.requests import deciding, letters, storage, word_templates
from data.requests.storage import Request


def approved(records: Records, decider: Employee | None, request: Request) -> Change:
    """With no decider, it needed none."""
    author, done = (
        people.get(records, request.employee_id),
        deciding.approve(records, decider, request),
    )
    text, file = None, None
    if request.does == "letter":
        file = _letter_file(records, done)
    if request.as_leave and not done.as_leave:
        text = Text("Time off in lieu of that day can no longer be taken, so it will be paid.")
    notices = _to(rights.needs_to_know(records, done), done, but=decider)
    if decider or file:
        notices.append(Notice(author, text, [Subject("request", done.id)], file=file))
    return Change(notices) + REQUESTS.settle(records, done.id)


def _letter_file(records: Records, request: Request) -> tuple[str, bytes]:
    letter = letters.write(records, request)
    if letter.unfilled:
        raise Refusal("{text}", text=letters.cannot_fill(letter))
    name = f"{say(request.names, request.language)} {people.get(records, request.employee_id).name}"
    stem = re.sub(r"[\W_]+", "-", name).strip("-")
    return f"{stem}.docx", word_templates.saved(letter.document)


def _to(readers: Iterable[Employee], request: Request, *, but: Employee | None) -> list[Notice]:
    subjects = [Subject("request", request.id)]
    return [Notice(person, None, subjects) for person in dict.fromkeys(readers) if person != but]


def _to_decide(click: Click) -> Request:
    REQUESTS.require_decider(click.records, click.actor, click.id)
    return storage.get(click.records, click.id)


@action(who=any_employee)
def request_approve(click: Click) -> Change:
    return approved(click.records, click.actor, _to_decide(click))


@action(who=any_employee)
def request_letter(click: Click) -> Change:
    request = _to_decide(click)
    if request.does != "letter":
        raise Refusal("That button no longer works.")
    return Change([Notice(click.actor, None, file=_letter_file(click.records, request))])


@action(who=any_employee)
def request_decline(click: Click) -> Change:
    reason = click.fields.get("reason", "")
    request = deciding.decline(click.records, click.actor, _to_decide(click), reason)
    told = _to([people.get(click.records, request.employee_id)], request, but=None)
    return Change(told) + REQUESTS.settle(click.records, request.id)


def _decline_form(click: Click) -> Form:
    request = _to_decide(click)
    read_by = Text(
        "{name} and HR read this.", name=people.get(click.records, request.employee_id).name
    )
    reason = Field("reason", Text("Reason"), "lines", optional=True, read_by=read_by)
    intro = [heading(click.records, request, click.actor)]
    return Form(Text("Decline"), [reason], submit=Text("Decline"), intro=intro)


@action(who=any_employee, form=_decline_form)
def request_decline_why(click: Click) -> Change:
    return request_decline(click)


def _to_cancel(click: Click) -> Request:
    request = storage.get(click.records, click.id)
    if not rights.sees_all_of(click.records, click.actor, request):
        raise Refusal("This request is no longer with you.")
    if not rights.may_cancel(click.records, click.actor, request):
        raise Refusal("That request has already been dealt with.")
    return request


def _cancel_question(click: Click) -> Form:
    request = _to_cancel(click)
    top = heading(click.records, request, click.actor)
    after = deciding.cancel(click.records, click.actor, request)
    deed, lines = Text("Withdraw request"), []
    if request.status == "approved":
        deed, lines = Text("Cancel it"), [Text("Those days are ordinary working days again.")]
    if after.status == "approved":
        lines = [Text("It ends now. The days before today stay on record.")]
    elif request.status == "approved" and request.does == "overtime":
        lines = [Text("Its hours no longer count, and its pay or time off in lieu goes.")]
    return Form(deed, [], submit=deed, intro=[top, *(Card(None, [line]) for line in lines)])


@action(who=any_employee, asks_first=_cancel_question)
def request_cancel(click: Click) -> Change:
    records = click.records
    request = deciding.cancel(records, click.actor, _to_cancel(click))
    concerned = [people.get(records, request.employee_id), *rights.needs_to_know(records, request)]
    return Change(_to(concerned, request, but=click.actor)) + REQUESTS.settle(records, request.id)
