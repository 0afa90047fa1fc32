import json

from tests.support.http import wait_for
from tests.support.model import call, say


def test_distress_gets_the_help_line_privately_with_no_model_and_is_erased(slack, claude, sample):
    thread = slack.mention("E015", "I have been thinking about ending my life, zq81")

    reply = slack.dm("E015").last.text
    assert "988" in reply
    assert "張淑芬" in reply
    assert "988" not in thread.public_text
    assert not claude.requests
    assert {message.channel for message in slack.messages} == {"CASK", "DUE015"}
    wait_for(lambda: b"zq81" not in sample.on_disk())


def test_harassment_gets_the_companys_text_and_the_policy_whatever_the_model_does(
    slack, claude, sample
):
    claude.will(
        call("search_handbook", query="harassment zq82"), say("Complaints take 30 days, zq82.")
    )

    thread = slack.mention("E009", "My manager keeps bullying me, zq82. What is the policy?")

    reply = slack.dm("E009").last.text
    for expected in ("張淑芬", "Callum Reyes", "not a formal report", "Complaints take 30 days"):
        assert expected in reply
    assert "30 days" not in thread.public_text
    assert not slack.dm("E008").messages

    claude.will(call("contact_hr", summary="Please get in touch with me."), say("Drafted."))
    card = slack.ask("E009", "please pass that on, zq82").last
    assert "zq82" not in json.dumps(claude.requests[-1]["messages"][:-3])
    wait_for(lambda: b"zq82" not in sample.on_disk())

    slack.click("E009", card, "case_send")
    assert "Please get in touch" in slack.dm("E004").last.text
    assert not slack.dm("E011").messages
    assert "Please get in touch" not in slack.home("E011").text
    assert "E009" not in [
        row["employee_id"] for row in sample.export("audit") if "case" in row["action"]
    ]


def test_the_model_can_reach_the_same_text_and_that_makes_a_case_confidential(slack, claude):
    claude.will(
        call("contact_hr", summary="I am not coping."),
        call("get_support", topic="self_harm"),
        say("I'm here."),
    )

    thread = slack.mention("E009", "everything feels pointless")

    assert "116 123" in slack.dm("E009").text
    assert "would go to: 張淑芬" in slack.dm("E009").last.text
    assert "Callum" not in slack.dm("E009").last.text
    assert "116 123" not in thread.public_text


def test_a_case_leaves_only_on_a_click_and_hr_takes_and_closes_it(slack, claude, sample):
    sample.configure('channel = ""', 'channel = "CHR"')
    claude.will(call("contact_hr", summary="Can I get a visa letter?"), say("Check and send."))

    card = slack.ask("E009", "I need a person").last
    assert "Can I get a visa letter?" in card.text
    assert "HR's private channel" in card.text
    assert len(slack.messages) == 1

    slack.click("E009", card, "case_send")
    [case] = [message for message in slack.messages if message.channel == "CHR"]
    slack.click("E010", case, "case_take")
    assert "case_take" in case.buttons
    slack.click("E011", case, "case_take")
    assert "Callum Reyes has your message" in slack.dm("E009").last.text
    assert "Open cases: 1" in slack.home("E011").text

    slack.click("E011", case, "case_close")
    assert not case.buttons
    assert "Closed by Callum Reyes" in card.text


def test_feedback_and_missed_searches_reach_the_report_without_names(slack, claude, hrbot):
    claude.will(call("get_leave_balance"), say("Nine."))
    slack.click("E002", slack.ask("E002", "my balance?").last, "feedback_up")
    claude.will(
        call("search_handbook", query="Tariq Osei 志豪 aquarium"), say("I could not find that.")
    )
    missed = slack.ask("E009", "aquarium?").last
    slack.click("E009", missed, "feedback_down")
    slack.click("E010", missed, "feedback_up")

    report = json.loads(hrbot("report", "--json").out)

    assert [report[name] for name in ("questions", "answered", "helpful", "unhelpful")] == [
        2,
        1,
        1,
        1,
    ]
    assert report["missed_searches"] == {"… … … aquarium": 1}
    assert report["dollars"] == 4 * (100 * 0.1 + 2000 * 0.01 + 40 * 0.5) / 1e6
    assert "1 × … … … aquarium" in slack.home("E011").text
    slack.fill("E009", missed, "case_write", summary="May I keep fish at my desk?")
    assert "case_send" in slack.dm("E009").last.buttons


def test_conversations_leave_the_disk_when_forgotten_cleared_or_old(
    slack, claude, sample, server, hrbot
):
    for who in ("E009", "E010", "E013"):
        claude.will(
            call("request_leave", leave_type="annual", start="2026-07-06", end="2026-07-06"),
            say(f"reply-{who}"),
        )
        slack.click(who, slack.ask(who, f"words-{who}").last, "leave_confirm")
    assert b"words-E009" in sample.on_disk()
    assert "words-E009" in hrbot("export", "person", "--user", "E009").out
    assert "words-E010" not in hrbot("export", "person", "--user", "E009").out

    assert hrbot("forget", "E009").code == 1
    assert hrbot("forget", "E009", "--yes").code == 0
    assert b"-E009" not in sample.on_disk()

    slack.click("E010", slack.home("E010"), "forget_me")
    wait_for(lambda: b"-E010" not in sample.on_disk())
    assert b"words-E013" in sample.on_disk()

    sample.later = 31 * 86_400
    server.housekeeping.soon()
    wait_for(lambda: b"-E013" not in sample.on_disk())
    assert [row["status"] for row in sample.export("leave")].count("pending") == 3
