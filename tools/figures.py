"""Figures as code words them, for under an answer and for the Home tab."""

from datetime import date
from fractions import Fraction

from data.home.records import Records
from data.language.words import Text, quantity, span
from data.leave.balance import Balance
from data.leave.ledger import Ledger


def balance_line(ledger: Ledger, key: str, balance: Balance) -> Text:
    name = ledger.office.leave_type(key).names

    def show(days: Fraction | None) -> Text | None:
        return None if days is None else ledger.show(key, days)

    parts = []
    if balance.total is not None:
        parts.append(Text("{n} in total", n=show(balance.total)))
    if balance.used is not None:
        parts.append(Text("{n} used", n=show(balance.used)))
    elif balance.recorded:
        parts.append(Text("{n} taken that I know of", n=show(balance.recorded)))
    if balance.booked:
        parts.append(Text("{n} booked", n=show(balance.booked)))
    if balance.pending:
        parts.append(Text("{n} awaiting a decision", n=show(balance.pending)))
    allowance = ledger.allowance(key, ledger.today)
    if ledger.is_unlimited(key):
        line = Text("{type}: unlimited", type=name)
    elif balance.remaining is not None:
        line = Text("{type}: {n} left", type=name, n=show(balance.remaining))
    else:
        line = Text("{type}: balance unknown", type=name)
        if allowance is not None and balance.total is None:
            parts.insert(0, Text("the rule gives {n}", n=show(allowance)))
    if parts:
        line = Text("{line} ({details})", line=line, details=parts)
    if balance.snapshot:
        return Text("{line}. HR's figures as of {day}.", line=line, day=balance.snapshot.as_of)
    return Text(
        "{line}. I have no figures from HR for {period}, so this leaves out carried-over days and "
        "any leave that I was not told of.",
        line=line,
        period=span(balance.period.start, balance.period.end),
    )


def balance_notes(records: Records, ledger: Ledger, balances: dict[str, Balance]) -> list[Text]:
    notes = []
    for key, balance in balances.items():
        name, expires = (
            ledger.office.leave_type(key).names,
            balance.snapshot and balance.snapshot.expires,
        )
        if balance.expiring:
            days = ledger.show(key, balance.expiring)
            notes.append(
                Text(
                    "{type}: {n} carried over must be used by {day}.",
                    type=name,
                    n=days,
                    day=expires,
                )
            )
        if balance.lapsed:
            days = ledger.show(key, balance.lapsed)
            notes.append(
                Text("{type}: {n} carried over ran out on {day}.", type=name, n=days, day=expires)
            )
    oldest = min((b.snapshot.as_of for b in balances.values() if b.snapshot), default=None)
    return notes + staleness(records, oldest, ledger.today)


def staleness(records: Records, as_of: date | None, today: date) -> list[Text]:
    if as_of is None or (today - as_of).days <= records.company.data.stale_after_days:
        return []
    age = quantity((today - as_of).days)
    return [Text("HR's data is {age} old, so it may be out of date.", age=age)]
