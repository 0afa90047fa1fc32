"""An office, a department, or a department in one office."""

import json

from data import people
from data.home.records import Records


def departments(records: Records) -> list[str]:
    sql = """SELECT DISTINCT department FROM employees
             WHERE department != '' AND (end_date IS NULL OR end_date >= ?) ORDER BY department"""
    return [row["department"] for row in records.rows(sql, str(records.today()))]


def members(records: Records, office: str, department: str | None) -> list[str]:
    """The IDs of those who have not left. They come as one row, which is many times quicker."""
    sql = f"""SELECT json_group_array(employee_id) FROM employees
             WHERE {people.office_on("?3")} = ?1 AND (?2 IS NULL OR department = ?2)
             AND (end_date IS NULL OR end_date >= ?3)"""
    return list(json.loads(records.value(sql, office, department, str(records.today(office)))))
