"""Corrections to what was imported must reach the right offices on the right day."""

from datetime import date

import pytest

from data.language.words import Refusal

JANUARY, APRIL = date(2027, 1, 1), date(2027, 4, 1)


def told(company, office="taipei", on="2027-02-01"):
    company.on(on)
    return sorted(passage.text for passage in company.search("meals", office))


def test_an_edit_after_a_dated_edition_has_begun_is_served(company, load):
    load({"a.md": "Meals 300."})
    load({"a.md": "Meals 400."}, starts=JANUARY)
    assert told(company) == ["Meals 400."]

    load({"a.md": "Meals 450."})

    assert told(company) == ["Meals 450."]


def test_a_start_date_can_be_corrected(company, load):
    load({"a.md": "Meals 300."})
    load({"a.md": "Meals 400."}, starts=JANUARY)

    load({"a.md": "Meals 410."}, starts=APRIL)

    assert (told(company), told(company, on=APRIL)) == (["Meals 300."], ["Meals 410."])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("rules_v1.0", "rules_v1.1"),
        ("規章v1", "規章v2"),
        ("payFY26", "payFY27"),
        ("規則1140101", "規則1150101"),
    ],
)
def test_editions_are_known_by_their_names(company, load, old, new):
    load({f"{old}.md": "Meals 300."}, offices=("taipei", "london"))

    load({f"{new}.md": "Meals 400."}, "next", offices=("taipei",), starts=JANUARY)

    assert (told(company), told(company, "london")) == (["Meals 400."], ["Meals 300."])


def test_a_document_can_be_narrowed_and_is_not_widened_by_accident(company, load, tmp_path):
    load({"a.md": "Meals 300."})
    company.load_handbook(tmp_path / "docs" / "a.md", offices=("taipei",))
    assert (told(company), told(company, "london")) == (["Meals 300."], [])

    assert "Applies to: Taipei" in load({"a.md": "Meals 350."})

    assert (told(company), told(company, "london")) == (["Meals 350."], [])


@pytest.mark.parametrize(
    "front", ["title: A: b\noffices:\n  - taipei", "office:taipei", "office：台北"]
)
def test_front_matter_that_is_not_quite_yaml_keeps_its_scope(company, load, front):
    preview = load({"a.md": f"---\n{front}\n---\nMeals 300."})

    assert "Applies to: Taipei" in preview
    assert (told(company), told(company, "london")) == (["Meals 300."], [])


def test_one_import_does_not_take_away_unrelated_rules(company, load):
    load({"index.md": "# Travel\nMeals 300."})
    load({"index.md": "# Parties\nMeals free."}, "other")
    assert told(company) == ["Meals 300.", "Meals free."]

    with pytest.raises(Refusal, match="more offices"):
        load({"new.md": "Meals 1."}, "new", offices=("taipei",), replaces=("index.md",))


def test_text_that_stays_in_force_is_named(load):
    load({"a.md": "Meals 300.", "b.md": "Taxis 20."})

    assert "stays in force: b.md" in load({"a.md": "Meals 300.", "b.md": ""})
    assert "stays in force: b.md" in load({"a.md": "Meals 400."}, "next", starts=JANUARY)


def test_a_page_that_next_years_edition_repeats_stays_in_force_until_then(company, load):
    load({"a.md": "Meals 300."}, starts=date(2026, 1, 1))

    load({"a.md": "Meals 300."}, starts=JANUARY)

    assert (told(company, on="2026-12-31"), told(company)) == (["Meals 300."], ["Meals 300."])
