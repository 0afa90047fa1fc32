"""Settling what each column of an export holds, and reading its rows."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from data.home.records import Records
from data.imports.files.choices import Choices, Kind, pairs
from data.imports.files.columns import IGNORE, Column, Headers, fields, key
from data.imports.files.guesses import with_guesses
from data.imports.files.leave_types import TypeNames
from data.imports.files.rows import Body, Headings, is_grouped, read_body, sample_of
from data.imports.files.sheets import Sheet, open_sheet
from data.language.words import Refusal, Text

SAMPLED = 200  # Rows that an unknown column is judged by.
UNNEEDED = "unneeded"  # As a column's meaning: HR knows that it may go unread.


@dataclass(frozen=True, kw_only=True)
class Layout:
    sheet: Sheet
    types: TypeNames
    columns: list[Column]  # All that the file has.
    headings: list[str]  # Of each, as they are written.
    names: list[str]  # The same, but none is missing or repeated.
    given: list[Column]  # Those that it lacks, with one value for every row.
    body: Body
    is_grouped: bool  # Its rows stand under headings that name their leave type.
    about_columns: dict[str, str]  # What each is said to mean, by its key.
    about_values: dict[str, str]
    dismissed: set[str]  # The keys of the columns and sheets that are said not to matter.
    remembered: dict[str, str]  # What was said at an earlier import.
    to_remember: tuple[str, str] | None
    warnings: list[Text]

    def is_mapped(self, column: Column) -> bool:
        return self.about_columns.get(key(column.header), UNNEEDED) != UNNEEDED


def read_layout(
    records: Records, kind: Kind, path: Path, choices: Choices, is_person: Callable[[str], object]
) -> Layout:
    types = TypeNames(records.company)
    said = pairs(x for x in choices.maps if not x.endswith(UNNEEDED))
    sheet, earlier = _open(records, kind, path, choices, Headers(kind, types.by_name, said))
    remembered = {k: v for k, v in earlier.items() if key(k) not in map(key, said)}
    unneeded = pairs(x for x in choices.maps if x.endswith(UNNEEDED))
    maps = unneeded | remembered | said  # An unneeded column keeps its meaning for the next file.
    written = Headers(kind, types.by_name, maps).grouped(sheet.header, sheet.above)
    names = _names(written)
    meanings = {key(text): meaning for text, meaning in maps.items()}
    for heading, name in zip(written, names, strict=True):
        if heading and key(heading) in meanings:  # What is said of a heading covers its repeats.
            meanings.setdefault(key(name), meanings[key(heading)])
    mapped = {x: meanings[key(x)] for x in names if meanings.get(key(x), UNNEEDED) != UNNEEDED}
    header = [name if x or name in mapped else "" for x, name in zip(written, names, strict=True)]
    columns = Headers(kind, types.by_name, mapped).columns(header)
    constants = _constants(kind, choices, columns)

    top = list(islice(sheet.lines, SAMPLED))
    sheet = replace(sheet, lines=chain(top, sheet.lines))
    columns = with_guesses(kind, columns, sample_of(top, sheet.header), types, choices)
    columns = _with_one_status(kind, columns, is_said="status" in (*constants, *mapped.values()))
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
    dismissed = [name for name, meaning in meanings.items() if meaning in (UNNEEDED, *IGNORE)]
    is_news = choices.maps or choices.ask_again
    return Layout(
        sheet=sheet,
        types=types,
        columns=columns,
        headings=written,
        names=names,
        given=[Column(index=-1, header=v or field, field=field) for field, v in constants.items()],
        body=read_body(sheet, columns, constants, headings),
        is_grouped=headings is not None,
        about_columns=meanings,
        # Leaving out a column headed "Approved" must not leave out the rows that say so.
        about_values={k: v for k, v in meanings.items() if k not in map(key, names)},
        dismissed={*dismissed, *map(key, unneeded)},
        remembered=remembered,
        to_remember=(_signature(kind, sheet.header), json.dumps(maps)) if is_news else None,
        warnings=warnings,
    )


def _with_one_status(kind: Kind, columns: list[Column], *, is_said: bool) -> list[Column]:
    """A status that was chosen is not outweighed by one that was only recognised. Leave that has
    no other takes its status from a column such as "Decision"."""
    seconds = [x for x in columns if x.field.endswith("second_status") and x.is_vague]
    if is_said:
        return [replace(x, field="") if x in seconds else x for x in columns]
    if kind == "leave" and all(x.field != "status" for x in columns):
        return [replace(x, field="status") if x in seconds[:1] else x for x in columns]
    return columns


def unnamed(index: int) -> str:
    return f"Column {index + 1}"


def _names(headings: list[str]) -> list[str]:
    """Such as "Status (2)" and "Column 7", so that each column can be given its own meaning."""
    names = [heading if key(heading) else unnamed(i) for i, heading in enumerate(headings)]
    in_all, so_far = Counter(map(key, names)), Counter[str]()
    for index, name in enumerate(names):
        if in_all[key(name)] > 1:
            so_far[key(name)] += 1
            names[index] = f"{name} ({so_far[key(name)]})"
    return names


def remembered_layouts(records: Records) -> dict[str, dict[str, str]]:
    stored = records.rows("SELECT headers, mapping FROM mappings")
    return {row["headers"]: json.loads(row["mapping"]) for row in stored}


def scoring(kind: Kind, headers: Headers, known: Container[str]) -> Callable[[list[str]], int]:
    """How like a header a row is. One that is remembered is surely one."""
    return lambda row: 1000 if _signature(kind, row) in known else headers.score(row)


def _open(
    records: Records, kind: Kind, path: Path, choices: Choices, headers: Headers
) -> tuple[Sheet, dict[str, str]]:
    """The sheet, and what was said of an earlier one with the same headers."""
    known = remembered_layouts(records)
    sheet = open_sheet(path, choices, scoring(kind, headers, known))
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
