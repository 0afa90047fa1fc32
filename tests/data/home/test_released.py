"""A home that each release wrote, with the Slack messages that it had sent.

Every migration must pass this. The files in released/ and second_format/ are never edited.
"""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.company import Company
from tests.support.http import wait_for
from tests.support.model import call, say
from tests.support.slack import View
from tests.support.slack_server import Message

RELEASED = Path(__file__).with_name("released")
SECOND_FORMAT = Path(__file__).with_name("second_format")


@pytest.fixture
def release():
    return RELEASED


@pytest.fixture
def recorded(release):
    return json.loads((release / "slack.json").read_text())


@pytest.fixture
def more_rows():
    """SQL in the release's own format, for what its recorded home does not have."""
    return ""


@pytest.fixture
def sample(release, recorded, more_rows, tmp_path):
    """Stands in for the usual sample company, a minute after the old bot was killed."""
    home = tmp_path / "hrbot-home"
    home.mkdir()
    shutil.copy(release / "company.toml", home)
    with closing(sqlite3.connect(home / "hrbot.db")) as db:
        db.executescript((release / "hrbot.sql").read_text() + more_rows)
    (home / "serve.lock").write_text(".")
    company = Company(home)
    company.later = recorded["killed_at"] + 60 - time.time()
    return company


@pytest.fixture
def old(recorded, sample, workspace, claude, start_bot):
    """Starts today's bot, and gives the old messages by name."""
    named = {}
    for sent in recorded["messages"]:
        workspace.messages.append(Message(sent["channel"], sent["ts"], sent["sent"]))
        named[sent["name"]] = workspace.messages[-1]
    workspace.files = {path: text.encode() for path, text in recorded["files"].items()}
    with sample.home.write() as records:
        sql = "UPDATE uploads SET url = replace(url, 'http://slack.invalid', ?)"
        records.run(sql, workspace.url)
    claude.will(call("get_leave_balance"), say("Here you are."))
    start_bot()
    workspace.settle()
    return named


@pytest.mark.parametrize("release", [RELEASED, SECOND_FORMAT])
def test_waiting_messages_are_answered_and_delivered(old, workspace, sample):
    assert "9 days left" in workspace.dm("E002").last.text
    assert workspace.dm("E003").last.text.splitlines()[0] == "This answer was waiting to be sent."
    assert sample.search("remote work")


def test_old_buttons_on_leave_work_and_redraw_their_messages(old, workspace, sample):
    for who, name, action_id, result in [
        ("E009", "draft", "leave_confirm", "Waiting for Imogen Harker"),
        ("E009", "second draft", "leave_discard", "Discarded"),
        ("E008", "to approve", "leave_approve", "Approved: Tariq"),
        ("E008", "to decline", "leave_decline", "Declined: "),
        ("E011", "batch", "batch_entered", "Marked as entered"),
        ("E009", "approved", "leave_cancel", "Cancelled"),
    ]:
        workspace.click(who, old[name], action_id)
        assert result in old[name].text
    assert "Please confirm." in old["draft"].text

    workspace.fill("E008", old["decided"], "leave_reason", reason="Enjoy it")
    assert "Enjoy it" in old["decided"].text
    assert sample.left("E009") == 15.5

    workspace.click("E009", old["draft"], "feedback_up")
    workspace.click("E009", old["approved"], "feedback_down")
    assert workspace.dm("E009").text.count("Thank you for the feedback.") == 2


