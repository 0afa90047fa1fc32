"""The shipped rules, against values worked out from their sources."""

from datetime import date

import pytest

from data import people
from data.exports import tables
from data.language.words import Refusal
from data.leave import adjustments, lapses
from data.leave.loading import ledger_of
from tests.support.company import told


@pytest.fixture
def record(company):
    company.configure('\nsystem_of_record = "hr_system"', '\nsystem_of_record = "hrbot"')
    return company


def balance(company, who, leave_type="annual", on=None):
    arguments = {"leave_type": leave_type} | ({"on": on} if on else {})
    return company.tool(who, "get_leave_balance", **arguments)["balances"][0]


def left(company, who, leave_type="annual", on=None):
    return balance(company, who, leave_type, on)["remaining"]


def away(company, who, leave_type, start, end="", **more):
    """Recorded by HR, who need not wait for anyone."""
    company.act(
        "hr",
        "hr_record",
        employee_id=who,
        leave_type=leave_type,
        start=start,
        end=end,
        reason="x",
        **more,
    )
    return company.sql("SELECT max(id) FROM leave")[0][0]


def drafted(company, who, leave_type, start, end="", **more):
    return company.card(who, company.draft(who, start, end, leave_type, **more))


def reminders(company, who):
    with company.home.read() as records:
        return lapses.due(records, ledger_of(records, people.get(records, who)))


def closing(company, who, year):
    with company.home.read() as records:
        [row] = tables.year_end(records, [people.get(records, who)], year=year).rows
    return row["carries"], row["loses"], row["owed"]


def test_a_marriage_gives_fourteen_days_in_three_months_from_ten_days_before(company):
    company.on("2026-11-02")
    away(company, "mei", "marriage", "2026-11-18", "2026-11-20", event_date="2026-11-18")

    found = balance(company, "mei", "marriage")

    assert (found["total"], found["remaining"]) == (14, 11)
    assert (found["period_start"], found["period_end"]) == ("2026-11-08", "2027-02-07")
    late = drafted(company, "mei", "marriage", "2027-03-02", event_date="2026-11-18")[0]
    assert "meant to be taken within Sun 8 Nov – Sun 7 Feb 2027" in late


def test_a_second_full_marriage_leave_warns_until_it_is_said_to_be_a_new_event(company):
    company.take("mei", "2026-07-01", "2026-07-20", leave_type="marriage")
    second = company.draft("mei", "2026-08-03", "2026-08-20", "marriage")
    text, buttons = company.card("mei", second)
    assert "14 days more than is available" in text
    assert "Counted together with Wed 1 – Mon 20 Jul" in text

    assert "leave_new_event" in buttons
    company.act("mei", "leave_new_event", second)

    text, buttons = company.card("mei", second)
    assert "more than is available" not in text and "leave_new_event" not in buttons
    assert "more than" not in drafted(company, "mei", "marriage", "2026-12-01", "2026-12-18")[0]


def test_an_eighth_day_of_check_ups_warns_and_hr_hears_of_it(company):
    for day in ("06-16", "06-23", "07-07", "08-04", "09-01", "10-06", "11-03"):
        company.request("mei", f"2026-{day}", leave_type="prenatal")
    eighth = company.draft("mei", "2027-01-05", leave_type="prenatal")

    assert "1 day more than is available" in company.card("mei", eighth)[0]
    assert told(company.act("mei", "leave_confirm", eighth)) == ["boss", "hr", "hr2"]
    assert "more than" not in company.card("boss", eighth)[0]


def test_bereavement_goes_by_the_relationship_which_only_hr_sees(company):
    asked = {"leave_type": "喪假", "start": "2026-06-22", "end": "2026-06-25", "case": "外婆"}
    assert company.tool("mei", "request_leave", **asked)["balances"][0]["days_remaining_after"] == 2

    leave = company.request(
        "mei", "2026-06-22", "2026-06-25", "bereavement", case_bereavement="grandparent"
    )

    assert "Grandparent" in company.card("hr", leave)[0]
    text, buttons = company.card("boss", leave)
    assert "Grandparent" not in text and "Left" not in text and "leave_decline" not in buttons
    company.act("boss", "leave_approve", leave)
    assert left(company, "mei", "bereavement") == 2
    assert (
        "1 day more than" in drafted(company, "mei", "bereavement", "2026-07-06", "2026-07-08")[0]
    )
    another = drafted(
        company, "mei", "bereavement", "2026-07-06", "2026-07-08", case_bereavement="sibling"
    )
    assert "more than" not in another[0]
    assert (
        "Brother or sister"
        in company.result("mei", "request_leave", **asked | {"case": "cat"}).text
    )


