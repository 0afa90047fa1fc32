"""The tool whose example phrases are most like a question."""

from collections.abc import Sequence
from functools import cache

from data.language.terms import characters, concepts_in, is_chinese, terms, topic_words
from tools.registry import Tool


def nearest(question: str, tools: Sequence[Tool]) -> tuple[Tool | None, float]:
    """The tool, and how alike its best example is, from 0 to 1."""
    asked = _features(question)
    size = sum(asked.values())
    best, most = None, 0.0
    for tool in tools:
        for example in tool.examples:
            known, known_size = _example(example)
            if shared := asked.keys() & known:
                likeness = 2 * sum(asked[feature] for feature in shared) / (size + known_size)
                if likeness > most:
                    best, most = tool, likeness
    return best, most


@cache
def _example(example: str) -> tuple[frozenset[object], float]:
    features = _features(example)
    return frozenset(features), sum(features.values())


def _features(text: str) -> dict[object, float]:
    """Glossary concepts count most, other words less, and the words of any question least."""
    words = terms(text)
    concepts = concepts_in(words)
    in_concepts = {term for phrase in concepts.values() for term in phrase}
    in_concepts.update(characters(" ".join(in_concepts)))
    topic = " ".join(topic_words(text))
    topical = {*terms(topic), *characters(topic)}
    features: dict[object, float] = dict.fromkeys(concepts, 1.5)
    for term in (*(word for word in words if not is_chinese(word)), *characters(text)):
        if term in in_concepts:
            continue
        if term not in topical:
            features[term] = 0.3
        else:
            features[term] = 0.6 if is_chinese(term) else 1
    return features
