"""Letting one person carry over more than their office's rule allows."""

from bot.ui.actions import Click, action
from bot.ui.cards import Card, Change
from bot.ui.forms import NOBODY, Field, FieldRefusal, Form, date_field, optional_date
from bot.ui.people.picking import REASON, clicked_person, done
from bot.ui.people.record import RECORD
from data import people
from data.home.company import ANNUAL
from data.imports.employees import checked_allowance
from data.language.words import Refusal, Text, span
from data.leave import adjustments
from data.leave.balance.ledger import Ledger
from data.leave.balance.year_end import YearEnd, annual_leave_until
from data.leave.calendar import DAY, Period
from data.leave.loading import ledger_of

_TITLE = Text("Carry over more")
JUST_ENDED = 92 * DAY  # This early in a leave year, it is likely to be about the last one.


def _years(ledger: Ledger) -> list[Period]:
    """Last leave year and this one, if they have a balance of which only some carries over."""
    this = ledger.year(ledger.today)
    years = []
    for year in (ledger.year(this.theirs.start - DAY), this):
        is_employed = ledger.employee.first_day <= year.theirs.end < ledger.employee.last_day
        was_known = (ledger.employee.known_since or ledger.today) <= year.theirs.end
        carries_all = year.rule.carry_over_days == "all" and not year.rule.ask_to_defer
        has_a_limit = not (carries_all or year.ends_with_a_move)
        found = ledger.balance(ANNUAL, year.theirs.end)
        if is_employed and has_a_limit and found.basis and (was_known or found.source):
            years.append(year.theirs)
    if not years and this.rule.carry_over_days == "all" and not this.rule.ask_to_defer:
        raise Refusal("Everyone in {office} can carry it all over.", office=this.office.names)
    if not years:
        raise Refusal(
            "{name} has no such balance that I know of, so there is nothing to adjust.",
            name=ledger.employee.name,
        )
    return years


def _form(click: Click) -> Form:
    ledger = ledger_of(click.records, clicked_person(click))
    years = _years(ledger)
    likeliest = years[0] if ledger.today - years[0].end <= JUST_ENDED else years[-1]
    fields = [
        Field(
            "year",
            Text("Out of the leave year"),
            "choice",
            initial=str(likeliest.end),
            options={str(year.end): span(year.start, year.end) for year in years},
            shows_every_option=True,
        ),
        Field(
            "days",
            Text("The most days that {name} can carry over, in all", name=ledger.employee.name),
            read_by=NOBODY,
        ),
        Field(
            "expires",
            Text("Last day to use the extra days"),
            "date",
            optional=True,
            hint=Text("If it is not the same as for the rest."),
        ),
        REASON,
    ]
    return Form(_TITLE, fields, submit=Text("Preview"))


def _allow(click: Click) -> tuple[Text, list[Text]]:
    records, person = click.records, clicked_person(click)
    before, last_day = ledger_of(records, person), date_field(click.fields, "year")
    if last_day not in (year.end for year in _years(before)):
        raise FieldRefusal("year", Text("Please choose one from the list."))
    try:
        days = checked_allowance(click.fields.get("days", ""))
    except Refusal as refusal:
        raise FieldRefusal("days", refusal.text) from None
    draft = adjustments.draft_carry_limit(
        records,
        before,
        days=days,
        carried_from=last_day,
        reason=click.fields.get("reason", ""),
        expires=optional_date(click.fields, "expires"),
    )
    use_by = draft.expires or before.year(last_day + DAY).carried_until
    if use_by and use_by < before.today:
        why = Text("They would have run out on {day}. Choose a later day.", day=use_by)
        raise FieldRefusal("expires", why)
    adjustments.keep(records, draft, click.actor.employee_id)
    after = ledger_of(records, person)
    said = Text(
        "{name} can carry over up to {days} on {day}.",
        name=person.name,
        days=after.show(ANNUAL, days),
        day=last_day + DAY,
    )
    was, now = (annual_leave_until(each, last_day) for each in (before, after))
    lines = [
        Text("Carried over: {old} → {new}", old=_carried(before, was), new=_carried(after, now))
    ]
    if use_by:
        lines.append(Text("Last day to use it: {day}", day=use_by))
    return said, [*lines, Text("{name} will be told, with your reason.", name=person.name)]


def _carried(ledger: Ledger, end: YearEnd) -> Text:
    return Text("unknown") if end.carries is None else ledger.show(ANNUAL, end.carries)


def _preview(click: Click) -> Form:
    said, lines = _allow(click)
    return Form(_TITLE, [], submit=Text("Allow it"), intro=[Card(said, lines, status="draft")])


@action(who=people.require_hr, form=_form, asks_first=_preview)
def person_carry_more(click: Click) -> Change:
    said, lines = _allow(click)
    return done(click, said, *lines, on=RECORD)
