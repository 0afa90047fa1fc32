"""Asking HR whether a saved answer still holds, once the handbook has changed on its subject."""

from collections.abc import Iterator
from functools import partial

from bot.app import Bot
from bot.jobs.chores import people_and_calendars
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui.cards import Change, Subject
from bot.ui.handbook import listing
from data.giving_way import giving_way
from data.handbook import grounds, library, saved_answers
from data.handbook.grounds import Grounds
from data.handbook.library import Document
from data.home.records import Records
from data.language.words import Text


@job(every=10 * MINUTE, on_change=people_and_calendars)
def compare_saved_answers(bot: Bot) -> Iterator[Step]:
    due, ended = [], []
    with bot.home.read() as records:
        shelves, today = grounds.shelves(records), records.today()
        for answer in giving_way(saved_answers.every(records)):
            if answer.last_day and answer.last_day < today:
                if grounds.of(records, answer.id):  # It quotes the handbook, which may change.
                    ended.append(answer.id)
                continue
            offices = answer.offices or records.company.offices
            among = [shelves[key] for key in offices if key in shelves]
            before = grounds.of(records, answer.id)
            now = grounds.as_they_are(
                records, answer.id, f"{answer.question}\n{answer.text}", among
            )
            if now != before:
                due.append((before, now))
        documents = set(library.everything(records))
    for answer_id in ended:
        yield partial(_forget_its_grounds, answer_id=answer_id)
    if due:
        yield partial(_store, due=due, documents=documents)


def _forget_its_grounds(records: Records, answer_id: int) -> Change:
    grounds.start_afresh(records, answer_id)
    return Change()


def _store(
    records: Records, due: list[tuple[Grounds | None, Grounds]], documents: set[Document]
) -> Change:
    unedited = {each.id for each in documents.intersection(library.everything(records))}
    newly_in_doubt, redraw = [], []
    for before, now in due:
        if now.answer_id not in unedited or grounds.of(records, now.answer_id) != before:
            continue  # HR has been at it meanwhile, so this job will run again.
        grounds.store(records, now)
        subject = Subject("saved_answer", now.answer_id)
        was_in_doubt = before is not None and bool(before.changed)
        if was_in_doubt or now.changed:
            redraw.append(subject)
        if now.changed and not was_in_doubt:
            newly_in_doubt.append(subject)
    text = Text(
        "The handbook has changed on the subject of saved answers: {n}. I go on giving them, so "
        "please check that they still hold.",
        n=len(newly_in_doubt),
    )
    return Change(redraw=redraw) + listing.tell_hr(records, text, newly_in_doubt)
