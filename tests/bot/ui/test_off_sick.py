import re
from datetime import UTC, date, datetime
from fractions import Fraction

import pytest

from bot.ui import results
from bot.ui.leave.off_sick import sick_today_button
from data import people
from data.home.records import Clock
from data.language.words import Refusal
from data.leave import storage
from tests.support.company import TODAY, told, words_of

TALK_OF_COST = re.compile(r"(?i)cost|balance|left|available|entitlement|more than")
ONLY_RECORDED = 'decided_by = "nobody"\noverdraft = "warn"\nprivate = true  #'


def press(company, who="ann"):
    """What was done, and the words that they are shown."""
    change = company.act(who, "leave_sick_today")
    with company.home.read() as records:
        cards = results.told(records, people.get(records, who), change)
    return change, "\n".join(words_of(card) for card in cards)


def take_back(company, pressed, who="ann"):
    return company.act(who, "leave_sick_undo", pressed.notices[-1].subjects[0].id)


def sick_leave(company, who="ann"):
    with company.home.read() as records:
        theirs = storage.of_employee(records, who)
    return [leave for leave in theirs if leave.leave_type == "sick" and leave.holds_days]


def spells(company):
    return [(leave.start.day, leave.end.day, leave.cost) for leave in sick_leave(company)]


def is_offered(company, who="ann"):
    with company.home.read() as records:
        return sick_today_button(records, people.get(records, who)) is not None


def test_one_press_records_today_and_tells_the_manager_but_not_why(company):
    assert is_offered(company)

    change, shown = press(company)

    [leave] = sick_leave(company)
    assert (leave.start, leave.end, leave.status) == (TODAY, TODAY, "approved")
    assert told(change) == ["boss", "ann"]
    assert "I have told Bo Boss" in shown and not TALK_OF_COST.search(shown)
    theirs = f"{change.notices[0].text} {company.card('boss', leave.id)[0]}"
    assert "sick" not in theirs.lower()


def test_a_second_press_records_nothing_and_tells_nobody_else(company):
    press(company)
    assert not is_offered(company)

    change, shown = press(company)

    assert told(change) == ["ann"] and "already" in shown
    assert spells(company) == [(15, 15, 1)]


def test_it_can_be_taken_back_that_day_by_nobody_else(company):
    pressed, _ = press(company)
    with pytest.raises(Refusal, match="Only the person"):
        take_back(company, pressed, who="boss")
    request_id = pressed.notices[-1].subjects[0].id
    assert "sick" not in company.card("boss", request_id, "off_sick")[0].lower()

    assert told(take_back(company, pressed)) == ["boss"]

    assert spells(company) == [] and is_offered(company)
    text, buttons = company.card("ann", request_id, "off_sick")
    assert "taken back" in text and not buttons
    with pytest.raises(Refusal, match="no longer"):
        take_back(company, pressed)


def test_it_cannot_be_taken_back_the_day_after(company):
    pressed, _ = press(company)
    company.on("2026-06-16")
    press(company)

    with pytest.raises(Refusal, match="no longer"):
        take_back(company, pressed)


@pytest.mark.parametrize(
    ("first", "then", "expected"),
    [(15, 16, [(15, 16, 2)]), (19, 22, [(19, 22, 2)]), (15, 17, [(15, 15, 1), (17, 17, 1)])],
)
def test_the_next_working_day_extends_the_spell(company, first, then, expected):
    company.on(date(2026, 6, first))
    press(company)
    company.on(date(2026, 6, then))

    change, shown = press(company)

    assert spells(company) == expected
    assert told(change) == ["boss", "ann"] and not TALK_OF_COST.search(shown)


def test_taking_back_a_further_day_leaves_the_days_before(company):
    company.on("2026-06-19")
    press(company)
    company.on("2026-06-22")
    pressed, _ = press(company)

    assert told(take_back(company, pressed)) == ["boss"]
    assert spells(company) == [(19, 19, 1)]

    press(company)
    assert spells(company) == [(19, 22, 2)]


def test_only_leave_that_nobody_approved_can_be_taken_back(company):
    company.configure(ONLY_RECORDED, "private = true  #")
    for leave_type in ("annual", "sick"):
        leave_id = company.take("ann", TODAY, leave_type=leave_type)
        with pytest.raises(Refusal, match="no longer"):
            company.act("ann", "leave_sick_undo", leave_id)
        company.act("hr", "hr_cancel", leave_id, reason="A mistake")


