"""How a balance is worded: what is known, in its owner's units, and never a zero for a gap."""

from fractions import Fraction

import pytest

from data.language.words import days_and_hours
from tests.support.company import TODAY
from tools.panels import in_words


def shown(company, who, tool="get_leave_balance", language="en", **arguments):
    return in_words(company.result(who, tool, **arguments).figures, language, TODAY)


def test_small_print_names_the_type_only_where_there_are_several(sample):
    assert shown(sample, "E009") == [
        "Your annual leave: 19.5 days left of 28",
        "Your sick leave: 3 days taken this year",
        "Annual leave: 8.5 days used · HR's figures as of Mon 15 Jun",
    ]
    assert shown(sample, "E009", leave_type="annual")[1:] == [
        "8.5 days used · HR's figures as of Mon 15 Jun"
    ]


def test_each_type_has_its_own_date_where_they_differ(sample):
    sample.on("2026-06-22")
    sample.snapshot("E009", 19, "2026-06-22")

    assert shown(sample, "E009")[-1] == (
        "Annual leave: HR's figures as of Mon 22 Jun · Sick leave: HR's figures as of Mon 15 Jun"
    )


def test_what_waits_is_said_apart_from_what_is_left(sample):
    sample.request("E009", "2026-08-03", "2026-08-07")
    assert shown(sample, "E009")[0].endswith("of 28 · 14.5 days if your request is approved")

    sample.request("E009", "2026-08-10")
    assert shown(sample, "E009")[0].endswith("of 28 · 13.5 days if your requests are approved")


@pytest.mark.parametrize(
    ("who", "leave_type", "words"),
    [
        (
            "ann",
            "annual",
            "Balance unknown · Up to 28 days this year. I have no record of any taken",
        ),
        ("ann", "sick", "None on record this year"),
        ("mei", "menstrual", "Up to 1 day this month · I have no record of any taken"),
        ("mei", "marriage", "Up to 14 days each time · I have no record of any taken"),
        ("mei", "compensatory", "Balance unknown · I have no record of any taken"),
    ],
)
def test_with_no_figures_nothing_is_said_to_be_left_or_zero(company, who, leave_type, words):
    figure, source = shown(company, who, leave_type=leave_type)

    assert figure.partition(": ")[2] == words
    assert source.startswith("no figures from HR")


def test_leave_taken_by_the_hour_reads_in_hours_though_hrs_file_had_days(sample):
    sample.take("E002", "2026-06-17", hours="1", approver="E001")

    figure, small_print = shown(sample, "E002", language="zh-TW", leave_type="annual")

    assert figure == "你的特別休假：剩 8 天 7 小時（共 14 天）"
    assert "已排 1 小時" in small_print
    assert (sample.balance("E002")["unit"], sample.left("E002")) == ("days", 8.875)


def test_so_does_sick_time_in_new_york(sample):
    sample.request("E015", "2026-06-16", leave_type="sick", hours="2")

    assert shown(sample, "E015")[1] == "Your sick leave: 6 days 6 hours left of 10 days"


@pytest.mark.parametrize(
    ("days", "words"), [("7.875", "7 days 7 hours"), ("16.8", "16.8 days"), ("11.25", "11.25 days")]
)
def test_a_share_of_a_year_stays_in_days(company, days, words):
    company.snapshot("ann", days)

    assert shown(company, "ann")[0] == f"Your annual leave: {words} left"


def test_a_rounded_day_is_a_day():
    assert str(days_and_hours(Fraction("6.9999"), Fraction(8))) == "7 days"


def test_a_long_statement_still_adds_up(sample, monkeypatch):
    monkeypatch.setattr("tools.balances.MOST_LINES", 1)
    sample.take("E009", "2026-07-06", approver="E008")

    assert shown(sample, "E009", "get_leave_statement")[1:3] == [
        "Mon 15 Jun · Earlier lines together · +19.5 days",
        "Mon 6 Jul · Booked: Annual leave · −1 day",
    ]
