import zipfile
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.language.words import Refusal
from tests.support.documents import docx, pdf


def passages(company):
    return company.sql("SELECT title, page, text FROM passages ORDER BY id")


def test_markdown_as_site_generators_keep_it(company, load):
    page = """---
title: Leave: the rules
---
{% alert %}Ask in {% channel "people" %}.{% endalert %}
<!-- not yet approved -->

## Annual {#annual}
### Carry-over
See [the form]({% page "/forms/x" %}) ![](x.png)
for up to 5&nbsp;days.
```
# not a heading
```
"""
    load({"leave.md": page.replace("\n", "\r\n").encode("utf-16")})

    assert passages(company) == [
        ("Leave: the rules", None, "Ask in people."),
        (
            "Leave: the rules › Annual › Carry-over",
            None,
            "See the form for up to 5 days.\n``` # not a heading ```",
        ),
    ]


def test_long_sections_are_cut_and_table_rows_keep_their_header(company, load):
    rows = "".join(f"| City{n}      | {n}00 a night      |\n" for n in range(150))
    load(
        {
            "a.md": f"# Hotels\n| City     | Limit |\n|---|---|\n{rows}\n# Prose\n"
            + "A sentence. " * 300
            + "字" * 3000
        }
    )

    found = passages(company)
    assert max(len(text) for _, _, text in found) <= 1200
    tables = [text for title, _, text in found if "Hotels" in title]
    assert len(tables) > 2
    assert all(text.startswith("| City | Limit |\n| City") for text in tables)
    everything = "".join(text for _, _, text in found)
    assert [everything.count(part) for part in ("a night", "A sentence.", "字")] == [150, 300, 3000]


def test_html_word_and_plain_text(company, load):
    load(
        {
            "a.html": (
                "<title>Travel</title><nav>Menu</nav><script>"
                "x()</script><h2>Taxis</h2><p>After 22:00.</p>"
            ),
            "b.docx": docx("# Pay", "On the 5th.", [["Grade", "Bonus"], ["A", "10%"]]),
            "c.txt": (
                "第一章 總則\n第 1 條 勞工結婚者給予婚假八日，\n工資照給。\n"
                "第十二條之一（喪假）\n依第 1 條辦理。"
            ).encode("cp950"),
        }
    )

    assert passages(company) == [
        ("Travel › Taxis", None, "After 22:00."),
        ("Pay", None, "On the 5th.\n| Grade | Bonus |\n| A | 10% |"),
        ("第一章 總則 › 第 1 條", None, "勞工結婚者給予婚假八日，工資照給。"),
        ("第一章 總則 › 第十二條之一 （喪假）", None, "（喪假）依第 1 條辦理。"),
    ]


def test_a_pdf_is_cited_by_page_with_its_lines_rejoined(company, load):
    first = [
        "# Sick leave",
        "If you are ill for more than seven days in a row you",
        "need a fit note.",
        "1",
    ]
    third = ["第 38 條", "勞工在同一雇主繼續工作滿一定期間者，應依規定給予特別", "休假。", "3"]

    preview = load({"rules.pdf": pdf(first, [], third)})

    assert "rules.pdf: no text on page 2" in preview
    [note] = company.search("fit note")
    assert (note.citation, note.text) == (
        "rules.pdf, p. 1",
        "If you are ill for more than seven days in a row you need a fit note.",
    )
    [article] = company.search("特休")
    assert (article.page, article.title[-6:], article.text[-7:]) == (
        3,
        "第 38 條",
        "給予特別休假。",
    )


def test_unreadable_files_are_named_and_lose_nothing(company, load):
    load({"a.pdf": pdf(["Dogs are welcome."]), "ok.md": "Cats too."})

    preview = load(
        {
            "a.pdf": pdf(["x"], locked=True),
            "ok.md": "Cats too.",
            "scan.pdf": pdf([]),
            "empty.md": "",
            "bad.docx": b"junk",
            "x.png": b"",
        }
    )

    for warning in (
        "a.pdf is encrypted",
        "scan.pdf has no text",
        "empty.md has no text",
        "bad.docx is",
        "skipped: x.png",
    ):
        assert warning in preview
    assert company.search("dogs")
    with pytest.raises(Refusal, match="Nothing in docs"):
        load({})
    assert company.search("cats")


def test_files_past_the_limits_are_refused(company, tmp_path):
    with (tmp_path / "big.md").open("wb") as file:
        file.truncate(50_000_001)
    with zipfile.ZipFile(tmp_path / "bomb.docx", "w") as archive:
        archive.writestr("word/document.xml", "x")
        archive.filelist[0].file_size = 200_000_001

    for name, why in (("big.md", "over 50 MB"), ("bomb.docx", "unpacks to over 200 MB")):
        with pytest.raises(Refusal, match=why):
            company.load_handbook(tmp_path / name)


