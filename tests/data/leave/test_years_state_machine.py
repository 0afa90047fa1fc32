"""Years of leave, adjustments, moves, rehires and new rules, with HR's figures now and then."""

import shutil
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import Phase, settings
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
from data.leave.balance.year_end import ends_within
from data.leave.calendar import DAY, Period, add_months
from data.leave.hr_system import payroll_files
from data.leave.loading import ledger_of
from tests.support.company import TODAY, Company

ACCRUALS = [
    "",
    '{ every = "month" }',
    '{ every = "half_month", cap = 20 }',
    '{ every = "two_weeks", from = 2026-01-05 }',
]
LATER = st.one_of(st.integers(1, 20), st.integers(60, 250))
OFFICES = ["london", "new-york", "taipei"]
NEW_RULES = [
    ("settings_annual_leave", {"rule": "fixed", "days": "20", "pro_rata": "yes"}),
    ("settings_annual_leave", {"rule": "fixed", "days": "12", "pro_rata": "no"}),
    ("settings_annual_leave", {"leave_year": "other", "first_day": "2026-04-01"}),
    ("settings_carry_over", {"carry_over_days": "2", "carry_over_months": "6"}),
    ("settings_carry_over", {"carry_over_days": "all", "pay_unused": "yes"}),
    ("settings_accrual", {"every": "month"}),
    ("settings_accrual", {"every": "none"}),
]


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
        left=st.one_of(st.none(), st.integers(-2, 12)),
    )
    def start(self, who, accrual, left):
        self.who, self.figures_of = who, TODAY
        if accrual:
            self.company.configure("weeks = 5.6", f"weeks = 5.6\naccrual = {accrual}")
        self.company.history(f"{who},annual,2026-05-11,2026-05-12,approved,,")
        if left is None:
            self.company.configure('"hr_system"\n', '"hrbot"\n')
        else:
            self.company.snapshot(who, left)

    def ledger(self):
        with self.company.home.read() as records:
            return ledger_of(records, people.get(records, self.who))

    def balance(self, days_ahead=0):
        return self.ledger().balance("annual", self.today + timedelta(days_ahead))

    def staff(self, **columns):
        row = ",".join(map(str, columns.values()))
        self.company.load("employees", f"employee_id,{','.join(columns)}\n{self.who},{row}")
        self.company.chores()

    def go_to(self, day):
        self.today = day
        self.company.on(day)
        self.company.chores()

    def the_past(self, since):
        """What a balance had and had used, leave for payroll, and each row of a year's list."""
        ledger, days = self.ledger(), [since - timedelta(n) for n in (1, 20, 100, 300, 500)]
        balances = [ledger.balance("annual", day) for day in days if day >= TODAY]
        months = [
            Period(day.replace(day=1), add_months(day.replace(day=1), 1) - DAY) for day in days
        ]
        with self.company.home.read() as records:
            files = [payroll_files.make(records, each) for each in months if each.end < since]
        settled = Period(TODAY, since - 2 * DAY)  # A move adds an end on its eve.
        lines = [line for file in files for line in file.lines]
        payroll = [line for line in lines if not line.is_payout or line.last_day in settled]
        ends = ends_within(ledger, settled)
        return [(each.total, each.used) for each in balances], payroll, ends

    @contextmanager
    def leaving_the_past_alone(self, since):
        before = self.the_past(since)
        yield
        assert self.the_past(since) == before

    def a_day_after_hrs_figures(self, ahead):
        """Figures that are later than a change are taken to have it."""
        return max(self.today + timedelta(ahead), self.figures_of + DAY)

    @rule(office=st.sampled_from(OFFICES), ahead=st.integers(-40, 90))
    def move(self, office, ahead):
        since = self.a_day_after_hrs_figures(ahead)
        if office != self.ledger().employee.latest_office:
            with self.leaving_the_past_alone(since):
                self.staff(office=office, effective_date=since)

    @rule(days=st.sampled_from(["", "25", "33"]), ahead=st.integers(-40, 90))
    def change_allowance(self, days, ahead):
        since = self.a_day_after_hrs_figures(ahead)
        if days != str(self.ledger().employee.annual_days or ""):
            with self.leaving_the_past_alone(since):
                self.staff(annual_days=days, effective_date=since)

    @rule(away=st.integers(40, 200), keeps_hire_date=st.booleans())
    def rehire(self, away, keeps_hire_date):
        self.staff(end_date=self.today)
        self.go_to(self.today + timedelta(away))
        hired = self.ledger().employee.hire_date if keeps_hire_date else self.today
        with self.leaving_the_past_alone(self.today):
            self.staff(hire_date=hired, end_date="")
        assert [line.kind for line in self.balance().lines] in ([], ["earned"])
        self.figures_of, self.taken = self.today, []

    @rule(change=st.sampled_from(NEW_RULES), applies=st.sampled_from(["this", "next"]))
    def change_the_rule(self, change, applies):
        (action_id, fields), ledger = change, self.ledger()
        year, office = ledger.year(self.today), ledger.employee.office
        since = year.days.start if applies == "this" else year.days.end + DAY
        whole_office = ledger.calendar.office_on(self.today)
        if year.office.leave_year == "anniversary" and (
            "leave_year" in fields or whole_office.leave_year != "anniversary"
        ):  # Everyone changes over on one day.
            since = add_months(self.today, -12) if applies == "this" else self.today
        elif year.office.leave_year == "anniversary" and ledger.employee.earlier_spells:
            since = min(since, add_months(self.today, -12))  # For an earlier spell too.
        with self.leaving_the_past_alone(since), suppress(Refusal):
            shown = self.company.act("hr", action_id, office, applies=applies, **fields)
            self.company.act("hr", "settings_save", shown.notices[0].subjects[0].id)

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
        with self.leaving_the_past_alone(self.today):
            self.staff(work_days=week)

    @rule(days=LATER)
    def wait(self, days):
        forecast = self.balance(days)
        self.go_to(self.today + timedelta(days))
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
        self.figures_of = self.today
        assert self.balance().basis == "hr"
        # The figure went through a file, as nine decimals.
        assert all(abs(a - b) < 0.001 for a, b in zip(outlook(), before, strict=True))

    @invariant()
    def the_statement_adds_up(self):
        for balance in (self.balance(), self.balance(200)):
            assert sum(line.days for line in balance.lines) == balance.remaining
            if balance.total is not None:
                assert balance.total - balance.used - balance.booked == balance.remaining

    @invariant()
    def each_year_reconciles_and_opens_as_the_last_one_closed(self):
        ends = ends_within(self.ledger(), Period(TODAY, self.today + timedelta(400)))
        for last, end in zip([None, *ends], ends, strict=False):
            moved = end.movements
            gained = moved.opening + moved.earned + moved.adjusted
            assert gained - moved.taken - end.lapsed - end.paid == end.carries
            assert last is None or moved.opening == last.carries


def test_statements_add_up_forecasts_come_true_and_no_change_reaches_back(templates):
    Years.template = templates / "small"

    unshrunk = settings(max_examples=20, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(Years, settings=unshrunk)  # Shrinking would take five minutes.


def test_figures_of_the_eve_of_a_move_do_not_swallow_the_last_share(templates):
    Years.template = templates / "small"
    years = Years()
    years.start(who="ann", accrual='{ every = "month" }', left=None)
    years.move(office="new-york", ahead=1)

    years.import_the_bots_own_figure(counts="taken")

    assert years.balance(1).lines[0].days == pytest.approx(28 / 12 * 5.5 - 2)
    years.teardown()
