"""The facts go with the first call."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.ui.cards import Subject
from bot.ui.drawing import draw
from data import people
from data.conversations import Place
from data.handbook.excerpts import tokens_in
from data.language import words
from tests.support.model import call, fail, say
from tests.support.model_rules import require, search_results

BALANCE = "How many days of annual leave do I have left?"
ANNUAL = ("london.md", "London office › Annual leave")
SICK = ("london.md", "London office › Sick leave")
PENSION = ("london.md", "London office › Pension")


def test_everyone_in_an_office_gets_the_same_cached_handbook(asker, claude):
    claude.will(say("It is 6%.", PENSION))
    ask = asker()

    answer = ask("What is the pension?", who="E009")
    ask("And payday?", who="E009")
    ask("hello", who="E010")
    ask("hello", who="E015")

    assert (answer.model_calls, [p.section for p in answer.sources]) == (1, [PENSION])
    *london, new_york = map(search_results, claude.requests)
    assert london[0] == london[1] == london[2]
    assert london[0][-1]["cache_control"] == {"type": "ephemeral", "ttl": "1h"}
    assert {block["source"] for block in new_york} & {"london.md", "new-york.md"} == {"new-york.md"}
    assert claude.cache_writes == 2


def test_an_imported_change_is_in_the_next_request(asker, claude, sample, tmp_path):
    ask = asker()
    for racks in (40, 55):
        (tmp_path / "bikes.md").write_text(f"# Bicycles\n\nThere are {racks} racks.\n")
        sample.load_handbook(tmp_path / "bikes.md")

        ask("hello")

        assert re.findall(r"(\d+) racks", json.dumps(claude.requests[-1])) == [str(racks)]


def test_a_handbook_over_the_budget_goes_as_an_outline_and_its_best_passages(asker, claude):
    ask = asker(hrbot_handbook_tokens=400)

    ask("What is the pension?", who="E009")
    ask("And for part-time staff?", who="E009")

    for request in claude.requests:
        sent = search_results(request)
        assert PENSION in [(block["source"], block["title"]) for block in sent]
        assert sum(tokens_in(block["content"][0]["text"]) for block in sent) <= 400
    assert "outline:\\nLondon office" in claude.heard


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_a_budget_of_nothing_sends_none(asker, claude, provider):
    asker(provider, hrbot_handbook_tokens=0)("What is the pension?", who="E009")

    assert "6%" not in claude.heard


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
@pytest.mark.parametrize("budget", [0, 300, 80_000])
def test_without_citations_passages_are_numbered_across_the_request(
    asker, claude, provider, budget
):
    def cite_the_last_pension(request):
        number = re.findall(r"\[(\d+)\] London office \\u203a Pension", json.dumps(request))[-1]
        return say(f"It is 6% [{number}], for everyone [999].")

    claude.will(call("search_handbook", query="payday") + call("search_handbook", query="pension"))
    claude.brain = cite_the_last_pension
    ask = asker(provider, hrbot_citations=False, hrbot_handbook_tokens=budget)

    answer = ask("What about sick leave and the rest?", who="E009")

    assert answer.text == "It is 6%, for everyone."
    assert ([p.section for p in answer.sources], answer.sources_are_cited) == ([PENSION], True)


def test_a_provider_that_refuses_so_many_blocks_gets_the_best_ones_from_then_on(asker, claude):
    claude.extra_rule = lambda request: require(len(search_results(request)) <= 10, "too many")
    ask = asker()

    answers = [ask("What is the pension?", who=who) for who in ("E009", "E010")]

    assert [answer.text for answer in answers] == ["Noted."] * 2
    assert len(claude.requests) == 3


@pytest.mark.parametrize("first", [say("Hello."), fail(529)])
def test_a_cold_burst_writes_the_cache_once(asker, claude, first):
    claude.will(first.but(delay=0.2))
    claude.brain = lambda _: say("Hello.").but(delay=0.2)
    ask = asker()

    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(ask, ["hello"] * 20))

    assert {answer.text for answer in answers} == {"Hello."}
    assert claude.cache_writes == 1


def test_history_gives_way_to_keep_a_call_under_the_price_step(asker, claude, sample, tmp_path):
    sections = [f"## 第{n}章\n\n{'規定' * 500}" for n in range(73)]
    (tmp_path / "long.md").write_text("# 規章\n\n" + "\n\n".join(sections), encoding="utf-8")
    sample.load_handbook(tmp_path / "long.md")
    ask = asker()

    for _ in range(4):
        ask("問題" * 3900)

    request = claude.requests[-1]
    assert "cache_control" in search_results(request)[-1]
    assert 85_000 < tokens_in(json.dumps(request, ensure_ascii=False)) < 97_000


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_in_a_direct_message_the_plain_look_up_is_done_first(asker, claude, provider):
    claude.will(say("You have 9 days left."))

    answer = asker(provider)(BALANCE)

    assert (answer.model_calls, answer.private) == (1, True)
    assert "9 days" in answer.figures_in_words[0]


def test_in_a_channel_nothing_personal_is_fetched_ahead(asker, claude):
    answer = asker()(BALANCE, place=Place("CASK", "1", is_direct=False))

    assert (answer.calls, answer.private, claude.results) == ([], False, [])


@pytest.mark.parametrize("question", ["book me a day off tomorrow", "how is overtime paid?"])
def test_nothing_is_drafted_or_searched_ahead(asker, claude, question):
    assert asker()(question).calls == []


@pytest.mark.parametrize(
    "question",
    [
        "How many personal days do I get?",
        "How many volunteering days do I get?",
        "how many study days do I have left",
        "我一年有幾天事假",
        "我一年有幾天生日假",
    ],
)
def test_annual_leave_is_not_looked_up_for_a_question_about_other_leave(asker, question):
    assert asker()(question).calls == []


@pytest.mark.parametrize(
    ("question", "script", "lines"),
    [
        ("How many days do I get for moving?", [say("I don't know. [unknown: moving]")], 0),
        ("How many days do I get when ill?", [say("«You can self-certify.»", SICK)], 0),
        ("How many days of holiday do I get?", [say("«Full-time staff get 28.»", ANNUAL)], 1),
        ("How many days do I get, mate?", [say("Here are yours. «It is pro rata.»", ANNUAL)], 1),
        ("How much leave have I left?", [call("get_leave_balance", leave_type="annual")], 1),
    ],
)
def test_a_look_up_made_ahead_is_shown_only_if_it_was_wanted(
    asker, claude, question, script, lines
):
    claude.will(*script)

    shown = asker()(question, who="E010").figures_as_cards

    assert sum(len(card.fields) for card in shown) == lines


@pytest.mark.parametrize(
    "question",
    [
        "If I take 2 days next week, how many days will I have left?",
        "How many days will I have left after 6 to 10 July?",
        "如果我 7/6 到 7/10 請特休，還剩幾天",
        "我9月30日離職的話，特休還剩幾天？",
    ],
)
def test_a_what_if_with_dates_is_left_to_the_model(asker, question):
    assert asker()(question).calls == []


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_a_service_that_takes_only_its_own_calls_gets_the_look_up_as_text(asker, claude, provider):
    claude.extra_rule = lambda request: require("prefetch" not in json.dumps(request), "unsigned")
    claude.brain = lambda _: say("You have 9 days left.")
    ask = asker(provider)

    answers = [ask(BALANCE), ask(BALANCE)]

    assert [(x.text, "9 days" in x.figures_in_words[0]) for x in answers] == [
        (answers[0].text, True)
    ] * 2
    assert answers[0].text == "You have 9 days left."
    assert (len(claude.requests), '"remaining": 9' in claude.asked) == (3, True)


def test_a_full_handbook_in_english_stays_under_the_price_step(asker, claude, sample, tmp_path):
    sections = [f"## Part {n}\n\n{'Staff must ask. ' * 70}" for n in range(200)]
    for count, is_whole in ((160, True), (200, False)):
        (tmp_path / "long.md").write_text("# Rules\n\n" + "\n\n".join(sections[:count]))
        sample.load_handbook(tmp_path / "long.md")

        asker()("hello", who="E009")

        assert ("whole handbook" in claude.asked) is is_whole
        assert len(json.dumps(claude.requests[-1])) / 2.5 < 100_000


@pytest.mark.parametrize(("who", "question"), [("E009", "hello"), ("E002", "你好")])
def test_the_model_is_told_the_labels_that_the_asker_will_see(asker, claude, sample, who, question):
    language = asker()(question, who=who).language
    draft = sample.draft(who, "2026-07-06")
    taken = sample.take(who, "2026-07-13", "2026-07-14", approver={"E009": "E008"}.get(who, "E001"))

    with sample.home.read() as records:
        cards = [
            draw(records, Subject("leave", x), people.get(records, who)) for x in (draft, taken)
        ]
    choices = [each for card in cards for each in card.choices]
    # The button that sends a draft is named for its deed, so the model is to leave it unnamed.
    labels = [words.say(x.label, language) for x in choices if x.action_id != "leave_confirm"]
    assert len(labels) == 5
    assert [label for label in labels if label not in claude.asked] == []
