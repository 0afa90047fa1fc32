"""Columns that are not read: which of them may matter, and what to ask about them."""

from collections.abc import Callable, Collection, Iterator, Mapping

from data.imports.fields import field_name
from data.imports.files import columns, shapes
from data.imports.files.choices import Choices, Kind
from data.imports.files.columns import MEASURES, Column, clue, has_sign
from data.imports.files.leave_types import TypeNames
from data.imports.questions import Answer, Asking, Question, leave_out, meaning
from data.language.words import Text

Unread = Mapping[Column, Collection[str]]  # Each with some of its cells.
Read = Mapping[str, Column]

_SHAPES: dict[str, Callable[[str], object]] = {
    "employee_id": shapes.is_code,
    "email": shapes.is_email,
    "name": shapes.is_name,
    "status": shapes.is_request_status,
    **dict.fromkeys(("hire_date", "start", "end", "date"), shapes.is_date),
    **dict.fromkeys(("remaining", "hours", "amount"), shapes.is_amount),
}


def candidates(kind: Kind, field: str, unread: Unread) -> list[Answer]:
    """The columns that could be a missing field, by their cells and their headers."""
    fits = _SHAPES.get(field)
    answers = []
    for column, cells in unread.items():
        header = column.header
        if not fits or not shapes.mostly(cells, fits) or has_sign("another_person", header):
            continue
        if field == "employee_id":
            is_likely = not has_sign("personal", header) and not clue(kind, header)
        elif field == "remaining":
            is_likely = clue(kind, header) == field
        else:
            is_likely = clue(kind, header) in (None, field) and not has_sign("personal", header)
        if is_likely:
            answers.append(meaning(header, field, header))
    return answers


def warnings(
    kind: Kind, unread: Unread, read: Read, types: TypeNames, choices: Choices
) -> Iterator[Text]:
    for column, cells in unread.items():
        # A staff list has many columns of no concern, so there only a clue draws a warning.
        is_quiet = has_sign("benefit" if kind == "employees" else "quiet", column.header)
        if not cells or is_quiet or has_sign("note", column.header):
            continue
        if kind == "balances" and clue(kind, column.header) == "scheduled":
            if not choices.counts and any(map(shapes.number, cells)):
                yield _may_be_taken_off(column, read)
            continue
        match kind:
            case "employees":
                doubt = _in_a_staff_list(column, cells, read)
            case "balances":
                doubt = _beside_balances(column, cells, read, types)
            case "leave":
                doubt = _beside_leave(column, cells, read) or _a_status(cells, read)
            case "overtime":
                doubt = _a_status(cells, read)
        if doubt:
            free = [field for field in columns.fields(kind) if not _has(read, field)]
            if "manager_name" in free:
                free.remove("manager_name")  # The other field for a manager takes a name too.
            yield _warning(column, *doubt, free)


Doubt = tuple[Text, str | None]  # What will be assumed, and the field that the column may be.


def _warning(column: Column, assumed: Text, field: str | None, free: list[str]) -> Text:
    why = Text(
        'The column "{name}" is not read, and may matter. {assumed}',
        name=column.header,
        assumed=assumed,
    )
    answers = [meaning(column.header, field, field_name(field))] if field else []
    question = Question(
        asks=Text('What does "{name}" hold?', name=column.header),
        answers=(*answers, leave_out(column.header)),
        others=tuple(meaning(column.header, each, field_name(each)) for each in free),
        typed=None if field else ("map", f"{column.header}=FIELD"),
    )
    return Asking(why, question)


def _in_a_staff_list(column: Column, cells: Collection[str], read: Read) -> Doubt | None:
    field = clue("employees", column.header)
    if field == "end_date" and shapes.mostly(cells, shapes.is_date):
        assumed = Text("Nobody will be marked as leaving because of it.")
        return assumed, None if field in read else field
    if field == "rehire_date" and shapes.mostly(cells, shapes.is_date):
        return Text("Hire dates and last days will stand as written."), field
    if field == "manager_id" and not read.keys() & {"manager_id", "manager_name"}:
        is_a_flag = all(columns.word("employment", cell) for cell in cells)
        return None if is_a_flag else (Text("Nobody's manager will be set from it."), field)
    if field == "work_days" and field not in read and len(cells) > 1:
        return Text("Everyone keeps their working days, or has their office's."), None
    if "status" not in read and all(columns.word("employment", cell) for cell in cells):
        says = {columns.word("standing", cell) for cell in cells}
        if "left" in says or ("active" in says and "end_date" in read):
            return Text("Only a last day will show that someone has left."), "status"
    return None


