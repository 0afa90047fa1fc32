"""Work for many people at once, which must hold up nobody and survive a crash."""

import time

import pytest

from bot.slack import health, pacing, posting
from bot.ui.cards import Change, Notice, Subject
from bot.ui.leave import days_off, delegating
from data import people
from data.language.words import Text
from data.leave import storage
from data.leave.hr_system import batches
from tests.support.http import wait_for

IN_TAIPEI = ("E002", "E004", "E005")
TYPHOON = {"office": "taipei", "day": "2026-07-07", "name": "Typhoon"}


def fails_once(monkeypatch, module, name, *, at_call):
    real, calls = getattr(module, name), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == at_call:
            raise RuntimeError
        return real(*arguments)

    monkeypatch.setattr(module, name, failing)


def send_form(slack, action_id, **typed):
    values = {name: {name: {"value": value}} for name, value in typed.items()}
    return slack.submit("E011", action_id, "-", values)


def queue_notices(sample, ids):
    with sample.home.write() as records:
        notices = [Notice(people.get(records, each), Text("Unlimited")) for each in ids]
        posting.post_in_bulk(records, Change(notices))


@pytest.fixture
def away(sample):
    return [
        sample.take(who, "2026-07-06", "2026-07-07", approver="E011", leave_type="personal")
        for who in IN_TAIPEI
    ]


def test_a_day_off_that_is_cut_short_goes_on_and_tells_each_person_once(
    away, slack, sample, monkeypatch
):
    fails_once(monkeypatch, days_off, "recounted", at_call=2)
    send_form(slack, "hr_day_off", **TYPHOON)

    assert [sample.leave(each).cost for each in away] == [1, 1, 1]
    assert [len(slack.dm(who).messages) for who in IN_TAIPEI] == [1, 1, 1]
    assert "Requests recounted: 3." in slack.dm("E011").last.text

    fails_once(monkeypatch, days_off, "recounted", at_call=2)
    send_form(slack, "hr_day_off_remove", day_off="2026-07-07 taipei")

    assert [sample.leave(each).cost for each in away] == [2, 2, 2]
    assert "working day again. Requests recounted: 3." in slack.dm("E011").last.text
    audited = sample.sql("SELECT action FROM audit WHERE action LIKE 'day_off%'")
    assert audited == [("day_off_added",), ("day_off_removed",)]


def test_a_mistake_in_a_day_off_is_still_shown_in_its_form(slack, sample):
    assert send_form(slack, "hr_day_off", **TYPHOON | {"name": " "}) == "Please give a reason."
    assert "not a day off" in send_form(slack, "hr_day_off_remove", day_off="2026-07-07 taipei")
    assert not sample.sql("SELECT * FROM days_off")


def test_a_batch_counts_as_entered_only_once_every_piece_is(company, monkeypatch):
    taken = [company.take(who, "2026-07-06") for who in ("ann", "pat", "mei")]
    batch = company.batch()
    monkeypatch.setattr(batches, "ROWS_AT_ONCE", 2)
    fails_once(monkeypatch, storage, "save", at_call=3)

    with pytest.raises(RuntimeError):
        company.mark_entered(batch)
    assert [company.leave(each).is_unentered for each in taken] == [False, False, True]
    assert "batch_entered" in company.card("hr", batch.id, "batch")[1]
    begun = company.leave(taken[0])

    company.mark_entered(batch)
    assert "Marked as entered" in company.card("hr", batch.id, "batch")[0]
    assert (company.batch(), company.leave(taken[0])) == (None, begun)


def test_an_answer_and_a_new_card_pass_the_bulk_notices_that_wait(slack, sample, monkeypatch):
    monkeypatch.setitem(pacing.BULK_IN_A_WINDOW, pacing.POST, 0)
    queue_notices(sample, ["E008", "E009"])

    slack.ask("E009", "hello", settle=False)
    draft = sample.draft("E009", "2026-07-06")
    slack.send(slack.clicking("E009", "leave_confirm", draft), settle=False)

    wait_for(lambda: "Noted" in slack.dm("E009").text and slack.dm("E008").messages)
    assert not any("Unlimited" in message.text for message in slack.messages)
    monkeypatch.setitem(pacing.BULK_IN_A_WINDOW, pacing.POST, 70)
    slack.settle()
    assert [slack.dm(who).last.text for who in ("E008", "E009")] == ["Unlimited"] * 2


