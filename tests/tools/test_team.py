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
