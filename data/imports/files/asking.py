"""What to ask about a file that cannot be read as it stands, and the answers that are safe."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from data.home.company import Company, Office
from data.imports.fields import field_name
from data.imports.files import columns, shapes
from data.imports.files.choices import Kind
from data.imports.files.columns import Column, clue, has_sign
from data.imports.files.leave_types import TypeNames
from data.imports.questions import (
    Answer,
    Asking,
    Question,
    Unsettled,
    answers_for,
    could_mean,
    meaning,
)
from data.language.values import Ambiguous
from data.language.words import Text, listed

WHICH_ENCODING = Question(asks=Text("How was it saved?"), typed=("encoding", "NAME"))

_MEANINGS = {
    "approved": Text("Approved"),
    "pending": Text("Pending"),
    "declined": Text("Declined"),
    "cancelled": Text("Cancelled"),
    "yes": Text("Cancelled"),
    "no": Text("Not cancelled"),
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
    "email": lambda cell: "@" in cell,
    "name": shapes.is_name,
    "status": shapes.is_request_status,
    **dict.fromkeys(("hire_date", "start", "end", "date"), shapes.is_date),
    **dict.fromkeys(("remaining", "hours", "amount"), shapes.is_amount),
}


def candidates(kind: Kind, field: str, unread: Mapping[Column, Collection[str]]) -> list[Answer]:
    """The columns that could be a missing field, by some of their cells and their headers."""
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
    name: str, field: str, likely: list[Answer], ignored: list[str], company: Company
) -> Text:
    why = Text("{name}: no column for {field}.", name=name, field=field_name(field))
    if ignored:
        why = Text(
            "{name}: no column for {field}. Not recognised: {headers}.",
            name=name,
            field=field_name(field),
            headers=listed([header[:40] for header in ignored]),
        )
    if field == "status" and not likely:
        likely = answers_for("set", {"status=approved": Text("All of it is approved")})
    names: Mapping[str, object] = {}
    if field == "office":
        names = {key: office.names for key, office in company.offices.items()}
    elif field == "leave_type":
        names = TypeNames(company).names
    all_one = {f"{field}={key}": Text("None: it is all {name}", name=x) for key, x in names.items()}
    question = Question(
        asks=Text("Which column has the {field}?", field=field_name(field)),
        answers=likely[:5],
        others=[*answers_for("set", all_one), *(meaning(x, field, x) for x in ignored)],
        typed=("map", f"Header={field}"),
        is_about_columns=True,
    )
    return Asking(why, question)


def date_order(doubt: Ambiguous) -> Text:
    answers = [Answer(label=day, option="date-order", value=x) for x, day in doubt.readings.items()]
    question = Question(asks=Text("Which date is it?"), answers=answers)
    return Asking(doubt.text, question) if answers else doubt.text


def garbled(text: str) -> Unsettled:
    likely = {
        "cp950": Text("Traditional Chinese Windows"),
        "gb18030": Text("Simplified Chinese Windows"),
    }
    question = replace(WHICH_ENCODING, answers=answers_for("encoding", likely))
    return Unsettled(Text('"{text}" looks garbled.', text=text), question)


def unknown_word(cell: str, vocabulary: str) -> Unsettled:
    answers = [meaning(cell, each, _MEANINGS[each]) for each in columns.meanings(vocabulary)]
    question = Question(asks=Text('What does "{text}" mean?', text=cell), answers=answers)
    return Unsettled(Text('"{text}" is not known.', text=cell), question)


def unknown_leave_type(cell: str, office: Office, types: TypeNames) -> Unsettled:
    """Only a type that it resembles is offered: any other would take its days from that balance."""
    names = {key: rules.names for key, rules in office.leave_types.items()}
    resembled = types.resembled(cell)
    likely = {resembled: names[resembled]} if resembled in names else {}
    question = Question(
        asks=Text('Which leave type is "{text}"?', text=cell),
        answers=could_mean(cell, {**likely, "ignore": Text("Leave those rows out")}),
        others=could_mean(cell, names),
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
        answers=[all_of(each) for each in likely],
        others=[all_of(each) for each in types.names if each not in likely],
        typed=("map", "Header=leave_type"),
    )
    why = Text("{name} does not say which leave type its figures are for.", name=name)
    return Unsettled(why, question)


def unknown_office(cell: str, company: Company) -> Unsettled:
    mentioned: list[Answer] = []
    others: list[Answer] = []
    for key, office in company.offices.items():
        is_in_it = any(columns.key(x) in columns.key(cell) for x in (key, *office.names.values()))
        (mentioned if is_in_it else others).append(meaning(cell, key, office.names))
    asks = Text('Which office is "{text}"?', text=cell)
    question = Question(asks=asks, answers=mentioned or others, others=others if mentioned else ())
    return Unsettled(Text('No office "{name}" is set up.', name=cell), question)
