"""Delegates, second approvals, and leave that a manager logs."""

import pytest

from data import people
from data.language.words import Refusal
from data.leave.requests import approvers
from tests.support.company import told


def delegate(company, to, start="2026-06-15", end="2026-06-19", manager="boss"):
    draft = company.act(manager, "delegation_write", employee_id=to, start=start, end=end)
    return company.act(manager, "delegation_confirm", draft.notices[0].subjects[0].id)


def waiting_for(company, who):
    with company.home.read() as records:
        return [leave.id for leave in approvers.waiting_for(records, people.get(records, who))]


def test_a_delegate_gets_what_waits_and_what_is_new_until_it_ends_by_itself(company):
    waiting = company.request("ann", "2026-07-06")

    assert told(delegate(company, "ned")) == ["ned", "ned"]
    new = company.request("pat", "2026-07-07")
    assert waiting_for(company, "ned") == [waiting, new]
    company.act("ned", "leave_approve", waiting)

    assert "by Ned York (for Bo Boss)" in company.card("ann", waiting)[0]
    audit = company.export("audit")[-1]
    assert (audit["actor"], audit["detail"].endswith("on behalf of boss")) == ("ned", True)

    company.on("2026-06-20")
    with pytest.raises(Refusal, match="not yours"):
        company.act("ned", "leave_approve", new)
    assert told(company.chores()) == ["boss", "ned", "boss"]
    assert "Ann" not in company.card("ned", waiting)[0]


def test_a_delegate_decides_neither_their_own_leave_nor_more_than_the_manager_would(company):
    company.configure(
        'aliases = ["leave without pay"', 'private = true\naliases = ["leave without pay"'
    )
    delegate(company, "ann")
    delegate(company, "ned", manager="top", start="2026-07-01", end="2026-07-02")
    own, bosses = company.request("ann", "2026-07-06"), company.request("boss", "2026-07-06")
    for_hr = company.request("mei", "2026-09-01", "2026-09-30", leave_type="maternity")
    private = company.request("pat", "2026-07-06", leave_type="unpaid", note="hospital")

    for who, leave in [("ann", own), ("ann", bosses), ("ann", for_hr), ("ned", bosses)]:
        with pytest.raises(Refusal, match="not yours"):
            company.act(who, "leave_approve", leave)
    assert company.leave(own).asked == ("boss",)
    assert company.card("ann", for_hr) == company.card("boss", for_hr)
    text, buttons = company.card("ann", private)
    for shown in (text, company.card("boss", private)[0]):
        assert shown.startswith("⏳ Pat Part asks for leave\nWhen\nMon 6 Jul (1 day)\nTeam in")
    assert company.card("boss", private)[1] == buttons


def test_a_delegation_is_refused_where_it_makes_no_sense(company):
    delegate(company, "ned")

    for manager, to, end, why in [
        ("boss", "boss", "2026-06-19", "other than yourself"),
        ("boss", "pat", "2026-06-19", "already decides"),
        ("ann", "pat", "2026-06-19", "nobody reports"),
        ("top", "pat", "2026-06-12", "have passed"),
    ]:
        with pytest.raises(Refusal, match=why):
            delegate(company, to, start="2026-06-01", end=end, manager=manager)


@pytest.fixture
def two_steps(company):
    company.configure("# second_approval_over_days = 10", "second_approval_over_days = 2")


def test_a_long_request_needs_the_manager_and_then_hr(company, two_steps):
    assert company.leave(company.take("ann", "2026-08-03", "2026-08-04")).status == "approved"
    leave = company.request("ann", "2026-07-06", "2026-07-08")
    assert "It then needs a second approval, from HR" in company.card("ann", leave)[0]

    assert told(company.act("boss", "leave_approve", leave)) == ["hr", "hr2", "ann"]

    text, buttons = company.card("boss", leave)
    assert "Approved by you, now waiting for HR (Hana Ray, Hugo Reed)" in text
    assert list(buttons) == ["leave_undo"]
    with pytest.raises(Refusal, match="someone else's"):
        company.act("boss", "leave_approve", leave)
    company.act("hr", "leave_approve", leave)
    assert "by Bo Boss and Hana Ray" in company.card("ann", leave)[0]


def test_the_only_person_in_hr_cannot_give_both_approvals(company, two_steps):
    company.configure('people = ["hr", "hr2"]', 'people = ["boss"]')
    leave = company.take("ann", "2026-07-06", "2026-07-08")

    with pytest.raises(Refusal, match="someone else's"):
        company.act("boss", "leave_approve", leave)
    assert (waiting_for(company, "boss"), waiting_for(company, "top")) == ([], [leave])


def test_an_extension_is_measured_whole_and_protected_leave_never_waits(
    company, two_steps, drafting
):
    leave = company.take("ann", "2026-07-06", "2026-07-07")
    longer = drafting("leave_move", leave, "2026-07-06", "2026-07-08")
    company.act("ann", "leave_confirm", longer)
    company.act("boss", "leave_approve", longer)
    assert company.leave(leave).cost == 2
    company.act("hr", "leave_approve", longer)
    assert company.leave(leave).cost == 3

    company.configure(
        'aliases = ["leave without pay"', 'protected = true\naliases = ["leave without pay"'
    )
    protected = company.take("ann", "2026-08-03", "2026-08-07", leave_type="unpaid")
    assert company.leave(protected).status == "approved"


def test_a_manager_logs_leave_only_for_a_report_who_can_correct_it_later(company):
    def log(who, report, leave_type="sick"):
        fields = {"employee_id": report, "leave_type": leave_type, "start": "2026-06-15"}
        return company.act(who, "leave_log", **fields).notices[0].subjects[0].id

    for who, report, leave_type, why in [
        ("top", "mei", "sick", "direct reports"),
        ("boss", "boss", "sick", "direct reports"),
        ("boss", "mei", "menstrual", "Only 林美 or HR"),
    ]:
        with pytest.raises(Refusal, match=why):
            log(who, report, leave_type)
    company.snapshot("mei", 17.25, leave_type="sick")
    leave = log("boss", "mei")
    assert "16.25" not in company.card("boss", leave)[0]
    with pytest.raises(Refusal, match="Only the person"):
        company.act("mei", "leave_confirm", leave)

    assert told(company.act("boss", "leave_confirm", leave)) == ["mei"]
    assert "Recorded by Bo Boss" in company.card("mei", leave)[0]
    company.on("2026-06-18")
    company.act("mei", "leave_cancel", leave)
    assert company.left("mei", "sick") == 17.25
