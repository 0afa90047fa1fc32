"""What `hrbot doctor` looks at. Each finding says how to mend it."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from importlib.resources import files
from pathlib import Path
from typing import Literal

import yaml
from slack_sdk.errors import SlackApiError

from bot.agent import prompt
from bot.agent.model import Call, Conversation, ModelError, Reply, Results
from bot.app import model_for, semantic_index_for
from bot.settings import Settings
from bot.slack.client import client_for, setup_error, sign_in
from bot.slack.health import BEHIND_AFTER, backlog
from data import people
from data.conversations import report
from data.handbook.search import Passage
from data.home.folder import DATABASE, Home
from data.home.records import Records
from data.language.words import SetupError
from tools import TOOLS
from tools.registry import Result

_MODEL_MENDS = {
    "http_401": "Check the API key.",
    "http_403": "Check what the API key is allowed to do.",
    "http_404": "Check HRBOT_MODEL and the base URL.",
    "http_400": "Check HRBOT_MODEL, then try HRBOT_STRICT_TOOLS=false or HRBOT_CITATIONS=false.",
    "http_429": "Check the account's limits and credit.",
}


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "warn", "FAIL"]
    subject: str
    text: str


def check(settings: Settings) -> Iterator[Finding]:
    for subject, findings in (("home", _home), ("slack", _slack), ("model", _model)):
        try:
            yield from findings(settings)
        except SetupError as error:
            yield Finding("FAIL", subject, str(error))


def manifest_scopes() -> set[str]:
    # A wheel carries the manifest inside the package; a checkout has it at the top.
    packaged = files("bot.slack") / "manifest.yml"
    manifest = packaged if packaged.is_file() else Path(__file__).parents[2] / "manifest.yml"
    return set(
        yaml.safe_load(manifest.read_text(encoding="utf-8"))["oauth_config"]["scopes"]["bot"]
    )


def _home(settings: Settings) -> Iterator[Finding]:
    home = Home(settings.hrbot_home, settings.clock)
    try:
        yield Finding(
            "ok", "company", f"company.toml is valid, with {', '.join(home.company.offices)}."
        )
        if (home.path.stat().st_mode | (home.path / DATABASE).stat().st_mode) & 0o077:
            yield Finding("FAIL", "home", f"Others can read it. Run: chmod -R go= {home.path}")
        with home.read() as records:
            if records.value("PRAGMA quick_check") != "ok":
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
        mend = f"Run: hrbot import {kind} {'PATH' if kind == 'handbook' else 'FILE'}"
        if day is None:
            yield Finding(
                "FAIL" if kind == "employees" else "warn", kind, f"Never imported. {mend}"
            )
        elif (
            age := (records.today() - day).days
        ) > records.company.data.stale_after_days and kind != "handbook":
            yield Finding("warn", kind, f"Dated {day}, which is {age} days old. {mend}")
        else:
            yield Finding("ok", kind, f"Dated {day}.")


def _people(records: Records) -> Iterator[Finding]:
    company = records.company
    for (office,) in records.rows("SELECT DISTINCT office FROM employees"):
        if office not in company.offices:
            yield Finding("FAIL", "offices", f'People work in "{office}". Add it to company.toml.')
    for key, named in (
        ("hr.people", company.hr.people),
        ("support.contact", [company.support.contact]),
    ):
        if not any(named):
            yield Finding("warn", key, "Nobody is named. Set it in company.toml.")
        for employee_id in filter(None, named):
            person = people.find(records, employee_id)
            if person and person.roles_lapsed:
                mend = f"was rehired. To confirm, run: hrbot link {employee_id} --restore-roles"
            elif not (person and people.is_reachable(records, person)):
                mend = (
                    "is not a current employee in Slack. Correct company.toml, or run `hrbot link`."
                )
            else:
                continue
            yield Finding("warn", key, f"{employee_id} {mend}")
    if records.value("SELECT 1 FROM slack_accounts") and (
        unmatched := people.not_in_slack(records)
    ):
        ids = ", ".join(person.employee_id for person in unmatched[:10])
        yield Finding(
            "warn", "identity", f"{len(unmatched)} have no Slack match ({ids}). Use `hrbot link`."
        )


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
        mend = "Check that the channel is open and has the bot in it."
        mend = "That is a fault in hrbot: please report it." if "block" in error else mend
        yield Finding(
            "warn", "delivery", f"Slack refused {method} to {channel}: {error} × {count}. {mend}"
        )
    if count := records.value("SELECT count(*) FROM inbox WHERE outcome = 'set_aside'"):
        yield Finding(
            "warn", "inbox", f'{count} were set aside. Look for "worker crashed" in the log.'
        )


def _slack(settings: Settings) -> Iterator[Finding]:
    client = client_for(settings)
    workspace = sign_in(client)
    yield Finding("ok", "slack", f"SLACK_BOT_TOKEN works in workspace {workspace.team_id}.")
    wanted = manifest_scopes()
    if missing := ", ".join(sorted(wanted - workspace.scopes)):
        yield Finding(
            "FAIL", "scopes", f"Missing {missing}. Paste in manifest.yml, and reinstall the app."
        )
    elif spare := ", ".join(sorted(workspace.scopes - wanted)):
        yield Finding(
            "warn", "scopes", f"The bot does not need {spare}. Remove them, and reinstall the app."
        )
    else:
        yield Finding("ok", "scopes", "They match the manifest.")
    try:
        client.apps_connections_open(app_token=settings.secret("SLACK_APP_TOKEN", "xapp-"))
    except (SlackApiError, OSError) as error:
        raise setup_error(error, "SLACK_APP_TOKEN", "Basic Information") from None
    yield Finding("ok", "slack", "SLACK_APP_TOKEN can open a connection.")


def _model(settings: Settings) -> Iterator[Finding]:
    """One real call, with the real tools, and an invented passage that has to come back."""
    if settings.hrbot_provider == "offline":
        yield Finding("warn", "model", "No language model is used. Set HRBOT_PROVIDER to use one.")
        return
    passage = Passage("check.md", "Garden leave", "Garden leave is 37 days a year.")
    call = Call("toolu_check", "search_handbook", {"query": "garden leave"})
    found = Result(
        {"passages": [{"source": passage.source, "text": passage.text}]}, passages=[passage]
    )
    question = "How many days of garden leave does the handbook give?"
    today = settings.hrbot_today or date.today()
    conversation = Conversation(
        prompt.SYSTEM, list(TOOLS.values()), [], f"Today: {today}", question, "en", today
    )
    conversation.steps.extend([Reply("calls", calls=[call]), Results([(call, found)])])
    try:
        reply = model_for(settings).reply(conversation, settings.hrbot_deadline)
    except ModelError as error:
        mend = _MODEL_MENDS.get(error.kind, "Check the network and the base URL, then try again.")
        raise SetupError(f"{settings.hrbot_model} did not answer ({error.kind}). {mend}") from None
    yield Finding("ok", "model", f"{settings.hrbot_model} accepts the tools and a passage.")
    expects_citations = settings.hrbot_provider == "anthropic" and settings.hrbot_citations
    if "37" not in reply.text or (expects_citations and not reply.cited):
        mend = "Try HRBOT_CITATIONS=false" if expects_citations else "Try a stronger model"
        yield Finding(
            "warn", "model", f"It did not use and cite the passage. {mend}, then run `hrbot eval`."
        )
