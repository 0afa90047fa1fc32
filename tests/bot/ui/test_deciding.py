"""What a manager is shown and can do: the team, busy periods, other dates, and Undo."""

import pytest

from bot.ui.cards import Subject
from data.language.words import Refusal, say
from tests.support.company import told

TUESDAY, WEDNESDAY = "2026-07-07", "2026-07-08"


def said(change):
    return " ".join(say(notice.text, "en") for notice in change.notices if notice.text)


def rows(batch):
    return [(row["status"], row["start"], row["end"], row["amount"]) for row in batch.rows]


def test_a_card_follows_the_rest_of_the_team(company):
    ann = company.request("ann", TUESDAY)
    assert "3 of 3" not in company.card("boss", ann)[0]
    assert "Team in, if approved\n2 of 3" in company.card("boss", ann)[0]
    pat = company.draft("pat", TUESDAY)

    assert Subject("leave", ann) in company.act("pat", "leave_confirm", pat).redraw
    assert "Also asking: Pat Part" in company.card("boss", ann)[0]
    assert Subject("leave", ann) in company.act("boss", "leave_approve", pat).redraw
    text, _ = company.card("boss", ann)
    assert "Also off: Pat Part" in text and "1 of 3" in text and "Also asking" not in text
    assert Subject("leave", ann) in company.act("pat", "leave_cancel", pat).redraw
    assert "Pat" not in company.card("boss", ann)[0] + company.card("ann", ann)[0]


def test_the_chores_redraw_the_cards_that_a_click_had_no_time_for(company, monkeypatch):
    ann = company.request("ann", TUESDAY)
    company.chores()
    monkeypatch.setattr("bot.ui.leave.team_cover.REDRAWN_AT_ONCE", 0)
    company.request("mei", TUESDAY)

    assert Subject("leave", ann) in company.chores().redraw
    assert not company.chores().redraw


def test_leave_on_other_days_redraws_nothing(company):
    ann = company.request("ann", TUESDAY)
    pat = company.request("pat", WEDNESDAY)

    assert Subject("leave", ann) not in company.act("boss", "leave_approve", pat).redraw
    assert company.act("boss", "leave_approve", ann).aside is None


def test_a_request_that_waits_for_hr_is_not_named_to_the_manager(company):
    ann = company.request("ann", TUESDAY)
    company.request("pat", TUESDAY, leave_type="maternity")

    assert "Pat" not in company.card("boss", ann)[0]
    assert "Also asking: Pat Part" in company.card("hr", ann)[0]


def test_a_press_on_a_card_that_is_out_of_date_only_warns(company):
    ann = company.request("ann", TUESDAY)
    company.history(f"pat,annual,{TUESDAY},{TUESDAY},approved,,")

    first = company.act("boss", "leave_approve", ann)

    assert "Not approved yet" in said(first) and "Also off: Pat Part" in said(first)
    assert (told(first), company.leave(ann).status) == (["boss"], "pending")
    assert company.act("boss", "leave_approve", ann).aside is None
    assert company.leave(ann).status == "approved"


def test_a_press_on_a_card_that_was_redrawn_approves_and_says_what_changed(company):
    ann = company.request("ann", TUESDAY)
    company.history(f"pat,annual,{TUESDAY},{TUESDAY},approved,,")
    assert Subject("leave", ann) in company.chores().redraw

    done = company.act("boss", "leave_approve", ann)

    assert "Also off: Pat Part" in str(done.aside) and company.leave(ann).status == "approved"


def test_busy_dates_warn_both_sides_and_never_block(company):
    company.act("top", "busy_write", start=TUESDAY, end=WEDNESDAY, name="Audit")
    leave = company.draft("ann", "2026-07-06", TUESDAY)

    assert "Busy period, Tue 7" in company.card("ann", leave)[0]
    company.act("ann", "leave_confirm", leave)
    assert "(Audit)" in company.card("boss", leave)[0]
    company.act("boss", "leave_approve", leave)
    assert "Busy" not in company.card("ann", company.draft("ann", "2026-07-09"))[0]


@pytest.mark.parametrize(
    ("who", "leave_type"), [("ann", "sick"), ("ann", "maternity"), ("mei", "marriage")]
)
def test_nothing_is_said_of_a_busy_period_for_leave_that_cannot_be_refused(
    company, who, leave_type
):
    company.act("hr", "busy_write", covers="company", start=TUESDAY)
    company.act("boss", "busy_write", start=TUESDAY, fewest="3")

    text, _ = company.card(who, company.draft(who, TUESDAY, leave_type=leave_type))

    assert "Busy" not in text and "team needs" not in text


