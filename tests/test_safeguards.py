"""What a new feature must not get wrong. Each failure says what to do."""

import re
from pathlib import Path

import pytest

from bot.ui import actions
from bot.ui.cards import Change
from bot.ui.forms import Field, Form
from data import people
from data.discovery import import_all
from data.language.words import Refusal, Text
from data.privacy import every_table, register
from data.privacy.register import IMPERSONAL, KEPT, personal_table, personal_tables
from tests.support.people import slowly

ROOT = Path(__file__).parents[1]
LOOKS_LIKE_A_PERSON = re.compile(
    r".*(employee|manager|delegate|user|author|actor|owner|viewer|asker|approver|decider|requester"
    r"|recipient|person|account|stand_in)(s|_ids?)?|.*_(by|for)"
)
# Each is the account of the person whose row it is, and goes with that row.
NOT_FOLLOWED = {("employees", "slack_user_id"), ("notices", "account")}
# These are about the reporting line itself, and decide no request by it.
MAY_ASK_WHO_THE_MANAGER_IS = (
    "bot/ui/leave/card.py",
    "bot/ui/leave/delegating.py",
    "bot/ui/people/",
    "data/approvals/",
    "data/imports/",
    "data/leave/away/",
    "data/leave/requests/",
    "data/people/",
    "data/support/",
    "data/sync/",
    "tools/profile.py",
)


def tables_in(company):
    names = {name for (name,) in company.sql("SELECT name FROM sqlite_schema WHERE type = 'table'")}
    return {
        x
        for x in names
        if not x.startswith(("sqlite_", "_sqlite_", "passages_fts", "passage_terms"))
    }


def test_every_table_says_what_it_holds_about_people(company):
    declared = {table.name for table in personal_tables()} | IMPERSONAL

    assert tables_in(company) == declared, (
        "declare it with `personal_table`, or it is in no export, expiry or erasure"
    )


def test_every_column_that_names_someone_is_declared(company):
    declared = {(x.name, column) for x in personal_tables() for column in (*x.columns, *x.lists)}
    found = {
        (table, column)
        for table in tables_in(company)
        for (column,) in company.sql("SELECT name FROM pragma_table_info(?)", table)
    }

    suspects = {(table, column) for table, column in found if LOOKS_LIKE_A_PERSON.fullmatch(column)}
    assert suspects - declared - NOT_FOLLOWED == set(), "add it to `about`, `others` or `lists`"
    assert declared - found == set()


def test_no_table_issues_an_id_twice(company):
    plain = company.sql(
        "SELECT name FROM sqlite_schema WHERE sql LIKE '% id INTEGER PRIMARY KEY%' "
        "AND sql NOT LIKE '%AUTOINCREMENT%' AND sql NOT LIKE '%CHECK (id = 1)%' "
        "OR sql LIKE '%(id INTEGER PRIMARY KEY,%'"
    )

    others = {name for (name,) in plain} & tables_in(company) - {"passages"}
    assert others == set(), "make its ID AUTOINCREMENT, or an old button may find a newer row"


def test_migration_numbers_rise():
    numbers = [int(path.name[1:4]) for path in sorted((ROOT / "data/home/schema").glob("m*.sql"))]
    released = [1, 2, 3, 4, 5, 6, 7, 7, 8, 9, 10, 12, 13, 14, 15]

    assert numbers == released + list(range(16, 16 + len(numbers) - len(released))), (
        "give a new migration the next number"
    )


def test_who_decides_is_asked_of_approvals():
    asking = [
        str(path.relative_to(ROOT))
        for package in ("bot", "tools", "data")
        for path in (ROOT / package).rglob("*.py")
        if re.search(r"manager_of\(|\.manager_id\b", path.read_text(encoding="utf-8"))
    ]

    strays = [path for path in asking if not path.startswith(MAY_ASK_WHO_THE_MANAGER_IS)]
    assert strays == [], "use data.approvals.deciders, which knows of the manager's delegate"


