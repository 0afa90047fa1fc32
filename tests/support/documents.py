"""The smallest real PDF, Word and OpenDocument files."""

import io
import zipfile
import zlib

_WORD = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:v="urn:schemas-microsoft-com:vml"'
)
_CHINESE_FONT = (
    "<</Subtype/Type0/BaseFont/MSung-Light/Encoding/{}/DescendantFonts[<</Subtype/CIDFontType0"
    "/BaseFont/MSung-Light/FontDescriptor<</FontBBox[0 0 1000 1000]>>"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering({})>>>>]>>"
)
_FONTS = (
    "/plain<</Subtype/Type1/BaseFont/Helvetica>>/bold<</Subtype/Type1/BaseFont/Helvetica-Bold>>"
    f"/chinese{_CHINESE_FONT.format('UniCNS-UTF16-H', 'CNS1')}"
    f"/unmapped{_CHINESE_FONT.format('Identity-H', 'Identity')}"
)


def text(words, x, y, *, size=10, bold=False, font=None, turn="1 0 0 1"):
    """Words drawn at a place, in points from the top left of an A4 page."""
    font = font or ("chinese" if not words.isascii() else "bold" if bold else "plain")
    encoded = words.encode("ascii" if font in ("plain", "bold") else "utf-16-be").hex()
    mode = 2 if bold and font == "chinese" else 0
    return f"BT /{font} {size} Tf {mode} Tr {turn} {x} {842 - y} Tm <{encoded}> Tj ET\n"


def lines(*each, x=50, y=130):
    """Lines under each other. "# " is larger type, "* " is bold, and "|" moves on 100 points."""
    return "".join(
        text(
            cell,
            x + 100 * column,
            y + 14 * n,
            size=13 if line.startswith("# ") else 10,
            bold=line.startswith("* "),
        )
        for n, line in enumerate(each)
        for column, cell in enumerate(line.removeprefix("# ").removeprefix("* ").split("|"))
        if cell
    )


def rule(x0, y0, x1, y1):
    return f"{x0} {842 - y0} m {x1} {842 - y1} l S\n"


def pdf(*pages, locked=False):
    """Each page is what `text`, `lines` and `rule` draw, or a list of lines."""
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 595 842]"
        f"/Resources<</Font<<{_FONTS}>>>>>>".encode(),
    ]
    for page in pages:
        packed = zlib.compress((page if isinstance(page, str) else lines(*page)).encode(), 1)
        objects.append(b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % (len(objects) + 2))
        objects.append(
            b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(packed), packed)
        )
    file, places = b"%PDF-1.4\n", b""
    for number, content in enumerate(objects, 1):
        places += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    key = "00" * 32
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/ID[<00><00>]"
    size = len(objects) + 1
    end = (
        f"xref\n0 {size}\n0000000000 65535 f \n{places.decode()}trailer\n"
        f"<</Size {size}/Root 1 0 R{lock if locked else ''}>>\nstartxref\n{len(file)}\n%%EOF\n"
    )
    return file + end.encode()


def paragraph(words, *, style=None, numbered=None, bold=False):
    """A Word paragraph. `numbered` is its list's ID and its depth there."""
    settings = f'<w:pStyle w:val="{style}"/>' if style else ""
    if numbered:
        list_id, depth = numbered
        settings += f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    weight = "<w:rPr><w:b/></w:rPr>" if bold else ""
    words = words.replace("\t", "</w:t><w:tab/><w:t>")
    return f"<w:p><w:pPr>{settings}</w:pPr><w:r>{weight}<w:t>{words}</w:t></w:r></w:p>"


def docx(*blocks, numbering="", styles="", **other_parts):
    """Each block is words, a "# heading", a `paragraph`, or a table as a list of rows."""

    def xml(block):
        if not isinstance(block, str):
            cells = ("".join(f"<w:tc>{xml(cell)}</w:tc>" for cell in row) for row in block)
            return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"
        if block.startswith("# "):
            return paragraph(block[2:], style="Heading1")
        return block if block.startswith("<w:") else paragraph(block)

    body = f"<w:body>{''.join(map(xml, blocks))}</w:body>"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        parts = {"document": body, "numbering": numbering, "styles": styles, **other_parts}
        for part, content in parts.items():
            archive.writestr(f"word/{part}.xml", f"<w:{part} {_WORD}>{content}</w:{part}>")
    return file.getvalue()


def ods(rows, *, each_cell=1, each_row=1):
    """A spreadsheet, with each cell and row repeated that many times."""
    cell = (
        f'<table:table-cell table:number-columns-repeated="{each_cell}" office:value-type="string">'
        "<text:p>{}</text:p></table:table-cell>"
    )
    row = f'<table:table-row table:number-rows-repeated="{each_row}">{{}}</table:table-row>'
    table = "".join(row.format("".join(map(cell.format, each))) for each in rows)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Staff">{table}</table:table>')
    return file.getvalue()
