"""An import's questions, put as the flags that answer them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce

from data.imports.problems import Problems
from data.imports.questions import Answer, Question, question_of
from data.language.words import Refusal, Text


def with_flags(text: Text) -> Text:
    question = question_of(text)
    if not question or not (question.answers or question.dates or question.typed):
        return text
    if not str(text).endswith("."):
        text = Text("{text}.", text=text)
    options = {answer.option for answer in question.answers}
    if options == {"sheet"}:
        return Text("{text} Choose one with {flags}.", text=text, flags=_ways(question))
    if options == {"date-order"}:
        return Text("{text} Settle it with {flags}.", text=text, flags=_ways(question))
    if question.dates == ("from", "to"):
        return Text("{text} If the export covers more, widen --from and --to.", text=text)
    if question.dates:
        flags = " ".join(f"--{option} YYYY-MM-DD" for option in question.dates)
        return Text("{text} {asks} You need {flags}.", text=text, asks=question.asks, flags=flags)
    return Text("{text} {asks} Give {flags}.", text=text, asks=question.asks, flags=_ways(question))


@contextmanager
def flags_added() -> Iterator[None]:
    """Add its flags to whatever an import refuses."""
    try:
        yield
    except Problems as problems:
        found = [replace(each, why=with_flags(each.why)) for each in problems.found]
        raise Problems(found) from None
    except Refusal as refusal:
        refusal.text = with_flags(refusal.text)
        raise


def _ways(question: Question) -> object:
    ways: list[object] = [_labelled(answer) for answer in question.answers]
    if question.typed:
        ways.append(_flag(*question.typed))
    return reduce(lambda one, other: Text("{one} or {other}", one=one, other=other), ways)


def _labelled(answer: Answer) -> object:
    flag = _flag(answer.option, answer.value)
    if str(answer.label).lower() in answer.value.lower().split("="):
        return flag
    return Text("{flag} ({label})", flag=flag, label=answer.label)


def _flag(option: str, value: str) -> str:
    if option == "deactivate-missing":
        return f"--{option}"
    if option == "map" or not re.fullmatch(r"[\w=-]+", value):
        escaped = re.sub(r'(["$`\\])', r"\\\1", " ".join(value.splitlines()))
        return f'--{option} "{escaped}"'
    return f"--{option} {value}"
