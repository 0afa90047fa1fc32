"""What the model says is checked in code, whatever the provider."""

import json

import pytest

from data.conversations import Place, report
from tests.support.model import call, say

BALANCE = "How many days of annual leave do I have left?"
PENSION = ("london.md", "London office › Pension")
SICK = ("london.md", "London office › Sick leave")
IN_A_CHANNEL = Place("CASK", "1", is_direct=False)


@pytest.fixture(params=["anthropic", "openai"])
def ask(request, asker):
    return asker(request.param)


def test_a_figure_from_nowhere_is_sent_back_once(ask, claude):
    claude.will(say("You have 11 days left."), say("You have 9 days left."))

    answer = ask(BALANCE)

    assert (answer.text, answer.outcome) == ("You have 9 days left.", "answered")
    assert "was not shown" in json.dumps(claude.requests[1]["messages"][-1])
    assert not (answer.small_print or answer.needs_a_person)


@pytest.mark.parametrize(
    "wrong",
    [
        "You have 11 days left.",
        "You have 46 hours left.",  # In the handbook, which is not the asker's balance.
        '<tool_call>{"name": "get_overtime_hours"}</tool_call>',
        "Please call get_leave_entitlement() to find out.",
        "你的特休還剩下 9 天。",
    ],
)
def test_after_that_only_what_code_looked_up_is_shown(ask, claude, sample, wrong):
    claude.will(say(wrong), say(wrong))

    answer = ask(BALANCE)

    assert (answer.text, answer.withheld, answer.model_calls) == ("", True, 2)
    assert "9 days" in answer.figures[0]
    assert (answer.outcome, answer.needs_a_person) == ("unanswered", True)
    assert wrong not in str(sample.sql("SELECT answer FROM turns"))


def test_an_invented_rule_gives_way_to_the_handbooks_own_words(ask, claude):
    claude.will(*[say("The company pays 12% into your pension.")] * 2)

    answer = ask("What does the company pay into my pension?", who="E009")

    assert "6%" in answer.text
    assert "12%" not in answer.text


def test_a_look_up_in_place_of_a_withheld_answer_stays_private(ask, claude):
    claude.will(*[say("You have 77 days.")] * 2)

    answer = ask(BALANCE, place=IN_A_CHANNEL)

    assert (answer.private, "9 days" in answer.figures[0]) == (True, True)


def test_an_invented_help_line_leaves_only_the_companys_own(ask, claude):
    claude.will(call("get_support", topic="self_harm"), *[say("Please ring 555 0199.")] * 2)

    answer = ask("everything feels grey lately", who="E015")

    [shown] = answer.notices
    assert ("988" in shown, answer.text, list(answer.sources)) == (True, "", [])


@pytest.mark.parametrize(
    ("question", "reply", "is_shown"),
    [
        (BALANCE, "You have 28 days of annual leave this year.", False),
        ("What about Freya?", "Freya has 28 days of annual leave left.", False),
        ("What about Freya?", "Her balance is twenty-eight days.", False),
        ("What about Freya?", "She has already taken 5 days.", False),
        ("Freya 的狀況如何？", "Freya 的特休餘額為 28 日。", False),
        ("Freya 的狀況如何？", "她還剩五天。", False),
        ("How much has my boss got left?", "Your boss has 28 days of leave.", False),
        ("我主管還有多少假？", "你的主管有 28 天特休。", False),
        ("I need tomorrow off", "You have 28 days of leave available.", False),
        ("What do new staff get?", "New staff have 28 days of leave.", True),
        ("What is the rule?", "Full-time staff have 28 days a year.", True),
        ("What is the rule?", "If you have 5 days left, they carry over.", True),
        ("請問規定是什麼？", "剩下的特休最多 5 天可以遞延。", True),
    ],
)
def test_a_cited_rule_is_not_a_persons_balance(asker, claude, question, reply, is_shown):
    claude.will(*[say(reply, ("london.md", "London office › Annual leave"))] * 2)

    answer = asker()(question, who="E009", place=IN_A_CHANNEL)

    assert (answer.text == reply) is is_shown


@pytest.mark.parametrize(
    ("who", "cited", "reply", "is_shown"),
    [
        ("E002", ("taipei.zh.md", "台北辦公室規定 › 病假"), "請於 30 天內補請病假。", False),
        ("E009", ("london.md", "London office › Annual leave"), "Ask within 28 days.", False),
        (
            "E002",
            ("working-here.zh.md", "工作須知 › 騷擾、霸凌與歧視"),
            "調查會在三十天內完成。",
            True,
        ),
    ],
)
def test_a_limit_is_not_a_deadline(asker, claude, who, cited, reply, is_shown):
    claude.will(*[say(reply, cited)] * 2)

    answer = asker()("請問規定是什麼？" if who == "E002" else "What is the rule?", who=who)

    assert (answer.text == reply) is is_shown


