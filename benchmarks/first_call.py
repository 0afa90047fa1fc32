"""How often the first call to the model has all that it needs, and what it costs.

    python -m benchmarks.first_call [SET ...]

A SET is as for benchmarks.handbook. Nothing here depends on the machine's speed.
"""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from difflib import SequenceMatcher
from pathlib import Path

from benchmarks import handbook, invented, rig
from bot import answering
from bot.agent import claude_requests
from bot.agent.model import Call, Conversation, Reply, Usage
from bot.agent.prices import microdollars
from bot.app import build
from bot.evals import runner, scenarios
from bot.evals.judge import numbers_in
from bot.settings import Settings
from data import people
from data.conversations import Place
from data.handbook.excerpts import tokens_in
from data.home.folder import Home
from data.home.records import Clock
from data.sample import create_sample
from tests.support.company import STAFF, TODAY, Company

BUDGETS = (1_000_000, 80_000, 8000, 2000)
OUTPUT_TOKENS = 300  # An assumption, thinking included.


class Diligent:
    """A scripted model that knows what each turn needs, and calls a tool only if that is missing.
    It asks for all that it lacks at once, and is taken to get it."""

    def __init__(self, scenario: scenarios.Scenario) -> None:
        self._turns = scenario.turns

    def reply(self, conversation: Conversation, seconds: float) -> Reply:
        has_asked = any(call.id == "own" for call, _ in conversation.results())
        # The nearest, as a mention reaches the model as a name.
        question = conversation.question
        turn = max(self._turns, key=lambda each: SequenceMatcher(a=each.ask, b=question).ratio())
        missing = next(_missing(turn, conversation), None)
        if missing and not has_asked:
            return Reply("calls", calls=[Call("own", missing, {})])
        return Reply("answer", "OK.")


def _missing(turn: scenarios.Turn, conversation: Conversation) -> Iterator[str]:
    passages = conversation.passages()
    called = {call.name for call, _ in conversation.results()}
    if conversation.handbook.is_whole:
        called.add("search_handbook")
    for tool in turn.tools:
        if called.isdisjoint(tool.split("|")):
            yield tool.split("|")[0]
    if turn.draft:
        yield "contact_hr" if turn.draft == "case" else "request_leave"
    if turn.source and not any(passage.source.startswith(turn.source) for passage in passages):
        yield "search_handbook"
    # The right tool with the wrong arguments, such as another month, is no help either.
    texts = [result.text for _, result in conversation.results()]
    if not turn.tools or "search_handbook" in turn.tools:
        texts += [passage.text for passage in passages]
    if not set(turn.figures) <= numbers_in("\n".join(texts)):
        yield turn.tools[0] if turn.tools else "search_handbook"


class Listening:
    """A model that keeps what it is sent."""

    def reply(self, conversation: Conversation, seconds: float) -> Reply:
        self.heard = conversation
        return Reply("answer", "OK.")


def calls() -> None:
    made = questions = 0
    for scenario in scenarios.load([]):
        [trial] = runner.run(_settings(), Diligent(scenario), [scenario], 1, 1, on_sample=True)
        made += len(trial.usages)
        questions += len(scenario.turns)
    print(f"shipped scenarios: {made} calls for {questions} questions, {made / questions:.2f} each")


def evidence(folder: Path, scratch: Path) -> None:
    company = Company(handbook.load(folder / "docs", scratch).path)
    company.load("employees", STAFF)
    entries = handbook.questions(folder)
    for budget in BUDGETS:
        hits = 0
        for entry in entries:
            sent = _first_call(company.home, "ann", entry["question"], budget).handbook
            wanted = " ".join(entry["evidence"].split())
            hits += any(wanted in " ".join(passage.text.split()) for passage in sent.passages)
        how = f"whole, {sent.tokens:,} tokens" if sent.is_whole else "best passages"
        share = f"{hits / len(entries):.2f} ({hits}/{len(entries)})"
        print(f"{folder.name}, budget {budget:,} ({how}): evidence in the first call {share}")


def cost(scratch: Path) -> None:
    with closing(create_sample(scratch / "sample", Clock(TODAY))) as home:
        _report_cost("the sample handbook", _first_call(home, "E002", rig.BALANCE, 80_000))
    with closing(Home(rig.make_home(scratch / "large", 3), Clock(TODAY))) as home:
        who = invented.employee_id(0)
        _report_cost("the largest that fits", _first_call(home, who, rig.BALANCE, 80_000))


def _report_cost(name: str, conversation: Conversation) -> None:
    request = json.loads(b"".join(claude_requests.body(conversation, _settings())))
    cached = tokens_in(json.dumps([request["tools"], request["system"]]))
    cached += conversation.handbook.tokens
    fresh = tokens_in(conversation.opening()[-1]["content"])
    fresh += sum(tokens_in(result.text) for _, result in conversation.results())
    warm = Usage(input=cached + fresh, cache_read=cached, output=OUTPUT_TOKENS)
    cold = Usage(
        input=cached + fresh,
        cache_written=cached,
        cache_written_for_an_hour=cached,
        output=OUTPUT_TOKENS,
    )
    warm_cost, cold_cost = (microdollars([each], _settings()) / 1e6 for each in (warm, cold))
    print(
        f"{name} ({conversation.handbook.tokens:,} tokens): {cached:,} cached and {fresh:,} not; "
        f"${warm_cost:.4f} warm, ${cold_cost:.4f} cold"
    )


def _first_call(home: Home, who: str, question: str, budget: int) -> Conversation:
    model = Listening()
    with home.read() as records:
        asker = people.get(records, who)
    bot = build(_settings(hrbot_handbook_tokens=budget), home, model)
    answering.answer(bot, asker, question, Place(channel="D1", thread="1"))
    return model.heard


def _settings(**changes: object) -> Settings:
    """The defaults, whatever the environment says, less the second reading."""
    return Settings.model_construct(hrbot_second_reading=False, **changes)


def main() -> None:
    shared = Path(os.environ.get("HRBOT_TEST_DATA", ""), "handbooks")
    named = [Path(argument) for argument in sys.argv[1:]]
    calls()
    with tempfile.TemporaryDirectory() as scratch:
        for folder in named or sorted(path.parent for path in shared.glob("*/questions.jsonl")):
            evidence(folder, Path(scratch))
        cost(Path(scratch))


if __name__ == "__main__":
    main()
