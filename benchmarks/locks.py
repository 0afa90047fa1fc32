"""How long the heaviest clicks hold the write lock in a large company, and what the jobs cost.

python -m benchmarks.locks

A form's rehearsal holds the lock too, and is all that the thread which acks does for a click.
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from benchmarks.invented import TEAM, employee_id
from benchmarks.people import make_company
from benchmarks.rig import HR
from bot.app import build
from bot.jobs.schedule import all_jobs
from bot.settings import Settings
from bot.slack import posting
from bot.ui import actions
from data import people
from data.discovery import import_all
from data.leave import storage
from tests.support.company import Company

BOOKED, WAITING = range(2000, 22_000), range(30_000, 32_500)
LONGEST = 0.25  # Seconds.


class Stopwatch:
    """Presses buttons as the Slack front end would, and times each hold of the lock."""

    def __init__(self, company: Company) -> None:
        self.home = company.home
        self.holds: list[float] = []
        self.longest = 0.0
        writer = self.home.store.writer

        @contextmanager
        def timed() -> Iterator[object]:
            with writer() as db:
                began = time.monotonic()
                try:
                    yield db
                finally:
                    self.holds.append(time.monotonic() - began)

        self.home.store.writer = timed

    def press(self, action_id: str, value: object = "-", *, who: str = HR, **fields: str) -> int:
        """Gives the ID of the card that comes back, if one does."""
        self.holds.clear()
        began = time.monotonic()
        with self.home.read() as records:
            click = actions.Click(records, people.get(records, who), str(value), fields)
            if actions.has_form(action_id):
                form = actions.form_for(action_id, click)
                fields = {field.name: field.initial for field in form.fields} | fields
                click = replace(click, value=form.value or click.value, fields=fields)
        self._rehearse(action_id, click)
        ending = self._prepared(action_id, click)
        with self.home.write(durable=True) as records:
            change = ending(records)
            posting.post_change(records, change)
        self.longest = max(self.longest, *self.holds)
        seconds = time.monotonic() - began
        print(f"{action_id}: {max(self.holds) * 1000:.0f} ms at most, {seconds:.1f} s in all")
        return next((subject.id for each in change.notices for subject in each.subjects), 0)

    def _rehearse(self, action_id: str, click: actions.Click) -> None:
        if actions.can_be_rehearsed(action_id):
            with self.home.rehearse() as records:
                actions.act(action_id, replace(click, records=records))
        if actions.asks_first(action_id):
            with self.home.rehearse() as records:
                actions.question_before(action_id, replace(click, records=records))

    def _prepared(self, action_id: str, click: actions.Click) -> actions.Ending:
        if not actions.is_slow(action_id):
            return lambda records: actions.act(action_id, replace(click, records=records))
        slow = actions.SlowClick(
            home=self.home,
            actor=click.actor,
            value=click.value,
            fields=click.fields,
            importer=None,
            post_in_bulk=posting.post_in_bulk,
        )
        return actions.find(action_id).prepare(slow)


def book_leave(company: Company) -> None:
    """One request of each kind is made by the rules, and copied."""
    booked = company.take(employee_id(1000), "2026-07-06", "2026-07-10", approver=HR)
    waiting = company.request(employee_id(1003), "2026-08-03", "2026-08-04")
    with company.home.write() as records:
        for leave_id, numbers in ((booked, BOOKED), (waiting, WAITING)):
            leave = replace(storage.get(records, leave_id), id=0, reference="")
            for n in numbers:
                asked = (employee_id((n - 1) // TEAM),)
                storage.save(records, replace(leave, employee_id=employee_id(n), asked=asked))


def jobs(company: Company, when: str) -> None:
    bot, began = build(Settings(hrbot_provider="offline"), company.home), time.process_time()
    for job in all_jobs():
        for step in job.work(bot) or ():
            with company.home.write() as records:
                posting.post_in_bulk(records, step(records))
    print(f"Every job, {when}: {time.process_time() - began:.2f} s of processor time")


def press_the_heaviest(company: Company, watch: Stopwatch) -> None:
    press, leaver, top = watch.press, employee_id(2500), employee_id(0)
    card = press("person_find", employee_id=leaver)
    press("person_manager", card, employee_id=employee_id(7))
    jobs(company, "after a change of manager")
    press("person_last_day", card, last_day="2026-06-10")
    company.on("2026-07-20")  # By when that can no longer be a mistake.
    press("person_purge", card, employee_id=leaver)
    company.on("2026-06-15")
    dates = {"start": "2026-06-15", "end": "2026-06-19"}
    delegation = press("delegation_write", who=top, employee_id=employee_id(5), **dates)
    press("delegation_confirm", delegation, who=top)
    press("delegation_end", delegation, who=top)
    settings = press("settings_office", "london", work_days="Mon-Thu")
    press("settings_save", settings)
    press("settings_undo", settings)
    press("waiting_others")
    press("batch_send")
    press("batch_entered", company.sql("SELECT button_id FROM batches")[0][0])
    press("hr_day_off", office="taipei", day="2026-08-03", name="Typhoon")
    press("hr_day_off_undo", "2026-08-03 taipei")
    manager, reports = employee_id(9), [employee_id(n) for n in WAITING[:800]]
    with company.home.write() as records:
        sql = "UPDATE employees SET manager_id = ? WHERE employee_id BETWEEN ? AND ?"
        records.run(sql, manager, reports[0], reports[-1])
    press("person_reports", press("person_find", employee_id=manager), employee_id=reports[0])
    press("group_adjust", office="*", department="Team 3", amount="1", reason="A good year")


def main() -> None:
    import_all("bot.ui")
    import_all("data")
    with tempfile.TemporaryDirectory() as scratch:
        make_company(Path(scratch)).close()
        company = Company(Path(scratch, "home"))
        with closing(company.home):
            book_leave(company)
            jobs(company, "at the start")
            jobs(company, "once more")
            jobs(company, "with nothing changed")
            watch = Stopwatch(company)
            press_the_heaviest(company, watch)
    sys.exit(watch.longest > LONGEST)


if __name__ == "__main__":
    main()
