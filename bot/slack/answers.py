"""An answer as Slack messages: what goes to the thread, and what to the asker alone."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.answering import Answer
from bot.slack import blocks, posting
from bot.slack.blocks import Content, Reader
from bot.slack.posting import Address
from bot.slack.text import defused, escaped, markdown, pieces, slack_link
from bot.ui.cards import Button, Subject, at_most
from bot.ui.drawing import draw
from bot.ui.feedback import offer_to_list
from data.conversations import Place
from data.handbook import library
from data.home.records import Records
from data.language.words import Language, Text, say
from data.people.employee import Employee

MOST_SOURCES = 10

# By what is to be done, as a draft's button is named for its deed.
_ABOUT_A_DRAFT = re.compile(
    r"(?i)confirm|draft|\b(?:press|click|tap|button|the cards?)\b"
    r"|確認|草稿|卡片|按[下鈕一「]|點[選擊]"
)


def post_answer(
    records: Records,
    answer: Answer,
    *,
    asker: Employee,
    slack_user_id: str,
    place: Place,
    turn_id: int,
    subjects: Sequence[Subject],
) -> None:
    language = answer.language
    parts = _parts(records, answer)
    to = Address(place.channel, place.thread, fallback=slack_user_id, asker=asker.employee_id)
    if answer.private and not place.is_direct:
        in_thread = replace(to, fallback=None, only_for=slack_user_id)
        to = posting.private_address(records, slack_user_id, place, language)
        to = replace(to, asker=asker.employee_id)
        cards = _cards_without_buttons(records, subjects, asker, language)
        for part in [*parts[:-1], parts[-1] + cards]:
            posting.post(records, in_thread, part)
        asked_in = Text("You asked in {channel}:", channel=f"<#{place.channel}>")
        parts[0] = blocks.small_print(say(asked_in, language)) + parts[0]
    if answer.sensitive and subjects and parts[-1].blocks:
        # A message with cards is stored so that it can be redrawn, and this text must not be.
        parts.append(Content())
    for part in parts[:-1]:
        posting.post(records, to, part)
    lasting = parts[-1]
    if answer.drafts and len(parts) == 1:
        [lasting] = _parts(records, _once_confirmed(answer))
    posting.post_cards(
        records,
        to,
        subjects,
        viewer=asker,
        language=language,
        lead=parts[-1],
        footer=_footer(records, answer, turn_id, has_cards=bool(subjects)),
        lasting_lead=lasting,
    )


def _once_confirmed(answer: Answer) -> Answer:
    """The model's words were about the draft, unless they also cite the handbook."""
    sentences = re.findall(r".+?(?:[.!?](?: |$)|[。！？\n]|$)", answer.text, re.DOTALL)
    others = [each for each in sentences if not _ABOUT_A_DRAFT.search(each)]
    return replace(answer, text="".join(others).strip() if answer.sources else "")


def as_one(records: Records, answer: Answer, *, turn_id: int) -> Content:
    """A short answer with no cards, as `post_answer` sends it."""
    return sum(_parts(records, answer), Content()) + _footer(records, answer, turn_id)


def _cards_without_buttons(
    records: Records, subjects: Sequence[Subject], viewer: Employee, language: Language
) -> Content:
    """For a message that only its reader sees in a thread, which cannot be redrawn."""
    shown = Content()
    for subject in subjects:
        drawn = replace(draw(records, subject, viewer), buttons=(), menus=())
        shown += blocks.card(drawn, Reader.of(records, language))
    if subjects:
        shown += blocks.small_print(say(Text("The buttons are in our direct messages."), language))
    return shown


def _parts(records: Records, answer: Answer) -> list[Content]:
    """One part, unless the model's text is more than a message can hold."""
    allowed: Collection[str] = records.company.addresses
    if "://" in answer.text:
        allowed = {*allowed, *(each.url for each in library.documents(records) if each.url)}
    texts = list(pieces(markdown(answer.text, allowed), blocks.MARKDOWN))
    parts = [blocks.markdown(text) for text in texts] or [Content()]
    parts[0] = blocks.sections(escaped("\n\n".join(answer.notices))) + parts[0]
    parts[-1] += blocks.sections(escaped(answer.not_done))
    if answer.quote:
        parts[-1] += blocks.sections(f"> {defused(answer.quote, allowed)}")
    reader = Reader(answer.language, answer.today or records.today())
    for card in answer.figures_as_cards:
        parts[-1] += blocks.card(card, reader)
    if answer.sources:
        lines = []
        for passage in answer.sources:
            title = defused(passage.title[:200], ())
            title = slack_link(title, passage.url) if passage.url else title
            lines.append(f"• {title} ({escaped(passage.citation)})")
        shown = [answer.sources_heading, *at_most(lines, MOST_SOURCES)]
        parts[-1] += blocks.small_print("\n".join(reader.say(line) for line in shown))
    parts[-1] += blocks.small_print(escaped("\n".join(answer.small_print)))
    parts[-1] += blocks.sections(escaped("\n".join(answer.gentle_lines)))
    return parts


def _footer(records: Records, answer: Answer, turn_id: int, *, has_cards: bool = False) -> Content:
    if answer.outcome == "refused":
        return Content()
    reader = Reader.of(records, answer.language)
    footer, row = Content(), answer.next_steps
    if answer.asks_to_list:
        offer = offer_to_list(answer.missed_searches, turn_id)
        footer = blocks.small_print(defused(reader.say(offer.lines), ()))
        row += offer.buttons
    footer += blocks.controls(row, reader)
    if not (answer.sensitive or has_cards):  # Under a card, a thumb could pass for a decision.
        good = Button("feedback_up", Text("Helpful"), turn_id)
        bad = Button("feedback_down", Text("Not helpful"), turn_id)
        footer += blocks.feedback(good, bad, reader)
    return footer
