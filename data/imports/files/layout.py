"""Settling what each column of an export holds, and reading its rows."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from data.home.records import Records
from data.imports.files.choices import Choices, Kind, pairs
from data.imports.files.columns import Column, Headers, fields, key
from data.imports.files.guesses import with_guesses
from data.imports.files.leave_types import TypeNames
from data.imports.files.rows import Body, Headings, is_grouped, read_body, sample_of
from data.imports.files.sheets import Sheet, open_sheet
from data.language.words import Refusal, Text

SAMPLED = 200  # Rows that an unknown column is judged by.


@dataclass(frozen=True, kw_only=True)
class Layout:
    sheet: Sheet
    columns: list[Column]  # All that the file has.
    given: list[Column]  # Those that it lacks, with one value for every row.
    body: Body
    is_grouped: bool  # Its rows stand under headings that name their leave type.
    maps: dict[str, str]  # What its headers and values are said to mean.
    remembered: dict[str, str]  # The part of that from an earlier import.
    to_remember: tuple[str, str] | None
    warnings: list[Text]

    @property
    def ignored(self) -> list[str]:
        return [column.header for column in self.columns if column.header and not column.field]


def read_layout(
    records: Records, kind: Kind, path: Path, choices: Choices, is_person: Callable[[str], object]
) -> Layout:
    said = pairs(choices.maps)
    sheet, earlier = _open(records, kind, path, choices)
    remembered = {k: v for k, v in earlier.items() if key(k) not in map(key, said)}
    maps = remembered | said
    headers = Headers(kind, records.company, maps)
    columns = headers.columns(headers.grouped(sheet.header, sheet.above))
    constants = _constants(kind, choices, columns)

    types = TypeNames(records.company.offices.values())
    top = list(islice(sheet.lines, SAMPLED))
    sheet = replace(sheet, lines=chain(top, sheet.lines))
    columns = with_guesses(kind, columns, sample_of(top, sheet.header), types, choices)
    headings = None
    under_the_header = [line for line in top if line[1] != sheet.header]
    if kind in ("balances", "leave") and is_grouped(under_the_header, columns, types):
        headings = Headings(types, sheet.above, is_person)

    warnings = []
    has_types = any(column.field == "leave_type" for column in columns)
    if "leave_type" in constants and (headings or has_types):
        del constants["leave_type"]
        warnings.append(Text("The file names each row's leave type, so that is used."))
    if headings and not has_types:
        constants["leave_type"] = ""
    # What was said outweighs a guess.
    columns = [replace(each, field="") if each.field in constants else each for each in columns]
    is_news = said or choices.ask_again
    return Layout(
        sheet=sheet,
        columns=columns,
        given=[Column(index=-1, header=v or field, field=field) for field, v in constants.items()],
        body=read_body(sheet, columns, constants, headings),
        is_grouped=headings is not None,
        maps=maps,
        remembered=remembered,
        to_remember=(_signature(kind, sheet.header), json.dumps(maps)) if is_news else None,
        warnings=warnings,
    )


def _open(
    records: Records, kind: Kind, path: Path, choices: Choices
) -> tuple[Sheet, dict[str, str]]:
    """The sheet, and what was said of an earlier one with the same headers."""
    stored = records.rows("SELECT headers, mapping FROM mappings")
    known = {row["headers"]: json.loads(row["mapping"]) for row in stored}
    recognise = Headers(kind, records.company, pairs(choices.maps))

    def score(row: list[str]) -> int:
        return 1000 if _signature(kind, row) in known else recognise.score(row)

    sheet = open_sheet(path, choices, score)
    return sheet, {} if choices.ask_again else known.get(_signature(kind, sheet.header), {})


def _constants(kind: Kind, choices: Choices, columns: list[Column]) -> dict[str, str]:
    constants = pairs(choices.sets)
    for field in constants:
        if field not in fields(kind) or field in (each.field for each in columns):
            raise Refusal(
                "A value for every row can be given only for a column that the file lacks, "
                'not "{field}".',
                field=field,
            )
    return constants


def _signature(kind: Kind, header: list[str]) -> str:
    names = sorted(key(cell[:100]) for cell in header[:500] if cell)
    return hashlib.sha256(repr((kind, names)).encode()).hexdigest()
