"""Accounting for all that a file holds: each column is read, plainly harmless, or shown to HR."""

import re
from collections.abc import Collection, Iterator
from itertools import islice

from data.imports.files import shapes
from data.imports.files.columns import has_sign, is_harmless, key, word
from data.imports.files.layout import UNNEEDED, unnamed
from data.imports.files.table import Table
from data.imports.questions import Asking, FileColumn, Question, meaning
from data.language.words import Text, in_each_language

MOST_EXAMPLES, LONGEST_EXAMPLE = 3, 24

_MONEY = re.compile(r"(?i)[$£€¥元]|(?<![a-z])(gbp|usd|eur|twd|ntd)(?![a-z])")
_TELLS_LITTLE = re.compile(
    r"""(?x) -?\d{1,3} ([.,] (?!\d{3}\b) \d+)? \D*  # A small amount: 52.000 may be a salary.
    | \D* 20[0-3]\d ([-/]\d\d(\d\d)?)? \D* | \d\d?:\d\d.*"""
)


def account_for(table: Table, *, taken: Collection[str]) -> Iterator[FileColumn]:
    """`taken` has the fields whose cells a reader took. Knowing a heading is not enough."""
    layout = table.layout
    for column, name in zip(layout.columns, layout.names, strict=True):
        heading = layout.headings[column.index]
        label = in_each_language(name if heading else _no_heading(column.index))
        if column.field in taken:
            yield FileColumn(name=name, label=label, field=column.field)
            continue
        cells = table.under(column.field) if column.field else layout.body.seen.get(column.index)
        if cells and not is_harmless(table.kind, heading) and key(name) not in layout.dismissed:
            # A known column stays known, as the next file may need it.
            dismissal = UNNEEDED if column.field else "ignore"
            examples = _examples(table, heading, cells)
            yield FileColumn(name=name, label=label, dismissal=dismissal, examples=examples)
        elif cells or heading:
            yield FileColumn(name=name, label=label)
    for name, what, some in _outside_the_table(table):
        if key(name) not in layout.dismissed:
            yield FileColumn(
                name=name,
                label=in_each_language(what),
                dismissal="ignore",
                examples=_examples(table, name, some),
                can_be_read=False,
            )


def warning_about(column: FileColumn) -> Text:
    """For a command line, where nobody can be asked."""
    why = Text('The column "{name}" is not read.', name=column.name)
    if not column.can_be_read:
        why = Text("{name} is not read.", name=column.label)
    question = Question(
        asks=Text("Does it matter?"),
        answers=(meaning(column.name, column.dismissal, Text("Leave it out")),),
        typed=("map", f"{column.name}=FIELD") if column.can_be_read else None,
    )
    return Asking(
        Text("{text} For example: {examples}.", text=why, examples=column.shown), question
    )


def notes_to_check(table: Table) -> Iterator[Text]:
    """A column of notes that did not matter in one file can say "half day" in the next."""
    layout = table.layout
    for column, name in zip(layout.columns, layout.names, strict=True):
        if table.kind == "leave" and key(name) in layout.dismissed and has_sign("note", name):
            cells = layout.body.seen.get(column.index, ())
            if telling := [cell for cell in cells if _would_change_leave(cell)]:
                yield Text(
                    'I do not read "{name}", but it says: {words}. Please check those rows.',
                    name=name,
                    words=telling[:MOST_EXAMPLES],
                )


def _would_change_leave(cell: str) -> bool:
    return shapes.is_part_word(cell) or word("request", cell) not in (None, "approved")


def _outside_the_table(table: Table) -> Iterator[tuple[str, Text, Collection[str]]]:
    for index, cells in table.layout.body.seen.items():
        if index >= len(table.layout.columns):
            yield unnamed(index), _no_heading(index), cells
    for name, first_row in table.layout.sheet.others.items():
        yield f"Sheet {name}", Text('The sheet "{name}"', name=name), first_row


def _no_heading(index: int) -> Text:
    return Text("Column {n} (no heading)", n=index + 1)


def _examples(table: Table, heading: str, cells: Collection[str]) -> tuple[str, ...]:
    """Enough to tell what a column holds. They are stored until HR answers, and a column that
    is not understood may hold anything."""
    may_say_why_one_is_ill = table.kind == "leave" and has_sign("note", heading)
    if may_say_why_one_is_ill or has_sign("private", heading):
        known = (shapes.is_request_status, shapes.is_part_word, shapes.is_amount, table.types.find)
        cells = [cell for cell in cells if any(fits(cell) for fits in known)]
    examples = tuple(dict.fromkeys(map(_masked, islice(cells, MOST_EXAMPLES))))
    return examples if len("".join(examples)) <= LONGEST_EXAMPLE else examples[:1]


def _masked(cell: str) -> str:
    """Only the shape of a long number or an address, such as a salary or a bank account."""
    text = re.sub(r"[^\s@]+@", "•••@", " ".join(cell[:200].split()))
    is_a_date = not re.search(r"\d{5}", text) and shapes.is_date(text)  # 45000 could be either.
    is_long = len(re.findall(r"\d", text)) > 3 and not is_a_date
    if _MONEY.search(text) or (is_long and not _TELLS_LITTLE.fullmatch(text)):
        text = text[0] + re.sub(r"\d", "•", text[1:])
    return text if len(text) <= LONGEST_EXAMPLE else f"{text[:LONGEST_EXAMPLE]}…"
