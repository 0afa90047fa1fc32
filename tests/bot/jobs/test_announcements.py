"""HR announces a document, and people acknowledge it."""

import io
import json
from datetime import date, datetime

import pytest
from openpyxl import load_workbook

from bot.app import build
from bot.jobs import announcements as job
from bot.settings import Settings
from bot.slack.posting import post_in_bulk
from bot.ui.handbook.answers import EVERY_OFFICE
from data import people
from data.language.words import Refusal
from data.people import launch
from data.privacy import every_table
from tests.bot.ui.test_settings import change
from tests.support.company import told
from tests.support.http import wait_for
from tests.support.jobs import load_page, needs, run_job
from tests.support.people import sheets

PAGE = "# Conduct\n\nBe kind."
URL = "https://wiki.example.com/conduct"
LONDON = ["ann", "boss", "hr", "hr2", "pat", "top"]


@pytest.fixture
def staff(company):
    """Everyone is in Slack."""
    in_slack(company)
    return company


def in_slack(company):
    with company.home.write() as records:
        records.run("UPDATE employees SET slack_user_id = 'U' || employee_id")


def announce(company, document=None, **fields):
    document = document or load_page(company, PAGE)
    usual = {"office": "london", "english": "Please read it.", "due": "2026-06-25"}
    change = company.act("hr", "announcement_write", document=str(document), **usual | fields)
    return change.notices[0].subjects[0].id


def sent(company, day=None):
    if day:
        company.on(day)
    return sorted(told(run_job(job.send_announcements, company)))


def copy_of(company, who):
    return company.sql("SELECT max(id) FROM announcement_copies WHERE employee_id = ?", who)[0][0]


def acknowledge(company, who):
    company.act(who, "announcement_acknowledge", copy_of(company, who))


def the_list(company, announcement_id):
    file = company.act("hr", "announcement_file", announcement_id).notices[0].file
    return {row["Employee ID"]: row for row in sheets(file)["Acknowledgements"]}


def test_each_person_gets_it_in_their_language_with_a_link_and_acknowledges(slack, sample):
    document = load_page(sample, PAGE, url=URL)
    words = {"english": "Read it <!channel> https://evil.example/x", "chinese": "請詳閱。"}

    form = {"document": str(document), "due": "2026-06-25", **words}
    slack.fill("E011", slack.home("E011"), "announcement_write", **form)
    assert "19 people" in slack.window("E011").text and not slack.dm("E009").messages
    slack.confirm("E011")

    wait_for(lambda: slack.dm("E009").messages and slack.dm("E002").messages)
    english, chinese = slack.dm("E009").last, slack.dm("E002").last
    assert "請詳閱。" in chinese.text and "簽收" in chinese.text and "Read it" not in chinese.text
    payload = json.dumps(english.sent)
    assert f"<{URL}|" in payload and "<!channel>" not in payload and "evil.example" not in payload
    slack.click("E009", english, "announcement_acknowledge")
    assert "You have acknowledged this" in english.text
    assert not slack.dm("E019").messages


def test_it_comes_once_with_two_reminders_on_working_days(staff):
    announce(staff, due="2026-06-23")

    assert (sent(staff), sent(staff)) == (LONDON, [])
    assert "Please acknowledge by" in needs(staff, "ann")
    for who in LONDON[1:]:
        acknowledge(staff, who)
    days = [date(2026, 6, n) for n in range(16, 31)]
    reminded = {day.day: who for day in days if (who := sent(staff, day) + sent(staff))}

    assert reminded == {22: ["ann"], 24: ["ann"]}  # The 20th is a Saturday.
    assert "Conduct" not in needs(staff, "pat")


def test_reminders_that_were_missed_are_not_both_sent(staff):
    announce(staff)
    sent(staff)

    assert (sent(staff, "2026-07-01"), sent(staff, "2026-07-02")) == (LONDON, [])


def test_with_no_date_it_asks_and_reminds_nobody(staff):
    announce(staff, due="")

    assert (sent(staff), sent(staff, "2026-07-01")) == (LONDON, [])
    assert staff.card("ann", copy_of(staff, "ann"), "announcement_copy")[1] == {}


