import random
import tomllib
from datetime import date
from importlib.resources import files

import pytest

from bot.agent import prompt
from bot.agent.cues import read
from bot.agent.model import Conversation
from bot.agent.periods import period_in
from bot.agent.routing import choose, guess_at, routes
from data import people
from tools import TOOLS
from tools.registry import tool

TODAY = date(2026, 6, 15)  # A Monday.
CONTEXT = (
    "Leave types: annual (特休), sick (病假), personal (事假), marriage (婚假), "
    "recharge (Duvet day, 充電假)"
)


@tool
def get_leave_balance(caller, on: date | None = None, leave_type: str | None = None):
    """Takes every argument that a question about a balance can fill."""


@tool
def get_leave_statement(caller, leave_type: str | None = None):
    """Has no examples, so only the routes can reach it."""


def asking(*questions, tools=()):
    *earlier, question = questions
    every = TOOLS | {each.name: each for each in (get_leave_balance, get_leave_statement, *tools)}
    return Conversation(
        system="",
        tools=list(every.values()),
        earlier=[(each, "An answer.") for each in earlier],
        context=CONTEXT,
        question=question,
        language="en",
        today=TODAY,
    )


def ahead(*questions, tools=()):
    call = guess_at(asking(*questions, tools=tools)).look_up
    return call and (call.name, call.arguments)


def between(start, end):
    return {"start": f"2026-{start}", "end": f"2026-{end}"}


@pytest.mark.parametrize(
    ("question", "name", "arguments"),
    [
        (
            "how much holiday have I got left this year",
            "get_leave_balance",
            {"leave_type": "annual"},
        ),
        ("how many sick days left", "get_leave_balance", {"leave_type": "sick"}),
        ("how many duvet days have I used?", "get_leave_balance", {"leave_type": "recharge"}),
        ("我的充電假還剩幾天", "get_leave_balance", {"leave_type": "recharge"}),
        ("我的事假还剩几天", "get_leave_balance", {"leave_type": "personal"}),
        ("what's my leave balance?", "get_leave_balance", {}),
        ("我的特休和病假還剩幾天", "get_leave_balance", {}),
        ("how much will I have on 1 August?", "get_leave_balance", {"on": "2026-08-01"}),
        (
            "How much PTO is left, and can I carry it over?",
            "get_leave_balance",
            {"leave_type": "annual"},
        ),
        ("why is my sick leave balance so low", "get_leave_statement", {"leave_type": "sick"}),
        ("為什麼我的特休是 10 天", "get_leave_entitlement", {}),
        ("我明年會有幾天特休", "get_leave_entitlement", {"on": "2027-12-31"}),
        ("my overtime in August", "get_overtime_hours", {"month": "2025-08"}),
        ("幫我查五月的加班", "get_overtime_hours", {"month": "2026-05"}),
        ("who do I report to", "get_my_profile", {}),
        ("我上次送的假單過了沒？", "list_my_leave", {}),
        ("明年有哪些國定假日", "list_holidays", {"year": 2027}),
        ("what would 3-14 August cost me in leave", "count_leave_days", between("08-03", "08-14")),
        ("9 月 21 日休到 9 月 29 日會扣幾天假？", "count_leave_days", between("09-21", "09-29")),
        ("is anyone off on Friday?", "who_is_out", between("06-19", "06-19")),
        ("who was off on Friday?", "who_is_out", between("06-12", "06-12")),
        ("how much leave will I have used by 1 August", "get_leave_balance", {"on": "2026-08-01"}),
        ("誰請假", "who_is_out", between("06-15", "06-21")),
        ("anything waiting for my approval?", "get_team_overview", {}),
    ],
)
def test_a_clear_question_is_looked_up_ahead(question, name, arguments):
    assert ahead(question) == (name, arguments)


@pytest.mark.parametrize(
    "question",
    [
        "can I carry my remaining days into next year",
        "do I get paid for unused holiday",
        "my father died. how many days do I have?",
        "how much of my learning budget is left",
        "how many days of marriage leave do I have",
        "我可以請幾天婚假",
        "病假可以請幾天",
        "特休需要核准嗎",
        "國定假日有薪嗎",
        "how are leave requests approved",
        "can my time off be denied",
        "what's the max PTO I can have saved",
        "what time can I leave today",
        "離職時剩下的特休怎麼辦",
        "每個月加班上限是幾小時",
        "how much leave does Priya have left",
        "can I see Anna's leave balance",
        "I wonder how many sick days Tom has left",
        "陳志明還有幾天特休",
        "我想知道小王請了幾天假",
        "我主管今年還有多少假可以休？",
        "what is my bank balance",
        "hello",
        "",
    ],
)
def test_policy_other_people_and_other_things_are_left_to_the_handbook(question):
    assert choose(asking(question)) is None
    assert ahead(question) is None


@pytest.mark.parametrize("question", ["book me a day off", "我明天要請假", "contact HR"])
def test_a_draft_is_never_made_ahead(question):
    assert choose(asking(question)).tool.drafts
    assert ahead(question) is None


