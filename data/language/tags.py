"""Any language, by its tag ("de") and by its names."""

from functools import cache
from typing import Any

from babel import Locale

from data.language.words import Language, Refusal


def names_of(tag: str) -> dict[Language, str]:
    code = tag.replace("-", "_")
    english, chinese = Locale("en").languages, Locale.parse("zh_TW").languages
    return {"en": english.get(code, tag), "zh-TW": chinese.get(code, tag)}


def named(name: str) -> str:
    """From its tag, or its name in English or Chinese."""
    wanted = name.casefold().replace("語", "文")
    for tag in map(str, Locale("en").languages):
        names = [tag, *names_of(tag).values()]
        if "_" not in tag and wanted in (each.casefold().replace("語", "文") for each in names):
            return "zh-TW" if tag == "zh" else tag
    raise Refusal("Please give the language's name in English, with no country, such as German.")


def guessed(words: str) -> str | None:
    """The tag of the language that a sentence or two seem to be in."""
    from langdetect import LangDetectException

    detector = _detectors().create()
    detector.append(words)
    try:
        return str(detector.detect())
    except LangDetectException:  # It has no letters.
        return None


@cache
def _detectors() -> Any:
    """They take 60 MB, so they are loaded only when needed."""
    from langdetect.detector_factory import PROFILES_DIRECTORY, DetectorFactory

    factory = DetectorFactory()
    factory.load_profile(PROFILES_DIRECTORY)
    factory.set_seed(0)
    return factory
