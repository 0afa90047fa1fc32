"""Other people on the Home tab: who is out, a manager's reports, and what has been arranged."""

from datetime import date, timedelta

from bot.ui.cards import Button, Card, Fact, Menu, Subject
from bot.ui.drawing import first_cards
from bot.ui.people import picking
from data import people
from data.approvals import delegations
from data.home.records import Records
from data.language.layout import showing
from data.language.words import Text, listed, span
from data.leave.away import away_posts, busy, elsewhere, team
from data.leave.calendar import dates
from data.people.employee import Employee

MOST_OF_EACH = 4
MOST_REPORTS = 10
MOST_AWAY = 30  # People.
AHEAD = timedelta(days=60)  # How far to look for a report's next time off.

_NOTHING_SOON = Text("Nothing booked soon")


def out_this_week(records: Records, viewer: Employee) -> list[Card]:
    """In their team and under them or, for HR, in the company. Names and days, and never why."""
    today = records.today(viewer.office)
    sunday = today + timedelta(days=6 - today.weekday())
    if people.is_hr(records, viewer):
        away, others = team.in_the_company(records, today, sunday, MOST_AWAY)
    elif people.team_of(records, viewer):
        away, others = team.in_their_teams(records, viewer, today, sunday, MOST_AWAY)
    else:
        return []
    cards = []
    for day in dates(today, sunday):
        if names := [each.without_dates for each in away if each.start <= day <= each.end]:
            title = Text("Today") if day == today else Text("{text}", text=day)
            cards.append(Card(title, details=[listed(names)]))
    if others:
        first = Text(
            "These are the first {n} people of {all}.", n=MOST_AWAY, all=MOST_AWAY + others
        )
        cards.append(Card(None, small_print=[first]))
    cards = cards or [Card(None, [Text("Nobody else is off for the rest of the week.")])]
    at_work = elsewhere.in_a_line(team.working_elsewhere(records, viewer, today, sunday))
    return [*cards, Card(None, at_work)] if at_work else cards


def reports(records: Records, manager: Employee) -> list[Card]:
    everyone = sorted(people.reports_of(records, manager), key=lambda each: each.name.casefold())
    if not everyone:
        return []
    fields = [_next_time_off(records, report) for report in everyone[:MOST_REPORTS]]
    rest = [showing(len(fields), of=len(everyone))] if len(everyone) > len(fields) else []
    menu = Menu(options(records, manager))
    return [Card(None, buttons=[picking.LOOK_UP], fields=fields, small_print=rest, menus=[menu])]


def options(records: Records, viewer: Employee) -> list[Button]:
    found = []
    if people.reports_of(records, viewer):
        found.append(Button("leave_log", Text("Log leave for someone")))
        found.append(Button("delegation_write", Text("Delegate approvals")))
    if away_posts.may_cover(records, viewer):
        found.append(Button("busy_write", Text("Mark a busy period")))
        if away_posts.can_check_channels(records):
            found.append(Button("away_post_write", Text("Post who is out")))
    return found


def arrangements(records: Records, viewer: Employee) -> list[Card]:
    delegated = [Subject("delegation", x.id) for x in delegations.involving(records, viewer)]
    periods = [Subject("busy", x.id) for x in busy.kept_by(records, viewer)]
    running = away_posts.running(records)
    posts = [Subject("away_post", x.id) for x in running if x.owner == viewer.employee_id]
    return [
        *first_cards(records, viewer, delegated, most=MOST_OF_EACH),
        *first_cards(records, viewer, posts, most=MOST_OF_EACH),
        *first_cards(records, viewer, periods, most=MOST_OF_EACH),
    ]


def _next_time_off(records: Records, report: Employee) -> Fact:
    today = records.today(report.office)
    away = team.absences(records, [report], today, today + AHEAD)
    return Fact("", report.name, note=_in_words(away[0], today) if away else _NOTHING_SOON)


def _in_words(absence: team.Absence, today: date) -> Text:
    if not absence.whole_day:
        return Text("Off for part of {day}", day=absence.start)
    if absence.end == today:
        return Text("Off today")
    if absence.start == today:
        return Text("Off until {day}", day=absence.end)
    return Text("Off {dates}", dates=span(absence.start, absence.end))
