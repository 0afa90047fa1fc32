"""Exports for an invented company of any size."""

from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

OFFICES = ("taipei", "london", "new-york")
TEAM = 8


def employee_id(number: int) -> str:
    return f"P{number:08}"


def employees(count: int) -> Iterator[str]:
    yield "employee_id,name,email,office,hire_date,department,manager_id"
    for n in range(count):
        hired = date(2012, 1, 2) + timedelta(n % 4000)
        manager = employee_id((n - 1) // TEAM) if n else ""
        person = f"{employee_id(n)},Person {n},p{n}@example.com"
        yield f"{person},{OFFICES[n % 3]},{hired},Team {n % 50},{manager}"


def balances(count: int) -> Iterator[str]:
    yield "employee_id,leave_type,total,used"
    yield from (f"{employee_id(n)},annual,20,{n % 9}.5" for n in range(count))


def leave(count: int, until: date) -> Iterator[str]:
    """A year of history: six two-day absences each. `until` is a Monday."""
    yield "employee_id,leave_type,start,end,status"
    for n in range(count):
        for i in range(6):
            start = until - timedelta(weeks=1 + n % 8 + 8 * i) + timedelta(1)
            yield f"{employee_id(n)},annual,{start},{start + timedelta(1)},approved"


def overtime(count: int, until: date) -> Iterator[str]:
    """A year of overtime: one evening a month each."""
    yield "employee_id,date,hours"
    for n in range(count):
        yield from (f"{employee_id(n)},{until - timedelta(1 + 30 * i)},2.5" for i in range(12))


def save(path: Path, lines: Iterator[str]) -> Path:
    path.write_text("\n".join(lines), encoding="utf-8")
    return path
