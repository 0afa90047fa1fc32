"""Asking where someone is, with or without an @, as `hrbot chat --offline` answers."""

import pytest

from bot import answering
from bot.agent.model import Call, Reply
from bot.answering import mentions
from bot.app import build
from bot.settings import Settings
from data import people
from data.conversations import Place
from data.home.records import Clock
from data.leave.requests import decisions
from tests.support.company import TODAY
from tools.panels import in_words

OTHERS = """\
employee_id,name,email,office,hire_date,manager_id,department
tom,Tom Reed,tom@example.com,london,2020-01-06,boss,Sales
tom2,Tom Hall,tom2@example.com,new-york,2020-01-06,ned,Support
chen,陳美玲,chen@example.com,taipei,2020-01-06,boss,Sales
"""
NOBODY = "I found no such colleague."


@pytest.fixture(autouse=True)
def _others(company):
    company.load("employees", OTHERS)


class Calls:
    def __init__(self, tool, **arguments):
        self.call = Call("call1", tool, arguments)

    def reply(self, conversation, seconds):
        if any(call == self.call for call, _ in conversation.results()):
            return Reply("answer", "Please check the card.")
        return Reply("calls", calls=[self.call])


def answer(company, who, text, model=None):
    bot = build(Settings(hrbot_provider="offline"), company.home, model)
    with company.home.read() as records:
        asker, named = people.get(records, who), mentions.by_employee_id(records, text)
    place = Place("D1", "1", is_top_level=True)
    return answering.answer(bot, asker, named.text, place, mentioned=named.mentioned)


def ask(company, who, text):
    found = answer(company, who, text)
    return "\n".join(filter(None, [found.text, *in_words(found.figures, found.language, TODAY)]))


@pytest.mark.parametrize(
    "question",
    [
        "Is Ann in today?",
        "when is ann ash back",
        "where is @ann",
        "Where's @Ann?",
        "who is covering for Ann?",
        "Is Ann off sick?",
        "anyone know where Ann is",
        "is Ann in on 15 June",
    ],
)
def test_anyone_gets_the_day_back_across_requests_and_who_covers(company, question):
    leave_id = company.take("ann", "2026-06-15", "2026-06-19")
    with company.home.write() as records:
        records.update("leave", leave_id, {"stand_in": "pat"})
    company.take("ann", "2026-06-22", "2026-06-23", leave_type="unpaid")
    company.request("ann", "2026-06-24")

    assert ask(company, "ned", question) == (
        "Ann Ash is away Mon 15 – Tue 23 Jun. Back on Wed 24 Jun. Pat Part has been asked to cover."
    )


@pytest.mark.parametrize("question", ["美玲今天在嗎", "請問陈美玲什么时候回来", "美玲的代理人是誰"])
def test_in_chinese_and_across_a_holiday(company, question):
    company.take("chen", "2026-06-15", "2026-06-18")

    assert ask(company, "mei", question) == (
        "陳美玲 6月15日（一）至18日（四）請假。6月22日（一）回來上班。"
    )


def test_a_chinese_name_leaves_a_question_english(company):
    assert ask(company, "ned", "Is 陳美玲 in?") == "陳美玲 is working on Mon 15 Jun."


def test_a_holiday_or_a_day_not_worked_is_not_leave(company):
    assert ask(company, "ned", "Is Pat in on Thursday?") == (
        "Pat Part is not working on Thu 18 Jun. Back on Mon 22 Jun."
    )
    assert "not working on Fri 19 Jun (Dragon" in ask(company, "ann", "is 美玲 in on Friday?")


def test_part_of_a_day_and_several_days(company):
    company.take("ann", "2026-06-22", part="morning")
    company.take("ann", "2026-06-24", "2026-06-25")

    assert (
        ask(company, "ned", "Is Ann away this week?") == "Ann Ash is not away: Mon 15 – Sun 21 Jun."
    )
    assert ask(company, "ned", "Is Ann away next week?") == (
        "Ann Ash is away for part of Mon 22 Jun.\n"
        "Ann Ash is away Wed 24 – Thu 25 Jun. Back on Fri 26 Jun."
    )


def test_leave_that_counts_weekends_looks_like_any_other(company):
    company.take("ann", "2026-06-15", "2026-06-26")
    company.history("tom,paternity,2026-06-15,2026-06-28,approved,,P1")

    for day in ("today", "on Saturday", "on 28 June", "next week"):
        ann, tom = (ask(company, "pat", f"Is {name} off {day}?") for name in ("Ann", "Tom"))
        assert "Back on Mon 29 Jun" in ann
        assert ann.replace("Ann Ash", "Tom Reed") == tom


