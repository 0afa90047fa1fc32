"""What is drawn on each page of a PDF: its glyphs, and the rules that may make up a table."""

import logging
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise, product
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTCurve, LTFigure
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdffont import PDFFont
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import LITERALS_FLATE_DECODE, PDFStream, resolve1, stream_value

from data.guards import MB, check_unpacked
from data.language.words import Refusal

UNKNOWN = "\ufffd"  # Stands for a glyph whose font does not say which character it is.
MOST_GLYPHS = 100_000  # On one page. A dense one has 6,000.
THICKEST_RULE = 3.0

_FILLED_AND_STROKED = 2  # How Word and LibreOffice embolden a font that has no bold, as in Chinese.
_BOLD = re.compile(r"bold|black|heavy|demi|-bd|-medi$|cmbx|sfbx|-w[6-9]", re.IGNORECASE)
_NO_CHARACTER = re.compile("[\0-\x08\x0e-\x1f\ue000-\uefff\uf100-\uf8ff\ufffd]")
_SYMBOL = re.compile("[\uf000-\uf0ff]")  # Word's bullets.
_INVISIBLE = "\u200b\u202c\u202d\ufeff"

Direction = tuple[int, int]


class Box(NamedTuple):
    """In points, turned so that the page's text runs from left to right and top to bottom."""

    left: float
    top: float
    right: float
    bottom: float


class Glyph(NamedTuple):
    text: str
    box: Box
    size: float
    is_bold: bool
    is_sideways: bool
    order: int  # When it was drawn.


class Drawing(NamedTuple):
    box: Box
    glyphs: list[Glyph]
    rules: list[Box]


def drawings(
    path: Path, most_unpacked: int, on_page: Callable[[int, int], None]
) -> Iterator[Drawing]:
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    with path.open("rb") as file:
        pages = list(PDFPage.create_pages(PDFDocument(_Parser(file, path.name, most_unpacked))))
        for page in pages:  # Too much is refused before the slow part begins.
            for content in page.contents:
                stream_value(content).get_data()
        fonts = PDFResourceManager()
        for number, page in enumerate(pages, 1):
            recorder = _Recorder(fonts, path.name)
            PDFPageInterpreter(fonts, recorder).process_page(page)
            yield recorder.drawing()
            on_page(number, len(pages))


class _Parser(PDFParser):
    """pdfminer unpacks a stream however large it is, so each is measured first."""

    def __init__(self, file: BinaryIO, name: str, most_unpacked: int) -> None:
        super().__init__(file)
        self.name, self.most_unpacked, self.unpacked = name, most_unpacked, 0

    def push(self, *entries: Any) -> None:
        for position, value in entries:
            is_stream = isinstance(value, PDFStream)
            super().push((position, _MeasuredStream(value, self) if is_stream else value))

    def measure(self, packed: bytes) -> None:
        inflater = zlib.decompressobj()
        with suppress(zlib.error):  # pdfminer saves what it can.
            while chunk := inflater.decompress(packed, 4 * MB):
                self.unpacked += len(chunk)
                check_unpacked(self.name, self.unpacked, self.most_unpacked)
                packed = inflater.unconsumed_tail


class _MeasuredStream(PDFStream):
    def __init__(self, stream: PDFStream, parser: _Parser) -> None:
        super().__init__(stream.attrs, stream.rawdata or b"", stream.decipher)
        self.parser = parser

    def decode(self) -> None:
        data = self.rawdata or b""
        if self.decipher:
            data = self.decipher(self.objid or 0, self.genno or 0, data, self.attrs)
        for name, parameters in self.get_filters():
            if name in LITERALS_FLATE_DECODE:
                self.parser.measure(data)
            data = PDFStream({"Filter": name, "DecodeParms": parameters}, data).get_data()
        self.data, self.rawdata = data, None


class _Drawn(NamedTuple):
    character: LTChar
    font: PDFFont
    direction: Direction
    is_bold: bool