@pytest.mark.parametrize(
    ("who", "day"), [("ann", "2026-06-20"), ("ann", "2026-08-31"), ("pat", "2026-06-18")]
)
def test_a_day_that_they_do_not_work_has_nothing_to_record(company, who, day):
    company.on(day)

    assert not is_offered(company, who)
    with pytest.raises(Refusal, match="not working today"):
        press(company, who)


def test_during_a_holiday_hr_is_asked_for_the_day_back(company):
    holiday = company.take("ann", TODAY, "2026-06-17")

    change, shown = press(company)

    assert told(change) == ["hr", "hr2", "ann"] and "Hana Ray" in shown
    assert not TALK_OF_COST.search(shown)
    company.act("hr", "leave_approve", sick_leave(company)[0].id)
    assert company.leave(holiday).cost == 2


def test_still_ill_after_a_holiday_the_manager_hears_at_once(company):
    company.take("ann", TODAY)
    press(company)
    company.act("hr", "leave_approve", sick_leave(company)[0].id)
    company.on("2026-06-16")

    change, _ = press(company)

    assert told(change) == ["boss", "ann"]


@pytest.mark.parametrize(
    ("booked", "part", "cost"),
    [
        ({"part": "afternoon"}, "morning", Fraction(1, 2)),
        ({"hours": "2"}, "hours", Fraction(3, 4)),
    ],
)
def test_with_part_of_the_day_booked_the_rest_is_sick_leave(company, booked, part, cost):
    holiday = company.take("ann", TODAY, **booked)

    change, shown = press(company)

    [leave] = sick_leave(company)
    assert (leave.part, leave.cost, leave.status) == (part, cost, "approved")
    assert company.leave(holiday).cost == 1 - cost
    assert told(change) == ["boss", "ann"] and "other leave today stays" in shown


def test_where_sick_leave_needs_approval_each_day_is_asked_for(company):
    company.configure(ONLY_RECORDED, "private = true  #")

    change, shown = press(company)
    assert told(change) == ["boss", "ann"] and "Bo Boss" in shown
    assert not TALK_OF_COST.search(shown)
    assert [leave.status for leave in sick_leave(company)] == ["pending"]

    company.act("boss", "leave_approve", sick_leave(company)[0].id)
    for day in ("2026-06-16", "2026-06-17"):
        company.on(day)
        assert told(press(company)[0]) == ["boss", "ann"]
    assert sum(leave.cost for leave in sick_leave(company)) == 3


def test_a_limit_that_is_used_up_is_not_mentioned(company):
    company.configure('period = "calendar_year"\ndays = 30', 'period = "calendar_year"\ndays = 1')
    company.request("mei", "2026-06-10", leave_type="sick")

    _, shown = press(company, "mei")
    assert "I have told Bo Boss" in shown and not TALK_OF_COST.search(shown)

    company.configure(ONLY_RECORDED, 'decided_by = "nobody"\nprivate = true  #')
    company.on("2026-06-16")
    assert is_offered(company, "mei")
    with pytest.raises(Refusal, match="told nobody") as refusal:
        press(company, "mei")
    assert not TALK_OF_COST.search(str(refusal.value))


def test_an_office_with_no_sick_leave_has_no_button(company):
    text = (company.path / "company.toml").read_text()
    text = text.replace("leave_types.sick]", "leave_types.rest]").replace('= "sick"', '= "rest"')
    (company.path / "company.toml").write_text(text)
    company.configure('{ en = "Sick leave", zh-TW = "病假" }', '{ en = "Rest" }')

    assert not is_offered(company)
    with pytest.raises(Refusal, match="no sick leave"):
        press(company)


def test_with_no_manager_hr_is_told(company):
    change, shown = press(company, "top")

    assert told(change) == ["hr", "hr2", "top"]
    assert "I have told Hana Ray and Hugo Reed" in shown


def test_with_nobody_to_tell_it_says_so(company):
    company.configure('people = ["hr", "hr2"]', "people = []")

    assert "tell your manager yourself" in press(company, "top")[1]


def test_today_is_the_offices_own(company):
    company.home.clock = Clock(None, datetime(2026, 6, 15, 23, 30, tzinfo=UTC).timestamp)

    for who, day in (("mei", 16), ("ned", 15)):
        press(company, who)
        assert sick_leave(company, who)[0].start == date(2026, 6, day)


def test_a_request_that_waits_for_today_is_named_as_what_is_in_the_way(company):
    waiting = company.request("ann", "2026-06-15")

    assert is_offered(company)
    with pytest.raises(Refusal, match="Withdraw or change it"):
        company.act("ann", "leave_sick_today")
    company.act("ann", "leave_cancel", waiting)
    company.act("ann", "leave_sick_today")
    assert spells(company) == [(15, 15, 1)]
