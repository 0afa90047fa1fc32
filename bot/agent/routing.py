"""Which tool a question is for, and with what arguments, without a language model."""

import re
import tomllib
from collections.abc import Set
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache
from importlib.resources import files

from bot.agent.cues import HINTS, Reading, read, small_talk_in, without_names
from bot.agent.examples import nearest
from bot.agent.model import Call, Conversation
from bot.agent.periods import Period, whole_month
from data.home.company import ANNUAL
from data.leave.calendar import add_months
from tools.registry import Tool

SEARCH = "search_handbook"
BALANCE = "get_leave_balance"
ENTITLEMENT = "get_leave_entitlement"
# How alike a question and a tool's example must be for that tool to be taken.
ALIKE_WITH_NO_ROUTE = 0.6
ALIKE_DESPITE_A_ROUTE = 0.8
ALIKE_FOR_SURE = 0.95
FOLLOW_UPS = 4  # In a row.

_FIRST_QUESTION = re.compile(
    r".+?(?:[?？]|(?=,? and (?:how|what|who|when|by|can|do|does|is|will)\b))"
)
_ONE_BEFORE = re.compile(r"(month|one) before|previous one|前一?个月|再[上前]")
_ONLY_A_CHANGE = {"plain", "explained", "own", "me", "period", "dates", "next_year"} | HINTS
_ONLY_A_TYPE = {"leave", "annual", "sick", "other_leave", "days"}


@dataclass(frozen=True, kw_only=True)
class Choice:
    tool: Tool
    reading: Reading
    is_sure: bool


@dataclass(frozen=True, kw_only=True)
class Guess:
    """What is plain from a question's wording, before a real model is asked."""

    look_up: Call | None  # It never drafts, but its result may be personal.
    is_explained: bool  # Routing knows every word, so the look-up is surely wanted.
    has_two_parts: bool
    wants_leave: bool
    is_ill_today: bool

    @property
    def asks_for_records(self) -> bool:
        """For a figure that no handbook has."""
        return self.look_up is not None and self.look_up.name in (BALANCE, "get_overtime_hours")


@dataclass(frozen=True, kw_only=True)
class Route:
    """A line of routes.toml."""

    tool: str
    needs: list[set[str]]
    unless: set[str]
    is_sure: bool

    def fits(self, cues: Set[str]) -> bool:
        return all(either & cues for either in self.needs) and not self.unless & cues


def guess_at(conversation: Conversation) -> Guess:
    question = _to_route(conversation)
    reading = read(question, conversation.today, conversation.context)
    choice = _choose(question, _earlier(conversation), conversation, reading)
    is_sure = choice is not None and choice.is_sure and not choice.tool.drafts
    if {"what_if", "period", "left"} <= reading.cues:
        is_sure = False  # Only a model can tell which days "two next week" are, and what of them.
    return Guess(
        look_up=call_for(choice, conversation.today) if choice and is_sure else None,
        is_explained=choice is not None and not choice.reading.unexplained,
        has_two_parts=_first_of_two(question) is not None,
        wants_leave=_wants_leave(choice, reading),
        is_ill_today=_is_ill_today(reading, conversation.today),
    )


def choose(conversation: Conversation) -> Choice | None:
    """The tool for the question. None leaves it to the handbook."""
    question = _to_route(conversation)
    return _choose(question, _earlier(conversation), conversation)


def call_for(choice: Choice, today: date) -> Call | None:
    """A call with the arguments that the question gives, or None if the tool needs others."""
    schema, reading = choice.tool.schema, choice.reading
    week_ahead = _date_arguments(Period(today, today + timedelta(6)), today)
    known = {name: value for name, value in week_ahead.items() if name in schema["required"]}
    if reading.period:
        known |= _date_arguments(reading.period, today)
    if len(reading.leave_types) == 1:
        [known["leave_type"]] = reading.leave_types
    if len(reading.offices) == 1:
        [known["office"]] = reading.offices
    if not set(schema["required"]) <= known.keys():
        return None
    arguments = {name: value for name, value in known.items() if name in schema["properties"]}
    return Call("offline", choice.tool.name, arguments)


def _date_arguments(period: Period, today: date) -> dict[str, object]:
    start, end = period.start, period.end
    arguments: dict[str, object] = {"start": str(start), "end": str(end), "year": start.year}
    if end - start < timedelta(31):
        arguments["month"] = f"{start:%Y-%m}"
    if not start <= today <= end:
        arguments["on"] = str(end)
    return arguments


def _to_route(conversation: Conversation) -> str:
    """A bare name reads as a mention, except in "book me Friday off, Amy knows"."""
    question = without_names(conversation.question, conversation.mentioned)
    if not conversation.without_bare_names:
        return question
    cues = read(conversation.without_bare_names, conversation.today, conversation.context).cues
    is_for_themselves = "me" in cues and cues & {"book", "unwell"} and "whereabouts" not in cues
    return question if is_for_themselves else conversation.without_bare_names


def _earlier(conversation: Conversation) -> list[str]:
    """A "thanks" between a question and its follow-up does not part them."""
    asked = [question for question, _ in conversation.earlier if not small_talk_in(question)]
    return asked[-FOLLOW_UPS:]


