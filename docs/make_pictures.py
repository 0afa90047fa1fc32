"""Use the sample company through the local Slack, and draw what the bot sent. Run by `make docs`.

`pictures/draw.sh` says what drawing needs.
"""

import json
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from data.home.records import Clock
from data.sample import create_sample
from tests.support import process
from tests.support.company import TODAY
from tests.support.model import LocalModel
from tests.support.slack import LocalSlack

PICTURES = Path(__file__).with_name("pictures")
EMPLOYEE, MANAGER, HR = "E009", "E008", "E011"

STAFF = "SELECT employee_id, name, email, office, hire_date, manager_id, end_date FROM employees"


def dialogue(slack):
    """Two questions, then a request as its manager gets it, and the answer to that."""
    shown = []
    for question in ("How much leave do I have left?", "When is the next public holiday?"):
        shown.append({"from": "Tariq Osei", "text": question})
        shown.append(slack.ask(EMPLOYEE, question).last.sent)
    slack.fill(
        EMPLOYEE, slack.home(EMPLOYEE), "leave_request", start="2026-06-22", end="2026-06-26"
    )
    slack.confirm(EMPLOYEE)
    shown.append(slack.dm(MANAGER).last.sent)
    slack.click(MANAGER, slack.dm(MANAGER).last, "leave_approve")
    return [*shown, slack.dm(EMPLOYEE).last.sent]


def home_tab(slack):
    slack.fill(EMPLOYEE, slack.home(EMPLOYEE), "case_write", summary="Where is my payslip?")
    slack.confirm(EMPLOYEE)
    return [slack.home(HR).sent]


def preview(slack, home):
    """The staff list again, with a new manager, a leaver, a move and a joiner."""
    with home.read() as records:
        staff = {row["employee_id"]: dict(row) for row in records.rows(STAFF)}
    staff["E010"]["manager_id"] = "E020"
    staff["E013"]["end_date"] = "2026-07-31"
    staff["E016"]["office"] = "london"
    joiner = {"employee_id": "E021", "name": "Ines Moreau", "email": "ines@example.com"}
    staff["E021"] = staff[EMPLOYEE] | joiner | {"hire_date": "2026-07-01"}
    rows = [staff[EMPLOYEE].keys(), *(person.values() for person in staff.values())]
    text = "\n".join(",".join(cell or "" for cell in row) for row in rows)
    return [slack.upload(HR, "staff.csv", text).sent]


def draw(name, payloads, folder):
    source = folder / f"{name}.json"
    source.write_text(json.dumps(payloads))
    subprocess.run([PICTURES / "draw.sh", source, PICTURES / f"{name}.png"], check=True)


def draw_all(folder):
    with (
        closing(create_sample(folder / "home", Clock(TODAY))) as home,
        closing(LocalSlack()) as slack,
        closing(LocalModel()) as unused,
    ):
        slack.add_everyone(home)
        settings = process.local_settings(slack, unused)
        settings |= {"hrbot_provider": "offline", "hrbot_home": home.path, "hrbot_today": TODAY}
        with process.start([process.HRBOT, "serve"], slack, folder / "log", **settings) as bot:
            try:
                draw("dialogue", dialogue(slack), folder)
                draw("home-tab", home_tab(slack), folder)
                draw("preview", preview(slack, home), folder)
            finally:
                bot.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        draw_all(Path(temporary))
