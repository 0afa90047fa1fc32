"""Adjusting a balance for a whole office or department."""

from dataclasses import dataclass, field, replace
from functools import partial

from bot.ui.actions import Click, Ending, SlowClick, slow_action
from bot.ui.cards import Card, Change, Fact, Notice
from bot.ui.forms import Field, FieldRefusal, Form, date_field, optional_date
from bot.ui.people.balances import amount_fields, from_and_to, signed_amount
from data import people
from data.home.company import ANNUAL
from data.home.records import Records
from data.language.layout import line_by_line, showing, warning
from data.language.values import read_amount
from data.language.words import Refusal, Text, listed, quantity, say
from data.leave import adjustments
from data.leave.loading import ledger_of
from data.people import groups, launch
from data.people.employee import Employee

ALL = "*"
MOST_CHECKED = 100  # For the preview, which holds the lock.
MOST_SHOWN, MOST_NAMED = 8, 30
LONGEST_OPTION = 150  # Slack refuses a form with a longer one.

_TITLE = Text("Adjust for a group")
_OVERDRAWN = Text("Overdrawn after this")


@dataclass
class Tally:
    """What has become of the group's members so far."""

    since: int  # The audit's number when this began.
    adjusted: int = 0
    left_out: int = 0
    examples: list[Text] = field(default_factory=list)
    overdrawn: list[str] = field(default_factory=list)
    by_reason: dict[str, tuple[Text, list[str]]] = field(default_factory=dict)  # Those left out.

    def leave_out(self, name: str, why: Text) -> None:
        self.left_out += 1
        _, names = self.by_reason.setdefault(str(why), (Text("Left out ({why})", why=why), []))
        names.append(name)

    def warnings(self) -> list[Text]:
        return [
            warning(Text("{label}: {value}", label=label, value=listed(names, MOST_NAMED)))
            for label, names in [(_OVERDRAWN, self.overdrawn), *self.by_reason.values()]
            if names
        ]


def _form(click: Click) -> Form:
    offices = click.records.company.offices
    places = {key: office.names for key, office in offices.items()} | {ALL: Text("All offices")}
    fields = [Field("office", Text("Office"), "choice", options=places)]
    if departments := {x: x for x in groups.departments(click.records) if len(x) <= LONGEST_OPTION}:
        teams = {ALL: Text("All departments")} | departments
        fields.append(Field("department", Text("Department"), "choice", initial=ALL, options=teams))
    types: dict[str, object] = {}
    for office in sorted(offices, key=lambda key: key != click.actor.office):  # HR's own names win.
        for key, kind in offices[office].leave_types.items():
            types.setdefault(key, kind.names)
    fields.append(Field("leave_type", Text("Leave type"), "choice", initial=ANNUAL, options=types))
    return Form(_TITLE, [*fields, *amount_fields(*offices.values())], submit=Text("Preview"))


def _preview(click: Click) -> Form:
    what, (whom, members) = _what(click), _group(click)
    tally, is_partial = Tally(since=click.records.revision()), len(members) > MOST_CHECKED
    for employee_id in members[:MOST_CHECKED]:
        person = people.get(click.records, employee_id)
        if why := _adjust(click, person, tally):
            tally.leave_out(person.name, why)
    count, lines = len(members) - tally.left_out, tally.warnings()
    if not count:
        raise Refusal("{text}", text=line_by_line(Text("There is nobody to adjust."), *lines))
    if is_partial:
        only_some = Text(
            "I have checked only the first {n}. The result will say who else is overdrawn or "
            "left out.",
            n=MOST_CHECKED,
        )
        lines.insert(0, warning(only_some))
    if count > len(tally.examples):
        tally.examples.append(showing(len(tally.examples), of=count))
    facts = [
        Fact(Text("People it applies to"), Text("up to {n}", n=count) if is_partial else count),
        Fact(Text("Reason"), " ".join(click.fields.get("reason", "").split())),
    ]
    if click.fields.get("expires"):
        facts.append(Fact(Text("Last day to use it"), date_field(click.fields, "expires")))
    told = [_who_is_told(click.records)]
    body = [*lines, "", *tally.examples] if lines else tally.examples
    preview = Card(what, body, status="draft", details=whom, fields=facts, small_print=told)
    return Form(_TITLE, [], submit=Text("Adjust the balances"), intro=[preview])


