"""A large company's cycle, in a process of its own.

In a thread, its seconds of Python would slow whoever holds the write lock, and so every ack.
"""

import json
import subprocess
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from data import people
from data.home.folder import Home
from data.home.records import Clock, optional_date, optional_text
from data.language.words import SetupError, Text, in_each_language
from data.sync import cycle
from data.sync.cycle import AlreadyRunning, Outcome
from data.sync.remote import Failure
from data.sync.systems import Access

MANY_PEOPLE = 200  # With fewer, a cycle is shorter than starting a process.


def run(home: Home, access: Access) -> Outcome:
    """As `cycle.run`."""
    with home.read() as records:
        is_small = len(people.everyone(records)) < MANY_PEOPLE
    if is_small:
        return cycle.run(home, access)
    job = {
        "home": str(home.path.resolve()),
        "today": optional_text(home.clock.pinned),
        "access": asdict(access),
    }
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=json.dumps(job).encode(),
        capture_output=True,
        check=True,
    )
    match json.loads(done.stdout):
        case {"failure": why}:
            raise Failure(Text("{text}", text=why))
        case {"setup": why, "is_running": is_running}:
            raise AlreadyRunning(why) if is_running else SetupError(why)
        case outcome:
            return Outcome(**outcome)


def _main() -> dict[str, object]:
    job = json.load(sys.stdin)
    try:
        with closing(Home(Path(job["home"]), Clock(optional_date(job["today"])))) as home:
            outcome = cycle.run(home, Access(**job["access"]))
    except Failure as failure:
        return {"failure": in_each_language(failure.why)}
    except SetupError as error:
        return {"setup": str(error), "is_running": isinstance(error, AlreadyRunning)}
    return {
        "state": outcome.state,
        "lines": [in_each_language(line) for line in outcome.lines],
        "changes_anything": outcome.changes_anything,
    }


if __name__ == "__main__":
    print(json.dumps(_main()))
