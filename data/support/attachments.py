"""Files that pass from one person to another. They stay in Slack until the moment of delivery."""

from collections.abc import Sequence
from typing import NamedTuple

from data.guards import MB
from data.language.words import Refusal

LARGEST, MOST, LONGEST_NAME = 20 * MB, 5, 100


class Attachment(NamedTuple):
    name: str
    url: str
    size: int = 0


def with_their_names(text: str, files: Sequence[Attachment]) -> str:
    """What is stored and shown of a message that has files."""
    _check(files)
    names = (f"📎 {file.name[:LONGEST_NAME]}" for file in files)
    return "\n".join([text, *names]).strip()


def _check(files: Sequence[Attachment]) -> None:
    if len(files) > MOST:
        raise Refusal("I can pass on {n} files at a time, so nothing was sent.", n=MOST)
    for file in files:
        if not file.url:
            raise Refusal(
                "{name} is not stored in Slack. Upload the file itself, not a link.", name=file.name
            )
        if file.size > LARGEST:
            raise Refusal(
                "{name} is over {n} MB, so nothing was sent. Please send a smaller copy.",
                name=file.name,
                n=LARGEST // MB,
            )
