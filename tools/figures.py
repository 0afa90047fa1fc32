"""Figures as code words them, for under an answer and for the Home tab."""

from datetime import date, timedelta
from fractions import Fraction

from data.home.company import ANNUAL
from data.home.records import Records
from data.language.words import Text, quantity, span
from data.leave.balance import Balance
from data.leave.balance.ledger import Ledger
from data.leave.balance.walk import Lapse
from data.leave.calendar import ENDLESS

SOON = timedelta(days=90)


def balance_line(ledger: Ledger, key: str, balance: Balance) -> Text:
    """With no word of whose it is, for a card that says so."""
    name: object = ledger.office.leave_type(key).names
    if balance.on != ledger.today:
        name = Text("{type} on {day}", type=name, day=balance.on)
    if ledger.office.is_unlimited(key):
        line = Text("{type}: unlimited", type=name)
    elif balance.remaining is not None:
        line = Text("{type}: {n} left", type=name, n=ledger.show(key, balance.remaining))
    else:
        line = Text("{type}: balance unknown", type=name)
    if details := _details(ledger, key, balance):
        line = Text("{line} ({details})", line=line, details=details)

    if balance.basis == "worked_out" and balance.source:
        return Text(
            "{line}. Worked out from HR's figures of {day}.", line=line, day=balance.source.as_of
        )
    if balance.basis == "worked_out" and not ledger.account(key).renews:
        return Text("{line}. Worked out from what HR has added.", line=line)
    if balance.basis == "worked_out":
        return Text("{line}. Worked out from the company's rules.", line=line)
    if balance.source:
        return Text("{line}. HR's figures as of {day}.", line=line, day=balance.source.as_of)
    if ledger.hrbot_is_the_record or ledger.office.is_unlimited(key):
        return Text("{line}.", line=line)
    if ledger.office.leave_type(key).period == "lots":
        return Text("{line}. I have no figures from HR for it.", line=line)
    return Text(
        "{line}. I have no figures from HR for {period}, so this leaves out carried-over days and "
        "any leave that I was not told of.",
        line=line,
        period=span(balance.period.start, balance.period.end),
    )


def yours(line: Text) -> Text:
    """Under an answer, so that the asker's figure cannot pass for a colleague's."""
    return Text("Your {line}", line=line)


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
    oldest = min((each.source.as_of for each in balances.values() if each.source), default=None)
    return notes + staleness(records, oldest, ledger.today)


def statement_lines(ledger: Ledger, key: str, balance: Balance) -> list[Text]:
    return [
        Text(
            "{day} · {what} · {amount}",
            amount=signed(ledger, key, line.days),
            what=line.what,
            day=line.on,
        )
        for line in balance.lines
    ]


def signed(ledger: Ledger, key: str, days: Fraction) -> Text:
    amount = ledger.show(key, abs(days))
    return Text("{sign}{amount}", sign="−" if days < 0 else "+", amount=amount)


def lapse_line(ledger: Ledger, key: str, lapse: Lapse) -> Text:
    name, days = ledger.office.leave_type(key).names, ledger.show(key, lapse.days)
    if ledger.account(key).pays_unused:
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


def _details(ledger: Ledger, key: str, balance: Balance) -> list[Text]:
    def show(days: Fraction) -> Text:
        return ledger.show(key, days)

    details = []
    if balance.total is not None:
        details.append(Text("{n} in total", n=show(balance.total)))
    elif balance.remaining is None and (given := ledger.allowance(key, balance.on)) is not None:
        details.append(Text("the rule gives {n}", n=show(given)))
    if balance.used is not None:
        details.append(Text("{n} used", n=show(balance.used)))
    elif balance.recorded:
        details.append(Text("{n} taken that I know of", n=show(balance.recorded)))
    if balance.booked:
        details.append(Text("{n} booked", n=show(balance.booked)))
    if balance.adjusted and balance.basis == "hr":
        details.append(Text("an adjustment of {n}", n=signed(ledger, key, balance.adjusted)))
    if balance.pending:
        details.append(Text("{n} awaiting a decision", n=show(balance.pending)))
    return details


def _is_worth_saying(lapse: Lapse, balance: Balance) -> bool:
    """In spring, nearly all of a year's leave is more than can be carried over."""
    return not lapse.at_the_turn or lapse.last_day - balance.on <= SOON


def _lapsed_line(ledger: Ledger, key: str, lapse: Lapse) -> Text:
    name, days = ledger.office.leave_type(key).names, ledger.show(key, lapse.days)
    if ledger.account(key).pays_unused:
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
                "{type}: HR's figures do not allow for a change of working days or of the "
                "last day. Pro rata, {n} would be left.",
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
    balance = ledger.balance(ANNUAL)
    lapses = list(balance.lapsing)
    if ledger.office.annual_leave.carry_over_days is None:
        # With no rule, none of the rest is known to outlast the year.
        rest = (balance.remaining or 0) - sum((lapse.days for lapse in lapses), Fraction())
        if rest > 0:
            lapses.append(Lapse(balance.period.end, rest))
    return [lapse for lapse in lapses if lapse.last_day <= ledger.today + SOON]
