"""Who has and has not acknowledged an announcement, as HR's file."""

from datetime import datetime

from data import announcements, people
from data.announcements import Announcement, copies
from data.announcements.copies import Copy
from data.exports.spreadsheets import Sheet
from data.exports.tables import zone_of
from data.giving_way import giving_way
from data.home.records import Records
from data.language.words import Text
from data.people.employee import Employee
from data.people.offices import working_in

_HEADINGS = [
    Text("Employee ID"),
    Text("Employee name"),
    Text("Office"),
    Text("Department"),
    Text("Status"),
    Text("Acknowledged at"),
    Text("Edition acknowledged"),
    Text("Is it the present edition?"),
    Text("Sent at"),
    Text("Due by"),
    Text("Reminders sent"),
    Text("Time zone"),
]


def sheet(records: Records, announcement: Announcement, *, office: str) -> Sheet:
    """Everyone who was sent it or is yet to be, with times in that office's zone."""
    zone = zone_of(records, office)
    document = announcements.document_of(records, announcement)
    # An edition's name changes with a folder's, and its mark only with its words.
    present = announcements.edition(document).rpartition(" ")[2] if document else None
    audience = {
        employee_id
        for key in announcements.offices_of(records, announcement, document)
        for employee_id in working_in(records, key)
    }
    sent = {copy.employee_id: copy for copy in copies.of_announcement(records, announcement.id)}

    def local(stamp: float | None) -> datetime | None:
        return datetime.fromtimestamp(int(stamp), zone).replace(tzinfo=None) if stamp else None

    def cells(copy: Copy | None) -> list[object]:
        if copy is None:
            return [None] * 7
        is_present = None
        if copy.edition:
            is_present = Text("Yes") if present and copy.edition.endswith(present) else Text("No")
        answer = [local(copy.acknowledged_at), copy.edition, is_present]
        return [*answer, local(copy.sent_at), copy.due, copy.reminders, str(zone)]

    rows = []
    for person in giving_way(people.everyone(records)):
        copy, is_asked = sent.get(person.employee_id), person.employee_id in audience
        if copy or is_asked:
            where = records.company.name_of_office(person.office)
            status = _status(records, person, copy, is_asked=is_asked)
            who = [person.employee_id, person.name, where, person.department]
            rows.append([*who, status, *cells(copy)])
    return Sheet(Text("Acknowledgements"), _HEADINGS, rows)


def _status(records: Records, person: Employee, copy: Copy | None, *, is_asked: bool) -> Text:
    if copy is None:
        if people.gets_messages(records, person):
            return Text("Not sent")
        return Text("Not sent: I cannot reach them in Slack")
    if copy.acknowledged_at:
        return Text("Acknowledged")
    if not copy.due:
        return Text("Sent")
    if not is_asked:
        return Text("Not acknowledged: has left or moved")
    return Text("Not acknowledged")
