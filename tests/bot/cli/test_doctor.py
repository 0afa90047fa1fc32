"""`hrbot doctor`, against the local Slack and the local model."""

import json
import re
import time
from functools import cache
from pathlib import Path

import pytest

from bot.cli.checkup import screens
from bot.slack import blocks
from bot.ui import drawing
from bot.ui.cards import Card
from tests.support.model import Step, call, fail, is_a_reading, say, verdict
from tests.support.model_rules import Rejected
from tests.support.process import local_settings
from tools import TOOLS

SEARCHES = call("search_handbook", query="garden leave"), say("37.", ("check.md", "Garden leave"))
DRAW_EVERY_SCREEN = screens.every_screen
drawn_once = cache(DRAW_EVERY_SCREEN)


@pytest.fixture
def doctor(hrbot, workspace, claude, monkeypatch):
    """Checks Slack, with no model."""
    monkeypatch.setattr(screens, "every_screen", drawn_once)
    usual = local_settings(workspace, claude) | {"hrbot_provider": "offline"}
    return lambda *arguments, **changes: hrbot("doctor", *arguments, **usual | changes)


@pytest.fixture
def model_report(hrbot, sample, claude):
    """Checks the model, with no Slack."""
    claude.reader = lambda _: verdict("supported")
    usual = {
        "anthropic_api_key": "local-key",
        "anthropic_base_url": claude.url,
        "openai_base_url": f"{claude.url}/v1",
    }
    return lambda **changes: hrbot("doctor", **usual | changes).out


def refusing(claude, words):
    def rule(request):
        if words in json.dumps(request):
            raise Rejected("Not here.")

    claude.extra_rule = rule


def using(fresh, read=0, written=0):
    usage = {"cache_read_input_tokens": read, "cache_creation_input_tokens": written}
    return say("Noted.").but(usage=usage | {"input_tokens": fresh, "output_tokens": 5})


def test_a_sound_set_up_has_no_warning_and_is_left_as_it_was(doctor, sample, workspace, claude):
    def contents():
        with sample.home.read() as records:
            # The trial write moves the counters of IDs on, as every write does.
            rows = [row for row in records.db.conn.iterdump() if "sqlite_sequence" not in row]
            return rows, (sample.path / "company.toml").read_text()

    claude.will(*SEARCHES)
    claude.will_find(verdict("supported"))
    before = contents()

    ran = doctor("--as", "UE009", hrbot_provider="anthropic")

    assert ran.code == 0, ran.out
    assert re.findall("^warn.*", ran.out, re.MULTILINE) == [
        "warn settings: HRBOT_TODAY pins the date. Unset it in production."
    ]
    assert contents() == before


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_the_model_gets_each_shape_of_request(model_report, claude, provider):
    claude.will(*SEARCHES)

    report = model_report(
        hrbot_provider=provider, hrbot_second_reading=True, hrbot_handbook_tokens=80_000
    )

    _, tool_round, handbook, correction, look_up = (json.dumps(x) for x in claude.requests)
    assert "It is 37 days a year." in tool_round
    assert all("given the whole handbook" in each for each in (handbook, correction, look_up))
    assert "Your answer was not shown" in correction
    assert "prefetch1" in look_up and "remaining" in look_up
    assert [is_a_reading(each) for each in claude.readings] == [True]
    for subject in ("model", "second reading", "prompt", "correction", "look-up", "cache"):
        assert f"ok   {subject}:" in report


def test_an_employees_question_has_the_very_prefix_that_was_checked(model_report, claude, asker):
    claude.will(*SEARCHES)
    assert "whole handbook for taipei" in model_report()
    assert claude.cache_writes == 1

    asker()("What is the sick leave policy?", who="E002")

    assert claude.cache_writes == 1


@pytest.mark.parametrize(
    ("later", "said"),
    [
        (using(600, read=8500), "ok   cache: The next question read 8,500 of its 9,100 tokens"),
        (using(9100), "warn cache: The next question read 0 of its 9,100 tokens"),
        (using(3100, read=6000), "warn cache: The next question read 6,000 of its 9,100 tokens"),
    ],
)
def test_tokens_and_the_cache_are_as_the_provider_counts_them(model_report, claude, later, said):
    claude.will(*SEARCHES, using(500, written=8500), using(550, read=8500), later)

    report = model_report()

    assert "A question is 9,000 tokens, with the whole handbook" in report
    assert said in report


