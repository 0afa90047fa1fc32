"""The requests, cases, previews, answers and announcements that wait for someone."""

from dataclasses import replace

from bot.ui import approvals
from bot.ui.actions import CLICKS, Click, Ending, SlowClick, action, any_employee, slow_action
from bot.ui.announcements import reading
from bot.ui.cards import Button, Card, Change, Notice, Subject
from bot.ui.drawing import draw, first_cards
from data import people
from data.announcements import copies
from data.conversations import poor_answers
from data.handbook import grounds, trials
from data.home.records import Records
from data.language.layout import showing
from data.language.words import Refusal, Text
from data.leave.request import Leave
from data.leave.requests import approvers
from data.people.employee import Employee
from data.settings import changes
from data.support import cases

MOST_OF_OTHERS = 10

_TO_OPEN = ("leave", "case", "settings", "poor_answer", "trial", "saved_answer", copies.CARD)


def for_a_manager(records: Records, viewer: Employee) -> list[Card]:
    """Whole cards, so that deciding takes one press."""
    waiting = [*_leave(records, viewer), *_other_requests(records, viewer)]
    others = [*_cases(records, viewer), *reading.waiting_for(records, viewer)]
    return first_cards(records, viewer, waiting) + first_cards(records, viewer, others, _one_line)


def for_hr(records: Records, viewer: Employee) -> list[Card]:
    return [
        *first_cards(records, viewer, _leave(records, viewer), _one_line),
        *first_cards(records, viewer, _other_requests(records, viewer)),
        *first_cards(records, viewer, _cases(records, viewer), _one_line),
        *first_cards(records, viewer, _unsaved_settings(records, viewer), _one_line),
        *first_cards(records, viewer, _answers_to_see_to(records), _one_line),
        *first_cards(records, viewer, reading.waiting_for(records, viewer), _one_line),
    ]


def with_their_managers(records: Records, hr: Employee) -> list[Card]:
    if not (others := _with_others(records, hr)):
        return []
    line = Text("⏳ Requests waiting for their managers: {n}", n=len(others))
    return [Card(None, [line], [Button("waiting_others", Text("See them"))])]


@slow_action(who=people.require_hr, lane=CLICKS)
def waiting_others(click: SlowClick) -> Ending:
    with click.home.read() as records:
        others = _with_others(records, click.actor)
    if not others:
        raise Refusal("No request is waiting for a manager.")
    text = showing(MOST_OF_OTHERS, of=len(others)) if len(others) > MOST_OF_OTHERS else None
    shown = Notice(click.actor, text, others[:MOST_OF_OTHERS], is_for_a_window=True)
    return lambda _: Change([shown])


@action(who=any_employee)
def waiting_show(click: Click) -> Change:
    """Whether they may see it is the card's to say."""
    kind, _, subject_id = click.value.partition(" ")
    if kind not in (*_TO_OPEN, *(each.kind for each in approvals.every())):
        raise Refusal("That button no longer works.")
    return click.show(None, Subject(kind, replace(click, value=subject_id).id))


def _one_line(records: Records, subject: Subject, viewer: Employee) -> Card:
    """Its heading and first figure, with the rest one press away."""
    whole = draw(records, subject, viewer)
    if whole.title is None:
        return whole
    return Card(
        whole.title,
        status=whole.status,
        details=[*whole.details, *(field.value for field in whole.fields[:1])],
        buttons=[Button("waiting_show", Text("Open"), f"{subject.kind} {subject.id}")],
    )


def _leave(records: Records, viewer: Employee) -> list[Subject]:
    found = approvers.waiting_for(records, viewer)
    if people.is_hr(records, viewer):  # They may decide any request, but most are not theirs.
        found = [leave for leave in found if _needs_hr(leave, viewer)]
    return [Subject("leave", leave.id) for leave in found]


def _other_requests(records: Records, viewer: Employee) -> list[Subject]:
    """By who was last asked, as working that out for every waiting request would be slow."""
    return [
        Subject(each.kind, request_id)
        for each in approvals.every()
        for request_id, ids in sorted(each.asked_so_far(records).items())
        if viewer.employee_id in ids
    ]


def _with_others(records: Records, hr: Employee) -> list[Subject]:
    found = approvers.waiting_for(records, hr)
    subjects = [Subject("leave", leave.id) for leave in found if not _needs_hr(leave, hr)]
    for each in approvals.every():
        whose = each.waiting(records)
        for request_id, ids in sorted(each.asked_so_far(records).items()):
            if hr.employee_id not in (*ids, whose.get(request_id)):
                subjects.append(Subject(each.kind, request_id))
    return subjects


def _cases(records: Records, viewer: Employee) -> list[Subject]:
    return [Subject("case", case.id) for case in cases.open_for(records, viewer)]


def _unsaved_settings(records: Records, viewer: Employee) -> list[Subject]:
    previews = changes.open_previews(records)
    return [Subject("settings", x.id) for x in previews if people.find(records, x.author) == viewer]


def _answers_to_see_to(records: Records) -> list[Subject]:
    failing = [each for each in trials.failing(records) if each.office in records.company.offices]
    return [
        *(Subject("trial", each.id) for each in failing),
        *(Subject("saved_answer", each) for each in grounds.in_doubt(records)),
        *(Subject("poor_answer", each) for each in poor_answers.waiting(records)),
    ]


def _needs_hr(leave: Leave, hr: Employee) -> bool:
    return hr.employee_id in leave.asked or not leave.asked
