import pytest

from bot.jobs.sick_drafts import nudge_the_sick
from tests.support.http import wait_for
from tests.support.model import call, say

TODAY, TOMORROW = "2026-06-15", "2026-06-16"
NUDGE = "I have not told anyone yet"


@pytest.fixture
def write(asker, claude, sample):
    """Makes a draft as a message does, and gives its ID."""
    ask = asker()

    def write(text="I'm sick today", start=TODAY, end=TODAY, leave_type="sick"):
        claude.will(call("request_leave", leave_type=leave_type, start=start, end=end), say("OK."))
        ask(text, who="E009")
        return sample.sql("SELECT max(id) FROM leave WHERE status = 'draft'")[0][0]

    return write


def nudged_after(sample, *minutes):
    """The drafts that are sent again, if the job runs at each of these times."""
    drafts = []
    for each in minutes:
        sample.later = each * 60
        for step in nudge_the_sick(sample):
            with sample.home.write() as records:
                drafts += [notice.subjects[0].id for notice in step(records).notices]
    return drafts


def test_the_nudge_comes_once_outside_the_thread_even_before_the_launch(
    workspace, start_bot, claude, sample, monkeypatch
):
    monkeypatch.setattr("bot.jobs.schedule.TICK", 0.02)
    sample.configure("launched = true", "launched = false")
    slack, server = workspace, start_bot()
    claude.will(call("request_leave", leave_type="sick", start=TODAY, end=TODAY), say("OK."))
    first = slack.ask("E009", "I'm sick today").last

    sample.later = 21 * 60
    server.housekeeping.soon()
    wait_for(lambda: NUDGE in slack.dm("E009").text)

    nudge = slack.dm("E009").last
    assert first.thread and not nudge.thread
    assert nudged_after(sample, 22, 59) == []
    slack.click("E009", nudge, "leave_confirm")
    assert "Tariq Osei" in slack.dm("E008").last.text
    assert NUDGE not in nudge.text and "leave_confirm" not in first.buttons


def test_it_gives_them_time_and_then_sends_only_the_last_of_several(sample, write):
    write()
    last = write(end=TOMORROW)

    assert nudged_after(sample, 1, 19) == []
    assert nudged_after(sample, 21, 22) == [last]
    write()
    assert nudged_after(sample, 45, 60) == []


def test_a_further_day_of_a_spell_is_nudged_too(sample, asker, claude):
    sample.request("E009", "2026-06-12", leave_type="sick")
    claude.will(call("move_leave", now_on="2026-06-12", start="2026-06-12", end=TODAY), say("OK."))
    asker()("Still ill", who="E009")

    assert len(nudged_after(sample, 21, 22)) == 1


@pytest.mark.parametrize("action_id", ["leave_confirm", "leave_discard"])
def test_not_once_they_have_answered(sample, write, action_id):
    write()
    sample.act("E009", action_id, write())

    assert nudged_after(sample, 21) == []


def test_not_if_they_sent_another_and_cancelled_it(sample, write):
    first, _ = write(), write()
    sample.act("E009", "leave_confirm", first)
    sample.act("E009", "leave_cancel", first)

    assert nudged_after(sample, 21) == []


@pytest.mark.parametrize(
    ("who", "action_id", "fields"),
    [
        ("E009", "leave_sick_today", {}),
        ("E011", "hr_record", {"employee_id": "E009", "leave_type": "unpaid", "reason": "Phoned"}),
    ],
)
def test_not_if_the_day_was_recorded_another_way(sample, write, who, action_id, fields):
    write()
    sample.act(who, action_id, start=TODAY, **fields)

    assert nudged_after(sample, 21) == []


def test_not_for_another_day_or_type_or_a_form_that_was_closed(sample, write):
    write(start=TOMORROW, end=TOMORROW)
    write(leave_type="annual")
    sample.draft("E009", TODAY, leave_type="sick")

    assert nudged_after(sample, 21) == []


def test_not_once_the_hour_or_the_day_is_over(sample, write):
    write()

    assert nudged_after(sample, 61, 25 * 60) == []
    sample.on(TOMORROW)
    assert nudged_after(sample, 21) == []


def test_not_for_a_message_that_began_a_hard_conversation(sample, write):
    assert write("I'm sick today, as my manager keeps harassing me")

    assert nudged_after(sample, 35) == []


def test_not_if_a_hard_conversation_began_since(sample, write, asker, claude):
    write()
    sample.later = 60
    claude.will(say("I'm here."))
    asker()("I want to kill myself", who="E009")

    assert nudged_after(sample, 21, 45) == []
