"""People write in any language. The bot's own words are in two."""

import pytest

from tests.support.model import call, say

GERMAN = "Es tut mir leid. Du kannst jetzt mit jemandem sprechen: {help_line}."


@pytest.mark.parametrize(
    "question", ["有給休暇は何日残っていますか", "Сколько дней отпуска?", "연차 며칠 남았어요?"]
)
def test_a_third_language_gets_english_even_in_taipei(slack, claude, question):
    claude.will(call("get_leave_balance"), say("OK"))

    assert "Your annual leave\n*9 days left*" in slack.ask("E002", question).text


def test_a_message_with_no_words_carries_on_in_the_language_of_the_last(slack, claude):
    claude.will(say("Hello."), call("get_leave_balance"), say("OK"))
    slack.ask("E002", "hello there")

    assert "Annual leave" in slack.ask("E002", "???").text


def test_one_question_in_english_leaves_notices_in_chinese_and_a_habit_does_not(slack, sample):
    slack.ask("E001", "what can you do?")
    slack.fill("E002", slack.home("E002"), "leave_request", start="2026-07-06")
    slack.confirm("E002")
    assert "特別休假" in slack.dm("E001").last.text

    slack.ask("E001", "and what else?")
    slack.ask("E001", "thank you")
    assert "My balances" in slack.home("E001").text


def test_a_language_chosen_on_the_home_tab_stays(slack, sample, hrbot):
    slack.click("E002", slack.home("E002"), "language_choose")
    assert "My balances" in str(slack.homes["UE002"])

    for _ in range(4):
        slack.ask("E002", "你好")
    home = slack.home("E002")

    assert "My balances" in home.text
    assert home.buttons["language_choose"]["text"]["text"] == "切換成中文"
    assert '"chosen_language": "en"' in hrbot("export", "person", "--user", "E002").out


def test_hr_adds_a_support_text_in_german_and_only_german_gets_it(slack, claude, sample):
    sample.configure('zh-TW = "Samaritans', 'de = "Samaritans unter 116 123", zh-TW = "Samaritans')
    menu = slack.home("E011")
    assert "such as German" in slack.fill("E011", menu, "settings_texts", new_self_harm=GERMAN)
    slack.fill("E011", menu, "settings_texts", new_language="german", new_self_harm=GERMAN)
    preview = slack.dm("E011").last
    assert "Reply to distress, in German: not set → Es tut mir leid." in preview.text
    slack.click("E011", preview, "settings_save")

    for who, question, reply, shown in [
        ("E009", "Ich kann nicht mehr", "Das tut mir sehr leid.", "Samaritans unter 116 123"),
        ("E010", "Ya no puedo más", "Lo siento mucho.", "I'm sorry you're going through"),
        ("E012", "all is grey", "I am sorry to hear it.", "I'm sorry you're going through"),
    ]:
        claude.will(call("get_support", topic="self_harm"), say(reply))
        assert shown in slack.ask(who, question).text


@pytest.mark.parametrize(
    ("question", "reply", "shown"),
    [
        ("Mi jefe me acosa", "Lo siento mucho.", "Habla con 張淑芬."),
        (
            "上司にいじめられています",
            "お話しくださり、ありがとうございます。",
            "張淑芬に相談できます。",
        ),
        ("Mon chef me harcèle", "Je suis désolé.", "Nobody should face"),
        ("😢", "💙", "Nobody should face"),
    ],
)
def test_the_text_is_in_their_language_if_there_is_one(
    asker, claude, sample, question, reply, shown
):
    texts = 'es-MX = "Habla con {contact}."\nja = "{contact}に相談できます。"\n'
    sample.configure("[support.harassment]\n", f"[support.harassment]\n{texts}")
    claude.will(call("get_support", topic="harassment"), say(reply))

    assert asker()(question, who="E009").notices[0].startswith(shown)
