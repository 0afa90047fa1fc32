import string
from pathlib import Path

from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[3]


def test_every_sentence_has_its_chinese_with_the_same_blanks():
    def blanks(text):
        return {name for _, name, _, _ in string.Formatter().parse(text) if name}

    keywords = dict.fromkeys(["Text", "Refusal", "Ambiguous", "Word"])
    used = {
        found[2]
        for package in ("bot", "tools", "data")
        for found in extract_from_dir(ROOT / package, keywords=keywords)
    }
    entries = []
    for path in (ROOT / "data/language/zh_TW").glob("*.po"):
        with path.open("rb") as file:
            entries += [entry for entry in read_po(file) if entry.id and entry.string]
    catalogue = {entry.id: entry.string for entry in entries}

    assert sorted(entry.id for entry in entries) == sorted(catalogue), "translated twice"
    assert used == set(catalogue)
    assert [english for english in used if blanks(english) != blanks(catalogue[english])] == []
