"""Rating an answer, and letting HR know what it lacked."""

from collections.abc import Sequence
from functools import partial

from bot.ui.actions import (
    CLICKS,
    Click,
    Ending,
    SlowClick,
    action,
    any_employee,
    button_id,
    slow_action,
)
from bot.ui.cards import Button, Card, Change, Notice, Subject
from bot.ui.handbook.poor_answers import OFFER, fingerprint
from data import conversations
from data.conversations import poor_answers
from data.home.records import Records
from data.language.words import Text
from data.people import name_index
from data.people.employee import Employee

_THANKS = Text("Thank you for the feedback.")
_NOT_THEIRS = Text("Only the person who asked can rate an answer, while I remember it.")


@action(who=any_employee)
def feedback_up(click: Click) -> Change:
    is_theirs = conversations.rate(click.records, click.actor.employee_id, click.id, helpful=True)
    return Change(aside=_THANKS if is_theirs else _NOT_THEIRS)


@slow_action(who=any_employee, lane=CLICKS)
def feedback_down(click: SlowClick) -> Ending:
    _index_names(click)
    return partial(_offer_to_send, asker=click.actor, turn_id=click.id)


@slow_action(who=any_employee, lane=CLICKS)
def feedback_send(click: SlowClick) -> Ending:
    _index_names(click)
    turn_id, _, shown = click.value.partition(" ")
    return partial(_send, asker=click.actor, turn_id=button_id(turn_id), shown=shown)


def _index_names(click: SlowClick) -> None:
    """Hiding names needs it. After a large import, that would hold the lock too long."""
    with click.home.read() as records:
        name_index.of(records)


def _offer_to_send(records: Records, asker: Employee, turn_id: int) -> Change:
    if not conversations.rate(records, asker.employee_id, turn_id, helpful=False):
        return Change(aside=_NOT_THEIRS)
    if poor_answers.to_send(records, asker, turn_id) is None:
        return Change(aside=_THANKS)
    where = Text("To have HR put it right, see my new direct message.")
    aside = Text("{first} {second}", first=_THANKS, second=where)
    return Change([Notice(asker, None, [Subject(OFFER, turn_id)])], aside=aside)


def _send(records: Records, asker: Employee, turn_id: int, shown: str) -> Change:
    poor, redraw = poor_answers.to_send(records, asker, turn_id), [Subject(OFFER, turn_id)]
    if poor and fingerprint(poor) != shown:
        changed = Text("What HR would get has changed, so nothing was sent. Please check it again.")
        return Change(redraw=redraw, aside=changed)
    if poor:
        poor_answers.send(records, turn_id, poor)
    return Change(redraw=redraw)


def offer_to_list(missed_searches: Sequence[str], turn_id: int) -> Card:
    """It shows the very words that HR would read."""
    question = Text(
        "May I tell HR that I found nothing on “{topic}”? They would not see your name.",
        topic=list(missed_searches),
    )
    return Card(None, [question], [Button("topic_share", Text("Tell HR the topic"), turn_id)])


@action(who=any_employee)
def topic_share(click: Click) -> Change:
    if conversations.allow_listing(click.records, click.actor.employee_id, click.id):
        return Change(aside=Text("Thank you. HR will see the topic, without your name."))
    return Change(aside=Text("Only the person who asked can do that, while I remember it."))
