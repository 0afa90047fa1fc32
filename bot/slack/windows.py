"""Slack's pop-up windows: opening a form, taking it in, and showing there what it did.

A quick form is done before its ack, which carries the result. A slow one goes through the inbox,
and its window says "One moment" until the outbox replaces that.
"""

import logging
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from slack_sdk import WebClient

from bot.slack import blocks, events, inbox, outbox, posting
from bot.slack.blocks import Block, Carried, Reader
from bot.slack.events import Event
from bot.slack.identity import Directory
from bot.ui import actions, results
from bot.ui.actions import Click
from bot.ui.cards import Card, Change
from bot.ui.forms import FieldRefusal
from data.conversations.languages import language_for
from data.home.folder import Home
from data.home.records import Records
from data.language.words import Refusal, Text
from data.people import accounts
from data.people.employee import Employee

Body = Mapping[str, Any]
Response = dict[str, Any]  # What an ack tells Slack to do with the form.

log = logging.getLogger("hrbot")


@dataclass(frozen=True, kw_only=True)
class Windows:
    home: Home
    client: WebClient
    directory: Directory
    accept: Callable[[Event], None]
    after_commit: Callable[[], None]

    def open(self, event: Event) -> None:
        """A button's form or, with none, the question that its action asks first."""
        self.directory.follow_admins()
        action_id = event.payload["action_id"]
        has_form = actions.has_form(action_id)
        with self.home.read() if has_form else self.home.rehearse() as records:
            reader = _reader(records, event)
            try:
                click = _click(records, event)
                if has_form:
                    form = actions.form_for(action_id, click)
                    kept = Carried(button=click.value, value=form.value or click.value)
                else:
                    form = actions.question_before(action_id, click)
                    kept = Carried(button=click.value, value=click.value, entered={})
                view = blocks.form_view(form, action_id, kept, reader)
            except Refusal as refusal:
                view = blocks.result_view([Card(None, [refusal.text])], reader)
        window = event.payload["window"]
        self._call(window, blocks.with_no_way_back(view) if "view_id" in window else view)

    def reveal(self, body: Body) -> None:
        """Draw a form again after a choice. Slack keeps what has been typed."""
        if "view" not in body:  # The choice was made in a message, so there is no form.
            return
        view, kept = body["view"], blocks.carried(body["view"])
        with self.home.read() as records:
            actor = accounts.employee_for(records, body["user"]["id"])
            if actor is None or kept is None:
                return
            action_id, reader = view["callback_id"], posting.reader_for(records, actor)
            try:
                form = actions.form_for(action_id, Click(records, actor, kept.button))
            except Refusal:  # Sending the form will say why.
                return
        drawn = blocks.form_view(form, action_id, kept, reader, entered=blocks.submitted(view))
        if view.get("clear_on_close"):
            drawn = blocks.with_no_way_back(drawn)
        self._call({"view_id": view["id"]}, drawn)

    def submit(self, body: Body) -> Response:
        self.directory.follow_admins()
        event, view = events.submission(body), body["view"]
        action_id, kept = event.payload["action_id"], blocks.carried(view)
        try:
            if question := self._question(event, kept):
                return _on_top(view, question)
            if actions.is_quick(action_id):
                return self._do_at_once(event, view)
            return self._do_later(event)
        except Refusal as refusal:
            with self.home.read() as records:
                return _refused(view, refusal, _reader(records, event))

    def _question(self, event: Event, kept: Carried | None) -> Block | None:
        """What its action asks first, unless it has asked, or the form is an earlier release's."""
        action_id = event.payload["action_id"]
        if kept is None or kept.entered is not None or not actions.asks_first(action_id):
            return None
        self._rehearse(event)
        with self.home.rehearse() as records:
            click = _click(records, event)
            try:
                question = actions.question_before(action_id, click)
            except Refusal:
                if click.signs.plain:  # Doing it now gives support, and changes nothing.
                    return None
                raise
            kept = replace(kept, entered=dict(click.fields))
            return blocks.form_view(question, action_id, kept, _reader(records, event))

    def _rehearse(self, event: Event) -> None:
        """So that a mistake is shown while the form is open."""
        with self.home.rehearse() as records:
            click = _click(records, event)
            if actions.can_be_rehearsed(event.payload["action_id"]):
                actions.act(event.payload["action_id"], click)

    def _do_at_once(self, event: Event, view: Body) -> Response:
        with self.home.write(durable=True) as records:
            click, reader = _click(records, event), _reader(records, event)
            if not inbox.store_as_done(records, event):
                return {"response_action": "clear"}
            change = actions.act(event.payload["action_id"], click)
            if event.payload["from_a_review"]:
                change = results.with_a_receipt(records, click.actor, change)
            review = None
            if blocks.carried(view):  # An earlier release's form sends its draft as a message.
                review = results.review(records, click.actor, change)
                posting.post_beside_a_window(records, change)
            else:
                posting.post_change(records, change)
            cards = [] if review else results.of_a_form(records, click.actor, change)
        self.after_commit()
        if review:
            action_id, form = review
            draft = form.value or ""
            kept = Carried(button=draft, value=draft, entered={}, is_a_review=True)
            return _on_top(view, blocks.form_view(form, action_id, kept, reader))
        self.accept(events.home_wanted(event.slack_user_id, key=f"home after {event.key}"))
        if not cards:
            return {"response_action": "clear"}
        return {"response_action": "update", "view": blocks.result_view(cards, reader)}

    def _do_later(self, event: Event) -> Response:
        self._rehearse(event)
        self.accept(event)
        with self.home.read() as records:
            reader = _reader(records, event)
        waiting = [
            Card(None, [Text("One moment. The result will also be in our direct messages.")])
        ]
        view = blocks.result_view(waiting, reader, **event.payload["window"])
        return {"response_action": "update", "view": view}

    def _call(self, window: Mapping[str, str], view: Block) -> None:
        try:
            self.client.api_call(_method(window), json={**window, "view": view})
        except Exception:
            log.exception("form not opened")


