"""The forms for leave, and the questions before what cannot be taken back."""

import pytest

from tests.support.http import wait_for
from tests.support.slack_rules import options_of

WEEK = {"start": "2026-07-06", "end": "2026-07-10"}


def asked_for(window):
    return [block["label"]["text"] for block in window.inputs]


def types_in(window):
    [block] = [block for block in window.inputs if block["block_id"] == "leave_type"]
    return {each["value"]: each["text"]["text"] for each in options_of(block["element"])}


def its_button(window):
    return window.sent["submit"]["text"]


def opened(slack, who, action_id, value):
    before = len(slack.modals)
    slack.send(slack.clicking(who, action_id, value))
    wait_for(lambda: slack.modals[before:])
    return slack.window(who)


def test_request_leave_is_short_and_gives_only_the_balances_that_help(slack, sample):
    sample.snapshot("E009", 8, as_of="2026-06-15", leave_type="sick")
    assert sample.left("E009", "sick") == 8

    form = slack.open("E009", slack.home("E009"), "leave_request")

    assert asked_for(form) == [
        "Leave type",
        "First day",
        "Last day",
        "Whole or part days",
        "Repeat",
        "Stand-in",
        "Note",
    ]
    assert its_button(form) == "Review request"
    types = types_in(form)
    assert types["annual"] == "Annual leave · 19.5 days left"
    assert (types["sick"], types["unpaid"]) == ("Sick leave", "Unpaid leave")


def test_a_manager_who_logs_leave_is_shown_no_balance(slack):
    form = slack.open("E008", slack.home("E008"), "leave_log")

    assert types_in(form)["annual"] == "Annual leave"


@pytest.mark.parametrize(
    ("chosen", "released", "cost"),
    [
        ({"part": "morning"}, {"part": "morning"}, 0.5),
        ({"part": "hours", "hours": "2"}, {"part": "day", "hours": "2"}, 0.25),
        ({"part": "times", "end_time": "10:00"}, {"part": "day", "end_time": "10:00"}, 0.125),
    ],
)
def test_a_choice_reveals_its_fields_and_the_released_form_still_works(
    slack, sample, chosen, released, cost
):
    both = {"leave_type": "annual", "start": "2026-07-06", "stand_in": "UE010"}
    slack.fill("E009", slack.home("E009"), "leave_request", has_stand_in="yes", **both, **chosen)
    values = {name: {name: {"value": value}} for name, value in (both | released).items()}
    slack.submit("E009", "leave_request", "-", values)

    drafts = [sample.leave(x) for (x,) in sample.sql("SELECT id FROM leave WHERE status = 'draft'")]
    assert [(draft.cost, draft.stand_in) for draft in drafts] == [(cost, "E010")] * 2


def test_hours_that_are_not_hours_are_refused_in_the_form(slack):
    entries = {"start": "2026-07-06", "part": "hours", "hours": "1 day"}

    assert "number of hours" in slack.fill("E009", slack.home("E009"), "leave_request", **entries)


@pytest.mark.parametrize(
    ("who", "action_id", "title", "button"),
    [
        ("E009", "leave_move", "*Annual leave*", "Review change"),
        ("E009", "leave_give_back", "*Annual leave*", "Review change"),
        ("E011", "hr_shorten", "*Tariq Osei: Annual leave*", "Shorten leave"),
        ("E011", "hr_cancel", "*Tariq Osei: Annual leave*", "Cancel leave"),
    ],
)
def test_a_form_says_which_leave_it_is_about_and_only_to_those_who_may_use_it(
    slack, sample, who, action_id, title, button
):
    leave_id = sample.take("E009", *WEEK.values(), approver="E008")

    form = opened(slack, who, action_id, leave_id)

    assert f"{title} · Mon 6 – Fri 10 Jul · 5 days" in form.text
    assert its_button(form) == button
    assert "Jul" not in opened(slack, "E008", action_id, leave_id).text
    assert "Aug" not in opened(slack, "E011", action_id, sample.draft("E009", "2026-08-03")).text


def test_hr_sees_the_cost_before_leave_is_recorded(slack, sample):
    slack.fill("E011", slack.home("E011"), "hr_record", person="UE009", reason="Phoned", **WEEK)

    review = slack.window("E011")
    assert "5 days" in review.text and "14.5 days" in review.text
    assert its_button(review) == "Record leave"
    assert sample.left("E009") == 19.5 and not slack.dm("E009").messages

    slack.confirm("E011")
    assert sample.left("E009") == 14.5


def test_a_day_off_says_first_how_many_requests_it_will_recount(slack, sample):
    sample.take("E009", *WEEK.values(), approver="E011")
    sample.request("E010", "2026-07-07")
    sample.take("E013", *WEEK.values(), approver="E011", leave_type="paternity")
    sample.take("E002", *WEEK.values(), approver="E011")
    with_a_gap = sample.take("E008", *WEEK.values(), approver="E011")
    change = sample.act("E008", "leave_give_back", with_a_gap, start="2026-07-07")
    sample.act("E008", "leave_confirm", change.notices[0].subjects[0].id)

    day_off = {"office": "london", "day": "2026-07-07", "name": "Storm"}
    slack.fill("E011", slack.home("E011"), "hr_day_off", **day_off)
    assert "Requests to recount: 2." in slack.window("E011").text
    assert not sample.sql("SELECT * FROM days_off")

    slack.confirm("E011")
    card = slack.dm("E011").last
    assert "Requests recounted: 2." in card.text

    assert "working day again" in slack.open("E011", card, "hr_day_off_undo").text
    assert sample.sql("SELECT * FROM days_off")
    slack.confirm("E011")
    assert not sample.sql("SELECT * FROM days_off")


def test_a_delegation_is_reviewed_in_its_form_and_asks_before_it_ends(slack, sample):
    slack.fill("E008", slack.home("E008"), "delegation_write", person="UE012", end="2026-06-19")
    assert "Not passed on yet" in slack.window("E008").text
    slack.confirm("E008")
    theirs = slack.dm("E012").last
    assert "You decide requests for Imogen Harker" in theirs.text

    question = slack.open("E008", slack.home("E008"), "delegation_end")
    assert "come back to you" in question.text
    assert sample.sql("SELECT status FROM delegations") == [("confirmed",)]

    slack.confirm("E008")
    assert "Ended" in theirs.text


def test_a_post_of_who_is_out_asks_before_it_stops(slack, sample):
    slack.add_channel("CTEAM")
    slack.fill("E008", slack.home("E008"), "away_post_write", channel="CTEAM")

    question = slack.open("E008", slack.home("E008"), "away_post_stop")
    assert its_button(question) == "Stop posting"
    assert sample.sql("SELECT status FROM away_posts") != [("stopped",)]

    slack.confirm("E008")
    assert sample.sql("SELECT status FROM away_posts") == [("stopped",)]
