"""How often a question reaches the right tool with no language model, and how fast.

    python -m benchmarks.routing [--misses]

routing.tsv has this project's own, model-labelled questions. $HRBOT_TEST_DATA adds the policy
questions of handbooks/, and questions/clinc150.tsv: workplace questions that crowd workers wrote
for CLINC150 (Larson et al., 2019; CC BY 3.0).

Each set is split by a checksum of the question. Work on the routes from the open part, which is all
that --misses prints, so that the held-out part stays a fair measure.
"""

import argparse
import csv
import os
import statistics
import tempfile
import time
import zlib
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from benchmarks.handbook import questions
from bot.agent import prompt
from bot.agent.model import Conversation
from bot.agent.routing import SEARCH, choose, guess_at
from data import people
from data.home.records import Clock
from data.sample import create_sample
from tools import TOOLS

TODAY = date(2026, 6, 15)
OUT_OF_SCOPE = "none"
# CLINC150's other intents (pay, tax forms, insurance, pensions) have no tool but the handbook.
INTENTS = {
    "pto_balance": "get_leave_balance",
    "pto_used": "get_leave_balance",
    "pto_request": "request_leave",
    "pto_request_status": "list_my_leave",
    "next_holiday": "list_holidays",
}


@dataclass(frozen=True, kw_only=True)
class Outcome:
    question: str
    wanted: str
    chosen: str
    ahead: str | None
    wants_leave: bool
    seconds: float


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def question_sets() -> dict[str, dict[str, str]]:
    """For each set, the tool that each question is for."""
    own = {row["question"]: row["tool"] for row in rows(Path(__file__).with_suffix(".tsv"))}
    sets = {
        "own, English": {question: tool for question, tool in own.items() if question.isascii()},
        "own, Chinese": {q: tool for q, tool in own.items() if not q.isascii()},
    }
    if not (folder := os.environ.get("HRBOT_TEST_DATA")):
        print("HRBOT_TEST_DATA is not set, so CLINC150 and the handbooks' questions are skipped.")
        return sets
    sets["CLINC150"] = {
        row["question"]: INTENTS.get(row["intent"], OUT_OF_SCOPE)
        for row in rows(Path(folder, "questions", "clinc150.tsv"))
    }
    sets["handbooks"] = {
        entry["question"]: SEARCH
        for handbook in sorted(Path(folder, "handbooks").iterdir())
        for entry in questions(handbook)
    }
    return sets


def is_held_out(question: str) -> bool:
    return zlib.crc32(question.encode()) % 3 != 0


def blank_conversation() -> Conversation:
    with tempfile.TemporaryDirectory() as scratch:
        home = create_sample(Path(scratch), Clock())
        with home.read() as records:
            context = prompt.context(records, people.get(records, "E002"), TODAY, "en")
    return Conversation(
        system="",
        tools=list(TOOLS.values()),
        earlier=[],
        context=context,
        question="",
        language="en",
        today=TODAY,
    )


def route(conversation: Conversation, wanted: str) -> Outcome:
    started = time.perf_counter()
    guess = guess_at(conversation)
    seconds = time.perf_counter() - started
    choice = choose(conversation)
    return Outcome(
        question=conversation.question,
        wanted=wanted,
        chosen=choice.tool.name if choice else SEARCH,
        ahead=guess.look_up.name if guess.look_up else None,
        wants_leave=guess.wants_leave,
        seconds=seconds,
    )


def report(title: str, outcomes: list[Outcome]) -> None:
    for_a_tool = [o for o in outcomes if o.wanted in TOOLS and o.wanted != SEARCH]
    measures = {
        "right tool": [o.chosen == o.wanted for o in for_a_tool],
        "policy diverted": [o.chosen != SEARCH for o in outcomes if o.wanted == SEARCH],
        "out of scope, given a personal tool": [
            not TOOLS[o.chosen].general for o in outcomes if o.wanted == OUT_OF_SCOPE
        ],
        "ahead: precision": [o.ahead == o.wanted for o in outcomes if o.ahead],
        "ahead: coverage": [o.ahead == o.wanted for o in for_a_tool if not TOOLS[o.wanted].drafts],
        "wants leave: seen": [o.wants_leave for o in outcomes if o.wanted == "request_leave"],
        "wants leave: wrongly": [o.wants_leave for o in outcomes if o.wanted != "request_leave"],
    }
    print(title)
    for name, hits in measures.items():
        if hits:
            print(f"  {name:36} {sum(hits):3} of {len(hits):3}  {statistics.mean(hits):.2f}")


def print_misses(outcomes: list[Outcome]) -> None:
    for each in outcomes:
        if each.chosen != (SEARCH if each.wanted == OUT_OF_SCOPE else each.wanted):
            print(f"    {each.question}: {each.chosen}, not {each.wanted}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list the open part's misses")
    wants_misses = parser.parse_args().misses
    blank = blank_conversation()
    seconds = []
    for name, labelled in question_sets().items():
        outcomes = [route(replace(blank, question=q), tool) for q, tool in labelled.items()]
        seconds += [outcome.seconds for outcome in outcomes]
        opened = [outcome for outcome in outcomes if not is_held_out(outcome.question)]
        report(f"{name}, open", opened)
        if wants_misses:
            print_misses(opened)
        report(f"{name}, held out", [o for o in outcomes if is_held_out(o.question)])
    centiles = statistics.quantiles(seconds, n=100)
    print(
        f"first question {seconds[0] * 1000:.0f} ms; "
        f"then p50 {centiles[49] * 1000:.2f} ms, p99 {centiles[98] * 1000:.2f} ms"
    )


if __name__ == "__main__":
    main()
