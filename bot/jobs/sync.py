"""Keeping up with the HR system, and telling people what came of it."""

import hashlib
import logging
import time
from collections.abc import Iterator, Sequence
from functools import partial

from bot.app import Bot
from bot.hr_system import access_from
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui.cards import Change, Notice
from bot.ui.sync import CONFLICTS, PREVIEW, QUESTIONS, failure_line, is_failing
from data import people
from data.home.locks import AlreadyRunning
from data.home.records import Records
from data.http import Failure
from data.language.layout import warning
from data.language.words import SetupError, Text, in_each_language
from data.people import told
from data.sync import apart, cycle, link, names, reports

STARTED = time.time()  # The key is read at the start, so only a restart can bring a new one.

log = logging.getLogger("hrbot")


def _wanted(records: Records) -> int:
    state = link.live(records)
    return state.wanted if state else 0


def _what_there_is_to_tell(records: Records) -> object:
    state = link.live(records)
    return state and (state, reports.mark(records), records.version("slack_links"))


@job(every=15 * MINUTE, on_change=_wanted)
def sync_with_the_hr_system(bot: Bot) -> Iterator[Step]:
    with bot.home.read() as records:
        state = link.live(records)
    if bot.settings.hrbot_hr_system is None:
        if state:
            yield _switch_off
        return
    if state and (state.key_refused_at or 0) > STARTED:
        return
    started = time.monotonic()
    try:
        outcome = apart.run(bot.home, access_from(bot.settings))
    except Failure as failure:
        log.warning("sync failed")
        lines: Sequence[object] = [warning(Text("The sync failed. {why}", why=failure.why))]
    except AlreadyRunning:
        raise  # The scheduler tries again shortly.
    except SetupError:
        log.error("the link to the HR system is not set up properly; run `hrbot doctor`")
        return
    else:
        seconds = round(time.monotonic() - started, 1)
        log.info("sync", extra={"outcome": outcome.state, "seconds": seconds})
        lines = _report(outcome)
    if state and state.asked_by:
        yield partial(_answer, employee_ids=state.asked_by, lines=lines)


@job(on_change=_what_there_is_to_tell)
def tell_of_the_sync(bot: Bot) -> Iterator[Step]:
    """Apart from the cycle, which `hrbot sync` may have run."""
    with bot.home.read() as records:
        if link.live(records) is None:
            return
    yield _tell_hr


def _switch_off(records: Records) -> Change:
    link.switch_off(records)
    return Change()


def _report(outcome: cycle.Outcome) -> Sequence[object]:
    if outcome.state != "applied":
        return [Text("I have read it again. The changes still wait for you.")]
    if not outcome.changes_anything:
        return [Text("Synced. Everything is up to date.")]
    return [Text("Synced."), *outcome.lines]


def _answer(records: Records, employee_ids: Sequence[str], lines: Sequence[object]) -> Change:
    others = [who for who in link.get(records).asked_by if who not in employee_ids]
    link.update(records, asked_by=others)
    asked = [
        person for person in people.reachable_hr(records) if person.employee_id in employee_ids
    ]
    return Change(
        [Notice(person, Text("{text}", text=in_each_language(*lines))) for person in asked]
    )


def _tell_hr(records: Records) -> Change:
    """Each thing once. Cards that HR already has are redrawn."""
    state, hr = link.get(records), people.reachable_hr(records)
    if not hr:
        return Change()
    notices, new, changed = [], [], []
    # An upgrade there begins as an outage, and HR must still hear that it will not pass.
    failing = "unsupported" if state.is_unsupported else str(is_failing(state))
    if told.is_news(records, "sync", "failing", failing) and is_failing(state):
        notices += [Notice(person, failure_line(state)) for person in hr]

    preview = state.preview
    if told.is_news(records, "sync", "waiting", preview.why if preview else "") and preview:
        new.append(PREVIEW)
    questions = [question.id for question in names.unanswered(records)]
    latest = int(told.about(records, "sync").get("question", 0))
    if questions and questions[-1] > latest:
        told.is_news(records, "sync", "question", str(questions[-1]))
        new.append(QUESTIONS)
    # Until HR has confirmed the link, conflicts are only on the Home tab.
    if state.confirmed_at is not None and reports.take_new_conflicts(records):
        new.append(CONFLICTS)

    shown = {PREVIEW: preview, QUESTIONS: questions, CONFLICTS: reports.conflicts(records)}
    for subject, content in shown.items():
        if told.is_news(records, "sync", subject.kind, _digest(content)):
            changed.append(subject)
    notices += [Notice(person, None, [subject]) for subject in new for person in hr]
    return Change(notices, changed)


def _digest(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()
