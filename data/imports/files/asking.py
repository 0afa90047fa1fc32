"""What to ask about a file that cannot be read as it stands, and the answers that are safe."""

from collections.abc import Callable, Collection, Mapping, Sequence

from data.home.company import Company, Office
from data.imports.fields import field_name
from data.imports.files import columns, shapes
from data.imports.files.choices import Kind
from data.imports.files.columns import Column, clue, has_sign
from data.imports.files.leave_types import TypeNames
from data.imports.questions import Answer, Asking, Question, Unsettled, meaning
from data.language.values import Ambiguous
from data.language.words import Text, listed

Unread = Mapping[Column, Collection[str]]  # Each with some of its cells.

_MEANINGS = {
    "approved": Text("Approved"),
    "pending": Text("Pending"),
    "declined": Text("Declined"),
    "cancelled": Text("Cancelled"),
    "active": Text("Still employed"),
    "left": Text("Has left"),
    "day": Text("Whole day"),
    "morning": Text("Morning"),
    "afternoon": Text("Afternoon"),
    "half": Text("Half a day"),
    "hours": Text("Hours"),
    "taken": Text("Only leave already taken"),
    "booked": Text("Booked leave is taken off too"),
}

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


def no_column(
    kind: Kind,
    name: str,
    one_of: Sequence[str],
    others: Unread,
    ignored: list[str],
    company: Company,
) -> Text:
    field = one_of[0]
    why = Text(
        "{name}: no column for {field}. Not recognised: {headers}.",
        name=name,
        field=field_name(field),
        headers=listed([header[:40] for header in ignored]),
    )
    if not ignored:
        why = Text("{name}: no column for {field}.", name=name, field=field_name(field))
    answers = [answer for each in one_of for answer in candidates(kind, each, others)]
    if field == "status" and not answers:
        answers = [
            Answer(label=Text("All of it is approved"), option="set", value="status=approved")
        ]
    question = Question(
        asks=Text("Which column has the {field}?", field=field_name(field)),
        answers=tuple(answers[:5]),
        others=(*_for_every_row(field, company), *(meaning(x, field, x) for x in ignored)),
        typed=("map", f"Header={field}"),
        is_about_columns=True,
    )
    return Asking(why, question)


def _for_every_row(field: str, company: Company) -> list[Answer]:
    names: Mapping[str, object] = {}
    if field == "office":
        names = {key: office.names for key, office in company.offices.items()}
    elif field == "leave_type":
        names = TypeNames(company.offices.values()).names
    return [
        Answer(
            label=Text("None: it is all {name}", name=name), option="set", value=f"{field}={key}"
        )
        for key, name in names.items()
    ]


def date_order(doubt: Ambiguous) -> Text:
    if not doubt.readings:
        return doubt.text
    answers = tuple(
        Answer(label=day, option="date-order", value=order) for order, day in doubt.readings.items()
    )
    return Asking(doubt.text, Question(asks=Text("Which date is it?"), answers=answers))


def unknown_word(cell: str, vocabulary: str) -> Unsettled:
    answers = tuple(meaning(cell, each, _MEANINGS[each]) for each in columns.meanings(vocabulary))
    question = Question(asks=Text('What does "{text}" mean?', text=cell), answers=answers)
    return Unsettled(Text('"{text}" is not known.', text=cell), question)


def unknown_leave_type(cell: str, office: Office, types: TypeNames) -> Unsettled:
    """Only a type that it resembles is offered: any other would take its days from that balance."""
    answers = [meaning(cell, "ignore", Text("Leave those rows out"))]
    likely = types.resembled(cell)
    if likely and likely in office.leave_types:
        answers.insert(0, meaning(cell, likely, office.leave_types[likely].names))
    question = Question(
        asks=Text('Which leave type is "{text}"?', text=cell),
        answers=tuple(answers),
        others=tuple(meaning(cell, key, rules.names) for key, rules in office.leave_types.items()),
        typed=("map", f"{cell}=TYPE"),
    )
    why = Text('{office} has no leave type "{text}".', office=office.names, text=cell)
    return Unsettled(why, question)


def no_leave_type(name: str, titles: str, company: Company, types: TypeNames) -> Unsettled:
    """The types that the file's name or title mentions or, if none, those that every office has."""

    def all_of(leave_type: str) -> Answer:
        return Answer(label=types.names[leave_type], option="set", value=f"leave_type={leave_type}")

    likely = types.mentioned(f"{name} {titles}") or list(company.leave_types)
    question = Question(
        asks=Text("Which leave type are they for?"),
        answers=tuple(map(all_of, likely)),
        others=tuple(all_of(each) for each in types.names if each not in likely),
        typed=("map", "Header=leave_type"),
    )
    why = Text("{name} does not say which leave type its figures are for.", name=name)
    return Unsettled(why, question)


def unknown_office(cell: str, company: Company) -> Unsettled:
    mentioned = [
        key
        for key, office in company.offices.items()
        if any(columns.key(name) in columns.key(cell) for name in (key, *office.names.values()))
    ]
    question = Question(
        asks=Text('Which office is "{text}"?', text=cell),
        answers=tuple(
            meaning(cell, key, company.offices[key].names) for key in mentioned or company.offices
        ),
        others=tuple(
            meaning(cell, key, office.names)
            for key, office in company.offices.items()
            if mentioned and key not in mentioned
        ),
    )
    return Unsettled(Text('No office "{name}" is set up.', name=cell), question)
