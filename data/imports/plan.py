"""What an import would do, as a value: what changes, the preview, and the rows to write."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any, Generic, Literal, TypeVar

from data import people
from data.home.folder import Home
from data.home.records import Records
from data.imports.freshness import count_as_fresh
from data.language.words import Refusal, Text, relisted
from data.leave import storage
from data.leave.balance.ledger import Ledger
from data.leave.request import Leave
from data.people import notices, relinks, reused_ids
from data.people.employee import Employee
from data.people.notices import StoredNotice
from data.people.relinks import Relink

MOST_COMPARED = 2000  # Balances, for a preview. Each takes two ledgers.
OF_VALUES = "values:"  # How a fingerprint begins. Earlier releases made theirs of sentences.
# They say when a row was written, and nothing of what it holds. Nor does the ID of a new row.
_BOOKKEEPING = frozenset(
    {"revision", "known_since", "end_date_set_on", "recount_from", "document_id"}
)

T = TypeVar("T")
Row = tuple[object, ...]
How = Literal["insert", "replace", "update", "delete"]


@dataclass(frozen=True, kw_only=True)
class Write:
    table: str
    columns: tuple[str, ...]  # For an update, the key comes first.
    rows: Sequence[Row]
    how: How

    def contents(self) -> list[str]:
        left_out = _BOOKKEEPING | {"id"} if self.how == "insert" else _BOOKKEEPING
        kept = [name not in left_out for name in self.columns]
        return sorted(repr(tuple(compress(row, kept))) for row in self.rows)


def write_of(table: str, rows: Iterable[Mapping[str, object]], how: How) -> Write:
    """From named rows, which all have the same columns. They are kept as tuples, to save memory."""
    columns: tuple[str, ...] = ()
    values = []
    for row in rows:
        columns = columns or tuple(row)
        values.append(tuple(row.values()))
    return Write(table=table, columns=columns, rows=values, how=how)


def update_of(leave: Iterable[Leave]) -> Write:
    return write_of("leave", ({"id": each.id} | storage.to_row(each) for each in leave), "update")


@dataclass(frozen=True, slots=True, kw_only=True)
class Change(Generic[T]):
    before: T
    after: T


@dataclass(frozen=True, kw_only=True)
class Diff(Generic[T]):
    added: list[T] = field(default_factory=list)
    changed: list[Change[T]] = field(default_factory=list)
    removed: list[T] = field(default_factory=list)
    unchanged: int = 0

    @classmethod
    def between(cls, old: Mapping[Any, T], new: Mapping[Any, T]) -> "Diff[T]":
        kept = [key for key in new if key in old]
        changed = [Change(before=old[x], after=new[x]) for x in kept if old[x] != new[x]]
        return cls(
            added=[new[key] for key in new if key not in old],
            changed=changed,
            removed=[old[key] for key in old if key not in new],
            unchanged=len(kept) - len(changed),
        )

    @property
    def saved(self) -> list[T]:
        """All that is added or changed, as it will be."""
        return [*self.added, *(change.after for change in self.changed)]

    @property
    def size(self) -> int:
        return len(self.added) + len(self.changed) + len(self.removed)

    def summary(self) -> Text:
        return Text(
            "{added} to add, {changed} to change, {same} unchanged, {removed} to remove.",
            added=len(self.added),
            changed=len(self.changed),
            same=self.unchanged,
            removed=len(self.removed),
        )


@dataclass(frozen=True, kw_only=True)
class Effect:
    """Whose balances an import touches, by leave type, and what it does to a ledger."""

    touched: Sequence[tuple[Employee, str]]
    changed: Callable[[Ledger], Ledger]


@dataclass(frozen=True, kw_only=True)
class Plan(Generic[T]):
    kind: str
    diff: Diff[T] = field(default_factory=Diff)
    warnings: list[Text]
    writes: Sequence[Write] = ()
    revision: int  # Of the records that it was worked out from.
    people: frozenset[str] = frozenset()  # A change to any of these makes the plan out of date.
    audit: list[tuple[str, str, str]] = field(default_factory=list)  # Action, employee, detail.
    # Reused IDs, each with the one that its earlier holder's records move to before the writes.
    moved: Mapping[str, str] = field(default_factory=dict)
    relinks: Sequence[Relink] = ()
    notices: Sequence[StoredNotice] = ()
    mapping: tuple[str, str] | None = None  # To remember for these headers.
    notes: Sequence[Text] = ()
    reading: Sequence[Text] = ()  # How its file was read, in HR's words.
    reading_by_field: Sequence[Text] = ()  # The same, in the names that a command's options take.
    # For HR to check the reading by: some of the file's rows in words, or a document's headings.
    read_back: Sequence[Text] = ()
    effect: Effect | None = None

    @property
    def changes_anything(self) -> bool:
        return any(write.rows for write in self.writes)

    @property
    def fingerprint(self) -> str:
        """Equal for two plans that write the same over the same, and warn of the same things."""
        parts = [
            [(x.table, x.how, x.contents()) for x in self.writes if x.rows],
            sorted(map(repr, (*self.diff.removed, *(x.before for x in self.diff.changed)))),
            [sorted(_values_in(relisted(warning, None))) for warning in self.warnings],
            (self.kind, self.moved, self.mapping),
        ]
        return OF_VALUES + hashlib.sha256(repr(parts).encode()).hexdigest()


def _values_in(said: object) -> Iterator[str]:
    """The names, dates and figures of a sentence, without its words."""
    if isinstance(said, Text | list | tuple):
        for each in said.values.values() if isinstance(said, Text) else said:
            yield from _values_in(each)
    else:
        yield repr(said)


def apply(
    home: Home,
    plan: Plan[Any],
    actor: str,
    again: Callable[[], Plan[Any]],
    also: Callable[[Records], None] = lambda _: None,
) -> None:
    """Write a plan. If the records have moved on, work it out `again`: it must be the same.

    What `also` writes is in the same transaction.
    """
    with home.read() as records:
        _check_the_actor(records, plan, actor)
    shown = plan
    for _ in range(3):
        if _write_staged(home, plan, actor, also):
            return
        plan = again()
        if plan.fingerprint != shown.fingerprint:
            break
    raise Refusal("The records changed after the preview, so nothing was imported. Try again.")


def apply_within(records: Records, plan: Plan[Any], actor: str) -> None:
    """Write a small plan in the caller's transaction, such as a form's click.

    Unlike `apply`, this does not count as a fresh import: everyone else's figures are no newer.
    """
    if _is_out_of_date(records, plan):
        raise Refusal("The records changed after the preview, so nothing was imported. Try again.")
    _move_records(records, plan)
    for write in plan.writes:
        if write.rows:
            one_row = ", ".join(f'? AS "{name}"' for name in write.columns)
            records.db.conn.executemany(_statement(write, f"(SELECT {one_row})"), write.rows)
    _note(records, plan, actor)


def _write_staged(home: Home, plan: Plan[Any], actor: str, also: Callable[[Records], None]) -> bool:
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
            _move_records(records, plan)
            for name, write in staged.items():
                records.run(_statement(write, name))
            count_as_fresh(records, plan.kind)
            _note(records, plan, actor)
            also(records)
        return True
    finally:
        with home.store.writer() as db:
            for name in staged:
                db.execute(f"DROP TABLE {name}")


def _check_the_actor(records: Records, plan: Plan[Any], actor: str) -> None:
    """An admin who moved their account off their record could then decide their own leave, and
    one who moved it onto a colleague's would be that colleague."""
    person = people.find(records, actor)
    own = person and person.slack_user_id
    for relink in plan.relinks:
        if relink.employee_id == actor or (own and relink.new == own and relink.old):
            raise Refusal("Someone else in HR must change your own Slack account.")


