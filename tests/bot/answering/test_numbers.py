import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.answering.numbers import Known, figures_in


def unsupported(answer, evidence):
    known = Known([evidence])
    return [figure.written for figure in figures_in(answer) if not known.has(figure)]


@pytest.mark.parametrize(
    ("answer", "evidence"),
    [
        ("You have **9.0** days.", '{"remaining": 9}'),
        ("你還有九天特休。", '{"remaining": 9}'),
        ("還剩５天半", '{"remaining": 5.5}'),
        ("five and a half days", '{"remaining": 5.5}'),
        ("Twenty-eight days.", "Staff have 28 working days."),
        ("3 days a week", "up to three days"),
        ("婚假 8 天", "婚假八日，工資照給"),
        ("每年 1200 美元", "a budget of USD 1,200"),
        ("NT$30,000", "補助三萬元"),
        ("two weeks", "14 days' notice"),
        ("12 months", "遞延一年"),
        ("6%", "提繳百分之六"),
        ("加給 1/3", "按時薪加給三分之一"),
        ("by 10 am, or 4pm", "from 10:00 to 16:00"),
        ("早上十點前", "by 10:00"),
        ("on the 25th", "每月 25 日"),
        ("Wed 24 June 2026", '{"start": "2026-06-24"}'),
        ("6–8 July", '["2026-07-06", "2026-07-08"]'),
        ("Mon 6 – Wed 8 July", '["2026-07-06", "2026-07-08"]'),
        ("July 6-8", '["2026-07-06", "2026-07-08"]'),
        ("7 月 6 日至 8 日", '["2026-07-06", "2026-07-08"]'),
        ("六月二十四日（週三）", "2026-06-24"),
        ("6/24", "2026-06-24"),
        ("Up to 5 may be carried over.", "carry over 5 days"),
        ("2026 年 5 月加班 12 小時", '{"month": "2026-05", "hours": 12}'),
        ("1. Ask your manager.\n2. Fill in form W-4, one of these.", ""),
        ("你想請哪一天？下週三或第二天都可以，十分感謝。", ""),
    ],
)
def test_a_figure_is_found_however_it_is_written(answer, evidence):
    assert unsupported(answer, evidence) == []


@pytest.mark.parametrize(
    ("answer", "evidence", "figure"),
    [
        ("You have 19 days.", '{"remaining": 9, "total": 19.5}', "19 days"),
        ("You have 15 days.", '{"as_of": "2026-06-15"}', "15 days"),
        ("You have fifteen working days.", "28 days", "15 working days"),
        ("你有十五天。", "28 days", "15天"),
        ("生日假一天", "婚假 8 日", "1天"),
        ("年終兩個月", "前 2 小時", "2個月"),
        ("The allowance is £30.", "within 30 days", "£30"),
        ("The match is 4%.", "every 4 years", "4%"),
        ("A 6-month sabbatical.", "6 weeks", "6-month"),
        ("It expires on 31 March.", "31 days, from 2026-03-01", "31 march"),
        ("3月31日到期", "2026-12-31", "3月31日"),
        ("Call by 9:30.", "by 10:00, 9 days, 30 days", "9:30"),
        ("You have 3 days.", '{"request_id": "L-3"}', "3 days"),
        ("PTO-12天", "", "12天"),
    ],
)
def test_a_number_that_only_looks_alike_is_no_support(answer, evidence, figure):
    assert unsupported(answer, evidence) == [figure]


PIECES = [
    *"0129 .,:/-%$月日天點半十一萬年",
    "may",
    "dec",
    "to",
    "one",
    "twenty",
    "分之",
    "百分之",
    "pm",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
@example("九" * 8000 + "天")
@example("百分之" + "9" * 8000)
def test_any_text_can_be_read(text):
    assert all(figure.readings for figure in figures_in(text, bare_words=True))
