"""Leave types: adding one, for an office or for all, and changing or removing it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Button, Card, Change, Menu, Subject, Table, card_id
from bot.ui.drawing import card
from bot.ui.forms import Field, FieldRefusal, Form
from bot.ui.settings import names, previews, type_fields, type_figures
from bot.ui.settings.pages import (
    Entries,
    Page,
    Proposal,
    changed_fields,
    filled_fields,
    office_form,
)
from data import people
from data.home import editing
from data.home.company import ANNUAL, Company, Office
from data.home.editing import Edits, Keys
from data.home.leave_type import LeaveType
from data.home.records import Records
from data.language.words import Refusal, Text
from data.people.employee import Employee
from data.settings import changes

EVERY_OFFICE = "*"

_NEW = LeaveType(names={"en": ""})


def _find(company: Company, subject: str) -> tuple[str, str, LeaveType]:
    office, _, key = subject.partition("\t")
    if office not in company.offices or key not in company.offices[office].leave_types:
        raise Refusal("That leave type has been removed.")
    return office, key, company.offices[office].leave_types[key]


def _choice_form(click: Click) -> Form:
    office = click.records.company.office(click.value)
    options = {key: kind.names for key, kind in office.leave_types.items()}
    rows = []
    for key, kind in office.leave_types.items():
        allowed = type_figures.allowance(office, key)
        renews = "" if key == ANNUAL else allowed.note
        rows.append([kind.names, allowed.value, renews])
    every_type = Card(
        None,
        buttons=[Button("settings_type_add", Text("Add a leave type"), click.value)],
        table=Table([Text("Leave type"), Text("Days allowed"), Text("Those days renew")], rows),
    )
    field = Field("leave_type", Text("See or change one"), "choice", options=options)
    form = office_form(Text("Leave types"), office.names, [field], every_type)
    return replace(form, submit=Text("See its rules"))


@action(who=people.require_hr, form=_choice_form)
def settings_types(click: Click) -> Change:
    subject = names.type_in(click.value, click.fields.get("leave_type", ""))
    return click.show(None, Subject("leave_type", card_id(subject)))


@card("leave_type")
def leave_type_card(records: Records, subject_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    records = changes.as_in_the_file(records)
    offices = records.company.offices
    subjects = (
        names.type_in(office, key) for office in offices for key in offices[office].leave_types
    )
    subject = next((each for each in subjects if card_id(each) == subject_id), "")
    office, key, kind = _find(records.company, subject)
    buttons = [Button("settings_type", Text("Edit this type"), subject)]
    menus = [Menu([Button("settings_type_remove", Text("Remove this type"), subject)])]
    if key == ANNUAL:
        buttons.append(Button("settings_annual_leave", Text("Edit the days given"), office))
    noted = [x for x in _fields(records.company, office, key) if x.name in ("aliases", "source")]
    return Card(
        Text("{what} in {office}", what=kind.names, office=offices[office].names),
        _rules(offices[office], key),
        buttons,
        fields=type_figures.facts(offices[office], key),
        small_print=filled_fields(noted),
        menus=[] if key == ANNUAL else menus,
    )


def _rules(office: Office, key: str) -> list[Text]:
    return [Text("• {line}", line=line) for line in type_figures.rules(office, key)]


@slow_action(who=people.require_hr, lane=previews.LANE)
def settings_type_remove(click: SlowClick) -> Ending:
    """Its preview is the question: nothing is removed before that is saved."""
    with click.home.read() as records:
        company = records.company
        office, key, kind = _find(company, click.value)
        scope = EVERY_OFFICE if key in company.leave_types else office
        edits: Edits = {_keys(scope, key): None}
        for each in _offices_in(company, scope):
            edits[_keys(each, key)] = None
            for other in company.offices[each].leave_types.values():
                if other.counts_against == key:
                    raise Refusal(
                        "{other} comes out of {type}. Change that first.",
                        other=other.names,
                        type=kind.names,
                    )
        proposal = Proposal(
            title=Text("Remove {type} in {office}", type=kind.names, office=_where(company, scope)),
            edits=edits,
            notes=[Text("Nobody can ask for it any more. Leave already taken stays on record.")],
            deed=Text("Remove this type"),
            destroys=True,
        )
        return previews.propose(records, click.actor, proposal)


def _fields(company: Company, office: str, key: str) -> list[Field]:
    types = company.office(office).leave_types
    kind, others = types[key], {name: other for name, other in types.items() if name != key}
    rules = type_fields.fields(kind, others)
    if key == ANNUAL:
        rules = [replace(x, only_if=None) for x in rules if x.name in type_fields.OF_ANNUAL_LEAVE]
    return [*names.fields(kind), *rules]


def _scope_field(company: Company, offices: Iterable[str], initial: str) -> Field:
    options = {scope: _where(company, scope) for scope in (EVERY_OFFICE, *offices)}
    return Field("office", Text("Applies in"), "choice", initial=initial, options=options)


def _type_form(records: Records, subject: str) -> Form:
    office, key, kind = _find(records.company, subject)
    fields = _fields(records.company, office, key)
    if key in records.company.leave_types:
        fields.insert(0, _scope_field(records.company, [office], initial=office))
    return office_form(kind.names, records.company.office(office).names, fields)


def _propose_type(entries: Entries) -> Proposal:
    company = entries.records.company
    office, key, kind = _find(company, entries.subject)
    scope = entries.text("office") or office
    _check(entries, scope, own_key=key)
    changed = names.edits(entries, ()) | type_fields.edits(entries)
    if days := type_fields.days_of_cases(entries):
        changed["cases",] = _cases(entries.records, office, key, days)
    edits: Edits = {}
    for (name,), value in changed.items():
        is_inherited = getattr(company.leave_types.get(key), name, None) is not None
        if value is None and is_inherited and scope != EVERY_OFFICE:
            raise FieldRefusal(
                name, Text("This is set for every office, and can only be cleared for all.")
            )
        for each in _offices_in(company, scope):
            edits[(*_keys(each, key), name)] = None  # An office's own value would hide the new one.
        edits[(*_keys(scope, key), name)] = value
    title = Text("{what} in {office}", what=kind.names, office=_where(company, scope))

    def describe(new: Records) -> list[Text]:
        """Office by office, as each may have had values of its own."""
        lines = []
        for each in _offices_in(company, scope):
            before, after = (Form(title, _fields(x, each, key)) for x in (company, new.company))
            for line in changed_fields(before, after):
                where = company.office(each).names
                lines.append(
                    Text("{what} in {office}", what=line, office=where)
                    if scope == EVERY_OFFICE
                    else line
                )
        return lines

    return Proposal(title=title, edits=edits, describe=describe)


def _cases(records: Records, office: str, key: str, days: dict[str, object]) -> dict[str, object]:
    """All of them, as an office's cases take the place of the company's."""
    written = editing.leave_types(editing.values(changes.current_text(records)), office)[key]
    return {x: case | {"days": days.get(x, case["days"])} for x, case in written["cases"].items()}


def _new_type_form(records: Records, office: str) -> Form:
    company = records.company
    initial = office if office in company.offices else EVERY_OFFICE
    others = (
        company.offices[office].leave_types if office in company.offices else company.leave_types
    )
    name, *other_names = names.fields(None)
    scope = _scope_field(company, company.offices, initial)
    rules = type_fields.fields(_NEW, others)
    return Form(Text("Add a leave type"), [name, *other_names, scope, *rules])


def _propose_new_type(entries: Entries) -> Proposal:
    company, scope = entries.records.company, entries.text("office")
    _check(entries, scope, own_key=None)
    key = names.key_for(entries.text("name")).replace("-", "_")
    rules = {name: value for (name,), value in type_fields.edits(entries).items()}
    kind = {"names": names.entered(entries), **rules}
    office = _offices_in(company, scope)[0]

    def describe(new: Records) -> list[object]:
        added = new.company.office(office)
        noted = [x for x in _fields(new.company, office, key) if x.name in ("name_zh", "source")]
        return [*type_figures.facts(added, key), *_rules(added, key), *filled_fields(noted)]

    return Proposal(
        title=Text("Add {type} in {office}", type=kind["names"], office=_where(company, scope)),
        edits={_keys(scope, key): kind},
        describe=describe,
        deed=Text("Add this type"),
    )


def _check(entries: Entries, scope: str, own_key: str | None) -> None:
    company = entries.records.company
    offices = [company.offices[key] for key in _offices_in(company, scope)]

    def holder(name: str) -> LeaveType | None:
        for office in offices:
            if (key := office.find_leave_type(name)) and key != own_key:
                return office.leave_types[key]
        return None

    names.check(entries, holder)
    if other := type_fields.edits(entries).get(("counts_against",)):
        for office in offices:
            if other not in office.leave_types:
                why = Text("{office} does not have that leave.", office=office.names)
                raise FieldRefusal("counts_against", why)


def _keys(scope: str, key: str) -> Keys:
    if scope == EVERY_OFFICE:
        return ("leave_types", key)
    return ("offices", scope, "leave_types", key)


def _offices_in(company: Company, scope: str) -> list[str]:
    return list(company.offices) if scope == EVERY_OFFICE else [scope]


def _where(company: Company, scope: str) -> object:
    return Text("every office") if scope == EVERY_OFFICE else company.office(scope).names


previews.page_action("settings_type", Page(form=_type_form, propose=_propose_type))
previews.page_action("settings_type_add", Page(form=_new_type_form, propose=_propose_new_type))
