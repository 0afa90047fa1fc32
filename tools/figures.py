"""Figures as code words them, for an answer, the Home tab and a person's card."""

from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction

from data.home.company import ANNUAL
from data.home.records import Records
from data.language.layout import Fact, Table
from data.language.words import Text, in_a_sentence, quantity, span
from data.leave.balance import Balance
from data.leave.balance.ledger import Ledger
from data.leave.balance.walk import Lapse
from data.leave.calendar import ENDLESS
from data.leave.requests import discretion
from tools.panels import Panel, as_a_line

SOON = timedelta(days=90)


def balance_panel(
    records: Records, ledger: Ledger, balances: dict[str, Balance], *, is_own: bool = True
) -> Panel:
    return Panel(
        fields=[balance_fact(ledger, key, each, is_own=is_own) for key, each in balances.items()],
        notes=balance_notes(records, ledger, balances),
        small_print=_small_print(ledger, balances),
    )


def askers_panel(records: Records, ledger: Ledger, balances: dict[str, Balance]) -> Panel:
    panel = balance_panel(records, ledger, balances)
    labels = [_dated(yours(ledger, key), ledger, each) for key, each in balances.items()]
    fields = [replace(fact, label=x) for fact, x in zip(panel.fields, labels, strict=True)]
    return replace(panel, fields=fields)


def balance_fact(ledger: Ledger, key: str, balance: Balance, *, is_own: bool = True) -> Fact:
    name = _dated(ledger.office.leave_type(key).names, ledger, balance)
    if balance.remaining is None:
        return _without_a_balance(ledger, key, balance, name)
    if key not in ledger.office_on(balance.on).leave_types and balance.remaining > 0:
        owed = Text("{n} owed", n=ledger.show(key, balance.remaining))
        return Fact(name, owed, note=Text("From an earlier office. HR will settle it."))
    total = _of_total(ledger, key, balance.total) if balance.total else ""
    fact = Fact(name, _left(ledger, key, balance.remaining), total)
    if balance.usable is not None and balance.usable < balance.remaining:
        most = ledger.show(key, max(balance.usable, Fraction()))
        return replace(
            fact,
            note=Text("Only {n} of it can be used {when}", n=most, when=_when(ledger, balance)),
        )
    if not balance.pending:
        return fact
    charges = ledger.account(key).charges(balance.period)
    waiting = {x.leave.id: x.leave for x in charges if x.leave.status == "pending"}
    if any(leave.amends for leave in waiting.values()):  # A change also gives days back.
        return replace(fact, note=_awaiting(ledger, key, balance))
    after = balance.remaining - balance.pending
    amount = ledger.show(key, after) if after >= 0 else _left(ledger, key, after)
    if not is_own:
        return replace(fact, note=Text("{n} if what they asked for is approved", n=amount))
    if len(waiting) > 1:
        return replace(fact, note=Text("{n} if your requests are approved", n=amount))
    return replace(fact, note=Text("{n} if your request is approved", n=amount))


def balance_line(ledger: Ledger, key: str, balance: Balance) -> Text:
    """A balance where there is room only for a sentence, with no word of whose it is."""
    fact = balance_fact(ledger, key, balance)
    line = as_a_line(fact)
    if balance.remaining is None:
        details = [fact.note] if fact.note else []
    else:
        details = [_awaiting(ledger, key, balance)] if balance.pending else []
    details = [*_breakdown(ledger, key, balance), *details, *_source(ledger, key, balance)]
    return Text("{line} ({details})", line=line, details=details) if details else line


def statement(ledger: Ledger, key: str, balance: Balance, *, most: int = 40) -> Table | None:
    """The lines that add up to a balance, with what each leaves. None if there are none."""
    rows: list[list[object]] = []
    left = Fraction()
    for place, line in enumerate(balance.lines, start=1 - len(balance.lines)):
        left += line.days
        if place > -most:
            rows.append(
                [line.on, line.what, signed(ledger, key, line.days), ledger.show(key, left)]
            )
        elif place == -most:
            together = Text("Earlier lines together")
            rows.append([line.on, together, signed(ledger, key, left), ledger.show(key, left)])
    headings = [Text("Date"), Text("Item"), Text("Amount"), Text("Balance")]
    return Table(headings, rows, as_a_line="{0} · {1} · {2} → {3}") if rows else None


def yours(ledger: Ledger, key: str) -> Text:
    """Under an answer, so that the asker's figure cannot pass for a colleague's."""
    return Text("Your {type}", type=in_a_sentence(ledger.office.leave_type(key).names))


def balance_notes(records: Records, ledger: Ledger, balances: dict[str, Balance]) -> list[Text]:
    notes = []
    for key, balance in balances.items():
        notes += [
            lapse_line(ledger, key, lapse)
            for lapse in balance.lapsing
            if _is_worth_saying(lapse, balance)
        ]
        for lapse in balance.lapsed:
            explains_the_total = lapse.last_day in balance.period and balance.period != ENDLESS
            if lapse.last_day >= ledger.today:  # In a forecast, there is still time.
                notes.append(lapse_line(ledger, key, lapse))
            elif explains_the_total or balance.on - lapse.last_day <= SOON:
                notes.append(_lapsed_line(ledger, key, lapse))
        notes += _left_out(ledger, key, balance) + _still_to_earn(ledger, key, balance)
        notes += _after_new_terms(ledger, key, balance)
    oldest = min((each.source.as_of for each in balances.values() if each.source), default=None)
    return notes + staleness(records, oldest, ledger.today)


