"""What tokens cost."""

from bot.agent.model import Usage
from bot.settings import Settings

# Dollars for a million tokens in and out, as of December 2026.
PRICES = {"claude-haiku-5-5": (0.10, 0.50), "claude-sonnet-5-6": (2.0, 10.0)}
CACHE_READ, CACHE_WRITE = 0.1, 1.25  # Times the price of input.


def microdollars(usage: Usage, settings: Settings) -> int | None:
    """None when the model's price is not known."""
    if not usage.input and not usage.output:
        return 0
    known = PRICES.get(settings.hrbot_model) if settings.hrbot_provider == "anthropic" else None
    price_in, price_out = known or (None, None)
    price_in = price_in if settings.hrbot_price_in is None else settings.hrbot_price_in
    price_out = price_out if settings.hrbot_price_out is None else settings.hrbot_price_out
    if price_in is None or price_out is None:
        return None
    fresh = usage.input - usage.cache_read - usage.cache_written
    weighted = fresh + usage.cache_read * CACHE_READ + usage.cache_written * CACHE_WRITE
    return round(weighted * price_in + usage.output * price_out)
