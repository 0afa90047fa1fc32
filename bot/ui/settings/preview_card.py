"""The card of a change to the settings: the words that are stored for it, and drawing them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from bot.ui.cards import Button, Card, Fact, Table
from bot.ui.drawing import card
from bot.ui.settings.pages import Proposal
from bot.ui.year_end import headcount
from data import people
from data.exports.spreadsheets import Sheet
from data.home.records import Records
from data.language.layout import showing, warning
from data.language.words import Text, listed
from data.people.employee import Employee
from data.settings import changes
from data.settings.changes import SettingsChange
from data.settings.effects import MOST_COMPARED, Effects
from data.settings.lines import Line, cells_of, line, of_part

MOST_ROWS = 12  # With more, a workbook has them all.
MOST_NAMES = 8

_HEADINGS = (Text("Person"), Text("Change"), Text("From"), Text("To"))


def summary(proposal: Proposal, described: Sequence[object]) -> list[Line]:
    lines = [line(proposal.title)]
    lines += [_field(each) if isinstance(each, Fact) else line(each) for each in described]
    lines += [line(note, part="note") for note in proposal.notes]
    if proposal.deed:
        lines.append(line(proposal.deed, part="danger" if proposal.destroys else "button"))
    return lines


def effect_lines(found: Effects, told: Sequence[Text], today: date) -> list[Line]:
    lines = [_field(count) for count in _counts(found)]
    for each in found.each[:MOST_ROWS]:
        cells = (each.person.name, each.what, each.before, each.after)
        lines.append(line(*cells, part="row", today=today))
    if len(found.people) > MOST_COMPARED:
        lines.append(
            line(Text("I compared the balances of the first {n} people.", n=MOST_COMPARED))
        )
    elif not found.each:
        lines.append(line(Text("No balance or booked leave changes.")))
    if n := len(found.balances):
        one, more = Text("Save and change 1 balance"), Text("Save and change {n} balances", n=n)
        lines.append(line(one if n == 1 else more, part="button"))
    return lines + [line(each, part="small print") for each in [*_small_print(found), *told]]


def _counts(found: Effects) -> Iterator[Fact]:
    if found.people:
        yield Fact(Text("Applies to"), headcount(len(found.people)))
    if found.balances:
        yield Fact(Text("Balances that change"), len(found.balances))
    if found.leave:
        yield Fact(Text("Requests that change"), len(found.leave))


def _small_print(found: Effects) -> Iterator[Text]:
    if len(found.each) > MOST_ROWS:
        some = showing(MOST_ROWS, of=len(found.each))
        yield Text("{some} The file that I sent you has them all.", some=some)
    if found.balances:
        yield Text("Balances are after booked leave")
    elif found.people:
        names = listed([person.name for person in found.people], MOST_NAMES)
        yield Text("{label}: {value}", label=Text("Applies to"), value=names)


def sheet(found: Effects) -> Sheet:
    rows = [
        [x.person.employee_id, x.person.name, x.what, x.before, x.after, x.days_more]
        for x in found.each
    ]
    headings = [Text("Employee ID"), *_HEADINGS, Text("Difference (days)")]
    return Sheet(Text("What would change"), headings, rows)


@card("settings")
def settings_card(records: Records, change_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    change = changes.get(records, change_id)
    heading, *lines = change.summary
    title, what_changes = Text("{text}", text=heading), of_part(lines, None)
    if changes.is_open(records, change):
        return _preview(change, title, [*lines, *change.effects])
    if change.status in ("preview", "discarded"):
        return Card(title, status="ended", details=[Text("Not saved")])
    author = people.find(records, change.author)
    name = author.name if author else change.author
    if change.status == "undone":
        undone = Text("Undone by {name}", name=name)
        return Card(title, status="ended", details=[undone], small_print=what_changes)
    asks = Text("The settings go back to how they were, and balances and leave follow them.")
    undo = Button("settings_undo", Text("Undo"), change.id, warning=asks)
    saved = Text("Saved by {name}", name=name)
    return Card(title, what_changes, [undo], status="done", details=[saved])


def _preview(change: SettingsChange, title: Text, lines: Sequence[Line]) -> Card:
    save = Button("settings_save", Text("Save changes"), change.id, "primary")
    for label in of_part(lines, "button"):
        save = replace(save, label=Text("{text}", text=label))
    for label in of_part(lines, "danger"):
        save = replace(save, label=Text("{text}", text=label), style="danger")
    rows = [cells_of(each) for each in of_part(lines, "row")]
    return Card(
        title,
        [*of_part(lines, None), *map(warning, of_part(lines, "note"))],
        [save, Button("settings_discard", Text("Discard"), change.id)],
        status="draft",
        details=[Text("Not saved yet")],
        fields=[Fact(*cells_of(each)) for each in of_part(lines, "field")],
        table=Table(_HEADINGS, rows, "{0} · {1}: {2} → {3}") if rows else None,
        small_print=of_part(lines, "small print"),
    )


def _field(fact: Fact) -> Line:
    return line(fact.label, fact.value, fact.after, fact.note, part="field")