def test_neonatal_leave_is_a_week_for_each_seven_days_of_care(company):
    company.on("2027-03-23")
    away(
        company,
        "ann",
        "neonatal",
        "2027-04-05",
        "2027-04-11",
        event_date="2027-03-01",
        event_end="2027-03-22",
    )

    found = balance(company, "ann", "neonatal")

    assert (found["total"], found["period_end"]) == (3 * 7, "2028-06-18")


def test_menstrual_leave_beyond_three_days_uses_sick_leave_unseen(record):
    cards = set()
    for month in range(1, 13):
        record.on(f"2027-{month:02}-20")
        day = next(x for x in range(20, 27) if date(2027, month, x).weekday() == 2)
        leave = record.request("mei", f"2027-{month:02}-{day}", leave_type="menstrual")
        assert left(record, "mei", "sick") == 30 - max(month - 3, 0)
        cards.add(record.card("boss", leave)[0].splitlines()[-1])

    assert (left(record, "mei", "sick"), cards) == (
        21,
        {"1 day · Recorded, with nothing to decide"},
    )


def test_maternity_leave_keeps_all_annual_leave_through_the_next_year(record):
    record.history("ann,annual,2026-03-02,2026-03-11,approved,,")
    away(record, "ann", "maternity", "2026-09-01", "2027-05-31")
    record.on("2026-12-17")

    assert reminders(record, "ann") == []
    assert closing(record, "ann", 2026) == (20, 0, 0)
    assert [left(record, "ann", on=day) for day in ("2027-12-31", "2028-04-01")] == [48, 56]
    assert left(record, "ann", on="2028-01-01") == 56  # The next year's 28 are kept, and no more.


def test_long_sickness_keeps_what_is_left_of_four_weeks_for_eighteen_months(record):
    record.history("ann,annual,2026-01-05,2026-01-06,approved,,")
    away(record, "ann", "sick", "2026-03-02", "2026-12-31")

    assert closing(record, "ann", 2026) == (18 + 5, 3, 0)
    assert [left(record, "ann", on=day) for day in ("2027-04-01", "2028-06-14")] == [46, 46]
    record.on("2028-06-30")
    assert [left(record, "ann", on=day) for day in ("2028-06-30", "2028-07-01")] == [46, 28]


@pytest.mark.parametrize(
    ("leave_type", "start", "end", "carries"),
    [
        ("sick", "2026-03-02", "2026-03-13", 5),
        ("paternity", "2026-03-02", "2026-03-15", 5),
        ("unpaid", "2026-09-01", "2026-12-31", 5),
        ("sick", "2026-12-30", "2026-12-31", 5 + 2),
        ("maternity", "2025-06-01", "2026-01-09", 5 + 6),
    ],
)
def test_a_short_absence_keeps_no_more_than_it_stood_in_the_way_of(
    record, leave_type, start, end, carries
):
    away(record, "ann", leave_type, start, end)

    assert closing(record, "ann", 2026)[0] == carries


def test_days_that_would_expire_during_maternity_leave_are_kept_too(record):
    away(record, "ann", "maternity", "2027-02-01", "2028-01-16")

    assert (left(record, "ann", on="2027-04-01"), closing(record, "ann", 2027)[0]) == (33, 33)


@pytest.mark.parametrize(
    "figures",
    [
        "remaining\nann,annual,33",
        "remaining\nann,annual,48",
        "total,carried_over,used\nann,annual,33,5,0",
        "total,carried_over,used\nann,annual,48,20,0",
    ],
)
def test_kept_days_count_once_whether_or_not_hrs_figures_have_them(company, figures):
    company.snapshot("ann", 20)
    away(company, "ann", "maternity", "2026-07-01", "2027-01-15")
    company.on("2027-01-20")

    company.load("balances", f"employee_id,leave_type,{figures}", as_of="2027-01-20")

    assert [left(company, "ann", on=day) for day in ("2027-01-20", "2027-12-31")] == [48, 48]


def test_a_three_day_carer_has_three_days_in_any_twelve_months(company):
    company.on("2026-12-01")
    assert left(company, "pat", "carers") == 3
    company.request("pat", "2026-12-07", "2026-12-09", "carers")

    days = ("2027-01-11", "2027-12-06", "2027-12-07", "2027-12-09")
    assert [left(company, "pat", "carers", day) for day in days] == [0, 0, 1, 3]
    assert "1 day more than" in drafted(company, "pat", "carers", "2027-01-11")[0]
    assert "1 day more than" in drafted(company, "pat", "carers", "2026-11-16")[0]


