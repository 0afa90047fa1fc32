"""One set of tests over both wire formats. The local service fails a test on any bad history."""

import json
import threading
import time

import pytest

from bot.agent.retries import Retrying
from tests.support.model import Step, call, fail, say

NO_AI = "No AI was used"


@pytest.fixture(params=["anthropic", "openai"])
def provider(request):
    return request.param


@pytest.fixture
def ask(asker, provider):
    return asker(provider)


def test_parallel_calls_each_get_their_result(ask, claude):
    claude.will(
        call("get_leave_balance") + call("get_overtime_hours", month="2026-05"),
        call("list_holidays"),
        say("Nine days, twelve hours."),
    )

    answer = ask("tell me everything")

    assert (answer.text, answer.private, answer.model_calls) == (
        "Nine days, twelve hours.",
        True,
        3,
    )
    balances, overtime, _ = (json.loads(text) for text, _ in claude.results)
    assert (balances["balances"][0]["remaining"], overtime["hours"]) == (9, 12)
    assert (answer.usage.input, answer.usage.cache_read) == (6300, 6000)


def test_mistakes_come_back_as_errors_with_no_internals(ask, claude, monkeypatch):
    def crash(*_):
        raise RuntimeError("/srv/secret.db")

    monkeypatch.setattr("data.people.overtime.in_month", crash)
    claude.will(
        call("get_salary")
        + call("get_leave_balance", employee_id="E003")
        + call("count_leave_days", start="soon")
        + call("get_overtime_hours"),
        say("Sorry."),
    )

    ask("anything")

    hints = ["no such tool", "employee_id", "start", "not working"]
    assert [
        (hint in text, bad) for hint, (text, bad) in zip(hints, claude.results, strict=True)
    ] == [(True, True)] * 4
    assert "secret.db" not in claude.heard


@pytest.mark.parametrize("written", ['{"month": "2026-', "[1]", "null"])
def test_arguments_that_are_not_a_json_object(asker, claude, written):
    claude.will(Step(calls=(("get_overtime_hours", written),), stop="tool_use"), say("Sorry."))

    assert asker("openai")("hello").text == "Sorry."
    assert "valid JSON object" in claude.results[0][0]


@pytest.mark.parametrize(
    ("stop", "told"),
    [
        ("max_tokens", "too long to finish"),
        ("model_context_window_exceeded", "too long to finish"),
        ("refusal", "cannot help"),
        ("something_new", "no answer"),
        (None, "no answer"),
    ],
)
def test_an_unfinished_reply_is_not_shown_run_or_remembered(ask, claude, stop, told):
    claude.will(call("get_leave_balance").but(text="You have 4", stop=stop), say("Hello."))

    answer = ask("my balance?")
    ask("hello")

    assert (answer.text, answer.calls, answer.outcome) == ("", [], "failed")
    assert told in answer.notices[0]
    assert "my balance" not in json.dumps(claude.requests[-1])


def test_an_empty_answer_is_a_failure(ask, claude):
    claude.will(say(""))

    assert ask("hello").outcome == "failed"


def test_a_pause_is_sent_again_and_a_broken_schema_is_tried_once_more(asker, claude):
    broken = call("get_leave_balance").but(stop="schema_enforcement_failed")
    claude.will(say("Wait").but(stop="pause_turn"), broken, say("Done."), broken, broken)
    ask = asker()

    first, second = ask("one"), ask("two")

    assert (first.text, first.calls) == ("Done.", [])
    assert (second.outcome, len(claude.requests)) == ("failed", 5)


def test_the_round_limit(asker, provider, claude):
    claude.brain = lambda _: call("list_holidays")

    answer = asker(provider, hrbot_max_tool_rounds=2)("holidays?")

    assert (len(answer.calls), len(claude.requests)) == (2, 3)
    assert "could not work that out" in answer.notices[0]


def test_the_deadline_ends_the_wait_and_the_offline_model_steps_in(asker, provider, claude):
    release = threading.Event()
    claude.will(say("Late.").but(until=release))

    answer = asker(provider, hrbot_deadline=0.3)("how much annual leave do I have left?")
    release.set()

    assert "took too long" in answer.notices[0]
    assert NO_AI in answer.small_print[0]
    assert "9 days" in answer.figures_in_words[0]


