"""Calendar files, and files that Slack will not take."""

import socket

import icalendar
import pytest

from bot.slack import outbox
from tests.support.http import wait_for


def files_in(change):
    return {notice.file[0]: notice for notice in change.notices if notice.file}


def read(notice):
    calendar = icalendar.Calendar.from_ical(notice.file[1])
    return str(calendar["method"]), calendar.walk("VEVENT")


def give_back(company, leave_id, start, end=""):
    drafted = company.act("ann", "leave_give_back", leave_id, start=start, end=end)
    return company.act("ann", "leave_confirm", drafted.notices[0].subjects[0].id)


def test_a_cancellation_says_so_and_names_only_the_event_that_went(company):
    leave_id = company.request("ann", "2026-07-06", "2026-07-10")
    [approved] = files_in(company.act("boss", "leave_approve", leave_id)).values()
    method, [whole] = read(approved)
    assert (method, str(whole["organizer"])) == ("PUBLISH", "mailto:noreply@hrbot.invalid")

    [split] = files_in(give_back(company, leave_id, "2026-07-08")).values()
    _, [first, second] = read(split)
    assert first["uid"] == whole["uid"] != second["uid"]
    assert "update your calendar" in str(split.text)

    sent = files_in(give_back(company, leave_id, "2026-07-06", "2026-07-07"))
    assert list(sent) == ["cancelled-out-of-office-2026-07-06.ics"]
    [cancelled] = sent.values()
    method, [gone] = read(cancelled)
    assert (method, gone["uid"], gone["status"]) == ("CANCEL", first["uid"], "CANCELLED")
    assert gone["organizer"] == first["organizer"] and gone["sequence"] > first["sequence"]
    assert str(cancelled.text).startswith("Cancelled: Mon 6 – Tue 7 Jul 2026.")

    [last] = files_in(company.act("ann", "leave_cancel", leave_id)).values()
    assert [event["uid"] for event in read(last)[1]] == [second["uid"]]


@pytest.mark.parametrize(
    ("leave_type", "start", "end", "gets_a_file"),
    [
        ("annual", "2026-06-15", "2026-06-15", False),
        ("annual", "2026-06-15", "2026-06-16", True),
        ("annual", "2026-06-16", "2026-06-16", True),
        ("sick", "2026-06-15", "2026-06-19", False),
        ("sick", "2026-07-06", "2026-07-06", False),
    ],
)
def test_no_file_comes_with_sick_leave_or_for_today(company, leave_type, start, end, gets_a_file):
    leave_id = company.draft("ann", start, end, leave_type=leave_type)

    change = company.act("ann", "leave_confirm", leave_id)
    if company.leave(leave_id).status == "pending":
        change += company.act("boss", "leave_approve", leave_id)

    assert company.leave(leave_id).status == "approved"
    assert bool(files_in(change)) == gets_a_file


@pytest.fixture
def firewall(workspace):
    """Slack's API answers, and its upload host refuses the connection."""
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{nobody_listens.getsockname()[1]}/upload"
        workspace._files_getUploadURLExternal = lambda _: {"upload_url": url, "file_id": "F0UP"}
        yield


def test_a_calendar_file_that_cannot_go_holds_up_no_words(slack, sample, firewall):
    leave_id = sample.request("E009", "2026-07-06")

    slack.send(slack.clicking("E008", "leave_approve", leave_id), settle=False)
    wait_for(lambda: sample.sql("SELECT 1 FROM outbox WHERE attempts"))
    slack.ask("E009", "hello", settle=False)

    wait_for(lambda: "Noted" in slack.dm("E009").text)
    assert "Approved" in slack.dm("E009").messages[0].text
    assert sample.sql("SELECT method FROM outbox WHERE attempts") == [("files.upload",)]


def test_nobody_is_troubled_about_a_calendar_file_that_slack_refuses(slack, sample, hrbot):
    slack.fail("files.getUploadURLExternal", "storage_limit_reached")

    slack.send(slack.clicking("E008", "leave_approve", sample.request("E009", "2026-07-06")))

    [approved] = slack.dm("E009").messages
    assert "calendar" not in approved.text
    assert "storage_limit_reached" in hrbot("doctor", hrbot_provider="offline").out


@pytest.mark.parametrize(
    ("error", "why"),
    [
        ("storage_limit_reached", "has no room for more files"),
        ("file_upload_size_restricted", "larger than this Slack workspace allows"),
        ("file_uploads_disabled", "does not allow it"),
    ],
)
def test_whoever_asked_for_a_file_is_told_why_it_will_not_come(slack, error, why):
    slack.fail("files.getUploadURLExternal", error)

    slack.send(slack.clicking("E011", "year_end_send", "-"))

    assert "could not send you the file year-end-2026-06-15.xlsx" in slack.dm("E011").last.text
    assert why in slack.dm("E011").last.text


def test_a_firewall_is_named_as_the_likely_cause(slack, firewall, monkeypatch):
    monkeypatch.setattr(outbox, "backoff", lambda _: 0)

    slack.send(slack.clicking("E011", "year_end_send", "-"))

    assert "firewall" in slack.dm("E011").last.text
