"""From an empty home, HR sets the company up with nothing but Slack."""

import shutil

import pytest

from tests.support.company import Company
from tests.support.http import wait_for


@pytest.fixture
def sample(templates, tmp_path):
    """In place of the sample company."""
    return Company(shutil.copytree(templates / "empty", tmp_path / "hrbot-home"))


def test_the_home_tab_leads_an_admin_through_what_is_missing(workspace, start_bot):
    slack = workspace
    slack.add_user("UADA", "ada@example.com", real_name="Ada Admin")
    slack.add_user("UULI", "uli@example.com")
    start_bot(hrbot_admins="UADA")
    home = slack.home("ADA")
    assert home.text.startswith("Getting started\n*1. Offices*")

    berlin = {"name": "Berlin", "country": "Germany", "help_line": "0800 111 0 111", "days": "30"}
    assert "Narnia" in slack.fill(
        "ADA", home, "settings_office_add", **berlin | {"country": "Narnia"}
    )
    slack.fill("ADA", home, "settings_office_add", **berlin)
    slack.click("ADA", slack.window("ADA"), "settings_save")
    assert "Ada Admin" in slack.dm("ADA").last.text
    slack.fill("ADA", slack.home("ADA"), "settings_offices_keep", taipei="no", new_york="no")
    slack.click("ADA", slack.dm("ADA").last, "settings_save")
    slack.click("ADA", home, "settings_no_hr_system")
    slack.click("ADA", slack.dm("ADA").last, "settings_save")

    staff = (
        "Employee ID,Name,Work email,Office,Hire date\n"
        "1,Uli Ulm,uli@example.com,Berlin,2020-01-06\n"
        "2,Ada Admin,ada@example.com,London,2020-01-06\n"
        "3,Nia New,nia@example.com,London,2020-01-06\n"
    )
    slack.click("ADA", slack.upload("ADA", "staff.csv", staff), "import_apply")
    assert slack.home("ULI").text.startswith("Welcome")
    again = slack.home("ULI").text
    assert "Welcome" not in again and "30 days" in again

    home = slack.home("ADA")
    assert "Still to confirm: London, Berlin." in home.text and "launch_now" not in home.buttons
    slack.click("ADA", home, "settings_offices")
    slack.click("ADA", slack.window("ADA"), "offices_confirm")
    assert "✅ Done: Staff list\n" in slack.home("ADA").text
    slack.click("ADA", slack.window("ADA"), "offices_confirm")
    assert "Confirmed" in slack.window("ADA").text
    slack.click("ADA", home, "taken_nothing")

    home = slack.home("ADA")
    assert "✅ Done: Offices, Staff list, Balances" in home.text
    assert (
        "No Slack account has their work email. Invite them, or correct it: 3 Nia New" in home.text
    )
    slack.fill("ADA", home, "settings_contacts", contact="UADA")
    slack.click("ADA", slack.window("ADA"), "settings_save")
    asked = wait_for(
        lambda: [m for m in slack.dm("ADA").messages if "Please set how many" in m.text]
    )
    slack.fill("ADA", asked[0], "settings_carry_over", carry_over_days="5")
    slack.click("ADA", slack.window("ADA"), "settings_save")
    home = slack.home("ADA")
    assert "Balances, Support contacts" in home.text and "settings_carry_over" not in home.buttons
    assert "Carry-over\n*5 days*" in asked[0].text
