"""What would settle a problem or a warning, as a value that each front end asks in its own way.

An answer is offered only if it gives the right figures whenever its label is true of the file.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from data.language.words import Refusal, Said, Text

_GO_ON = Text("Go on as it is")


@dataclass(frozen=True, kw_only=True)
class Answer:
    label: object  # Anything that `say` can write, short enough for a button.
    option: str  # As `Choices` names it.
    value: str  # For an option that can be repeated, it is added to those already given.


@dataclass(frozen=True, kw_only=True)
class Question:
    asks: Text
    answers: Sequence[Answer] = ()  # The likeliest first. None, if nothing is safe to offer.
    others: Sequence[Answer] = ()  # Possible, but not likely enough to suggest.
    otherwise: Text = _GO_ON  # For a warning: the answer that leaves the import as it is.
    dates: tuple[str, ...] = ()  # The options that want a date instead.
    typed: tuple[str, str] | None = None  # The form of any other answer, for a command line.
    is_about_columns: bool = False  # Saying what each column holds would answer it too.


@dataclass(frozen=True, kw_only=True)
class FileColumn:
    """A column, or another sheet, and what became of it."""

    name: str  # As a map names it. No two have the same.
    label: Said
    field: str = ""  # Empty if it is not read.
    dismissal: str = ""  # If HR has yet to say whether it matters: the meaning that says no.
    examples: tuple[str, ...] = ()  # Only while HR has yet to.
    can_be_read: bool = True

    @property
    def shown(self) -> object:
        return self.examples or Text("people's own words, which I do not repeat")


class Asking(Text):
    """A plain sentence, and the question that goes with it."""

    def __init__(self, text: Text, question: Question) -> None:
        super().__init__(text.template, **text.values)
        self.question = question


class Unsettled(Refusal):
    """A refusal that an answer would lift."""

    def __init__(self, text: Text, question: Question) -> None:
        super().__init__(text.template, **text.values)
        self.text = Asking(text, question)


def question_of(text: Text) -> Question | None:
    """The question of a sentence, or of one that it quotes."""
    if isinstance(text, Asking):
        return text.question
    quoted = (question_of(value) for value in text.values.values() if isinstance(value, Text))
    return next(filter(None, quoted), None)


def meaning(text: str, means: str, label: object) -> Answer:
    """That a header or a value means something."""
    return Answer(label=label, option="map", value=f"{text}={means}")


def could_mean(text: str, labels: Mapping[str, object]) -> list[Answer]:
    return [meaning(text, means, label) for means, label in labels.items()]


def answers_for(option: str, labels: Mapping[str, object]) -> list[Answer]:
    """One for each of an option's values."""
    return [Answer(label=label, option=option, value=value) for value, label in labels.items()]


def are_they_hours(*, may_be_days: bool = False) -> Question:
    units = {"hours": Text("Hours")} | ({"days": Text("Days")} if may_be_days else {})
    return Question(asks=Text("Are the amounts in hours?"), answers=answers_for("unit", units))


def which_export_date() -> Question:
    return Question(asks=Text("On which day was it exported?"), dates=("as-of",))


def which_period() -> Question:
    return Question(asks=Text("Which dates does the export cover?"), dates=("from", "to"))
