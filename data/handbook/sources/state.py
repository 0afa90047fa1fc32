"""Each source that company.toml names, and how reading it has gone."""

import json
from dataclasses import dataclass
from urllib.parse import urlsplit

from data.handbook.sources.remote import NoAccess
from data.home.handbook_source import Kind
from data.home.records import Records
from data.home.rows import select
from data.http import Failure, KeyRefused
from data.language.words import Refusal, Said, Text, in_each_language

HOUR = 3600
SERVICES: dict[Kind, str] = {"notion": "Notion", "drive": "Google Drive"}


@dataclass(frozen=True, kw_only=True)
class Source:
    id: int
    kind: Kind
    root: str  # An ID at its service, or a web address.
    offices: tuple[str, ...]
    title: str  # Its root's, once that has been listed.
    last_try: float | None
    last_good: float | None
    not_before: float  # When its service said to come back.
    failure: Said | None  # Of the last try.
    is_failing: bool  # It is more than a passing fault.
    reads_wanted: int  # It rises whenever a read should not wait for the hour.
    reads_done: int

    @property
    def service(self) -> str:
        return SERVICES.get(self.kind) or str(urlsplit(self.root).hostname)

    @property
    def name(self) -> str:
        if self.title in ("", self.service):
            return self.service
        return f"{self.title} ({self.service})"

    @property
    def is_wanted(self) -> bool:
        return self.reads_wanted > self.reads_done

    def is_due(self, now: float) -> bool:
        return self.is_wanted or abs(now - (self.last_try or 0)) >= HOUR


def every(records: Records) -> list[Source]:
    return select(records, Source, "SELECT * FROM handbook_sources ORDER BY id")


def find(records: Records, source_id: int) -> Source | None:
    found = select(records, Source, "SELECT * FROM handbook_sources WHERE id = ?", source_id)
    return found[0] if found else None


def get(records: Records, source_id: int) -> Source:
    if source := find(records, source_id):
        return source
    raise Refusal("I no longer read this source.")


def follow_the_settings(records: Records) -> None:
    """Add new sources, and change offices at once, as the source may be out of reach."""
    known = {(source.kind, source.root): source for source in every(records)}
    for named in records.company.handbook.sources:
        source, offices = known.get(named.place), json.dumps(named.offices)
        if source is None:
            kind, root = named.place
            records.insert("handbook_sources", kind=kind, root=root, offices=offices)
        elif source.offices != named.offices:
            records.update("handbook_sources", source.id, {"offices": offices})
            sql = """UPDATE documents SET offices = ?1 WHERE offices = ?2 AND origin IN (
                     SELECT origin FROM source_pages WHERE source_id = ?3 AND offices IS NULL)"""
            records.run(sql, offices, json.dumps(source.offices), source.id)
            want_a_read(records, source.id)


def no_longer_named(records: Records) -> list[Source]:
    named = {each.place for each in records.company.handbook.sources}
    return [source for source in every(records) if (source.kind, source.root) not in named]


def forget_those_no_longer_named(records: Records) -> None:
    for source in no_longer_named(records):
        records.run("DELETE FROM handbook_sources WHERE id = ?", source.id)


def want_a_read(records: Records, source_id: int) -> None:
    sql = "UPDATE handbook_sources SET reads_wanted = reads_wanted + 1 WHERE id = ?"
    records.run(sql, source_id)


def note_the_try(records: Records, source: Source, failure: Failure | None) -> None:
    """`source` is as it was when the read began, so a later wish for one still stands."""
    now = records.clock.now()
    row: dict[str, object] = {
        "last_try": now,
        "reads_done": source.reads_wanted,
        "not_before": source.not_before,
    }
    if failure is None:
        row |= {"last_good": now, "failure": None, "is_failing": False}
    else:
        why = failure.why
        if isinstance(failure, KeyRefused):
            why = Text("{why} Please ask whoever runs hrbot to check the key.", why=why)
        lasts = isinstance(failure, KeyRefused | NoAccess) or source.failure is not None
        is_failing = lasts or source.last_good is None
        row |= {"failure": json.dumps(in_each_language(why)), "is_failing": is_failing}
    records.update("handbook_sources", source.id, row)