def test_older_words_and_files_are_not_left_to_undo_newer_ones(slack, sample, monkeypatch):
    leave = sample.take("E009", "2026-07-06", "2026-07-08", approver="E008", stand_in="UE010")
    for method in (pacing.POST, pacing.UPLOAD):
        monkeypatch.setitem(pacing.BULK_IN_A_WINDOW, method, 0)
    change = sample.act("E011", "hr_day_off", office="london", day="2026-07-08", name="Storm")
    with sample.home.write() as records:
        posting.post_in_bulk(records, change)

    slack.send(slack.clicking("E009", "leave_cancel", leave), settle=False)

    wait_for(lambda: slack.dm("E010").messages and len(slack.uploads) == 2)
    assert "need not stand in" in slack.dm("E010").last.text
    assert not sample.sql("SELECT 1 FROM outbox WHERE lane = 'UE010:' AND is_bulk")
    assert b"METHOD:CANCEL" in slack.uploads[-1]


def test_a_card_is_taken_back_without_waiting_for_bulk(slack, sample, monkeypatch):
    send_form(slack, "person_find", employee_id="E009")
    monkeypatch.setitem(pacing.BULK_IN_A_WINDOW, pacing.REDRAW, 0)

    sample.configure('"E011"', '"E012"')

    wait_for(lambda: any("closed" in message.text for message in slack.dm("E011").messages))


def test_bulk_that_waits_is_no_backlog_even_with_a_redraw_behind_it(slack, sample, monkeypatch):
    monkeypatch.setitem(pacing.BULK_IN_A_WINDOW, pacing.POST, 0)
    card = Subject("leave", sample.request("E009", "2026-07-06"))
    with sample.home.write() as records:
        posting.post_in_bulk(records, Change([Notice(people.get(records, "E008"), None, [card])]))
        posting.post_change(records, Change(redraw=[card]))
    sample.later = 600

    with sample.home.read() as records:
        assert health.backlog(records) == {"inbox": 0, "outbox": 2, "oldest_seconds": 0}


def test_after_undo_nobody_is_still_told_that_the_office_is_closed(
    away, slack, sample, monkeypatch
):
    monkeypatch.setitem(pacing.BULK_IN_A_WINDOW, pacing.POST, 0)
    values = {name: {name: {"value": value}} for name, value in TYPHOON.items()}
    slack.send(slack.submitting("E011", "hr_day_off", "-", values), settle=False)
    card = wait_for(lambda: slack.dm("E011").messages)[0]
    undo = card.buttons["hr_day_off_undo"]["value"]
    slack.send(slack.clicking("E011", "hr_day_off_undo", undo), settle=False)
    wait_for(lambda: "working day again" in slack.dm("E011").text)

    monkeypatch.setitem(pacing.BULK_IN_A_WINDOW, pacing.POST, 70)
    slack.settle()

    assert [len(slack.dm(who).messages) for who in IN_TAIPEI] == [1, 1, 1]
    assert not any("Typhoon" in slack.dm(who).public_text for who in IN_TAIPEI)


def test_a_request_that_a_job_hands_on_goes_first_and_as_it_now_stands(
    workspace, start_bot, sample, monkeypatch
):
    leave = sample.request("E009", "2026-07-06", "2026-07-07")
    queue_notices(sample, ["E002", "E003", "E012"])
    monkeypatch.setitem(pacing.BULK_IN_A_WINDOW, pacing.POST, 0)
    sample.load("employees", "employee_id,manager_id\nE009,E012")
    start_bot()
    wait_for(lambda: sample.leave(leave).asked == ("E012",))
    change = sample.act("E011", "hr_day_off", office="london", day="2026-07-07", name="Storm")
    with sample.home.write() as records:
        posting.post_in_bulk(records, change)

    monkeypatch.setitem(pacing.BULK_IN_A_WINDOW, pacing.POST, 1)

    first = wait_for(lambda: [x for name, x in workspace.calls if name == pacing.POST])[0]
    assert first["channel"] == "UE012" and "(1 day)" in first["text"]


