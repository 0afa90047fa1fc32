"""Drafting a request, and checking it as it is drafted and again as it is sent."""

from dataclasses import replace
from datetime import timedelta

from data.approvals import drafts
from data.home.records import Records
from data.home.request_type import RequestField
from data.language.words import Refusal, quantity
from data.people.employee import Employee
from data.requests import elsewhere, kinds, overtime, storage
from data.requests.storage import Request

YEAR = timedelta(days=366)


def blank(records: Records, author: Employee, name: str) -> Request:
    key, kind = kinds.find(records, author, name)
    return Request(
        employee_id=author.employee_id,
        kind=key,
        names=kind.names,
        does=kind.does,
        route=kind.decided_by,
    )


def own_draft(records: Records, actor: Employee, request_id: int) -> Request:
    request = storage.get(records, request_id)
    drafts.require_own(actor, author=request.employee_id, status=request.status)
    return request


def fields_of(records: Records, author: Employee, request: Request) -> tuple[RequestField, ...]:
    """Of a draft, whose kind must be as it was when that was begun."""
    kind = kinds.open_to(records, author).get(request.kind)
    if kind is None or kind.does != request.does:
        raise Refusal("HR has changed this kind of request. Please ask again.")
    return kind.fields


def is_complete(records: Records, author: Employee, request: Request) -> bool:
    answered = [answer.names for answer in request.answers]
    needed = [field for field in fields_of(records, author, request) if not field.optional]
    return _has_its_figures(request) and all(field.names in answered for field in needed)


def checked(records: Records, author: Employee, request: Request) -> Request:
    """With whom it would go to now."""
    fields_of(records, author, request)
    route = records.company.request_types[request.kind].decided_by
    if request.does in ("overtime", "elsewhere") and _has_its_figures(request):
        _check_dates(records, author, request)
        if request.does == "overtime":
            overtime.check(records, author, request)
        else:
            elsewhere.check(records, author, request)
            if elsewhere.is_over_the_limit(records, author, request):
                route = "hr"
    return replace(request, route=route)


def _has_its_figures(request: Request) -> bool:
    if request.does == "overtime":
        return request.start is not None and request.hours is not None
    return request.does != "elsewhere" or request.start is not None


def _check_dates(records: Records, author: Employee, request: Request) -> None:
    start, end = request.dates
    today, days_back = records.today(author.office), records.company.requests.backdate_days
    drafts.check_range(start, end, longest=YEAR)
    if start < today - timedelta(days_back):
        raise Refusal("That is more than {n} ago. Please ask HR.", n=quantity(days_back))
    if start > today + YEAR:
        raise Refusal("That is more than a year ahead.")
    if start < author.first_day or end > author.last_day:
        raise Refusal("Those dates are outside your employment.")