def test_hrs_old_buttons_work(old, recorded, workspace, sample):
    home = View(recorded["hr_home"])

    workspace.fill("E011", old["found"], "hr_shorten", end="2026-07-14", reason="Back early")
    assert "Back early" in old["found"].text
    workspace.fill("E011", old["found"], "hr_cancel", reason="Mistake")
    assert "Cancelled" in old["found"].text

    dates = {"start": "2026-07-06", "end": "2026-07-07"}
    workspace.fill("E011", home, "hr_record", person="UE002", reason="By phone", **dates)
    workspace.confirm("E011")
    workspace.fill("E011", home, "hr_day_off", office="taipei", day="2026-07-07", name="Typhoon")
    workspace.confirm("E011")
    assert sample.left("E002") == 8
    workspace.fill("E011", home, "hr_find", person="UE002")
    assert "By phone" in workspace.dm("E011").last.text
    workspace.click("E011", home, "batch_send")
    assert b"E002,annual,2026-07-06" in workspace.uploads[-1]

    workspace.fill("E011", home, "leave_request", start="2026-08-03")
    assert workspace.window("E011").sent["callback_id"] == "leave_confirm"
    workspace.fill("E011", home, "case_write", summary="A question")
    assert workspace.window("E011").sent["callback_id"] == "case_send"
    workspace.click("E011", home, "forget_me")
    assert "I have erased" in workspace.dm("E011").text


def test_old_buttons_on_cases_and_uploads_work(old, workspace, sample):
    for who, name, action_id, result in [
        ("E011", "open case", "case_take", "has this"),
        ("E011", "open case", "case_close", "Closed by"),
        ("E010", "case draft", "case_send", "Sent to"),
        ("E010", "second case draft", "case_discard", "Discarded"),
        ("E011", "third preview", "import_discard", "Discarded"),
    ]:
        workspace.click(who, old[name], action_id)
        assert result in old[name].text

    workspace.click("E011", old["preview"], "import_apply")
    assert "Imported pets" in workspace.dm("E011").last.text
    workspace.fill("E011", old["second preview"], "import_options", as_of="2026-06-15")
    assert "9 days | 6" in workspace.dm("E011").last.text


@pytest.mark.parametrize("release", [SECOND_FORMAT])
def test_the_second_formats_buttons_and_history_work(old, workspace, hrbot):
    for who, name, action_id, result in [
        ("E009", "draft", "leave_confirm", "Waiting for Imogen Harker"),
        ("E001", "to approve", "leave_approve", "核准"),
        ("E011", "open case", "case_close", "Closed by"),
    ]:
        workspace.click(who, old[name], action_id)
        assert result in old[name].text
        assert action_id not in old[name].buttons
    workspace.click("E010", old["answer"], "feedback_down")
    workspace.click("E005", workspace.home("E005"), "language_choose")

    report = json.loads(hrbot("report", "--json", "--days", 36500).out)
    assert (report["questions"], report["unhelpful"]) == (5, 1)
    assert (report["readings"], report["reading_dollars"]) == ({}, 0)
    assert "My balances" in workspace.home("E005").text


WAITING_AND_CONFIDENTIAL = """
INSERT INTO held_notices VALUES (1, 'E012', 'This was held.', '[{"kind": "case", "id": 9}]', '');
INSERT INTO sync_news VALUES (1, 'E013', 0, '{"en": "For Dev.", "zh-TW": "給"}', '[1]');
INSERT INTO sync_news VALUES (2, 'E013', 1, '{"en": "About Dev.", "zh-TW": "關於"}', '[]');
INSERT INTO cases VALUES (9, 'E012', 'A complaint', 1, '["E011"]', '', 'open', NULL, 0);
INSERT INTO slack_accounts VALUES ('UGUEST', 'guest@example.org', 0, 1, 0, 0);
INSERT INTO audit (at, actor, action, employee_id, detail)
    VALUES ('2026-06-15', 'E012', 'leave_discarded', 'E012', 'maternity');
"""


