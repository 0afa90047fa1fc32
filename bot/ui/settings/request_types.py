"""Kinds of request other than leave: listing, adding, changing and removing them."""

import re
from collections.abc import Iterator

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Button, Card, Change, Fact, Menu, Subject, card_id
from bot.ui.drawing import card
from bot.ui.forms import Field, FieldRefusal, Form
from bot.ui.settings import names, previews
from bot.ui.settings.pages import Entries, Page, Proposal, tick, typed
from data import people
from data.home.company import MOST_KINDS, Company, plain
from data.home.editing import Edits
from data.home.records import Records
from data.home.request_type import (
    LONGEST_CHOICE,
    MOST_CHOICES,
    MOST_FIELDS,
    RequestField,
    RequestType,
)
from data.language.words import Refusal, Text, quantity
from data.people.employee import Employee
from data.settings import changes

NONE = "none"

_NEW = RequestType(names={"en": ""}, decided_by="hr")
_DECIDERS = {"manager": Text("The manager"), "hr": Text("HR"), "nobody": Text("Nobody")}
_EFFECTS = {
    NONE: Text("Nothing more: it is kept on record"),
    "overtime": Text("Overtime is counted, for pay or time off"),
    "elsewhere": Text("They show as working elsewhere"),
    "letter": Text("They get a letter"),
}
_TYPES = {"text": Text("Text"), "date": Text("A date"), "number": Text("A number")}
_TYPES["choice"] = Text("A choice")


def _find(company: Company, key: str) -> RequestType:
    if key not in company.request_types:
        raise Refusal("That kind of request has been removed.")
    return company.request_types[key]


@action(who=people.require_hr)
def settings_requests(click: Click) -> Change:
    keys = changes.as_in_the_file(click.records).company.request_types
    if not keys:
        raise Refusal("There are none yet. Choose Add a kind of request.")
    return click.show(None, *(Subject("request_type", card_id(key)) for key in keys))


