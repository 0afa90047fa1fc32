"""Finding the passages that answer a question, among those that apply to the asker."""

import json
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from data.handbook import keywords
from data.handbook.library import in_force
from data.home.records import Records
from data.language.words import storable

if TYPE_CHECKING:
    from data.handbook.semantic import SemanticIndex

KEYWORD_WEIGHT = 0.02  # Against a cosine.
CLOSE_COVERAGE = 0.4
CLOSE_COSINE = 0.5


@dataclass(frozen=True)
class Passage:
    source: str
    title: str
    text: str
    page: int | None = None
    url: str | None = None
    is_close: bool = True  # Whether it seems to be about the question, not only to share a word.

    @property
    def citation(self) -> str:
        return f"{self.source}, p. {self.page}" if self.page else self.source

    @property
    def section(self) -> tuple[str, str]:
        """What a citation names. A long section is several passages."""
        return self.citation, self.title


def search(
    records: Records,
    question: str,
    office: str | None,
    limit: int = 5,
    semantic_index: "SemanticIndex | None" = None,
    today: date | None = None,
) -> list[Passage]:
    question = storable(question)
    documents = {d.id: d for d in in_force(records, office, today or records.today(office))}
    matches = keywords.rank(records, question, list(documents), limit)
    scores = {i: KEYWORD_WEIGHT * match.score for i, match in matches.items()}
    close = {i for i, match in matches.items() if match.coverage >= CLOSE_COVERAGE}
    if semantic_index and question.strip():
        for i, cosine in semantic_index.cosines(records, question, list(documents)).items():
            scores[i] = scores.get(i, 0) + cosine
            if cosine >= CLOSE_COSINE:
                close.add(i)
    best = sorted(scores, key=lambda i: (-scores[i], i))[:limit]
    rows = records.rows(
        """SELECT p.id, document_id, title, text, page
           FROM json_each(?) j JOIN passages p ON p.id = j.value ORDER BY j.key""",
        json.dumps(best),
    )
    return [
        Passage(
            source=documents[row["document_id"]].source,
            title=row["title"],
            text=row["text"],
            page=row["page"],
            url=documents[row["document_id"]].url,
            is_close=row["id"] in close,
        )
        for row in rows
    ]
