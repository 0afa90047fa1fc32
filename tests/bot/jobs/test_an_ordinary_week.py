"""How many messages a manager of eight gets, on a clock that runs."""

from datetime import datetime
from zoneinfo import ZoneInfo

from data.home.records import Clock
from tests.support.company import told

HEADER = "employee_id,name,email,office,hire_date,manager_id"


def test_a_manager_of_eight_gets_seven_messages(company):
    rows = [f"r{n},Report {n},r{n}@example.com,london,2020-01-06,boss" for n in range(5)]
    company.load("employees", "\n".join([HEADER, *rows]))
    to_the_manager, asked = [], {}

    def hear(change):
        to_the_manager.extend(who for who in told(change) if who == "boss")

    def asks(who, *dates, **more):
        asked[who] = company.draft(who, *dates, **more)
        hear(company.act(who, "leave_confirm", asked[who]))

    def presses(who, action_id, whose):
        hear(company.act(who, action_id, asked[whose]))

    week = {
        (15, 10): lambda: asks("ann", "2026-07-06", "2026-07-10"),
        (15, 14): lambda: asks("r0", "2026-07-08"),
        (15, 16): lambda: presses("boss", "leave_approve", "ann"),
        (16, 8): lambda: asks("r1", "2026-06-16", leave_type="sick"),
        (16, 11): lambda: asks("r2", "2026-08-03", "2026-08-07"),
        (17, 15): lambda: asks("r3", "2026-06-26"),
        (18, 10): lambda: presses("boss", "leave_approve", "r3"),
        (18, 16): lambda: presses("boss", "leave_decline", "r0"),
        (19, 11): lambda: presses("ann", "leave_cancel", "ann"),
    }
    for day in range(15, 22):
        for hour in range(24):
            now = datetime(2026, 6, day, hour, 5, tzinfo=ZoneInfo("Europe/London")).timestamp()
            company.home.clock = Clock(None, lambda now=now: now)
            week.get((day, hour), lambda: None)()
            hear(company.chores())

    # Four requests, a sick day, a cancellation and one summary.
    assert len(to_the_manager) == 7
