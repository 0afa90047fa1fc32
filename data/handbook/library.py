"""The documents that are loaded, and which of them apply to a person on a date."""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from functools import cached_property, lru_cache

from data.home import row_ids
from data.home.records import Records, optional_date, optional_text
from data.language.terms import characters, terms
from data.language.words import HAN, Language, storable

_EDITION = re.compile(
    r"(?<!\d)(fy ?)?20\d\d([-.]?\d\d){0,2}(?!\d)|fy ?\d\d(?!\d)|(?<![a-z])v\d+(\.\d+)*"
    rf"|(?<!\d)1\d\d年度?|(?<=[{HAN}])[ -]?1[12]\d(\d{{4}})?(?!\d)"  # Republic of China years.
)


@dataclass(frozen=True, kw_only=True)
class Document:
    id: int
    origin: str  # The file or folder that it was imported from.
    source: str  # Its name within that.
    title: str
    offices: tuple[str, ...]  # Empty for everyone.
    starts: date | None
    ends: date | None  # The first day on which it no longer applies.
    url: str | None
    language: Language
    digest: str
    saved_on: date | None = None  # Set for an answer that HR saved, which has no file.

    @cached_property
    def series(self) -> tuple[str, tuple[str, ...]]:
        """What editions of one document share: handbook-2026.pdf and handbook-2027.docx."""
        return series_name(self.source), self.offices

    @cached_property
    def place(self) -> str:
        """Its file's path, whether it was imported alone or with a folder."""
        is_alone = self.origin.endswith(self.source)
        return self.origin if is_alone else f"{self.origin}/{self.source}"


def series_name(source: str) -> str:
    name = source.lower().rsplit(".", 1)[0]
    return re.sub(r"[\W_]+", "", _EDITION.sub("", name.replace("_", " ")))


def documents(records: Records) -> list[Document]:
    """Those that were imported. An import knows of no others, so it leaves saved answers alone."""
    return [document for document in everything(records) if not document.saved_on]


def everything(records: Records) -> list[Document]:
    # One JSON text, so that it can be the cache's key.
    sql = """SELECT json_group_array(json_object(
                 'id', id, 'origin', origin, 'source', source, 'title', title,
                 'offices', json(offices), 'starts', starts, 'ends', ends, 'url', url,
                 'language', language, 'digest', digest, 'saved_on', saved_on))
             FROM documents"""
    return list(_parsed(records.value(sql)))


@lru_cache(maxsize=1)  # With a thousand documents, parsing them takes as long as a search.
def _parsed(rows: str) -> tuple[Document, ...]:
    return tuple(
        Document(
            id=row["id"],
            origin=row["origin"],
            source=row["source"],
            title=row["title"],
            offices=tuple(row["offices"]),
            starts=optional_date(row["starts"]),
            ends=optional_date(row["ends"]),
            url=row["url"],
            language=row["language"],
            digest=row["digest"],
            saved_on=optional_date(row["saved_on"]),
        )
        for row in json.loads(rows)
    )


def to_row(document: Document) -> dict[str, object]:
    return asdict(document) | {
        "offices": json.dumps(document.offices),
        "starts": optional_text(document.starts),
        "ends": optional_text(document.ends),
        "saved_on": optional_text(document.saved_on),
    }


def passage_row(
    document: Document, *, title: str, text: str, page: int | None = None
) -> dict[str, object]:
    title, text = storable(title), storable(text)
    return {
        "document_id": document.id,
        "title": title,
        "page": page,
        "text": text,
        "digest": digest(f"{title}\n{text}"),
        "title_terms": " ".join(terms(title)),
        "terms": " ".join(terms(text)),
        "characters": " ".join(characters(f"{title} {text}")),
    }


def digest(text: str) -> str:
    return hashlib.sha256(storable(text).encode()).hexdigest()[:32]


def fingerprint(some: Iterable[Document]) -> str:
    """It changes only with their words, and not when a document is loaded again."""
    return digest(" ".join(sorted({document.digest for document in some})))


def next_id(records: Records) -> int:
    """An ID that no document has ever had."""
    last = int(records.value("SELECT seq FROM sqlite_sequence WHERE name = 'documents'"))
    return max(last + 1, row_ids.fresh())


def delete(records: Records, document_ids: Sequence[int]) -> None:
    for document_id in document_ids:
        records.run("DELETE FROM documents WHERE id = ?", document_id)
    drop_old_words(records)


def drop_old_words(records: Records) -> None:
    """The index keeps what was deleted or changed, on the disk, until it is rewritten."""
    records.run("INSERT INTO passages_fts (passages_fts) VALUES ('optimize')")
    records.run(
        "DELETE FROM vectors WHERE substr(digest, -32) NOT IN (SELECT digest FROM passages)"
    )
    records.mark_changed("imports")


def in_force(records: Records, office: str | None, today: date) -> list[Document]:
    """The editions that apply today in an office or, with none named, in any."""
    begun = [
        document
        for document in everything(records)
        if (document.starts or date.min) <= today
        and (not office or not document.offices or office in document.offices)
    ]

    def series(document: Document) -> object:
        # For someone in Taipei, rules-2027 for Taipei replaces rules-2026 for Taipei and London.
        # It does not replace a document of that name that is for everyone.
        name, offices = document.series
        return (name, bool(offices)) if office else (name, offices)

    latest = {series(d): d.starts for d in sorted((d for d in begun if d.starts), key=_start)}
    return [
        document
        for document in begun
        if today < (document.ends or date.max)
        and (not latest or latest.get(series(document)) == document.starts)
    ]


def _start(document: Document) -> date:
    return document.starts or date.min
