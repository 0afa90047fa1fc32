"""Forms, as values that either front end can draw, and reading what was typed into them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import date
from typing import Final, Literal

from bot.ui.cards import Card
from data.language.layout import showing
from data.language.values import DateReader
from data.language.words import Refusal, Text

FieldKind = Literal[
    "text", "lines", "date", "choice", "tick", "time", "person", "channel", "private_channel"
]

NOBODY: Final = ""  # The `read_by` of an amount, an ID, or whatever else is not passed on.
MOST_CHOICES = 1000  # Many more would not fit in one of Slack's forms.


@dataclass(frozen=True)
class Field:
    name: str
    label: Text
    kind: FieldKind = "text"
    _: KW_ONLY
    optional: bool = False
    initial: str = ""
    options: Mapping[str, object] = field(default_factory=dict)
    shows_every_option: bool = False  # For a choice of a few, in place of a menu.
    group: Text | None = None  # The label over a run of ticks, each of which is "yes" or "no".
    # It is shown only while an earlier field, which is named here, has one of these values.
    only_if: tuple[str, Collection[str]] | None = None
    hint: Text | None = None
    shown_as: object = None  # How a preview words `initial`, if not as it is typed.
    read_by: Text | Literal[""] | None = None  # A sentence for under it: who else reads this.
    # Which words of distress or harassment are kept from them.
    keeps_back: Literal["any sign", "plain phrases", "nothing"] = "any sign"

    @property
    def notes(self) -> list[Text]:
        notes = [note for note in (self.hint, self.read_by) if note]
        if len(self.options) > MOST_CHOICES:
            notes.append(showing(MOST_CHOICES, of=len(self.options)))
        return notes


@dataclass(frozen=True)
class Form:
    title: Text
    fields: list[Field]
    value: str | None = None  # What its action is given, in place of the button's value.
    submit: Text | str | None = None  # Its button's label, if not "Continue".
    intro: Sequence[Card] = ()  # Above the fields.

    def shown(self, entered: Mapping[str, str]) -> list[Field]:
        """The fields that the choices so far reveal. The rest are not sent with the form."""
        values: dict[str, str] = {}
        for each in self.fields:
            if each.only_if is None or values.get(each.only_if[0]) in each.only_if[1]:
                values[each.name] = entered.get(each.name, each.initial)
        return [each for each in self.fields if each.name in values]

    def reveals_more(self, choice: Field) -> bool:
        return any(each.only_if and each.only_if[0] == choice.name for each in self.fields)


class FieldRefusal(Refusal):
    """A mistake in one field, which a form shows beside it."""

    def __init__(self, field_name: str, why: Text) -> None:
        super().__init__(why.template, **why.values)
        self.field_name = field_name


def are_you_sure(
    deed: Text, question: Text, what_follows: Text, *, submit: Text | None = None
) -> Form:
    """The `deed` is its title and, without `submit`, its button too."""
    asked = Card(question, [what_follows], status="warning")
    return Form(deed, [], submit=submit or deed, intro=[asked])


def first_fields(fields: list[Field], most: int) -> list[Field]:
    """If there are more, the last one says so."""
    if len(fields) <= most:
        return fields
    hint = showing(most, of=len(fields))
    return [*fields[: most - 1], replace(fields[most - 1], hint=hint)]


def date_field(fields: Mapping[str, str], name: str) -> date:
    text = fields.get(name, "")
    return DateReader([text]).read(text)


def optional_date(fields: Mapping[str, str], name: str) -> date | None:
    return date_field(fields, name) if fields.get(name) else None
