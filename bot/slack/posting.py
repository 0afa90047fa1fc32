"""Answers and notices as outbox rows: what goes to the thread, what to the asker alone."""

import base64
import json
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace

from bot.answering import Answer
from bot.slack import blocks, outbox
from bot.slack.blocks import Content
from bot.slack.text import defused, escaped, markdown_link, pieces, slack_link
from bot.ui.cards import Button, Card, Change, Subject
from bot.ui.drawing import draw
from bot.ui.overview import overview
from data import people
from data.conversations import Place, language_for
from data.home.records import Records
from data.language.words import Language, Text, say
from data.people import accounts
from data.people.employee import Employee

UPDATE_TEXT = 4000

# One sentence for guests, outsiders, leavers and the unmatched, so that a channel learns nothing.
NOT_KNOWN = Text(
    "Sorry, I can only help current employees, and I cannot match this Slack account to one. "
    "If that is wrong, please ask HR to link your account."
)


@dataclass(frozen=True)
class Address:
    channel: str
    thread: str | None = None
    fallback: str | None = None  # Who gets it as a direct message if the channel will not take it.
    only_for: str | None = None  # Who alone sees it there.
    asker: str | None = None  # Whose conversation it is part of.

    @property
    def lane(self) -> str:
        return f"{self.channel}:{self.thread or ''}"


def tell(records: Records, to: Address, text: object, language: Language) -> None:
    _post(records, to, blocks.sections(defused(say(text, language), records.company.addresses)))


def post_privately(
    records: Records, slack_user_id: str, place: Place, texts: Sequence[str], language: Language
) -> None:
    """The company's own words, for someone who may have no employee record."""
    content = blocks.sections(escaped("\n\n".join(texts)))
    _post(records, _private_address(records, slack_user_id, place, language), content)
    if not place.is_direct:
        _post(records, Address(place.channel, place.thread, only_for=slack_user_id), content)


def post_answer(
    records: Records,
    employee: Employee,
    slack_user_id: str,
    place: Place,
    answer: Answer,
    turn_id: int,
    subjects: Sequence[Subject],
) -> None:
    language, asker = answer.language, employee.employee_id
    *leading, last = _answer_parts(records, answer)
    to = Address(place.channel, place.thread, fallback=slack_user_id, asker=asker)
    if answer.private and not place.is_direct:
        to = replace(_private_address(records, slack_user_id, place, language), asker=asker)
        shown = Content()
        for subject in subjects:
            drawn = replace(draw(records, subject, employee), buttons=())
            shown += blocks.card(drawn, language, records.company.addresses)
        if subjects:
            shown += blocks.small_print(
                say(Text("The buttons are in our direct messages."), language)
            )
        in_thread = Address(place.channel, place.thread, only_for=slack_user_id, asker=asker)
        for part in (*leading, last + shown):
            _post(records, in_thread, part)
        asked_in = say(Text("You asked in {channel}:", channel=f"<#{place.channel}>"), language)
        first, *others = *leading, last
        *leading, last = blocks.small_print(asked_in) + first, *others
    for part in leading:
        _post(records, to, part)
    footer = blocks.buttons(_footer(answer, turn_id), language)
    if answer.sensitive and subjects:
        # A message with cards is stored so that it can be redrawn, and this text must not be.
        _post(records, to, last)
        last = Content()
    _post_cards(records, to, employee, language, subjects, last, footer, keep=True)


def post_change(records: Records, change: Change) -> None:
    for subject in dict.fromkeys(change.redraw):
        _redraw(records, subject)
    for notice in change.notices:
        person = notice.to
        if not (person.slack_user_id and people.is_reachable(records, person)):
            continue
        language = language_for(records, person)
        to = Address(notice.channel or person.slack_user_id, fallback=person.slack_user_id)
        if notice.file:
            name, content = notice.file
            file = {"filename": name, "content": base64.b64encode(content).decode()}
            outbox.add(records, to.lane, outbox.UPLOAD, to.channel, file)
        said = say(notice.text, language) if notice.text else ""
        lead = blocks.sections(defused(said, records.company.addresses))
        _post_cards(
            records, to, None if notice.channel else person, language, notice.subjects, lead
        )


def home_view(records: Records, employee: Employee | None) -> blocks.Block:
    if employee is None:
        both = [say(NOT_KNOWN, "en"), say(NOT_KNOWN, "zh-TW")]
        return blocks.home_view([(Text("HR"), [Card(None, both)])], "en", ())
    language = language_for(records, employee)
    return blocks.home_view(overview(records, employee), language, records.company.addresses)


