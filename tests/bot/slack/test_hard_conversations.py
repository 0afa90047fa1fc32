import json
import re
import threading
import time

from data import support
from tests.support.http import wait_for
from tests.support.model import call, fail, say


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
    assert "由 Callum Reyes 處理中" in case.text
    assert "Tariq Osei" in slack.home("E011").text

    slack.click("E011", case, "case_close")
    assert not case.buttons
    assert "Closed by Callum Reyes" in card.text


def test_feedback_and_missed_searches_reach_the_report_without_names(slack, claude, hrbot):
    claude.will(call("get_leave_balance"), say("Nine."))
    slack.click("E002", slack.ask("E002", "my balance?").last, "feedback_up")
    claude.will(
        call("search_handbook", query="Tariq Osei 志豪 A123456789 aquarium"),
        say("I could not find that."),
    )
    missed = slack.ask("E009", "aquarium?").last
    slack.click("E009", missed, "feedback_down")
    slack.click("E010", missed, "feedback_up")
    slack.click("E010", missed, "topic_share")
    assert "A123456789 aquarium”?" in missed.text
    unshared = json.loads(hrbot("report", "--json").out)
    assert (unshared["missed_searches"], unshared["unlisted_misses"]) == ({}, 1)
    assert "aquarium" not in slack.home("E011").text
    assert "topics were not shared: 1" in slack.home("E011").text
    slack.click("E009", missed, "topic_share")

    report = json.loads(hrbot("report", "--json").out)

    assert [report[name] for name in ("questions", "answered", "helpful", "unhelpful")] == [
        2,
        1,
        1,
        1,
    ]
    assert report["missed_searches"] == {"… … … … aquarium": 1}
    assert report["dollars"] == 6 * (100 * 0.1 + 2000 * 0.01 + 40 * 0.5) / 1e6
    assert report["reading_dollars"] == 2 * (100 * 0.1 + 2000 * 0.01 + 40 * 0.5) / 1e6
    assert "1 × … … … … aquarium" in slack.home("E011").text
    slack.fill("E009", missed, "case_write", summary="May I keep fish at my desk?")
    assert slack.window("E009").sent["callback_id"] == "case_send"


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

    slack.fill("E010", slack.home("E010"), "forget_me")
    wait_for(lambda: b"-E010" not in sample.on_disk())
    assert b"words-E013" in sample.on_disk()

    sample.later = 31 * 86_400
    server.housekeeping.soon()
    wait_for(lambda: b"-E013" not in sample.on_disk())
    assert [row["status"] for row in sample.export("leave")].count("pending") == 3


def test_whatever_follows_a_disclosure_is_private_and_unstored_for_half_an_hour(
    slack, claude, sample
):
    thread = slack.mention("E009", "my boss is bullying me")
    for minutes, is_protected in ((20, True), (40, False)):
        sample.later = minutes * 60
        claude.will(call("list_holidays"), say(f"answer-{minutes}"))

        slack.mention("E009", "and the bank holidays?", thread=thread.thread)

        stored = str(sample.sql("SELECT answer FROM turns"))
        assert (f"answer-{minutes}" not in thread.public_text) is is_protected
        assert (f"answer-{minutes}" not in stored) is is_protected


def test_the_help_line_does_not_wait_for_an_earlier_answer(slack, claude):
    release = threading.Event()
    claude.will(say("Late.").but(until=release))
    slack.ask("E015", "what is the policy on pets?", settle=False)

    slack.ask("E015", "I want to end my life", settle=False)

    assert wait_for(lambda: "988" in slack.dm("E015").text)
    release.set()
    slack.settle()


def test_a_disclosure_in_a_leave_note_is_answered_and_kept_from_the_manager(slack, claude, sample):
    slack.fill(
        "E009",
        slack.home("E009"),
        "leave_request",
        leave_type="sick",
        start="2026-06-16",
        note="I want to die",
    )
    review = slack.window("E009").text
    assert "left your note off" in review and "116 123" in review
    slack.confirm("E009")

    assert "116 123" in slack.dm("E009").text
    assert "Tariq Osei is away" in slack.dm("E008").text
    assert "want to die" not in slack.dm("E008").text

    claude.will(say("I'm here."))
    slack.ask("E009", "it has been like this since May, zq83")
    assert "zq83" not in str(sample.sql("SELECT * FROM turns"))


def test_with_the_model_down_a_question_does_not_reach_the_report(slack, claude, hrbot):
    claude.will(fail(401))

    slack.ask("E009", "my aquarium broke")

    assert json.loads(hrbot("report", "--json").out)["missed_searches"] == {}


def test_clearing_conversations_leaves_an_open_case_and_a_closed_one_leaves_no_trace(slack, sample):
    slack.fill("E009", slack.home("E009"), "case_write", summary="I am being bullied")
    slack.click("E009", slack.dm("E009").last, "case_send")
    case = slack.dm("E004").last

    slack.fill("E009", slack.home("E009"), "forget_me")
    slack.click("E004", case, "case_take")
    assert "I am being bullied" in case.text

    slack.click("E004", case, "case_close")
    slack.fill("E009", slack.home("E009"), "forget_me")
    assert sample.sql("SELECT * FROM posts") == []


def test_a_message_right_behind_a_disclosure_waits_to_be_protected(
    slack, claude, sample, monkeypatch
):
    text_for = support.text_for

    def slowly(*arguments, **options):
        time.sleep(0.3)
        return text_for(*arguments, **options)

    monkeypatch.setattr(support, "text_for", slowly)
    claude.will(say("I'm here."))

    slack.ask("E015", "I want to kill myself", settle=False)
    slack.ask("E015", "nobody knows about zq84")

    assert "I'm here." in slack.dm("E015").text
    assert "zq84" not in str(sample.sql("SELECT * FROM turns"))


def test_a_false_alarm_is_answered_in_private_and_a_mentioned_contact_is_not_offered(slack, claude):
    claude.will(say("Ask your manager about moving."), say("That should not happen."))

    thread = slack.mention("E015", "I don't want to live in New York, can I move to Austin?")
    slack.ask("E009", "<@UE004> is harassing me")

    assert re.search("about moving.*someone will listen.*988", slack.dm("E015").text, re.DOTALL)
    assert "988" not in thread.public_text
    assert "in confidence to Callum Reyes" in slack.dm("E009").text
    assert "張淑芬" not in slack.dm("E009").text


def test_a_person_gets_their_own_data_and_is_answered_in_their_own_words_language(slack, claude):
    forwarded = [{"is_share": True, "text": "Please remember to hand in the form by Friday."}]
    claude.will(say("這是繳交表單的提醒。"))
    assert "繳交表單" in slack.ask("E009", "這是什麼意思", attachments=forwarded).text

    slack.click("E009", slack.home("E009"), "export_me")

    [sent] = slack.uploads
    held = json.loads(sent)
    assert [row["employee_id"] for row in held["employees"]] == ["E009"]
    assert "這是什麼意思" in held["conversations"][0]["question"]
