"""The processor time that a person's card, and HR's other look-ups, take in a large company.

python -m benchmarks.people
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from benchmarks import invented
from benchmarks.rig import HR, make_home
from bot.slack import posting
from bot.ui import actions
from data import people
from data.exports import spreadsheets, tables
from data.home.folder import Home
from data.home.records import Clock
from data.leave.hr_system import payroll, payroll_files
from tests.support.company import TODAY
from tools import TOOLS
from tools.registry import Caller, call

EMPLOYEES = 50_000
CARDS = 200


def milliseconds(work: Callable[..., object], *arguments: object, **named: object) -> float:
    started = time.process_time()
    work(*arguments, **named)
    return (time.process_time() - started) * 1000


def click(home: Home, who: str, action_id: str, value: object = "-", **fields: str) -> None:
    """From the click to the message in the outbox, with the audit row and the commit."""
    with home.write() as records:
        clicked = actions.Click(records, people.get(records, who), str(value), fields)
        posting.post_change(records, actions.act(action_id, clicked))


def use(home: Home, tool: str, **arguments: str) -> None:
    with home.read() as records:
        caller = Caller(records=records, employee=people.get(records, HR), today=TODAY)
        result = call(TOOLS, tool, caller, arguments)
    if result.is_error:
        raise SystemExit(result.text)


def payroll_file(home: Home) -> None:
    with home.read() as records:
        file = payroll_files.make(records, payroll.month_of("2026-05"))
        spreadsheets.write(tables.payroll(records, file), "xlsx")


def make_company(folder: Path) -> Home:
    """Everyone has a balance and a year of leave, and is in Slack."""
    home = Home(make_home(folder / "home", EMPLOYEES, history=True), Clock(TODAY))
    with home.write() as records:
        records.run("UPDATE employees SET slack_user_id = 'U' || employee_id")
    return home


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, closing(make_company(Path(scratch))) as home:
        numbers = range(100, EMPLOYEES, EMPLOYEES // CARDS)
        first = milliseconds(click, home, HR, "person_find", employee_id=invented.employee_id(99))
        print(f"The first card after a start: {first:.0f} ms")
        managers = [invented.employee_id((n - 1) // invented.TEAM) for n in numbers]
        for whose, viewers in (("HR's", [HR] * len(numbers)), ("A manager's", managers)):
            times = [
                milliseconds(click, home, who, "person_find", employee_id=invented.employee_id(n))
                for who, n in zip(viewers, numbers, strict=True)
            ]
            median = statistics.median(times)
            print(f"{whose} card: median {median:.1f} ms, slowest {max(times):.0f} ms")
        for name, taken in {
            "Who is out": milliseconds(
                use, home, "who_is_out", start="2026-06-08", end="2026-06-12"
            ),
            "The overview": milliseconds(use, home, "get_team_overview"),
            "A month for payroll": milliseconds(payroll_file, home),
        }.items():
            print(f"{name}: {taken:.0f} ms")


if __name__ == "__main__":
    main()
