"""What is typed under a case or a request is for its other side, and never for the model."""

from dataclasses import dataclass, replace

from bot.slack import blocks, posting
from bot.slack.text import defused
from bot.ui import actions, disclosures
from bot.ui.cards import Subject
from bot.ui.leave.asking_back import value_for
from bot.ui.sending import ASK_FIRST
from data import conversations
from data.conversations import Place
from data.home.records import Records
from data.language.words import Language, Text, say
from data.leave import storage
from data.people import accounts
from data.requests import storage as requests
from data.support import cases, replies
from data.support.attachments import Files
from data.support.signs import Signs

_SEVERAL = ""  # In place of an ID, under a message that has more than one request.
_WHICH = Text("I have not sent that. Press Reply on the request that you mean.")


@dataclass(frozen=True, kw_only=True)
class Thread:
    action_id: str
    value: str
    is_for_replies: bool  # Otherwise what is typed there may be meant for the bot.


def find(records: Records, place: Place) -> Thread | None:
    """A talk with the bot that led to a case becomes the case's thread once someone has replied."""
    if place.is_top_level:
        return None
    posted = records.rows(
        """SELECT kind, subject_id, (ts = ?2 AND answer IS NULL) AS is_its_own
           FROM post_cards JOIN posts ON posts.id = post_id WHERE channel = ?1
           AND (ts = ?2 OR lane = ?1 || ':' || ?2) ORDER BY is_its_own DESC, post_id DESC""",
        place.channel,
        place.thread,
    )
    own = [Subject(row["kind"], row["subject_id"]) for row in posted if row["is_its_own"]]
    if thread := _under_leave(records, [x.id for x in own if x.kind == "leave"]):
        return thread
    if [subject.kind for subject in own] == ["request"]:
        return _under_a_request(records, own[0].id, is_for_replies=False)
    for row in posted:
        if row["kind"] not in ("case", "reply"):
            continue
        case_id, is_its_own = row["subject_id"], bool(row["is_its_own"])
        if row["kind"] == "reply":
            reply = replies.get(records, row["subject_id"])
            if not (reply.case_id or is_its_own):
                continue
            if reply.leave_id:
                return Thread(action_id="leave_reply", value=value_for(reply), is_for_replies=True)
            if reply.request_id:
                return _under_a_request(records, reply.request_id, is_for_replies=True)
            case_id = reply.case_id
        was_sent = cases.get(records, case_id).was_sent
        if was_sent and (is_its_own or replies.sent_in(records, case_id)):
            return Thread(action_id="case_reply", value=str(case_id), is_for_replies=is_its_own)
    return None


def _under_leave(records: Records, leave_ids: list[int]) -> Thread | None:
    stored = (storage.find(records, leave_id) for leave_id in leave_ids)
    found = [leave for leave in stored if leave and not leave.imported]
    waits = any(leave.status == "pending" for leave in found)
    if len(leave_ids) > 1 and waits:
        return Thread(action_id="leave_reply", value=_SEVERAL, is_for_replies=False)
    if len(leave_ids) == 1 and found and found[0].was_sent:
        return Thread(action_id="leave_reply", value=str(found[0].id), is_for_replies=waits)
    return None


def _under_a_request(records: Records, request_id: int, *, is_for_replies: bool) -> Thread | None:
    request = requests.get(records, request_id)
    is_for_replies = is_for_replies or request.status == "waiting"
    thread = Thread(action_id="request_reply", value=str(request.id), is_for_replies=is_for_replies)
    return thread if request.sent_on else None


def pass_on(
    records: Records,
    *,
    thread: Thread,
    slack_user_id: str,
    place: Place,
    text: str,
    signs: Signs,
    files: Files,
    language: Language,
) -> str:
    """Send it or, where it may not have been meant for the other side, ask first."""
    author = accounts.employee_for(records, slack_user_id)
    if author is None:
        return "refused"
    is_plainly_a_reply = thread.is_for_replies and place.is_direct
    if conversations.follows_a_hard_turn(records, author.employee_id, place):
        is_plainly_a_reply = is_plainly_a_reply and _is_sensitive(records, thread)
    fields = {"reply": text, ASK_FIRST: "" if is_plainly_a_reply else "yes"}
    click = actions.Click(records, author, thread.value, fields, signs, files)
    if thread.value == _SEVERAL:
        change = disclosures.supported(records, author, fields, signs, click.tell_actor(_WHICH))
    elif thread.action_id == "case_reply" and not is_plainly_a_reply:
        change = actions.act_or_explain("reply_draft", click)
    else:
        change = actions.act_or_explain(thread.action_id, click)
    own = [each for each in change.notices if each.to == author and not each.channel]
    posting.post_change(
        records, replace(change, notices=[each for each in change.notices if each not in own])
    )
    here = posting.private_address(records, slack_user_id, place, language)
    for notice in own:
        said = defused(say(notice.text or "", language), records.company.addresses)
        posting.post_cards(
            records,
            replace(here, asker=author.employee_id),
            notice.subjects,
            viewer=author,
            language=language,
            lead=blocks.sections(said),
        )
    return "done"


def _is_sensitive(records: Records, thread: Thread) -> bool:
    sensitive = [str(case.id) for case in cases.unclosed(records) if case.sensitive]
    return thread.action_id == "case_reply" and thread.value in sensitive
