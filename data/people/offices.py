"""Who works in an office today, without reading everyone's record."""

from data import people
from data.home.records import Records


def working_in(records: Records, office: str, *, most: int = -1) -> list[str]:
    """The IDs of those who have started, and have not left or moved away."""
    sql = f"""SELECT employee_id FROM employees WHERE {people.office_on("?1")} = ?2
              AND coalesce(returned_on, hire_date) <= ?1 AND coalesce(end_date, ?1) >= ?1
              LIMIT ?3"""
    return [row[0] for row in records.rows(sql, str(records.today(office)), office, most)]
