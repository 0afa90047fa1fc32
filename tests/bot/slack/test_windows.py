"""A form's result is where the person is looking."""

import json

from bot.slack.recorder import Recorder
from tests.support.http import wait_for

A_WEEK = {"leave_type": "annual", "start": "2026-07-06", "end": "2026-07-10"}
STATUSES = "SELECT status FROM leave WHERE employee_id = 'E009' AND start = '2026-07-06'"


def test_a_request_is_reviewed_and_sent_in_its_form(slack, sample):
    slack.fill("E009", slack.home("E009"), "leave_request", **A_WEEK)

    review = slack.window("E009")
    assert "Mon 6 – Fri 10 Jul" in review.text
    assert "14.5 days" in review.text
    assert review.sent["previous_view_id"], "Back leads to the form"
    assert not slack.messages

    slack.confirm("E009")

    assert slack.window("E009").text.startswith("⏳")
    assert "⏳ *Mon 6 – Fri 10 Jul*" in json.dumps(slack.homes["UE009"], ensure_ascii=False)
    assert [message.text[0] for message in slack.dm("E009").messages] == ["⏳"]
    assert "leave_approve" in slack.dm("E008").last.buttons
    assert sample.sql(STATUSES) == [("pending",)]


def test_a_review_that_is_discarded_leaves_no_message(slack):
    slack.fill("E009", slack.home("E009"), "leave_request", **A_WEEK)

    slack.click("E009", slack.window("E009"), "leave_discard")

    assert "submit" not in slack.window("E009").sent
    assert not slack.messages


def test_a_review_sent_twice_asks_the_manager_once(slack):
    slack.fill("E009", slack.home("E009"), "leave_request", **A_WEEK)
    review = slack.window("E009").sent
    sent = slack.submitting("E009", review["callback_id"], review["private_metadata"], {})

    slack.send(sent)
    slack.send(sent)
    slack.submit("E009", review["callback_id"], review["private_metadata"], {})

    assert len(slack.dm("E008").messages) == 1
    assert "already" in slack.window("E009").text


def test_nobody_else_can_send_someones_review(slack, sample):
    slack.fill("E009", slack.home("E009"), "leave_request", **A_WEEK)
    review = slack.window("E009").sent

    slack.submit("E010", review["callback_id"], review["private_metadata"], {})

    assert "Jul" not in slack.window("E010").text
    assert sample.sql(STATUSES) == [("draft",)]


def test_a_form_from_an_earlier_release_still_sends_its_draft_as_a_message(slack):
    values = {name: {name: {"value": value}} for name, value in A_WEEK.items()}

    slack.submit("E009", "leave_request", "-", values)
    slack.click("E009", slack.dm("E009").last, "leave_confirm")

    assert "leave_approve" in slack.dm("E008").last.buttons


def test_cancelling_from_the_menu_asks_first(slack, sample):
    sample.take("E009", "2026-07-06", "2026-07-17", approver="E008")
    home = slack.home("E009")
    assert home.buttons["leave_cancel"]["within"]["type"] == "overflow"

    question = slack.open("E009", home, "leave_cancel")

    assert "10 days" in question.text
    assert sample.sql(STATUSES) == [("approved",)]
    slack.confirm("E009")
    assert sample.sql(STATUSES) == [("cancelled",)]
    assert slack.window("E009").text.startswith("🚫")


def test_a_question_about_someone_elses_leave_tells_them_nothing(slack, sample):
    sample.take("E009", "2026-07-06", "2026-07-17", approver="E008")

    refusal = slack.open("E010", slack.home("E009"), "leave_cancel")

    assert "Jul" not in refusal.text
    assert "submit" not in refusal.sent


def test_a_slow_forms_preview_replaces_its_one_moment(slack):
    slack.fill("E011", slack.home("E011"), "settings_company", backdate_days="20")

    slack.click("E011", slack.window("E011"), "settings_save")

    assert "settings_undo" in slack.window("E011").buttons
    assert "settings_undo" in slack.dm("E011").last.buttons


