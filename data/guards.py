"""Guards on the files that people hand in."""

import zipfile
from contextlib import suppress
from pathlib import Path

from data.language.words import Refusal

MB = 1_000_000
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
ENCODINGS += ["cp950", "gb18030", "cp1252"]


def check_size(path: Path, most: int, most_unpacked: int) -> None:
    if not path.is_file():
        raise Refusal("There is no file {name}. Check the path.", name=path)
    check_length(path.name, path.stat().st_size, most)
    try:
        # zipfile never unpacks more than an entry declares, so the declared sizes are enough.
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
    except zipfile.BadZipFile:
        return
    check_unpacked(path.name, unpacked, most_unpacked)


def check_length(name: str, size: int, most: int) -> None:
    if size > most:
        raise Refusal("{name} is over {n} MB. Split it and try again.", name=name, n=most // MB)


def check_unpacked(name: str, size: int, most: int) -> None:
    if size > most:
        raise Refusal(
            "{name} unpacks to over {n} MB. Split it and try again.", name=name, n=most // MB
        )


def too_big(name: str) -> Refusal:
    return Refusal(
        "{name} takes too much memory to read, so nothing was imported. "
        "Split it, or copy what is needed into a new file.",
        name=name,
    )


def read_text(path: Path, encoding: str | None = None) -> tuple[str, str]:
    """A file's text, and the encoding that it was read in."""
    from chardet import detect

    content = path.read_bytes()
    if not encoding:
        # chardet finds Big5 in a staff list that is mostly ASCII; charset-normalizer misreads it.
        found = detect(
            content, max_bytes=len(content) + 1, include_encodings=ENCODINGS, compat_names=False
        )
        encoding = (found["encoding"] or "").replace(
            "big5hkscs", "cp950"
        )  # Big5 as Windows has it.
    with suppress(LookupError, ValueError):
        if "\0" not in (text := content.decode(encoding)):
            return text.removeprefix("\ufeff"), encoding
    raise Refusal(
        "{name} is not text that I can read. Save it as an Excel or Word file.", name=path.name
    )
