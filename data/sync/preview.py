"""What a cycle would do, in HR's words, and whether it is too much to do unasked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from data.home.records import Records
from data.imports.affected import affected_balances
from data.imports.changes import Rows, leavers
from data.imports.plan import Diff
from data.language.outline import Outline, Row, Sort
from data.language.words import Text, listed
from data.leave.request import Leave
from data.sync.accounts import Part
from data.sync.link import Drop
from data.sync.staff import Staff

EXAMPLES, MOST_ROWS, MOST_NAMES = 5, 20, 30


@dataclass(frozen=True, kw_only=True)
class Changes:
    staff: Staff
    parts: Sequence[Part]
    approved_there: int  # Records of leave.
    to_write: int = 0

    @property
    def are_none(self) -> bool:
        plans = [each for part in self.parts for each in (part.leave, part.balances)]
        has_writes = any(plan.changes_anything for plan in (self.staff.plan, *plans))
        return not (has_writes or self.to_write)

    @property
    def drop(self) -> Drop:
        """Only a large one. A key that has lost a right gets fewer rows, and no error."""
        people = len(self.staff.leaving)
        lost, gained = self._leave()
        leave = len(lost) - len(gained)
        return Drop(
            people=people if _is_large(people, of=self.staff.current) else 0,
            leave=leave if _is_large(leave, of=self.approved_there + leave) else 0,
        )

    def summary(self, system: str) -> list[Text]:
        diff, (lost, gained) = self.staff.plan.diff, map(len, self._leave())
        lines = [
            Text(
                "People: {added} new, {changed} changed, {leaving} leaving.",
                added=len(diff.added),
                changed=len(diff.changed) - len(self.staff.leaving),
                leaving=len(self.staff.leaving),
            ),
            Text("Balances: {n} new or updated.", n=self._balances()),
            Text("Approved leave: {gained} added, {lost} removed.", gained=gained, lost=lost),
        ]
        if self.to_write:
            lines.append(Text("Requests to send to {system}: {n}.", system=system, n=self.to_write))
        return lines

    def outline(self, records: Records, system: str, told: Sequence[Text]) -> Outline:
        diff, (lost, gained) = self.staff.plan.diff, self._leave()
        rows, leaving, balances = Rows(records, self.staff.plan), leavers(diff), self._balances()
        staff = rows.sorts("employees", diff)
        leave = rows.sorts("leave", Diff(added=gained, removed=lost))
        moved = affected_balances(records, diff.changed, most=MOST_ROWS)
        changes = sum(len(x.changes) for x in (*staff, *leave)) + balances + self.to_write
        return Outline(
            counts={
                "joining": len(diff.added),
                "updated": len(diff.changed) - len(leaving),
                "leaving": len(leaving),
                "balances": balances,
                "booked": len(gained),
                "unbooked": len(lost),
                "sent": self.to_write,
            },
            changes=changes,
            leavers=listed(leaving, MOST_NAMES),
            losses=len(lost),
            warnings=[*self._losers(system), *self.staff.plan.warnings],
            notes=self.staff.notes,
            told=told,
            sorts=[*staff, *leave, Sort(moved), Sort(list(islice(self._compared(rows), EXAMPLES)))],
            all_rows=changes,
        )

    def _losers(self, system: str) -> list[Text]:
        losers = [
            account.employee.name
            for part in self.parts
            for account in part.planned
            if (found := part.differences.get(account.employee.employee_id)) and found.lost
        ]
        text = Text(
            "{system} lacks leave that I have for these people, so it would go: {names}",
            system=system,
            names=listed(losers, MOST_NAMES),
        )
        return [text] if losers else []

    def _compared(self, rows: Rows) -> Iterator[Row]:
        for part in self.parts:
            if part.balances.effect:
                yield from rows.balances(part.balances.effect.touched, [part.leave, part.balances])

    def _balances(self) -> int:
        return sum(len(x.balances.diff.added) + len(x.balances.diff.changed) for x in self.parts)

    def _leave(self) -> tuple[list[Leave], list[Leave]]:
        """What is lost, and what is gained."""
        every = [each for part in self.parts for each in part.differences.values()]
        return [x for each in every for x in each.lost], [x for each in every for x in each.gained]


def _is_large(n: int, *, of: int) -> bool:
    return n >= 100 or (n >= 5 and n > of / 10) or (n >= 3 and n >= of / 2)
