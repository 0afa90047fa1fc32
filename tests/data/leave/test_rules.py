"""Entitlements and day counts, against the statutes' and the calculators' own figures."""

import pytest


def hired(company, office, day, end="", week=""):
    header = "employee_id,name,email,office,hire_date,end_date,work_days"
    company.load("employees", f"{header}\nx,X,x@example.com,{office},{day},{end},{week}")


def entitled(company, on):
    return company.tool("x", "get_leave_entitlement", on=on)


def test_taiwan_article_38(company):
    hired(company, "taipei", "2017-01-01")
    table = {
        "2017-06-30": 0,
        "2017-07-01": 3,
        "2017-07-31": 3,
        "2018-01-01": 7,
        "2018-12-31": 7,
        "2019-01-01": 10,
        "2020-01-01": 14,
        "2021-12-31": 14,
        "2022-01-01": 15,
        "2026-12-31": 15,
        "2027-01-01": 16,
        "2028-01-01": 17,
        "2040-01-01": 29,
        "2041-01-01": 30,
        "2050-01-01": 30,
    }

    assert {on: entitled(company, on)["days"] for on in table} == table
    first = entitled(company, "2017-08-01")
    assert (first["period_start"], first["period_end"]) == ("2017-07-01", "2017-12-31")
    assert entitled(company, "2020-05-01")["next_increase"] == {"on": "2022-01-01", "days": 15}


def test_a_year_from_29_february_ends_with_february(company):
    hired(company, "taipei", "2024-02-29")

    assert [entitled(company, on)["days"] for on in ("2025-02-28", "2025-03-01")] == [3, 7]


@pytest.mark.parametrize(
    ("office", "start", "end", "week", "days"),
    [
        ("london", "2010-01-01", "", "", 28),
        ("london", "2010-01-01", "", "Mon Tue Wed", 16.8),
        ("london", "2010-01-01", "", "Mon-Wed Thu:am", 19.6),
        ("london", "2010-01-01", "", "Mon-Sat", 28),
        ("london", "2019-06-01", "", "", 16.5),
        ("london", "2010-01-01", "2019-06-01", "", 11.7),
        ("london", "2020-01-01", "", "", 0),
        ("new-york", "2010-01-01", "", "", 15),
        ("new-york", "2019-07-01", "", "", 7.5),
    ],
)
def test_pro_rata(company, office, start, end, week, days):
    hired(company, office, start, end, week)

    assert entitled(company, "2019-06-01")["days"] == days


@pytest.mark.parametrize(
    ("office", "old", "new", "days", "starts"),
    [
        ("london", "includes_holidays = false", "includes_holidays = true", 20, "2026-01-01"),
        ("london", 'leave_year = "calendar"', 'leave_year = "07-01"', 28, "2025-07-01"),
        ("new-york", 'rule = "fixed"', 'rule = "unlimited"', None, "2026-01-01"),
        (
            "new-york",
            'rule = "fixed"',
            'rule = "service"\nsteps = [[0, 10], [24, 12]]',
            12,
            "2026-01-01",
        ),
        # 10 days × 181/365 and 14 × 184/365, rounded up.
        ("taipei", 'leave_year = "anniversary"', 'leave_year = "calendar"', 12.02, "2026-01-01"),
    ],
)
def test_other_rules(company, office, old, new, days, starts):
    hired(company, office, "2023-07-01")
    company.configure(old, new)

    found = entitled(company, "2026-06-15")
    assert (found["days"], found["period_start"]) == (days, starts)


@pytest.mark.parametrize(
    ("start", "end", "counts"),
    [
        ("2026-02-13", "2026-02-23", [2, 7, 6]),
        ("2026-12-24", "2027-01-04", [6, 5, 6]),
        ("2027-02-01", "2027-02-12", [5, 10, 10]),
    ],
)
def test_working_days_in_each_office(company, start, end, counts):
    found = [
        company.tool(who, "count_leave_days", start=start, end=end) for who in ("mei", "ann", "ned")
    ]

    assert [each["days"] for each in found] == counts


def test_a_company_adds_and_removes_holidays(company):
    company.configure("add = {} ", 'add = { 2026-09-29 = "Outing", 2026-09-30 = "Outing" } ')
    company.configure("remove = [] ", "remove = [2026-09-28] ")

    counted = company.tool("mei", "count_leave_days", start="2026-09-28", end="2026-09-30")

    assert counted["days"] == 1
    assert counted["skipped"][0] == {"date": "2026-09-29", "reason": "Outing"}
    listed = [day["date"] for day in company.tool("mei", "list_holidays")["holidays"]]
    assert ("2026-09-28" in listed, "2026-09-29" in listed) == (False, True)
