"""Rows of an upload that are about its sender, whose own card would refuse such a change."""

from dataclasses import replace
from typing import Any

from data import people
from data.approvals import deciders
from data.home.records import Records
from data.imports import changes
from data.imports.plan import Diff, Plan
from data.language.words import Text, in_each_language
from data.people.notices import StoredNotice

MOST_LINES = 10


def made_known(records: Records, plan: Plan[Any], actor: str) -> Plan[Any]:
    """The plan, naming each such row in the audit trail and to the rest of HR."""
    if plan.kind == "handbook":
        return plan
    own = Diff(
        added=[each for each in plan.diff.added if each.employee_id == actor],
        changed=[each for each in plan.diff.changed if each.before.employee_id == actor],
        removed=[each for each in plan.diff.removed if each.employee_id == actor],
    )
    if not own.size:
        return plan
    sorts = changes.Rows(records, plan).sorts(plan.kind, own)
    lines = [row.line for sort in sorts for row in sort.rows()]
    sender = people.get(records, actor)
    said = [Text("{name} imported a file that changes their own record:", name=sender.name)]
    said += [Text("• {line}", line=line) for line in lines[:MOST_LINES]]
    if len(lines) > MOST_LINES:
        said.append(Text("The audit trail has all {n}.", n=len(lines)))
    others = deciders.hr_decides(records, sender).ids if lines else ()
    return replace(
        plan,
        audit=[*plan.audit, *(("own_record_imported", actor, str(line)) for line in lines)],
        notices=[StoredNotice(employee_id=each, text=in_each_language(*said)) for each in others],
    )
