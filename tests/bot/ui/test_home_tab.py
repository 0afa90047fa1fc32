import pytest

from bot.ui.home_tab import overview
from data import people
from data.language.words import Refusal
from tests.support.company import words_of
from tests.support.slack_server import elements_of


def sections(company, who):
    with company.home.read() as records:
        found = overview(records, people.get(records, who))
    return {str(heading): "\n".join(map(words_of, cards)) for heading, cards in found}


def labels(view):
    return [x["text"]["text"] for x in elements_of(view.sent["blocks"]) if x["type"] == "button"]


def test_an_employee_has_three_buttons_and_privacy_in_a_menu(slack):
    home = slack.home("E009")

    assert labels(home) == ["Request leave", "I'm sick today", "Ask HR"]
    assert all("within" in home.buttons[each] for each in ("export_me", "forget_me"))


def test_hr_has_at_most_14_buttons_and_menus(slack, sample):
    sample.request("E009", "2026-07-06")
    sample.request("E010", "2026-07-07")

    home = slack.home("E011")

    assert len(elements_of(home.sent["blocks"])) <= 14
    assert {"payroll_send", "settings_company", "hr_day_off", "answer_write"} <= set(home.buttons)


def test_other_managers_requests_are_one_line_that_opens_them(slack, sample):
    sample.request("E009", "2026-07-06")
    home = slack.home("E011")
    assert "leave_approve" not in home.buttons

    slack.click("E011", home, "waiting_others")

    assert "Tariq Osei" in slack.window("E011").text
    assert "leave_approve" in slack.window("E011").buttons
    assert not slack.dm("E011").messages


def test_what_needs_hr_is_counted_and_one_press_away(company):
    leave_id = company.request("top", "2026-07-06")

    assert "Tess Top" in sections(company, "hr")["Needs you (1)"]
    [shown] = company.act("hr", "waiting_show", f"leave {leave_id}").notices
    assert [subject.id for subject in shown.subjects] == [leave_id]
    assert company.card("ann", leave_id) == ("This request is no longer with you.", {})
    with pytest.raises(Refusal):
        company.act("hr", "waiting_show", "person 1")


def test_a_managers_decisions_come_first_and_their_people_are_listed(company):
    company.take("pat", "2026-06-22", "2026-06-24")
    company.request("ann", "2026-07-06")

    home = sections(company, "boss")

    assert next(x for x in home if x != "Welcome") == "Needs you (1)"
    assert "Pat Part\nOff Mon 22 – Wed 24 Jun" in home["My team"]
    assert "Ann Ash\nNothing booked soon" in home["My team"]


def test_out_this_week_names_the_team_and_never_says_why(company):
    company.request("ann", "2026-06-15", "2026-06-16", leave_type="sick")
    company.take("ned", "2026-06-17", approver="top")

    assert sections(company, "pat")["Out this week"] == "Today · Ann Ash\nTue 16 Jun · Ann Ash"
    assert "Wed 17 Jun · Ned York" in sections(company, "hr")["Out this week"]
