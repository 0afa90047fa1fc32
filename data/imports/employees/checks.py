"""What must hold across the whole staff list."""

from collections import defaultdict
from collections.abc import Iterable

from data.imports.employees.details import Details, Staff
from data.imports.fields import field_name
from data.imports.problems import ProblemLog, repeated
from data.imports.roster import named
from data.language.words import Text
from data.people.employee import Employee


def check_unique(
    field: str, among: Iterable[Employee], given: Details, problems: ProblemLog
) -> None:
    holders = defaultdict(list)
    for employee in among:
        if value := getattr(employee, field):
            holders[value].append(employee)
    for first, *others in holders.values():
        for other in others:
            kept, clashing = (first, other) if other.employee_id in given else (other, first)
            if clashing.employee_id not in given:
                continue
            if kept.employee_id in given and given[kept.employee_id].origin:
                why = repeated(field, given[kept.employee_id].origin)
            else:
                why = Text(
                    "{who} already has this {field}.", who=named(kept), field=field_name(field)
                )
            problems.add(given[clashing.employee_id], why, field)


def check_loops(given: Details, after: Staff, problems: ProblemLog) -> None:
    checked: set[str] = set()
    for start in given:
        chain: dict[str, int] = {}  # Each person on the way up, and their place in the chain.
        who = start
        while who in after and who not in checked and who not in chain:
            chain[who] = len(chain)
            who = after[who].manager_id or ""
        if who in chain:
            loop = list(chain)[chain[who] :]
            why = Text(
                "A reporting loop: {loop}. Whoever is at the top has no manager.",
                loop=" → ".join([*loop[:20], who]),
            )
            blamed = next((member for member in loop if member in given), start)
            problems.add(given[blamed], why, "manager_id")
        checked.update(chain)
