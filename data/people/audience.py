"""The lines of a preview that say who will be told."""

from collections.abc import Iterable, Mapping

from data import people
from data.home.records import Records
from data.language.words import Text, listed
from data.people import accounts, launch
from data.people.employee import Employee

MOST_NAMES = 5

Readers = Mapping[Text, Iterable[Employee]]  # By what they would be told about.


def lines(records: Records, *, at_once: Readers, by_jobs: Readers) -> list[Text]:
    """What a job would send to anyone outside HR waits for the launch."""
    now, later = [], []
    for about, readers in (*at_once.items(), *by_jobs.items()):
        by_id = {person.employee_id: person for person in readers}
        found = _in_slack(records, list(by_id.values()))
        if not found:
            continue
        names = listed([person.name for person in found], MOST_NAMES)
        said = {"what": about, "n": len(found), "names": names}
        is_sent_now = about in at_once or launch.is_launched(records)
        if is_sent_now or all(people.is_hr(records, person) for person in found):
            now.append(Text("{n} will be told about {what}: {names}", **said))
        else:
            later.append(Text("{n} will be told after the launch about {what}: {names}", **said))
    return [*now, *later] or [Text("Nobody will be told.")]


def _in_slack(records: Records, staff: list[Employee]) -> list[Employee]:
    """With those whom an import adds, and who will then be matched by their address."""
    known = accounts.with_addresses(records, [x.email for x in staff if not x.slack_user_id])
    addresses = {account.email for account in known if account.is_member}
    return [
        person
        for person in staff
        if people.is_reachable(records, person)
        or (person.email in addresses and people.has_access(records, person))
    ]
