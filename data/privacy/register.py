"""Declaring what a table holds about people. The module that has its SQL does so, at its end."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from data.discovery import import_all
from data.home.records import Records

FORMER = "former:"  # In other people's rows, in place of someone who has been purged.

IMPERSONAL = frozenset(
    {
        "answer_grounds",
        "days_off",
        "documents",
        "first_listing",
        "handbook_sources",
        "imports",
        "mappings",
        "overtime_months",
        "passages",
        "payroll_files",
        "post_cards",
        "reported_outages",
        "source_pages",
        "trial_days",
        "vectors",
        "versions",
        "write_checks",
        "written_types",
    }
)


class Person(Protocol):
    """An `Employee`, which this folder cannot import."""

    @property
    def employee_id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def email(self) -> str: ...
    @property
    def slack_user_id(self) -> str | None: ...


ForAPerson = Callable[[Records, Person], object]
Expire = Callable[[Records], object]
ChangeId = Callable[[Records, str, str], object]


def _do_nothing(*_: object) -> None:
    pass


KEPT = _do_nothing  # For `expire`, `forget` or `purge`: this table's rows stay.


@dataclass(frozen=True, kw_only=True)
class PersonalTable:
    name: str
    columns: Sequence[str]  # Each has an employee ID or a Slack account.
    lists: Sequence[str]
    export: Mapping[str, ForAPerson]
    expire: Expire
    forget: ForAPerson
    purge: ForAPerson
    change_id: ChangeId


_TABLES: dict[str, PersonalTable] = {}


def personal_table(
    name: str,
    *,
    about: str | None,
    expire: Expire,
    others: Sequence[str] = (),
    lists: Sequence[str] = (),
    export: Mapping[str, ForAPerson] | None = None,
    forget: ForAPerson | None = None,
    purge: ForAPerson | None = None,
    change_id: ChangeId = _do_nothing,
) -> None:
    """By default a person's rows are all in their export, and `forget` and `purge` delete them.

    about      The column that says whose row it is, by employee ID or Slack account.
    others     Columns that name someone else, such as who decided.
    lists      Columns with a JSON list of employee IDs.
    expire     Deletes what has been kept long enough. It runs every minute.
    export     Keys of the person's export, each with what gives its value.
    change_id  For an ID that is held anywhere but in those columns.
    """
    if name in _TABLES:
        raise ValueError(f"The table {name} is declared twice.")
    delete: ForAPerson = partial(_delete_rows, table=name, column=about) if about else KEPT
    if export is None:
        export = {name: partial(_rows, table=name, column=about)} if about else {}
    _TABLES[name] = PersonalTable(
        name=name,
        columns=[about, *others] if about else others,
        lists=lists,
        export=export,
        expire=expire,
        forget=forget or delete,
        purge=purge or delete,
        change_id=change_id,
    )


def personal_tables() -> list[PersonalTable]:
    import_all("data")
    return [_TABLES[name] for name in sorted(_TABLES)]


def _rows(records: Records, person: Person, *, table: str, column: str) -> list[dict[str, object]]:
    sql = f'SELECT * FROM "{table}" WHERE "{column}" IN (?, ?)'
    return [dict(row) for row in records.rows(sql, person.employee_id, person.slack_user_id)]


def _delete_rows(records: Records, person: Person, *, table: str, column: str) -> None:
    sql = f'DELETE FROM "{table}" WHERE "{column}" IN (?, ?)'
    records.run(sql, person.employee_id, person.slack_user_id)
