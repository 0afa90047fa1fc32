"""Who works in an office today, without reading everyone's record."""

import json
from collections.abc import Sequence

from data import people
from data.home.records import Records

# On the day ?1 they are in one of the offices ?2, have started, and have not left.
_WORKING = f"""FROM employees WHERE {people.office_on("?1")} IN (SELECT value FROM json_each(?2))
               AND coalesce(returned_on, hire_date) <= ?1 AND coalesce(end_date, ?1) >= ?1"""


def working_in(records: Records, office: str) -> list[str]:
    today, offices = str(records.today(office)), json.dumps([office])
    return [row[0] for row in records.rows(f"SELECT employee_id {_WORKING}", today, offices)]


def count_in(records: Records, offices: Sequence[str]) -> int:
    today = str(records.today())
    return int(records.value(f"SELECT count(*) {_WORKING}", today, json.dumps(offices)))
