"""The link from Slack, and from the command line."""

from bot.app import build
from bot.cli.checkup.sync import check
from bot.jobs.sync import sync_with_the_hr_system
from bot.settings import Settings
from bot.ui.drawing import draw
from bot.ui.sync import PREVIEW
from data import people
from tests.support.hr_systems import Linked
from tests.support.http import wait_for

MON, TUE = "2026-07-06", "2026-07-07"


def test_the_command_previews_settles_and_holds_a_drop(company, odoo, unconfirmed, gateway, hrbot):
    def sync(*options, typed=""):
        return hrbot("sync", *options, typed=typed, **unconfirmed.settings)

    company.take("ann", MON, TUE)
    odoo.change("ann", parent_id=False)
    for who in "abcde":
        odoo.hire(who, f"New {who}", office="Shoreditch HQ", days=0)
    before = unconfirmed.records()

    declined = sync(typed="n\n")
    assert (declined.code, unconfirmed.records(), gateway.writes) == (1, before, [])
    assert "Ann Ash's Annual leave left: unknown → 18 days" in declined.out
    assert "Ann Ash's manager: Bo Boss → Removed" in declined.out
    assert "Requests to send to Odoo: 1." in declined.out
    assert "--match 'Shoreditch HQ=CHOICE'" in declined.err
    assert "not one of the choices" in sync("--match", "Shoreditch HQ=paris").err

    assert "5 new" in sync("--match", "shoreditch hq=london", typed="y\n").out
    assert (company.left("ann"), odoo.left("ann")) == (18, 18)
    assert (sync().code, sync().out) == (0, "")

    for who in "abcde":
        odoo.change(who, active=False)
    held = sync("--yes")
    assert held.code == 1 and "Would be marked as having left: New a" in held.out
    assert company.sql("SELECT 1 FROM employees WHERE end_date NOTNULL") == []
    assert sync("--yes", "--accept-drop").code == 0
    assert len(company.sql("SELECT 1 FROM employees WHERE end_date NOTNULL")) == 5


def test_a_drop_shows_who_and_what_would_go_and_asks_again(company, odoo, linked):
    for who in "abcde":
        odoo.hire(who, f"New {who}", days=0)
    booked = odoo.book("ann", MON, TUE)
    linked.sync()
    for who in "abcde":
        odoo.change(who, active=False)
    odoo.do("action_refuse", booked)
    linked.sync()

    with company.home.read() as records:
        card = draw(records, PREVIEW, people.get(records, "hr"))
    rows = [" | ".join(cell["en"] for cell in row) for row in card.table.rows]
    assert [(str(x.label), x.value) for x in card.fields if "Balances" not in str(x.label)] == [
        ("People leaving", 5),
        ("Leave to remove", 1),
    ]
    assert "Ann Ash | Annual leave, Mon 6 – Tue 7 Jul | 2 days, Approved | Removed" in rows
    assert all(said in str(card.buttons[0].warning) for said in ("1 record", "New a", "New e"))


def test_the_first_preview_has_a_row_for_leave_that_would_be_added(company, odoo, unconfirmed):
    odoo.book("ann", MON, TUE)
    unconfirmed.sync()

    text, _ = company.card("hr", 0, kind=PREVIEW.kind)

    assert "Ann Ash · Annual leave, Mon 6 – Tue 7 Jul · 2 days, Approved" in text


def test_a_preview_stored_by_an_earlier_release_is_drawn_and_confirmed(company, unconfirmed):
    unconfirmed.sync()
    stored = '{"number": 7, "why": "first", "lines": [{"en": "People: 2 new"}], "drop": {}}'
    with company.home.write() as records:
        records.run("UPDATE sync_link SET state = json_set(state, '$.preview', json(?))", stored)

    text, buttons = company.card("hr", 0, kind=PREVIEW.kind)
    assert "People: 2 new" in text and "sync_confirm" in buttons
    company.act("hr", "sync_confirm", 7)
    assert unconfirmed.state.confirmed_at is not None


