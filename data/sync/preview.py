"""What a cycle would do, in HR's words, and whether it is too much to do unasked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from data.home.company import Company
from data.home.records import Records
from data.imports.changes import described, leavers
from data.imports.plan import Diff, Plan
from data.language.outline import Outline, Row, first_rows, in_brief
from data.language.words import Text, listed
from data.leave.request import Leave
from data.people.employee import Employee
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
        leave = lost - gained
        return Drop(
            people=people if _is_large(people, of=self.staff.current) else 0,
            leave=leave if _is_large(leave, of=self.approved_there + leave) else 0,
        )

    def summary(self, system: str) -> list[Text]:
        diff, (lost, gained) = self.staff.plan.diff, self._leave()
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

    def lines(self, company: Company, system: str) -> list[object]:
        lines: list[object] = [*self.summary(system)]
        if leaving := [each.name for each in self.staff.leaving]:
            lines.append(Text("Would be marked as having left: {names}", names=listed(leaving, 30)))
        lines += [*self._losers(system), *self._people(company), *self.staff.plan.warnings]
        lines += [row.line for row in self._examples()]
        return [*lines, *self.staff.notes]

    def outline(self, records: Records, system: str, told: Sequence[Text]) -> Outline:
        """The same for a card, to which no file is attached, so it shows more than a file's."""
        diff, (lost, gained), today = self.staff.plan.diff, self._leave(), records.today()
        leaving = [each.name for each in leavers(diff)]
        staff = [group.rows for group in described(records, self.staff.plan)]
        going = [x for part in self.parts for each in part.differences.values() for x in each.lost]
        as_a_plan = replace(
            Plan[Leave].empty("leave", records), diff=Diff(removed=going[:MOST_ROWS])
        )
        sorts = [*staff, *(group.rows for group in described(records, as_a_plan)), self._examples()]
        balances = self._balances()
        changes = sum(map(len, staff)) + balances + gained + lost + self.to_write
        warnings = [*self._losers(system), *self.staff.plan.warnings]
        return Outline(
            counts={
                "joining": len(diff.added),
                "updated": len(diff.changed) - len(leaving),
                "leaving": len(leaving),
                "balances": balances,
                "booked": gained,
                "unbooked": lost,
                "sent": self.to_write,
            },
            changes=changes,
            leavers=in_brief(leaving, today, MOST_NAMES) if leaving else None,
            losses=lost,
            warnings=[in_brief(each, today, MOST_NAMES) for each in warnings],
            rows=first_rows(sorts, MOST_ROWS, today),
            all_rows=changes,
            notes=[in_brief(each, today, MOST_NAMES) for each in (*self.staff.notes, *told)],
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

    def _examples(self) -> list[Row]:
        return [row for part in self.parts for row in part.examples][:EXAMPLES]

    def _balances(self) -> int:
        return sum(len(x.balances.diff.added) + len(x.balances.diff.changed) for x in self.parts)

    def _people(self, company: Company) -> list[Text]:
        diff, lines = self.staff.plan.diff, []
        if diff.added:
            lines.append(Text("New: {names}", names=listed([each.name for each in diff.added])))
        names = {each.employee_id: each.name for each in self.staff.matched.values()}
        leaving = {each.employee_id for each in self.staff.leaving}
        staying = [each for each in diff.changed if each.after.employee_id not in leaving]
        for change in staying[: 2 * EXAMPLES]:
            before, after = (_details(x, company, names) for x in (change.before, change.after))
            changes = [
                Text("{what} {old} → {new}", what=what, old=old or "-", new=new or "-")
                for (what, old), (_, new) in zip(before, after, strict=True)
                if old != new
            ]
            lines.append(Text("{name}: {why}", name=change.before.name, why=changes))
        return lines

    def _leave(self) -> tuple[int, int]:
        every = [each for part in self.parts for each in part.differences.values()]
        return sum(len(each.lost) for each in every), sum(len(each.gained) for each in every)


def _details(
    employee: Employee, company: Company, names: dict[str, str]
) -> list[tuple[Text, object]]:
    office = company.offices.get(employee.office)
    return [
        (Text("name"), employee.name),
        (Text("work email"), employee.email),
        (Text("office"), office.names if office else employee.office),
        (Text("department"), employee.department),
        (Text("manager"), names.get(employee.manager_id or "", employee.manager_id)),
        (Text("hire date"), employee.hire_date),
        (Text("last day"), employee.end_date),
        (Text("working days"), employee.work_days or (office and office.work_days)),
    ]


def _is_large(n: int, *, of: int) -> bool:
    return n >= 100 or (n >= 5 and n > of / 10) or (n >= 3 and n >= of / 2)
