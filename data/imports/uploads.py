"""Files that HR dropped into Slack, between their preview and their import."""

import json
from dataclasses import asdict, dataclass

from pydantic import TypeAdapter

from data import people
from data.home.records import Records, optional_text
from data.imports.files.choices import Choices
from data.imports.questions import FileColumn
from data.language.outline import Outline
from data.language.words import Refusal
from data.people.employee import Employee
from data.privacy.register import KEPT, Person, personal_table


@dataclass(frozen=True, kw_only=True)
class Offer:
    """An answer, in HR's language."""

    label: str
    option: str
    value: str


@dataclass(frozen=True, kw_only=True)
class Asked:
    """A question, in HR's language."""

    key: str
    why: str
    asks: str
    answers: tuple[Offer, ...]
    others: tuple[Offer, ...]
    dates: tuple[str, ...]
    passing: str  # The label for letting it stand. Empty if the import needs an answer.
    is_about_columns: bool = False


@dataclass(frozen=True)
class _ToAsk:
    questions: tuple[Asked, ...] | None
    columns: tuple[FileColumn, ...] = ()


@dataclass(frozen=True)
class Upload:
    name: str
    url: str
    choices: Choices
    preview: tuple[str, ...] = ()  # Its problems, or all that an earlier release said of it.
    fingerprint: str | None = None  # Of the plan that was shown. None if there were problems.
    questions: tuple[Asked, ...] | None = ()  # None if it is from before there were any.
    in_full: str = ""  # A workbook, in base64, of a preview that was cut short. It is not kept.
    id: int = 0
    outline: Outline | None = None
    columns: tuple[FileColumn, ...] = ()

    @property
    def unread(self) -> list[FileColumn]:
        """Those that HR has yet to say anything about."""
        return [column for column in self.columns if column.dismissal]

    @property
    def has_preview(self) -> bool:
        return bool(self.preview or self.outline)

    @property
    def question(self) -> Asked | None:
        return self.questions[0] if self.questions else None


@dataclass(frozen=True)
class Closed:
    name: str
    answered: str  # The question and answer that led on. Empty if it was applied or discarded.
    imported: str | None


def keep(records: Records, owner: Employee, upload: Upload) -> int:
    """Each preview has its own ID, so a button can apply only what was shown above it."""
    return records.insert(
        "uploads",
        employee_id=owner.employee_id,
        name=upload.name,
        url=upload.url,
        choices=json.dumps(upload.choices.as_options()),
        preview=json.dumps(upload.outline.model_dump() if upload.outline else upload.preview),
        fingerprint=upload.fingerprint,
        questions=json.dumps(asdict(_ToAsk(upload.questions or (), upload.columns))),
        created_at=records.clock.now(),
    )


def get(records: Records, owner: Employee, upload_id: int) -> Upload:
    people.require_hr(records, owner)
    sql = """SELECT name, url, choices, preview, fingerprint, questions FROM uploads
             WHERE id = ? AND employee_id = ? AND answered IS NULL"""
    rows = records.rows(sql, upload_id, owner.employee_id)
    if not rows:
        raise Refusal("This preview is closed.")
    [row] = rows
    shown, asked = json.loads(row["preview"]), json.loads(row["questions"] or "null")
    if not isinstance(asked, dict):  # As earlier releases kept them.
        asked = {"questions": asked}
    to_ask = TypeAdapter(_ToAsk).validate_python(asked)
    return Upload(
        id=upload_id,
        name=row["name"],
        url=row["url"],
        choices=Choices.from_options(json.loads(row["choices"])),
        preview=tuple(shown) if isinstance(shown, list) else (),
        outline=None if isinstance(shown, list) else Outline(**shown),
        fingerprint=row["fingerprint"],
        questions=to_ask.questions,
        columns=to_ask.columns,
    )


def closed(records: Records, owner: Employee, upload_id: int) -> Closed | None:
    people.require_hr(records, owner)
    sql = "SELECT * FROM uploads WHERE id = ? AND employee_id = ? AND answered NOTNULL"
    rows = records.rows(sql, upload_id, owner.employee_id)
    return Closed(rows[0]["name"], rows[0]["answered"], rows[0]["imported"]) if rows else None


def pass_over(records: Records, upload: Upload, question: Asked) -> None:
    """Let a question stand. The preview is as it was, and it is not asked again."""
    others = tuple(each for each in upload.questions or () if each != question)
    records.run(
        "UPDATE uploads SET choices = ?, questions = ? WHERE id = ?",
        json.dumps(upload.choices.choosing("passed", question.key).as_options()),
        json.dumps(asdict(_ToAsk(others, upload.columns))),
        upload.id,
    )


def note_as_imported(records: Records, upload_id: int, summary: str) -> None:
    records.run("UPDATE uploads SET imported = ? WHERE id = ?", summary, upload_id)


def imported(records: Records, upload_id: int) -> str | None:
    """The import's summary, if it has committed."""
    return optional_text(records.value("SELECT imported FROM uploads WHERE id = ?", upload_id))


def close(records: Records, upload: Upload, answered: str | None = None) -> None:
    if answered is not None:
        sql = "UPDATE uploads SET answered = ?, preview = '[]', questions = '[]' WHERE id = ?"
        records.run(sql, answered, upload.id)
    else:
        records.run("DELETE FROM uploads WHERE id = ?", upload.id)


def _expire(records: Records) -> None:
    records.run("DELETE FROM uploads WHERE created_at < ?", records.drafts_kept_since)


def _purge(records: Records, person: Person) -> None:
    sql = "DELETE FROM uploads WHERE employee_id = ?1 OR instr(preview, ?2) OR instr(questions, ?2)"
    records.run(sql, person.employee_id, json.dumps(person.name)[1:-1])


# A preview is about other people, so it is not in its sender's export.
personal_table("uploads", about="employee_id", export={}, expire=_expire, forget=KEPT, purge=_purge)
