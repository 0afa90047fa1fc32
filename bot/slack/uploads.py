"""Importing a file that HR dropped into Slack: in another process, and unseen by any model."""

import shutil
import sqlite3
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from slack_sdk import WebClient

from bot.slack import downloads, posting
from bot.slack.inbox import Finish
from bot.ui.cards import Change, Notice, Subject
from bot.ui.uploads.job import Job, Result, within_limits
from bot.ui.uploads.preview import show
from data import child_process, people
from data.conversations.languages import language_for
from data.guards import check_length, too_big
from data.home import integrity
from data.home.folder import Home
from data.home.records import Records
from data.imports.files.choices import Choices
from data.imports.files.sheets import LARGEST
from data.imports.uploads import Upload, imported
from data.language.words import Refusal, Text
from data.people.employee import Employee
from data.requests import letters, word_templates
from data.requests.letters import Template
from data.support.attachments import Attachment, Files

MOST_FILES = 10
SECONDS = 600
QUIET_SECONDS = 5  # After this long, HR is told that the file is being read.
# A file is read in a folder of the home, where only its owner looks and the next start finds it.
_FOLDER_PREFIX = "upload-in-hand-"


def remove_leftovers(home: Home) -> None:
    """Delete the files that were being read when the bot was killed. Salaries may be in them."""
    for folder in home.path.glob(f"{_FOLDER_PREFIX}*"):
        shutil.rmtree(folder)


@dataclass(frozen=True)
class Uploads:
    home: Home
    client: WebClient

    def may_send(self, employee: Employee) -> bool:
        with self.home.read() as records:
            return people.is_hr(records, employee)

    def receive(self, employee: Employee, files: Files) -> Finish:
        results: list[Upload | Text | Template] = []
        for file in files[:MOST_FILES]:
            try:
                check_length(file.name, file.size, LARGEST)
                upload = Upload(name=file.name, url=file.url, choices=Choices())
                results.append(self._as_a_template(file) or self.run(employee, upload, apply=False))
            except Refusal as refusal:
                results.append(refusal.text)

        def finish(records: Records) -> str:
            for result in results:
                if isinstance(result, Template):
                    subject = Subject("letter_template", letters.keep_draft(records, result))
                    posting.post_change(records, Change([Notice(employee, None, [subject])]))
                else:
                    posting.post_change(records, show(records, employee, result))
            return "done"

        return finish

    def _as_a_template(self, file: Attachment) -> Template | None:
        if not file.name.lower().endswith(".docx") or file.size > word_templates.LARGEST:
            return None
        content = downloads.fetch(self.client, file.name, file.url, most=word_templates.LARGEST)
        return letters.as_a_template(file.name, content, file.url)

    def run(self, employee: Employee, upload: Upload, *, apply: bool) -> Upload | Text:
        """Preview a file, or apply what was previewed.

        Either process can be killed once an import has committed, and the click may then be handled
        again. So only the records can say that nothing was imported.
        """
        if done := self._imported(upload):
            return done
        try:
            said = self._hand_over(employee, upload, apply=apply)
        except Refusal:
            if done := self._imported(upload):
                return done
            raise
        return self._imported(upload, said.imported) or Upload(
            name=upload.name,
            url=upload.url,
            choices=said.choices,
            preview=tuple(said.lines),
            fingerprint=said.fingerprint,
            questions=tuple(said.questions),
            in_full=said.in_full,
            outline=said.outline,
            columns=tuple(said.columns),
        )

    def _imported(self, upload: Upload, summary: str | None = None) -> Text | None:
        with self.home.read() as records:
            summary = summary or imported(records, upload.id)
        if summary is None:
            return None
        return Text("Imported {name}. {summary}", name=upload.name, summary=summary)

    def _hand_over(self, employee: Employee, upload: Upload, *, apply: bool) -> Result:
        with self.home.read() as records:
            language = language_for(records, employee)
            today = records.today(employee.office)
        with tempfile.TemporaryDirectory(
            prefix=_FOLDER_PREFIX, dir=self.home.path.resolve()
        ) as folder:
            path = Path(folder, _file_name(upload.name))
            self._download(upload, path)
            job = Job(
                path=path,
                choices=upload.choices,
                language=language,
                actor=employee.employee_id,
                today=today,
                apply=upload.fingerprint if apply else None,
                upload_id=upload.id,
                shown=upload.preview,
            )
            return self._read(employee, upload, job)

    def _read(self, employee: Employee, upload: Upload, job: Job) -> Result:
        with ThreadPoolExecutor(1) as pool:
            reading = pool.submit(child_process.run, within_limits, self.home, job, seconds=SECONDS)
            if wait([reading], timeout=QUIET_SECONDS).not_done:
                self._say_it_is_in_hand(employee, upload)
        try:
            return reading.result()
        except child_process.OutOfMemory:
            raise too_big(upload.name) from None
        except child_process.Died:
            self._require_room(upload)
            raise Refusal(
                "I could not read {name}, and nothing was changed.", name=upload.name
            ) from None

    def _require_room(self, upload: Upload) -> None:
        if integrity.is_full(self.home.path):
            raise Refusal(
                "I did not import {name}, as my disk is full. Please tell whoever runs hrbot.",
                name=upload.name,
            )

    def _say_it_is_in_hand(self, employee: Employee, upload: Upload) -> None:
        text = Text(
            "I am reading {name}. A long file can take a few minutes, and I will write when I am "
            "done.",
            name=upload.name,
        )
        with suppress(sqlite3.OperationalError), self.home.write() as records:  # If it is locked.
            posting.post_change(records, Change([Notice(employee, text)]))

    def _download(self, upload: Upload, path: Path) -> None:
        try:
            with path.open("wb") as file:
                for chunk in downloads.chunks(self.client, upload.name, upload.url, most=LARGEST):
                    file.write(chunk)
        except OSError:
            self._require_room(upload)
            raise downloads.not_fetched(upload.name) from None


def _file_name(name: str) -> str:
    path = Path(name.replace("\\", "/").replace("\0", ""))
    return (path.stem.lstrip(".~")[:70] or "file") + path.suffix[:10]
