"""Running tools for one question."""

from collections.abc import Sequence
from dataclasses import replace

from bot.agent.model import Call
from bot.answering.question import Question
from bot.app import Bot
from data.language.words import Text, say
from data.support.signs import NO_SIGNS, Topic
from tools import registry
from tools.panels import Figure, in_words
from tools.registry import Caller, Result

_NOT_IN_A_TRIAL = Text("This is a trial, so I open nobody's records and draft nothing.")


class Toolbox:
    """Runs each call as the asker, and remembers what was called."""

    def __init__(self, bot: Bot, question: Question) -> None:
        self._bot = bot
        self._question = question
        self.calls: list[Call] = []
        self.topics: list[Topic] = []
        self.signs = NO_SIGNS  # In what the model has put in drafts.

    def use(self, call: Call) -> Result:
        question, concern = self._question, self._question.concern
        # The company's text for a hard conversation is private, but is nobody's record.
        if question.is_a_trial and self.is_personal(call) and call.name != "get_support":
            self.calls.append(call)
            return Result(say(_NOT_IN_A_TRIAL, question.language), is_error=True, is_refusal=True)
        self.signs |= registry.signs_in(self._bot.tools, call.name, call.arguments)
        with self._bot.home.read() as records:
            caller = Caller(
                records=records,
                employee=question.asker,
                today=question.today,
                language=question.language,
                mentioned=question.mentioned,
                bare_names=question.bare_names,
                is_sensitive=concern.follows_a_hard_turn or bool(self.topics),
                signs=concern.signs | self.signs,
                named=concern.named,
                semantic_index=self._bot.semantic_index,
            )
            result = registry.call(self._bot.tools, call.name, caller, call.arguments)
        self.calls.append(call)
        if result.topic and result.topic not in self.topics:
            self.topics.append(result.topic)
        return self._saying_what_is_shown(call, result)

    def is_personal(self, call: Call) -> bool:
        """A call to an unknown tool counts as personal."""
        tool = self._bot.tools.get(call.name)
        return tool is None or not tool.general

    def figures_to_show(self, call: Call, result: Result) -> Sequence[Figure]:
        """What code puts under the answer. A general result, such as a year's holidays, is left
        for the model to pick from."""
        return result.figures if self.is_personal(call) else ()

    def _saying_what_is_shown(self, call: Call, result: Result) -> Result:
        lines = in_words(self.figures_to_show(call, result), self._question.language)
        if not (lines and isinstance(result.data, dict)):
            return result
        return replace(result, data=result.data | {"shown_under_your_answer": lines})
