"""A request to work elsewhere: its days, and how many of them a year allows."""

from collections import Counter
from datetime import date

from data.home.records import Records
from data.language.words import Refusal, span
from data.leave.away.elsewhere import working_days
from data.people.employee import Employee
from data.requests.storage import Request, sent_by


def days_of(records: Records, person: Employee, request: Request) -> list[date]:
    return working_days(records, person, *request.dates)


def check(records: Records, person: Employee, request: Request) -> None:
    start, end = request.dates
    if not days_of(records, person, request):
        raise Refusal("You are not due to work on any of those days.")
    for other in _others(records, request):
        first, last = other.dates
        if first <= end and start <= last:
            raise Refusal(
                "That overlaps your request for {what}, {dates}.",
                what=other.names,
                dates=span(first, last),
            )


def days_by_year(records: Records, person: Employee, request: Request) -> dict[int, int]:
    """In each calendar year that it touches, with their others of its kind that stand or wait."""
    own = Counter(day.year for day in days_of(records, person, request))
    others = Counter(
        day.year
        for other in _others(records, request)
        if other.kind == request.kind and any(day.year in own for day in other.dates)
        for day in days_of(records, person, other)
    )
    return {year: count + others[year] for year, count in own.items()}


def is_over_the_limit(records: Records, person: Employee, request: Request) -> bool:
    kind = records.company.request_types.get(request.kind)
    if kind is None or kind.days_a_year is None:
        return False
    return any(days > kind.days_a_year for days in days_by_year(records, person, request).values())


def _others(records: Records, request: Request) -> list[Request]:
    return [
        other
        for other in sent_by(records, request.employee_id)
        if other.does == "elsewhere" and other.stands and other.id != request.id
    ]
