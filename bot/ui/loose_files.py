"""Files that someone drops into their direct messages, outside any thread that is for them."""

from bot.ui.cards import Subject
from bot.ui.requests.asking_back import readers
from data.home.records import Records
from data.language.words import Refusal, Text
from data.people.employee import Employee
from data.requests import storage
from data.support import cases, replies
from data.support.attachments import Files
from data.support.cases import Case

HOW_TO_SEND = Text("To pass it on, drop it in the thread under the message that it is for.")


def offer(
    records: Records, author: Employee, text: str, files: Files
) -> tuple[Text, list[Subject]]:
    """What to say of them, and a draft that would pass them to HR."""
    open_cases = [case for case in cases.raised_by(records, author.employee_id) if case.is_open]
    if any(case.sensitive for case in open_cases):
        return HOW_TO_SEND, []  # They may be evidence, which is not for all of HR.
    try:
        draft = _draft(records, author, text, files, open_cases)
    except Refusal as refusal:
        return refusal.text, []
    return Text("It goes to HR only if you press Send."), [draft]


def _draft(
    records: Records, author: Employee, text: str, files: Files, open_cases: list[Case]
) -> Subject:
    """About whatever HR is most likely to be waiting for, or else as a new message."""
    sent = storage.sent_by(records, author.employee_id)
    with_hr = [x for x in sent if x.status == "waiting" and x.route == "hr"]
    owed = [request for request in with_hr if request.does == "document"]
    if open_cases and not owed:
        return Subject("reply", replies.draft(records, author, open_cases[-1].id, text, files).id)
    if with_hr:
        about = (owed or with_hr)[-1].id
        to = readers(records, author, about)
        reply = replies.draft_to(records, author, text, files, to, request_id=about)
        return Subject("reply", reply.id)
    case = cases.draft(records, author, text, sensitive=False, files=files)
    return Subject("case", cases.keep_draft(records, case).id)