def test_the_fewest_in_counts_those_who_do_not_work_that_day(company):
    [marked] = company.act("boss", "busy_write", start="2026-06-15", fewest="2").notices[0].subjects

    assert "team needs" not in company.card("ann", company.draft("ann", WEDNESDAY))[0]
    thursday = company.request("ann", "2026-07-09")
    assert (
        "Only 1 would be in on Thu 9 Jul, and the team needs 2" in company.card("boss", thursday)[0]
    )
    with pytest.raises(Refusal):
        company.act("top", "busy_remove", marked.id)
    company.act("boss", "busy_remove", marked.id)
    assert Subject("leave", thursday) in company.chores().redraw
    assert "team needs" not in company.card("boss", thursday)[0]


def test_only_hr_marks_an_office_or_another_team(company):
    for who, fields in (
        ("ann", {}),
        ("boss", {"covers": "office:london"}),
        ("boss", {"covers": "manager", "employee_id": "top"}),
    ):
        with pytest.raises(Refusal):
            company.act(who, "busy_write", start=TUESDAY, **fields)
    company.act("hr", "busy_write", covers="office:london", start=TUESDAY)

    assert "Busy" in company.card("ann", company.draft("ann", TUESDAY))[0]
    assert "Busy" not in company.card("mei", company.draft("mei", TUESDAY))[0]


def test_a_refusal_and_its_reason_are_one_message(company):
    one, other = company.request("ann", TUESDAY), company.request("ann", "2026-07-14")

    assert told(company.act("boss", "leave_decline_why", one, reason="The audit")) == ["ann"]
    assert told(company.act("boss", "leave_decline", other)) == ["ann"]
    assert told(company.act("boss", "leave_reason", other, reason="The audit")) == []
    assert all("Reason: The audit" in company.card("ann", leave)[0] for leave in (one, other))


def test_other_dates_are_accepted_with_one_press(company):
    company.snapshot("ann", 10)
    leave = company.request("ann", TUESDAY, WEDNESDAY)

    offered = company.act("boss", "leave_offer", leave, start="2026-07-14", end="2026-07-16")

    text, buttons = company.card("ann", leave)
    assert told(offered) == ["ann"] and "Bo Boss offers other dates" in text
    assert "leave_accept" in buttons and "leave_accept" not in company.card("boss", leave)[1]
    for who in ("boss", "pat", "hr"):
        with pytest.raises(Refusal):
            company.act(who, "leave_accept", leave)
    assert told(company.act("ann", "leave_accept", leave)) == ["boss"]
    assert (company.leave(leave).decided_by, company.left("ann")) == ("boss", 7)
    assert rows(company.batch()) == [("approved", "2026-07-14", "2026-07-16", 3)]


def test_an_offer_is_no_approval_once_the_decision_is_someone_elses(company):
    leave = company.request("ann", TUESDAY)
    company.act("boss", "leave_offer", leave, start="2026-07-14")
    company.load("employees", "employee_id,manager_id\nann,ned")

    assert told(company.act("ann", "leave_accept", leave)) == ["ned"]
    assert (company.leave(leave).status, str(company.leave(leave).start)) == (
        "pending",
        "2026-07-14",
    )


def test_an_offer_does_not_tell_of_leave_that_waits_for_hr(company):
    company.request("ann", "2026-07-14", leave_type="maternity")
    leave = company.request("ann", TUESDAY)

    company.act("boss", "leave_offer", leave, start="2026-07-14")

    with pytest.raises(Refusal, match="overlaps"):
        company.act("ann", "leave_accept", leave)


@pytest.mark.parametrize("press", ["leave_decline", "leave_offer"])
def test_asking_to_reschedule_keeps_the_request_open(company, press):
    leave = company.request("mei", TUESDAY)

    assert told(company.act("boss", press, leave, reason="可以改週四嗎")) == ["mei"]

    assert "asks you to reschedule" in company.card("mei", leave)[0]
    assert told(company.act("mei", "leave_keep_dates", leave)) == ["boss"]
    company.act("boss", "leave_approve", leave)
    assert "週四" not in company.card("mei", leave)[0]


@pytest.mark.parametrize("press", ["leave_approve", "leave_decline"])
def test_only_whoever_decided_can_undo_it_and_only_once(company, press):
    leave = company.request("ann", TUESDAY)
    company.act("boss", press, leave)
    for who in ("ann", "hr", "top"):
        assert "leave_undo" not in company.card(who, leave)[1]
        with pytest.raises(Refusal, match="Only whoever did that"):
            company.act(who, "leave_undo", leave)

    assert told(company.act("boss", "leave_undo", leave)) == ["ann"]

    assert company.leave(leave).status == "pending" and company.batch() is None
    with pytest.raises(Refusal):
        company.act("boss", "leave_undo", leave)
    company.act("boss", "leave_approve", leave)
    assert rows(company.batch()) == [("approved", TUESDAY, TUESDAY, 1)]


