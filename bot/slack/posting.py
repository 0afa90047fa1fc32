"""Messages, notices and cards as outbox rows."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from bot.slack import blocks, files, fitting, outbox
from bot.slack.blocks import Content, Reader
from bot.slack.pacing import UPLOAD
from bot.slack.text import escaped
from bot.ui.cards import Card, Change, Notice, Subject
from bot.ui.drawing import draw, is_revocable
from bot.ui.home_tab import overview
from data import people
from data.conversations import Place
from data.conversations.languages import language_for
from data.home.records import Records
from data.language.words import Language, Text, say
from data.people import accounts, notices
from data.people.employee import Employee
from data.people.notices import StoredNotice

_NO_MESSAGE = ""  # The lane of a card that was shown only in a window.
REDRAWN_AT_ONCE = 12  # Drawing holds the write lock, so any more are left to a job.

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
    is_bulk: bool = False  # Nobody is waiting for it.
    goes_first: bool = False  # Among bulk.

    @property
    def lane(self) -> str:
        return f"{self.channel}:{self.thread or ''}"


def reader_for(records: Records, person: Employee) -> Reader:
    return Reader.of(records, language_for(records, person))


def tell(records: Records, to: Address, text: object, language: Language) -> None:
    post(records, to, blocks.sections(Reader.of(records, language).safe(text)))


def post_privately(
    records: Records, slack_user_id: str, place: Place, texts: Sequence[str], language: Language
) -> None:
    """The company's own words, for someone who may have no employee record."""
    content = blocks.sections(escaped("\n\n".join(texts)))
    post(records, private_address(records, slack_user_id, place, language), content)
    if not place.is_direct:
        post(records, Address(place.channel, place.thread, only_for=slack_user_id), content)


def post_in_bulk(records: Records, change: Change) -> None:
    """For a job, or the many notices that one click can lead to. They wait for everything else."""
    post_change(records, change, is_bulk=True)


def post_beside_a_window(records: Records, change: Change) -> None:
    """What is still to be sent, if a window shows the result."""
    for notice in change.notices:
        if notice.is_draft:  # A copy of their data has only drafts that their account was shown.
            language = language_for(records, notice.to)
            _note_a_post(
                records, notice.subjects, lane=_NO_MESSAGE, viewer=notice.to, language=language
            )
    messages = [notice for notice in change.notices if not notice.is_for_a_window]
    post_change(records, replace(change, notices=messages))


def post_change(records: Records, change: Change, *, is_bulk: bool = False) -> None:
    subjects = list(dict.fromkeys(change.redraw))
    for subject in subjects[:REDRAWN_AT_ONCE]:
        _redraw(records, subject, is_bulk=is_bulk)
    for subject in subjects[REDRAWN_AT_ONCE:]:
        later = StoredNotice(employee_id="", text={}, redraw=((subject.kind, subject.id),))
        notices.add(records, later)
    reachable = [notice for notice in change.notices if people.is_reachable(records, notice.to)]
    for notice in reachable:
        lane = Address(notice.channel or notice.to.slack_user_id or "").lane
        for subject in notice.subjects:
            outbox.drop_bulk_copies(records, lane=lane, kind=subject.kind, subject_id=subject.id)
    for notice in reachable:
        _post_notice(records, notice, is_bulk=is_bulk)


def _post_notice(records: Records, notice: Notice, *, is_bulk: bool) -> None:
    person = notice.to
    if not person.slack_user_id:  # Not looked up yet, as can happen on the first day.
        notice.keep_for_later(records, was_held=True)
        return
    language = language_for(records, person)
    to = Address(
        notice.channel or person.slack_user_id,
        fallback=person.slack_user_id,
        is_bulk=is_bulk,
        goes_first=notice.asks_to_decide,
    )
    said = Reader.of(records, language).safe(notice.text) if notice.text else ""
    if notice.passed_on:
        sender, file = notice.passed_on
        outbox.add(
            records,
            lane=f"{to.channel}:files",
            method=UPLOAD,
            channel=to.channel,
            payload=files.to_pass_on(file, sender=sender.slack_user_id, comment=said),
            asker=sender.employee_id,
        )
        return
    if notice.file:
        outbox.add(
            records,
            lane=f"{to.channel}:{'extras' if notice.file_is_extra else 'files'}",
            method=UPLOAD,
            channel=to.channel,
            payload=files.payload(*notice.file, comment=said if notice.file_is_extra else None),
            is_bulk=is_bulk,
        )
        if notice.file_is_extra or not (notice.text or notice.subjects):
            return
    lead = blocks.sections(said)
    viewer = None if notice.channel else person
    post_cards(records, to, notice.subjects, viewer=viewer, language=language, lead=lead)


def home_view(records: Records, employee: Employee | None) -> blocks.Block:
    if employee is None:
        both = [say(NOT_KNOWN, "en"), say(NOT_KNOWN, "zh-TW")]
        return blocks.home_view([(Text("HR"), [Card(None, both)])], Reader.of(records, "en"))
    return blocks.home_view(overview(records, employee), reader_for(records, employee))


def private_address(
    records: Records, slack_user_id: str, place: Place, language: Language
) -> Address:
    """Where a private reply goes. From a channel, that leaves a pointer in the thread."""
    if place.is_direct:
        return Address(place.channel, place.thread, fallback=slack_user_id)
    pointer = Text("I have answered you privately, in our direct messages.")
    tell(records, Address(place.channel, place.thread), pointer, language)
    return Address(slack_user_id)