@pytest.mark.parametrize(
    ("failure", "answered"),
    [
        (fail(529), True),
        (Step(body=b"<html>Bad gateway"), True),
        (fail(401), False),
        (fail(429, retry_after=300), False),
    ],
)
def test_only_what_may_pass_in_time_is_retried(ask, claude, failure, answered):
    claude.will(failure, say("Hello."))

    assert (ask("hello").text == "Hello.") is answered
    assert len(claude.requests) == 1 + answered


def test_a_service_that_is_down_is_left_alone_and_then_found_again(asker, claude, monkeypatch):
    monkeypatch.setattr("bot.agent.retries.ATTEMPTS", 1)
    monkeypatch.setattr("bot.app.Retrying", lambda model: Retrying(model, rest=1))
    claude.will(*[fail(503)] * 3)
    ask = asker()

    assert [ask("hello").outcome for _ in range(5)] == ["failed"] * 5
    assert len(claude.requests) == 3
    time.sleep(1)
    assert [ask("hello").text for _ in range(2)] == ["Noted."] * 2


def test_the_prompt_is_the_same_for_everyone_and_names_nobody(asker, claude):
    ask = asker()

    ask("hello", who="E002")
    ask("hello", who="E009")

    first, second = claude.requests
    assert (first["system"], first["tools"]) == (second["system"], second["tools"])
    assert first["system"][-1]["cache_control"] == {"type": "ephemeral", "ttl": "1h"}
    assert "Monday 2026-06-15" in claude.heard
    assert not any(word in json.dumps(second) for word in ("E009", "Tariq"))


@pytest.mark.parametrize("strict", [True, False])
def test_strict_schemas_can_be_switched_off(asker, provider, claude, strict):
    asker(provider, hrbot_strict_tools=strict)("hello")

    assert ('"strict": true' in json.dumps(claude.requests[0]["tools"])) is strict


@pytest.mark.parametrize("citations", [True, False])
def test_a_source_that_was_not_retrieved_cannot_appear(asker, claude, citations):
    real = ("london.md", "London office › Pension")
    claude.will(call("search_handbook", query="pension"), say("6%.", real, ("fake.md", "Fake")))

    answer = asker(hrbot_citations=citations)("pension?", who="E009")

    assert [(passage.source, passage.title) for passage in answer.sources] == [real]
    assert ('"search_result"' in claude.heard) is citations


def test_history_is_bounded(asker, claude):
    ask = asker(hrbot_handbook_tokens=0)

    for number in range(12):
        ask(f"question {number}")
    assert len(claude.requests[-1]["messages"]) == 21
    for _ in range(6):
        ask("long " * 1000)
    assert len(json.dumps(claude.requests[-1]["messages"][:-1])) < 13_000


def test_a_question_over_the_limit_causes_no_model_call(asker, claude):
    assert "8,000" in asker()("why " * 2001).notices[0].replace("8000", "8,000")
    assert not claude.requests


def test_other_projects_recorded_replies(asker, claude, test_data, monkeypatch):
    monkeypatch.setattr("bot.answering.checking.objection", lambda *_, **__: None)  # Not about HR.
    folder = test_data / "recordings" / "claude"
    index = [line.split("\t") for line in (folder / "index.tsv").read_text().splitlines()[1:]]
    whole = [(name, int(status)) for name, status, *_ in index if name.endswith(".json")]
    assert whole
    for name, status in whole:
        body = json.loads((folder / name).read_text())
        claude.will(Step(status=status, body=body))

        answer = asker(hrbot_handbook_tokens=0)("hello")

        if status != 200:
            assert answer.outcome == "failed", name
        elif body["stop_reason"] == "tool_use":
            assert claude.requests[-1]["messages"][-2]["content"] == body["content"], name
        else:
            assert answer.text == "".join(b.get("text", "") for b in body["content"]).strip(), name
