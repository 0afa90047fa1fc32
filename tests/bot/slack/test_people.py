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
    assert "21 days left" in tariq.text
    for action_id in ("person_statement", "person_week"):
        slack.fill("E011", tariq, action_id)
    slack.click("E011", tariq, "person_export")
    assert "without their chats" in slack.dm("E011").last.text
    slack.fill("E011", tariq, "person_manager", person="UE020")
    wait_for(lambda: "19.5" not in managers.text)
    assert "This card is closed." in managers.text

    slack.fill("E004", slack.home("E004"), "person_find", person="UE011")
    slack.click("E004", slack.dm("E004").last, "person_end_access")
    assert "only help current employees" in slack.ask("E011", "my balance?").text
    wait_for(lambda: "21 days" not in tariq.text)
    assert "person_adjust" not in tariq.buttons
    assert sample.sql("SELECT actor FROM audit WHERE action = 'person_looked_up'") == [
        ("E011",),
        ("E004",),
    ]
