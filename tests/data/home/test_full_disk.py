"""A disk with no room: each command says so, and leaves nothing in the next one's way."""

import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from bot.cli.checkup import check
from bot.settings import Settings
from tests.support import process
from tests.support.company import Company


@contextmanager
def no_file_over(size):
    """Writes past it fail in the kernel, as on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def with_room(monkeypatch, free):
    usage = shutil.disk_usage(".")._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)


def about_the_database(path):
    found = check(Settings(hrbot_home=path, hrbot_provider="offline"))
    return next(f"{x.level} {x.text}" for x in found if x.subject in ("home", "database"))


@pytest.mark.parametrize(
    ("free", "said"),
    [(0, "FAIL The disk that holds"), (30_000_000, "warn Its disk has 30 MB"), (10**10, "ok")],
)
def test_doctor_looks_at_the_room_that_is_left(company, monkeypatch, free, said):
    with_room(monkeypatch, free)

    assert about_the_database(company.path).startswith(said)


def test_doctor_tries_a_write(company):
    with no_file_over(0):
        said = about_the_database(company.path)

    assert said.startswith("FAIL hrbot.db cannot be written to.")


def test_a_home_that_a_full_disk_keeps_shut_is_not_called_damaged(company, monkeypatch):
    company.home.close()
    with_room(monkeypatch, 0)

    with no_file_over(0):
        said = about_the_database(company.path)

    assert said.endswith("is full, so nothing can be saved. Free some space.")


def test_doctor_names_damage_that_stops_the_check_itself(company):
    company.home.close()
    with closing(sqlite3.connect(company.path / "hrbot.db")) as db:
        [[page]] = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'employees'")
    with (company.path / "hrbot.db").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)

    assert about_the_database(company.path) == "FAIL hrbot.db is damaged. Restore a backup."


@pytest.mark.parametrize("room", [100, 100_000], ids=["for neither file", "for the settings"])
def test_a_failed_backup_names_its_folder_and_can_be_tried_again(company, hrbot, tmp_path, room):
    with no_file_over(room):
        failed = hrbot("backup", "copy", hrbot_home=company.path)

    assert (failed.code, failed.out, (tmp_path / "copy").exists()) == (1, "", False)
    assert failed.err.startswith("copy could not be written") and "company.toml" not in failed.err
    assert hrbot("backup", "copy", hrbot_home=company.path).code == 0
    assert "already a home" in hrbot("backup", "copy", hrbot_home=company.path).err


def test_a_killed_backup_is_no_home_and_can_be_tried_again(company, hrbot, tmp_path):
    dying = """if True:
        import resource, signal, sys
        from bot.cli import main
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
        main()"""
    command = [sys.executable, "-B", "-c", dying, "backup", "copy"]
    killed = subprocess.run(command, env=process.environment(hrbot_home=company.path))

    assert killed.returncode == -signal.SIGXFSZ
    assert "There is no company.toml" in hrbot("report", hrbot_home="copy").err
    assert hrbot("backup", "copy", hrbot_home=company.path).code == 0
    assert {file.name for file in (tmp_path / "copy").iterdir()} == {"company.toml", "hrbot.db"}
    restored = Company(tmp_path / "copy")
    with closing(restored.home):
        assert restored.export("employees") == company.export("employees")


def test_a_failed_init_can_be_tried_again(hrbot):
    with no_file_over(100):
        failed = hrbot("init")

    assert "could not be written" in failed.err
    assert hrbot("init").code == 0