def test_a_delegate_covers_only_on_the_days_of_the_delegation(company):
    company.take("boss", "2026-06-22", "2026-06-26", approver="top")
    drafted = company.act(
        "boss", "delegation_write", employee_id="ann", start="2026-06-22", end="2026-06-23"
    )
    company.act("boss", "delegation_confirm", drafted.notices[0].subjects[0].id)

    assert "Ann Ash is covering" in ask(company, "ned", "Is Bo in on 23 June?")
    assert "covering" not in ask(company, "ned", "Is Bo in on 24 June?")


def test_today_is_today_in_their_office(company):
    company.home.clock = Clock(now=lambda: 1781560800)  # Monday 23:00 in London.

    assert ask(company, "ann", "is 美玲 in today?") == "陳美玲 is working on Tue 16 Jun."
    assert ask(company, "mei", "is Ann in today?") == "Ann Ash is working on Mon 15 Jun."


def test_a_last_day_to_come_changes_nothing_and_a_leaver_is_unknown(company):
    before = ask(company, "ned", "Is Ann in on 24 June?")
    company.load("employees", "employee_id,end_date\nann,2026-06-19\n")
    assert ask(company, "ned", "Is Ann in on 24 June?") == before

    company.on("2026-06-22")
    questions = ["Is Ann in?", "Where is Ann?", "where is @ann", "Is Zed in?", "is tom smith in"]
    [said] = {ask(company, "pat", question) for question in questions}
    assert said.startswith(NOBODY)


def test_the_past_is_not_given(company):
    company.take("ann", "2026-06-15", "2026-06-16")
    company.on("2026-06-18")

    assert "from today" in ask(company, "ned", "Was Ann off on Monday?")
    assert (
        ask(company, "ned", "Was Ann off this week?") == "Ann Ash is not away: Thu 18 – Sun 21 Jun."
    )


def test_a_shared_first_name_is_the_teammate_or_else_a_choice(company):
    company.take("tom", TODAY)

    assert ask(company, "ann", "is tom in?").startswith("Tom Reed is away")
    assert ask(company, "ned", "is tom in?").startswith("Tom Hall is working")
    assert ask(company, "hr", "is tom in?").splitlines() == [
        "More than one person has that name. Ask again with an @-mention:",
        "Tom Reed (Sales, London)",
        "Tom Hall (Support, New York)",
    ]


@pytest.mark.parametrize("setting", ['away_visible_to = "team"', ""])
def test_otherwise_only_the_team_those_above_and_hr_are_answered(company, setting):
    company.configure('away_visible_to = "company"', setting)
    company.take("ann", TODAY)

    for who in ("pat", "boss", "top", "hr"):
        assert "is away" in ask(company, who, "Is Ann in?")
    assert ask(company, "ned", "Is Ann in?") == ask(company, "ned", "Is Pat in?")
    assert "your own team" in ask(company, "ned", "Is Ann in?")


def test_a_managers_bare_name_is_their_one_report(company):
    days = {"start": "2026-06-16", "end": "2026-06-16"}
    log, delegate = (
        Calls("log_absence", leave_type="sick", **days),
        Calls("delegate_approvals", **days),
    )

    assert answer(company, "boss", "what has tom got left?").cards[0].value.employee_id == "tom"
    assert answer(company, "boss", "美玲明天請病假", log).drafts[0].employee_id == "chen"
    assert answer(company, "boss", "Pass them to Tom", delegate).cards[0].value.delegate_id == "tom"
    assert not answer(company, "boss", "Pass them to Ned, as Tom is off", delegate).cards
    company.load("employees", "employee_id,manager_id\ntom2,boss\n")
    assert not answer(company, "boss", "Tom is ill", log).drafts
    assert answer(company, "boss", "Tom Hall is ill", log).drafts[0].employee_id == "tom2"


def test_the_askers_balance_is_not_given_for_a_colleagues(company):
    def tools(question):
        return [call.name for call in answer(company, "pat", question).calls]

    assert tools("I need the leave balance for Ann") == ["show_people"]
    assert tools("I'm Tom, how much leave do I have left?") == ["get_leave_balance"]


def test_a_card_that_a_bare_name_leads_to_shows_who(company):
    log = Calls("log_absence", leave_type="sick", start="2026-06-16", end="2026-06-16")
    [draft] = answer(company, "boss", "tom is ill", log).drafts
    with company.home.write() as records:
        kept = decisions.keep_draft(records, draft)

    assert "Tom Reed" in company.card("boss", kept.id)[0]


def test_naming_a_colleague_does_not_hide_a_wish_for_leave(company):
    assert answer(company, "pat", "book me Tuesday off, Ann said ok").leave_is_missing
