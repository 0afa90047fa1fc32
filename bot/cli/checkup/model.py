"""Checking the model."""

import re
from collections.abc import Iterator
from datetime import date

from bot.agent import prompt
from bot.agent.errors import ModelError
from bot.agent.model import Call, Conversation, Reply, Results
from bot.app import model_for
from bot.cli.checkup.finding import Finding
from bot.settings import Settings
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
    """One real call, with the real tools, and an invented passage that has to come back."""
    if settings.hrbot_provider == "offline":
        yield Finding("warn", "model", "No language model is used. Set HRBOT_PROVIDER to use one.")
        return
    passage = Passage("check.md", "Garden leave", "Garden leave is 37 days a year.")
    call = Call("toolu_check", "search_handbook", {"query": "garden leave"})
    found = Result(
        {"passages": [{"source": passage.source, "text": passage.text}]}, passages=[passage]
    )
    question = "How many days of garden leave does the handbook give?"
    today = settings.hrbot_today or date.today()
    conversation = Conversation(
        system=prompt.SYSTEM,
        tools=list(TOOLS.values()),
        earlier=[],
        context=f"Today: {today}",
        question=question,
        language="en",
        today=today,
    )
    conversation.steps.extend([Reply("calls", calls=[call]), Results([(call, found)])])
    try:
        reply = model_for(settings).reply(conversation, settings.hrbot_deadline)
    except ModelError as error:
        raise SetupError(_explain(error, settings)) from None
    yield Finding("ok", "model", f"{settings.hrbot_model} accepts the tools and a passage.")
    expects_citations = settings.hrbot_provider == "anthropic" and settings.hrbot_citations
    if "37" not in reply.text or (expects_citations and not reply.cited):
        mend = "Try HRBOT_CITATIONS=false" if expects_citations else "Try a stronger model"
        yield Finding(
            "warn", "model", f"It did not use and cite the passage. {mend}, then run `hrbot eval`."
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
