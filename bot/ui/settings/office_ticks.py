"""Choosing the offices that something applies to. In company.toml, none stands for all."""

from collections.abc import Sequence

from bot.ui.forms import Field, FieldRefusal
from bot.ui.settings.pages import Entries, tick
from data.home.company import Company
from data.language.words import Text


def fields(company: Company, offices: Sequence[str], *, group: Text) -> list[Field]:
    found = []
    for key, office in company.offices.items():
        label = Text("{text}", text=office.names)
        applies = key in offices or not offices
        found.append(tick(f"office_{key}", label, applies, group=group))
    return found


def entered(entries: Entries) -> tuple[str, ...]:
    every = tuple(entries.records.company.offices)
    chosen = tuple(key for key in every if entries.is_yes(f"office_{key}"))
    if not chosen:
        raise FieldRefusal(f"office_{every[0]}", Text("Choose at least one office."))
    return () if chosen == every else chosen
