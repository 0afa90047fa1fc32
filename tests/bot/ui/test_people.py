import json
from datetime import datetime

import pytest

from bot.ui import actions
from bot.ui.drawing import draw
from bot.ui.people.picking import cards_of
from data import conversations, people
from data.conversations import Place, Turn
from data.language.words import Refusal
from data.leave.requests import approvers
from data.people import accounts, admins, look_ups
from data.privacy import every_table
from tests.support.people import sheets, slowly

WEEK = dict.fromkeys(["monday", "tuesday", "wednesday", "thursday"], "day")
WEEK |= dict.fromkeys(["friday", "saturday", "sunday"], "off")
ONLY_SHOW = ("person_show_statement", "person_show_record", "person_statement")


def look_up(company, viewer, who):
    return company.act(viewer, "person_find", employee_id=who).notices[0].subjects[0].id


def card(company, viewer, look_up_id, kind="person"):
    return company.card(viewer, look_up_id, kind)


def every_card(company, viewer, look_up_id):
    return "\n".join(card(company, viewer, look_up_id, kind)[0] for kind in look_ups.CARD_KINDS)


def said(change):
    return "\n".join(str(notice.text) for notice in change.notices)


def in_slack(company, **addresses):
    with company.home.write() as records:
        for who, email in addresses.items():
            account = accounts.Account(
                slack_user_id=f"U{who.upper()}", email=email, is_member=True, confirmed=True
            )
            accounts.remember(records, [account])
            accounts.pin(records, account.slack_user_id)


def test_a_manager_sees_no_private_type_reason_note_or_last_day(company):
    company.snapshot("mei", "10")
    company.snapshot("mei", "13.25", leave_type="personal")
    company.take("mei", "2026-06-22", note="a secret note")
    company.request("mei", "2026-06-24", leave_type="family_care")
    company.request("mei", "2026-08-03", "2026-08-31", leave_type="parental")
    company.load("employees", "employee_id,end_date\nmei,2026-11-30\n")
    company.load("overtime", "employee_id,date,hours\nmei,2026-06-01,7.75\n")
    hrs = look_up(company, "hr", "mei")
    company.act(
        "hr",
        "person_adjust",
        hrs,
        leave_type="annual",
        direction="add",
        amount="2",
        reason="settlement",
    )

    managers = look_up(company, "boss", "mei")
    in_full, text = every_card(company, "hr", hrs), every_card(company, "boss", managers)

    assert "Annual leave\n11 days left" in text
    assert "Wed 24 Jun · Leave · 1 day" in text
    assert not card(company, "boss", managers)[1]
    for action_id in ONLY_SHOW:
        with pytest.raises(Refusal, match="Only HR and the employee"):
            company.act("boss", action_id, managers, leave_type="personal")
    for secret in (
        "Family",
        "Personal",
        "12.25",
        "Aug",
        "settlement",
        "adjustment",
        "30 Nov",
        "7.75",
    ):
        assert secret in in_full
        assert secret not in text
    assert "secret" not in text


def test_a_private_types_hours_do_not_change_the_unit_that_a_manager_sees(company):
    company.take("mei", "2026-06-22", leave_type="personal", part="morning")
    company.request("mei", "2026-06-24", leave_type="family_care", hours="1")

    text, _ = card(company, "boss", look_up(company, "boss", "mei"))

    assert "Personal leave · 0.5 days" in text
    assert "Wed 24 Jun · Leave · 1 hour" in text


def test_who_may_look_whom_up_and_that_only_hrs_is_audited_once(company):
    for viewer, who in [("ann", "pat"), ("ann", "boss"), ("top", "ann"), ("boss", "ned")]:
        with pytest.raises(Refusal, match="only the people who report"):
            look_up(company, viewer, who)
    managers, hrs = look_up(company, "boss", "ann"), look_up(company, "hr", "ann")
    company.act("hr", "person_statement", hrs, leave_type="sick")

    assert "Sick leave" in card(company, "hr", hrs, "person_statement")[0]
    assert company.sql(
        "SELECT actor, employee_id FROM audit WHERE action = 'person_looked_up'"
    ) == [("hr", "ann")]
    for viewer, someone_elses in [("hr2", hrs), ("boss", hrs), ("pat", managers)]:
        for kind in look_ups.CARD_KINDS:
            assert card(company, viewer, someone_elses, kind) == ("This card is closed.", {})
        for action_id in ONLY_SHOW:
            with pytest.raises(Refusal, match="closed"):
                company.act(viewer, action_id, someone_elses, leave_type="sick")


