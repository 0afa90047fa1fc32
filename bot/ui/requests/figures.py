"""What an open request's card says of its effect: hours and limits, or days in the year."""

from bot.ui.cards import Card, Fact
from data.home.records import Records
from data.language.layout import warning
from data.language.words import Month, Text, quantity
from data.leave.away.elsewhere import working_days
from data.people.employee import Employee
from data.people.overtime import imported_on, in_month
from data.requests import drafting, overtime
from data.requests.storage import Request

TAKEN_AS = {"no": Text("Overtime pay"), "yes": Text("Time off in lieu")}


def taken_as(records: Records, person: Employee, request: Request) -> Fact:
    last_day = request.as_leave and overtime.use_by(records, person, request.dates[0])
    note = Text("Use it by {day}", day=last_day) if last_day else ""
    return Fact(Text("Taken as"), TAKEN_AS["yes" if request.as_leave else "no"], note=note)


def of_overtime(records: Records, person: Employee, request: Request) -> Card:
    day, hours, lines = request.dates[0], request.hours or 0, []
    month = in_month(records, person, f"{day:%Y-%m}")
    that_day = overtime.hours_at_work(records, person, day) + hours
    most = records.company.office(person.office).daily_hours_limit
    if most and that_day > most:
        lines.append(
            Text("That is {n} hours of work in a day. The limit is {most}.", n=that_day, most=most)
        )
    imported = imported_on(records, person.employee_id, day)
    if imported is not None:  # It counts in place of this.
        lines.append(
            Text("HR's figures already have {n} for that day.", n=quantity(imported, "hours"))
        )
    that_month = (month.hours or 0) + (hours if imported is None else 0)
    waiting = overtime.other_hours_waiting(records, request)
    if month.limit is not None and (over := that_month + waiting - month.limit) > 0:
        line = Text("That is {n} over the monthly limit.", n=quantity(over, "hours"))
        lines.append(Text("With other requests that wait: {line}", line=line) if waiting else line)
    label = Text("Overtime in {month}, with this", month=Month(day.replace(day=1)))
    in_all = Fact(label, quantity(that_month, "hours"), _limit(month.limit))
    fields = [taken_as(records, person, request), in_all]
    return Card(None, [warning(line) for line in lines], fields=fields)


def of_working_elsewhere(records: Records, person: Employee, request: Request) -> Card:
    days = quantity(len(working_days(records, person, *request.dates)))
    fields, lines = [Fact(Text("Working days"), days)], []
    kind = records.company.request_types.get(request.kind)
    if kind and kind.days_a_year is not None:
        for year, count in drafting.days_by_year(records, person, request).items():
            label = Text("In {year}, with this", year=str(year))
            fields.append(Fact(label, quantity(count), _limit(kind.days_a_year)))
        if request.route == "hr" and kind.decided_by != "hr":
            lines.append(warning(Text("That is over the yearly limit, so HR decides.")))
    return Card(None, lines, fields=fields)


def _limit(most: object) -> Text | str:
    return "" if most is None else Text("(limit {n})", n=most)
