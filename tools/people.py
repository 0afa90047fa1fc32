"""Colleagues whom the asker has named."""

from data.language.words import Refusal, Text
from data.people import look_ups
from data.people.employee import Employee
from tools.cards import NewSubject
from tools.registry import Caller, Result, tool


@tool(
    examples=[
        "what has @x got left",
        "show me @x",
        "look up @x",
        "@x 還剩幾天特休",
        "查看 @x 的資料",
    ]
)
def show_people(caller: Caller) -> Result:
    """Put a card under your answer for each colleague whom this message mentions with @, or direct
    report whom it names, if the asker may see them: their balances and leave. Its buttons show HR
    the statement, record and overtime, and change a record or a balance. You are not told what a
    card says, so give no figure."""
    meant = dict.fromkeys([*caller.mentioned, *reports_named(caller)])
    if not meant:
        raise Refusal(
            "Mention the colleague with @ in your message. "
            "If they are not in Slack, HR and their manager can look them up from my Home tab."
        )
    shown, not_shown, cards = [], [], []
    for person in meant:
        if look_up := look_ups.allowed(caller.records, caller.employee, person):
            shown.append(person.name)
            cards.append(NewSubject(kind="person", value=look_up, store=look_ups.keep))
        else:
            not_shown.append(person.name)
    refused = Text("Only HR and their own manager can look up {names}.", names=not_shown)
    if not shown:
        raise Refusal("{text}", text=refused)
    data = {"cards_shown_for": shown, "not_allowed": not_shown}
    return Result(data, [refused] if not_shown else [], cards=cards)


def reports_named(caller: Caller) -> list[Employee]:
    """Each direct report whom a name with no @ fits alone."""
    return [report for name in caller.bare_names if (report := name.report_of(caller.employee))]
