import json
import subprocess
import sys

import pytest

from bot.logs import RedactingFormatter
from data.documents import readers
from data.documents.pdf import reading
from data.imports.editions import Scope
from data.imports.files.handbook import read_documents
from data.language.words import Refusal
from tests.support.documents import lines, pdf, rule, text

RULE = "Tell your manager as early as you can, and keep any letters that you get."


def test_headings_come_from_size_and_weight_and_may_wrap(read):
    page = [
        "# Time away for colleagues who adopt a child, or who become parents through",
        "# Surrogacy",
        "* 4.1 Jury service",
        RULE,
        "* Never lend your pass.",
        "* 4.1.1 Pay",
        "Ten days.",
        "* 4.2 Parking",
        "Free.",
    ]
    top = f"{page[0][2:]} Surrogacy"

    assert read("a.pdf", pdf(page)) == [
        (f"{top} › 4.1 Jury service", f"{RULE}\nNever lend your pass."),
        (f"{top} › 4.1 Jury service › 4.1.1 Pay", "Ten days."),
        (f"{top} › 4.2 Parking", "Free."),
    ]


def test_chinese_is_made_bold_by_its_outline(read):
    page = ["* 一、婚假", "員工結婚者給予婚假八日。", "* 二、喪假", "父母喪亡者八日。"]

    assert [title for title, _ in read("假.pdf", pdf(page))] == ["假 › 一、婚假", "假 › 二、喪假"]


def test_an_unruled_table_keeps_empty_and_wrapped_cells_and_its_header_across_pages(read):
    first = [
        "Days by site",
        "* Grade|Leeds|Bristol|Notes",
        "Assistant|22||Rises after",
        "|||a year",
    ]
    head = "Days by site\n| Grade | Leeds | Bristol | Notes |\n"

    assert read("a.pdf", pdf(first, ["Officer||25", RULE])) == [
        ("a", head + "| Assistant | 22 | | Rises after a year |"),
        ("a", head + "| Officer | | 25 | |\n" + RULE),
    ]


def test_a_centred_header_and_cells_halfway_down_their_row(read):
    page = text("Step", 90, 130, bold=True) + text("Days", 260, 130, bold=True)
    page += text("Ask", 50, 160) + text("2", 200, 160)
    page += text("Reply from", 50, 185) + text("HR", 50, 197) + text("5", 200, 191)

    assert read("a.pdf", pdf(page)) == [
        ("a", "| Step | Days |\n| Ask | 2 |\n| Reply from HR | 5 |")
    ]


def test_two_unruled_tables_and_numbered_clauses_are_not_run_together(read):
    page = ["* Site|Days", "Leeds|22", "* Grade|Bonus", "A|5%", "* 2|Pay", f"2.1|{RULE}"]

    assert read("a.pdf", pdf(page)) == [
        ("a", "| Site | Days |\n| Leeds | 22 |\n| Grade | Bonus |\n| A | 5% |"),
        ("a › 2 Pay", f"2.1 {RULE}"),
    ]


@pytest.mark.parametrize("uprights", [(45, 145, 245, 345), (145, 245)], ids=["framed", "open"])
def test_a_ruled_table_repeats_a_merged_cell(read, uprights):
    page = lines("Kind|Grade|Amount", "Bonus|A|", "|B|5%")
    page += "".join(rule(145 if y == 147 else 45, y, 345, y) for y in (119, 133, 147, 161))
    page += "".join(rule(x, 119, x, 161) for x in uprights)

    assert read("a.pdf", pdf(page)) == [
        ("a", "| Kind | Grade | Amount |\n| Bonus | A | |\n| Bonus | B | 5% |")
    ]


def test_columns_are_read_one_after_the_other(read):
    left = ["* Gifts", "A gift worth over fifty pounds must", "be declared to your manager and to"]
    right = ["the finance team within a week.", "* Dress", "Wear what you like."]

    assert read("a.pdf", pdf(lines(*left) + lines(*right, x=300))) == [
        ("a › Gifts", " ".join([*left[1:], right[0]])),
        ("a › Dress", "Wear what you like."),
    ]


