"""HR's changes to a loaded document: whom it is for, and withdrawing it."""

import json
from datetime import date

from data import people
from data.handbook import library
from data.handbook.library import Document
from data.handbook.sources import choices
from data.home.records import Records
from data.language.words import Refusal
from data.people.employee import Employee


def get(records: Records, document_id: int) -> Document:
    for document in library.documents(records):
        if document.id == document_id:
            return document
    raise Refusal("This document has been withdrawn or replaced.")


def set_offices(
    records: Records, actor: Employee, document_id: int, offices: tuple[str, ...]
) -> list[Document]:
    """Its other editions follow, or an old one would come back into force. Returns them all."""
    people.require_hr(records, actor)
    document = get(records, document_id)
    changed = [document, *_other_editions(records, document)]
    for each in changed:
        records.update("documents", each.id, {"offices": json.dumps(sorted(offices))})
        choices.keep_offices(records, each, offices)
        detail = f"{each.source}: {', '.join(sorted(offices)) or 'every office'}"
        records.audit(actor.employee_id, "document_offices_changed", None, detail)
    return changed


def withdraw(records: Records, actor: Employee, document_id: int) -> list[Document]:
    """Editions that it has already replaced go with it, for the same reason. Returns them all."""
    people.require_hr(records, actor)
    document = get(records, document_id)
    gone = [document]
    if document.starts and document.starts <= records.today():
        editions = _other_editions(records, document)
        gone += [each for each in editions if (each.starts or date.min) < document.starts]
    library.delete(records, [each.id for each in gone])
    for each in gone:
        choices.keep_withdrawn(records, each)
        records.audit(actor.employee_id, "document_withdrawn", None, each.source)
    return gone


def _other_editions(records: Records, document: Document) -> list[Document]:
    return [
        each
        for each in library.documents(records)
        if each.series == document.series and each.starts != document.starts
    ]
