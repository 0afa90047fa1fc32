"""Where a balance starts: HR's latest figures or, with none, nothing at all.

The snapshot rule: take out of a snapshot every known day that it includes, then deduct every
approved day. Each day is then counted exactly once, whether or not the HR system had it.
"""

from dataclasses import replace
from datetime import date
from fractions import Fraction

from data.language.words import Text
from data.leave.balance import lacking
from data.leave.balance.account import Account, Adjustment, Charge, days_in, expiry
from data.leave.balance.grants import grants
from data.leave.balance.pot import ZERO, Pot
from data.leave.balance.pro_rata import change_since
from data.leave.balance.snapshot import Lot, Snapshot
from data.leave.balance.walk import Kind, Line, Walk, days_of
from data.leave.calendar import DAY, Period
from data.leave.request import Leave
from data.leave.years import eves_of_moves


def opening(account: Account, on: date) -> Walk | None:
    """The walk that leads to the balance on a date. None if there is nothing to start from."""
    if snapshot := account.snapshot_for(on):
        return _from_figures(account, snapshot)
    return _from_nothing(account, on)


def _from_nothing(account: Account, on: date) -> Walk | None:
    employee = account.employee
    starts_by_rule = account.renews or account.kind.period == "lots"
    if account.window:
        first_day = account.window.period.start
    elif starts_by_rule and _is_a_joiner(account):
        first_day = employee.first_day
    elif starts_by_rule and account.hrbot_is_the_record:
        # "This leave year" is the one in which hrbot first knew them, so that later years carry on.
        first_day = max(min(employee.known_since or on, on), employee.first_day)
    elif account.adjustments and not account.renews and not account.is_unlimited:
        return _from_adjustments(account, on)
    else:
        return None
    if account.is_annual:
        first_day = min([first_day, *eves_of_moves(employee, account.calendar, first_day)])
    period = account.period(first_day)
    start = max(period.start, employee.first_day)
    return Walk(account=account, period=period, day=start - DAY, pot=Pot())


def _is_a_joiner(account: Account) -> bool:
    """They came after some of HR's figures. Later ones that leave them out say nothing of them."""
    employee = account.employee
    if account.latest_import is None:
        return False
    figures_of = min(account.latest_import, employee.joined_after or date.max)
    return employee.first_day > figures_of or bool(employee.earlier_spells)


def _from_adjustments(account: Account, on: date) -> Walk | None:
    """No rule gives this type, so it has what HR added. Leave from before that is not charged."""
    period = account.period(on)
    current = [x for x in account.adjustments if (x.expires or x.on) >= period.start]
    if not current or current[0].on > period.end:
        return None
    first = current[0]
    since = [each for each in account.leave if not _is_from_before(each, first)]
    period = account.period(first.on)
    return Walk(
        account=replace(account, leave=since), period=period, day=period.start - DAY, pot=Pot()
    )


def _is_from_before(leave: Leave, adjustment: Adjustment) -> bool:
    was_known = leave.imported or 0 < leave.revision < adjustment.revision
    return was_known and leave.end < adjustment.on


