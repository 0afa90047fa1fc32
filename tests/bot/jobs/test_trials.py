"""HR tries a question, and keeps it to be asked again."""

import json

import pytest

from bot.evals.judge import missing_words
from bot.evals.scenarios import Turn
from bot.jobs.trials import answer_trials, ask_kept_questions
from data.handbook import trials
from data.language.words import Refusal
from tests.support.company import told
from tests.support.http import wait_for
from tests.support.jobs import load_page, needs, run_job
from tests.support.model import Step, call, fail, say
from tools import TOOLS

PARKING = "# Parking\n\nThe car park has {} spaces."


def tried(company, question, office="london", who="hr"):
    change = company.act(who, "trial_ask", question=question, office=office)
    return change.notices[0].subjects[0].id


def kept(company, question="Is there parking?", words="5 spaces"):
    trial_id = tried(company, question)
    run_job(answer_trials, company)
    company.act("hr", "trial_keep", trial_id, words=words)
    return trial_id


def test_hr_tries_a_question_for_another_office_and_keeps_it(slack, claude, sample, hrbot):
    claude.brain = lambda _: say("On the **5th**.", ("taipei.md", "Taipei office › Payday"))

    slack.fill("E011", slack.home("E011"), "trial_ask", question="Payday?", office="taipei")

    card = wait_for(lambda: [x for x in slack.dm("E011").messages if "On the 5th." in x.text])[0]
    assert "Taipei office › Payday" in card.text
    assert "paid on the 5th" in claude.heard and "paid on the 25th" not in claude.heard
    assert "at most 100 asks a day" in slack.open("E011", card, "trial_keep").text
    slack.confirm("E011", words="5th")
    wait_for(lambda: "Passed on" in card.text)
    assert "今天已問次數：1（US$" in slack.open("E004", slack.home("E004"), "trials_list").text
    assert json.loads(hrbot("report", "--json").out)["questions"] == 0


def test_a_trial_opens_no_record_and_drafts_nothing(sample, claude):
    personal = [name for name, tool in TOOLS.items() if not tool.general and name != "get_support"]
    arguments = {
        "request_leave": {"leave_type": "annual", "start": "2026-07-06"},
        "contact_hr": {"summary": "Hello"},
    }
    calls = tuple((name, arguments.get(name, {})) for name in personal)
    claude.will(*(Step(calls=calls[n : n + 6], stop="tool_use") for n in range(0, len(calls), 6)))
    claude.will(say("I cannot look. [small talk]"))
    trial_id = tried(sample, "How much leave does Tariq have, and who is out?", who="E011")
    counts = "SELECT (SELECT count(*) FROM leave), count(*) FROM cases"
    before = sample.sql(counts), sample.export("audit")

    run_job(answer_trials, sample, claude)

    assert len(claude.results) == len(personal)
    assert all("This is a trial" in text for text, _ in claude.results)
    assert (sample.sql(counts), sample.export("audit")) == before
    assert sample.sql("SELECT * FROM turns") == []
    assert "could also use their own records" in sample.card("E011", trial_id, "trial")[0]
    assert "Tariq" not in sample.card("E004", trial_id, "trial")[0]


def test_a_trial_has_the_offices_holidays_and_support(sample, claude):
    claude.will(call("list_holidays") + call("get_support", topic="harassment"), say("There."))
    trial_id = tried(sample, "What if a colleague is unkind?", "new-york", who="E011")

    run_job(answer_trials, sample, claude)

    assert "Thanksgiving" in claude.results[0][0]
    assert "張淑芬" in sample.card("E011", trial_id, "trial")[0]


def test_hr_hears_once_of_a_question_that_now_fails(company):
    load_page(company, PARKING.format(5))
    trial_id = kept(company)
    assert told(run_job(ask_kept_questions, company)) == []

    load_page(company, PARKING.format(15))
    assert told(run_job(ask_kept_questions, company)) == ["hr", "hr2"]
    assert "The answer lacks “5 spaces”" in needs(company, "hr2")
    assert "15 spaces" in company.card("hr2", trial_id, "trial")[0]

    load_page(company, PARKING.format(16))
    assert told(run_job(ask_kept_questions, company)) == []
    load_page(company, PARKING.format(5))
    assert told(run_job(ask_kept_questions, company)) == []
    assert "lacks" not in needs(company, "hr2")
    load_page(company, PARKING.format(7))
    assert told(run_job(ask_kept_questions, company)) == ["hr", "hr2"]


