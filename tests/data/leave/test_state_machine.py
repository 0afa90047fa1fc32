"""The bot against a simple model of the truth and of an HR system that lags behind it."""

import shutil
import tempfile
from dataclasses import dataclass, replace
from datetime import date, timedelta
from fractions import Fraction
from itertools import groupby
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from data.language.words import Refusal
from tests.support.company import TODAY, Company

TOTAL = 8
EVERYONE = ["ann", "boss", "ned", "top", "pat", "hr", "hr2"]
HR = {"hr", "hr2"}
TWO_APPROVALS_OVER = 2
PICK = st.integers(0, 50)
UNDO = st.sampled_from([None, None, "at once", "once in a batch", "once entered"])


@dataclass
class Known:
    halves: frozenset  # (date, "morning" or "afternoon")
    status: str = "draft"
    part: str = "day"
    first_approver: str | None = None
    amends: "Known | None" = None  # Then `halves` is what it adds.
    gives_up: frozenset = frozenset()
    asked_on: date = TODAY
    is_passed_up: bool = False
    offer: tuple | None = None  # (who, start, end)

    @property
    def whole(self):
        return self.halves | (self.amends.halves - self.gives_up if self.amends else frozenset())


def halves_of(start, end, part):
    days = (start + timedelta(n) for n in range((end - start).days + 1))
    parts = ("morning", "afternoon") if part == "day" else (part,)
    return frozenset((day, half) for day in days if day.weekday() < 5 for half in parts)


def runs_of(days):
    runs = []
    for day in sorted(set(days)):
        if runs and len(halves_of(runs[-1][-1], day, "morning")) == 2:
            runs[-1].append(day)
        else:
            runs.append([day])
    return runs


