"""HRBOT_ADMINS: HR with no employee record."""

import os
from pathlib import Path

import pytest

from bot.ui.home_tab import overview
from data import people
from data.language.words import Refusal
from data.people import accounts, admins
from data.people.accounts import Account
from tests.support.company import told
from tests.support.model import call, say
from tools import TOOLS

ADA = "slack:UADA"


def appoint(company, slack_user_id="UADA", email="ada@example.com", is_member=True):
    account = Account(slack_user_id=slack_user_id, email=email, is_member=is_member, confirmed=True)
    with company.home.write() as records:
        accounts.begin_listing(records)  # So that people with no account count as reachable.
        accounts.remember(records, [account])
        admins.appoint(records, [slack_user_id])
        accounts.pin(records, slack_user_id)


def test_an_admin_works_as_hr_until_the_setting_drops_her(workspace, start_bot, claude, sample):
    workspace.add_user("UADA", "ada@example.com", real_name="Ada Admin")
    workspace.add_user("UGUEST", "guest@example.com", is_restricted=True)
    Path(".env").write_text("HRBOT_ADMINS=UADA, UGUEST\n")
    start_bot()
    slack = workspace
    assert not slack.home("GUEST").buttons
    home = slack.home("ADA")
    assert "leave_request" not in home.buttons

    slack.fill("E002", slack.home("E002"), "case_write", summary="Is there a bike scheme?")
    slack.confirm("E002")
    slack.click("ADA", slack.dm("ADA").last, "case_take")
    assert "Ada Admin" in slack.dm("E002").last.text
    assert sample.sql("SELECT actor FROM audit WHERE action = 'case_taken'") == [(ADA,)]

    claude.will(call("get_leave_balance"), say("I have no record of you."))
    assert "no record of you" in slack.ask("ADA", "What about me?").last.text

    Path(".env").write_text("HRBOT_ADMINS=\n")
    os.utime(".env", ns=(1, 1))
    slack.click("ADA", home, "year_end_send")
    assert "only help current employees" in slack.dm("ADA").last.text


def test_she_decides_for_hr_and_is_in_no_list(company):
    before = company.export("employees")
    appoint(company)
    leave = company.draft("top", "2026-07-01", leave_type="unpaid")
    assert ADA in told(company.act("top", "leave_confirm", leave))
    company.act(ADA, "leave_approve", leave)
    assert company.export("employees") == before
    with company.home.write() as records:
        assert overview(records, people.get(records, ADA))
        admins.appoint(records, [])
    assert "UADA" in company.card("top", leave)[0]  # Her name stays on what she decided.
    with pytest.raises(Refusal):
        company.act(ADA, "batch_send")


def test_no_tool_breaks_on_her_and_the_handbook_is_every_offices(sample):
    appoint(sample)
    given = {"start": "2026-07-01", "end": "2026-07-02", "leave_type": "annual", "query": "leave"}
    for name, tool in TOOLS.items():
        arguments = {k: given[k] for k in tool.schema["required"] if k in given}
        if len(arguments) == len(tool.schema["required"]):
            result = sample.result(ADA, name, **arguments)
            assert result.is_refusal or not result.is_error, name
    assert "no employee record" in sample.result(ADA, "get_leave_balance").text
    for query, source in [("bank holidays", "london.md"), ("特別休假", "taipei.zh.md")]:
        assert source in sample.result(ADA, "search_handbook", query=query).text


def test_with_a_record_she_is_hr_and_never_decides_her_own_leave(company):
    appoint(company, "UANN", "ann@example.com")
    company.act("ann", "leave_approve", company.request("pat", "2026-07-01", leave_type="unpaid"))
    own = company.request("ann", "2026-07-01", leave_type="unpaid")
    for who in ("ann", "slack:UANN"):
        with pytest.raises(Refusal):
            company.act(who, "leave_approve", own)
    with company.home.write() as records, pytest.raises(Refusal, match="someone else"):
        accounts.link(records, "ann", None, "ann")


def test_what_she_wrote_becomes_hers_when_a_staff_list_brings_her_record(company):
    appoint(company)
    company.act(ADA, "case_write", summary="A note for my colleagues")
    company.load(
        "employees",
        "employee_id,name,email,office,hire_date,slack_user_id\n"
        "ada,Ada,ada@example.com,london,2020-01-01,UADA\n",
    )
    assert company.sql("SELECT employee_id FROM cases") == [("ada",)]


def test_a_name_in_place_of_an_id_is_explained(hrbot):
    assert "Copy member ID" in hrbot("init", hrbot_admins="@ada").err


def test_gaining_a_record_does_not_let_her_give_both_approvals(company):
    company.configure("# second_approval_over_days = 10", "second_approval_over_days = 1")
    appoint(company)
    leave = company.request("ann", "2026-07-06", "2026-07-10", leave_type="unpaid")
    company.act(ADA, "leave_approve", leave)

    with company.home.write() as records:
        accounts.link(records, "ned", "UADA", "hr")

    with pytest.raises(Refusal, match="approved this already"):
        company.act("ned", "leave_approve", leave)
    assert company.sql("SELECT actor FROM audit WHERE action GLOB 'leave_first*'") == [(ADA,)]
