"""HR closes an office for a day, while other people go on asking for leave.

python -m benchmarks.closure

It fails if a click is lost, or if an ack or a new request's card is late.
"""

import sys
import tempfile
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from benchmarks import invented
from benchmarks.invented import employee_id
from benchmarks.rig import HR, Rig, make_home, percentile, run, running
from tests.support.company import TODAY, Company
from tests.support.http import wait_for

PEOPLE, YEARS = 5000, 5
AWAY = range(1000, 2500, 3)  # 500 people, all in London.
CLOSED, WEEK = "2026-07-08", ("2026-07-06", "2026-07-10")
ASKING = range(3000, 4440, invented.TEAM)  # 180 people, each with another manager.
CLICKS_A_SECOND = 2
ACK, CARD = 0.25, 5  # Seconds.


def manager_of(number: int) -> str:
    return employee_id((number - 1) // invented.TEAM)


def with_history(home: Path) -> Path:
    for year in range(YEARS):
        lines = invented.leave(PEOPLE, TODAY - timedelta(weeks=52 * year))
        file = invented.save(home.with_suffix(".csv"), lines)
        run(home, "import", "leave", file, "--as-of", TODAY, "--yes")
    return home


def book_the_week(rig: Rig, company: Company) -> None:
    """Through the bot, so that each request has cards to redraw and an event in a calendar."""
    drafts = {number: company.draft(employee_id(number), *WEEK) for number in AWAY}
    for action_id, who in (("leave_confirm", employee_id), ("leave_approve", manager_of)):
        for number, leave_id in drafts.items():
            rig.slack.send(rig.slack.clicking(who(number), action_id, leave_id), settle=False)
        rig.slack.settle(300)


def close_the_office(rig: Rig) -> None:
    typed = {"office": "london", "day": CLOSED, "name": "Storm"}
    values = {name: {name: {"value": value}} for name, value in typed.items()}
    rig.slack.deliver(rig.slack.submitting(HR, "hr_day_off", "-", values))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = with_history(make_home(Path(scratch, "home"), PEOPLE))
        company = Company(home)
        with closing(company.home), running(home, drafts=ASKING) as rig:
            book_the_week(rig, company)
            rig.reset()
            rig.slack.rate_limits = True
            began, clicked = time.monotonic(), {}
            close_the_office(rig)
            for count, number in enumerate(reversed(ASKING)):
                time.sleep(max(began + count / CLICKS_A_SECOND - time.monotonic(), 0))
                clicked[manager_of(number)] = time.monotonic()
                rig.click()
            time.sleep(CARD)
            wait_for(lambda: rig.slack.dm(HR).messages, 300)
            sys.exit(not report(rig, company, began=began, clicked=clicked))


def report(rig: Rig, company: Company, *, began: float, clicked: dict[str, float]) -> bool:
    slack = rig.slack
    acks = [at - slack.sent_at[envelope] for envelope, (at, _) in slack.acks.items()]
    cards = [slack.dm(who).last.at - at for who, at in clicked.items() if slack.dm(who).messages]
    lost = max(len(slack.sent_at) - len(acks), len(clicked) - len(cards))
    [(recounted,)] = company.sql("SELECT count(*) FROM audit WHERE action = 'leave_recounted'")
    waiting = dict(company.sql("SELECT method, count(*) FROM outbox GROUP BY method"))
    told = sum(bool(slack.dm(employee_id(number)).messages) for number in AWAY)
    print(
        f"closure: {recounted} of {len(AWAY)} requests recounted, "
        f"and HR told, in {slack.dm(HR).last.at - began:.1f} s\n"
        f"closure: {len(clicked)} clicks, {lost} lost; acks p99 "
        f"{percentile(acks, 0.99) * 1000:.0f} ms, slowest {max(acks) * 1000:.0f} ms\n"
        f"closure: new cards in {percentile(cards, 0.5):.2f} s at the median, "
        f"slowest {max(cards):.2f} s\n"
        f"closure: after {time.monotonic() - began:.0f} s, {told} people told; "
        f"{len(slack.refused)} calls refused for rate; still to send: {waiting}"
    )
    is_whole = not lost and recounted == len(AWAY)
    return is_whole and percentile(acks, 0.99) < ACK and max(cards) <= CARD


if __name__ == "__main__":
    main()
