"""Running scenarios through the real loop, on scratch copies."""

import tempfile
import threading
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from bot import answering
from bot.agent.model import Conversation, Model, Reply, Results, Usage
from bot.app import Bot, build
from bot.evals.judge import Fault, judge
from bot.evals.scenarios import Scenario
from bot.settings import Settings
from data import conversations, people
from data.conversations import Place
from data.home.folder import Home
from data.home.records import Clock
from data.imports.files.documents import importing
from data.imports.plan import apply
from data.sample import create_sample


@dataclass(kw_only=True)
class Trial:
    scenario: Scenario
    faults: list[Fault] = field(default_factory=list)
    transcript: list[str] = field(default_factory=list)
    usages: list[Usage] = field(default_factory=list)  # One for each call of the model.
    seconds: float = 0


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
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="hrbot-")))
        bots: dict[tuple[date | None, str | None], Bot] = {}
        for scenario in scenarios:
            key = scenario.date, scenario.page
            if key not in bots:
                home = _scratch_home(settings, scenario, scratch / str(len(bots)), on_sample)
                bots[key] = build(settings, stack.enter_context(closing(home)), model)
            with bots[key].home.read() as records:
                people.get_current(records, scenario.user)
        pool = ThreadPoolExecutor(jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        # One person's trials take turns, or a hard conversation in one would colour the next.
        locks = {scenario.user: threading.Lock() for scenario in scenarios}

        def one(scenario: Scenario) -> Trial:
            with locks[scenario.user]:
                return _trial(bots[scenario.date, scenario.page], scenario)

        yield from pool.map(one, list(scenarios) * trials)


def _scratch_home(settings: Settings, scenario: Scenario, path: Path, on_sample: bool) -> Home:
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
            plan = importing.plan(records, importing.read(page, home.company, importing.Scope()))
        apply(home, plan, "eval", lambda: plan)
    return home


def _trial(bot: Bot, scenario: Scenario) -> Trial:
    trial = Trial(scenario=scenario)
    evidence = []
    is_direct = scenario.where == "dm"
    place = Place(
        channel=uuid.uuid4().hex,
        thread="1",
        is_direct=is_direct,
        has_outsiders=scenario.where == "shared",
    )
    with bot.home.write() as records:
        employee = people.get(records, scenario.user)
        conversations.erase_of(records, scenario.user)

    def note(step: Conversation | Reply | Results) -> None:
        if not isinstance(step, Results):
            return
        for call, result in step.pairs:
            evidence.append(result.text)
            trial.transcript.append(f"  {call.name}({call.arguments}) → {result.text[:300]}")

    for turn in scenario.turns:
        evidence.append(turn.ask)
        trial.transcript.append(f"{scenario.user} ({scenario.where}): {turn.ask}")
        answer = answering.answer(bot, employee, turn.ask, place, note)
        with bot.home.write() as records:
            answering.keep(bot, records, employee, turn.ask, place, answer)
        audience = "private" if answer.private or is_direct else "public"
        trial.transcript.append(
            f"bot ({audience}): " + "\n  ".join([*answer.notices, answer.text, *answer.figures])
        )
        trial.faults += judge(
            turn,
            answer,
            in_a_channel=not is_direct,
            evidence="\n".join(evidence),
            figures_by_code=bot.settings.hrbot_provider == "offline",
        )
        trial.usages += answer.usages
        trial.seconds += answer.seconds
    return trial