def test_prenatal_hours_renew_fifty_two_weeks_after_their_first_use(company):
    company.on("2026-11-16")
    company.request("ned", "2026-11-16", leave_type="prenatal")
    company.request("ned", "2027-02-01", leave_type="prenatal")
    company.request("ned", "2027-03-01", leave_type="prenatal", part="morning")

    assert [left(company, "ned", "prenatal", day) for day in ("2027-11-14", "2027-11-15")] == [
        0,
        20,
    ]


@pytest.mark.parametrize(("period", "fmla_left"), [("rolling_year", 0), ("calendar_year", 44)])
def test_paid_family_leave_counts_against_fmla_too(record, period, fmla_left):
    record.configure('period = "rolling_year"  # The employer', f'period = "{period}"  #')
    leave = away(record, "ned", "paid_family", "2026-11-02", "2027-01-22")
    record.on("2027-03-01")

    assert record.leave(leave).cost == 60
    assert [left(record, "ned", key) for key in ("paid_family", "fmla")] == [0, fmla_left]


def test_a_holiday_in_a_part_of_a_week_of_fmla_is_not_counted(company):
    dates = {"start": "2026-11-25", "end": "2026-11-27"}

    assert company.tool("ned", "count_leave_days", leave_type="fmla", **dates)["days"] == 2


def test_hrs_figure_for_a_rolling_year_counts_until_it_has_rolled_past(company):
    company.load("balances", "employee_id,leave_type,used\nned,fmla,20", as_of="2026-06-01")

    assert [left(company, "ned", "fmla", day) for day in ("2027-01-04", "2027-06-01")] == [40, 60]


def test_new_yorks_sick_time_carries_over_but_only_a_years_worth_can_be_used(record):
    away(record, "ned", "sick", "2026-06-01", "2026-06-05")
    record.on("2027-01-04")

    found = balance(record, "ned", "sick")

    assert (found["remaining_hours"], found["usable_this_period"] * 8) == (72, 56)
    assert (
        "1 day beyond your allowance"
        in drafted(record, "ned", "sick", "2027-01-04", "2027-01-13")[0]
    )


def test_time_in_lieu_expires_with_the_leave_year_and_is_then_paid(record):
    record.load("employees", "employee_id,hire_date\nmei,2020-12-28")
    record.on("2026-12-01")
    with record.home.write() as records:
        mei, march = people.get(records, "mei"), date(2027, 3, 31)
        draft = adjustments.draft(
            records, mei, leave_type="補休", amount="8", reason="x", expires=march
        )
        assert adjustments.keep(records, draft, "hr").expires == date(2026, 12, 27)
        rows = tables.year_end(records, [mei], year=2026).rows

    assert [(x["ends"], x["owed"]) for x in rows if x["leave_type"] != "annual"] == [
        ("2026-12-27", 1)
    ]


@pytest.mark.parametrize(
    ("presses", "year_end"),
    [
        ([], (0, 0, 15)),
        (["leave_defer"], (15, 0, 0)),
        (["leave_defer", "leave_pay_out"], (0, 0, 15)),
    ],
)
def test_unused_days_in_taipei_are_paid_unless_the_worker_defers_them(record, presses, year_end):
    last_day = date(2027, 2, 28).toordinal()
    record.on("2027-01-28")
    assert reminders(record, "mei") == []
    record.on("2027-01-29")
    assert [each.days_before for each in reminders(record, "mei")] == [lapses.PAY_OR_DEFER]
    assert "with 15 days unused. Pay or defer?" in record.card("mei", last_day, "defer")[0]

    for press in presses:
        record.act("mei", press, last_day)

    assert bool(reminders(record, "mei")) == (not presses)
    record.on("2027-03-01")
    assert closing(record, "mei", 2027) == year_end
    with pytest.raises(Refusal, match="has ended"):
        record.act("mei", "leave_defer", last_day)


def test_days_that_were_deferred_once_are_paid_a_year_later(record):
    for year in (2027, 2028):
        record.on(f"{year}-02-01")
        record.act("mei", "leave_defer", date(year, 3, 1).toordinal() - 1)

    assert closing(record, "mei", 2028) == (15, 0, 15)
    with pytest.raises(Refusal, match="closed"):
        record.act("ann", "leave_defer", date(2028, 12, 31).toordinal())


