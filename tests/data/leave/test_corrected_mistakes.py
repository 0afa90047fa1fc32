"""A wrong last day, working week or day off takes leave away, and correcting it brings it back."""

import pytest

from data.language.words import Refusal
from tests.support.company import told


@pytest.fixture
def booked(company):
    company.snapshot("ann", 10)
    return company.take("ann", "2026-07-09", "2026-07-10"), company.request("ann", "2026-07-17")


def state(company, booked):
    return [(company.leave(each).status, company.leave(each).cost) for each in booked]


@pytest.mark.parametrize("was_entered", [False, True])
@pytest.mark.parametrize(
    ("column", "mistake", "during"),
    [
        ("end_date", "2025-06-30", [("cancelled", 0), ("cancelled", 0)]),
        ("work_days", "Mon-Thu", [("approved", 1), ("cancelled", 0)]),
    ],
)
def test_undoing_the_cause_brings_leave_back(company, booked, column, mistake, during, was_entered):
    before = state(company, booked)
    company.enter_everything()

    assert "Ann Ash, Fri 17 Jul 2026: is cancelled" in company.load(
        "employees", f"employee_id,{column}\nann,{mistake}"
    )
    heard = set(told(company.chores()))
    assert state(company, booked) == during
    if was_entered:
        company.enter_everything()
    company.on("2026-06-17")

    assert "Fri 17 Jul 2026: comes back" in company.load("employees", f"employee_id,{column}\nann,")
    assert set(told(company.chores())) == heard == {"ann", "boss"}
    assert (state(company, booked), company.left("ann")) == (before, 8)
    batch = company.batch()
    assert [row["status"] for row in batch.rows] == ["approved"] if was_entered else batch is None
    company.act("boss", "leave_approve", booked[1])


def test_a_cancellation_that_is_entered_late_does_not_lose_the_leave(company, booked):
    company.enter_everything()
    company.load("employees", "employee_id,work_days\nann,Mon-Thu")
    company.chores()
    stale = company.batch()
    company.load("employees", "employee_id,work_days\nann,")
    company.chores()

    company.mark_entered(stale)

    assert [(row["start"], row["status"]) for row in company.batch().rows] == [
        ("2026-07-10", "approved")
    ]
    assert company.left("ann") == 8


def test_what_was_cancelled_on_purpose_or_asked_for_again_stays_gone(company, booked):
    company.load("employees", "employee_id,work_days\nann,Mon-Thu")
    company.chores()
    company.act("ann", "leave_cancel", booked[0])
    company.load("employees", "employee_id,work_days\nann,")
    company.take("ann", "2026-07-17")

    company.chores()

    assert state(company, booked) == [("cancelled", 0), ("cancelled", 0)]
    assert company.left("ann") == 9


def test_a_mistaken_last_day_costs_no_roles_or_reports(company):
    company.load("employees", "employee_id,end_date\nboss,2026-06-01\nhr,2026-06-01")
    company.load("employees", "employee_id,end_date\nboss,\nhr,")

    company.take("ann", "2026-07-06", approver="boss")
    company.take("ann", "2026-07-07", approver="hr")
    assert company.balance("ann")["booked"] == 2


def test_leave_after_a_coming_last_day_is_flagged_and_not_charged(company, booked):
    assert "runs past their last day" in company.load(
        "employees", "employee_id,end_date\nann,2026-07-09"
    )

    assert set(told(company.chores())) == {"ann", "hr", "hr2"}
    assert told(company.chores()) == []
    assert (company.left("ann"), company.leave(booked[0]).status) == (9, "approved")
    assert "past the last day" in company.card("ann", booked[0])[0]

    company.load("employees", "employee_id,end_date\nann,")
    assert set(told(company.chores())) == {"ann", "hr", "hr2"}
    assert company.left("ann") == 8


def test_a_leavers_request_is_not_audited_as_a_calendar_change(company, booked):
    company.load("employees", "employee_id,end_date\nann,2026-06-12")

    notices = company.chores().notices

    assert company.export("audit")[-1]["action"] == "leave_ended_on_leaving"
    assert "Ann Ash has left" in str(notices[-1].text)


@pytest.mark.parametrize("removed_on", ["2026-06-15", "2026-07-20"])
def test_a_day_off_can_be_removed(company, booked, removed_on):
    whole = company.take("ann", "2026-07-06")
    for day in ("2026-07-06", "2026-07-10"):
        added = company.act("hr", "hr_day_off", office="london", day=day, name="Storm")
        assert "Affected: Ann Ash" in str(added.notices[0].text)
    assert company.left("ann") == 9
    company.on(removed_on)

    with pytest.raises(Refusal, match="Only HR"):
        company.act("boss", "hr_day_off_remove", day_off="2026-07-06 london")
    assert told(company.act("hr", "hr_day_off_remove", day_off="2026-07-06 london")) == [
        "hr",
        "ann",
        "boss",
    ]
    company.act("hr", "hr_day_off_remove", day_off="2026-07-10 london")

    assert (company.leave(whole).status, company.left("ann")) == ("approved", 7)


def test_one_record_with_no_office_spoils_only_its_own_line(company):
    company.take("mei", "2026-06-16")
    company.request("mei", "2026-07-06")
    theirs = company.request("ann", "2026-06-16")
    with company.home.write() as records:
        records.run("UPDATE employees SET office = 'taipei-old' WHERE employee_id = 'mei'")

    assert "Also off: 林美" in company.card("boss", theirs)[0]
    assert [
        each["name"] for each in company.tool("boss", "get_team_overview")["waiting_requests"]
    ] == ["Ann Ash"]
    company.chores()
    company.act("boss", "leave_approve", theirs)
