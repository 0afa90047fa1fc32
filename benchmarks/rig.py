"""A real bot process between the local Slack and the local Messages API, with a stopwatch."""

import math
import os
import random
import string
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import invented
from benchmarks.invented import employee_id
from data.handbook.excerpts import WRAPPING, tokens_in
from tests.support import process
from tests.support.company import TODAY, Company
from tests.support.http import wait_for
from tests.support.model import LocalModel, Step, call, looks_up_then_answers, say, verdict
from tests.support.model_rules import blocks_of, search_results
from tests.support.slack import LocalSlack

BALANCE = "How many days of annual leave do I have left?"
POLICY = "What is the hotel limit on a business trip?"
VAGUE = "Could you look into it?"  # Code cannot tell what it needs, so it takes two calls.
ANSWER = "Here is your"
HOTELS = "The limit for a hotel on a business trip is USD 220 a night."
HANDBOOK_TOKENS = 79_500  # Just within the default budget.
CALL_SECONDS = 1
HR = employee_id(1)


def command(home: Path, *arguments: object) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [process.HRBOT, *map(str, arguments)],
        env=process.environment(hrbot_home=home, hrbot_today=TODAY),
        cwd=home.parent,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )


def run(home: Path, *arguments: object) -> tuple[float, float]:
    """Run an hrbot command, and return its seconds and its peak memory in MB."""
    started, child = time.monotonic(), command(home, *arguments)
    said = child.stderr.read()
    _, status, used = os.wait4(child.pid, 0)
    assert status == 0, said.decode()
    return time.monotonic() - started, used.ru_maxrss / 1000


def make_home(home: Path, people: int, *, history: bool = False) -> Path:
    file = home.with_suffix(".csv")
    run(home, "init")
    settings = home / "company.toml"
    text = settings.read_text().replace("\nlaunched = false", "\nlaunched = true")
    settings.write_text(text.replace("\npeople = []", f'\npeople = ["{HR}"]'))
    exports = {"employees": invented.employees(people), "balances": invented.balances(people)}
    if history:
        exports |= {
            "leave": invented.leave(people, TODAY),
            "overtime": invented.overtime(people, TODAY),
        }
    for kind, lines in exports.items():
        run(home, "import", kind, invented.save(file, lines), "--as-of", TODAY, "--yes")
    run(home, "import", "handbook", _write_handbook(home.with_name("handbook.md")), "--yes")
    return home


def _write_handbook(file: Path) -> Path:
    """Sections of invented words, each of which becomes one passage."""
    chance = random.Random(1)
    words = ["".join(chance.choices(string.ascii_lowercase, k=6)) for _ in range(3000)]
    sections = {"Hotels": HOTELS}
    tokens = 0
    while tokens < HANDBOOK_TOKENS:
        title, text = f"Rule {len(sections)}", " ".join(chance.choices(words, k=130))
        sections[title] = text
        tokens += tokens_in(f"{file.name}Handbook › {title}{text}") + WRAPPING
    body = "\n\n".join(f"## {title}\n\n{text}" for title, text in sections.items())
    file.write_text(f"# Handbook\n\n{body}\n")
    return file


def scripted(delay: float) -> Callable[[dict], Step]:
    """A model that calls a tool only when the result is missing."""
    balance = looks_up_then_answers(delay)

    def brain(request: dict) -> Step:
        if not any(POLICY in block.get("text", "") for block in blocks_of(request["messages"][0])):
            return balance(request)
        for block in search_results(request):
            if HOTELS in block["content"][0]["text"]:
                cited = block["source"], block["title"]
                return say(f"{ANSWER} limit: USD 220.", cited).but(delay=delay)
        return call("search_handbook", query="hotel limit").but(delay=delay)

    return brain


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(len(values) * share) - 1]


@dataclass
class Rig:
    slack: LocalSlack
    model: LocalModel
    bot: subprocess.Popen[bytes]
    drafts: list[tuple[str, int]]  # For people to confirm, so that clicks do real work.
    asked: dict[str, float] = field(default_factory=dict)  # When, by employee.

    def reset(self) -> None:
        self.slack.settle(120)
        for kept in (
            self.asked,
            self.slack.sent_at,
            self.slack.acks,
            self.slack.messages,
            self.slack.calls,
        ):
            kept.clear()

    def ask(self, number: int, question: str = VAGUE, *, in_a_channel: bool = False) -> None:
        who = employee_id(number)
        write = self.slack.mentioning if in_a_channel else self.slack.direct_message
        payload = write(who, question)
        self.asked[who] = self.slack.sent_at[self.slack.deliver(payload)]

    def click(self) -> None:
        if self.drafts:
            who, draft = self.drafts.pop()
            self.slack.deliver(self.slack.clicking(who, "leave_confirm", draft))

    def answers(self) -> dict[str, float]:
        """When each asker's answer reached their direct messages. Waits for all of them."""

        def arrived() -> dict[str, float] | None:
            time.sleep(0.2)
            found = {
                m.channel[2:]: m.at
                for m in list(self.slack.messages)
                if ANSWER in m.sent["text"] and not m.only_for
            }
            return found if found.keys() >= self.asked.keys() else None

        return wait_for(arrived, 300)

    def waits(self) -> list[float]:
        answers = self.answers()
        return [answers[who] - at for who, at in self.asked.items()]

    def acks(self) -> list[float]:
        wait_for(lambda: self.slack.acks.keys() >= self.slack.sent_at.keys())
        return [self.slack.acks[envelope][0] - at for envelope, at in self.slack.sent_at.items()]

    def cpu_seconds(self) -> float:
        ticks = Path(f"/proc/{self.bot.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    def wait_until_idle(self) -> None:
        before = -math.inf
        while (now := self.cpu_seconds()) - before > 0.1:
            before = now
            time.sleep(1)

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.bot.pid)])) / 1000


@contextmanager
def running(
    home: Path,
    program: Sequence[str] = (),
    *,
    drafts: Sequence[int] = (),
    warm: bool = True,
    second_reading: bool = False,
) -> Iterator[Rig]:
    company = Company(home)
    with (
        closing(company.home),
        closing(LocalSlack()) as slack,
        closing(LocalModel(keep=False)) as model,
    ):
        slack.add_everyone(company.home)
        model.brain = scripted(CALL_SECONDS)
        model.reader = lambda _: verdict("supported", quote=HOTELS).but(delay=CALL_SECONDS)
        drafted = [(employee_id(n), company.draft(employee_id(n), "2026-06-23")) for n in drafts]
        settings = process.local_settings(slack, model) | {"hrbot_home": home, "hrbot_today": TODAY}
        settings["hrbot_second_reading"] = second_reading
        bot = process.start(
            program or [process.HRBOT, "serve"], slack, home.with_suffix(".log"), **settings
        )
        try:
            unmatched = "SELECT 1 FROM employees WHERE slack_user_id IS NULL LIMIT 1"
            wait_for(lambda: program or not company.sql(unmatched), 120)
            rig = Rig(slack, model, bot, drafted)
            if warm:
                rig.ask(0)
                rig.answers()
                rig.reset()
            yield rig
            assert not model.rejected, model.rejected[0]
        finally:
            bot.kill()
            bot.wait()
