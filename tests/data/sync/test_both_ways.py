"""Scenarios that run against the stand-in and, with `make test-odoo`, against a real Odoo."""

from contextlib import closing

import pytest

from tests.support.company import Company

MON, TUE, WED, THU, FRI = (f"2026-07-{day:02}" for day in range(6, 11))


@pytest.fixture
def agree(company, odoo, linked):
    """After a cycle both sides have this leave and this balance, and another changes nothing."""

    def check(left, *leave):
        linked.sync()
        assert odoo.leave("ann") == list(leave)
        assert (company.left("ann"), odoo.left("ann")) == (left, left)
        assert linked.conflicts() == []
        assert company.sql("SELECT id FROM leave WHERE unentered") == []
        assert not linked.sync().changes_anything

    return check


def shorten(company, leave, start, end):
    company.act("hr", "hr_shorten", leave, start=start, end=end, reason="Back early")


def test_leave_booked_changed_and_cancelled_here_arrives_once(
    company, odoo, linked, gateway, agree
):
    leave = company.take("ann", MON, THU, note="Fertility clinic")
    company.request("ann", "2026-08-03")
    assert company.batch() is None

    agree(16, "07-06..07-09 4")
    shorten(company, leave, MON, TUE)
    agree(18, "07-06..07-07 2")
    company.act("ann", "leave_cancel", leave)
    agree(20)
    company.take("ann", MON, TUE)
    agree(18, "07-06..07-07 2")

    assert gateway.writes.count("load") == 3
    assert "clinic" not in repr(gateway.calls)
    assert linked.news() == {}
    assert "declined" not in [row["status"] for row in company.export("leave")]


def test_leave_booked_changed_and_cancelled_there_arrives_and_she_is_told(odoo, linked, agree):
    leave = odoo.book("ann", MON, WED)
    agree(17, "07-06..07-08 3")
    assert "Now booked: Annual leave on Mon 6 – Wed 8 Jul" in linked.news()["ann"]

    odoo.move(leave, TUE, WED)
    agree(18, "07-07..07-08 2")
    assert "No longer booked: Annual leave on Mon 6 Jul 2026 (1 day)" in linked.news()["ann"]

    odoo.do("action_refuse", leave)
    agree(20)
    assert linked.days_off("ann") == []
    assert "No longer booked" in linked.news()["ann"]


@pytest.mark.parametrize(
    ("change", "left", "there", "here"),
    [
        (lambda odoo, x: odoo.do("action_refuse", x), 20, [], []),
        (lambda odoo, x: odoo.do("unlink", x), 20, [], []),
        (lambda odoo, x: odoo.move(x, THU, FRI), 18, ["07-09..07-10 2"], ["07-09", "07-10"]),
        (
            lambda odoo, x: odoo.move(x, MON, WED),
            17,
            ["07-06..07-08 3"],
            ["07-06", "07-07", "07-08"],
        ),
        (lambda odoo, x: odoo.add_holiday(TUE), 19, ["07-06..07-07 1"], ["07-06"]),
    ],
    ids=["refused", "deleted", "moved", "extended", "recounted"],
)
def test_a_change_there_to_our_leave_wins(company, odoo, linked, agree, change, left, there, here):
    company.take("ann", MON, TUE)
    linked.sync()

    change(odoo, odoo.only_leave("ann"))

    agree(left, *there)
    assert linked.days_off("ann") == here
    assert "Your leave was changed in Odoo" in linked.news()["ann"]


def test_leave_from_there_is_changed_and_cancelled_here(company, odoo, linked, agree):
    odoo.book("ann", MON, WED)
    linked.sync()
    ((leave,),) = company.sql("SELECT id FROM leave")

    shorten(company, leave, TUE, WED)
    agree(18, "07-07..07-08 2")
    company.act("hr", "hr_cancel", leave, reason="Needed at work")
    agree(20)


def test_our_leave_that_hr_moved_or_extended_can_still_be_cancelled(company, odoo, linked, agree):
    leave = company.take("ann", MON, TUE)
    linked.sync()
    odoo.move(odoo.only_leave("ann"), MON, WED)
    linked.sync()
    company.act("ann", "leave_cancel", leave)
    agree(19, "07-08..07-08 1")

    odoo.move(odoo.only_leave("ann"), FRI, FRI)
    linked.sync()
    ((moved,),) = company.sql("SELECT id FROM leave WHERE status = 'approved'")
    company.act("hr", "hr_cancel", moved, reason="Needed at work")
    agree(20)