def _beside_balances(
    column: Column, cells: Collection[str], read: Read, types: TypeNames
) -> Doubt | None:
    field = clue("balances", column.header)
    if shapes.mostly(cells, shapes.is_date):
        is_expiry = field in ("expires", "expired") and "expires" not in read
        if is_expiry:
            assumed = Text("Days will expire by the office's rule.")
            return assumed, _typed("expires", column, read, types)
        return Text("The figures will be taken as true on the date of the export."), None
    if not _has_amounts(cells, field) or all(shapes.number(x) == 0 for x in cells):
        return None
    if column.is_last_years and field != "carried_over":
        return None
    # Beside a stated remainder, a figure that could be read would have been: it does not add up.
    is_usable = field in MEASURES and (field == "remaining" or not _has(read, "remaining"))
    assumed = Text("Balances will come from the other columns alone.")
    return assumed, _typed(field, column, read, types) if field and is_usable else None


def _has_amounts(cells: Collection[str], clued: str | None) -> bool:
    """Under a likely header one is enough: the others may be slips, or errors in formulas."""
    return any(map(shapes.is_amount, cells)) if clued else shapes.mostly(cells, shapes.is_amount)


def _has(read: Read, figure: str) -> bool:
    return any(field.rpartition(".")[2] == figure for field in read)


def _typed(figure: str, column: Column, read: Read, types: TypeNames) -> str | None:
    """The field for a figure, if it is free and its leave type is plain."""
    mentioned = types.mentioned(column.header)
    named = {field.partition(".")[0] for field in read if "." in field}
    if "leave_type" in read:
        field = None if mentioned else figure
    elif len(mentioned) == 1:
        field = f"{mentioned[0]}.{figure}"
    else:
        field = f"{named.pop()}.{figure}" if len(named) == 1 and not mentioned else None
    return None if field in read or figure in read else field


def _may_be_taken_off(column: Column, read: Read) -> Text:
    why = Text(
        'The column "{name}" is not read, and may matter. {assumed}',
        name=column.header,
        assumed=Text("Leave that is booked for later is assumed not to be taken off yet."),
    )
    answers = [leave_out(column.header)]
    if _has(read, "remaining"):
        answers = [
            Answer(label=Text("Booked leave is taken off too"), option="counts", value="booked"),
            Answer(label=Text("Only leave already taken"), option="counts", value="taken"),
        ]
    return Asking(why, Question(asks=Text("What do the balances count?"), answers=tuple(answers)))


def _beside_leave(column: Column, cells: Collection[str], read: Read) -> Doubt | None:
    if "amount" in read or "hours" in read:
        return None  # The file's own count is used, and is checked against the dates.
    assumed = Text("Each working day from the start to the end will count in full.")
    field = clue("leave", column.header)
    if any(map(shapes.is_part_of_a_day, cells)) or has_sign("half", column.header):
        field = field if field in ("half_start", "half_end") else "part"
        is_usable = field not in read and all(map(shapes.is_part_word, cells))
        return assumed, field if is_usable else None
    if _has_amounts(cells, field) and not has_sign("balance", column.header):
        if all(":" in cell for cell in cells):  # Times of day, as likely as lengths.
            return assumed, None
        return assumed, "amount"
    return None


def _a_status(cells: Collection[str], read: Read) -> Doubt | None:
    says = {columns.word("request", cell) for cell in cells}
    if "status" in read and read["status"].index >= 0:
        return None
    if says - {None, "approved"} and shapes.mostly(cells, shapes.is_request_status):
        return Text("Rows will count whether or not it says that they were approved."), "status"
    return None
