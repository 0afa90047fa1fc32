"""Checking the home: its settings, data, people and deliveries."""

import time
from collections.abc import Iterator, Sequence
from datetime import date

from bot.app import semantic_index_for
from bot.cli.checkup.finding import Finding
from bot.settings import Settings
from bot.slack.health import BEHIND_AFTER, backlog
from data import people
from data.conversations import report
from data.home import integrity
from data.home.folder import DATABASE, Home
from data.home.records import Records
from data.language.words import SetupError
from data.people import accounts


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
            yield Finding("ok", "database", "hrbot.db is whole, and in this version's format.")
            yield from _data(records)
            yield from _people(records)
            yield from _deliveries(records)
        if semantic_index_for(settings, home):
            yield Finding(
                "ok", "search", "The semantic model is loaded, and every passage has a vector."
            )
    finally:
        home.close()


def _data(records: Records) -> Iterator[Finding]:
    if records.clock.pinned:
        yield Finding("warn", "settings", "HRBOT_TODAY pins the date. Unset it in production.")
    for kind, day in report.data_ages(records).items():
        yield _age(records, kind, day)


def _age(records: Records, kind: str, day: date | None) -> Finding:
    mend = f"Run: hrbot import {kind} {'PATH' if kind == 'handbook' else 'FILE'}"
    if day is None:
        return Finding("FAIL" if kind == "employees" else "warn", kind, f"Never imported. {mend}")
    age = (records.today() - day).days
    if kind != "handbook" and age > records.company.data.stale_after_days:
        return Finding("warn", kind, f"Dated {day}, which is {age} days old. {mend}")
    return Finding("ok", kind, f"Dated {day}.")


def _people(records: Records) -> Iterator[Finding]:
    company = records.company
    for office in people.offices_in_use(records):
        if office not in company.offices:
            yield Finding("FAIL", "offices", f'People work in "{office}". Add it to company.toml.')
    yield from _role(records, "hr.people", company.hr.people)
    yield from _role(records, "support.contact", [company.support.contact])
    unmatched = people.not_in_slack(records)
    if unmatched and accounts.any_known(records):
        ids = ", ".join(person.employee_id for person in unmatched[:10])
        yield Finding(
            "warn", "identity", f"{len(unmatched)} have no Slack match ({ids}). Use `hrbot link`."
        )


def _role(records: Records, key: str, named: Sequence[str]) -> Iterator[Finding]:
    if not any(named):
        yield Finding("warn", key, "Nobody is named. Set it in company.toml.")
    for employee_id in filter(None, named):
        person = people.find(records, employee_id)
        if person and person.roles_lapsed:
            mend = f"To confirm, run: hrbot link {employee_id} --restore-roles"
            yield Finding("warn", key, f"{employee_id} was rehired. {mend}")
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
    for method, channel, error, count in records.rows(
        """SELECT method, channel, error, count(*) FROM undelivered WHERE at > ?
           GROUP BY 1, 2, 3 ORDER BY 4 DESC LIMIT 10""",
        time.time() - 7 * 86_400,
    ):
        if "block" in error:
            mend = "That is a fault in hrbot: please report it."
        else:
            mend = "Check that the channel is open and has the bot in it."
        yield Finding(
            "warn", "delivery", f"Slack refused {method} to {channel}: {error} × {count}. {mend}"
        )
    if count := records.value("SELECT count(*) FROM inbox WHERE outcome = 'set_aside'"):
        yield Finding(
            "warn", "inbox", f'{count} were set aside. Look for "worker crashed" in the log.'
        )
