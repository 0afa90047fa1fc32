"""The preview of changes: what it shows, and that Apply writes only what it showed."""

import json
import re
from base64 import b64decode
from dataclasses import replace

import pytest

from bot.ui.uploads.job import run
from data.home import row_ids
from data.language import words
from data.language.words import in_each_language
from tests.bot.slack.test_import_job import LEAVE, STAFF, Sending
from tests.bot.ui.test_settings import change, preview
from tests.support.people import sheets

FILES = {
    "employees": f"{STAFF}\nN1,Nia New,nia@example.com,london,2026-07-01",
    "balances": "ID,Leave type,Remaining,As of\nann,annual,6.5,2026-06-15",
    "leave": f"{LEAVE}\nboss,annual,2026-03-02,2026-03-04,approved,3",
    "overtime": "ID,Overtime date,Overtime hours\nmei,2026-06-01,20\nmei,2026-06-01,10",
}
OF_SENTENCES = "855f8c042d1b03d5439cc012c2ec1fc6659f8970c8d3a3c157010b0a347e1b1e"


def fingerprint(company, content, name="a.csv", language="en"):
    found = Sending(company, name, content, language).result.fingerprint
    assert found
    return found


@pytest.mark.parametrize("content", FILES.values(), ids=FILES)
def test_rewording_or_translating_leaves_a_fingerprint_as_it_was(company, content, monkeypatch):
    company.take("ann", "2026-06-08", "2026-06-09")  # For a warning.
    sending = Sending(company, "a.csv", content)
    assert fingerprint(company, content, language="zh-TW") == sending.result.fingerprint

    def reworded(self, template, /, **values):
        self.template, self.values = f"Well, {template}", dict(reversed(values.items()))

    monkeypatch.setattr(words.Text, "__init__", reworded)
    again = Sending(company, "a.csv", content)

    assert again.text != sending.text
    assert again.result.fingerprint == sending.result.fingerprint


@pytest.mark.parametrize("kind", FILES)
def test_every_value_that_would_be_written_is_in_the_fingerprint(company, kind):
    plan = company.preview(kind, FILES[kind])
    left_out = set()
    for i, write in enumerate(plan.writes):
        for place, column in enumerate(write.columns):
            *rows, last = write.rows
            edited = replace(write, rows=[*rows, (*last[:place], "other", *last[place + 1 :])])
            writes = [*plan.writes[:i], edited, *plan.writes[i + 1 :]]
            if replace(plan, writes=writes).fingerprint == plan.fingerprint:
                left_out.add(column)

    assert plan.changes_anything
    assert left_out <= {"revision", "known_since", "end_date_set_on", "recount_from"}


def test_a_change_to_a_handbooks_text_changes_its_fingerprint_and_a_later_id_does_not(
    company, monkeypatch
):
    first = fingerprint(company, "# Pets\nDogs are welcome.", "pets.md")
    later = row_ids.fresh() + 1000
    monkeypatch.setattr(row_ids, "fresh", lambda: later)

    assert fingerprint(company, "# Pets\nDogs are welcome.", "pets.md") == first
    assert fingerprint(company, "# Pets\nCats are welcome.", "pets.md") != first


@pytest.mark.parametrize("content", FILES.values(), ids=FILES)
def test_a_preview_applies_the_next_day_after_changes_to_other_people(company, content):
    sending = Sending(company, "a.csv", content)
    company.load("employees", "ID,Department\nned,Legal")
    company.on("2026-06-16")

    assert sending.apply()


def test_leave_that_a_change_would_now_affect_is_shown_before_it_is_applied(company):
    sending = Sending(company, "a.csv", "ID,End date\nann,2026-06-30", kind="employees")
    company.take("ann", "2026-07-06", "2026-07-07")

    assert not sending.apply()
    assert "The records have changed" in sending.text and "This changes leave" in sending.text
    assert sending.apply()


def as_an_earlier_release_showed(sending, *lines):
    sending.result = run(sending.home, replace(sending.job, apply=OF_SENTENCES, shown=lines))
    return sending.result.imported


@pytest.mark.parametrize("content", FILES.values(), ids=FILES)
def test_a_table_that_waited_through_an_upgrade_and_has_changed_is_shown_again(company, content):
    sending = Sending(company, "a.csv", content)

    assert not as_an_earlier_release_showed(sending, "7 to add, 0 to change, 0 unchanged.")
    assert "I was upgraded after that preview, so nothing was imported." in sending.text
    assert sending.apply()


def test_a_handbook_that_waited_through_an_upgrade_applies_only_if_its_lines_are_true(company):
    shown = "適用對象：所有人", "新增 1 筆，變更 0 筆，不變 0 筆，移除 0 筆。", "新增：pets.md"
    dogs = Sending(company, "pets.md", "# Pets\nDogs are welcome.", "zh-TW")
    assert as_an_earlier_release_showed(dogs, *shown)

    cats = Sending(company, "pets.md", "# Pets\nCats are welcome.", "zh-TW")
    assert not as_an_earlier_release_showed(cats, *shown)  # It would now replace a document.


