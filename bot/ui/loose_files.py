"""Files that someone drops into their direct messages, outside any thread that is for them."""

from collections.abc import Sequence

from bot.ui.cards import Subject
from bot.ui.requests.asking_back import readers
from data.home.records import Records
from data.language.words import Refusal, Text
from data.leave import documents_owed, storage
from data.leave.requests import asking_back
from data.people.employee import Employee
from data.requests.storage import sent_by
from data.support import cases, replies
from data.support.attachments import Attachment

_NOT_HERE = Text(
    "I did not open your file. Only HR can send me files, and only in a direct message."
)
_UNDER_A_CASE = Text(
    "I did not open your file. To pass it on, drop it in the thread under a message that you have "
    "sent to HR or the confidential contact."
)


def offer(
    records: Records,
    author: Employee,
    text: str,
    files: Sequence[Attachment],
    *,
    is_direct: bool,
    is_sensitive: bool,
) -> tuple[Text, list[Subject]]:
    """What to say of them, and a draft that would pass them on."""
    if not is_direct:
        return _NOT_HERE, []
    if is_sensitive:
        return _UNDER_A_CASE, []
    try:
        draft = _draft_for_hr(records, author, text, files)
    except Refusal as refusal:
        return Text("I did not open your file. {why}", why=refusal.text), []
    return Text("I did not open your file. It goes to HR only if you press Send."), [draft]


def _draft_for_hr(
    records: Records, author: Employee, text: str, files: Sequence[Attachment]
) -> Subject:
    """About whatever HR is most likely to be waiting for, or else as a new message."""
    if owed := documents_owed.owed_by(records, author):
        leave = storage.get(records, owed[0].leave_id)
        to = asking_back.in_hr(records, author, leave)
        reply = replies.draft_to(records, author, text, files, to=to, leave_id=leave.id)
        return Subject("reply", reply.id)
    for case in reversed(cases.raised_by(records, author.employee_id)):
        if case.is_open and not case.sensitive:
            return Subject("reply", replies.draft(records, author, case.id, text, files).id)
    for request in reversed(sent_by(records, author.employee_id)):
        if request.status == "waiting" and request.route == "hr":
            to = readers(records, author, request)
            reply = replies.draft_to(records, author, text, files, to=to, request_id=request.id)
            return Subject("reply", reply.id)
    case = cases.draft(records, author, text, sensitive=False, files=files)
    return Subject("case", cases.keep_draft(records, case).id)
