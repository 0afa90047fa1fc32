"""What HR does for many people at once: moving a manager's reports, and adjusting balances."""

import pytest

from bot.ui.people import groups, reports
from data.language.words import Refusal
from data.leave import adjustments
from tests.bot.slack.test_bulk import fails_once
from tests.support.http import wait_for

HR, IMOGEN, TARIQ, MARISOL, HELENA = "E011", "E008", "E009", "E014", "E020"
SALES = ["E009", "E010", "E012", "E013"]  # Imogen's reports.
A_DAY = {"office": "london", "amount": "1", "reason": "A good year"}


def record_of(slack, who):
    slack.fill(HR, slack.home(HR), "person_find", employee_id=who)
    slack.click(HR, slack.window(HR), "person_show_record")
    return slack.window(HR)


def move(slack, old, new):
    return slack.fill(HR, record_of(slack, old), "person_reports", employee_id=new)


def adjust(slack, **entries):
    return slack.fill(HR, slack.home(HR), "group_adjust", **A_DAY | entries)


def shown(slack):
    return slack.window(HR).text.replace("*", "").replace("\u2060", "")


def under(sample, manager):
    sql = "SELECT employee_id FROM employees WHERE manager_id = ? ORDER BY 1"
    return [who for (who,) in sample.sql(sql, manager)]


def audited(sample, action):
    sql = "SELECT employee_id FROM audit WHERE action = ? AND actor = ? ORDER BY 1"
    return [who for (who,) in sample.sql(sql, action, HR)]


def adjusted(sample):
    return [who for (who,) in sample.sql("SELECT employee_id FROM adjustments ORDER BY 1")]


def test_a_leavers_reports_move_and_their_waiting_requests_follow(slack, sample):
    sample.load("employees", f"employee_id,end_date\n{IMOGEN},2026-06-12\n")
    sample.request(TARIQ, "2026-07-06")

    move(slack, IMOGEN, MARISOL)

    assert "People who move\n4" in shown(slack) and "new approver\n1" in shown(slack)
    assert "Tariq Osei, Nia Pemberton, Freya Lindqvist, Dev Okafor" in shown(slack)
    assert under(sample, IMOGEN) == SALES

    slack.confirm(HR)

    assert "to Marisol Vance. People moved: 4." in shown(slack)
    assert under(sample, MARISOL)[:4] == audited(sample, "record_changed") == SALES
    assert "person_reports" not in slack.window(HR).buttons
    wait_for(lambda: "Tariq Osei" in slack.dm(MARISOL).text)


@pytest.mark.parametrize(
    ("last_day_above", "said", "manager"),
    [("", "moves up, and reports to Helena Moss", HELENA), ("2026-06-12", "no manager", None)],
)
def test_a_report_who_takes_over_moves_up(slack, sample, last_day_above, said, manager):
    sample.load("employees", f"employee_id,end_date\n{HELENA},{last_day_above}\n")

    move(slack, IMOGEN, TARIQ)
    assert said in shown(slack)
    slack.confirm(HR)

    assert under(sample, TARIQ) == SALES[1:]
    assert sample.sql("SELECT manager_id FROM employees WHERE employee_id = ?", TARIQ) == [
        (manager,)
    ]


def test_hr_does_not_move_themselves(slack, sample):
    move(slack, HELENA, IMOGEN)
    assert "You are left out" in shown(slack)
    slack.confirm(HR)

    assert under(sample, HELENA) == [HR]


def test_a_loop_a_leaver_and_no_change_are_refused_in_the_form(slack, sample):
    assert "Imogen Harker cannot report to themselves" in move(slack, HELENA, TARIQ)
    assert "has left" in slack.confirm(HR, employee_id="E019")
    assert "other than Helena Moss" in slack.confirm(HR, employee_id=HELENA)
    assert "other than Helena Moss" in slack.confirm(HR)
    assert not audited(sample, "record_changed")


def test_a_move_that_is_cut_short_goes_on(slack, sample, monkeypatch):
    move(slack, IMOGEN, TARIQ)
    fails_once(monkeypatch, reports, "apply_details", at_call=3)
    slack.confirm(HR)

    assert "People moved: 4." in shown(slack) and "moves up" in shown(slack)
    assert audited(sample, "record_changed") == SALES


def test_a_department_gets_a_day_and_each_person_is_told(slack, sample):
    before = sample.left(TARIQ)

    adjust(slack, department="Sales", expires="2026-09-30")

    assert "Annual leave: 1 day more each · London · Sales" in shown(slack)
    assert f"Tariq Osei: {before:g} days → {before + 1:g} days" in shown(slack)
    assert "applies to\n5" in shown(slack) and not adjusted(sample)

    slack.confirm(HR)

    assert "People adjusted: 5 " in shown(slack)
    assert adjusted(sample) == audited(sample, "balance_adjusted") == [IMOGEN, *SALES]
    assert sample.sql("SELECT DISTINCT expires FROM adjustments") == [("2026-09-30",)]
    assert sample.left(TARIQ) == before + 1
    wait_for(lambda: all("A good year" in slack.dm(who).text for who in SALES))


