"""What a manager must not be able to infer."""

import pytest

from data import people
from data.language.words import Refusal
from data.leave.away import away_posts
from data.people import access
from tests.support.company import told

FRIDAY, MONDAY = "2026-07-10", "2026-07-13"


def as_the_manager_sees_it(company, who, manager, leave_type):
    leave = company.draft(who, FRIDAY, MONDAY, leave_type=leave_type, note="zq")
    change = company.act(who, "leave_confirm", leave)
    if company.leave(leave).status == "pending":
        assert manager not in told(change)
        change = company.act("hr", "leave_approve", leave)
    [said] = [str(notice.text) for notice in change.notices if notice.to.employee_id == manager]
    look_up = company.act(manager, "person_find", employee_id=who).notices[0].subjects[0].id
    seen = said, company.card(manager, leave), company.card(manager, look_up, "person")
    company.act(who, "leave_cancel", leave)
    return seen


@pytest.mark.parametrize(
    ("who", "manager", "office"),
    [("ann", "boss", "london"), ("mei", "boss", "taipei"), ("ned", "top", "new-york")],
)
def test_every_private_type_looks_like_sick_leave(company, who, manager, office):
    # As an earlier release set them.
    company.configure(
        'aliases = ["carer leave"]\ndecided_by = "nobody"', 'aliases = ["carer leave"]'
    )
    company.configure('period = "month"\ndays = 1', 'period = "month"\ndays = 2')
    types = company.home.company.office(office).leave_types
    private = [key for key, kind in types.items() if kind.private and key != "sick"]

    sick = as_the_manager_sees_it(company, who, manager, "sick")

    assert len(private) >= 3
    assert "is away · Fri 10 – Mon 13 Jul\n2 days · Recorded" in sick[1][0]
    for key in private:
        assert as_the_manager_sees_it(company, who, manager, key) == sick, key


@pytest.mark.parametrize("leave_type", ["sick", "prenatal"])
def test_a_change_to_private_leave_that_needs_approval_goes_to_hr(company, leave_type):
    leave = company.request("ned", "2026-06-15", leave_type=leave_type)
    company.on("2026-06-17")
    drafted = company.act("ned", "leave_move", leave, start="2026-06-16", end="2026-06-16")
    change = drafted.notices[0].subjects[0].id

    assert told(company.act("ned", "leave_confirm", change)) == ["hr", "hr2"]
    said = {
        x.to.employee_id: str(x.text) for x in company.act("hr", "leave_approve", change).notices
    }
    assert said["top"] == "Ned York has changed the dates of this leave."


def test_a_balance_that_a_private_type_draws_on_is_not_on_the_card(company):
    company.snapshot("mei", 14, leave_type="personal")
    leave = company.request("mei", "2026-07-06", leave_type="personal")
    before = company.card("boss", leave)

    company.request("mei", "2026-06-22", "2026-06-24", leave_type="family_care")

    assert company.card("boss", leave) == before
    assert "Left after this\n10 days" in company.card("hr", leave)[0]


def test_private_leave_taken_by_the_hour_does_not_change_the_unit_of_another_card(company):
    company.snapshot("mei", 14, leave_type="personal")
    leave = company.request("mei", "2026-07-06", leave_type="personal", part="morning")
    before = company.card("boss", leave)

    company.request("mei", "2026-06-22", leave_type="family_care", hours="1")

    assert company.card("boss", leave) == before


@pytest.mark.parametrize("leave_type", ["sick", "family_care", "prenatal"])
def test_each_change_to_private_leave_reads_the_same_whatever_its_type(company, leave_type):
    leave = company.request("mei", "2026-06-15", leave_type=leave_type)

    def said_after(action_id, **dates):
        change = company.act("mei", action_id, leave, **dates).notices[0].subjects[0].id
        notices = company.act("mei", "leave_confirm", change).notices
        return [str(x.text) for x in notices if x.to.employee_id == "boss"]

    assert said_after("leave_move", start="2026-06-15", end="2026-06-17") == [
        "林美 is still away, now until Wed 17 Jun 2026."
    ]
    assert said_after("leave_give_back", start="2026-06-17") == [
        "林美 is no longer off Wed 17 Jun 2026."
    ]
    company.act("mei", "leave_cancel", leave)
    assert company.card("boss", leave) == ("🚫 Cancelled: 林美's leave, Mon 15 – Tue 16 Jun", {})


def test_a_request_that_waits_for_hr_is_no_clash_for_the_manager(company):
    company.request("mei", "2026-09-01", "2026-09-30", leave_type="maternity")
    company.request("pat", "2026-09-08")

    text, _ = company.card("boss", company.request("ann", "2026-09-08"))

    assert text.endswith("⚠️ Also asking: Pat Part")
    assert "林美" not in text


def test_logging_leave_does_not_find_a_request_that_waits_for_hr(company):
    company.request("ann", "2026-09-01", "2026-10-26", leave_type="maternity")

    def log(day):
        drafted = company.act("boss", "leave_log", employee_id="ann", leave_type="sick", start=day)
        leave = drafted.notices[0].subjects[0].id
        change = company.act("boss", "leave_confirm", leave)
        return company.card("boss", leave)[0].splitlines()[2:], told(change)

    outside, inside = log("2026-08-04"), log("2026-09-08")

    assert inside[0] == outside[0]
    assert (set(outside[1]), set(inside[1])) == ({"ann"}, {"ann", "hr", "hr2"})
    with pytest.raises(Refusal, match="cannot log"):
        log("2026-09-08")


@pytest.mark.parametrize("has_figures", [True, False])
def test_a_last_day_changes_nothing_that_the_manager_sees(company, has_figures):
    if has_figures:
        company.load(
            "balances", "employee_id,leave_type,total,used\nann,annual,28,3", as_of="2026-06-01"
        )
    else:
        company.configure('system_of_record = "hr_system"', 'system_of_record = "hrbot"')
    leave = company.request("ann", "2026-07-06", "2026-07-31")
    look_up = company.act("boss", "person_find", employee_id="ann").notices[0].subjects[0].id

    def seen():
        overview = company.result("boss", "get_team_overview").text
        return company.card("boss", leave), company.card("boss", look_up, "person"), overview

    before, left = seen(), company.left("ann")
    company.load("employees", "employee_id,end_date\nann,2026-08-14")
    if has_figures:
        company.load(
            "balances", "employee_id,leave_type,total,used\nann,annual,17.5,3", as_of="2026-06-01"
        )

    assert company.left("ann") < left
    assert seen() == before
    company.act("boss", "leave_log", employee_id="ann", leave_type="sick", start="2026-09-01")
    with pytest.raises(Refusal, match=r"^This request no longer fits the rules"):
        company.act("boss", "leave_approve", leave)


def test_a_managers_post_ends_with_their_access(company):
    chosen = {"channel": "C1", "covers": "team", "every": "day", "hour": "9"}
    post_id = company.act("boss", "away_post_write", **chosen).notices[0].subjects[0].id

    with company.home.write() as records:
        post = away_posts.get(records, post_id)
        assert away_posts.is_allowed(records, post)
        access.end(records, people.get(records, "boss"), "hr")
        assert not away_posts.is_allowed(records, post)
