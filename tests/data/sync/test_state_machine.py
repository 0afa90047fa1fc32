"""Cycles, crashes, lost answers and edits on both sides, in any order.

HRBOT_TEST_SEEDS=500 runs it for longer.
"""

import os
import random
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta

import pytest

from data.http import Failure
from data.language.words import Refusal
from data.leave import storage
from data.leave.hr_system import writes
from tests.support.company import TODAY
from tests.support.hr_systems import NotAllowed, dying

SEEDS = int(os.environ.get("HRBOT_TEST_SEEDS", 2))
STEPS = 40
GRANTED = 60
DAYS = [date(2026, 9, 7) + timedelta(n) for n in range(26) if n % 7 < 5]


class NoLeave(Exception):
    pass


class World:
    """Ann's leave. `away` is what the people involved believe: each day off, and its amount."""

    def __init__(self, seed, company, odoo, linked, gateway):
        self.chance = random.Random(seed)
        self.company, self.odoo, self.linked, self.gateway = company, odoo, linked, gateway
        self.today = TODAY
        self.away = {}
        self.is_contested = False  # Both sides changed something between two good cycles.
        self.changed = set()
        self.late = []  # Writes that have yet to land.

    def step(self):
        rules = {
            self.book_here: 4,
            self.shorten_here: 2,
            self.cancel_here: 1,
            self.give_back_here: 2,
            self.move_here: 2,
            self.book_there: 1,
            self.move_there: 1,
            self.undo_there: 1,
            self.cycle: 3,
            self.crash: 4,
            self.faulty_cycle: 3,
            self.next_day: 1,
            self.settle: 2,
        }
        (rule,) = self.chance.choices(list(rules), list(rules.values()))
        print(rule.__name__)
        with suppress(Refusal, NotAllowed, NoLeave):
            rule()
        # Whatever is in flight, the balance is the grant less the days that hrbot shows.
        assert self.company.left("ann") == GRANTED - sum(self.here().values())
        assert self.company.batch() is None
        if not self.is_contested and "there" not in self.changed:
            assert self.here() == self.away

    def book_here(self):
        start, end = self._dates()
        part = self.chance.choice(["day", "day", "morning", "afternoon"]) if start == end else "day"
        self._here(lambda: self.company.take("ann", start, end, part=part))

    def shorten_here(self):
        leave = self._one_of(self._approved())
        start, end = sorted(str(self.chance.choice(leave.kept).on) for _ in range(2))
        act = self.company.act
        self._here(lambda: act("hr", "hr_shorten", leave.id, start=start, end=end, reason="Asked"))

    def cancel_here(self):
        leave = self._one_of(self._approved())
        self._here(lambda: self.company.act("hr", "hr_cancel", leave.id, reason="Asked"))

    def give_back_here(self):
        leave = self._one_of(self._approved())
        day = str(self.chance.choice(leave.kept).on)
        self._here(lambda: self._amend("leave_give_back", leave, start=day, end=day))

    def move_here(self):
        leave, (start, end) = self._one_of(self._approved()), map(str, self._dates())
        self._here(lambda: self._amend("leave_move", leave, start=start, end=end))

    def book_there(self):
        self._there(lambda: self.odoo.book("ann", *self._dates()))

    def move_there(self):
        leave = self._one_of(self.odoo.records("ann", ["validate"]))["id"]
        self._there(lambda: self.odoo.move(leave, *self._dates()))

    def undo_there(self):
        leave = self._one_of(self.odoo.records("ann", ["validate"]))["id"]
        self._there(lambda: self.odoo.do(self.chance.choice(["action_refuse", "unlink"]), leave))

    def cycle(self):
        self.linked.sync()
        if self.linked.state.preview:
            self.linked.confirm()
        while self.late:
            self.late.pop()()

    def crash(self):
        with dying(self.chance.randrange(3), self.chance.choice(["before", "after"])):
            self.cycle()

    def faulty_cycle(self):
        """A call is lost, loses its answer or lands late, or HR edits during the cycle."""
        passing, countdown = self.gateway.meddle, iter(range(self.chance.randrange(8, 20), -99, -1))
        fault = self.chance.choice(["lost", "unanswered", "late", "error", "edit"])
        held = []

        def meddle(call, carry_out):
            is_due = next(countdown, -1) == 0
            if fault == "edit" and is_due:
                with suppress(NotAllowed):
                    self.book_there()
            elif fault == "error" and is_due:
                return 500, {"message": "Oops"}, {}
            elif fault in ("lost", "unanswered", "late") and call.is_write:
                if fault == "unanswered":
                    carry_out()
                elif fault == "late":
                    held.append(carry_out)
                return None
            return carry_out()

        self.gateway.meddle = meddle
        with suppress(Failure):
            self.cycle()
        self.gateway.meddle = passing
        self.late += held

    def next_day(self):
        self.today += timedelta(1)
        self.company.on(self.today)

    def settle(self):
        """With no more faults, and HR clearing conflicts, both sides come to the same days."""
        for _ in range(12):
            self.cycle()
            with self.company.home.read() as records:
                is_busy = writes.still_open(records) or storage.unentered(records)
            if self.linked.conflicts():
                self._clear_conflicts()
            elif not is_busy and not self.linked.sync().changes_anything:
                break
        else:
            pytest.fail(f"It does not settle: {self.linked.conflicts()}")
        assert self.here() == self.there()
        assert self.company.left("ann") == self.odoo.left("ann")
        assert not self.odoo.records("ann", ["confirm"])
        if not self.is_contested:
            assert self.here() == self.away
        self.away, self.is_contested, self.changed = self.here(), False, set()

    def here(self):
        days = Counter()
        for day in (day for leave in self._approved() for day in leave.kept):
            days[day.on] += day.amount
        return dict(days)

    def there(self):
        days = Counter()
        for row in self.odoo.records("ann", ["validate"]):
            its = [x for x in DAYS if row["request_date_from"] <= str(x) <= row["request_date_to"]]
            for day in its:
                days[day] += 1
            if row["request_date_from_period"] == "pm":
                days[its[0]] -= 0.5
            if row["request_date_to_period"] == "am":
                days[its[-1]] -= 0.5
        return {day: amount for day, amount in days.items() if amount}

    def _clear_conflicts(self):
        """HR takes out of Odoo what is in the way of a conflict, and tries again."""
        with self.company.home.read() as records:
            days = [
                str(day.on)
                for leave in storage.of_employee(records, "ann")
                for day in leave.days
                if day.to_remove or not (day.dropped or day.listed)
            ]
        if self.is_contested:
            for row in self.odoo.records("ann", ["validate"]):
                if any(row["request_date_from"] <= day <= row["request_date_to"] for day in days):
                    self.odoo.do("action_refuse", row["id"])
        self.company.act("hr", "sync_retry")

    def _amend(self, action, leave, **dates):
        draft = self.company.act("ann", action, leave.id, **dates).notices[0].subjects[0].id
        self.company.act("ann", "leave_confirm", draft)
        if self.company.leave(draft).status == "pending":
            self.company.act("boss", "leave_approve", draft)

    def _here(self, change):
        change()
        self._note("here")
        self.away = self.here()

    def _there(self, change):
        self._note("there")
        try:
            change()
        finally:
            self.away = self.there()

    def _note(self, side):
        self.changed.add(side)
        self.is_contested = len(self.changed) == 2

    def _approved(self):
        with self.company.home.read() as records:
            return [x for x in storage.of_employee(records, "ann") if x.status == "approved"]

    def _one_of(self, leave):
        if not leave:
            raise NoLeave
        return self.chance.choice(leave)

    def _dates(self):
        first = self.chance.randrange(len(DAYS) - 3)
        return DAYS[first], DAYS[first + self.chance.choice([0, 0, 1, 2, 3])]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_both_sides_end_with_the_same_days_and_balance(seed, company, odoo, unconfirmed, gateway):
    odoo.allocate("ann", GRANTED - 20)
    world = World(seed, company, odoo, unconfirmed.start(), gateway)

    for _ in range(STEPS):
        world.step()

    world.settle()
