"""Asking from when a change to an office's annual leave applies."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from operator import attrgetter

from bot.ui.forms import Field, Form
from bot.ui.settings.pages import Entries, Page, Proposal, changed_fields
from data import people
from data.home.company import Office
from data.home.editing import Keys
from data.home.records import Records
from data.imports import freshness
from data.language.words import Text
from data.leave.calendar import DAY
from data.settings import changes, earlier

_CARRY_OVER = ("annual_leave", "carry_over_days")
_FIGURES_STAND = Text("Balances that you imported stand as they are.")
_REACHES_BACK = Text("A correction also changes leave years that have ended.")


def with_a_start(page: Page, keys: Sequence[Keys]) -> Page:
    """`keys` are all those of the office that the page sets."""

    def form(records: Records, key: str) -> Form:
        shown = page.form(records, key)
        if not people.anyone_in(records, key):  # It has no past to keep.
            return shown
        return replace(shown, fields=[*shown.fields, _field(records, key, keys)])

    def propose(entries: Entries) -> Proposal:
        records, key, proposal = entries.records, entries.subject, page.propose(entries)
        office, start = records.company.office(key), entries.text("applies")
        if [each[-1] for each in proposal.edits] == ["source"]:
            start = ""
        starts = proposal.edits.get(("offices", key, "leave_year"), office.leave_year)
        this, following = earlier.last_days_of_the_old_rule(office, starts, records.today(key))
        until = {"this": this, "next": following}.get(start)
        text = changes.current_text(records)

        def describe(new: Records) -> list[Text]:
            lines = changed_fields(page.form(records, key), page.form(new, key))
            if until is None:
                return lines
            if _CARRY_OVER in keys:
                chosen = _field(records, key, keys).options[start]
                return [
                    *lines,
                    Text("{label}: {value}", label=Text("This applies from"), value=chosen),
                ]
            is_each_their_own = starts == office.on(until).leave_year == "anniversary"
            return [*lines, _applies(start, None if is_each_their_own else until + DAY)]

        return replace(
            proposal,
            edits=earlier.dated(text, key, proposal.edits, keys=keys, until=until),
            describe=describe,
            notes=_notes(records, start),
        )

    return Page(form=form, propose=propose)


def _field(records: Records, key: str, keys: Sequence[Keys]) -> Field:
    office, today = records.company.office(key), records.today(key)
    options = {
        "this": Text("Each person's present leave year"),
        "next": Text("Each person's next leave year"),
        "always": Text("Always: it was entered wrongly"),
    }
    this, following = earlier.last_days_of_the_old_rule(office, office.leave_year, today)
    if office.on(today).leave_year != "anniversary":
        options["this"] = Text("This leave year, which began on {day}", day=this + DAY)
        options["next"] = Text("The next, which begins on {day}", day=following + DAY)
        if _CARRY_OVER in keys:
            options["this"] = Text("The days left on {day}", day=following)
            options["next"] = Text("The days left a year after that")
    return Field(
        "applies",
        Text("This applies from"),
        "choice",
        initial=_likeliest(office, keys, following),
        options=options,
        shows_every_option=True,
    )


def _likeliest(office: Office, keys: Sequence[Keys], year_end: date) -> str:
    if _CARRY_OVER in keys and office.annual_leave.carry_over_days is None:
        return "always"  # There was no rule, so last year's days are waiting for this one.
    values = attrgetter(*(".".join(each) for each in keys))
    is_changing = values(office.on(year_end)) != values(office)
    return "next" if is_changing else "this"


def _applies(start: str, first_day: date | None) -> Text:
    if first_day:
        return Text("From {day}. Earlier leave years stay as they were.", day=first_day)
    if start == "this":
        return Text("From each person's present leave year. Earlier ones stay as they were.")
    return Text("From each person's next leave year. Earlier ones stay as they were.")


def _notes(records: Records, start: str) -> list[Text]:
    notes = [_REACHES_BACK] if start == "always" else []
    if start in ("this", "always") and freshness.has_balances(records):
        notes.append(_FIGURES_STAND)
    return notes
