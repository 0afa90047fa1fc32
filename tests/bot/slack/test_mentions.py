import json

import pytest

from bot.slack import events
from tests.support.model import call, say
from tools import TOOLS
from tools.registry import Caller, Tool


@pytest.fixture
def mentioned(monkeypatch):
    """The people that each call of a tool was given."""
    seen = []

    def note_mentions(caller: Caller) -> dict:
        """Notes who was mentioned."""
        seen.append([person.employee_id for person in caller.mentioned])
        return {}

    monkeypatch.setitem(TOOLS, "note_mentions", Tool(note_mentions))
    return seen


def test_only_slacks_own_mentions_in_this_message_reach_a_tool(
    mentioned, slack, claude, monkeypatch
):
    def ask(text, **more):
        claude.will(call("note_mentions"), say("Noted, <@UE007>."))
        slack.ask("E001", text, **more)
        return mentioned[-1]

    assert ask("Is <@UE009|tariq> with <@UE003>, <@UE009> or <@UNOBODY>?") == ["E009", "E003"]
    assert "Is @Tariq Osei with @王怡君, @Tariq Osei or @UNOBODY?" in claude.asked
    assert ask("And &lt;@UE005&gt;, @UE005, @E005 or @王怡君?") == []
    assert ask("Look", attachments=[{"is_share": True, "text": "<@UE005>"}]) == []

    def as_released(body, bot_user_id, message=events.message):
        event = message(body, bot_user_id)
        del event.payload["mentions"]
        return event

    monkeypatch.setattr(events, "message", as_released)
    assert ask("Is <@UE003> there?") == []


def test_the_askers_own_balance_is_not_fetched_ahead_of_a_question_with_a_mention(slack, claude):
    slack.ask("E002", "How much leave do I have left? " + "Thanks. " * 60 + "I mean <@UE003>.")

    assert "get_leave_balance" not in json.dumps(claude.requests[0]["messages"])


def test_an_employee_id_is_a_mention_in_the_terminal(mentioned, sample, claude, hrbot):
    claude.will(call("note_mentions"), say("Noted."))

    hrbot(
        "chat",
        "--user=E001",
        "Ask @E003, not @E0031 or me@E005.example",
        anthropic_api_key="local-key",
        anthropic_base_url=claude.url,
    )
    hrbot("tool", "note_mentions", "--user=E001", "--mention=E005")

    assert mentioned == [["E003"], ["E005"]]
    assert "Ask @王怡君, not @E0031" in claude.asked
