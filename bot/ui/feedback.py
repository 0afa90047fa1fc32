"""Rating an answer, and letting HR know what it lacked."""

from collections.abc import Sequence

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change
from data import conversations
from data.language.words import Text


@action(who=any_employee)
def feedback_up(click: Click) -> Change:
    return _feedback(click, helpful=True)


@action(who=any_employee)
def feedback_down(click: Click) -> Change:
    return _feedback(click, helpful=False)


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


def _feedback(click: Click, *, helpful: bool) -> Change:
    if conversations.rate(click.records, click.actor.employee_id, click.id, helpful):
        return Change(aside=Text("Thank you for the feedback."))
    return Change(aside=Text("Only the person who asked can rate an answer, while I remember it."))