def show_result(records: Records, actor: Employee, window: Body, change: Change) -> None:
    """Where they are looking: in the window that they used, or in a new one over the Home tab."""
    if "trigger_id" in window:
        cards = results.of_a_press(records, actor, change)
    else:
        cards = results.of_a_form(records, actor, change) or [Card(Text("Done"), status="done")]
    reader, only_here = posting.reader_for(records, actor), []
    if blocks.fit_in_a_window(cards, reader):
        posting.post_beside_a_window(records, change)
        only_here = [asdict(each.as_stored()) for each in change.notices if each.is_for_a_window]
    else:
        posting.post_change(records, change)
    if cards and actor.slack_user_id:
        outbox.add(
            records,
            lane=f"{actor.slack_user_id}:window",
            method=_method(window),
            channel=actor.slack_user_id,
            payload={
                **window,
                "view": blocks.result_view(cards, reader),
                outbox.OTHERWISE: only_here,
            },
        )


def _method(window: Mapping[str, str]) -> str:
    return "views.open" if "trigger_id" in window else "views.update"


def _on_top(view: Body, new: Block) -> Response:
    """So that Back leads to the form as it was filled in. Slack stacks only three windows."""
    if view.get("previous_view_id") in (None, view.get("root_view_id")):
        return {"response_action": "push", "view": new}
    return {"response_action": "update", "view": blocks.with_no_way_back(new)}


def _refused(view: Body, refusal: Refusal, reader: Reader) -> Response:
    if not blocks.submitted(view):
        said = blocks.result_view([Card(None, [refusal.text])], reader)
        return {"response_action": "update", "view": said}
    name = refusal.field_name if isinstance(refusal, FieldRefusal) else "start"
    errors = {blocks.blamed(view, name): reader.say(refusal.text)}
    return {"response_action": "errors", "errors": errors}


def _click(records: Records, event: Event) -> Click:
    actor = accounts.employee_for(records, event.slack_user_id)
    if actor is None:
        raise Refusal("{text}", text=posting.NOT_KNOWN)
    clicked = event.payload
    fields = clicked.get("fields", {})
    return Click(records, actor, clicked["value"], fields, events.signs_of(clicked))


def _reader(records: Records, event: Event) -> Reader:
    actor = accounts.employee_for(records, event.slack_user_id)
    return Reader.of(records, language_for(records, actor) if actor else "en")
