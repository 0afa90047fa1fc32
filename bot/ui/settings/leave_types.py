"""Leave types: adding one, for an office or for all, and changing or removing it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Button, Card, Change, Fact, Menu, Subject, Table, card_id
from bot.ui.drawing import card
from bot.ui.forms import Field, FieldRefusal, Form
from bot.ui.settings import figures, names, previews
from bot.ui.settings.pages import (
    Entries,
    Page,
    Proposal,
    changed_fields,
    filled_fields,
    office_form,
    tick,
    typed,
)
from data import people
from data.home.company import ANNUAL, Company, Office
from data.home.editing import Edits, Keys
from data.home.leave_type import LeaveType
from data.home.records import Records
from data.language.words import Refusal, Text, quantity
from data.people.employee import Employee
from data.settings import changes

EVERY_OFFICE = "*"
NO_OTHER = "*"

_DECIDERS = {
    "manager": Text("The manager"),
    "hr": Text("HR"),
    "nobody": Text("Nobody: the manager is only told"),
}
_PERIODS = {
    "leave_year": Text("Each leave year"),
    "calendar_year": Text("Each calendar year"),
    "month": Text("Each month"),
    "request": Text("Each request"),
    "lots": Text("Never: days are added one lot at a time"),
}
_UNITS = {"days": Text("Days"), "hours": Text("Hours")}
_OVERDRAFTS = {"refuse": Text("Refuse the request"), "warn": Text("Warn, and let it through")}
_FLAGS = {
    "calendar_days": Text("Weekends and holidays count"),
    "protected": Text("The law does not let it be refused"),
    "private": Text("Hide the type from the manager"),
    "pay_unused": Text("Days that expire are paid, not lost"),
}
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
        allowed = _allowed(office, key)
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
        _flags(kind),
        buttons,
        fields=_figures(offices[office], key),
        small_print=filled_fields(noted),
        menus=[] if key == ANNUAL else menus,
    )


def _figures(office: Office, key: str) -> list[Fact]:
    kind = office.leave_types[key]
    found = [_allowed(office, key), Fact(Text("Who approves it"), _DECIDERS[kind.decided_by])]
    if key == ANNUAL or kind.days is not None or kind.period == "lots" or kind.counts_against:
        found.append(Fact(Text("If too few days are left"), _OVERDRAFTS[kind.overdraft]))
    if kind.counts_against:
        found.append(Fact(Text("It also uses up"), office.leave_types[kind.counts_against].names))
    return found


def _allowed(office: Office, key: str) -> Fact:
    kind, label = office.leave_types[key], Text("Allowance")
    if key == ANNUAL:
        return replace(figures.annual_leave(office), label=label)
    if kind.period == "lots":
        return Fact(label, Text("Added one lot at a time"))
    if kind.days is None:
        return Fact(label, Text("No set number"))
    amount = kind.days * office.hours_a_day if kind.unit == "hours" else kind.days
    return Fact(label, quantity(amount, kind.unit), note=_PERIODS[kind.period])


def _flags(kind: LeaveType) -> list[Text]:
    return [Text("• {line}", line=label) for name, label in _FLAGS.items() if getattr(kind, name)]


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


def _rule_fields(kind: LeaveType, others: dict[str, LeaveType]) -> list[Field]:
    balances: dict[str, object] = {NO_OTHER: Text("No other leave")}
    balances |= {key: other.names for key, other in others.items() if not other.counts_against}
    return [
        typed(
            "days",
            Text("Days allowed"),
            kind.days,
            optional=True,
            hint=Text("Leave it empty if there is no set number."),
        ),
        Field("period", Text("Those days renew"), "choice", initial=kind.period, options=_PERIODS),
        _decided_by(kind),
        Field(
            "overdraft",
            Text("If too few days are left"),
            "choice",
            initial=kind.overdraft,
            options=_OVERDRAFTS,
        ),
        Field("unit", Text("Shown in"), "choice", initial=kind.unit, options=_UNITS),
        Field(
            "counts_against",
            Text("It also uses up"),
            "choice",
            initial=kind.counts_against or NO_OTHER,
            options=balances,
        ),
        *(
            tick(name, label, getattr(kind, name), group=Text("Other rules"))
            for name, label in _FLAGS.items()
        ),
        typed("source", Text("The law or policy behind it"), kind.source, optional=True),
    ]


def _decided_by(kind: LeaveType) -> Field:
    label = Text("Who approves it")
    return Field("decided_by", label, "choice", initial=kind.decided_by, options=_DECIDERS)


def _fields(company: Company, office: str, key: str) -> list[Field]:
    """The amount of annual leave has forms of its own."""
    types = company.office(office).leave_types
    kind, others = types[key], {name: other for name, other in types.items() if name != key}
    if key != ANNUAL:
        return [*names.fields(kind), *_rule_fields(kind, others)]
    rules = [x for x in _rule_fields(kind, others) if x.name in ("decided_by", "overdraft")]
    return [*names.fields(kind), *rules]


def _rules(entries: Entries) -> dict[str, Any]:
    other = entries.text("counts_against")
    return {
        "days": entries.amount("days", most=1100),
        **{name: entries.text(name) for name in ("period", "decided_by", "overdraft", "unit")},
        "counts_against": None if other == NO_OTHER else other,
        **{name: entries.is_yes(name) for name in _FLAGS},
        "source": entries.text("source"),
    }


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
    changed = names.edits(entries, ()) | entries.only_changed((), _rules(entries))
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


def _new_type_form(records: Records, office: str) -> Form:
    company = records.company
    initial = office if office in company.offices else EVERY_OFFICE
    others = (
        company.offices[office].leave_types if office in company.offices else company.leave_types
    )
    name, *other_names = names.fields(None)
    scope = _scope_field(company, company.offices, initial)
    return Form(Text("Add a leave type"), [name, *other_names, scope, *_rule_fields(_NEW, others)])


def _propose_new_type(entries: Entries) -> Proposal:
    company, scope = entries.records.company, entries.text("office")
    _check(entries, scope, own_key=None)
    key = names.key_for(entries.text("name")).replace("-", "_")
    rules = {name: value for name, value in _rules(entries).items() if entries.changed(name)}
    kind = {"names": names.entered(entries), **rules}
    office = _offices_in(company, scope)[0]

    def describe(new: Records) -> list[object]:
        added = new.company.office(office)
        noted = [x for x in _fields(new.company, office, key) if x.name in ("name_zh", "source")]
        return [*_figures(added, key), *_flags(added.leave_types[key]), *filled_fields(noted)]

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
    other = _rules(entries)["counts_against"]
    if other and entries.changed("counts_against"):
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