def test_undo_is_gone_after_ten_minutes(company):
    leave = company.take("ann", TUESDAY)
    company.later = 590
    assert "leave_undo" in company.card("boss", leave)[1]

    company.later = 610

    with pytest.raises(Refusal, match="within 10 minutes"):
        company.act("boss", "leave_undo", leave)
    assert company.chores().redraw == [Subject("leave", leave)]
    assert company.sql("SELECT * FROM undoable") == []


@pytest.mark.parametrize("is_marked", [True, False])
def test_an_approval_that_is_in_a_batch_is_cancelled_there_and_waits_afresh(company, is_marked):
    company.snapshot("ann", 10)
    leave = company.take("ann", TUESDAY)
    batch = company.batch()
    if is_marked:
        company.mark_entered(batch)

    undone = company.act("boss", "leave_undo", leave)

    company.mark_entered(batch)
    assert told(undone) == ["boss", "ann"]
    assert rows(company.batch()) == [("cancelled", TUESDAY, TUESDAY, 1)]
    assert (company.left("ann"), company.balance("ann")["pending"]) == (10, 1)
    company.act("boss", "leave_approve", undone.notices[0].subjects[0].id)
    assert company.left("ann") == 9


@pytest.mark.parametrize("is_removed", [True, False])
def test_a_cancellation_is_undone_whether_or_not_the_hr_system_has_it(company, is_removed):
    leave = company.take("ann", TUESDAY)
    company.enter_everything()
    company.act("ann", "leave_cancel", leave)
    if is_removed:
        company.enter_everything()

    assert told(company.act("ann", "leave_undo", leave)) == ["boss"]

    batch = company.batch()
    assert (batch and rows(batch)) == ([("approved", TUESDAY, TUESDAY, 1)] if is_removed else None)
    assert (company.leave(leave).status, company.leave(leave).decided_by) == ("approved", "boss")


def test_a_cancellation_is_not_undone_over_newer_leave(company):
    leave = company.take("ann", TUESDAY)
    company.act("ann", "leave_cancel", leave)
    company.request("ann", TUESDAY, leave_type="unpaid")

    with pytest.raises(Refusal, match="other leave has changed"):
        company.act("ann", "leave_undo", leave)


def test_undoing_sickness_on_holiday_takes_the_holiday_again(company):
    company.snapshot("ann", 10)
    company.take("ann", TUESDAY, WEDNESDAY)
    sick = company.take("ann", TUESDAY, leave_type="sick", approver="hr")
    assert company.left("ann") == 9

    undone = company.act("hr", "leave_undo", sick)

    assert (company.left("ann"), told(undone)) == (8, ["ann", "boss", "hr2"])
    assert "sick" not in said(undone).lower()


def test_every_friday_is_one_request_and_any_one_can_be_given_back(company):
    company.snapshot("ann", 10)
    leave = company.take("ann", "2026-07-01", "2026-07-31", some_weekdays="yes", on_4="yes")
    assert "each Fri" in company.card("boss", leave)[0] and company.left("ann") == 5
    company.take("ann", "2026-07-06")
    company.enter_everything()

    change = company.act("ann", "leave_give_back", leave, start="2026-07-17").notices[0].subjects[0]
    company.act("ann", "leave_confirm", change.id)

    company.chores()
    assert company.left("ann") == 5
    assert rows(company.batch()) == [("cancelled", "2026-07-17", "2026-07-17", 1)]
    company.enter_everything()
    company.act("ann", "leave_cancel", leave)
    assert [start[-2:] for _, start, _, _ in rows(company.batch())] == ["03", "10", "24", "31"]


def test_fridays_stay_fridays_when_they_are_moved(company):
    leave = company.request("ann", "2026-07-01", "2026-07-17", on_4="yes")

    moved = company.act("ann", "leave_move", leave, start="2026-07-08", end="2026-07-31")
    company.act("ann", "leave_confirm", moved.notices[0].subjects[0].id)
    company.chores()
    company.act("boss", "leave_approve", leave)

    assert [day.on.day for day in company.leave(leave).kept] == [10, 17, 24, 31]


@pytest.mark.parametrize(("starts", "needs_hr"), [("2026-07-13", True), ("2026-07-14", False)])
def test_adjacent_requests_count_together_towards_a_second_approval(company, starts, needs_hr):
    company.configure("# second_approval_over_days = 10", "second_approval_over_days = 5")
    company.take("ann", "2026-07-08", "2026-07-10")

    second = company.take("ann", starts, "2026-07-16")

    assert company.leave(second).status == ("pending" if needs_hr else "approved")