@pytest.mark.parametrize("when", ["before", "after"])
def test_killed_at_each_write_of_booking_shortening_and_cancelling(
    company, odoo, linked, killed_sync, agree, when
):
    def survives(at, left, *leave):
        assert killed_sync(at, when)
        assert company.left("ann") == left
        assert company.batch() is None
        linked.sync()
        assert company.left("ann") == left
        agree(left, *leave)

    for booking, shortening in [(0, 0), (1, 1), (0, 2)]:
        leave = company.take("ann", MON, WED)
        survives(booking, 17, "07-06..07-08 3")
        shorten(company, leave, MON, TUE)
        survives(shortening, 18, "07-06..07-07 2")
        company.act("ann", "leave_cancel", leave)
        survives(0, 20)

    assert len(odoo.records("ann", ["refuse"])) == 6
    assert linked.news() == {}


def test_cancelled_while_its_write_is_in_doubt(company, linked, killed_sync, agree):
    for at in (0, 1):
        leave = company.take("ann", MON, TUE)
        assert killed_sync(at, "after")
        company.act("ann", "leave_cancel", leave)
        agree(20)


def test_a_write_that_lands_late_is_found_and_not_sent_again(company, linked, gateway, agree):
    held = []
    gateway.meddle = lambda call, carry_out: (
        held.append(carry_out) if call.is_write else carry_out()
    )
    company.take("ann", MON, TUE)
    linked.sync(times=2)
    assert (gateway.writes, company.left("ann")) == (["load"], 18)

    gateway.meddle = lambda call, carry_out: carry_out()
    held[0]()

    agree(18, "07-06..07-07 2")
    assert gateway.writes == ["load", "action_approve"]


def test_a_restored_backup_sends_nothing_twice(company, odoo, linked, gateway, tmp_path):
    leave = company.take("ann", MON, WED)
    company.take("ann", FRI)
    company.home.copy_to(tmp_path / "backup")
    linked.sync()
    shorten(company, leave, MON, TUE)
    linked.sync()
    gateway.calls.clear()

    linked.company = restored = Company(tmp_path / "backup")
    with closing(restored.home):
        linked.sync(times=2)

        assert gateway.writes == []
        assert (restored.left("ann"), odoo.left("ann")) == (17, 17)
        assert linked.days_off("ann") == ["07-06", "07-07", "07-10"]


def test_leave_that_hr_typed_in_is_adopted(company, odoo, gateway, agree):
    leave = company.take("ann", MON, TUE)
    odoo.book("ann", MON, TUE)

    agree(18, "07-06..07-07 2")
    assert gateway.writes == []
    company.act("ann", "leave_cancel", leave)
    agree(20)


def test_leave_booked_there_on_the_dates_of_unsent_cancelled_leave_stands(
    company, odoo, linked, agree
):
    company.act("ann", "leave_cancel", company.take("ann", MON, TUE))
    odoo.book("ann", MON, TUE)

    agree(18, "07-06..07-07 2")
    assert linked.days_off("ann") == ["07-06", "07-07"]


def test_halves_and_hours_keep_their_amounts(company, agree):
    morning = company.take("ann", MON, part="morning")
    company.take("ann", MON, part="afternoon")
    company.take("ann", TUE, leave_type="unpaid", hours="5.5")
    company.take("ann", WED, THU, leave_type="unpaid")
    unpaid = "07-07..07-07 0.6875", "07-08..07-09 2"

    agree(19, "07-06..07-06 0.5", "07-06..07-06 0.5", *unpaid)
    company.act("ann", "leave_cancel", morning)
    agree(19.5, "07-06..07-06 0.5", *unpaid)


def change(company, action, leave, **fields):
    draft = company.act("ann", action, leave, **fields).notices[0].subjects[0].id
    company.act("ann", "leave_confirm", draft)
    return draft


def test_days_given_back_from_the_middle_then_moved_and_extended(company, linked, agree):
    leave = company.take("ann", MON, FRI)
    linked.sync()
    change(company, "leave_give_back", leave, start=WED, end=WED)
    agree(16, "07-06..07-07 2", "07-09..07-10 2")

    other = company.take("ann", "2026-08-03", "2026-08-04")
    linked.sync()
    moved = change(company, "leave_move", other, start="2026-08-04", end="2026-08-06")
    agree(14, "07-06..07-07 2", "07-09..07-10 2", "08-03..08-04 2")
    company.act("boss", "leave_approve", moved)
    agree(13, "07-06..07-07 2", "07-09..07-10 2", "08-04..08-06 3")
    company.act("ann", "leave_cancel", leave)
    agree(17, "08-04..08-06 3")
    assert linked.news() == {}