def test_importing_again_replaces_and_drops_only_what_came_from_there(company, load):
    load({"other.md": "Parrots."}, "elsewhere")
    load({"a.md": "Dogs.", "b.md": "Cats.", "c.md": "Fish."})

    preview = load({"a.md": "Wolves.", "c.md": "Fish."})

    assert "0 to add, 1 to change, 1 unchanged, 1 to remove" in preview
    assert {p.text for p in company.search("dogs cats fish wolves parrots")} == {
        "Wolves.",
        "Fish.",
        "Parrots.",
    }


def test_london_is_never_told_taipeis_rule(company, load):
    load({"leave.md": "Marriage leave is 8 days."})
    load({"leave.md": "Marriage leave is 8 days."}, offices=("台北",))
    load(
        {
            "leave.md": "Marriage leave is 2 days.",
            "ny.md": "---\noffice: NYC\n---\nMarriage leave is 1 day.",
        },
        "uk",
        offices=("london",),
    )

    def told(who):
        return [
            p["text"] for p in company.tool(who, "search_handbook", query="marriage")["passages"]
        ]

    assert (told("mei"), told("ann"), told("ned")) == (
        ["Marriage leave is 8 days."],
        ["Marriage leave is 2 days."],
        [],
    )


@pytest.mark.parametrize(
    ("name", "folder", "scope"),
    [
        ("rules-2026.md", "docs", {}),
        ("rules-2027.md", "next", {}),
        ("renamed.md", "docs", {}),
        ("renamed.md", "next", {"replaces": ("rules-2026.md",)}),
    ],
)
def test_januarys_edition_takes_over_in_january_and_not_before(company, load, name, folder, scope):
    load({"rules-2026.md": "Meals are 50."})
    for _ in range(2):
        load({name: "Meals are 60."}, folder, starts=date(2027, 1, 1), **scope)

    for day, text in (("2026-12-31", "Meals are 50."), ("2027-01-01", "Meals are 60.")):
        company.on(day)
        assert [passage.text for passage in company.search("meals", "london")] == [text]


def test_a_date_in_front_matter_leaves_the_current_edition_until_then(company, load):
    load({"rules.md": "Meals are 50."})
    load({"rules.md": "---\neffective: 2027-01-01\n---\nMeals are 60."})

    assert [passage.text for passage in company.search("meals")] == ["Meals are 50."]
    company.on("2027-01-01")
    assert [passage.text for passage in company.search("meals")] == ["Meals are 60."]


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("特休", "特別休假"),
        ("远距工作", "遠距工作"),
        ("ＷＦＨ", "Remote work"),
        ("my laptops were stolen", "Equipment"),
        ("perfromance reveiws", "Performance reviews"),
        ("阿嬤過世", "婚假與喪假"),
    ],
)
def test_search_sees_through_wording(sample, question, title):
    assert title in [
        passage.title.split(" › ")[-1] for passage in sample.search(question, "taipei", 2)
    ]


def test_a_company_extends_the_glossary(sample):
    assert not sample.search("moolah")

    sample.configure("\nglossary = []", '\nglossary = [["moolah", "pension"]]')

    assert "Pension" in sample.search("moolah", "london")[0].title


@given(
    st.text()
    | st.lists(
        st.sampled_from([*'"*^:-+(){}\0 ', "NEAR", "OR", "NOT", "terms:", "假", "\ud800"])
    ).map("".join)
)
def test_any_text_is_a_valid_query(sample, question):
    assert all(passage.source != "taipei.md" for passage in sample.search(question, "london"))


@pytest.mark.parametrize(
    ("name", "content", "kept"),
    [
        ("a.md", "## Everyone gets 5 volunteer days\n## Pay\nMonthly.", "5 volunteer days"),
        ("a.md", "With <one year, 3 days; with >5 years, 15.", "<one year, 3 days; with >5"),
        ("a.md", "##\xa0Pay\nMonthly.", "Pay Monthly."),
        ("a.md", "{% if taipei %}300{% else %}10{% endif %}", "(if taipei) 300 (else) 10"),
        ("a.txt", "Grade   Days\nJunior  20\nSenior  25", "Grade | Days\nJunior | 20"),
        ("a.txt", "第四條 婚假八日。\n第五條員工請病假，應附證明。", "第五條 員工請病假"),
        ("a.txt", "第四條 休假，依勞基法\n第三十八條 規定辦理。", "依勞基法第三十八條"),
        (
            "a.html",
            "<table><tr><th>Grade<th>Type<tr><td rowspan=2>A<td>Paid<tr><td>Sick",
            "| A | Sick |",
        ),
        ("a.html", "<head><title>T</title><body>" + "<p>A rule." * 600, "A rule.\nA rule."),
    ],
    ids=range(9),
)
def test_no_rule_is_lost_or_mangled(company, load, name, content, kept):
    load({name: content})

    assert kept in " ".join(f"{title} {text}" for title, _, text in passages(company))


@pytest.mark.parametrize(("written", "asked"), [("著裝", "着装"), ("着装", "著裝")])
def test_either_script_finds_a_word_that_opencc_leaves_unconverted(company, load, written, asked):
    load({"dress.md": f"# 規定\n{written}以整齊為原則。", "parts.md": "# 設備\n安裝要先申請。"})

    assert company.search(asked)[0].text == f"{written}以整齊為原則。"
