"""The bot against a simple model of the truth and of an HR system that lags behind it."""

import shutil
import tempfile
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from data.language.words import Refusal
from tests.support.company import TODAY, Company

TOTAL = 6
EVERYONE = ["ann", "boss", "ned", "top", "pat", "hr"]
PICK = st.integers(0, 50)


@dataclass
class Known:
    halves: frozenset  # (date, "morning" or "afternoon")
    status: str = "draft"


def halves_of(start, end, part):
    days = (start + timedelta(n) for n in range((end - start).days + 1))
    parts = ("morning", "afternoon") if part == "day" else (part,)
    return frozenset((day, half) for day in days if day.weekday() < 5 for half in parts)


class Leave(RuleBasedStateMachine):
    template: Path

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.company = Company(shutil.copytree(self.template, self.folder / "home"))
        self.today, self.manager = TODAY, "boss"
        self.requests = {}
        self.hr_system = {}  # Request ID to its row.
        self.open_batch = None
        self.last_snapshot = {"remaining": TOTAL, "as_of": "2026-06-01"}
        self.company.snapshot("ann", **self.last_snapshot)

    def teardown(self):
        self.company.home.close()
        shutil.rmtree(self.folder)

    def held(self, *statuses):
        return [
            half
            for known in self.requests.values()
            if known.status in statuses
            for half in known.halves
        ]

    def fits(self, halves):
        held = self.held("pending", "approved")
        return bool(halves) and halves.isdisjoint(held) and len(held) + len(halves) <= 2 * TOTAL

    def attempt(self, who, action, leave_id, expected, **fields):
        try:
            self.company.act(who, action, leave_id, **fields)
        except Refusal:
            assert not expected
            return False
        assert expected
        return True

    def pick(self, n, *statuses):
        likely = [i for i, known in self.requests.items() if known.status in statuses]
        ids = likely if likely and n % 5 else list(self.requests)
        return ids[n % len(ids)], self.requests[ids[n % len(ids)]]

    @rule(
        ahead=st.integers(-6, 8),
        length=st.integers(0, 3),
        part=st.sampled_from(["day", "day", "morning", "afternoon"]),
        clicks=st.sampled_from([2, 2, 1, 0]),
    )
    def draft(self, ahead, length, part, clicks):
        start = self.today + timedelta(ahead)
        halves = halves_of(start, start + timedelta(length), part)
        try:
            leave_id = self.company.draft("ann", start, start + timedelta(length), part=part)
        except Refusal:
            assert not self.fits(halves)
            return
        assert self.fits(halves)
        self.requests[leave_id] = Known(halves, ["draft", "pending", "approved"][clicks])
        for who, action in [("ann", "leave_confirm"), (self.manager, "leave_approve")][:clicks]:
            self.company.act(who, action, leave_id)

    @precondition(lambda self: self.requests)
    @rule(n=PICK, who=st.sampled_from(["ann", "ann", "boss"]))
    def confirm(self, n, who):
        leave_id, known = self.pick(n, "draft")
        if self.attempt(
            who,
            "leave_confirm",
            leave_id,
            who == "ann" and known.status == "draft" and self.fits(known.halves),
        ):
            known.status = "pending"

    @precondition(lambda self: self.requests)
    @rule(n=PICK, who=st.sampled_from(EVERYONE), verdict=st.sampled_from(["approve", "decline"]))
    def decide(self, n, who, verdict):
        leave_id, known = self.pick(n, "pending")
        if self.attempt(
            who,
            f"leave_{verdict}",
            leave_id,
            who in (self.manager, "hr") and known.status == "pending",
        ):
            known.status = f"{verdict}d"

    @precondition(lambda self: self.requests)
    @rule(n=PICK, who=st.sampled_from(["ann", "hr", "hr", "boss"]))
    def cancel(self, n, who):
        leave_id, known = self.pick(n, "approved")
        is_ahead = known.status == "pending" or min(known.halves)[0] > self.today
        allowed = known.status in ("pending", "approved") and (
            who == "hr" or (who == "ann" and is_ahead)
        )
        if self.attempt(
            who, "hr_cancel" if who == "hr" else "leave_cancel", leave_id, allowed, reason="x"
        ):
            known.status = "cancelled"

    @rule(manager=st.sampled_from(["boss", "ned", "top"]))
    def change_manager(self, manager):
        self.company.load("employees", f"employee_id,manager_id\nann,{manager}")
        self.company.chores()
        self.manager = manager

    @precondition(lambda self: self.today < date(2026, 8, 1))
    @rule(days=st.integers(1, 4))
    def wait(self, days):
        self.today += timedelta(days)
        self.company.on(self.today)

    @rule(enter_now=st.booleans())
    def export_a_batch(self, enter_now):
        self.open_batch = self.open_batch or self.company.batch()
        if self.open_batch and enter_now:
            for row in self.open_batch.rows:
                if row["status"] == "approved":
                    self.hr_system[row["request_id"]] = row
                else:
                    self.hr_system.pop(row["request_id"], None)
            self.company.act("hr", "batch_entered", self.open_batch.id)
            self.open_batch = None

    @rule(counts=st.sampled_from(["taken", "booked"]))
    def import_balances(self, counts):
        halves = [
            day
            for row in self.hr_system.values()
            for day, _ in halves_of(
                date.fromisoformat(row["start"]),
                date.fromisoformat(row["end"]),
                row["part"] or "day",
            )
            if counts == "booked" or day <= self.today
        ]
        snapshot = {"remaining": TOTAL - len(halves) / 2, "as_of": self.today, "counts": counts}
        # The same figures on the same day are the same file, so let a day pass before the next.
        self.company.snapshot("ann", **snapshot)
        self.last_snapshot = snapshot
        self.wait(1)

    @rule()
    def import_the_same_balances_again(self):
        self.company.snapshot("ann", **self.last_snapshot)

    @precondition(lambda self: self.hr_system)
    @rule(with_ids=st.booleans())
    def import_history(self, with_ids):
        rows = [
            f"ann,annual,{row['start']},{row['end']},approved,{row['amount']},"
            f"{row['part'] or ''},{row['request_id'] * with_ids}"
            for row in self.hr_system.values()
        ]
        self.company.load(
            "leave",
            "\n".join(["employee_id,leave_type,start,end,status,amount,part,request_id", *rows]),
        )

    @invariant()
    def each_day_counts_once(self):
        balance = self.company.balance("ann")
        assert balance["remaining"] == TOTAL - Fraction(len(self.held("approved")), 2) >= 0
        assert balance["pending"] == Fraction(len(self.held("pending")), 2)
        assert balance["booked"] == Fraction(
            sum(day > self.today for day, _ in self.held("approved")), 2
        )


def test_no_day_is_counted_twice_or_given_back_and_only_the_right_people_decide(templates):
    Leave.template = templates / "small"

    run_state_machine_as_test(Leave, settings=settings(max_examples=40, stateful_step_count=40))
