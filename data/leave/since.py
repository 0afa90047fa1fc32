"""Whose leave or balances need another look, so that jobs cost in proportion to what changed."""

from dataclasses import dataclass, replace
from datetime import date

from data import people
from data.home.company import Company
from data.home.records import Records
from data.leave import storage
from data.leave.calendar import DAY
from data.leave.request import Leave
from data.people import accounts
from data.people.employee import Employee

# Any other audit row that names nobody may have changed everyone's balances.
_NOT_FOR_EVERYONE = (
    "admin_",
    "answer_",
    "away_post_",
    "batch_made",
    "busy_",
    "case_",
    "document_",
    "exported",
    "group_adjusted",
    "import_employees",
    "import_handbook",
    "import_leave",
    "import_overtime",
    "letter_",
    "office_confirmed",
    "source_",
)


@dataclass(frozen=True, kw_only=True)
class Mark:
    """How far things had got. While it is the same, no count and no approver has changed."""

    company: Company
    dates: list[date]
    revision: int
    large_imports: int
    slack: tuple[int, int]


def mark(records: Records) -> Mark:
    return Mark(
        company=records.company,
        dates=[records.today(office) for office in records.company.offices],
        revision=records.revision(),
        large_imports=records.version("everyone"),
        slack=(records.version("slack_links"), accounts.count_members(records)),
    )


def new_balances(records: Records, *, before: Mark | None, now: Mark) -> list[Employee]:
    """Current employees: with no mark, or new rules or a new day, all of them."""
    if before is None or before.large_imports != now.large_imports:
        return people.current(records)
    if (before.company, before.dates) != (now.company, now.dates):
        return people.current(records)
    sql = "SELECT DISTINCT action FROM audit WHERE id > ? AND employee_id IS NULL"
    actions = [row["action"] for row in records.rows(sql, before.revision)]
    if not all(action.startswith(_NOT_FOR_EVERYONE) for action in actions):
        return people.current(records)
    changed_ids = sorted(people.changed_since(records, before.revision))
    found = (people.find(records, employee_id) for employee_id in changed_ids)
    return [person for person in found if person and people.is_current(records, person)]


def with_new_cover(records: Records, *, before: Mark | None, now: Mark) -> list[Leave]:
    """Waiting requests whose team may look different. After only clicks on leave, that is just the
    teams of those whose leave it was."""
    if before is None or replace(before, revision=now.revision) != now:
        return storage.waiting(records)
    sql = """SELECT 1 FROM audit
             WHERE id > ? AND action NOT GLOB 'leave_*' AND action NOT GLOB 'request_*'"""
    if records.value(sql, before.revision):
        return storage.waiting(records)
    changed = people.current_among(records, people.changed_since(records, before.revision))
    heads = {person.manager_id for person in changed if person.manager_id}
    return [leave for head in sorted(heads) for leave in storage.waiting_under(records, head)]


def to_recount(records: Records, *, before: Mark | None, now: Mark) -> set[str]:
    offices = now.company.offices
    if before is None:  # At a start. company.toml may have been edited meanwhile.
        return people.ids_in(records, list(offices))
    if before.large_imports != now.large_imports:
        return people.ids_in(records, list(offices))
    if before.company.launched != now.company.launched:  # For the steps that were held.
        with_new_rules = list(offices)
    else:
        with_new_rules = [key for key in offices if offices[key] != before.company.offices.get(key)]
    found = people.ids_in(records, with_new_rules)
    if before.dates != now.dates:
        dates = before.dates + now.dates
        leavers = people.leaving_between(records, min(dates) - DAY, max(dates))
        found |= {person.employee_id for person in leavers}
        found |= storage.people_around_days_off(records)  # In case a recount was given up.
    # A day off recounts the leave on it, but not a change that asks for that day.
    found |= storage.people_asking_for_a_change(records)
    return found | people.changed_since(records, before.revision)