def test_joiners_and_movers_get_it_on_their_day_and_leavers_hear_no_more(staff):
    announcement_id = announce(staff)
    staff.load("employees", "employee_id,end_date\ntop,2026-06-12\npat,2026-06-16")
    joiner = "employee_id,name,email,office,hire_date\nnew,Nu,new@example.com,london,2026-07-01"
    staff.load("employees", joiner)
    staff.load("employees", "employee_id,office,effective_date\nned,london,2026-06-18")
    staff.load("employees", "employee_id,office,effective_date\nann,taipei,2026-06-18")
    in_slack(staff)
    assert sent(staff) == ["ann", "boss", "hr", "hr2", "pat"]

    assert sent(staff, "2026-06-18") == ["ned"]
    assert "Conduct" not in needs(staff, "ann")
    assert sent(staff, "2026-06-26") == ["boss", "hr", "hr2", "ned"]
    assert sent(staff, "2026-07-01") == ["new"]

    rows = the_list(staff, announcement_id)
    assert rows["new"]["Due by"] == datetime(2026, 7, 8)
    assert rows["pat"]["Status"] == "Not acknowledged: has left or moved" and "top" not in rows


def test_it_waits_for_the_launch_which_counts_it(staff):
    staff.configure("launched = true", "launched = false")
    announce(staff)

    assert sent(staff) == []
    with staff.home.read() as records:
        assert [(x.about["en"], x.people) for x in launch.held(records)] == [
            ("announced documents", 6)
        ]
    staff.configure("launched = false", "launched = true")
    assert sent(staff) == LONDON


def test_a_run_that_is_cut_short_or_repeated_tells_each_person_once(staff, monkeypatch):
    monkeypatch.setattr(job, "IN_A_PIECE", 2)
    announce(staff)
    first, second, _ = job.send_announcements(build(Settings(hrbot_provider="offline"), staff.home))
    for step in (first, first):
        with staff.home.write() as records:
            post_in_bulk(records, step(records))
    with staff.home.rehearse() as records:  # As a crash before the commit.
        post_in_bulk(records, second(records))

    run_job(job.send_announcements, staff, post=post_in_bulk)

    queued = staff.sql("SELECT channel, is_bulk FROM outbox ORDER BY channel")
    assert queued == [(f"U{who}", 1) for who in LONDON]


def test_only_a_few_are_queued_and_stopping_takes_those_back(staff, monkeypatch):
    monkeypatch.setattr(job, "QUEUED", 2)
    monkeypatch.setattr(job, "FEW_LEFT", 2)
    announcement_id = announce(staff)

    def queue():
        return told(run_job(job.send_announcements, staff, post=post_in_bulk))

    delivered = queue()
    assert (len(delivered), queue()) == (2, [])
    with staff.home.write() as records:
        records.run("DELETE FROM outbox")
    assert len(queue()) == 2

    staff.act("hr", "announcement_stop", announcement_id)

    assert staff.sql("SELECT * FROM outbox") == [] and sent(staff, "2026-06-26") == []
    acknowledge(staff, delivered[0])
    statuses = sorted(row["Status"] for row in the_list(staff, announcement_id).values())
    assert statuses == ["Not acknowledged"] * 2 + ["Not sent"] * 4
    assert "Conduct" not in needs(staff, delivered[0])


def test_an_edit_tells_only_hr_and_the_list_has_each_edition(staff):
    announcement_id = announce(staff)
    sent(staff)
    acknowledge(staff, "ann")

    load_page(staff, f"{PAGE} Always.")
    assert (sent(staff), sent(staff)) == (["hr", "hr2"], [])
    acknowledge(staff, "pat")
    acknowledge(staff, "ann")

    rows = the_list(staff, announcement_id)
    assert rows["ann"]["Edition acknowledged"] != rows["pat"]["Edition acknowledged"]
    assert [rows[x]["Is it the present edition?"] for x in ("ann", "pat", "top")] == [
        "No",
        "Yes",
        None,
    ]
    assert abs(rows["ann"]["Acknowledged at"] - datetime.now()).total_seconds() < 86_400
    assert rows["ann"]["Time zone"] == "Europe/London"

    announce(staff, load_page(staff, f"{PAGE} Always."))
    assert sent(staff) == LONDON
    assert sent(staff, "2026-06-22") == LONDON  # Only the new one reminds.


@pytest.mark.parametrize("is_announced_ahead", [True, False])
def test_a_joiner_gets_the_edition_in_force_once(staff, is_announced_ahead):
    announce(staff, due="")
    load_page(staff, f"{PAGE} Always.")
    later = load_page(staff, "# Conduct 2027\n\nBe fair.", "rules-2027.md", starts=date(2027, 1, 1))
    if is_announced_ahead:
        announce(staff, later, due="")
    sent(staff)
    staff.load("employees", "employee_id,office,effective_date\nned,london,2027-01-01")

    assert sent(staff, "2027-01-01").count("ned") == 1
    assert "Conduct 2027" in staff.card("ned", copy_of(staff, "ned"), "announcement_copy")[0]


