"""Work in a process of its own: a typed job goes in, and a typed result comes out.

In a thread, its seconds of Python would slow whoever holds the write lock, and so every ack. Nor
could its memory be limited.
"""

import errno
import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

from pydantic import TypeAdapter

from data.home.folder import Home
from data.home.records import Clock, optional_date, optional_text

Job = TypeVar("Job")
Result = TypeVar("Result")

# A job carries any that it needs.
_SECRETS = ("SLACK_", "ANTHROPIC_", "OPENAI_", "HRBOT_HR_", "HRBOT_NOTION_", "HRBOT_GOOGLE_")


class Died(Exception):
    """It ended, or was stopped, with no result. It may have committed something first."""


class OutOfMemory(Died):
    pass


def run(
    work: Callable[[Home, Job], Result], home: Home, job: Job, *, seconds: float | None = None
) -> Result:
    """The module of `work` must call `serve` with it when it is run as a program."""
    jobs, results = _adapters(work)
    given = {
        "home": str(home.path.resolve()),
        "pinned": optional_text(home.clock.pinned),
        "job": jobs.dump_python(job, mode="json"),
    }
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", work.__module__],
            input=json.dumps(given).encode(),
            env={k: v for k, v in os.environ.items() if not k.upper().startswith(_SECRETS)},
            capture_output=True,
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Died from None
    for line in done.stderr.decode(errors="replace").splitlines():
        if line.startswith('{"time"'):  # Its log. A traceback could quote what it read.
            print(line, file=sys.stderr)
    if done.returncode in (errno.ENOMEM, -signal.SIGABRT):  # Rust's code aborts.
        raise OutOfMemory
    if done.returncode:
        raise Died
    result: Result = results.validate_python(json.loads(done.stdout))
    return result


def serve(work: Callable[[Home, Job], Result]) -> None:
    jobs, results = _adapters(work)
    given = json.load(sys.stdin)
    try:
        with closing(Home(Path(given["home"]), Clock(optional_date(given["pinned"])))) as home:
            result = work(home, jobs.validate_python(given["job"]))
    except MemoryError:
        sys.exit(errno.ENOMEM)
    json.dump(results.dump_python(result, mode="json"), sys.stdout)


def _adapters(work: Callable[..., object]) -> tuple[TypeAdapter[Any], TypeAdapter[Any]]:
    _, job, result = get_type_hints(work).values()
    return TypeAdapter(job), TypeAdapter(result)