class _Recorder(PDFPageAggregator):
    """Notes the weight and direction of each glyph, which pdfminer's own layout leaves out."""

    def __init__(self, fonts: PDFResourceManager, name: str) -> None:
        super().__init__(fonts)
        self.name = name
        self.drawn: list[_Drawn] = []

    def handle_undefined_char(self, font: PDFFont, cid: int) -> str:
        return UNKNOWN

    def render_string(self, textstate: Any, seq: Any, ncs: Any, graphicstate: Any) -> None:
        before = len(self.cur_item)
        super().render_string(textstate, seq, ncs, graphicstate)
        font = textstate.font
        is_bold = textstate.render == _FILLED_AND_STROKED or _is_bold(font)
        for character in self.cur_item._objs[before:]:
            if isinstance(character, LTChar) and (direction := _direction(character, font)):
                self.drawn.append(_Drawn(character, font, direction, is_bold))
        if len(self.drawn) > MOST_GLYPHS:
            raise Refusal("{name} unpacks to too much, and was skipped.", name=self.name)

    def drawing(self) -> Drawing:
        page = self.get_result()
        directions = Counter(drawn.direction for drawn in self.drawn)
        usual = max(directions, key=lambda each: directions[each], default=(1, 0))
        unmapped = _unmapped_fonts(self.drawn)
        glyphs = []
        for order, (character, font, direction, is_bold) in enumerate(self.drawn):
            text = _SYMBOL.sub("•", character.get_text()).strip(_INVISIBLE)
            if font in unmapped or _NO_CHARACTER.search(text):
                text = UNKNOWN
            size = character.height if direction[0] else character.width
            box = _turned(character.bbox, usual)
            glyphs.append(
                Glyph(text, box, size, is_bold, is_sideways=direction != usual, order=order)
            )
        rules = [_turned(rule, usual) for rule in _rules(page)]
        return Drawing(box=_turned(page.bbox, usual), glyphs=_struck_once(glyphs), rules=rules)


def _struck_once(glyphs: list[Glyph]) -> list[Glyph]:
    """Some programs make bold by drawing a letter, a phrase or a whole line again, a hair aside."""
    kept: list[Glyph] = []
    places: dict[tuple[str, int, int], int] = {}  # Where in `kept`, by the nearest whole point.
    for glyph in glyphs:
        x, y = round(glyph.box.left), round(glyph.box.top)
        near = product([glyph.text], (x - 1, x, x + 1), (y - 1, y, y + 1))
        alike = (places[place] for place in near if place in places)
        first = next((at for at in alike if _covers(glyph, kept[at])), None)
        if first is None:
            places[glyph.text, x, y] = len(kept)
            kept.append(glyph)
        else:
            kept[first] = kept[first]._replace(is_bold=True)
    return kept


def _covers(glyph: Glyph, other: Glyph) -> bool:
    shift = max(abs(glyph.box.left - other.box.left), abs(glyph.box.top - other.box.top))
    return shift < glyph.size * 0.1 < other.box.right - other.box.left


def _is_bold(font: PDFFont) -> bool:
    weight = resolve1(font.descriptor.get("FontWeight"))
    return bool(_BOLD.search(str(font.fontname))) or (isinstance(weight, int) and weight >= 600)


def _direction(character: LTChar, font: PDFFont) -> Direction | None:
    """Which way the text runs. None is for a slant, which only a watermark has."""
    a, b, c, d, _, _ = character.matrix
    x, y = (-c, -d) if font.is_vertical() else (a, b)
    if abs(y) < abs(x) * 0.2:
        return (1, 0) if x > 0 else (-1, 0)
    if abs(x) < abs(y) * 0.2:
        return (0, 1) if y > 0 else (0, -1)
    return None


def _unmapped_fonts(drawn: list[_Drawn]) -> set[PDFFont]:
    """When much of a font has no character, the rest has the wrong one."""
    used = Counter(each.font for each in drawn)
    unknown = Counter(e.font for e in drawn if _NO_CHARACTER.search(e.character.get_text()))
    return {font for font, count in unknown.items() if count > max(used[font] * 0.3, 10)}


def _rules(container: Any) -> Iterator[tuple[float, float, float, float]]:
    """Stroked lines, and filled shapes as thin as a line. Shading is not a rule."""
    for shape in container:
        if isinstance(shape, LTFigure):
            yield from _rules(shape)
        elif isinstance(shape, LTCurve) and min(shape.width, shape.height) <= THICKEST_RULE:
            yield shape.bbox
        elif isinstance(shape, LTCurve) and shape.stroke:
            for (x0, y0), (x1, y1) in pairwise([*shape.pts, shape.pts[0]]):
                if min(abs(x1 - x0), abs(y1 - y0)) < 1:
                    yield x0, y0, x1, y1


def _turned(corners: tuple[float, float, float, float], direction: Direction) -> Box:
    x0, y0, x1, y1 = corners
    across, up = direction
    left, right = x0 * across + y0 * up, x1 * across + y1 * up
    top, bottom = x0 * up - y0 * across, x1 * up - y1 * across
    return Box(min(left, right), min(top, bottom), max(left, right), max(top, bottom))
