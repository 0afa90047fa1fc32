"""The names of weekdays and months in other languages. Ask only once English has failed, as
loading them takes a moment."""

import unicodedata
from collections import defaultdict
from functools import cache
from typing import Literal

Names = dict[str, int]  # Monday is 0, and January is 1.

_LANGUAGES = (
    *("cs", "da", "de", "de_AT", "el", "es", "fi", "fr", "hr", "hu", "id", "it", "ja"),
    *("ko", "ms", "nb", "nl", "pl", "pt", "ro", "ru", "sk", "sv", "tr", "uk"),
)


def bare(text: str) -> str:
    """Without accents, which exports often lose, or the "-feira" that Portuguese often drops."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    unaccented = "".join(each for each in letters if not unicodedata.combining(each))
    return unicodedata.normalize("NFC", unaccented).replace("-feira", "")


@cache
def by_language(of: Literal["days", "months"]) -> dict[str, Names]:
    found = {language: _names(language, of) for language in _LANGUAGES}
    if of == "months":
        found["de"]["mrz"] = 3  # As Excel writes it.
    return found


def _names(language: str, of: str) -> Names:
    from babel import Locale

    listed: Names = {}
    cut_short = defaultdict(set)
    for widths in getattr(Locale.parse(language), of).values():
        for width in widths.keys() - {"narrow"}:
            for number, written in widths[width].items():
                name = bare(written).rstrip(".")
                listed[name] = number
                for size in range(3, len(name)):
                    cut_short[name[:size]].add(number)
    return {name: min(fits) for name, fits in cut_short.items() if len(fits) == 1} | listed