def test_every_form_says_who_reads_what_is_typed(sample):
    """A form that is about one row is checked when it is first opened, as in its own test."""
    import_all("bot.ui")
    opened = set()
    with sample.home.read() as records:
        for action_id in filter(actions.has_form, actions._ACTIONS):
            for who in ("E009", "E008", "E011"):
                try:
                    actions.form_for(
                        action_id, actions.Click(records, people.get(records, who), "-")
                    )
                except Refusal:
                    continue
                opened.add(action_id)

    assert opened >= {"leave_request", "hr_record", "case_write", "hr_day_off"}


@pytest.fixture
def new_feature(company, monkeypatch):
    """A table and two forms that do nothing for their own safety. Gives what the forms stored."""
    import_all("bot.ui")
    monkeypatch.setattr(register, "_TABLES", {table.name: table for table in personal_tables()})
    monkeypatch.setattr(actions, "_ACTIONS", dict(actions._ACTIONS))
    with company.home.write() as records:
        records.run("CREATE TABLE courses (employee_id TEXT, why TEXT, note TEXT, decided_by TEXT)")
    personal_table("courses", about="employee_id", others=["decided_by"], expire=KEPT)

    def form(click):
        readers = Text("Your approver reads this.")
        why = Field("why", Text("Why"), read_by=readers)
        return Form(
            Text("Course"), [why, Field("note", Text("Note"), optional=True, read_by=readers)]
        )

    def keep(records, click):
        records.insert(
            "courses", employee_id=click.actor.employee_id, decided_by="boss", **click.fields
        )
        return Change()

    @actions.action(who=actions.any_employee, form=form)
    def course_quick(click):
        return keep(click.records, click)

    @actions.slow_action(who=actions.any_employee, form=form, lane="courses")
    def course_slow(click):
        return lambda records: keep(records, click)

    return lambda: company.sql("SELECT * FROM courses")


@pytest.mark.parametrize("action_id", ["course_quick", "course_slow"])
def test_a_new_form_gives_support_and_passes_on_no_disclosure(company, new_feature, action_id):
    def submit(**fields):
        if actions.is_slow(action_id):
            change = slowly(company, "ann", action_id, **fields)
        else:
            change = company.act("ann", action_id, **fields)
        return " ".join(str(notice.text) for notice in change.notices)

    stopped = submit(why="I want to kill myself", note="")
    assert "Samaritans" in stopped and "Nothing was sent" in stopped
    assert new_feature() == []

    left_off = submit(why="Excel", note="I want to kill myself")
    assert "Samaritans" in left_off and "left your note off" in left_off
    assert new_feature() == [("ann", "Excel", "", "boss")]


def test_a_sign_that_may_mean_nothing_keeps_the_form_open(company, new_feature):
    with pytest.raises(Refusal, match=r"(?s)without them.*Samaritans") as refusal:
        company.act("ann", "course_quick", why="I hurt myself lifting boxes", note="")

    assert refusal.value.field_name == "why"


def test_a_field_that_does_not_say_who_reads_it_does_not_open(company, new_feature):
    @actions.action(
        who=actions.any_employee, form=lambda _: Form(Text("X"), [Field("why", Text("Why"))])
    )
    def careless(click):
        return Change()

    with company.home.read() as records, pytest.raises(ValueError, match="who reads it"):
        actions.form_for("careless", actions.Click(records, people.get(records, "ann"), "-"))


def test_a_new_table_is_exported_moved_and_erased(company, new_feature):
    for who in ("ann", "pat"):
        company.act(who, "course_quick", why="Excel", note="")

    with company.home.write() as records:
        ann = people.get(records, "ann")
        assert [row["why"] for row in every_table.own_copy(records, ann)["courses"]] == ["Excel"]
        every_table.forget(records, ann)
        every_table.change_id(records, old="pat", new="pat-former")
        every_table.purge(records, people.get(records, "boss"))

    assert new_feature() == [("pat-former", "Excel", "", "former:")]
