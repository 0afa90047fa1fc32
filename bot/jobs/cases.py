"""Telling someone when nobody can read their confidential message any longer."""

from collections.abc import Iterator
from functools import partial

from bot.app import Bot
from bot.jobs.chores import people_and_calendars
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui.cards import Change, Notice, Subject
from data import people
from data.home.records import Records
from data.language.words import Text
from data.support import cases
from data.support.cases import Case

_LOST = Text("Nobody is dealing with your confidential message now.")


# Its author wrote first, and must not be left to think that someone has it.
@job(every=MINUTE, on_change=people_and_calendars, before_launch=True)
def follow_readers(bot: Bot) -> Iterator[Step]:
    with bot.home.read() as records:
        due = [case.id for case in cases.unclosed(records) if _has_changed(records, case)]
    for case_id in due:
        yield partial(_follow, case_id=case_id)


def _has_changed(records: Records, case: Case) -> bool:
    if not case.sensitive:
        return False
    if case.reader_account is None and people.get(records, case.recipients[0]).slack_user_id:
        return True
    return case.lost_its_reader != cases.author_must_hear(records, case)


def _follow(records: Records, case_id: int) -> Change:
    case, subjects = cases.get(records, case_id), [Subject("case", case_id)]
    cases.note_reader(records, case)
    if case.lost_its_reader or not cases.author_must_hear(records, case):
        return Change(redraw=subjects)
    told = [Notice(author, _LOST, subjects) for author in cases.author_to_tell(records, case)]
    return Change(told, subjects)
