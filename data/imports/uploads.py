"""Files that HR dropped into Slack, between their preview and their import."""

import json
from dataclasses import dataclass

from data import people
from data.home.records import Records
from data.language.words import Refusal
from data.people.employee import Employee


@dataclass(frozen=True)
class Upload:
    name: str
    url: str
    choices: dict[str, str]  # As they were typed into the form.
    preview: tuple[str, ...] = ()
    fingerprint: str | None = None  # Of the plan that was shown. None if there were problems.
    id: int = 0


def keep(records: Records, owner: Employee, upload: Upload) -> int:
    """Each preview has its own ID, so a button can apply only what was shown above it."""
    return records.insert(
        "uploads",
        employee_id=owner.employee_id,
        name=upload.name,
        url=upload.url,
        choices=json.dumps(upload.choices),
        preview=json.dumps(upload.preview),
        fingerprint=upload.fingerprint,
        created_at=records.clock.now(),
    )


def get(records: Records, owner: Employee, upload_id: int) -> Upload:
    people.require_hr(records, owner)
    sql = """SELECT name, url, choices, preview, fingerprint FROM uploads
             WHERE id = ? AND employee_id = ?"""
    rows = records.rows(sql, upload_id, owner.employee_id)
    if not rows:
        raise Refusal("This preview is closed.")
    [row] = rows
    return Upload(
        id=upload_id,
        name=row["name"],
        url=row["url"],
        choices=json.loads(row["choices"]),
        preview=tuple(json.loads(row["preview"])),
        fingerprint=row["fingerprint"],
    )


def close(records: Records, upload: Upload) -> None:
    records.run("DELETE FROM uploads WHERE id = ?", upload.id)
