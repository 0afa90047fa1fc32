"""The questions about what a file's figures mean, and the rows that its preview reads back."""


def test_hr_says_which_days_were_given_back_and_sees_the_row_as_it_will_be_stored(slack):
    file = "ID,Type,Status,From,To,Days cancelled\nE009,annual,approved,2026-09-29,2026-10-01,1"
    asked = slack.upload("E011", "leave.csv", file)
    assert "Which days were given back?" in asked.text

    slack.click("E011", asked, "import_answer")

    preview = slack.dm("E011").last.text
    assert "annual leave, Tue 29 – Wed 30 Sep, 2 days, after 1 day given back, approved" in preview


def test_hr_is_told_that_balances_are_last_years(slack):
    file = "ID,Leave year,Type,Balance,As of\nE009,2025,annual,3,2026-06-15"

    said = slack.upload("E011", "balances.csv", file).text

    assert "has ended are stored as of its last day: 2025" in said
    assert "Which leave year are they for?" in said
