"""Each rule is filed under its own heading, and the preview shows which were found."""

import pytest

from data.imports.editions import Scope
from data.imports.files.handbook import read_documents
from data.imports.handbook import plan
from tests.support.documents import docx, lines, paragraph, pdf, rule, text

RULE = "Tell your manager as early as you can, and keep any letters that you get."
BOLD = "<w:r><w:rPr><w:b/></w:rPr><w:t>{}</w:t></w:r>"


def titles(passages):
    return [title for title, _ in passages]


def test_a_bold_number_with_no_space_after_it_begins_a_heading(read):
    long = "4. Dismissal: for the gravest breaches of these rules, which include all those below"
    page = ["* 3. Warning", RULE, f"* {long}", "* 4.1Theft", RULE, "* 4.2Violence", RULE]

    assert titles(read("a.pdf", pdf(page))) == [
        "a › 3. Warning",
        f"a › {long} › 4.1Theft",
        f"a › {long} › 4.2Violence",
    ]


def test_the_next_number_opens_a_section_though_it_looks_like_no_heading(read):
    demerit = f"9. Demerit: for a serious breach. {RULE}"
    file = docx("# 8. Warning", RULE, demerit, "9.1 Smoking.", "# 10. Appeals", RULE)

    assert read("a.docx", file) == [
        ("a › 8. Warning", RULE),
        ("a › 9. Demerit", f"{demerit}\n9.1 Smoking."),
        ("a › 10. Appeals", RULE),
    ]


@pytest.mark.parametrize(
    "under",
    ["1. Ask.\n2. Wait.\n3. Book.", "3.5 days are added.", "3. Ask.\n\n# 3. Pay\nMonthly."],
    ids=["a list", "a figure", "another heading has the number"],
)
def test_a_number_that_opens_no_section(read, under):
    found = dict(read("a.md", f"# 1. Hours\nNine to five.\n# 2. Leave\n{under}"))

    assert found["a › 2. Leave"] == under.split("\n\n")[0]


@pytest.mark.parametrize("colon", [":", " :", "："])
def test_a_heading_in_bold_may_have_a_plain_colon(read, colon):
    heading = f"<w:p>{BOLD.format('Jury service')}<w:r><w:t>{colon}</w:t></w:r></w:p>"
    file = docx(paragraph("Moving house:", bold=True), RULE, heading, "Ten days.")

    assert read("a.docx", file) == [("a › Moving house", RULE), ("a › Jury service", "Ten days.")]


def test_an_article_may_begin_after_a_sentence_but_a_reference_does_not(read):
    references = "依規定辦理。第五條 規定之假別，不在此限。第六條（加班）另有規定，從其規定。"

    assert read("a.txt", f"第十條 {references}第十一條（喪假）\n父母八日。") == [
        ("a › 第十條", references),
        ("a › 第十一條 （喪假）", "（喪假）父母八日。"),
    ]


def test_a_tables_wrapped_header_is_no_heading(read):
    table = ["* |Days added|Notice", "* Service|each year|to give", "3 years|2|1 week"]
    lone = ["* |Paid in", "* |full for", "* Illness|this long", "Any|4 weeks"]

    [(title, words)] = read("a.pdf", pdf(["# Leave", *table, RULE, *lone, RULE]))

    assert title == "Leave"
    assert "| Service | Days added each year | Notice to give |\n| 3 years | 2 |" in words
    assert "| Illness | Paid in full for this long |\n| Any | 4 weeks |" in words


def grid(*rows, merged=None):
    """A ruled table of three columns, of which one may be a single cell below the first row."""
    levels = [119 + 14 * n for n in range(len(rows) + 1)]
    drawn = lines(*rows) + "".join(rule(x, 119, x, levels[-1]) for x in (45, 145, 245, 345))
    inner = levels[2:-1] if rows[0].startswith("* ") else levels[1:-1]
    return drawn + "".join(
        rule(45 + 100 * column, y, 145 + 100 * column, y)
        for y in levels
        for column in range(3)
        if column != merged or y not in inner
    )


@pytest.mark.parametrize("header", [["* Leave|Days|Pay"], []], ids=["header again", "no header"])
def test_a_merged_cell_goes_on_across_pages(read, header):
    first = grid("* Leave|Days|Pay", "Sick|30|Half", "Period|12|", merged=2)
    second = grid(*header, "Rest|7|", "Clinic|2|", merged=2)

    assert read("a.pdf", pdf(first, second))[1][1] == (
        "| Leave | Days | Pay |\n| Rest | 7 | Half |\n| Clinic | 2 | Half |"
    )


