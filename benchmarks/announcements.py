"""How long announcing a document to a large company holds the write lock.

python -m benchmarks.announcements
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.locks import LONGEST, Stopwatch
from benchmarks.people import make_company
from bot.jobs.announcements import send_announcements
from bot.slack.posting import post_in_bulk
from data.discovery import import_all
from tests.support.company import Company
from tests.support.jobs import load_page, run_job


def send_everything(company: Company, watch: Stopwatch, what: str) -> None:
    """Slack is taken to deliver each run's messages before the next."""
    sent, longest, began = 0, 0.0, time.process_time()
    while True:
        watch.holds.clear()
        queued = len(run_job(send_announcements, company, post=post_in_bulk).notices)
        if not queued:
            break
        sent, longest = sent + queued, max(longest, *watch.holds)
        with company.home.write() as records:
            records.run("DELETE FROM outbox")
    watch.longest = max(watch.longest, longest)
    seconds = time.process_time() - began
    print(f"{what}: {sent} messages, {longest * 1000:.0f} ms at most, {seconds:.0f} s of processor")


def main() -> None:
    import_all("bot.ui")
    import_all("data")
    with tempfile.TemporaryDirectory() as scratch:
        make_company(Path(scratch)).close()
        company = Company(Path(scratch, "home"))
        with closing(company.home):
            with company.home.write() as records:
                records.run("UPDATE employees SET slack_user_id = 'U' || employee_id")
            document, watch = load_page(company, "# Conduct\n\nBe kind."), Stopwatch(company)
            form = {"document": str(document), "english": "Please read it.", "due": "2026-06-25"}
            announcement = watch.press("announcement_write", **form)
            send_everything(company, watch, "The announcement")
            send_everything(company, watch, "Once more")
            watch.press("announcement_file", announcement)
            company.on("2026-06-22")
            run_job(send_announcements, company, post=post_in_bulk)  # The first reminders wait.
            watch.press("announcement_stop", announcement)
    sys.exit(watch.longest > LONGEST)


if __name__ == "__main__":
    main()
