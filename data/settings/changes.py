"""A change to the settings, from its preview to its Undo.

The file is the one source, so it is written first, inside the click's transaction. If the process
dies before that commits, the click is handled again, finds its change in the file, and only writes
the audit row and the notices.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from data import people
from data.home import editing
from data.home.company import Company, read_company
from data.home.editing import Edits
from data.home.records import Records
from data.home.rows import select
from data.language.outline import Outline
from data.language.words import Refusal, SetupError
from data.people.employee import Employee
from data.privacy.audit import without
from data.privacy.register import Person, personal_table
from data.settings import confirmations, guards
from data.settings.lines import Line, as_plain_lines, for_the_audit_trail

Status = Literal["preview", "discarded", "saved", "undone"]


@dataclass(frozen=True, kw_only=True)
class SettingsChange:
    before: str  # The whole file.
    after: str
    summary: Sequence[Line] = ()  # Its title, and then what changes.
    effects: str = "{}"  # Its outline, as JSON.
    author: str = ""
    status: Status = "preview"
    created_at: float = 0
    id: int = 0

    @property
    def outline(self) -> Outline:
        stored = json.loads(self.effects)
        if isinstance(stored, list):  # An earlier release kept lines.
            return Outline(lines=as_plain_lines(stored))
        return Outline(**stored)


def as_in_the_file(records: Records) -> Records:
    """A transaction keeps the settings that it began with, even the one that saves new ones."""
    return with_settings(records, current_text(records))


def with_settings(records: Records, text: str) -> Records:
    return replace(records, company=company_of(text))


def current_text(records: Records) -> str:
    try:
        text = editing.read(records.settings_file)
        read_company(text)
    except (OSError, UnicodeDecodeError, SetupError):
        raise Refusal(
            "The settings file was edited outside Slack and has a mistake, so I have left it "
            "alone. Please ask whoever edited it to correct it."
        ) from None
    return text


def company_of(text: str) -> Company:
    try:
        return read_company(text)
    except SetupError:
        raise Refusal(
            "That does not fit with the other settings, so nothing was changed."
        ) from None


def draft(records: Records, actor: Employee, edits: Edits) -> SettingsChange:
    """What the file would become. Nothing is stored or written."""
    before = current_text(records)
    after = editing.edited(before, edits) if edits else before
    if company_of(after) == company_of(before):
        raise Refusal("That is how it is set already.")
    guards.check(with_settings(records, before), company_of(after), actor)
    return SettingsChange(before=before, after=after)


def keep(records: Records, author: Employee, change: SettingsChange) -> int:
    return records.insert(
        "settings_changes",
        author=author.employee_id,
        status="preview",
        before=change.before,
        after=change.after,
        summary=json.dumps(change.summary),
        effects=change.effects,
        created_at=records.clock.now(),
    )


def get(records: Records, change_id: int) -> SettingsChange:
    if found := _select(records, "id = ?", change_id):
        return found[0]
    raise Refusal("This preview is closed.")


def open_previews(records: Records) -> list[SettingsChange]:
    """The latest first."""
    return _select(records, "status = 'preview' AND created_at >= ?", records.drafts_kept_since)


def is_open(records: Records, change: SettingsChange) -> bool:
    return change.status == "preview" and change.created_at >= records.drafts_kept_since


def is_overtaken(records: Records, change: SettingsChange) -> bool:
    """Whether someone else has edited the file since the preview."""
    return is_open(records, change) and not (
        current_text(records) == change.before or _is_in_the_file(records, change)
    )


def on_top_of_the_file(records: Records, actor: Employee, change: SettingsChange) -> SettingsChange:
    """The same edits to the file as it is now, unless they are to keys that have been changed."""
    before, now = editing.values(change.before), editing.values(current_text(records))
    edits = editing.differences(before, editing.values(change.after))
    if any(editing.value_at(now, keys) != editing.value_at(before, keys) for keys in edits):
        raise Refusal(
            "The same setting has been changed since this preview, so nothing was saved. "
            "Open the form again to see how it stands."
        )
    return replace(draft(records, actor, edits), summary=change.summary)


def save(records: Records, actor: Employee, change_id: int) -> SettingsChange:
    people.require_hr(records, actor)
    change = get(records, change_id)
    if change.status != "preview":
        raise Refusal("This preview is closed.")
    if not _is_in_the_file(records, change):
        if not is_open(records, change):
            raise Refusal("This preview is closed.")
        write(records, actor, over=change.before, text=change.after)
    return _settle(records, actor, replace(change, status="saved", author=actor.employee_id))


def undo(records: Records, actor: Employee, change_id: int) -> SettingsChange:
    people.require_hr(records, actor)
    change = get(records, change_id)
    if change.status != "saved":
        raise Refusal("That change is not in force, so there is nothing to undo.")
    if current_text(records) != change.before:
        write(records, actor, over=change.after, text=change.before)
    return _settle(records, actor, replace(change, status="undone", author=actor.employee_id))


def discard(records: Records, change_id: int) -> None:
    sql = """UPDATE settings_changes SET status = 'discarded', effects = NULL
             WHERE id = ? AND status = 'preview'"""
    records.run(sql, change_id)


def _is_in_the_file(records: Records, change: SettingsChange) -> bool:
    edits = editing.differences(editing.values(change.before), editing.values(change.after))
    now = editing.values(current_text(records))
    return all(editing.value_at(now, keys) == value for keys, value in edits.items())


def write(records: Records, actor: Employee, *, over: str, text: str) -> None:
    guards.check(with_settings(records, over), company_of(text), actor)
    if current_text(records) != over:  # Last, to leave an editor the least time to come between.
        raise Refusal(
            "The settings have been edited since, so I have left them as they are. "
            "Undo the later changes first, or make this one in its form."
        )
    try:
        editing.replace(records.settings_file, text)
    except OSError:
        raise Refusal(
            "I could not write the settings file, so nothing was changed. "
            "Please ask whoever runs hrbot to check its disk, then press the button again."
        ) from None


def _settle(records: Records, actor: Employee, change: SettingsChange) -> SettingsChange:
    sql = "UPDATE settings_changes SET status = ?, author = ?, effects = NULL WHERE id = ?"
    records.run(sql, change.status, change.author, change.id)
    before, after = company_of(change.before), company_of(change.after)
    confirmations.forget(records, before.offices.keys() ^ after.offices.keys())
    detail = for_the_audit_trail(change.summary)
    records.audit(actor.employee_id, f"settings_{change.status}", None, detail)
    return change


def _select(records: Records, where: str, *values: object) -> list[SettingsChange]:
    sql = f"SELECT * FROM settings_changes WHERE {where} ORDER BY id DESC"
    return select(records, SettingsChange, sql, *values)


def _expire(records: Records) -> None:
    sql = "UPDATE settings_changes SET effects = NULL WHERE effects NOT NULL AND created_at < ?"
    records.run(sql, records.drafts_kept_since)
    sql = "DELETE FROM settings_changes WHERE status IN ('preview', 'discarded') AND created_at < ?"
    records.run(sql, min(records.drafts_kept_since, records.conversations_kept_since))


def _purge(records: Records, person: Person) -> None:
    def without_them(stored: object) -> object:
        if isinstance(stored, dict):
            return {key: without_them(each) for key, each in stored.items()}
        if isinstance(stored, list):
            return [without_them(each) for each in stored]
        return without(person.name, stored) if isinstance(stored, str) else stored

    name_as_stored = json.dumps(person.name)[1:-1]
    for change in _select(records, "instr(summary, ?1) OR instr(effects, ?1)", name_as_stored):
        row = {"summary": change.summary, "effects": json.loads(change.effects)}
        purged = {column: json.dumps(without_them(stored)) for column, stored in row.items()}
        records.update("settings_changes", change.id, purged)


personal_table("settings_changes", about=None, others=["author"], expire=_expire, purge=_purge)
