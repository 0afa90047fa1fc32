"""Logs as lines of JSON that hold no message text, names, balances or tokens."""

import json
import logging
import threading
import traceback
import warnings
from contextvars import ContextVar
from datetime import UTC, datetime
from pathlib import Path

trace_id: ContextVar[str] = ContextVar("trace_id", default="")

_FIELDS = (
    "kind",
    "outcome",
    "tool",
    "method",
    "error",
    "provider_type",
    "seconds",
    "count",
    "attempt",
    "port",
)


class RedactingFormatter(logging.Formatter):
    """Only hrbot's own fixed messages are written.

    Libraries put payloads in their messages, and exceptions put values in theirs. Of those, this
    keeps where they came from and drops what they said.
    """

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
        }
        if record.name == "hrbot":
            line["event"] = record.msg
            line |= {name: getattr(record, name) for name in _FIELDS if hasattr(record, name)}
        else:
            line["event"] = f"{record.name} logged at {record.filename}:{record.lineno}"
        if trace_id.get():
            line["id"] = trace_id.get()
        if record.exc_info and record.exc_info[0]:
            frames = traceback.extract_tb(record.exc_info[2])[-6:]
            line["exception"] = record.exc_info[0].__name__
            line["at"] = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames]
        return json.dumps(line)


def set_up_logging(level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter())
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.captureWarnings(True)
    # Two warnings that every healthy bot would log, and that nobody can act on.
    warnings.filterwarnings("ignore", "assistant.threads.setStatus is deprecated")
    logging.getLogger("slack_bolt.App").addFilter(
        lambda record: "`token` will be unused" not in str(record.msg)
    )
    log = logging.getLogger("hrbot")
    log.setLevel(level)
    threading.excepthook = lambda crash: log.error("thread crashed", exc_info=crash.exc_value)
