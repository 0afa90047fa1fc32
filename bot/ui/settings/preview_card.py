"""The card of a change to the settings: the words that are stored for it, and drawing them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ui.cards import Button, Card, Fact
from bot.ui.drawing import card
from bot.ui.outline import with_changes
from bot.ui.settings.pages import Proposal
from data import people
from data.home.records import Records
from data.language.layout import warning
from data.language.outline import Outline, Sort
from data.language.words import Text, in_each_language, listed
from data.people.employee import Employee
from data.settings import changes
from data.settings.changes import SettingsChange
from data.settings.effects import MOST_COMPARED, Effects
from data.settings.lines import Line, cells_of, line, of_part

MOST_NAMES = 8


def summary(proposal: Proposal, described: Sequence[object]) -> list[Line]:
    lines = [line(proposal.title)]
    lines += [_field(each) if isinstance(each, Fact) else line(each) for each in described]
    lines += [line(note, part="note") for note in proposal.notes]
    if proposal.deed:
        lines.append(line(proposal.deed, part="danger" if proposal.destroys else "button"))
    return lines


def outline_of(found: Effects, told: Sequence[Text]) -> Outline:
    lines, notes = [], []
    if len(found.people) > MOST_COMPARED:
        lines.append(Text("I compared the balances of the first {n} people.", n=MOST_COMPARED))
    elif not (found.leave or found.balances):
        lines.append(Text("No balance or booked leave changes."))
    if found.balances:
        notes.append(Text("Balances are after booked leave"))
    elif found.people:
        # Said now, as the rest of the names are not worth a workbook.
        names = in_each_language(listed([person.name for person in found.people], MOST_NAMES))
        notes.append(Text("{label}: {value}", label=Text("Applies to"), value=names))
    n = len({row.employee_id for row in found.balances if (row.days_more or 0) < 0})
    one = Text("1 person would have less leave.")
    less = one if n == 1 else Text("{n} people would have less leave.", n=n)
    return Outline(
        counts={
            "people": len(found.people),
            "moved": len(found.balances),
            "requests": len(found.leave),
        },
        warnings=[less] if n else [],
        lines=lines,
        notes=notes,
        told=told,
        sorts=[Sort(found.leave), Sort(found.balances)],
        all_rows=len(found.leave) + len(found.balances),
    )


@card("settings")
def settings_card(records: Records, change_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    change = changes.get(records, change_id)
    heading, *lines = change.summary
    title, what_changes = Text("{text}", text=heading), of_part(lines, None)
    if changes.is_open(records, change):
        return _preview(change, title, lines)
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
    if n := change.outline.counts.get("moved"):
        one, more = Text("Save and change 1 balance"), Text("Save and change {n} balances", n=n)
        save = replace(save, label=one if n == 1 else more)
    for label in of_part(lines, "danger"):
        save = replace(save, label=Text("{text}", text=label), style="danger")
    heading = Card(
        title,
        [*of_part(lines, None), *map(warning, of_part(lines, "note"))],
        [save, Button("settings_discard", Text("Discard"), change.id)],
        status="draft",
        details=[Text("Not saved yet")],
        fields=[Fact(*cells_of(each)) for each in of_part(lines, "field")],
    )
    return with_changes(heading, change.outline)


def _field(fact: Fact) -> Line:
    return line(fact.label, fact.value, fact.after, fact.note, part="field")
