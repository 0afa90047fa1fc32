"""A saved answer ends on its date, and HR is asked about it when its subject changes."""

from datetime import date

import pytest

from bot.jobs.saved_answers import compare_saved_answers
from data.language.words import Refusal
from tests.support.company import told
from tests.support.jobs import load_page, needs, run_job

PAGE = """# Rules

## Parking

The car park has 5 spaces. Ask reception for a pass.

## Laptops

Laptops are replaced every 4 years.
"""
PARKING = {"question": "Can I use the car park?", "answer": "Yes, with a pass.", "office": "london"}


@pytest.fixture
def saved(company):
    load_page(company, PAGE)
    answer_id = company.act("hr", "answer_write", **PARKING).notices[0].subjects[0].id
    assert asked(company) == []
    return answer_id


def asked(company):
    return told(run_job(compare_saved_answers, company))


def test_an_ended_answer_leaves_search_and_the_prompt(sample, asker, claude):
    change = sample.act("E011", "answer_write", **PARKING, last_day="2026-06-16")
    answer_id, ask = change.notices[0].subjects[0].id, asker()

    for day, is_given in (("2026-06-16", True), ("2026-06-17", False)):
        sample.on(day)
        claude.requests.clear()
        ask("car park?", "E009")
        assert ("with a pass" in claude.heard) == is_given
        assert any("a pass" in x.text for x in sample.search("car park", "london")) == is_given

    assert "Ended on" in sample.card("E011", answer_id, "saved_answer")[0]
    with pytest.raises(Refusal, match="day to come"):
        sample.act("E011", "answer_edit", answer_id, **PARKING, last_day="2026-06-16")
    sample.act("E011", "answer_edit", answer_id, **PARKING)
    assert "a pass" in sample.search("car park", "london")[0].text


def test_hr_is_asked_once_and_says_that_it_still_holds(company, saved):
    load_page(company, PAGE.replace("5 spaces", "2 spaces"))
    assert asked(company) == ["hr", "hr2"]
    load_page(company, PAGE.replace("5 spaces", "no spaces"))
    assert asked(company) == []
    text, _ = company.card("hr", saved, "saved_answer")
    assert "Rules › Parking" in text and "no spaces" in text
    assert "still hold?" in needs(company, "hr2")

    company.act("hr", "answer_confirm", saved)

    assert asked(company) == [] and "still hold?" not in needs(company, "hr2")
    load_page(company, PAGE)
    assert asked(company) == ["hr", "hr2"]


@pytest.mark.parametrize(
    ("text", "name", "offices", "is_asked"),
    [
        ("# Rules\n\n## Laptops\n\nEvery 4 years.", "rules.md", (), True),
        ("# Car park\n\nThe car park is shut, and no pass works.", "new.md", (), True),
        ("# Car park\n\nThe car park is shut, and no pass works.", "new.md", ("taipei",), False),
        ("# Dogs\n\nDogs are welcome on Fridays.", "new.md", (), False),
        (PAGE.replace("4 years", "3 years"), "rules.md", (), False),
        (PAGE.replace("# Rules", "# Rules 2027").replace(". Ask", ".\nAsk"), "rules.md", (), False),
    ],
)
def test_only_a_change_on_its_subject_asks(company, saved, text, name, offices, is_asked):
    load_page(company, text, name, offices=offices)

    assert bool(asked(company)) == is_asked


def test_a_new_edition_asks_on_its_first_day_unless_the_answer_has_ended(company, saved):
    company.act("hr", "answer_write", **PARKING, last_day="2026-06-30")
    asked(company)
    load_page(company, PAGE.replace("5", "2"), "rules-2027.md", starts=date(2027, 1, 1))
    assert asked(company) == []

    company.on("2027-01-01")

    [to_hr, _] = run_job(compare_saved_answers, company).notices
    assert [each.id for each in to_hr.subjects] == [saved]


def test_an_edit_or_the_old_words_coming_back_ends_the_doubt(company, saved):
    for settle in (
        lambda: load_page(company, PAGE),
        lambda: company.act("hr", "answer_edit", saved, **PARKING),
    ):
        load_page(company, PAGE.replace("5 spaces", "2 spaces"))
        assert asked(company)
        settle()
        assert asked(company) == [] and "still hold?" not in needs(company, "hr")
