"""Keyword ranking. FTS5 finds candidates, and BM25 over what the question asks for orders them.

FTS5's own score would count each synonym as another word, and favour the rarest. Here a glossary
concept counts once, however a passage spells it.
"""

import json
import math
from dataclasses import dataclass
from difflib import get_close_matches

from data.home.records import Records
from data.language.terms import Concept, characters, concepts_in, is_chinese, terms, topic_words

CANDIDATES = 60
MOST_WANTS = 48
MOST_POSTINGS = 4000  # Rows that FTS5 may score for one question. The rarest terms go first.
K1, B = 1.2, 0.6
TITLE_WEIGHT = 2.0
CHARACTER_WEIGHT = 0.4


@dataclass(frozen=True)
class Match:
    score: float
    coverage: float  # The share of the question, by weight, that the passage has.


@dataclass(frozen=True)
class _Want:
    """One thing that a question asks for."""

    spellings: tuple[str, ...]
    weight: float
    passages: int
    is_character: bool = False


def rank(records: Records, question: str, document_ids: list[int], least: int) -> dict[int, Match]:
    count = records.value("SELECT count(*) FROM passages_fts_docsize")
    wants = _wants(records, question[:1000], count)
    rows = records.rows(
        """
        SELECT id, title_terms, terms, characters FROM passages WHERE id IN (
            SELECT rowid FROM passages_fts WHERE passages_fts MATCH ?1 AND +rowid IN (
                SELECT id FROM passages WHERE document_id IN (SELECT value FROM json_each(?2)))
            ORDER BY bm25(passages_fts, ?3, 1, ?4) LIMIT ?5)
        """,
        _any_of(_rarest(wants)),
        json.dumps(document_ids),
        TITLE_WEIGHT,
        CHARACTER_WEIGHT,
        max(CANDIDATES, least),
    )
    usual_length = sum(row["terms"].count(" ") + 1 for row in rows) / max(len(rows), 1)
    whole = sum(want.weight for want in wants if want.passages or not _is_pair(want)) or 1
    wants = [want for want in wants if want.passages]
    matches = {}
    for row in rows:
        title, text, singles = f" {row['title_terms']} ", f" {row['terms']} ", row["characters"]
        damping = K1 * (1 - B + B * text.count(" ") / usual_length)
        score = covered = 0.0
        for want in wants:
            if want.is_character:
                times = float(singles.count(want.spellings[0]))
            else:
                padded = [f" {spelling} " for spelling in want.spellings]
                times = sum(TITLE_WEIGHT * title.count(p) + text.count(p) for p in padded)
            score += want.weight * times * (K1 + 1) / (times + damping)
            if times:
                covered += want.weight
        matches[row["id"]] = Match(score, covered / whole)
    return matches


def _wants(records: Records, question: str, count: int) -> list[_Want]:
    def want(spellings: tuple[str, ...], weight: float, is_character: bool = False) -> _Want:
        found = _passages_with(records, spellings)
        rarity = math.log(1 + (count - found + 0.5) / (max(found, 1) + 0.5))
        return _Want(spellings, weight * rarity, found, is_character)

    topic = " ".join(topic_words(question)) or question
    written = list(dict.fromkeys(terms(topic)))[:MOST_WANTS]
    glossary = records.company.glossary
    in_glossary = {
        term for found in concepts_in(terms(question), glossary).values() for term in found
    }
    meant = {t: t if t in in_glossary else _respelled(records, t) for t in written}
    concepts = concepts_in([meant.get(term, term) for term in terms(question)], glossary)
    wants = [want(_spellings(concept), 1) for concept in list(concepts)[:MOST_WANTS]]
    for term in dict.fromkeys(meant.values()):
        if len(term) == 1 and is_chinese(term):
            continue  # Single characters are added below.
        if not any(term in phrase for phrase in concepts.values()):
            wants.append(want((term,), 1))
            continue
        # Its concept counts already, so this only prefers passages in the asker's own words.
        # If none uses those words, that must not count against the ones that use a synonym.
        own_wording = want((term,), 0.5)
        if own_wording.passages:
            wants.append(own_wording)
    singles = list(dict.fromkeys(characters(topic)))[:MOST_WANTS]
    return wants + [want((single,), CHARACTER_WEIGHT, is_character=True) for single in singles]


def _is_pair(want: _Want) -> bool:
    """Most pairs of characters in a question are not words, so a missing one means nothing."""
    return len(want.spellings) == 1 and not want.is_character and is_chinese(want.spellings[0])


def _spellings(concept: Concept) -> tuple[str, ...]:
    """A concept's phrases, less any that holds a shorter one and so would count twice."""
    phrases = [" ".join(phrase) for phrase in concept]
    return tuple(p for p in phrases if not any(q != p and f" {q} " in f" {p} " for q in phrases))


def _respelled(records: Records, term: str) -> str:
    """A word that the handbook lacks may be a slip for one that it has."""
    is_long_english_word = len(term) >= 5 and term.isascii() and term.isalpha()
    if not is_long_english_word or _passages_with(records, (term,)):
        return term
    # The candidates begin with the same two letters: for "le", from "le" up to but not "lf".
    beginning = term[:2]
    next_beginning = term[0] + chr(ord(term[1]) + 1)
    near = records.rows(
        "SELECT term FROM passage_terms WHERE term >= ? AND term < ? "
        "AND length(term) BETWEEN ? AND ?",
        beginning,
        next_beginning,
        len(term) - 3,
        len(term) + 2,
    )
    return next(iter(get_close_matches(term, [row["term"] for row in near], 1, 0.8)), term)


def _passages_with(records: Records, spellings: tuple[str, ...]) -> int:
    sql = "SELECT count(*) FROM passages_fts WHERE passages_fts MATCH ?"
    return int(records.value(sql, _any_of(spellings)))


def _rarest(wants: list[_Want]) -> tuple[str, ...]:
    chosen: list[str] = []
    postings = 0
    for want in sorted((want for want in wants if want.passages), key=lambda want: -want.weight):
        postings += want.passages
        if chosen and postings > MOST_POSTINGS:
            break
        chosen += want.spellings
    return tuple(chosen)


def _any_of(spellings: tuple[str, ...]) -> str:
    """Terms hold only letters and digits, and are quoted, so none can act as an operator."""
    return " OR ".join(f'"{spelling}"' for spelling in spellings) or '""'
