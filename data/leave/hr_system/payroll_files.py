"""A month's file for payroll. The last one taken for each month counts as what payroll has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from data import people
from data.home import rows
from data.home.folder import Home
from data.home.records import Records
from data.leave.calendar import DAY, Period, add_months
from data.leave.hr_system.payroll import Line, lines_by_person
from data.leave.hr_system.payroll_corrections import corrections
from data.people.employee import Employee
from data.privacy.register import KEPT, personal_table

MONTHS_CORRECTED, MONTHS_KEPT = 12, 15
AT_A_TIME = 500  # Lines in one transaction.


@dataclass(frozen=True, kw_only=True)
class File:
    month: date  # Its first day.
    revision: int
    large_imports: int
    lines: list[Line] = field(default_factory=list)
    is_only_a_look: bool = False
    id: int = 0

    @property
    def days(self) -> Period:
        return Period(self.month, add_months(self.month, 1) - DAY)


def make(records: Records, month: Period, employee_id: str | None = None) -> File:
    staff = [people.get(records, employee_id)] if employee_id else people.everyone(records)
    staff.sort(key=lambda person: person.employee_id)
    lines = [line for _, theirs in lines_by_person(records, staff, [month]) for line in theirs]
    taken = rows.select(records, File, "SELECT * FROM payroll_files WHERE state = 'taken'")
    is_closed = any(month.start < x.month and x.days.end < records.today() for x in taken)
    if is_closed:
        sql = """SELECT l.* FROM payroll_files f JOIN payroll_lines l ON file_id = f.id
                 WHERE state = 'taken' AND f.month = ? AND l.month != f.month"""
        given = rows.select(records, Line, sql, str(month.start))
        lines += (line for line in given if employee_id in (None, line.employee_id))
    elif earlier := [x for x in taken if x.month < month.start]:
        lines += _corrections(records, staff, month, earlier)
    return File(
        month=month.start,
        revision=records.revision(),
        large_imports=records.version("everyone"),
        lines=lines,
        is_only_a_look=bool(employee_id) or is_closed or month.start > records.today(),
    )


def store(home: Home, file: File) -> File:
    """In pieces. It counts for nothing until `mark_taken`."""
    if file.is_only_a_look:
        return file
    with home.write() as records:
        reached = {"revision": file.revision, "large_imports": file.large_imports}
        file_id = records.insert("payroll_files", month=str(file.month), **reached)
    for start in range(0, len(file.lines), AT_A_TIME):
        with home.write_a_piece() as records:
            for line in file.lines[start : start + AT_A_TIME]:
                rows.insert(records, "payroll_lines", replace(line, file_id=file_id))
    return replace(file, id=file_id)


def mark_taken(records: Records, file: File) -> None:
    """In place of any that was made for its month before it."""
    sql = """UPDATE payroll_files SET state = iif(id = ?1, 'taken', 'dropped')
             WHERE month = ?2 AND id <= ?1 AND state != 'dropped'"""
    records.run(sql, file.id, str(file.month))


def _corrections(
    records: Records, staff: Sequence[Employee], month: Period, earlier: Sequence[File]
) -> Iterator[Line]:
    files = {x.id: x for x in earlier if x.month >= add_months(month.start, -MONTHS_CORRECTED)}
    if not files:
        return
    last = max(files.values(), key=lambda file: file.month)
    if last.large_imports == records.version("everyone"):
        changed = people.changed_since(records, last.revision)
        staff = [person for person in staff if person.employee_id in changed]
    months = {file.month: file.days for file in files.values()}

    def stands(line: Line) -> bool:
        """A month that was taken again has in it what later files had corrected up to then."""
        if line.file_id not in files or line.month not in months:
            return False
        own = files[line.file_id]
        return not any(line.month <= x.month < own.month and x.id > own.id for x in files.values())

    sql = "SELECT * FROM payroll_lines WHERE employee_id = ?"
    for person, now in lines_by_person(records, staff, list(months.values())):
        given = list(filter(stands, rows.select(records, Line, sql, person.employee_id)))
        yield from corrections(records, person, given=given, now=now)


def _expire(records: Records) -> None:
    oldest = add_months(records.today().replace(day=1), -MONTHS_KEPT)
    sql = "UPDATE payroll_files SET state = 'dropped' WHERE month < ? AND state != 'dropped'"
    records.run(sql, str(oldest))
    sql = """DELETE FROM payroll_lines WHERE rowid IN (SELECT rowid FROM payroll_lines
             WHERE file_id IN (SELECT id FROM payroll_files WHERE state = 'dropped') LIMIT ?)"""
    records.run(sql, AT_A_TIME)


# Without someone's lines, the next file would give all their leave again.
personal_table("payroll_lines", about="employee_id", expire=_expire, forget=KEPT)