def test_the_preview_says_who_will_be_told(company, odoo, unconfirmed, hrbot):
    assert "Nobody will be told." in hrbot("sync", typed="n\n", **unconfirmed.settings).err

    company.on("2026-12-10")
    company.configure("launched = true", "launched = false")
    ran = hrbot("sync", typed="n\n", hrbot_today="2026-12-10", **unconfirmed.settings)

    assert "1 will be told after the launch about days that are about to expire: Ann Ash" in ran.err


def test_a_wrong_setting_is_named(unconfirmed, hrbot):
    for wrong, said in [
        ({"hrbot_hr_system": ""}, "There is no HR system to sync with"),
        ({"hrbot_hr_key": ""}, "HRBOT_HR_KEY is not set"),
        ({"hrbot_hr_key": "expired"}, "refused the key"),
        ({"hrbot_hr_url": unconfirmed.access.url.replace("//", "//me:secret@")}, "no password"),
    ]:
        ran = hrbot("sync", "--yes", **unconfirmed.settings | wrong)

        assert ran.code == 1 and said in ran.err and "secret" not in ran.err


def test_the_job_stops_at_a_refused_key_and_gives_leave_back_to_batches(company, linked, gateway):
    def run_the_job(**settings):
        bot = build(Settings(hrbot_provider="offline", **settings), company.home)
        for step in sync_with_the_hr_system(bot):
            with company.home.write() as records:
                step(records)

    company.take("ann", MON)
    gateway.calls.clear()
    for _ in range(3):
        run_the_job(**linked.settings | {"hrbot_hr_key": "expired"})
    assert (len(gateway.calls), company.batch()) == (1, None)

    run_the_job()
    assert len(company.batch().rows) == 1


def test_doctor_shows_the_last_good_sync(unconfirmed):
    def findings():
        return [(each.level, each.text) for each in check(Settings(**unconfirmed.settings))]

    assert ("warn", "Never synced with Odoo. Run: hrbot sync") in findings()
    unconfirmed.start()
    assert [(level, text[:14]) for level, text in findings()] == [
        ("ok", "Odoo takes the"),
        ("ok", "Last good sync"),
    ]


def test_hr_links_settles_and_hears_of_trouble_in_slack(
    sample, odoo, gateway, workspace, start_bot
):
    slack = workspace
    with sample.home.read() as records:
        hr = next(p.employee_id for p in people.hr_people(records) if p.office == "london")
        them = next(p for p in people.current(records) if p.office == "taipei")
    odoo.hire("them", them.name, work_email=them.email, office="Xinyi")
    odoo.book("them", "2026-06-16", leave_type="Duvet day")
    settings = Linked(
        sample, system="odoo", url=gateway.url, key=odoo.key, write_back=True
    ).settings

    def heard(who, words):
        found = wait_for(lambda: [m for m in slack.dm(who).messages if words in m.text])
        return found[-1]

    start_bot(**settings)
    preview, questions = heard(hr, "Ready to link to Odoo"), heard(hr, "could not match")
    asked = dict(sample.sql("SELECT name, 'match_' || id FROM sync_questions"))
    slack.fill(
        hr, questions, "sync_settle", **{asked["Xinyi"]: "taipei", asked["Duvet day"]: "ignore"}
    )
    heard(hr, "still wait for you")
    waiting = slack.open(hr, slack.home(hr), "sync_show")
    assert "New people\n*2*" in waiting.text and "sync_confirm" in waiting.buttons
    slack.click(them.employee_id, preview, "sync_confirm")
    assert sample.sql("SELECT * FROM sync_people") == []
    slack.click(hr, preview, "sync_confirm")
    heard(hr, "People: 2 new")
    assert "Last good sync" in slack.home(hr).text
    assert "Odoo" not in slack.home(them.employee_id).text

    odoo.book("them", MON)
    slack.click(hr, slack.home(hr), "sync_now")
    assert "7月6日" in heard(them.employee_id, "請假紀錄有異動").text

    gateway.meddle = lambda call, carry_out: (401, {}, {})
    slack.click(hr, slack.home(hr), "sync_now")
    heard(hr, "I have stopped trying")
    assert "I have stopped trying" in slack.open(hr, slack.home(hr), "sync_show").text
    assert "--" not in slack.dm(hr).text
