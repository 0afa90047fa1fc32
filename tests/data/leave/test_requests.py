import json

import pytest

from data.language.words import Refusal
from tests.support.company import told


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"start": "2026-05-15", "end": "2026-05-15"}, "up to 30 days back"),
        ({"start": "2026-07-07"}, "before the start"),
        ({"start": "2062-07-06", "end": "2062-07-06"}, "two years ahead"),
        ({"end": "9999-12-31"}, "between 1950 and 2100"),
        ({"leave_type": "menstrual"}, "no such leave type"),
        ({"hours": 9}, "at most 8"),
        ({"hours": -1}, "more than 0"),
        ({"hours": 2, "part": "morning"}, "not both"),
        ({"hours": 2, "end": "2026-07-07"}, "one date"),
        ({"note": "x" * 501}, "at most 500"),
    ],
)
def test_what_cannot_be_drafted(company, arguments, why):
    wish = {"leave_type": "annual", "start": "2026-07-06", "end": "2026-07-06"} | arguments

    result = company.result("ann", "request_leave", **wish)

    assert result.is_error
    assert why in result.text


def test_a_draft_holds_nothing_and_expires(company):
    company.snapshot("ann", 1)
    first, second = company.draft("ann", "2026-07-06"), company.draft("ann", "2026-07-06")
    company.act("ann", "leave_discard", second)
    assert company.export("leave") == []

    company.later = 25 * 3600
    with pytest.raises(Refusal, match="expired"):
        company.act("ann", "leave_confirm", first)
    assert [subject.id for subject in company.chores().redraw] == [first]
    assert company.card("ann", first)[1] == {}


def test_sick_leave_only_tells_the_manager(company):
    leave = company.draft("ann", "2026-06-11", leave_type="sick")

    assert told(company.act("ann", "leave_confirm", leave)) == ["boss"]
    assert company.leave(leave).status == "approved"
    assert company.card("boss", leave)[1] == {}


def test_a_private_type_that_cannot_be_declined_is_recorded_and_not_shown(company):
    company.configure(
        'names = { en = "Family care leave", zh-TW = "家庭照顧假" }\ndecided_by = "nobody"',
        'names = { en = "Family care leave", zh-TW = "家庭照顧假" }',
    )
    company.snapshot("mei", 14, leave_type="personal")
    leave = company.request("mei", "2026-07-06", leave_type="family_care", note="my son is ill")

    text, buttons = company.card("boss", leave)
    seen = text + company.result("boss", "get_team_overview").text
    assert (company.leave(leave).status, buttons) == ("approved", {})
    assert not any(word in seen for word in ("amily", "ersonal", "son is ill", "13"))
    assert "family care" in company.card("hr", leave)[0]


def test_protected_leave_cannot_be_declined(company):
    leave = company.request("mei", "2026-09-01", "2026-10-26", leave_type="maternity")

    assert "leave_decline" not in company.card("hr", leave)[1]
    with pytest.raises(Refusal, match="law"):
        company.act("hr", "leave_decline", leave)


def test_some_types_go_to_hr_and_the_manager_hears_afterwards(company):
    leave = company.draft("mei", "2026-09-01", "2026-10-26", leave_type="maternity")

    assert told(company.act("mei", "leave_confirm", leave)) == ["hr", "hr2"]
    assert "maternity" not in company.card("boss", leave)[0].lower()
    with pytest.raises(Refusal, match="not yours"):
        company.act("boss", "leave_approve", leave)
    assert told(company.act("hr", "leave_approve", leave)) == ["mei", "boss"]


def test_while_the_approver_is_away_their_manager_may_decide(company):
    company.take("boss", "2026-06-16", approver="top")
    leave = company.request("ann", "2026-07-06")
    with pytest.raises(Refusal, match="not yours"):
        company.act("top", "leave_approve", leave)

    company.on("2026-06-16")
    assert told(company.chores()) == ["top"]
    company.act("top", "leave_approve", leave)


def test_a_request_is_reminded_and_goes_to_hr_when_the_manager_leaves(company):
    company.request("ann", "2026-07-06")
    assert told(company.chores()) == []

    company.later = 49 * 3600
    assert "Reminder" in str(company.chores().notices[0].text)
    assert told(company.chores()) == []

    company.load("employees", "employee_id,end_date\nboss,2026-06-12")
    assert told(company.chores()) == ["hr", "hr2"]


