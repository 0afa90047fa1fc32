"""The card of a leave request: in full while it is open, and in two lines once it is settled."""

from collections.abc import Iterator
from dataclasses import replace

from bot.ui.cards import Card
from bot.ui.drawing import card
from bot.ui.leave import buttons, cost, standing, team_cover
from bot.ui.leave.view import View, gaps_in, view_of
from data import people
from data.home.records import Records
from data.language.layout import warning
from data.language.words import Refusal, Text, listed
from data.leave.requests import offers, stand_ins
from data.people.employee import Employee

_NOT_THEIRS = Card(None, [Text("This request is no longer with you.")])


@card("leave")
def leave_card(records: Records, leave_id: int, viewer: Employee) -> Card:
    view = view_of(records, leave_id, viewer)
    if view is None:
        return _NOT_THEIRS
    where = standing.heading(view)
    counted, offer = view, view.leave.offer
    if offer and offer.dates and view.is_open:
        counted = replace(view, leave=offers.as_offered(view.ledger, view.leave, offer.dates))
    figures = cost.in_full(counted) if view.is_open else cost.in_brief(view)
    team = team_cover.of_a_request(counted)
    return replace(
        where,
        fields=[*figures.fields[:1], *where.fields, *figures.fields[1:], *team.fields],
        lines=[*where.lines, *figures.lines, *team.lines, *_warnings(view), *_remarks(counted)],
        small_print=[*figures.small_print, *where.small_print, *cost.still_left(view)],
        buttons=list(buttons.to_press(view)),
        menus=buttons.menus(view),
    )


def leave_line(records: Records, leave_id: int, viewer: Employee) -> Card:
    """Leave that waits or is approved, as one line of a list of that person's leave."""
    try:
        view = view_of(records, leave_id, viewer)
    except Refusal as refusal:
        return Card(None, [refusal.text])
    if view is None:
        return _NOT_THEIRS
    leave = view.leave
    if view.is_own and leave.offer:  # It waits for them, so they need its buttons.
        return leave_card(records, leave_id, viewer)
    what: object = Text("Leave")
    if leave.amends:
        what = Text("New dates") if leave.is_move else Text("To be cancelled")
    elif view.may.see_type:
        what = view.ledger.office.leave_type(leave.leave_type).names
    length = None if leave.amends else cost.length(view)
    details: list[object] = [[what, length] if length else what, *_given_back(view)]
    if leave.status == "pending":
        details.append(standing.waiting_for(view))
    return Card(
        Text("{text}", text=view.when),
        status="waiting" if leave.status == "pending" else "done",
        details=details,
        menus=buttons.menus(view),
    )


def _warnings(view: View) -> Iterator[Text]:
    leave, last_day = view.leave, view.ledger.employee.end_date
    if leave.holds_days and last_day and leave.end > last_day:
        yield warning(Text("This runs past the last day of employment, {day}.", day=last_day))


def _remarks(view: View) -> Iterator[Text]:
    leave = view.leave
    yield from _given_back(view)
    stand_in = people.find(view.records, leave.stand_in)
    if stand_in and (view.is_open or leave.holds_days):
        state = Text("agreed") if leave.stand_in_agreed else Text("has not answered")
        if not leave.stand_in_told:
            state = Text("I will ask, and tell them only when")
        elif leave.stand_in_told == stand_ins.TOLD_EARLIER:
            state = Text("told the dates")
        who = Text("{line} ({details})", line=stand_in.name, details=state)
        yield Text("{label}: {value}", label=Text("Stand-in"), value=who)
        if view.is_open:
            yield from team_cover.stand_in_is_away(view, stand_in)
    if leave.note and view.may.see_type:
        yield Text("Note: {text}", text=" ".join(leave.note.split()))
    if leave.reason and view.may.see_reason:
        yield Text("Reason: {text}", text=" ".join(leave.reason.split()))


def _given_back(view: View) -> Iterator[Text]:
    if view.leave.holds_days and (gaps := gaps_in(view.leave)):
        yield Text("Given back: {dates}", dates=listed(gaps, 5))
