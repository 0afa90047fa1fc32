"""Checking the model, with each shape of request that an answer can take.

The asker is invented and is in no table, so all that the model gets from the home is its handbook
and the names of its offices and leave types.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

from bot.agent import loop, prices, routing
from bot.agent.errors import ModelError
from bot.agent.model import Call, Conversation, Model, Reply, Usage
from bot.answering import briefing, looking_ahead, second_reading
from bot.answering.evidence import Evidence
from bot.answering.question import Question, read_question
from bot.answering.toolbox import Toolbox
from bot.app import Bot, model_for
from bot.cli.checkup import homes
from bot.cli.checkup.finding import Finding
from bot.cli.checkup.model_faults import explain, fault_of, refusal_of
from bot.settings import Settings
from data.conversations import Place
from data.handbook import library
from data.handbook.excerpts import Excerpt
from data.handbook.search import Passage
from data.home.folder import Home
from data.language.words import SetupError
from data.people.employee import Employee
from data.support.signs import NO_SIGNS
from tools import TOOLS
from tools.registry import Result, failure

FOR_A_TOOL = "Search the handbook: how many days of garden leave does it give?"
FOR_THE_HANDBOOK = "In one sentence, what does the handbook say about annual leave?"
FOR_A_LOOK_UP = "How much leave do I have left?"
UNCACHED_TOKENS = 1500  # Room for what follows the handbook: the context and the question.

_GARDEN_LEAVE = Passage(source="check.md", title="Garden leave", text="It is 37 days a year.")
_PAYDAY = Passage(source="check.md", title="Payday", text="Salaries are paid monthly.")


@dataclass
class _Watched:
    """A model, with what each call used and why the last one failed."""

    model: Model
    usages: list[Usage]
    error: ModelError | None = None

    def reply(self, conversation: Conversation, seconds: float) -> Reply:
        self.error = None
        try:
            reply = self.model.reply(conversation, seconds)
        except ModelError as error:
            self.error = error
            raise
        self.usages.append(reply.usage)
        return reply


def check(settings: Settings) -> Iterator[Finding]:
    if settings.hrbot_provider == "offline":
        yield Finding("warn", "model", "No language model is used. Set HRBOT_PROVIDER to use one.")
        return
    model = _Watched(model_for(settings), usages=[])
    with ExitStack() as stack:
        home = stack.enter_context(homes.own(settings))
        if home is None or not _has_a_handbook(home):
            yield Finding("warn", "prompt", "With no handbook to send, the sample's is used.")
            home = stack.enter_context(homes.sample())
        # Not `build`, which writes to the home if there is a semantic index.
        yield from _each_shape(Bot(settings=settings, home=home, model=model, tools=TOOLS), model)


def _has_a_handbook(home: Home) -> bool:
    with home.read() as records:
        return bool(library.documents(records))


def _each_shape(bot: Bot, model: _Watched) -> Iterator[Finding]:
    office = _office_with_the_most_to_send(bot)
    question = _question(bot, office, FOR_A_TOOL)
    searched = _search(bot, question)
    yield from _tool_round(bot, searched)
    yield _second_reading(bot, model, question, searched)
    first = yield from _handbook(bot, office)
    if first.usages:
        yield _correction(bot, first)
        later = yield from _look_up(bot, office)
        yield _cache(first, later)
    else:
        yield Finding(
            "warn", "model", "Not checked: a correction, a look-up made ahead, the cache."
        )
    if cost := prices.microdollars(model.usages, bot.settings):
        text = f"These {len(model.usages)} calls cost about ${cost / 1e6:.4f}, at list prices."
        yield Finding("ok", "model", text)


def _office_with_the_most_to_send(bot: Bot) -> str:
    """That with the largest handbook of those that go whole, if any does."""

    def size(office: str) -> tuple[bool, int]:
        handbook = _briefed(bot, _question(bot, office, FOR_THE_HANDBOOK)).handbook
        return handbook.is_whole, handbook.tokens

    return max(bot.home.company.offices, key=size)


def _question(bot: Bot, office: str, text: str) -> Question:
    with bot.home.read() as records:
        new_year = records.today(office).replace(month=1, day=1)
    asker = Employee(
        employee_id="doctor:asker", name="Test Asker", email="", office=office, hire_date=new_year
    )
    place = Place(channel="doctor", thread="")
    return read_question(bot, asker, text, place, mentioned=(), signs=NO_SIGNS, own_words=text)


def _briefed(bot: Bot, question: Question, earlier: Sequence[tuple[str, str]] = ()) -> Conversation:
    bare = replace(briefing.bare_conversation(bot, question), earlier=earlier)
    return briefing.with_the_handbook(bot, question, bare)


def _run(
    bot: Bot, question: Question, conversation: Conversation, checks: Sequence[loop.Check] = ()
) -> loop.Run:
    toolbox = Toolbox(bot, question)

    def use(call: Call) -> Result:
        if toolbox.is_personal(call):  # Some would name real colleagues.
            return failure("That is not available now. Answer with what you have.")
        return toolbox.use(call)

    return loop.run(
        bot.model,
        conversation,
        use,
        rounds=bot.settings.hrbot_max_tool_rounds,
        seconds=bot.settings.hrbot_deadline,
        checks=checks,
    )


def _search(bot: Bot, question: Question) -> loop.Run:
    """The answer is in an invented passage, which the model gets only if it calls a tool."""
    likeliest = Excerpt(passages=[_PAYDAY], outline="Company rules: Payday; Garden leave")
    return loop.run(
        bot.model,
        replace(briefing.bare_conversation(bot, question), handbook=likeliest),
        lambda _: Result({"passages": [_GARDEN_LEAVE.text]}, passages=[_GARDEN_LEAVE]),
        rounds=2,
        seconds=bot.settings.hrbot_deadline,
    )


def _tool_round(bot: Bot, done: loop.Run) -> Iterator[Finding]:
    settings, name = bot.settings, bot.settings.hrbot_model
    if fault := fault_of(settings, done):
        raise SetupError(f"{fault} Nothing else of the model was checked.")
    if not done.conversation.results():
        yield Finding(
            "FAIL",
            "model",
            f"{name} made no tool call when it needed one, so it cannot draft "
            "leave or look much up. Turn on the server's tool calling, or use a stronger model.",
        )
        return
    yield Finding("ok", "model", f"{name} makes tool calls, and takes their results.")
    reply = done.answer
    if not (reply and "37" in reply.text and _GARDEN_LEAVE.section in reply.cited):
        has_citations = settings.hrbot_provider == "anthropic" and settings.hrbot_citations
        mend = "Try HRBOT_CITATIONS=false" if has_citations else "Try a stronger model"
        yield Finding(
            "warn", "model", f"It did not use and cite a passage. {mend}, then run `hrbot eval`."
        )


def _second_reading(bot: Bot, model: _Watched, question: Question, searched: loop.Run) -> Finding:
    """Of a right answer, whatever the model's own was."""
    settings, subject = bot.settings, "second reading"
    if not settings.has_a_second_reading:
        return Finding("ok", subject, "It is off, so it was not checked.")
    evidence = Evidence(Reply("answer", "Garden leave is 37 days a year."), searched.conversation)
    reading = second_reading.read(
        model, question, evidence, [_GARDEN_LEAVE], seconds=settings.hrbot_deadline
    )
    if model.error:
        return Finding("FAIL", subject, explain(settings, model.error))
    if reading.verdict != "supported":
        found = f"It called a right answer {reading.verdict}" if reading.verdict else "No verdict"
        return Finding("warn", subject, f"{found}. Measure it with `hrbot eval --reader`.")
    took = f"It passed a right answer in {reading.seconds:.1f} s"
    if reading.seconds > settings.hrbot_second_reading_seconds:
        mend = "Raise HRBOT_SECOND_READING_SECONDS."
        return Finding("warn", subject, f"{took}, which is too late to be used. {mend}")
    return Finding("ok", subject, f"{took}.")


