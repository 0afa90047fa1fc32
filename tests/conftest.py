import io
import os
import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from bot import answering, cli
from bot.app import build
from bot.settings import Settings
from bot.slack.server import Server
from data import people
from data.conversations import Place
from data.home.folder import create_home, default_settings
from data.home.records import Clock
from data.sample import create_sample
from tests.support import process
from tests.support.company import STAFF, TODAY, Company
from tests.support.http import wait_for
from tests.support.model import LocalModel
from tests.support.slack import LocalSlack

TEST_DATA = os.environ.get("HRBOT_TEST_DATA") and Path(os.environ["HRBOT_TEST_DATA"]).resolve()

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith(process.OUTSIDE):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def test_data():
    """Other people's handbooks and recordings, which are not part of this project."""
    return TEST_DATA or pytest.skip("HRBOT_TEST_DATA is not set")


@pytest.fixture(scope="session")
def templates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    create_sample(folder / "sample", Clock(TODAY)).close()
    create_home(folder / "empty", Clock(TODAY)).close()
    text = default_settings().replace("\npeople = []", '\npeople = ["hr", "hr2"]')
    text = text.replace("\nlaunched = false", "\nlaunched = true")
    create_home(folder / "small", Clock(TODAY), text).close()
    small = Company(folder / "small")
    with closing(small.home):
        small.load("employees", STAFF)
    return folder


def _copy(template, path):
    company = Company(shutil.copytree(template, path))
    with closing(company.home):
        yield company


@pytest.fixture
def empty(templates, tmp_path):
    yield from _copy(templates / "empty", tmp_path / "empty")


@pytest.fixture
def company(templates, tmp_path):
    """Eight people and no leave."""
    yield from _copy(templates / "small", tmp_path / "small")


@pytest.fixture
def sample(templates, tmp_path):
    """The sample company, at the default place for a home."""
    # Left open: a stopped bot's threads may still be winding down.
    return Company(shutil.copytree(templates / "sample", tmp_path / "hrbot-home"))


@pytest.fixture
def claude():
    with closing(LocalModel()) as model:
        yield model
    assert not model.rejected


@pytest.fixture
def workspace(sample):
    """The local Slack with the sample's people in it, and no bot yet."""
    with closing(LocalSlack()) as slack:
        slack.add_everyone(sample.home)
        yield slack


@pytest.fixture
def start_bot(sample, workspace, claude):
    servers = []

    def start(recorder=None, **changes):
        chosen = Settings(
            **process.local_settings(workspace, claude), hrbot_shutdown_seconds=0, **changes
        )
        connections = workspace.connections
        servers.append(Server(build(chosen, sample.home), recorder))
        servers[-1].start()
        wait_for(lambda: workspace.connections > connections)
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def server(start_bot):
    return start_bot()


@pytest.fixture
def slack(workspace, server):
    return workspace


@pytest.fixture
def serve(sample, workspace, claude, tmp_path):
    """Starts `hrbot serve` as a real process."""
    started = []

    def start(*arguments, **changes):
        chosen = process.local_settings(workspace, claude) | {"hrbot_today": TODAY} | changes
        started.append(
            process.start(
                [process.HRBOT, "serve", *arguments], workspace, tmp_path / "log", **chosen
            )
        )
        return started[-1]

    yield start
    for each in started:
        each.kill()
        each.wait()


@pytest.fixture
def asker(sample, claude):
    """Makes a function that asks as an employee, through the real loop and SDK but not Slack."""

    def make(provider="anthropic", **changes):
        usual = {
            "anthropic_base_url": claude.url,
            "openai_base_url": f"{claude.url}/v1",
            "hrbot_second_reading": False,
        }
        bot = build(
            Settings(hrbot_provider=provider, anthropic_api_key="local-key", **usual | changes),
            sample.home,
        )

        def ask(question, who="E002", place=Place("D1", "1", is_top_level=True)):  # noqa: B008
            with sample.home.read() as records:
                employee = people.get(records, who)
            answer = answering.answer(bot, employee, question, place)
            with sample.home.write() as records:
                answering.keep(bot, records, employee, question, place, answer)
            return answer

        return ask

    return make


@dataclass
class Ran:
    code: int
    out: str
    err: str


@pytest.fixture
def hrbot(monkeypatch, capsys):
    """Runs the command in this process, which is much quicker than starting another."""

    def run(*arguments, typed="", **environment):
        with monkeypatch.context() as patch:
            for name, value in ({"hrbot_today": TODAY} | environment).items():
                patch.setenv(name.upper(), str(value))
            patch.setattr(sys, "argv", ["hrbot", *map(str, arguments)])
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
            patch.setattr("bot.logs.set_up_logging", lambda level: None)
            with pytest.raises(SystemExit) as stop:
                cli.main()
        out, err = capsys.readouterr()
        code = stop.value.code
        return Ran(1, out, err + code) if isinstance(code, str) else Ran(code or 0, out, err)

    return run


@pytest.fixture
def installed():
    """Runs the installed command."""

    def run(*arguments, typed="", **environment):
        done = subprocess.run(
            [process.HRBOT, *arguments],
            input=typed,
            env=process.environment(**environment),
            capture_output=True,
            text=True,
            timeout=60,
        )
        return Ran(done.returncode, done.stdout, done.stderr)

    return run
