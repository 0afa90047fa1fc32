"""A manager, an employee and a stand-in, in Slack."""

WEEK = {"start": "2026-07-06", "end": "2026-07-08"}
MANAGER, EMPLOYEE, TEAMMATE = "E008", "E009", "E010"


def ask_for(slack, who, **entries):
    """Gives the manager's card."""
    assert not slack.fill(who, slack.home(who), "leave_request", **entries)
    assert not slack.confirm(who)
    return slack.dm(MANAGER).last


def test_replies_under_a_card_go_both_ways_and_never_to_the_model(slack, claude):
    card = ask_for(slack, EMPLOYEE, **WEEK)

    slack.ask(MANAGER, "Who covers the <!channel> release?", thread=card.ts)
    question = slack.dm(EMPLOYEE).last
    slack.ask(EMPLOYEE, "Tom does.", thread=question.ts)
    answer = slack.dm(MANAGER).last

    assert "Who covers the" in question.text and "<!channel>" not in str(question.sent)
    assert "Tom does." in answer.text
    assert not slack.fill(MANAGER, answer, "leave_reply", reply="Thanks.")
    assert "Thanks." in slack.dm(EMPLOYEE).last.text and not claude.requests


def test_under_a_settled_card_it_asks_before_it_sends(slack):
    card = ask_for(slack, EMPLOYEE, **WEEK)
    slack.click(MANAGER, card, "leave_approve")

    draft = slack.ask(MANAGER, "Have a good trip", thread=card.ts).last

    assert "good trip" not in slack.dm(EMPLOYEE).text
    slack.click(MANAGER, draft, "reply_send")
    assert "good trip" in slack.dm(EMPLOYEE).last.text


def test_words_of_distress_do_not_reach_the_manager(slack):
    card = ask_for(slack, EMPLOYEE, **WEEK)
    slack.ask(MANAGER, "Why then?", thread=card.ts)

    answered = slack.ask(EMPLOYEE, "I want to kill myself", thread=slack.dm(EMPLOYEE).last.ts)

    assert "116 123" in answered.text and "kill" not in slack.dm(MANAGER).text


def test_a_stand_in_is_asked_with_the_times_and_can_say_no(slack):
    times = {"part": "times", "start_time": "14:00"}
    card = ask_for(slack, EMPLOYEE, **WEEK, **times, has_stand_in="yes", stand_in=f"U{TEAMMATE}")
    asked = slack.dm(TEAMMATE).last
    assert "14:00" in asked.text and "nnual" not in asked.text and "has not answered" in card.text

    slack.click(TEAMMATE, asked, "stand_in_accept")
    assert "(agreed)" in slack.dm(MANAGER).last.text
    slack.click(TEAMMATE, slack.dm(TEAMMATE).last, "stand_in_decline")

    assert "cannot stand in" in slack.dm(EMPLOYEE).last.text
    assert "Stand-in" not in slack.dm(MANAGER).last.text and len(slack.dm(MANAGER).messages) == 1


def test_the_other_card_is_redrawn_when_one_is_approved(slack):
    first = ask_for(slack, EMPLOYEE, **WEEK)
    assert "Also asking" in ask_for(slack, TEAMMATE, **WEEK).text

    slack.click(MANAGER, first, "leave_approve")

    assert "Also off" in slack.dm(MANAGER).last.text
    slack.click(MANAGER, slack.dm(MANAGER).messages[1], "leave_approve")
    assert "Approved" in slack.dm(TEAMMATE).text
