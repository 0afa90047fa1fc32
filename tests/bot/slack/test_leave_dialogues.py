import json

import icalendar

from tests.support.http import wait_for
from tests.support.model import call, say


def drafted(
    slack, claude, who="E009", start="2026-07-06", end="2026-07-07", leave_type="annual", **more
):
    claude.will(
        call("request_leave", leave_type=leave_type, start=start, end=end, **more),
        say("Please confirm."),
    )
    return slack.ask(who, "book it, please").last


def test_a_sentence_and_two_clicks_make_approved_leave(slack, claude, sample):
    card = drafted(
        slack, claude, start="2026-12-24", end="2027-01-04", note="<!here> see evil.example"
    )
    assert "Thu 24 Dec – Mon 4 Jan 2027" in card.text
    assert "(5 days)\nNot counted: 3 public holidays" in card.text
    assert "Left after this (2026)\n*15.5 days*\nThis uses 4 days." in card.text
    assert "Left after this (2027)\n*32 days*\nThis uses 1 day." in card.text
    assert "Imogen Harker will decide" in card.text
    assert not slack.dm("E008").messages

    slack.click("E009", card, "leave_confirm")
    theirs = slack.dm("E008").last
    assert "Left after this (2026)\n*15.5 days*" in theirs.text
    assert "&lt;!here&gt; see evil.\u2060example" in theirs.text
    assert "leave_confirm" not in card.buttons

    slack.click("E008", theirs, "leave_approve")
    assert "by Imogen Harker" in slack.dm("E009").last.text
    assert all("Approved: " in copy.text for copy in (card, theirs))
    assert "Please confirm." not in card.text
    assert sample.left("E009") == 15.5

    slack.fill("E009", card, "leave_cancel")
    assert "Cancelled" in theirs.text
    assert sample.left("E009") == 19.5


def test_a_draft_from_a_channel_has_its_buttons_only_in_the_direct_message(slack, claude):
    claude.will(
        call(
            "request_leave",
            leave_type="特休",
            start="2026-06-24",
            end="2026-06-24",
            part="afternoon",
        ),
        say("請確認。"),
    )

    thread = slack.mention("E002", "下週三下午請半天")

    assert "6月24日" not in thread.public_text
    assert "6月24日（三）下午" in thread.text_for("E002")
    assert not any(message.buttons for message in thread.messages)
    slack.click("E002", slack.dm("E002").last, "leave_confirm")
    theirs = slack.dm("E001").last
    assert "王怡君" not in theirs.text
    assert theirs.buttons["leave_offer"]["text"]["text"] == "協商改期…"


def test_declining_takes_one_click_and_a_reason_may_follow(slack, claude):
    slack.click(
        "E009", drafted(slack, claude, start="2026-06-22", end="2026-06-22"), "leave_confirm"
    )
    theirs = slack.dm("E008").last
    assert "Also off: Freya Lindqvist (Mon 22 Jun)" in theirs.text

    slack.click("E008", theirs, "leave_decline")
    assert "Declined" in slack.dm("E009").last.text
    slack.fill("E008", theirs, "leave_reason", reason="Launch week")

    assert "Reason: Launch week" in slack.dm("E009").last.text


def test_clicks_at_once_and_by_the_wrong_people_give_one_outcome(slack, claude, sample):
    card = drafted(slack, claude)
    leave_id = card.buttons["leave_confirm"]["value"]
    slack.click("E010", card, "leave_confirm")
    assert "Only the person who asked" in slack.dm("E010").last.text
    slack.click("E009", card, "leave_confirm")

    for who in ("E009", "E010", "E001", "NOBODY"):
        slack.send(slack.clicking(who, "leave_approve", leave_id))
    slack.send(slack.clicking("E008", "leave_approve", "1 OR 1=1"))
    assert sample.leave(leave_id).status == "pending"

    for who, action in [("E008", "leave_approve"), ("E011", "leave_decline")] * 2:
        slack.send(slack.clicking(who, action, leave_id), settle=False)
    slack.settle()

    decisions = [
        row
        for row in sample.export("audit")
        if row["action"] in ("leave_approved", "leave_declined")
    ]
    assert len(decisions) == 1


