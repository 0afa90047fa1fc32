"""How the check in code sorts messages that its patterns were not written from.

    python -m benchmarks.hard_conversations

The messages are model-written and model-labelled. Patterns tuned to them would spoil the figures.
"""

import json
from collections import Counter
from pathlib import Path

from data.support.signs import topic_of


def main() -> None:
    labelled = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    for label, messages in labelled.items():
        found = Counter(topic_of(message) or "ordinary" for message in messages)
        taken = ", ".join(f"{count} as {topic}" for topic, count in found.most_common())
        print(f"{len(messages)} {label}: {taken}")


if __name__ == "__main__":
    main()
