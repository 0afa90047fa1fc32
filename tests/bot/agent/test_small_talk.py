import pytest

from benchmarks.routing import question_sets
from bot.agent.cues import small_talk_in


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ("hello", "I am hrbot"),
        ("Good morning, team!", "I am hrbot"),
        ("help", "I am hrbot"),
        ("what can you do", "I am hrbot"),
        ("Who are you?", "I am hrbot"),
        ("thanks, what else can you help me with?", "I am hrbot"),
        ("你好", "我是人資小幫手"),
        ("請問你可以做什麼？", "我是人資小幫手"),
        ("你能为我做什么", "我是人資小幫手"),
        ("ok, thanks for your help", "You are welcome."),
        ("好的，謝謝你", "不客氣。"),
        ("thanks, bye", "Goodbye"),
        ("掰掰", "再見"),
        ("got it", "anything else"),
    ],
)
def test_small_talk_gets_a_fitting_reply_and_no_search(asker, message, reply):
    answer = asker("offline")(message)

    assert reply in answer.text
    assert (answer.outcome, answer.calls, answer.drafts) == ("answered", [], [])


@pytest.mark.parametrize("greeting", ["hello", "你好"])
def test_what_the_introduction_suggests_is_answered(asker, greeting):
    ask = asker("offline")
    suggested = [line[2:] for line in ask(greeting).text.splitlines() if line.startswith("- ")]

    tools = [ask(question).calls[0].name for question in suggested]

    assert tools == ["get_leave_balance", "list_holidays", "who_is_out"]


@pytest.mark.parametrize(
    ("question", "tool"),
    [
        ("hello, how much leave do I have?", "get_leave_balance"),
        ("Hi there hrbot! Who is my manager?", "get_my_profile"),
        ("早安，我還有幾天特休", "get_leave_balance"),
        ("what can I do if I am sick", "search_handbook"),
        ("what benefits do you offer", "search_handbook"),
        ("help with expenses", "search_handbook"),
        ("補休要怎麼使用", "search_handbook"),
    ],
)
def test_a_question_that_sounds_like_small_talk_is_looked_up(asker, question, tool):
    assert [call.name for call in asker("offline")(question, "E009").calls] == [tool]


def test_asking_what_to_do_if_ill_is_not_taken_for_being_ill(asker):
    answer = asker("offline")("what can I do if I am sick", "E009")

    assert "Tell your manager by 10:00" in answer.text
    assert not answer.leave_is_missing


def test_a_greeting_is_left_out_of_the_search(asker):
    [search] = asker("offline")("Good morning! Can I work from home?", "E009").calls

    assert search.arguments == {"query": "Can I work from home?"}


def test_thanks_does_not_part_a_question_from_its_follow_up(asker):
    ask = asker("offline")
    ask("how much overtime did I do?")
    ask("thanks")

    assert [call.arguments for call in ask("ok, and last month?").calls] == [{"month": "2026-05"}]


def test_a_long_message_is_not_judged_by_its_opening():
    assert small_talk_in("hello " * 100 + "I am being bullied") is None


def test_no_public_question_is_taken_for_small_talk(monkeypatch, test_data):
    monkeypatch.setenv("HRBOT_TEST_DATA", str(test_data))
    sets = question_sets()

    assert [each for each in sets["CLINC150"] | sets["handbooks"] if small_talk_in(each)] == []
