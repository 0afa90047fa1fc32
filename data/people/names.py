"""Whether two ways of writing a name are the same name.

They are, whatever their case, width, punctuation or order of words, with or without accents, and
in traditional or simplified characters. Names that are only alike are for HR to settle.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache

from data.language.terms import normal
from data.language.words import HAN, Refusal

_HAN = re.compile(f"[{HAN}]")
_ACCENT = re.compile("[\u0300-\u036f]")
_HYPHEN = re.compile("[-\u2010\u2011\uff0d]")
_CHOICE_OF_GLYPH = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Unicode does not count a stroke as an accent, but systems that drop accents drop it too.
_STROKES = str.maketrans({"đ": "d\u0335", "ł": "l\u0337", "ø": "o\u0338"})


def same(one: str, other: str) -> bool:
    """Thuy may be Thúy or Thủy, but those two are different names. Nuñez may be Núñez."""
    if one == other:
        return True
    if _spellings(one).isdisjoint(_spellings(other)):
        return False
    ours, theirs = _accents(one), _accents(other)
    return all(ours[x] <= theirs[x] or theirs[x] <= ours[x] for x in ours.keys() & theirs.keys())


def one_is_longer(one: str, other: str) -> bool:
    """Whether one only adds words to the other, such as a title or a middle name."""
    ours, theirs = set(_words(one)), set(_words(other))
    return ours < theirs or theirs < ours


def share_a_word(one: str, other: str) -> bool:
    return not set(_words(one)).isdisjoint(_words(other))


def plainly_another(name: str, theirs: str) -> bool:
    """Not a nickname, a married name, a slip, or their name in another script."""
    words, their_words = _words(name), _words(theirs)
    chinese, their_chinese = (set(_HAN.findall("".join(x))) for x in (words, their_words))
    if chinese or their_chinese:
        return len(chinese) > 1 and len(their_chinese) > 1 and not chinese & their_chinese
    return len(words) > 1 and not {x[:3] for x in words} & {x[:3] for x in their_words}


def joined(first: str, last: str) -> str:
    is_chinese = re.fullmatch(f"[{HAN}]+", last + first)
    return last + first if is_chinese else f"{first} {last}".strip()


@lru_cache(maxsize=20_000)
def spelling(word: str) -> str:
    """One word or Chinese character, as it is compared."""
    return "".join(_words(word))


class Names:
    """Who has each name."""

    def __init__(self, by_id: Mapping[str, str]) -> None:
        self._by_id = by_id
        self._by_key: dict[str, list[str]] = defaultdict(list)
        for employee_id, name in by_id.items():
            for key in _keys(name):
                self._by_key[key].append(employee_id)

    def alike(self, name: str) -> list[str]:
        """Its holders, and those whose names differ from it only by accents or spaces."""
        found = (who for key in sorted(_keys(name)) for who in self._by_key.get(key, ()))
        return list(dict.fromkeys(found))

    def holders(self, name: str) -> list[str]:
        return [who for who in self.alike(name) if same(name, self._by_id[who])]

    def only_holder(self, name: str) -> str | None:
        """None if it is nobody's name. One that fits several people equally is refused."""
        holders = self.holders(name)
        if len(holders) > 1:
            words = sorted(_words(name))
            holders = [x for x in holders if sorted(_words(self._by_id[x])) == words] or holders
        if accents := _accents(name):  # Having none says nothing, since many systems drop them.
            holders = [x for x in holders if _accents(self._by_id[x]) == accents] or holders
        if len(holders) > 1:
            raise Refusal(
                '"{name}" is the name of more than one person ({ids}). Give their ID or email.',
                name=name,
                ids=holders[:5],
            )
        return holders[0] if holders else None


def _words(name: str) -> list[str]:
    """A Chinese name is one word, however spaced: order matters, and a surname proves little."""
    if name.isascii():
        return re.findall("[a-z0-9]+", name.lower().replace("'", ""))
    text = normal(_CHOICE_OF_GLYPH.sub("", name).casefold().translate(_STROKES))
    # Not `\w`, which leaves out the vowels of Thai and Hindi.
    rest = (x if unicodedata.category(x)[0] in "LMN" else " " for x in _HAN.sub(" ", text))
    return [*"".join(rest).split(), *"".join(_HAN.findall(text)).split()]


def _spellings(name: str) -> set[str]:
    """Its words in a fixed order. Mei-Ling is both Mei Ling and Meiling."""
    return {" ".join(sorted(_words(each))) for each in {name, _HYPHEN.sub("", name)}} - {""}


def _keys(name: str) -> set[str]:
    return (_spellings(name) | {"".join(_words(name))}) - {""}


def _accents(name: str) -> dict[str, Counter[str]]:
    """Those of each word that has any, on whichever letter: Thuý is Thúy."""
    found: dict[str, Counter[str]] = {}
    text = unicodedata.normalize("NFKD", name.casefold().translate(_STROKES))
    for word in re.findall("[\\w\u0300-\u036f]+", text):
        if accents := _ACCENT.findall(word):
            found.setdefault(_ACCENT.sub("", word), Counter()).update(accents)
    return found
