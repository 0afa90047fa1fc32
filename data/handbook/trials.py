"""Questions that HR tries out, and those that it keeps, to be asked again after a change."""

import json
from dataclasses import dataclass
from datetime import date

from data.home.records import Records
from data.home.rows import insert, select
from data.language.words import Refusal
from data.people.employee import Employee
from data.privacy.register import personal_table

MOST_KEPT = 50
ASKS_A_DAY = 100  # Of kept questions. A try is one press, and does not count.


@dataclass(frozen=True, kw_only=True)
class Trial:
    tried_by: str | None  # None once it is kept, and is all of HR's.
    tried_at: float
    question: str
    office: str
    words: tuple[str, ...] = ()  # Its answer must have each. Only a kept one has any.
    answer: str | None = None
    notes: tuple[dict[str, str], ...] = ()  # The small print under it, in each language.
    missing: tuple[str, ...] = ()  # Those of the words that the answer lacked.
    basis: str = ""  # A digest of the handbook and model that the words were last checked on.
    answered_on: date | None = None
    unanswered_at: float = 0  # When the model last could not be reached for it.
    is_reported: bool = False  # HR has heard that it fails.
    id: int = 0


@dataclass(frozen=True, kw_only=True)
class Spent:
    asks: int = 0
    microdollars: int | None = None  # None when the model's price is not known.


def add(records: Records, actor: Employee, *, question: str, office: str) -> int:
    trial = Trial(
        tried_by=actor.employee_id, tried_at=records.clock.now(), question=question, office=office
    )
    return insert(records, "trials", trial)


def find(records: Records, trial_id: int) -> Trial | None:
    return next(iter(_select(records, "id = ?", trial_id)), None)


def get(records: Records, viewer: Employee, trial_id: int) -> Trial:
    trial = find(records, trial_id)
    if trial is None or trial.tried_by not in (None, viewer.employee_id):
        raise Refusal("I no longer have that question.")
    return trial


def unanswered(records: Records) -> list[Trial]:
    return _select(records, "tried_by NOT NULL AND answer IS NULL")


def kept(records: Records) -> list[Trial]:
    return _select(records, "tried_by IS NULL")


def to_check_first(records: Records) -> list[Trial]:
    return _select(records, "tried_by IS NULL AND basis = ''")


def failing(records: Records) -> list[Trial]:
    return _select(records, "missing != '[]'")


def keep(records: Records, actor: Employee, trial_id: int, words: tuple[str, ...]) -> None:
    """Or change its words. Either way it is to be asked again."""
    trial = get(records, actor, trial_id)
    if trial.tried_by and len(kept(records)) >= MOST_KEPT:
        raise Refusal("I can keep {n} questions. Remove one first.", n=MOST_KEPT)
    change(records, trial.id, tried_by=None, words=words, missing=(), basis="", is_reported=False)
    records.audit(actor.employee_id, "question_kept", None)


def remove(records: Records, actor: Employee, trial_id: int) -> None:
    records.run("DELETE FROM trials WHERE id = ?", get(records, actor, trial_id).id)
    records.audit(actor.employee_id, "question_removed", None)


def change(records: Records, trial_id: int, **changes: object) -> None:
    stored = {
        name: json.dumps(value) if isinstance(value, tuple) else value
        for name, value in changes.items()
    }
    records.update("trials", trial_id, stored)


def spent_today(records: Records) -> Spent:
    found = select(records, Spent, "SELECT * FROM trial_days WHERE day = ?", str(records.today()))
    return found[0] if found else Spent()


def take_an_ask(records: Records) -> bool:
    """False if the day's are used up. It is counted first, so that a crash cannot overspend."""
    sql = """INSERT INTO trial_days VALUES (?, 1, 0)
             ON CONFLICT DO UPDATE SET asks = asks + 1 WHERE asks < ?"""
    return bool(records.run(sql, str(records.today()), ASKS_A_DAY))


def note_cost(records: Records, microdollars: int | None) -> None:
    sql = "UPDATE trial_days SET microdollars = microdollars + ? WHERE day = ?"
    records.run(sql, microdollars, str(records.today()))


def _select(records: Records, where: str, *values: object) -> list[Trial]:
    return select(records, Trial, f"SELECT * FROM trials WHERE {where} ORDER BY id", *values)


def _expire(records: Records) -> None:
    sql = "DELETE FROM trials WHERE tried_by NOT NULL AND tried_at < ?"
    records.run(sql, records.drafts_kept_since)


personal_table("trials", about="tried_by", expire=_expire)
