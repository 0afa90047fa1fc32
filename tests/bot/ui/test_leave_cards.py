"""What the card of a leave request says to each reader, and what it asks before it destroys."""

import pytest

from bot.ui import actions
from bot.ui.leave.card import leave_line
from data import people
from data.language.words import Refusal
from tests.support.company import words_of

WEEK = "2026-06-22", "2026-06-26"


def said_to(who, change):
    return [
        x.text and str(x.text) for x in change.notices if x.to.employee_id == who and not x.file
    ]


def changed(company, who, action_id, leave, **dates):
    return company.act(who, action_id, leave, **dates).notices[0].subjects[0].id


def asked_before_cancelling(company, who, leave):
    with company.home.rehearse() as records:
        click = actions.Click(records, people.get(records, who), str(leave))
        return words_of(actions.question_before("leave_cancel", click).intro[0])


def test_each_step_leads_with_its_status_and_needs_no_sentence_above_it(company):
    company.snapshot("ann", 19.5)
    figures = "When\nMon 22 – Fri 26 Jun (5 days)\nLeft after this\n14.5 days"

    leave = company.draft("ann", *WEEK)
    assert company.card("ann", leave) == (
        f"📝 Not sent yet: annual leave\n{figures}\nBo Boss will decide",
        {"leave_confirm": "Send request", "leave_discard": "Discard"},
    )

    assert said_to("boss", company.act("ann", "leave_confirm", leave)) == [None]
    assert company.card("ann", leave)[0] == f"⏳ Waiting for Bo Boss: annual leave\n{figures}"
    assert company.card("boss", leave)[0] == (
        f"⏳ Ann Ash asks for annual leave\n{figures}\nTeam in, if approved\n1 of 3 on Thu 25 Jun"
    )
    assert company.card("hr", leave)[0].endswith("Waiting for Bo Boss")

    assert said_to("ann", company.act("boss", "leave_approve", leave)) == [None]
    assert company.card("ann", leave)[0] == (
        "✅ Approved: annual leave, Mon 22 – Fri 26 Jun\n5 days · by Bo Boss · 14.5 days left"
    )
    assert company.card("boss", leave)[0] == (
        "✅ Approved: Ann Ash's annual leave, Mon 22 – Fri 26 Jun\n5 days · by you"
    )


def test_the_figure_under_approved_leave_is_the_balance_even_after_a_day_goes_back(company):
    company.snapshot("ann", 19.5)
    leave = company.take("ann", *WEEK)

    change = changed(company, "ann", "leave_give_back", leave, start="2026-06-24")
    company.act("ann", "leave_confirm", change)

    assert company.left("ann") == 15.5
    assert company.card("ann", leave)[0].endswith("4 days · by Bo Boss · 15.5 days left")


def test_cancelling_from_the_menu_asks_first(slack, sample):
    leave = sample.request("E009", "2026-12-21")
    sample.act("E008", "leave_approve", leave)

    slack.click("E009", slack.home("E009"), "leave_cancel")
    assert "Cancel Mon 21 Dec? You get 1 day back." in slack.window("E009").text
    assert sample.leave(leave).status == "approved"

    slack.confirm("E009")
    assert sample.leave(leave).status == "cancelled"
    assert slack.dm("E008").last.text.startswith("🚫 *Cancelled: Tariq Osei's annual leave")


def test_days_are_promised_back_only_where_a_balance_was_charged(company):
    waiting = company.request("ann", "2026-07-06")
    unpaid = company.take("ann", "2026-07-07", leave_type="unpaid")
    sick = company.request("mei", "2026-06-15", leave_type="sick")

    assert asked_before_cancelling(company, "ann", waiting) == (
        "Withdraw annual leave, Mon 6 Jul?\nI will tell Bo Boss."
    )
    assert asked_before_cancelling(company, "ann", unpaid).startswith("Cancel Tue 7 Jul?\n")
    assert asked_before_cancelling(company, "mei", sick).startswith("Cancel Mon 15 Jun?\n")


@pytest.mark.parametrize("who", ["pat", "boss", "hr"])
def test_the_question_shows_nobody_else_the_leave(company, who):
    leave = company.take("ann", *WEEK)

    with pytest.raises(Refusal, match="Only the person who asked"):
        asked_before_cancelling(company, who, leave)


def test_declining_asks_first_and_approving_does_not(slack, sample):
    sample.request("E009", *WEEK)

    home = slack.home("E008")

    assert "confirm" not in home.buttons["leave_approve"]
    asked = slack.open("E008", home, "leave_decline_why").text
    assert "Tariq Osei: Annual leave" in asked and "Mon 22 – Fri 26 Jun" in asked


def test_someone_who_is_ill_reads_nothing_of_cost_until_a_limit_is_passed(company):
    company.snapshot("mei", 2, leave_type="sick")

    leave = company.draft("mei", "2026-06-15", leave_type="sick")
    assert company.card("mei", leave) == (
        "📝 Off sick today · Mon 15 Jun\n"
        "Not sent yet · Bo Boss will be told the dates, but not why",
        {"leave_confirm": "Tell Bo Boss", "leave_discard": "Discard"},
    )
    company.act("mei", "leave_confirm", leave)
    assert company.card("mei", leave)[0] == "✅ Off sick today · Mon 15 Jun\nI have told Bo Boss"

    longer = changed(company, "mei", "leave_move", leave, start="2026-06-15", end="2026-06-17")
    text, _ = company.card("mei", longer)
    assert text.startswith("📝 Still off sick, now until Wed 17 Jun")
    assert "⚠️ This is 1 day beyond your allowance." in text


def test_a_manager_who_may_see_the_type_hears_that_they_are_still_off_sick(company):
    company.configure("private = true  # So that rarer", "# So that rarer")
    leave = company.draft("ann", "2026-06-15", leave_type="sick")
    assert "but not why" not in company.card("ann", leave)[0]
    company.act("ann", "leave_confirm", leave)
    company.on("2026-06-16")

    longer = changed(company, "ann", "leave_move", leave, start="2026-06-15", end="2026-06-19")

    assert said_to("boss", company.act("ann", "leave_confirm", longer)) == [
        "Ann Ash is still off sick, now until Fri 19 Jun 2026."
    ]


def test_a_closure_is_named_to_the_manager_and_on_the_card(company):
    one_day, week = company.take("ann", "2026-06-23"), company.take("pat", *WEEK)

    closed = company.act("hr", "hr_day_off", office="london", day="2026-06-23", name="Flood")

    assert said_to("boss", closed) == [
        "The office is closed on Tue 23 Jun 2026 (Flood), so Ann Ash needs no leave then."
    ]
    assert company.card("boss", one_day)[0].startswith("🚫")
    assert "Not counted: Tue 23 Jun (Flood) and 2 days outside" in company.card("pat", week)[0]


def test_a_line_for_a_list_has_the_status_and_only_a_menu(company):
    approved, waiting = company.take("ann", *WEEK), company.request("ann", "2026-08-10")

    with company.home.read() as records:
        lines = [leave_line(records, x, people.get(records, "ann")) for x in (approved, waiting)]
        strangers = leave_line(records, approved, people.get(records, "ned"))

    assert [words_of(line) for line in lines] == [
        "✅ Mon 22 – Fri 26 Jun · Annual leave, 5 days",
        "⏳ Mon 10 Aug · Annual leave, 1 day · waiting for Bo Boss",
    ]
    assert all(line.menus and not line.buttons for line in lines)
    assert strangers.says_only_why_not