def test_part_days_at_either_end(company, agree):
    leave = company.take("ann", MON, WED, start_time="midday", end_time="midday")
    agree(18, "07-06..07-08 2")
    change(company, "leave_give_back", leave, start=TUE, end=TUE)
    agree(19, "07-06..07-06 0.5", "07-08..07-08 0.5")


def test_a_sick_day_takes_its_place_in_annual_leave_and_gives_it_back(company, linked, agree):
    company.take("ann", MON, WED)
    linked.sync()
    company.on(TUE)
    sick = company.request("ann", TUE, leave_type="sick")
    if company.leave(sick).status == "pending":
        company.act("hr", "leave_approve", sick)
    agree(18, "07-06..07-06 1", "07-07..07-07 1", "07-08..07-08 1")

    company.act("hr", "hr_cancel", sick, reason="Logged by mistake")
    agree(17, "07-06..07-06 1", "07-07..07-07 1", "07-08..07-08 1")
    assert linked.news() == {}


def test_nothing_is_sent_before_the_second_approval(company, agree):
    company.configure("[requests]\n", "[requests]\nsecond_approval_over_days = 2\n")
    leave = company.take("ann", MON, WED)
    agree(20)
    company.act("hr", "leave_approve", leave)
    agree(17, "07-06..07-08 3")


def test_a_refused_write_stays_deducted_and_holds_up_nobody(company, odoo, linked, gateway, agree):
    odoo.hire("ned", "Ned York", office="New York", manager="boss")
    waiting = odoo.book("ann", TUE, approve=False, leave_type="Unpaid")
    company.take("ann", MON, TUE)
    linked.sync()
    company.take("ned", MON, TUE)
    linked.sync(times=2)

    (conflict,) = linked.conflicts()
    assert conflict.startswith("Ann Ash: The leave on Mon 6 – Tue 7 Jul") and "overlaps" in conflict
    assert (company.left("ann"), odoo.left("ann")) == (18, 20)
    assert (company.left("ned"), odoo.left("ned")) == (18, 18)
    assert gateway.writes.count("load") == 2
    assert company.batch() is None

    odoo.do("action_refuse", waiting)
    company.act("hr", "sync_retry")
    agree(18, "07-06..07-07 2")


def test_another_count_waits_for_hr_and_hers_wins(company, odoo, linked, agree):
    odoo.add_holiday(WED)
    company.take("ann", MON, WED)
    linked.sync(times=2)

    assert "Odoo counts it as 2 days, and I count 3 days" in linked.conflicts()[0]
    assert (odoo.leave("ann"), company.left("ann")) == (["07-06..07-08 2 waiting"], 17)

    odoo.do("action_approve", odoo.only_leave("ann"))
    agree(18, "07-06..07-08 2")
    assert "No longer booked" in linked.news()["ann"]


def test_half_a_day_is_not_sent_as_a_whole_one(company, odoo, linked):
    company.request("ann", "2026-06-15", leave_type="sick", part="morning")
    linked.sync()

    assert odoo.leave("ann") == []
    assert "cannot be taken for this part of a day" in linked.conflicts()[0]


def test_an_accrued_balance_has_neither_future_leave_nor_the_rest_of_todays(company, odoo, linked):
    odoo.hire("ned", "Ned York", office="New York", manager="boss", days=0)
    plan = odoo.named("hr.leave.accrual.plan", "Monthly")
    odoo.allocate("ned", 20, allocation_type="accrual", accrual_plan_id=plan)
    odoo.book("ned", "2026-06-12", "2026-06-17")
    odoo.book("ned", MON, TUE)

    linked.sync()

    assert odoo.left("ned") == 16
    assert company.left("ned") == 14


def test_people_join_move_and_leave(company, odoo, linked, gateway):
    odoo.hire("zoe", "Zoe Zed", office="Taipei", manager="ann", contract_date_start="2026-02-02")
    odoo.change("ann", work_email="ann.ash@example.com")
    odoo.change("boss", active=False)
    linked.sync()

    staff = {row["name"]: row for row in company.export("employees")}
    zoe = [staff["Zoe Zed"][field] for field in ("office", "manager_id", "hire_date", "work_days")]
    assert zoe == ["taipei", "ann", "2026-02-02", None]
    assert company.left(staff["Zoe Zed"]["employee_id"]) == 20
    assert staff["Ann Ash"]["email"] == "ann.ash@example.com"
    assert (staff["Bo Boss"]["hire_date"], staff["Bo Boss"]["end_date"]) == (
        "2015-01-05",
        "2026-06-14",
    )
    assert staff["Pat Part"]["end_date"] is None  # Never in Odoo, so not a leaver.
    reads = [call.arguments for call in gateway.calls if call.method == "search_read"]
    assert all(0 < len(each["fields"]) <= 11 for each in reads)
