"""The tool loop."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.agent import prompt
from bot.agent.errors import ModelError
from bot.agent.model import Call, Conversation, Model, Reply, Results, Usage
from tools.registry import Result, failure

MOST_CALLS = 12  # In one round.

Failure = Literal[
    "unreachable", "too_slow", "too_many_rounds", "cut_off", "refused", "no_answer", "withheld"
]
Check = Callable[[Reply, Conversation], str | None]  # Why an answer cannot be shown.
Trace = Callable[[Conversation | Reply | Results], None]


@dataclass(kw_only=True)
class Run:
    conversation: Conversation
    answer: Reply | None = None
    failure: Failure | None = None
    error: ModelError | None = None
    usages: list[Usage] = field(default_factory=list)  # One for each call of the model.


def run(
    model: Model,
    conversation: Conversation,
    use_tool: Callable[[Call], Result],
    *,
    rounds: int,
    seconds: float,
    checks: Sequence[Check] = (),
    trace: Trace = lambda _: None,
) -> Run:
    """Ask the model, run what it calls and ask again, until it answers or a limit is reached.
    Each check may send an answer back once."""
    done = Run(conversation=conversation)
    deadline = time.monotonic() + seconds
    may_retry = True
    may_send_back = list(checks)
    trace(conversation)
    for step in conversation.steps:
        trace(step)
    while (left := deadline - time.monotonic()) > 0:
        try:
            reply = model.reply(conversation, left)
        except ModelError as error:
            done.error = error
            return _failed(done, "too_slow" if error.kind == "timeout" else "unreachable")
        trace(reply)
        done.usages.append(reply.usage)
        if reply.stop == "answer" and reply.text.strip():
            for check in checks:
                if objection := check(reply, conversation):
                    break
            else:
                done.answer = reply
                return done
            if check not in may_send_back:
                return _failed(done, "withheld")
            may_send_back.remove(check)
            correction = Results([], prompt.correction(objection))
            trace(correction)
            conversation.steps.extend([reply, correction])
            continue
        if reply.stop == "malformed" and may_retry:
            may_retry = False
            continue
        if reply.stop in ("cut_off", "refused"):
            return _failed(done, reply.stop)
        has_calls = reply.stop == "calls" and bool(reply.calls)
        if not has_calls and reply.stop != "paused":
            return _failed(done, "no_answer")
        if rounds == 0:
            return _failed(done, "too_many_rounds")
        rounds -= 1
        conversation.steps.append(reply)
        if has_calls:
            results = _results(reply, use_tool)
            trace(results)
            conversation.steps.append(results)
    return _failed(done, "too_slow")


def _results(reply: Reply, use_tool: Callable[[Call], Result]) -> Results:
    too_many = failure(f"Only {MOST_CALLS} tools run in one round.")
    return Results(
        [(c, use_tool(c) if i < MOST_CALLS else too_many) for i, c in enumerate(reply.calls)]
    )


def _failed(done: Run, why: Failure) -> Run:
    done.failure = why
    return done
