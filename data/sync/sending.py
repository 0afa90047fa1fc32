"""Taking one item of the outbox as far as it will go.

Its state is committed before each call, and each step begins by looking at what the HR system has.
So a crash or a lost answer at any point neither repeats a write nor loses one.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from data.home.folder import Home
from data.home.records import Records
from data.http import NotDone
from data.language.words import Text, in_each_language, quantity
from data.leave import storage
from data.leave.calendar import Calendar, Period
from data.leave.day import Day, Stamp, total
from data.leave.hr_system import batches, writes
from data.leave.hr_system.writes import Item
from data.leave.request import Leave
from data.people import notices
from data.people.employee import Employee
from data.people.notices import StoredNotice
from data.sync import runs, stamps
from data.sync.names import Names
from data.sync.remote import Allowance, Booking, Declined, Entry, WritableSystem
from data.sync.translating import in_days, reference_of

LOOKS = (
    2  # A call that got no answer may still be running, so it is looked for on this many cycles.
)
MOST_MISSES = 3 * LOOKS

Restamp = Callable[[Day, Stamp], Day]


def needed(leave: Leave | None) -> list[Day]:
    """The days that stand, and that the HR system has not been seen to have."""
    if leave is None or leave.status != "approved":
        return []
    return [day.afresh() for day in leave.kept if not day.listed]


@dataclass(frozen=True, kw_only=True)
class Sender:
    """For one person."""

    home: Home
    system: WritableSystem
    names: Names
    employee: Employee
    person: str  # Their ID there.
    calendar: Calendar
    may_write: bool  # Without it, doubtful writes are only looked up.

    def advance(self, item: Item) -> None:
        entry = self.system.entry(item.remote_id) if item.remote_id else self.system.find(item.key)
        if item.state == "withdrawing":
            self._withdraw(item, entry)
        elif entry is None and not item.remote_id:
            self._enter(item)
        else:
            self._follow(item, entry)

    def queue(self, records: Records, leave: Leave, also: Iterable[Day] = ()) -> None:
        """Add items for the days that are to be entered, and for those of `also` still needed."""
        if not self._may_send(leave):
            return
        in_batches, again = batches.not_yet_marked(records), set(also)
        items = writes.of_employee(records, leave.employee_id)
        queued = {day for x in items if x.is_open and x.leave_id == leave.id for day in x.days}
        wanted = set(needed(leave)) - queued
        days = [
            day
            for i, day in enumerate(leave.days)
            if not day.dropped
            and day.afresh() in wanted
            and (day.afresh() in again or (day.entered is None and (leave.id, i) not in in_batches))
        ]
        for run in runs.cut(leave, days, self.calendar):
            writes.add(records, leave, run)

    def standing(self, leave_type: str, period: Period) -> list[Entry]:
        """Their leave of one type in the HR system."""
        return [
            entry
            for entry in self.system.leave(period, self.person)
            if entry.stands
            and self.names.leave_type(self.employee.office, entry.leave_type) == leave_type
        ]

    def is_other_leave(self, entry: Entry, leave: Leave) -> bool:
        """Whether a record is known to be something else of theirs, wherever HR has moved it."""
        with self.home.read() as records:
            items = writes.of_employee(records, leave.employee_id)
            others = [
                x for x in storage.of_employee(records, leave.employee_id) if x.id != leave.id
            ]
        written = [x for x in items if x.remote_id == entry.id and x.leave_id != leave.id]
        ids = {item.leave_id for item in written if item.state != "closed"}
        reference = reference_of(entry, self.system.name)
        return any(item.is_open for item in written) or any(
            (other.id in ids or other.reference == reference) and runs.days_within(other, entry)
            for other in others
        )

    def days_in(self, entry: Entry) -> Fraction:
        return in_days(entry.amount, entry.unit, self.calendar.office_on(entry.start).hours_a_day)

    def _enter(self, item: Item) -> None:
        """The HR system has nothing under its key."""
        if item.is_in_doubt:
            item = self._save(replace(item, misses=item.misses + 1))
            if item.misses % LOOKS:
                return
        leave = self._if_still_needed(item)
        if leave is None or not self._may_send(leave):
            self._close(item)
        elif typed := self._typed_by_hand(item, leave):
            self._follow(item, typed)
        elif item.conflict:
            return
        elif item.misses >= MOST_MISSES:
            self._give_up(item)
        elif name := self._type_there(leave, item):
            self._create(item, name)

    def _type_there(self, leave: Leave, item: Item) -> str | None:
        """Of several that match, it is the one that they have a balance of."""
        matching = self.names.matching(self.employee.office, leave.leave_type)
        if len(matching) > 1:
            balances = self.system.balances([self.person], item.start)
            held = {each.leave_type for each in balances if isinstance(each, Allowance)}
            if len(theirs := held.intersection(matching)) == 1:
                return theirs.pop()
        return self.names.to_write_as(self.employee.office, leave.leave_type)

    def _create(self, item: Item, leave_type: str) -> None:
        booking = Booking(
            key=item.key,
            person=self.person,
            leave_type=leave_type,
            start=item.start,
            end=item.end,
            starts=runs.extent(item.days[0], self.calendar)[0],
            ends=runs.extent(item.days[-1], self.calendar)[1],
            hours_a_day=self.calendar.office_on(item.start).hours_a_day,
        )
        sending = self._save(replace(item, state="sending"))
        try:
            self.system.create(booking)
        except Declined as declined:
            # It may be a refusal to change what an earlier call, long in doubt, has now made.
            if self.system.find(item.key) is None:
                self._save(replace(item, state="queued", conflict=in_each_language(declined.why)))
                return
        except NotDone:
            self._save(item)
            raise
        if entry := self.system.find(item.key):
            self._follow(sending, entry)

    def _typed_by_hand(self, item: Item, leave: Leave) -> Entry | None:
        for entry in self.standing(leave.leave_type, Period(item.start, item.end)):
            if self.is_other_leave(entry, leave):
                continue
            has_its_dates = (entry.start, entry.end) == (item.start, item.end)
            is_whole_days = all(day.part == "day" for day in item.days)
            is_recounted = has_its_dates and is_whole_days and entry.status == "approved"
            if self._is_the_same(item, entry) or (is_recounted and item.start < item.end):
                return entry
        return None

    def _follow(self, item: Item, entry: Entry | None) -> None:
        """The HR system has it or, with no entry, had it."""
        if entry and not entry.stands and item.state == "queued" and entry.start != item.start:
            self._close(item)  # The key was used for other days, before a backup was restored.
        elif entry is None or not entry.stands:
            # Someone there has undone it. The next reading takes away days that were listed.
            self._confirm(item, entry, lambda day, _: day.undone_in_the_hr_system())
        elif entry.status == "approved":
            self._confirm(item, entry, Day.seen_in_the_hr_system)
        elif not self.may_write:
            self._close(item)
        elif self._if_still_needed(item) is None:
            unwanted = replace(item, state="withdrawing", remote_id=entry.id, conflict=None)
            self._withdraw(self._save(unwanted), entry)
        elif not item.conflict:
            self._approve(self._save(replace(item, state="created", remote_id=entry.id)), entry)

    def _approve(self, item: Item, entry: Entry) -> None:
        if not self._is_the_same(item, entry):
            why = Text(
                "{system} counts it as {theirs}, and I count {ours}. It waits there for approval: "
                "approve it to take that count, or correct the holidays or working hours.",
                system=self.system.name,
                theirs=quantity(self.days_in(entry)),
                ours=quantity(total(item.days)),
            )
            self._save(replace(item, conflict=in_each_language(why)))
        elif self._call(item, self.system.approve, entry):
            now = self.system.entry(entry.id)
            if now is None or now.status != "pending":
                self._follow(item, now)

    def _withdraw(self, item: Item, entry: Entry | None) -> None:
        if entry and entry.stands:
            if not self.may_write or (item.conflict and self._has_nothing_to_remove(item, entry)):
                self._save(replace(item, state="closed", conflict=None))
                return
            if item.conflict or not self._call(item, self.system.cancel, entry):
                return
            entry = self.system.entry(entry.id)
        if entry is None or not entry.stands:
            with self.home.write(durable=True) as records:
                self._stamp(records, item, "leave_withdrawn", _withdrawn)
                self._close_within(records, item)

    def _call(self, item: Item, write: Callable[[str], None], entry: Entry) -> bool:
        """Whether the HR system took the call. Only reading back shows whether it worked."""
        if item.misses >= MOST_MISSES + LOOKS:
            self._give_up(item)
            return False
        tried = self._save(replace(item, misses=item.misses + LOOKS))
        try:
            write(entry.id)
        except Declined as declined:
            if self.system.entry(entry.id) == entry:  # Otherwise someone there got in first.
                self._save(replace(tried, conflict=in_each_language(declined.why)))
                return False
        except NotDone:
            self._save(item)
            raise
        return True

    def _confirm(self, item: Item, entry: Entry | None, change: Restamp) -> None:
        remote_id = entry.id if entry else item.remote_id
        with self.home.write(durable=True) as records:
            self._stamp(records, item, "leave_read_back", change)
            done = replace(item, state="confirmed", remote_id=remote_id, misses=0, conflict=None)
            writes.save(records, done)
            is_recounted = (
                entry and entry.status == "approved" and not self._is_the_same(item, entry)
            )
            if entry and is_recounted and not item.conflict:
                text = Text(
                    "{system} has approved {name}'s leave from {day} as {theirs}, where I counted "
                    "{ours}. Its count stands. Check that the holidays and working hours agree.",
                    system=self.system.name,
                    name=self.employee.name,
                    day=item.start,
                    theirs=quantity(self.days_in(entry)),
                    ours=quantity(total(item.days)),
                )
                news = StoredNotice(
                    employee_id=item.employee_id, text=in_each_language(text), for_hr=True
                )
                notices.add(records, news)

    def _stamp(self, records: Records, item: Item, action: str, change: Restamp) -> None:
        if leave := storage.find(records, item.leave_id):
            stamp = stamps.now(records, self.employee, action, item.key)
            days = tuple(
                change(day, stamp) if day.removed is None and day.afresh() in item.days else day
                for day in leave.days
            )
            storage.save(records, replace(leave, days=days, imported=False))

    def _close(self, item: Item) -> None:
        with self.home.write(durable=True) as records:
            self._close_within(records, item)

    def _close_within(self, records: Records, item: Item) -> None:
        writes.save(records, replace(item, state="closed", conflict=None))
        leave = storage.find(records, item.leave_id)
        if leave and self._may_send(leave):
            self.queue(records, leave, also=item.days)
        elif leave:  # What is left of it goes by batch.
            left = set(needed(leave)) & set(item.days)
            days = [d.afresh() if not d.dropped and d.afresh() in left else d for d in leave.days]
            storage.save(records, replace(leave, days=tuple(days)))

    def _may_send(self, leave: Leave) -> bool:
        return self.may_write and (self.employee.office, leave.leave_type) in self.names.written()

    def _give_up(self, item: Item) -> None:
        why = Text(
            "I have tried several times, and {system} has not done it.", system=self.system.name
        )
        self._save(replace(item, conflict=in_each_language(why)))

    def _if_still_needed(self, item: Item) -> Leave | None:
        with self.home.read() as records:
            leave = storage.find(records, item.leave_id)
        return leave if set(item.days) <= set(needed(leave)) else None

    def _has_nothing_to_remove(self, item: Item, entry: Entry) -> bool:
        with self.home.read() as records:
            leave = storage.find(records, item.leave_id)
        to_remove = leave is not None and any(day.to_remove for day in leave.days)
        return entry.status == "approved" and not to_remove

    def _is_the_same(self, item: Item, entry: Entry) -> bool:
        spans_it = entry.start <= item.start and item.end <= entry.end
        is_as_long = self.days_in(entry) == total(item.days)
        return spans_it and is_as_long and not runs.is_other_half(entry.part, item.days)

    def _save(self, item: Item) -> Item:
        with self.home.write(durable=True) as records:
            return writes.save(records, item)


def _withdrawn(day: Day, stamp: Stamp) -> Day:
    return day.marked_as_removed(stamp) if day.dropped else day.withdrawn_with_others()
