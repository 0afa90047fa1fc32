"""Counting the employees who have no Slack account, by reason."""

from collections.abc import Iterable, Iterator

from bot.cli.checkup.finding import Finding
from data.home.records import Records
from data.language.words import listed, say
from data.people import accounts
from data.people.accounts import Account, Reason

_REASONS: dict[Reason, str] = {
    "no_account": "no account has their address. Correct it, or use `hrbot link`.",
    "not_a_member": "their account is a guest's, outside this workspace or deactivated.",
    "taken": "their account is linked to another employee. Use `hrbot link`.",
    "needs_link": "their account changed its address, or was unlinked. Use `hrbot link`.",
    "unconfirmed": "Slack calls their address unconfirmed. If single sign-on sets the addresses, "
    "set HRBOT_TRUST_UNCONFIRMED_EMAILS=true and restart. Otherwise use `hrbot link`.",
}


def unmatched(records: Records, among: Iterable[Account]) -> Iterator[Finding]:
    for reason, found in accounts.unmatched(records, among).items():
        ids = say(listed([person.employee_id for person in found], 10), "en")
        have = "has" if len(found) == 1 else "have"
        yield Finding(
            "warn", "identity", f"{len(found)} {have} no Slack match ({ids}): {_REASONS[reason]}"
        )
