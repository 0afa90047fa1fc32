"""A home to test on, driven as HR and employees would drive it."""

import html
import json
import os
import subprocess
import time
from datetime import date
from itertools import chain

from bot.jobs import chasing, chores
from bot.slack import blocks
from bot.ui import actions
from bot.ui.cards import Change, Subject
from bot.ui.drawing import draw
from data import people
from data.exports import spreadsheets, tables
from data.handbook.search import search
from data.home.folder import Home
from data.home.records import Clock
from data.leave import storage
from data.leave.hr_system import batches
from tests.support.importing import Importing
from tools import TOOLS
from tools.registry import Caller, call, signs_in

TODAY = date(2026, 6, 15)  # A Monday.

STAFF = """\
employee_id,name,email,office,hire_date,manager_id,work_days
top,Tess Top,top@example.com,london,2010-01-04,,
boss,Bo Boss,boss@example.com,london,2015-01-05,top,
ann,Ann Ash,ann@example.com,london,2020-01-06,boss,
pat,Pat Part,pat@example.com,london,2020-01-06,boss,Mon Tue Wed
mei,林美,mei@example.com,taipei,2020-03-01,boss,
ned,Ned York,ned@example.com,new-york,2020-01-06,top,
hr,Hana Ray,hr@example.com,london,2018-01-08,top,
hr2,Hugo Reed,hr2@example.com,london,2018-01-08,top,
"""


class Company(Importing):
    def __init__(self, path, today=TODAY):
        self.path = path
        self.later = 0  # Seconds added to the clock.
        self.home = Home(path, Clock(today, lambda: time.time() + self.later))

    def on(self, day):
        self.home.clock = Clock(date.fromisoformat(str(day)), self.home.clock.now)

    def configure(self, old, new):
        file = self.path / "company.toml"
        assert old in file.read_text()
        saved = file.stat().st_mtime_ns
        file.write_text(file.read_text().replace(old, new, 1))
        os.utime(file, ns=(saved + 10**9, saved + 10**9))

    def result(self, who, name, **arguments):
        with self.home.read() as records:
            employee = people.get(records, who)
            return call(
                TOOLS,
                name,
                Caller(
                    records=records,
                    employee=employee,
                    today=records.today(employee.office),
                    signs=signs_in(TOOLS, name, arguments),
                ),
                arguments,
            )

    def tool(self, who, name, **arguments):
        result = self.result(who, name, **arguments)
        assert not result.is_error, result.text
        return result.data

    def balance(self, who, leave_type="annual"):
        return next(
            b
            for b in self.tool(who, "get_leave_balance")["balances"]
            if b["leave_type"] == leave_type
        )

    def left(self, who, leave_type="annual"):
        return self.balance(who, leave_type)["remaining"]

    def act(self, who, action_id, value="-", **fields):
        """Press a button or send a form. What would be refused raises."""
        if actions.is_slow(action_id):
            pieces = []
            click = self.slow_click(who, value, fields, pieces)
            with self.home.read() as records:
                actions.find(action_id).who(records, click.actor)
            ending = actions.find(action_id).prepare(click)
            with self.home.write() as records:
                return sum(pieces, ending(records))
        return self.act_quickly(who, action_id, value, **fields)

    def act_quickly(self, who, action_id, value="-", **fields):
        """Of a slow action, this is only the rehearsal."""
        with self.home.write() as records:
            click = actions.Click(
                records,
                people.get_current(records, who),
                str(value),
                fields,
                actions.signs_in(fields),
            )
            return actions.act(action_id, click)

    def slow_click(self, who, value, fields, pieces):
        with self.home.read() as records:
            actor = people.get(records, who)
        return actions.SlowClick(
            home=self.home,
            actor=actor,
            value=str(value),
            fields=fields,
            signs=actions.signs_in(fields),
            importer=None,
            post_in_bulk=lambda _, piece: pieces.append(piece),
        )

    def draft(self, who, start, end="", leave_type="annual", **more):
        change = self.act(
            who, "leave_request", leave_type=leave_type, start=str(start), end=str(end), **more
        )
        return change.notices[0].subjects[0].id

    def request(self, who, *dates, **more):
        leave_id = self.draft(who, *dates, **more)
        self.act(who, "leave_confirm", leave_id)
        return leave_id

    def take(self, who, *dates, approver="boss", **more):
        leave_id = self.request(who, *dates, **more)
        self.act(approver, "leave_approve", leave_id)
        return leave_id

    def ask_for(self, who, kind, /, **fields):
        """Send a request other than leave."""
        request_id = self.act(who, "request_write", kind, **fields).notices[0].subjects[0].id
        self.act(who, "request_confirm", request_id)
        return request_id

    def leave(self, leave_id):
        with self.home.read() as records:
            return storage.get(records, leave_id)

    def card(self, who, subject_id, kind="leave"):
        """A card's text, and its buttons' labels by action."""
        with self.home.read() as records:
            card = draw(records, Subject(kind, subject_id), people.get(records, who))
            text = words_of(card, today=records.today())
        return text, {button.action_id: str(button.label) for button in card.choices}

    def chores(self):
        done = Change()
        for chore in chain(chores.due(self.home), chasing.due(self.home)):
            with self.home.write() as records:
                done += chore(records)
        return done

    def batch(self):
        return batches.make(self.home, "test")

    def mark_entered(self, batch):
        with self.home.read() as records:
            button_id = batches.button_id(records, batch.id)
        self.act("hr", "batch_entered", button_id)

    def enter_everything(self):
        if batch := self.batch():
            self.mark_entered(batch)

    def export(self, subject, form="json"):
        with self.home.read() as records:
            content = spreadsheets.write(tables.table(records, subject), form)
        return json.loads(content) if form == "json" else content

    def search(self, question, office=None, limit=5):
        with self.home.read() as records:
            return search(records, question, office, limit)

    def sql(self, query, *values):
        with self.home.read() as records:
            return [tuple(row) for row in records.rows(query, *values)]

    def on_disk(self):
        """All that is in the home's files. They are read by another process, as closing a file
        here would drop this process's SQLite locks."""
        files = [path for path in self.path.rglob("*") if path.is_file() and path.suffix != ".toml"]
        return subprocess.run(["cat", *files], capture_output=True, check=True).stdout


def words_of(card, language="en", today=TODAY):
    """As Slack shows them, with no marks for bold. A field is its label, and then its value."""
    text = blocks.card(card, blocks.Reader(language, today)).text
    return html.unescape(text).replace("*", "").replace("\u2060", "")


def told(change):
    return [notice.to.employee_id for notice in change.notices if not notice.file_is_extra]
