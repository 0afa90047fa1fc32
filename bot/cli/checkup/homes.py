"""The homes that a check works on."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path

from bot.settings import Settings
from data.home.folder import Home
from data.home.records import Clock
from data.language.words import SetupError
from data.sample import create_sample

SAMPLE_TODAY = date(2026, 6, 15)  # A Monday.


@contextmanager
def own(settings: Settings) -> Iterator[Home | None]:
    """Only to be read. None if it cannot be opened: the home's own check says why."""
    try:
        home = Home(settings.hrbot_home, settings.clock)
    except SetupError:
        yield None
        return
    with closing(home):
        yield home


@contextmanager
def sample() -> Iterator[Home]:
    """The invented company, in a folder that is thrown away."""
    with (
        tempfile.TemporaryDirectory(prefix="hrbot-") as folder,
        closing(create_sample(Path(folder), Clock(SAMPLE_TODAY))) as home,
    ):
        yield home
