"""What a request's card says of its effect: hours and limits, days in the year, or the letter."""

from bot.ui.cards import Card, Fact, Quote, at_most
from data.home.records import Records
from data.language.layout import warning
from data.language.words import Month, Text, quantity, span
from data.people.employee import Employee
from data.requests import elsewhere, letters, overtime, word_templates
from data.requests.storage import Request

LANGUAGES = {"en": Text("English"), "zh-TW": Text("Chinese")}
MOST_LINES = 40  # Of a letter.


def of_overtime(records: Records, person: Employee, request: Request, *, is_open: bool) -> Card:
    day, _ = request.dates
    taken_as = Fact(Text("Taken as"), Text("Overtime pay"))
    if request.as_leave:
        last_day = overtime.use_by(records, person, request)
        use_by = Text("Use it by {day}", day=last_day) if last_day else ""
        taken_as = Fact(Text("Taken as"), Text("Time off in lieu"), note=use_by)
    if not is_open:
        return Card(None, fields=[taken_as] if request.status == "approved" else [])
    office, totals = (
        records.company.office(person.office),
        overtime.totals(records, person, request),
    )
    lines = []
    if office.daily_hours_limit and totals.that_day > office.daily_hours_limit:
        line = Text(
            "That makes {n} of work that day. The limit is {limit}.",
            n=quantity(totals.that_day, "hours"),
            limit=office.daily_hours_limit,
        )
        lines.append(warning(line))
    with_the_others = totals.that_month + totals.others_waiting
    if office.overtime_limit is not None and with_the_others > office.overtime_limit:
        over = quantity(with_the_others - office.overtime_limit, "hours")
        line = Text("That is {n} over the monthly limit.", n=over)
        if totals.others_waiting:
            line = Text(
                "With other requests that wait, that is {n} over the monthly limit.", n=over
            )
        lines.append(warning(line))
    if totals.imported is not None:
        hours = quantity(totals.imported, "hours")
        lines.append(warning(Text("HR's figures already have {n} for that day.", n=hours)))
    in_the_month = Fact(
        Text("Overtime in {month}, with this", month=Month(day.replace(day=1))),
        quantity(totals.that_month, "hours"),
        "" if office.overtime_limit is None else Text("(limit {n})", n=office.overtime_limit),
    )
    when = Fact(Text("When"), day, note=quantity(request.hours or 0, "hours"))
    return Card(None, lines, fields=[when, taken_as, in_the_month])


def of_working_elsewhere(records: Records, person: Employee, request: Request) -> Card:
    """While it is open."""
    days = quantity(len(elsewhere.days_of(records, person, request)))
    fields = [Fact(Text("When"), span(*request.dates), note=days)]
    kind, lines = records.company.request_types.get(request.kind), []
    if kind and kind.days_a_year is not None:
        for year, count in elsewhere.days_by_year(records, person, request).items():
            label = Text("In {year}, with this", year=str(year))
            fields.append(Fact(label, quantity(count), Text("(limit {n})", n=kind.days_a_year)))
        if request.route == "hr" and elsewhere.is_over_the_limit(records, person, request):
            lines.append(warning(Text("That is over the yearly limit, so HR decides.")))
    return Card(None, lines, fields=fields, small_print=[Text("It uses no leave")])


def of_a_letter(records: Records, request: Request, *, is_to_decide: bool) -> Card:
    fields = [Fact(Text("Language of the letter"), LANGUAGES[request.language])]
    if not is_to_decide:
        return Card(None, fields=fields)
    letter = letters.write(records, request)
    text = "\n".join(map(str, at_most(word_templates.lines(letter.document), MOST_LINES)))
    lines: list[object] = [Text("The letter will say:"), Quote(text)]
    if letter.unfilled:
        lines.append(warning(letters.cannot_fill(letter)))
    return Card(None, lines, fields=fields)