def _handbook(bot: Bot, office: str) -> Generator[Finding, None, loop.Run]:
    """Its first answer is sent back, for `_correction` to report on."""
    question = _question(bot, office, FOR_THE_HANDBOOK)

    def ask() -> loop.Run:
        objections = iter(["It should be shorter."])
        return _run(bot, question, _briefed(bot, question), [lambda *_: next(objections, None)])

    done = ask()
    if done.conversation.handbook.is_whole and (refusal := refusal_of(done)):
        effect = "so each question gets only its likeliest passages. Lower HRBOT_HANDBOOK_TOKENS."
        yield Finding("warn", "prompt", f"The whole handbook is refused, {effect} {refusal}")
        bot.refusals.add(done.conversation.handbook)
        done = ask()
    if done.usages:
        yield _size(bot, office, done)
    else:
        yield Finding(
            "FAIL", "prompt", f"With the handbook for {office}, {fault_of(bot.settings, done)}"
        )
    return done


def _size(bot: Bot, office: str, done: loop.Run) -> Finding:
    handbook, tokens = done.conversation.handbook, done.usages[0].input
    what = f"{len(handbook.passages)} passages for {office}, not its whole handbook"
    if handbook.is_whole:
        what = f"the whole handbook for {office}, estimated at {handbook.tokens:,}"
    if not tokens:
        return Finding("warn", "prompt", f"The provider gave no count of tokens for {what}.")
    text = f"A question is {tokens:,} tokens, with {what}."
    price = prices.PRICES.get(bot.settings.hrbot_model)
    if price and price.long_prompt_factor > 1 and tokens > prices.LONG_PROMPT:
        dearer = f"Over {prices.LONG_PROMPT:,} it costs {price.long_prompt_factor:g} times as much."
        return Finding("warn", "prompt", f"{text} {dearer} Lower HRBOT_HANDBOOK_TOKENS.")
    return Finding("ok", "prompt", text)


