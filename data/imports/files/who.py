"""Whom a row of balances, leave or overtime is about. All that it says of them must agree."""

from functools import cached_property

from data.imports.files import shapes
from data.imports.files.rows import Row
from data.imports.files.table import Table
from data.imports.questions import Asking, Question, meaning
from data.imports.roster import name_and_id, no_employee
from data.language.words import Refusal, Text
from data.people import names
from data.people.employee import Employee

BY_NAME = Text("Matched by name:")
NAMED_OTHERWISE = Text("The staff list has another name for these people, who are matched by ID:")


class Who:
    def __init__(self, table: Table) -> None:
        self._table, self._roster = table, table.roster
        has_name = "name" in table.columns or "first_name" in table.columns
        self._keys = [field for field in ("employee_id", "email") if field in table.columns]
        self._says_it_twice = len(self._keys) + has_name > 1
        self._found: dict[tuple[str, ...], Employee] = {}

    def of(self, row: Row) -> Employee | None:
        """None, with a problem noted, if it is nobody or is not clear."""
        table = self._table
        written = table.text(row, "employee_id")
        if not self._says_it_twice and written in self._roster.by_id:
            return self._roster.by_id[written]
        said = written, table.text(row, "email"), self._name(row)
        if said not in self._found:
            field = next((each for each in self._keys if table.text(row, each)), None)
            with table.reading(row, field or next(iter(self._keys), "name")):
                self._found[said] = self._find(*(cell[:300] for cell in said))
        return self._found.get(said)

    def _name(self, row: Row) -> str:
        text = self._table.text
        # Only the cells that are used are asked for, so that the others are shown to HR.
        first = text(row, "first_name") if "last_name" in self._table.columns else ""
        if first and (last := text(row, "last_name")):
            return names.joined(first, last)
        return text(row, "name") or text(row, "first_name")

    def _find(self, written: str, email: str, name: str) -> Employee:
        roster = self._roster
        by_email = roster.find(email) if "@" in email else None
        outside, inside = name_and_id(written)
        employee = roster.find(written)
        if not employee and (employee := roster.find(inside)):
            name = name or outside
        if not employee and written:
            if not roster.names.holders(written):
                nobody = _nobody_is_called if shapes.is_name(written) else no_employee
                raise self._with_a_way_out(nobody(written))
            name = written  # A column such as "Employee" may hold either.
        if employee and by_email and by_email is not employee and employee.email != email.lower():
            raise self._not_theirs(email, employee)
        if employee := employee or by_email:
            self._check_name(name, employee)
            return employee
        if email and not written:
            return roster.get(email)
        return self._by_name(name)

    def _by_name(self, name: str) -> Employee:
        if not name:
            raise Refusal("This is empty, and is needed.")
        outside, inside = name_and_id(name)
        if found := self._roster.find(inside):
            self._check_name(outside, found)
            return found
        return self._roster.by_id[called(self._table, name)]

    def _check_name(self, name: str, employee: Employee) -> None:
        if not name or names.same(name, employee.name):
            return
        is_taken = bool(self._roster.names.holders(name))
        if not is_taken and (names.one_is_longer(name, employee.name) or not self._names_people):
            return
        if (is_taken or names.plainly_another(name, employee.name)) and not self._ids_are_surer:
            raise self._not_theirs(name, employee)
        self._table.warn(NAMED_OTHERWISE, f"{name} → {employee.employee_id} {employee.name}")

    @cached_property
    def _ids_are_surer(self) -> bool:
        """Beside "Employee ID", a "Requester" may have asked on someone's behalf."""
        ids, name = map(self._table.columns.get, ("employee_id", "name"))
        return bool(ids and name and name.is_guess and not ids.is_vague)

    @cached_property
    def _names_people(self) -> bool:
        """A column that is headed only "Name" may name the leave, or the request."""
        column = self._table.columns.get("name")
        if column is None or not (column.is_guess or column.header.lower() == "name"):
            return True
        cells = {self._name(row) for row in self._table.rows}
        is_about_leave = shapes.mostly(cells, self._table.types.mentioned)
        has_vague_ids = self._id_header is not None and self._table.columns["employee_id"].is_vague
        if has_vague_ids and not is_about_leave and shapes.mostly(cells, shapes.is_name):
            return True
        return any(map(self._roster.names.holders, cells))

    def _not_theirs(self, said: str, employee: Employee) -> Refusal:
        refusal = Refusal(
            'Employee {id} is {name}, but this row says "{said}".',
            id=employee.employee_id,
            name=employee.name,
            said=said,
        )
        return self._with_a_way_out(refusal)

    def _with_a_way_out(self, refusal: Refusal) -> Refusal:
        if (header := self._id_header) and self._ids_are_of_something_else:
            asks = Text('Is "{name}" something other than the employee ID?', name=header)
            by_name = meaning(header, "ignore", Text("Go by names or emails"))
            refusal.text = Asking(refusal.text, Question(asks=asks, answers=(by_name,)))
        return refusal

    @cached_property
    def _id_header(self) -> str | None:
        column = self._table.columns.get("employee_id")
        return column.header if column and column.index >= 0 else None

    @cached_property
    def _ids_are_of_something_else(self) -> bool:
        """Whether every row names one person without its ID, and the IDs mostly say otherwise."""
        table, roster = self._table, self._roster
        agree = 0
        for row in table.rows:
            by_email = roster.find(table.text(row, "email"))
            holders = [by_email.employee_id] if by_email else roster.names.holders(self._name(row))
            if len(holders) != 1:
                return False
            agree += roster.find(table.text(row, "employee_id")) is roster.by_id[holders[0]]
        return 2 * agree <= len(table.rows)


def called(table: Table, name: str) -> str:
    """The ID of the one person who has this name. The preview lists the match."""
    holder = table.roster.names.only_holder(name)
    if holder is None:
        raise _nobody_is_called(name)
    table.note(BY_NAME, f"{name} → {holder}")
    return holder


def _nobody_is_called(name: str) -> Refusal:
    return Refusal(
        'Nobody is called "{name}". Write it as the staff list does, or give their ID.', name=name
    )
