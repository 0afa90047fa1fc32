"""Why the model gave no reply, and how to mend it."""

import re

from bot.agent import loop
from bot.agent.errors import ModelError
from bot.answering.asking import REFUSALS
from bot.settings import Settings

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


def refusal_of(done: loop.Run) -> str | None:
    """The provider's words, if it refused the first request for what was in it."""
    if done.error and done.error.kind in REFUSALS and not done.usages:
        return f'The provider says: "{done.error.reason or done.error.kind}"'
    return None


def fault_of(settings: Settings, done: loop.Run) -> str | None:
    if done.error or done.failure == "too_slow":
        return explain(settings, done.error or ModelError("timeout"))
    if done.failure == "cut_off":
        return f"{settings.hrbot_model} was cut off. Raise HRBOT_MAX_TOKENS."
    return None


def explain(settings: Settings, error: ModelError) -> str:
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
