"""Years of leave, accrual, adjustments and new working weeks, with HR's figures now and then."""

import shutil
import tempfile
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from fractions import Fraction
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from data import people
from data.language.words import Refusal, number
from data.leave import adjustments
from data.leave.loading import ledger_of
from tests.support.company import TODAY, Company

ACCRUALS = [
    "",
    '{ every = "month" }',
    '{ every = "half_month", cap = 20 }',
    '{ every = "two_weeks", from = 2026-01-05 }',
]
LATER = st.one_of(st.integers(1, 20), st.integers(60, 250))


class Years(RuleBasedStateMachine):
    template: Path

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.company = Company(shutil.copytree(self.template, self.folder / "home"))
        self.today, self.taken = TODAY, []

    def teardown(self):
        self.company.home.close()
        shutil.rmtree(self.folder)

    @initialize(
        who=st.sampled_from(["ann", "ann", "mei"]),
        accrual=st.sampled_from(ACCRUALS),
        left=st.integers(-2, 12),
    )
    def start(self, who, accrual, left):
        self.who = who
        if accrual:
            self.company.configure("weeks = 5.6", f"weeks = 5.6\naccrual = {accrual}")
        self.company.snapshot(who, left)

    def balance(self, days_ahead=0):
        with self.company.home.read() as records:
            ledger = ledger_of(records, people.get(records, self.who))
        return ledger.balance("annual", self.today + timedelta(days_ahead))

    @rule(ahead=st.integers(-5, 120), length=st.integers(0, 9))
    def take(self, ahead, length):
        start = self.today + timedelta(ahead)
        with suppress(Refusal):
            self.taken.append(self.company.take(self.who, start, start + timedelta(length)))

    @rule()
    def cancel(self):
        if self.taken and self.company.leave(leave := self.taken.pop()).holds_days:
            self.company.act("hr", "hr_cancel", leave, reason="x")

    @rule(amount=st.sampled_from(["2", "0.5", "-1", "-3"]), lasts=st.one_of(st.none(), LATER))
    def adjust(self, amount, lasts):
        before = self.balance().remaining
        expires = lasts and self.today + timedelta(lasts)
        with self.company.home.write() as records:
            draft = adjustments.draft(
                records,
                people.get(records, self.who),
                leave_type="annual",
                amount=amount,
                reason="x",
                expires=expires,
            )
            adjustments.keep(records, draft, "hr")
        assert self.balance().remaining == before + Fraction(amount)

    @rule(week=st.sampled_from(["", "Mon-Wed", "Mon-Thu Fri:am"]))
    def change_week(self, week):
        self.company.load("employees", f"employee_id,work_days\n{self.who},{week}")
        self.company.chores()

    @rule(days=LATER)
    def wait(self, days):
        forecast = self.balance(days)
        self.today += timedelta(days)
        self.company.on(self.today)
        self.company.chores()
        assert replace(self.balance(), lines=()) == replace(forecast, lines=())

    @rule(counts=st.sampled_from(["taken", "booked"]))
    def import_the_bots_own_figure(self, counts):
        def outlook():
            return [self.balance(days).remaining for days in (0, 30, 120, 400)]

        before, now = outlook(), self.balance()
        figure = now.remaining + (now.booked if counts == "taken" else 0)
        self.company.snapshot(
            self.who, number(figure, 9), self.today, counts=counts, has_leave=("all",)
        )
        assert self.balance().basis == "hr"
        # The figure went through a file, as nine decimals.
        assert all(abs(a - b) < 0.001 for a, b in zip(outlook(), before, strict=True))

    @invariant()
    def the_statement_adds_up(self):
        for balance in (self.balance(), self.balance(200)):
            assert sum(line.days for line in balance.lines) == balance.remaining
            if balance.total is not None:
                assert balance.total - balance.used - balance.booked == balance.remaining


def test_the_statement_adds_up_forecasts_come_true_and_its_own_figure_changes_nothing(templates):
    Years.template = templates / "small"

    run_state_machine_as_test(Years, settings=settings(max_examples=20, stateful_step_count=20))