def test_every_change_is_refused_to_a_manager_on_ones_own_card_and_after_leaving_hr(company):
    hrs, own, managers = (
        look_up(company, *x) for x in [("hr2", "ann"), ("hr", "hr"), ("boss", "ann")]
    )
    offered = {x for kind in look_ups.CARD_KINDS for x in card(company, "hr", own, kind)[1]}
    assert offered == set(ONLY_SHOW)
    company.configure('people = ["hr", "hr2"]', 'people = ["hr"]')
    fields = WEEK | {"start": "2026-07-01", "last_day": "2026-07-01", "employee_id": "top"}
    fields |= {"leave_type": "annual", "direction": "add", "amount": "1", "reason": "x"}
    buttons = [x for x in actions._ACTIONS if x.startswith("person_") and x != "person_find"]
    buttons = [x for x in buttons if x not in ONLY_SHOW]
    assert len(buttons) >= 13

    for action_id in buttons:
        for who, look_up_id, why in [
            ("boss", managers, "Only HR"),
            ("hr2", hrs, "Only HR"),
            ("hr", own, "Someone else in HR"),
            ("hr", managers, "closed"),
        ]:
            if actions.is_slow(action_id):
                assert why in said(slowly(company, who, action_id, look_up_id))
            else:
                with pytest.raises(Refusal, match=why):
                    company.act(who, action_id, look_up_id, **fields)


def test_changing_a_record_names_the_leave_that_it_affects(company):
    company.snapshot("ann", "20")
    company.take("ann", "2026-07-06", "2026-07-10")
    waiting = company.request("ann", "2026-06-22")
    ann = look_up(company, "hr", "ann")

    def change(action_id, **fields):
        text = said(company.act("hr", action_id, ann, **fields))
        company.chores()
        return text

    assert "new approver: Mon 22 Jun" in change("person_manager", employee_id="ned")
    assert company.leave(waiting).asked == ("ned",)
    assert "5 days → 4 days" in change("person_week", start="2026-07-01", **WEEK)
    assert company.left("ann") == 16
    assert "Working days from Wed 1 Jul" in card(company, "hr", ann, "person_record")[0]
    assert "10 Jul 2026: is cancelled" in change("person_last_day", last_day="2026-06-12")
    assert "10 Jul 2026: comes back" in change("person_stays")
    assert company.left("ann") == 16
    trail = company.sql(
        "SELECT detail FROM audit WHERE action = 'record_changed' AND employee_id = 'ann'"
    )
    assert ("manager_id boss → ned",) in trail

    with pytest.raises(Refusal, match="says that already"):
        change("person_manager", employee_id="ned")
    with pytest.raises(Refusal, match="not matched"):
        change("person_manager", person="UNOBODY")
    with pytest.raises(Refusal, match="before the hire date"):
        change("person_last_day", last_day="2019-01-01")
    with pytest.raises(Refusal, match="under them"):
        company.act("hr", "person_manager", look_up(company, "hr", "top"), employee_id="ann")
    change("person_last_day", last_day="2026-06-12")
    company.on("2026-09-01")
    with pytest.raises(Refusal, match="To rehire"):
        change("person_stays")


def test_adjusting_a_balance(company):
    company.snapshot("ann", "20")
    ann = look_up(company, "hr", "ann")

    def adjust(direction, amount, leave_type="annual"):
        fields = {"direction": direction, "amount": amount, "leave_type": leave_type}
        company.act("hr", "person_adjust", ann, reason="why", **fields)
        return company.left("ann")

    assert [adjust("add", "2"), adjust("take", "4 hours"), adjust("take", "-1")] == [22, 21.5, 20.5]
    with pytest.raises(Refusal, match="minus sign"):
        adjust("add", "-1")
    for _ in range(40):
        adjust("add", "1")
    assert "Earlier lines together · +20.5 days" in card(company, "hr", ann, "person_statement")[0]
    with pytest.raises(Refusal, match="nothing to adjust"):
        company.act(
            "hr",
            "person_adjust",
            look_up(company, "hr", "pat"),
            reason="why",
            direction="add",
            amount="1",
            leave_type="annual",
        )
    assert not company.sql("SELECT * FROM adjustments WHERE employee_id = 'pat'")


