from datetime import date

from bot.ui.home_tab.team import out_this_week
from data import people
from data.leave.away import away_posts
from data.leave.calendar import Period
from tests.support.company import words_of
from tools.panels import in_words


def shown(result):
    return "\n".join(in_words(result.figures, "en"))


def test_hr_sees_who_is_out_in_the_whole_company(company, monkeypatch):
    company.take("ann", "2026-06-22", "2026-06-23")
    company.request("mei", "2026-06-23", leave_type="family_care")
    company.take("ned", "2026-06-24", approver="top")
    company.take("pat", "2026-06-24")
    company.load("employees", "employee_id,end_date\npat,2026-06-19\n")

    def out(who):
        return company.result(who, "who_is_out", start="2026-06-22", end="2026-06-26")

    assert [each["name"] for each in out("hr").data["away"]] == ["Ann Ash", "林美", "Ned York"]
    assert "family" not in out("hr").text
    assert out("ned").data == {"away": []}
    monkeypatch.setattr("tools.team.MOST_AWAY", 2)
    assert len(out("hr").data["away"]) == 2
    assert "first 2 people" in str(out("hr").figures[0])


def test_hrs_overview_covers_everyone_and_gives_the_model_no_balance(company, monkeypatch):
    company.snapshot("ann", "17.25")
    company.on("2026-12-01")
    company.load("overtime", "employee_id,date,hours\nmei,2026-12-01,43.75\nann,2026-12-01,1\n")
    waiting = company.request("ned", "2026-12-08")

    result = company.result("hr", "get_team_overview")

    assert [each["name"] for each in result.data["waiting_requests"]] == ["Ned York"]
    assert [card.id for card in result.cards] == [waiting]
    assert result.data["leave_about_to_expire"] == [{"name": "Ann Ash", "use_by": "2026-12-31"}]
    assert [each["name"] for each in result.data["overtime_near_limit"]] == ["林美"]
    assert ".75" not in result.text + shown(result)
    assert "Ann Ash · Annual leave to use · by Thu 31 Dec 2026" in shown(result)
    assert company.tool("boss", "get_team_overview")["overtime_near_limit"][0]["hours"] == 43.75
    assert company.result("ann", "get_team_overview").is_refusal
    monkeypatch.setattr("tools.team.MOST_BALANCES", 2)
    assert "year-end list" in shown(company.result("hr", "get_team_overview"))


def names_out(company, who):
    away = company.tool(who, "who_is_out", start="2026-06-15", end="2026-06-19")["away"]
    return [each["name"] for each in away]


def test_a_director_sees_who_is_away_at_any_depth_and_no_more(company):
    company.load("employees", "employee_id,manager_id\npat,ann\n")
    company.take("pat", "2026-06-16", approver="ann")
    company.request("mei", "2026-06-17")
    company.snapshot("mei", "4", leave_type="compensatory")
    company.load("overtime", "employee_id,date,hours\nmei,2026-06-01,45\n")

    overview = company.result("top", "get_team_overview")
    with company.home.write() as records:
        top, day = people.get(records, "top"), date(2026, 6, 16)
        on_the_home_tab = words_of(out_this_week(records, top)[0])
        post = away_posts.set_up(records, top, channel="C1", covers="team", every="day", hour="9")
        posted = away_posts.who_is_out(records, away_posts.get(records, post), Period(day, day))

    assert names_out(company, "top") == [each.name for each in posted] == ["Pat Part"]
    assert names_out(company, "ned") == []
    assert "Pat Part" in on_the_home_tab
    assert "Away in the next 7 days: Pat Part (Tue 16 Jun 2026)" in shown(overview)
    assert "林美" not in overview.text + shown(overview)
    assert not overview.cards


def test_a_reporting_line_that_loops_ends_and_leavers_are_left_out(company):
    company.take("ann", "2026-06-16")
    company.take("pat", "2026-06-16")
    with company.home.write() as records:
        records.run("UPDATE employees SET manager_id = 'ann' WHERE employee_id = 'top'")
        records.run("UPDATE employees SET end_date = '2026-06-12' WHERE employee_id = 'pat'")

    assert names_out(company, "top") == ["Ann Ash"]
    assert names_out(company, "ann") == []


def test_a_long_list_leaves_out_those_further_down_first(company, monkeypatch):
    company.take("ann", "2026-06-15")
    company.take("ned", "2026-06-17", approver="top")
    monkeypatch.setattr("tools.team.MOST_AWAY", 1)

    for many in (0, 500):
        monkeypatch.setattr("data.leave.away.team._MANY", many)
        out = company.result("top", "who_is_out", start="2026-06-15", end="2026-06-19")
        assert [each["name"] for each in out.data["away"]] == ["Ned York"]
        assert "first 1 people of 2" in shown(out)


def test_the_overview_has_other_leave_that_is_about_to_expire(company):
    company.load(
        "balances",
        "employee_id,leave_type,remaining,unit,expires\nmei,compensatory,6,hours,2026-12-20\n",
        as_of="2026-06-01",
    )
    assert company.tool("boss", "get_team_overview")["other_leave_about_to_expire"] == []
    company.on("2026-12-01")

    overview = company.result("boss", "get_team_overview")

    assert overview.data["other_leave_about_to_expire"] == [
        {"name": "林美", "leave_type": "compensatory", "days": 0.75, "use_by": "2026-12-20"}
    ]
    assert "林美 · Compensatory leave to use · 6 hours by Sun 20 Dec 2026" in shown(overview)
    assert "compensatory" not in company.result("top", "get_team_overview").text
    company.configure('period = "lots"', 'period = "lots"\nprivate = true')
    assert "compensatory" not in company.result("boss", "get_team_overview").text
