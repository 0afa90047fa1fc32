"""What tokens cost."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.agent.model import Usage
from bot.settings import Settings

LONG_PROMPT = 100_000  # Tokens, cached ones included.

# Times the price of input.
CACHE_READ = 0.1
CACHE_WRITE = 1.25
CACHE_WRITE_FOR_AN_HOUR = 2


@dataclass(frozen=True, kw_only=True)
class Price:
    """Dollars for a million tokens."""

    input: float
    output: float
    long_prompt_factor: float = 1  # Over LONG_PROMPT, the whole call costs this many times more.


# As of December 2026.
PRICES = {
    "claude-haiku-5-5": Price(input=0.10, output=0.50, long_prompt_factor=5),
    "claude-sonnet-5-6": Price(input=2, output=10),
}


def microdollars(calls: Iterable[Usage], settings: Settings) -> int | None:
    """The cost of some calls, each in its own tier. None when the model's price is not known."""
    paid = [usage for usage in calls if usage.input or usage.output]
    if not paid:
        return 0
    price = _price(settings)
    return None if price is None else round(sum(_cost(usage, price) for usage in paid))


def _price(settings: Settings) -> Price | None:
    known = PRICES.get(settings.hrbot_model) if settings.hrbot_provider == "anthropic" else None
    price_in, price_out = settings.hrbot_price_in, settings.hrbot_price_out
    if known:
        return Price(
            input=known.input if price_in is None else price_in,
            output=known.output if price_out is None else price_out,
            long_prompt_factor=known.long_prompt_factor,
        )
    if price_in is None or price_out is None:
        return None
    return Price(input=price_in, output=price_out)


def _cost(usage: Usage, price: Price) -> float:
    fresh = usage.input - usage.cache_read - usage.cache_written
    written_briefly = usage.cache_written - usage.cache_written_for_an_hour
    weighted_input = (
        fresh
        + usage.cache_read * CACHE_READ
        + written_briefly * CACHE_WRITE
        + usage.cache_written_for_an_hour * CACHE_WRITE_FOR_AN_HOUR
    )
    cost = weighted_input * price.input + usage.output * price.output
    return cost * price.long_prompt_factor if usage.input > LONG_PROMPT else cost