@pytest.mark.parametrize(
    ("questions", "call"),
    [
        (
            ["How much PTO do I have left?", "And sick days?"],
            ("get_leave_balance", {"leave_type": "sick"}),
        ),
        (["我的特休剩多少？", "那婚假呢？"], ("get_leave_balance", {"leave_type": "marriage"})),
        (["my overtime this month", "上個月呢？"], ("get_overtime_hours", {"month": "2026-05"})),
        (
            ["my overtime this month", "如果是上個月呢？"],
            ("get_overtime_hours", {"month": "2026-05"}),
        ),
        (
            ["my overtime this month", "and last month?", "and the month before?"],
            ("get_overtime_hours", {"month": "2026-04"}),
        ),
        (["who is out today", "what about next week"], ("who_is_out", between("06-22", "06-28"))),
        (
            ["how many sick days left", "why is it 12?"],
            ("get_leave_statement", {"leave_type": "sick"}),
        ),
        (["我還有幾天假", "為什麼是 12 天"], ("get_leave_statement", {})),
        (["how long is the notice period", "why is it 12?"], None),
        (["can I carry over annual leave?", "and sick days?"], None),
        (["how many sick days left", "sick leave policy"], None),
        (["how many sick days left", "and Tom's sick days?"], None),
        (["how many sick days left", "sick pay?"], None),
    ],
)
def test_a_follow_up_changes_the_question_before_it(questions, call):
    assert ahead(*questions) == call


def test_leave_types_are_read_from_the_context_that_a_model_gets(sample):
    with sample.home.read() as records:
        context = prompt.context(records, people.get(records, "E002"), TODAY, "en")

    assert read("我的家庭照顧假還剩幾天", TODAY, context).leave_types == {"family_care"}
    assert read("compassionate leave used", TODAY, context).leave_types == {"bereavement"}


def test_examples_are_all_that_a_new_tool_needs():
    @tool(examples=["how much of my learning budget is left", "我的進修補助還剩多少"])
    def get_learning_budget(caller, year: int | None = None):
        """What is left of it."""

    added = [get_learning_budget]

    assert choose(asking("what's left in my learning budget", tools=added)).tool is added[0]
    assert ahead("我去年的進修補助還剩多少", tools=added) == ("get_learning_budget", {"year": 2025})


def test_a_tool_gets_only_the_arguments_that_it_declares():
    @tool
    def get_leave_balance(caller):
        """Takes none."""

    @tool(examples=["find my locker"])
    def find_locker(caller, floor: int):
        """Needs what no question can fill."""

    tools = [get_leave_balance, find_locker]

    assert ahead("sick days left on 1 August", tools=tools) == ("get_leave_balance", {})
    assert ahead("find my locker", tools=tools) is None


@pytest.mark.parametrize(
    ("written", "start", "end"),
    [
        ("6 to 8 July", "2026-07-06", "2026-07-08"),
        ("July 6th-8th", "2026-07-06", "2026-07-08"),
        ("July 30 to 2 August", "2026-07-30", "2026-08-02"),
        ("24 Dec to 4 Jan", "2026-12-24", "2027-01-04"),
        ("1 July to 3 July 2027", "2027-07-01", "2027-07-03"),
        ("Friday to Tuesday", "2026-06-19", "2026-06-23"),
        ("Wednesday next week", "2026-06-24", "2026-06-24"),
        ("last Thursday", "2026-06-11", "2026-06-11"),
        ("in March", "2027-03-01", "2027-03-31"),
        ("十月一日至十月二十一日", "2026-10-01", "2026-10-21"),
        ("7月6日到10日", "2026-07-06", "2026-07-10"),
        ("8/3 到 8/14", "2026-08-03", "2026-08-14"),
        ("下週一到週五", "2026-06-22", "2026-06-26"),
        ("後天", "2026-06-17", "2026-06-17"),
        ("去年十二月", "2025-12-01", "2025-12-31"),
    ],
)
def test_dates_are_read_as_people_write_them(written, start, end):
    period, _ = period_in(written, TODAY)

    assert (str(period.start), str(period.end)) == (start, end)


@pytest.mark.parametrize("written", ["30 February", "7/6", "may I ask", "8 to 6 July", "July 8-6"])
def test_an_impossible_or_ambiguous_date_is_not_guessed(written):
    assert period_in(written, TODAY)[0] is None


def test_any_mix_of_words_is_routed_without_an_error():
    words = [
        "my",
        "leave",
        "left",
        "overtime",
        "who",
        "off",
        "why",
        "12",
        "to",
        "-",
        "0000-01-01",
        "9999-12-31",
        "31",
        "feb",
        "may",
        "next",
        "year",
        "the",
        "month",
        "before",
        "十",
        "月",
        "0",
        "13",
        "日",
        "到",
        "下週",
        "年",
        "我",
        "假",
        "?",
        "٣",
        "\x00",
        "'s",
        "@",
    ]
    rng = random.Random(1)
    for _ in range(500):
        questions = [" ".join(rng.choices(words, k=rng.randint(1, 7))) for _ in "ab"]
        call = guess_at(asking(*questions)).look_up
        assert call is None or call.name != "search_handbook"


def test_routes_name_only_cues_that_exist():
    listed = tomllib.loads((files("bot.agent") / "cues.toml").read_text(encoding="utf-8"))
    worked_out = {"own", "explained", "wordy", "period", "dates", "next_year", "after_balance"}

    for route in routes():
        assert route.unless.union(*route.needs) <= {*listed, *worked_out}, route
