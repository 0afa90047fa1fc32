"""A Word file as HTML. What Word works out for the screen is first written into its text."""

import io
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any

import mammoth
from lxml import etree  # type: ignore[import-untyped]

from data.documents import contents
from data.documents.lines import ARTICLE, Style, could_be_heading, heading_levels
from data.documents.numbering import Numbering, W, value
from data.language.words import Refusal

_DEEPEST = 6


def to_html(path: Path) -> tuple[str, str]:
    """The HTML, and the document's title if it has one."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if name.endswith((".xml", ".rels"))]
            parts = {name: archive.read(name) for name in names}
        main = min(name for name in parts if name.startswith("word/document"))
        document, styles = _parse(parts[main]), _Styles(_parse(parts.get("word/styles.xml")))
        # mammoth would number every list from 1, so it does not get this part.
        numbering = Numbering(_parse(parts.pop("word/numbering.xml", None)))
        title = _prepare(document, styles, numbering)
        parts[main] = etree.tostring(document)
        prepared = io.BytesIO()
        with zipfile.ZipFile(prepared, "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        html = mammoth.convert_to_html(prepared, convert_image=lambda _: [])
    except (MemoryError, SystemError):  # The second is how Python fails to make a call.
        raise
    except Exception:  # A damaged file fails in whichever part of the parser meets the damage.
        raise Refusal("{name} is encrypted or damaged, and was skipped.", name=path.name) from None
    return html.value, title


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

    def name(self, paragraph: Any) -> str:
        style = value(paragraph, "pPr/pStyle") or ""
        return (value(self.by_id.get(style), "name") or style).lower().replace(" ", "")

    def setting(self, paragraph: Any, path: str, run: Any = None) -> str | None:
        """The run's or paragraph's own, or else that of the nearest style that has it."""
        holders = [run, self.by_id.get(value(run, "rPr/rStyle")), paragraph]
        style = self.by_id.get(value(paragraph, "pPr/pStyle") or "Normal")
        while style is not None and style not in holders:
            holders.append(style)
            style = self.by_id.get(value(style, "basedOn"))
        return next((found for each in holders if (found := value(each, path)) is not None), None)


def _prepare(document: Any, styles: _Styles, numbering: Numbering) -> str:
    paragraphs = [p for p in document.iter(f"{W}p") if value(p, "pPr/rPr/del") is None]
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
        if paragraph in listed:
            paragraph.clear()
        elif label:
            paragraph.insert(0, run := etree.Element(f"{W}r"))
            etree.SubElement(run, f"{W}t").text = f"{label} "
    return titles[0] if len(titles) == 1 else ""


def _text(paragraph: Any) -> str:
    parts = (part for run in paragraph.iter(f"{W}r") for part in run)
    return "".join(
        "\t" if part.tag == f"{W}tab" else part.text or ""
        for part in parts
        if part.tag in (f"{W}t", f"{W}tab")
    )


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
    for paragraph, following in zip(texts, [*list(texts)[1:], None], strict=False):
        # With nothing under it, it is only a line in bold.
        is_empty = following is None or following in levels
        if paragraph in found and not is_empty and found.get(following, 999) > found[paragraph]:
            levels[paragraph] = deepest + found[paragraph]
    return levels


def _look(paragraph: Any, text: str, styles: _Styles) -> Style:
    runs = [run for run in paragraph.iter(f"{W}r") if (run.findtext(f"{W}t") or "").strip()]
    sizes = [float(styles.setting(paragraph, "rPr/sz", run) or 22) for run in runs]
    weights = (styles.setting(paragraph, "rPr/b", run) for run in runs)
    is_bold = all(weight not in (None, "0", "false", "off") for weight in weights)
    return Style(size=min(sizes, default=0), is_bold=is_bold, text=text)
