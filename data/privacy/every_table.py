"""What is done to every table in the register."""

import json
from typing import Any

from data.home.records import Records
from data.privacy import audit
from data.privacy.register import FORMER, Person, PersonalTable, personal_tables


def everything_on(records: Records, person: Person) -> dict[str, Any]:
    exports = {key: held for table in personal_tables() for key, held in table.export.items()}
    return {key: exports[key](records, person) for key in sorted(exports)}


def own_copy(records: Records, person: Person) -> dict[str, Any]:
    """For the Slack account that is linked to them now. HR can link any, so a row that names an
    `account` is only for that one."""

    def is_theirs(row: object) -> bool:
        return not isinstance(row, dict) or row.get("account") in (None, person.slack_user_id)

    copy = everything_on(records, person)
    # With their own rows' real numbers, someone in HR could count the rows that are kept from them.
    copy["audit"] = audit.renumbered(copy["audit"])
    for key, held in copy.items():
        if isinstance(held, list):
            copy[key] = [row for row in held if is_theirs(row)]
    return copy


def expire(records: Records) -> None:
    for table in personal_tables():
        table.expire(records)


def forget(records: Records, person: Person) -> None:
    """Erase what they have written or been told. The records of their employment stay."""
    for table in personal_tables():
        table.forget(records, person)


def purge(records: Records, person: Person) -> None:
    """Erase their rows. Other people's stay whole, with a former employee in their place."""
    for table in personal_tables():
        table.purge(records, person)
    change_id(records, old=person.employee_id, new=FORMER, or_old=person.slack_user_id)


def change_id(
    records: Records, *, old: str, new: str, or_old: str | None = None, except_in: str = ""
) -> None:
    """Afterwards nothing is about, by or for `old`, or the Slack account `or_old`."""
    for table in personal_tables():
        if table.name != except_in:
            _change_columns(records, table, old=old, or_old=or_old, new=new)
            for each in filter(None, (old, or_old)):
                table.change_id(records, each, new)


def _change_columns(
    records: Records, table: PersonalTable, *, old: str, or_old: str | None, new: str
) -> None:
    """In one pass, as most of these columns have no index."""
    is_old = "IN (:old, :or_old)"
    changes = [f'"{name}" = iif("{name}" {is_old}, :new, "{name}")' for name in table.columns]
    changes += [f'"{name}" = replace("{name}", :old_json, :new_json)' for name in table.lists]
    holds_it = [f'"{name}" {is_old}' for name in table.columns]
    holds_it += [f'instr("{name}", :old_json)' for name in table.lists]
    if changes:
        sql = f"""UPDATE OR REPLACE "{table.name}" SET {", ".join(changes)}
                  WHERE {" OR ".join(holds_it)}"""
        ids = {"old": old, "or_old": or_old, "new": new}
        as_json = {"old_json": json.dumps(old), "new_json": json.dumps(new)}
        records.db.execute(sql, ids | as_json)