def test_a_result_that_comes_before_its_window_is_tried_again(slack):
    slack.fail("views.update", "not_found")

    slack.fill("E011", slack.home("E011"), "settings_company", backdate_days="20")

    assert "settings_save" in slack.window("E011").buttons


def test_a_window_that_was_closed_loses_nothing(slack, sample):
    slack.open("E011", slack.home("E011"), "settings_company")
    slack.fault = lambda method, _: (200, "not_found") if method == "views.update" else None

    slack.confirm("E011", backdate_days="20")

    assert "settings_save" in slack.dm("E011").last.buttons
    assert not sample.sql("SELECT * FROM undelivered")


def test_a_press_on_the_home_tab_shows_its_result_over_it(slack):
    slack.click("E009", slack.home("E009"), "export_me")

    assert "direct messages" in slack.window("E009").text
    wait_for(lambda: slack.uploads)


def test_a_recording_keeps_no_words_that_a_question_carries(tmp_path):
    carried = {"button": "7", "value": "7", "entered": {"reason": "Her mother died"}}
    view = {"private_metadata": json.dumps(carried)}

    Recorder(tmp_path / "events", keep_text=False).save({"type": "view_submission", "view": view})

    [saved] = (tmp_path / "events").iterdir()
    kept = json.loads(json.loads(saved.read_text())["view"]["private_metadata"])
    assert kept == {"button": "7", "value": "7", "entered": {}}


def test_a_press_that_is_too_old_to_open_a_window_gets_a_message(slack):
    slack.fault = lambda method, _: (200, "expired_trigger_id") if method == "views.open" else None

    slack.click("E011", slack.home("E011"), "settings_offices")

    wait_for(lambda: "London" in slack.dm("E011").text)


def test_what_a_window_cannot_hold_is_sent_as_messages(slack, monkeypatch):
    monkeypatch.setattr("bot.slack.blocks.views.VIEW_BLOCKS", 8)

    slack.send(slack.clicking("E011", "settings_offices", "-", {"type": "view"}))

    assert "New York" not in slack.window("E011").text
    assert "New York" in slack.dm("E011").text


def adjust(slack, amount):
    slack.fill("E011", slack.window("E011"), "person_adjust", amount=amount, reason="A Saturday")


def test_back_never_leads_to_a_form_that_was_sent(slack):
    slack.fill("E011", slack.home("E011"), "person_find", person="UE009")
    adjust(slack, "2 days")
    slack.confirm("E011")

    adjust(slack, "1 day")

    _, form, preview = slack.windows["UE011"]
    assert form["clear_on_close"] and "clear_on_close" not in preview
    slack.confirm("E011")
    adjust(slack, "3 days")
    assert slack.window("E011").sent["clear_on_close"]


def test_a_preview_that_is_confirmed_twice_is_done_once(slack, sample):
    slack.fill("E011", slack.home("E011"), "person_find", person="UE009")
    adjust(slack, "2 days")
    preview = slack.window("E011").sent
    sent = slack.submitting("E011", "person_adjust", preview["private_metadata"], {})

    slack.send(sent | {"trigger_id": "first"})
    slack.send(sent | {"trigger_id": "second"})

    assert sample.left("E009") == 21.5


def test_a_sick_days_card_follows_a_cancellation_from_elsewhere(slack):
    slack.click("E009", slack.home("E009"), "leave_sick_today")
    card = slack.dm("E009").last

    slack.fill("E009", slack.home("E009"), "leave_cancel")

    assert "taken back" in card.text and not card.buttons


def test_declining_on_the_home_tab_offers_to_add_the_reason_there(slack, sample):
    sample.request("E009", "2026-07-06")
    sample.request("E010", "2026-07-07")

    slack.click("E008", slack.home("E008"), "leave_approve")
    assert slack.window("E008") is None
    slack.click("E008", slack.home("E008"), "leave_decline")
    assert "leave_reason" in slack.window("E008").buttons
