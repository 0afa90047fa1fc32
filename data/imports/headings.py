"""The headings that documents were read with, so that HR can see a bad reading."""

from collections.abc import Iterator

from data.documents.passages import Piece, clipped
from data.imports.editions import Documents
from data.language.words import Text, listed

MOST_HEADINGS, MOST_DOCUMENTS, MOST_ON_A_LINE = 20, 6, 4


def read_back(documents: Documents) -> Iterator[Text]:
    outlines = {each: paths for each, pieces in documents.items() if (paths := _outline(pieces))}
    if len(outlines) == 1:
        [(document, paths)] = outlines.items()
        if len(paths) > MOST_HEADINGS:
            paths = [path for path in paths if len(path) == 1]
        title = clipped(document.title)
        yield Text('Check the main headings that I found in "{title}":', title=title)
        lines = [Text("◦ {line}", line=p[1]) if p[1:] else _bullet(p[0]) for p in paths]
        yield from _first(lines, MOST_HEADINGS)
    elif outlines:
        # A PDF's headings, and often a Word file's, are guessed, so those are the ones to check.
        order = sorted(outlines, key=lambda d: not d.source.lower().endswith((".pdf", ".docx")))
        yield Text("Check the main headings that I found:")
        yield from _first([_in_one_line(d.source, outlines[d]) for d in order], MOST_DOCUMENTS)
    if without := [document.source for document in documents if document not in outlines]:
        yield Text(
            "I found no section headings in {names}, so answers will cite only the title.",
            names=listed(without, MOST_DOCUMENTS),
        )


def _outline(pieces: list[Piece]) -> list[tuple[str, ...]]:
    """The two outermost levels, in order."""
    paths = (piece.headings[:depth] for piece in pieces if piece.headings for depth in (1, 2))
    return [tuple(map(clipped, path)) for path in dict.fromkeys(paths)]


def _in_one_line(source: str, paths: list[tuple[str, ...]]) -> Text:
    tops = listed([top for top, *under in paths if not under], MOST_ON_A_LINE)
    return _bullet(Text("{where}: {why}", where=source, why=tops))


def _bullet(line: object) -> Text:
    return Text("• {line}", line=line)


def _first(lines: list[Text], most: int) -> Iterator[Text]:
    yield from lines[:most]
    if len(lines) > most:
        yield Text("…and {n} more.", n=len(lines) - most)
