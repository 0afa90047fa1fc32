"""Checking the model."""

from collections.abc import Iterator
from datetime import date

from bot.agent import prompt
from bot.agent.model import Call, Conversation, ModelError, Reply, Results
from bot.app import model_for
from bot.cli.checkup.finding import Finding
from bot.settings import Settings
from data.handbook.search import Passage
from data.language.words import SetupError
from tools import TOOLS
from tools.registry import Result

_MODEL_MENDS = {
    "http_401": "Check the API key.",
    "http_403": "Check what the API key is allowed to do.",
    "http_404": "Check HRBOT_MODEL and the base URL.",
    "http_400": "Check HRBOT_MODEL, then try HRBOT_STRICT_TOOLS=false or HRBOT_CITATIONS=false.",
    "http_429": "Check the account's limits and credit.",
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
        mend = _MODEL_MENDS.get(error.kind, "Check the network and the base URL, then try again.")
        raise SetupError(f"{settings.hrbot_model} did not answer ({error.kind}). {mend}") from None
    yield Finding("ok", "model", f"{settings.hrbot_model} accepts the tools and a passage.")
    expects_citations = settings.hrbot_provider == "anthropic" and settings.hrbot_citations
    if "37" not in reply.text or (expects_citations and not reply.cited):
        mend = "Try HRBOT_CITATIONS=false" if expects_citations else "Try a stronger model"
        yield Finding(
            "warn", "model", f"It did not use and cite the passage. {mend}, then run `hrbot eval`."
        )
