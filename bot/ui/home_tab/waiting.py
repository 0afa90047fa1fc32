"""The requests and cases that wait for someone."""

from bot.ui import approvals
from bot.ui.cards import Card
from bot.ui.drawing import first_cards
from data import people
from data.home.records import Records
from data.leave.request import Leave
from data.leave.requests import approvers
from data.people.employee import Employee
from data.support import cases

MOST_OF_OTHERS = 5


def requests(records: Records, viewer: Employee) -> list[Card]:
    """HR may decide any request, but most are not waiting for her."""
    found = approvers.waiting_for(records, viewer)
    if people.is_hr(records, viewer):
        found = [leave for leave in found if _needs_hr(leave, viewer)]
    cards = first_cards(records, viewer, "leave", [leave.id for leave in found])
    for each in approvals.every():
        theirs = [
            request for request, ids in each.asked(records).items() if viewer.employee_id in ids
        ]
        cards += first_cards(records, viewer, each.kind, theirs)
    return cards


def others_requests(records: Records, hr: Employee) -> list[Card]:
    ids = [leave.id for leave in approvers.waiting_for(records, hr) if not _needs_hr(leave, hr)]
    return first_cards(records, hr, "leave", ids, most=MOST_OF_OTHERS)


def open_cases(records: Records, viewer: Employee) -> list[Card]:
    ids = [case.id for case in cases.open_for(records, viewer)]
    return first_cards(records, viewer, "case", ids)


def _needs_hr(leave: Leave, hr: Employee) -> bool:
    return hr.employee_id in leave.asked or not leave.asked
