"""Rating an answer."""

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Change
from data import conversations
from data.language.words import Text


@action(who=any_employee)
def feedback_up(click: Click) -> Change:
    return _feedback(click, helpful=True)


@action(who=any_employee)
def feedback_down(click: Click) -> Change:
    return _feedback(click, helpful=False)


def _feedback(click: Click, *, helpful: bool) -> Change:
    if conversations.rate(click.records, click.actor.employee_id, click.id, helpful):
        return Change(aside=Text("Thank you for the feedback."))
    return Change(aside=Text("Only the person who asked can rate an answer, while I remember it."))
