"""What an action did, as cards for whoever pressed or sent it."""

from dataclasses import replace

from bot.ui.cards import Card, Change, Notice
from bot.ui.drawing import draw
from bot.ui.forms import Form
from data.home.records import Records
from data.language.words import Text
from data.people.employee import Employee


def told(records: Records, actor: Employee, change: Change) -> list[Card]:
    """The notices that are for them."""
    cards = [Card(None, [change.aside])] if change.aside else []
    for notice in change.notices:
        is_theirs = notice.to.employee_id == actor.employee_id and not notice.channel
        if not is_theirs or notice.file_is_extra:
            continue
        if notice.text:
            cards.append(Card(None, [notice.text]))
        cards += [draw(records, subject, actor) for subject in notice.subjects]
        if notice.file:
            cards.append(Card(None, [Text("The file will be in our direct messages.")]))
    return cards


def of_a_form(records: Records, actor: Employee, change: Change) -> list[Card]:
    """If that sends them no card, they see the first one that it changed."""
    cards = told(records, actor, change)
    if change.redraw and not any(card.title for card in cards):
        changed = draw(records, change.redraw[0], actor)
        if not (cards and changed.says_only_why_not):
            cards.append(changed)
    return cards


def of_a_press(records: Records, actor: Employee, change: Change) -> list[Card]:
    """On the Home tab, which shows by itself what has changed, unless a step is left to take."""
    if cards := told(records, actor, change):
        return cards
    changed = [draw(records, subject, actor) for subject in change.redraw[:1]]
    return [card for card in changed if card.status == "ended" and card.buttons]


def review(records: Records, actor: Employee, change: Change) -> tuple[str, Form] | None:
    """A draft as the next step of its form, and the action that sends it: its primary button's."""
    drafts = [each for notice in change.notices if notice.is_draft for each in notice.subjects]
    if not drafts:
        return None
    cards = told(records, actor, change)
    for place, card in enumerate(cards):
        send = next((x for x in card.buttons if x.style == "primary" and not x.warning), None)
        if send:
            cards[place] = replace(card, buttons=[x for x in card.buttons if x is not send])
            form = Form(Text("Review"), [], value=str(send.value), submit=send.label, intro=cards)
            return send.action_id, form
    return None


def with_a_receipt(records: Records, actor: Employee, change: Change) -> Change:
    """A draft that was sent from its review becomes a message, for them to come back to."""
    cards = told(records, actor, change)
    if not change.redraw or any(card.title for card in cards):
        return change
    sent = draw(records, change.redraw[0], actor)
    if sent.says_only_why_not or sent.status in ("draft", "ended"):
        return change
    return replace(change, notices=[*change.notices, Notice(actor, None, change.redraw[:1])])
