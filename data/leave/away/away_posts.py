"""A daily or weekly post of who is out: who may have one, when it is due, and whom it names."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal

from data import people
from data.home.records import Records
from data.home.rows import select
from data.language.words import Refusal
from data.leave import storage
from data.leave.away.team import Absence, absences
from data.leave.calendar import Period
from data.people import told
from data.people.employee import Employee
from data.privacy.register import KEPT, Person, personal_table

TEAM, COMPANY, OFFICE = "team", "company", "office:"  # What a post covers. An office's key follows.

Status = Literal["unchecked", "on", "stopped"]

_CANNOT_CHECK = "away_posts", "channels"  # A topic and subject in `told`.


@dataclass(frozen=True, kw_only=True)
class AwayPost:
    id: int
    owner: str
    channel: str
    channel_name: str  # Empty until Slack has been asked about the channel.
    covers: str
    every: Literal["day", "week"]
    hour: int
    status: Status
    last_day: date | None  # When it last fell due, whether or not anyone was away.


def may_cover(records: Records, person: Employee) -> list[str]:
    found = []
    if people.has_access(records, person) and people.reports_of(records, person):
        found.append(TEAM)
    if people.is_hr(records, person):
        found += [OFFICE + key for key in records.company.offices] + [COMPANY]
    return found


def can_check_channels(records: Records) -> bool:
    """No post goes to a channel that the app is not allowed to ask about."""
    return not told.was_told(records, *_CANNOT_CHECK)


def note_can_check_channels(records: Records, *, can: bool) -> None:
    if can:
        told.take_back(records, *_CANNOT_CHECK)
    else:
        told.is_news(records, *_CANNOT_CHECK, "not allowed")


def require_may_set_up(records: Records, person: Employee) -> None:
    if not may_cover(records, person):
        raise Refusal("This is for managers, and nobody reports to you.")
    if not can_check_channels(records):
        raise Refusal(
            "I cannot post who is out yet: I am not allowed to check that a channel is only your "
            "organisation's. Ask whoever installed me to update my permissions in Slack."
        )


def set_up(
    records: Records, actor: Employee, *, channel: str, covers: str, every: str, hour: str
) -> int:
    """It takes the place of any post about the same people in that channel."""
    if covers not in may_cover(records, actor):
        raise Refusal("Only HR can do that.")
    if not re.fullmatch(r"[CG][A-Z0-9]{1,30}", channel):
        raise Refusal("Choose a channel.")
    if every not in ("day", "week") or hour not in map(str, range(24)):
        raise Refusal("Choose daily or weekly, and an hour from 0 to 23.")
    same = _select(records, "channel = ? AND covers = ?", channel, covers)
    same = [post for post in same if covers != TEAM or post.owner == actor.employee_id]
    row = {"owner": actor.employee_id, "every": every, "hour": int(hour), "status": "unchecked"}
    records.audit(actor.employee_id, "away_post_set_up", None, f"{channel} {covers} {every} {hour}")
    if same:
        records.update("away_posts", same[0].id, row)
        return same[0].id
    return records.insert("away_posts", channel=channel, covers=covers, **row)


def may_stop(records: Records, person: Employee, post: AwayPost) -> bool:
    return person.employee_id == post.owner or people.is_hr(records, person)


def stop(records: Records, post: AwayPost, actor: str) -> None:
    records.run("UPDATE away_posts SET status = 'stopped' WHERE id = ?", post.id)
    records.audit(actor, "away_post_stopped", None, f"{post.channel} {post.covers}")


def note_checked(records: Records, post: AwayPost, channel_name: str) -> None:
    sql = (
        "UPDATE away_posts SET status = 'on', channel_name = ? WHERE id = ? AND status != 'stopped'"
    )
    records.run(sql, channel_name, post.id)


def note_last_day(records: Records, post: AwayPost, day: date | None) -> None:
    records.run("UPDATE away_posts SET last_day = ? WHERE id = ?", day and str(day), post.id)


def get(records: Records, post_id: int) -> AwayPost:
    if found := _select(records, "id = ?", post_id):
        return found[0]
    raise Refusal("That button no longer works.")


def running(records: Records) -> list[AwayPost]:
    return _select(records, "status != 'stopped'")


def is_allowed(records: Records, post: AwayPost) -> bool:
    """A post does not outlast its owner's right to it."""
    owner = people.find(records, post.owner)
    return owner is not None and post.covers in may_cover(records, owner)


def office_of(records: Records, post: AwayPost) -> str:
    """Whose hour and language it keeps: the office that it covers, or else its owner's."""
    offices = records.company.offices
    if post.covers.startswith(OFFICE) and post.covers.removeprefix(OFFICE) in offices:
        return post.covers.removeprefix(OFFICE)
    own = people.get(records, post.owner).office
    return own if own in offices else next(iter(offices))


def due(records: Records, post: AwayPost) -> Period | None:
    """The days that it is now to cover. A week that was missed on Monday is caught up."""
    office = office_of(records, post)
    today = records.today(office)
    first = last = today
    if post.every == "week":
        first = today - timedelta(today.weekday())
        last = first + timedelta(6)
    now = datetime.fromtimestamp(records.clock.now(), records.company.office(office).time_zone)
    # A clock may slip back over midnight. A day further ahead than that was a wrong clock's.
    is_done = post.last_day is not None and first <= post.last_day <= last + timedelta(1)
    if now.hour < post.hour or is_done:
        return None
    return Period(today, last)


def who_is_out(records: Records, post: AwayPost, days: Period) -> list[Absence]:
    away = set(storage.people_away_between(records, days.start, days.end))
    if post.covers == TEAM:
        away &= {post.owner, *people.ids_under(records, people.get(records, post.owner))}
    covered = people.current_among(records, away)
    if post.covers.startswith(OFFICE):
        covered = [person for person in covered if OFFICE + person.office == post.covers]
    return absences(records, covered, days.start, days.end)


def _select(records: Records, where: str, *values: object) -> list[AwayPost]:
    sql = f"SELECT * FROM away_posts WHERE {where} ORDER BY id"
    return select(records, AwayPost, sql, *values)


def _held_on(records: Records, person: Person) -> list[dict[str, object]]:
    sql = "SELECT channel, covers, every, hour, status FROM away_posts WHERE owner = ?"
    return [dict(row) for row in records.rows(sql, person.employee_id)]


personal_table(
    "away_posts", about="owner", export={"who_is_out_posts": _held_on}, expire=KEPT, forget=KEPT
)
