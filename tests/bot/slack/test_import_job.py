"""What HR is shown and asked about a file, without the process and the Slack around it."""

import re
from base64 import b64decode
from dataclasses import replace
from datetime import date
from importlib.resources import files

import pytest
from babel.messages.pofile import read_po
from openpyxl import Workbook

from bot.ui.cards import Card
from bot.ui.outline import with_changes
from bot.ui.uploads.job import Job, run
from data.imports.files.choices import Choices
from data.language.outline import Outline
from data.language.words import say
from tests.support.people import sheets

FOR_ENGINEERS = re.compile(
    r"(?<![\w-])--[a-z]|`|hrbot (?:doctor|import|link|init|serve|export)|company\.toml|/tmp/"
    r"|(?i:utf-?\d|ascii|cp\d{3}|big5|gb18030|unicode|encoding)|編碼|\b1 (?:rows|people)\b"
)
A_FIELD = re.compile(r"\b[a-z]+(?:_[a-z]+)+\b|\b[a-z]+\.(?:total|used|remaining)\b|\w=\w")

STAFF = "Staff no,Name,Email,Office,Hire date"
LEAVE = "ID,Type,From,To,Status,Days"
FILES = {
    "empty.csv": "",
    "header.csv": STAFF,
    "binary.csv": b"\0\1\2\xff" * 50,
    "binary.md": b"\0\1\2\xff" * 50,
    "broken.xlsx": "not a workbook",
    "broken.docx": "not a document",
    "broken.json": "{",
    "unknown.csv": "Foo,Bar\n1,2",
    "office.md": "---\noffice: mars\n---\n# Pets\nDogs are welcome.",
    "new.csv": f"{STAFF}\nN1,Nia New,nia@example.com,Mars,03/04/2026",
    "wrong.csv": f"{STAFF}\nN1,Nia,nia,london,soon\nN1,,nia@example.com,london,2026-01-01",
    "no office.csv": "Staff no,Name,Email,Hire date\nN1,Nia New,nia@example.com,2026-01-05",
    "moves.csv": "ID,Manager,Office,Work days,End date\nE002,E004,new york,Mon Tue,2026-09-30",
    "餘額.csv": "工號,假別,剩餘天數\nE002,特休,6.5".encode("cp950"),
    "wide.csv": "ID,Annual,Sick taken,Mystery\nE002,5,1,7",
    "sums.csv": "ID,Leave type,Total,Used,Remaining\nE002,annual,14,2,9",
    "hours.csv": "ID,Leave type,Remaining\nE002,annual,96",
    "history.csv": f"{LEAVE}\nE002,Duvet,2026-03-02,2026-03-02,OKish,1",
    "overtime.csv": "ID,Overtime date,Overtime hours\nE002,2026-06-01,2",
}


class Sending:
    """One file, through its questions."""

    def __init__(self, company, name, content, language="en", **choices):
        path = company.path.parent / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        self.home = company.home
        today = self.home.clock.pinned
        choices = Choices.from_options(choices)
        self.job = Job(path=path, choices=choices, language=language, actor="test", today=today)
        self.result = run(self.home, self.job)

    @property
    def question(self):
        return self.result.questions[0]

    @property
    def text(self):
        card = with_changes(Card(None, self.result.lines), self.result.outline or Outline())
        said = [*(fact.label for fact in card.fields), *card.lines, *card.small_print]
        return "\n".join([*(say(each, self.job.language) for each in said), *self.rows])

    @property
    def attached(self):
        """Each row of the workbook."""
        file = b64decode(self.result.in_full)
        rows = [row for sheet in sheets(("", file)).values() for row in sheet] if file else []
        return [" | ".join(str(x) for x in row.values() if x is not None) for row in rows]

    @property
    def rows(self):
        table = with_changes(Card(None), self.result.outline or Outline()).table
        rows = table.rows if table else []
        return [" | ".join(cell[self.job.language] for cell in row) for row in rows]

    def answer(self, label):
        offers = {each.label: each for each in (*self.question.answers, *self.question.others)}
        chosen = self.result.choices.choosing(offers[label].option, offers[label].value)
        self.result = run(self.home, replace(self.job, choices=chosen))
        return self

    def apply(self):
        job = replace(self.job, choices=self.result.choices, apply=self.result.fingerprint)
        self.result = run(self.home, job)
        return self.result.imported


