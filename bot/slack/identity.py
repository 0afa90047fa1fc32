"""Keeping up with who is in the Slack workspace."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.slack.client import Workspace, error_code, retry_after
from bot.slack.lanes import retry_while_locked
from data.home.folder import Home
from data.language.words import storable
from data.people import accounts
from data.people.accounts import Account
from data.people.employee import Employee

PAGE = 1000
CHUNK = 200  # Accounts in one transaction.

log = logging.getLogger("hrbot")


class Directory:
    def __init__(self, home: Home, client: WebClient, workspace: Workspace) -> None:
        self._home = home
        self._client = client
        self._workspace = workspace

    def fill(self) -> None:
        cursor, count = None, 0
        while True:
            page = _patiently(lambda: self._client.users_list(limit=PAGE, cursor=cursor), 600)
            members = page["members"]
            for start in range(0, len(members), CHUNK):
                retry_while_locked(partial(self.note, members[start : start + CHUNK]))
            count += len(members)
            if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
                log.info("directory filled", extra={"count": count})
                return

    def note(self, users: Sequence[Mapping[str, Any]]) -> None:
        found = [self._account(user) for user in users if user.get("id")]
        with self._home.write() as records:
            accounts.remember(records, found)
            for account in found:
                accounts.pin(records, account.slack_user_id)

    def who(self, slack_user_id: str, patience: float = 30) -> Employee | None:
        with self._home.read() as records:
            if employee := accounts.employee_for(records, slack_user_id):
                return employee
            is_known = accounts.is_known(records, slack_user_id)
        if not is_known:
            try:
                found = _patiently(lambda: self._client.users_info(user=slack_user_id), patience)
            except SlackApiError as error:
                if error_code(error) in ("user_not_found", "user_not_visible"):
                    return None
                raise
            self.note([found["user"]])
        with self._home.write() as records:
            accounts.pin(records, slack_user_id)
            return accounts.employee_for(records, slack_user_id)

    def is_outsider(self, user_team: str | None) -> bool:
        """In a shared channel only `user_team` tells. On Grid it may be a sister workspace's."""
        ours = self._workspace
        return bool(user_team) and not ours.enterprise_id and user_team != ours.team_id

    def _account(self, user: Mapping[str, Any]) -> Account:
        ours = {self._workspace.team_id, self._workspace.enterprise_id} - {None}
        theirs = {user.get("team_id"), (user.get("enterprise_user") or {}).get("enterprise_id")}
        flags = ("deleted", "is_bot", "is_restricted", "is_ultra_restricted", "is_stranger")
        is_member = bool(ours & theirs) and not any(user.get(flag) for flag in flags)
        email = storable((user.get("profile") or {}).get("email") or "").strip().lower()
        confirmed = user.get("is_email_confirmed") is not False
        return Account(
            slack_user_id=user["id"],
            email=email,
            is_member=is_member,
            confirmed=confirmed,
            is_bot=bool(user.get("is_bot")),
        )


def _patiently(call: Callable[[], Any], seconds: float) -> Any:
    deadline, pause = time.monotonic() + seconds, 0.25
    while True:
        try:
            return call()
        except (SlackApiError, OSError) as error:
            code = error_code(error) if isinstance(error, SlackApiError) else "no_reply"
            wait = (
                retry_after(error)
                if isinstance(error, SlackApiError) and code == "ratelimited"
                else pause
            )
            if code not in ("ratelimited", "no_reply") or time.monotonic() + wait > deadline:
                raise
        time.sleep(wait)
        pause = min(pause * 2, 30)
