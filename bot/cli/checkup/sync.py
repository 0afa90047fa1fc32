"""Checking the live link to the HR system."""

from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from urllib.parse import urlsplit

from bot.cli.checkup.finding import Finding
from bot.hr_system import access_from, how_to_mend
from bot.settings import Settings
from data.home.folder import Home
from data.home.records import Records
from data.http import Failure, understood
from data.language.words import say
from data.leave.hr_system import writes
from data.sync import link, names, reports
from data.sync.systems import Access, connected

OVERDUE = 3600  # Four cycles.


def check(settings: Settings) -> Iterator[Finding]:
    if settings.hrbot_hr_system is None:
        if settings.hrbot_hr_url or settings.hrbot_hr_key or settings.hrbot_hr_write_back:
            yield Finding("warn", "sync", "There is no link until HRBOT_HR_SYSTEM is set too.")
        return
    access = access_from(settings)
    with closing(Home(settings.hrbot_home, settings.clock)) as home, home.read() as records:
        state = link.live(records)
        findings = list(_last_cycle(records, access.name))
    yield _reach(access, state.not_before if state else 0)
    address = urlsplit(access.url)
    if address.scheme == "http" and address.hostname not in ("localhost", "127.0.0.1", "::1"):
        yield Finding("warn", "sync", "HRBOT_HR_URL is not https, so the key travels in the clear.")
    yield from findings


def _reach(access: Access, not_before: float) -> Finding:
    with connected(access) as connection:
        connection.http.not_before = not_before
        try:
            with understood(access.name):
                connection.system.leave_types()
        except Failure as failure:
            mend = how_to_mend(failure, otherwise="Check HRBOT_HR_URL.")
            return Finding("FAIL", "sync", f"{failure.why} {mend}")
    way = "Approved leave is written back" if access.write_back else "Leave goes back by batch"
    return Finding("ok", "sync", f"{access.name} takes the key. {way}.")


def _last_cycle(records: Records, system: str) -> Iterator[Finding]:
    state = link.live(records)
    if state is None or state.last_good is None:
        yield Finding("warn", "sync", f"Never synced with {system}. Run: hrbot sync")
    else:
        at = datetime.fromtimestamp(state.last_good, UTC)
        is_overdue = abs(records.clock.now() - state.last_good) > OVERDUE
        text = f"Last good sync: {at:%Y-%m-%d %H:%M} UTC."
        yield Finding("warn" if is_overdue else "ok", "sync", text)
    if state is None:
        return
    if state.failure:
        yield Finding("warn", "sync", f"The last cycle failed: {say(state.failure, 'en')}")
    if state.preview and state.preview.why == "drop":
        yield Finding("warn", "sync", "A large drop in people or leave waits. Run: hrbot sync")
    counts = {
        "Names to settle": len(names.unanswered(records)),
        "Conflicts": len(reports.conflicts(records)),
        "Writes in doubt": sum(item.is_in_doubt for item in writes.still_open(records)),
    }
    for what, count in counts.items():
        if count:
            yield Finding("warn", "sync", f"{what}: {count}. Run: hrbot sync")
