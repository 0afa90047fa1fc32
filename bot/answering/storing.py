"""Storing a turn and its drafts."""

from bot.agent.prices import microdollars
from bot.answering.answers import Answer
from bot.app import Bot
from data import conversations
from data.conversations import Place, Turn, poor_answers
from data.home.records import Records
from data.leave.request import Leave
from data.leave.requests import decisions
from data.people.employee import Employee
from data.support import cases
from tools.cards import NewSubject, Subject


def keep(
    bot: Bot, records: Records, employee: Employee, question: str, place: Place, found: Answer
) -> tuple[int, list[Subject]]:
    """Returns the turn's ID and the cards to show."""
    remembered = _to_remember(found, place)
    turn = Turn(
        employee_id=employee.employee_id,
        account=employee.slack_user_id,
        language=found.language,
        outcome=found.outcome,
        question=question if remembered or (found.withheld and not found.sensitive) else None,
        answer=remembered,
        missed_searches=tuple(found.missed_searches),
        may_be_listed=found.may_be_listed,
        is_personal=found.private or _may_repeat_their_own(records, employee, place),
        is_hard=found.is_hard,
        named=found.named,
        model_replied=found.model_replied,
        seconds=found.seconds,
        input_tokens=found.usage.input,
        cached_tokens=found.usage.cache_read,
        output_tokens=found.usage.output,
        microdollars=microdollars(found.usages, bot.settings),
        verdict=(found.readings[0].verdict or "none") if found.readings else None,
        reading_microdollars=microdollars([each.usage for each in found.readings], bot.settings),
    )
    subjects = [_keep_draft(records, draft) for draft in found.drafts]
    subjects += [_stored(records, card) for card in found.cards]
    return conversations.keep(records, place, turn), list(dict.fromkeys(subjects))


def _may_repeat_their_own(records: Records, employee: Employee, place: Place) -> bool:
    """The model was shown the earlier turns, with any records or figures that they had."""
    earlier = conversations.history(records, employee.employee_id, place)
    gave_a_figure = any(poor_answers.has_a_figure(asked) for asked, _ in earlier)
    return gave_a_figure or conversations.follows_a_personal_turn(records, place)


def _to_remember(found: Answer, place: Place) -> str | None:
    """What the model is shown of this answer when the conversation goes on."""
    said = "\n".join(filter(None, [found.text, found.not_done, *found.figures_in_words]))
    if found.sensitive or not (said or found.cards):
        return None
    if found.private and not place.is_direct:
        return "(I answered that privately.)"  # Anyone in the thread may ask next.
    return said or "(I showed cards.)"


def _stored(records: Records, card: Subject | NewSubject) -> Subject:
    if isinstance(card, Subject):
        return card
    return Subject(card.kind, card.store(records, card.value))


def _keep_draft(records: Records, draft: Leave | cases.Case) -> Subject:
    if isinstance(draft, Leave):
        return Subject("leave", decisions.keep_draft(records, draft).id)
    return Subject("case", cases.keep_draft(records, draft).id)