def test_a_withdrawn_document_pauses_it_until_it_is_back(staff):
    document = load_page(staff, PAGE)
    announcement_id = announce(staff, document)
    sent(staff)

    staff.act("hr", "document_withdraw", document)

    acknowledge(staff, "ann")
    assert (sent(staff, "2026-06-22"), sent(staff)) == (["hr", "hr2"], [])
    assert "Paused" in staff.card("hr", announcement_id, "announcement")[0]
    load_page(staff, PAGE)
    assert sent(staff) == LONDON


def test_the_list_keeps_text_as_text_and_names_who_cannot_be_reached(staff):
    with staff.home.write() as records:
        records.run(
            "UPDATE employees SET name = '=1+1', slack_user_id = NULL WHERE employee_id = 'ann'"
        )
    announcement_id = announce(staff)
    sent(staff)

    _, content = staff.act("hr", "announcement_file", announcement_id).notices[0].file

    _, name, _, _, status, *_ = load_workbook(io.BytesIO(content)).active[2]
    assert (name.value, name.data_type) == ("=1+1", "s")
    assert "cannot reach them" in status.value


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"link": "https://evil.example/x"}, "I link only"),
        ({"link": f"{URL}?who=me"}, "I link only"),
        ({"english": " "}, "Write a few words"),
        ({"english": '"' * 500}, "between 1 and"),
        ({"due": "2026-06-14"}, "day to come"),
        ({"office": "taipei"}, "not in use in this office"),
        ({"office": "*", "link": URL}, "has been announced"),
    ],
)
def test_what_is_refused(staff, fields, why):
    document = load_page(staff, PAGE, url=URL, offices=("london",))
    announce(staff, document)

    with pytest.raises(Refusal, match=why):
        announce(staff, document, **fields)


def test_a_link_works_only_while_the_company_lists_it(staff):
    with pytest.raises(Refusal, match="under Settings"):
        announce(staff, link=URL)
    change(staff, "settings_company", links=f"{URL}\nhr@example.com")
    announce(staff, link=URL)
    sent(staff)
    assert URL in staff.card("ann", copy_of(staff, "ann"), "announcement_copy")[0]

    change(staff, "settings_company", links="")

    assert URL not in staff.card("ann", copy_of(staff, "ann"), "announcement_copy")[0]


def test_a_copy_is_its_readers_own_and_is_kept_until_they_are_purged(staff):
    announcement_id = announce(staff)
    sent(staff)
    with pytest.raises(Refusal):
        staff.act("hr", "announcement_acknowledge", copy_of(staff, "ann"))
    for action_id in ("announcement_file", "announcement_stop", "announcement_write"):
        with pytest.raises(Refusal, match="Only HR"):
            staff.act("boss", action_id, announcement_id)
    acknowledge(staff, "ann")

    with staff.home.write() as records:
        ann = people.get(records, "ann")
        every_table.forget(records, ann)
        [held] = every_table.own_copy(records, ann)["announcements"]
        every_table.purge(records, ann)

    assert held["title"] == "Conduct" and held["acknowledged_at"]
    assert copy_of(staff, "ann") is None


def test_it_never_reaches_an_office_that_hr_did_not_agree_to(staff):
    load_page(staff, PAGE, offices=("london",))
    taipei = load_page(staff, "# Conduct\n\nBe on time.", offices=("taipei",))
    announce(staff, taipei, office=EVERY_OFFICE)
    assert sent(staff) == ["mei"]

    ticks = {"office_taipei": "yes", "office_new-york": "yes"}
    staff.act("hr", "document_offices", taipei, **ticks)
    assert sent(staff) == []
    staff.act("hr", "document_withdraw", taipei)
    sent(staff)

    assert staff.sql("SELECT employee_id FROM announcement_copies") == [("mei",)]


def test_someone_who_moves_is_not_sent_the_same_edition_again(staff):
    document = load_page(staff, PAGE)
    announce(staff, document, office="taipei")
    announce(staff, document, office="london")
    assert "mei" in sent(staff)

    staff.load("employees", "employee_id,office,effective_date\nmei,london,2026-06-15\n")

    assert sent(staff) == []
