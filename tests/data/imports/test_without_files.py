"""Planning from typed values, as a form or an HR system does."""

from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction

import pytest

from data import people
from data.home.records import Clock
from data.imports import balances, employees, history, overtime
from data.imports.absence import Absence
from data.imports.employees import EmployeeDetails
from data.imports.figures import Figures
from data.imports.overtime import OvertimeEntry
from data.imports.plan import Change, apply, apply_within
from data.imports.problems import Problems
from data.language.words import Refusal
from data.leave import storage
from data.sample import create_sample

TODAY = date(2026, 6, 15)


@pytest.fixture
def home(tmp_path):
    home = create_sample(tmp_path / "home", Clock(TODAY))
    yield home
    home.close()


@pytest.fixture
def records(home):
    with home.write() as records:
        yield records


def test_one_field_is_cleared_and_the_rest_are_kept(records):
    before = people.get(records, "E010")

    plan = employees.plan(records, [EmployeeDetails(employee_id="E010", work_days=None)])
    apply_within(records, plan, "E004")

    eve = records.today() - timedelta(1)
    after = replace(before, work_days=None, earlier_weeks=((eve, "Mon Tue Wed"),))
    assert plan.diff.changed == [Change(before=before, after=after)]
    assert plan.warnings == []
    assert people.get(records, "E010") == after


def test_a_plan_is_undone_with_the_callers_transaction(home):
    with pytest.raises(ZeroDivisionError), home.write() as records:
        details = EmployeeDetails(employee_id="E010", department="Legal")
        apply_within(records, employees.plan(records, [details]), "E004")
        raise ZeroDivisionError

    with home.read() as records:
        assert people.get(records, "E010").department == "Sales"


def test_problems_say_whom_and_which_field_they_are_about(records):
    details = [
        EmployeeDetails(employee_id="E099", name="Ada", office="london", hire_date=TODAY),
        EmployeeDetails(employee_id="E002", office="paris"),
        EmployeeDetails(employee_id="E008", manager_id="E009"),
    ]

    with pytest.raises(Problems) as raised:
        employees.plan(records, details)

    assert [(problem.employee_id, problem.field) for problem in raised.value.found] == [
        ("E099", "email"),
        ("E002", "office"),
        ("E008", "manager_id"),
    ]
    assert str(raised.value).startswith("E099: This is empty, and is needed.")


@pytest.mark.parametrize("changed", ["E010", None])
def test_a_change_to_its_person_or_to_everyone_outdates_a_plan(records, changed):
    plan = employees.plan(records, [EmployeeDetails(employee_id="E010", department="Legal")])
    records.audit("E004", "anything", changed)

    with pytest.raises(Refusal, match="records changed"):
        apply_within(records, plan, "E004")


@pytest.mark.parametrize(("given", "carried"), [({}, 5), ({"carried_over": None}, None)])
def test_a_figure_that_is_not_given_is_kept(records, given, carried):
    figures = Figures(
        employee=people.get(records, "E012"),
        leave_type="annual",
        as_of=TODAY,
        used=Fraction(7),
        **given,
    )

    plan = balances.plan(records, [figures])
    apply_within(records, plan, "E004")

    [change] = plan.diff.changed
    assert (change.after.carried_over, change.after.remaining) == (carried, change.before.total - 7)
    assert balances.plan(records, [figures]).diff.unchanged == 1


def test_leave_is_counted_from_the_calendar_and_replaces_what_was_there(records):
    [booked] = storage.of_employee(records, "E012")
    absence = Absence(
        employee=people.get(records, "E012"),
        leave_type="annual",
        start=date(2026, 7, 3),
        end=date(2026, 7, 6),
        status="approved",
        half_end=True,
    )

    plan = history.plan(records, [absence], start=TODAY, end=date(2026, 7, 31))
    apply_within(records, plan, "E004")

    assert plan.diff.removed == [booked]
    assert [leave.cost for leave in storage.of_employee(records, "E012")] == [Fraction(3, 2)]
    with pytest.raises(Problems, match="E012: This leave overlaps other leave on"):
        history.plan(records, [absence, absence])


def test_overtime_on_one_date_is_added_up(records):
    entry = OvertimeEntry(
        employee=people.get(records, "E001"), day=date(2026, 6, 1), hours=Fraction(3)
    )

    [change] = overtime.plan(
        records, [entry, entry, replace(entry, is_approved=False)]
    ).diff.changed

    assert (change.before.hours, change.after.hours) == (2, 6)


@pytest.mark.parametrize("planner", [employees, balances, history, overtime])
def test_no_values_change_nothing(records, planner):
    assert not planner.plan(records, []).changes_anything


def test_nobody_imports_a_change_to_their_own_slack_account(home):
    with home.read() as records:
        plan = employees.plan(records, [EmployeeDetails(employee_id="E004", slack_user_id="UNEW")])

    with pytest.raises(Refusal, match="Someone else in HR"):
        apply(home, plan, "E004", lambda: plan)