def test_a_page_on_its_side_is_read_without_its_watermark(read):
    page = text("Parking", 100, 700, size=14, turn="0 1 -1 0")
    page += text("It is free after six.", 120, 700, turn="0 1 -1 0")
    page += text("DRAFT", 100, 500, size=60, turn="0.7 0.7 -0.7 0.7")

    assert read("a.pdf", pdf(page)) == [("Parking", "It is free after six.")]


@pytest.mark.parametrize(
    "contents",
    [
        ["# Contents", "Pay ........ 2", "Pets ........ 3"],
        ["Pay||2", "Pets||3", "Phones||4"],
        ["# 目 錄", "Pay", "Pets", "Phones"],
    ],
)
def test_contents_running_lines_and_page_numbers_are_left_out(read, contents):
    subjects = ["Pay", "Pets", "Phones"]
    bodies = [contents, *([f"# {subject}", RULE] for subject in subjects)]
    headers = ["Part one", "Part one", "Part one", "Part two"]
    pages = (
        text(header, 50, 40) + lines(*body) + text(f"Acme 2026, sheet {n}", 50, 810)
        for n, (header, body) in enumerate(zip(headers, bodies, strict=True), 7)
    )

    assert read("a.pdf", pdf(*pages)) == [(f"a › {subject}", RULE) for subject in subjects]


def test_what_only_looks_like_contents_or_a_header_is_kept(read):
    limits = ["Meals ....... 20", "Hotel ....... 90", "Taxi ....... 95"]
    articles = (lines(f"第 {n} 條", f"給假{days}日。", y=60) for n, days in enumerate("三六八", 1))

    assert read("a.pdf", pdf(limits, *articles)) == [
        ("a", "Meals … 20\nHotel … 90\nTaxi … 95"),
        ("a › 第 1 條", "給假三日。"),
        ("a › 第 2 條", "給假六日。"),
        ("a › 第 3 條", "給假八日。"),
    ]


def test_a_footnote_mark_does_not_change_a_figure(read):
    page = text("Days: 25", 50, 130) + text("1", 90, 126, size=6)

    assert read("a.pdf", pdf(page)) == [("a", "Days: 25^1")]


def test_text_with_no_unicode_map_is_skipped_with_a_warning(company, load):
    unmapped = text("婚假八日", 50, 300, font="unmapped")

    preview = load({"part.pdf": pdf(lines(RULE) + unmapped), "whole.pdf": pdf(unmapped)})

    assert "part.pdf: some text on page 1 was skipped" in preview
    assert "whole.pdf was skipped: its fonts do not say which letters" in preview
    assert company.sql("SELECT text FROM passages") == [(RULE,)]


def test_a_pdf_that_is_cut_short_or_unpacks_to_too_much_is_refused(load, monkeypatch):
    monkeypatch.setattr(readers, "LARGEST_UNPACKED", 1_000_000)

    with pytest.raises(Refusal, match="unpacks to over 1 MB"):
        load({"a.pdf": pdf(" " * 600_000, " " * 600_000)})
    with pytest.raises(Refusal, match="encrypted or damaged"):
        load({"a.pdf": pdf([RULE])[:300]})


def test_a_fault_in_a_reader_is_logged_without_the_files_text(load, monkeypatch, caplog):
    monkeypatch.setattr(reading, "lines_of", lambda spans: int(spans[0].text))

    preview = load({"salaries.pdf": pdf([RULE]), "parking.md": "Free."})

    assert "salaries.pdf is encrypted or damaged" in preview
    [logged] = map(RedactingFormatter().format, caplog.records)
    line = json.loads(logged)
    assert (line["event"], line["exception"]) == ("document not read", "ValueError")
    assert any(place.startswith("reading.py:") for place in line["at"])
    assert "manager" not in logged and "salaries" not in logged


def test_progress_is_told_page_by_page(company, tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf(["One."], ["Two."]))
    told = []

    read_documents(
        tmp_path / "a.pdf", company.home.company, Scope(), progress=lambda *now: told.append(now)
    )

    assert told == [("a.pdf", 0), ("a.pdf, page 1 of 2", 0.5), ("a.pdf, page 2 of 2", 1)]


def test_the_pdf_library_is_loaded_only_for_a_pdf():
    program = (
        "import sys, bot.cli, bot.app, data.imports.files.handbook;"
        "sys.exit('pdfminer' in sys.modules)"
    )

    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
