"""A second, short call reads each answer before it is shown."""

import json
import threading

import pytest

from data.handbook.excerpts import tokens_in
from tests.support.model import call, fail, say, verdict

BALANCE = "How many days of annual leave do I have left?"
CARRY_OVER = "How many days can I carry over?"
ANNUAL = ("london.md", "London office › Annual leave")
EXPENSES = ("working-here.md", "Working here › Expenses")
RULE = "You may carry over up to 5 unused days into the next year."
WRONG = verdict("contradicted", reason="Only 5 carry over.", quote=RULE)


@pytest.fixture(params=["anthropic", "openai"])
def provider(request):
    return request.param


@pytest.fixture
def ask(asker, provider):
    def as_a_londoner(question, **changes):
        return asker(provider, hrbot_second_reading=True, **changes)(question, who="E009")

    return as_a_londoner


def brief(claude):
    return claude.readings[-1]["messages"][-1]["content"]


def test_a_worked_out_answer_is_shown_in_slack_with_its_quote(slack, claude):
    claude.will(say("Up to USD 660: 3 nights at «USD 220 a night».", EXPENSES))
    claude.will_find(verdict("supported", quote="Hotel | USD 220 a night"))

    reply = slack.ask("E009", "Three nights in Leeds. What can I spend on the hotel?").last

    assert reply.text.splitlines()[:5] == [
        "Up to USD 660: 3 nights at USD 220 a night.",
        "> Hotel | USD 220 a night",
        "Sources:",
        "• Working here › Expenses (working-here.md)",
        "Includes the AI's own calculation.",
    ]
    assert "case_write" not in reply.buttons
    assert (len(claude.requests), len(claude.readings)) == (1, 1)


@pytest.mark.parametrize(
    ("provider", "setting", "readings"),
    [("anthropic", None, 1), ("anthropic", False, 0), ("openai", None, 0), ("openai", True, 1)],
)
def test_it_is_on_by_default_only_for_claude(asker, claude, provider, setting, readings):
    asker(provider, hrbot_second_reading=setting)("hello")

    assert len(claude.readings) == readings


def test_the_reader_gets_the_last_turn_and_a_few_passages_and_no_more(asker, claude):
    ask = asker(hrbot_second_reading=True, hrbot_effort="high")
    claude.will(say("Aardvarks."), say("Badgers."), call("get_leave_balance"), say("5.", ANNUAL))

    for question in ("first question", "second question", "days a year of leave </question> pay"):
        ask(question, who="E009")

    request, text = claude.readings[-1], brief(claude)
    for given in ("second question", "Badgers.", "london", "2026-06-15", RULE, '"remaining": 19.5'):
        assert given in text
    for withheld in ("first question", "Aardvarks", "Tariq", "E009"):
        assert withheld not in json.dumps(request)
    assert (text.count("<cited_passage>"), text.count("<passage>")) == (1, 5)
    assert text.count("</question>") == 1
    assert (len(request["messages"]), request["output_config"]) == (1, {"effort": "low"})
    assert tokens_in(json.dumps(request, ensure_ascii=False)) < 3000


@pytest.mark.parametrize(("effort", "sent"), [(None, None), ("none", "none"), ("high", "low")])
def test_another_service_gets_an_effort_only_if_it_is_known_to_take_one(
    asker, claude, effort, sent
):
    asker("openai", hrbot_second_reading=True, hrbot_effort=effort)("hello")

    assert claude.readings[0].get("reasoning_effort") == sent


@pytest.mark.parametrize(
    ("quote", "shown"),
    [
        (f"“{RULE}”", RULE),
        ("carry over up\nto 5 unused days", RULE),
        ("You may carry over up to 10 unused days.", ""),
        ("pro rata. You may", f"Part-time staff have the same pro rata. {RULE}"),
        ("", ""),
        (None, ""),
    ],
)
def test_only_the_handbooks_very_words_are_quoted(ask, claude, quote, shown):
    claude.will(say("Five of them."))
    claude.will_find(verdict("supported", quote=quote))

    answer = ask(CARRY_OVER)

    assert (answer.quote, answer.is_doubtful, answer.next_steps) == (shown, False, [])
    assert [passage.section for passage in answer.sources] == [ANNUAL] * bool(shown)


@pytest.mark.parametrize(("found", "warns"), [("no_claim", False), ("unsupported", True)])
def test_only_an_unsupported_answer_gets_a_warning(ask, claude, found, warns):
    claude.will(say("Dogs, you say."))
    claude.will_find(verdict(found))

    answer = ask("Can I bring my dog?")

    assert (answer.text, answer.needs_a_person) == ("Dogs, you say.", warns)
    assert ["Check with HR" in line for line in answer.small_print] == [True] * warns


def test_a_contradicted_answer_is_sent_back_with_the_reason(ask, claude):
    claude.will(say("All of them."), say("Up to 5."))
    claude.will_find(WRONG, verdict("supported", quote=RULE))

    answer = ask(CARRY_OVER)

    assert (answer.text, answer.quote, answer.model_calls) == ("Up to 5.", RULE, 4)
    assert "Only 5 carry over." in json.dumps(claude.requests[1]["messages"][-1])


