"""What a new feature must not get wrong. Each failure says what to do."""

import ast
import re
from pathlib import Path

import pytest

from bot.ui import actions, approvals, drawing
from bot.ui.cards import Card, Change
from bot.ui.forms import Field, Form
from data import people
from data.discovery import import_all
from data.language.words import Refusal, Text
from data.privacy import every_table, register
from data.privacy.register import IMPERSONAL, KEPT, personal_table, personal_tables
from tests.support.http import wait_for
from tests.support.people import slowly

ROOT = Path(__file__).parents[1]
LOOKS_LIKE_A_PERSON = re.compile(
    r"(.*_)?(employee|manager|supervisor|boss|delegate|colleague|staff|user|slack|author|actor|owner"
    r"|asker|viewer|reviewer|approver|decider|request[eo]r|submitter|assignee|handler|recipient|person"
    r"|account|stand_in|who|asked)(s|_ids?|_name|_email)?|.*_(by|for|to|behalf_of)"
)
# Each is the account of the person whose row it is, and goes with that row.
NOT_FOLLOWED = {("employees", "slack_user_id"), ("notices", "account")}
# These are about the reporting line itself, or are the mechanisms for deciding.
MAY_ASK_WHO_THE_MANAGER_IS = (
    "bot/jobs/chores.py",
    "bot/ui/approvals.py",
    "bot/ui/home_tab/team.py",
    "bot/ui/leave/",
    "bot/ui/people/",
    "data/approvals/deciders.py",
    "data/approvals/delegations.py",
    "data/imports/",
    "data/leave/",
    "data/people/",
    "data/settings/effects.py",
    "data/support/",
    "data/sync/",
    "tools/managing.py",
    "tools/profile.py",
    "tools/requests.py",
    "tools/team.py",
)
ASKS_WHO_THE_MANAGER_IS = re.compile(
    r"\b(manager_of|reports_of|listed_under|ids_two_down|require_manager|who_decides|to_tell)\b|\.manager_id\b"
)
COMPANY_TEXT = ("bot/ui/settings/", "bot/ui/uploads/")


def source_files():
    for package in ("bot", "tools", "data"):
        for path in (ROOT / package).rglob("*.py"):
            yield str(path.relative_to(ROOT)), path.read_text(encoding="utf-8")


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
    nobodys = [x.name for x in personal_tables() if "employee_id" in x.columns and x.purge is KEPT]
    assert nobodys == ["look_ups"], "say whose rows they are, with `about`"


def test_no_table_issues_an_id_twice(company):
    numbered = company.sql(
        """SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c
           WHERE t.type = 'table' AND c.pk AND c.type = 'INTEGER'
           AND t.sql NOT LIKE '%AUTOINCREMENT%'"""
    )
    in_no_button = {"first_listing", "passages", "reported_outages", "sync_link"}
    in_no_button |= {"covers", "undoable"}  # Each row has its leave's ID.

    others = {name for (name,) in numbered} & tables_in(company) - in_no_button
    assert others == set(), "make its ID AUTOINCREMENT, or an old button may find a newer row"


def test_migration_numbers_rise():
    names = sorted(path.name for path in (ROOT / "data/home/schema").glob("*.sql"))
    released = [1, 2, 3, 4, 5, 6, 7, 7, 8, 9, 10, 12, 13, 14, 15]
    numbers = released + list(range(16, 16 + len(names) - len(released)))

    assert [name[:5] for name in names] == [f"m{n:03}_" for n in numbers], (
        f"the newest migration's name must start with m{numbers[-1]:03}_"
    )


def test_no_feature_works_out_for_itself_who_decides():
    asking = [path for path, text in source_files() if ASKS_WHO_THE_MANAGER_IS.search(text)]

    strays = [path for path in asking if not path.startswith(MAY_ASK_WHO_THE_MANAGER_IS)]
    assert strays == [], "use `approval` in bot/ui/approvals.py, which follows a manager's delegate"


def test_every_typed_field_says_who_reads_it():
    silent = []
    for path, text in source_files():
        if "bot.ui.forms" not in text or path.startswith(COMPANY_TEXT):
            continue
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Field":
                named = {each.arg: each.value for each in node.keywords}
                kind = node.args[2] if len(node.args) > 2 else named.get("kind")
                is_typed = kind is None or ast.unparse(kind) in ("'text'", "'lines'")
                if is_typed and "read_by" not in named:
                    silent.append(f"{path}:{node.lineno}")

    assert silent == [], "give the field `read_by`, which keeps words of distress from its readers"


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


@pytest.fixture
def course(sample, monkeypatch):
    """A request from E009 that waits, of a kind with no code of its own for who decides."""
    import_all("bot.ui")
    monkeypatch.setattr(approvals, "_APPROVALS", [])
    monkeypatch.setattr(drawing, "_KINDS", dict(drawing._KINDS))
    kind = approvals.approval("course", waiting=lambda _: {7: "E009"})

    @drawing.card("course")
    def course_card(records, request_id, viewer):
        kind.require_decider(records, viewer, request_id)
        return Card(Text("Course"))


def test_a_new_approval_follows_the_delegate_there_and_back(course, slack, sample):
    def shown(who):
        texts = [each.text for each in slack.dm(who).messages]
        return [text for text in texts if text.startswith(("*Course", "That request"))]

    wait_for(lambda: shown("E008") == ["*Course*"])
    assert "Course" in slack.home("E008").text and "Course" not in slack.home("E012").text

    slack.fill("E008", slack.home("E008"), "delegation_write", employee_id="E012", end="2026-06-30")
    slack.confirm("E008")
    delegation = slack.dm("E008").last
    wait_for(lambda: shown("E012") == ["*Course*"])
    assert "Course" in slack.home("E012").text

    slack.fill("E008", delegation, "delegation_end")
    wait_for(lambda: "That request is not yours to decide." in shown("E012"))
    wait_for(lambda: shown("E008") == ["*Course*"] * 2)

    sample.load("employees", "employee_id,end_date\nE009,2026-06-12")
    wait_for(lambda: shown("E008") == ["That request has already been dealt with."] * 2)
    assert sample.sql("SELECT * FROM told WHERE topic = 'asked course'") == []