@pytest.mark.parametrize(("release", "more_rows"), [(SECOND_FORMAT, WAITING_AND_CONFIDENTIAL)])
def test_stored_notices_arrive_and_what_is_confidential_is_tied_to_its_account(
    old, workspace, sample, hrbot
):
    wait_for(lambda: "About Dev." in workspace.dm("E011").text and workspace.dm("E013").messages)
    assert workspace.dm("E012").last.text.startswith("This was held.\n⏳ *Confidential message")
    assert workspace.dm("E013").last.text == "For Dev."
    workspace.send(workspace.clicking("E011", "waiting_show", "case 9"))
    assert "A complaint" in workspace.dm("E011").last.text

    workspace.add_user("USPARE", "spare@example.com")
    hrbot("link", "E011", "USPARE")

    assert "Callum" in workspace.home("SPARE").text
    workspace.send(workspace.clicking("SPARE", "waiting_show", "case 9"))
    assert "no longer with you" in workspace.dm("SPARE").last.text
    assert "A complaint" not in workspace.dm("SPARE").text
    assert "maternity" not in str(sample.export("audit"))
    assert sample.sql("SELECT email FROM slack_accounts WHERE NOT is_member") == [("",)]


A_FILE_AND_A_REDRAW = """
INSERT INTO outbox (lane, method, channel, payload, post_id, trace, created_at) VALUES
    ('UE001:', 'files.upload', 'UE001', '{"filename": "a.ics", "content": "QQ=="}', NULL, '', 0),
    ('UE001:', 'chat.postMessage', 'UE001', '{"text": "Behind the file."}', NULL, '', 0),
    ('UE001:', 'chat.update', 'UE001:', '{"text": "Redrawn.", "blocks": []}', 3, '', 0);
"""


@pytest.mark.parametrize(("release", "more_rows"), [(SECOND_FORMAT, A_FILE_AND_A_REDRAW)])
def test_a_waiting_file_and_redraw_go_out_in_lanes_of_their_own(sample, request, workspace):
    lanes = sample.sql("SELECT lane FROM outbox WHERE channel LIKE 'UE001%' ORDER BY id")
    assert len(set(lanes)) == 3

    old = request.getfixturevalue("old")

    assert workspace.uploads == [b"A"]
    # Either that redraw went out, or the one that adds the team took its place.
    assert old["to approve"].text == "Redrawn." or "團隊出勤" in old["to approve"].text
    assert workspace.dm("E001").last.text == "Behind the file."


BEFORE_TERMS_HAD_DATES = """
INSERT INTO employees (employee_id, name, email, office, hire_date, roles_lapsed)
    VALUES ('E021', 'Jo Iner', 'jo@example.com', 'london', '2026-07-01', 0);
INSERT INTO snapshots (employee_id, leave_type, as_of, remaining, unit, counts_booked, revision)
    VALUES ('E002', 'compensatory', '2026-07-10', '2', 'hours', 0, 1);
UPDATE employees SET office = 'london' WHERE employee_id = 'E002';
"""


@pytest.mark.parametrize("release", [RELEASED, SECOND_FORMAT])
@pytest.mark.parametrize("more_rows", [BEFORE_TERMS_HAD_DATES])
def test_balances_stay_and_those_that_had_vanished_come_back(sample):
    sample.on("2026-07-15")

    assert (sample.left("E002"), sample.left("E021")) == (9, 14)
    assert "16 hours owed" in sample.balance("E002", "compensatory")["summary"]


@pytest.mark.parametrize("release", [RELEASED, SECOND_FORMAT])
def test_an_old_home_takes_no_other_request_until_hr_adds_a_kind(sample):
    assert sample.result("E002", "draft_request", kind="overtime").is_refusal
    before = sample.tool("E002", "get_overtime_hours")["hours"]

    entered = {"name": "Overtime", "does": "overtime", "decided_by": "manager"}
    preview = sample.act("E011", "settings_request_add", **entered).notices[0].subjects[0]
    sample.act("E011", "settings_save", preview.id)
    request_id = sample.ask_for("E002", "overtime", start="2026-06-13", hours="6")
    sample.act("E001", "request_approve", request_id)

    assert sample.tool("E002", "get_overtime_hours")["hours"] == before + 6