def test_a_prompt_past_the_price_step_is_pointed_out(model_report, claude):
    claude.will(*SEARCHES, using(500, written=110_000))

    assert "Over 100,000 it costs 5 times as much" in model_report()


@pytest.mark.parametrize(
    ("refused", "said"),
    [
        ("given the whole handbook", "warn prompt: The whole handbook is refused"),
        ("given the whole handbook", "ok   correction:"),
        ("prefetch1", "ok   look-up: One made ahead is taken as text"),
        ("How much leave do I", "FAIL look-up:"),
        ("what does the handbook say", "Not checked: a correction, a look-up made ahead"),
        ("Your answer was not shown", "FAIL correction:"),
        ("You check one answer", "FAIL second reading:"),
    ],
)
def test_a_shape_that_is_refused_is_named(model_report, claude, refused, said):
    claude.will(*SEARCHES)
    refusing(claude, refused)

    assert said in model_report()


@pytest.mark.parametrize(
    ("reading", "said"),
    [
        (verdict("contradicted"), "It called a right answer contradicted"),
        (say("Looks fine."), "No verdict"),
        (verdict("supported").but(delay=0.1), "Raise HRBOT_SECOND_READING_SECONDS"),
    ],
)
def test_a_reader_that_would_be_of_no_use_is_pointed_out(model_report, claude, reading, said):
    claude.will(*SEARCHES)
    claude.will_find(reading)

    assert said in model_report(hrbot_second_reading_seconds=0.05)


def test_with_no_handbook_the_samples_stands_in(model_report, claude, empty):
    claude.will(*SEARCHES)

    report = model_report(hrbot_home=empty.path)

    assert "the sample's is used" in report and "with the whole handbook" in report


def test_nobodys_records_go_to_slack_or_the_model(doctor, sample, workspace, claude, monkeypatch):
    monkeypatch.setattr(screens, "every_screen", DRAW_EVERY_SCREEN)
    rows = [f"E{n:03},Zebedee {n}" for n in range(1, 19)]
    sample.load("employees", "\n".join(["employee_id,name", *rows]))
    sample.take("E009", "2026-06-16", approver="E008")
    nosy = [call(name) for name in TOOLS if not TOOLS[name].schema["required"]]
    claude.will(*SEARCHES, sum(nosy[1:], nosy[0]))

    doctor("--as", "UE009", hrbot_provider="anthropic")

    assert "not available now" in claude.heard
    assert "Zebedee" not in json.dumps([claude.requests, claude.readings, workspace.calls])


def test_slack_checks_every_card_form_and_sort_of_block(doctor, workspace):
    ran = doctor()

    assert "does not lead to" not in ran.out, "add the press that does, in bot/cli/checkup/tour.py"
    assert "ok   screens: Slack takes all" in ran.out
    sources = [path.read_text() for path in Path(blocks.__file__).parent.glob("*.py")]
    checked = json.dumps(workspace.validated, ensure_ascii=False)
    unchecked = {x for x in re.findall(r'"type": "\w+"', "".join(sources)) if x not in checked}
    assert unchecked == set(), "draw one in bot/cli/checkup/screens.py"
    assert "option_groups" in checked and "我的" in checked
    assert (workspace.messages, workspace.modals, workspace.homes) == ([], [], {})


def test_a_new_card_that_nothing_leads_to_is_named(doctor, monkeypatch):
    drawing.kinds()
    monkeypatch.setattr(drawing, "_KINDS", dict(drawing._KINDS))
    drawing.card("course")(lambda *_: Card(None))

    assert "does not lead to them: course card." in doctor().out


def test_a_screen_that_slack_refuses_is_named_with_its_fault(doctor, monkeypatch):
    monkeypatch.setattr(screens, "every_screen", DRAW_EVERY_SCREEN)
    monkeypatch.setattr(blocks.forms, "OPTIONS_IN_A_GROUP", 101)

    ran = doctor()

    assert ran.code == 1
    assert "refuses the form with a long menu (en): /blocks/0 failed a constraint" in ran.out
    assert "Slack takes all" not in ran.out


def limit_after(workspace, count, *, until):
    def fault(method, _):
        is_limited = method == "blocks.validate" and len(workspace.validated) == count
        return (429, "ratelimited") if is_limited and not until() else None

    workspace.fault = fault


