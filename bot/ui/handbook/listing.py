"""What the handbook's lists and cards share."""

from collections.abc import Sequence
from datetime import date

from bot.ui.actions import Click
from bot.ui.cards import Button, Card, Change, Notice, Quote, Subject
from bot.ui.forms import NOBODY, Field, FieldRefusal, Form, optional_date
from data import people
from data.home.records import Records
from data.language.layout import showing
from data.language.terms import normal
from data.language.words import Refusal, Text

PAGE = 10
MOST_FOUND = 20
MOST_IN_A_MESSAGE = 5
LONGEST_DETAIL = 60
LATEST_DAY = date(2100, 12, 31)


def page(click: Click, kind: str, ids: Sequence[int], *, above: Text | None = None) -> Change:
    """The button's value is how many to skip. The card for the rest is of the kind `more_KINDs`."""
    end = click.id + PAGE
    subjects = [Subject(kind, each) for each in ids[click.id : end]]
    if not subjects:
        raise Refusal("There are none to show.")
    if len(ids) > end:
        subjects.append(Subject(f"more_{kind}s", end))
    return click.show(above, *subjects)


def more(shown: int, total: int, *, list_action: str, find_action: str = "") -> Card:
    buttons = [Button(list_action, Text("Show more"), shown)]
    if find_action:
        buttons.append(Button(find_action, Text("Find one")))
    return Card(None, [showing(min(shown, total), of=total)], buttons)


def find_form(click: Click) -> Form:
    words = Field("words", Text("Words to look for"), read_by=NOBODY)
    return Form(Text("Find one"), [words], submit=Text("Find"))


def found(click: Click, kind: str, texts: dict[int, str]) -> Change:
    words = normal(click.fields.get("words", "")).split()
    ids = [i for i, text in texts.items() if all(word in normal(text) for word in words)]
    if not ids:
        raise Refusal("None has those words.")
    if len(ids) > MOST_FOUND:
        raise Refusal("{n} have those words. Add another word.", n=len(ids))
    return click.show(None, *(Subject(kind, each) for each in ids))


def audience(records: Records, offices: Sequence[str]) -> Text:
    names = [records.company.name_of_office(key) for key in offices]
    return Text("Applies to: {who}", who=names or Text("everyone"))


def quoted(text: str) -> Quote:
    """Without Markdown's bold, which a card would show as asterisks."""
    return Quote(text.replace("**", ""))


def needs_characters(longest: int) -> Text:
    return Text("To be saved, this needs between 1 and {n} characters.", n=longest)


def coming_day(click: Click, name: str, office: str) -> date | None:
    """The date in an optional field, which must not have passed."""
    day, today = optional_date(click.fields, name), click.records.today(office)
    if day and not today <= day <= LATEST_DAY:
        raise FieldRefusal(name, Text("Choose today or a day to come, or leave it empty."))
    return day


def tell_hr(records: Records, text: Text, subjects: Sequence[Subject]) -> Change:
    """One message each, with the first few cards. Their Home tab has them all."""
    if not subjects:
        return Change()
    first = subjects[:MOST_IN_A_MESSAGE]
    return Change([Notice(person, text, first) for person in people.hr_people(records)])
