"""Every choice can be chosen, and a list that is cut short says how much is missing."""

import re
from datetime import date, timedelta

import pytest

from bot.answering import Answer
from bot.slack import answers, blocks
from bot.ui.cards import Button, Card, Subject
from bot.ui.drawing import first_cards
from bot.ui.forms import Field, Form
from bot.ui.leave import asking
from data import people
from data.conversations import Place
from data.handbook.search import Passage
from data.language.words import Text
from tests.support.company import TODAY
from tests.support.http import wait_for
from tests.support.slack_rules import blocks_are_valid, faults_in_view, options_of
from tests.support.slack_server import buttons_of, text_of

READER = blocks.Reader("en", TODAY)


def hire(sample, count, name="Temp {n:03}"):
    rows = [
        f"T{n},{name.format(n=n)},t{n}@example.com,london,2024-01-08,E008" for n in range(count)
    ]
    sample.load(
        "employees", "\n".join(["employee_id,name,email,office,hire_date,manager_id", *rows])
    )


def log_leave(slack, employee_id):
    home = slack.home("E008")
    return slack.fill("E008", home, "leave_log", employee_id=employee_id, start="2026-06-15")


def test_a_manager_of_123_can_log_leave_for_any_of_them(sample, workspace, start_bot):
    hire(sample, 119)
    sample.load("employees", "employee_id,name\nT0,Tariq Osei")
    start_bot()

    assert log_leave(workspace, "T118") is None

    assert "Temp 118" in workspace.window("E008").text
    names = [x["text"]["text"] for x in options_of(workspace.modals[0]["blocks"][0]["element"])]
    assert len(names) == 123
    assert names[3:5] == ["Tariq Osei (E009)", "Tariq Osei (T0)"]


def test_with_more_reports_than_a_form_can_list_the_manager_names_one(slack, monkeypatch):
    monkeypatch.setattr(asking, "MOST_CHOICES", 3)

    assert log_leave(slack, "E002") == "You can log leave only for your direct reports."
    slack.fill("E008", slack.home("E008"), "leave_log", person="UE013", start="2026-06-15")

    assert "Dev Okafor" in slack.window("E008").text


def menu(count, **more):
    options = {str(n): f"Choice {n}" for n in range(count)}
    field = Field("pick", Text("Pick"), "choice", options=options, **more)
    return blocks.form_view(
        Form(Text("Pick"), [field]), "pick", blocks.Carried(button="-", value="-"), READER
    )


@pytest.mark.parametrize("count", [100, 101, 1000])
def test_a_menu_has_every_choice_and_keeps_the_one_made(count):
    view = menu(count, initial=str(count - 1))

    select = view["blocks"][0]["element"]
    assert not faults_in_view(view)
    assert [option["value"] for option in options_of(select)] == [str(n) for n in range(count)]
    assert select["initial_option"]["value"] == str(count - 1)


def test_a_menu_too_long_for_a_form_says_so_and_keeps_the_choice_made():
    view = menu(5000, initial="4999")

    assert not faults_in_view(view)
    assert view["blocks"][0]["hint"]["text"] == "Showing 1000 of 5000."
    assert view["blocks"][0]["element"]["initial_option"]["value"] == "4999"


def test_a_card_with_more_buttons_than_a_row_holds_keeps_them_all():
    row = [Button("case_choose", f"Choose {n}", n) for n in range(30)]

    drawn = blocks.card(Card(None, ["Who?"], row), READER).blocks

    assert blocks_are_valid(drawn, 50)
    assert [x["value"] for each in drawn[1:] for x in each["elements"]] == list(map(str, range(30)))


def test_a_hint_that_is_cut_short_shows_it():
    [block] = menu(1, hint=Text("{text}", text="R&D " * 600))["blocks"]

    assert len(block["hint"]["text"]) <= 2000
    assert block["hint"]["text"].endswith("R&amp;D…")


def test_a_full_home_tab_keeps_each_section_and_tool_and_counts_the_rest(company):
    subjects = [Subject("leave", company.request("ann", "2026-07-06"))] * 30
    with company.home.read() as records:
        waiting = first_cards(records, people.get(records, "boss"), subjects)
    tools = [Card(None, ["A tool"], [Button(f"tool_{n}", "Use")]) for n in range(10)]
    overview = [(Text("To decide"), waiting)] * 6 + [(Text("Tools"), tools)]

    view = blocks.home_view(overview, READER)

    assert not faults_in_view(view)
    assert {f"tool_{n}" for n in range(10)} <= buttons_of(view["blocks"]).keys()
    lists = text_of(view["blocks"]).split("To decide")[1:]
    shown = [each.count("Ann Ash") for each in lists]
    assert shown == [4, 4, 4, 4, 4, 3]
    assert [30 - int(re.search(r"and (\d+) more", each)[1]) for each in lists] == shown


def test_a_home_tab_with_no_list_to_shorten_still_fits():
    view = blocks.home_view([(Text("Tools"), [Card(None, ["A tool"])] * 120)], READER)

    assert not faults_in_view(view)
    assert text_of(view["blocks"]).endswith("…and 22 more like this.")


def test_a_long_answer_counts_the_figures_and_sources_that_it_leaves_out(slack, sample):
    answer = Answer(
        language="en",
        outcome="answered",
        private=True,
        figures=[f"Person {n}: 3 days" for n in range(523)],
        sources=[Passage(source="a.md", title=f"Rule {n}", text="") for n in range(14)],
    )
    with sample.home.write() as records:
        asker, place = people.get(records, "E008"), Place("DUE008", "1")
        answers.post_answer(
            records, answer, asker=asker, slack_user_id="UE008", place=place, turn_id=1, subjects=[]
        )
    slack.settle()

    assert "Person 499: 3 days\nShowing 500 of 523." in slack.dm("E008").text
    assert "Rule 9 (a.md)\nShowing 10 of 14." in slack.dm("E008").text


def who_is_out(sample, workspace, start_bot, name):
    hire(sample, 123, name)
    sample.history(*(f"T{n},annual,2026-06-15,2026-06-15,approved,," for n in range(123)))
    workspace.add_channel("CTEAM")
    sample.act("E008", "away_post_write", channel="CTEAM", covers="team", every="day", hour="0")
    start_bot()
    [post] = wait_for(lambda: [x.text for x in workspace.messages if x.channel == "CTEAM"])
    return post


def test_who_is_out_names_123_people(sample, workspace, start_bot):
    assert who_is_out(sample, workspace, start_bot, "Temp {n}").count("Temp") == 123


def test_who_is_out_fits_one_message_and_counts_the_rest(sample, workspace, start_bot):
    post = who_is_out(sample, workspace, start_bot, "Temp {n} " + "of a very long name " * 6)

    assert post.endswith(f"Showing {post.count('Temp')} of 123.")


def test_hr_is_told_when_someone_has_more_leave_than_is_shown(company):
    tuesdays = [date(2026, 1, 6) + timedelta(weeks=n) for n in range(13)]
    company.history(*(f"ann,annual,{day},{day},approved,," for day in tuesdays))

    [notice] = company.act("hr", "hr_find", employee_id="ann").notices

    assert (str(notice.text), len(notice.subjects)) == ("Showing 12 of 13.", 12)