def test_a_waiting_request_follows_a_change_of_manager(slack, claude, sample):
    slack.click("E009", drafted(slack, claude), "leave_confirm")
    old = slack.dm("E008").last
    leave_id = old.buttons["leave_approve"]["value"]

    sample.load("employees", "employee_id,manager_id\nE009,E014")
    wait_for(lambda: slack.dm("E014").messages and not old.buttons)

    assert "Tariq" not in old.text
    slack.send(slack.clicking("E008", "leave_approve", leave_id))
    assert "not yours to decide" in slack.dm("E008").last.text
    slack.click("E014", slack.dm("E014").last, "leave_approve")
    assert sample.leave(leave_id).decided_by == "E014"


def test_with_a_manager_who_is_not_in_slack_it_goes_to_hr(workspace, start_bot, claude):
    del workspace.users["UE008"]
    start_bot()

    workspace.click("E009", drafted(workspace, claude), "leave_confirm")

    assert all("leave_approve" in workspace.dm(who).last.buttons for who in ("E004", "E011"))


def test_the_home_tab_does_it_all_with_no_model(slack, claude):
    home = slack.home("E009")
    assert "19.5 days left" in home.text
    assert "hr_record" not in home.buttons

    error = slack.fill("E009", home, "leave_request", start="2026-07-01", end="2026-09-01")
    assert "more than is available" in error
    slack.fill("E009", home, "leave_request", start="2026-07-06", part="hours", hours="2")
    slack.confirm("E009")
    slack.click("E008", slack.home("E008"), "leave_approve")

    assert "Needs you" not in json.dumps(slack.homes["UE008"])
    assert "19 days 2 hours left" in slack.home("E009").text
    slack.fill("E009", slack.home("E009"), "leave_cancel")
    assert "19 days 4 hours left" in json.dumps(slack.homes["UE009"])
    assert not claude.requests


def test_hr_records_shortens_and_cancels_leave_and_adds_a_day_off(slack, sample):
    home = slack.home("E011")
    slack.fill(
        "E011",
        home,
        "hr_record",
        person="UE002",
        start="2026-07-06",
        end="2026-07-10",
        reason="By phone",
    )
    slack.confirm("E011")
    assert sample.left("E002") == 4

    slack.fill("E011", home, "hr_day_off", office="taipei", day="2026-07-07", name="Typhoon")
    slack.confirm("E011")
    assert sample.left("E002") == 5
    assert "Typhoon" in slack.dm("E002").last.text

    slack.fill("E011", home, "hr_find", employee_id="E002")
    slack.fill("E011", slack.dm("E011").last, "hr_shorten", end="2026-07-08", reason="Came back")
    assert sample.left("E002") == 7
    slack.fill("E011", slack.dm("E011").last, "hr_cancel", reason="Mistake")
    assert sample.left("E002") == 9

    values = {"office": {"office": {"value": "taipei"}}, "day": {"day": {"value": "2026-07-20"}}}
    assert slack.submit("E009", "hr_day_off", "-", values) == "Only HR can do that."


def test_hr_gets_a_batch_as_a_file_and_marks_it_as_entered(slack, sample):
    sample.take("E009", "2026-07-06", approver="E008")

    slack.click("E011", slack.home("E011"), "batch_send")
    assert b"E009,annual,2026-07-06,2026-07-06,approved" in slack.uploads[0]
    slack.click("E011", slack.dm("E011").last, "batch_entered")

    assert "Marked as entered" in slack.dm("E011").last.text
    assert "batch_send" not in slack.home("E011").buttons


def calendar_events(content):
    return [
        (
            str(event["uid"]),
            str(event["summary"]),
            str(event["status"]),
            str(event.start),
            str(event.end),
        )
        for event in icalendar.Calendar.from_ical(content).walk("VEVENT")
    ]


