"""Checking the home: its settings, data, people and deliveries."""

import time
from collections.abc import Iterator, Sequence
from datetime import date

from bot.app import semantic_index_for
from bot.cli.checkup import identity
from bot.cli.checkup.finding import Finding
from bot.cli.checkup.slack import MENDS
from bot.settings import Settings
from bot.slack import inbox, outbox
from bot.slack.client import BAD_BLOCKS, PERMANENT
from bot.slack.health import BEHIND_AFTER, backlog
from bot.slack.pacing import UPLOAD
from bot.ui.settings import corrections
from bot.ui.year_end import offices_with_no_rule
from data import people
from data.home import integrity
from data.home.folder import DATABASE, Home
from data.home.records import Records
from data.imports import freshness
from data.language.words import SetupError
from data.people import accounts

LITTLE_ROOM = 200_000_000  # Bytes: the largest upload, and its rows.


def check(settings: Settings) -> Iterator[Finding]:
    home = Home(settings.hrbot_home, settings.clock)
    try:
        yield Finding(
            "ok", "company", f"company.toml is valid, with {', '.join(home.company.offices)}."
        )
        if (home.path.stat().st_mode | (home.path / DATABASE).stat().st_mode) & 0o077:
            yield Finding("FAIL", "home", f"Others can read it. Run: chmod -R go= {home.path}")
        with home.read() as records:
            if not integrity.is_whole(records):
                raise SetupError("hrbot.db is damaged. Restore a backup.")
        yield _database(home)
        with home.read() as records:
            yield from _data(records, has_admins=bool(settings.admins))
            yield from _people(records)
            yield from _admins(records, settings.admins)
            yield from _deliveries(records)
        if semantic_index_for(settings, home):
            yield Finding(
                "ok", "search", "The semantic model is loaded, and every passage has a vector."
            )
    finally:
        home.close()


def _database(home: Home) -> Finding:
    integrity.require_room(home.path)
    if not home.store.can_write():
        mend = "Check its permissions, the disk, and that no other program keeps it locked."
        return Finding("FAIL", "database", f"hrbot.db cannot be written to. {mend}")
    room, size = integrity.room(home.path), (home.path / DATABASE).stat().st_size
    if room < max(size, LITTLE_ROOM):
        risk = "which a backup or a large import could fill. Free some space."
        return Finding("warn", "database", f"Its disk has {room // 1_000_000} MB left, {risk}")
    return Finding("ok", "database", "hrbot.db is whole, writable, and in this version's format.")


def _data(records: Records, *, has_admins: bool) -> Iterator[Finding]:
    if records.clock.pinned:
        yield Finding("warn", "settings", "HRBOT_TODAY pins the date. Unset it in production.")
    if not records.company.launched:
        mend = "HR launches it from the Home tab."
        yield Finding("warn", "launch", f"Not launched, so no reminder goes outside HR. {mend}")
    for kind, day in freshness.of_each_kind(records).items():
        if day is None and has_admins:
            yield Finding("warn", kind, "Never imported. HR can send the file to the app in Slack.")
        else:
            yield _age(records, kind, day)
    if stale := freshness.with_stale_balances(records):
        yield Finding(
            "warn", "balances", f"{len(stale)} people's are out of date ({', '.join(stale[:10])})."
        )
    for office in offices_with_no_rule(records):
        mend = f"Set offices.{office}.annual_leave.carry_over_days in company.toml."
        yield Finding("warn", "carry-over", f"Unused days in {office} are not counted. {mend}")
    for office in corrections.offices(records):
        mend = "HR can preview the corrections on the Home tab, or keep the rules as they are."
        yield Finding("warn", "leave rules", f"Some in {office} are known to be wrong. {mend}")


def _age(records: Records, kind: str, day: date | None) -> Finding:
    mend = f"Run: hrbot import {kind} {'PATH' if kind == 'handbook' else 'FILE'}"
    if day is None:
        return Finding("FAIL" if kind == "employees" else "warn", kind, f"Never imported. {mend}")
    age = (records.today() - day).days
    goes_stale = kind != "handbook" and records.company.has_an_hr_system
    if goes_stale and age > records.company.data.stale_after_days:
        return Finding("warn", kind, f"Dated {day}, which is {age} days old. {mend}")
    return Finding("ok", kind, f"Dated {day}.")


def _people(records: Records) -> Iterator[Finding]:
    company = records.company
    for office in people.offices_in_use(records):
        if office not in company.offices:
            mend = "Add it to company.toml, or import them into another office."
            yield Finding("FAIL", "offices", f'People work in "{office}". {mend}')
    yield from _role(records, "support.contact", [company.support.contact])
    if people.is_slack_listed(records):
        yield from identity.unmatched(records, accounts.known(records))


def _admins(records: Records, named: frozenset[str]) -> Iterator[Finding]:
    if records.company.hr.people or not named:
        yield from _role(records, "hr.people", records.company.hr.people)
    if not people.is_slack_listed(records):
        return
    for slack_user_id in sorted(named):
        person = people.by_slack_id(records, slack_user_id)
        if not accounts.is_known(records, slack_user_id):
            why = "the workspace has no such member"
        elif accounts.is_former_member(records, slack_user_id):
            why = "it is a guest's, a bot's or deactivated"
        elif person and not people.is_current(records, person):
            why = f"its employee, {person.employee_id}, has left"
        else:
            continue
        yield Finding("warn", "HRBOT_ADMINS", f"{slack_user_id} does not act as HR: {why}.")


def _role(records: Records, key: str, named: Sequence[str]) -> Iterator[Finding]:
    if not any(named):
        yield Finding("warn", key, "Nobody is named. Set it on the Home tab, or in company.toml.")
    for employee_id in filter(None, named):
        person = people.find(records, employee_id)
        if person and person.roles_lapsed:
            mend = f"To confirm, run: hrbot link {employee_id} --restore-roles"
            yield Finding(
                "warn", key, f"{employee_id} was rehired, or has another Slack account. {mend}"
            )
        elif not (person and people.is_reachable(records, person)):
            mend = "Correct company.toml, or run `hrbot link`."
            yield Finding("warn", key, f"{employee_id} is not a current employee in Slack. {mend}")


def _deliveries(records: Records) -> Iterator[Finding]:
    waiting = backlog(records)
    if waiting["oldest_seconds"] >= BEHIND_AFTER:
        count = waiting["inbox"] + waiting["outbox"]
        yield Finding(
            "warn", "backlog", f"{count} are waiting. Check that `hrbot serve` is running."
        )
    for failed in outbox.undelivered(records, since=time.time() - 7 * 86_400):
        call = f"{failed['method']} to {failed['channel']}"
        outcome = f"{failed['error']} × {failed['count']}"
        mend = _mend(failed["method"], failed["error"])
        yield Finding("warn", "delivery", f"Could not deliver {call}: {outcome}. {mend}")
    if count := inbox.count_set_aside(records):
        yield Finding(
            "warn", "inbox", f'{count} were set aside. Look for "worker crashed" in the log.'
        )


def _mend(method: str, error: str) -> str:
    if method == UPLOAD and error in MENDS:
        return MENDS[error]
    if error in BAD_BLOCKS:
        return "That is a fault in hrbot: please report it."
    if error == "unconfirmed":
        return "Slack was too slow to say whether it was posted. Check the network."
    if error == "not_in_slack":
        return "Their Slack account was not found. Run `hrbot link`, and tell them."
    if error in PERMANENT:
        return "Check that the channel is open and has the bot in it."
    return "It was tried for a day. Check the network, and the app's settings in Slack."
