"""An export as its readers see it: cells, what their words mean here, and what to remark on."""

from collections import defaultdict
from datetime import date
from functools import cached_property
from pathlib import Path

from data import people
from data.home.company import Office
from data.home.records import Records
from data.imports.files import asking, columns
from data.imports.files.amounts import Amounts
from data.imports.files.cells import Cells
from data.imports.files.choices import Choices, Kind
from data.imports.files.columns import IGNORE, key
from data.imports.files.dates import Dates
from data.imports.files.layout import read_layout
from data.imports.files.rows import WHO, Row
from data.imports.problems import Problem
from data.imports.roster import Roster
from data.language.words import Refusal, Text
from data.people.employee import Employee

READ_AS = Text("Leave types read as:")

Lists = dict[Text, dict[str, object]]  # Under each heading, its items with no repeats.


class Table(Cells):
    def __init__(self, records: Records, kind: Kind, path: Path, choices: Choices) -> None:
        self._records, self.kind, self.choices = records, kind, choices
        layout = read_layout(records, kind, path, choices, self._is_person)
        super().__init__(path.name, layout)
        self.dates = Dates(self, choices.date_order)
        self.amounts = Amounts(self, choices.unit, is_overtime=kind == "overtime")
        self.unread = {x: layout.body.seen.get(x.index, []) for x in layout.columns if x.is_open}
        self.types = layout.types
        self.warnings = list(layout.warnings)
        self.noted: Lists = defaultdict(dict)
        self.doubted: Lists = defaultdict(dict)
        self._maps = layout.about_values
        self._leave_types: dict[tuple[int, str], str] = {}

    def require_rows_about_people(self) -> None:
        for row in self.layout.body.too_wide:
            self.problem(row, Text("This row has more cells than the header. Check its commas."))
        if not any(field in self.columns for field in WHO):
            self.require(*WHO[:3])
            self.check()
        if not self.rows:
            self.check()
            raise Refusal("{name} has a header but no rows.", name=self.name)

    @cached_property
    def roster(self) -> Roster:
        return Roster(people.everyone(self._records))

    @cached_property
    def emails(self) -> set[str]:
        return {cell.lower() for cell in self.cells("email")}

    def _is_person(self, text: str) -> object:
        return self.roster.find(text) or self.roster.names.holders(text)

    def require(self, *one_of: str) -> None:
        if not any(field in self.columns for field in one_of):
            likely = [x for each in one_of for x in asking.candidates(self.kind, each, self.unread)]
            ignored = [x.header for x in self.layout.columns if x.header and not x.field]
            why = asking.no_column(self.name, one_of[0], likely, ignored, self._records.company)
            self.problems.found.append(Problem(why=why, field=one_of[0]))

    def note(self, heading: Text, item: object) -> None:
        """Add to a list in the preview."""
        self.noted[heading][str(item)] = item

    def warn(self, heading: Text, item: object) -> None:
        """Add to a list in a warning."""
        self.doubted[heading][str(item)] = item

    def mapped(self, cell: str) -> str:
        return self._maps.get(key(cell), cell) if self._maps else cell

    def is_ignored(self, row: Row, field: str) -> bool:
        if not self._maps:
            return False
        cell = self.text(row, field)
        return bool(cell) and self._maps.get(key(cell), "kept") in IGNORE

    def word(self, row: Row, field: str, vocabulary: str, required: bool = False) -> str | None:
        if field not in self.columns and not required:
            return None

        def read(cell: str) -> str:
            if meaning := columns.word(vocabulary, self.mapped(cell)):
                return meaning
            raise asking.unknown_word(cell, vocabulary)

        return self.get(row, field, read, required)

    def office_of(self, row: Row, employee: Employee, on: date | None) -> Office:
        """Theirs on that day or, if it lacks the row's leave type, an earlier one that has it."""
        company = self._records.company
        if not employee.earlier_offices:
            return company.office(employee.office)
        keys = [employee.office_on(on) if on else employee.office, employee.office]
        keys += [key for _, key in reversed(employee.earlier_offices)]
        offices = [company.offices[key] for key in keys if key in company.offices]
        name = self.mapped(self.text(row, "leave_type"))
        with_it = [each for each in offices if each.find_leave_type(name)]
        return (with_it or offices or [company.office(employee.office)])[0]

    def leave_type(self, row: Row, office: Office) -> str | None:
        if found := self._leave_types.get((id(office), self.text(row, "leave_type"))):
            return found

        def read(cell: str) -> str:
            name = self.mapped(cell)
            found = office.find_leave_type(name)
            if not found and (found := self.types.find(name)) in office.leave_types:
                names = office.leave_types[found].names
                self.note(READ_AS, Text("{before} → {after}", before=cell, after=names))
            if found is None or found not in office.leave_types:
                raise asking.unknown_leave_type(cell, office, self.types)
            self._leave_types[id(office), cell] = found
            return found

        return self.get(row, "leave_type", read, required=True)

    def office(self, row: Row) -> str | None:
        def read(cell: str) -> str:
            try:
                return self._records.company.find_office(self.mapped(cell))
            except Refusal:
                raise asking.unknown_office(cell, self._records.company) from None

        return self.get(row, "office", read, required=True)