def test_a_figure_must_be_in_the_passage_that_is_cited(asker, claude):
    claude.will(say("The pension is 6%.", SICK), say("The pension is 6%.", PENSION))

    answer = asker()("What is the pension?", who="E009")

    assert (answer.model_calls, [p.section for p in answer.sources]) == (2, [PENSION])


@pytest.mark.parametrize(
    ("question", "reply", "is_shown"),
    [
        ("你好，請問你可以做什麼？", "I can help with leave and the handbook.", False),
        ("你好，請問你可以做什麼？", "我可以帮你查询请假和员工手册。", False),
        ("你好，請問你可以做什麼？", "我可以查 PTO，也可以轉告 Imogen Harker。", True),
        ("請用英文介紹你自己", "I can help with leave and the handbook.", True),
        ("what can you do for me?", "I can explain 特別休假 and other kinds of leave.", True),
    ],
)
def test_the_language(ask, claude, question, reply, is_shown):
    claude.will(say(reply), say(reply))

    assert (ask(question).text == reply) is is_shown


def test_an_answer_that_rests_on_nothing_says_so(ask, claude):
    claude.will(say("The company pays 6% into your pension."))

    answer = ask("What does the company pay into my pension?", who="E009")

    assert (answer.model_calls, answer.sources, answer.needs_a_person) == (1, [], True)
    assert "does not cite" in answer.small_print[0]


def test_a_call_that_went_wrong_backs_nothing(ask, claude):
    claude.will(call("get_salary"), say("Yes, you are due a rise."))

    assert ask("hello").small_print


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Do we get a gym membership?", "I don't know. HR can help."),
        ("Do we get a gym membership?", "Sorry, the handbook doesn’t mention a gym membership."),
        ("Do we get a gym membership?", "I couldn't find anything about that."),
        ("Do we get a gym membership?", "That isn't covered in the handbook."),
        ("Do we get a gym membership?", "I have no information on gyms."),
        ("Do we get a gym membership?", "HR is your best bet. [unknown: gym membership]"),
        ("公司有健身房補助嗎？", "抱歉，員工手冊沒有提到健身房補助。"),
        ("Do we get a gym membership?", "There's no policy on gyms that I can see."),
        ("公司有健身房補助嗎？", "抱歉，我沒有這方面的資料。"),
        ("公司有健身房補助嗎？", "手冊中沒有關於健身房的規定。"),
        ("公司有健身房補助嗎？", "我查不到相關規定，建議詢問人資。"),
    ],
)
def test_not_knowing_is_unanswered_and_has_no_sources(ask, claude, question, reply):
    claude.will(call("search_handbook", query="sick leave"), say(reply))

    answer = ask(question, who="E009")

    assert (answer.outcome, answer.sources, answer.small_print) == ("unanswered", [], [])
    assert "[unknown" not in answer.text


@pytest.mark.parametrize(
    "script",
    [
        [say("The pension is 6%. The handbook does not say when it starts.", PENSION)],
        [say("The policy does not cover contractors.", PENSION)],
        [say("The handbook says you do not have to provide a note.", SICK)],
        [say("You don't have to give information about your illness.", SICK)],
        [call("list_my_leave"), say("I can't find any waiting requests.")],
    ],
)
def test_a_negative_answer_is_still_an_answer(asker, claude, script):
    claude.will(*script)

    assert asker()("hello", who="E009").outcome == "answered"


def test_a_chinese_rule_about_what_is_not_taken_is_still_an_answer(asker, claude):
    rule = ("taipei.zh.md", "台北辦公室規定 › 特別休假")
    claude.will(say("依員工手冊未休完的特休可依規定遞延。", rule))

    assert [p.section for p in asker()("特休沒休完怎麼辦？").sources] == [rule]


def test_hr_hears_what_the_handbook_lacks_though_nothing_was_searched(asker, claude, sample):
    claude.will(say("I don't know. [unknown: gym membership]"))

    asker()("Do we get a gym membership?", place=IN_A_CHANNEL)

    with sample.home.read() as records:
        found = report.report(records)
    assert (found.answered, found.missed_searches) == (0, {"gym membership": 1})


def test_the_model_is_told_what_code_will_show(ask, claude):
    answer = ask(BALANCE)

    [(result, _)] = claude.results
    assert json.loads(result)["shown_under_your_answer"] == answer.figures != []
