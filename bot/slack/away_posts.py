"""Posting who is out, in a channel that Slack has just said is not shared with outsiders.

This does not go through the outbox, which may send a message hours later, or twice.
"""

import logging
from collections.abc import Iterator, Mapping
from datetime import date
from functools import partial
from typing import Any
from urllib.error import URLError

from slack_sdk import WebClient

from bot.app import Bot
from bot.jobs.schedule import MINUTE, Job, Step
from bot.slack import blocks, fitting, outbox
from bot.slack.client import FAILURES, PERMANENT, error_code, sign_in
from bot.ui.cards import Card, Change, Notice, Subject, at_most
from data import people
from data.home.records import Records
from data.language.words import Refusal, SetupError, Text, span
from data.leave.away import away_posts
from data.leave.away.away_posts import AwayPost
from data.leave.calendar import Period
from data.people import launch

SCOPES = frozenset({"channels:read", "groups:read"})  # For a public channel, and a private one.
MOST_LINES = 400

_SHARED = Text("That channel is shared with another organisation, or is about to be.")
_NOT_IN_IT = Text(
    "I am not in that channel, or it is archived. Invite me, and set the post up again."
)
_NO_SCOPE = Text(
    "I am not allowed to check whether that channel is shared with another organisation. "
    "Ask whoever installed me to add the Slack scopes channels:read and groups:read, "
    "and then set the post up again."
)
_NO_PROOF = Text("Slack did not confirm that the channel is only your organisation's.")

log = logging.getLogger("hrbot")


def job(client: WebClient) -> Job:
    has_a_scope = False  # A token keeps its scopes, and gains more if the app is installed again.

    def post_who_is_out(bot: Bot) -> Iterator[Step]:
        nonlocal has_a_scope
        if not has_a_scope and (scopes := _scopes(client)):
            yield partial(_note_scopes, scopes=scopes)
            has_a_scope = bool(scopes & SCOPES)
        with bot.home.read() as records:
            posts = away_posts.running(records)
        for post in posts:
            yield from _tend(bot, client, post.id)

    return Job(work=post_who_is_out, every=MINUTE, on_change=_what_is_to_do)


def _scopes(client: WebClient) -> frozenset[str]:
    """Empty if Slack does not say."""
    try:
        return sign_in(client).scopes
    except SetupError:
        log.warning("scopes not checked")
        return frozenset()


def _note_scopes(records: Records, scopes: frozenset[str]) -> Change:
    away_posts.note_can_check_channels(records, can=bool(scopes & SCOPES))
    return Change()


def _what_is_to_do(records: Records) -> object:
    return records.today(), [x.id for x in away_posts.running(records) if x.status == "unchecked"]


def _tend(bot: Bot, client: WebClient, post_id: int) -> Iterator[Step]:
    with bot.home.read() as records:
        post = away_posts.get(records, post_id)
        is_allowed = away_posts.is_allowed(records, post)
        may_post = is_allowed and launch.is_launched(records)
        days = away_posts.due(records, post) if may_post else None
        content = content_of(records, post, days) if days else None
    if post.status == "stopped":
        return
    if not is_allowed:
        yield partial(_stop, post=post, why=None)
        return
    if content or post.status == "unchecked":
        try:
            name = _proven_internal(client, post.channel)
        except Refusal as refusal:
            yield partial(_stop, post=post, why=refusal.text)
            return
        except FAILURES as error:
            log.warning("channel not checked", extra={"error": error_code(error)})
            return
        yield partial(_checked, post=post, name=name)
    if days:
        # Marked before it is sent: a crash may lose a post, but cannot repeat one.
        yield partial(_mark, post=post, day=days.start)
    if content:
        yield from _send(client, post, content)


def _proven_internal(client: WebClient, channel_id: str) -> str:
    """The channel's name. Raises a Refusal, or Slack's error if that may pass."""
    try:
        channel: Mapping[str, Any] = client.conversations_info(channel=channel_id).get(
            "channel", {}
        )
    except FAILURES as error:
        code = error_code(error)
        if code not in PERMANENT:
            raise
        whys = {"missing_scope": _NO_SCOPE, "channel_not_found": _NOT_IN_IT}
        raise Refusal("{text}", text=whys.get(code, _NO_PROOF)) from None
    if why := _fault_of(channel):
        raise Refusal("{text}", text=why)
    return str(channel.get("name", ""))


def _fault_of(channel: Mapping[str, Any]) -> Text | None:
    # Sharing between one organisation's own workspaces sets `is_shared` too.
    is_shared_outside = channel.get("is_shared") and not channel.get("is_org_shared")
    flags = ("is_ext_shared", "is_pending_ext_shared", "pending_shared")
    if is_shared_outside or any(channel.get(flag) for flag in flags):
        return _SHARED
    if channel.get("is_ext_shared") is not False:
        return _NO_PROOF
    if channel.get("is_member") is False or channel.get("is_archived"):
        return _NOT_IN_IT
    return None


def content_of(records: Records, post: AwayPost, days: Period) -> blocks.Content | None:
    away = [
        absence.without_dates if days.start == days.end else absence.in_brief
        for absence in away_posts.who_is_out(records, post, days)
    ]
    if not away:
        return None
    title = Text("Who is out: {whom}", whom=span(days.start, days.end))
    language = records.company.office(away_posts.office_of(records, post)).language
    most = min(len(away), MOST_LINES)
    while True:
        content = blocks.card(Card(title, at_most(away, most)), blocks.Reader(language, days.start))
        if fitting.fits(content):
            return content
        most = most * 9 // 10


def _send(client: WebClient, post: AwayPost, content: blocks.Content) -> Iterator[Step]:
    try:
        client.chat_postMessage(
            channel=post.channel, text=content.text, blocks=content.blocks, unfurl_links=False
        )
    except FAILURES as error:
        code = error_code(error)
        if code == "ratelimited" or isinstance(error, URLError):  # It certainly did not go out.
            yield partial(_mark, post=post, day=post.last_day)
        elif code in PERMANENT:
            why = Text("Slack does not let me post there. Check the channel, and set it up again.")
            yield partial(_stop, post=post, why=why)
        else:
            yield partial(_unconfirmed, post=post, code=code)


def _checked(records: Records, post: AwayPost, name: str) -> Change:
    away_posts.note_checked(records, post, name)
    is_news = (post.status, post.channel_name) != ("on", name)
    return Change(redraw=[Subject("away_post", post.id)] if is_news else [])


def _mark(records: Records, post: AwayPost, day: date | None) -> Change:
    away_posts.note_last_day(records, post, day)
    return Change()


def _unconfirmed(records: Records, post: AwayPost, code: str) -> Change:
    outbox.note_undelivered(records, method="chat.postMessage", channel=post.channel, error=code)
    return Change()


def _stop(records: Records, post: AwayPost, why: Text | None) -> Change:
    away_posts.stop(records, post, "hrbot")
    subject = Subject("away_post", post.id)
    if why is None:
        return Change(redraw=[subject])
    text = Text("I will not post who is out there. {why}", why=why)
    return Change([Notice(people.get(records, post.owner), text, [subject])], [subject])
