"""A page of settings: a form that shows them as they are, and the edits that it asks for."""

import hashlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from fractions import Fraction

from bot.ui.cards import Card
from bot.ui.forms import Field, FieldRefusal, Form
from data.home.editing import Edits, Keys
from data.home.records import Records
from data.language.values import DateReader, read_amount
from data.language.words import Refusal, Text, Unit, in_each_language, number

LONGEST = {"text": 300, "lines": 2000}
LONGEST_TITLE = 24
LANGUAGES = {"en": Text("English"), "zh-TW": Text("Chinese")}
YES_OR_NO = {"yes": Text("Yes"), "no": Text("No")}

OnlyIf = tuple[str, Collection[str]] | None


@dataclass(frozen=True, kw_only=True)
class Entries:
    """What was entered in a form, beside what it showed."""

    records: Records
    subject: str  # Which office or leave type the form is about.
    form: Form
    entered: Mapping[str, str]

    def text(self, name: str) -> str:
        """A field that was not sent, as a hidden one is not, stays as it was."""
        field = self._field(name)
        if field is None:
            return ""
        text = self.entered.get(name, field.initial).strip()
        if not (text or field.optional) and field in self.form.shown(self.entered):
            raise self.missing(name)
        options = YES_OR_NO if field.kind == "tick" else field.options
        if text and field.kind in ("choice", "tick") and text not in options:
            raise FieldRefusal(name, Text("Please choose one from the list."))
        if len(text) > (most := LONGEST.get(field.kind, LONGEST["text"])):
            raise FieldRefusal(name, Text("Please keep this under {n} characters.", n=most))
        return _tidied(field, text)

    def missing(self, name: str) -> FieldRefusal:
        """A form can be sent before Slack has drawn the field that a choice reveals."""
        field = self._field(name)
        if field and field.only_if and name not in self.entered:
            why = Text(
                'This choice needs "{label}". If you do not see that below, choose again.',
                label=field.label,
            )
            return FieldRefusal(field.only_if[0], why)
        return FieldRefusal(name, Text("Please fill this in."))

    def changed(self, *names: str) -> bool:
        shown = {field.name: _tidied(field, field.initial) for field in self.form.fields}
        return any(self.text(name) != shown.get(name, "") for name in names)

    def is_yes(self, name: str) -> bool:
        return self.text(name) == "yes"

    def day(self, name: str) -> date | None:
        text = self.text(name)
        with blaming(name):
            return DateReader([text]).read(text) if text else None

    def amount(
        self, name: str, *, least: int = 0, most: int, unit: Unit | None = "days"
    ) -> int | Decimal | None:
        text = self.text(name)
        with blaming(name):
            return amount_in(text, least=least, most=most, unit=unit) if text else None

    def whole(
        self, name: str, *, least: int = 1, most: int, unit: Unit | None = None
    ) -> int | None:
        amount = self.amount(name, least=least, most=most, unit=unit)
        if isinstance(amount, Decimal):
            raise FieldRefusal(name, Text("Please write a whole number."))
        return amount

    def only_changed(self, under: Keys, values: Mapping[str, object]) -> Edits:
        """Edits for keys that have a field of the same name. The rest stay as they are written."""
        return {(*under, name): value for name, value in values.items() if self.changed(name)}

    def _field(self, name: str) -> Field | None:
        return next((each for each in self.form.fields if each.name == name), None)


@dataclass(frozen=True, kw_only=True)
class Proposal:
    title: Text
    edits: Edits
    # What changes, given the records under the new settings. By default, the fields that differ.
    describe: Callable[[Records], Sequence[object]] | None = None
    notes: Sequence[Text] = ()  # What to know before saving.
    deed: Text | None = None  # Its button's label, if it does more than change some values.
    destroys: bool = False


