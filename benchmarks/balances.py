"""How long one balance takes with five years of history.

python -m benchmarks.balances
"""

import statistics
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from data import people
from data.home.folder import create_home, default_settings
from data.home.records import Clock
from data.leave import adjustments
from data.leave.loading import ledger_of
from tests.support.company import STAFF, Company

FIRST, TODAY = date(2021, 6, 14), date(2026, 6, 15)
ACCRUAL = 'weeks = 5.6\naccrual = { every = "two_weeks", from = 2021-01-04, cap = 40 }'
EARLIER = """[[offices.london.earlier]]
until = 2022-12-31
annual_leave = { rule = "fixed", days = 25, carry_over_days = 5 }
"""
RUNS = 50


def five_years(path: Path, settings: str) -> Company:
    """HR's one figure, then a day off every other week and an adjustment each year."""
    create_home(path, Clock(FIRST), settings).close()
    company = Company(path, FIRST)
    company.load("employees", STAFF)
    company.snapshot("ann", 15, FIRST)
    days = [FIRST + timedelta(1 + 14 * n) for n in range(130)]
    company.history(*(f"ann,annual,{day},{day},approved,1," for day in days))
    for year in range(2022, 2027):
        company.on(date(year, 5, 4))
        with company.home.write() as records:
            ann = people.get(records, "ann")
            draft = adjustments.draft(records, ann, leave_type="annual", amount="1", reason="Gift")
            adjustments.keep(records, draft, "benchmark")
    company.on(TODAY)
    return company


def change_three_times(company: Company) -> None:
    """A new rule, their own allowance, and then a move."""
    company.configure("[offices.london.annual_leave]", EARLIER + "[offices.london.annual_leave]")
    company.load("employees", "employee_id,annual_days,effective_date\nann,30,2024-04-01")
    company.load("employees", "employee_id,office,effective_date\nann,new-york,2025-09-01")


def milliseconds(company: Company) -> float:
    started = time.thread_time()
    with company.home.read() as records:
        balance = ledger_of(records, people.get(records, "ann")).balance("annual")
    assert balance.basis == "worked_out"
    return (time.thread_time() - started) * 1000


def main() -> None:
    rules = {
        "a yearly grant": default_settings(),
        "accrual every two weeks": default_settings().replace("weeks = 5.6", ACCRUAL),
    }
    for name, settings in rules.items():
        with tempfile.TemporaryDirectory() as scratch:
            company = five_years(Path(scratch, "home"), settings)
            median = statistics.median(milliseconds(company) for _ in range(RUNS))
            change_three_times(company)
            changed = statistics.median(milliseconds(company) for _ in range(RUNS))
            company.home.close()
        print(f"a balance after five years, with {name}: {median:.1f} ms")
        print(f"and with three changes of terms: {changed:.1f} ms")


if __name__ == "__main__":
    main()
