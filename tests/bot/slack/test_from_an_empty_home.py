"""After `init` and `serve`, everything happens in Slack."""

from contextlib import closing

from tests.support import process
from tests.support.company import TODAY
from tests.support.model import call, say
from tests.support.slack import LocalSlack

STAFF = """\
Employee ID,Name,Work email,Office,Hire date,Manager ID
1,Maya Moss,maya@example.com,London,2018-01-08,
2,Eli Eden,eli@example.com,London,2020-01-06,1
3,Noor Nash,noor@example.com,London,2021-01-04,1
4,林美,mei@example.com,Taipei,2021-01-04,1
"""
HANDBOOK = "# Working here\n## Payday\nSalaries are paid on the last working day of the month."
PETS = "Does the company pay for pet insurance?"


def test_an_answered_question_an_approved_request_and_a_reused_answer(installed, claude, tmp_path):
    assert installed("init").code == 0
    with closing(LocalSlack()) as slack:
        slack.database = tmp_path / "hrbot-home" / "hrbot.db"
        slack.add_user("UADA", "ada@example.com", real_name="Ada Admin")
        for name in ("maya", "eli", "noor", "mei"):
            slack.add_user(f"U{name.upper()}", f"{name}@example.com")
        bot = process.start(
            [process.HRBOT, "serve"],
            slack,
            tmp_path / "log",
            **process.local_settings(slack, claude),
            hrbot_admins="UADA",
            hrbot_today=TODAY,
        )
        try:
            hr_sets_up_the_company(slack)
            a_question_is_answered(slack, claude)
            a_request_is_approved(slack, claude)
            hrs_reply_is_reused(slack, claude)
        finally:
            bot.kill()
            bot.wait()


def latest(slack, who, action_id):
    return [message for message in slack.dm(who).messages if action_id in message.buttons][-1]


def hr_sets_up_the_company(slack):
    slack.click("ADA", slack.home("ADA"), "settings_no_hr_system")
    slack.click("ADA", latest(slack, "ADA", "settings_save"), "settings_save")
    for name, content in (("staff.csv", STAFF), ("handbook.md", HANDBOOK)):
        slack.upload("ADA", name, content)
        slack.click("ADA", latest(slack, "ADA", "import_apply"), "import_apply")
    assert "Done: Staff list, Handbook" in slack.home("ADA").text


def a_question_is_answered(slack, claude):
    claude.will(say("On the month's last working day.", ("handbook.md", "Working here › Payday")))
    answer = slack.ask("ELI", "When is payday?").last.text
    assert "last working day" in answer and "Payday (handbook.md)" in answer


def a_request_is_approved(slack, claude):
    dates = {"start": "2026-07-06", "end": "2026-07-07"}
    claude.will(call("request_leave", leave_type="annual", **dates), say("Please check the card."))
    slack.click("ELI", slack.ask("ELI", "I'd like 6 and 7 July off").last, "leave_confirm")
    slack.click("MAYA", latest(slack, "MAYA", "leave_approve"), "leave_approve")
    assert "2 days · by Maya Moss" in slack.dm("ELI").text


def hrs_reply_is_reused(slack, claude):
    claude.will(say("I do not know, but HR can help. [unknown: pet insurance]"))
    unanswered = slack.ask("ELI", PETS).last
    slack.fill("ELI", unanswered, "case_write", summary=f"My dog Rex is ill. {PETS}")
    slack.confirm("ELI")
    slack.click("ADA", slack.home("ADA"), "waiting_show")
    reply = "Hi Eli, we pay up to £200 a year."
    assert not slack.fill("ADA", slack.window("ADA"), "case_reply", reply=reply, keep="yes")
    assert reply in slack.dm("ELI").last.text

    claude.requests.clear()
    slack.ask("MEI", PETS)
    assert "£200" not in claude.heard  # It was kept for London.

    source = "HR's answer of Mon 15 Jun 2026"
    claude.will(say("Yes, up to £200 a year.", (source, PETS)))
    answer = slack.ask("NOOR", "Is my cat's insurance covered?").last.text
    assert "£200" in answer and source in answer
    assert "We pay up to £200 a year." in claude.heard
    assert not any(word in claude.heard + answer for word in ("Eli", "Eden", "Rex"))
