"""A new home is quiet until HR launches it."""

import io
import shutil

import pytest
from openpyxl import load_workbook

from bot.ui.home_tab import overview
from data import people
from data.language.words import in_each_language
from data.people import notices
from data.people.notices import StoredNotice
from tests.support.company import STAFF, Company, words_of
from tests.support.http import wait_for
from tests.support.people import slowly

QUIET = ("\nlaunched = true", "\nlaunched = false")
BERLIN = {"name": "Berlin", "country": "Germany", "help_line": "0800 111 0 111", "days": "30"}


@pytest.fixture
def sample(templates, tmp_path):
    """Eight people in December, in a home that has not been launched."""
    company = Company(shutil.copytree(templates / "small", tmp_path / "hrbot-home"))
    company.configure(*QUIET)
    company.on("2026-12-10")
    return company


def checklist(company):
    """Its text, and its buttons' values by action."""
    with company.home.read() as records:
        sections = overview(records, people.get(records, "hr"))
    cards = [card for title, each in sections if str(title) == "Getting started" for card in each]
    text = "\n".join(words_of(card) for card in cards)
    return text, {x.action_id: str(x.value) for card in cards for x in card.choices}


def confirm_every_office(company):
    for office in ("taipei", "london", "new-york"):
        company.act("hr", "offices_confirm", office)


def home_with(slack, words):
    return wait_for(lambda: words in (home := slack.home("hr")).text and home)


def written_to(slack):
    return {message.channel for message in slack.messages} - {"DUhr", "DUhr2"}


def said(change):
    return str(change.notices[0].text)


def test_only_what_is_still_true_is_sent_and_only_at_the_launch(sample, slack):
    balances = "employee_id,leave_type,remaining,as_of\nann,annual,20,2026-12-10\n"
    preview = slack.upload("hr", "balances.csv", balances + "ned,annual,9,2026-12-10\n")
    assert (
        "2 will be told after the launch about days that are about to expire: Ann Ash, Ned York"
        in (preview.text)
    )
    slack.click("hr", preview, "import_apply")
    confirm_every_office(sample)
    stale = home_with(slack, "*2 people*\nabout days that are about to expire")

    sample.configure("carry_over_days = 5\n", "carry_over_days = 10\n")  # New York's.
    home = home_with(slack, "*1 person*\nabout days that are about to expire")
    slack.click("hr", stale, "launch_now")
    assert "Not launched: what I would send has changed" in slack.dm("hr").text
    assert written_to(slack) == set()

    slack.fill(
        "hr", home, "launch_introduce", channel="CASK", introduction="Hi <!channel>, meet me"
    )

    wait_for(lambda: "15 days cannot be carried over" in slack.dm("ann").text)
    slack.settle()
    assert written_to(slack) == {"DUann", "CASK"}
    [introduction] = [message for message in slack.messages if message.channel == "CASK"]
    assert "meet me" in introduction.text and "<!channel>" not in str(introduction.sent)
    assert "Launched by Hana Ray" in slack.dm("hr2").text
    assert "Launch" not in slack.home("hr").text
    assert sample.sql("SELECT actor, detail FROM audit WHERE action = 'launched'") == [
        ("hr", "days that are about to expire: 1")
    ]
    wait_for(lambda: slack.dm("hr").text.count("Leave years that end this month") == 2)


def test_a_click_is_followed_up_as_usual_and_a_recount_is_made_but_not_told(sample, slack, hrbot):
    slack.fill("ann", slack.home("ann"), "leave_request", start="2026-12-14", end="2026-12-18")
    slack.confirm("ann")
    slack.click("boss", slack.dm("boss").last, "leave_approve")
    assert "Approved: annual leave" in slack.dm("ann").text
    [(leave_id,)] = sample.sql("SELECT id FROM leave")
    heard = len(slack.dm("ann").messages)

    sample.load("employees", "employee_id,work_days\nann,Mon Tue")
    hrbot("adjust", "mei", "補休", "4h", "--reason", "週六值班", "--yes")
    confirm_every_office(sample)
    home_with(slack, "*1 person*\nabout adjustments to their balances")
    home = home_with(slack, "*1 person*\nabout changes to leave")
    assert sample.leave(leave_id).cost == 2
    assert len(slack.dm("ann").messages) == heard and not slack.dm("mei").messages

    slack.click("hr", home, "launch_now")

    wait_for(lambda: "counted again" in slack.dm("ann").text and "週六值班" in slack.dm("mei").text)


def test_news_from_the_hr_system_waits_but_a_word_to_an_unlinked_account_does_not(
    sample, slack, hrbot
):
    with sample.home.write() as records:
        news = in_each_language("Your leave was changed in Odoo.")
        notices.add(records, StoredNotice(employee_id="ann", text=news))
    hrbot("link", "pat", "--remove")

    wait_for(lambda: "has unlinked this Slack account" in slack.dm("pat").text)
    assert not slack.dm("ann").messages

    sample.configure(*reversed(QUIET))
    wait_for(lambda: "changed in Odoo" in slack.dm("ann").text)


def test_only_hr_launches_once_and_not_before_each_office_is_confirmed(sample):
    confirm_every_office(sample)
    shown = checklist(sample)[1]["launch_now"]
    assert said(slowly(sample, "boss", "launch_now", shown)) == "Only HR can do that."

    added = slowly(sample, "hr", "settings_office_add", **BERLIN).notices[0].subjects[0].id
    slowly(sample, "hr", "settings_save", added)
    assert said(slowly(sample, "hr", "launch_now", shown)) == "Confirm the rules of Berlin first."
    assert not sample.home.company.launched

    sample.act("hr", "offices_confirm", "berlin")
    assert "Launched by" in said(slowly(sample, "hr", "launch_now", shown))
    assert said(slowly(sample, "hr2", "launch_now", shown)) == "I have been launched already."
    assert sample.home.company.launched
    assert sample.sql("SELECT actor FROM audit WHERE action = 'launched'") == [("hr",)]


