"""What the model says is checked in code, whatever the provider."""

import json
import re

import pytest

from benchmarks import answers as benchmark
from data.conversations import Place, report
from tests.support.model import call, say

BALANCE = "How many days of annual leave do I have left?"
PENSION = ("london.md", "London office › Pension")
SICK = ("london.md", "London office › Sick leave")
EXPENSES = ("working-here.md", "Working here › Expenses")
IN_A_CHANNEL = Place("CASK", "1", is_direct=False)


@pytest.fixture
def ask(asker):
    return asker()


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_a_figure_from_nowhere_is_sent_back_once(asker, provider, claude):
    ask = asker(provider)
    claude.will(say("You have 11 days left."), say("You have 9 days left."))

    answer = ask(BALANCE)

    assert (answer.text, answer.outcome) == ("You have 9 days left.", "answered")
    assert "was not shown" in json.dumps(claude.requests[1]["messages"][-1])
    assert not (answer.small_print or answer.needs_a_person)


@pytest.mark.parametrize(
    "wrong",
    [
        "You have 11 days left.",
        "You have 14 days left.",  # The total.
        "You have 5 days left.",  # What was used.
        "You have 15 days left.",  # Only in the date of HR's figures.
        "If you take 4 more, you will have 6 days left.",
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
    assert "9 days" in answer.figures_in_words[0]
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

    assert (answer.private, "9 days" in answer.figures_in_words[0]) == (True, True)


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
        ("What about Freya?", "Her balance is 28 days.", False),
        ("What about Freya?", "She has already taken 5 days.", False),
        ("Freya 的狀況如何？", "Freya 的特休餘額為 28 日。", False),
        ("Freya 的狀況如何？", "她還剩 5 天。", False),
        ("How much has my boss got left?", "Your boss has 28 days of leave.", False),
        ("我主管還有多少假？", "你的主管有 28 天特休。", False),
        ("I need tomorrow off", "You have 28 days of leave available.", False),
        ("What do new staff get?", "New staff have 28 days of leave.", True),
        ("What is the rule?", "Full-time staff have 28 days a year.", True),
        ("What is the rule?", "If you have 5 days left, they carry over.", True),
        ("What is the rule?", "There are 28 days available each year.", True),
        ("請問規定是什麼？", "剩下的特休最多 5 天可以遞延。", True),
    ],
)
def test_a_cited_rule_is_not_a_persons_balance(asker, claude, question, reply, is_shown):
    claude.will(*[say(reply, ("london.md", "London office › Annual leave"))] * 2)

    answer = asker()(question, who="E009", place=IN_A_CHANNEL)

    assert (answer.text == reply) is is_shown


@pytest.mark.parametrize(
    ("question", "reply", "is_its_own"),
    [
        ("Three nights in Leeds?", "«The limit is USD 220 a night», so USD 660 in all.", True),
        ("Three nights in Leeds?", "«Up to USD 660», at USD 220 a night.", True),
        ("I paid on 4 June. Claim by when?", "«Within 30 days», so by Saturday 4 July.", False),
        ("I paid on 9 July. Claim by when?", "«Within 30 days», so by 8 August.", True),
        ("It is 20 days old. How long?", "You still have 10 days. «It is 30 in all.»", True),
        ("住三晚可以報多少？", "«每晚 220 美元»，三晚共 660 美元。", True),
        ("Wie viel darf das Hotel kosten?", "«Bis zu 220,00 USD pro Nacht.»", False),
        ("ホテル代の上限はいくらですか", "«宿泊費の上限は一泊220米ドルです。»", False),
    ],
)
def test_a_rule_may_be_applied_and_a_figure_of_its_own_gets_small_print(
    asker, claude, question, reply, is_its_own
):
    claude.will(say(reply, EXPENSES))

    answer = asker()(question, who="E009")

    assert (answer.model_calls, answer.outcome, answer.next_steps) == (1, "answered", [])
    assert ["AI" in line for line in answer.small_print] == [True] * is_its_own


@pytest.mark.parametrize(
    "reply",
    [
        "You have 14 days in all, and 9 days left.",
        "If you take 4 more, you will have 5 days left.",
        "You have 72 hours left.",
    ],
)
def test_a_right_figure_of_their_own_is_shown(ask, claude, reply):
    claude.will(say(reply))

    assert ask(BALANCE).text == reply


