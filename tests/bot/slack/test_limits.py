"""Messages at and past what Slack will take. Their buttons must come through."""

from bot.slack.posting import post_change
from bot.ui.cards import Change, Subject
from bot.ui.uploads.preview import show
from data import people
from data.imports.files.choices import Choices
from data.imports.uploads import Upload
from tests.support.model import call, say
from tests.support.slack_server import buttons_of

DAYS = ["2026-07-06", "2026-07-07", "2026-07-08", "2026-07-09"]


def drafts(claude, answer):
    asked = [call("request_leave", leave_type="annual", start=day, end=day) for day in DAYS]
    claude.will(*asked, say(answer))


def confirms(talk):
    blocks = [block for message in talk.messages for block in message.sent["blocks"]]
    rows = [buttons_of([block]) for block in blocks]
    return [row["leave_confirm"]["value"] for row in rows if "leave_confirm" in row]


def test_a_card_of_more_than_4000_bytes_is_redrawn_whole(slack, sample):
    slack.fill("E009", slack.home("E009"), "case_write", summary="薪資單" * 600)
    slack.confirm("E009")
    card = slack.dm("E011").last

    slack.click("E011", card, "case_take")

    assert "case_take" not in card.buttons
    assert "薪資單" * 600 in card.text
    assert not sample.sql("SELECT * FROM undelivered")


def test_a_long_answer_with_four_drafts_keeps_its_text_and_buttons(slack, claude, sample):
    drafts(claude, "word " * 2395 + "end.")

    thread = slack.ask("E009", "book those four days, and explain")

    assert thread.text.count("word") == 2395
    assert len(confirms(thread)) == 4
    slack.send(slack.clicking("E009", "leave_confirm", confirms(thread)[0]))
    assert len(confirms(thread)) == 3
    assert not sample.sql("SELECT * FROM undelivered")


def test_buttons_survive_when_slack_refuses_the_blocks(slack, claude):
    def fault(method, arguments):
        kinds = {block["type"] for block in arguments.get("blocks") or []}
        return (200, "invalid_blocks") if "markdown" in kinds else None

    slack.fault = fault
    drafts(claude, "Please confirm.")

    thread = slack.ask("E009", "book those four days")

    plain, buttons = thread.messages
    assert "Please confirm." in plain.text
    assert all(f"{day} Jul" in buttons.text for day in (6, 7, 8, 9))
    assert len(confirms(thread)) == 4
    slack.click("E009", buttons, "leave_confirm")
    assert len(confirms(thread)) == 3
    assert "leave_cancel" in buttons.buttons


def test_a_card_longer_than_a_message_is_split_and_keeps_its_buttons(slack, sample):
    preview = tuple(f"row {n}: " + "x" * 1400 for n in range(40))
    upload = Upload(name="a.csv", url="", choices=Choices(), preview=preview, fingerprint="f")
    with sample.home.write() as records:
        post_change(records, show(records, people.get(records, "E011"), upload))
    slack.settle()

    talk = slack.dm("E011")
    assert all(line in talk.text for line in preview)
    assert "import_apply" in talk.last.buttons

    with sample.home.write() as records:
        post_change(records, Change(redraw=[Subject("upload", 1)]))
    slack.settle()
    assert "import_apply" in talk.last.buttons
    assert not sample.sql("SELECT * FROM undelivered")
