"""The days that someone holds at one moment, by when they expire."""

from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction

ZERO = Fraction()


@dataclass
class Pot:
    lasting: Fraction = ZERO  # Days with no expiry of their own. Below zero, an overdraft.
    lots: dict[date, Fraction] = field(default_factory=dict)  # By the last day to use them.

    @property
    def total(self) -> Fraction:
        return sum(self.lots.values(), self.lasting)

    def add(self, days: Fraction, expires: date | None = None) -> None:
        """New days pay off an overdraft first."""
        lasting = days if expires is None else min(days, max(-self.lasting, ZERO))
        self.lasting += lasting
        if expires and days > lasting:
            self.lots[expires] = self.lots.get(expires, ZERO) + days - lasting

    def spend(self, days: Fraction, on: date) -> None:
        """Of the days that are valid on that date, the earliest to expire go first."""
        for expires in sorted(self.lots):
            if expires >= on:
                days -= self._take(days, expires)
        self.lasting -= days

    def put_back(self, days: Fraction, on: date) -> None:
        """Undo spending, as far as can be told: into the first lot that was valid on that date."""
        valid = [expires for expires in self.lots if expires >= on]
        self.add(days, min(valid, default=None))

    def remove(self, days: Fraction, expires: date | None) -> None:
        """Undo adding: from that lot, then from the days that would have lasted longest."""
        if expires in self.lots and expires is not None:
            days -= self._take(days, expires)
        lasting = min(days, max(self.lasting, ZERO))
        self.lasting -= lasting
        days -= lasting
        for other in sorted(self.lots, reverse=True):
            days -= self._take(days, other)
        self.lasting -= days

    def take_expired(self, on: date) -> list[tuple[date, Fraction]]:
        gone = [(expires, self.lots.pop(expires)) for expires in sorted(self.lots) if expires < on]
        return [(expires, days) for expires, days in gone if days]

    def _take(self, most: Fraction, expires: date) -> Fraction:
        taken = min(most, self.lots[expires])
        self.lots[expires] -= taken
        return taken
