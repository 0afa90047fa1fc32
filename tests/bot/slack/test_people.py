import pytest

from tests.support.http import wait_for
from tests.support.model import call, say


def test_hr_looks_up_a_mention_acts_on_the_card_and_stale_cards_go_blank(slack, claude, sample):
    def ask(who, text):
        claude.will(say("Here is their card."))
        return slack.ask(who, text).last

    tariq = ask("E011", "what has <@UE009> got left?")
    assert "19.5 days left" in tariq.text
    assert len(claude.requests) == 1
    claude.will(call("show_people"), say("Here."))
    thread = slack.mention("E008", "and <@UE009>?")
    managers = slack.dm("E008").last
    assert "19.5 days left" in managers.text
    assert "Tariq" not in thread.public_text
    assert "19.5" not in str(claude.requests)

    fields = {"direction": "add", "reason": "Weekend event"}
    assert "not an amount" in slack.fill("E011", tariq, "person_adjust", amount="lots", **fields)
    slack.fill("E011", tariq, "person_adjust", amount="1.5", **fields)
    slack.confirm("E011")
    assert "21 days left" in tariq.text
    slack.click("E011", tariq, "person_show_statement")
    statement = slack.dm("E011").last
    assert "table" in [block["type"] for block in statement.sent["blocks"]]
    assert "Weekend event" in statement.text
    slack.fill("E011", statement, "person_statement", leave_type="sick")
    assert "Sick leave" in slack.dm("E011").last.text
    slack.click("E011", tariq, "person_show_record")
    record = slack.dm("E011").last
    slack.fill("E011", record, "person_week", friday="off")
    assert "Friday" not in record.text
    slack.click("E011", tariq, "person_export")
    assert "without their chats" in slack.dm("E011").last.text
    slack.fill("E011", record, "person_manager", person="UE020")
    assert "now reports to" in slack.window("E011").text and "Imogen" not in tariq.text
    wait_for(lambda: "19.5" not in managers.text)
    assert "This card is closed." in managers.text

    slack.fill("E004", slack.home("E004"), "person_find", person="UE011")
    slack.fill("E004", slack.dm("E004").last, "person_end_access")
    assert "only help current employees" in slack.ask("E011", "my balance?").text
    wait_for(lambda: "21 days" not in tariq.text)
    assert "person_adjust" not in tariq.buttons
    wait_for(lambda: statement.text == record.text == "This card is closed.")
    assert sample.sql("SELECT actor FROM audit WHERE action = 'person_looked_up'") == [
        ("E011",),
        ("E004",),
    ]


def card_of(slack, employee_id):
    slack.fill("E011", slack.home("E011"), "person_find", employee_id=employee_id)
    return slack.window("E011")


def test_an_adjustment_says_its_unit_and_is_previewed(slack, sample, hrbot):
    hrbot("adjust", "E002", "補休", "6", "--reason", "Saturday", "--yes")
    form = slack.open("E011", card_of(slack, "E002"), "person_adjust")
    assert "A number alone is hours for Compensatory leave" in str(form.sent)

    slack.confirm("E011", leave_type="compensatory", amount="4", reason="Sunday")
    assert (
        "Add 4 hours to 陳志豪's Compensatory leave: 6 hours → 10 hours"
        in slack.window("E011").text
    )
    assert sample.left("E002", "compensatory") == 6

    slack.confirm("E011")
    assert sample.left("E002", "compensatory") == 10
    assert "10 hours left" in slack.window("E011").text


@pytest.mark.parametrize(
    ("action_id", "audited_as"),
    [
        ("person_unlink", "slack_unlinked"),
        ("person_erase", "conversations_erased"),
        ("person_end_access", "access_ended"),
    ],
)
def test_what_destroys_asks_first_and_names_the_person(slack, sample, action_id, audited_as):
    def times_done():
        return len(sample.sql("SELECT * FROM audit WHERE action = ?", audited_as))

    question = slack.open("E011", card_of(slack, "E009"), action_id)
    assert "Tariq Osei" in question.text and times_done() == 0

    slack.confirm("E011")
    assert times_done() == 1
