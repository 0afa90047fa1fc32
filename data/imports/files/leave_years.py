"""Keeping another leave year's balances from being stored as this year's."""

import re
from dataclasses import replace
from datetime import date

from data.home.company import Office
from data.imports.figures import Figures
from data.imports.files.columns import lower
from data.imports.files.rows import Row
from data.imports.files.shapes import is_leave_year
from data.imports.files.table import Table
from data.imports.questions import Answer, Asking, Question, Unsettled, meaning
from data.language.values import years_in
from data.language.words import Text
from data.leave.calendar import add_months
from data.leave.entitlement import period_of

_IN_A_TITLE = re.compile(r"(?:leave|holiday|vacation) year\W*[\d/ -]+|\d+ ?年度|年度 ?: ?\d+")


class LeaveYears:
    def __init__(self, table: Table, today: date) -> None:
        self._table = table
        in_title = _IN_A_TITLE.search(lower(table.layout.sheet.titles))
        self._in_title = years_in(in_title[0]) if in_title else ()
        year, label = (table.choices.as_of or today).year, Text("The current one")
        answer = Answer(label=label, option="set", value=f"leave_year={year}")
        if column := table.columns.get("leave_year"):
            answer = meaning(column.header, "ignore", label)
        self._question = Question(asks=Text("Which leave year are they for?"), answers=(answer,))
        ended = Text("Figures for a leave year that has ended are stored as of its last day:")
        to_come = Text("Figures for a leave year that has not begun are left out:")
        self._ended, self._to_come = Asking(ended, self._question), Asking(to_come, self._question)

    def dated(
        self, row: Row, figures: Figures, office: Office, headers: list[str]
    ) -> Figures | None:
        """By the year that their row, their headers or the file's title names."""
        in_header = next(filter(None, map(years_in, headers)), None)
        years = self._table.get(row, "leave_year", self._read) or in_header or self._in_title
        if not years:
            return figures
        rules, hired = office.leave_type(figures.leave_type), figures.employee.hire_date
        now = period_of(office, rules, hired, figures.as_of)
        first, last, name = years[0], years[-1], "/".join(map(str, years))
        if first > now.start.year and last > now.end.year:
            self._table.warn(self._to_come, name)
            return None
        if first >= now.start.year:
            return figures
        self._table.warn(self._ended, name)
        then = add_months(now.start, 12 * (first - now.start.year))
        return replace(figures, as_of=period_of(office, rules, hired, then).end)

    def refuse_if_any_were_left_out(self) -> None:
        if self._to_come in self._table.doubted:
            why = Text("All its figures are for a leave year that has not begun.")
            raise Unsettled(why, self._question)

    def _read(self, cell: str) -> tuple[int, ...]:
        if not is_leave_year(cell):
            why = Text('"{text}" is not a leave year, such as 2026 or 2026/27.', text=cell)
            raise Unsettled(why, self._question)
        return years_in(cell)
