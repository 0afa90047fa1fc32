"""Who may see, cancel and write about a request. `REQUESTS` says who decides it."""

from bot.ui.approvals import approval, those_to_tell
from data import people
from data.home.records import Records
from data.people.employee import Employee
from data.requests import storage
from data.requests.storage import Request
from data.support.replies import Reply

REQUESTS = approval("request", waiting=storage.waiting, goes_to_hr=storage.goes_to_hr)


def sees_all_of(records: Records, viewer: Employee, request: Request) -> bool:
    """With its fields: its author and, once it is sent, HR and whoever decides it."""
    if viewer.employee_id == request.employee_id:
        return True
    if request.sent_on is None:
        return False
    if viewer.employee_id == request.decided_by or people.is_hr(records, viewer):
        return True
    return request.status == "waiting" and REQUESTS.may_decide(records, viewer, request.id)


def sees_the_outcome(records: Records, viewer: Employee, request: Request) -> bool:
    """A manager whose request it was to decide, or who needs to know its dates."""
    author = people.get(records, request.employee_id)
    if request.sent_on and REQUESTS.may_see(records, viewer, request.id, requester=author):
        return request.route != "nobody" or request.start is not None
    return viewer in needs_to_know(records, request)


def needs_to_know(records: Records, request: Request) -> list[Employee]:
    """Of approved hours or days elsewhere, whoever decided them."""
    if request.start is None or request.decided_on is None or request.status == "declined":
        return []
    return those_to_tell(records, people.get(records, request.employee_id))


def may_cancel(records: Records, viewer: Employee, request: Request) -> bool:
    """Its author can withdraw it. Once it is approved, only hours and days can be taken back."""
    is_own = viewer.employee_id == request.employee_id
    if request.status != "approved" or request.end is None:
        return is_own and request.status == "waiting"
    if is_own:
        return request.does == "overtime" or request.end >= records.today(viewer.office)
    is_still_theirs = viewer.employee_id == request.decided_by and sees_the_outcome(
        records, viewer, request
    )
    return is_still_theirs or people.is_hr(records, viewer)


def may_read(records: Records, viewer: Employee, reply: Reply) -> bool:
    """Those whom it was sent to and, on one of HR's requests, all of HR."""
    request = storage.get(records, reply.request_id)
    if viewer.employee_id == reply.author:
        return sees_all_of(records, viewer, request)
    is_for_hr = request.route != "manager" and people.is_hr(records, viewer)
    is_for_them = is_for_hr or viewer.employee_id in reply.recipients
    return reply.status == "sent" and is_for_them and sees_all_of(records, viewer, request)
