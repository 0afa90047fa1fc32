"""Slack, the socket and the database going wrong."""

import json
import socket
import sqlite3
import time
import urllib.error
import urllib.request
from contextlib import closing

import pytest

from bot.slack import client, connection, outbox
from tests.support.http import wait_for
from tests.support.model import call, looks_up_then_answers, say


def test_429s_and_5xx_are_retried_in_order_without_holding_up_others(slack, claude):
    faults = [(429, "ratelimited"), (503, ""), (None, "hang up"), (200, "internal_error")]

    def fault(method, arguments):
        if method == "chat.postMessage" and arguments["channel"] == "DUE002" and faults:
            return faults.pop(0)
        return None

    slack.fault = fault
    claude.will(say("one"), say("two"), say("other"))
    first = slack.ask("E002", "a", settle=False)
    slack.ask("E002", "b", thread=first.thread, settle=False)
    wait_for(lambda: len(claude.requests) == 2)
    slack.ask("E003", "c")

    assert [message.text.split()[0] for message in slack.messages] == ["other", "one", "two"]


def test_direct_messages_do_not_wait_for_a_channels_one_post_a_second(slack, claude):
    slack.rate_limits = True
    claude.brain = looks_up_then_answers()
    people = [f"E{n:03}" for n in range(1, 13)]

    for who in people:
        slack.mention(who, "my balance?", settle=False)
    wait_for(lambda: all(slack.dm(who).messages for who in people))

    assert sum(m.channel == "CASK" and not m.only_for for m in slack.messages) < len(people)


def test_permanent_errors_fall_back_and_show_in_doctor(slack, claude, hrbot):
    def fault(method, arguments):
        if method == "chat.postMessage" and arguments["channel"] == "COLD":
            return 200, "is_archived"
        return (
            (200, "invalid_blocks")
            if arguments.get("blocks") and "E003" in arguments["channel"]
            else None
        )

    slack.fault = fault
    claude.will(say("A general answer."), call("get_leave_balance"), say("Plain will do."))

    slack.mention("E002", "hello", channel="COLD")
    assert slack.dm("E002").last.text.startswith("A general answer.")
    plain = slack.ask("E003", "my balance?").last
    assert "Plain will do." in plain.text
    assert "5.5 days left" in plain.text

    assert "to COLD: is_archived" in hrbot("doctor", hrbot_provider="offline").out


@pytest.fixture
def health(start_bot, monkeypatch):
    """Starts a bot that is quick to give up on a socket, and gives a function to ask its health."""
    monkeypatch.setattr(connection, "PING", 0.1)
    monkeypatch.setattr(connection, "SILENCE", 1.5)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    start_bot(hrbot_health_port=port)

    def ask():
        try:
            with urllib.request.urlopen(f"http://127.0.0.1:{port}/health") as response:
                return response.status, json.load(response)
        except urllib.error.HTTPError as error:
            return error.code, json.load(error)

    wait_for(lambda: ask()[0] == 200)
    return ask


def test_a_silent_socket_is_replaced_and_a_quiet_one_is_not(workspace, health):
    time.sleep(2)
    assert (workspace.connections, health()[0]) == (1, 200)

    workspace.fault = lambda method, _: (503, "") if method == "apps.connections.open" else None
    workspace.go_silent()
    wait_for(lambda: not health()[1]["connected"])
    workspace.fault = lambda *_: None
    wait_for(lambda: workspace.is_connected)

    assert "Noted" in workspace.ask("E002", "hello").text


def test_health_fails_while_writes_fail(health, sample):
    with sample.home.store.writer() as db:
        db.execute("VACUUM")
        db.execute("PRAGMA max_page_count = 1")
    status, state = health()
    assert (status, state["connected"], state["writable"]) == (503, True, False)

    with sample.home.store.writer() as db:
        db.execute("PRAGMA max_page_count = 1000000")
    assert health()[0] == 200


def test_a_cut_socket_comes_back_and_health_reflects_it(workspace, health):
    assert health() == (
        200,
        {"ok": True, "connected": True, "inbox": 0, "outbox": 0, "oldest_seconds": 0},
    )
    workspace.fault = lambda method, _: (503, "") if method == "apps.connections.open" else None
    workspace.cut()
    wait_for(lambda: health()[0] == 503)
    workspace.fault = lambda *_: None
    wait_for(lambda: workspace.is_connected)

    assert "Noted" in workspace.ask("E002", "hello").text
    wait_for(lambda: health()[0] == 200)


