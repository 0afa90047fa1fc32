"""Giving back, moving and extending leave, and falling ill during it."""

import pytest

from data.language.words import Refusal
from tests.support.company import told


@pytest.fixture
def week(company):
    company.snapshot("ann", 6)
    leave = company.take("ann", "2026-07-06", "2026-07-10")
    company.enter_everything()
    return leave


def test_a_day_from_the_middle_goes_back_and_the_rest_stays_approved(company, week, drafting, rows):
    change = drafting("leave_give_back", week, "2026-07-08")
    assert "Cancel Wed 8 Jul? You get 1 day back." in company.card("ann", change)[0]
    assert company.left("ann") == 1
    with pytest.raises(Refusal, match="Only the person"):
        company.act("boss", "leave_confirm", change)

    assert "boss" in told(company.act("ann", "leave_confirm", change))

    assert company.left("ann") == 2
    assert "Given back: Wed 8 Jul\n4 days · by you" in company.card("boss", week)[0]
    assert rows() == [("cancelled", "07-08", "07-08", 1)]
    assert len(company.tool("ann", "list_my_leave")["requests"]) == 1


def test_no_change_of_calendar_brings_back_what_was_given_back(company, drafting, rows):
    company.snapshot("pat", 10)
    leave = company.take("pat", "2026-07-06", "2026-07-14")
    company.act("hr", "hr_day_off", office="london", day="2026-07-08", name="Flood")
    change = drafting("leave_give_back", leave, "2026-07-07", "2026-07-10", who="pat")
    company.act("pat", "leave_confirm", change)

    company.act("hr", "hr_day_off_remove", day_off="2026-07-08 london")
    company.load("employees", "employee_id,work_days\npat,Mon-Fri")
    company.chores()

    assert rows() == [("approved", "07-06", "07-06", 1), ("approved", "07-13", "07-14", 2)]


def test_giving_back_days_that_have_passed_needs_the_approver(company, week, drafting):
    company.on("2026-07-08")
    company.act("ann", "leave_confirm", drafting("leave_give_back", week, "2026-07-10"))
    past = drafting("leave_give_back", week, "2026-07-07")

    assert told(company.act("ann", "leave_confirm", past)) == ["boss"]
    assert company.left("ann") == 2
    (waiting,) = company.tool("boss", "get_team_overview")["waiting_requests"]
    assert waiting["change"] == "giving these back"
    with pytest.raises(Refusal, match="Another change"):
        drafting("leave_give_back", week, "2026-07-06")
    with pytest.raises(Refusal, match="not yours"):
        company.act("ann", "leave_approve", past)
    company.act("boss", "leave_approve", past)
    assert company.left("ann") == 3


def test_a_move_needs_only_the_difference_and_the_old_dates_stand_until_then(
    company, week, drafting, rows
):
    with pytest.raises(Refusal, match="1 day more than is available"):
        drafting("leave_move", week, "2026-07-09", "2026-07-17")
    declined = drafting("leave_move", week, "2026-08-03", "2026-08-07")
    company.act("ann", "leave_confirm", declined)
    company.act("boss", "leave_decline", declined)
    move = drafting("leave_move", week, "2026-07-09", "2026-07-16")
    company.act("ann", "leave_confirm", move)
    company.chores()
    assert (company.left("ann"), rows()) == (1, [])
    assert "Instead of\nMon 6 – Fri 10 Jul" in company.card("boss", move)[0]
    with pytest.raises(Refusal, match="overlaps"):
        company.draft("ann", "2026-07-16")

    company.act("boss", "leave_approve", move)

    assert company.left("ann") == 0
    assert rows() == [("cancelled", "07-06", "07-08", 3), ("approved", "07-13", "07-16", 4)]


def test_a_waiting_change_goes_with_its_leave(company, week, drafting):
    move = drafting("leave_move", week, "2026-07-06", "2026-07-13")
    company.act("ann", "leave_confirm", move)

    company.act("ann", "leave_cancel", week)

    with pytest.raises(Refusal, match="dealt with"):
        company.act("boss", "leave_approve", move)
    assert (company.left("ann"), company.balance("ann")["pending"]) == (6, 0)


def test_sick_leave_can_be_withdrawn_only_on_the_day_that_it_was_logged(company):
    mistake = company.request("ann", "2026-06-12", "2026-06-15", leave_type="sick")
    assert company.card("ann", mistake)[0].startswith("✅ Off sick")
    company.act("ann", "leave_cancel", mistake)

    real = company.request("ann", "2026-06-15", leave_type="sick")
    company.on("2026-06-16")
    with pytest.raises(Refusal, match="has started"):
        company.act("ann", "leave_cancel", real)
    assert company.tool("ann", "change_leave", start="2026-06-15", end="2026-06-15")["approver"]


def test_sick_on_holiday_is_for_hr_and_gives_the_annual_leave_back(company, week, rows):
    company.on("2026-07-13")
    sick = company.draft("ann", "2026-07-07", "2026-07-08", leave_type="sick")
    assert "2 days of annual leave would come back" in company.card("ann", sick)[0]
    assert told(company.act("ann", "leave_confirm", sick)) == ["hr", "hr2"]
    with pytest.raises(Refusal, match="not yours"):
        company.act("boss", "leave_approve", sick)
    assert company.left("ann") == 1

    company.act("hr", "leave_approve", sick)
    company.chores()

    assert (company.left("ann"), company.leave(sick).cost) == (3, 2)
    assert rows() == [("cancelled", "07-07", "07-08", 2), ("approved", "07-07", "07-08", 2)]
    with pytest.raises(Refusal, match="has started"):
        company.act("ann", "leave_cancel", sick)

    company.enter_everything()
    company.act("hr", "hr_cancel", sick, reason="No certificate")
    assert company.left("ann") == 1
    assert rows() == [("approved", "07-07", "07-08", 2), ("cancelled", "07-07", "07-08", 2)]


