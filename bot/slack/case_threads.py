"""What is typed in a case's thread is for the other side of the case, and never for the model."""

from dataclasses import dataclass, replace

from bot.slack import blocks, posting
from bot.slack.text import defused
from bot.ui import actions
from bot.ui.cards import Change
from data import conversations
from data.conversations import Place
from data.home.records import Records
from data.language.words import Language, Text, say
from data.people import accounts
from data.support import cases, replies
from data.support.signs import Signs

_NO_FILES = Text("I cannot pass on files. Please send them to the person directly.")


@dataclass(frozen=True, kw_only=True)
class CaseThread:
    case_id: int
    is_its_own: bool  # It hangs from the case or a reply, and not from a talk with the bot.


def find(records: Records, place: Place) -> CaseThread | None:
    """A talk with the bot that led to a case becomes the case's thread once someone has replied."""
    if place.is_top_level:
        return None
    posted = records.rows(
        """SELECT kind, subject_id, (ts = ?2 AND answer IS NULL) AS is_its_own
           FROM post_cards JOIN posts ON posts.id = post_id
           WHERE kind IN ('case', 'reply') AND channel = ?1 AND (ts = ?2 OR lane = ?1 || ':' || ?2)
           ORDER BY is_its_own DESC, post_id DESC""",
        place.channel,
        place.thread,
    )
    for row in posted:
        case_id = row["subject_id"]
        if row["kind"] == "reply":
            case_id = replies.get(records, row["subject_id"]).case_id
        was_sent = cases.get(records, case_id).was_sent
        if was_sent and (row["is_its_own"] or replies.sent_in(records, case_id)):
            return CaseThread(case_id=case_id, is_its_own=bool(row["is_its_own"]))
    return None


def pass_on(
    records: Records,
    *,
    thread: CaseThread,
    slack_user_id: str,
    place: Place,
    text: str,
    signs: Signs,
    has_files: bool,
    language: Language,
) -> str:
    """Send it or, where it may not have been meant for the other side, ask first."""
    author = accounts.employee_for(records, slack_user_id)
    if author is None:
        return "refused"
    is_plainly_a_reply = thread.is_its_own and place.is_direct
    if conversations.follows_a_hard_turn(records, author.employee_id, place):
        is_plainly_a_reply = is_plainly_a_reply and _is_sensitive(records, thread)
    click = actions.Click(records, author, str(thread.case_id), {"reply": text}, signs)
    change = click.tell_actor(_NO_FILES) if has_files else Change()
    if text or not has_files:
        change += actions.act_or_explain(
            "case_reply" if is_plainly_a_reply else "reply_draft", click
        )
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


def _is_sensitive(records: Records, thread: CaseThread) -> bool:
    return any(case.id == thread.case_id and case.sensitive for case in cases.unclosed(records))
