import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.answering.numbers import in_a_source, in_digits


def unsourced(answer, source):
    return [number.written for number in in_digits(answer) if not number.is_in(in_a_source(source))]


@pytest.mark.parametrize(
    ("answer", "source"),
    [
        ("You have **9.0** days.", '{"remaining": 9}'),
        ("還剩５天", '{"remaining": 5}'),
        ("Noch 14,5 Tage", '{"remaining": 14.5}'),
        ("28 days", "Staff have twenty-eight working days."),
        ("婚假 8 天", "婚假八日，工資照給"),
        ("每年 1200 美元", "a budget of USD 1,200"),
        ("1.200 USD", "a budget of USD 1,200"),
        ("1 200 USD", "a budget of USD 1,200"),
        ("年間１，２００米ドル", "USD 1,200"),
        ("7.875 days", '{"remaining": 7.875}'),
        ("1.250,50 €", "1,250.50"),
        ("NT$30,000", "補助三萬元"),
        ("6%", "提繳百分之六"),
        ("加給 1/3", "按時薪加給三分之一"),
        ("am 25. Dezember", '{"date": "2026-12-25"}'),
        ("1. Ask your manager.\n2. Fill in form W-4.", ""),
    ],
)
def test_a_number_is_found_however_it_is_written(answer, source):
    assert unsourced(answer, source) == []


@pytest.mark.parametrize(
    ("answer", "source", "number"),
    [
        ("You have 19 days.", '{"remaining": 9, "total": 19.5}', "19"),
        ("Noch 14,5 Tage", "14 days, or 145", "14,5"),
        ("You have 3 days.", '{"request_id": "L-3"}', "3"),
        ("PTO-12天", "", "12"),
        ("USD 7,000", "over 7 hours", "7,000"),
        ("USD220", "", "220"),
    ],
)
def test_a_number_that_only_looks_alike_is_no_source(answer, source, number):
    assert unsourced(answer, source) == [number]


@given(st.text("0129５٣ .,:/-%$\u202f月天十一萬"))
@example("九" * 8000)
@example("9" * 8000)
def test_a_text_is_its_own_source(text):
    assert unsourced(text, text) == []