def _is_out_of_date(records: Records, plan: Plan[Any]) -> bool:
    """Whether one of its people has changed since. A change with no employee is to everyone."""
    changed = records.audited_since(plan.revision)
    return None in changed or not changed.isdisjoint(plan.people)


def _move_records(records: Records, plan: Plan[Any]) -> None:
    for old, new in plan.moved.items():
        reused_ids.move_records(records, old=old, new=new)


def _note(records: Records, plan: Plan[Any], actor: str) -> None:
    if plan.mapping:
        records.run("INSERT OR REPLACE INTO mappings VALUES (?, ?)", *plan.mapping)
    if plan.changes_anything:
        records.mark_changed("imports")
        rows = sum(len(write.rows) for write in plan.writes)
        revision = records.audit(actor, f"import_{plan.kind}", None, f"{rows} rows written")
        people.note_imported(records, _with_a_new_record_or_leave(plan), revision)
    records.audit_each(actor, plan.audit)
    relinks.follow(records, plan.relinks, actor)
    for notice in plan.notices:
        notices.add(records, notice)


def _with_a_new_record_or_leave(plan: Plan[Any]) -> set[object]:
    found: set[object] = set()
    for write in plan.writes:
        if write.rows and write.table in ("employees", "leave"):
            column = write.columns.index("employee_id")
            found.update(row[column] for row in write.rows)
    return found


def _statement(write: Write, source: str) -> str:
    """SQL that takes its rows from `source`: a table or a subquery with the same columns."""
    table, columns = write.table, _quoted(write.columns)
    if write.how == "delete":
        return f"DELETE FROM {table} WHERE ({columns}) IN (SELECT * FROM {source})"
    if write.how == "update":
        key, *others = write.columns
        changes = ", ".join(f'"{name}" = s."{name}"' for name in others)
        return f"UPDATE {table} SET {changes} FROM {source} s WHERE {table}.{key} = s.{key}"
    verb = "REPLACE" if write.how == "replace" else "INSERT"
    return f"{verb} INTO {table} ({columns}) SELECT * FROM {source}"


def _quoted(columns: tuple[str, ...]) -> str:
    return ", ".join(f'"{name}"' for name in columns)
