"""Slack's payloads as the few things that the bot acts on."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from bot.slack import blocks, forwards
from bot.slack.text import incoming, mentions_in
from bot.ui import actions
from data.language.words import storable
from data.privacy.messages import EDITS_ANSWERED_FOR
from data.support.signs import Signs, assess

_ANSWERED = (None, "file_share", "thread_broadcast")
_SLACK_ITSELF = ("USLACK", "USLACKBOT")
_ASSESSED_BEFORE_THE_ACK = 2000  # Characters. More would hold up everyone's acks.


@dataclass(frozen=True, kw_only=True)
class Event:
    kind: Literal["message", "click", "home"]
    key: str  # The same for each delivery of one event.
    lane: str  # Events in one lane are handled in order.
    slack_user_id: str
    payload: dict[str, Any] = field(default_factory=dict)
    is_mention: bool = False  # In a channel, where an edit delivers it again.
    has_signs: bool = False  # It may start a protected half hour, so later messages wait for it.


def message(body: Mapping[str, Any], bot_user_id: str) -> Event | None:
    event = body["event"]
    user, channel, ts = event.get("user"), event.get("channel"), event.get("ts")
    if event.get("subtype") not in _ANSWERED or event.get("bot_id"):
        return None
    if not (_is_id(user) and _is_id(channel) and ts) or user in (bot_user_id, *_SLACK_ITSELF):
        return None
    is_direct = event.get("channel_type", "im" if channel.startswith("D") else "") == "im"
    if not is_direct and event["type"] != "app_mention":
        return None
    if is_direct and "edited" in event:  # It needed no mention, so it has had its answer.
        return None
    edited_at = (event.get("edited") or {}).get("ts")
    if edited_at and float(edited_at) - float(ts) > EDITS_ANSWERED_FOR:
        return None
    thread = event.get("thread_ts") or ts
    place = {
        "channel": channel,
        "thread": thread,
        "is_direct": is_direct,
        "is_top_level": thread == ts,
        "has_outsiders": bool(body.get("is_ext_shared_channel")),
    }
    files = [
        {
            "name": storable(str(file.get("name") or "file")),
            "url": file.get("url_private_download") or file.get("url_private") or "",
            "size": file.get("size") or 0,
        }
        for file in event.get("files") or ()
    ]
    text = incoming(event.get("text") or "", bot_user_id)
    payload = {
        "place": place,
        "text": text,
        "mentions": mentions_in(event.get("text") or "", bot_user_id),
        "files": files,
        "user_team": event.get("user_team"),
        "forwarded": forwards.texts_in(event),
    }
    key, lane = f"{channel}:{ts}", channel if is_direct else f"{channel}:{thread}"
    written = _written(payload)
    signs = assess(written[:_ASSESSED_BEFORE_THE_ACK])
    is_whole = len(written) <= _ASSESSED_BEFORE_THE_ACK
    if is_whole:
        payload["signs"] = asdict(signs)
    return Event(
        kind="message",
        key=key,
        # The help line does not wait for the answers to earlier questions.
        lane=key if signs.needs_help_at_once else lane,
        has_signs=bool(signs) or not is_whole,
        is_mention=not is_direct,
        slack_user_id=user,
        payload=payload,
    )


def click(body: Mapping[str, Any], pressed: blocks.Pressed) -> Event:
    user, container = body["user"]["id"], body.get("container") or {}
    window = {"trigger_id": body.get("trigger_id", "")}
    view = body.get("view") or {}
    if view.get("type") == "modal":
        window = {"view_id": view["id"]}
    payload = {
        "action_id": pressed.action_id,
        "value": pressed.value,
        "channel": container.get("channel_id"),
        "thread": container.get("thread_ts"),
        "from_home": container.get("type") == "view",  # Or from a window, which may be over it.
        "window": window,  # Where a form or a result can be shown.
        "from_a_review": _is_a_review(view),
    }
    key = f"{user}:{body['actions'][0].get('action_ts')}:{body.get('trigger_id')}"
    key += f":{pressed.action_id}:{pressed.value}"
    lane = _lane(user, pressed.action_id)
    return Event(kind="click", key=key, lane=lane, slack_user_id=user, payload=payload)


def submission(body: Mapping[str, Any]) -> Event:
    user, view = body["user"]["id"], body["view"]
    kept = blocks.carried(view)
    fields = (kept and kept.entered) or blocks.submitted(view)
    signs = actions.signs_in(fields)
    payload = {
        "action_id": view.get("callback_id", ""),
        "value": kept.value if kept else view.get("private_metadata", ""),
        "fields": fields,
        "signs": asdict(signs),
        "from_home": True,
        "from_a_review": _is_a_review(view),
        # The ack gives the window this name, so a result cannot overtake the ack and be lost.
        "window": {"external_id": secrets.token_hex(8)},
    }
    key = f"{view.get('id')}:{view.get('hash')}"
    if kept is None or kept.entered is None:  # A form can be gone back to. A question cannot.
        key += f":{body.get('trigger_id')}"
    lane = _lane(user, view.get("callback_id", ""))
    return Event(
        kind="click", key=key, lane=lane, slack_user_id=user, payload=payload, has_signs=bool(signs)
    )


def signs_of(payload: Mapping[str, Any]) -> Signs:
    """Those found when it came in. A long message, or an earlier version's, is assessed now."""
    if found := payload.get("signs"):
        return Signs(topics=tuple(found["topics"]), plain=tuple(found["plain"]))
    if "text" in payload:
        return assess(_written(payload))
    return actions.signs_in(payload.get("fields", {}))


def home_opened(body: Mapping[str, Any]) -> Event | None:
    event = body["event"]
    if event.get("tab") != "home" or not _is_id(user := event.get("user")):
        return None
    return home_wanted(user, key=f"{user}:home:{event.get('event_ts')}:{body.get('event_id')}")


def home_wanted(user: str, *, key: str) -> Event:
    """It waits behind their clicks, so that it shows what those did."""
    return Event(kind="home", key=key, lane=f"{user}:{actions.CLICKS}", slack_user_id=user)


def _is_a_review(view: Mapping[str, Any]) -> bool:
    kept = blocks.carried(view)
    return kept is not None and kept.is_a_review


def _written(payload: Mapping[str, Any]) -> str:
    return "\n".join([payload["text"], *payload.get("forwarded", ())])


def _lane(user: str, action_id: str) -> str:
    return f"{user}:{actions.lane_of(action_id)}"


def _is_id(value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"[\w-]{1,40}", value, re.ASCII))
