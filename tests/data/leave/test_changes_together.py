"""Changed leave, where it meets a new calendar, a last day, or someone who may not see it."""

import pytest

from bot.ui.cards import Subject
from data import people
from data.language.words import Refusal
from data.people import access
from tests.support.company import told


@pytest.fixture
def week(company):
    company.snapshot("ann", 10)
    return company.take("ann", "2026-07-06", "2026-07-10")


def close_wednesday(company):
    company.act("hr", "hr_day_off", office="london", day="2026-07-08", name="Flood")


def open_wednesday(company):
    company.act("hr", "hr_day_off_remove", day_off="2026-07-08 london")
    company.chores()


def fall_ill(company, who, start, end):
    return company.take(who, start, end, leave_type="sick", approver="hr")


def test_withdrawn_sick_leave_does_not_charge_a_day_off(company, week):
    sick = fall_ill(company, "ann", "2026-07-07", "2026-07-08")
    close_wednesday(company)

    company.act("ann", "leave_cancel", sick)

    assert company.left("ann") == 6
    open_wednesday(company)
    assert company.left("ann") == 5


def test_a_day_off_that_is_removed_during_sickness_is_sick_leave(company, week):
    close_wednesday(company)
    sick = fall_ill(company, "ann", "2026-07-07", "2026-07-09")

    open_wednesday(company)

    assert (company.leave(sick).cost, company.left("ann")) == (3, 8)
    company.act("ann", "leave_cancel", sick)
    assert company.left("ann") == 5


def test_new_working_days_during_sickness_are_sick_leave(company):
    holiday = company.take("pat", "2026-07-06", "2026-07-10")
    sick = fall_ill(company, "pat", "2026-07-08", "2026-07-09")

    company.load("employees", "employee_id,work_days\npat,Mon-Fri")
    company.chores()

    assert [day.on.day for day in company.leave(holiday).kept] == [6, 7, 10]
    assert [day.on.day for day in company.leave(sick).kept] == [8, 9]
    assert not company.chores().notices


def test_leave_that_is_moved_back_follows_the_calendar(company, week, drafting):
    def move(start, end):
        change = drafting("leave_move", week, start, end)
        company.act("ann", "leave_confirm", change)
        company.act("boss", "leave_approve", change)

    move("2026-07-13", "2026-07-17")
    close_wednesday(company)
    move("2026-07-06", "2026-07-10")
    assert company.left("ann") == 6

    open_wednesday(company)

    assert company.left("ann") == 5


def test_a_waiting_move_past_a_last_day_is_flagged_but_not_to_the_approver(company, week, drafting):
    change = drafting("leave_move", week, "2026-08-03", "2026-08-07")
    company.act("ann", "leave_confirm", change)

    preview = company.load("employees", "employee_id,end_date\nann,2026-07-31")

    assert "7 Aug 2026: runs past their last day" in preview
    assert told(company.chores()) == ["ann", "hr", "hr2"]
    with pytest.raises(Refusal, match="no longer fits"):
        company.act("boss", "leave_approve", change)
    with pytest.raises(Refusal, match="period of employment"):
        company.act("hr", "leave_approve", change)


def test_a_manager_hears_nothing_of_what_waits_for_hr(company, week):
    maternity = company.request("mei", "2026-09-01", "2026-09-30", leave_type="maternity")
    dates = {"start": "2026-09-01", "end": "2026-09-20"}
    assert told(company.act("hr", "hr_shorten", maternity, reason="Asked", **dates)) == ["mei"]
    assert told(company.act("hr", "hr_cancel", maternity, reason="Asked")) == ["mei"]

    sick = company.request("ann", "2026-07-07", leave_type="sick")
    assert "Ann" not in company.card("boss", sick)[0]
    assert "boss" in told(company.act("hr", "leave_approve", sick))


def test_leave_that_was_moved_and_cancelled_is_exported_once(company, week, drafting):
    change = drafting("leave_move", week, "2026-07-13", "2026-07-16")
    company.act("ann", "leave_confirm", change)
    company.act("boss", "leave_approve", change)

    company.act("ann", "leave_cancel", week)

    assert [(row["status"], row["amount"]) for row in company.export("leave")] == [("cancelled", 4)]


def test_a_delegate_keeps_no_card_and_a_manager_sees_when_they_are_shut_out(company):
    leave = company.request("ann", "2026-07-06", note="A private matter")
    dates = {"start": "2026-06-15", "end": "2026-06-30"}
    draft = company.act("boss", "delegation_write", employee_id="ned", **dates)
    delegation = draft.notices[0].subjects[0].id
    company.act("boss", "delegation_confirm", delegation)
    company.act("boss", "leave_approve", leave)

    with company.home.write() as records:
        access.end(records, people.get(records, "ned"), "hr")

    assert "requests stay with you" in company.card("boss", delegation, "delegation")[0]
    assert Subject("leave", leave) in company.act("boss", "delegation_end", delegation).redraw
