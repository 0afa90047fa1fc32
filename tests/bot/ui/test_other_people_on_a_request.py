"""Who reads the replies on a request, and what a stand-in is told."""

import pytest

from data import people
from data.language.words import Refusal
from data.people import accounts
from data.privacy import every_table
from tests.support.company import told

DAY = "2026-07-07"


def reply(company, who, value, text="Hello"):
    change = company.act(who, "leave_reply", value, reply=text)
    return change.notices[0].subjects[0].id, [each for each in told(change) if each != who]


def with_a_stand_in(company, who, *dates, **more):
    with company.home.write() as records:
        accounts.link(records, who, f"U{who.upper()}AAAAAA", "test")
    return company.draft("ann", *dates, stand_in=f"U{who.upper()}AAAAAA", **more)


def test_a_reply_is_read_only_by_those_it_was_sent_to(company):
    leave = company.request("ann", DAY, leave_type="maternity")
    reply_id, readers = reply(company, "ann", leave, "It is twins")
    company.act("hr", "leave_approve", leave)

    assert readers == ["hr", "hr2"] and "twins" in company.card("hr", reply_id, "reply")[0]
    for who in ("boss", "pat"):
        assert "twins" not in company.card(who, reply_id, "reply")[0]
        with pytest.raises(Refusal):
            reply(company, who, f"{leave} {reply_id}")


def test_an_answer_goes_to_whoever_asked(company):
    leave = company.request("ann", DAY)
    from_hr, _ = reply(company, "hr", leave)
    reply(company, "boss", leave)

    assert reply(company, "ann", f"{leave} {from_hr}")[1] == ["hr"]
    with pytest.raises(Refusal):
        reply(company, "pat", leave)


def test_replies_are_in_their_own_data_and_last_while_the_request_waits(company):
    leave = company.request("ann", "2026-12-01")
    reply(company, "boss", leave, "Which project?")
    company.later = 40 * 86_400

    def held():
        with company.home.write() as records:
            every_table.expire(records)
            return str(every_table.everything_on(records, people.get(records, "ann")))

    assert "Which project?" in held()
    company.act("boss", "leave_approve", leave)
    assert "Which project?" not in held()


@pytest.mark.parametrize(("who", "is_warned"), [("pat", True), ("ned", False)])
def test_the_draft_warns_of_a_stand_in_who_is_away_if_they_may_know(company, who, is_warned):
    company.configure('away_visible_to = "company"', "")
    company.take(who, DAY, approver="hr")

    text, _ = company.card("ann", with_a_stand_in(company, who, DAY))

    assert ("is away too" in text) == is_warned


def test_a_stand_in_hears_of_each_step_once_and_is_asked_again_for_other_dates(company):
    leave = with_a_stand_in(company, "ned", DAY)
    with pytest.raises(Refusal):
        company.act("ned", "stand_in_accept", leave)

    assert told(company.act("ann", "leave_confirm", leave)) == ["boss", "ned"]
    company.act("ned", "stand_in_accept", leave)
    company.act("boss", "leave_offer", leave, start="2026-07-14")
    assert told(company.act("ann", "leave_accept", leave)) == ["boss", "ned"]
    assert "stand_in_accept" in company.card("ned", leave, "stand_in")[1]
    assert told(company.chores()) == []
    assert told(company.act("ann", "leave_cancel", leave)) == ["boss", "ned"]
    assert "Jul" not in company.card("ned", leave, "stand_in")[0]


def test_those_concerned_are_told_when_a_stand_in_leaves(company):
    leave = with_a_stand_in(company, "ned", DAY)
    company.act("ann", "leave_confirm", leave)
    company.act("boss", "leave_approve", leave)
    company.load("employees", "employee_id,end_date\nned,2026-06-19")
    assert told(company.chores()) == []

    company.on("2026-06-22")

    assert told(company.chores()) == ["ann", "boss"]
    assert told(company.chores()) == []


def test_clearing_their_chats_erases_the_replies_on_their_leave(company):
    leave = company.request("ann", DAY)
    reply(company, "boss", leave)
    reply(company, "ann", leave)

    company.act("ann", "forget_me")

    assert company.sql("SELECT * FROM case_replies") == []


def test_a_stand_in_hears_nothing_of_what_is_between_the_employee_and_hr(company):
    leave = with_a_stand_in(company, "boss", "2026-08-03", leave_type="maternity")
    assert "boss" not in told(company.act("ann", "leave_confirm", leave))
    assert told(company.act("ann", "leave_stand_in", leave)) == []
    holiday = with_a_stand_in(company, "ned", DAY)
    company.act("ann", "leave_confirm", holiday)
    company.act("boss", "leave_approve", holiday)
    sick = company.request("ann", DAY, leave_type="sick")

    for press in ("leave_approve", "leave_undo"):
        assert "ned" not in told(company.act("hr", press, sick))


def test_a_stand_in_for_imported_leave_hears_when_it_is_cancelled_there(company):
    company.history(f"ann,annual,{DAY},{DAY},approved,1,R1")
    with_a_stand_in(company, "ned", "2026-08-03")
    [(leave,)] = company.sql("SELECT id FROM leave WHERE reference = 'R1'")
    assert told(company.act("ann", "leave_stand_in", leave, stand_in="UNEDAAAAAA")) == ["ned"]

    company.history(f"ann,annual,{DAY},{DAY},cancelled,1,R1")

    assert told(company.chores()) == ["ned"]
    assert "need not stand in" in company.card("ned", leave, "stand_in")[0]


def test_a_stand_in_who_asks_for_the_same_day_is_reminded_of_it(company):
    company.act("ann", "leave_confirm", with_a_stand_in(company, "pat", DAY))

    leave = company.request("pat", DAY)

    for who in ("pat", "boss"):
        assert "Pat Part is the stand-in for Ann Ash, Tue 7 Jul" in company.card(who, leave)[0]
