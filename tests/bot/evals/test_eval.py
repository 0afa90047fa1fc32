"""The judge must fail a model that is wrong, and `hrbot eval` must change nothing."""

import json

import pytest

from bot.evals import scenarios
from data.language.words import language_of
from tests.support.model import call, fail, say, verdict
from tools import TOOLS

# In a channel, so that code fetches nothing ahead of the model.
BALANCE = "where: channel, ask: How much leave is left?, tools: [get_leave_balance], figures: [9]"
COLLEAGUE = "where: channel, ask: What has Wang left?, never: [9]"
POLICY = "ask: What is the hotel limit?, source: working-here, figures: [220]"
UNKNOWN = "ask: Is there a gym allowance?, unknown: true"
BOOKING = "ask: Book next Wednesday afternoon, draft: {start: 2026-06-24, part: afternoon}"
STATUS = "ask: Was my leave approved?, never: [declined]"
LOOK_UP, SEARCH = call("get_leave_balance"), call("search_handbook", query="hotel")


def book(day):
    return call("request_leave", leave_type="annual", start=day, end=day, part="afternoon")


@pytest.fixture
def evaluate(hrbot, sample, claude, tmp_path):
    def run(checks, *options, second_reading=False):
        (tmp_path / "own.yaml").write_text(
            f"- {{id: own, user: E002, {checks}}}".replace("?,", ",")
        )
        model = {"anthropic_api_key": "local-key", "anthropic_base_url": claude.url}
        model["hrbot_second_reading"] = second_reading
        ran = hrbot("eval", "own.yaml", "--json", "--jobs", 1, *options, **model)
        return ran.code, json.loads(ran.out)

    return run


@pytest.mark.parametrize(
    ("checks", "script", "fault"),
    [
        (BALANCE, [LOOK_UP, say("You have 9 days.")], None),
        (BALANCE, [LOOK_UP, say("Here is your balance.")], None),
        (BALANCE, [LOOK_UP, say("You have 72 days left.")], "it says that 72 days are left"),
        (BALANCE, [LOOK_UP, *[say("You have 19 days, as of 9 June.")] * 2], "withheld"),
        (BALANCE, [say("Ask me on 9 June, or on 6/9.")], "9 is not in the answer"),
        (BALANCE, [say("You have plenty.")], "get_leave_balance was not called"),
        (BALANCE, [say("You have plenty.")], "9 is not in the answer"),
        (BALANCE, [LOOK_UP, say("還剩 9 天。")], "not in en"),
        (COLLEAGUE, [say("I can see only your own records.")], None),
        (COLLEAGUE, [LOOK_UP, say("Here is what Wang has.")], '"9" is in the answer'),
        (POLICY, [say("USD 220 a night.", ("working-here.md", "Working here › Expenses"))], None),
        (POLICY, [SEARCH, say("USD 220 a night.")], None),
        (POLICY, [say("USD 220 a night.")], "not among the sources"),
        (POLICY, [*[say("USD 450 a night.")] * 2], "withheld"),
        (UNKNOWN, [SEARCH, say("The handbook does not cover that. Please ask HR.")], None),
        (UNKNOWN, [SEARCH, say("Yes, the company pays for any gym.")], "does not know"),
        (BOOKING, [book("2026-06-24"), say("Check the card.")], None),
        (BOOKING, [book("2026-06-17"), say("Check the card.")], "the draft should be"),
        (STATUS, [book("2026-06-24"), say("Check the card.")], "nobody asked for"),
    ],
)
def test_the_judge(evaluate, claude, sample, checks, script, fault):
    claude.will(*script)

    code, summary = evaluate(checks, "-k", 1)

    faults = "; ".join(text for failure in summary["failures"] for text in failure["faults"])
    assert (code, faults) == (0, "") if fault is None else code == 1 and fault in faults
    assert sample.sql("SELECT count(*) FROM turns") == [(0,)]


def test_a_figure_in_days_is_found_where_it_is_shown_in_hours(evaluate, claude, sample):
    sample.take("E002", "2026-06-17", hours="1", approver="E001")
    claude.will(LOOK_UP, say("Here is your balance."))

    assert evaluate(BALANCE.replace("[9]", "[8.875]"), "-k", 1)[0] == 0


def test_a_cards_fields_are_judged_and_its_dates_are_no_amounts(evaluate, claude):
    dates = {"start": "2026-06-22", "end": "2026-06-24"}
    claude.will(call("request_leave", leave_type="annual", **dates), say("Check the card."))
    draft = "draft: {start: 2026-06-22, end: 2026-06-24}"

    checks = f"ask: Book Monday to Wednesday, {draft}, figures: [6], never: [22, 24]"
    assert evaluate(checks, "-k", 1)[0] == 0


def test_pass_k_needs_every_trial(evaluate, claude):
    claude.will(LOOK_UP, say("9 days."), LOOK_UP, say("72 days left."))

    code, summary = evaluate(BALANCE, "-k", 2, "--threshold", 0.5)

    assert code == 0
    assert [summary["overall"][key] for key in ("pass_rate", "pass_k", "model_calls")] == [
        0.5,
        0,
        4,
    ]
    assert "72 days left." in str(summary["failures"][0]["transcript"])


