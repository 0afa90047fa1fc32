"""`hrbot serve` as a real process."""

import json
import random
import signal
import threading
import time
from collections import Counter
from functools import partial

import pytest

from tests.support.http import wait_for
from tests.support.model import call, fail, looks_up_then_answers, say, verdict
from tests.support.process import local_settings


@pytest.fixture
def serve_often(serve, claude):
    """With the SDK that is quicker to import, for tests that start several processes."""
    return partial(serve, hrbot_provider="openai", openai_base_url=f"{claude.url}/v1")


def test_it_answers_records_logs_discreetly_and_finishes_its_work_on_sigterm(
    serve, workspace, claude, installed, tmp_path
):
    bot = serve("--record", "events", anthropic_log="debug")
    claude.reader = lambda _: verdict("supported", reason="zq7")
    claude.will(call("get_leave_balance"), say("Nine zq1."), say("In public zq2."), fail(401))
    assert "9 days left" in workspace.ask("E002", "my balance zq3?").text
    assert "In public" in workspace.mention("E009", "hello zq4").public_text
    assert '"warning"' not in (tmp_path / "log").read_text()
    assert workspace.connections == 1
    workspace.ask("E002", "this one fails zq5")
    workspace.deliver({"type": "unheard_of", "text": "zq6"})  # Bolt logs what it cannot handle.

    second = installed("serve", hrbot_provider="offline", **local_settings(workspace, claude))
    assert (second.code, "already running" in second.err) == (1, True)

    hold = threading.Event()
    claude.will(say("Finished anyway.").but(until=hold))
    workspace.ask("E003", "slow", settle=False)
    bot.send_signal(signal.SIGTERM)
    wait_for(lambda: not workspace.is_connected)
    hold.set()
    assert bot.wait(20) == 0
    assert "Finished anyway." in workspace.dm("E003").text

    log = (tmp_path / "log").read_text()
    lines = [json.loads(line) for line in log.splitlines()]
    assert {line["event"] for line in lines if line.get("id") == "e1"} == {"handled", "sent"}
    recordings = sorted((tmp_path / "events").iterdir())
    for secret in ("zq", "陳志豪", "xoxb", "xapp", "local-key", "example.com"):
        assert secret not in log + "".join(path.read_text() for path in recordings)
    assert json.loads(recordings[1].read_text())["event"]["text"] == "<@U0BOT> redacted"


def test_after_kill_9_every_acked_message_is_answered_and_each_decision_is_made_once(
    serve_often, workspace, claude, sample
):
    chance = random.Random(7)
    claude.brain = looks_up_then_answers(delay=0.03)
    days = iter(f"2026-07-{day:02}" for day in (6, 7, 8, 9, 10, 13, 14, 15, 16))
    threads, decided = [], []
    for pause in (0, 0.05, chance.uniform(0.1, 0.3)):
        waiting = [sample.request("E009", next(days)) for _ in range(3)]
        bot = serve_often()
        for leave_id in waiting:
            threads += [
                workspace.ask(f"E{chance.randint(1, 18):03}", "balance?", settle=False)
                for _ in range(4)
            ]
            for _ in range(2):
                workspace.send(workspace.clicking("E008", "leave_approve", leave_id), settle=False)
        decided += waiting
        time.sleep(pause)
        bot.kill()
        bot.wait()
    serve_often()
    workspace.settle()

    assert all("Here is your balance." in thread.text for thread in threads)
    assert sample.sql("SELECT count(*) FROM turns") == [(len(threads),)]
    approvals = Counter(
        row["detail"] for row in sample.export("audit") if row["action"] == "leave_approved"
    )
    assert list(approvals.values()) == [1] * len(decided)
    assert sample.left("E009") == 19.5 - len(decided)


def test_sigterm_has_a_limit_and_the_next_start_finishes_the_rest(serve_often, workspace, claude):
    never = threading.Event()
    claude.will(say("Too late.").but(until=never), say("Second time lucky."))
    bot = serve_often(hrbot_shutdown_seconds=0.2)
    workspace.ask("E002", "slow", settle=False)
    wait_for(lambda: claude.requests)

    bot.terminate()
    assert bot.wait(20) == 0
    serve_often()
    workspace.settle()
    never.set()

    assert workspace.dm("E002").text.count("Second time lucky.") == 1


def test_a_crash_counts_only_against_messages_that_were_begun(
    serve_often, workspace, claude, sample
):
    never = threading.Event()
    claude.will(say("Too late.").but(until=never))
    bot = serve_often(hrbot_workers=1)
    for who in ("E002", "E003", "E005"):
        workspace.ask(who, "hello there", settle=False)
    wait_for(lambda: claude.requests)
    bot.kill()
    bot.wait()
    with sample.home.write() as records:
        records.run("UPDATE inbox SET attempts = 4")  # One more, and they are set aside.

    serve_often()
    workspace.settle()
    never.set()

    assert "something went wrong" in workspace.dm("E002").text
    assert workspace.dm("E003").text == workspace.dm("E005").text
    assert workspace.dm("E003").text.startswith("Noted.")