def test_a_sick_morning_leaves_the_afternoon_as_holiday_through_a_recount(company, week):
    company.take("ann", "2026-07-07", leave_type="sick", part="morning", approver="hr")

    company.act("hr", "hr_day_off", office="london", day="2026-07-07", name="Flood")
    assert company.left("ann") == 2
    company.act("hr", "hr_day_off_remove", day_off="2026-07-07 london")
    company.chores()

    assert company.left("ann") == 1.5
    assert company.balance("ann", "sick")["booked"] == 0.5


@pytest.mark.parametrize(
    ("starts", "ends", "days", "shown"),
    [
        ("下午 2 點", "12:00", 0.875, "Mon 21 Dec, 14:00 to Tue 22 Dec, 12:00\n7 hours"),
        ("2pm", "中午", 1, "14:00 to Tue 22 Dec, midday\n1 day ·"),
        ("midday", "", 1.5, "midday to Tue 22 Dec\n1.5 days"),
        ("08:00", "20:00", 2, "\n2 days"),
        ("", "9:30", 1.0625, "1 day 0.5 hours"),
    ],
)
def test_a_request_can_have_a_part_day_at_either_end(company, starts, ends, days, shown):
    leave = company.take("mei", "2026-12-21", "2026-12-22", start_time=starts, end_time=ends)
    company.chores()

    assert company.leave(leave).cost == days
    assert shown in company.card("boss", leave)[0]


def test_times_on_one_day_fit_together_only_if_they_do_not_overlap(company, drafting, rows):
    first = company.take("mei", "2026-12-21", start_time="14:00", end_time="16:00")
    company.take("mei", "2026-12-21", part="morning")
    for times, why in [
        ({"start_time": "15:00", "end_time": "17:00"}, "overlaps"),
        ({"start_time": "17:00", "end_time": "16:00"}, "no working time"),
        ({"start_time": "teatime"}, "not a time of day"),
        ({"start_time": "17:00", "part": "afternoon"}, "only one of them"),
    ]:
        with pytest.raises(Refusal, match=why):
            company.draft("mei", "2026-12-21", **times)
    company.enter_everything()

    move = drafting("leave_move", first, "2026-12-21", "2026-12-22", who="mei", end_time="midday")
    company.act("mei", "leave_confirm", move)
    company.act("boss", "leave_approve", move)

    assert rows() == [
        ("cancelled", "12-21", "12-21", 0.25),
        ("approved", "12-21", "12-21", 0.5),
        ("approved", "12-22", "12-22", 0.5),
    ]


def test_an_office_can_set_its_own_working_hours(company):
    company.configure("# work_hours", "work_hours")

    leave = company.draft("mei", "2026-12-21", start_time="14:30")

    assert company.leave(leave).cost == 0.375
    assert "08:30–12:30, 13:30–17:30" in company.card("mei", leave)[0]


def test_leave_with_a_gap_is_exported_on_its_own_days_and_reads_back_unchanged(
    company, week, drafting
):
    company.act("ann", "leave_confirm", drafting("leave_give_back", week, "2026-07-08"))

    exported = [(row["start"], row["end"]) for row in company.export("leave")]
    company.load("leave", company.export("leave", "csv"))

    assert exported == [("2026-07-06", "2026-07-07"), ("2026-07-09", "2026-07-10")]
    assert company.left("ann") == 2


def test_a_stand_in_hears_when_an_import_cancels_the_leave(company):
    company.load("employees", "employee_id,slack_user_id\nned,U0000000NED")
    leave = company.take("ann", "2026-07-06", stand_in="U0000000NED")
    company.enter_everything()
    assert "Ann" not in company.card("ned", leave)[0]

    company.history(
        f"ann,annual,2026-07-06,2026-07-06,cancelled,1,{company.leave(leave).reference}"
    )

    word, file = company.chores().notices
    assert b"STATUS:CANCELLED" in file.file[1]
    assert word.to.employee_id == "ned"
    assert "need not stand in" in company.card("ned", leave, "stand_in")[0]
    assert not company.chores().notices


@pytest.mark.parametrize("start", ["2026-07-06", "2026-07-02", "2026-06-26"])
def test_a_history_file_from_before_a_change_does_not_undo_it(company, drafting, start):
    company.snapshot("ann", 20)
    leave = company.take("ann", "2026-07-07", "2026-07-08")
    company.enter_everything()
    move = drafting("leave_move", leave, start, "2026-07-07" if start > "2026-07" else start)
    company.act("ann", "leave_confirm", move)
    company.act("boss", "leave_approve", move)
    left, reference = company.left("ann"), company.leave(leave).reference

    company.history(
        f"ann,annual,2026-07-07,2026-07-08,approved,2,{reference}",
        start="2026-06-01",
        end="2026-07-31",
    )

    assert company.left("ann") == left


def test_a_day_given_back_and_asked_for_again_is_one_day_in_the_hr_system(company, week, drafting):
    company.act("ann", "leave_confirm", drafting("leave_give_back", week, "2026-07-08"))
    company.take("ann", "2026-07-08")

    company.history("ann,annual,2026-07-06,2026-07-10,approved,5,")
    company.snapshot("ann", 1, as_of="2026-06-15", counts="booked")

    assert company.left("ann") == 1
