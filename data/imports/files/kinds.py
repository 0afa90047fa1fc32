"""Telling what a file holds, where nobody has said."""

from collections.abc import Container
from pathlib import Path
from typing import get_args

from data.documents import readers
from data.home.company import Company
from data.imports.fields import KINDS
from data.imports.files.choices import Choices, Kind
from data.imports.files.columns import Headers
from data.imports.files.layout import scoring
from data.imports.files.leave_types import TypeNames
from data.imports.files.sheets import open_sheet
from data.imports.questions import Question, Unsettled, answers_for
from data.language.words import Refusal, Text

LEAST_FOR_A_TABLE = 3  # Known headers, in a text file that could as well be prose.


def kind_of(path: Path, company: Company, choices: Choices, known: Container[str] = ()) -> str:
    """The kind of export whose headers it has most of, unless it is a document. `known` has the
    layouts that are remembered: one that was imported as a single kind is that kind again."""
    may_be_prose = path.suffix.lower() == ".txt"
    if path.suffix.lower() in readers.SUFFIXES and not may_be_prose:
        return "handbook"
    types = TypeNames(company)
    scores: dict[str, int] = {}
    try:
        for kind in get_args(Kind):
            score = scoring(kind, Headers(kind, types.by_name, {}), known)
            scores[kind] = score(open_sheet(path, choices, score).header)
    except Refusal:
        if not may_be_prose:
            raise
        return "handbook"
    if may_be_prose and max(scores.values()) < LEAST_FOR_A_TABLE:
        return "handbook"
    likeliest = sorted(scores, key=lambda kind: -scores[kind])
    if scores[likeliest[0]] > max(scores[likeliest[1]], 1):
        return likeliest[0]
    answers = answers_for("kind", {kind: KINDS[kind] for kind in likeliest})
    why = Text("I cannot tell from its headings what this file is.")
    raise Unsettled(why, Question(asks=Text("What does it hold?"), answers=answers))