@card("request_type")
def request_type_card(records: Records, subject_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    company = changes.as_in_the_file(records).company
    key = next((each for each in company.request_types if card_id(each) == subject_id), "")
    kind = _find(company, key)
    buttons = [Button("settings_request", Text("Change…"), key)]
    if kind.does == "letter":
        buttons.append(Button("letter_templates_send", Text("Send me its templates"), key))
    remove = Menu([Button("settings_request_remove", Text("Remove it"), key)])
    title = Text("{text}", text=kind.names)
    return Card(title, buttons=buttons, fields=list(_facts(company, kind)), menus=[remove])


def _facts(company: Company, kind: RequestType) -> Iterator[Fact]:
    offices = [company.office(key).names for key in kind.offices]
    yield Fact(Text("Applies in"), offices or Text("every office"))
    limit: object = ""
    if kind.days_a_year is not None:
        limit = Text("HR, past {n} a year", n=quantity(kind.days_a_year))
    yield Fact(Text("Who approves it"), _DECIDERS[kind.decided_by], note=limit)
    if kind.does:
        months = kind.use_within_months
        within = Text("Time off within {n} months", n=months) if months else ""
        yield Fact(Text("Once it is approved"), _EFFECTS[kind.does], note=within)
    if kind.fields:
        yield Fact(Text("Its form asks"), [field.names for field in kind.fields])


def _form(records: Records, key: str) -> Form:
    """With no key of a kind, it is for a new one."""
    company = records.company
    kind = company.request_types.get(key, _NEW)
    name, name_zh, aliases = names.fields(kind)
    effect = Field(
        "does", Text("Once it is approved"), "choice", initial=kind.does or NONE, options=_EFFECTS
    )
    decider = Field(
        "decided_by",
        Text("Who approves it"),
        "choice",
        initial=kind.decided_by,
        options=_DECIDERS,
        shows_every_option=True,
    )
    days = typed(
        "days_a_year",
        Text("Days a year, past which HR decides"),
        kind.days_a_year,
        optional=True,
        only_if=("does", {"elsewhere"}),
    )
    months = typed(
        "use_within_months",
        Text("Months in which to take time off in lieu"),
        kind.use_within_months,
        optional=True,
        hint=Text("Where the law ends it with the leave year, it never lasts longer."),
        only_if=("does", {"overtime"}),
    )
    offices = [
        tick(
            f"in_{key}",
            Text("{text}", text=office.names),
            key in (kind.offices or company.offices),
            group=Text("Applies in"),
        )
        for key, office in company.offices.items()
    ]
    asks = [field for n in range(1, MOST_FIELDS + 1) for field in _fields_for_field(kind, n)]
    title = Text("Add a kind of request") if kind is _NEW else Text("{text}", text=kind.names)
    return Form(title, [name, name_zh, aliases, *offices, decider, effect, days, months, *asks])


def _fields_for_field(kind: RequestType, n: int) -> list[Field]:
    """Each new one is offered once the one before it has a type."""
    now = kind.fields[n - 1] if n <= len(kind.fields) else None
    is_used, follows = (f"type_{n}", set(_TYPES)), (f"type_{n - 1}", set(_TYPES))
    its_type = Field(
        f"type_{n}",
        Text("Question {n} on its form", n=n),
        "choice",
        initial=now.type if now else NONE,
        options={NONE: Text("None")} | _TYPES,
        only_if=follows if n > len(kind.fields) + 1 else None,
    )
    in_chinese = now and now.names.get("zh-TW")
    return [
        its_type,
        typed(f"label_{n}", Text("Question {n}: label", n=n), now and now.name, only_if=is_used),
        typed(
            f"label_zh_{n}",
            Text("Question {n}: label in Chinese", n=n),
            in_chinese,
            optional=True,
            only_if=is_used,
        ),
        Field(
            f"choices_{n}",
            Text("Question {n}: choices, one to a line", n=n),
            "lines",
            initial="\n".join(now.choices) if now else "",
            only_if=(f"type_{n}", {"choice"}),
        ),
        tick(
            f"optional_{n}",
            Text("Question {n} may be left empty", n=n),
            bool(now and now.optional),
            group=Text("Question {n} on its form", n=n),
            only_if=is_used,
        ),
    ]


def _entered(entries: Entries, own_key: str | None) -> dict[str, object]:
    """As company.toml has it. None leaves a key out."""
    company = entries.records.company

    def holder(name: str) -> RequestType | None:
        for key, kind in company.request_types.items():
            known = map(plain, (key, *kind.names.values(), *kind.aliases))
            if key != own_key and plain(name) in known:
                return kind
        return None

    names.check(entries, holder)
    offices = [key for key in company.offices if entries.is_yes(f"in_{key}")]
    if not offices:
        raise FieldRefusal(f"in_{next(iter(company.offices))}", Text("Choose at least one office."))
    does = entries.text("does")
    days, months = (
        entries.amount("days_a_year", most=366),
        entries.whole("use_within_months", most=60),
    )
    return {
        "names": names.entered(entries),
        "aliases": names.aliases(entries) or None,
        "offices": offices if len(offices) < len(company.offices) else None,
        "decided_by": entries.text("decided_by"),
        "does": None if does == NONE else does,
        "days_a_year": days if does == "elsewhere" else None,
        "use_within_months": months if does == "overtime" else None,
        "fields": _fields_entered(entries) or None,
    }


def _fields_entered(entries: Entries) -> list[dict[str, object]]:
    fields: list[RequestField] = []
    for n in range(1, MOST_FIELDS + 1):
        if (its_type := entries.text(f"type_{n}")) == NONE:
            continue
        labels = {"en": entries.text(f"label_{n}"), "zh-TW": entries.text(f"label_zh_{n}")}
        labels = {language: label for language, label in labels.items() if label}
        taken = {plain(name) for field in fields for name in field.names.values()}
        if any(
            not plain(x) or plain(x) in taken or len(x) > names.LONGEST for x in labels.values()
        ):
            why = Text("Each label must be different, and at most {n} characters.", n=names.LONGEST)
            raise FieldRefusal(f"label_{n}", why)
        field = {"names": labels, "type": its_type, "optional": entries.is_yes(f"optional_{n}")}
        choices = _choices(entries, f"choices_{n}") if its_type == "choice" else []
        fields.append(RequestField.model_validate(field | {"choices": choices}))
    return [field.model_dump(mode="json", exclude_defaults=True) for field in fields]


def _choices(entries: Entries, name: str) -> list[str]:
    """On one line, they may have commas between them."""
    typed_in = entries.text(name)
    parts = typed_in.splitlines() if "\n" in typed_in else re.split("[,，、]", typed_in)
    choices = list(dict.fromkeys(" ".join(part.split()) for part in parts if part.strip()))
    if not 2 <= len(choices) <= MOST_CHOICES or max(map(len, choices)) > LONGEST_CHOICE:
        why = Text(
            "Give from 2 to {n} choices, each of at most {length} characters.",
            n=MOST_CHOICES,
            length=LONGEST_CHOICE,
        )
        raise FieldRefusal(name, why)
    return choices


def _propose_change(entries: Entries) -> Proposal:
    key = entries.subject
    kind = _find(entries.records.company, key)
    values = _entered(entries, own_key=key)
    edits: Edits = {("request_types", key, name): value for name, value in values.items()}
    return Proposal(title=Text("{text}", text=kind.names), edits=edits)


def _propose_new(entries: Entries) -> Proposal:
    if len(entries.records.company.request_types) >= MOST_KINDS:
        raise Refusal("There can be at most {n} kinds of request.", n=MOST_KINDS)
    values = {k: v for k, v in _entered(entries, own_key=None).items() if v is not None}
    key = names.key_for(entries.text("name")).replace("-", "_")
    return Proposal(
        title=Text("Add a kind of request: {name}", name=values["names"]),
        edits={("request_types", key): values},
        describe=lambda new: list(_facts(new.company, new.company.request_types[key])),
        deed=Text("Add it"),
    )


@slow_action(who=people.require_hr, lane=previews.LANE)
def settings_request_remove(click: SlowClick) -> Ending:
    """Its preview is the question: nothing is removed before that is saved."""
    with click.home.read() as records:
        kind = _find(records.company, click.value)
        proposal = Proposal(
            title=Text("Remove a kind of request: {name}", name=kind.names),
            edits={("request_types", click.value): None},
            notes=[Text("Nobody can ask for it any more. Those that wait can still be decided.")],
            deed=Text("Remove it"),
            destroys=True,
        )
        return previews.propose(records, click.actor, proposal)


previews.page_action("settings_request", Page(form=_form, propose=_propose_change))
previews.page_action(
    "settings_request_add", Page(form=lambda records, _: _form(records, ""), propose=_propose_new)
)
