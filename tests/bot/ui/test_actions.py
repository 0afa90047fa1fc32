import pytest

from data.language.words import Refusal
from tests.support.http import wait_for
from tests.support.slack import View


def test_a_discarded_message_for_hr_is_erased_and_cannot_be_sent(slack, sample):
    slack.fill("E009", slack.home("E009"), "case_write", summary="About my payslip")
    card = slack.window("E009")
    case_id = card.buttons["case_discard"]["value"]

    slack.click("E010", card, "case_discard")
    assert "Only the person who wrote this" in slack.dm("E010").last.text
    slack.click("E009", card, "case_discard")
    card = slack.window("E009")
    slack.send(slack.clicking("E009", "case_send", case_id))

    assert "Discarded" in card.text and not card.buttons
    assert "already been dealt with" in slack.dm("E009").last.text
    assert sample.sql("SELECT summary FROM cases") == [(None,)]
    assert not slack.dm("E011").messages


def test_a_discarded_preview_cannot_be_applied(slack, sample):
    preview = slack.upload("E011", "pets.md", "# Pets\nDogs are welcome on Fridays.")
    upload_id = preview.buttons["import_apply"]["value"]

    slack.click("E009", preview, "import_discard")
    assert "Only HR" in slack.dm("E009").last.text
    slack.click("E011", preview, "import_discard")
    slack.send(slack.clicking("E011", "import_apply", upload_id))

    assert preview.text.startswith("🚫 *Discarded*") and not preview.buttons
    assert slack.dm("E011").last.text == "This preview is closed."
    assert not any("Dogs" in passage.text for passage in sample.search("dogs"))


def test_an_unknown_card_or_button_is_refused(company):
    assert company.card("hr", 1, kind="unheard_of") == ("That request no longer exists.", {})
    with pytest.raises(Refusal, match="no longer works"):
        company.act("hr", "unheard_of")


def test_hrs_forms_do_not_open_for_others(slack):
    home = slack.home("E011")

    for action_id in ("hr_record", "hr_find", "hr_day_off"):
        slack.modals.clear()
        slack.click("E009", home, action_id)
        [shown] = wait_for(lambda: slack.modals)
        assert View(shown).text == "Only HR can do that."