@pytest.mark.parametrize("last_day", ["", "2026-06-12", "2026-11-30"])
@pytest.mark.parametrize("has_access", [True, False])
def test_a_card_has_three_buttons_and_one_menu_at_most(company, last_day, has_access):
    ann = look_up(company, "hr", "ann")
    if not has_access:
        company.act("hr", "person_end_access", ann)
    if last_day:
        company.act("hr", "person_last_day", ann, last_day=last_day)

    with company.home.write() as records:
        records.run("UPDATE employees SET roles_lapsed = 1 WHERE employee_id = 'ann'")
        hr = people.get(records, "hr")
        cards = [draw(records, subject, hr) for subject in cards_of(ann)]

    assert "person_restore_roles" in [each.action_id for each in cards[0].choices]
    for each in cards:
        assert len(each.buttons) <= 3 and len(each.choices) - len(each.buttons) <= 5


def test_ended_access_outlasts_an_import_and_a_new_link_and_can_be_undone(company):
    in_slack(company, **{who: f"{who}@example.com" for who in ("boss", "hr", "hr2")}, new="x@y.zz")
    waiting = company.request("ann", "2026-06-22")
    boss, hr2 = look_up(company, "hr", "boss"), look_up(company, "hr", "hr2")

    def state():
        with company.home.read() as records:
            person = people.get(records, "boss")
            is_let_in = accounts.employee_for(records, person.slack_user_id) is not None
            return is_let_in, approvers.who_decides(records, company.leave(waiting)).ids

    company.act("hr", "person_end_access", boss)
    company.act("hr", "person_end_access", hr2)
    assert state() == (False, ("hr",))
    company.load("employees", "employee_id,status\nboss,active\n")
    for taken, why in [("UHR", "your own account"), ("UHR2", "linked to Hugo")]:
        with pytest.raises(Refusal, match=why):
            company.act("hr", "person_link", boss, person=taken)
    company.act("hr", "person_link", boss, person="UNEW")
    assert state() == (False, ("hr",))
    company.act("hr", "person_restore_access", boss)
    assert state() == (True, ("boss",))


def test_hr_reads_no_chat_or_case_by_exporting_and_erases_no_open_case(company):
    case = company.act("ann", "case_write", summary="my complaint").notices[-1].subjects[0]
    company.act("ann", "case_send", case.id)
    with company.home.write() as records:
        turn = Turn(
            employee_id="ann", language="en", outcome="answered", question="my question", answer="a"
        )
        conversations.keep(records, Place("D1", "1"), turn)
    company.take("ann", "2026-06-22", approver="hr")
    ann = look_up(company, "hr", "ann")

    def held():
        with company.home.read() as records:
            return every_table.everything_on(records, people.get(records, "ann"))

    hers = sheets(slowly(company, "hr", "person_export", ann).notices[0].file)
    assert hers["Leave history"][0]["First day"] == datetime(2026, 6, 22)
    for words in ("my question", "my complaint"):
        assert words in json.dumps(held())
        assert words not in str(hers)
    assert [each["viewer"] for each in held()["looked_up_by"]] == ["hr"]
    company.act("hr", "person_erase", ann)
    assert "my question" not in json.dumps(held())
    assert "my complaint" in json.dumps(held())


def test_an_admin_with_no_record_has_hrs_rights_and_no_card(company):
    in_slack(company, admin="admin@elsewhere.example")
    with company.home.write() as records:
        admins.appoint(records, ["UADMIN"])
    admin = "slack:UADMIN"
    company.take("ann", "2026-06-22", approver=admin)

    assert "person_adjust" in card(company, admin, look_up(company, admin, "ann"))[1]
    assert company.tool(admin, "who_is_out", start="2026-06-22", end="2026-06-22")["away"]
    assert company.tool(admin, "get_team_overview")["direct_reports"] == []
    assert (
        slowly(company, admin, "audit_send", start="2026-01-01", end="2099-01-01").notices[0].file
    )
    with pytest.raises(Refusal, match="Nobody has"):
        look_up(company, "hr", admin)
