"""Erasing a leaver, and what would otherwise only grow."""

import pytest

from bot.jobs.upkeep import purge_leavers
from bot.ui.cards import Subject
from bot.ui.drawing import draw
from data import people
from data.language.words import Refusal, say
from data.people import accounts, told
from data.people.accounts import Account
from data.privacy import every_table
from tests.support.model import say as answer
from tests.support.people import slowly


def leaves(company, who, last_day="2026-06-12"):
    company.load("employees", f"employee_id,end_date\n{who},{last_day}")


def ids(company):
    return {row["employee_id"] for row in company.export("employees")}


def run_the_job(company):
    for step in purge_leavers(company):
        with company.home.write() as records:
            step(records)


def test_nothing_of_them_is_left_and_other_peoples_records_are_whole(
    workspace, start_bot, claude, sample, hrbot
):
    slack = workspace
    start_bot()
    claude.will(answer("Noted. [small talk]"))
    slack.ask("E008", "zq1")
    theirs = sample.request("E008", "2026-06-10", leave_type="antenatal", note="zq2")
    reports = sample.take("E009", "2026-07-06", approver="E008", stand_in="UE008")
    delegation = sample.act(
        "E008", "delegation_write", employee_id="E012", start="2026-06-15", end="2026-07-01"
    )
    sample.act("E008", "delegation_confirm", delegation.notices[0].subjects[0].id)
    sample.take("E010", "2026-07-06", approver="E012")
    sample.act("E008", "away_post_write", channel="C1", covers="team", every="day", hour="9")
    sample.act("E008", "language_choose", "zh-TW")
    slack.fill("E008", slack.home("E008"), "case_write", summary="zq3")
    slack.confirm("E008")
    slack.click("E011", slack.dm("E011").last, "case_close")
    preview = slowly(sample, "E011", "settings_hr", add="UE008").notices[0].subjects[0].id
    slowly(sample, "E011", "settings_save", preview)
    hrbot("adjust", "E008", "annual", "1", "--reason", "zq4")
    batch = sample.batch()
    leaves(sample, "E008")
    sample.chores()
    slack.settle()
    others = [row for row in sample.export("leave") if row["employee_id"] != "E008"]
    left, reference = sample.left("E009"), sample.leave(theirs).reference

    assert hrbot("purge", "E008").code == 1
    assert hrbot("purge", "E008", "--yes").code == 0

    disk = sample.on_disk()
    for word in ("Imogen", "imogen.harker", "UE008", "zq1", "zq2", "zq3", "zq4", reference):
        assert word.encode() not in disk, word
    assert (sample.export("leave"), sample.left("E009")) == (others, left)
    assert "by a former employee" in sample.card("E009", reports)[0]
    with sample.home.write() as records:
        card = draw(records, Subject("leave", reports), people.get(records, "E009"))
        assert "已離職員工" in say(card.small_print, "zh-TW")
        rows = [
            str(tuple(x))
            for (name,) in records.rows(
                "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'settings_changes'"
            )
            for x in records.rows(f"SELECT * FROM {name}")
        ]
    assert len([row for row in rows if "E008" in row]) == 2  # That it was erased, and is used.
    assert "E009" in hrbot("export", "leave", "--batch", batch.id).out
    assert "0 to change" in sample.load("employees", sample.export("employees", "csv"))

    sample.load(
        "employees",
        "employee_id,name,email,office,hire_date\nE008,New,n@example.com,london,2026-06-15",
    )
    with sample.home.read() as records:
        assert not people.is_hr(records, people.get(records, "E008"))


def test_only_leavers_whose_time_is_up_go_by_themselves(sample, hrbot):
    hrbot("purge", "E019", "--yes")
    leaves(sample, "E009", "2026-06-12")
    leaves(sample, "E010", "2026-06-13")
    before = ids(sample)

    assert "has not left" in hrbot("purge", "E012", "--yes").err
    assert "no leaver's time is up" in hrbot("purge", "--yes", hrbot_today="2033-06-12").err
    assert "E009 Tariq Osei" in hrbot("purge", typed="y\n", hrbot_today="2033-06-13").err
    assert before - ids(sample) == {"E009"}

    sample.on("2040-01-01")
    sample.configure("record_years = 7", "")
    run_the_job(sample)
    assert "no `record_years`" in hrbot("purge", "--yes").err
    sample.configure("[data]", "[data]\nrecord_years = 7")
    assert "E010" in ids(sample)
    run_the_job(sample)
    assert before - ids(sample) == {"E009", "E010"}


def test_the_job_leaves_a_month_to_notice_a_wrong_year(company):
    leaves(company, "top", "2016-06-12")

    run_the_job(company)
    assert "top" in ids(company)
    company.on("2026-07-17")
    run_the_job(company)
    assert "top" not in ids(company)