def tries(workspace):
    return [method for method, _ in workspace.calls].count("blocks.validate")


def test_a_rate_limit_is_waited_out(doctor, workspace):
    limit_after(workspace, 20, until=lambda: tries(workspace) > 21)
    drawn_once()
    started = time.monotonic()

    assert "Slack takes all" in doctor().out

    assert time.monotonic() - started >= 1
    assert len(workspace.validated) == len(drawn_once()) == tries(workspace) - 1


def test_a_rate_limit_that_lasts_ends_with_what_was_not_checked(doctor, workspace, monkeypatch):
    monkeypatch.setattr(screens, "SECONDS", 0.9)
    limit_after(workspace, 2, until=lambda: False)

    ran = doctor()

    assert re.search(r"Only 2 of \d+ .* rate limit .* Not checked: who-is-out post, ", ran.out)
    assert (ran.code, tries(workspace)) == (0, 3)


def test_a_slack_that_will_not_check_is_no_pass(doctor, workspace):
    workspace.fail("blocks.validate", "unknown_method")

    assert re.search(r"warn screens: Only 0 of .*\(unknown_method\)", doctor().out)


@pytest.mark.parametrize(("who", "words"), [("E009", "This is a test"), ("E002", "測試")])
def test_one_person_gets_an_answer_and_a_file(doctor, hrbot, workspace, who, words):
    hrbot("link", who, f"U{who}", typed="y\n")

    assert doctor("--as", f"U{who}").code == 0

    [answer], [file] = workspace.messages, workspace.uploads
    assert (answer.channel, answer.sent["blocks"][0]["type"]) == (f"DU{who}", "markdown")
    assert words in answer.text and words in file.decode()


@pytest.mark.parametrize("status", [403, None])
def test_a_blocked_upload_host_is_named(doctor, workspace, status):
    workspace.upload_status = status

    ran = doctor("--as", "UE009")

    assert ran.code == 1
    assert "Sent UE009 a test answer" in ran.out and "files go to files.slack.com" in ran.out


def test_full_storage_is_named(doctor, workspace):
    workspace.fail("files.getUploadURLExternal", "storage_limit_reached")

    assert "storage is full" in doctor("--as", "UE009").out


def test_a_test_goes_only_to_a_member_id(doctor, workspace):
    ran = doctor("--as", "CGENERAL")

    assert (ran.code, workspace.calls) == (2, [])
    assert "member ID" in ran.err


def test_an_app_from_an_older_manifest_is_told_what_to_add(doctor, workspace):
    workspace.scopes -= {"channels:read", "groups:read"}

    ran = doctor()

    assert ran.code == 0
    assert "groups:read, so Post who is out is hidden. On the app's App Manifest page" in ran.out


def test_it_fails_a_model_that_only_talks_of_calling_a_tool(doctor, workspace, claude):
    claude.will(say('<tool_call>{"name": "search_handbook"}</tool_call> It is 37 days.'))

    ran = doctor(hrbot_provider="anthropic")

    assert (ran.code, "made no tool call" in ran.out) == (1, True)


def test_it_says_how_to_mend_each_failure(doctor, workspace, claude):
    workspace.scopes.remove("chat:write")
    claude.will(fail(401))

    ran = doctor(hrbot_provider="anthropic", slack_app_token="xapp-wrong", hrbot_today="2026-08-01")

    assert ran.code == 1
    for mend in ("Missing chat:write", "Basic Information", "Check the API key", "days old. Run:"):
        assert mend in ran.out


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (
            fail(400, message="You have reached your API usage limits. Key: local-key"),
            "usage limits. Key: (the key)\" Check the account's limits",
        ),
        (fail(400, message="Tools need reasoning_effort 'none'."), "Set HRBOT_EFFORT"),
        (Step(status=404, body={"error": "no model qwen"}), 'says: "no model qwen"'),
        (Step(drips="body"), "Raise HRBOT_DEADLINE"),
    ],
)
def test_it_gives_the_providers_own_reason(doctor, workspace, claude, reply, said):
    claude.will(reply)

    ran = doctor(hrbot_provider="anthropic", hrbot_deadline=0.5)

    assert ran.code == 1
    assert said in ran.out