@pytest.mark.parametrize(
    ("language", "row"),
    [
        ("en", "Nia New | New employee |  | London, hired Wed 1 Jul, reports to Bo Boss"),
        ("zh-TW", "Nia New | 新增員工 |  | 倫敦、7月1日（三）到職、主管：Bo Boss"),
    ],
)
def test_a_joiner_reads_as_one_phrase(company, language, row):
    content = f"{STAFF},Manager\nN1,Nia New,nia@example.com,london,2026-07-01,boss"

    assert Sending(company, "a.csv", content, language).rows == [row]


def test_a_value_that_is_cleared_is_said_to_be_removed(company):
    assert Sending(company, "a.csv", "ID,Manager\nann,").rows == [
        "Ann Ash | Manager | Bo Boss | Removed"
    ]


def many(n):
    rows = [f"p{i},={i} Pat,p{i}@example.com,london,2020-01-06" for i in range(n)]
    return "\n".join([STAFF, *rows])


def test_a_short_preview_has_no_workbook(company):
    sending = Sending(company, "a.csv", many(4))

    assert not sending.attached and "workbook" not in sending.text


def test_a_long_list_in_a_warning_has_a_row_for_each_name(company):
    company.load("employees", many(30))

    sending = Sending(company, "a.csv", "ID,Department\nann,Legal")

    assert "more" in sending.text and "has the lists in full" in sending.text
    book = sheets(("", b64decode(sending.result.in_full)))
    kept = [x["Item"] for x in book["Notes"] if x["Note"] == "Not in this file, and kept: …"]
    assert {f"={i} Pat" for i in range(30)} <= set(kept)


def test_the_workbook_has_each_balance_and_the_files_figures_in_columns(company):
    company.load("employees", many(12))
    header = "ID,Leave type,Remaining,As of"
    company.load("balances", f"{header}\np3,annual,9,2026-06-01")
    content = "\n".join([header, *(f"p{i},annual,6.5,2026-06-15" for i in range(12))])

    sending = Sending(company, "a.csv", content)

    assert "Showing 10 of 12. The workbook that I sent has them all." in sending.text
    rows = sheets(("", b64decode(sending.result.in_full)))["What would change"]
    assert rows[0] == {
        "Employee ID": "p3",
        "Person": "=3 Pat",
        "Change": "Annual leave left",
        "From": "9 days",
        "To": "6.5 days",
        "Difference (days)": -2.5,
    }
    assert sum("leave remaining: 6.5 days" in row["To"] for row in rows) == 12


def test_the_command_line_prints_the_same_rows_with_ids(company, hrbot):
    file = company.path.parent / "a.csv"
    file.write_text("ID,Manager,End date\nann,hr,2026-07-31")

    ran = hrbot("import", "employees", file, typed="n\n", hrbot_home=company.path)

    assert "0 to add, 1 to change" in ran.out
    assert "ann Ann Ash's manager: Bo Boss → Hana Ray" in ran.out
    assert "Would be marked as having left: Ann Ash" in ran.out
    assert "Warning: Not in this file, and kept" in ran.err


def test_a_settings_table_that_was_stored_as_lines_is_still_shown(company):
    change_id = preview(company, "settings_company", name="Acme")
    stored = [in_each_language("Ann Ash\tAnnual leave left\t23 days\t18 days") | {"part": "row"}]
    with company.home.write() as records:
        records.update("settings_changes", change_id, {"effects": json.dumps(stored)})

    text, buttons = company.card("hr", change_id, "settings")

    assert "Ann Ash · Annual leave left · 23 days · 18 days" in text and "settings_save" in buttons


def test_a_purge_takes_a_name_out_of_a_waiting_settings_preview(company, hrbot):
    company.configure('"hr_system"\n', '"hrbot"\n')
    change_id = preview(company, "settings_annual_leave", "new-york", days="17.5")
    assert "Ned York · Annual leave left" in company.card("hr", change_id, "settings")[0]
    company.load("employees", "ID,End date\nned,2026-06-01")

    assert hrbot("purge", "ned", "--yes", hrbot_home=company.path).code == 0

    text, _ = company.card("hr", change_id, "settings")
    assert "a former employee · Annual leave left" in text and b"Ned York" not in company.on_disk()


def test_settings_that_lower_a_balance_warn_of_it_and_those_that_raise_one_do_not(company):
    company.configure('"hr_system"\n', '"hrbot"\n')
    change(company, "settings_carry_over", "new-york", carry_over_days="all")

    def shown(action_id, **fields):
        return company.card("hr", preview(company, action_id, "new-york", **fields), "settings")[0]

    lower = shown("settings_carry_over", carry_over_days="3")
    assert "carry over: all of them → 3 days" in lower
    assert "⚠️ 1 person would have less leave." in lower
    assert "less leave" not in shown("settings_annual_leave", days="30")


def test_rows_that_are_read_back_stand_apart_from_the_warnings(company):
    sending = Sending(company, "a.csv", "ID,End date\nann,2026-07-31", kind="employees")

    assert re.search(r"⚠️ .*\n\n.*:\n“Ann Ash: London", sending.text)


def test_a_balance_that_stays_unknown_has_no_row(company):
    assert Sending(company, "a.csv", FILES["leave"]).rows == [
        "Bo Boss | Annual leave, Mon 2 – Wed 4 Mar |  | 3 days, Approved"
    ]
