"""The rules for any draft: who may act on it, for how long, and what it may hold."""

from datetime import date, timedelta

from data.home.records import Records
from data.language.words import Refusal, quantity
from data.people.employee import Employee
from data.privacy.register import Expire

LONGEST = timedelta(days=731)  # Parental leave in Taiwan can run for two years.
LONGEST_NOTE = 500


def require_own(actor: Employee, *, author: str, status: str) -> None:
    """Before a draft is confirmed, changed or discarded."""
    if actor.employee_id != author:
        raise Refusal("Only the person who wrote this can do that.")
    if status == "expired":
        raise Refusal("That draft has expired. Please ask again.")
    if status != "draft":
        raise Refusal("That request has already been dealt with.")


def require_fresh(records: Records, drafted_at: float) -> None:
    """Before a draft is confirmed."""
    if has_expired(records, drafted_at):
        raise Refusal("That draft has expired. Please ask again.")


def has_expired(records: Records, drafted_at: float) -> bool:
    return not records.drafts_kept_since <= drafted_at <= records.latest_true_stamp


def delete_unsent(table: str, *, since: str) -> Expire:
    """A table's `expire`, given the column that has when each row was drafted."""
    sql = f"DELETE FROM {table} WHERE status IN ('draft', 'discarded') AND {since} < ?"
    return lambda records: records.run(sql, records.drafts_kept_since)


def check_range(start: date, end: date, longest: timedelta = LONGEST) -> None:
    if end < start:
        raise Refusal("The end date is before the start date.")
    if not (start.year >= 1950 and end.year <= 2100):
        raise Refusal("Dates must be between 1950 and 2100.")
    if end - start > longest:
        raise Refusal("That range is longer than {days}.", days=quantity(longest.days))


def check_note(note: str) -> str:
    if len(note) > LONGEST_NOTE:
        raise Refusal("A note can have at most {n} characters.", n=LONGEST_NOTE)
    return note.strip()
