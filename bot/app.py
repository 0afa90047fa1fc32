"""Building the running program from its settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bot.agent.model import Model
from bot.agent.offline import OfflineModel
from bot.agent.refusals import Refusals
from bot.agent.retries import Retrying
from bot.settings import Settings
from data.home.folder import Home
from data.language.words import SetupError
from tools import TOOLS
from tools.registry import Tool

if TYPE_CHECKING:
    from data.handbook.semantic import SemanticIndex


@dataclass(frozen=True, kw_only=True)
class Bot:
    settings: Settings
    home: Home
    model: Model
    tools: Mapping[str, Tool]
    semantic_index: "SemanticIndex | None" = None
    refusals: Refusals = field(default_factory=Refusals)


def build(settings: Settings, home: Home, model: Model | None = None) -> Bot:
    for tool in TOOLS.values():
        tool.schema  # noqa: B018 (A tool that strict mode cannot take should stop the start.)
    return Bot(
        settings=settings,
        home=home,
        model=model or model_for(settings),
        tools=TOOLS,
        semantic_index=semantic_index_for(settings, home),
    )


def model_for(settings: Settings) -> Model:
    """The SDKs are slow to import, so only the chosen one is."""
    if settings.hrbot_provider == "offline":
        return OfflineModel()
    if settings.hrbot_provider == "anthropic":
        settings.secret("ANTHROPIC_API_KEY")
        from bot.agent.claude import Claude

        return Retrying(Claude(settings))
    try:
        from bot.agent.chat_completions import ChatCompletions
    except ImportError:
        raise SetupError(
            "HRBOT_PROVIDER=openai needs its extra. In hrbot's folder, run: pip install '.[openai]'"
        ) from None
    return Retrying(ChatCompletions(settings))


def semantic_index_for(settings: Settings, home: Home) -> "SemanticIndex | None":
    if not settings.hrbot_semantic:
        return None
    from data.handbook.semantic import load

    semantic_index = load(settings.hrbot_semantic_model)
    semantic_index.catch_up(home)
    return semantic_index
