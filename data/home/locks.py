"""Work that only one process may do in a home at a time."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from data.home.folder import Home
from data.language.words import SetupError


class AlreadyRunning(SetupError):
    pass


@contextmanager
def alone(home: Home, work: str) -> Iterator[None]:
    path = home.path / f"{work}.lock"
    path.touch(mode=0o600)
    with path.open("ab") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            why = f"Another {work} is running. Try again when it has ended."
            raise AlreadyRunning(why) from None
        yield