def _is_ill_today(reading: Reading, today: date) -> bool:
    days = reading.period
    return "unwell" in reading.cues and (days is None or days.start == days.end == today)


def _wants_leave(choice: Choice | None, reading: Reading) -> bool:
    """Whether they ask for leave of their own, or say that they are ill. Asking how is neither."""
    if reading.cues & {"others", "only_asks", "cancel", "status"}:
        return False
    if choice and choice.tool.name == "request_leave":
        names_leave = choice.reading.cues & {"leave", "away", "sick"}
        return bool(names_leave) or not choice.reading.unexplained
    if "unwell" not in reading.cues or reading.cues & {"amount", "used", "anyone"}:
        return False
    return "dates" in reading.cues or {"me", "explained"} <= reading.cues


def _choose(
    question: str, earlier: list[str], conversation: Conversation, reading: Reading | None = None
) -> Choice | None:
    reading = reading or read(question, conversation.today, conversation.context)
    if earlier and (_is_follow_up(reading) or "bare_figure" in reading.cues):
        before = _choose(earlier[-1], earlier[:-1], conversation)
        if _is_follow_up(reading):
            return before and _ask_again(before, reading, conversation)
        if before and before.tool.name == BALANCE:
            types = reading.leave_types or before.reading.leave_types
            reading = replace(reading, cues=reading.cues | {"after_balance"}, leave_types=types)
    choice = _by_routes_or_examples(reading, conversation)
    if choice and choice.is_sure:
        return choice
    # "How much have I left, and can I carry it over?" is for the tool of its first half.
    if (first := _first_of_two(question)) and "others" not in reading.cues:
        half = read(first, conversation.today, conversation.context)
        for_half = _by_routes_or_examples(half, conversation)
        if for_half and for_half.is_sure:
            return for_half
    return choice


def _first_of_two(question: str) -> str | None:
    first = _FIRST_QUESTION.match(question)
    return first[0] if first and question[first.end() :].strip() else None


def _by_routes_or_examples(reading: Reading, conversation: Conversation) -> Choice | None:
    tools = {tool.name: tool for tool in conversation.tools}
    route = next((r for r in routes() if r.tool in tools and r.fits(reading.cues)), None)
    alike, likeness = nearest(reading.text, conversation.tools)
    if alike and (not route or route.tool != alike.name) and likeness >= _enough(alike, route):
        tool = alike
        lacks_dates = "start" in tool.schema["required"] and not reading.period
        is_sure = likeness >= ALIKE_FOR_SURE and "others" not in reading.cues and not lacks_dates
    elif route:
        tool = tools[route.tool]
        is_sure = route.is_sure and reading.is_plain
    else:
        return None
    if tool.name == SEARCH or _is_for_other_leave(tool, reading):
        return None
    return Choice(tool=tool, reading=reading, is_sure=is_sure)


def _is_for_other_leave(tool: Tool, reading: Reading) -> bool:
    """Whether it would answer a question about "volunteering days" with annual leave."""
    names_another = bool(reading.cues & {"other_leave", "unknown_leave"})
    if tool.name == ENTITLEMENT:
        return names_another or bool(reading.leave_types - {ANNUAL})
    return tool.name == BALANCE and names_another and not reading.leave_types


def _enough(tool: Tool, route: Route | None) -> float:
    """How alike an example must be. Routes know their own tools better than examples do."""
    if any(each.tool == tool.name for each in routes()):
        return ALIKE_FOR_SURE if route else ALIKE_DESPITE_A_ROUTE
    if route and route.is_sure:
        return ALIKE_DESPITE_A_ROUTE
    return ALIKE_WITH_NO_ROUTE


def _is_follow_up(reading: Reading) -> bool:
    """Whether it only changes the last question's dates or leave type: "And last month?"."""
    if reading.leave_types:
        says_no_more = reading.cues <= _ONLY_A_CHANGE | _ONLY_A_TYPE
        return says_no_more and not reading.unexplained
    has_change = reading.period or _ONE_BEFORE.search(reading.text)
    return bool(has_change) and reading.cues <= _ONLY_A_CHANGE and not reading.unexplained


def _ask_again(before: Choice, reading: Reading, conversation: Conversation) -> Choice:
    tool, period = before.tool, reading.period or before.reading.period
    if _ONE_BEFORE.search(reading.text):
        period = whole_month(add_months(period.start if period else conversation.today, -1))
    if reading.leave_types and "leave_type" not in tool.schema["properties"]:
        tool = next((each for each in conversation.tools if each.name == BALANCE), tool)
        period = reading.period
    types = reading.leave_types or before.reading.leave_types
    changed = replace(before.reading, period=period, leave_types=types)
    return Choice(tool=tool, reading=changed, is_sure=before.is_sure)


@cache
def routes() -> list[Route]:
    lines = tomllib.loads((files("bot.agent") / "routes.toml").read_text(encoding="utf-8"))
    return [
        Route(
            tool=line["tool"],
            needs=[set(either.split("|")) for either in line["needs"].split()],
            unless=set(line["unless"].split("|")) if "unless" in line else set(),
            is_sure=line.get("sure", False),
        )
        for line in lines["route"]
    ]
