"""Orders of reading, writing and marking in which files would count leave twice, or not at all."""

import pytest

from tests.support.company import TODAY
from tests.support.hr_systems import dying

MON, TUE, WED = "2026-07-06", "2026-07-07", "2026-07-08"


def after_the_first(gateway, model, then):
    """Do something once hrbot has had its answer about this model."""

    def meddle(call, carry_out):
        answer = carry_out()
        if (call.model, call.method) == (model, "search_read"):
            gateway.meddle = lambda call, carry_out: carry_out()
            then()
        return answer

    gateway.meddle = meddle


def test_leave_entered_and_marked_after_the_figures_were_read(company, odoo, linked, gateway):
    linked.read_only()
    company.take("ann", MON, TUE)
    odoo.allocate("ann", 1)

    def enter_it():
        odoo.book("ann", MON, TUE)
        company.enter_everything()

    def on_the_second_read_of_leave():
        after_the_first(gateway, "hr.leave", enter_it)

    after_the_first(gateway, "hr.leave.allocation", on_the_second_read_of_leave)
    linked.sync()
    assert (company.left("ann"), company.batch(), linked.news()) == (18, None, {})

    linked.sync()
    assert company.left("ann") == odoo.left("ann") == 19


def test_a_crash_between_writing_and_marking(company, odoo, linked):
    company.take("ann", MON, TUE)
    with dying(1, "after"):
        linked.sync()
    assert odoo.left("ann") == 18

    for _ in range(2):
        linked.sync()
        assert company.left("ann") == 18


def test_the_same_figures_read_again_after_marking_have_the_leave(company, odoo, linked):
    leave = company.take("ann", MON, TUE)
    odoo.allocate("ann", 2)
    linked.sync()
    company.take("ann", WED)
    company.act("hr", "hr_shorten", leave, start=MON, end=MON, reason="Back early")

    linked.sync()  # One day comes back and another goes, so Odoo's figure is as it was.
    assert company.left("ann") == odoo.left("ann") == 20

    odoo.do("unlink", odoo.records("ann")[0]["id"])
    company.take("ann", "2026-08-03")
    linked.sync()
    assert company.left("ann") == odoo.left("ann") == 20


def test_figures_that_ran_ahead_of_the_marking_are_renewed(company, odoo, linked):
    linked.read_only()
    company.take("ann", MON, TUE)
    odoo.book("ann", MON, TUE)
    row = "employee_id,leave_type,total,remaining\nann,annual,20,18\n"
    company.load("balances", row, counts="booked", as_of=TODAY)
    company.enter_everything()
    assert company.left("ann") == 16

    linked.sync()

    assert company.left("ann") == 18


def test_a_figure_that_has_future_leave_is_not_deducted_again(company, odoo, linked):
    odoo.book("ann", MON, TUE)
    linked.sync()

    assert company.left("ann") == 18


def test_leave_booked_there_after_the_figures_were_read(company, odoo, linked, gateway):
    after_the_first(gateway, "hr.leave.allocation", lambda: odoo.book("ann", MON, WED))
    linked.sync()
    assert (company.left("ann"), linked.days_off("ann")) == (20, [])

    linked.sync()
    assert (company.left("ann"), len(linked.days_off("ann"))) == (17, 3)


@pytest.mark.parametrize("write_back", [True, False])
def test_a_recount_under_the_hr_systems_own_id(company, odoo, linked, write_back):
    if not write_back:
        linked.read_only()
    company.take("ann", MON, TUE)
    odoo.add_holiday(TUE)
    odoo.book("ann", MON, TUE)

    linked.sync()

    assert (company.left("ann"), linked.days_off("ann")) == (19, ["07-06"])
    assert "No longer booked: Annual leave on Tue 7 Jul" in linked.news()["ann"]


def test_a_day_off_added_on_both_sides_is_the_day_given_back(company, odoo, linked):
    company.take("ann", MON, TUE)
    linked.sync()
    with company.home.write() as records:
        records.insert("days_off", office="london", day=MON, name="Storm")
    odoo.add_holiday(MON)

    linked.sync()

    assert (company.left("ann"), linked.days_off("ann")) == (19, ["07-07"])


def test_new_leave_comes_off_a_balance_that_only_a_file_has(company, odoo, linked):
    company.load("balances", "employee_id,leave_type,remaining\nann,sick,10\n", as_of=TODAY)
    odoo.book("ann", "2026-06-15", leave_type="Sick leave")

    linked.sync(times=2)

    assert company.left("ann", "sick") == 9


def test_allocations_add_up_and_last_years_expire(company, odoo, linked):
    odoo.allocate("ann", 3, date_to="2026-06-30")
    odoo.allocate("ann", 25, date_from="2027-01-01", date_to="2027-12-31")
    odoo.allocate("ann", 9, date_from="2025-01-01", date_to="2025-12-31")
    linked.sync()
    assert company.left("ann") == 23

    company.on("2026-07-01")
    assert company.left("ann") == 20


def test_leave_in_a_batch_is_not_written_too(company, odoo, unconfirmed, gateway):
    company.take("ann", MON, TUE)
    batch = company.batch()
    linked = unconfirmed.start()
    assert gateway.writes == [] and f"It is in batch {batch.id}" in linked.conflicts()[0]

    company.mark_entered(batch)  # Nobody did enter it.
    linked.sync(times=2)

    assert (odoo.leave("ann"), company.left("ann")) == (["07-06..07-07 2"], 18)
    assert linked.conflicts() == []


def test_with_write_back_off_a_doubtful_write_is_settled_before_any_batch(company, odoo, linked):
    company.take("ann", MON)
    company.take("ann", WED)
    with dying(1, "after"):
        linked.sync()

    linked.read_only()

    (written,), (by_hand,) = odoo.records("ann"), company.batch().rows
    assert {written["request_date_from"], by_hand["start"]} == {MON, WED}
    assert (company.left("ann"), odoo.left("ann")) == (18, 19)
