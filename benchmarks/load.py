"""How much `hrbot serve` adds to the model's own time, under load.

python -m benchmarks.load [PART ...]

The parts are balance, policy, read, steady, burst, cold, importing, channel, memory, large and
commands. Only `read` has the second reading on.
Every home has a handbook of nearly 80,000 tokens, which goes whole with each question.
"""

import itertools
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks import invented
from benchmarks.rig import (
    BALANCE,
    CALL_SECONDS,
    POLICY,
    VAGUE,
    Rig,
    command,
    make_home,
    percentile,
    run,
    running,
    scripted,
)

PEOPLE, RATE, SECONDS, BURST = 5000, 25, 30, 200
MODEL_SECONDS = 2 * CALL_SECONDS
CLICKERS = range(4000, 4200)


def balance(home: Path) -> None:
    with running(home, drafts=CLICKERS) as rig:
        _report_steady("a balance question", rig, BALANCE)


def policy(home: Path) -> None:
    with running(home, drafts=CLICKERS) as rig:
        _report_steady("a policy question", rig, POLICY)


def read(home: Path) -> None:
    for name, question in (("balance", BALANCE), ("policy", POLICY)):
        fresh = shutil.copytree(home, home.with_name(f"read-{name}"))
        with running(fresh, drafts=CLICKERS, second_reading=True) as rig:
            _report_steady(f"a {name} question, with the second reading on", rig, question)


def steady(home: Path) -> None:
    with running(home, drafts=CLICKERS) as rig:
        _report_steady("steady", rig)


def burst(home: Path) -> None:
    untouched = shutil.copytree(home, home.with_name("baseline"))  # With nothing in its outbox.
    with running(home, drafts=CLICKERS) as rig:
        ours = _burst(rig)
        print(f"burst: {BURST} answered in {ours:.1f} s; {_acks(rig)}")
    with running(untouched, [sys.executable, str(Path(__file__).with_name("baseline.py"))]) as rig:
        theirs = _burst(rig)
    print(f"burst: Bolt's defaults took {theirs:.1f} s, which is {theirs / ours:.1f} times as long")


def cold(home: Path) -> None:
    with running(home, drafts=CLICKERS, warm=False) as rig:
        seconds = _burst(rig, POLICY)
        writes = rig.model.cache_writes
        print(f"cold: {BURST} in {seconds:.1f} s; cache writes: {writes}; {rig.megabytes():.0f} MB")


def importing(home: Path) -> None:
    file = invented.save(home.with_suffix(".csv"), invented.employees(100_000))
    with running(home, drafts=CLICKERS) as rig:
        child = command(home, "import", "employees", file, "--yes")
        _send_steadily(rig, lambda _: child.poll() is None)
        assert child.returncode == 0
        rig.answers()
        print(f"importing 100,000 employees: {_acks(rig)}")


def channel(home: Path) -> None:
    with running(home) as rig:
        rig.slack.rate_limits = True
        for number in range(BURST):
            rig.ask(number, in_a_channel=True)
        last = max(rig.waits())
        pointers = sum(m.channel == "CASK" and not m.only_for for m in rig.slack.messages)
        print(f"channel: {BURST} direct messages in {last:.1f} s, with {pointers} pointers posted")


def memory(home: Path) -> None:
    with running(home) as rig:
        rig.model.brain = scripted(0)
        sizes = []
        for done in range(0, 20_000, BURST):
            for number in range(done, done + BURST):
                rig.ask(number % PEOPLE, (BALANCE, POLICY, VAGUE)[number % 3])
            rig.answers()
            rig.reset()
            sizes.append(rig.megabytes())
        shown = ", ".join(
            f"{sizes[n // BURST - 1]:.0f} at {n:,}" for n in (1000, 5000, 10_000, 20_000)
        )
        print(f"memory: MB after so many messages: {shown}; at most {max(sizes):.0f}")


def large(home: Path) -> None:
    with running(make_home(home.with_name("fifty"), 50_000, history=True), drafts=CLICKERS) as rig:
        _report_steady("50,000 employees, while a start's jobs look at everyone", rig)
        rig.reset()
        rig.wait_until_idle()
        _report_steady("50,000 employees and a year of history, steady", rig)
        rig.reset()
        print(f"50,000 employees, burst: {_burst(rig):.1f} s; {rig.megabytes():.0f} MB")


def commands(home: Path) -> None:
    for arguments in (["--help"], ["tool", "get_leave_balance", "--user", invented.employee_id(3)]):
        seconds = statistics.median(run(home, *arguments)[0] for _ in range(9))
        print(f"hrbot {arguments[0]}: {seconds:.2f} s")


def _send_steadily(rig: Rig, goes_on: Callable[[int], bool], question: str = VAGUE) -> None:
    started = time.monotonic()
    for number in itertools.takewhile(goes_on, itertools.count()):
        time.sleep(max(started + number / RATE - time.monotonic(), 0))
        rig.ask(number, question)
        if number % 5 == 0:
            rig.click()


def _report_steady(name: str, rig: Rig, question: str = VAGUE) -> None:
    before = rig.cpu_seconds()
    _send_steadily(rig, lambda number: number < RATE * SECONDS, question)
    waits = rig.waits()
    each = (rig.cpu_seconds() - before) / len(waits) * 1000
    assert question != VAGUE or min(waits) >= MODEL_SECONDS, "it should take two calls"
    median, p99 = (percentile(waits, share) / MODEL_SECONDS for share in (0.5, 0.99))
    print(f"{name}: median {median:.3f}, p99 {p99:.3f} times two calls' time; {_acks(rig)}")
    print(f"{name}: {each:.0f} ms of processor time for each message, with its share of clicks")


def _burst(rig: Rig, question: str = VAGUE) -> float:
    for number in range(BURST):
        rig.ask(number, question)
        if number % 10 == 0:
            rig.click()
    return max(rig.answers().values()) - min(rig.asked.values())


def _acks(rig: Rig) -> str:
    acks = rig.acks()
    return f"{len(acks)} acks, p99 {percentile(acks, 0.99) * 1000:.0f} ms"


def main() -> None:
    every = balance, policy, read, steady, burst, cold, importing, channel, memory, large, commands
    parts = {part.__name__: part for part in every}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        template = make_home(Path(scratch, "template"), PEOPLE)
        for name in sys.argv[1:] or parts:
            parts[name](shutil.copytree(template, Path(scratch, name)))
            sys.stdout.flush()


if __name__ == "__main__":
    main()