def _from_figures(account: Account, snapshot: Snapshot) -> Walk:
    period = account.period(snapshot.as_of)
    walk = Walk(account=account, period=period, day=snapshot.as_of, pot=Pot(), source=snapshot)
    if snapshot.remaining is None:
        # The next period of a fixed amount starts afresh, unless it needs what was left.
        walk.is_known = not (account.is_annual or account.kind.carry_over_days)
        return walk

    charges = account.charges(period)
    included = [charge for charge in charges if snapshot.includes(charge.day)]
    taken = [x for x in charges if x.is_approved and x.day.on <= snapshot.as_of]
    brought = lacking.from_before(account, snapshot, opening)
    walk.changes += [*brought, *lacking.booked_after_a_move(account, snapshot)]
    held = snapshot.remaining + days_in(included) - days_in(taken) + days_of(walk.changes)
    if lots := _listed_lots(account, snapshot, period):
        walk.pot = _pot_of_lots(lots, snapshot, charges)
    elif snapshot.carried_over is not None:
        walk.pot = _pot_of_carried_days(account, snapshot, days_in(included), taken)
        _correct_what_was_carried(walk, snapshot, days_of(brought))
    else:
        if spared := _spared_from_lapsing(account, snapshot, taken):
            what = Text("Taken before it expired")
            kind: Kind = "paid" if account.pays_unused else "lapsed"
            walk.changes.append(Line(snapshot.as_of, what, spared, kind))
            held += spared
        walk.pot = _pot_as_worked_out(account, snapshot, held)
    walk.pot.lasting += held - walk.pot.total
    walk.lapse(snapshot.as_of)
    change = change_since(account, snapshot)
    if change and account.hrbot_is_the_record:
        walk.pot.lasting += change
        what = Text("Pro rata for new terms or a last day")
        walk.changes.append(Line(snapshot.as_of, what, change, "earned"))
    else:
        walk.left_out_change = change  # HR's figure stays as HR gave it.
    if snapshot.as_of == period.end:
        for grant in grants(account, period, snapshot):
            if grant.is_cut_short:  # Figures of the eve of a move do not have it yet.
                walk.grant(grant)
    for adjustment in account.adjustments:
        if adjustment.on == snapshot.as_of and adjustment.stamp > snapshot.stamp:
            walk.adjust(adjustment)
    walk.held[snapshot.as_of] = walk.pot.total
    return walk


def _correct_what_was_carried(walk: Walk, snapshot: Snapshot, days: Fraction) -> None:
    """HR's figures do not say that some carried days last longer than the rule's."""
    account = walk.account
    usual = expiry(account.employee, account.calendar, snapshot) or date.min
    if days < 0:
        walk.pot.spend(-days, walk.day)
    elif usual >= walk.day:
        walk.pot.add(days, usual)
    if snapshot.expires or not _carried_more_lately(account, snapshot):
        return
    own = opening(account.before(snapshot), snapshot.as_of)
    for expires, held in sorted(own.to(snapshot.as_of).pot.lots.items()) if own else ():
        if expires > usual:
            walk.pot.lots[expires] = held
            if usual in walk.pot.lots:
                walk.pot.lots[usual] = max(walk.pot.lots[usual] - held, ZERO)


def _carried_more_lately(account: Account, snapshot: Snapshot) -> bool:
    """Out of either of the last two years, as some such days last 18 months."""
    if not account.is_annual:
        return False
    eve = account.period(snapshot.as_of).start - DAY
    return any(lacking.carries_more(account, x) for x in (eve, account.period(eve).start - DAY))


def _listed_lots(account: Account, snapshot: Snapshot, period: Period) -> tuple[Lot, ...]:
    """For a type that no rule gives, an expiry date is for all that remains."""
    if snapshot.lots or snapshot.carried_over or not snapshot.expires:
        return snapshot.lots
    outlasts_the_period = not account.is_annual and snapshot.expires > period.end
    if account.kind.period == "lots" or (outlasts_the_period and not account.renews):
        return (Lot(snapshot.remaining or ZERO, snapshot.expires),)
    return ()


def _pot_of_lots(lots: tuple[Lot, ...], snapshot: Snapshot, charges: list[Charge]) -> Pot:
    pot = Pot()
    for lot in lots:
        pot.add(lot.days, lot.expires)
    if missing := max(pot.total - (snapshot.remaining or ZERO), ZERO):
        pot.spend(missing, snapshot.as_of)  # A corrected figure, with the lots as first listed.
    for charge in charges:
        is_taken = charge.is_approved and charge.day.on <= snapshot.as_of
        if snapshot.includes(charge.day) and not is_taken:
            pot.put_back(charge.days, charge.day.on)
        elif is_taken and not snapshot.includes(charge.day):
            pot.spend(charge.days, charge.day.on)
    return pot


