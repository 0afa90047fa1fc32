"""Employees are quoted only what a document shows."""

import io
import zipfile

import pytest

from data.documents import word
from data.language.words import Refusal
from tests.support.documents import docx, paragraph

RULE, NOTE = "Sick pay lasts four weeks.", "We plan to halve it."
LEFT_OUT = "hidden text was left out"
VANISH, SHOW = "<w:vanish/>", '<w:vanish w:val="0"/>'


def run(words, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{words}</w:t></w:r>"


def holding(*runs, style="Body", settings=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{settings}</w:pPr>{"".join(runs)}</w:p>'


def style(kind, name, settings="", based_on="None"):
    return (
        f'<w:style w:type="{kind}" w:styleId="{name}"><w:basedOn w:val="{based_on}"/>'
        f"<w:rPr>{settings}</w:rPr></w:style>"
    )


def in_a_box(inside, look=""):
    box = f"<v:textbox><w:txbxContent>{inside}</w:txbxContent></v:textbox>"
    return f'<w:pict><v:shape style="{look}">{box}</v:shape></w:pict>'


def in_a_table(inside, style="Grid"):
    settings = f'<w:tblPr><w:tblStyle w:val="{style}"/></w:tblPr>'
    return f"<w:tbl>{settings}<w:tr><w:tc>{inside}</w:tc></w:tr></w:tbl>"


STYLES = (
    style("character", "Aside", VANISH)
    + style("character", "RedAside", based_on="Aside")
    + style("character", "Plain", SHOW)
    + style("paragraph", "Draft", VANISH)
    + style("paragraph", "SmallDraft", based_on="Draft")
    + style("paragraph", "Agreed", SHOW, based_on="SmallDraft")
    + style("paragraph", "Loop", based_on="Loop")
    + style("table", "DraftGrid", VANISH)
)
HIDDEN = run(NOTE, VANISH)
FOOTNOTE = '<w:footnoteReference w:id="2"/>'
FIELD = '<w:r><w:rPr>{}</w:rPr><w:fldChar w:fldCharType="{}"/></w:r>'


@pytest.fixture
def stored(company, load):
    """Imports one file, and gives its preview and all that can be quoted from it."""

    def load_file(name, content):
        preview = load({name: content})
        rows = company.sql("SELECT title, text FROM passages")
        return preview, "\n".join(" ".join(row) for row in rows)

    return load_file


WAYS_TO_HIDE = {
    "a run": holding(HIDDEN),
    "a run, in full": holding(run(NOTE, '<w:vanish w:val="true"/>')),
    "a character style": holding(run(NOTE, '<w:rStyle w:val="Aside"/>')),
    "its base": holding(run(NOTE, '<w:rStyle w:val="RedAside"/>')),
    "a paragraph style": holding(run(NOTE), style="Draft"),
    "the paragraph style's base": holding(run(NOTE), style="SmallDraft"),
    "which no character style undoes": holding(
        run(NOTE, '<w:rStyle w:val="Plain"/>'), style="Draft"
    ),
    "a heading": holding(HIDDEN, style="Heading1"),
    "the title": holding(HIDDEN, style="Title"),
    "a link": holding(f'<w:hyperlink w:anchor="a">{HIDDEN}</w:hyperlink>'),
    "part of a field": holding(FIELD.format(VANISH, "begin"), HIDDEN, FIELD.format("", "end")),
    "a cell": in_a_table(holding(HIDDEN)),
    "a table style": in_a_table(holding(run(NOTE)), style="DraftGrid"),
    "in a text box": holding(f"<w:r>{in_a_box(holding(HIDDEN))}</w:r>"),
    "a text box": holding(f"<w:r>{in_a_box(paragraph(NOTE), 'visibility:hidden')}</w:r>"),
    "its anchor": holding(f"<w:r><w:rPr>{VANISH}</w:rPr>{in_a_box(paragraph(NOTE))}</w:r>"),
}


@pytest.mark.parametrize("way", WAYS_TO_HIDE)
def test_hidden_text_in_word_is_left_out_and_hr_is_told(stored, way):
    preview, quotable = stored("a.docx", docx(WAYS_TO_HIDE[way], RULE, styles=STYLES))

    assert quotable == f"a {RULE}"
    assert f"a.docx: {LEFT_OUT}" in preview
    assert NOTE not in preview


@pytest.mark.parametrize(
    "shown",
    [
        holding(run(RULE, SHOW), style="SmallDraft"),
        holding(run(RULE, f'<w:rStyle w:val="Aside"/>{SHOW}')),
        holding(run(RULE), style="Agreed"),
        holding(run(RULE), style="Loop"),
        holding(run(RULE), settings=f"<w:rPr>{VANISH}</w:rPr>"),
        holding(run(RULE, "<w:webHidden/>")),
        holding(f"<w:r>{in_a_box(paragraph(RULE))}</w:r>"),
    ],
    ids=range(7),
)
def test_what_word_shows_is_kept_without_a_warning(stored, shown):
    preview, quotable = stored("a.docx", docx(shown, styles=STYLES))

    assert quotable == f"a {RULE}"
    assert LEFT_OUT not in preview


@pytest.mark.parametrize(
    ("mark", "note"),
    [("", holding(run("Gross."), HIDDEN)), (VANISH, paragraph(NOTE))],
    ids=range(2),
)
def test_a_footnote_is_hidden_in_part_or_with_its_mark(stored, mark, note):
    cited = holding(run(RULE), f"<w:r><w:rPr>{mark}</w:rPr>{FOOTNOTE}</w:r>")
    file = docx(cited, footnotes=f'<w:footnote w:id="2">{note}</w:footnote>')

    preview, quotable = stored("a.docx", file)

    assert NOTE not in quotable
    assert ("Gross." in quotable) == (not mark)
    assert LEFT_OUT in preview


def test_a_hidden_article_leaves_no_number_behind(read):
    scheme = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:lvlText w:val="第%1條"/></w:lvl>'
        '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    settings = f'<w:numPr><w:numId w:val="1"/></w:numPr><w:rPr>{VANISH}</w:rPr>'
    file = docx(
        paragraph("婚假八日。", numbered=(1, 0)),
        holding(HIDDEN, settings=settings),
        "工資照給。",
        numbering=scheme,
    )

    assert read("a.docx", file) == [("第1條", "婚假八日。\n工資照給。")]


def test_a_file_in_words_strict_format_is_read_alike(stored):
    usual, strict = zipfile.ZipFile(io.BytesIO(docx(RULE, holding(HIDDEN)))), io.BytesIO()
    with zipfile.ZipFile(strict, "w") as archive:
        for name in usual.namelist():
            xml = usual.read(name).replace(
                b"schemas.openxmlformats.org/wordprocessingml/2006",
                b"purl.oclc.org/ooxml/wordprocessingml",
            )
            archive.writestr(name, xml)

    assert stored("a.docx", strict.getvalue())[1] == f"a {RULE}"


def test_tracked_deletions_and_comments_are_left_out(stored):
    deleted = f"<w:del><w:r><w:delText>{NOTE}</w:delText></w:r></w:del>"
    comment = '<w:r><w:commentReference w:id="0"/></w:r>'
    file = docx(
        holding(run("Pay"), f"<w:moveFrom>{run(NOTE)}</w:moveFrom>", style="Title"),
        holding(deleted, f"<w:ins>{run(RULE)}</w:ins>", comment),
        comments=f'<w:comment w:id="0">{paragraph(NOTE)}</w:comment>',
    )

    preview, quotable = stored("a.docx", file)

    assert quotable == f"Pay {RULE}"
    assert "a.docx: tracked changes were read as if they had all been accepted." in preview


@pytest.mark.parametrize("name", ["a.html", "a.md"])
@pytest.mark.parametrize(
    "hidden",
    [
        "<span hidden>{}</span>",
        "<div hidden>\n\n{}\n\n</div>",
        "<p style='color: red; DISPLAY : none'><b>{}</b></p>",
        '<p style="visibility:hidden">{}</p>',
        "<style><!-- a::before, p.note {{display:none}} p {{display:block}} --></style>\n\n"
        "<p class=note>{}</p>",
        "<style>@media screen {{ .x {{display:none}} }}</style>\n\n<p class=x>{}</p>",
        "<style media='print, screen'>.x {{display:none}}</style>\n\n<p class=x>{}</p>",
        "<style>@charset 'utf-8'; .x {{display:none}} @media print {{ .x {{display:block}} }}"
        "</style>\n\n<p class=x>{}</p>",
        "<style>.x {{display:none!important}}</style>\n\n<p class=x style=display:block>{}</p>",
        "<p style='mso-hide:all'>{}</p>",
        "<p style='visibility:collapse'>{}</p>",
        "<span hidden><span>Note:</span> `{}`</span>",
        "<p hidden>Note\n\n{}</p>",
        "<a href='#draft'></a><div id=draft hidden>{}</div>",
    ],
    ids=range(14),
)
def test_what_a_page_hides_is_left_out(stored, name, hidden):
    preview, quotable = stored(name, f"{hidden.format(NOTE)}\n\n{RULE}")

    assert quotable == f"a {RULE}"
    assert f"{name}: {LEFT_OUT}" in preview


@pytest.mark.parametrize(
    "shown",
    [
        "<div role=tabpanel hidden>{}</div>",
        "<button aria-controls=more></button><div id=more style='display:none'>{}</div>",
        "<div hidden=until-found>{}</div>",
        "<style>@media print {{ p {{display:none}} }}</style><p>{}</p>",
        "<style>.tab {{display:none}} .tab.open {{display:block}}</style><p class='tab open'>{}",
        "<p aria-hidden=true style='overflow:hidden'>{}</p><!-- We plan to halve it. -->",
        "<p>{}<span class=msoDel><del>Or two.</del></span></p>"
        "<div style='mso-element:comment-list'>We plan to halve it.</div>",
        "<a data-toggle=collapse href='#more'></a><div id=more hidden>{}</div>",
        "<button data-bs-target='#more'></button><div id=more hidden>{}</div>",
        "<button data-target=.more></button><div class=more hidden>{}</div>",
        "<body><button class=accordion></button><div hidden>{}</div>",
        "<style>.x {{display:none}} .x:target {{display:block}}</style><p class=x>{}",
        "<style>.no {{display:none!important}} @media (min-width:768px) {{ .wide "
        "{{display:block!important}} }}</style><p class='no wide'>{}",
        "<style media='(max-width:600px)'>p {{display:none}}</style><p>{}",
        "<style>@media screen and (min-width:600px) {{ p {{display:none}} }}</style><p>{}",
    ],
    ids=range(15),
)
def test_what_a_reader_can_see_or_open_on_a_page_is_kept(stored, shown):
    preview, quotable = stored("a.html", shown.format(RULE))

    assert quotable == f"a {RULE}"
    assert LEFT_OUT not in preview


def test_the_rest_of_a_markdown_file_is_untouched(read):
    rest = "Ask <hr@acme.example> or R&D if <2 days & see <https://acme.example/a?b=1&copy=2>"

    assert read("a.md", f"{rest}<i hidden>{NOTE}</i>") == read("a.md", rest)


@pytest.mark.parametrize("code", ["Type `<div hidden>` first.", "```html\n<div hidden>\n```"])
def test_a_tag_in_markdowns_code_hides_nothing(stored, code):
    preview, quotable = stored("a.md", f"{code}\n\n{RULE}")

    assert "<div hidden>" in quotable and RULE in quotable
    assert LEFT_OUT not in preview


@pytest.mark.parametrize(
    "page", ["<p hidden>{}\n\n{}", "<span hidden>{}\n\n{}", "<p hidden>{}\n<p>{}</p>"]
)
def test_a_tag_left_open_in_markdown_hides_only_its_paragraph(stored, page):
    assert stored("a.md", page.format(NOTE, RULE))[1] == f"a {RULE}"


def test_a_folder_is_warned_of_once(load):
    preview = load({f"{n:02}.html": f"{RULE}<p hidden>{NOTE}" for n in range(30)})

    assert preview.count(LEFT_OUT) == 1
    assert f"11.html and 18 more: {LEFT_OUT}" in preview


def test_a_file_that_shows_nothing_is_refused(load):
    with pytest.raises(Refusal, match="has only hidden text"):
        load({"a.docx": docx(holding(HIDDEN))})


@pytest.fixture
def loaded_with_its_note(company, tmp_path, monkeypatch):
    """A file as an earlier release loaded it, for Taipei."""
    file = tmp_path / "pay.docx"
    file.write_bytes(docx("# Sick pay", holding(run(RULE), HIDDEN)))
    with monkeypatch.context() as older:
        older.setattr(word, "_remove_hidden", lambda *_: False)
        company.load_handbook(file, offices=("taipei",))
    assert company.search("halve", "taipei")
    return file


def test_sending_the_same_file_again_removes_its_hidden_text(company, loaded_with_its_note):
    preview = company.load_handbook(loaded_with_its_note)

    assert "0 to add, 1 to change" in preview
    assert "Applies to: Taipei" in preview
    assert company.sql("SELECT text FROM passages") == [(RULE,)]
    assert not company.search("halve", "taipei")


def test_a_copy_for_everyone_says_that_the_offices_own_stays(
    company, tmp_path, loaded_with_its_note
):
    (tmp_path / "downloads").mkdir()
    copy = loaded_with_its_note.rename(tmp_path / "downloads" / "pay.docx")

    assert "the earlier text stays in force: pay.docx" in company.load_handbook(copy)
    assert "1 to change" in company.load_handbook(copy, offices=("taipei",))
    assert not company.search("halve", "taipei")


def test_in_slack_hr_sees_what_was_read_and_replaces_the_earlier_reading(slack, sample, tmp_path):
    (tmp_path / "pay.docx").write_bytes(docx("# Sick pay", RULE, NOTE, "# Pets", "Dogs."))
    sample.load_handbook(tmp_path / "pay.docx")

    file = docx("# Sick pay", RULE, holding(HIDDEN), "# Pets", "Dogs.")
    preview = slack.upload("E011", "pay.docx", file)
    assert LEFT_OUT in preview.text
    assert "• Sick pay\n• Pets" in preview.text
    slack.click("E011", preview, "import_apply")

    assert sample.sql("SELECT text FROM passages WHERE title = 'pay › Sick pay'") == [(RULE,)]
