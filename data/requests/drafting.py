"""The kinds of request that are open to a person, and the checks on a draft of one."""

import re
from collections import Counter
from dataclasses import replace
from datetime import timedelta

from data.approvals import drafts
from data.home.company import plain
from data.home.records import Records
from data.home.request_type import RequestType
from data.language.values import folded
from data.language.words import Refusal, quantity, span
from data.leave.away.elsewhere import working_days
from data.people.employee import Employee
from data.requests import overtime, storage
from data.requests.storage import Request

YEAR = timedelta(days=366)


def kinds_for(records: Records, person: Employee) -> dict[str, RequestType]:
    kinds, everywhere = records.company.request_types, records.company.offices
    return {key: x for key, x in kinds.items() if person.office in (x.offices or everywhere)}


def kinds_named_in(records: Records, person: Employee, text: str) -> dict[str, RequestType]:
    """Those that a message is about, going by the names that HR gave them."""

    def is_in_the_text(name: str) -> bool:
        words = "[ -]?".join(map(re.escape, re.split("[ -]", folded(name))))
        return bool(re.search(rf"(?<![a-z]){words}s?(?![a-z])", folded(text)))

    kinds = kinds_for(records, person)
    return {key: kind for key, kind in kinds.items() if any(map(is_in_the_text, kind.known_as))}


def blank(records: Records, author: Employee, name: str) -> Request:
    """Of the kind with that key or name."""
    for key, kind in kinds_for(records, author).items():
        if plain(name) in map(plain, (key, *kind.known_as)):
            return Request(
                employee_id=author.employee_id,
                kind=key,
                names=kind.names,
                does=kind.does,
                route=kind.decided_by,
            )
    raise Refusal("HR has set up no such request for your office. You can still write to HR.")


def own_draft(records: Records, actor: Employee, request_id: int) -> Request:
    request = storage.get(records, request_id)
    drafts.require_own(actor, author=request.employee_id, status=request.status)
    return request


def kind_of(records: Records, author: Employee, draft: Request) -> RequestType:
    kind = kinds_for(records, author).get(draft.kind)
    if kind is None or kind.does != draft.does:
        raise Refusal("HR has changed this kind of request. Please ask again.")
    return kind


def is_complete(records: Records, author: Employee, draft: Request) -> bool:
    answered = [answer.names for answer in draft.answers]
    if draft.is_working_time and not (draft.start and (draft.hours or draft.does == "elsewhere")):
        return False
    return all(x.optional or x.names in answered for x in kind_of(records, author, draft).fields)


def checked(records: Records, author: Employee, draft: Request) -> Request:
    """With whom it would go to now."""
    kind = kind_of(records, author, draft)
    if draft.start:
        _check_dates(records, author, draft)
    if draft.start and draft.does == "overtime":
        _check_overtime(records, author, draft)
    if draft.start and draft.does == "elsewhere":
        if not (years := days_by_year(records, author, draft)):
            raise Refusal("You are not due to work on any of those days.")
        if kind.days_a_year is not None and max(years.values()) > kind.days_a_year:
            return replace(draft, route="hr")
    return replace(draft, route=kind.decided_by)


def days_by_year(records: Records, person: Employee, request: Request) -> dict[int, int]:
    """Of working elsewhere, in each calendar year that it touches, with the others of its kind."""
    own = Counter(day.year for day in working_days(records, person, *request.dates))
    others: Counter[int] = Counter()
    for other in storage.standing(records, person.employee_id, "elsewhere", but=request.id):
        if other.kind == request.kind and any(day.year in own for day in other.dates):
            others.update(day.year for day in working_days(records, person, *other.dates))
    return {year: count + others[year] for year, count in own.items()}


def _check_dates(records: Records, author: Employee, draft: Request) -> None:
    start, end = draft.dates
    today, days_back = records.today(author.office), records.company.requests.backdate_days
    drafts.check_range(start, end, longest=YEAR)
    if not today - timedelta(days_back) <= start <= today + YEAR:
        raise Refusal("It can start at most {n} ago, or a year from now.", n=quantity(days_back))
    if start < author.first_day or end > author.last_day:
        raise Refusal("Those dates are outside your employment.")
    for other in storage.standing(records, author.employee_id, draft.does or ""):
        if other.overlaps(draft):
            dates = span(*other.dates)
            raise Refusal("You have already asked for {dates}. Cancel that first.", dates=dates)


def _check_overtime(records: Records, author: Employee, draft: Request) -> None:
    day, last_day = draft.dates
    if last_day != day:
        raise Refusal("Overtime is asked for one day at a time.")
    if draft.hours is not None and not 0 < draft.hours <= 24:
        raise Refusal("Overtime must be more than 0 and at most 24 hours.")
    if draft.as_leave and not overtime.can_be_taken_off(records, author, day):
        raise Refusal("This overtime cannot be taken as time off. Choose pay, or ask HR.")