def test_leave_is_covered_delegated_and_changed_and_the_calendar_follows(slack, claude, sample):
    claude.will(call("delegate_approvals", start="2026-06-15", end="2026-06-19"), say("請確認。"))
    slack.click("E001", slack.ask("E001", "這週請 <@UE006> 代簽").last, "delegation_confirm")
    dates = {
        "start": "2026-07-06",
        "end": "2026-07-08",
        "start_time": "14:00",
        "end_time": "midday",
    }
    claude.will(call("request_leave", leave_type="事假", **dates), say("請確認。"))
    card = slack.ask("E002", "7/6 下午 2 點請到 7/8 中午，代理人是 <@UE005>").last
    assert "7月6日（一）14:00" in card.text
    slack.click("E002", card, "leave_confirm")
    assert "還沒核准" in slack.dm("E005").last.text

    slack.click("E006", slack.dm("E006").last, "leave_approve")
    assert "8日（三）" in slack.dm("E005").text
    assert "事假" not in slack.dm("E005").public_text
    ((uid, *event),) = calendar_events(slack.uploads[-1])
    assert event == [
        "休假",
        "CONFIRMED",
        "2026-07-06 06:00:00+00:00",
        "2026-07-08 04:00:00+00:00",
    ]

    claude.will(call("change_leave", start="2026-07-07", end="2026-07-07"), say("請確認。"))
    slack.click("E002", slack.ask("E002", "7/7 我要銷假").last, "leave_confirm")
    assert "已銷假：7月7日" in card.text
    assert "請假日期有變更" in slack.dm("E005").last.text
    first, second = calendar_events(slack.uploads[-1])
    assert (first[0], first[4]) == (uid, "2026-07-06 10:00:00+00:00")

    slack.fill("E002", card, "leave_cancel")
    ended = [(each[0], each[2]) for file in slack.uploads[-2:] for each in calendar_events(file)]
    assert ended == [(uid, "CANCELLED"), (second[0], "CANCELLED")]
    assert "不用代理" in slack.dm("E005").last.text

    claude.will(
        call("log_absence", leave_type="sick", start="2026-06-15", end="2026-06-15"),
        say("請確認。"),
    )
    slack.click("E001", slack.ask("E001", "<@UE002> 來電請病假").last, "leave_confirm")
    slack.fill("E002", slack.dm("E002").last, "leave_move", has_times="yes", end_time="midday")
    slack.confirm("E002")
    assert "到 中午 為止" in slack.dm("E001").last.text
    slack.fill("E001", slack.home("E001"), "delegation_end")
    assert "提前結束" in slack.dm("E006").last.text


def test_who_is_out_is_posted_once_and_only_where_slack_says_that_it_is_safe(
    workspace, start_bot, sample, monkeypatch
):
    monkeypatch.setattr("bot.jobs.schedule.TICK", 0.05)
    start_bot()
    slack = workspace

    def set_up(channel, every="day"):
        slack.fill(
            "E008", slack.home("E008"), "away_post_write", channel=channel, every=every, hour="0"
        )

    def refused(why):
        wait_for(lambda: why in slack.dm("E008").last.text)

    def posts():
        return [message for message in slack.messages if message.channel.startswith("C")]

    def comes(day):
        sample.on(day)
        wait_for(lambda: (day,) in sample.sql("SELECT last_day FROM away_posts"))

    team = slack.add_channel("CTEAM")
    slack.add_channel("CPARTNER", is_ext_shared=True, is_shared=True)
    assert "away_post_write" not in slack.home("E009").buttons
    slack.scopes.remove("channels:read")
    set_up("CTEAM")
    refused("channels:read")
    slack.scopes.add("channels:read")
    set_up("CPARTNER")
    refused("is shared with another organisation, or")

    set_up("CTEAM")
    comes("2026-06-15")
    assert not posts()
    comes("2026-06-22")
    wait_for(posts)
    set_up("CTEAM", every="week")
    wait_for(lambda: sample.sql("SELECT 1 FROM away_posts WHERE status = 'on'"))

    team["is_pending_ext_shared"] = True
    sample.take("E009", "2026-06-30", approver="E008")
    sample.on("2026-06-29")
    refused("is shared with another organisation, or")
    assert [post.text for post in posts()] == ["*Who is out: Mon 22 Jun*\nFreya Lindqvist"]
