"""Any language, by its tag ("de") and by its names."""

from babel import Locale

from data.language.words import Language, Refusal, is_japanese


def names_of(tag: str) -> dict[Language, str]:
    code = tag.replace("-", "_")
    english, chinese = Locale("en").languages, Locale.parse("zh_TW").languages
    return {"en": english.get(code, tag), "zh-TW": chinese.get(code, tag)}


def named(name: str) -> str:
    """From its tag, or its name in English or Chinese."""
    wanted = name.casefold().replace("語", "文")
    for code in map(str, Locale("en").languages):
        names = (each.casefold().replace("語", "文") for each in names_of(code).values())
        if len(code) == 2 and (wanted == code or wanted in names):
            return "zh-TW" if code == "zh" else code
    raise Refusal("Please name one language, such as German.")


def guessed(words: str) -> str | None:
    """Often wrong for a sentence or two, so it is for when nothing better is known."""
    import chardet

    return "ja" if is_japanese(words) else chardet.detect(words.encode())["language"]
