"""Leave that a manager drafts for a direct report. Nothing here writes."""

from dataclasses import replace

from data.home.records import Records
from data.language.words import Refusal
from data.leave.balance.ledger import Ledger
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers, discretion, drafting
from data.people.employee import Employee


def draft(records: Records, manager: Employee, report: Employee, wish: drafting.Wish) -> Leave:
    if not approvers.is_manager_of(records, manager, report):
        raise Refusal("You can log leave only for your direct reports.")
    ledger = ledger_of(records, report)
    key = ledger.office.type_named(wish.leave_type)
    if key not in approvers.types_a_manager_may_log(ledger.office):
        raise Refusal("Only {name} or HR can ask for that type of leave.", name=report.name)
    backdate_days = records.company.requests.backdate_days
    leave = drafting.unchecked(ledger, wish, backdate_days=backdate_days)
    check(ledger, leave)
    return replace(leave, logged_by=manager.employee_id)


def check(ledger: Ledger, leave: Leave) -> None:
    """What only HR knows is not held against it, as a refusal would give that away."""
    try:
        discretion.check(ledger, leave, reserve_pending=True)
    except Refusal:
        raise Refusal(
            "I cannot log that for {name}. It may be time off already, overlap other leave, "
            "or be more than is available. Please check the dates, or ask HR.",
            name=ledger.employee.name,
        ) from None