def test_only_hr_cancels_leave_that_has_started_and_only_with_a_reason(company):
    leave = company.take("ann", "2026-06-15", "2026-06-17")

    for who, action, reason, why in [
        ("ann", "leave_cancel", "", "has started"),
        ("boss", "leave_cancel", "", "Only the person"),
        ("boss", "hr_cancel", "x", "Only HR"),
        ("hr", "hr_cancel", " ", "reason"),
    ]:
        with pytest.raises(Refusal, match=why):
            company.act(who, action, leave, reason=reason)
    company.act("hr", "hr_cancel", leave, reason="Worked after all")

    trail = [
        (row["actor"], row["action"])
        for row in company.export("audit")
        if row["employee_id"] == "ann"
    ]
    assert trail == [
        ("ann", "leave_requested"),
        ("boss", "leave_approved"),
        ("hr", "leave_cancelled"),
    ]


def test_a_day_off_recounts_imported_leave_but_not_calendar_days_or_other_offices(company):
    row = "mei,annual,2026-06-08,2026-06-10,approved,3,"
    company.history(row)
    company.snapshot("mei", 7, "2026-06-12")
    london = company.take("ann", "2026-06-09")
    maternity = company.take(
        "mei", "2026-07-01", "2026-07-10", leave_type="maternity", approver="hr"
    )

    for day in ("2026-06-09", "2026-07-02"):
        company.act("hr", "hr_day_off", office="taipei", day=day, name="Typhoon")
    company.history(row)

    assert company.left("mei") == 8
    assert (company.leave(london).cost, company.leave(maternity).cost) == (1, 10)


def test_a_change_of_working_days_recounts_coming_leave(company):
    company.snapshot("pat", 10)
    company.take("pat", "2026-07-06", "2026-07-10")

    company.load("employees", "employee_id,work_days\npat,Tue-Fri")

    assert told(company.chores()) == ["pat"]
    assert company.left("pat") == 6


def test_teammates_see_names_and_dates_and_never_why(company):
    company.request("ann", "2026-06-18", "2026-06-19", leave_type="sick", note="migraine")
    company.take("ann", "2026-06-22")
    company.request("mei", "2026-06-23")
    company.take("ned", "2026-06-22", approver="top")

    away = company.tool("pat", "who_is_out", start="2026-06-15", end="2026-06-30")["away"]

    assert away == [
        {"name": "Ann Ash", "start": "2026-06-18", "end": "2026-06-22", "whole_day": True}
    ]


def test_a_manager_sees_direct_reports_only(sample):
    sample.request("E002", "2026-07-06")
    sample.on("2026-06-16")

    overview = sample.tool("E001", "get_team_overview")

    assert [entry["name"] for entry in overview["waiting_requests"]] == ["陳志豪"]
    assert [(entry["name"], entry["hours"]) for entry in overview["overtime_near_limit"]] == [
        ("王怡君", 40)
    ]
    assert "陳志豪" not in sample.result("E020", "get_team_overview").text
    assert sample.result("E002", "get_team_overview").is_error
    sample.on("2026-11-01")
    expiring = sample.tool("E008", "get_team_overview")["leave_about_to_expire"]
    assert {"name": "Tariq Osei", "days": 14.5, "use_by": "2026-12-31"} in expiring


def test_a_batch_marks_only_what_it_held_and_can_be_had_again(company, hrbot):
    def export(*options):
        done = hrbot("export", "leave", *options, "--format", "json", hrbot_home=company.path)
        return [(row["start"], row["end"], row["status"]) for row in json.loads(done.out)]

    cancelled = company.take("ann", "2026-07-06")
    shortened = company.take("ann", "2026-07-13", "2026-07-15")
    first = export("--new")
    assert export("--new") == first

    company.act("ann", "leave_cancel", cancelled)
    company.act("hr", "hr_shorten", shortened, start="2026-07-14", end="2026-07-14", reason="x")
    company.take("ann", "2026-07-20")
    assert hrbot("entered", 1, hrbot_home=company.path).code == 0

    assert export("--batch", 1) == first
    assert export("--new") == [
        ("2026-07-06", "2026-07-06", "cancelled"),
        ("2026-07-13", "2026-07-13", "cancelled"),
        ("2026-07-15", "2026-07-15", "cancelled"),
        ("2026-07-20", "2026-07-20", "approved"),
    ]
    assert hrbot("entered", 2, hrbot_home=company.path).code == 0
    assert export("--new") == []
    assert "no batch 3" in hrbot("entered", 3, hrbot_home=company.path).err
