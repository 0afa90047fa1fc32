"""Documents that HR has announced. Each follows its document through edits and new editions."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from data.announcements import copies
from data.handbook import library
from data.handbook.library import Document
from data.handbook.sources.pages import key_in
from data.home.records import Records
from data.home.rows import insert, select
from data.language.words import Refusal, Said
from data.people.employee import Employee
from data.privacy.register import KEPT, personal_table

# Of its document: as it was announced, edited since, or gone. Or else HR has stopped it.
Standing = Literal["unchanged", "changed", "withdrawn", "stopped"]


@dataclass(frozen=True, kw_only=True)
class Announcement:
    announced_by: str
    made_on: date
    office: str | None  # None for every office that the document applies to.
    words: Said
    link: str  # Empty for the document's own.
    due: date | None  # None if nobody is asked to acknowledge it.
    # The document, as it was announced.
    origin: str
    source: str
    title: str
    url: str | None
    offices: tuple[str, ...]
    starts: date | None
    digest: str

    standing: Standing = "unchanged"  # As HR last heard it.
    id: int = 0

    def is_of(self, document: Document) -> bool:
        """Whether it is the same file or page, whatever it says now."""
        if key_in(self.origin) or key_in(document.origin):
            return key_in(self.origin) == key_in(document.origin)
        if document.source == self.source:
            return document.origin == self.origin or document.title == self.title
        is_one_page = bool(self.url) and (document.origin, document.url) == (self.origin, self.url)
        return is_one_page and document.starts == self.starts

    def is_replaced_by(self, document: Document, today: date) -> bool:
        is_in_its_series = document.series[0] == library.series_name(self.source)
        has_since_begun = document.starts and (self.starts or date.min) < document.starts <= today
        return bool(is_in_its_series and has_since_begun)


def announce(
    records: Records,
    actor: Employee,
    document: Document,
    *,
    office: str | None,
    words: Said,
    link: str,
    due: date | None,
) -> Announcement:
    """It stops any announcement of an earlier edition to the same people."""
    for earlier in running(records):
        is_for_others = office and office not in offices_of(records, earlier, document)
        if is_for_others or document_of(records, earlier) != document:
            continue
        if earlier.digest == document.digest or office not in (None, earlier.office):
            raise Refusal("That has been announced to these people. Stop that one first.")
        stop(records, actor, earlier)
    announcement = Announcement(
        announced_by=actor.employee_id,
        made_on=records.today(office),
        office=office,
        words=words,
        link=link,
        due=due,
        origin=document.origin,
        source=document.source,
        title=document.title,
        url=document.url,
        offices=document.offices,
        starts=document.starts,
        digest=document.digest,
    )
    records.audit(actor.employee_id, "announced", None, document.source)
    return get(records, insert(records, "announcements", announcement))


def stop(records: Records, actor: Employee, announcement: Announcement) -> None:
    if announcement.standing != "stopped":
        note_standing(records, announcement, "stopped")
        records.audit(actor.employee_id, "announcement_stopped", None, announcement.source)


def note_standing(records: Records, announcement: Announcement, standing: Standing) -> None:
    records.update("announcements", announcement.id, {"standing": standing})
    if standing in ("withdrawn", "stopped"):
        copies.take_back_unsent(records, announcement.id)


def get(records: Records, announcement_id: int) -> Announcement:
    if found := _select(records, "id = ?", announcement_id):
        return found[0]
    raise Refusal("That button no longer works.")


def every(records: Records) -> list[Announcement]:
    return _select(records, "true")


def running(records: Records) -> list[Announcement]:
    return _select(records, "standing != 'stopped'")


def may_be_announced(records: Records, office: str | None) -> list[Document]:
    """The documents that are in force there, or are to be."""
    today = records.today(office)
    found = [each for each in library.in_force(records, office, today) if not each.saved_on]
    for document in library.documents(records):
        applies = not office or not document.offices or office in document.offices
        if applies and document.starts and document.starts > today:
            found.append(document)
    return found


def document_of(records: Records, announcement: Announcement) -> Document | None:
    """As it is now, or the later edition that has replaced it. None if it has gone."""
    today = records.today(announcement.office)
    documents = may_be_announced(records, announcement.office)
    documents = [each for each in documents if offices_of(records, announcement, each)]
    found = [each for each in documents if announcement.is_of(each)]
    found = found or [each for each in documents if announcement.is_replaced_by(each, today)]
    # One file can be loaded twice: for other offices, or from another date.
    found.sort(key=lambda x: (x.digest != announcement.digest, x.starts != announcement.starts))
    return found[0] if found else None


def standing_of(records: Records, announcement: Announcement) -> Standing:
    if announcement.standing == "stopped":
        return "stopped"
    document = document_of(records, announcement)
    if document is None:
        return "withdrawn"
    if document.digest == announcement.digest:
        return "unchanged"
    # A later edition may have been announced to all the same people, before it started.
    for other in running(records):
        is_to_the_same = other.id > announcement.id and other.office in (None, announcement.office)
        if is_to_the_same and other.is_of(document):
            return "stopped"
    return "changed"


def offices_of(
    records: Records, announcement: Announcement, document: Document | None
) -> list[str]:
    """Those that HR agreed to. Giving its document to more offices later does not tell them."""
    limits = [announcement.offices, document.offices if document else ()]
    if announcement.office:
        limits.append((announcement.office,))
    return [key for key in records.company.offices if all(key in x for x in limits if x)]


def others_of(
    records: Records, announcement: Announcement, document: Document
) -> list[Announcement]:
    """The others that are running, and are about the same document."""
    others = [each for each in running(records) if each != announcement]
    return [each for each in others if document_of(records, each) == document]


def edition(document: Document | Announcement) -> str:
    """Its file, with a mark that differs whenever its words do."""
    return f"{document.source} #{document.digest[:6]}"


def _select(records: Records, where: str, *values: object) -> list[Announcement]:
    sql = f"SELECT * FROM announcements WHERE {where} ORDER BY id"
    return select(records, Announcement, sql, *values)


personal_table("announcements", about=None, others=["announced_by"], expire=KEPT)
