"""The Bolt app. A listener only translates and hands over."""

import logging
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from slack_bolt import Ack, App
from slack_sdk import WebClient

from bot.slack import blocks, events, posting
from bot.slack.client import Workspace
from bot.slack.events import Event
from bot.slack.identity import Directory
from bot.ui import actions
from bot.ui.forms import FieldRefusal
from data.conversations.languages import language_for
from data.home.folder import Home
from data.language.words import Refusal, say
from data.people import accounts

Body = dict[str, Any]

_ANYTHING = re.compile(".*")

log = logging.getLogger("hrbot")


def bolt_app(
    home: Home,
    client: WebClient,
    workspace: Workspace,
    directory: Directory,
    people_changed: Callable[[], None],
    accept: Callable[[Event], None],
) -> App:
    app = App(
        name="hrbot",
        client=client,
        process_before_response=True,
        request_verification_enabled=False,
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
        event = events.click(body)
        if actions.has_form(event.payload["action_id"]):
            # The trigger lasts three seconds, so a form cannot wait in the inbox.
            threading.Thread(
                target=_open_form,
                args=(home, client, directory, event, body.get("trigger_id", "")),
                daemon=True,
            ).start()
        else:
            accept(event)
        ack()

    @app.view(_ANYTHING)
    def on_submit(ack: Ack, body: Body) -> None:
        event = events.submission(body)
        if objection := _objection(home, event):
            ack(response_action="errors", errors=objection)
        else:
            accept(event)
            ack()

    return app


def _open_form(
    home: Home, client: WebClient, directory: Directory, event: Event, trigger_id: str
) -> None:
    directory.follow_admins()
    action_id, value = event.payload["action_id"], event.payload["value"]
    with home.read() as records:
        actor = accounts.employee_for(records, event.slack_user_id)
        language = language_for(records, actor) if actor else "en"
        try:
            if actor is None:
                raise Refusal("{text}", text=posting.NOT_KNOWN)
            form = actions.form_for(action_id, actions.Click(records, actor, value))
            view = blocks.form_view(form, action_id, value, language)
        except Refusal as refusal:
            view = blocks.notice_view(refusal.text, language)
    try:
        client.views_open(trigger_id=trigger_id, view=view)
    except Exception:
        log.exception("form not opened")


class _RehearsalOver(Exception):
    pass


def _objection(home: Home, event: Event) -> dict[str, str] | None:
    """Rehearse a form's action and roll it back, so that a mistake is shown while it is open."""
    clicked = event.payload
    if not actions.can_be_rehearsed(clicked["action_id"]) or not clicked["fields"]:
        return None
    signs = events.signs_of(clicked)
    with suppress(_RehearsalOver), home.write() as records:
        if actor := accounts.employee_for(records, event.slack_user_id):
            try:
                actions.act(
                    clicked["action_id"],
                    actions.Click(records, actor, clicked["value"], clicked["fields"], signs),
                )
            except Refusal as refusal:
                said = say(refusal.text, language_for(records, actor))
                return {_field_to_blame(event, refusal): said}
        raise _RehearsalOver
    return None


def _field_to_blame(event: Event, refusal: Refusal) -> str:
    fields = event.payload["fields"]
    if isinstance(refusal, FieldRefusal) and refusal.field_name in fields:
        return refusal.field_name
    return "start" if "start" in fields else str(next(iter(fields)))
