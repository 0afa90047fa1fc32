"""Whether HR's new figure allows for someone's last day and working weeks. Files do not say."""

from dataclasses import replace

from data.home.company import ANNUAL
from data.home.records import Records
from data.leave.balance.pro_rata import allowing_for_everything, change_since
from data.leave.balance.snapshot import Snapshot
from data.leave.loading import ledger_of
from data.people.employee import Employee


def with_what_it_allows_for(
    records: Records, employee: Employee, new: Snapshot, old: Snapshot | None
) -> Snapshot:
    """Everything, or only what the last figure did: whichever brings it nearer to the bot's own."""
    has_changed = employee.end_date or employee.earlier_weeks or (old and old.allows_for_last_day)
    if new.leave_type != ANNUAL or not has_changed:
        return new
    ledger = ledger_of(records, employee)
    account, known = ledger.account(ANNUAL), ledger.balance(ANNUAL, new.as_of)
    up_to_date = allowing_for_everything(account, new)
    as_before = new
    if old:
        as_before = replace(
            new,
            allows_for_last_day=old.allows_for_last_day,
            allows_for_weeks_until=old.allows_for_weeks_until or old.as_of,
        )
    if new.remaining is None or known.remaining_pro_rata is None:
        # With nothing to compare, a total speaks for itself, and a remainder is believed.
        return up_to_date if new.total is None else as_before
    expected = known.remaining_pro_rata
    if not new.counts_booked:
        expected += known.booked
    gap_if_up_to_date = abs(new.remaining - expected)
    gap_if_as_before = abs(new.remaining + change_since(account, as_before) - expected)
    return as_before if gap_if_as_before < gap_if_up_to_date else up_to_date