def _private_address(
    records: Records, slack_user_id: str, place: Place, language: Language
) -> Address:
    """Where a private reply goes. From a channel, that leaves a pointer in the thread."""
    if place.is_direct:
        return Address(place.channel, place.thread, fallback=slack_user_id)
    pointer = Text("I have answered you privately, in our direct messages.")
    tell(records, Address(place.channel, place.thread), pointer, language)
    return Address(slack_user_id)


def _answer_parts(records: Records, answer: Answer) -> list[Content]:
    """One part, unless the model's text is more than a message can hold."""
    allowed: Collection[str] = records.company.addresses
    if "://" in answer.text:
        allowed = {*allowed, *(url for (url,) in records.rows("SELECT url FROM documents") if url)}
    texts = list(pieces(defused(answer.text, allowed, markdown_link), blocks.MARKDOWN))
    parts = [Content([{"type": "markdown", "text": text}], text) for text in texts] or [Content()]
    parts[0] = blocks.sections(escaped("\n\n".join(answer.notices))) + parts[0]
    parts[-1] += blocks.small_print(defused("\n".join(answer.figures[:100]), ()))
    if answer.sources:
        lines = [say(answer.sources_heading, answer.language)]
        for passage in answer.sources[:10]:
            title = defused(passage.title[:200], ())
            title = slack_link(title, passage.url) if passage.url else title
            lines.append(f"• {title} ({escaped(passage.citation)})")
        parts[-1] += blocks.small_print("\n".join(lines))
    return parts


def _footer(answer: Answer, turn_id: int) -> list[Button]:
    if answer.sensitive or answer.outcome == "refused":
        return []
    row = [Button("feedback_up", Text("👍"), turn_id), Button("feedback_down", Text("👎"), turn_id)]
    needs_a_person = answer.outcome != "answered" and not answer.drafts
    return row + [Button("case_write", Text("Ask HR"))] * needs_a_person


def _post_cards(
    records: Records,
    to: Address,
    viewer: Employee | None,
    language: Language,
    subjects: Sequence[Subject],
    lead: Content,
    footer: Content = Content(),  # noqa: B008
    *,
    keep: bool = False,
) -> None:
    post_id = None
    if subjects:
        post_id = records.insert(
            "posts",
            lane=to.lane,
            viewer=viewer and viewer.employee_id,
            account=viewer and viewer.slack_user_id,
            language=language,
            answer=json.dumps([asdict(lead), asdict(footer)]) if keep else None,
            created_at=records.clock.now(),
        )
        for subject in subjects:
            records.insert("post_cards", post_id=post_id, kind=subject.kind, subject_id=subject.id)
    _post(records, to, lead + _cards(records, subjects, viewer, language) + footer, post_id)


def _cards(
    records: Records, subjects: Sequence[Subject], viewer: Employee | None, language: Language
) -> Content:
    drawn = (draw(records, subject, viewer) for subject in subjects)
    return sum(
        (blocks.card(each, language, records.company.addresses) for each in drawn), Content()
    )


def _redraw(records: Records, subject: Subject) -> None:
    for post_id, lane, viewer_id, account, language, answer in records.rows(
        """SELECT id, lane, viewer, account, language, answer FROM posts
           WHERE id IN (SELECT post_id FROM post_cards WHERE kind = ? AND subject_id = ?)
           ORDER BY id DESC""",
        subject.kind,
        subject.id,
    ):
        viewer = accounts.employee_for(records, account)
        if viewer_id != (viewer and viewer.employee_id):
            continue  # The account that holds this message no longer speaks for them.
        sql = "SELECT kind, subject_id FROM post_cards WHERE post_id = ? ORDER BY rowid"
        subjects = [Subject(*row) for row in records.rows(sql, post_id)]
        lead, footer = (Content(**part) for part in json.loads(answer or "[{}, {}]"))
        cards = _cards(records, subjects, viewer, language)
        whole = lead + cards + footer
        payload = {
            "blocks": whole.blocks[: blocks.MESSAGE_BLOCKS],
            "text": next(pieces(cards.text, UPDATE_TEXT)),
        }
        outbox.add(records, lane, "chat.update", lane, payload, post_id)


def _post(records: Records, to: Address, content: Content, post_id: int | None = None) -> None:
    payload: dict[str, object] = {"text": content.text}
    if len(content.blocks) <= blocks.MESSAGE_BLOCKS:
        payload["blocks"] = content.blocks
    if to.thread:
        payload["thread_ts"] = to.thread
    if to.only_for:
        method, payload["user"] = "chat.postEphemeral", to.only_for
    else:
        method, payload["unfurl_links"], payload["unfurl_media"] = "chat.postMessage", False, False
    outbox.add(records, to.lane, method, to.channel, payload, post_id, to.fallback, to.asker)
