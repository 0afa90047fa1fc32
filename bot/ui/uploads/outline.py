"""How a file's or a sync's changes are laid out, and the button that applies them."""

from collections.abc import Mapping
from dataclasses import replace

from bot.ui.cards import Button, Card, Fact, Table
from data.language.layout import showing, warning
from data.language.outline import Count, Outline
from data.language.words import Text

_LABELS: Mapping[Count, Text] = {
    "added": Text("To add"),
    "changed": Text("To change"),
    "removed": Text("To remove"),
    "unchanged": Text("Unchanged"),
    "joining": Text("New people"),
    "updated": Text("People with changes"),
    "leaving": Text("People leaving"),
    "balances": Text("Balances to update"),
    "booked": Text("Leave to add"),
    "unbooked": Text("Leave to remove"),
    "sent": Text("Requests to send there"),
}
_HEADINGS = [Text("Person"), Text("Change"), Text("From"), Text("To")]


def with_changes(heading: Card, outline: Outline) -> Card:
    """The card's own lines come first, and its small print last."""
    warnings: list[object] = [*outline.warnings]
    if outline.leavers:
        warnings.insert(0, Text("Leaving: {names}", names=outline.leavers))
    cut = []
    if 0 < len(outline.rows) < outline.all_rows:
        cut.append(showing(len(outline.rows), of=outline.all_rows))
    return replace(
        heading,
        fields=[Fact(_LABELS[count], n) for count, n in outline.counts.items() if n],
        lines=[*heading.lines, *map(warning, warnings), *outline.lines],
        table=Table(_HEADINGS, outline.rows, "{0} · {1}: {2} → {3}") if outline.rows else None,
        small_print=[*cut, *outline.notes, *heading.small_print],
    )


def apply_button(action_id: str, value: int, outline: Outline) -> Button:
    """It asks first if anyone would leave, or anything would go."""
    label = Text("Apply {n} changes", n=outline.changes)
    if outline.changes <= 1:
        label = Text("Apply 1 change") if outline.changes else Text("Apply")
    leaving = Text(
        "Leavers lose the use of hrbot after their last day: {names}.", names=outline.leavers
    )
    going = Text("This removes or shortens {n} records.", n=outline.losses)
    if outline.losses == 1:
        going = Text("This removes or shortens 1 record.")
    question = leaving if outline.leavers else going if outline.losses else None
    if outline.leavers and outline.losses:
        question = Text("{text} {more}", text=going, more=leaving)
    return Button(action_id, label, value, "primary", warning=question)
