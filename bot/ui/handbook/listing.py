"""What the lists of documents and of saved answers share."""

from collections.abc import Sequence

from bot.ui.actions import Click
from bot.ui.cards import Button, Card, Change, Subject
from bot.ui.forms import NOBODY, Field, Form
from data.home.records import Records
from data.language.layout import showing
from data.language.terms import normal
from data.language.words import Refusal, Text

PAGE = 10
MOST_FOUND = 20


def page(click: Click, kind: str, ids: Sequence[int]) -> Change:
    """The button's value is how many to skip. The card for the rest is of the kind `more_KINDs`."""
    end = click.id + PAGE
    subjects = [Subject(kind, each) for each in ids[click.id : end]]
    if not subjects:
        raise Refusal("There are none to show.")
    if len(ids) > end:
        subjects.append(Subject(f"more_{kind}s", end))
    return click.show(None, *subjects)


def more(shown: int, total: int, *, list_action: str, find_action: str) -> Card:
    buttons = [Button(list_action, Text("Show more"), shown), Button(find_action, Text("Find one"))]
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
    known = records.company.offices
    names = [known[key].names if key in known else key for key in offices]
    return Text("Applies to: {who}", who=names or Text("everyone"))