def signed(ledger: Ledger, key: str, days: Fraction) -> Text:
    amount = ledger.show(key, abs(days))
    return Text("{sign}{amount}", sign="−" if days < 0 else "+", amount=amount)


def lapse_line(ledger: Ledger, key: str, lapse: Lapse) -> Text:
    name, days = ledger.office.leave_type(key).names, ledger.show(key, lapse.days)
    if lapse.is_paid:
        return Text(
            "{type}: {n} will be paid if not used by {day}.", type=name, n=days, day=lapse.last_day
        )
    if lapse.at_the_turn:
        return Text(
            "{type}: {n} cannot be carried over, and must be used by {day}.",
            type=name,
            n=days,
            day=lapse.last_day,
        )
    if lapse.was_carried_over:
        return Text(
            "{type}: {n} carried over must be used by {day}.", type=name, n=days, day=lapse.last_day
        )
    return Text("{type}: {n} must be used by {day}.", type=name, n=days, day=lapse.last_day)


def _dated(name: object, ledger: Ledger, balance: Balance) -> object:
    if balance.on == ledger.today:
        return name
    return Text("{type} on {day}", type=name, day=balance.on)


def _left(ledger: Ledger, key: str, days: Fraction) -> Text:
    if days < 0:
        return Text("{n} overdrawn", n=ledger.show(key, -days))
    return Text("{n} left", n=ledger.show(key, days))


def _of_total(ledger: Ledger, key: str, total: Fraction) -> Text:
    if ledger.account(key).is_taken_by_the_hour:
        return Text("of {amount}", amount=ledger.show(key, total))
    return Text("of {days}", days=total)


def _awaiting(ledger: Ledger, key: str, balance: Balance) -> Text:
    return Text("{n} awaiting a decision", n=ledger.show(key, balance.pending))


def _without_a_balance(ledger: Ledger, key: str, balance: Balance, name: object) -> Fact:
    """What is known instead: the limit, if there is one, and what has been taken."""
    kind, when = ledger.office.leave_type(key), _when(ledger, balance)
    limit = ledger.allowance(key, balance.on) if balance.total is None else balance.total
    used = balance.recorded if balance.used is None else balance.used
    amount = ledger.show(key, used)
    is_complete = balance.used is not None or ledger.hrbot_is_the_record
    if is_complete:
        taken = Text("{n} used", n=amount)
    elif used:
        taken = Text("{n} taken that I know of", n=amount)
    else:
        taken = Text("I have no record of any taken")

    if ledger.office.is_unlimited(key):
        return Fact(name, Text("Unlimited"), note=taken)
    if limit is None and kind.period == "lots":
        return Fact(name, Text("Balance unknown"), note=taken)
    if limit is None and is_complete:
        return Fact(name, amount, Text("taken {when}", when=when))
    if limit is None and used:
        return Fact(name, amount, Text("taken {when}, that I know of", when=when))
    if limit is None:
        return Fact(name, Text("None on record {when}", when=when))
    if kind.period in ("request", "event"):
        when = Text("each time")
    allowed = Text("Up to {n} {when}", n=ledger.show(key, limit), when=when)
    if key == ANNUAL:  # In bold, the entitlement would pass for what is left.
        note = Text("{line}. {more}", line=allowed, more=taken)
        return Fact(name, Text("Balance unknown"), note=note)
    return Fact(name, allowed, note=taken)


def _when(ledger: Ledger, balance: Balance) -> Text:
    start, end = balance.period.start, balance.period.end
    if ledger.today not in balance.period:
        return Text("in {period}", period=span(start, end))
    if start.year != end.year:
        return Text("this leave year")
    return Text("this month") if start.month == end.month else Text("this year")


def _small_print(ledger: Ledger, balances: dict[str, Balance]) -> list[Text]:
    """With several types, a part names its type, unless it is true of them all."""
    sources = {key: _source(ledger, key, each) for key, each in balances.items()}
    is_shared = len({tuple(map(str, each)) for each in sources.values()}) == 1
    parts = []
    for key, balance in balances.items():
        details = _breakdown(ledger, key, balance) + ([] if is_shared else sources[key])
        if details and len(balances) > 1:
            details = [Text("{name}: {why}", name=ledger.office.leave_type(key).names, why=details)]
        parts += details
    return [*parts, *next(iter(sources.values()))] if is_shared else parts


