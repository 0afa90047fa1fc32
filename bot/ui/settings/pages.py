"""A page of settings: a form that shows them as they are, and the edits that it asks for."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from fractions import Fraction

from bot.ui.forms import Field, FieldRefusal, Form
from data.home.editing import Edits, Keys
from data.home.records import Records
from data.language.values import DateReader, read_amount
from data.language.words import Refusal, Text, Unit, number

LONGEST = {"text": 300, "lines": 2000}
LANGUAGES = {"en": Text("English"), "zh-TW": Text("Chinese")}
YES_OR_NO = {"yes": Text("Yes"), "no": Text("No")}


@dataclass(frozen=True, kw_only=True)
class Entries:
    """What was entered in a form, beside what it showed."""

    records: Records
    subject: str  # Which office or leave type the form is about.
    form: Form
    entered: Mapping[str, str]

    def text(self, name: str) -> str:
        field = next((each for each in self.form.fields if each.name == name), None)
        if field is None:
            return ""
        text = self.entered.get(name, field.initial).strip()
        if not (text or field.optional):
            raise FieldRefusal(name, Text("Please fill this in."))
        if text and field.kind == "choice" and text not in field.options:
            raise FieldRefusal(name, Text("Please choose one from the list."))
        if len(text) > (most := LONGEST.get(field.kind, LONGEST["text"])):
            raise FieldRefusal(name, Text("Please keep this under {n} characters.", n=most))
        return text if field.kind == "lines" else " ".join(text.split())

    def changed(self, *names: str) -> bool:
        shown = {field.name: field.initial.strip() for field in self.form.fields}
        return any(self.text(name) != shown.get(name, "") for name in names)

    def is_yes(self, name: str) -> bool:
        return self.text(name) == "yes"

    def day(self, name: str) -> date | None:
        with blaming(name):
            text = self.text(name)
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


@dataclass(frozen=True, kw_only=True)
class Proposal:
    title: Text
    edits: Edits
    # What changes, given the records under the new settings. By default, the fields that differ.
    describe: Callable[[Records], Sequence[object]] | None = None
    notes: Sequence[Text] = ()


@dataclass(frozen=True, kw_only=True)
class Page:
    form: Callable[[Records, str], Form]
    propose: Callable[[Entries], Proposal]

    def opened(self, records: Records, subject: str) -> Form:
        form = self.form(records, subject)
        return replace(form, value=f"{subject}\n{_fingerprint(form)}")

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


def typed(
    name: str, label: Text, value: object, *, optional: bool = False, hint: Text | None = None
) -> Field:
    if isinstance(value, Fraction):
        value = number(value)
    initial = "" if value is None else str(value)
    return Field(name, label, optional=optional, initial=initial, hint=hint)


def yes_or_no(name: str, label: Text, value: bool, hint: Text | None = None) -> Field:
    initial = "yes" if value else "no"
    return Field(name, label, "choice", initial=initial, options=YES_OR_NO, hint=hint)


def changed_fields(before: Form, after: Form) -> list[Text]:
    was = {field.name: field for field in before.fields}
    return [
        Text(
            "{label}: {before} → {after}",
            label=field.label,
            before=_shown(was[field.name]),
            after=_shown(field),
        )
        for field in after.fields
        if field.name in was and was[field.name].initial != field.initial
    ]


def filled_fields(form: Form) -> list[Text]:
    return [
        Text("{label}: {value}", label=field.label, value=_shown(field))
        for field in form.fields
        if field.initial
    ]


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
