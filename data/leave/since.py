"""Whose balances may have changed since a job last worked them out."""

from dataclasses import dataclass
from datetime import date

from data import people
from data.home.company import Company
from data.home.records import Records
from data.people.employee import Employee

# Any other audit row that names nobody may have changed everyone's.
_CHANGE_NO_BALANCE = (
    "admin_",
    "answer_",
    "away_post_",
    "case_",
    "document_",
    "exported",
    "import_handbook",
    "import_overtime",
    "office_confirmed",
)


@dataclass(frozen=True, kw_only=True)
class Mark:
    company: Company
    dates: list[date]
    revision: int


def mark(records: Records) -> Mark:
    dates = [records.today(office) for office in records.company.offices]
    return Mark(company=records.company, dates=dates, revision=records.revision())


def changed(records: Records, since: Mark | None) -> list[Employee]:
    """Current employees: with no mark, or new rules or a new day, all of them."""
    now = mark(records)
    if since is None or (since.company, since.dates) != (now.company, now.dates):
        return people.current(records)
    sql = "SELECT DISTINCT employee_id, action FROM audit WHERE id > ?"
    rows = records.rows(sql, since.revision)
    ids = {row["employee_id"] for row in rows if not row["action"].startswith(_CHANGE_NO_BALANCE)}
    if None in ids:
        return people.current(records)
    found = (people.find(records, each) for each in sorted(ids))
    return [person for person in found if person and people.is_current(records, person)]
