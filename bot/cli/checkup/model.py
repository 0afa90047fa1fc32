"""Checking the model."""

import re
from collections.abc import Iterator
from datetime import date

from bot.agent import loop, prompt
from bot.agent.errors import ModelError
from bot.agent.model import Conversation
from bot.app import model_for
from bot.cli.checkup.finding import Finding
from bot.settings import Settings
from data.handbook.excerpts import Excerpt
from data.handbook.search import Passage
from data.language.words import SetupError
from tools import TOOLS
from tools.registry import Result

_MENDS = {
    "timeout": "Raise HRBOT_DEADLINE, or use a faster model.",
    "http_400": "Check HRBOT_MODEL, HRBOT_EFFORT, HRBOT_MAX_TOKENS and HRBOT_STRICT_TOOLS.",
    "http_401": "Check the API key.",
    "http_402": "Check the account's billing.",
    "http_403": "Check what the API key is allowed to do.",
    "http_404": "Check HRBOT_MODEL and the base URL.",
    "http_429": "Check the account's limits and credit.",
}
# A 400 can mean nearly anything, and only its message tells which.
_MENDS_BY_REASON = {
    r"usage limit|spend|credit|billing|quota": "Check the account's limits and credit.",
    r"effort": "Set HRBOT_EFFORT to a value that this model takes, or unset it.",
    r"strict|grammar|schema": "Try HRBOT_STRICT_TOOLS=false.",
    r"search_result|citation": "Try HRBOT_CITATIONS=false.",
    r"max_\w*tokens|context (length|size|window)": "Lower HRBOT_MAX_TOKENS, or widen the context.",
}


def check(settings: Settings) -> Iterator[Finding]:
    """A real question through the real loop. Its answer is in an invented passage, which the model
    gets only if it calls a tool."""
    if settings.hrbot_provider == "offline":
        yield Finding("warn", "model", "No language model is used. Set HRBOT_PROVIDER to use one.")
        return
    passage = Passage(source="check.md", title="Garden leave", text="It is 37 days a year.")
    done = loop.run(
        model_for(settings),
        _conversation(settings),
        lambda _: Result({"passages": [passage.text]}, passages=[passage]),
        rounds=2,
        seconds=settings.hrbot_deadline,
    )
    if done.error or done.failure == "too_slow":
        raise SetupError(_explain(done.error or ModelError("timeout"), settings))
    if done.failure == "cut_off":
        raise SetupError(f"{settings.hrbot_model} was cut off. Raise HRBOT_MAX_TOKENS.")
    if not done.conversation.results():
        raise SetupError(
            f"{settings.hrbot_model} made no tool call when it needed one, so it cannot draft "
            "leave or look much up. Turn on the server's tool calling, or use a stronger model."
        )
    yield Finding("ok", "model", f"{settings.hrbot_model} makes tool calls.")
    reply = done.answer
    if not (reply and "37" in reply.text and passage.section in reply.cited):
        has_citations = settings.hrbot_provider == "anthropic" and settings.hrbot_citations
        mend = "Try HRBOT_CITATIONS=false" if has_citations else "Try a stronger model"
        yield Finding(
            "warn", "model", f"It did not use and cite a passage. {mend}, then run `hrbot eval`."
        )


def _conversation(settings: Settings) -> Conversation:
    today = settings.hrbot_today or date.today()
    other = Passage(source="check.md", title="Payday", text="Salaries are paid monthly.")
    return Conversation(
        system=prompt.SYSTEM,
        tools=list(TOOLS.values()),
        earlier=[],
        context=f"Today: {today}",
        question="Search the handbook: how many days of garden leave does it give?",
        language="en",
        today=today,
        handbook=Excerpt(passages=[other], outline="Company rules: Payday; Garden leave"),
    )


def _explain(error: ModelError, settings: Settings) -> str:
    kind = ", ".join(filter(None, [error.kind, error.provider_type]))
    sentences = [f"{settings.hrbot_model} did not answer ({kind})."]
    if error.reason:
        sentences.append(f'The provider says: "{error.reason}"')
    return " ".join([*sentences, _mend(error)])


def _mend(error: ModelError) -> str:
    if error.kind == "http_400":
        for pattern, mend in _MENDS_BY_REASON.items():
            if re.search(pattern, error.reason, re.IGNORECASE):
                return mend
    return _MENDS.get(error.kind, "Check the network and the base URL, then try again.")