def _correction(bot: Bot, done: loop.Run) -> Finding:
    steps = done.conversation.steps
    was_sent = any(not isinstance(step, Reply) and step.correction for step in steps)
    if fault := fault_of(bot.settings, done):
        return Finding("FAIL", "correction" if was_sent else "prompt", fault)
    if not done.answer:
        why = "no second answer" if was_sent else "no answer to send back"
        return Finding("warn", "correction", f"The model gave {why} ({done.failure}).")
    return Finding("ok", "correction", "An answer that is sent back is written again.")


def _look_up(bot: Bot, office: str) -> Generator[Finding, None, loop.Run]:
    """As the next message of a conversation."""
    question = _question(bot, office, FOR_A_LOOK_UP)
    briefed = _briefed(bot, question, earlier=[("Hello", "Hello. How can I help?")])
    looked_up = looking_ahead.look_up(question, routing.guess_at(briefed), Toolbox(bot, question))
    done = _run(bot, question, looking_ahead.given(briefed, looked_up, as_text=False))
    how = "as a call of the model's own"
    if refusal_of(done):
        done = _run(bot, question, looking_ahead.given(briefed, looked_up, as_text=True))
        how = "as text, since the provider refuses a call that its model did not make"
    if fault := fault_of(bot.settings, done):
        yield Finding("FAIL", "look-up", fault)
    elif looked_up:
        yield Finding("ok", "look-up", f"One made ahead is taken {how}.")
    else:
        yield Finding("warn", "look-up", f"Not checked: no balance can be worked out in {office}.")
    return done


def _cache(first: loop.Run, later: loop.Run) -> Finding:
    """The system prompt has a mark of its own, so some tokens read do not prove the handbook's."""
    if not later.usages:
        return Finding("warn", "cache", "Not checked: the second question got no reply.")
    used = later.usages[0]
    text = (
        f"The next question read {used.cache_read:,} of its {used.input:,} tokens from the cache."
    )
    if not first.conversation.handbook.is_whole:  # Then there is little to save.
        return Finding("ok", "cache", text)
    unread = first.usages[0].input - used.cache_read
    if used.cache_read and unread <= max(UNCACHED_TOKENS, first.conversation.handbook.tokens / 2):
        return Finding("ok", "cache", text)
    mend = "Check that the server or gateway caches prompts, or lower HRBOT_HANDBOOK_TOKENS."
    return Finding("warn", "cache", f"{text} So each one pays for the handbook. {mend}")