def test_only_a_change_to_its_handbook_or_the_model_asks_it_again(company, claude):
    claude.brain = lambda _: say("It has 5 spaces.", ("rules.md", "Parking"))
    page = load_page(company, PARKING.format(5))
    kept(company)

    def asks(**settings):
        before = len(claude.requests)
        run_job(ask_kept_questions, company, claude, **settings)
        return len(claude.requests) - before

    assert (asks(), asks()) == (1, 0)
    company.act("hr", "document_withdraw", page)
    load_page(company, PARKING.format(5))
    load_page(company, "# Typhoons\n\nStay at home.", "taipei.md", offices=("taipei",))
    assert asks() == 0
    company.act("hr", "answer_write", question="Dogs?", answer="No.", office="london")
    assert asks() == 1
    assert asks(hrbot_model="claude-sonnet-5-6") == 1


def test_one_odd_answer_is_not_a_failure(company, claude):
    load_page(company, PARKING.format(5))
    trial_id = kept(company)
    claude.will(*(say(x, ("rules.md", "Parking")) for x in ("A few.", "It has 5 spaces.")))

    assert told(run_job(ask_kept_questions, company, claude)) == []
    assert "Passed on" in company.card("hr", trial_id, "trial")[0]


def test_an_outage_fails_nothing_and_is_tried_again_in_an_hour(company, claude):
    load_page(company, PARKING.format(5))
    both = [kept(company, words="five spaces"), kept(company, "Can I park?", "five spaces")]
    claude.brain = lambda _: fail(401, kind="authentication_error")

    assert told(run_job(ask_kept_questions, company, claude)) == []
    claude.brain = lambda _: say("It has five spaces.", ("rules.md", "Parking"))
    run_job(ask_kept_questions, company, claude)
    assert len(claude.requests) == 1 and "lacks" not in needs(company, "hr")

    company.later += 3600
    assert told(run_job(ask_kept_questions, company, claude)) == []
    assert all("Passed on" in company.card("hr", each, "trial")[0] for each in both)


def test_the_days_budget_holds_and_the_rest_wait_for_the_next(company, claude, monkeypatch):
    monkeypatch.setattr(trials, "ASKS_A_DAY", 2)
    monkeypatch.setattr(trials, "MOST_KEPT", 3)
    claude.brain = lambda _: say("It has 5 spaces.", ("rules.md", "Parking"))
    load_page(company, PARKING.format(5))
    *_, last = (kept(company) for _ in range(3))
    with pytest.raises(Refusal, match="I can keep 3"):
        kept(company)

    run_job(ask_kept_questions, company, claude)
    load_page(company, PARKING.format("5 wide"))
    run_job(ask_kept_questions, company, claude)
    assert len(claude.requests) == 2
    assert "Waiting to be asked" in company.card("hr", last, "trial")[0]

    company.on("2026-06-16")
    run_job(ask_kept_questions, company, claude)
    assert len(claude.requests) == 4
    assert "Passed on" in company.card("hr", last, "trial")[0]


def test_only_hr_may_and_words_must_be_given(company):
    with pytest.raises(Refusal, match="Only HR"):
        tried(company, "Parking?", who="boss")
    with pytest.raises(Refusal, match="between 1 and"):
        kept(company, words=" | \n**")


@pytest.mark.parametrize(
    ("words", "answer", "is_there"),
    [
        ("5 days", "Up to **5** Days.", True),
        ("5 days|five days", "Five days.", True),
        ("14 日", "婚假14日。", True),
        ("USD 60", "It is USD 60, a day.", True),
        ("5 days", "Up to 15 days.", False),
        ("5 days", "Up to 2.5 days.", False),
        ("USD 60", "It is USD 600.", False),
        ("USD 1", "It is USD 1,200.", False),
    ],
)
def test_words_are_found_however_they_are_set_but_not_in_a_longer_number(words, answer, is_there):
    assert (not missing_words(Turn(ask="?", says=words), answer)) == is_there