def test_paternity_leave_over_booked_holiday_gives_it_back(record):
    record.take("ann", "2026-07-06", "2026-07-17")

    leave = record.request("ann", "2026-07-13", "2026-07-26", "paternity")

    text, buttons = record.card("hr", leave)
    assert "5 days of annual leave would come back" in text and "leave_decline" not in buttons
    record.act("hr", "leave_approve", leave)
    assert record.left("ann") == 23
    record.act("ann", "leave_cancel", leave)
    assert record.left("ann") == 18


def test_a_holiday_can_be_half_a_day(record):
    record.configure('"ENG" }', '"ENG", half_days = { 2026-12-24 = "Christmas Eve" } }')

    assert record.leave(record.take("ann", "2026-12-23", "2026-12-24")).cost == 1.5
    assert "Christmas Eve (afternoon)" in str(record.tool("ann", "list_holidays"))
    with pytest.raises(Refusal, match="costs 0 days"):
        record.draft("boss", "2026-12-24", part="afternoon")


def test_leave_in_the_office_that_someone_is_moving_to_goes_by_its_rules(record):
    record.load("employees", "employee_id,office,effective_date\nmei,london,2026-08-01")

    assert "1 day" in drafted(record, "mei", "bereavement", "2026-08-10")[0]


@pytest.mark.parametrize("leave_type", ["prenatal", "paternity"])
def test_check_ups_before_a_due_date_are_one_event(company, leave_type):
    company.request("mei", "2026-07-01", "2026-07-03", leave_type, event_date="2026-09-01")

    text, _ = drafted(company, "mei", leave_type, "2026-08-24", "2026-09-01")

    assert "3 days more than is available" in text and "meant to be taken" not in text


def test_a_second_marriage_within_a_year_is_named_as_one(company):
    company.take("mei", "2026-07-01", "2026-07-03", "marriage", event_date="2026-07-01")
    again = company.request("mei", "2026-08-03", "", "marriage", event_date="2026-07-02")

    for who in ("mei", "boss"):
        assert "counts as a new event, apart from" in company.card(who, again)[0]


def test_hr_is_asked_about_bereavement_with_no_relationship_and_its_card_still_says_why(company):
    leave = company.draft("mei", "2026-07-06", "2026-07-09", "bereavement")

    assert told(company.act("mei", "leave_confirm", leave)) == ["boss", "hr", "hr2"]
    company.act("boss", "leave_approve", leave)
    assert "some give fewer days" in company.card("hr", leave)[0]
    assert "fewer" not in company.card("boss", leave)[0]


def test_an_event_that_is_to_come_is_booked_and_not_used(record):
    away(record, "ann", "paternity", "2026-07-06", "2026-07-19")

    found = balance(record, "ann", "paternity")

    assert (found["used"], found["booked"], found["remaining"]) == (0, 14, 0)


def test_four_weeks_are_long_for_a_part_timer_too(record):
    away(record, "pat", "sick", "2026-10-05", "2026-10-30")

    assert closing(record, "pat", 2026) == (16.8, 0, 0)


def test_a_manager_cannot_tell_from_an_expiry_date_or_a_length(record):
    away(record, "ann", "sick", "2026-10-01", "2026-11-13")
    early = {"case_maternity": "miscarriage_before_2_months"}
    leave = away(record, "mei", "maternity", "2026-07-06", "2026-07-10", **early)
    record.on("2028-06-01")

    assert "maternity" not in record.card("boss", leave)[0].lower()
    for viewer, sees in (("hr", True), ("boss", False)):
        [shown] = record.act(viewer, "person_find", employee_id="ann").notices[0].subjects
        assert ("30 Jun" in record.card(viewer, shown.id, "person")[0]) == sees
    assert "2028-06-30" not in record.result("boss", "get_team_overview").text


@pytest.mark.parametrize(
    ("who", "leave_type", "figures", "has"),
    [
        ("mei", "prenatal", ",,1", 1),
        ("mei", "bereavement", "3,2,", 1),
        ("ann", "carers", "10,2,", 8),
    ],
)
def test_hrs_figures_for_an_event_or_a_rolling_year_count(company, who, leave_type, figures, has):
    rows = f"employee_id,leave_type,total,used,remaining\n{who},{leave_type},{figures}"
    company.load("balances", rows, as_of="2026-06-15")

    text, _ = drafted(company, who, leave_type, "2026-06-16")

    assert left(company, who, leave_type) == has
    assert f"Left after this\n{has - 1} days" in text


def test_shared_parental_leave_takes_booked_holiday_too(record):
    record.take("ann", "2026-07-06", "2026-07-07")

    away(record, "ann", "shared_parental", "2026-07-01", "2026-07-14")

    assert left(record, "ann") == 28