@pytest.mark.parametrize(
    ("script", "question", "reply"),
    [
        ([call("get_leave_balance")], "Wie viel Urlaub habe ich?", "Noch 19,5 Urlaubstage."),
        ([call("list_holidays")], "Wann ist Weihnachten frei?", "Am 25. Dezember."),
        (
            [call("get_support", topic="self_harm")],
            "Ya no puedo más con todo esto",
            "Lo siento. Llama al 116123: te atienden las 24 horas.",
        ),
    ],
)
def test_an_answer_in_a_third_language_is_shown_plainly(ask, claude, script, question, reply):
    claude.will(*script, say(reply))

    answer = ask(question, who="E009")

    assert (answer.text, list(answer.small_print), answer.language) == (reply, [], "en")


@pytest.mark.parametrize(
    ("reply", "is_warned_about"),
    [
        ("Hi!", False),
        ("You're welcome.", False),
        ("Sure. Which dates?", False),
        ("I can look up leave and the handbook. [small talk]", False),
        ("No problem! Let me know if you need anything else.", False),
        ("Could you tell me which dates?", False),
        ("不客氣！還有其他問題歡迎再問我。", False),
        ("Sure.", True),
        ("No receipt is needed. What else can I do?", True),
    ],
)
def test_small_talk_gets_no_warning(ask, claude, reply, is_warned_about):
    claude.will(say(reply))

    answer = ask("???", who="E009" if reply.isascii() else "E002")

    assert (bool(answer.small_print), answer.needs_a_person) == (is_warned_about,) * 2
    assert "[small" not in answer.text


def test_in_place_of_a_withheld_answer_goes_the_passage_that_it_cited(asker, claude):
    claude.will(*[say("Bis zu 450 USD.", EXPENSES)] * 2)

    answer = asker()("Was darf die Unterkunft kosten?", who="E009")

    assert ("USD 220 a night" in answer.text, "450" in answer.text) == (True, False)
    assert ([p.section for p in answer.sources], answer.needs_a_person) == ([EXPENSES], True)


def test_with_nothing_to_put_in_its_place_it_does_not_claim_to_have_looked(ask, claude):
    claude.will(*[say("Es gibt 77 Parkplätze.")] * 2)

    answer = ask("Gibt es Parkplätze?", who="E009")

    assert (answer.text, answer.needs_a_person) == ("", True)
    assert answer.notices == ["I could not confirm the AI model's answer, so I have left it out."]


def test_a_numbered_reference_is_for_the_sentence_before_it(asker, claude):
    def citing(text):
        def brain(request):
            number = re.search(r"\[(\d+)\] London office \\u203a Pension", json.dumps(request))[1]
            return say(text.format(number))

        return brain

    ask = asker("openai")
    claude.brain = citing("It is 9%. [{}]")
    assert ask("What is the pension?", who="E009").withheld
    claude.brain = citing("That is £1,800. The company pays 6% [{}].")
    assert not ask("What is the pension?", who="E010").withheld


def test_other_models_right_and_wrong_answers(test_data, tmp_path):
    found = benchmark.outcomes(test_data, tmp_path)

    assert sum(each.sent_back for each in found["right"]) <= 4
    assert [each.sent_back for each in found["invented"]] == [True] * 6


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
        ("何を手伝ってくれますか", "休暇や就業規則について、お答えします。", True),
        ("何を手伝ってくれますか", "我可以幫你查詢請假和員工手冊。", False),
        ("何を手伝ってくれますか", "I can help with leave and the handbook.", False),
        ("有給残日数", "どの休暇について、お調べしますか。", True),
        ("請問 work from home policy", "每週可以在家工作，請先跟主管約定。", True),
        ("Что ты умеешь?", "Я отвечаю на вопросы об отпуске.", True),
        ("what can you do for me?", "休暇や就業規則について、お答えします。", False),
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

    assert (answer.outcome, answer.sources, list(answer.small_print)) == ("unanswered", [], [])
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


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_the_model_is_told_what_code_will_show(asker, provider, claude):
    answer = asker(provider)(BALANCE)

    [(result, _)] = claude.results
    assert json.loads(result)["shown_under_your_answer"] == answer.figures_in_words != []


def test_an_answer_to_a_part_keeps_its_source(asker, claude):
    claude.will(say("«It is 6%.» I don't know about dental. [unknown: dental]", PENSION))

    answer = asker()("What about pension and dental?", who="E009")

    assert ([p.section for p in answer.sources], answer.outcome) == ([PENSION], "unanswered")


def test_a_help_line_is_checked_after_a_doubtful_sign_too(asker, claude):
    claude.will(*[say("Ring 020 7946 0321.")] * 2)

    assert asker()("I've been stockpiling pills", who="E009").withheld


def test_any_words_of_hrs_in_a_result_can_be_read(asker, claude, hrbot):
    hrbot("adjust", "E002", "annual", "1", "--reason", 'See "rule": ... 1.2.3 days', "--yes")
    claude.will(call("get_leave_statement"), say("You have 10 days left."))

    assert asker()("tell me more").text == "You have 10 days left."
