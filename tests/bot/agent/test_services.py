"""What real services do on a first day: limits, odd parameters, errors and prices."""

import json
import logging
from dataclasses import replace

import pytest

from bot.logs import RedactingFormatter
from tests.support.model import Step, call, fail, say
from tests.support.model_rules import check_reasoning_model
from tools import TOOLS

PROVIDERS = pytest.mark.parametrize("provider", ["anthropic", "openai"])


@PROVIDERS
@pytest.mark.parametrize("part", ["headers", "body"])
def test_a_reply_that_drips_is_hung_up_on_at_the_deadline(asker, claude, provider, part):
    asker(provider)("hello")  # An SDK's first call can take longer than the deadline below.
    claude.will(say("Hello."), Step(drips=part))
    ask = asker(provider, hrbot_deadline=1)
    ask("hello")  # So that a connection may be open already.

    answer = ask("hello")

    assert "took too long" in answer.notices[0]
    assert claude.hung_up.wait(2)


@PROVIDERS
def test_tools_are_not_strict_and_no_effort_is_sent_unless_asked(asker, claude, provider):
    asker(provider)("hello")

    assert '"strict"' not in json.dumps(claude.requests[0]["tools"])
    assert not {"output_config", "reasoning_effort"} & set(claude.requests[0])


@PROVIDERS
@pytest.mark.parametrize("like", ["get_my_profile", "request_leave"])
def test_strict_tools_stay_within_the_limits(asker, claude, monkeypatch, provider, like):
    for number in range(25):
        monkeypatch.setitem(TOOLS, f"extra_{number}", renamed(TOOLS[like], f"extra_{number}"))

    answer = asker(provider, hrbot_strict_tools=True)("hello")

    assert answer.text == "Noted."
    assert len(claude.requests[0]["tools"]) == len(TOOLS)
    assert 5 <= json.dumps(claude.requests[0]["tools"]).count('"strict": true') <= 20


def renamed(tool, name):
    def function(*arguments, **named):
        return tool.function(*arguments, **named)

    function.__name__, function.__doc__, function.__wrapped__ = name, "A copy.", tool.function
    return replace(tool, function=function)


def test_effort_and_the_output_limit_reach_claude(asker, claude):
    asker(hrbot_effort="low", hrbot_max_tokens=900)("hello")

    (request,) = claude.requests
    assert (request["output_config"], request["max_tokens"]) == ({"effort": "low"}, 900)


def test_a_reasoning_model_behind_a_gateway_teaches_the_limits_name_once(asker, claude):
    claude.extra_rule = check_reasoning_model
    ask = asker("openai", hrbot_effort="none", hrbot_max_tokens=900)

    assert [ask("hello").text, ask("hello").text] == ["Noted.", "Noted."]
    assert [request.get("max_completion_tokens") for request in claude.requests] == [None, 900, 900]


@PROVIDERS
def test_the_type_of_an_error_is_logged_and_its_message_is_not(asker, claude, caplog, provider):
    claude.will(fail(402, kind="billing_error", message="No credit for: my sick note"))

    with caplog.at_level(logging.WARNING, "hrbot"):
        asker(provider)("hello")

    logged = "\n".join(map(RedactingFormatter().format, caplog.records))
    assert '"provider_type": "billing_error"' in logged
    assert "sick note" not in logged


def used(fresh=0, read=0, written=0, for_an_hour=0, output=0):
    return {
        "input_tokens": fresh,
        "cache_read_input_tokens": read,
        "cache_creation_input_tokens": written + for_an_hour,
        "cache_creation": {"ephemeral_1h_input_tokens": for_an_hour},
        "output_tokens": output,
    }


@pytest.mark.parametrize(
    ("first", "second", "microdollars"),
    [
        (used(fresh=100_000, output=100), used(), 10_050),
        (used(fresh=1, read=100_000, output=100), used(), 5250),
        (used(fresh=60_000), used(fresh=60_000), 12_000),
        (used(written=8000), used(for_an_hour=8000), 2600),
    ],
)
def test_each_call_is_priced_in_its_own_tier(asker, claude, sample, first, second, microdollars):
    claude.will(call("list_holidays").but(usage=first), say("Hello.").but(usage=second))

    asker()("hello")

    assert sample.sql("SELECT microdollars FROM turns") == [(microdollars,)]