def test_a_locked_database_means_no_ack(slack, sample):
    payload = slack.direct_message("E002", "hello")
    with closing(sqlite3.connect(sample.home.store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        envelope = slack.deliver(payload)
        # Events are taken in order, so this one's ack shows that the first has been given up on.
        slack.send(slack.direct_message("E002", "", subtype="message_changed"), settle=False)

    assert envelope not in slack.acks
    slack.send(payload)
    assert len(slack.dm("E002").messages) == 1


def test_a_full_disk_means_no_ack(slack, sample):
    payload = slack.direct_message("E002", "hello " * 1300)
    with sample.home.store.writer() as db:
        db.execute("VACUUM")
        db.execute("PRAGMA max_page_count = 1")  # SQLite then fails as it does on a full disk.

    envelope = slack.deliver(payload)
    slack.send(slack.direct_message("E002", "", subtype="message_changed"), settle=False)
    assert envelope not in slack.acks

    with sample.home.store.writer() as db:
        db.execute("PRAGMA max_page_count = 1000000")
    slack.send(payload)
    assert len(slack.dm("E002").messages) == 1


def test_a_message_that_keeps_crashing_its_worker_gets_an_error_and_is_set_aside(
    slack, sample, hrbot
):
    with sample.home.write() as records:
        records.run("UPDATE employees SET office = 'atlantis' WHERE employee_id = 'E002'")

    assert "something went wrong" in slack.ask("E002", "hello there").text
    assert "Noted" in slack.ask("E003", "hello").text
    report = hrbot("doctor", hrbot_provider="offline").out
    assert "1 were set aside" in report
    assert '"atlantis"' in report


def test_a_message_that_was_in_hand_at_many_crashes_is_not_tried_again(
    workspace, start_bot, sample, claude
):
    place = {"channel": "DUE002", "thread": "1"}
    with sample.home.write() as records:
        records.insert(
            "inbox",
            key="k",
            lane="DUE002",
            kind="message",
            slack_user_id="UE002",
            attempts=4,
            payload=json.dumps({"place": place, "text": "hello there", "files": []}),
            received_at=time.time(),
        )
    (sample.path / "serve.lock").write_text("left by a crash")

    start_bot()
    workspace.settle()

    assert "something went wrong" in workspace.dm("E002").text
    assert not claude.requests


@pytest.mark.parametrize(
    "error",
    ["rate_limited", "message_limit_exceeded", "team_added_to_org", "org_login_required", "novel"],
)
def test_an_approval_card_outlasts_any_error_that_may_pass(slack, sample, error):
    leave_id = sample.draft("E009", "2026-07-06")
    slack.fail("chat.postMessage", error)

    slack.send(slack.clicking("E009", "leave_confirm", leave_id))

    assert "leave_approve" in slack.dm("E008").last.buttons


@pytest.mark.parametrize("jump", [-3600, 2 * 86_400])
def test_a_jump_of_the_clock_neither_stalls_nor_drops_a_retry(slack, sample, monkeypatch, jump):
    monkeypatch.setattr(outbox, "backoff", lambda _: 0)
    slack.fault = lambda method, _: (503, "") if method == "chat.postMessage" else None
    slack.ask("E002", "hello", settle=False)
    wait_for(lambda: sample.sql("SELECT 1 FROM outbox WHERE attempts"))

    sample.later = jump
    wait_for(lambda: sample.sql("SELECT 1 FROM outbox WHERE attempts > 20"))
    slack.fault = lambda *_: None
    slack.settle()

    assert slack.dm("E002").text.count("Noted.") == 1


@pytest.mark.parametrize(("last_timeout", "is_confirmed"), [(10, True), (0.5, False)])
def test_slow_replies_give_two_copies_at_most(
    workspace, start_bot, sample, monkeypatch, last_timeout, is_confirmed
):
    monkeypatch.setattr(client, "TIMEOUT", 0.5)
    monkeypatch.setattr(outbox, "LAST_TIMEOUT", last_timeout)
    start_bot()
    workspace.delay = lambda method: 0.8 if method == "chat.postMessage" else 0

    workspace.ask("E002", "hello")

    assert len(workspace.dm("E002").messages) == 2
    assert sample.sql("SELECT error FROM undelivered") == (
        [] if is_confirmed else [("unconfirmed",)]
    )


def test_an_outage_that_hangs_every_call_loses_nothing(workspace, start_bot, sample, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", 0.5)
    monkeypatch.setattr(outbox, "LAST_TIMEOUT", 0.5)
    start_bot()
    workspace.fault = lambda *_: time.sleep(0.8) or (None, "hang up")

    workspace.ask("E002", "hello", settle=False)
    wait_for(lambda: sample.sql("SELECT 1 FROM outbox WHERE attempts > 1"))
    workspace.fault = lambda *_: None
    workspace.settle()

    assert workspace.dm("E002").text.count("Noted.") == 1
