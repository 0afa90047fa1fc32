"""People using the local Slack, so that a test reads as a dialogue. Employee E002 is user UE002."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tests.support.http import wait_for
from tests.support.slack_rules import faults_in_view, options_of
from tests.support.slack_server import BOT, SlackServer, buttons_of, text_of

EVENTS = Path(__file__).parents[1] / "events"


def recorded(name, **event):
    payload = json.loads((EVENTS / f"{name}.json").read_text())
    if event:
        payload["event"] |= event
    return payload


@dataclass
class Talk:
    """A direct-message channel, or one thread."""

    slack: "LocalSlack"
    channel: str
    thread: str | None = None

    @property
    def messages(self):
        return [
            m
            for m in self.slack.messages
            if m.channel == self.channel and self.thread in (None, m.thread)
        ]

    @property
    def last(self):
        return self.messages[-1]

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    @property
    def public_text(self):
        """All that was sent, except the thread's timestamp, which can hold any digits."""
        public = [m.sent | {"thread_ts": None} for m in self.messages if not m.only_for]
        return json.dumps(public, ensure_ascii=False)

    def text_for(self, who):
        return "\n".join(message.text for message in self.messages if message.only_for == f"U{who}")


@dataclass
class View:
    sent: dict

    @property
    def text(self):
        return text_of(self.sent["blocks"])

    @property
    def buttons(self):
        return buttons_of(self.sent["blocks"])

    @property
    def inputs(self):
        return [block for block in self.sent["blocks"] if block["type"] == "input"]


