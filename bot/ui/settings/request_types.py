"""Kinds of request other than leave: listing, adding, changing and removing them."""

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Button, Card, Change, Fact, Menu, Subject, card_id
from bot.ui.drawing import card
from bot.ui.forms import Field, Form
from bot.ui.settings import names, office_ticks, previews, request_fields
from bot.ui.settings.pages import Entries, Page, Proposal, typed
from bot.ui.settings.request_fields import NONE
from data import people
from data.home.company import Company, plain
from data.home.editing import Edits
from data.home.records import Records
from data.home.request_type import RequestType
from data.language.words import Refusal, Text
from data.people.employee import Employee
from data.settings import changes

_NEW = RequestType(names={"en": ""}, decided_by="hr")
_WHO, _THEN, _WHERE = Text("Who approves it"), Text("Once it is approved"), Text("Applies in")
_DAYS = Text("Days a year, past which HR decides")
_DECIDERS = {"manager": Text("The manager"), "hr": Text("HR"), "nobody": Text("Nobody")}
_EFFECTS = {
    NONE: Text("It is kept on record"),
    "overtime": Text("Overtime is counted, for pay or time off"),
    "elsewhere": Text("They show as working elsewhere"),
    "letter": Text("They get a letter"),
}


def _find(company: Company, key: str) -> RequestType:
    if key not in company.request_types:
        raise Refusal("That kind of request has been removed.")
    return company.request_types[key]


@action(who=people.require_hr)
def settings_requests(click: Click) -> Change:
    subjects = [Subject("request_type", card_id(x)) for x in click.records.company.request_types]
    return click.show(None if subjects else Text("There are none yet."), *subjects)


@card("request_type")
def request_type_card(records: Records, subject_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    company = changes.as_in_the_file(records).company
    key = next((each for each in company.request_types if card_id(each) == subject_id), "")
    kind, buttons = _find(company, key), [Button("settings_request", Text("Change…"), key)]
    if kind.does == "letter":
        buttons.append(Button("letter_templates_send", Text("Send me its templates"), key))
    menus = [Menu([Button("settings_request_remove", Text("Remove it"), key)])]
    title = Text("{text}", text=kind.names)
    return Card(title, buttons=buttons, fields=_facts(company, kind), menus=menus)


def _facts(company: Company, kind: RequestType) -> list[Fact]:
    facts = [
        Fact(_WHERE, [company.office(key).names for key in kind.offices] or Text("every office")),
        Fact(_WHO, _DECIDERS[kind.decided_by]),
        Fact(_THEN, _EFFECTS[kind.does or NONE]),
        Fact(_DAYS, kind.days_a_year),
        Fact(Text("Its form asks"), [field.names for field in kind.fields] or None),
    ]
    return [fact for fact in facts if fact.value is not None]


def _form(records: Records, key: str) -> Form:
    """With no key, it is for a new one."""
    kind = _find(records.company, key) if key else _NEW
    fields = [
        *names.fields(kind),
        *office_ticks.fields(records.company, kind.offices, group=_WHERE),
        Field("decided_by", _WHO, "choice", initial=kind.decided_by, options=_DECIDERS),
        Field("does", _THEN, "choice", initial=kind.does or NONE, options=_EFFECTS),
        typed("days", _DAYS, kind.days_a_year, optional=True, only_if=("does", {"elsewhere"})),
        *request_fields.fields(kind),
    ]
    title = Text("{text}", text=kind.names) if key else Text("Add a kind of request")
    return Form(title, fields)


def _edits(entries: Entries, key: str, *, is_new: bool) -> Edits:
    company, does = entries.records.company, entries.text("does")
    others = {k: kind for k, kind in company.request_types.items() if is_new or k != key}
    holders = {plain(name): kind for k, kind in others.items() for name in (k, *kind.known_as)}
    names.check(entries, lambda name: holders.get(plain(name)))
    offices = office_ticks.entered(entries)
    values = {
        "names": names.entered(entries),
        "aliases": names.aliases(entries) or None,
        "offices": list(offices) or None,
        "decided_by": entries.text("decided_by"),
        "does": None if does == NONE else does,
        "days_a_year": entries.amount("days", most=366) if does == "elsewhere" else None,
        "fields": request_fields.entered(entries) or None,
    }
    return {("request_types", key, name): value for name, value in values.items()}


def _propose_change(entries: Entries) -> Proposal:
    return Proposal(title=entries.form.title, edits=_edits(entries, entries.subject, is_new=False))


def _propose_new(entries: Entries) -> Proposal:
    key = names.key_for(entries.text("name")).replace("-", "_")
    return Proposal(
        title=Text("Add a kind of request: {name}", name=names.entered(entries)),
        edits=_edits(entries, key, is_new=True),
        describe=lambda new: _facts(new.company, new.company.request_types[key]),
    )


@slow_action(who=people.require_hr, lane=previews.LANE)
def settings_request_remove(click: SlowClick) -> Ending:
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


_ADD = Page(form=lambda records, _: _form(records, ""), propose=_propose_new)
previews.page_action("settings_request_add", _ADD)
previews.page_action("settings_request", Page(form=_form, propose=_propose_change))
