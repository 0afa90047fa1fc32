"""The requests, cases and previews that wait for someone."""

from bot.ui import approvals
from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Subject
from bot.ui.drawing import draw, first_cards
from data import people
from data.home.records import Records
from data.language.layout import showing
from data.language.words import Refusal, Text
from data.leave.request import Leave
from data.leave.requests import approvers
from data.people.employee import Employee
from data.settings import changes
from data.support import cases

MOST_OF_OTHERS = 10


def for_a_manager(records: Records, viewer: Employee) -> list[Card]:
    """Whole cards, so that deciding takes one press."""
    decisions = first_cards(records, viewer, _requests(records, viewer))
    return decisions + first_cards(records, viewer, _cases(records, viewer), _one_line)


def for_hr(records: Records, viewer: Employee) -> list[Card]:
    return [
        *first_cards(records, viewer, _requests(records, viewer), _one_line),
        *first_cards(records, viewer, _cases(records, viewer), _one_line),
        *first_cards(records, viewer, _unsaved_settings(records, viewer), _one_line),
    ]


def with_their_managers(records: Records, hr: Employee) -> list[Card]:
    if not (others := _others_requests(records, hr)):
        return []
    line = Text("⏳ Requests waiting for their managers: {n}", n=len(others))
    return [Card(None, [line], [Button("waiting_others", Text("See them"))])]


@action(who=people.require_hr)
def waiting_others(click: Click) -> Change:
    others = _others_requests(click.records, click.actor)
    if not others:
        raise Refusal("No request is waiting for a manager.")
    text = showing(MOST_OF_OTHERS, of=len(others)) if len(others) > MOST_OF_OTHERS else None
    return click.show(text, *others[:MOST_OF_OTHERS])


@action(who=any_employee)
def waiting_show(click: Click) -> Change:
    for listed in (_requests, _cases, _unsaved_settings):
        for subject in listed(click.records, click.actor):
            if _value_of(subject) == click.value:
                return click.show(None, subject)
    raise Refusal("That request has already been dealt with.")


def _one_line(records: Records, subject: Subject, viewer: Employee) -> Card:
    """Its heading and first figure, with the rest one press away."""
    whole = draw(records, subject, viewer)
    if whole.title is None:
        return whole
    return Card(
        whole.title,
        status=whole.status,
        details=[*whole.details, *(field.value for field in whole.fields[:1])],
        buttons=[Button("waiting_show", Text("Open"), _value_of(subject))],
    )


def _value_of(subject: Subject) -> str:
    return f"{subject.kind} {subject.id}"


def _requests(records: Records, viewer: Employee) -> list[Subject]:
    found = approvers.waiting_for(records, viewer)
    if people.is_hr(records, viewer):  # They may decide any request, but most are not theirs.
        found = [leave for leave in found if _needs_hr(leave, viewer)]
    subjects = [Subject("leave", leave.id) for leave in found]
    for each in approvals.every():
        asked = each.asked(records).items()
        subjects += [Subject(each.kind, x) for x, ids in asked if viewer.employee_id in ids]
    return subjects


def _others_requests(records: Records, hr: Employee) -> list[Subject]:
    found = approvers.waiting_for(records, hr)
    return [Subject("leave", leave.id) for leave in found if not _needs_hr(leave, hr)]


def _cases(records: Records, viewer: Employee) -> list[Subject]:
    return [Subject("case", case.id) for case in cases.open_for(records, viewer)]


def _unsaved_settings(records: Records, viewer: Employee) -> list[Subject]:
    previews = changes.open_previews(records)
    return [Subject("settings", x.id) for x in previews if people.find(records, x.author) == viewer]


def _needs_hr(leave: Leave, hr: Employee) -> bool:
    return hr.employee_id in leave.asked or not leave.asked
