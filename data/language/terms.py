"""Text as search terms: stemmed words, and Chinese as single characters and pairs."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from data.language.words import HAN

Phrase = tuple[str, ...]
Concept = tuple[Phrase, ...]  # Ways to say one thing.

_RUN = re.compile(f"[{HAN}]+|[^\\W_{HAN}]+")
_HAN = re.compile(f"[{HAN}]")

# Fonts draw a radical and its character with one glyph, and a PDF may name the radical. These are
# the ones that Unicode's own normalisation leaves, or turns into a form that nobody types.
_LOOK_ALIKES = """
⺁厂 ⺇几 ⺊卜 ⺌小 ⺎兀 ⺏尣 ⺐尢 ⺒巳 ⺓幺 ⺕彐 ⺛旡 ⺜日 ⺝月 ⺞歺 ⺟母 ⺠民 ⺩王
⺫目 ⺬示 ⺮竹 ⺯糹 ⺶羊 ⺻聿 ⺼肉 ⺽臼 ⻁虎 ⻃覀 ⻄西 ⻅见 ⻆角 ⻇角 ⻉贝 ⻊足 ⻋车
⻑長 ⻒镸 ⻓长 ⻔门 ⻗雨 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻡首 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟
⻧卤 ⻨麦 ⻩黄 ⻪黾 ⻫斉 ⻬齐 ⻭歯 ⻮齿 ⻯竜 ⻰龙 ⻱龜 ⻲亀 ⻳龟 ⾭青
"""
_CHARACTERS = {pair[0]: pair[1] for pair in _LOOK_ALIKES.split()}
_RADICAL = re.compile("[\u2e80-\u2fdf\uf900-\ufaff]")

# Words that make a sentence a question without saying what it is about.
_FILLER = """
a about am an and any anyone are as at be been being but by can cant could d did do does doesnt
doing dont for from get gets getting got had has have having he her here him his how i id if im in
into is isnt it its ive just ll m me mine much my need of ok okay on or our please re s she should
so some t tell than that the their them then there these they this those to u us ve want was we
were what whats when where which who whom why will with would you your many hi hello hey thanks
"""
_CHINESE_FILLER = re.compile(
    "请问|可不可以|可以|什么|怎么办|怎么|怎样|如何|是不是|有没有|要不要|能不能|多少|我们|你好|谢谢|[我你的了吗呢啊吧喔呀]"
)


def is_chinese(term: str) -> bool:
    return bool(_HAN.match(term))


def terms(text: str) -> list[str]:
    """Stems and pairs of characters, in order, so that a phrase is a run of them."""
    return [term for run in _RUN.findall(normal(text)) for term in _terms_of(run)]


def characters(text: str) -> list[str]:
    return _HAN.findall(normal(text))


def topic_words(question: str) -> list[str]:
    """A question's words and runs of Chinese, without those that every question has."""
    runs = _RUN.findall(_CHINESE_FILLER.sub(" ", normal(question)))
    return [run for run in runs if run not in _FILLER.split()]


def without_radicals(text: str) -> str:
    """With each radical as the character that it looks like: ⺠ as 民."""
    return _RADICAL.sub(
        lambda found: _CHARACTERS.get(found[0]) or unicodedata.normalize("NFKC", found[0]), text
    )


def normal(text: str) -> str:
    text = unicodedata.normalize("NFKC", without_radicals(text)).casefold()
    text = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFD", text))
    text = unicodedata.normalize("NFC", text)
    if not _HAN.search(text):
        return text
    # Simplified Chinese writes 着 for most uses of 著, but OpenCC leaves both as they are.
    return str(_simplifier().convert(text.replace("\0", " "))).replace("着", "著")


def concepts_in(words: list[str], extra: tuple[tuple[str, ...], ...] = ()) -> dict[Concept, Phrase]:
    """The glossary's concepts that a run of terms mentions, each with the phrase that did.

    A phrase inside a longer one does not count: "sick leave" is not also about "leave".
    """
    glossary = _glossary(extra)
    found: dict[Concept, Phrase] = {}
    covered = 0
    for start in range(len(words)):
        for end in range(min(start + 8, len(words)), max(start, covered), -1):
            if concepts := glossary.get(phrase := tuple(words[start:end])):
                found.update(dict.fromkeys(concepts, phrase))
                covered = end
                break
    return found


def synonyms(name: str) -> list[str]:
    """The glossary's ways to say a name, as they are written there."""
    wanted = name.casefold()
    return [way for group in _groups() if wanted in map(str.casefold, group) for way in group]


def _terms_of(run: str) -> Iterator[str]:
    if is_chinese(run):
        yield from (run[i : i + 2] for i in range(max(len(run) - 1, 1)))
    else:
        yield _stem(run)


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    from snowballstemmer.english_stemmer import EnglishStemmer

    return str(EnglishStemmer().stemWord(word[:60]))  # A stemmer has state: one for each call.


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


@cache
def _groups() -> list[list[str]]:
    lines = (files("data.language") / "glossary.txt").read_text(encoding="utf-8").splitlines()
    groups = [line.split(",") for line in lines if line and not line.startswith("#")]
    return [[name.strip() for name in group] for group in groups]


@lru_cache(maxsize=2)
def _glossary(extra: tuple[tuple[str, ...], ...]) -> dict[Phrase, list[Concept]]:
    glossary: dict[Phrase, list[Concept]] = {}
    for group in (*_groups(), *extra):
        concept = tuple(dict.fromkeys(phrase for name in group if (phrase := tuple(terms(name)))))
        for phrase in concept:
            glossary.setdefault(phrase, []).append(concept)
    return glossary