@dataclass(frozen=True, kw_only=True)
class Page:
    form: Callable[[Records, str], Form]
    propose: Callable[[Entries], Proposal]

    def opened(self, records: Records, subject: str) -> Form:
        form = self.form(records, subject)
        return replace(form, value=f"{subject}\n{_fingerprint(form)}", submit=Text("Preview"))

    def entries(self, records: Records, value: str, entered: Mapping[str, str]) -> Entries:
        subject, _, shown = value.partition("\n")
        form = self.form(records, subject)
        if shown and shown != _fingerprint(form):
            raise Refusal(
                "These settings were changed while the form was open. Please close it and open "
                "it again."
            )
        return Entries(records=records, subject=subject, form=form, entered=entered)


@contextmanager
def blaming(field_name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise FieldRefusal(field_name, refusal.text) from None


def amount_in(text: str, *, least: int, most: int, unit: Unit | None) -> int | Decimal:
    """As TOML holds it. "30", "30 days" and "３０天" are all 30."""
    out_of_range = Refusal("Please write a number from {least} to {most}.", least=least, most=most)
    try:
        by_unit = read_amount(text)
    except Refusal:
        raise out_of_range from None
    amount = sum(by_unit.values(), Fraction())
    if by_unit.keys() - {None, unit} or not least <= amount <= most:
        raise out_of_range
    rounded = number(amount)
    return rounded if isinstance(rounded, int) else Decimal(str(rounded))


def office_form(what: object, office: object, fields: list[Field], *intro: Card) -> Form:
    """If both do not fit in a title, it has the office, and the first line has both."""
    title = Text("{what} · {office}", what=what, office=office)
    if all(len(said) <= LONGEST_TITLE for said in in_each_language(title).values()):
        return Form(title, fields, intro=intro)
    heading = Card(Text("{what} in {office}", what=what, office=office))
    return Form(Text("{text}", text=office), fields, intro=[heading, *intro])


def typed(
    name: str,
    label: Text,
    value: object,
    *,
    optional: bool = False,
    hint: Text | None = None,
    only_if: OnlyIf = None,
) -> Field:
    if isinstance(value, Fraction):
        value = number(value)
    initial = "" if value is None else str(value)
    return Field(name, label, optional=optional, initial=initial, hint=hint, only_if=only_if)


def tick(
    name: str,
    label: Text,
    value: bool,
    *,
    group: Text,
    hint: Text | None = None,
    only_if: OnlyIf = None,
) -> Field:
    initial = "yes" if value else "no"
    shown_as = YES_OR_NO[initial]
    return Field(
        name,
        label,
        "tick",
        initial=initial,
        shown_as=shown_as,
        group=group,
        hint=hint,
        only_if=only_if,
    )


def changed_fields(before: Form, after: Form) -> list[Text]:
    """With those that were hidden and now count, as they may not have been seen."""
    was = {field.name: field for field in before.fields}
    revealed = {x.name for x in after.shown({})} - {x.name for x in before.shown({})}
    lines = []
    for field in after.fields:
        old = was.get(field.name, field)
        if old.initial != field.initial:
            change = {"before": _shown(old), "after": _shown(field)}
            lines.append(Text("{label}: {before} → {after}", label=field.label, **change))
        elif field.name in revealed:
            lines += filled_fields([field])
    return lines


def filled_fields(fields: Sequence[Field]) -> list[Text]:
    return [
        Text("{label}: {value}", label=field.label, value=_shown(field))
        for field in fields
        if field.initial
    ]


def _tidied(field: Field, text: str) -> str:
    return text.strip() if field.kind == "lines" else " ".join(text.split())


def _shown(field: Field) -> object:
    if not field.initial:
        return Text("not set")
    if field.shown_as:
        return field.shown_as
    if field.kind == "date":
        return date.fromisoformat(field.initial)
    return field.options.get(field.initial, field.initial.replace("\n", " / "))


def _fingerprint(form: Form) -> str:
    shown = [(field.name, field.initial) for field in form.fields]
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