def test_the_tool_drafts_fridays_and_leaves_out_a_holiday(company):
    dates = {"start": "2026-12-01", "end": "2026-12-31", "only_on": ["Fri"]}

    drafted = company.tool("ann", "request_leave", leave_type="annual", **dates)

    assert (drafted["days"], drafted["dates"]) == (3, ["2026-12-04", "2026-12-11", "2026-12-18"])
    none = {"start": TUESDAY, "end": WEDNESDAY, "only_on": ["Fri"], "leave_type": "annual"}
    assert "None of those dates" in company.result("ann", "request_leave", **none).text


@pytest.mark.parametrize("since", ["sickness", "a change"])
def test_an_approval_is_not_undone_under_a_request_that_waits_on_it(company, since):
    leave = company.take("ann", TUESDAY, WEDNESDAY)
    if since == "sickness":
        company.request("ann", TUESDAY, leave_type="sick")
    else:
        moved = company.act("ann", "leave_move", leave, start="2026-08-04", end="2026-08-05")
        company.act("ann", "leave_confirm", moved.notices[0].subjects[0].id)

    with pytest.raises(Refusal, match="other leave has changed"):
        company.act("boss", "leave_undo", leave)


def test_a_cancelled_holiday_comes_back_whole_though_sickness_waits_on_it(company):
    leave = company.take("ann", TUESDAY, WEDNESDAY)
    company.act("boss", "leave_reason", leave, reason="If the handover is done")
    company.request("ann", TUESDAY, leave_type="sick")
    company.act("ann", "leave_cancel", leave)

    company.act("ann", "leave_undo", leave)

    assert (company.leave(leave).cost, company.leave(leave).reason) == (
        2,
        "If the handover is done",
    )


def test_an_offer_from_whoever_it_was_passed_up_to_is_their_approval(company):
    leave = company.request("ann", TUESDAY)
    company.on("2026-07-06")
    company.chores()
    company.act("top", "leave_offer", leave, start="2026-07-14")

    assert told(company.act("ann", "leave_accept", leave)) == ["top", "boss"]
    assert company.leave(leave).decided_by == "top"


def test_new_dates_at_the_second_approval_go_to_the_manager_first(company):
    company.configure("# second_approval_over_days = 10", "second_approval_over_days = 1")
    leave = company.take("ann", TUESDAY, WEDNESDAY)
    company.act("hr", "leave_offer", leave, start="2026-08-03", end="2026-08-07")

    company.act("ann", "leave_accept", leave)

    assert (company.leave(leave).asked, company.leave(leave).first_approved_by) == (("boss",), None)


def test_an_offer_is_as_long_as_the_request_and_its_card_counts_the_new_dates(company):
    company.snapshot("ann", 10)
    company.take("pat", "2026-09-01")
    leave = company.request("ann", "2026-07-06", "2026-07-08")
    for start, why in (("2026-06-01", "have passed"), ("2026-07-06", "they asked for")):
        with pytest.raises(Refusal, match=why):
            company.act("boss", "leave_offer", leave, start=start)

    company.act("boss", "leave_offer", leave, start="2026-08-28")  # Before a bank holiday.

    text, _ = company.card("boss", leave)
    assert "Fri 28 Aug – Wed 2 Sep (3 days)" in text and "Also off: Pat Part" in text
    company.act("ann", "leave_accept", leave)
    assert company.left("ann") == 7


@pytest.mark.parametrize(
    ("asked", "offered", "days"),
    [
        ({"end": "2026-07-10"}, {"start": "2026-07-07", "end": "2026-07-13"}, 4),
        ({"end": "2026-07-22", "on_2": "yes"}, {"start": "2026-07-07", "end": "2026-07-29"}, 4),
        (
            {"end": "2026-07-29", "on_0": "yes", "on_2": "yes"},
            {"start": "2026-07-08", "end": "2026-07-15"},
            2,
        ),
    ],
)
def test_an_offers_card_counts_what_accepting_it_books(company, asked, offered, days):
    leave = company.request("ann", "2026-07-06", **asked)
    change = company.act("ann", "leave_give_back", leave, start=WEDNESDAY).notices[0].subjects[0]
    company.act("ann", "leave_confirm", change.id)
    company.act("boss", "leave_offer", leave, **offered)
    text, _ = company.card("ann", leave)

    company.act("ann", "leave_accept", leave)

    assert company.leave(leave).cost == days
    assert f"({days} days)" in text


def test_an_offer_of_a_day_that_has_since_closed_can_still_be_turned_down(company):
    leave = company.request("ann", TUESDAY)
    company.act("boss", "leave_offer", leave, start="2026-07-14")
    company.act("hr", "hr_day_off", office="london", day="2026-07-14", name="Flood")

    assert "leave_keep_dates" in company.card("ann", leave)[1]
    with pytest.raises(Refusal, match="0 days"):
        company.act("ann", "leave_accept", leave)
