from datetime import date

import pytest

from data.language.words import say, span

TODAY = date(2026, 6, 15)


@pytest.mark.parametrize(
    ("start", "end", "english", "chinese"),
    [
        ("2026-06-22", "2026-06-22", "Mon 22 Jun", "6月22日（一）"),
        ("2026-06-22", "2026-06-26", "Mon 22 – Fri 26 Jun", "6月22日（一）至26日（五）"),
        ("2026-06-29", "2026-07-03", "Mon 29 Jun – Fri 3 Jul", "6月29日（一）至7月3日（五）"),
        ("2027-06-21", "2027-06-25", "Mon 21 – Fri 25 Jun 2027", "2027年6月21日（一）至25日（五）"),
        (
            "2026-06-22",
            "2027-06-25",
            "Mon 22 Jun – Fri 25 Jun 2027",
            "6月22日（一）至2027年6月25日（五）",
        ),
        (
            "2025-12-29",
            "2026-01-02",
            "Mon 29 Dec 2025 – Fri 2 Jan 2026",
            "2025年12月29日（一）至2026年1月2日（五）",
        ),
    ],
)
def test_only_another_year_is_written(start, end, english, chinese):
    days = span(date.fromisoformat(start), date.fromisoformat(end))

    assert (say(days, "en", TODAY), say(days, "zh-TW", TODAY)) == (english, chinese)


def test_words_that_are_stored_keep_their_year():
    assert say(span(TODAY, date(2026, 6, 16)), "en") == "Mon 15 – Tue 16 Jun 2026"
