"""How an outline of changes is laid out: as a card, with its button, and whole as a workbook."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import get_args

from bot.ui.cards import Button, Card, Fact, Table
from data.exports.spreadsheets import Sheet, write_sheets
from data.language.layout import showing, warning
from data.language.outline import MOST_NAMES, Outline, in_words
from data.language.words import Language, Text, capitalised, relisted, say

IN_THE_WORKBOOK = Text("The workbook that I sent has them all.")

_LABELS = {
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
    "people": Text("People it applies to"),
    "moved": Text("Balances that change"),
    "requests": Text("Requests that change"),
}
_HEADINGS = [Text("Person"), Text("Change"), Text("From"), Text("To")]


def with_changes(heading: Card, outline: Outline) -> Card:
    """For one that has been shortened. The card's own fields and lines come first."""
    warnings = list(outline.warnings)
    if outline.leavers:
        warnings.insert(0, Text("Leaving: {names}", names=outline.leavers))
    gap = [""] if warnings and outline.lines else []
    rows = [
        [person, {x: _capitalised(what, x) for x in get_args(Language)}, before, after]
        for person, what, before, after in outline.rows
    ]
    return replace(
        heading,
        fields=[*heading.fields, *(Fact(_LABELS[x], n) for x, n in outline.counts.items() if n)],
        lines=[*heading.lines, *map(warning, warnings), *gap, *outline.lines],
        table=Table(_HEADINGS, rows, "{0} · {1} · {2} → {3}") if rows else None,
        small_print=[*_what_is_left_out(outline), *outline.notes, *outline.told],
    )


def _what_is_left_out(outline: Outline) -> list[Text]:
    if 0 < len(outline.rows) < outline.all_rows:
        some = showing(len(outline.rows), of=outline.all_rows)
        both = Text("{text} {more}", text=some, more=IN_THE_WORKBOOK)
        return [both if outline.has_a_workbook else some]
    lists = Text("The workbook that I sent has the lists in full.")
    return [lists] if outline.has_a_workbook else []


def apply_button(action_id: str, value: int, outline: Outline) -> Button:
    label = Text("Apply {n} changes", n=outline.changes)
    if outline.changes <= 1:
        label = Text("Apply 1 change") if outline.changes else Text("Apply")
    return Button(action_id, label, value, "primary", warning=_before_applying(outline))


def _before_applying(outline: Outline) -> Text | None:
    """The button asks first if anyone would leave, or anything would go."""
    leaving = Text(
        "Leavers lose the use of hrbot after their last day: {names}.", names=outline.leavers
    )
    going = Text("This removes or shortens {n} records.", n=outline.losses)
    if outline.losses == 1:
        going = Text("This removes or shortens 1 record.")
    if outline.leavers and outline.losses:
        return Text("{text} {more}", text=going, more=leaving)
    if outline.leavers:
        return leaving
    return going if outline.losses else None


def with_a_workbook(
    whole: Outline, language: Language, today: date, *, rows: int
) -> tuple[Outline, bytes | None]:
    """Shortened for a card and, if that leaves anything out, all of it as a file."""
    short = whole.shortened(today, rows=rows)
    shown = [say(each, language) for each in _sentences(short)]
    in_full = [say(in_words(relisted(each, None)), language, today) for each in _sentences(whole)]
    if len(short.rows) == whole.all_rows and shown == in_full:
        return short, None
    changes = [
        [x.employee_id, x.person, _capitalised(x.what, language), x.before, x.after, x.days_more]
        for sort in (*whole.sorts, *whole.details)
        for x in sort.rows()
    ]
    headings = [Text("Employee ID"), *_HEADINGS, Text("Difference (days)")]
    notes = [row for each in (*_sentences(whole), *whole.told) for row in _note_rows(each)]
    sheets = [
        Sheet(Text("What would change"), headings, changes),
        Sheet(Text("Notes"), [Text("Note"), Text("Item")], notes),
    ]
    workbook = write_sheets([sheet for sheet in sheets if sheet.rows], language)
    return short.model_copy(update={"has_a_workbook": True}), workbook


def _sentences(outline: Outline) -> Sequence[object]:
    return [*outline.warnings, *outline.lines, *outline.notes]


def _note_rows(sentence: object) -> list[list[object]]:
    """A long list gets a row for each item: it can be filtered, and no cell would hold it."""
    whole = in_words(relisted(sentence, None))
    if isinstance(whole, Text):
        for name, value in whole.values.items():
            if isinstance(value, list) and len(value) > MOST_NAMES:
                without_it = Text(whole.template, **whole.values | {name: "…"})
                return [[without_it, each] for each in value]
    return [[whole, None]]


def _capitalised(value: object, language: Language) -> str:
    return capitalised(say(value, language))
