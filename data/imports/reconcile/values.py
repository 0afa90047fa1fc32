"""What reconciling starts from, and what it finds."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from data.imports.absence import Absence
from data.imports.plan import Change
from data.language.words import Text
from data.leave.calendar import Period
from data.leave.request import Leave


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    leave: Leave  # What is left of its source, as reconciling goes on.
    source: Absence


def approved(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.leave.status == "approved"]


@dataclass(frozen=True, kw_only=True)
class Reach:
    """The dates and leave types that a file covers. Leave within them that it lacks is gone."""

    period: Period
    types: frozenset[str]
    is_stated: bool  # By --from or --to. Otherwise the period is only that of the rows.
    as_of: date  # When it was exported.

    def has(self, leave: Leave) -> bool:
        is_inside = leave.start in self.period and leave.end in self.period
        return is_inside and leave.leave_type in self.types


@dataclass
class Outcome:
    added: list[Leave] = field(default_factory=list)
    changed: list[Change[Leave]] = field(default_factory=list)
    removed: list[Leave] = field(default_factory=list)
    unchanged: int = 0
    recognised: int = 0
    warnings: list[tuple[Text, Leave]] = field(default_factory=list)

    @property
    def updated(self) -> list[Leave]:
        return [change.after for change in self.changed]