def test_a_cell_that_is_only_empty_is_not_filled_from_the_page_before(read):
    first = grid("* Leave|Days|Pay", "Sick|30|Half", "Period|12|Half")

    found = read("a.pdf", pdf(first, grid("* Leave|Days|Pay", "Rest|7|", "Clinic|2|Full")))

    assert "| Rest | 7 | |" in found[1][1]


def test_a_header_and_a_footer_in_two_parts_are_left_out(read):
    margins = text("Acme", 50, 25) + text("Rules for staff", 400, 55)
    margins += text("Internal", 50, 780) + text("Issued by People", 400, 815)
    subjects = ["Pay", "Pets", "Phones"]

    found = read("a.pdf", pdf(*(margins + lines(f"# {s}", RULE, y=90) for s in subjects)))

    assert found == [(f"a › {subject}", RULE) for subject in subjects]


@pytest.mark.parametrize("is_at_once", [True, False], ids=["at once", "after the rest"])
def test_what_is_struck_twice_is_read_once_as_bold(read, is_at_once):
    drawn = [
        text("Overtime", 50, 130),
        text("Overtime", 50.3, 130.2),
        text("You will get", 50, 150),
        text("1.5 times", 104, 150),
        text("1.5 times", 104.4, 150),
        text("your pay.", 148, 150),
    ]
    page = drawn if is_at_once else [drawn[n] for n in (0, 2, 3, 5, 1, 4)]

    assert read("a.pdf", pdf("".join(page))) == [("Overtime", "You will get 1.5 times your pay.")]


def test_a_title_printed_on_each_page_does_not_end_a_section(read):
    title = text("Staff rules", 50, 100, size=18)

    found = read("a.pdf", pdf(title + lines("# Pay", RULE), title + lines(RULE, "# Pets", RULE)))

    assert titles(found) == ["Staff rules › Pay", "Staff rules › Pay", "Staff rules › Pets"]


@pytest.mark.parametrize(
    ("name", "content", "title"),
    [
        ("v3.md", "Acme Ltd\n\n# Staff rules\n## Pay\nMonthly.", "Staff rules › Pay"),
        (
            "v3.html",
            "<title>Acme rules</title><h1>Rules</h1><h2>Pay</h2>Monthly.",
            "Acme rules › Pay",
        ),
    ],
    ids=range(2),
)
def test_a_title_is_not_also_a_heading_over_every_passage(read, name, content, title):
    assert read(name, content)[-1] == (title, "Monthly.")


def test_a_carriage_return_inside_a_page_moves_no_rule(read):
    page = (
        "<h2>Pay</h2><pre>Paid&#13;&#13;&#13;monthly.</pre><h2>Pets</h2><p>Dogs.<table><tr><td>Cats"
    )

    assert read("a.html", page)[1] == ("a › Pets", "Dogs.\n| Cats |")


def headings_in(company, tmp_path, files):
    for name, content in files.items():
        (tmp_path / "docs").mkdir(exist_ok=True)
        (tmp_path / "docs" / name).write_text(content)
    documents = read_documents(tmp_path / "docs", company.home.company, Scope())
    with company.home.read() as records:
        return [str(line) for line in plan(records, documents).read_back]


def test_the_preview_lists_a_documents_headings(company, tmp_path):
    file = "# Rules\n## Pay\nMonthly.\n## Leave\n### Sick\nTen.\n#### Notes\nAsk.\n### Jury\nFive."

    assert headings_in(company, tmp_path, {"a.md": file}) == [
        'Check the main headings that I found in "Rules":',
        "• Pay",
        "• Leave",
        "◦ Sick",
        "◦ Jury",
    ]


def test_a_long_document_is_shown_by_its_main_headings(company, tmp_path):
    file = "".join(f"# Part {n}\n## Rule\nAsk.\n" for n in range(25))

    found = headings_in(company, tmp_path, {"a.md": file})

    assert found[1:] == [*(f"• Part {n}" for n in range(20)), "…and 5 more."]


def test_the_headings_of_hundreds_of_documents_take_a_few_lines(company, tmp_path):
    files = {f"{n:03}.md": "# Pay\nMonthly.\n# Pets\nDogs." for n in range(200)}

    found = headings_in(company, tmp_path, files | {"notes.txt": RULE})

    assert found[1] == "• 000.md: Pay, Pets"
    assert found[7:] == [
        "…and 194 more.",
        "I found no section headings in notes.txt, so answers will cite only the title.",
    ]
