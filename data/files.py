"""Guards on the files that people hand in."""

import codecs
import zipfile
from pathlib import Path

from data.words import Refusal

MB = 1_000_000
ENCODINGS = ["utf_8", "utf_16", "cp950", "gb18030", "cp1252"]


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


def read_text(path: Path, encoding: str | None = None) -> tuple[str, str]:
    """A file's text, and the encoding that it was read in."""
    from charset_normalizer import from_bytes

    try:
        encodings = [codecs.lookup(encoding).name] if encoding else ENCODINGS
    except LookupError:
        raise Refusal('There is no encoding "{name}".', name=encoding) from None
    found = from_bytes(path.read_bytes(), cp_isolation=encodings, threshold=1.0).best()
    if found is None or "\0" in str(found):
        raise Refusal(
            "{name} is not text in a known encoding. Save it as UTF-8, or give --encoding.",
            name=path.name,
        )
    return str(found).removeprefix("\ufeff"), found.encoding
