from contextlib import suppress
from datetime import date
from fractions import Fraction

import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from data.language.values import DateReader, decimal_mark, read_amount
from data.language.week import parse_week, week_names, write_week
from data.language.words import Refusal

DATES = st.dates(date(1975, 1, 1), date(2059, 12, 31))
FULL_WIDTH = str.maketrans("0123456789./-", "０１２３４５６７８９．／－")


@given(DATES)
def test_spellings_that_need_no_order(d):
    roc = d.year - 1911
    for text in (
        f"{d}",
        f"{d:%Y%m%d}",
        f"{d.year}/{d.month}/{d.day}",
        f"{d:%Y.%m.%d}".translate(FULL_WIDTH),
        f"{d} 00:00:00",
        f"{d}T09:30:00+08:00",
        f"{d:%d %b %Y}",
        f"{d:%A, %B} {d.day}, {d.year}",
        f"{d:%d-%b-%y}",
        f"{d.day}th of {d:%B %Y}",
        f"{d.year}年{d.month}月{d.day}日",
        f"{d:%Y/%m/%d}(三)",
        f"民國{roc}年{d.month}月{d.day}日",
        f"{roc:03}/{d:%m/%d}",
        f"{roc:03}{d:%m%d}",
        f"{d:%Y/%m/%d} 上午 12:00:00",
    ):
        assert DateReader([text]).read(text) == d, text


@given(
    st.lists(DATES, min_size=1, max_size=4),
    st.sampled_from(["dmy", "mdy"]),
    st.sampled_from("/.-"),
    st.sampled_from("Yy"),
)
def test_a_file_is_read_rightly_or_refused_and_never_misread(days, order, mark, year):
    texts = [
        day.strftime(mark.join(f"%{part}" for part in order).replace("y", year)) for day in days
    ]

    assert list(map(DateReader(texts, order).read, texts)) == days
    try:
        assert list(map(DateReader(texts).read, texts)) == days
    except Refusal as refusal:
        assert order in refusal.readings
        assert year == "y" or all(day.day <= 12 for day in days)


@pytest.mark.parametrize("text", ["42450", "46100.375"])
def test_a_spreadsheets_day_number_is_named_as_the_cause(text):
    with pytest.raises(Refusal, match="Format the column as dates"):
        DateReader([text]).read(text)


def test_two_digit_republic_years_follow_the_rest_of_the_file():
    assert DateReader(["99/03/01", "105/03/01"]).read("99/03/01") == date(2010, 3, 1)
    with pytest.raises(Refusal, match="different orders"):
        DateReader(["13/01/2026", "01/13/2026"]).read("13/01/2026")


@given(
    st.integers(-99_999, 99_999),
    st.sampled_from(".,"),
    st.sampled_from([("", None), (" days", "days"), ("小時", "hours"), ("h", "hours")]),
)
def test_amounts_are_exact(hundredths, mark, unit):
    text = f"{hundredths / 100:.2f}".replace(".", mark) + unit[0]

    for written in (text, text.translate(FULL_WIDTH)):
        assert read_amount(written) == {unit[1]: Fraction(hundredths, 100)}


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("2:20", {"hours": Fraction(7, 3)}),
        ("1 天 4 小時", {"days": 1, "hours": 4}),
        ("2h 30m", {"hours": 2.5}),
        ("(1.5)", {None: -1.5}),
        ("−2", {None: -2}),
        ("1½", {None: 1.5}),
        ("半天", {"days": 0.5}),
        ("1.125", {None: 1.125}),
        ("1.234,5", {None: 1234.5}),
        ("2.333333333", {None: Fraction(7, 3)}),
    ],
)
def test_amount_spellings(text, amount):
    assert read_amount(text) == amount


def test_three_digits_after_a_comma_are_settled_by_the_file_or_refused():
    assert read_amount("1,125", decimal_mark(["1,125", "2,5"])) == {None: 1.125}
    assert read_amount("1,125", decimal_mark(["1,125", "2.5"])) == {None: 1125}
    with pytest.raises(Refusal, match="decimal or a thousand"):
        read_amount("1,125")


@given(st.text("0123456789.,:/- edh天年月日½()", max_size=14) | st.text(max_size=8))
def test_any_text_gives_a_sane_value_or_a_refusal(text):
    with suppress(Refusal):
        assert DateReader([text]).read(text).year >= 1930
    with suppress(Refusal):
        assert all(abs(size) <= 10_000 for size in read_amount(text).values())


@pytest.mark.parametrize(
    "text", ["Mon Tue Wed", "mon-wed", "Monday, Tues, Wed", "週一至週三", "一二三", "Mon to Wed"]
)
def test_working_weeks(text):
    assert write_week(parse_week(text)) == "Mon Tue Wed"


@given(DATES, st.sampled_from(["de", "fr", "es", "it", "pt", "nl", "sv", "tr", "ru", "ja", "ko"]))
@settings(deadline=None)
def test_dates_in_other_languages(day, language):
    for length in ("long", "full"):
        text = format_date(day, length, locale=language)
        assert DateReader([text], "dmy").read(text) == day, text


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("3. März 2026", date(2026, 3, 3)),
        ("03. Mrz 26", date(2026, 3, 3)),
        ("1er fevr. 2026 09:00", date(2026, 2, 1)),
        ("mar 3 mar 2026", date(2026, 3, 3)),
        ("mar. 14 avr. 2026", date(2026, 4, 14)),
        ("mar 14/04/2026", date(2026, 4, 14)),
        ("2026. márc. 3., kedd", date(2026, 3, 3)),
    ],
)
def test_mar_is_a_month_or_a_weekday_by_its_place(text, day):
    assert DateReader([text]).read(text) == day


def test_a_month_that_differs_by_language_is_settled_by_the_file_or_refused():
    assert DateReader(["3 lip 2026", "5 paź 2026"]).read("3 lip 2026") == date(2026, 7, 3)
    with pytest.raises(Refusal, match="3 July 2026 / 3 June 2026"):
        DateReader(["3 lip 2026"]).read("3 lip 2026")
    with pytest.raises(Refusal, match="could be 2026-02-03 / 2026-03-02"):
        DateReader(["mar 03/02/2026"]).read("mar 03/02/2026")


@pytest.mark.parametrize(
    ("text", "week"),
    [
        ("Mo, Di, Mi", "Mon Tue Wed"),
        ("lun mar mer", "Mon Tue Wed"),
        ("Montag bis Mittwoch und Fr.", "Mon Tue Wed Fri"),
        ("de segunda-feira a quarta-feira", "Mon Tue Wed"),
        ("ma di wo", "Mon Tue Wed"),
        ("ti to fr", "Tue Thu Fri"),
        ("月火水", "Mon Tue Wed"),
    ],
)
def test_working_weeks_in_other_languages(text, week):
    assert write_week(parse_week(text)) == week


@pytest.mark.parametrize("text", ["ma di", "Do"])
def test_weekdays_that_differ_by_language_are_refused(text):
    with pytest.raises(Refusal, match="Write the names in full"):
        parse_week(text)


@given(st.tuples(*[st.sampled_from([None, "day", "morning", "afternoon"])] * 7).filter(any))
def test_a_week_is_read_back_as_it_is_shown(week):
    assert [parse_week(text) for text in week_names(week).values()] == [week, week]
