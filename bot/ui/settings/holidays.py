"""An office's own holidays, and the public ones on which it works."""

from datetime import date

from bot.ui.cards import Card
from bot.ui.forms import Field, FieldRefusal, Form
from bot.ui.settings import figures
from bot.ui.settings.pages import Entries, Page, Proposal, office_form, tick, typed
from bot.ui.settings.previews import page_action
from data.home.editing import Edits
from data.home.records import Records
from data.language.words import Text
from data.leave.calendar import Name, add_months

MONTHS_AHEAD = 24


def _coming(records: Records, key: str) -> dict[date, Name | str]:
    today = records.today(key)
    calendar = figures.calendar_of(records.company.office(key))
    end = add_months(today, MONTHS_AHEAD)
    found: dict[date, Name | str] = {
        **calendar.holidays(today, end),
        **calendar.half_days(today, end),
    }
    return dict(sorted(found.items()))


def _form(records: Records, key: str) -> Form:
    fields = [
        Field(
            "day",
            Text("Add a holiday on"),
            "date",
            optional=True,
            hint=Text('For a sudden closure, or a day that has passed, use "Add a day off".'),
        ),
        typed("name", Text("Its name"), None, optional=True),
        tick("half_day", Text("Only the afternoon is off"), False, group=Text("Half a day")),
    ]
    coming = {
        str(day): Text("{line} ({details})", line=name, details=day)
        for day, name in _coming(records, key).items()
    }
    if coming:
        label = Text("Make this holiday a working day")
        fields.append(Field("work_on", label, "choice", optional=True, options=coming))
    office = records.company.office(key)
    if worked := {str(day): day for day in office.holidays.remove if day >= records.today(key)}:
        label = Text("Make this a holiday again")
        fields.append(Field("restore", label, "choice", optional=True, options=worked))
    now = Card(None, fields=[figures.holidays(records, key)])
    return office_form(Text("Holidays"), office.names, fields, now)


def _propose(entries: Entries) -> Proposal:
    records, key = entries.records, entries.subject
    office, under = records.company.office(key), ("offices", key, "holidays")
    edits: Edits = {}
    lines, removed = [], set(office.holidays.remove)
    if day := entries.day("day"):
        if day < records.today(key):
            why = Text('For a sudden closure, or a day that has passed, use "Add a day off".')
            raise FieldRefusal("day", why)
        if figures.calendar_of(office).holiday(day):
            raise FieldRefusal("day", Text("That day is a holiday already."))
        if not entries.text("name"):
            raise FieldRefusal("name", Text("Please fill this in."))
        if entries.is_yes("half_day"):
            edits[(*under, "half_days", str(day))] = entries.text("name")
            lines.append(Text("The afternoon of {day} becomes a holiday.", day=day))
        else:
            edits[(*under, "add", str(day))] = entries.text("name")
            edits[(*under, "half_days", str(day))] = None
            lines.append(Text("{day} becomes a holiday.", day=day))
    if day := entries.day("work_on"):
        edits |= {(*under, name, str(day)): None for name in ("add", "half_days")}
        if day not in office.holidays.add | office.holidays.half_days:
            removed.add(day)
        lines.append(Text("{day} is no longer a holiday.", day=day))
    if day := entries.day("restore"):
        removed.discard(day)
        lines.append(Text("{day} becomes a holiday.", day=day))
    if removed != set(office.holidays.remove):
        edits[(*under, "remove")] = sorted(removed)
    title = Text("{what} in {office}", what=Text("Public holidays"), office=office.names)
    return Proposal(title=title, edits=edits, describe=lambda _: lines)


page_action("settings_holidays", Page(form=_form, propose=_propose))