def test_hr_erases_a_leaver_from_their_card_but_not_their_open_complaint(slack, sample):
    slack.fill("E009", slack.home("E009"), "case_write", summary="zq5", confidential="yes")
    slack.click("E009", slack.dm("E009").last, "case_send")
    slack.fill("E011", slack.home("E011"), "person_find", employee_id="E009")
    card = slack.dm("E011").last
    assert "person_purge" not in card.buttons
    slack.click("E011", card, "person_show_record")
    record = slack.dm("E011").last
    slack.fill("E011", record, "person_last_day", last_day="2026-06-12")
    with pytest.raises(Refusal, match="after Thu 16 Jul 2026"):
        sample.act(
            "E011", "person_purge", card.buttons["person_purge"]["value"], employee_id="E009"
        )
    sample.on("2026-07-17")

    assert "nothing was erased" in slack.fill("E011", card, "person_purge", employee_id="E010")
    slack.fill("E011", card, "person_purge", employee_id=" e009")

    assert "E009" not in ids(sample)
    assert card.text == record.text == "This card is closed."
    assert "Callum Reyes 已刪除離職員工 Tariq Osei" in slack.dm("E004").text
    slack.click("E004", slack.home("E004"), "waiting_show")
    assert "zq5" in slack.window("E004").text and "已離職員工" in slack.window("E004").text

    leaves(sample, "E004")
    with sample.home.write() as records:
        every_table.purge(records, people.get(records, "E004"))
        every_table.expire(records)
    assert sample.sql("SELECT * FROM cases") == []


def test_a_shorter_time_and_an_old_leaver_are_warned_of(company):
    leaves(company, "ann", "2023-01-31")
    preview = slowly(company, "hr", "settings_company", record_years="3").notices[0].subjects[0].id
    old = "employee_id,name,email,office,hire_date,end_date\n"
    old += "x,Xi,x@example.com,london,2010-01-01,2012-02-29"

    assert "Undo does not bring them back: Ann Ash" in company.card("hr", preview, "settings")[0]
    assert "Check the year: x Xi" in company.load("employees", old)
    assert "Check the year: top" in company.load(
        "employees", "employee_id,end_date\ntop,2016-06-12"
    )


def test_no_address_is_kept_for_a_guest_who_is_not_on_the_staff_list(company):
    guests = [
        Account(slack_user_id=f"U{n}", email=email, is_member=False, confirmed=True)
        for n, email in enumerate(["zq6@example.org", "ann@example.com"])
    ]
    with company.home.write() as records:
        accounts.remember(records, guests)

    company.home.store.scrub()
    assert company.sql("SELECT email FROM slack_accounts") == [("",), ("ann@example.com",)]
    assert b"zq6" not in company.on_disk()


@pytest.mark.parametrize("action_id", ["answer_withdraw", "answer_edit"])
def test_an_answers_old_words_leave_the_search_index(sample, action_id):
    saved = sample.act("E011", "answer_write", question="Pets?", answer="Zqwombat", office="*")
    assert sample.search("zqwombat")

    sample.act(
        "E011",
        action_id,
        saved.notices[0].subjects[0].id,
        question="Pets?",
        answer="No",
        office="*",
    )

    sample.home.store.scrub()
    assert b"qwombat" not in sample.on_disk()


def test_old_rows_are_pruned_but_not_the_card_of_leave_that_is_still_to_come(slack, sample):
    for start in ("2026-06-16", "2028-05-02"):
        entered = {"leave_type": "jury", "start": start}
        values = {name: {name: {"value": value}} for name, value in entered.items()}
        slack.submit("E009", "leave_request", "-", values)
        slack.click("E009", slack.dm("E009").last, "leave_confirm")
    coming = [each for each in slack.dm("E009").messages if "leave_cancel" in each.buttons][-1]
    slack.mention("E009", "hello")
    slowly(sample, "E011", "settings_company", name="Acme")
    with sample.home.write() as records:
        told.is_news(records, "lapse", "E009 annual 2026-03-31", "14")
        told.is_news(records, "lapse", "E009 annual 2026-12-31", "60")
        told.is_news(records, "last_day", "E019", "2026-01-30 False")
    sample.later = 200 * 86_400

    with sample.home.write() as records:
        every_table.expire(records)

    assert sample.sql("SELECT DISTINCT start FROM post_cards JOIN leave ON id = subject_id") == [
        ("2028-05-02",)
    ]
    assert (
        sample.sql("SELECT * FROM mentions") == sample.sql("SELECT * FROM settings_changes") == []
    )
    assert sample.sql("SELECT subject FROM told WHERE topic GLOB 'la*'") == [
        ("E009 annual 2026-12-31",)
    ]
    slack.send(slack.clicking("E009", "leave_cancel", coming.buttons["leave_cancel"]["value"]))
    assert "Cancelled" in coming.text


def test_an_edit_of_a_mention_that_may_have_been_pruned_is_ignored(slack):
    edit = slack.mentioning("E009", "hello")
    edit["event"]["edited"] = {"user": "UE009", "ts": str(float(edit["event"]["ts"]) + 61 * 86_400)}

    slack.send(edit)

    assert not slack.messages
