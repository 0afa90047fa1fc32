"""Whatever the model says, code says what was drafted and what was not."""

from datetime import date, timedelta

import pytest

from tests.support.model import call, fail, say

NOTHING = "Nothing has been logged"
FRIDAYS = [str(date(2026, 7, 3) + timedelta(weeks=n)) for n in range(9)]


def book(*days):
    calls = [call("request_leave", leave_type="annual", start=day, end=day) for day in days]
    return sum(calls[1:], calls[0])


def drafts_shown(talk):
    return sum(str(message.sent["blocks"]).count("'leave_confirm'") for message in talk.messages)


def test_leave_that_was_only_said_to_be_logged_gets_the_form(slack, claude):
    claude.will(say("I've logged your sick day and let your manager know."))

    reply = slack.ask("E009", "I've got the flu, won't be in today").last
    slack.fill("E009", reply, "leave_request", leave_type="sick", start="2026-06-15")

    assert NOTHING in reply.text
    assert "Mon 15 Jun" in slack.window("E009").text


@pytest.mark.parametrize(
    ("question", "script", "says_so"),
    [
        ("please book 20 July off for me", [say("Done!")], True),
        ("我今天發燒，幫我請病假", [say("好的，已經登記了。")], True),
        ("Ich möchte Samstag frei", [book("2026-06-20"), say("Erledigt.")], True),
        ("I need tomorrow off", [fail(401)], True),
        ("I need tomorrow off", [book("2026-06-16"), say("Check the card.")], False),
        ("How do I request leave?", [], False),
        ("Can I take unpaid leave?", [], False),
        ("I need to book a meeting room tomorrow", [], False),
        ("I want to cancel my leave on Friday", [], False),
        ("If I'm sick on Friday do I get paid?", [], False),
        ("I need a sick note for 3 days?", [], False),
        ("I'm off sick", [say("Logged.")], True),
        ("sick today", [say("Logged.")], True),
    ],
)
def test_when_code_says_that_nothing_was_logged(asker, claude, question, script, says_so):
    claude.will(*script)

    answer = asker()(question, who="E009")

    offered = [button.action_id for button in answer.next_steps]
    assert (bool(answer.not_done), "leave_request" in offered) == (says_so, says_so)


def test_every_draft_is_shown_and_one_that_failed_is_named(slack, claude):
    claude.will(book(*FRIDAYS, "2026-08-31"), say("Here they are."))

    thread = slack.ask("E009", "book every Friday in July and August, and 31 August")

    assert drafts_shown(thread) == 9
    assert "Not drafted: Mon 31 Aug." in thread.text


@pytest.mark.parametrize("ending", [fail(401), say("Here").but(stop="max_tokens")])
def test_a_draft_is_shown_though_the_model_then_fails(slack, claude, ending):
    claude.will(book(FRIDAYS[0]), ending)

    thread = slack.ask("E009", "book 3 July off")

    assert (drafts_shown(thread), "Sorry" in thread.text, NOTHING in thread.text) == (
        1,
        True,
        False,
    )


def test_a_message_that_nobody_may_receive_in_confidence_is_not_dropped_in_silence(
    asker, claude, sample
):
    sample.configure('\ncontact = "E004"', '\ncontact = ""')
    sample.configure('\nalternative = "E011"', '\nalternative = ""')
    claude.will(
        call("contact_hr", summary="Please call me.") + call("get_support", topic="harassment"),
        say("I have drafted that."),
    )

    answer = asker()("something happened with a colleague", who="E009")

    assert (answer.drafts, len(answer.notices)) == ([], 2)


def test_it_is_said_in_a_hard_conversation_too(slack, claude):
    slack.ask("E009", "My manager is harassing me")
    claude.will(say("I've logged your sick day."))

    reply = slack.ask("E009", "I'm sick today").last

    assert NOTHING in reply.text
    assert list(reply.buttons) == ["leave_sick_today", "leave_request"]


def test_a_wrong_year_that_the_model_corrected_is_not_mentioned(asker, claude):
    claude.will(book("2025-07-22"), book("2026-07-22"), say("Check the card."))

    assert asker()("book 22 July off", who="E009").not_done == ""


@pytest.mark.parametrize(
    ("words", "is_offered"),
    [("I'm sick today", True), ("我今天生病了", True), ("I'm sick, off tomorrow", False)],
)
def test_with_no_model_being_ill_today_still_takes_one_press(
    workspace, start_bot, words, is_offered
):
    start_bot(hrbot_provider="offline")

    reply = workspace.ask("E009", words).last

    assert ("leave_sick_today" in reply.buttons) == is_offered
    assert "leave_request" in reply.buttons
