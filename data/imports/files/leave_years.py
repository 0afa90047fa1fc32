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
from data.imports.questions import Answer, Asking, Question, Unsettled, could_mean, meaning
from data.language.values import years_in
from data.language.words import Text
from data.leave.calendar import add_months
from data.leave.years import period_in

_IN_A_TITLE = re.compile(r"(?:leave|holiday|vacation) year\W*[\d/ -]+|\d+ ?年度|年度 ?: ?\d+")
_ENDED = Text("Figures for a leave year that has ended are stored as of its last day:")
# An answer is remembered for next year's file, so it does not name a year.
_FROM_NOW = {"this_year": 0, "last_year": -1, "next_year": 1}
_LABELS = {
    "this_year": Text("The current one"),
    "last_year": Text("The one before"),
    "next_year": Text("The next one"),
}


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
        to_come = Text("Figures for a leave year that has not begun are left out:")
        self._ended = Asking(_ENDED, self._question)
        self._to_come = Asking(to_come, self._question)

    def dated(
        self, row: Row, figures: Figures, office: Office, headers: list[str]
    ) -> Figures | None:
        """By the year that their row, their headers or the file's title names."""
        in_header = next(filter(None, map(years_in, headers)), None)
        in_row = self._table.get(row, "leave_year", self._read)
        years = in_row or in_header or self._in_title
        if not years:
            return figures
        rules, hired = office.leave_type(figures.leave_type), figures.employee.hire_date
        now = period_in(office, rules, hired, figures.as_of)
        if isinstance(years, str):
            years = tuple(sorted({day.year + _FROM_NOW[years] for day in (now.start, now.end)}))
        first, last, name = years[0], years[-1], "/".join(map(str, years))
        if first > now.start.year and last > now.end.year:
            self._table.warn(self._to_come, name)
            return None
        if first >= now.start.year:
            return figures
        self._table.warn(_ENDED if isinstance(in_row, str) else self._ended, name)
        then = add_months(now.start, 12 * (first - now.start.year))
        return replace(figures, as_of=period_in(office, rules, hired, then).end)

    def refuse_if_any_were_left_out(self) -> None:
        if self._to_come in self._table.doubted:
            why = Text("All its figures are for a leave year that has not begun.")
            raise Unsettled(why, self._question)

    def _read(self, cell: str) -> tuple[int, ...] | str:
        if is_leave_year(cell):
            return years_in(cell)
        # Words are matched without their punctuation, and "N+1" is not "N-1".
        word = re.sub("^-", "minus ", cell).replace("+", " plus ").strip()
        if (said := self._table.mapped(word)) in _FROM_NOW:
            return said
        why = Text('"{text}" is not a leave year, such as 2026 or 2026/27.', text=cell)
        asks = Text('Which leave year is "{text}"?', text=cell)
        raise Unsettled(why, Question(asks=asks, answers=could_mean(word, _LABELS)))
