"""Having Slack check each kind of message, form and Home tab, as drawn for the sample company."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any, get_args

from slack_sdk import WebClient

from bot.answering import Answer
from bot.cli.checkup import homes, tour
from bot.cli.checkup.finding import Finding
from bot.slack import answers, away_posts, blocks, fitting, posting, trials
from bot.slack.blocks import Carried, Content, Reader
from bot.slack.client import FAILURES, error_code
from bot.ui import actions, drawing
from bot.ui.cards import Card, Fact, Table
from bot.ui.forms import Field, Form
from data.handbook.search import Passage
from data.home.records import Records
from data.language.words import Language, Text, listed, say
from data.leave.away.away_posts import office_of, running
from data.leave.calendar import Period
from tools.panels import Panel

SECONDS = 120  # For all of them. Slack does not publish this method's rate limit.
MOST_FAULTS = 10

_WHY_NOT = {"ratelimited": "Slack's rate limit allowed no more", "": "the time ran out"}


@dataclass(frozen=True)
class Screen:
    kind: str
    language: Language
    payload: dict[str, Any]


def check(client: WebClient) -> Iterator[Finding]:
    screens = every_screen()
    if unseen := [x for x in _declared() if not any(screen.kind == x for screen in screens)]:
        text = f"Not checked, as the sample company does not lead to them: {_some(unseen)}."
        yield Finding("warn", "screens", text)
    deadline = time.monotonic() + SECONDS
    faults: dict[str, str] = {}  # The first of each kind.
    done, code = 0, ""
    while done < len(screens) and time.monotonic() < deadline:
        screen = screens[done]
        try:
            if fault := trials.fault_in(client, screen.payload, deadline=deadline):
                faults.setdefault(screen.kind, f"({screen.language}): {fault}")
        except FAILURES as error:
            code = error_code(error)
            break
        done += 1
    yield from _refused(faults)
    if done < len(screens):
        yield _unchecked(screens, done, why=_WHY_NOT.get(code, f"Slack would not check ({code})"))
    elif not faults:
        kinds = len({screen.kind for screen in screens})
        text = f"Slack takes all {kinds} kinds of message, form and Home tab, in both languages."
        yield Finding("ok", "screens", text)


def _refused(faults: dict[str, str]) -> Iterator[Finding]:
    mend = "That is a fault in hrbot: please report it."
    for kind, fault in list(faults.items())[:MOST_FAULTS]:
        yield Finding("FAIL", "screens", f"Slack refuses the {kind} {fault}. {mend}")
    if others := list(faults)[MOST_FAULTS:]:
        yield Finding("FAIL", "screens", f"It also refuses: {_some(others)}.")


def _unchecked(screens: list[Screen], done: int, *, why: str) -> Finding:
    checked = {screen.kind for screen in screens[:done]}
    missed = list(dict.fromkeys(x.kind for x in screens[done:] if x.kind not in checked))
    what = _some(missed) if missed else "other states and languages of the same kinds"
    text = f"Only {done} of {len(screens)} were checked, as {why}. Not checked: {what}."
    return Finding("warn", "screens", text)


def _some(kinds: list[str]) -> str:
    return say(listed(kinds), "en")


def _declared() -> list[str]:
    cards = [f"{kind} card" for kind in drawing.kinds()]
    return cards + [f"{action_id} form" for action_id in actions.with_forms()]


def every_screen() -> list[Screen]:
    """One of each kind comes first, in case the time runs out."""
    with homes.sample() as home:
        seen = tour.take(home)
        with home.read() as records:
            drawn = [
                Screen(kind, language, payload)
                for language in get_args(Language)
                for kind, payload in (
                    *_messages(records, seen, language),
                    *_views(records, seen, language),
                )
            ]
    first: dict[str, Screen] = {}
    others = []
    for screen in drawn:
        if screen.kind not in first:
            first[screen.kind] = screen
        elif screen.payload != first[screen.kind].payload:
            others.append(screen)
    return [*first.values(), *others]


def _messages(
    records: Records, seen: tour.Seen, language: Language
) -> Iterator[tuple[str, dict[str, Any]]]:
    answer = answers.as_one(records, _fullest_answer(language), turn_id=0)
    yield "answer", trials.message(answer)
    plain = Content(fitting.simplified(answer.blocks), answer.text)
    yield "simplified answer", trials.message(plain)
    month = Period(records.today(), records.today() + timedelta(30))
    for post in running(records):
        is_in_the_language = records.company.office(office_of(records, post)).language == language
        if is_in_the_language and (content := away_posts.content_of(records, post, month)):
            yield "who-is-out post", trials.message(content)
    # Cards of one kind go together, as a list of them does, which saves calls.
    cards: dict[str, Content] = {}
    for kind, card in seen.cards:
        drawn = blocks.card(card, Reader.of(records, language))
        cards[kind] = cards.get(kind, blocks.NOTHING) + drawn
    for kind, content in cards.items():
        for part in fitting.split(content):
            yield f"{kind} card", trials.message(part)


def _views(
    records: Records, seen: tour.Seen, language: Language
) -> Iterator[tuple[str, dict[str, Any]]]:
    reader = Reader.of(records, language)
    for role, overview in seen.home_tabs.items():
        yield f"Home tab of {role}", blocks.home_view(overview, reader)
    yield "Home tab of a stranger", posting.home_view(records, None)
    yield "notice in place of a form", blocks.result_view([Card(None, [posting.NOT_KNOWN])], reader)
    one_of_each = list(dict(seen.cards).values())
    yield "result of a form", blocks.result_view(one_of_each, reader)
    many = {str(n): str(n) for n in range(blocks.OPTIONS_IN_A_GROUP + 1)}
    menu = Field("employee_id", Text("Employee"), "choice", initial="0", options=many)
    kept = Carried(button="-", value="-")
    long_form = Form(Text("Log leave for someone"), [menu])
    yield "form with a long menu", blocks.form_view(long_form, "leave_log", kept, reader)
    for action_id, form in seen.forms.items():
        yield f"{action_id} form", blocks.form_view(form, action_id, kept, reader)
        if any(field.only_if for field in form.fields):
            whole = replace(form, fields=[replace(field, only_if=None) for field in form.fields])
            yield f"{action_id} form", blocks.form_view(whole, action_id, kept, reader)


def answer_to_send(language: Language) -> Answer:
    """What `--as` sends, with the Markdown that a model may write."""
    text = Text(
        "**This is a test.** Whoever runs hrbot sent it, and you need do nothing.\n\n"
        "| You should see | Where |\n|---|---|\n| This table | Here |\n| A small file | Below |"
    )
    return Answer(language=language, outcome="answered", private=True, text=say(text, language))


def _fullest_answer(language: Language) -> Answer:
    passage = Passage(source="check.md", title="Payday", text="", url="https://example.com/payday")
    return replace(
        answer_to_send(language),
        notices=["A notice."],
        leave_is_missing=True,
        quote="A quotation.",
        figures=["A figure.", Panel(fields=[Fact("A label", 1)], table=Table(["Day"], [["Mon"]]))],
        sources=[passage],
        small_print=["Some small print."],
        gentle_lines=["A gentle line."],
        is_doubtful=True,
        missed_searches=["pet insurance"],
    )
