"""Whose leave needs another look, so that the chores cost in proportion to what has changed."""

from dataclasses import dataclass
from datetime import date

from data import people
from data.home.company import Company
from data.home.records import Records
from data.leave import storage
from data.leave.calendar import DAY
from data.people import accounts


@dataclass(frozen=True, kw_only=True)
class Mark:
    """How far things had got. While it is the same, no count and no approver has changed."""

    revision: int
    company: Company
    dates: list[date]
    slack: tuple[int, int]


def mark(records: Records) -> Mark:
    return Mark(
        revision=records.revision(),
        company=records.company,
        dates=[records.today(office) for office in records.company.offices],
        slack=(records.version("slack_links"), accounts.count_members(records)),
    )


def people_to_recount(records: Records, *, before: Mark | None, now: Mark) -> set[str]:
    """With no mark `before`, that is everyone: company.toml may have been edited meanwhile."""
    found = set()
    for key, office in now.company.offices.items():
        if before is None or before.company.offices.get(key) != office:
            found |= people.ids_in(records, key)
    if before is None:
        return found
    if before.dates != now.dates:
        dates = before.dates + now.dates
        leavers = people.leaving_between(records, min(dates) - DAY, max(dates))
        found |= {person.employee_id for person in leavers}
    # A day off recounts the leave on it, but not a change that asks for that day.
    found |= storage.people_asking_for_a_change(records)
    return found | people.changed_since(records, before.revision)
