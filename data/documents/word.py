"""A Word file, read as HTML. It is first made to say just what Word shows on the screen."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import mammoth
from lxml import etree  # type: ignore[import-untyped]

from data.documents import contents, hidden, markup
from data.documents.blocks import Reading
from data.documents.lines import ARTICLE, Style, could_be_heading, heading_levels, heading_text
from data.documents.numbering import Numbering, W, is_on, value
from data.language.words import Text

_DEEPEST = 6
_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"  # Another name for `W`.
_WITH_TEXT = ("word/document", "word/footnotes", "word/endnotes")


def read(path: Path) -> Reading:
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name.endswith((".xml", ".rels"))]
        parts = {name: archive.read(name).replace(_STRICT, W[1:-1].encode()) for name in names}
    trees = {name: _parse(parts[name]) for name in parts if name.startswith(_WITH_TEXT)}
    styles = _Styles(_parse(parts.get("word/styles.xml")))
    warnings = []
    if _remove_hidden(trees.values(), styles):
        warnings.append(hidden.LEFT_OUT)
    if _accept_changes(trees.values()):
        warnings.append(Text("tracked changes were read as if they had all been accepted."))
    # mammoth would number every list from 1, so it does not get this part.
    numbering = Numbering(_parse(parts.pop("word/numbering.xml", None)))
    title = _prepare(trees[min(n for n in trees if "document" in n)], styles, numbering)
    prepared = io.BytesIO()
    with zipfile.ZipFile(prepared, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, etree.tostring(trees[name]) if name in trees else content)
    html = mammoth.convert_to_html(prepared, convert_image=lambda _: []).value
    blocks = [
        replace(block, text=heading_text(block.text)) if block.level else block
        for block in markup.read_html(html).blocks
    ]
    return Reading(blocks=blocks, details={"title": title}, warnings=warnings)


def _parse(xml: bytes | None) -> Any:
    try:
        return etree.fromstring(xml or b"<none/>", etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_NO_MEMORY:
            raise MemoryError from None
        raise


class _Styles:
    def __init__(self, root: Any) -> None:
        self.by_id = {style.get(f"{W}styleId"): style for style in root.iter(f"{W}style")}
        usual = root.findall(f"{W}style[@{W}type='paragraph'][@{W}default='1']")
        self.usual = usual[0].get(f"{W}styleId") if usual else "Normal"
        named = filter(None, self.by_id)
        self.hiding = {name for name in named if is_on(_first(self._line(name), "rPr/vanish"))}

    def name(self, paragraph: Any) -> str:
        style = value(paragraph, "pPr/pStyle") or ""
        return (value(self.by_id.get(style), "name") or style).lower().replace(" ", "")

    def setting(self, paragraph: Any, path: str, run: Any = None) -> str | None:
        """The run's or paragraph's own, or else that of the nearest style that has it."""
        of_run, of_paragraph = value(run, "rPr/rStyle"), value(paragraph, "pPr/pStyle")
        holders = [run, *self._line(of_run), paragraph, *self._line(of_paragraph or self.usual)]
        return _first(holders, path)

    def hides(self, run: Any) -> bool:
        """Any one of its styles can hide it, and only the run itself can show it again."""
        if (own := value(run, "rPr/vanish")) is not None:
            return is_on(own)
        paragraph, table = (next(run.iterancestors(W + tag), None) for tag in ("p", "tbl"))
        of_paragraph = value(paragraph, "pPr/pStyle") or self.usual
        names = {value(run, "rPr/rStyle"), of_paragraph, value(table, "tblPr/tblStyle")}
        return bool(names & self.hiding)

    def _line(self, name: str | None) -> Iterable[Any]:
        """A style, and each one that it is based on."""
        found = {}
        while name in self.by_id and name not in found:
            found[name] = self.by_id[name]
            name = value(found[name], "basedOn")
        return found.values()


def _first(holders: Iterable[Any], path: str) -> str | None:
    return next((found for each in holders if (found := value(each, path)) is not None), None)


def _remove_hidden(trees: Iterable[Any], styles: _Styles) -> bool:
    """Says whether any words went."""
    runs: list[Any] = []
    for tree in trees:
        runs += filter(styles.hides, tree.iter(f"{W}r"))
        for text_box in tree.xpath("//*[contains(@style, 'visibility:hidden')]"):
            runs += text_box.iter(f"{W}r")
    had_words = any(_text(run).strip() or value(run, "footnoteReference") == "" for run in runs)
    _empty(runs)
    return had_words


def _accept_changes(trees: Iterable[Any]) -> bool:
    """Says whether there were any."""
    changes = [each for tree in trees for each in tree.iter(f"{W}ins", f"{W}del", f"{W}moveFrom")]
    _empty([run for each in changes if each.tag != f"{W}ins" for run in each.iter(f"{W}r")])
    return bool(changes)


def _empty(runs: list[Any]) -> None:
    for run in runs:
        # A field may be only partly hidden, and mammoth fails on one that never began.
        run[:] = run.findall(f"{W}fldChar")


def _prepare(document: Any, styles: _Styles, numbering: Numbering) -> str:
    gone = ("pPr/rPr/del", "pPr/rPr/moveFrom")
    paragraphs = [p for p in document.iter(f"{W}p") if all(value(p, x) is None for x in gone)]
    labels = {}
    for paragraph in paragraphs:
        labels[paragraph] = numbering.next_label(
            list_id=styles.setting(paragraph, "pPr/numPr/numId"),
            depth=styles.setting(paragraph, "pPr/numPr/ilvl"),
            style=value(paragraph, "pPr/pStyle"),
        )
    texts = {p: f"{labels[p]} {text}".strip() for p in paragraphs if (text := _text(p)).strip()}
    outside_tables = [p for p in texts if p.getparent().tag != f"{W}tc"]
    listed = {outside_tables[i] for i in contents.find([texts[p] for p in outside_tables])}
    listed |= {p for p in outside_tables if styles.name(p).startswith(("toc", "contents"))}
    kept = {p: texts[p] for p in outside_tables if p not in listed}
    titles = [text for paragraph, text in kept.items() if styles.name(paragraph) == "title"]
    for paragraph, level in _heading_levels(kept, styles).items():
        paragraph.insert(0, properties := etree.Element(f"{W}pPr"))
        etree.SubElement(properties, f"{W}pStyle", {f"{W}val": f"Heading{min(level, _DEEPEST)}"})
    for paragraph, label in labels.items():
        mark = paragraph.find(f"{W}pPr")  # A paragraph's number is hidden along with its mark.
        if paragraph in listed:
            paragraph.clear()
        elif label and (paragraph in texts or mark is None or not styles.hides(mark)):
            paragraph.insert(0, run := etree.Element(f"{W}r"))
            etree.SubElement(run, f"{W}t").text = f"{label} "
    return titles[0] if len(titles) == 1 else ""


def _text(paragraph: Any) -> str:
    parts = (p for run in paragraph.iter(f"{W}r") for p in run.iterchildren(f"{W}t", f"{W}tab"))
    return "".join("\t" if part.tag == f"{W}tab" else part.text or "" for part in parts)


def _heading_levels(texts: dict[Any, str], styles: _Styles) -> dict[Any, int]:
    """Those that Word's outline has and, under them, short lines that are bold or large."""
    levels, looks = {}, {}
    for paragraph, text in texts.items():
        name, outline = styles.name(paragraph), styles.setting(paragraph, "pPr/outlineLvl")
        if name[:-1] == "heading" and name[-1].isdigit():
            levels[paragraph] = int(name[-1])
        elif name == "title":
            levels[paragraph] = 1
        elif outline and int(outline) < 9 and could_be_heading(text, is_large=False):
            levels[paragraph] = int(outline) + 1
        elif name not in ("subtitle", "caption"):
            looks[paragraph] = _look(paragraph, text, styles)
    usual: Counter[tuple[float, bool]] = Counter()
    for look in looks.values():
        usual[look.size, look.is_bold] += len(look.text)
    size, is_bold = max(usual, key=lambda each: usual[each], default=(0, False))
    guessed = {}
    for paragraph, look in looks.items():
        if ARTICLE.match(look.text):
            break  # From here on, the articles are the headings.
        stands_out = look.size > size * 1.08 or (look.is_bold and not is_bold)
        if stands_out and could_be_heading(look.text, is_large=False) and look.text[0] != "-":
            guessed[paragraph] = look
    deepest = max(levels.values(), default=0)
    found = dict(zip(guessed, heading_levels(list(guessed.values())), strict=True))
    for paragraph, following in pairwise(texts):
        # With nothing under it, it is only a line in bold.
        is_a_heading = paragraph in found and following not in levels
        if is_a_heading and found.get(following, 999) > found[paragraph]:
            levels[paragraph] = deepest + found[paragraph]
    return levels


def _look(paragraph: Any, text: str, styles: _Styles) -> Style:
    # The colon after a heading is often left out of the bold.
    runs = [run for run in paragraph.iter(f"{W}r") if any(map(str.isalpha, _text(run)))]
    sizes = [float(styles.setting(paragraph, "rPr/sz", run) or 22) for run in runs]
    is_bold = all(is_on(styles.setting(paragraph, "rPr/b", run)) for run in runs)
    return Style(size=min(sizes, default=0), is_bold=is_bold, text=text)
