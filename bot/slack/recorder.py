"""Saving Slack's payloads as files that tests can replay."""

import itertools
import json
import logging
import re
import time
from pathlib import Path
from typing import Any

_SECRET = {"token", "response_url", "response_urls", "trigger_id", "bot_access_token"}
# Only what gives a payload its shape is kept. Any other string may hold what someone wrote.
_SHAPE = re.compile(
    r"(.*_)?(id|ts|type|team)|user|channel|subtype|tab|hash|private_metadata|authed_users|mimetype|filetype"
)
_OPTION = re.compile(r"[a-z_]+ (-|\d+)")  # In a menu, where it stands for a button.

log = logging.getLogger("hrbot")


class Recorder:
    def __init__(self, folder: Path, *, keep_text: bool) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder = folder
        self._keep_text = keep_text
        self._prefix = time.strftime("%Y%m%d-%H%M%S")
        self._numbers = itertools.count(1)

    def save(self, payload: dict[str, Any]) -> None:
        kind = re.sub(r"\W", "", str(payload.get("event", payload).get("type")))
        path = self._folder / f"{self._prefix}-{next(self._numbers):06}-{kind}.json"
        try:
            path.touch(mode=0o600)
            path.write_text(
                json.dumps(self._cleaned(payload, ""), indent=2) + "\n", encoding="utf-8"
            )
        except OSError:
            log.exception("event not recorded")

    def _cleaned(self, value: Any, key: str, parent: str = "") -> Any:
        if isinstance(value, dict):
            return {name: self._cleaned(each, name, key) for name, each in value.items()}
        if isinstance(value, list):
            return [self._cleaned(each, key, parent) for each in value]
        if not isinstance(value, str):
            return value
        if key in _SECRET:
            return "redacted"
        is_an_option = parent == "selected_option" and _OPTION.fullmatch(value)
        is_pressed = key == "value" and (parent == "actions" or is_an_option)
        if key == "private_metadata" and not self._keep_text:  # It can carry a filled-in form.
            value = re.sub(r'"entered": \{.*', '"entered": {}}', value)
        if self._keep_text or _SHAPE.fullmatch(key) or is_pressed:
            return re.sub(r"x(ox[a-z]|app)-[\w-]+", "redacted", value)
        return " ".join([*re.findall(r"<@\w+>", value), "redacted"])
