"""Sending, approving, declining and cancelling a request, and telling those whom it concerns."""

import re
from collections.abc import Iterable

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Card, Change, Notice, Subject
from bot.ui.forms import Field, Form
from bot.ui.requests import rights
from bot.ui.requests.card import heading
from bot.ui.requests.rights import REQUESTS
from data import people
from data.approvals import deciders
from data.home.records import Records
from data.language.words import Refusal, Text, say
from data.people.employee import Employee
from data.requests import deciding, letters, storage, word_templates
from data.requests.overtime import dates_of_hrs_figures
from data.requests.storage import Request

_NOW_PAID = Text("Time off in lieu of that day can no longer be taken, so it will be paid.")
_TO_ENTER = Text("Enter this time off in your HR system, or its next figures will leave it out.")


@action(who=any_employee)
def request_confirm(click: Click) -> Change:
    records, author = click.records, click.actor
    request = deciding.send(records, author, click.id)
    if request.route == "nobody":
        # One with no effect was filled in for HR to read.
        readers = [] if request.does else deciders.hr_decides(records, author).people
        return _approved(records, None, request) + _tell(readers, request)
    if not REQUESTS.asks(records, author, request.id):
        raise Refusal("Nobody is set up to receive this here. Please contact HR directly.")
    return REQUESTS.ask(records, request.id)


@action(who=any_employee)
def request_approve(click: Click) -> Change:
    return _approved(click.records, click.actor, _to_decide(click))


def _approved(records: Records, decider: Employee | None, request: Request) -> Change:
    done = deciding.approve(records, decider, request)
    author = people.get(records, request.employee_id)
    told = _tell((x for x in rights.needs_to_know(records, done) if x != decider), done)
    if done.as_leave and records.company.has_an_hr_system and dates_of_hrs_figures(records, author):
        told += _tell(deciders.hr_decides(records, author).people, done, _TO_ENTER)
    file = _letter_file(records, done) if done.does == "letter" else None
    if decider or file:
        text = _NOW_PAID if request.as_leave and not done.as_leave else None
        told += Change([Notice(author, text, [Subject("request", done.id)], file=file)])
    return told + REQUESTS.settle(records, done.id)


def _letter_file(records: Records, request: Request) -> tuple[str, bytes]:
    name = f"{say(request.names, request.language)} {people.get(records, request.employee_id).name}"
    stem = re.sub(r"[\W_]+", "-", name).strip("-")
    return f"{stem}.docx", word_templates.saved(letters.write(records, request))


def _tell(readers: Iterable[Employee], request: Request, text: Text | None = None) -> Change:
    return Change([Notice(person, text, [Subject("request", request.id)]) for person in readers])


def _to_decide(click: Click) -> Request:
    REQUESTS.require_decider(click.records, click.actor, click.id)
    return storage.get(click.records, click.id)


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
    author = people.get(click.records, request.employee_id)
    return _tell([author], request) + REQUESTS.settle(click.records, request.id)


def _decline_form(click: Click) -> Form:
    read_by = Text("They and HR read this.")
    reason = Field("reason", Text("Reason"), "lines", optional=True, read_by=read_by)
    intro = [heading(click.records, _to_decide(click), click.actor)]
    return Form(Text("Decline"), [reason], submit=Text("Decline"), intro=intro)


@action(who=any_employee, form=_decline_form)
def request_decline_why(click: Click) -> Change:
    return request_decline(click)


def _to_cancel(click: Click) -> Request:
    records, request = click.records, storage.get(click.records, click.id)
    if not rights.sees_all_of(records, click.actor, request):
        raise Refusal("This request is no longer with you.")
    if not rights.may_cancel(records, click.actor, request):
        raise Refusal("That request has already been dealt with.")
    return request


def _cancel_question(click: Click) -> Form:
    request = _to_cancel(click)
    intro = [heading(click.records, request, click.actor)]
    if request.status == "approved" and request.does == "overtime":
        intro.append(Card(None, [Text("Its pay or time off in lieu goes too.")]))
    return Form(Text("Cancel it"), [], submit=Text("Cancel it"), intro=intro)


@action(who=any_employee, asks_first=_cancel_question)
def request_cancel(click: Click) -> Change:
    records = click.records
    request = deciding.cancel(records, click.actor.employee_id, _to_cancel(click))
    concerned = [people.get(records, request.employee_id), *rights.needs_to_know(records, request)]
    told = _tell((person for person in concerned if person != click.actor), request)
    return told + REQUESTS.settle(records, request.id)
