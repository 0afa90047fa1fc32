"""Importing a file that HR dropped into Slack: in another process, and unseen by any model."""

import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from slack_sdk import WebClient

from bot.slack import posting
from bot.slack.inbox import Finish
from bot.ui.cards import Change, Notice, Subject
from bot.ui.forms import button_id
from data import people
from data.conversations import language_for
from data.home.folder import Home
from data.home.records import Records, optional_text
from data.imports import uploads
from data.imports.files.guards import MB, check_length
from data.imports.files.sheets import LARGEST
from data.imports.uploads import Upload
from data.language.words import Refusal, Text
from data.people.employee import Employee

MOST_FILES = 10
SECONDS = 600


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would carry the bot's token to wherever it points."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


@dataclass(frozen=True)
class Uploads:
    home: Home
    client: WebClient

    def may_send(self, employee: Employee) -> bool:
        with self.home.read() as records:
            return people.is_hr(records, employee)

    def receive(self, employee: Employee, files: Sequence[Mapping[str, Any]]) -> Finish:
        results: list[Upload | Text] = []
        for file in files[:MOST_FILES]:
            try:
                check_length(file["name"], file["size"], LARGEST)
                results.append(
                    self._run(employee, Upload(file["name"], file["url"], {}), apply=False)
                )
            except Refusal as refusal:
                results.append(refusal.text)
        return lambda records: _show(records, employee, results, None)

    def step(
        self, employee: Employee, action_id: str, value: str, fields: Mapping[str, str]
    ) -> Finish:
        """Preview again with new choices, or apply what was previewed."""
        try:
            with self.home.read() as records:
                upload = uploads.get(records, employee, button_id(value))
            applying = action_id == "import_apply"
            chosen = (
                upload
                if applying
                else replace(upload, choices={k: v for k, v in fields.items() if v})
            )
            result = self._run(employee, chosen, apply=applying)
        except Refusal as refusal:
            why = refusal.text
            return lambda records: _show(records, employee, [why], None)
        return lambda records: _show(records, employee, [result], upload)

    def _run(self, employee: Employee, upload: Upload, *, apply: bool) -> Upload | Text:
        with self.home.read() as records:
            language = language_for(records, employee)
        with tempfile.TemporaryDirectory(prefix="hrbot-") as folder:
            path = Path(folder, _file_name(upload.name))
            self._download(upload, path)
            job = {
                "home": str(self.home.path.resolve()),
                "today": optional_text(self.home.clock.pinned),
                "path": str(path),
                "choices": upload.choices,
                "language": language,
                "actor": employee.employee_id,
                "apply": upload.fingerprint if apply else None,
            }
            secrets = ("SLACK_", "ANTHROPIC_", "OPENAI_")
            try:
                done = subprocess.run(
                    [sys.executable, "-P", "-m", "bot.slack.import_job"],
                    input=json.dumps(job).encode(),
                    env={k: v for k, v in os.environ.items() if not k.startswith(secrets)},
                    capture_output=True,
                    timeout=SECONDS,
                    check=True,
                )
            except subprocess.SubprocessError:
                raise Refusal(
                    "I could not read {name}, and nothing was changed.", name=upload.name
                ) from None
        said = json.loads(done.stdout)
        if said["applied"]:
            return Text("Imported {name}. {summary}", name=upload.name, summary=said["summary"])
        return Upload(
            upload.name, upload.url, said["choices"], tuple(said["lines"]), said["fingerprint"]
        )

    def _download(self, upload: Upload, path: Path) -> None:
        api, address = urlsplit(self.client.base_url), urlsplit(upload.url)
        is_slack = api.hostname in ("slack.com", "www.slack.com", "slack-gov.com")
        host = f"files.{api.netloc.removeprefix('www.')}" if is_slack else api.netloc
        if (address.scheme, address.netloc) != (api.scheme, host):
            raise Refusal(
                "{name} is not stored in Slack. Upload the file itself, not a link.",
                name=upload.name,
            )
        opener = urllib.request.build_opener(
            _NoRedirects, urllib.request.HTTPSHandler(context=self.client.ssl)
        )
        request = urllib.request.Request(
            upload.url, headers={"Authorization": f"Bearer {self.client.token}"}
        )
        try:
            with opener.open(request, timeout=60) as response, path.open("wb") as file:
                while chunk := response.read(MB):
                    file.write(chunk)
                    check_length(upload.name, file.tell(), LARGEST)
                if response.length:  # The connection ended early: half a file must not be imported.
                    raise HTTPException
        except (OSError, HTTPException):
            raise Refusal(
                "I could not fetch {name} from Slack. "
                "Send it again; if that fails, run `hrbot doctor`.",
                name=upload.name,
            ) from None


def _show(
    records: Records, employee: Employee, results: Sequence[Upload | Text], closes: Upload | None
) -> str:
    notices = [
        Notice(employee, None, [Subject("upload", uploads.keep(records, employee, result))])
        if isinstance(result, Upload)
        else Notice(employee, result)
        for result in results
    ]
    if closes:
        uploads.close(records, closes)
    posting.post_change(records, Change(notices, [Subject("upload", closes.id)] if closes else []))
    return "done"


def _file_name(name: str) -> str:
    path = Path(name.replace("\\", "/").replace("\0", ""))
    return (path.stem.lstrip(".~")[:70] or "file") + path.suffix[:10]
