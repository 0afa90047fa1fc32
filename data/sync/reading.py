"""Reading everyone's leave and balances, and finding whose need to be planned."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, timedelta

from data.http import Failure
from data.language.words import Text
from data.leave.calendar import Period
from data.people.employee import Employee
from data.sync.remote import Allowance, Entry, HrSystem, Withheld
from data.sync.reports import Conflict, not_updated
from data.sync.translating import Account

BEHIND = timedelta(366)  # Reaches the start of any leave year.
AHEAD = timedelta(731)


def period_around(today: date) -> Period:
    """All of it is read each time, since deleted leave leaves no trace."""
    return Period(today - BEHIND, today + AHEAD)


def read(
    system: HrSystem, staff: Mapping[str, Employee], period: Period, today: Mapping[str, date]
) -> tuple[list[Account], list[Conflict]]:
    """Leave is read before and after the balances. Anyone whose leave changed between is left out,
    as there is no telling which their balance has. So is anyone whose balances are withheld, as
    their leave may be too. `today` is by office."""
    before = _by_person(system.leave(period))
    allowances: dict[str, list[Allowance]] = defaultdict(list)
    withheld: dict[str, Failure] = {}
    for day in sorted(set(today.values())):
        if people := [person for person, each in staff.items() if today[each.office] == day]:
            for found in system.balances(people, day):
                if isinstance(found, Withheld):
                    withheld[found.person] = found.failure
                else:
                    allowances[found.person].append(found)
    if withheld and withheld.keys() == staff.keys():  # Then it is not about any one of them.
        raise next(iter(withheld.values()))
    after = _by_person(system.leave(period))
    accounts = [
        Account(
            employee=employee,
            as_of=today[employee.office],
            entries=after[person],
            allowances=allowances[person],
        )
        for person, employee in staff.items()
        if before[person] == after[person] and person not in withheld
    ]
    why = Text(
        "{system} will not give me their balances. Check their record there, and that my key may "
        "see their time off.",
        system=system.name,
    )
    return accounts, [not_updated(staff[person], why) for person in withheld]


def digest(account: Account, rules: str) -> str:
    """Equal for as long as planning the account again would be given the same things."""
    employee = account.employee
    given = employee.terms, employee.hire_date, account.as_of, rules
    return hashlib.sha256(repr((given, account.entries, account.allowances)).encode()).hexdigest()


def _by_person(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    found = defaultdict(list)
    for entry in sorted({each.id: each for each in entries}.values(), key=lambda each: each.id):
        found[entry.person].append(entry)
    return found