class LocalSlack(SlackServer):
    database = None  # The bot's, to tell when it has nothing left to do.

    def add_everyone(self, home):
        self.database = home.store.path
        with home.read() as records:
            for employee_id, email in records.rows("SELECT employee_id, email FROM employees"):
                self.add_user(f"U{employee_id}", email)

    def send(self, payload, settle=True):
        envelope = self.deliver(payload)
        _, response = wait_for(lambda: self.acks.get(envelope))
        if settle:
            self.settle()
        return response

    def settle(self, seconds=20):
        sql = (
            "SELECT (SELECT count(*) FROM inbox WHERE "
            "outcome IS NULL) + (SELECT count(*) FROM outbox)"
        )
        with closing(sqlite3.connect(self.database)) as db:
            wait_for(lambda: db.execute(sql).fetchall() == [(0,)], seconds)

    def dm(self, who):
        return Talk(self, f"DU{who}")

    def direct_message(self, who, text, thread=None, **more):
        more |= {"thread_ts": thread} if thread else {}
        return recorded(
            "direct_message",
            user=f"U{who}",
            channel=f"DU{who}",
            ts=self.next_ts(),
            text=text,
            **more,
        )

    def ask(self, who, text, thread=None, settle=True, **more):
        payload = self.direct_message(who, text, thread, **more)
        self.send(payload, settle)
        return Talk(self, f"DU{who}", thread or payload["event"]["ts"])

    def mentioning(self, who, text, channel="CASK", thread=None, **more):
        more |= {"thread_ts": thread} if thread else {}
        return recorded(
            "mention",
            user=f"U{who}",
            channel=channel,
            ts=self.next_ts(),
            text=f"<@{BOT}> {text}",
            **more,
        )

    def mention(self, who, text, channel="CASK", thread=None, shared=False, settle=True, **more):
        payload = self.mentioning(who, text, channel, thread, **more)
        self.send(payload | {"is_ext_shared_channel": shared}, settle)
        return Talk(self, channel, thread or payload["event"]["ts"])

    def clicking(self, who, action_id, value, container=None):
        payload = recorded("click") | {"user": {"id": f"U{who}"}, "trigger_id": self.next_ts()}
        payload["actions"][0] |= {
            "action_id": action_id,
            "value": str(value),
            "action_ts": self.next_ts(),
        }
        payload["container"] = container or {"type": "message", "channel_id": f"DU{who}"}
        return payload

    def click(self, who, shown, action_id, settle=True):
        """Press a button, or choose the option that stands for it."""
        button = shown.buttons[action_id]
        payload = self.clicking(who, action_id, button["value"])
        if isinstance(shown, View):
            payload |= {"container": {"type": "view"}, "view": shown.sent}
        if menu := button.get("within"):
            chosen = {"value": f"{action_id} {button['value']}"}
            if menu["type"] != "feedback_buttons":
                chosen = {"selected_option": chosen}
            kind = {"type": menu["type"], "action_id": menu["action_id"]}
            payload["actions"] = [kind | chosen | {"action_ts": self.next_ts()}]
        self.send(payload, settle)

    def window(self, who):
        """The form, review or result that they have open, if any."""
        stack = self.windows.get(f"U{who}")
        assert not stack or (len(stack) <= 3 and not faults_in_view(stack[-1]))
        return View(stack[-1]) if stack else None

    def open(self, who, shown, action_id):
        opened = len(self.modals)
        self.click(who, shown, action_id)
        wait_for(lambda: self.modals[opened:])
        return self.window(who)

    def fill(self, who, shown, action_id, /, **entries):
        """Open a form and submit it. Returns any error that it shows."""
        self.open(who, shown, action_id)
        return self.confirm(who, **entries)

    def confirm(self, who, /, **entries):
        """Fill in the open window from the top, as its choices reveal more, and submit it."""
        values = {}
        while empty := [x for x in self.window(who).inputs if x["block_id"] not in values]:
            block, before = empty[0], len(entries)
            name, state = block["block_id"], _state_of(block, entries)
            values[name] = {name: state}
            if block.get("dispatch_action") and len(entries) < before:
                self._choose(who, name, state, values)
        assert not entries, f"the form has no {list(entries)}"
        form = self.window(who).sent
        payload = self.submitting(who, form["callback_id"], form["private_metadata"], values)
        payload["view"] |= {name: form[name] for name in ("id", "previous_view_id", "root_view_id")}
        payload["view"]["hash"] = payload["trigger_id"] = self.next_ts()
        return _error_in(self.send(payload))

    def _choose(self, who, name, state, values):
        drawn = len(self.modals)
        payload = self.clicking(who, name, "", {"type": "view"})
        payload["actions"] = [{"action_id": name, "block_id": name, **state}]
        self.send(payload | {"view": self.window(who).sent | {"state": {"values": values}}})
        wait_for(lambda: self.modals[drawn:])

    def submitting(self, who, action_id, value, values):
        payload = recorded("form_submitted") | {"user": {"id": f"U{who}"}}
        payload["view"] |= {
            "id": f"V{self.next_ts()}",
            "callback_id": action_id,
            "private_metadata": value,
            "state": {"values": values},
        }
        return payload

    def submit(self, who, action_id, value, values):
        return _error_in(self.send(self.submitting(who, action_id, value, values)))

    def home(self, who):
        self.send(recorded("home_opened", user=f"U{who}", event_ts=self.next_ts()))
        return View(self.homes[f"U{who}"])

    def change_user(self, user_id, **details):
        self.users[user_id] |= details
        self.send(recorded("user_change", user=self.users[user_id]))

    def upload(self, who, name, content, **file):
        path = f"/files/{self.next_ts()}"
        self.files[path] = content.encode() if isinstance(content, str) else content
        file = {"name": name, "size": len(content), "url_private_download": self.url + path} | file
        self.ask(who, "", subtype="file_share", files=[file])
        return self.dm(who).last


def _error_in(response):
    return next(iter((response or {}).get("errors", {}).values()), None)


def _state_of(block, entries):
    """Takes its entries out. A checkbox's is "yes" or "no"."""
    name, element = block["block_id"], block["element"]
    if element["type"] == "checkboxes":
        ticked = []
        for option in element["options"]:
            initial = "yes" if option in element.get("initial_options", []) else "no"
            if entries.pop(option["value"].replace("-", "_"), initial) == "yes":
                ticked.append(option)
        return {"selected_options": ticked}
    initial = element.get("initial_option", {}).get("value") or element.get("initial_date")
    initial = initial or element.get("initial_user") or element.get("initial_conversation")
    value = entries.pop(name.replace("-", "_"), initial or element.get("initial_value"))
    assert value or block["optional"], f"{name} must be filled in"
    if element["type"] in ("static_select", "radio_buttons"):
        assert value in [None, *(option["value"] for option in options_of(element))]
        return {"selected_option": value and {"value": value}}
    keys = {
        "datepicker": "selected_date",
        "users_select": "selected_user",
        "conversations_select": "selected_conversation",
    }
    return {keys.get(element["type"], "value"): value}
