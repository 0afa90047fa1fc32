"""Keeping up with who is in the Slack workspace."""

import logging
import math
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.slack.client import Workspace, error_code, patiently
from bot.slack.lanes import retry_while_locked, write_patiently
from data.home.folder import Home
from data.language.words import storable
from data.people import accounts, admins
from data.people.accounts import Account
from data.people.employee import Employee

PAGE = 1000
PAGE_PATIENCE = 5  # Seconds of errors on one page, before the list is left for later.
LIST_AGAIN = 10  # Seconds.
CHUNK = 200  # Accounts in one transaction.

log = logging.getLogger("hrbot")


class Directory:
    def __init__(
        self,
        home: Home,
        client: WebClient,
        workspace: Workspace,
        *,
        trust_unconfirmed: bool = False,
        named_admins: Callable[[], frozenset[str]] = frozenset,
    ) -> None:
        self._home = home
        self._client = client
        self._workspace = workspace
        self._trust_unconfirmed = trust_unconfirmed
        self._named_admins = named_admins
        self._appointed: frozenset[str] | None = None

    def follow_admins(self) -> None:
        """Bring the records into line with the setting, before any right is looked up."""
        named = self._named_admins()
        if named != self._appointed:
            write_patiently(self._home, partial(admins.appoint, slack_user_ids=named))
            self._appointed = named

    def start_filling(self, stopping: threading.Event) -> threading.Event:
        """Read the list of members until that works. The event is set once it has been tried."""
        write_patiently(self._home, accounts.begin_listing)
        self.follow_admins()
        tried = threading.Event()

        def keep_trying() -> None:
            while not stopping.is_set():
                try:
                    self._fill()
                    return
                except Exception as error:
                    log.exception(
                        "members not listed; run `hrbot doctor`", extra={"error": error_code(error)}
                    )
                finally:
                    tried.set()
                stopping.wait(LIST_AGAIN)

        threading.Thread(target=keep_trying, daemon=True).start()
        return tried

    def _fill(self) -> None:
        count = 0
        for members in pages_of_members(self._client):
            for start in range(0, len(members), CHUNK):
                retry_while_locked(partial(self.note, members[start : start + CHUNK]))
            count += len(members)
        write_patiently(self._home, accounts.end_listing)
        log.info("directory filled", extra={"count": count})

    def note(self, users: Sequence[Mapping[str, Any]]) -> None:
        found = [
            account_of(user, self._workspace, trust_unconfirmed=self._trust_unconfirmed)
            for user in users
            if user.get("id")
        ]
        with self._home.write() as records:
            accounts.remember(records, found)
            for account in found:
                accounts.pin(records, account.slack_user_id)
            named = admins.named(records)
            for user in users:
                if user.get("id") in named:
                    admins.note_name(records, user["id"], _name_of(user))

    def who(self, slack_user_id: str, patience: float = 30) -> Employee | None:
        self.follow_admins()
        with self._home.read() as records:
            employee = accounts.employee_for(records, slack_user_id)
            if employee and employee.has_record:
                return employee
            is_known = accounts.is_known(records, slack_user_id)
            is_known &= slack_user_id not in admins.lacking_a_name(records)
        if not is_known:
            try:
                found: Any = patiently(
                    lambda: self._client.users_info(user=slack_user_id), patience
                )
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


def pages_of_members(client: WebClient) -> Iterator[list[Mapping[str, Any]]]:
    cursor = None
    while True:
        read = partial(client.users_list, limit=PAGE, cursor=cursor)
        # A rate limit is usual in a large workspace, so the place is kept.
        page = patiently(read, PAGE_PATIENCE, if_limited=math.inf)
        yield page["members"]
        if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
            return


def account_of(
    user: Mapping[str, Any], workspace: Workspace, *, trust_unconfirmed: bool
) -> Account:
    ours = {workspace.team_id, workspace.enterprise_id} - {None}
    theirs = {user.get("team_id"), (user.get("enterprise_user") or {}).get("enterprise_id")}
    flags = ("deleted", "is_bot", "is_restricted", "is_ultra_restricted", "is_stranger")
    return Account(
        slack_user_id=user["id"],
        email=storable((user.get("profile") or {}).get("email") or "").strip().lower(),
        is_member=bool(ours & theirs) and not any(user.get(flag) for flag in flags),
        confirmed=trust_unconfirmed or user.get("is_email_confirmed") is not False,
        is_bot=bool(user.get("is_bot")),
    )


def _name_of(user: Mapping[str, Any]) -> str:
    name = (user.get("profile") or {}).get("real_name") or user.get("real_name") or user.get("name")
    return storable(name or user["id"])
