import json
import re
from datetime import date
from itertools import accumulate
from pathlib import Path

import pytest

from data.language.words import HAN
from docs.make_reference import FILES, ROOT


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


@pytest.mark.parametrize("path", FILES)
def test_what_is_generated_is_up_to_date(path):
    assert read(path) == FILES[path](), "run `make docs`"


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_links_lead_to_files_and_their_headings():
    links = [
        (page.parent / path if path else page, heading)
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
        for path, heading in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", read(page))
    ]

    assert links
    assert [path for path, _ in links if not path.exists()] == []
    assert [(path, to) for path, to in links if to and to not in anchors(path)] == []


def test_the_glossarys_chinese_is_the_bots():
    said = "".join(map(read, [*ROOT.glob("data/language/zh_TW/*.po"), "data/home/company.toml"]))
    words = re.findall(f"[{HAN}]+", read("docs/glossary.md"))

    assert words
    assert [word for word in words if word not in said] == []


def test_the_worked_balance_is_what_the_bot_works_out(hrbot):
    page = read("docs/balances.md").split("## A worked balance")[1].split("\n## ")[0]
    balances, leave = re.findall(r"```csv\n(.+?)```", page, re.DOTALL)
    staff = "employee_id,name,email,office,hire_date\nE001,Sam,sam@example.com,london,2022-04-01\n"
    for name, rows in {"staff.csv": staff, "balances.csv": balances, "leave.csv": leave}.items():
        Path(name).write_text(rows, encoding="utf-8")

    def run(command):
        ran = hrbot(*command.split(), hrbot_today="2026-06-15")
        assert ran.code == 0, ran.err
        return ran.out

    run("init")
    run("import employees staff.csv --yes")
    run("import balances balances.csv --as-of 2026-02-28 --yes")
    run("import leave leave.csv --yes")
    run("adjust E001 annual 2 --reason Weekend --yes")
    lines = json.loads(run("tool get_leave_statement --user E001"))["lines"]
    annual = run('tool get_leave_balance --user E001 --args {"leave_type":"annual"}')
    [left] = json.loads(annual)["balances"]

    table = re.findall(r"^\| (\d.+?) \|.+\| (.+) \| (.+) \|$", page.replace("−", "-"), re.MULTILINE)
    assert table == [
        (f"{date.fromisoformat(line['date']):%-d %b}", f"{line['days']:+}", str(so_far))
        for line, so_far in zip(lines, accumulate(line["days"] for line in lines), strict=True)
    ]
    for words in (
        "**{remaining} days left**, or {remaining_if_pending_is_approved} if",
        "this year's {entitlement},",
        "a `total` of {total},",
        "{used} `used`, {booked} `booked` and {pending} `pending`",
    ):
        assert words.format(**left) in page
