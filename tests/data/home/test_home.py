import json
import re
import sqlite3
import stat
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from data import people
from data.home.company import load_company
from data.home.records import Clock
from data.language.words import SetupError
from data.privacy import every_table
from data.sample import create_sample
from tests.support.company import Company


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ('"Asia/Taipei"', '"Taipei"', "offices.taipei.time_zone"),
        ('country = "TW"', 'country = "Formosa"', "offices.taipei.holidays"),
        ("hours_a_day = 8", "hours_a_day = 0", "offices.taipei.hours_a_day"),
        ("hours_a_day = 8", "hours_per_day = 8", "offices.taipei.hours_per_day"),
        ('leave_year = "calendar"', 'leave_year = "02-30"', "offices.london.leave_year"),
        ('"Mon Tue Wed Thu Fri"', '"weekdays"', "offices.taipei.work_days"),
        ("days = 15\n", "", "offices.new-york.annual_leave"),
        ('decided_by = "nobody"', 'decided_by = "ceo"', "leave_types.sick.decided_by"),
        ('counts_against = "personal"', 'counts_against = "x"', "family_care.counts_against"),
        ("\n[hr]", "\n[hr", "line"),
    ],
)
def test_a_mistake_in_company_toml_names_its_key_and_a_running_bot_carries_on(
    company, old, new, key
):
    company.configure(old, new)

    with pytest.raises(SetupError, match=re.escape(key)):
        load_company(company.path / "company.toml")
    assert company.tool("ann", "get_my_profile")["manager"] == "Bo Boss"


def test_init_makes_a_private_home_and_never_overwrites_one(hrbot):
    assert hrbot("init").code == 0
    home = Path("hrbot-home")
    assert [stat.S_IMODE(path.stat().st_mode) for path in (home, *home.iterdir())] == [
        0o700,
        0o600,
        0o600,
    ]

    again = hrbot("init", "--sample")
    assert (again.code, "already a home" in again.err) == (1, True)
    assert json.loads(hrbot("export", "employees", "--format", "json").out) == []


def test_a_backup_taken_during_a_write_restores_whole(sample, hrbot):
    sample.take("E009", "2026-07-06", approver="E008")
    with sample.home.write() as records:
        records.run("DELETE FROM leave")
        assert hrbot("backup", "copy").code == 0

    restored = hrbot("tool", "get_leave_balance", "--user", "E009", hrbot_home="copy")

    assert json.loads(restored.out)["balances"][0]["remaining"] == 18.5
    assert hrbot("backup", "copy").code == 1


def test_a_database_from_a_newer_version_is_refused_untouched(company, hrbot):
    with company.home.write() as records:
        records.insert(
            "_sqlite_migrations", migration_set="hrbot", name="m999_future", applied_at=""
        )
    company.home.close()
    before = (company.path / "hrbot.db").read_bytes()

    assert "newer hrbot" in hrbot("report", hrbot_home=company.path).err
    assert (company.path / "hrbot.db").read_bytes() == before


def test_a_home_in_the_first_format_opens(tmp_path):
    first = Path(__file__).with_name("first_format")
    (tmp_path / "company.toml").write_bytes((first / "company.toml").read_bytes())
    with closing(sqlite3.connect(tmp_path / "hrbot.db")) as db:
        db.executescript((first / "hrbot.sql").read_text())

    company = Company(tmp_path)

    assert [
        company.balance("ann")[name] for name in ("total", "used", "booked", "pending", "remaining")
    ] == [20, 5, 2, 0.5, 13]
    assert company.tool("ann", "get_overtime_hours")["hours"] == 2.5
    assert company.search("dogs")[0].text == "Dogs are welcome."
    company.act("boss", "leave_approve", 2)
    assert [row["amount"] for row in company.batch().rows] == [0.5]


@pytest.mark.parametrize(
    "clock",
    [
        Clock(date(2027, 1, 1)),
        Clock(date(2028, 2, 29)),
        Clock(date(2031, 12, 31)),
        Clock(now=datetime(2026, 12, 31, 20, tzinfo=UTC).timestamp),
    ],
)
def test_the_sample_makes_sense_on_any_date(tmp_path, clock):
    create_sample(tmp_path, clock).close()
    company = Company(tmp_path)
    company.home.clock = clock

    left = {n: company.left(f"E{n:03}") for n in range(1, 19)}

    assert (left[1], left[2]) == (12, 9)
    assert all(days is not None and days >= 0 for days in left.values())
    assert company.tool("E002", "get_overtime_hours")["hours"] == 3.5


def test_a_new_column_breaks_no_reader(sample):
    sample.take("E009", "2026-07-06", approver="E008")
    sample.act("E009", "case_write", summary="Where is my payslip?")
    with sample.home.read() as records:
        before = every_table.everything_on(records, people.get(records, "E009"))

    with sample.home.write() as records:
        for table in ("employees", "leave", "snapshots", "overtime", "cases", "turns", "audit"):
            records.db.table(table).add_column("added_later", str)

    with sample.home.read() as records:
        assert every_table.everything_on(records, people.get(records, "E009")) == before
