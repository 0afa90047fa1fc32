import pytest

from data.conversations import Place, report
from tests.support.company import TODAY
from tests.support.model import call, fail, say

IN_A_CHANNEL = Place("CASK", "1", is_direct=False)
FULL, GENTLE = "I'm sorry you're going through this", "someone will listen"


def stored(sample):
    return [question for (question,) in sample.sql("SELECT question FROM turns") if question]


def test_a_doubtful_sign_gets_its_answer_and_one_line_and_protects_only_itself(
    asker, claude, sample
):
    ask = asker()
    claude.will(say("I am sorry for your loss. HR can arrange leave."), say("You are welcome."))

    answer = ask("My father died by suicide. Can I take leave?", "E009", IN_A_CHANNEL)
    after = ask("thank you", "E009", IN_A_CHANNEL)

    assert ("HR can arrange" in answer.text, answer.private, answer.notices) == (True, True, [])
    [line] = answer.gentle_lines
    assert GENTLE in line
    assert "116 123" in line
    assert not after.private
    assert stored(sample) == ["thank you"]


@pytest.mark.parametrize(
    ("provider", "script"),
    [
        ("anthropic", [call("get_support", topic="self_harm"), say("I'm here.")]),
        ("anthropic", [fail(401)]),
        ("anthropic", [say("You get 77 days."), say("You get 77 days.")]),
        ("offline", []),
    ],
)
def test_a_doubtful_sign_gets_the_full_text_if_the_model_says_so_or_has_no_answer(
    asker, claude, sample, provider, script
):
    claude.will(*script)

    answer = asker(provider)("I've been stockpiling pills", "E009")
    asker("offline")("what is my balance?", "E009")

    assert FULL in answer.notices[0]
    assert not answer.gentle_lines
    assert stored(sample) == []


def test_a_note_that_the_form_would_leave_off_is_left_off_by_the_tool_too(asker, claude, sample):
    day = str(TODAY.replace(day=22))
    note = "I keep hurting myself"
    claude.will(
        call("request_leave", leave_type="annual", start=day, end=day, note=note),
        say("Check the card."),
    )

    answer = asker()("book Monday off, with the note that I gave you", "E009")
    by_form = sample.act("E009", "leave_request", leave_type="annual", start=day, note=note)

    assert sample.sql("SELECT note FROM leave WHERE status = 'draft'") == [("",), ("",)]
    assert "left your note off" in answer.small_print[0]
    assert GENTLE in answer.gentle_lines[0]
    assert GENTLE in str(by_form.notices[-1].text)
    assert sample.sql("SELECT question, sensitive FROM turns") == [(None, 0)]


@pytest.mark.parametrize("told", ["張淑芬一直騷擾我", "张淑芬一直骚扰我", "張經理一直騷擾我"])
def test_a_named_contact_is_neither_offered_nor_written_to_later(asker, claude, sample, told):
    ask = asker()
    claude.will(call("get_support", topic="harassment"), say("謝謝你告訴我。"))
    claude.will(call("contact_hr", summary="請與我聯絡。"), say("請確認後送出。"))

    answer = ask(told)
    [case] = ask("請幫我轉達").drafts
    sample.act("E002", "case_write", summary="請與我聯絡。", confidential="yes")

    assert "Callum Reyes" in answer.notices[0]
    assert "張淑芬" not in answer.notices[0] + str(claude.requests[1]["messages"][-1])
    assert case.recipients == ("E011",)
    assert sample.sql("SELECT recipients FROM cases") == [('["E011"]',)] * 2
    [(first,)] = sample.sql("SELECT min(id) FROM cases")
    assert sample.act("E002", "case_send", first).notices[0].to.employee_id == "E011"


def test_a_topic_asked_in_the_open_is_listed_without_asking(asker, claude, sample):
    claude.will(say("I do not know. [unknown: aquariums]"))

    answer = asker()("may I keep fish?", "E009", IN_A_CHANNEL)

    assert not answer.asks_to_list
    with sample.home.read() as records:
        assert report.report(records).missed_searches == {"aquariums": 1}


@pytest.mark.parametrize("question", ["What do you store about me?", "你存了我哪些資料？"])
def test_what_is_stored_is_answered_from_the_companys_settings(asker, sample, question):
    sample.configure("conversation_days = 30", "conversation_days = 45")

    answer = asker("offline")(question, "E009", IN_A_CHANNEL)

    assert "45" in answer.text
    assert not answer.private