def test_with_no_hr_system_the_launch_waits_to_hear_what_was_taken(sample):
    sample.configure('= "hr_system"', '= "hrbot"')
    confirm_every_office(sample)
    text, buttons = checklist(sample)
    assert "Tell me first what people have already taken." in text and "launch_now" not in buttons

    sample.act("hr", "taken_nothing")

    assert "launch_now" in checklist(sample)[1]


def test_the_launch_names_whoever_the_list_of_what_was_taken_left_out(sample):
    sample.configure('= "hr_system"', '= "hrbot"')
    confirm_every_office(sample)
    rows = [f"{who},annual,3,2026-12-10" for who in ("top", "boss", "ann", "mei", "hr", "hr2")]

    sample.load("balances", "\n".join(["employee_id,leave_type,used,as_of", *rows]))

    assert "start with it all: Ned York, Pat Part\n" in checklist(sample)[0]


def test_a_preview_counts_nobody_who_is_not_in_slack(sample, workspace, start_bot):
    del workspace.users["Uned"]
    start_bot()
    balances = "employee_id,leave_type,remaining,as_of\nann,annual,20,2026-12-10\n"

    preview = workspace.upload("hr", "balances.csv", balances + "ned,annual,9,2026-12-10\n")

    assert (
        "1 will be told after the launch about days that are about to expire: Ann Ash"
        in preview.text
    )


def test_a_launch_that_died_after_writing_the_file_is_finished_when_it_is_handled_again(sample):
    sample.configure(*reversed(QUIET))

    done = slowly(sample, "hr", "launch_introduce", "0", channel="CASK", introduction="Hello")

    assert [notice.channel for notice in done.notices] == ["", "", "CASK"]
    assert sample.sql("SELECT actor FROM audit WHERE action = 'launched'") == [("hr",)]


def test_confirming_an_office_in_the_window_moves_on_to_the_next(sample, slack):
    slack.click("hr", slack.home("hr"), "settings_offices")

    slack.click("hr", slack.window("hr"), "offices_confirm")
    assert "Confirmed: Taipei. Still to confirm: London, New York." in slack.window("hr").text
    for _ in range(2):
        slack.click("hr", slack.window("hr"), "offices_confirm")

    assert "✅ *New York* · Confirmed" in slack.window("hr").text
    assert "launch_now" in checklist(sample)[1]


def test_an_office_that_comes_back_is_confirmed_again(sample):
    confirm_every_office(sample)
    added = slowly(sample, "hr", "settings_office_add", **BERLIN).notices[0].subjects[0].id
    slowly(sample, "hr", "settings_save", added)
    sample.act("hr", "offices_confirm", "berlin")
    sample.act("hr", "settings_undo", added)

    again = slowly(sample, "hr", "settings_office_add", **BERLIN).notices[0].subjects[0].id
    slowly(sample, "hr", "settings_save", again)

    assert "Still to confirm: Berlin." in checklist(sample)[0]


@pytest.mark.parametrize(
    ("unwanted", "why"),
    [(["taipei", "london", "new-york"], "Keep at least one"), (["taipei"], "people work there")],
)
def test_some_offices_must_be_kept(sample, unwanted, why):
    refused = slowly(sample, "hr", "settings_offices_keep", **dict.fromkeys(unwanted, "no"))

    assert why in said(refused)


def test_a_home_from_before_launching_existed_is_asked_nothing_new(sample):
    sample.configure("\nlaunched = false", "")
    sample.configure('= "hr_system"', '= "hrbot"')

    text, buttons = checklist(sample)

    assert sample.home.company.launched
    assert "✅ Done: Offices, Staff list, Balances" in text and "Launch" not in text
    assert buttons.keys() == {"settings_contacts", "settings_hr"}


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_with_no_hr_system_hr_fills_in_what_was_taken(sample, slack, language):
    if language == "zh-TW":
        slack.click("hr", slack.home("hr"), "language_choose")
    sample.take("boss", "2026-12-01", approver="top")
    slack.click("hr", slack.home("hr"), "settings_no_hr_system")
    slack.click("hr", with_button(slack, "settings_save"), "settings_save")
    assert "taken_list_send" in checklist(sample)[1]

    slack.click("hr", with_button(slack, "taken_list_send"), "taken_list_send")
    books = [load_workbook(io.BytesIO(x)) for x in slack.uploads if x.startswith(b"PK")]
    [book] = [each for each in books if each.active.title in ("Leave already taken", "已休假統計")]
    rows = {row[0].value: row for row in book.active}
    assert len(rows) == len(STAFF.splitlines())
    carried, taken, sick = 4, 5, 6
    rows["ann"][carried].value, rows["ann"][taken].value = 3, 20.5
    rows["mei"][taken].value, rows["mei"][sick].value = 4, 2
    book.save(file := io.BytesIO())
    slack.upload("hr", "leave-taken.xlsx", file.getvalue())
    preview = with_button(slack, "import_apply")
    assert "import_answer" not in preview.buttons
    slack.click("hr", preview, "import_apply")

    left = {who: sample.left(who) for who in ("ann", "mei", "boss", "ned")}
    assert left == {"ann": 28 + 3 - 20.5, "mei": 15 - 4, "boss": 28 - 1, "ned": 15}
    assert sample.left("mei", "sick") == 30 - 2
    assert "Staff list, Balances" in checklist(sample)[0]


def with_button(slack, action_id):
    return [message for message in slack.dm("hr").messages if action_id in message.buttons][-1]
