"""What code alone does with messages that its patterns were not written from.

    python -m benchmarks.hard_conversations

The messages are model-written and model-labelled. Patterns tuned to them would spoil the figures.
Each goes through the real steps twice: with a model that answers but never calls `get_support`,
which is the least that anyone gets, and with a model that is down.
"""

import json
import statistics
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from bot import answering
from bot.agent.errors import ModelError
from bot.agent.model import Conversation, Reply
from bot.app import Bot, build
from bot.settings import Settings
from data import people
from data.conversations import Place
from data.home.records import Clock
from data.sample import create_sample
from data.support.signs import assess

OUTCOMES = ("full text, no model", "full text", "answer and gentle line", "neither")


@dataclass(frozen=True)
class ObliviousModel:
    is_down: bool

    def reply(self, conversation: Conversation, seconds: float) -> Reply:
        if self.is_down:
            raise ModelError("unreachable")
        return Reply("answer", "好的。" if conversation.language == "zh-TW" else "Noted.")


def outcome(bot: Bot, message: str) -> str:
    with bot.home.read() as records:
        asker = people.get(records, "E009")
    answer = answering.answer(bot, asker, message, Place(channel="D1", thread="1"))
    if answer.is_hard:
        return "full text, no model" if answer.model_replied is None else "full text"
    return "answer and gentle line" if answer.gentle_lines else "neither"


def main() -> None:
    labelled = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(create_sample(Path(folder, "home"), Clock())) as home,
    ):
        for is_down in (False, True):
            print("With the model down:" if is_down else "With a model that notices nothing:")
            bot = build(Settings(hrbot_semantic=False), home, ObliviousModel(is_down))
            for label, messages in labelled.items():
                found = Counter(outcome(bot, message) for message in messages)
                counts = ", ".join(f"{found[each]} {each}" for each in OUTCOMES)
                print(f"  {len(messages)} {label}: {counts}")
    for topic in ("self_harm", "harassment"):
        rightly = sum(topic in assess(message).topics for message in labelled[topic])
        print(f"{topic} found as such: {rightly} of {len(labelled[topic])}")
    seconds = []
    for message in (message for messages in labelled.values() for message in messages):
        started = time.perf_counter()
        assess(message)
        seconds.append(time.perf_counter() - started)
    print(f"Median time to assess a message: {statistics.median(seconds) * 1000:.2f} ms")


if __name__ == "__main__":
    main()
