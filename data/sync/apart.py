"""A cycle in a process of its own.

In a thread, its seconds of Python would slow whoever holds the write lock, and so every ack. Nor
could its memory be limited.
"""

import json
import subprocess
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from data.home.folder import Home
from data.home.records import Clock, optional_date, optional_text
from data.language.words import SetupError, Text, in_each_language
from data.sync import cycle
from data.sync.cycle import AlreadyRunning, CutShort, Outcome
from data.sync.remote import Failure
from data.sync.systems import Access


def run(home: Home, access: Access) -> Outcome:
    """As `cycle.run`."""
    job = {
        "home": str(home.path.resolve()),
        "today": optional_text(home.clock.pinned),
        "access": asdict(access),
    }
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=json.dumps(job).encode(),
        capture_output=True,
        check=False,
    )
    if done.returncode:
        failure = CutShort(Text("The sync with {system} stopped part-way.", system=access.name))
        with home.write() as records:
            cycle.note_failure(records, failure)
        raise failure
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
