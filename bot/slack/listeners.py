"""The Bolt app. A listener only translates and hands over."""

import re
import threading
from collections.abc import Callable
from typing import Any

from slack_bolt import Ack, App
from slack_sdk import WebClient

from bot.slack import blocks, events
from bot.slack.client import Workspace
from bot.slack.events import Event
from bot.slack.identity import Directory
from bot.slack.windows import Windows
from bot.ui import actions
from data.home.folder import Home

Body = dict[str, Any]

_ANYTHING = re.compile(".*")


def bolt_app(
    accept: Callable[[Event], None],
    *,
    home: Home,
    client: WebClient,
    workspace: Workspace,
    directory: Directory,
    people_changed: Callable[[], None],
    after_commit: Callable[[], None],
) -> App:
    app = App(
        name="hrbot",
        client=client,
        process_before_response=True,
        request_verification_enabled=False,
    )
    windows = Windows(
        home=home, client=client, directory=directory, accept=accept, after_commit=after_commit
    )

    @app.event(_ANYTHING)
    def on_event(body: Body) -> None:
        kind, event = body["event"].get("type"), None
        if kind in ("message", "app_mention"):
            event = events.message(body, workspace.bot_user_id)
        elif kind == "app_home_opened":
            event = events.home_opened(body)
        elif kind in ("user_change", "team_join"):
            directory.note([body["event"]["user"]])
            people_changed()
        if event:
            accept(event)

    @app.action(_ANYTHING)
    def on_click(ack: Ack, body: Body) -> None:
        pressed = blocks.pressed(body["actions"][0])
        if pressed is None:
            threading.Thread(target=windows.reveal, args=[body], daemon=True).start()
        elif _opens_a_form(pressed):
            # The trigger lasts three seconds, so a form cannot wait in the inbox.
            event = events.click(body, pressed)
            threading.Thread(target=windows.open, args=[event], daemon=True).start()
            if pressed.is_from_a_menu and event.payload["from_home"]:  # That clears the menu.
                accept(events.home_wanted(event.slack_user_id, key=event.key))
        else:
            accept(events.click(body, pressed))
        ack()

    @app.view(_ANYTHING)
    def on_submit(ack: Ack, body: Body) -> None:
        ack(**windows.submit(body))

    return app


def _opens_a_form(pressed: blocks.Pressed) -> bool:
    """A button that destroys has asked already, with its `warning`. An option has not."""
    must_ask = pressed.is_from_a_menu and actions.asks_first(pressed.action_id)
    return must_ask or actions.has_form(pressed.action_id)
