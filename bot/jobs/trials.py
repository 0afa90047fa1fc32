"""Answering the questions that HR tries, and asking its kept ones again after a change."""

import logging
from collections.abc import Iterator
from functools import partial

from bot.agent.prices import microdollars
from bot.answering import Answer
from bot.app import Bot
from bot.evals import runner
from bot.evals.runner import Asked
from bot.evals.scenarios import Turn
from bot.jobs.chores import people_and_calendars
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui.cards import Change, Subject
from bot.ui.handbook import listing
from data.handbook import library, trials
from data.handbook.trials import Trial
from data.home.records import Records
from data.language.words import Text, in_each_language

AFTER_AN_OUTAGE = 60 * MINUTE
LONGEST_ANSWER = 2500

_NO_RECORDS = Text("A real asker's answer could also use their own records.")
_BROKE = Text("Sorry, something went wrong on my side. Please try again, or ask HR.")

log = logging.getLogger("hrbot")


@job(on_change=trials.unanswered)
def answer_trials(bot: Bot) -> Iterator[Step]:
    with bot.home.read() as records:
        waiting = trials.unanswered(records)
    for trial in waiting:
        yield partial(_note_answer, trial=trial, answer=_ask(bot, trial).answer)


def _what_is_checked(records: Records) -> object:
    return people_and_calendars(records), trials.to_check_first(records)


@job(every=MINUTE, on_change=_what_is_checked)
def ask_kept_questions(bot: Bot) -> Iterator[Step]:
    for trial, basis in _due(bot):
        asked = _ask_within_the_budget(bot, trial)
        if asked and asked.missing and not trial.missing:
            # A model does not always word things alike, so a new failure must happen twice.
            asked = _ask_within_the_budget(bot, trial)
        if asked is None:
            break
        yield partial(_note_check, trial=trial, asked=asked, basis=basis)
    with bot.home.read() as records:
        has_news = any(not each.is_reported for each in trials.failing(records))
    if has_news:
        yield _report


def _due(bot: Bot) -> list[tuple[Trial, str]]:
    """Each with what it is to be checked on."""
    with bot.home.read() as records:
        kept = [x for x in trials.kept(records) if x.office in records.company.offices]
        if any(0 <= records.clock.now() - x.unanswered_at < AFTER_AN_OUTAGE for x in kept):
            return []
        bases = {office: _basis(bot, records, office) for office in {x.office for x in kept}}
    kept.sort(key=_turn)
    return [(each, bases[each.office]) for each in kept if each.basis != bases[each.office]]


def _turn(trial: Trial) -> tuple[float, bool, str]:
    """New ones go first, and then the longest unasked. Any that met an outage go last."""
    return trial.unanswered_at, bool(trial.basis), str(trial.answered_on)


def _basis(bot: Bot, records: Records, office: str) -> str:
    settings = bot.settings
    model = settings.hrbot_provider, settings.hrbot_model, settings.hrbot_effort
    handbook = library.fingerprint(library.in_force(records, office, records.today(office)))
    return library.digest(f"{model} {handbook}")


def _ask_within_the_budget(bot: Bot, trial: Trial) -> Asked | None:
    """None if the day's asks are used up or the model is away. Neither says how it answers."""
    with bot.home.write(durable=True) as records:
        if not trials.take_an_ask(records):
            return None
    asked = _ask(bot, trial)
    with bot.home.write() as records:
        trials.note_cost(records, microdollars(asked.answer.usages, bot.settings))
        if asked.answer.model_replied is False:
            trials.change(records, trial.id, unanswered_at=records.clock.now())
            return None
    return asked


def _ask(bot: Bot, trial: Trial) -> Asked:
    try:
        return runner.as_anyone_in(bot, trial.office, Turn(ask=trial.question, says=trial.words))
    except Exception:  # Raised, it would be asked again and again, and hold up the rest.
        log.exception("trial failed")
        sorry = Answer(
            language="en",
            outcome="failed",
            private=False,
            notices=[str(_BROKE)],
            model_replied=False,
        )
        return Asked(answer=sorry, missing=())


def _note_answer(records: Records, trial: Trial, answer: Answer) -> Change:
    sources = [f"{passage.title} ({passage.citation})" for passage in answer.sources]
    notes: list[object] = [*answer.small_print]
    if sources:
        notes.append(Text("{first} {second}", first=answer.sources_heading, second=sources))
    if answer.calls and answer.private and not answer.sensitive:
        notes.append(_NO_RECORDS)
    said = "\n".join(filter(None, [*answer.notices, answer.text, *answer.gentle_lines]))
    trials.change(
        records,
        trial.id,
        answer=said[:LONGEST_ANSWER],
        notes=tuple(map(in_each_language, notes)),
        answered_on=str(records.today()),
    )
    return Change(redraw=[Subject("trial", trial.id)])


def _note_check(records: Records, trial: Trial, asked: Asked, basis: str) -> Change:
    now = trials.find(records, trial.id)
    if now is None or now.words != trial.words:  # HR has changed it meanwhile.
        return Change()
    trials.change(
        records,
        trial.id,
        missing=asked.missing,
        basis=basis,
        unanswered_at=0,
        is_reported=now.is_reported and bool(asked.missing),
    )
    return _note_answer(records, trial, asked.answer)


def _report(records: Records) -> Change:
    new = [each for each in trials.failing(records) if not each.is_reported]
    for trial in new:
        trials.change(records, trial.id, is_reported=True)
    text = Text("Kept questions that no longer get the right answer: {n}.", n=len(new))
    return listing.tell_hr(records, text, [Subject("trial", each.id) for each in new])
