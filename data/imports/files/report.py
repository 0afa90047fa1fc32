"""Saying how an export was read, for its preview."""

from data.imports.fields import field_name
from data.imports.files.columns import key
from data.imports.files.table import Lists, Table
from data.language.words import Text, listed


def preview(table: Table) -> list[Text]:
    """How it was read, in the names that a command line's options take."""
    read = [
        f"{column.header} → {column.field}" if column.header != column.field else column.field
        for field, column in table.columns.items()
        if field in table.taken
    ]
    used = [f"{text}={meaning}" for text, meaning in table.layout.remembered.items()]
    how = table.layout.sheet.description
    return [
        Text("{name}: {how}, {rows}.", name=table.name, how=how, rows=_count(table)),
        Text("Columns: {names}", names=read),
        *_left_out(table, remembered=used),
    ]


def notes(table: Table) -> list[Text]:
    """How it was read, in HR's words."""
    read, sheet = Text("Read {rows}.", rows=_count(table)), table.layout.sheet
    if sheet.is_one_of_several:
        read = Text("Read {rows} from {sheet}.", rows=_count(table), sheet=sheet.description)
    # The columns among them are named as ignored, or beside their meaning.
    words = [text for text in table.layout.remembered if key(text) in table.layout.about_values]
    lines = [read, *_left_out(table, remembered=words)]
    renamed = [
        Text("{before} → {after}", before=column.header, after=_in_words(table, column.field))
        for field, column in table.columns.items()
        if field in table.taken and (column.is_guess or table.layout.is_mapped(column))
    ]
    if renamed:
        lines.append(Text("Columns: {names}", names=renamed))
    return lines


def _in_words(table: Table, field: str) -> object:
    leave_type = table.types.names.get(field.rpartition(".")[0])
    name = field_name(field)
    return Text("{line} ({details})", line=name, details=leave_type) if leave_type else name


def _count(table: Table) -> Text:
    return Text("1 row") if len(table.rows) == 1 else Text("{n} rows", n=len(table.rows))


def _left_out(table: Table, *, remembered: list[str]) -> list[Text]:
    lines = []
    ignored = [x.header for x in table.layout.columns if x.header and x.field not in table.taken]
    if ignored:
        lines.append(Text("Ignored, and not stored: {names}", names=listed(ignored, 40)))
    if remembered:
        lines.append(Text("Remembered for these headers: {names}", names=remembered))
    if table.layout.body.skipped:
        rows = listed(sorted(table.layout.body.skipped))
        lines.append(Text("Skipped as totals or notes: row {rows}", rows=rows))
    return [*lines, *_lists(table.noted, 50)]


def doubts(table: Table) -> list[Text]:
    return [*table.warnings, *_lists(table.doubted, 12)]


def _lists(items: Lists, most: int) -> list[Text]:
    return [
        Text("{why} {names}", why=heading, names=listed(list(under.values()), most))
        for heading, under in items.items()
    ]
