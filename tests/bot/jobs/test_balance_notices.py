"""What people and HR hear about balances with nobody asking."""

import io

from openpyxl import load_workbook

from tests.support.http import wait_for


def hears(slack, who, words, times=1):
    wait_for(lambda: slack.dm(who).text.count(words) >= times)
    slack.settle()
    return slack.dm(who).text


def test_days_about_to_lapse_are_told_of_twice_and_no_more(sample, slack):
    for day, times in (("2026-11-01", 1), ("2026-11-02", 1), ("2026-12-17", 2), ("2026-12-18", 2)):
        sample.on(day)
        text = hears(slack, "E009", "Book 14.5 days by Thu 31 Dec, or lose them.", times)
    assert text.count("or lose them") == 2

    assert "Leave years that end this month" in hears(slack, "E011", "Leave years")


def test_the_reminder_leads_to_the_form(sample, slack):
    sample.on("2026-11-02")
    assert "Annual leave\n*19.5 days left* of 28" in hears(slack, "E009", "or lose them")

    slack.fill("E009", slack.dm("E009").last, "leave_request", start="2026-12-01")

    assert "Tue 1 Dec" in slack.window("E009").text


def test_days_that_would_be_paid_are_not_said_to_be_lost(sample, slack, hrbot):
    hrbot("adjust", "E002", "補休", "4h", "--reason", "值班", "--expires", "2026-06-26", "--yes")

    assert "有 4 小時的假將於 6月26日（五）到期" in hears(slack, "E002", "折發工資")


def test_a_company_can_turn_that_off(sample, workspace, start_bot):
    sample.configure("remind_before_lapse_days = [60, 14]", "remind_before_lapse_days = []")
    sample.on("2026-12-17")
    start_bot()

    assert hears(workspace, "E011", "Leave years").count("Leave years") == 1
    assert workspace.dm("E009").messages == []


def test_the_employee_hears_of_an_adjustment(slack, hrbot):
    hrbot(
        "adjust", "E002", "補休", "4h", "--reason", "週六值班", "--expires", "2026-12-31", "--yes"
    )

    assert "人資調整了你的補休：+4 小時" in hears(slack, "E002", "週六值班")
    assert "leave_request" in slack.dm("E002").last.buttons


def test_an_adjustments_card_is_for_its_owner_alone(sample, hrbot):
    hrbot("adjust", "E009", "annual", "2", "--reason", "Moved house", "--yes")
    [(adjustment_id,)] = sample.sql("SELECT id FROM adjustments")

    assert "Moved house" in sample.card("E009", adjustment_id, "adjustment")[0]
    assert sample.card("E008", adjustment_id, "adjustment") == ("This card is closed.", {})


def test_hr_is_told_what_a_leaver_is_owed_and_of_a_correction(sample, slack):
    sample.load("employees", "employee_id,end_date\nE017,2026-06-30")
    assert "Annual leave: 7 days overdrawn" in hears(slack, "E011", "Theo Brandt's last day")

    sample.load("employees", "employee_id,end_date\nE017,")
    assert hears(slack, "E011", "no longer has a last day").count("Theo Brandt") == 2


def test_hr_is_asked_once_for_a_missing_rule(sample, slack):
    sample.configure("carry_over_days = 5   ", "#")

    assert "carry over in London" in hears(slack, "E011", "Please set")
    assert "carry over in London" in slack.home("E011").text


def test_staleness_is_judged_for_each_person(sample, slack):
    sample.on("2026-07-15")
    sample.snapshot("E009", 10, "2026-07-15")

    assert "out of date: 18, such as" in slack.home("E011").text


def test_with_no_hr_system_nothing_speaks_of_one(sample, slack):
    sample.take("E009", "2026-07-06", approver="E008")
    sample.configure('= "hr_system"', '= "hrbot"')
    sample.on("2026-09-01")

    home = slack.home("E011")

    assert "batch_send" not in home.buttons
    assert not any(words in home.text for words in ("HR system", "out of date", "never imported"))


def test_hr_gets_the_year_end_list_from_the_home_tab(slack):
    slack.click("E011", slack.home("E011"), "year_end_send")

    sheet = load_workbook(io.BytesIO(slack.uploads[-1])).active
    assert ("E009", 5, 14.5) in [(row[0], row[7], row[8]) for row in sheet.values]


def test_each_person_hears_once_how_their_year_ended(sample, slack):
    for day in ("2027-01-01", "2027-01-02"):
        sample.on(day)
        text = hears(slack, "E009", "Carried into your new leave year: 5 days")

    assert text.count("Not carried over, and lost: 14.5 days") == 1
    assert "must be used by Wed 31 Mar" in text


def test_a_closed_years_list_has_its_leavers_and_is_the_same_in_june(sample, slack):
    def list_for_2026():
        slack.fill("E011", slack.home("E011"), "closed_year_send", year="2026")
        slack.settle()
        return list(load_workbook(io.BytesIO(slack.uploads[-1])).active.values)

    sample.load("employees", "employee_id,end_date\nE017,2026-06-30")
    sample.on("2027-01-04")
    in_january = list_for_2026()
    sample.on("2027-06-01")
    sample.load("employees", "employee_id,office,annual_days\nE009,new-york,30")
    sample.snapshot("E008", 3, "2027-06-01")

    assert list_for_2026() == in_january
    assert "E017" in [row[0] for row in in_january]
    assert in_january[0][-1] == "Closing (days)"


def test_someone_who_may_carry_more_is_told_why(sample, slack):
    card = sample.act("E011", "person_find", employee_id="E009").notices[0].subjects[0].id
    sample.act("E011", "person_carry_more", card, year="2026-12-31", days="10", reason="Launch")

    assert "carry over up to 10 days on Fri 1 Jan 2027" in hears(slack, "E009", "Launch")
