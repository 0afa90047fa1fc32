"""Running tools for one question."""

from bot.agent.model import Call
from bot.answering.question import Question
from bot.app import Bot
from data.support.signs import Topic
from tools import registry
from tools.registry import Caller, Result


class Toolbox:
    """Runs each call as the asker, and remembers what was called."""

    def __init__(self, bot: Bot, question: Question) -> None:
        self._bot = bot
        self._question = question
        self.calls: list[Call] = []
        self.topics: list[Topic] = []

    def use(self, call: Call) -> Result:
        question = self._question
        with self._bot.home.read() as records:
            caller = Caller(
                records=records,
                employee=question.asker,
                today=question.today,
                language=question.language,
                is_sensitive=question.concern.is_sensitive or bool(self.topics),
                semantic_index=self._bot.semantic_index,
            )
            result = registry.call(self._bot.tools, call.name, caller, call.arguments)
        self.calls.append(call)
        if result.topic and result.topic not in self.topics:
            self.topics.append(result.topic)
        return result

    def is_personal(self, call: Call) -> bool:
        """A call to an unknown tool counts as personal."""
        tool = self._bot.tools.get(call.name)
        return tool is None or not tool.general
