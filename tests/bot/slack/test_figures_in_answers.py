"""Code's figures are the answer, and what stays of an answer once its draft is sent."""

import pytest

from tests.support.model import call, say

BOOK = call("request_leave", leave_type="annual", start="2026-07-06", end="2026-07-06")
ANNUAL = ("london.md", "London office › Annual leave")


def kinds_of_block(message):
    return ["fields" if "fields" in block else block["type"] for block in message.sent["blocks"]]


@pytest.mark.parametrize(
    ("who", "question", "figure"),
    [
        ("E009", "how much leave do I have left?", "19.5 days left"),
        ("E009", "what is my annual leave entitlement?", "28 days"),
        ("E002", "how much overtime did I do?", "Your overtime in June\n*3.5 hours*"),
        ("E009", "who is my manager?", "Imogen Harker"),
        ("E009", "how many working days between 6 July and 10 July?", "5 days"),
    ],
)
def test_with_no_model_the_figure_comes_first(workspace, start_bot, who, question, figure):
    start_bot(hrbot_provider="offline")

    reply = workspace.ask(who, question).last

    assert any(figure in field["text"] for field in reply.sent["blocks"][0]["fields"])
    assert reply.text.endswith("No AI was used for this answer.")


def test_with_no_model_cards_need_no_lead_in(sample, workspace, start_bot):
    sample.take("E009", "2026-07-06", approver="E008")
    start_bot(hrbot_provider="offline")

    reply = workspace.ask("E009", "show my leave requests").last

    assert kinds_of_block(reply)[0] == "section"
    assert "nnual leave" in reply.text.splitlines()[0]


def test_a_statement_is_a_table_under_the_models_sentence(slack, claude):
    claude.will(call("get_leave_statement"), say("This is how it adds up."))

    reply = slack.ask("E009", "why is my balance so low?").last

    assert kinds_of_block(reply) == ["markdown", "fields", "table", "context", "context_actions"]
    assert "Mon 15 Jun | Used, by HR's figures | −8.5 days | 19.5 days" in reply.text


def test_the_askers_figure_says_whose_it_is_beside_a_colleagues_name(slack, claude):
    claude.will(call("get_leave_balance"), say("Here is what Imogen has."))

    reply = slack.ask("E009", "how much leave has <@UE008> got left?").last

    assert all(field["text"].startswith("Your ") for field in reply.sent["blocks"][1]["fields"])


def test_a_balance_that_was_looked_up_twice_is_shown_once(slack, claude):
    claude.will(
        call("get_leave_balance", leave_type="sick") + call("get_leave_balance"), say("Ok.")
    )

    thread = slack.mention("E009", "how much sick leave and holiday have I used?")

    assert slack.dm("E009").last.text.count("taken this year") == 1
    assert "3 days" in thread.text_for("E009")
    assert "3 days" not in thread.public_text


def test_thumbs_are_under_an_answer_and_never_under_a_card(slack, claude):
    claude.will(call("get_leave_balance"), say("Here it is."), BOOK, say("Check the card."))

    assert "feedback_up" in slack.ask("E009", "how much leave is left?").last.buttons
    draft = slack.ask("E009", "book 6 July off").last
    assert "feedback_up" not in draft.buttons
    slack.click("E009", draft, "leave_confirm")
    assert "feedback_up" not in draft.buttons


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("book 6 July off", "Check the card and press its button."),
        ("幫我請7月6日特休", "請看下方卡片，再按確認。"),
    ],
)
def test_the_models_words_about_a_draft_go_once_it_is_sent(slack, claude, question, words):
    claude.will(BOOK, say(words))
    draft = slack.ask("E009", question).last
    assert words in draft.text

    slack.click("E009", draft, "leave_confirm")

    assert words not in draft.text
    assert "Imogen" in draft.text


@pytest.mark.parametrize("how", ["Press Send request to ask Imogen.", "Use the button below."])
def test_what_it_cited_from_the_handbook_stays(slack, claude, how):
    claude.will(BOOK, say(f"«Bank holidays are extra.» {how}", ANNUAL))
    draft = slack.ask("E009", "book 6 July off, and are bank holidays extra?").last

    slack.click("E009", draft, "leave_confirm")

    assert "Bank holidays are extra." in draft.text
    assert how not in draft.text
