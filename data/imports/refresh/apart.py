"""Reading a source in a child process, as the bot does."""

from contextlib import suppress
from dataclasses import dataclass

from data import child_process
from data.handbook.sources import services, state
from data.handbook.sources.services import Keys
from data.handbook.sources.state import Source
from data.home.folder import Home
from data.home.locks import AlreadyRunning, alone
from data.http import Failure
from data.imports.refresh.applying import apply
from data.imports.refresh.looking import look
from data.language.words import Text

SECONDS = services.SECONDS + 900  # A last call and a last page may begin just in time.


@dataclass(frozen=True, kw_only=True)
class _Job:
    source_id: int
    keys: Keys


def run(home: Home, source: Source, keys: Keys) -> None:
    """While `hrbot refresh` runs, it does nothing, and the source stays due."""
    try:
        job = _Job(source_id=source.id, keys=keys)
        child_process.run(_in_the_child, home, job, seconds=SECONDS)
    except child_process.Died:
        with home.write() as records:
            state.note_the_try(records, source, Failure(Text("The read stopped part-way.")))


def _in_the_child(home: Home, job: _Job) -> None:
    with suppress(AlreadyRunning), alone(home, "refresh"):
        with home.read() as records:
            source = state.find(records, job.source_id)
        if source:
            apply(home, look(home, source, job.keys), "hrbot")


if __name__ == "__main__":
    child_process.serve(_in_the_child)
