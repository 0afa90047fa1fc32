from tests.support.model import call, say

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
    slack.fill("E009", slack.home("E009"), "leave_request", start="2026-07-06")
    card = slack.dm("E009").last
    slack.click("E009", card, "leave_confirm")
    request = slack.dm("E008").last

    assert hrbot("link", "E009", "UNEW").code == 0
    slack.click("E008", request, "leave_decline")

    assert "Declined" in request.text
    assert "Declined" not in card.text
