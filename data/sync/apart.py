"""A cycle in a child process."""

from dataclasses import dataclass

from data import child_process
from data.home.folder import Home
from data.home.locks import AlreadyRunning
from data.http import Failure
from data.language.words import Said, SetupError, Text, in_each_language
from data.sync import cycle
from data.sync.cycle import CutShort, Outcome
from data.sync.systems import Access


@dataclass(frozen=True, kw_only=True)
class _Ending:
    outcome: Outcome | None = None
    failure: Said | None = None
    setup_error: str = ""
    is_running: bool = False


def run(home: Home, access: Access) -> Outcome:
    """As `cycle.run`."""
    try:
        ending = child_process.run(_in_the_child, home, access)
    except child_process.Died:
        failure = CutShort(Text("The sync with {system} stopped part-way.", system=access.name))
        with home.write() as records:
            cycle.note_failure(records, failure)
        raise failure from None
    if ending.outcome:
        return ending.outcome
    if ending.failure:
        raise Failure(Text("{text}", text=ending.failure))
    raise (AlreadyRunning if ending.is_running else SetupError)(ending.setup_error)


def _in_the_child(home: Home, access: Access) -> _Ending:
    try:
        done = cycle.run(home, access)
    except Failure as failure:
        return _Ending(failure=in_each_language(failure.why))
    except SetupError as error:
        return _Ending(setup_error=str(error), is_running=isinstance(error, AlreadyRunning))
    lines = [in_each_language(line) for line in done.lines]
    return _Ending(
        outcome=Outcome(state=done.state, lines=lines, changes_anything=done.changes_anything)
    )


if __name__ == "__main__":
    child_process.serve(_in_the_child)
