"""Sending announcements and their reminders, a few at a time.

Slack takes hours over a large company, so only the next few are ever queued. Other notices then
do not wait behind them, and someone who leaves meanwhile is not written to.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice

from bot.app import Bot
from bot.jobs.chores import people_and_calendars
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui.cards import Change, Notice, Subject
from bot.ui.handbook import listing
from data import announcements, people
from data.announcements import Announcement, copies
from data.announcements.copies import CARD
from data.giving_way import giving_way
from data.home.records import Records
from data.language.words import Text
from data.leave.loading import office_calendar
from data.people import launch
from data.people.offices import working_in
from data.privacy import messages

QUEUED = 200  # Of one announcement in a run: about what Slack takes in a minute.
FEW_LEFT = 50  # The next run waits for this.
IN_A_PIECE = 10
OFFICE_HOURS = range(9, 18)

_NEWS = {
    "changed": Text(
        "A document that you announced has changed. Nobody is told again unless you announce it "
        "again, and the list shows which edition each person acknowledged."
    ),
    "withdrawn": Text(
        "A document that you announced has gone from the handbook. I send nothing more about it, "
        "unless it comes back."
    ),
}


def _what_is_due(records: Records) -> object:
    running = announcements.running(records)
    if not running:
        return None
    return people_and_calendars(records), running, _has_room(records)


@job(every=10 * MINUTE, on_change=_what_is_due)
def send_announcements(bot: Bot) -> list[Step]:
    steps: list[Step] = []
    with bot.home.read() as records:
        running, staff = announcements.running(records), cache(partial(working_in, records))
        for announcement in running:
            if announcements.standing_of(records, announcement) != announcement.standing:
                steps.append(partial(_follow_its_document, announcement_id=announcement.id))
        if not launch.is_launched(records):
            waiting = {each for one in running for each in _due(records, one, staff)}
            steps.append(partial(_note_held, count=len(waiting)))
        elif _has_room(records):
            for announcement in running:
                due = list(islice(_due(records, announcement, staff), QUEUED))
                for start in range(0, len(due), IN_A_PIECE):
                    piece = due[start : start + IN_A_PIECE]
                    steps.append(partial(_send, announcement_id=announcement.id, to=piece))
    return steps


def _has_room(records: Records) -> bool:
    return len(messages.unsent_cards(records, CARD)) < FEW_LEFT


def _due(
    records: Records, announcement: Announcement, staff: Callable[[str], list[str]]
) -> Iterator[str]:
    """The IDs of those who are to get it, or a reminder of it."""
    document = announcements.document_of(records, announcement)
    if document is None:
        return
    reminders = copies.next_reminders(records, announcement.id)
    have_had_it = set(reminders)
    left_to_a_later_one = set[str]()  # Offices.
    for other in announcements.others_of(records, announcement, document):
        if other.digest == announcement.digest:
            have_had_it.update(copies.next_reminders(records, other.id))
        if other.id > announcement.id:
            left_to_a_later_one.update(announcements.offices_of(records, other, document))
    for office in announcements.offices_of(records, announcement, document):
        today = records.today(office)
        is_open = office_calendar(records, office).works(today)
        may_remind = is_open and records.hour(office) in OFFICE_HOURS
        for employee_id in giving_way(staff(office)):
            is_new = office not in left_to_a_later_one and employee_id not in have_had_it
            remind_on = reminders.get(employee_id)
            is_due = is_new or (may_remind and remind_on and remind_on <= str(today))
            if is_due and people.gets_messages(records, people.get(records, employee_id)):
                yield employee_id


def _send(records: Records, announcement_id: int, to: list[str]) -> Change:
    announcement = announcements.get(records, announcement_id)
    document = announcements.document_of(records, announcement)
    if document is None or announcement.standing == "stopped":
        return Change()
    offices, notices = announcements.offices_of(records, announcement, document), []
    for person in people.current_among(records, to):
        if person.office not in offices or not people.gets_messages(records, person):
            continue
        copy, today = copies.find(records, announcement.id, person), records.today(person.office)
        if copy is None:
            made_on, due = announcement.made_on, announcement.due
            copy = copies.add(records, announcement.id, person, made_on=made_on, due=due)
            notices.append(Notice(person, None, [Subject(CARD, copy.id)]))
        elif copy.remind_on and copy.remind_on <= today:
            copies.note_reminder(records, copy, today)
            text = Text("Reminder: you have not acknowledged this yet.")
            notices.append(Notice(person, text, [Subject(CARD, copy.id)]))
    return Change(notices)


def _follow_its_document(records: Records, announcement_id: int) -> Change:
    announcement = announcements.get(records, announcement_id)
    standing = announcements.standing_of(records, announcement)
    if standing == announcement.standing:
        return Change()
    announcements.note_standing(records, announcement, standing)
    subjects = [Subject("announcement", announcement.id)]
    if standing not in _NEWS:
        return Change(redraw=subjects)
    return Change(redraw=subjects) + listing.tell_hr(records, _NEWS[standing], subjects)


def _note_held(records: Records, count: int) -> Change:
    launch.note_held(records, "announcements", Text("announced documents"), count)
    return Change()