@slow_action(who=people.require_hr, form=_form, asks_first=_preview, lane="groups")
def group_adjust(click: SlowClick) -> Ending:
    with click.home.read() as records:
        asked = Click(records, click.actor, click.value, click.fields)
        what, (whom, members), notes = _what(asked), _group(asked), [_who_is_told(records)]
    actor, detail = click.actor.employee_id, say(whom, "en")
    tally = Tally(click.begin(lambda records: records.audit(actor, "group_adjusted", None, detail)))

    def adjust(records: Records, employee_id: str) -> Change:
        person = people.find(records, employee_id)
        if person is None:
            return Change()
        try:
            why = _adjust(replace(asked, records=records), person, tally)
        except Refusal as refusal:
            why = refusal.text
        if why:
            tally.leave_out(person.name, why)
        return Change()

    for employee_id in members:
        click.do_a_piece(partial(adjust, employee_id=employee_id))
    if click.home.company.has_an_hr_system:
        notes += [Text("Make the same change in the HR system: its next figures replace this one.")]
    done = Text("✅ People adjusted: {n} ({whom}). {what}.", what=what, whom=whom, n=tally.adjusted)
    said = line_by_line(done, *tally.warnings(), *notes)
    if not tally.adjusted:
        said = line_by_line(Text("There is nobody to adjust."), *tally.warnings())
    return lambda _: Change([Notice(click.actor, said)])


def _offices(click: Click) -> list[str]:
    company, chosen = click.records.company, click.fields.get("office", "")
    return list(company.offices) if chosen == ALL else [company.find_office(chosen)]


def _group(click: Click) -> tuple[list[object], list[str]]:
    """The group in words, and its members' IDs. Whoever is asking comes first."""
    offices, department = _offices(click), click.fields.get("department", ALL)
    whom: list[object] = [click.records.company.office(offices[0]).names]
    if len(offices) > 1:
        whom = [Text("All offices")]
    if department != ALL:
        whom.append(department)
    only, own = None if department == ALL else department, click.actor.employee_id
    members = [each for office in offices for each in groups.members(click.records, office, only)]
    return whom, sorted(members, key=lambda employee_id: employee_id != own)


def _what(click: Click) -> Text:
    key, offices = click.fields.get("leave_type", ""), _offices(click)
    each_has = [click.records.company.office(office).leave_types for office in offices]
    kinds = [types[key] for types in each_has if key in types]
    if not kinds:
        raise FieldRefusal("leave_type", Text("That office has no such leave."))
    amount = read_amount(signed_amount(click))
    if None in amount and len({kind.unit for kind in kinds}) > 1:
        raise FieldRefusal("amount", Text("These offices count it differently. Say days or hours."))
    parts = [quantity(abs(size), unit or kinds[0].unit) for unit, size in amount.items()]
    if click.fields["direction"] == "take":
        return Text("{type}: {amount} less each", amount=parts, type=kinds[0].names)
    return Text("{type}: {amount} more each", amount=parts, type=kinds[0].names)


def _adjust(click: Click, person: Employee, tally: Tally) -> Text | None:
    """Says why, if they are left out. Someone who got it before a crash is only counted."""
    records, key = click.records, click.fields["leave_type"]
    if person.employee_id == click.actor.employee_id:
        return Text("someone else in HR must adjust your own")
    if person.first_day > records.today(person.office):
        return Text("not started yet")
    if key not in records.company.office(person.office).leave_types:
        return Text("their office has no such leave")
    draft = adjustments.draft(
        records,
        person,
        leave_type=key,
        amount=signed_amount(click),
        reason=click.fields.get("reason", ""),
        expires=optional_date(click.fields, "expires"),
    )
    before = ledger_of(records, person)
    terms = (key, draft.days, draft.reason)
    same = [x for x in before.adjustments if (x.leave_type, x.days, x.reason) == terms]
    if any(each.revision > tally.since for each in same):
        after = before
    elif any(each.on == draft.on for each in same):
        return Text("had the same today, for the same reason")
    else:
        after = replace(before, adjustments=[*before.adjustments, draft])
    left = after.balance(key).remaining
    if left is None:
        return Text("no balance that I know of")
    if after is not before:
        adjustments.keep(records, draft, click.actor.employee_id)
    tally.adjusted += 1
    if left < 0:
        tally.overdrawn.append(person.name)
    if len(tally.examples) < MOST_SHOWN:
        change = from_and_to(key, before, after)
        tally.examples.append(Text("{label}: {value}", label=person.name, value=change))
    return None


def _who_is_told(records: Records) -> Text:
    if launch.is_launched(records):
        return Text("Each person will be told, with your reason.")
    return Text("Each person will be told once you launch, with your reason.")
