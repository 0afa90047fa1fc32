"""What HR would call each kind of import, and each field of one."""

from data.language.words import Text

KINDS = {
    "employees": Text("Employees"),
    "balances": Text("Balances"),
    "leave": Text("Leave history"),
    "overtime": Text("Overtime"),
    "handbook": Text("Handbook"),
}

_NAMES = {
    "employee_id": Text("employee ID"),
    "email": Text("email"),
    "name": Text("name"),
    "first_name": Text("first name"),
    "last_name": Text("last name"),
    "office": Text("office"),
    "department": Text("department"),
    "manager_id": Text("manager"),
    "manager_name": Text("manager"),
    "hire_date": Text("hire date"),
    "rehire_date": Text("rehire date"),
    "effective_date": Text("effective date"),
    "end_date": Text("last day of employment"),
    "work_days": Text("working days"),
    "annual_days": Text("own allowance"),
    "returned_on": Text("day of return"),
    "slack_user_id": Text("Slack ID"),
    "status": Text("status"),
    "second_status": Text("second status (a refusal wins)"),
    "is_cancelled": Text("whether it was cancelled"),
    "leave_type": Text("leave type"),
    "total": Text("total entitlement"),
    "opening": Text("opening balance"),
    "accrued": Text("leave earned this year"),
    "used": Text("leave taken"),
    "remaining": Text("leave remaining"),
    "remaining_without_carried": Text("leave remaining, before carried days"),
    "carried_over": Text("leave carried over"),
    "scheduled": Text("leave booked for later"),
    "pending": Text("leave awaiting approval"),
    "expired": Text("leave that expired"),
    "paid_out": Text("leave paid out"),
    "adjusted": Text("adjustments"),
    "expires": Text("expiry date"),
    "as_of": Text("date of the figures"),
    "leave_year": Text("leave year"),
    "unit": Text("unit"),
    "start": Text("start date"),
    "end": Text("end date"),
    "start_time": Text("start time"),
    "end_time": Text("end time"),
    "part": Text("part of the day"),
    "half_start": Text("half day at the start"),
    "half_end": Text("half day at the end"),
    "half_date": Text("date of the half day"),
    "given_back": Text("hours or days given back"),
    "given_back_from": Text("which end was given back"),
    "given_back_is": Text("whether what was given back is already taken off"),
    "amount": Text("length of the leave"),
    "hours": Text("number of hours"),
    "more_hours": Text("more hours, added to the others"),
    "request_id": Text("request number"),
    "date": Text("date"),
    "counts": Text("what the figures count"),
    "in_hr_system": Text("whether it is in the HR system"),
}


def field_name(field: str) -> Text | str:
    """A field may come after its leave type, as in "sick.used"."""
    return _NAMES.get(field.rpartition(".")[2], field)
