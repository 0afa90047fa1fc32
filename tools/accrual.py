"""Leave that is earned bit by bit, for the model and for under its answer."""

from data.home.company import ANNUAL
from data.language.words import Text
from data.leave.balance.ledger import Ledger
from data.leave.requests.what_if import Earning

_EVERY = {
    "month": Text("each month"),
    "half_month": Text("twice a month"),
    "two_weeks": Text("every two weeks"),
}


def accrual_fields(ledger: Ledger, earning: Earning) -> dict[str, object]:
    return {
        "every": earning.rule.every,
        "days": earning.days,
        "hours": earning.days * ledger.office.hours_a_day,
        "cap_days": earning.rule.cap,
        "cap_reached_on": earning.cap_reached_on,
    }


def rate_line(ledger: Ledger, earning: Earning) -> Text:
    amount = ledger.show(ANNUAL, earning.days)
    return Text("You earn {n} {how_often}.", n=amount, how_often=_EVERY[earning.rule.every])


def cap_lines(ledger: Ledger, earning: Earning) -> list[Text]:
    if earning.rule.cap is None:
        return []
    cap, day = ledger.show(ANNUAL, earning.rule.cap), earning.cap_reached_on
    if day is None:
        return [Text("You stop earning while you hold {n}.", n=cap)]
    if day <= ledger.today:
        return [Text("You are at the cap of {n}, and earn no more until you take some.", n=cap)]
    return [Text("Unless you book more, you reach the cap of {n} on {day}.", n=cap, day=day)]
