import json

import pytest

from bot.settings import Settings
from data.handbook.semantic import load

pytestmark = pytest.mark.semantic


def test_meaning_finds_what_shares_no_word_and_keeps_to_the_office(sample, hrbot):
    def titles(question, office, **settings):
        found = json.loads(
            hrbot("search", "--json", "--limit", "2", "--office", office, question, **settings).out
        )
        return " ".join(passage["title"] for passage in found)

    assert "Typhoons" not in titles("hurricane shutdown", "taipei")
    assert "Typhoons" in titles("hurricane shutdown", "taipei", hrbot_semantic=True)
    assert "Typhoons" not in titles("hurricane shutdown", "london", hrbot_semantic=True)


def test_vectors_are_kept_by_content(sample, tmp_path):
    semantic_index = load(Settings().hrbot_semantic_model)
    count = semantic_index.catch_up(sample.home)
    page = tmp_path / "pets.md"

    for text, new in (("# A\nDogs.\n# B\nCats.", 2), ("# A\nDogs.\n# B\nFish.", 1)):
        page.write_text(text)
        sample.load_handbook(page)
        assert semantic_index.catch_up(sample.home) == new
    assert sample.sql("SELECT count(*) FROM vectors") == [(count + 2,)]