def test_preview_and_result_say_who_is_overdrawn_or_left_out(slack, sample):
    new = "employee_id,name,email,office,hire_date\n"
    new += "N1,Noor Soon,noor@example.com,london,2026-09-01\n"
    sample.load("employees", new + "N2,Una Known,una@example.com,london,2020-01-06\n")
    sample.snapshot(TARIQ, "0.5", as_of="2026-06-15")

    adjust(slack, direction="take")
    preview = shown(slack)
    slack.confirm(HR)

    for said in (preview, shown(slack)):
        assert "Annual leave: 1 day less each" in said
        assert "Overdrawn after this: Tariq Osei" in said
        assert "(someone else in HR must adjust your own): Callum Reyes" in said
        assert "(not started yet): Noor Soon" in said
        assert "(no balance that I know of): Una Known" in said
    assert adjusted(sample) == [IMOGEN, *SALES, HELENA]


def test_a_department_across_offices_leaves_out_those_without_the_type_and_leavers(slack, sample):
    sample.load("employees", "employee_id,department\nE002,Support\n")

    adjust(slack, office="*", department="Support", leave_type="compensatory", amount="4")

    assert "4 hours more each" in shown(slack) and "Owen Tate" not in shown(slack)
    assert "(their office has no such leave): Marisol Vance" in shown(slack)
    slack.confirm(HR)
    assert adjusted(sample) == ["E002"]


@pytest.mark.parametrize(
    ("entries", "why"),
    [
        ({"amount": "-1"}, "minus sign"),
        ({"amount": "0"}, "more than 0"),
        ({"expires": "2026-01-01"}, "has passed"),
        ({"department": "Support"}, "nobody to adjust"),
        ({"leave_type": "compensatory"}, "no such leave"),
        ({"office": "*", "leave_type": "prenatal"}, "Say days or hours"),
    ],
)
def test_a_mistake_is_shown_in_the_form(slack, entries, why):
    assert why in adjust(slack, **entries)


def test_a_large_groups_preview_says_how_far_it_looked(slack, sample, monkeypatch):
    monkeypatch.setattr(groups, "MOST_CHECKED", 3)

    adjust(slack)
    assert "only the first 3" in shown(slack) and "up to 6" in shown(slack)
    slack.confirm(HR)

    assert len(adjusted(sample)) == 6


def test_nobody_gets_it_twice_after_a_crash_or_a_second_press(slack, sample, monkeypatch):
    adjust(slack, department="Sales")
    preview = slack.window(HR).sent
    fails_once(monkeypatch, adjustments, "keep", at_call=3)

    slack.confirm(HR)
    assert "People adjusted: 5 " in shown(slack) and "Left out" not in shown(slack)
    slack.submit(HR, "group_adjust", preview["private_metadata"], {})

    assert "had the same today" in slack.dm(HR).last.text
    assert adjusted(sample) == [IMOGEN, *SALES]


def test_work_that_goes_on_the_next_day_gives_it_once(slack, sample, monkeypatch):
    adjust(slack, department="Sales")
    keep = adjustments.keep

    def crash_at_midnight(records, draft, actor):
        if draft.employee_id == "E010" and draft.on.day == 15:
            sample.on("2026-06-16")
            raise RuntimeError
        return keep(records, draft, actor)

    monkeypatch.setattr(adjustments, "keep", crash_at_midnight)
    slack.confirm(HR)

    assert adjusted(sample) == [IMOGEN, *SALES]


def test_only_hr_can_do_either(slack, sample):
    record, home = record_of(slack, IMOGEN), slack.home(HR)
    look_up = record.buttons["person_reports"]["value"]

    assert "group_adjust" not in slack.home(HELENA).buttons
    assert slack.open(HELENA, home, "group_adjust").text == "Only HR can do that."
    with pytest.raises(Refusal, match="Only HR"):
        sample.act(HELENA, "person_reports", look_up, employee_id=MARISOL)
    for action_id, typed in (
        ("person_reports", {"employee_id": MARISOL}),
        ("group_adjust", A_DAY | {"direction": "add", "leave_type": "annual"}),
    ):
        values = {name: {name: {"value": value}} for name, value in typed.items()}
        slack.submit(HELENA, action_id, look_up, values)

    assert [each.text for each in slack.dm(HELENA).messages] == ["Only HR can do that."] * 2
    assert under(sample, IMOGEN) == SALES and not adjusted(sample)
