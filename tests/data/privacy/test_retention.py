from bot.slack import events, inbox, posting
from bot.ui.home_tab import overview
from data import people
from data.conversations import clearing
from data.leave import adjustments
from data.people import accounts
from data.privacy import every_table


def link(company, *employee_ids):
    with company.home.write() as records:
        for who in employee_ids:
            accounts.link(records, who, f"U{who.upper()}", "test")


def post(company, change):
    with company.home.write() as records:
        posting.post_change(records, change)


def test_forgetting_someone_reaches_what_is_still_waiting_to_be_sent(company):
    link(company, "hr", "hr2", "boss")
    drafted = company.act("ann", "case_write", summary="My payslip, zq85")
    post(company, drafted)
    post(company, company.act("ann", "case_send", drafted.notices[0].subjects[0].id))
    post(company, company.act("pat", "leave_confirm", company.draft("pat", "2026-07-06")))
    assert "zq85" in str(company.sql("SELECT payload FROM outbox"))
    assert company.sql("SELECT employee_id FROM notices") == [("ann",)]

    with company.home.write() as records:
        clearing.forget(records, people.get(records, "ann"), "test")

    assert company.sql("SELECT channel FROM outbox") == [("UBOSS",)]
    assert company.sql("SELECT * FROM notices") == []
    with company.home.read() as records:
        assert "Needs you (1)" in [
            str(title) for title, _ in overview(records, people.get(records, "hr"))
        ]


def test_a_jump_of_the_clock_drops_nothing_that_is_waiting(company):
    link(company, "boss")
    post(company, company.act("ann", "leave_confirm", company.draft("ann", "2026-07-06")))
    with company.home.write() as records:
        inbox.store(records, [events.home_wanted("UBOSS", key="1")])

    company.later = 400 * 86_400
    with company.home.write() as records:
        every_table.expire(records)

    assert company.sql("SELECT channel FROM outbox") == [("UBOSS",)]
    assert company.sql("SELECT key FROM inbox") == [("1",)]


def test_a_persons_export_has_their_adjustments_and_earlier_weeks(company):
    company.load("employees", "employee_id,work_days\npat,Mon Tue")
    with company.home.write() as records:
        pat = people.get(records, "pat")
        extra = adjustments.draft(records, pat, leave_type="annual", amount="1.5", reason="Move")
        adjustments.keep(records, extra, "hr")

        held = every_table.everything_on(records, people.get(records, "pat"))

    assert [(each["days"], each["reason"]) for each in held["adjustments"]] == [(1.5, "Move")]
    assert held["earlier_working_weeks"] == [{"until": "2026-06-14", "work_days": "Mon Tue Wed"}]