def _pot_of_carried_days(
    account: Account, snapshot: Snapshot, included: Fraction, taken: list[Charge]
) -> Pot:
    """Carried-over days are spent first, but only by leave taken before they expire."""
    expires = expiry(account.employee, account.calendar, snapshot)
    carried = snapshot.carried_over
    if not carried or not expires:
        return Pot()
    if snapshot.used is not None:
        carried -= snapshot.used - included  # Leave whose dates are not known counts as early.
    elif snapshot.as_of > expires:
        return Pot()
    else:
        carried = min(carried, (snapshot.remaining or ZERO) + included)
    carried -= days_in([charge for charge in taken if charge.day.on <= expires])
    return Pot(lots={expires: max(carried, ZERO)})


def _pot_as_worked_out(account: Account, snapshot: Snapshot, held: Fraction) -> Pot:
    """HR's figure does not say which days expire, so they are those that were going to.

    If HR has fewer days than were worked out, the missing ones were spent, and so came first.
    """
    before = account.before(snapshot)
    if not _may_have_lots(before, snapshot, since=snapshot.as_of):
        return Pot()
    walk = opening(before, snapshot.as_of)
    if walk and walk.to(snapshot.as_of).is_known:
        pot = walk.pot
    else:
        pot = _pot_of_adjustments(before, snapshot.as_of)
    pot.spend(max(pot.total - held, ZERO), snapshot.as_of)
    return pot


def _spared_from_lapsing(account: Account, snapshot: Snapshot, taken: list[Charge]) -> Fraction:
    """Days that HR let lapse, not knowing of the leave that used them. They must not go twice."""
    if all(snapshot.includes(charge.day) for charge in taken):
        return ZERO
    period, before = account.period(snapshot.as_of), account.before(snapshot)
    if not _may_have_lots(before, snapshot, since=period.start):
        return ZERO

    def lapsed(leave: list[Leave]) -> Fraction:
        walk = opening(replace(before, leave=leave), snapshot.as_of)
        lapses = walk.to(snapshot.as_of).lapses if walk else []
        return sum((each.days for each in lapses if each.last_day in period), ZERO)

    as_hr_knew = []
    for leave in account.leave:
        days = tuple(day for day in leave.days if day.on not in period or snapshot.includes(day))
        as_hr_knew.append(replace(leave, days=days))
    return max(lapsed(as_hr_knew) - lapsed(account.leave), ZERO)


def _pot_of_adjustments(account: Account, until: date) -> Pot:
    """With no earlier figures, all that is known to expire is what HR added."""
    pot = Pot()
    dated = [each for each in account.adjustments if each.expires and each.expires >= until]
    if not dated:
        return pot
    for each in dated:
        days = account.in_todays_days(each.days, each.hours_a_day, each.on)
        if days > 0:
            pot.add(days, each.expires)
        elif each.expires in pot.lots:
            pot.remove(min(-days, pot.lots[each.expires]), each.expires)
    for charge in account.charges(Period(dated[0].on, until)):
        if charge.is_approved:
            pot.spend(charge.days, charge.day.on)
    return Pot(lots=pot.lots)


def _may_have_lots(before: Account, snapshot: Snapshot, *, since: date) -> bool:
    """Spares walking through the years, where nothing could expire from that date on."""
    dates = [each.expires for each in before.adjustments]
    dates += [each.expires for each in before.snapshots]
    dates += [lot.expires for each in before.snapshots for lot in each.lots]
    if before.is_annual:
        year = before.year(snapshot.as_of)
        dates.append(year.carried_until)
        for eve, deadline in before.paid_deadlines.items():
            dates += [before.year(eve).carried_until, deadline]
        if year.starts_with_a_move:
            dates.append(before.year(year.theirs.start - DAY).carried_until)
    has_a_date = any(day is not None and day >= since for day in dates)
    return has_a_date or _carried_more_lately(before, snapshot)
