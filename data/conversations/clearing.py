"""Erasing someone's chats before their time: by themselves, by HR, or by whoever runs hrbot."""

from data import conversations
from data.home.records import Records
from data.leave import storage
from data.people.employee import Employee
from data.privacy import every_table, messages
from data.support import erasing


def clear_own(records: Records, person: Employee) -> None:
    """With their unsent and closed cases. It is not audited, as HR need not know."""
    _erase_chats(records, person)
    erasing.clear_finished(records, person)


def clear_for_hr(records: Records, person: Employee, actor: str) -> None:
    """No case goes, or someone in HR could close a complaint about themselves and erase it."""
    _erase_chats(records, person)
    records.audit(actor, "conversations_erased", person.employee_id)


def forget(records: Records, person: Employee, actor: str) -> int:
    """With all that is still in hand, open cases too. Returns how many turns were erased."""
    count = conversations.erase_of(records, person)
    every_table.forget(records, person)
    records.audit(actor, "conversations_erased", person.employee_id)
    return count


def _erase_chats(records: Records, person: Employee) -> None:
    conversations.erase_of(records, person)
    storage.erase_draft_notes(records, person)
    messages.erase_answers(records, person)
