"""What HR needs to hear about balances: a missing rule, the year's end, and leavers."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from weakref import WeakKeyDictionary

from bot.app import Bot
from bot.jobs.chores import people_and_calendars
from bot.jobs.schedule import Step, job
from bot.ui.cards import Change, Notice, Subject, card_id
from bot.ui.year_end import leaver_line, missing_rule_line, offices_with_no_rule, with_totals
from data import people
from data.conversations.languages import language_for
from data.exports import readable, spreadsheets, tables
from data.giving_way import giving_way
from data.home.folder import Home
from data.home.records import Records
from data.language.layout import line_by_line
from data.language.words import Refusal, Text
from data.leave import since
from data.leave.balance.year_end import year_ends
from data.leave.loading import ledger_of
from data.leave.years import leave_year
from data.people import launch, told
from data.people.employee import Employee
from data.settings import confirmations

LEFT_LATELY, LEAVING_SOON = timedelta(30), timedelta(366)
LINES = 20  # In one message.

# When it was last found that nobody's year ends this month with a known balance.
_NOTHING_TO_LIST: WeakKeyDictionary[Home, since.Mark] = WeakKeyDictionary()


@job(on_change=people_and_calendars)
def ask_for_carry_over_rules(bot: Bot) -> Iterator[Step]:
    def ask(records: Records) -> Change:
        hr = _hr(records)
        if not hr:
            return Change()
        new = [
            x
            for x in offices_with_no_rule(records)
            if told.is_news(records, "carry_over", x, "none")
        ]
        if not new:
            return Change()
        buttons = [Subject("carry_over", card_id(office)) for office in new]
        return Change([Notice(person, missing_rule_line(records, new), buttons) for person in hr])

    with bot.home.read() as records:
        is_due = set(offices_with_no_rule(records)) - set(told.about(records, "carry_over"))
    if is_due:
        yield ask


@job(on_change=people_and_calendars)
def send_the_year_end_list(bot: Bot) -> Iterator[Step]:
    """Once in each month in which some people's leave year ends. One that was sent while HR was
    still setting up is sent again at the launch."""
    with bot.home.read() as records:
        today = records.today()
        month = f"{today:%Y-%m}"
        edition = month if launch.is_launched(records) else f"{month} before the launch"
        if not _hr(records) or told.last(records, "year_end", "month") == edition:
            return
        if confirmations.waits_for_what_was_taken(records):
            return
        mark = since.mark(records)
        changed = since.new_balances(records, before=_NOTHING_TO_LIST.get(bot.home), now=mark)
        if not any(_has_a_figure(records, person, today) for person in giving_way(changed)):
            _NOTHING_TO_LIST[bot.home] = mark
            return
        staff = [
            person
            for person in giving_way(people.everyone(records))
            if _year_ends_in(records, person, today)
        ]
        table = tables.year_end(records, staff, on=today)
        sheet = readable.sheet(records, "year-end", table)
        languages = {language_for(records, person) for person in _hr(records)}
    books = {language: spreadsheets.write_sheets([sheet], language) for language in languages}
    text = Text(
        "Leave years that end this month: {n}. "
        "The file shows who carries, loses or is owed what, as things stand today.",
        n=sum(not person.has_left(today) for person in staff),
    )
    text = with_totals(text, table)

    def send(records: Records) -> Change:
        if not told.is_news(records, "year_end", "month", edition):
            return Change()
        notices = []
        for person in _hr(records):
            book = books.get(language_for(records, person)) or next(iter(books.values()))
            notices.append(Notice(person, text, file=(f"year-end-{month}.xlsx", book)))
        return Change(notices)

    yield send


@job(on_change=people_and_calendars)
def tell_hr_of_leavers(bot: Bot) -> Iterator[Step]:
    """When a last day is set, corrected or withdrawn, and again once it has passed."""
    news = []
    with bot.home.read() as records:
        if not _hr(records):
            return
        today, already = records.today(), told.about(records, "last_day")
        concerned = people.leaving_between(records, today - LEFT_LATELY, today + LEAVING_SOON)
        concerned += [people.get(records, employee_id) for employee_id in already]
        for person in dict.fromkeys(concerned):
            state = f"{person.end_date} {people.is_current(records, person)}"
            left_before_hrbot = (person.end_date or date.max) < (person.known_since or date.min)
            is_new = person.employee_id not in already
            if already.get(person.employee_id) != state and not (is_new and left_before_hrbot):
                with suppress(Refusal):
                    news.append((person, state, leaver_line(ledger_of(records, person))))
    for start in range(0, len(news), LINES):
        yield partial(_tell_of_leavers, news=news[start : start + LINES])


def _tell_of_leavers(records: Records, news: list[tuple[Employee, str, Text]]) -> Change:
    lines = []
    for person, state, line in news:
        if told.is_news(records, "last_day", person.employee_id, state):
            lines.append(line)
    if not lines:
        return Change()
    return Change([Notice(person, line_by_line(*lines)) for person in _hr(records)])


def _has_a_figure(records: Records, person: Employee, today: date) -> bool:
    if not _year_ends_in(records, person, today):
        return False
    return any(end.unused is not None for end in year_ends(ledger_of(records, person), today))


def _year_ends_in(records: Records, person: Employee, today: date) -> bool:
    office = records.company.offices.get(person.office)
    if office is None or person.hire_date > today:
        return False
    end = leave_year(office, person.hire_date, today).days.end
    return (end.year, end.month) == (today.year, today.month)


def _hr(records: Records) -> list[Employee]:
    return [person for person in people.hr_people(records) if people.gets_messages(records, person)]
