"""How an outline of changes is printed."""

from collections.abc import Sequence

from bot.cli.common import note, printable
from bot.cli.hints import with_flags
from data.language.layout import showing
from data.language.outline import Outline
from data.language.words import Text, say

MOST_ROWS = 20


def print_outline(heading: Sequence[object], outline: Outline) -> None:
    """Its heading gives the counts. Warnings, and who will be told, go to standard error."""
    rows = outline.first_rows(MOST_ROWS)
    lines = [*heading, *outline.lines]
    if outline.leavers:
        lines.append(Text("Would be marked as having left: {names}", names=outline.leavers))
    for row in rows:
        person = str(row.person).removesuffix(f" ({row.employee_id})")
        lines.append(row._replace(person=f"{row.employee_id} {person}").line)
    if 0 < len(rows) < outline.all_rows:
        lines.append(showing(len(rows), of=outline.all_rows))
    for line in (*lines, *outline.notes):
        print(printable(say(line, "en")), flush=True)
    for warning in outline.warnings:
        note(f"Warning: {with_flags(warning) if isinstance(warning, Text) else warning}")
    for line in outline.told if outline.changes else ():
        note(line)
