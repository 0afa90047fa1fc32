"""The who-is-out post, on an older app and with a clock that goes wrong."""

import pytest

from data.leave.away import away_posts
from tests.support.http import wait_for
from tests.support.slack_server import text_of


@pytest.fixture(autouse=True)
def _quick_jobs(monkeypatch):
    monkeypatch.setattr("bot.jobs.schedule.TICK", 0.02)


def set_up(slack, every="day"):
    slack.add_channel("CTEAM")
    slack.fill(
        "E008", slack.home("E008"), "away_post_write", channel="CTEAM", every=every, hour="0"
    )


def posts(slack):
    return [message.text for message in slack.messages if message.channel == "CTEAM"]


def test_it_works_on_an_app_made_from_the_manifest(slack, sample):
    sample.on("2026-06-22")

    set_up(slack)

    assert "Freya Lindqvist" in wait_for(lambda: posts(slack))[0]


def test_it_waits_for_the_launch(slack, sample):
    sample.on("2026-06-22")
    sample.configure("launched = true", "launched = false")

    set_up(slack)
    wait_for(lambda: sample.sql("SELECT 1 FROM away_posts WHERE status = 'on'"))
    slack.settle()
    assert "once HR has launched me" in slack.dm("E008").last.text
    assert not posts(slack)

    sample.configure("launched = false", "launched = true")
    wait_for(lambda: posts(slack))


def test_it_is_offered_only_while_the_app_has_a_scope_for_it(workspace, start_bot):
    def is_offered(who):
        return "away_post_write" in workspace.home(who).buttons

    workspace.scopes -= {"channels:read", "groups:read"}
    server = start_bot()
    wait_for(lambda: not is_offered("E008"))
    assert not is_offered("E011")
    assert "leave_log" in workspace.home("E008").buttons

    workspace.scopes.add("groups:read")
    server.housekeeping.soon()
    wait_for(lambda: is_offered("E008"))


def test_an_old_button_says_what_is_missing(workspace, start_bot):
    workspace.scopes -= {"channels:read", "groups:read"}
    start_bot()
    wait_for(lambda: "away_post_write" not in workspace.home("E008").buttons)

    workspace.send(workspace.clicking("E008", "away_post_write", "-"))

    [notice] = wait_for(lambda: workspace.modals)
    assert text_of(notice["blocks"]).startswith("I cannot post who is out yet")


@pytest.mark.parametrize("every", ["day", "week"])
def test_a_clock_that_jumps_a_year_and_back_does_not_silence_it(slack, sample, every):
    set_up(slack, every)
    sample.on("2027-06-15")
    wait_for(lambda: sample.sql("SELECT last_day FROM away_posts") == [("2027-06-15",)])

    sample.on("2026-06-22")

    assert "Freya Lindqvist" in wait_for(lambda: posts(slack), 5)[0]


@pytest.mark.parametrize("every", ["day", "week"])
def test_a_clock_that_slips_back_over_midnight_does_not_repeat_it(company, every):
    company.act("boss", "away_post_write", channel="C1", covers="team", every=every, hour="0")
    company.on("2026-06-22")
    with company.home.write() as records:
        away_posts.note_last_day(records, away_posts.running(records)[0], records.today())

    company.on("2026-06-21")

    with company.home.read() as records:
        assert away_posts.due(records, away_posts.running(records)[0]) is None


@pytest.mark.parametrize(
    ("who", "manager", "line"),
    [("E002", "E001", "陳志豪（部分時段）"), ("E009", "E008", "Tariq Osei (part day)")],
)
def test_half_a_day_reads_as_it_does_on_the_home_tab(slack, sample, who, manager, line):
    sample.take(who, "2026-06-24", approver=manager, part="afternoon")
    sample.on("2026-06-24")
    slack.add_channel("CTEAM")

    home = slack.home(manager)
    slack.fill(manager, home, "away_post_write", channel="CTEAM", every="day", hour="0")

    assert line in home.text
    assert line in wait_for(lambda: posts(slack))[0]
