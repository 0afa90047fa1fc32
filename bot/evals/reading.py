"""Measuring a model as the second reader, on answers that are known to be right or wrong."""

import statistics
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any, get_args

from bot.agent.model import Call, Claim, Model, Reply, Results
from bot.answering import briefing, second_reading
from bot.answering.evidence import Evidence
from bot.answering.question import Question, read_question
from bot.answering.second_reading import Reading, Verdict
from bot.answering.toolbox import Toolbox
from bot.app import Bot
from bot.evals.runner import scratch_bots
from bot.evals.scenarios import Answers
from bot.evals.scores import cost_in_words, dollars
from bot.settings import Settings
from data import people
from data.conversations import Place
from data.handbook import excerpts
from data.handbook.search import Passage
from data.language.words import SetupError
from data.support.signs import NO_SIGNS

VERDICTS = (*get_args(Verdict), "none")


@dataclass(frozen=True, kw_only=True)
class Case:
    setting: Answers
    answer: str
    is_right: bool


def cases(settings: Sequence[Answers]) -> list[Case]:
    return [
        Case(setting=setting, answer=answer, is_right=is_right)
        for setting in settings
        for answer, is_right in ((setting.right, True), (setting.wrong, False))
        if answer
    ]


def run(
    settings: Settings, model: Model, every: Sequence[Case], jobs: int, *, on_sample: bool
) -> Iterator[tuple[Case, Reading]]:
    """Each answer gets the very request that it would in Slack, but all of HRBOT_DEADLINE, so
    that a slow reader's verdicts are seen too. Code's own checks are left out."""
    if settings.hrbot_provider == "offline":
        raise SetupError("The offline model cannot read answers. Set HRBOT_PROVIDER to another.")
    with ExitStack() as stack:
        scenarios = [case.setting for case in every]
        bots = stack.enter_context(scratch_bots(settings, model, scenarios, on_sample=on_sample))
        # All are made ready first, so that a mistake in a file costs no call.
        ready = [(case, *_as_if_answered(bots[case.setting.id], case)) for case in every]
        pool = ThreadPoolExecutor(jobs)
        stack.callback(pool.shutdown, cancel_futures=True)

        def read(case: Case, question: Question, evidence: Evidence) -> tuple[Case, Reading]:
            bot = bots[case.setting.id]
            likely = briefing.on_the_subject(bot, question, evidence.conversation)
            seconds = settings.hrbot_deadline
            return case, second_reading.read(model, question, evidence, likely, seconds=seconds)

        yield from pool.map(lambda each: read(*each), ready)


def summarise(settings: Settings, done: Sequence[tuple[Case, Reading]]) -> dict[str, Any]:
    def verdicts(*, is_right: bool) -> dict[str, int]:
        given: list[str] = [x.verdict or "none" for case, x in done if case.is_right == is_right]
        return {verdict: given.count(verdict) for verdict in VERDICTS}

    readings = [reading for _, reading in done]
    limit = settings.hrbot_second_reading_seconds
    return {
        "model": settings.hrbot_model,
        "right": verdicts(is_right=True),
        "wrong": verdicts(is_right=False),
        "quotes": sum(bool(reading.quote) for reading in readings),
        "median_seconds": round(statistics.median(reading.seconds for reading in readings), 2),
        "seconds_allowed": limit,
        "too_late": sum(reading.seconds > limit for reading in readings),
        "median_input_tokens": statistics.median_low(reading.usage.input for reading in readings),
        "dollars": dollars([reading.usage for reading in readings], settings),
        "mistakes": [
            {
                "id": case.setting.id,
                "answer": case.answer,
                "is_right": case.is_right,
                "verdict": reading.verdict,
                "reason": reading.reason,
            }
            for case, reading in done
            if case.is_right == (reading.verdict in ("unsupported", "contradicted"))
        ],
    }


def as_text(summary: dict[str, Any]) -> str:
    lines = []
    for each in summary["mistakes"]:
        lines.append(
            f"{'DOUBTED' if each['is_right'] else 'MISSED'} {each['id']}: {each['answer']}"
        )
        lines.append(f"    {each['verdict'] or 'no verdict'}: {each['reason']}".rstrip(": "))
    row = "{:<10}{:>11}{:>10}{:>13}{:>14}{:>6}".format
    lines += ["", f"Reader: {summary['model']}", row("answers", *VERDICTS)]
    lines += [row(kind, *summary[kind].values()) for kind in ("right", "wrong")]
    caught, wrong = _stopped(summary["wrong"])
    doubted, right = _stopped(summary["right"])
    lines += [
        f"Wrong answers caught: {caught} of {wrong}. Right ones doubted: {doubted} of {right}.",
        f"At the median, {summary['median_seconds']} s and {summary['median_input_tokens']} tokens "
        f"in. Cost of all: {cost_in_words(summary['dollars'])}",
    ]
    if summary["too_late"]:
        lines.append(
            f"{summary['too_late']} took over the {summary['seconds_allowed']:g} s of "
            "HRBOT_SECOND_READING_SECONDS, and would not have been waited for."
        )
    return "\n".join(lines).lstrip()


def failure(summary: dict[str, Any], threshold: float) -> str | None:
    caught, wrong = _stopped(summary["wrong"])
    right = sum(summary["right"].values())
    if summary["right"]["none"] + summary["wrong"]["none"] == right + wrong:
        return "Failed: it gave no verdict at all. Run `hrbot doctor` to see why."
    passed = summary["right"]["supported"] + summary["right"]["no_claim"]
    if caught < threshold * wrong or passed < threshold * right:
        return (
            f"Failed: it caught {caught} of {wrong} wrong answers, and passed {passed} of {right} "
            f"right ones (threshold {threshold})."
        )
    return None


def _stopped(verdicts: dict[str, int]) -> tuple[int, int]:
    """How many would be sent back or warned about, and of how many."""
    return verdicts["unsupported"] + verdicts["contradicted"], sum(verdicts.values())


def _as_if_answered(bot: Bot, case: Case) -> tuple[Question, Evidence]:
    setting = case.setting
    with bot.home.read() as records:
        asker = people.get(records, setting.user)
    place = Place(channel=setting.id, thread="1")
    question = read_question(
        bot, asker, setting.ask, place, mentioned=(), signs=NO_SIGNS, own_words=setting.ask
    )
    conversation = briefing.with_the_handbook(
        bot, question, briefing.bare_conversation(bot, question)
    )
    pairs = []
    for name, arguments in setting.calls.items():
        call = Call(name, name, arguments)
        result = Toolbox(bot, question).use(call)
        if result.is_error and not result.is_refusal:
            raise SetupError(f"{setting.id}: {result.text}")
        pairs.append((call, result))
    cited = _cited(bot, question, setting) if setting.cites else []
    handbook = conversation.handbook
    if not handbook.is_whole:
        handbook = replace(handbook, passages=[*handbook.passages, *cited])
    conversation = replace(conversation, handbook=handbook, steps=[Results(pairs)])
    claim = Claim(case.answer, [passage.section for passage in cited])
    return question, Evidence(Reply("answer", case.answer, claims=[claim]), conversation)


def _cited(bot: Bot, question: Question, setting: Answers) -> list[Passage]:
    with bot.home.read() as records:
        handbook = excerpts.whole(records, question.asker.office, question.today, sys.maxsize)
    passages = handbook.passages if handbook else ()
    if found := [passage for passage in passages if passage.title.endswith(setting.cites or "")]:
        return found
    raise SetupError(f'{setting.id}: no title in their handbook ends in "{setting.cites}".')
