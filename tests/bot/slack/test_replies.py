"""The two sides of a case write to each other, and no model hears them."""

import pytest

from tests.support.model import call, say


def raise_case(slack, who, summary, **more):
    slack.fill(who, slack.home(who), "case_write", summary=summary, **more)
    if "case_send" in slack.window(who).buttons:
        slack.click(who, slack.window(who), "case_send")
    else:
        slack.confirm(who)


def test_a_message_is_reviewed_in_its_form_and_sent_from_there(slack):
    slack.fill("E009", slack.home("E009"), "case_write", summary="Where is my payslip?")
    assert "Not sent yet" in slack.window("E009").text
    assert "Callum Reyes" in slack.window("E009").text
    assert not slack.messages

    slack.confirm("E009")
    assert "Sent to" in slack.window("E009").text
    assert "case_reply" in slack.dm("E009").last.buttons
    assert "payslip" in slack.open("E011", slack.dm("E011").last, "case_reply").text


@pytest.mark.parametrize(
    "entries",
    [{"summary": "I am being bullied, zq1"}, {"summary": "About zq1", "confidential": "yes"}],
)
def test_a_confidential_draft_outlasts_its_window_and_no_double_click_sends_it(slack, entries):
    slack.fill("E009", slack.home("E009"), "case_write", **entries)

    window, kept = slack.window("E009"), slack.dm("E009").last
    assert "zq1" in window.text and "submit" not in window.sent
    assert "confirm" in window.buttons["case_discard"]
    assert {message.channel for message in slack.messages} == {"DUE009"}

    slack.click("E009", kept, "case_send")
    home = slack.home("E004")
    assert "保密訊息" in home.text and "zq1" not in home.text and "Tariq" not in home.text
    slack.click("E004", home, "waiting_show")
    assert "zq1" in slack.window("E004").text and "Tariq" in slack.window("E004").text


def test_hr_and_an_employee_go_back_and_forth_by_button_and_in_threads(slack, claude):
    claude.will(call("contact_hr", summary="Is there a bicycle loan?"), say("Here is a draft."))
    talk = slack.ask("E009", "please ask HR about a bicycle loan")
    slack.click("E009", talk.last, "case_send")
    case, colleagues_copy = slack.dm("E011").last, slack.dm("E004").last
    slack.ask("E009", "when is payday?", thread=talk.thread)
    assert "payday" in claude.heard  # Until someone replies, this is still a talk with the bot.
    calls = len(claude.requests)

    thread = slack.ask("E011", "How much do you need, <!channel>?", thread=case.ts)
    reply = slack.dm("E009").last
    assert "Reply from Callum Reyes" in reply.text and "How much" in reply.text
    assert "<!channel>" not in reply.text
    assert "sent to Tariq Osei" in thread.last.text

    slack.ask("E009", "About £900.", thread=reply.ts)
    assert "About £900." in slack.dm("E011").last.text
    assert slack.dm("E004").last is colleagues_copy and "£900" in colleagues_copy.text

    slack.ask("E009", "It is an e-bike.", thread=talk.thread)
    assert "e-bike" not in slack.dm("E011").text
    slack.click("E009", talk.last, "reply_send")
    assert "e-bike" in slack.dm("E011").last.text

    slack.ask("E011", "", thread=case.ts, subtype="file_share", files=[{"name": "form.pdf"}])
    assert "not stored in Slack" in thread.last.text
    assert "between 1 and 2000" in slack.fill("E011", case, "case_reply", reply="x" * 2001)
    slack.fill("E011", case, "case_reply", reply="Yes, up to £1,000.")
    assert "£1,000" in slack.dm("E009").last.text
    slack.click("E004", colleagues_copy, "case_replies")
    assert "How much" in slack.dm("E004").messages[-4].text

    slack.click("E011", case, "case_close")
    assert not reply.buttons
    assert "has been closed" in slack.ask("E009", "Thanks!", thread=reply.ts).last.text
    assert len(claude.requests) == calls


def test_a_mention_in_hrs_channel_is_sent_only_once_confirmed(slack, sample, claude):
    sample.configure('\nchannel = ""', '\nchannel = "CHR"')
    raise_case(slack, "E009", "My payslip is wrong")
    [case] = [message for message in slack.messages if message.channel == "CHR"]

    slack.mention("E010", "I am not in HR", channel="CHR", thread=case.ts)
    assert "no longer with you" in slack.dm("E010").last.text
    slack.mention("E011", "is he on the new payroll?", channel="CHR", thread=case.ts)
    slack.click("E011", slack.dm("E011").last, "reply_discard")
    slack.mention("E011", "Which month?", channel="CHR", thread=case.ts)
    slack.click("E011", slack.dm("E011").last, "reply_send")

    assert "Which month?" in slack.dm("E009").last.text and "Which month?" in case.text
    assert "new payroll" not in slack.dm("E009").text + case.text
    assert not claude.requests


def test_a_confidential_exchange_stays_between_two_and_is_erased_on_closing(slack, sample, claude):
    raise_case(slack, "E009", "Something happened", confidential="yes")
    [case] = [m for m in slack.messages if "case_take" in m.buttons]
    contact = case.channel.removeprefix("DU")
    [other] = {"E004", "E011"} - {contact}

    form = slack.open(contact, case, "case_reply")
    assert [block["block_id"] for block in form.inputs] == ["reply"]
    slack.confirm(contact, reply="Tell me more, zq71")
    assert not slack.dm(contact).last.buttons
    slack.ask("E009", "I am being harassed, zq72", thread=slack.dm("E009").last.ts)
    assert "zq72" in slack.dm(contact).last.text
    slack.send(slack.clicking(other, "case_replies", case.buttons["case_reply"]["value"]))
    assert "zq7" not in slack.dm(other).text + slack.home(other).text

    slack.click(contact, case, "case_close")
    assert not any("zq7" in message.text for message in slack.messages)
    assert sample.sql("SELECT text FROM case_replies") == [(None,), (None,)]
    audited = sample.sql("SELECT DISTINCT actor, employee_id FROM audit WHERE action LIKE 'case%'")
    assert audited == [("confidential", None)]
    assert not claude.requests


def test_hr_answers_a_topic_and_looks_after_the_handbook_from_the_home_tab(slack, sample, claude):
    claude.will(say("I do not know. [unknown: pet insurance]"))
    slack.mention("E009", "do we get pet insurance?")
    assert "1 × pet insurance" in slack.home("E011").text

    slack.fill("E011", slack.home("E011"), "answer_write", topic="pet insurance", answer="No.")
    home = slack.home("E011")
    assert "pet insurance" not in home.text
    slack.click("E011", home, "answers_list")
    slack.fill("E011", slack.window("E011"), "answer_edit", answer="Not yet.")
    assert "Not yet." in slack.window("E011").text
    assert "pet insurance" in slack.open("E011", slack.window("E011"), "answer_withdraw").text
    assert sample.search("pet insurance")[0].text == "Not yet."
    slack.confirm("E011")
    assert slack.window("E011").text == "This answer has been withdrawn."

    def sources():
        return [passage.source for passage in sample.search("pension", "london")]

    slack.click("E011", home, "documents_list")
    slack.fill("E011", slack.window("E011"), "document_offices", office_taipei="yes")
    assert "London, Taipei" in slack.window("E011").text
    assert "London office" in slack.open("E011", slack.window("E011"), "document_withdraw").text
    assert "london.md" in sources()
    slack.confirm("E011")
    assert "london.md" not in sources()
