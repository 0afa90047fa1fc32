"""Running scenarios through the real loop: on scratch copies, or as nobody on the real home."""

import tempfile
import threading
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from bot import answering
from bot.agent.model import Conversation, Model, Reply, Results, Usage
from bot.answering import Answer, mentions
from bot.app import Bot, build
from bot.evals.judge import Fault, judge, missing_words
from bot.evals.scenarios import Scenario, Setting, Turn
from bot.settings import Settings
from bot.ui.cards import Card
from bot.ui.drawing import draw
from data import conversations, people
from data.conversations import Place
from data.home.folder import Home
from data.home.records import Clock
from data.imports.editions import Scope
from data.imports.files.handbook import read_documents
from data.imports.handbook import plan as plan_handbook
from data.imports.plan import apply
from data.people.employee import Employee
from data.sample import create_sample
from tools.panels import Panel, in_words


@dataclass(kw_only=True)
class Trial:
    scenario: Scenario
    faults: list[Fault] = field(default_factory=list)
    transcript: list[str] = field(default_factory=list)
    usages: list[Usage] = field(default_factory=list)  # One for each call of the model.
    readings: list[Usage] = field(default_factory=list)  # Those that were second readings.
    withheld: int = 0
    seconds: float = 0


@dataclass(frozen=True, kw_only=True)
class Asked:
    answer: Answer
    missing: tuple[str, ...]  # What it should have said, and did not.


def run(
    settings: Settings,
    model: Model,
    scenarios: Sequence[Scenario],
    trials: int,
    jobs: int,
    *,
    on_sample: bool,
) -> Iterator[Trial]:
    with ExitStack() as stack:
        bots = stack.enter_context(scratch_bots(settings, model, scenarios, on_sample=on_sample))
        pool = ThreadPoolExecutor(jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        # One person's trials take turns, or a hard conversation in one would colour the next.
        locks = {scenario.user: threading.Lock() for scenario in scenarios}

        def one(scenario: Scenario) -> Trial:
            with locks[scenario.user]:
                return _trial(bots[scenario.id], scenario)

        yield from pool.map(one, list(scenarios) * trials)


def as_anyone_in(bot: Bot, office: str, turn: Turn) -> Asked:
    """It needs no copy of the home, as no personal tool runs and nothing is stored."""
    nobody = Employee(employee_id="trial:", name="", email="", office=office, hire_date=date.min)
    place = Place(channel=uuid.uuid4().hex, thread="1")
    answer = answering.answer(bot, nobody, turn.ask, place, is_a_trial=True)
    shown = "\n".join([*answer.notices, answer.text])
    return Asked(answer=answer, missing=tuple(missing_words(turn, shown)))


@contextmanager
def scratch_bots(
    settings: Settings, model: Model, scenarios: Sequence[Setting], *, on_sample: bool
) -> Iterator[dict[str, Bot]]:
    """A bot for each scenario, by its ID. Those with the same date and page share one."""
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="hrbot-")))
        bots: dict[tuple[date | None, str | None], Bot] = {}
        for scenario in scenarios:
            key = scenario.date, scenario.page
            if key not in bots:
                home = _scratch_home(settings, scenario, scratch / str(len(bots)), on_sample)
                bots[key] = build(settings, stack.enter_context(closing(home)), model)
            with bots[key].home.read() as records:
                people.get_current(records, scenario.user)
        yield {scenario.id: bots[scenario.date, scenario.page] for scenario in scenarios}


def _scratch_home(settings: Settings, scenario: Setting, path: Path, on_sample: bool) -> Home:
    clock = Clock(scenario.date or settings.hrbot_today)
    if on_sample:
        home = create_sample(path, clock)
    else:
        with closing(Home(settings.hrbot_home, clock)) as real:
            real.copy_to(path)
        home = Home(path, clock)
    if scenario.page:
        page = path / "extra.md"
        page.write_text(scenario.page, encoding="utf-8")
        with home.read() as records:
            plan = plan_handbook(records, read_documents(page, home.company, Scope()))
        apply(home, plan, "eval", lambda: plan)
    return home


def _trial(bot: Bot, scenario: Scenario) -> Trial:
    trial = Trial(scenario=scenario)
    place = Place(
        channel=uuid.uuid4().hex,
        thread="1",
        is_direct=scenario.where == "dm",
        has_outsiders=scenario.where == "shared",
    )
    with bot.home.write() as records:
        employee = people.get(records, scenario.user)
        conversations.erase_of(records, employee)
    for turn in scenario.turns:
        _take_turn(bot, trial, turn, employee, place)
    return trial


def _take_turn(bot: Bot, trial: Trial, turn: Turn, employee: Employee, place: Place) -> None:
    steps: list[Conversation | Reply | Results] = []
    with bot.home.read() as records:
        named = mentions.by_employee_id(records, turn.ask)
    answer = answering.answer(
        bot, employee, named.text, place, steps.append, mentioned=named.mentioned
    )
    with bot.home.write() as records:
        _, subjects = answering.keep(bot, records, employee, named.text, place, answer)
        drawn = [draw(records, subject, employee) for subject in subjects]
        office = records.company.offices.get(employee.office)
    cards = in_words([_as_a_panel(card) for card in drawn], answer.language)
    audience = "private" if answer.private or place.is_direct else "public"
    sources = [f"• {passage.title} ({passage.citation})" for passage in answer.sources]
    shown = [*answer.notices, answer.text, answer.not_done, answer.quote]
    shown += [*answer.figures_in_words, *sources]
    shown += [*answer.small_print, *answer.gentle_lines, *cards]
    trial.transcript += [
        f"{employee.employee_id} ({trial.scenario.where}): {turn.ask}",
        *_behind_the_scenes(steps),
        *(f"  second reading: {x.verdict or 'no verdict'}. {x.reason}" for x in answer.readings),
        f"bot ({audience}): " + "\n  ".join(filter(None, shown)),
    ]
    had_passages = any(isinstance(step, Conversation) and step.handbook.passages for step in steps)
    trial.faults += judge(
        turn,
        answer,
        cards=cards,
        in_a_channel=not place.is_direct,
        had_passages=had_passages,
        hours_a_day=office.hours_a_day if office else None,
    )
    trial.usages += answer.usages
    trial.readings += [reading.usage for reading in answer.readings]
    trial.withheld += int(answer.withheld)
    trial.seconds += answer.seconds


def _as_a_panel(card: Card) -> Panel:
    lines = [line for line in (card.title, *card.details, *card.lines) if line]
    return Panel(fields=card.fields, notes=lines, table=card.table, small_print=card.small_print)


def _behind_the_scenes(steps: Sequence[Conversation | Reply | Results]) -> Iterator[str]:
    last_answer = ""
    for step in steps:
        if isinstance(step, Reply) and step.stop == "answer":
            last_answer = step.text
        if not isinstance(step, Results):
            continue
        for call, result in step.pairs:
            yield f"  {call.name}({call.arguments}) → {result.text[:300]}"
        if step.correction:
            yield f"  sent back: {last_answer[:300]}"
