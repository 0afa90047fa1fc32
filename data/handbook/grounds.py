"""What the handbook says on a saved answer's subject, and whether that has changed.

A passage is known by its words, as its document's row and title may be replaced at any time. One
that only rises or falls in the ranking has not changed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from data.handbook import keywords, library
from data.handbook.library import Document
from data.home.records import Records
from data.home.rows import insert, select

CLOSEST = 3  # Passages on its subject, for each office.
LEAST_SHARE = 0.6  # Of the best one's score.
LEAST_COVERAGE = 0.2  # Or an answer on what the handbook lacks would be tied to chance words.

Shelf = tuple[Document, ...]  # The documents that are in force in one office.


@dataclass(frozen=True, kw_only=True)
class Grounds:
    answer_id: int
    handbook: str  # A digest of the documents that it was last compared with.
    # As they were when HR last stood by the answer, by the digests of their words.
    closest: dict[str, str]  # Each with its title.
    nearby: tuple[str, ...]
    changed: tuple[str, ...] = ()  # Titles. While there are any, HR has yet to say if it holds.
    new_text: str = ""  # Of the closest passage that is new.


def of(records: Records, answer_id: int) -> Grounds | None:
    found = select(records, Grounds, "SELECT * FROM answer_grounds WHERE answer_id = ?", answer_id)
    return found[0] if found else None


def in_doubt(records: Records) -> list[int]:
    """The IDs of answers that are still given."""
    sql = """SELECT answer_id FROM answer_grounds JOIN documents ON id = answer_id
             WHERE changed != '[]' AND (ends IS NULL OR ends > ?) ORDER BY id"""
    return [row["answer_id"] for row in records.rows(sql, str(records.today()))]


def start_afresh(records: Records, answer_id: int) -> None:
    records.run("DELETE FROM answer_grounds WHERE answer_id = ?", answer_id)


def store(records: Records, grounds: Grounds) -> None:
    start_afresh(records, grounds.answer_id)
    insert(records, "answer_grounds", grounds)


def shelves(records: Records) -> dict[str, Shelf]:
    """By office, without saved answers."""
    found = {}
    for office in records.company.offices:
        in_force = library.in_force(records, office, records.today(office))
        found[office] = tuple(each for each in in_force if not each.saved_on)
    return found


def as_they_are(records: Records, answer_id: int, words: str, among: Sequence[Shelf]) -> Grounds:
    """`words` are the saved question and its answer."""
    before = of(records, answer_id)
    handbook = library.digest(" ".join(sorted(map(library.fingerprint, among))))
    if before and before.handbook == handbook:
        return before
    closest, texts = _passages_on(records, words, among)
    now = Grounds(answer_id=answer_id, handbook=handbook, closest=closest, nearby=tuple(texts))
    if before is None:
        return now
    new = [key for key in closest if key not in before.nearby]
    titles = [closest[key] for key in new]
    titles += [title for key, title in before.closest.items() if key not in texts]
    if not titles:
        return now
    changed, new_text = tuple(dict.fromkeys(titles)), texts[new[0]] if new else ""
    return replace(before, handbook=handbook, changed=changed, new_text=new_text)


def _passages_on(
    records: Records, words: str, among: Sequence[Shelf]
) -> tuple[dict[str, str], dict[str, str]]:
    """The titles of the closest, and the texts of all that search would weigh."""
    closest, texts = {}, {}
    for shelf in dict.fromkeys(among):
        matches = keywords.rank(records, words, [each.id for each in shelf], CLOSEST)
        ranked = sorted(matches.items(), key=lambda pair: -pair[1].score)
        for place, (passage_id, match) in enumerate(ranked):
            [(title, text)] = records.rows(
                "SELECT title, text FROM passages WHERE id = ?", passage_id
            )
            key = library.digest("".join(text.split()))[:12]
            texts[key] = text
            is_among_the_best = place < CLOSEST and match.score >= LEAST_SHARE * ranked[0][1].score
            if is_among_the_best and match.coverage >= LEAST_COVERAGE:
                closest[key] = title
    return closest, texts