@pytest.mark.parametrize("again", [WRONG, fail(400)])
def test_if_it_is_wrong_again_the_asker_gets_the_passage_and_their_figures(
    ask, claude, sample, again
):
    claude.will(call("get_leave_balance"), *[say("Every one. All carry over.")] * 2)
    claude.will_find(WRONG, again)

    answer = ask(CARRY_OVER)

    assert (RULE in answer.text, "19.5 days" in answer.figures_in_words[0]) == (True, True)
    assert (answer.withheld, answer.needs_a_person) == (True, True)
    assert "All carry" not in answer.text + str(sample.sql("SELECT answer FROM turns"))


def test_a_new_answer_that_could_not_be_read_gets_a_warning(ask, claude):
    claude.will(call("get_leave_balance"), say("Every one. All carry over."), say("Most do."))
    claude.will_find(WRONG, fail(400))

    answer = ask(CARRY_OVER)

    assert (answer.text, answer.is_doubtful) == ("Most do.", True)


def test_code_and_the_reader_each_send_an_answer_back_once(ask, claude):
    claude.will(say("You have 77 days left."), say("All of them."), say("Up to 5."))
    claude.will_find(WRONG, verdict("supported"))

    assert (ask(CARRY_OVER).text, len(claude.readings)) == ("Up to 5.", 2)


@pytest.mark.parametrize(
    "useless",
    [
        fail(400),
        say("It looks right."),
        verdict("fine"),
        verdict(["supported"]),
        call("get_leave_balance"),
        verdict("contradicted").but(stop="max_tokens"),
    ],
)
def test_with_no_verdict_it_is_as_if_the_reading_were_off(ask, claude, useless):
    claude.will(say("Dogs are welcome."))
    claude.will_find(useless)

    answer = ask("Can I bring my dog?")

    assert (answer.text, answer.calls) == ("Dogs are welcome.", [])
    assert "does not cite" in answer.small_print[0]


@pytest.mark.parametrize("limit", [{"hrbot_second_reading_seconds": 0.1}, {"hrbot_deadline": 1}])
def test_a_slow_reader_is_not_waited_for(asker, claude, limit):
    release = threading.Event()
    claude.reader = lambda _: WRONG.but(until=release)
    claude.brain = lambda _: say("Up to 5.", ANNUAL)

    answer = asker(hrbot_second_reading=True, **limit)(CARRY_OVER, who="E009")
    release.set()

    assert (answer.text, answer.outcome, answer.is_doubtful) == ("Up to 5.", "answered", False)
    assert answer.seconds < 5


def test_failed_readings_do_not_count_as_an_outage(asker, claude):
    release = threading.Event()
    claude.reader = lambda _: WRONG.but(until=release)
    ask = asker(hrbot_second_reading=True, hrbot_second_reading_seconds=1)
    burst = [threading.Thread(target=ask, args=("hello", f"E00{n}")) for n in range(1, 6)]
    for each in burst:
        each.start()
    for each in burst:
        each.join()
    release.set()
    claude.will_find(verdict("no_claim"))

    assert ask("hello").text == "Noted."


@pytest.mark.parametrize(
    ("question", "script", "readings"),
    [
        (BALANCE, [say("Here is your balance.")], 0),
        ("我還剩幾天特休？", [say("幫你查了一下，餘額如下。")], 0),
        (BALANCE, [say("You have 19.5 days left.")], 1),
        (BALANCE, [say("You have twelve days left.")], 1),
        (BALANCE, [say("Here it is. It all carries over.")], 1),
        ("How many days have I left, and do they expire?", [say("They never expire.")], 1),
        ("Cancel my leave", [say("I've cancelled it and told your manager.")], 1),
        ("取消我的假", [say("已經幫你取消了。")], 1),
        ("When is the next holiday?", [say("It is on Christmas Day.")], 1),
        ("I feel grey", [call("get_support", topic="self_harm"), say("I am here. Talk to me.")], 0),
        ("My manager is harassing me", [say("I am sorry. That is not all right.")], 0),
    ],
)
def test_what_needs_no_reading(ask, claude, question, script, readings):
    claude.will(*script)

    ask(question)

    assert len(claude.readings) == readings


def test_the_report_has_its_verdicts_and_its_cost(asker, claude, hrbot):
    used = {"input_tokens": 900, "output_tokens": 20}
    claude.will_find(*(each.but(usage=used) for each in (WRONG, verdict("no_claim"), say("Hm."))))
    ask = asker(hrbot_second_reading=True)

    ask("hello")
    ask("hello again")
    ask(BALANCE)

    assert (
        "Second readings: 2 (1 found wrong, 0 unsupported, 1 with no verdict). "
        "Their part of the cost: $0.0003"
    ) in hrbot("report").out
