"""What a cycle with the HR system costs, for 5,000 people with six records of leave each.

python -m benchmarks.sync [PART ...]

The parts are cycle and acks. The HR system is the stand-in for Odoo, in a process of its own, and
our own time is the CPU time of `hrbot sync`, its start included.
"""

import itertools
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta
from functools import cache
from pathlib import Path

from benchmarks import invented
from benchmarks.load import CLICKERS, PEOPLE, RATE
from benchmarks.rig import BALANCE, make_home, percentile, running
from data.home.folder import Home
from data.sync import link
from tests.support import process
from tests.support.company import TODAY, Company
from tests.support.hr_systems import OdooUser
from tests.support.http import Loopback, wait_for
from tests.support.odoo import KEY, LocalOdoo

RECORDS = ("employees", "leave", "snapshots", "audit", "imports", "sync_people", "leave_writes")


def serve_odoo(ready: multiprocessing.Queue) -> None:
    odoo = LocalOdoo()
    user = OdooUser(odoo, KEY)
    user.start_afresh()
    for n in range(PEOPLE):
        manager = f"p{(n - 1) // invented.TEAM}" if n else None
        user.hire(f"p{n}", f"Person {n}", office=invented.OFFICES[n % 3], manager=manager, days=25)
        for i in range(6):
            start = TODAY - timedelta(weeks=1 + n % 3 + 3 * i, days=-1)
            user.book(f"p{n}", start, start + timedelta(1))

    @cache  # So that the stand-in takes no processor from the bot.
    def answer(path: str, body: bytes, key: str) -> tuple[int, bytes, dict]:
        status, result = odoo(*path.split("/")[3:], json.loads(body), key)
        return status, json.dumps(result).encode(), {}

    server = Loopback(lambda call, body: answer(call.path, body, call.headers["Authorization"]))
    ready.put(server.url)
    time.sleep(3600)


def cycle(home: Path, settings: dict[str, str]) -> None:
    with closing(Company(home).home) as opened:
        before = _records(opened)
        _sync("nothing changed", home, settings)
        print(f"cycle: records written: {'none' if _records(opened) == before else 'SOME'}")


def acks(home: Path, settings: dict[str, str]) -> None:
    """Questions and clicks arrive for as long as the bot's own cycles run."""
    company = Company(home)

    def last_good() -> float | None:
        with company.home.read() as records:
            return link.get(records).last_good

    before = last_good()
    program = ["env", *(f"{k.upper()}={v}" for k, v in settings.items()), process.HRBOT, "serve"]
    with closing(company.home), running(home, program, drafts=CLICKERS) as rig:
        unmatched = "SELECT 1 FROM employees WHERE slack_user_id IS NULL LIMIT 1"
        wait_for(lambda: last_good() != before and not company.sql(unmatched), 120)
        numbers = itertools.count(1)

        def load_until(is_over: Callable[[], bool]) -> None:
            started = time.monotonic()
            for sent in itertools.takewhile(lambda _: not is_over(), itertools.count()):
                assert sent < RATE * 180, "The cycle does not end. Is the machine busy?"
                time.sleep(max(started + sent / RATE - time.monotonic(), 0))
                rig.ask(next(numbers) % PEOPLE, BALANCE)
                if sent % 5 == 0:
                    rig.click()

        def load_for_a_cycle() -> None:
            seen = last_good()
            with company.home.write() as records:
                link.ask_for_a_cycle(records, invented.employee_id(0))
            load_until(lambda: last_good() != seen)

        def report(name: str) -> None:
            waits = rig.acks()
            median, p99 = (percentile(waits, share) * 1000 for share in (0.5, 0.99))
            print(
                f"acks, {name}: {len(waits)}, median {median:.0f} ms, p99 {p99:.0f} ms", flush=True
            )
            rig.reset()

        end = time.monotonic() + 10
        load_until(lambda: time.monotonic() > end)
        report("with no cycle")
        load_for_a_cycle()  # Everyone has just been matched to Slack, which counts as a change.
        report("while everyone is planned again")
        for _ in range(3):
            load_for_a_cycle()
        report("during three cycles with nothing changed there")


def _sync(name: str, home: Path, settings: dict[str, str], **more: object) -> None:
    chosen = {"hrbot_home": home, "hrbot_today": TODAY} | settings | more
    started = time.monotonic()
    child = subprocess.Popen(
        [process.HRBOT, "sync", "--yes"],
        env=process.environment(**chosen),
        cwd=home.parent,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    said = child.stderr.read().decode()
    _, status, used = os.wait4(child.pid, 0)
    assert status == 0 and "Conflict" not in said, said[:2000]
    print(
        f"cycle, {name}: {used.ru_utime + used.ru_stime:.1f} s of CPU, "
        f"{time.monotonic() - started:.1f} s in all, {used.ru_maxrss / 1000:.0f} MB",
        flush=True,
    )


def _records(home: Home) -> list[object]:
    with home.read() as records:
        return [list(map(tuple, records.rows(f"SELECT * FROM {table}"))) for table in RECORDS]


def main() -> None:
    parts = {part.__name__: part for part in (cycle, acks)}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    ready: multiprocessing.Queue = multiprocessing.Queue()
    odoo = multiprocessing.Process(target=serve_odoo, args=(ready,), daemon=True)
    odoo.start()
    with tempfile.TemporaryDirectory() as scratch:
        home = make_home(Path(scratch, "home"), PEOPLE)
        settings = {"hrbot_hr_system": "odoo", "hrbot_hr_url": ready.get(), "hrbot_hr_key": KEY}
        _sync("the first, with its preview", home, settings, hrbot_today=TODAY - timedelta(1))
        _sync("the first of a new day", home, settings)
        for name in sys.argv[1:] or parts:
            parts[name](home, settings)


if __name__ == "__main__":
    main()
