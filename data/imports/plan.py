"""What an import would do, as a value: the preview to show and the rows to write."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from data.home.folder import Home
from data.home.records import Records
from data.language.words import Refusal, Text

Row = tuple[object, ...]
How = Literal["insert", "replace", "update", "delete"]


@dataclass(frozen=True)
class Write:
    table: str
    columns: tuple[str, ...]  # For an update, the key comes first.
    rows: Sequence[Row]
    how: How


def write_of(table: str, rows: Iterable[dict[str, object]], how: How) -> Write:
    """From named rows, which all have the same columns. They are kept as tuples, to save memory."""
    columns: tuple[str, ...] = ()
    values = []
    for row in rows:
        columns = columns or tuple(row)
        values.append(tuple(row.values()))
    return Write(table, columns, values, how)


@dataclass(frozen=True)
class Plan:
    kind: str
    lines: list[Text]
    warnings: list[Text]
    writes: list[Write]
    revision: int  # Of the records that it was worked out from.
    people: frozenset[str] = frozenset()  # A change to any of these makes the plan out of date.
    audit: list[tuple[str, str, str]] = field(default_factory=list)  # Action, employee, detail.
    mapping: tuple[str, str] | None = None  # To remember for these headers.

    @property
    def changes_anything(self) -> bool:
        return any(write.rows for write in self.writes)

    @property
    def summary(self) -> Text:
        return next(line for line in self.lines if "added" in line.values)

    @property
    def fingerprint(self) -> str:
        """Equal for two plans that look the same to the person who approves them."""
        shown = [str(line) for line in (*self.lines, *self.warnings)]
        sizes = [len(write.rows) for write in self.writes]
        return hashlib.sha256(repr((shown, sizes)).encode()).hexdigest()


class Problems(Exception):
    """Everything that is wrong with a file."""

    def __init__(self, problems: list[Text]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def apply(home: Home, plan: Plan, actor: str, again: Callable[[], Plan]) -> None:
    """Write a plan. If the records have moved on, work it out `again`: it must look the same."""
    shown = plan.fingerprint
    for _ in range(3):
        if _write(home, plan, actor):
            return
        plan = again()
        if plan.fingerprint != shown:
            break
    raise Refusal("The records changed after the preview, so nothing was imported. Try again.")


def _write(home: Home, plan: Plan, actor: str) -> bool:
    # Rows are staged in temporary tables first, so that the bot waits only for SQLite to copy them.
    staged = {f"temp.staged_{i}": write for i, write in enumerate(plan.writes) if write.rows}
    with home.store.writer() as db, db.atomic():
        for name, write in staged.items():
            db.execute(f"CREATE TABLE {name} ({_quoted(write.columns)})")
            marks = ", ".join("?" * len(write.columns))
            db.conn.executemany(f"INSERT INTO {name} VALUES ({marks})", write.rows)
    try:
        with home.write(durable=True) as records:
            if _is_out_of_date(records, plan):
                return False
            for name, write in staged.items():
                records.run(_statement(write, name))
            _note(records, plan, actor)
        return True
    finally:
        with home.store.writer() as db:
            for name in staged:
                db.execute(f"DROP TABLE {name}")


def _is_out_of_date(records: Records, plan: Plan) -> bool:
    since = records.rows("SELECT action, employee_id FROM audit WHERE id > ?", plan.revision)
    return any(
        who in plan.people or action.startswith(("import_", "batch_entered", "day_off"))
        for action, who in since
    )


def _note(records: Records, plan: Plan, actor: str) -> None:
    records.run("INSERT OR REPLACE INTO imports VALUES (?, ?)", plan.kind, str(records.today()))
    if plan.mapping:
        records.run("INSERT OR REPLACE INTO mappings VALUES (?, ?)", *plan.mapping)
    if plan.changes_anything:
        records.mark_changed("imports")
        rows = sum(len(write.rows) for write in plan.writes)
        records.audit(actor, f"import_{plan.kind}", None, f"{rows} rows written")
    for action, employee_id, detail in plan.audit:
        records.audit(actor, action, employee_id, detail)


def _statement(write: Write, staged: str) -> str:
    table, columns = write.table, _quoted(write.columns)
    if write.how == "delete":
        return f"DELETE FROM {table} WHERE ({columns}) IN (SELECT * FROM {staged})"
    if write.how == "update":
        key, *others = write.columns
        changes = ", ".join(f'"{name}" = s."{name}"' for name in others)
        return f"UPDATE {table} SET {changes} FROM {staged} s WHERE {table}.{key} = s.{key}"
    verb = "REPLACE" if write.how == "replace" else "INSERT"
    return f"{verb} INTO {table} ({columns}) SELECT * FROM {staged}"


def _quoted(columns: tuple[str, ...]) -> str:
    return ", ".join(f'"{name}"' for name in columns)
