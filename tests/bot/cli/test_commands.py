import json

import pytest

from tests.support.model import call, say

BALANCE = "How many days of annual leave do I have left?"


def test_chat_needs_no_set_up_and_leaves_nothing_behind(installed, tmp_path):
    typed = f"{BALANCE}\n/as E001\n我今年還剩幾天特休？\n"

    ran = installed("chat", "--user", "E002", typed=typed, hrbot_today="2026-06-15")

    assert ran.code == 0
    assert ran.out.index("9 days") < ran.out.index("12 天")
    assert "ANTHROPIC_API_KEY is not set" in ran.err
    assert not list(tmp_path.iterdir())


def test_chinese_is_printed_whatever_the_locale(installed):
    ran = installed(
        "chat",
        "--user",
        "E001",
        typed="我今年還剩幾天特休？\n",
        hrbot_today="2026-06-15",
        pythonioencoding="cp1252",
    )

    assert ran.code == 0
    assert "12 天" in ran.out


def test_the_whole_leave_flow_works_in_the_terminal_and_changes_nothing(hrbot, sample):
    before = sample.export("audit")
    typed = f"/leave annual 2026-07-06 2026-07-07\n1\n/as E001\n1\n/as E002\n{BALANCE}\n"

    ran = hrbot("chat", "--user", "E002", "--fake", typed=typed)

    assert ran.code == 0
    assert "\nYour annual leave: 7 days left of 14\n" in ran.out
    assert sample.export("audit") == before


def test_trace_shows_each_message_to_and_from_the_model(hrbot, sample, claude):
    claude.will(call("get_leave_balance"), say("Nine."))

    ran = hrbot(
        "chat",
        "--user",
        "E002",
        "--trace",
        BALANCE,
        anthropic_api_key="local-key",
        anthropic_base_url=claude.url,
    )

    assert ran.out.startswith("Nine.")
    marks = ["→ system", "→ user", "← assistant (calls)", "→ tool_result", "← assistant (answer)"]
    assert sorted(marks, key=ran.err.index) == marks


def test_tool_prints_json_or_exits_1(hrbot, sample):
    dates = '{"start": "2026-12-24", "end": "2027-01-04"}'

    assert (
        json.loads(hrbot("tool", "count_leave_days", "--user", "E009", "--args", dates).out)["days"]
        == 5
    )
    for wrong in (
        ["get_my_profile", "--user", "E019"],
        ["get_salary", "--user", "E002"],
        ["list_holidays", "--user", "E002", "--args", "{"],
    ):
        ran = hrbot("tool", *wrong)
        assert (ran.code, ran.out, bool(ran.err)) == (1, "", True)


def test_search_prints_one_array_for_each_line(hrbot, sample):
    ran = hrbot("search", "--office", "london", "--limit", 1, "-", typed='payday\n\n"zq* NEAR(\n')

    first, *others = map(json.loads, ran.out.splitlines())
    assert (first[0]["source"], others) == ("london.md", [[], []])


def test_an_import_asks_first(hrbot, sample, tmp_path):
    (tmp_path / "b.csv").write_text("employee_id,leave_type,remaining\nE002,annual,4\n")
    command = "import", "balances", "b.csv", "--as-of", "2026-06-15"

    assert "--as-of" in hrbot(*command[:3], "--yes").err
    assert (hrbot(*command, typed="n\n").code, sample.left("E002")) == (1, 9)
    assert (hrbot(*command, typed="y\n").code, sample.left("E002")) == (0, 4)


@pytest.mark.parametrize(
    ("command", "settings", "sentence"),
    [
        ("serve", {}, "SLACK_BOT_TOKEN is not set"),
        ("serve", {"slack_bot_token": "xapp-local"}, "should start with xoxb-"),
        ("report", {"hrbot_deadline": "soon"}, "HRBOT_DEADLINE is wrong"),
        ("report", {"hrbot_provider": "claude"}, "HRBOT_PROVIDER is wrong"),
        ("report", {}, "Run `hrbot init`"),
    ],
)
def test_a_missing_or_wrong_setting_gets_one_line(hrbot, command, settings, sentence):
    ran = hrbot(command, **settings)

    assert (ran.code, len(ran.err.splitlines())) == (1, 1)
    assert sentence in ran.err


def test_the_environment_wins_over_dot_env(hrbot, tmp_path):
    (tmp_path / ".env").write_text("HRBOT_HOME=from-file\n", encoding="utf-8-sig")

    assert "from-file" in hrbot("report").err
    assert "from-environment" in hrbot("report", hrbot_home="from-environment").err
