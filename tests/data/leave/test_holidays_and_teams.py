def test_another_offices_holidays_can_be_looked_up(company):
    company.act("hr", "hr_day_off", office="taipei", day="2026-07-07", name="Typhoon")

    theirs = company.tool("ann", "list_holidays", office="台北")

    assert theirs["office"] == "taipei"
    assert {"2026-06-19", "2026-07-07"} <= {each["date"] for each in theirs["holidays"]}
    assert "Taipei, London, New York" in company.result("ann", "list_holidays", office="Oz").text


def test_part_timers_on_different_days_get_the_same_share_of_the_holidays(company):
    company.configure("includes_holidays = false", "includes_holidays = true")
    company.load("employees", "employee_id,work_days,effective_date\nann,Tue Wed Thu,2025-01-01")

    mondays, midweek = (company.tool(who, "get_leave_entitlement") for who in ("pat", "ann"))

    # Of England's 8 in 2026, five are on a Monday, two on a Friday and one on a Thursday.
    assert (mondays["days"], midweek["days"]) == (11.8, 15.8)
    assert all("4.8 days for the 8 public holidays" in each["rule"] for each in (mondays, midweek))


def test_two_reports_with_one_name_both_show_their_overtime(company):
    company.load("employees", "employee_id,name,office\nann,林美,taipei")
    company.load(
        "overtime",
        "employee_id,date,hours\n"
        + "".join(
            f"{who},2026-06-0{day},{hours}\n"
            for who, hours in [("ann", 10), ("mei", 11)]
            for day in range(1, 5)
        ),
    )

    near = company.tool("boss", "get_team_overview")["overtime_near_limit"]

    assert sorted((each["name"], each["hours"]) for each in near) == [("林美", 40), ("林美", 44)]


def test_with_no_model_a_question_that_names_an_office_gets_that_offices_holidays(asker):
    ask = asker("offline")

    assert "Dragon Boat" in ask("When is the next public holiday in Taipei?", who="E009").text
    assert "Boxing Day" in ask("倫敦今年有哪些國定假日", who="E002").text
