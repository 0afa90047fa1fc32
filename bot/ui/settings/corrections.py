"""Offering HR the corrections to the rules that its home was set up with."""

from collections import defaultdict
from collections.abc import Iterator

from bot.ui.actions import Click, action
from bot.ui.cards import Button, Card, Change
from bot.ui.forms import Field, FieldRefusal, Form
from bot.ui.settings import figures, previews, type_figures
from bot.ui.settings.pages import Entries, Page, Proposal, office_form
from data import people
from data.home.company import Office
from data.home.records import Records
from data.language.words import Refusal, Text
from data.leave.calendar import add_months
from data.settings import changes, corrections

MOST_OFFERS = 5
MONTHS_BACK, MONTHS_AHEAD = 36, 12

_FOR_GOOD = Text("I will not offer these corrections again. You can still edit each leave type.")
_NOT_LOST = Text("Where a later balance falls, those days are paid or deferred, and never lost.")
_NOT_ADVICE = Text("These follow the law as of December 2026, but are not legal advice.")


def offices(records: Records) -> list[str]:
    try:
        text = changes.current_text(records)
    except Refusal:
        return []
    return [key for key in corrections.on_offer(records, text) if key in records.company.offices]


def offers(records: Records) -> list[Card]:
    return [offer(records, key) for key in offices(records)[:MOST_OFFERS]]


def offer(records: Records, key: str) -> Card:
    office = records.company.office(key)
    return Card(
        Text("{office}'s leave rules need correcting", office=office.names),
        [Text("Some that came with hrbot differ from the law. You see each change first.")],
        [
            Button("settings_correct", Text("See the corrections"), key, "primary"),
            Button("settings_keep_ours", Text("Keep ours"), key, warning=_FOR_GOOD),
        ],
        status="warning",
    )


@action(who=people.require_hr, lane=previews.LANE)
def settings_keep_ours(click: Click) -> Change:
    corrections.decline(click.records, click.actor, click.value)
    office = click.records.company.office(click.value)
    return Change(aside=Text("{office}'s rules stay as they are.", office=office.names))


def _form(records: Records, key: str) -> Form:
    start = Field(
        "start",
        Text("This applies from"),
        "date",
        initial=str(records.today(key)),
        hint=Text("Earlier leave, and leave years that had ended by then, stay as they were."),
    )
    about = Card(None, [Text("Next you see each change, and whose balances it moves.")])
    return office_form(Text("Corrections"), records.company.office(key).names, [start], about)


def _propose(entries: Entries) -> Proposal:
    records, key = entries.records, entries.subject
    old, today = records.company.office(key), records.today(key)
    start = entries.day("start") or today
    first, last = add_months(today, -MONTHS_BACK), add_months(today, MONTHS_AHEAD)
    if not first <= start <= last:
        why = Text("Please choose a day from {first} to {last}.", first=first, last=last)
        raise FieldRefusal("start", why)

    def describe(new: Records) -> list[Text]:
        applies = Text("{label}: {value}", label=Text("This applies from"), value=start)
        return [applies, *_differences(old, new.company.office(key)), _NOT_ADVICE]

    edits = corrections.edits(changes.current_text(records), key, start=start)
    return Proposal(
        title=Text("Correct {office}'s leave rules", office=old.names),
        edits=edits,
        describe=describe,
        notes=[_NOT_LOST] if any("ask_to_defer" in keys for keys in edits) else [],
    )


def _differences(old: Office, new: Office) -> Iterator[Text]:
    if new.annual_leave.ask_to_defer and not old.annual_leave.ask_to_defer:
        yield _item(Text("Annual leave"), figures.ASKS_TO_DEFER)
    kept = [key for key in new.leave_types if key in old.leave_types]
    shared = defaultdict(list)  # A rule that several types gain is said once.
    for key in kept:
        said = [str(line) for line in type_figures.rules(old, key)]
        gained = [line for line in type_figures.rules(new, key) if str(line) not in said]
        own = [line for line in gained if line not in type_figures.COMMON]
        for line in gained:
            if line not in own:
                shared[line].append(new.leave_types[key].names)
        before, after = _allowance(old, key), _allowance(new, key)
        if str(before) != str(after):
            own.insert(0, Text("{before} → {after}", before=before, after=after))
        if own:
            yield _item(new.leave_types[key].names, *own)
    for key, kind in new.leave_types.items():
        if key not in kept:
            yield _item(Text("New: {type}", type=kind.names), _allowance(new, key))
    yield from (_item(line, names) for line, names in shared.items())
    if any(old.leave_types[key].pay != new.leave_types[key].pay for key in kept):
        yield Text("• {line}", line=Text("The payroll file gets each type's share of pay"))


def _allowance(office: Office, key: str) -> Text:
    found = type_figures.allowance(office, key)
    if not found.note:
        return Text("{text}", text=found.value)
    return Text("{line} ({details})", line=found.value, details=found.note)


def _item(label: object, first: object, *others: object) -> Text:
    for other in others:
        first = Text("{one}; {other}", one=first, other=other)
    return Text("• {line}", line=Text("{label}: {value}", label=label, value=first))


previews.page_action("settings_correct", Page(form=_form, propose=_propose))
