import pytest


@pytest.mark.parametrize(
    ("who", "question", "shown"),
    [
        ("E002", "How many days of annual leave do I have left?", "9 days"),
        ("E001", "How many days of annual leave do I have left?", "12 days"),
        ("E002", "how much holiday have I got left this year", "9 days"),
        ("E002", "我今年還剩幾天特休？", "9 天"),
        ("E002", "我上個月加班幾小時？", "12 小時"),
        ("E009", "who is my manager?", "Imogen Harker"),
        ("E009", "can I work from home?", "3 days a week"),
        ("E002", "婚假有幾天", "婚假 8 日"),
        ("E009", "what is the wifi password?", "could not find"),
    ],
)
def test_it_looks_up_quotes_or_gives_up_and_says_that_it_is_no_ai(asker, who, question, shown):
    answer = asker("offline")(question, who)

    assert shown in "\n".join([answer.text, *answer.figures_in_words])
    assert "AI" in answer.small_print[0]


def test_it_follows_a_change_of_month(asker):
    ask = asker("offline")

    assert "3.5 hours" in ask("how much overtime did I do?").figures_in_words[0]
    assert "12 hours" in ask("and last month?").figures_in_words[0]


def test_it_never_drafts(asker):
    answer = asker("offline")("book me a day off tomorrow")

    assert (answer.drafts, answer.calls) == ([], [])
    assert "leave_request" in [button.action_id for button in answer.next_steps]


@pytest.mark.parametrize(
    ("question", "shown", "left_out"),
    [
        ("when is the next bank holiday?", "Mon 31 Aug.", "Christmas"),
        ("is tomorrow a holiday?", "no public holiday: Tue 16 Jun.", "Christmas"),
        ("public holidays from 26 Dec to 2 Jan", "Fri 1 Jan 2027", "Christmas"),
        ("十二月有哪些國定假日", "- 12月25日", "8月"),
    ],
)
def test_it_shows_only_the_holidays_that_were_asked_about(asker, question, shown, left_out):
    answer = asker("offline")(question, "E009")

    assert shown in answer.text
    assert left_out not in answer.text
