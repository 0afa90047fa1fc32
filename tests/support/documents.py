"""The smallest real PDF and Word files."""

import io
import zipfile

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def _names(**entries):
    return DictionaryObject(
        {
            NameObject(f"/{k}"): NameObject(f"/{v}") if isinstance(v, str) else v
            for k, v in entries.items()
        }
    )


def pdf(*pages, password=None):
    """Each page is a list of lines. One that starts with "# " is set in larger type."""
    writer = PdfWriter()
    font = _names(Type="Font", Subtype="Type0", BaseFont="MSung-Light", Encoding="UniCNS-UTF16-H")
    for lines in pages:
        page = writer.add_blank_page(595, 842)
        page[NameObject("/Resources")] = _names(Font=_names(F1=font))
        stream = DecodedStreamObject()
        stream.set_data(
            "".join(
                f"BT /F1 {16 if line[:2] == '# ' else 10} Tf 50 {800 - 20 * n} Td "
                f"<{line.removeprefix('# ').encode('utf-16-be').hex()}> Tj ET\n"
                for n, line in enumerate(lines)
            ).encode()
        )
        page.replace_contents(stream)
    if password:
        writer.encrypt(password)
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()


def docx(*blocks):
    """Each block is a paragraph, a "# heading", or a table as a list of rows."""

    def paragraph(text):
        style = '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>' * text.startswith("# ")
        return f"<w:p>{style}<w:r><w:t>{text.removeprefix('# ')}</w:t></w:r></w:p>"

    def table(rows):
        cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
        return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"

    body = "".join(paragraph(block) if isinstance(block, str) else table(block) for block in blocks)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(
            "word/document.xml",
            f'<w:document xmlns:w="{_WORD}"><w:body>{body}</w:body></w:document>',
        )
    return file.getvalue()
