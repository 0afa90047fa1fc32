import threading

import pytest

from bot.app import build
from bot.jobs import schedule
from bot.jobs.schedule import Job, Scheduler
from bot.settings import Settings
from bot.ui.cards import Change, Notice
from data import people
from data.language.words import Text
from data.people import told
from tests.support.http import wait_for


@pytest.fixture
def run(sample, monkeypatch):
    """Starts some jobs, and gives the list of what they have handed back."""
    monkeypatch.setattr(schedule, "TICK", 0.01)
    stopping, posted = threading.Event(), []

    def start(*jobs):
        bot = build(Settings(hrbot_provider="offline"), sample.home)
        scheduler = Scheduler(
            bot, jobs, post=lambda _, change: posted.append(change.aside), after_commit=lambda: None
        )
        scheduler.start(stopping)
        return posted

    yield start
    stopping.set()


def says(word):
    return lambda bot: [lambda records: Change(aside=word)]


def test_a_slow_job_and_a_broken_one_hold_up_no_other(run):
    released = threading.Event()

    def slow(bot):
        released.wait()

    def broken(bot):
        raise RuntimeError

    posted = run(
        Job(work=slow, every=0.01), Job(work=broken, every=0.01), Job(work=says("ok"), every=0.01)
    )

    wait_for(lambda: len(posted) >= 3)
    released.set()


def test_a_job_runs_at_the_start_and_once_for_each_change(run, sample):
    watcher = Job(work=says("import"), on_change=lambda records: records.version("imports"))
    posted = run(watcher, Job(work=says("tick"), every=0.01))
    wait_for(lambda: "import" in posted)

    sample.load("employees", "employee_id,manager_id\nE009,E014")
    wait_for(lambda: posted.count("import") == 2)
    ticks = posted.count("tick")
    wait_for(lambda: posted.count("tick") > ticks + 5)

    assert posted.count("import") == 2


def test_a_failed_step_is_rolled_back_and_tried_again_without_waiting_for_its_turn(run, sample):
    failures = [RuntimeError()]

    def step(records):
        records.audit("hrbot", "tried", None)
        if failures:
            raise failures.pop()
        return Change(aside="done")

    posted = run(Job(work=lambda bot: [step], every=900))

    wait_for(lambda: posted and sample.sql("SELECT 1 FROM audit WHERE action = 'tried'"))
    assert sample.sql("SELECT count(*) FROM audit WHERE action = 'tried'") == [(1,)]


def test_a_new_job_tells_only_hr_before_the_launch_and_the_others_after_it(run, sample):
    def greeting(who):
        def step(records):
            if not told.is_news(records, "greeting", who, "hello"):
                return Change()
            return Change([Notice(people.get(records, who), Text("Hello"))], aside=who)

        return lambda bot: [step]

    sample.configure("launched = true", "launched = false")
    posted = run(
        Job(work=lambda bot: [*greeting("E009")(bot), *greeting("E011")(bot)]),
        Job(work=greeting("E002"), before_launch=True),
    )
    wait_for(lambda: {"E011", "E002"} <= set(posted))
    assert "E009" not in posted

    sample.configure("launched = false", "launched = true")

    wait_for(lambda: "E009" in posted)
    assert posted.count("E011") == posted.count("E002") == 1
