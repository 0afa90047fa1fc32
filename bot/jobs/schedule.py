"""The list of jobs, and running them. Each has its own thread, so none holds up another."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.app import Bot
from bot.logs import trace_id
from bot.ui.cards import Change
from data.discovery import import_all
from data.home.records import Records
from data.language.words import Text
from data.people import launch

TICK = 1  # Seconds between looks at whether a job is due.
MINUTE = 60

# A job does its slow work, such as fetching, outside any transaction, and yields steps.
# Each step is one transaction, in which its notices are queued too.
Step = Callable[[Records], Change]
Work = Callable[[Bot], Iterable[Step] | None]
Watch = Callable[[Records], object]
W = TypeVar("W", bound=Work)

_UNNAMED = Text("other things that are due")

log = logging.getLogger("hrbot")


@dataclass(frozen=True, kw_only=True)
class Job:
    work: Work
    every: float | None = None
    on_change: Watch | None = None
    about: Text = _UNNAMED  # What HR is told that its notices are about, before the launch.
    before_launch: bool = False  # It only delivers what followed from a message or a click.


_JOBS: list[Job] = []


def job(
    *,
    every: float | None = None,
    on_change: Watch | None = None,
    about: Text = _UNNAMED,
    before_launch: bool = False,
) -> Callable[[W], W]:
    """Run a function `every` so many seconds, or whenever `on_change` returns something new.

    For a daily job, watch the date; for a local hour, watch whether it has come. A job also runs
    at each start and again after a failure, so it must tell from the records what is left to do.

    Until the home is launched, a step that would tell anyone outside HR is rolled back, and the
    job runs again at the launch. If the step is audited it stands, and only its notices wait.
    """

    def declare(work: W) -> W:
        _JOBS.append(
            Job(
                work=work,
                every=every,
                on_change=on_change,
                about=about,
                before_launch=before_launch,
            )
        )
        return work

    return declare


def all_jobs() -> list[Job]:
    import_all("bot.jobs")
    return list(_JOBS)


class Scheduler:
    def __init__(
        self,
        bot: Bot,
        jobs: Iterable[Job],
        *,
        post: Callable[[Records, Change], None],
        after_commit: Callable[[], None],
    ) -> None:
        self._bot = bot
        self._post = post
        self._after_commit = after_commit
        self._due_at = dict.fromkeys(jobs, 0.0)
        self._seen: dict[Job, object] = {}  # What each job's watch gave before its last good run.
        self._held: dict[Job, int] = {}  # To how many people that run would have written.

    def start(self, stopping: threading.Event) -> None:
        for each in self._due_at:
            threading.Thread(target=self._keep_running, args=(each, stopping), daemon=True).start()

    def soon(self) -> None:
        """Bring forward the jobs that run at least once a minute."""
        for each in self._due_at:
            if each.every and each.every <= MINUTE:
                self._due_at[each] = 0

    def _keep_running(self, job: Job, stopping: threading.Event) -> None:
        trace_id.set(job.work.__name__)
        pause: float = TICK
        while not stopping.is_set():
            try:
                self._run_if_due(job)
                pause = TICK
            except Exception:
                log.exception("job failed")
                self._due_at[job] = 0
                pause = min(pause * 2, max(job.every or 0, MINUTE))
            stopping.wait(pause)

    def _run_if_due(self, job: Job) -> None:
        with self._bot.home.read() as records:
            is_launched = launch.is_launched(records)
            watched = is_launched, job.on_change(records) if job.on_change else None
        if time.monotonic() < self._due_at[job] and watched == self._seen.get(job):
            return
        self._due_at[job] = time.monotonic() + (job.every or math.inf)
        held: set[str] = set()
        for step in job.work(self._bot) or ():
            try:
                with self._bot.home.write_a_piece(durable=True) as records:
                    change = step(records) if job.before_launch else _quietly(records, step)
                    self._post(records, change)
            except _TooEarly as early:
                held |= early.readers
            self._after_commit()
        if not is_launched and len(held) != self._held.get(job):
            with self._bot.home.write() as records:
                launch.note_held(records, job.work.__name__, job.about, len(held))
            self._held[job] = len(held)
        self._seen[job] = watched


class _TooEarly(Exception):
    def __init__(self, readers: set[str]) -> None:
        self.readers = readers


def _quietly(records: Records, step: Step) -> Change:
    """Take a step, with nothing in it for anyone who must wait for the launch."""
    if launch.is_launched(records):
        return step(records)
    revision = records.revision()
    change = step(records)
    early = [notice for notice in change.notices if launch.must_wait(records, notice.to)]
    if early and records.revision() == revision:
        raise _TooEarly({notice.to.employee_id for notice in early})
    # It has changed the records, as a recount does, and HR needs those right before the launch.
    for notice in early:
        notice.keep_for_later(records)
    return replace(change, notices=[notice for notice in change.notices if notice not in early])
