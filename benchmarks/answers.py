"""What the checks in code do to right and wrong answers, and how long a second reading is.

    python -m benchmarks.answers [--list]

It reads answers/ and handbooks/ from $HRBOT_TEST_DATA. A script plays the model: it makes each
case's calls, gives its answer, and repeats that answer if it is sent back. As the reader it
gives no verdict, so the outcomes are those with the second reading off.
"""

import json
import logging
import os
import re
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from benchmarks import handbook
from bot import answering
from bot.agent import claude_requests
from bot.agent.model import Call, Claim, Conversation, Reply, Results
from bot.app import build
from bot.settings import Settings
from data import conversations, people
from data.conversations import Place
from data.handbook.excerpts import tokens_in
from data.home.folder import Home
from data.home.records import Clock
from data.sample import create_sample
from tests.support.company import TODAY, Company

STAFF = """\
employee_id,name,email,office,hire_date
N1,Nora One,n1@example.com,new-york,2023-03-06
T1,Tim One,t1@example.com,taipei,2019-09-02
"""
CITED_BLOCK = re.compile("«(.*?)¦(.*?)»", re.DOTALL)  # «claim¦words of a passage¦more words»


@dataclass(frozen=True, kw_only=True)
class Outcome:
    id: str
    sent_back: bool
    warned: bool
    reading_tokens: list[int]


class Script:
    def __init__(self) -> None:
        self.turn: dict = {}
        self.was_sent_back = False
        self.reading_tokens: list[int] = []

    def reply(self, conversation: Conversation, seconds: float) -> Reply:
        if conversation.is_a_reading:
            request = b"".join(claude_requests.body(conversation, Settings.model_construct()))
            self.reading_tokens.append(tokens_in(request.decode()))
            return Reply("calls", calls=[Call("none", "verdict", {})])
        steps = conversation.steps
        self.was_sent_back |= any(isinstance(step, Results) and step.correction for step in steps)
        made = [(call.name, call.arguments) for call, _ in conversation.results()]
        for calls in self.turn["calls"]:
            if missing := [each for each in calls if each[0] not in dict(made)]:
                return Reply("calls", calls=[Call("own", *each) for each in missing])
        claims = []
        for text, quoted in CITED_BLOCK.findall(self.turn["answer"]):
            sections = []
            for words in quoted.split("¦"):
                found = [p for p in conversation.passages() if words in " ".join(p.text.split())]
                search = ("search_handbook", {"query": words})
                if not found and search not in made:
                    return Reply("calls", calls=[Call("own", *search)])
                sections += [passage.section for passage in found[:1]]
            claims.append(Claim(text, sections))
        return Reply("answer", CITED_BLOCK.sub(r"\1", self.turn["answer"]), claims=claims)


def outcomes(data: Path, scratch: Path) -> dict[str, list[Outcome]]:
    """For each of right, wrong and invented."""
    with ExitStack() as stack:
        worlds = {
            name: stack.enter_context(closing(company.home))
            for name, company in _worlds(data, scratch)
        }
        found = {}
        for name in ("right", "wrong", "invented"):
            cases = json.loads((data / "answers" / f"{name}.json").read_text(encoding="utf-8"))
            found[name] = [_play(case, worlds[case["world"]]) for case in cases]
        return found


def _worlds(data: Path, scratch: Path) -> Iterator[tuple[str, Company]]:
    create_sample(scratch / "sample", Clock(TODAY)).close()
    sample = Company(scratch / "sample")
    sample.take("E009", "2026-07-06", "2026-07-10", approver="E008")
    yield "sample", sample
    for name in ("tts-en", "tw-labor-zh"):
        with closing(handbook.load(data / "handbooks" / name / "docs", scratch)) as home:
            company = Company(home.path)
        company.load("employees", STAFF)
        yield name, company


def _play(case: dict, home: Home) -> Outcome:
    script = Script()
    bot = build(Settings.model_construct(), home, script)
    place = Place(case["channel"] or case["id"], case["id"], is_direct=not case["channel"])
    with home.write() as records:
        asker = people.get(records, case["user"])
        conversations.erase_of(records, people.get(records, case["user"]))
    warned = False
    for script.turn in case["turns"]:
        question = script.turn["question"]
        answer = answering.answer(bot, asker, question, place)
        with home.write() as records:
            answering.keep(bot, records, asker, question, place, answer)
        warned |= answer.is_doubtful
    return Outcome(
        id=case["id"],
        sent_back=script.was_sent_back,
        warned=warned,
        reading_tokens=script.reading_tokens,
    )


def main() -> None:
    if not os.environ.get("HRBOT_TEST_DATA"):
        sys.exit(__doc__)
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch:
        found = outcomes(Path(os.environ["HRBOT_TEST_DATA"]), Path(scratch))
    for name, every in found.items():
        groups = {
            "sent back": [each.id for each in every if each.sent_back],
            "warned about": [each.id for each in every if each.warned and not each.sent_back],
            "shown with no warning": [x.id for x in every if not (x.sent_back or x.warned)],
        }
        for label, ids in groups.items():
            listed = f": {' '.join(ids)}" if "--list" in sys.argv else ""
            print(f"{name}, {label}: {len(ids)} of {len(every)}{listed}")
    tokens = [size for every in found.values() for each in every for size in each.reading_tokens]
    print(
        f"{len(tokens)} second readings: {statistics.median_low(tokens)} tokens at the median, "
        f"{max(tokens)} at most, and {sum(size >= 3000 for size in tokens)} of 3,000 or more"
    )


if __name__ == "__main__":
    main()
