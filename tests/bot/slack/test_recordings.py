import json

import jsonschema
import pytest

from bot.slack.recorder import Recorder
from tests.support.model import call, say
from tests.support.slack import EVENTS, recorded
from tests.support.slack_rules import MANIFEST


def replay(slack, folder):
    """No ID is issued twice, so a recorded button stands for the latest one of its kind."""
    for path in sorted(folder.glob("*.json")):
        payload = json.loads(path.read_text())
        shown = {name: x["value"] for each in slack.messages for name, x in each.buttons.items()}
        for action in payload.get("actions", ()):
            action["value"] = shown.get(action["action_id"], action["value"])
        if payload.get("view", {}).get("callback_id") in shown:
            payload["view"]["private_metadata"] = shown[payload["view"]["callback_id"]]
        slack.send(payload)


def test_a_recorded_request_and_approval(slack, claude, sample):
    claude.will(
        call(
            "request_leave",
            leave_type="annual",
            start="2026-06-24",
            end="2026-06-24",
            part="afternoon",
        ),
        say("請確認。"),
    )

    replay(slack, EVENTS / "dialogues" / "half_day_approved")

    assert "簽核人：林雅婷" in slack.dm("E002").last.text
    assert sample.left("E002") == 8.5


def test_a_recorded_form_and_refusal(slack, sample):
    replay(slack, EVENTS / "dialogues" / "form_declined")

    assert "Reason: Quarter end" in slack.dm("E009").last.text
    assert sample.left("E009") == 19.5


def test_what_the_recorder_saves_can_be_replayed(workspace, start_bot, tmp_path):
    recorder = Recorder(tmp_path / "events", keep_text=False)
    recorder.save(workspace.mentioning("E002", "a secret") | {"token": "a secret"})
    recorder.save(recorded("user_change"))
    start_bot()

    replay(workspace, tmp_path / "events")

    assert [message.text.split()[0] for message in workspace.messages] == ["Noted."]
    saved = "".join(path.read_text() for path in (tmp_path / "events").iterdir())
    assert "secret" not in saved
    assert "example.com" not in saved


def test_other_projects_payloads_are_acked_and_only_peoples_messages_answered(
    test_data, slack, claude
):
    answered = set()
    for path in sorted((test_data / "recordings" / "slack").glob("*.json")):
        payload = json.loads(path.read_text())
        if path.name.startswith("inner_"):
            payload = recorded("mention") | {"event": payload}
        elif path.stem == "user_change_shape":  # Its fields are there, with every value blanked.
            payload["type"], payload["event"]["type"] = "event_callback", "user_change"
        before = len(slack.messages)
        slack.send(payload)
        if any(message.thread for message in slack.messages[before:]):
            answered.add(path.stem)

    assert answered == {
        "connect_mention_external",
        "dm",
        "dm_agent_view_context",
        "dm_followup",
        "dm_in_thread",
        "mention",
        "mention_with_file",
        "inner_mention_edited",
    }
    assert not claude.requests  # None of those people is an employee.


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_choice_that_is_in_no_form_is_ignored(slack):
    choosing = slack.clicking("E009", "a_menu_of_no_form", "-")
    choosing["actions"][0]["selected_option"] = {"value": "-"}
    assert "view" not in choosing

    slack.send(choosing)

    assert not slack.messages
    assert not slack.modals


def test_the_manifest_fits_slacks_schema(test_data):
    schema = test_data / "recordings" / "slack-manifest" / "manifest.schema.1.0.0.json"

    jsonschema.validate(MANIFEST, json.loads(schema.read_text()))