def all_that_is_said(sending):
    """Answering each question with its first answer, until none is left."""
    said = []
    for _ in range(8):
        result = sending.result
        assert result.lines or result.outline or result.questions or result.columns
        said += [sending.text, *sending.attached]
        for asked in result.questions:
            offers = (*asked.answers, *asked.others)
            said += [asked.why, asked.asks, asked.passing, *(each.label for each in offers)]
        if not result.questions or not (sending.question.answers or sending.question.others):
            break
        sending.answer((sending.question.answers or sending.question.others)[0].label)
    return "\n".join(said)


def assert_plain(company, sent, language):
    for name, content in sent.items():
        said = all_that_is_said(Sending(company, name, content, language)).replace(name, "")
        assert not FOR_ENGINEERS.findall(said), (name, said)
        hers = content if isinstance(content, str) else content.decode(errors="replace")
        assert not [x for x in A_FIELD.findall(said) if x not in hers], (name, said)


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_nothing_said_of_a_file_is_for_an_engineer(sample, language):
    assert_plain(sample, FILES, language)


def test_nor_of_other_peoples_files(sample, test_data):
    paths = [*test_data.glob("hr-exports/*"), *test_data.glob("failing-files/*.*")]
    sent = {path.name: path.read_bytes() for path in paths if path.name != "README.md"}
    assert sent
    assert_plain(sample, sent, "en")
    sample.load("employees", sent["roster.csv"])
    assert_plain(sample, {k: v for k, v in sent.items() if k.endswith(".csv")}, "zh-TW")


def test_no_sentence_names_a_command_or_a_flag_except_the_command_lines_hints():
    found = set()
    for topic in (files("data.language") / "zh_TW").iterdir():
        with topic.open("rb") as file:
            entries = [entry for entry in read_po(file) if entry.id]
        found |= {x.id for x in entries if FOR_ENGINEERS.search(f"{x.id} {x.string}")}
    assert found == {
        "text in {encoding}",
        "{text} If the export covers more, widen --from and --to.",
    }


def test_the_sheet_the_kind_the_date_and_the_unit_are_asked_in_turn(company):
    book = Workbook()
    for name in ("May", "June"):
        sheet = book.create_sheet(name)
        sheet.append(["ID", "Leave type", "Left over"])
        sheet.append(["ann", "annual", 96 if name == "June" else 1])
    book.save(company.path.parent / "leave.xlsx")

    sending = Sending(company, "leave.xlsx", None).answer("June").answer("Balances")
    sending.answer("Today").answer("Left over").answer("Hours")

    assert 'Read 1 row from sheet "June".' in sending.text
    assert sending.apply()
    assert company.left("ann") == 12


def test_an_answer_that_was_remembered_can_be_forgotten(company):
    file = "ID,Leave type,Remaining\nann,Duvet,3"
    dated = {"as-of": "2026-06-15"}
    assert Sending(company, "a.csv", file, **dated).answer("Annual leave").apply()

    assert not Sending(company, "a.csv", file, **dated).result.questions
    again = Sending(company, "a.csv", file, **dated, **{"ask-again": "yes"})
    assert again.question.asks == 'Which leave type is "Duvet"?'


def staff_list(department, last_row):
    rows = [
        f"p{n},Pat {n},p{n}@example.com,london,2020-01-06,{department},boss," for n in range(20)
    ]
    header = "ID,Name,Email,Office,Hire date,Department,Manager,End date"
    return "\n".join([header, *rows, f"mo,Mo,mo@example.com,london,2020-01-06,Ops,{last_row}"])


def test_what_matters_comes_first_and_the_rest_is_attached(company):
    company.load("employees", staff_list("Ops", "boss,"))

    sending = Sending(company, "staff.csv", staff_list("Sales", "ann,2026-07-31"))

    assert sending.rows[:3] == [
        "Mo | Last day of employment |  | Fri 31 Jul",
        "Mo | Manager | Bo Boss | Ann Ash",
        "Pat 0 | Department | Ops | Sales",
    ]
    assert "Showing 10 of 22." in sending.text
    assert sum(row.endswith("Department | Ops | Sales") for row in sending.attached) == 20


