"""Offices: a card for each, and adding, changing and removing one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Button, Card, Change, Menu, Subject, card_id
from bot.ui.drawing import card
from bot.ui.forms import Field, FieldRefusal, Form
from bot.ui.settings import annual_leave, figures, names, previews
from bot.ui.settings.pages import (
    LANGUAGES,
    Entries,
    Page,
    Proposal,
    blaming,
    changed_fields,
    filled_fields,
    office_form,
    tick,
    typed,
)
from data import people
from data.approvals import drafts
from data.home import editing
from data.home.company import Office
from data.home.editing import Edits
from data.home.records import Records
from data.language.values import folded
from data.language.week import parse_week, write_week
from data.language.words import Refusal, Text, say
from data.leave.calendar import DAY
from data.people import launch
from data.people.employee import Employee
from data.settings import changes, confirmations, earlier, places

_LEAVE_RULES = (
    "leave_year",
    "worker_chooses_dates",
    "overtime_limit",
    "daily_hours_limit",
    "annual_leave",
    "leave_types",
)
_NOT_IN_THE_FIGURES = ("name_zh", "time_zone", "language", "help_line", "help_line_zh")


@card("office")
def office_card(records: Records, office_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    records = changes.as_in_the_file(records)
    key = next((key for key in records.company.offices if card_id(key) == office_id), None)
    if key is None:
        raise Refusal("That office has been removed.")
    office, today = records.company.office(key), records.today(key)
    buttons = [
        Button("settings_annual_leave", Text("Edit annual leave"), key),
        Button("settings_types", Text("Leave types ({n})", n=len(office.leave_types)), key),
    ]
    options = [
        Button("settings_carry_over", Text("Carry-over"), key),
        Button("settings_accrual", Text("Accrual"), key),
        Button("settings_office", Text("Office and working week"), key),
        Button("settings_holidays", Text("Public holidays"), key),
        Button("settings_office_remove", Text("Remove this office"), key),
    ]
    help_line = Text("{label}: {value}", label=Text("Help line"), value=office.help_line)
    shown = Card(
        Text("{text}", text=office.names),
        [*figures.other_times(office, today), *figures.other_rules(office.on(today)), help_line],
        buttons,
        fields=figures.of_an_office(records, key),
        small_print=[office.annual_leave.source] if office.annual_leave.source else [],
        menus=[Menu(options)],
    )
    if key in confirmations.lacking(records):
        confirm = Button("offices_confirm", Text("These rules are right"), key, "primary")
        details = [Text("To confirm")]
        return replace(shown, status="waiting", details=details, buttons=[confirm, *buttons])
    if not launch.is_launched(records):
        return replace(shown, status="done", details=[Text("Confirmed")])
    return shown


@action(who=people.require_hr)
def settings_offices(click: Click) -> Change:
    offices = click.records.company.offices
    return click.show(None, *(Subject("office", card_id(key)) for key in offices))


@slow_action(who=people.require_hr, lane=previews.LANE)
def settings_office_remove(click: SlowClick) -> Ending:
    """Its preview is the question: nothing is removed before that is saved."""
    with click.home.read() as records:
        office = records.company.office(click.value)
        if len(records.company.offices) == 1:
            raise Refusal("This is the only office. Add another first.")
        if any(click.value in each.offices for each in records.company.handbook.sources):
            raise Refusal("A source of the handbook is for this office. Change its offices first.")
        notes = [Text("Its leave rules, leave types and holidays go with it.")]
        if people.anyone_in(records, click.value):
            notes.append(Text("The years that people worked there will no longer go by them."))
        edits: Edits = {("offices", click.value): None}
        for key, kind in records.company.request_types.items():
            if kind.offices == (click.value,):
                edits["request_types", key] = None
                notes.append(Text("Remove a kind of request: {name}", name=kind.names))
            elif click.value in kind.offices:
                edits["request_types", key, "offices"] = [
                    x for x in kind.offices if x != click.value
                ]
        proposal = Proposal(
            title=Text("Remove the {office} office", office=office.names),
            edits=edits,
            notes=notes,
            deed=Text("Remove this office"),
            destroys=True,
        )
        return previews.propose(records, click.actor, proposal)


def _fields(office: Office | None) -> list[Field]:
    """With no office, they are for a new one."""
    country = places.country_names(office.holidays.country) if office else ""
    region = places.region_names(office.holidays) if office else {}
    work_days = office.work_days if office else "Mon-Fri"
    return [
        *names.fields(office),
        Field(
            "country",
            Text("Country"),
            initial=say(country, "en"),
            shown_as=country,
            hint=Text("For its public holidays."),
        ),
        Field(
            "region",
            Text("State or region"),
            initial=region.get("en", ""),
            shown_as=region,
            optional=True,
            hint=Text("If it has public holidays of its own, as Berlin and Scotland do."),
        ),
        typed(
            "time_zone",
            Text("Time zone"),
            office and office.time_zone.key,
            optional=office is None,
            hint=Text("A large city that keeps the same time, if the country has several zones."),
        ),
        Field(
            "language",
            Text("Language of my messages"),
            "choice",
            initial=office.language if office else "en",
            options=LANGUAGES,
        ),
        Field(
            "work_days",
            Text("Working days"),
            initial=work_days,
            shown_as=figures.week_in_short(parse_week(work_days)),
            hint=Text('Such as "Mon-Fri", or "Mon-Fri Sat:am" with a Saturday morning.'),
        ),
        typed("hours_a_day", Text("Hours in a working day"), office.hours_a_day if office else 8),
        typed(
            "help_line",
            Text("Help line"),
            office and say(office.help_line, "en"),
            hint=Text("A local crisis line and its number. I give it to anyone in distress."),
        ),
        typed(
            "help_line_zh",
            Text("Help line, in Chinese"),
            office and office.help_line.get("zh-TW"),
            optional=True,
        ),
    ]


def _office_form(records: Records, key: str) -> Form:
    office = records.company.office(key)
    since = Field(
        "since",
        Text("New working days apply from"),
        "date",
        optional=True,
        initial=str(records.today(key)),
        hint=Text("Leave it empty if they were entered wrongly."),
    )
    shared = _fields(office)
    place = [field.name for field in shared].index("work_days") + 1
    fields = [
        *shared[:place],
        *([since] if people.anyone_in(records, key) else []),
        *shared[place:],
        typed(
            "work_hours",
            Text("Working hours"),
            ", ".join(f"{start:%H:%M}-{end:%H:%M}" for start, end in office.work_hours),
            optional=True,
            hint=Text('For leave from or until a time of day, such as "08:30-12:30, 13:30-17:30".'),
        ),
        typed(
            "overtime_limit",
            Text("Most hours of overtime a month"),
            office.overtime_limit,
            optional=True,
        ),
        typed(
            "daily_hours_limit",
            Text("Most hours of work a day, with overtime"),
            office.daily_hours_limit,
            optional=True,
        ),
        tick(
            "worker_chooses_dates",
            Text("Managers may only ask to move annual leave"),
            office.worker_chooses_dates,
            group=Text("Annual leave"),
        ),
    ]
    return office_form(Text("Office"), office.names, fields)


def _propose_office(entries: Entries) -> Proposal:
    key, under = entries.subject, ("offices", entries.subject)
    _check_names(entries, own_key=key)
    edits = names.edits(entries, under)
    values = _working_week(entries) | {
        "work_hours": _work_hours(entries) or None,
        "overtime_limit": entries.amount("overtime_limit", most=744, unit="hours"),
        "daily_hours_limit": entries.amount("daily_hours_limit", most=24, unit="hours"),
        "worker_chooses_dates": entries.is_yes("worker_chooses_dates"),
    }
    edits |= entries.only_changed(under, values)
    if entries.changed("time_zone"):
        with blaming("time_zone"):
            edits[(*under, "time_zone")] = places.time_zone(entries.text("time_zone"))
    if entries.changed("help_line", "help_line_zh"):
        written = entries.records.company.office(key).help_line.items()
        others = {tag: line for tag, line in written if tag not in LANGUAGES}
        edits[(*under, "help_line")] = _help_line(entries) | others
    moves = entries.changed("country", "region")
    if moves:
        holidays = _holidays(entries)
        edits |= {(*under, "holidays", x): holidays.get(x) for x in ("country", "subdivision")}

    since = entries.day("since") if entries.changed("work_days") else None
    if since:
        with blaming("since"):
            drafts.check_range(since, since)
    if entries.changed("work_days"):
        text, until = changes.current_text(entries.records), since - DAY if since else None
        edits = earlier.dated(text, key, edits, keys=[("work_days",)], until=until)

    def describe(new: Records) -> Sequence[object]:
        lines = changed_fields(entries.form, _office_form(new, key))
        if since:
            lines.append(Text("The new working days apply from {day}.", day=since))
        if since and since < new.today(key):
            lines.append(Text("Leave that is already past keeps its count."))
        return [*lines, figures.holidays(new, key)] if moves else lines

    office = entries.records.company.office(key)
    title = Text("{office} office", office=office.names)
    return Proposal(title=title, edits=edits, describe=describe)


def _new_office_form(records: Records, _: str) -> Form:
    offices = {key: office.names for key, office in records.company.offices.items()}
    fields = [
        *_fields(None),
        typed(
            "days",
            Text("Days of annual leave a year"),
            None,
            optional=True,
            hint=Text(
                "Part-timers, joiners and leavers get their share. You can change that later."
            ),
        ),
        annual_leave.carry_over_field(None),
        Field(
            "like",
            Text("Or the same leave rules and types as"),
            "choice",
            optional=True,
            options=offices,
        ),
    ]
    return Form(Text("Add an office"), fields)


def _propose_new_office(entries: Entries) -> Proposal:
    _check_names(entries, own_key=None)
    name, holidays = entries.text("name"), _holidays(entries)
    if region := holidays.get("subdivision") or places.region_called(holidays["country"], name):
        holidays["subdivision"] = region
    with blaming("time_zone"):
        if written := entries.text("time_zone"):
            time_zone = places.time_zone(written)
        else:
            time_zone = places.usual_time_zone(holidays["country"], name)
    key = names.key_for(name)
    office = {
        "names": names.entered(entries),
        "time_zone": time_zone,
        **_working_week(entries),
        "help_line": _help_line(entries),
        "holidays": holidays,
        **_leave_rules(entries),
    }

    def describe(new: Records) -> list[object]:
        added = new.company.office(key)
        rest = [x for x in _fields(added) if x.name in _NOT_IN_THE_FIGURES]
        types = [kind.names for kind in added.leave_types.values()]
        return [
            *figures.of_an_office(new, key),
            *figures.other_rules(added),
            *filled_fields(rest),
            Text("{label}: {value}", label=Text("Leave types"), value=types),
        ]

    return Proposal(
        title=Text("Add the {office} office", office=office["names"]),
        edits={("offices", key): office},
        describe=describe,
        deed=Text("Add this office"),
    )


def _leave_rules(entries: Entries) -> dict[str, Any]:
    rules: dict[str, Any] = {"annual_leave": {}}
    if like := entries.text("like"):
        model = editing.values(changes.current_text(entries.records))["offices"][like]
        rules = {key: model[key] for key in _LEAVE_RULES if key in model}
    days = entries.amount("days", most=annual_leave.YEAR)
    if days is not None:
        rules["annual_leave"] = {"rule": "fixed", "days": days, "pro_rata": True}
    elif not like:
        raise FieldRefusal("days", Text("Give the days, or choose an office to copy below."))
    if (carried := annual_leave.carried_days(entries)) is not None:
        rules["annual_leave"]["carry_over_days"] = carried
    return rules


def _check_names(entries: Entries, own_key: str | None) -> None:
    company = entries.records.company

    def holder(name: str) -> Office | None:
        with suppress(Refusal):
            if (key := company.find_office(name)) != own_key:
                return company.office(key)
        return None

    names.check(entries, holder)


def _working_week(entries: Entries) -> dict[str, object]:
    with blaming("work_days"):
        work_days = write_week(parse_week(entries.text("work_days")))
    return {
        "language": entries.text("language"),
        "work_days": work_days,
        "hours_a_day": entries.amount("hours_a_day", least=1, most=24, unit="hours"),
    }


def _work_hours(entries: Entries) -> list[list[str]]:
    text = folded(entries.text("work_hours"))
    if not text:
        return []
    times = [(int(h), int(m)) for h, m in re.findall(r"\b([01]?\d|2[0-3])[:.]([0-5]\d)\b", text)]
    minutes = [hour * 60 + minute for hour, minute in times]
    hours = entries.amount("hours_a_day", least=1, most=24, unit="hours") or 0
    worked = sum(minutes[1::2]) - sum(minutes[::2])
    if len(times) % 2 or minutes != sorted(minutes) or worked != hours * 60:
        why = Text(
            'Write them like "08:30-12:30, 13:30-17:30". They must add up to the day\'s {n} hours.',
            n=hours,
        )
        raise FieldRefusal("work_hours", why)
    written = [f"{hour:02}:{minute:02}" for hour, minute in times]
    return [written[i : i + 2] for i in range(0, len(written), 2)]


def _help_line(entries: Entries) -> dict[str, str]:
    lines = {"en": entries.text("help_line"), "zh-TW": entries.text("help_line_zh")}
    return {language: line for language, line in lines.items() if line}


def _holidays(entries: Entries) -> dict[str, str]:
    with blaming("country"):
        holidays = {"country": places.country_code(entries.text("country"))}
    with blaming("region"):
        if region := entries.text("region"):
            holidays["subdivision"] = places.region_code(holidays["country"], region)
        elif holidays["country"] == "GB":  # The days that all four nations share are too few.
            raise Refusal("Please write England, Scotland, Wales or Northern Ireland.")
    return holidays


previews.page_action("settings_office", Page(form=_office_form, propose=_propose_office))
previews.page_action(
    "settings_office_add", Page(form=_new_office_form, propose=_propose_new_office)
)
