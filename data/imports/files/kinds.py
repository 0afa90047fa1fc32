"""Telling what a file holds, where nobody has said."""

from pathlib import Path
from typing import get_args

from data.documents import readers
from data.home.company import Company
from data.imports.fields import KINDS
from data.imports.files.choices import Choices, Kind
from data.imports.files.columns import Headers
from data.imports.files.sheets import open_sheet
from data.imports.questions import Answer, Question, Unsettled
from data.language.words import Refusal, Text

LEAST_FOR_A_TABLE = 3  # Known headers, in a text file that could as well be prose.


def kind_of(path: Path, company: Company, choices: Choices) -> str:
    """The kind of export whose headers it has most of, unless it is a document."""
    suffix = path.suffix.lower()
    if suffix == ".txt":
        try:
            scores = _scores(path, company, choices)
        except Refusal:
            return "handbook"
        if max(scores.values()) < LEAST_FOR_A_TABLE:
            return "handbook"
    elif suffix in readers.SUFFIXES:
        return "handbook"
    else:
        scores = _scores(path, company, choices)
    likeliest = sorted(scores, key=lambda kind: -scores[kind])
    if scores[likeliest[0]] > max(scores[likeliest[1]], 1):
        return likeliest[0]
    answers = tuple(Answer(label=KINDS[kind], option="kind", value=kind) for kind in likeliest)
    raise Unsettled(
        Text("I cannot tell from its headings what this file is."),
        Question(asks=Text("What does it hold?"), answers=answers),
    )


def _scores(path: Path, company: Company, choices: Choices) -> dict[str, int]:
    scores = {}
    for kind in get_args(Kind):
        headers = Headers(kind, company, {})
        scores[kind] = headers.score(open_sheet(path, choices, headers.score).header)
    return scores
