"""Reading columns whose headers are not known, where the first rows bear the reading out."""

from collections import defaultdict
from dataclasses import replace

from data.home.company import ANNUAL
from data.imports import sums
from data.imports.files import shapes
from data.imports.files.choices import Choices, Kind
from data.imports.files.columns import MEASURES, Column, clue, has_sign, what_it_holds, word
from data.imports.files.leave_types import TypeNames
from data.imports.questions import Unsettled
from data.language import values
from data.language.words import Text

Sample = list[list[str]]  # The first rows about people, each as wide as the header.
Group = dict[str, Column]  # One leave type's columns, by figure.

_TAKEN_OFF = ("expired", "paid_out", "scheduled", "pending")
# What every cell under a vague header must be. Else the column is shown to HR, and not read.
_SHAPES = {
    "second_status": shapes.is_request_status,
    "is_cancelled": shapes.cancellation,
    "leave_year": shapes.is_leave_year,
    "half_start": shapes.is_part_word,
    "half_end": shapes.is_part_word,
    "half_date": shapes.is_date,
    "given_back": shapes.is_amount,
    "unit": shapes.is_unit,
}


def with_guesses(
    kind: Kind, columns: list[Column], sample: Sample, types: TypeNames, choices: Choices
) -> list[Column]:
    """The same columns, with a field for those that can now be read."""
    found = list(columns)
    for column in columns:
        cells, taken = _cells(column, sample), {each.field for each in found}
        if column.field:
            found[column.index] = replace(column, field=_borne_out(kind, column, cells, taken))
        elif column.is_open and kind != "employees":
            field = _by_its_cells(kind, column, cells, types)
            if field and field not in taken and not (field == "amount" and "hours" in taken):
                found[column.index] = replace(column, field=field, is_guess=True)
    if kind == "balances":
        for column in _figures(found, sample, types, choices):
            found[column.index] = column
    return found


def _cells(column: Column, sample: Sample) -> set[str]:
    return {row[column.index] for row in sample if not values.is_blank(row[column.index])}


def _borne_out(kind: Kind, column: Column, cells: set[str], taken: set[str]) -> str:
    """Cells may belie a header: "Employee: Ann Ash", "Rehired: No", "Position status: Filled"."""
    field, fits = column.field, True
    if field == "employee_id" and column.is_vague and kind == "employees":
        if not taken & {"name", "first_name"} and shapes.mostly(cells, shapes.is_name):
            return "name"
    elif field == "rehire_date":
        fits = not cells or shapes.mostly(cells, shapes.is_date)
    elif field == "unit" and shapes.any_says_minutes(cells):
        fits = True  # So its other words are asked about: unread, 90 minutes would be 90 hours.
    elif column.is_vague and (shape := _SHAPES.get(field.rpartition(".")[2])):
        fits = all(map(shape, cells))
    elif field == "status" and column.is_vague:
        fits = shapes.mostly(cells, lambda cell: word("employment", cell))
    return field if fits else ""


def _by_its_cells(kind: Kind, column: Column, cells: set[str], types: TypeNames) -> str | None:
    field = clue(kind, column.header) if kind == "leave" else None
    if field in ("half_start", "half_end") and has_sign("half", column.header):
        return field if all(map(shapes.is_part_word, cells)) else None
    if not cells:
        return None
    if kind != "overtime":
        if all(map(shapes.is_unit, cells)) and not all(len(cell) == 1 for cell in cells):
            return "unit" if kind == "balances" or has_sign("unit", column.header) else None
        are_types = shapes.mostly(cells, types.find)
        if has_sign("type", column.header):
            are_types = any(map(types.find, cells))
        if are_types and not has_sign("note", column.header):
            return "leave_type"
    is_about_another = has_sign("another_person", column.header)
    if has_sign("person", column.header) and not is_about_another:
        return "name" if shapes.mostly(cells, shapes.is_name) else None
    return field if field == "amount" and all(map(shapes.is_amount, cells)) else None


def _figures(
    columns: list[Column], sample: Sample, types: TypeNames, choices: Choices
) -> list[Column]:
    """Unknown columns of a balance are read only if the rows then add up."""
    groups: dict[str, Group] = defaultdict(dict)
    for column in columns:
        leave_type, _, figure = column.field.rpartition(".")
        if figure in MEASURES:
            groups[leave_type][figure] = column
    numbers = [
        column
        for column in columns
        if column.is_open
        and not has_sign("quiet", column.header)
        and all(map(shapes.is_amount, _cells(column, sample)))
    ]
    names_its_type = any(column.field == "leave_type" for column in columns)
    is_one_balance = len(groups.keys() - {""}) <= 1
    if is_one_balance:
        merged = {figure: column for group in groups.values() for figure, column in group.items()}
        groups = {max(groups, default=""): merged}
    read = []
    for leave_type, known in groups.items():
        allowed = [[leave_type]]
        if is_one_balance:
            allowed += [[], [ANNUAL]] if names_its_type else [[]]
        theirs = [column for column in numbers if types.mentioned(column.header) in allowed]
        prefix = f"{leave_type}." if leave_type else ""
        for figure, column in _that_add_up(known, theirs, sample, choices, prefix).items():
            read.append(replace(column, field=prefix + figure, is_guess=True))
    return read


def _that_add_up(
    known: Group, unknown: list[Column], sample: Sample, choices: Choices, prefix: str
) -> Group:
    guessed: Group = {}
    for column in unknown:
        figure = clue("balances", column.header)
        if figure in MEASURES and figure not in known:
            guessed.setdefault(figure, column)
    beside = {figure: column for figure, column in guessed.items() if figure in sums.BESIDE}
    for attempt in (guessed, beside):
        if _adds_up(known | attempt, sample):
            return attempt
    for column in unknown:
        if column in guessed.values():
            continue
        if "adjusted" not in known | guessed and _is_added(known | guessed, column, sample):
            return guessed | {"adjusted": column}
        if choices.counts != "booked" and _adds_up(known | guessed | {"paid_out": column}, sample):
            why = Text(
                'The figures add up only if the column "{name}" is taken off too.',
                name=column.header,
            )
            raise Unsettled(why, what_it_holds(column, [prefix + each for each in _TAKEN_OFF]))
    # The rows that do not add up will be refused, and these keep the others from being.
    is_mostly_right = sums.can_be_checked(known) and _adds_up(known | beside, sample, most=True)
    return beside if is_mostly_right else {}


def _is_added(group: Group, column: Column, sample: Sample) -> bool:
    """Days that are added have the same effect whatever they are called."""
    is_never_less = all((shapes.number(cell) or 0) >= 0 for cell in _cells(column, sample))
    return is_never_less and _adds_up(group | {"adjusted": column}, sample)


def _adds_up(group: Group, sample: Sample, *, most: bool = False) -> bool:
    if not sums.can_be_checked(group):
        return False
    results = []
    for row in sample:
        sizes = {figure: shapes.number(row[column.index]) for figure, column in group.items()}
        given = {figure: size for figure, size in sizes.items() if size is not None}
        if sums.can_be_checked(given):
            results.append(sums.checked(given) is not None)
    return bool(results) and (2 * sum(results) >= len(results) if most else all(results))
