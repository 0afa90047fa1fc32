"""A leave request as one viewer may know it, and the words for what it is and when."""

from dataclasses import dataclass
from datetime import date

from bot.ui.cards import Card
from data import people
from data.home.records import Records
from data.language.week import weekday_names
from data.language.words import Refusal, Text, in_a_sentence, quantity, span
from data.leave import clock, sickness, storage
from data.leave.balance.ledger import Ledger
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers, discretion
from data.people.employee import Employee

_PARTS = {"morning": Text("morning"), "afternoon": Text("afternoon")}


@dataclass(frozen=True, kw_only=True)
class View:
    records: Records
    leave: Leave
    viewer: Employee
    may: approvers.Rights
    ledger: Ledger  # The requester's, without what is kept from this viewer.
    sees_balance: bool

    @property
    def name(self) -> str:
        return self.ledger.employee.name

    @property
    def is_own(self) -> bool:
        return self.viewer.employee_id == self.leave.employee_id

    @property
    def is_open(self) -> bool:
        return self.may.confirm or self.leave.status == "pending"

    @property
    def names_the_type(self) -> bool:
        """A change to several requests has no one type."""
        return self.may.see_type and len(self.leave.amends) <= 1

    @property
    def is_sick_leave(self) -> bool:
        """As far as this viewer knows."""
        is_sick = sickness.is_sick_leave(self.ledger.office, self.leave.leave_type)
        return is_sick and self.names_the_type

    @property
    def is_ill(self) -> bool:
        """Then they are spared all talk of cost and balances."""
        return self.is_own and self.is_sick_leave

    @property
    def type_name(self) -> object:
        """For the middle of a sentence. A name such as "PTO" keeps its capitals."""
        if not self.names_the_type:
            return Text("leave")
        return in_a_sentence(self.ledger.office.leave_type(self.leave.leave_type).names)

    @property
    def whose_leave(self) -> object:
        if self.is_own:
            return self.type_name
        return Text("{name}'s {type}", name=self.name, type=self.type_name)

    @property
    def what(self) -> object:
        """As in "annual leave", or "new dates for Ann Ash's leave"."""
        if self.leave.is_move:
            return Text("new dates for {leave}", leave=self.whose_leave)
        if self.leave.amends:
            return Text("the request to cancel {leave}", leave=self.whose_leave)
        return self.whose_leave

    @property
    def when(self) -> object:
        return dates_of(self.ledger, self.leave)


def view_of(records: Records, leave_id: int, viewer: Employee) -> View | None:
    """None if they may not see it."""
    leave = storage.get(records, leave_id)
    may = approvers.rights(records, viewer, leave)
    if not may.see:
        return None
    ledger = ledger_of(records, people.get(records, leave.employee_id))
    sees_all = viewer.employee_id == leave.employee_id or people.is_hr(records, viewer)
    if not sees_all:
        ledger = discretion.for_a_manager(ledger)
    return View(
        records=records,
        leave=leave,
        viewer=viewer,
        may=may,
        ledger=ledger,
        sees_balance=sees_all or discretion.sees_what_is_left(ledger, leave),
    )


def heading_of(records: Records, leave_id: int, viewer: Employee) -> Card:
    """For the top of a form about it."""
    view = view_of(records, leave_id, viewer)
    if view is None:
        raise Refusal("This request is no longer with you.")
    return form_heading(view)


def form_heading(view: View) -> Card:
    title = Text("{type}", type=view.ledger.office.leave_type(view.leave.leave_type).names)
    if not view.names_the_type:
        title = Text("Leave")
    if not view.is_own:
        title = Text("{name}: {type}", name=view.name, type=title)
    return Card(title, details=[view.when])


def dates_of(ledger: Ledger, leave: Leave) -> object:
    when: object = span(leave.start, leave.end)
    if leave.start_time or leave.end_time:
        return _with_times(leave)
    if hours := leave.hours(ledger.office.hours_a_day):
        return Text("{line} ({details})", line=when, details=quantity(hours, "hours"))
    if leave.only_on and leave.start < leave.end:
        when = Text("{dates}, each {weekdays}", dates=when, weekdays=weekday_names(*leave.only_on))
    return with_its_part(leave, when)


def with_its_part(leave: Leave, when: object) -> object:
    if leave.part not in _PARTS:
        return when
    part = _PARTS[leave.part]
    part = part if leave.start == leave.end else Text("each {part}", part=part)
    return Text("{day}, {time}", day=when, time=part)


def gaps_in(leave: Leave) -> list[object]:
    """The days within its dates that were given back, or went to other leave, joined into spans."""
    gone = {day.on for day in leave.days if day.was_sick or day.on in leave.given_back}
    gone -= {day.on for day in leave.kept}
    spans: list[list[date]] = [[]]
    for on in sorted({day.on for day in leave.days if leave.start <= day.on <= leave.end}):
        if on in gone:
            spans[-1].append(on)
        else:
            spans.append([])
    return [span(each[0], each[-1]) for each in spans if each]


def _with_times(leave: Leave) -> Text:
    starts, ends = (
        Text("midday") if time == clock.MIDDAY else time
        for time in (leave.start_time, leave.end_time)
    )
    if leave.start == leave.end and not starts:
        return Text("{day}, until {time}", day=leave.end, time=ends)
    if leave.start == leave.end and not ends:
        return Text("{day}, from {time}", day=leave.start, time=starts)
    first = Text("{day}, {time}", day=leave.start, time=starts) if starts else leave.start
    last = Text("{day}, {time}", day=leave.end, time=ends) if ends else leave.end
    return Text("{start} to {end}", start=first, end=ends if leave.start == leave.end else last)
