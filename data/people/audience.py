"""The lines of a preview that say who will be told."""

from collections.abc import Iterable, Mapping, Sequence

from data import people
from data.home.records import Records
from data.language.words import Text, listed
from data.people import launch
from data.people.employee import Employee

MOST_NAMES = 5

Readers = Mapping[Text, Iterable[Employee]]  # By what they would be told about.


def lines(records: Records, *, at_once: Readers, by_jobs: Readers) -> list[Text]:
    """What a job would send to anyone outside HR waits for the launch."""
    now = [_line(about, found) for about, each in at_once.items() if (found := _of(records, each))]
    later = []
    for about, each in by_jobs.items():
        found = _of(records, each)
        waiting = [
            x for x in found if not (launch.is_launched(records) or people.is_hr(records, x))
        ]
        if waiting:
            later.append(_line(about, found))
        elif found:
            now.append(_line(about, found))
    said = [Text("Will be told: {line}", line=line) for line in now]
    said += [Text("Will be told once you launch: {line}", line=line) for line in later]
    return said or [Text("Nobody will be told.")]


def _of(records: Records, readers: Iterable[Employee]) -> list[Employee]:
    by_id = {person.employee_id: person for person in readers}
    return [person for person in by_id.values() if people.has_access(records, person)]


def _line(about: Text, readers: Sequence[Employee]) -> Text:
    names = listed([person.name for person in readers], MOST_NAMES)
    return Text("{names}, about {what}", names=names, what=about)