def _breakdown(ledger: Ledger, key: str, balance: Balance) -> list[Text]:
    """What the balance's field does not say."""
    details, kind = [], ledger.office.leave_type(key)
    if kind.has_windows and balance.remaining is not None and (balance.used or balance.booked):
        details.append(Text("for {dates}", dates=span(balance.period.start, balance.period.end)))
    if balance.used and balance.remaining is not None:
        details.append(Text("{n} used", n=ledger.show(key, balance.used)))
    if balance.booked:
        details.append(Text("{n} booked", n=ledger.show(key, balance.booked)))
    if balance.adjusted and balance.basis == "hr":
        details.append(Text("an adjustment of {n}", n=signed(ledger, key, balance.adjusted)))
    if balance.pending and balance.remaining is None:
        details.append(_awaiting(ledger, key, balance))
    return details


def _source(ledger: Ledger, key: str, balance: Balance) -> list[Text]:
    if balance.basis and ledger.office.leave_type(key).has_windows:
        return [Text("worked out from the leave that I know of")]
    if balance.basis == "worked_out" and balance.source:
        return [Text("worked out from HR's figures of {day}", day=balance.source.as_of)]
    if balance.basis == "worked_out" and not ledger.account(key).renews:
        return [Text("worked out from what HR has added")]
    if balance.basis == "worked_out":
        return [Text("worked out from the company's rules")]
    if balance.source:
        return [Text("HR's figures as of {day}", day=balance.source.as_of)]
    if ledger.hrbot_is_the_record or ledger.office.is_unlimited(key):
        return []
    if key == ANNUAL:
        return [Text("no figures from HR, so days carried over are not counted")]
    return [Text("no figures from HR")]


def _is_worth_saying(lapse: Lapse, balance: Balance) -> bool:
    """In spring, nearly all of a year's leave is more than can be carried over."""
    return not lapse.at_the_turn or lapse.last_day - balance.on <= SOON


def _lapsed_line(ledger: Ledger, key: str, lapse: Lapse) -> Text:
    name, days = ledger.office.leave_type(key).names, ledger.show(key, lapse.days)
    if lapse.is_paid:
        return Text(
            "{type}: {n} not used by {day} are to be paid.", type=name, n=days, day=lapse.last_day
        )
    if lapse.was_carried_over:
        return Text(
            "{type}: {n} carried over ran out on {day}.", type=name, n=days, day=lapse.last_day
        )
    return Text("{type}: {n} ran out on {day}.", type=name, n=days, day=lapse.last_day)


def _still_to_earn(ledger: Ledger, key: str, balance: Balance) -> list[Text]:
    day = ledger.earned_by(key, balance.on)
    later = ledger.balance(key, day).remaining if day > balance.on else None
    if later is None or later == balance.remaining:
        return []
    name, days = ledger.office.leave_type(key).names, ledger.show(key, later)
    return [
        Text(
            "{type}: with what is earned by the last booked day, {day}, {n} will be left.",
            type=name,
            day=day,
            n=days,
        )
    ]


def _after_new_terms(ledger: Ledger, key: str, balance: Balance) -> list[Text]:
    """A move or a new allowance counts from its own day, but is worth knowing of before."""
    known = len(ledger.as_it_stood_on(balance.on).calendar.terms)
    coming = [each.since for each in ledger.calendar.terms[known:] if each.since in balance.period]
    if key != ANNUAL or not coming or balance.on < ledger.today:
        return []
    later = ledger.balance(key, coming[0]).remaining_pro_rata
    if later is None or later == balance.remaining:
        return []
    name, left = ledger.office.leave_type(key).names, _left(ledger, key, later)
    return [Text("{type}, on the new terms from {day}: {n}.", type=name, day=coming[0], n=left)]


def _left_out(ledger: Ledger, key: str, balance: Balance) -> list[Text]:
    name, notes = ledger.office.leave_type(key).names, []
    if balance.left_out_carry_over:
        notes.append(
            Text(
                "{type}: days carried over from last year are not counted, "
                "as HR has not set a rule for them yet.",
                type=name,
            )
        )
    if balance.left_out_change and balance.remaining_pro_rata is not None:
        notes.append(
            Text(
                "{type}: HR's figures do not allow for a change of working days, office, "
                "allowance or last day. Pro rata, {n} would be left.",
                type=name,
                n=ledger.show(key, balance.remaining_pro_rata),
            )
        )
    return notes


def staleness(records: Records, as_of: date | None, today: date) -> list[Text]:
    if not records.company.has_an_hr_system:
        return []
    if as_of is None or (today - as_of).days <= records.company.data.stale_after_days:
        return []
    age = quantity((today - as_of).days)
    return [Text("HR's data is {age} old, so it may be out of date.", age=age)]


def about_to_expire(ledger: Ledger) -> list[Lapse]:
    """Annual leave that will soon be lost, as a manager is told of it."""
    balance = discretion.of_a_balance(ledger, ledger.balance(ANNUAL))
    lapses = list(balance.lapsing)
    if ledger.office.annual_leave.carry_over_days is None:
        # With no rule, none of the rest is known to outlast the year.
        rest = (balance.remaining or 0) - sum((lapse.days for lapse in lapses), Fraction())
        if rest > 0:
            lapses.append(Lapse(balance.period.end, rest, ledger.office.annual_leave.pays))
    return [lapse for lapse in lapses if lapse.last_day <= ledger.today + SOON]