def post_cards(
    records: Records,
    to: Address,
    subjects: Sequence[Subject],
    *,
    viewer: Employee | None,
    language: Language,
    lead: Content,
    footer: Content = blocks.NOTHING,
    lasting_lead: Content | None = None,
) -> None:
    """Post cards, to be redrawn as they change. The lead and footer go at the first redraw,
    unless there is a `lasting_lead`: what is left of the lead once no card is a draft."""
    if not subjects:
        post(records, to, lead + footer)
        return
    cards = {x: _as_content(records, [draw(records, x, viewer)], language) for x in subjects}
    if not fitting.fits(sum(cards.values(), lead) + footer, spare=fitting.ROOM_TO_GROW):
        if lead.blocks:
            post(records, to, lead)
        lead = blocks.NOTHING
        if lasting_lead:
            lasting_lead = blocks.NOTHING  # Not None, as the footer is still to be kept.
    groups = _in_messages(cards, footer)
    for group in groups:
        below = footer if group is groups[-1] else blocks.NOTHING
        kept = [lead, below, lasting_lead] if lasting_lead else []
        post_id = _note_a_post(
            records, list(group), lane=to.lane, viewer=viewer, language=language, kept=kept
        )
        post(records, to, sum(group.values(), lead) + below, post_id)


def _note_a_post(
    records: Records,
    subjects: Sequence[Subject],
    *,
    lane: str,
    viewer: Employee | None,
    language: Language,
    kept: Sequence[Content] = (),
) -> int:
    post_id = records.insert(
        "posts",
        lane=lane,
        viewer=viewer and viewer.employee_id,
        account=viewer and viewer.slack_user_id,
        language=language,
        answer=json.dumps([asdict(part) for part in kept]) if kept else None,
        created_at=records.clock.now(),
    )
    for subject in subjects:
        records.insert("post_cards", post_id=post_id, kind=subject.kind, subject_id=subject.id)
    return post_id


def _in_messages(cards: Mapping[Subject, Content], footer: Content) -> list[dict[Subject, Content]]:
    groups: list[dict[Subject, Content]] = [{}]
    for subject, card in cards.items():
        together = sum(groups[-1].values(), card) + footer
        if groups[-1] and not fitting.fits(together, spare=fitting.ROOM_TO_GROW):
            groups.append({})
        groups[-1][subject] = card
    return groups


def _as_content(records: Records, cards: Sequence[Card], language: Language) -> Content:
    reader = Reader.of(records, language)
    return sum((blocks.card(each, reader) for each in cards), Content())


def _redraw(records: Records, subject: Subject, *, is_bulk: bool) -> None:
    for posted in records.rows(
        """SELECT id, lane, viewer, account, language, answer FROM posts
           WHERE id IN (SELECT post_id FROM post_cards WHERE kind = ? AND subject_id = ?)
           AND lane != ? ORDER BY id DESC""",
        subject.kind,
        subject.id,
        _NO_MESSAGE,
    ):
        viewer = accounts.employee_for(records, posted["account"])
        if posted["viewer"] != (viewer and viewer.employee_id):
            # The account that holds this message no longer speaks for them.
            if not is_revocable(subject):
                continue
            viewer = None
        sql = "SELECT kind, subject_id FROM post_cards WHERE post_id = ? ORDER BY rowid"
        subjects = [
            Subject(row["kind"], row["subject_id"]) for row in records.rows(sql, posted["id"])
        ]
        drawn = [draw(records, each, viewer) for each in subjects]
        kept = [Content(**part) for part in json.loads(posted["answer"] or "[{}, {}]")]
        lead, footer, *lasting_lead = kept
        if lasting_lead and not any(each.status == "draft" for each in drawn):
            [lead] = lasting_lead
        cards = _as_content(records, drawn, posted["language"])
        takes_back = any(each.says_only_why_not for each in drawn)
        payload = {"blocks": fitting.shortened(lead + cards + footer), "text": cards.text}
        outbox.add_redraw(
            records,
            posted["id"],
            channel=posted["lane"],
            payload=payload,
            is_bulk=is_bulk and not takes_back,
        )


def post(records: Records, to: Address, content: Content, post_id: int | None = None) -> None:
    """If it takes several messages, the last is the one to be redrawn."""
    *leading, last = fitting.split(content)
    for part in leading:
        _queue(records, to, part, None)
    _queue(records, to, last, post_id)


def _queue(records: Records, to: Address, content: Content, post_id: int | None) -> None:
    payload: dict[str, object] = {"text": content.text, "blocks": content.blocks}
    if to.thread:
        payload["thread_ts"] = to.thread
    if to.only_for:
        method = "chat.postEphemeral"
        payload["user"] = to.only_for
    else:
        method = "chat.postMessage"
        payload |= {"unfurl_links": False, "unfurl_media": False}
    outbox.add(
        records,
        lane=to.lane,
        method=method,
        channel=to.channel,
        payload=payload,
        post_id=post_id,
        fallback=to.fallback,
        asker=to.asker,
        is_bulk=to.is_bulk,
        goes_first=to.goes_first,
    )