def test_a_refused_card_that_goes_first_has_its_buttons_go_first_too(slack, sample, monkeypatch):
    unmatched = "SELECT 1 FROM employees WHERE slack_user_id IS NULL AND end_date IS NULL"
    wait_for(lambda: not sample.sql(unmatched))
    monkeypatch.setitem(pacing.BULK_IN_A_WINDOW, pacing.POST, 0)
    card = Subject("leave", sample.request("E009", "2026-07-06"))
    queue_notices(sample, ["E002", "E003"])
    with sample.home.write() as records:
        asked = Notice(people.get(records, "E008"), None, [card], asks_to_decide=True)
        posting.post_in_bulk(records, Change([asked]))
    slack.fail("chat.postMessage", "invalid_blocks")

    monkeypatch.setattr(pacing.Pacing, "room_for_bulk", lambda *_: 1)
    slack.settle()

    assert [x.channel for x in slack.messages[:2]] == ["DUE008", "DUE008"]
    assert "leave_approve" in slack.messages[1].buttons


def test_bulk_stops_short_of_the_workspaces_limit(slack, sample, monkeypatch):
    monkeypatch.setitem(pacing.BULK_IN_A_WINDOW, pacing.POST, 6)
    slack.rate_limits, slack.workspace_posts = True, (12, 60)
    queue_notices(sample, [f"E{n:03}" for n in range(1, 17)])
    wait_for(lambda: len(slack.messages) >= 6)

    slack.ask("E017", "hello", settle=False)

    wait_for(lambda: slack.dm("E017").messages)
    assert not slack.refused


def test_when_the_workspaces_limit_is_hit_every_channel_waits(slack, sample):
    slack.rate_limits, slack.workspace_posts = True, (1, 60)

    queue_notices(sample, [f"E{n:03}" for n in range(1, 17)])
    wait_for(lambda: len(slack.refused) >= 2)
    time.sleep(0.5)

    assert len(slack.refused) <= 6  # Those that were on their way, and not one for each person.


def test_a_card_that_changes_again_while_it_waits_is_redrawn_once(slack, sample, monkeypatch):
    draft = sample.draft("E009", "2026-07-06")
    slack.send(slack.clicking("E009", "leave_confirm", draft))
    monkeypatch.setitem(pacing.BULK_IN_A_WINDOW, pacing.REDRAW, 0)
    for _ in range(3):
        with sample.home.write() as records:
            posting.post_in_bulk(records, Change(redraw=[Subject("leave", draft)]))

    slack.click("E008", slack.dm("E008").last, "leave_approve")

    assert "Approved" in slack.dm("E008").last.text
    assert [method for method, _ in slack.calls].count("chat.update") == 1


def test_what_is_too_much_for_one_click_follows_soon(start_bot, workspace, sample, monkeypatch):
    monkeypatch.setattr(delegating, "HANDED_ON_AT_ONCE", 1)
    monkeypatch.setattr(posting, "REDRAWN_AT_ONCE", 1)
    server, slack = start_bot(), workspace
    for day in ("2026-07-06", "2026-07-07", "2026-07-08"):
        slack.send(slack.clicking("E009", "leave_confirm", sample.draft("E009", day)))
    dates = {"start": "2026-06-15", "end": "2026-06-19"}
    drafted = sample.act("E008", "delegation_write", employee_id="E012", **dates)
    delegation = drafted.notices[0].subjects[0].id

    def to_decide():
        server.housekeeping.soon()
        return sum("leave_approve" in card.buttons for card in slack.dm("E012").messages)

    slack.send(slack.clicking("E008", "delegation_confirm", delegation))
    wait_for(lambda: to_decide() >= 3)
    slack.send(slack.clicking("E008", "delegation_end", delegation))
    wait_for(lambda: to_decide() == 0)
