"""Files that pass from one person to another. They stay in Slack until the moment of delivery."""

from collections.abc import Sequence
from typing import NamedTuple

from data.guards import MB
from data.language.words import Refusal

LARGEST, MOST, LONGEST_NAME = 20 * MB, 5, 100
CLIP = "📎"


class Attachment(NamedTuple):
    name: str
    url: str
    size: int = 0


Files = Sequence[Attachment]


def with_their_names(text: str, files: Files) -> str:
    """What is stored and shown of a message that has files."""
    if len(files) > MOST or any(file.size > LARGEST for file in files):
        raise Refusal(
            "I can pass on {n} files at a time, each up to {size} MB.", n=MOST, size=LARGEST // MB
        )
    if links := [file.name for file in files if not file.url]:
        raise Refusal(
            "{name} is not stored in Slack. Upload the file itself, not a link.", name=links[0]
        )
    return "\n".join([text, *(f"{CLIP} {file.name[:LONGEST_NAME]}" for file in files)]).strip()
