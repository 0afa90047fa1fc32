"""Runs of questions on which the model's service failed."""

from dataclasses import dataclass

from data.home.records import Records

LEAST_FAILURES = 3
LEAST_SECONDS = 10 * 60  # From the first failure to the latest.


@dataclass(frozen=True, kw_only=True)
class Outage:
    first_turn_id: int
    questions: int


def unreported(records: Records) -> Outage | None:
    """The outage that is going on, if it is more than a blip and HR has not been told."""
    [row] = records.rows(
        """SELECT min(id) AS first_turn_id, count(*) AS questions, max(at) - min(at) AS seconds
           FROM turns WHERE model_replied = 0
           AND id > (SELECT coalesce(max(id), 0) FROM turns WHERE model_replied = 1)"""
    )
    if row["questions"] < LEAST_FAILURES or row["seconds"] < LEAST_SECONDS:
        return None
    sql = "SELECT 1 FROM reported_outages WHERE first_turn_id = ?"
    if records.value(sql, row["first_turn_id"]):
        return None
    return Outage(first_turn_id=row["first_turn_id"], questions=row["questions"])


def mark_reported(records: Records, outage: Outage) -> None:
    records.insert("reported_outages", first_turn_id=outage.first_turn_id)
