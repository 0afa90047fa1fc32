"""HR's part of the Home tab: what is left to do, and the tools."""

from collections import defaultdict

from bot.ui import exports, sync
from bot.ui.announcements.announcing import ANNOUNCE
from bot.ui.cards import Button, Card, Menu
from bot.ui.handbook import sources
from bot.ui.handbook.trials import TRY
from bot.ui.home_tab import getting_started, team, waiting
from bot.ui.people import picking
from bot.ui.settings import corrections
from bot.ui.settings.annual_leave import carry_over_button
from bot.ui.settings.roles import contact_name, hr_line
from bot.ui.year_end import missing_rule_line, offices_with_no_rule
from data import announcements, people
from data.conversations import report
from data.handbook import library, saved_answers, trials
from data.home.records import Records
from data.imports import freshness
from data.imports.fields import KINDS
from data.language.layout import warning
from data.language.words import Text, listed, quantity
from data.leave.hr_system import batches
from data.leave.requests import days_off
from data.people.employee import Employee

MOST_MISSING_RULES = 3

_WRITE_AN_ANSWER = Button("answer_write", Text("Write an answer"))
_SETTINGS = [
    Button("settings_offices", Text("Offices and leave rules")),
    Button("settings_office_add", Text("Add an office")),
    Button("settings_type_add", Text("Add a leave type")),
    Button("settings_requests", Text("Other requests")),
    Button("settings_request_add", Text("Add a kind of request")),
    Button("settings_hr", Text("HR's people")),
    Button("settings_contacts", Text("Support contacts")),
    Button("settings_texts", Text("Support texts")),
    Button("settings_company", Text("Company")),
]


def to_do(records: Records) -> list[Card]:
    cards = [*sync.to_do(records), *sources.to_do(records), *corrections.offers(records)]
    for key in offices_with_no_rule(records)[:MOST_MISSING_RULES]:
        cards.append(Card(None, [missing_rule_line(records, [key])], [carry_over_button(key)]))
    if records.company.has_an_hr_system and (unentered := len(batches.to_enter_by_hand(records))):
        line = Text("Approved leave for you to enter in your HR system: {n}", n=unentered)
        cards.append(Card(None, [line], [Button("batch_send", Text("Send me the list"))]))
    if stale := freshness.with_stale_balances(records):
        names = [people.get(records, employee_id).name for employee_id in stale[:10]]
        line = Text(
            "People whose balances are out of date: {n}, such as {names}", n=len(stale), names=names
        )
        cards.append(Card(None, [warning(line), Text("Drop a newer export into Messages.")]))
    return [*cards, *getting_started.unmatched(records)]


def tools(records: Records, viewer: Employee) -> list[Card]:
    buttons = [picking.LOOK_UP, Button("hr_record", Text("Record leave"))]
    menus = [
        Menu([*_leave_options(records), *team.options(records, viewer)], Text("More on leave")),
        Menu(_handbook_options(records), Text("Handbook")),
        Menu(exports.BUTTONS, Text("Reports")),
        Menu(_SETTINGS, Text("Settings")),
    ]
    return [
        Card(None, buttons=buttons, menus=menus),
        *waiting.with_their_managers(records, viewer),
        *sync.status(records, viewer),
        *sources.status(records),
        _questions(records),
        Card(None, small_print=_imports(records)),
        Card(None, small_print=_roles(records)),
    ]


def _leave_options(records: Records) -> list[Button]:
    options = [Button("hr_find", Text("Change leave")), Button("hr_day_off", Text("Add a day off"))]
    if days_off.added(records):
        options.append(Button("hr_day_off_remove", Text("Remove a day off")))
    return [*options, Button("group_adjust", Text("Adjust a group's balances"))]


def _handbook_options(records: Records) -> list[Button]:
    options = [_WRITE_AN_ANSWER]
    if saved := saved_answers.count(records):
        options.append(Button("answers_list", Text("Saved answers ({n})", n=saved), 0))
    options.append(TRY)
    if kept := len(trials.kept(records)):
        options.append(Button("trials_list", Text("Kept questions ({n})", n=kept), 0))
    if loaded := len(library.documents(records)):
        options.append(Button("documents_list", Text("Handbook documents ({n})", n=loaded), 0))
        options.append(ANNOUNCE)
    if made := len(announcements.every(records)):
        options.append(Button("announcements_list", Text("Announcements ({n})", n=made), 0))
    return [*options, *sources.options(records)]


def _questions(records: Records) -> Card:
    use = report.report(records)
    counts = Text(
        "In the last {days} days I answered {answered} of {n} questions by myself",
        days=use.days,
        n=use.questions,
        answered=use.answered,
    )
    small_print = [counts, use.unlisted_line] if use.unlisted_misses else [counts]
    if not use.missed_searches:
        return Card(None, small_print=small_print)
    topics = [Text("{n} × {query}", n=n, query=q) for q, n in use.missed_searches.items()]
    title = Text("The handbook had no answer on:")
    return Card(title, topics, [_WRITE_AN_ANSWER], small_print=small_print)


def _imports(records: Records) -> list[Text]:
    by_day = defaultdict(list)
    for kind, day in freshness.of_each_kind(records).items():
        if day:
            by_day[day].append(KINDS[kind])
    notes = []
    for day, kinds in sorted(by_day.items()):
        if day < records.today():
            age = quantity((records.today() - day).days)
            notes.append(Text("{kind}: {day}, {age} ago", kind=kinds, day=day, age=age))
        else:
            notes.append(Text("{label}: {value}", label=kinds, value=day))
    how = Text("To import a file, drop it into Messages")
    return [how, Text("Latest imports"), *notes] if notes else [how]


def _roles(records: Records) -> list[Text]:
    offices = listed([office.names for office in records.company.offices.values()])
    contact = contact_name(records, records.company.support.contact)
    return [
        Text("{label}: {value}", label=Text("Offices"), value=offices),
        hr_line(records),
        Text("{label}: {value}", label=Text("Confidential contact"), value=contact),
    ]
