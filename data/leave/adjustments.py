"""Days that HR adds to a balance or takes off it, each with a reason."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

from data import people
from data.approvals.drafts import check_note, check_range
from data.home.company import ANNUAL, Office
from data.home.records import Records, optional_text
from data.home.rows import select
from data.language.values import read_amount
from data.language.words import Refusal, number, quantity
from data.leave.balance.account import Adjustment
from data.leave.balance.ledger import Ledger
from data.leave.calendar import Period
from data.leave.years import leave_year
from data.people.employee import Employee
from data.privacy.register import KEPT, Person, personal_table

MOST_DAYS = 366


def draft(
    records: Records,
    employee: Employee,
    *,
    leave_type: str,
    amount: str,
    reason: str,
    expires: date | None = None,
    office: Office | None = None,
) -> Adjustment:
    """Check an adjustment. `amount` is as people write it: "2", "-0.5", "4 hours".

    Give their ledger's `office`, to reach a balance that is owed from an earlier one.
    """
    office, today = (
        office or records.company.office(employee.office),
        records.today(employee.office),
    )
    people.get_current(records, employee.employee_id)
    key = office.type_held(leave_type)
    days = Fraction()
    for unit, n in read_amount(amount).items():
        days += n / office.hours_a_day if (unit or office.bare_unit(key)) == "hours" else n
    if not 0 < abs(days) <= MOST_DAYS:
        raise Refusal("An adjustment must be more than 0 and at most {n}.", n=quantity(MOST_DAYS))
    reason = _checked_reason(reason)
    if days < 0 and expires is None:
        expires = _expiry_of_what_it_undoes(records, employee, key, -days)
    if expires is not None:
        if expires < today:
            raise Refusal("That expiry date has passed already.")
        check_range(expires, expires)
    if days > 0 and office.leave_type(key).expires_with_the_year:
        year = leave_year(records.company.office(employee.office), employee.hire_date, today)
        expires = min(expires or date.max, year.days.end)
    return Adjustment(
        employee_id=employee.employee_id,
        leave_type=key,
        days=days,
        hours_a_day=office.hours_a_day,
        on=today,
        expires=expires,
        reason=reason,
        revision=records.revision() + 1,
    )


def draft_carry_limit(
    records: Records,
    ledger: Ledger,
    *,
    days: Fraction,
    carried_from: date,
    reason: str,
    expires: date | None,
) -> Adjustment:
    """The most that they may carry out of one leave year. No import replaces it."""
    rule = ledger.year(carried_from).rule
    usual = None if rule.ask_to_defer else rule.carry_over_days
    if isinstance(usual, Fraction) and days < usual:
        raise Refusal("Everyone in their office can carry over {n}.", n=quantity(usual))
    if expires:
        check_range(expires, expires)
        if expires <= carried_from:
            raise Refusal("The last day to use them must be after that leave year.")
    return Adjustment(
        employee_id=ledger.employee.employee_id,
        leave_type=ANNUAL,
        days=days,
        hours_a_day=ledger.office.hours_a_day,
        on=ledger.today,
        expires=expires,
        carried_from=carried_from,
        reason=_checked_reason(reason),
    )


def keep(records: Records, adjustment: Adjustment, actor: str) -> Adjustment:
    """Store it, with its audit row. A job tells the employee."""
    if actor == adjustment.employee_id:
        raise Refusal("Someone else in HR must record or change your own leave.")
    detail = f"{adjustment.leave_type} {number(adjustment.days):+} days"
    if adjustment.expires:
        detail += f" until {adjustment.expires}"
    action = "carry_over_allowed" if adjustment.carried_from else "balance_adjusted"
    revision = records.audit(
        actor, action, adjustment.employee_id, f"{detail}: {adjustment.reason}"
    )
    return store(records, replace(adjustment, revision=revision), announced=False)


def store(records: Records, adjustment: Adjustment, *, announced: bool) -> Adjustment:
    adjustment_id = records.insert(
        "adjustments",
        employee_id=adjustment.employee_id,
        leave_type=adjustment.leave_type,
        days=str(adjustment.days),
        hours_a_day=str(adjustment.hours_a_day),
        made_on=str(adjustment.on),
        expires=optional_text(adjustment.expires),
        carried_from=optional_text(adjustment.carried_from),
        reason=adjustment.reason,
        worked_on=optional_text(adjustment.worked_on),
        revision=adjustment.revision,
        announced=announced,
    )
    return replace(adjustment, id=adjustment_id)


def delete(records: Records, adjustment: Adjustment) -> None:
    records.run("DELETE FROM adjustments WHERE id = ?", adjustment.id)


def of_employee(records: Records, employee_id: str) -> list[Adjustment]:
    return _select(records, "employee_id = ?", employee_id)


def unannounced(records: Records) -> list[Adjustment]:
    return _select(records, "NOT announced")


def yet_to_expire(records: Records) -> set[tuple[str, str]]:
    """The people and leave types that have such adjustments."""
    found = _select(records, "expires >= date(?, '-1 day')", str(records.today()))
    return {(each.employee_id, each.leave_type) for each in found}


def people_with_expiry_in(records: Records, during: Period) -> set[str]:
    sql = "SELECT employee_id FROM adjustments WHERE expires BETWEEN ? AND ?"
    return {row["employee_id"] for row in records.rows(sql, str(during.start), str(during.end))}


def mark_announced(records: Records, adjustment: Adjustment) -> bool:
    """False if it was already."""
    sql = "UPDATE adjustments SET announced = 1 WHERE id = ? AND NOT announced"
    return bool(records.run(sql, adjustment.id))


def _checked_reason(written: str) -> str:
    if reason := " ".join(check_note(written).split()):
        return reason
    raise Refusal("Please give a reason.")


def _expiry_of_what_it_undoes(
    records: Records, employee: Employee, leave_type: str, days: Fraction
) -> date | None:
    """Taking off just what was last added takes it from that lot."""
    earlier = [
        x
        for x in of_employee(records, employee.employee_id)
        if x.leave_type == leave_type and not x.carried_from
    ]
    if not earlier or earlier[-1].days != days or earlier[-1].expires is None:
        return None
    return earlier[-1].expires if earlier[-1].expires >= records.today(employee.office) else None


def _select(records: Records, where: str, *values: object) -> list[Adjustment]:
    sql = f"SELECT *, made_on AS 'on' FROM adjustments WHERE {where} ORDER BY id"
    return select(records, Adjustment, sql, *values)


def _held_on(records: Records, person: Person) -> list[dict[str, object]]:
    return [
        {
            "leave_type": each.leave_type,
            "days": number(each.days),
            "made_on": str(each.on),
            "expires": optional_text(each.expires),
            "reason": each.reason,
            "carried_from": optional_text(each.carried_from),
        }
        for each in of_employee(records, person.employee_id)
    ]


personal_table(
    "adjustments", about="employee_id", export={"adjustments": _held_on}, expire=KEPT, forget=KEPT
)
