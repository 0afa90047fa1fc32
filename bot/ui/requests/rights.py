"""Who may see and cancel a request. `REQUESTS` says who decides it."""

from bot.ui.approvals import approval, those_to_tell
from data import people
from data.home.records import Records
from data.people.employee import Employee
from data.requests import storage
from data.requests.storage import Request

REQUESTS = approval(
    "request",
    waiting=storage.waiting,
    goes_to_hr=storage.goes_to_hr,
    whose_waits=storage.whose_waits,
)


def sees_all_of(records: Records, viewer: Employee, request: Request) -> bool:
    """With its fields and replies: its author and, once it is sent, HR and whoever decides it."""
    if viewer.employee_id == request.employee_id:
        return True
    if request.sent_on is None:
        return False
    if people.is_hr(records, viewer):
        return True
    if request.status == "waiting":
        return REQUESTS.may_decide(records, viewer, request.id)
    return viewer.employee_id == request.decided_by and sees_the_outcome(records, viewer, request)


def sees_the_outcome(records: Records, viewer: Employee, request: Request) -> bool:
    """A manager whose request it was to decide, or who needs to know its dates."""
    if request.sent_on and request.route == "manager":
        author = people.get(records, request.employee_id)
        return REQUESTS.may_see(records, viewer, request.id, requester=author)
    return viewer in needs_to_know(records, request)


def needs_to_know(records: Records, request: Request) -> list[Employee]:
    """Of approved hours or days elsewhere, whoever decided them."""
    if request.is_working_time and request.decided_on and request.status != "declined":
        return those_to_tell(records, people.get(records, request.employee_id))
    return []


def may_cancel(records: Records, viewer: Employee, request: Request) -> bool:
    """For someone who sees all of it. Days already spent elsewhere count towards the year, so
    their author cannot take those back."""
    is_own = viewer.employee_id == request.employee_id
    if request.status == "waiting":
        return is_own and request.does != "document"
    if request.status != "approved" or not request.is_working_time:
        return False
    has_begun = request.dates[0] < records.today(viewer.office)
    return not (is_own and request.does == "elsewhere" and has_begun)