def test_a_change_that_only_the_attachment_shows_is_applied_only_as_shown(company):
    company.load("employees", staff_list("Ops", "boss,"))
    sending = Sending(company, "staff.csv", staff_list("Sales", "boss,"))
    company.load("employees", "ID,Department\np9,Legal")

    assert not sending.apply()
    assert "p9 | Pat 9 | Department | Legal | Sales" in sending.attached
    assert sending.apply()


def test_the_balance_that_moves_most_comes_first(company):
    company.snapshot("ann", 10)
    company.snapshot("boss", 10)
    file = "ID,Leave type,Remaining,As of\nboss,annual,9,2026-06-15\nann,annual,2,2026-06-15"

    assert (
        Sending(company, "a.csv", file).rows[0] == "Ann Ash | Annual leave left | 10 days | 2 days"
    )


def test_amounts_are_in_hours_where_leave_is_taken_by_the_hour(sample):
    balances = "ID,Leave type,Remaining,As of\nE002,annual,6.875,2026-06-15"
    history = f"{LEAVE}\nE002,annual,2026-07-07,2026-07-07,approved,0.25"

    assert Sending(sample, "a.csv", balances).rows[0].endswith("| 6 days 7 hours")
    assert Sending(sample, "b.csv", history).rows[0].endswith("| 2 hours, Approved")


def test_a_warning_names_people_and_not_their_ids(company):
    file = "ID,Overtime date,Overtime hours\nmei,2026-06-01,20\nmei,2026-06-01,10"

    assert re.search(
        r"24 hours on one date: \D+ \(Mon 1 Jun\)", Sending(company, "a.csv", file).text
    )


def test_hr_says_which_leave_the_balances_already_count(company):
    company.take("ann", "2026-06-08", "2026-06-09")
    sending = Sending(company, "a.csv", "ID,Leave type,Remaining\nann,annual,10").answer("Today")
    assert "| 8 days" in sending.text

    [the_leave] = sending.question.others
    assert "Ann Ash, Annual leave, Mon 8 Jun 2026" in the_leave.label
    assert sending.answer(the_leave.label).apply()
    assert company.left("ann") == 10


def test_choices_that_a_release_stored_still_load():
    stored = {
        "kind": "leave",
        "as-of": "2026-06-15",
        "map": "Staff no=employee_id\nDuvet=sick",
        "deactivate-missing": "no",
        "ask-again": "yes",
        "from": "2026-01-01",
        "passed": "0a1b2c",
    }

    choices = Choices.from_options(stored)

    assert (choices.start, choices.deactivate_missing) == (date(2026, 1, 1), False)
    assert choices.maps == ("Staff no=employee_id", "Duvet=sick")
    assert Choices.from_options(choices.as_options()) == choices


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (
            "ID,Leave type,Remaining,As of\nann,annual,6.875,2026-06-15",
            "假期餘額：新增 1 筆，變更 0 筆，不變 0 筆。",
        ),
        (
            f"{LEAVE}\nboss,annual,2026-03-02,2026-03-04,approved,3",
            "Leave history: 1 to add, 0 to change, 0 unchanged, 0 to remove.",
        ),
        (
            "ID,Work days,End date\nann,Mon Tue,2026-09-30",
            "Employees: 0 to add, 1 to change, 0 unchanged.",
        ),
        (
            "ID,Overtime date,Overtime hours\nmei,2026-06-01,20\nmei,2026-06-01,10",
            "Overtime: 1 to add, 0 to change, 0 unchanged, 0 to remove.",
        ),
    ],
)
def test_an_earlier_releases_preview_applies_while_its_counts_hold(company, content, shown):
    job = replace(Sending(company, "a.csv", content).job, apply="cc7a5bc3")

    assert not run(company.home, replace(job, shown=(shown.replace("1", "11"),))).imported
    assert run(company.home, replace(job, shown=(shown,))).imported