class Leave(RuleBasedStateMachine):
    template: Path

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.company = Company(shutil.copytree(self.template, self.folder / "home"))
        self.today, self.manager = TODAY, "boss"
        self.requests = {}
        self.sick = set()
        self.delegations = []  # (manager, delegate, start, end)
        self.hr_system = set()  # (request ID, leave type, half, date)
        self.company.configure(
            "# second_approval_over_days = 10", f"second_approval_over_days = {TWO_APPROVALS_OVER}"
        )
        self.open_batch = None
        self.last_snapshot = {"remaining": TOTAL, "as_of": "2026-06-01"}
        self.company.snapshot("ann", **self.last_snapshot)

    @initialize(ahead=st.integers(-3, 3), length=st.integers(1, 3))
    def start_with_leave_to_change(self, ahead, length):
        self.draft(ahead, length, "day", clicks=3)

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

    def fits(self, halves, gives_up=frozenset()):
        held = self.held("pending", "approved")
        is_free = halves.isdisjoint(held) and halves.isdisjoint(self.sick)
        return bool(halves) and is_free and len(held) - len(gives_up) + len(halves) <= 2 * TOTAL

    def may_decide(self, known):
        if known.first_approver:
            return HR - {known.first_approver}
        managers = {self.manager, "top"} if known.is_passed_up else {self.manager}
        delegates = {
            delegate
            for manager, delegate, start, end in self.delegations
            if manager in managers and start <= self.today <= end
        }
        return HR | managers | (delegates - {"ann"})

    def with_its_neighbours(self, known):
        others = [
            half
            for other in self.requests.values()
            if other.status in ("pending", "approved") and not other.amends
            if other is not known and other is not known.amends
            for half in other.halves
        ]
        own = {day for day, _ in known.whole}
        runs = runs_of(day for day, _ in [*others, *known.whole])
        joined = {day for run in runs if own.intersection(run) for day in run}
        return [half for half in [*others, *known.whole] if half[0] in joined]

    def chores(self):
        self.company.chores()
        for known in self.requests.values():
            given_up = known.gives_up & known.amends.halves if known.amends else frozenset()
            days = [day for day, _ in known.halves | given_up if day >= known.asked_on]
            if known.status == "pending" and days and known.asked_on < self.today:
                is_the_eve = len(halves_of(self.today, min(days), "morning")) == 2
                is_due = self.today >= min(days) or (is_the_eve and self.today.weekday() < 5)
                known.is_passed_up |= is_due

    def approved_by(self, who, known):
        known.offer = None
        is_long = known.halves and len(self.with_its_neighbours(known)) > 2 * TWO_APPROVALS_OVER
        if is_long and not known.first_approver:
            known.first_approver = who
        elif known.amends:
            self.apply(known)
        else:
            known.status = "approved"

    def apply(self, change, with_chores=True):
        change.amends.halves, change.status = change.whole, "applied"
        if change.halves:
            change.amends.first_approver, change.amends.is_passed_up = None, change.is_passed_up
        change.amends.offer = None
        if with_chores:
            self.end_what_is_empty()

    def end_what_is_empty(self):
        for known in self.requests.values():
            leave = known.amends
            if leave and known.status == "pending":
                stands = leave.status == "approved" and leave.halves
                if not (stands and (known.halves or known.gives_up & leave.halves)):
                    known.status = "cancelled"
            elif known.status in ("pending", "approved") and not known.halves:
                known.status = "cancelled"
        self.chores()

    def attempt(self, who, action, leave_id, expected, **fields):
        try:
            change = self.company.act(who, action, leave_id, **fields)
        except Refusal:
            assert not expected
            return None
        assert expected
        return change

    def pick(self, n, *statuses):
        likely = [i for i, known in self.requests.items() if known.status in statuses]
        ids = likely if likely and n % 5 else list(self.requests)
        return ids[n % len(ids)], self.requests[ids[n % len(ids)]]

    @rule(
        ahead=st.integers(-6, 8),
        length=st.integers(0, 3),
        part=st.sampled_from(["day", "day", "morning", "afternoon"]),
        clicks=st.sampled_from([3, 3, 2, 1, 0]),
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
        known = self.requests[leave_id] = Known(halves, "pending" if clicks else "draft", part)
        known.asked_on = self.today
        if clicks:
            self.company.act("ann", "leave_confirm", leave_id)
        for who in [self.manager, "hr"][: max(clicks - 1, 0)]:
            if known.status == "pending":
                self.company.act(who, "leave_approve", leave_id)
                self.approved_by(who, known)

    @precondition(lambda self: self.held("approved"))
    @rule(
        n=PICK,
        is_move=st.booleans(),
        shift=st.integers(-3, 4),
        length=st.integers(0, 3),
        approved=st.booleans(),
    )
    def change(self, n, is_move, shift, length, approved):
        leave_id, leave = self.pick(n, "approved", "pending")
        stored = self.company.leave(leave_id)
        start = stored.start + timedelta(shift if is_move else abs(shift) // 2)
        end = start + timedelta(length if is_move else length // 2)
        named = halves_of(start, end, leave.part)
        change = Known(frozenset(), "pending", amends=leave, gives_up=leave.halves & named)
        if is_move:
            change.halves = named - halves_of(stored.start, stored.end, leave.part)
            change.gives_up = leave.halves - named
        is_possible = (
            leave.status in ("pending", "approved")
            and not leave.amends
            and not any(x.amends is leave and x.status == "pending" for x in self.requests.values())
            and (self.fits(change.halves, change.gives_up) if change.halves else change.gives_up)
            and (change.whole or not is_move)
            and not any((self.today - day).days > 30 for day, _ in change.halves)
        )
        action = "leave_move" if is_move else "leave_give_back"
        drafted = self.attempt("ann", action, leave_id, is_possible, start=str(start), end=str(end))
        if not drafted:
            return
        change_id = drafted.notices[0].subjects[0].id
        self.company.act("ann", "leave_confirm", change_id)
        self.requests[change_id], change.asked_on = change, self.today
        has_begun = any(day <= self.today for day, _ in change.gives_up)
        if leave.status == "pending" or not (change.halves or has_begun):
            self.apply(change)
        elif approved:
            self.company.act(self.manager, "leave_approve", change_id)
            self.approved_by(self.manager, change)

    @precondition(lambda self: self.held("approved"))
    @rule(n=PICK, who=st.sampled_from(EVERYONE))
    def fall_ill_on_holiday(self, n, who):
        day, half = sorted(self.held("approved"))[n % len(self.held("approved"))]
        known = next(
            x for x in self.requests.values() if x.status == "approved" and (day, half) in x.halves
        )
        if (self.today - day).days > 30:
            return
        sick_id = self.company.request("ann", day, leave_type="sick", part=known.part)
        if not self.attempt(who, "leave_approve", sick_id, who in HR):
            self.company.act("hr", "leave_approve", sick_id)
        self.sick |= halves_of(day, day, known.part)
        known.halves -= self.sick
        self.end_what_is_empty()

    @rule(
        to=st.sampled_from(["pat", "pat", "ann", "ned"]),
        ahead=st.integers(0, 2),
        length=st.integers(0, 8),
    )
    def delegate(self, to, ahead, length):
        start = self.today + timedelta(ahead)
        end = start + timedelta(length)
        theirs = [(a, b) for manager, _, a, b in self.delegations if manager == self.manager]
        is_possible = to != self.manager and not any(a <= end and start <= b for a, b in theirs)
        fields = {"employee_id": to, "start": str(start), "end": str(end)}
        if drafted := self.attempt(self.manager, "delegation_write", "-", is_possible, **fields):
            self.company.act(self.manager, "delegation_confirm", drafted.notices[0].subjects[0].id)
            self.delegations.append((self.manager, to, start, end))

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
            known.status, known.asked_on = "pending", self.today

    @precondition(lambda self: self.requests)
    @rule(
        n=PICK,
        who=st.sampled_from(EVERYONE),
        verdict=st.sampled_from(["approve", "decline"]),
        undo=UNDO,
    )
    def decide(self, n, who, verdict, undo):
        leave_id, known = self.pick(n, "pending")
        was = [replace(each) for each in (known, known.amends) if each]
        if self.attempt(
            who,
            f"leave_{verdict}",
            leave_id,
            who in self.may_decide(known) and known.status == "pending",
        ):
            if verdict == "approve":
                self.approved_by(who, known)
            else:
                known.status = "declined"
            self.perhaps_undo(undo, who, leave_id, was)

    @precondition(lambda self: self.requests)
    @rule(n=PICK, who=st.sampled_from(["ann", "hr", "hr", "boss"]), undo=UNDO)
    def cancel(self, n, who, undo):
        leave_id, known = self.pick(n, "approved")
        was = [replace(known)]
        is_ahead = known.status == "pending" or all(day > self.today for day, _ in known.halves)
        allowed = known.status in ("pending", "approved") and (
            (who == "hr" and not known.amends) or (who == "ann" and is_ahead)
        )
        if self.attempt(
            who, "hr_cancel" if who == "hr" else "leave_cancel", leave_id, allowed, reason="x"
        ):
            known.status = "cancelled"
            self.end_what_is_empty()
            self.perhaps_undo(undo, who, leave_id, was)

    def perhaps_undo(self, undo, who, leave_id, was):
        """The HR system may hear of what was done before it is undone."""
        if undo is None:
            return
        if undo != "at once":
            self.export_a_batch(enter_now=undo == "once entered")
        self.attempt("pat" if who != "pat" else "hr", "leave_undo", leave_id, False)
        again = self.company.act(who, "leave_undo", leave_id).redraw[0].id
        known = self.requests[leave_id]
        if again != leave_id:
            known.status = "cancelled"
            known = self.requests[again] = replace(known)
        for each, as_it_was in zip((known, known.amends), was, strict=False):
            vars(each).update(vars(as_it_was))
        known.offer = self.company.leave(again).offer and known.offer
        if undo != "at once":
            self.export_a_batch(enter_now=True)
            self.export_a_batch(enter_now=True)
            there = {(day, half) for _, kind, half, day in self.hr_system if kind == "annual"}
            assert there == set(self.held("approved"))

    @rule(
        n=PICK,
        who=st.sampled_from([None, None, None, *EVERYONE]),
        ahead=st.integers(0, 8),
        length=st.integers(0, 2),
        then=st.sampled_from([None, "accept", "accept", "new manager"]),
    )
    def offer(self, n, who, ahead, length, then):
        if not self.held("pending"):
            self.draft(9 + n % 5, length, "day", clicks=1)
        if not self.requests:
            return
        (leave_id, known), who = self.pick(n, "pending"), who or self.manager
        start = self.today + timedelta(ahead)
        end = start + timedelta(length)
        may = who in self.may_decide(known) and known.status == "pending" and not known.amends
        is_possible = may and self.move_of(leave_id, start, end)
        if self.attempt(who, "leave_offer", leave_id, is_possible, start=str(start), end=str(end)):
            known.offer = who, start, end
            if then == "new manager":
                self.change_manager("ned" if self.manager != "ned" else "boss")
            if then:
                self.accept("ann")

    @precondition(lambda self: any(x.offer for x in self.requests.values()))
    @rule(who=st.sampled_from(["ann", "ann", "ann", "boss"]))
    def accept(self, who):
        leave_id, known = next((i, x) for i, x in self.requests.items() if x.offer)
        maker, start, end = known.offer
        change = who == "ann" and known.status == "pending" and self.move_of(leave_id, start, end)
        if self.attempt(who, "leave_accept", leave_id, change):
            before = replace(known)
            self.apply(change, with_chores=False)
            if maker in self.may_decide(before) and before.first_approver == known.first_approver:
                known.is_passed_up = before.is_passed_up
                self.approved_by(maker, known)
        elif known.status != "pending":
            known.offer = None

    def move_of(self, leave_id, start, end):
        """None if it could not be made."""
        leave, stored = self.requests[leave_id], self.company.leave(leave_id)
        named = halves_of(start, end, leave.part)
        adds = named - halves_of(stored.start, stored.end, leave.part)
        change = Known(adds, "pending", amends=leave, gives_up=leave.halves - named)
        fits = self.fits(adds, change.gives_up) if adds else change.gives_up
        return change if fits and change.whole else None

    @rule(ahead=st.integers(1, 9), undo=UNDO, cancels=st.booleans())
    def settle_a_new_request(self, ahead, undo, cancels):
        self.draft(ahead, 0, "day", clicks=2 if cancels else 1)
        if cancels and self.requests:
            self.export_a_batch(enter_now=True)
            self.cancel(-1, "ann", undo)
        elif self.requests:
            self.decide(-1, self.manager, "approve", undo)

    @rule(manager=st.sampled_from(["boss", "ned", "top"]))
    def change_manager(self, manager):
        self.company.load("employees", f"employee_id,manager_id\nann,{manager}")
        self.manager = manager
        self.chores()

    @precondition(lambda self: self.today < date(2026, 8, 1))
    @rule(ahead=st.integers(2, 4), days=st.integers(1, 3), who=st.sampled_from(["top", "ned"]))
    def leave_a_request_to_sit(self, ahead, days, who):
        self.draft(ahead, 0, "day", clicks=1)
        self.wait(days)
        if self.held("pending"):
            self.decide(1, who, "approve", None)

    @precondition(lambda self: self.today < date(2026, 8, 1))
    @rule(days=st.integers(1, 4))
    def wait(self, days):
        self.today += timedelta(days)
        self.company.on(self.today)
        self.chores()

    @rule(enter_now=st.booleans())
    def export_a_batch(self, enter_now):
        self.open_batch = self.open_batch or self.company.batch()
        if self.open_batch and enter_now:
            for row in self.open_batch.rows:
                start, end = date.fromisoformat(row["start"]), date.fromisoformat(row["end"])
                halves = halves_of(start, end, row["part"] or "day")
                entries = {
                    (row["request_id"], row["leave_type"], half, day) for day, half in halves
                }
                assert row["amount"] == len(halves) / 2
                if row["status"] == "approved":
                    assert entries.isdisjoint(self.hr_system)
                    self.hr_system |= entries
                else:
                    # By date: a file with no IDs can pass a day from one request to another.
                    held = {x for x in self.hr_system if x[1:] in {y[1:] for y in entries}}
                    assert len(held) >= len(entries)
                    self.hr_system -= entries if entries <= held else held
            self.company.mark_entered(self.open_batch)
            self.open_batch = None

    @rule(counts=st.sampled_from(["taken", "booked"]))
    def import_balances(self, counts):
        halves = [
            day
            for _, leave_type, _, day in self.hr_system
            if leave_type == "annual" and (counts == "booked" or day <= self.today)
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
        rows = []
        for (request_id, leave_type), entries in groupby(sorted(self.hr_system), lambda x: x[:2]):
            _, _, halves, days = zip(*entries, strict=True)
            part = halves[0] if len(set(halves)) == 1 else ""
            rows += [
                f"ann,{leave_type},{run[0]},{run[-1]},approved,{len(run) / (2 if part else 1)},"
                f"{part},{request_id if with_ids else ''}"
                for run in runs_of(days)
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

    unshrunk = settings(max_examples=30, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(Leave, settings=unshrunk)
