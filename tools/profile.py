"""The asker's own record and overtime."""

import re
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction

from data import people
from data.language.layout import Fact, warning
from data.language.week import week_names, write_week
from data.language.words import Month, Refusal, Text, quantity
from data.leave.calendar import add_months
from data.people import overtime
from tools.figures import staleness
from tools.panels import Panel
from tools.registry import Caller, Result, tool


@tool(
    examples=[
        "how many hours of overtime have I worked",
        "how much overtime did I do",
        "my overtime hours",
        "am I near my overtime limit",
        "我加班幾小時",
        "我的加班時數",
        "我加了多少班",
    ]
)
def get_overtime_hours(caller: Caller, month: str | None = None) -> Result:
    """The overtime that the asker worked in a month (YYYY-MM; this one by default), and their
    office's monthly limit. `hours` is null if nothing is on record for that month. `limit` is null
    if there is no limit."""
    month = f"{caller.today:%Y-%m}" if month is None else month
    if not re.fullmatch(r"(19|20)\d\d-(0[1-9]|1[0-2])", month, re.ASCII):
        raise Refusal("Give the month as YYYY-MM, such as 2026-03.")
    worked = overtime.in_month(caller.records, caller.employee, month)
    first_day = date.fromisoformat(f"{month}-01")
    under_the_limit = None
    if worked.limit is not None and worked.hours is not None:
        under_the_limit = worked.limit - worked.hours
    month_end = add_months(first_day, 1) - timedelta(1)
    is_partial = staleness(caller.records, worked.as_of, min(caller.today, month_end))
    warnings = staleness(caller.records, worked.as_of, caller.today) if is_partial else []
    data = worked.figures | {"hours_left_under_limit": under_the_limit, "warnings": warnings}
    label = Text("Your overtime in {month}", month=Month(first_day))
    if worked.hours is None:
        fields, source = [Fact(label, Text("No figures from HR"))], []
    else:
        fields = [Fact(label, quantity(worked.hours, "hours"))]
        source = [Text("HR's figures as of {day}", day=worked.as_of)] if worked.as_of else []
    if worked.approved_here:
        approved = quantity(worked.approved_here, "hours")
        source.append(Text("Includes {n} from approved requests", n=approved))
    if worked.limit is not None:
        fields.append(_limit(worked.limit, under_the_limit))
    return Result(data, [Panel(fields=fields, notes=warnings, small_print=source)])


def _limit(limit: Fraction, under_it: Fraction | None) -> Fact:
    fact = Fact(Text("Monthly limit"), quantity(limit, "hours"))
    if under_it is None:
        return fact
    hours = quantity(abs(under_it), "hours")
    if under_it < 0:
        return replace(fact, note=warning(Text("You are {n} over it", n=hours)))
    return replace(fact, note=Text("You are {n} under it", n=hours))


@tool(
    examples=[
        "who is my manager",
        "when did I join the company",
        "what is my hire date",
        "what is my start date",
        "which office am I in",
        "what are my working days",
        "show my profile",
        "我的主管是誰",
        "我的到職日是哪一天",
        "我在哪個辦公室",
        "我的個人資料",
    ]
)
def get_my_profile(caller: Caller) -> Result:
    """The asker's office, department, manager, hire date and working days."""
    employee, calendar = caller.employee, caller.calendar
    manager = people.manager_of(caller.records, employee)
    data = {
        "office": employee.office,
        "department": employee.department,
        "manager": manager and manager.name,
        "hire_date": employee.hire_date,
        "work_days": write_week(calendar.week),
    }
    fields = [
        Fact(Text("Your office"), calendar.office.names),
        Fact(Text("Your manager"), manager.name if manager else Text("nobody")),
        Fact(Text("Your start date"), employee.hire_date),
        Fact(Text("Your working days"), week_names(calendar.week)),
    ]
    return Result(data, [Panel(fields=fields)])
