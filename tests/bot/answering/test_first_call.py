"""The facts go with the first call."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from data.conversations import Place
from data.handbook.excerpts import tokens_in
from tests.support.model import call, fail, say
from tests.support.model_rules import require, search_results

BALANCE = "How many days of annual leave do I have left?"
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
    assert "9 days" in answer.figures[0]


def test_in_a_channel_nothing_personal_is_fetched_ahead(asker, claude):
    answer = asker()(BALANCE, place=Place("CASK", "1", is_direct=False))

    assert (answer.calls, answer.private, claude.results) == ([], False, [])


@pytest.mark.parametrize("question", ["book me a day off tomorrow", "how is overtime paid?"])
def test_nothing_is_drafted_or_searched_ahead(asker, claude, question):
    assert asker()(question).calls == []
