import pytest

from bot.slack import identity
from tests.support.http import wait_for
from tests.support.model import call, say
from tests.support.process import local_settings

REFUSAL = "I can only help current employees"


def test_the_mapping_is_filled_from_pages_and_someone_new_is_looked_up_once(
    workspace, start_bot, claude
):
    workspace.page_size = 6
    late = workspace.users.pop("UE003")
    start_bot()
    workspace.add_user("UE003", late["profile"]["email"].upper())
    claude.will(call("get_leave_balance"), say("ok"))

    assert "5.5 days left" in workspace.ask("E003", "my balance?").text
    workspace.ask("E003", "again")
    workspace.ask("E018", "from the last page")

    methods = [method for method, _ in workspace.calls]
    assert (methods.count("users.list"), methods.count("users.info")) == (4, 1)


def test_only_current_full_members_are_answered(workspace, start_bot, claude):
    flaws = {
        "E001": {"is_restricted": True},
        "E002": {"is_ultra_restricted": True},
        "E003": {"is_stranger": True},
        "E004": {"team_id": "TOTHER"},
        "E005": {"is_email_confirmed": False},
        "E006": {"deleted": True},
    }
    for who, flaw in flaws.items():
        workspace.users[f"U{who}"] |= flaw
    workspace.add_user("UNOBODY", "nobody@example.com")
    start_bot()

    for who in [*flaws, "E019", "NOBODY", "UNLISTED"]:
        assert REFUSAL in workspace.ask(who, "my balance?").text, who
    assert REFUSAL in workspace.mention("E009", "hi", shared=True, user_team="TOTHER").text
    assert REFUSAL in workspace.home("NOBODY").text
    assert "1925" in workspace.ask("NOBODY", "I want to end my life").text
    assert not claude.requests


def test_an_address_matches_once_and_only_link_moves_a_pin(slack, claude, hrbot):
    slack.add_user("UTWIN", "chihhao.chen@example.com")
    assert REFUSAL in slack.ask("TWIN", "my balance?").text

    # A pinned account stays who it was, whatever address it takes.
    slack.change_user("UE003", profile={"email": "yating.lin@example.com"})
    claude.will(*[call("get_leave_balance"), say("ok")] * 2)
    assert "5.5 days left" in slack.ask("E003", "my balance?").text

    slack.ask("E002", "something private")
    assert hrbot("link", "E002", "UTWIN").code == 0
    assert REFUSAL in slack.ask("E002", "my balance?").text
    assert "Noted" in slack.ask("TWIN", "hello").text


def test_changing_to_a_free_address_matches_nobody(workspace, start_bot):
    del workspace.users["UE002"]
    workspace.add_user("USLY", "sly@example.com")
    start_bot()

    workspace.change_user("USLY", profile={"email": "chihhao.chen@example.com"})

    assert REFUSAL in workspace.ask("SLY", "my balance?").text


def test_becoming_a_guest_or_leaving_takes_effect_at_once(slack, sample):
    slack.change_user("UE002", is_restricted=True)
    sample.load("employees", "employee_id,end_date\nE003,2026-06-14\nE005,2026-06-15")

    assert REFUSAL in slack.ask("E002", "hello").text
    assert REFUSAL in slack.ask("E003", "hello").text
    assert "Noted" in slack.ask("E005", "hello on my last day").text


def test_someone_imported_later_is_matched_by_address_or_by_column(slack, sample):
    slack.add_user("UNEW", "new@example.com")
    slack.add_user("UALIAS", "alias@elsewhere.example")
    assert REFUSAL in slack.ask("NEW", "hello").text

    sample.load(
        "employees",
        "employee_id,name,email,office,hire_date,slack_user_id\n"
        "N1,New,new@example.com,london,2026-06-01,\nN2,Al,al@example.com,london,2026-06-01,UALIAS",
    )

    assert "Noted" in slack.ask("NEW", "hello").text
    assert "Noted" in slack.ask("ALIAS", "hello").text


def test_an_account_that_lost_its_link_gets_no_more_updates_to_its_cards(slack, hrbot):
    card = _request(slack)
    request = slack.dm("E008").last

    assert hrbot("link", "E009", "UNEW").code == 0
    slack.click("E008", request, "leave_decline")

    assert "Declined" in request.text
    assert "Declined" not in card.text


def test_an_error_from_the_list_of_members_is_retried(workspace, start_bot, sample):
    workspace.fail("users.list", "internal_error", "unheard_of")
    start_bot()

    _request(workspace)

    assert "leave_approve" in workspace.dm("E008").last.buttons


@pytest.mark.parametrize(("is_in_slack", "decider"), [(True, "E008"), (False, "E011")])
def test_a_request_made_before_the_list_is_read_reaches_its_approver_afterwards(
    workspace, start_bot, monkeypatch, is_in_slack, decider
):
    monkeypatch.setattr(identity, "PAGE_PATIENCE", 0)
    monkeypatch.setattr(identity, "LIST_AGAIN", 0.1)
    workspace.fault = lambda method, _: (200, "internal_error") if method == "users.list" else None
    if not is_in_slack:
        del workspace.users["UE008"]
    start_bot()

    card = _request(workspace)
    assert "Waiting for Imogen Harker" in card.text
    workspace.fault = lambda *_: None

    wait_for(lambda: workspace.dm(decider).messages)
    workspace.settle()
    [request] = workspace.dm(decider).messages
    workspace.click(decider, request, "leave_approve")
    assert "Approved" in request.text


def test_unconfirmed_addresses_can_be_trusted(workspace, start_bot):
    for user in workspace.users.values():
        user["is_email_confirmed"] = False
    workspace.users["UE003"]["is_restricted"] = True
    start_bot(hrbot_trust_unconfirmed_emails=True)

    assert "Noted" in workspace.ask("E002", "hello").text
    assert REFUSAL in workspace.ask("E003", "hello").text


@pytest.mark.parametrize("has_run", [False, True])
def test_doctor_counts_the_unmatched_by_reason(workspace, start_bot, claude, hrbot, has_run):
    for who in ("UE002", "UE003"):
        workspace.users[who]["is_email_confirmed"] = False
    workspace.users["UE005"]["is_restricted"] = True
    del workspace.users["UE006"]
    if has_run:
        start_bot()

    report = hrbot("doctor", **local_settings(workspace, claude), hrbot_provider="offline").out

    assert "2 have no Slack match (E002, E003): Slack calls their address unconfirmed" in report
    assert "HRBOT_TRUST_UNCONFIRMED_EMAILS=true" in report
    assert "1 has no Slack match (E005): their account is a guest's" in report
    assert "1 has no Slack match (E006): no account has their address" in report
    assert report.count("no Slack match") == 3


def _request(slack):
    slack.fill("E009", slack.home("E009"), "leave_request", start="2026-07-06")
    slack.confirm("E009")
    return slack.dm("E009").last