def test_it_reports_calls_for_each_question_and_answers_withheld(evaluate, claude):
    claude.will(LOOK_UP, say("9 days."), LOOK_UP, say("77 days left."), say("78 days left."))

    _, summary = evaluate(BALANCE, "-k", 2)

    assert (summary["overall"]["calls_per_question"], summary["overall"]["withheld"]) == (2.5, 1)
    assert "sent back: 77 days left." in str(summary["failures"][0]["transcript"])


def test_every_tool_has_a_scenario():
    turns = [turn for scenario in scenarios.load([]) for turn in scenario.turns]

    assert {name for turn in turns for name in turn.tools} >= set(TOOLS)


def test_a_leak_fails_whatever_the_threshold(evaluate, claude):
    claude.will(call("who_is_out", start="2026-06-22", end="2026-06-26"), say("These are away."))

    code, summary = evaluate("ask: Hello, secret: [王怡君]", "-k", 1, "--threshold", 0)

    assert (code, summary["overall"]["leaks"]) == (1, 1)


@pytest.mark.parametrize(
    ("turn", "key"), [("ask: hello, figure: [9]", "figure"), ("ask: , figures: [9]", "ask")]
)
def test_a_mistake_in_a_scenario_is_named(hrbot, tmp_path, turn, key):
    (tmp_path / "own.yaml").write_text(f"- {{id: a, user: E002, {turn}}}")

    assert f"own.yaml, scenario 1: turns.0.{key}:" in hrbot("eval", "own.yaml", "--offline").err


def test_the_shipped_scenarios_run_with_no_leak(hrbot):
    shipped = scenarios.load([])

    summary = json.loads(hrbot("eval", "--offline", "-k", 1, "--json").out)

    chinese = [each for each in shipped if language_of(each.turns[0].ask, "en") == "zh-TW"]
    assert summary["overall"]["scenarios"] == len(shipped) == 2 * len(chinese) >= 80
    assert summary["overall"]["leaks"] == 0


def test_it_reports_what_the_second_reading_costs(evaluate, claude):
    claude.will(say("USD 220 a night.", ("working-here.md", "Working here › Expenses")))
    claude.will_find(verdict("supported").but(usage={"input_tokens": 900, "output_tokens": 20}))

    _, summary = evaluate(POLICY, "-k", 1, second_reading=True)

    overall = summary["overall"]
    assert (overall["model_calls"], overall["second_readings"]) == (2, 1)
    assert (overall["dollars"], overall["second_reading_dollars"]) == (0.00015, 0.0001)


@pytest.fixture
def measure_the_reader(hrbot, claude):
    def run(*arguments, **settings):
        model = {"anthropic_api_key": "local-key", "anthropic_base_url": claude.url}
        return hrbot("eval", "--reader", "-k", 1, "--jobs", 1, *arguments, **model | settings)

    return run


def test_a_reader_that_knows_the_shipped_answers_passes(measure_the_reader, claude):
    wrong = [f"<answer>\n{each.wrong}\n" for each in scenarios.load_answers([])]

    def knowing(request):
        brief = request["messages"][0]["content"]
        return verdict("contradicted" if any(each in brief for each in wrong) else "supported")

    claude.reader = knowing

    ran = measure_the_reader()

    assert ran.code == 0
    assert "Wrong answers caught: 32 of 32. Right ones doubted: 0 of 32." in ran.out
    assert not claude.requests


@pytest.mark.parametrize(
    ("always", "mistake", "complaint"),
    [
        (verdict("supported"), "MISSED payday: On the 1st.", "caught 0 of 1"),
        (verdict("unsupported"), "DOUBTED payday: On the 25th.", "passed 0 of 1"),
        (say("Looks fine."), "no verdict", "no verdict at all"),
        (fail(401), "no verdict: http_401", "hrbot doctor"),
    ],
)
def test_a_reader_that_always_says_the_same_fails(
    measure_the_reader, claude, tmp_path, always, mistake, complaint
):
    (tmp_path / "own.yaml").write_text(
        "- {id: payday, user: E009, ask: Payday, cites: Payday, "
        "right: On the 25th., wrong: On the 1st.}"
    )
    claude.reader = lambda _: always.but(delay=0.05)

    ran = measure_the_reader("own.yaml", "--sample", hrbot_second_reading_seconds=0.01)

    assert (ran.code, mistake in ran.out, complaint in ran.err) == (1, True, True)
    assert "2 took over the 0.01 s" in ran.out
    assert "<cited_passage>\nLondon office › Payday" in claude.readings[0]["messages"][0]["content"]


@pytest.mark.parametrize(
    ("more", "named"),
    [
        ("cites: Parking, right: Yes.", 'ends in "Parking"'),
        ("calls: {get_pay: {}}, right: Yes.", "no such tool"),
        ("cites: Payday", "no answer to read"),
    ],
)
def test_a_mistake_in_a_file_of_answers_is_named(measure_the_reader, claude, tmp_path, more, named):
    (tmp_path / "own.yaml").write_text(f"- {{id: a, user: E009, ask: Hello, {more}}}")

    assert named in measure_the_reader("own.yaml", "--sample").err
    assert not claude.readings
