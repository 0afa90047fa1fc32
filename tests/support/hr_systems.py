"""An Odoo to sync with, real or local: HR's own hands on it, and a gateway that hrbot calls."""

import itertools
import json
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from unittest.mock import patch

from data.http import Http
from data.leave import storage
from data.people import notices
from data.sync import cycle, link, names, reports
from data.sync.systems import Access
from tests.support.http import Loopback

WRITES = ("load", "action_approve", "action_refuse")
TYPES = {
    "Annual leave": ("half_day", True, "both"),
    "Sick leave": ("day", False, "no_validation"),
    "Paid Time Off": ("day", True, "both"),  # This and the next come with Odoo.
    "Unpaid": ("hour", False, "both"),
}


@dataclass(frozen=True)
class Call:
    model: str
    method: str
    arguments: dict

    @property
    def is_write(self):
        return self.method in WRITES


class Gateway(Loopback):
    """Passes calls on. `meddle(call, carry_out)` may fail, hold or change any of them."""

    def __init__(self, odoo):
        self.calls = []
        self.meddle = lambda call, carry_out: carry_out()

        def respond(request, body):
            call = Call(*request.path.split("/")[3:], json.loads(body))
            self.calls.append(call)
            key = request.headers["Authorization"]
            return self.meddle(
                call, lambda: (*odoo(call.model, call.method, call.arguments, key), {})
            )

        super().__init__(respond)

    @property
    def writes(self):
        return [call.method for call in self.calls if call.is_write]


class NotAllowed(Exception):
    pass


class OdooUser:
    """What HR does in Odoo, through its API alone. People are called by their ID in hrbot."""

    def __init__(self, odoo, key):
        self._odoo, self.key = odoo, key
        self.people, self._named = {}, {}

    def call(self, model, method, **arguments):
        status, body = self._odoo(model, method, arguments, f"bearer {self.key}")
        if status == 422:
            raise NotAllowed(body["message"])
        assert status == 200, body
        return body

    def rows(self, model, fields, *domain, **context):
        return self.call(
            model, "search_read", fields=fields.split(), domain=list(domain), context=context
        )

    def add(self, model, **values):
        return self.call(model, "create", vals_list=[values])[0]

    def named(self, model, name, **values):
        if (model, name) not in self._named:
            found = self.rows(model, "name", ["name", "=", name])
            self._named[model, name] = (
                found[0]["id"] if found else self.add(model, name=name, **values)
            )
        return self._named[model, name]

    def leave_type(self, name):
        unit, needs_days, approval = TYPES.get(name, ("day", False, "hr"))
        return self.named(
            "hr.leave.type",
            name,
            request_unit=unit,
            requires_allocation=needs_days,
            leave_validation_type=approval,
        )

    def start_afresh(self):
        """A real Odoo has what earlier tests left in it."""
        if staff := self.rows("hr.employee", "name", ["work_email", "!=", False]):
            ids = [row["id"] for row in staff]
            self.call("hr.employee", "write", ids=ids, vals={"active": False, "work_email": False})
        holidays = self.rows("resource.calendar.leaves", "name", ["name", "=", "Holiday"])
        self.call("resource.calendar.leaves", "unlink", ids=[row["id"] for row in holidays])
        for name in TYPES:
            self.leave_type(name)

    def hire(self, who, name, *, office="London", manager=None, days=20, **values):
        values = {"work_email": f"{who}@example.com", "contract_date_start": "2020-01-06"} | values
        self.people[who] = self.add(
            "hr.employee",
            name=name,
            work_location_id=self.named("hr.work.location", office, address_id=1),
            parent_id=self.people.get(manager, False),
            **values,
        )
        if days:
            self.allocate(who, days)

    def change(self, who, **values):
        self.call("hr.employee", "write", ids=[self.people[who]], vals=values)

    def allocate(self, who, days, **values):
        allocation = self.add(
            "hr.leave.allocation",
            employee_id=self.people[who],
            holiday_status_id=self.leave_type("Annual leave"),
            number_of_days=days,
            **{"date_from": "2026-01-01", "date_to": "2026-12-31"} | values,
        )
        self.call("hr.leave.allocation", "action_approve", ids=[allocation])

    def book(self, who, start, end=None, leave_type="Annual leave", approve=True, **values):
        leave = self.add(
            "hr.leave",
            employee_id=self.people[who],
            holiday_status_id=self.leave_type(leave_type),
            request_date_from=str(start),
            request_date_to=str(end or start),
            **values,
        )
        if approve and leave_type != "Sick leave":
            self.do("action_approve", leave)
        return leave

    def do(self, action, leave):
        self.call("hr.leave", action, ids=[leave])

    def move(self, leave, start, end):
        self.do("action_back_to_approval", leave)
        dates = {"request_date_from": str(start), "request_date_to": str(end)}
        try:
            self.call("hr.leave", "write", ids=[leave], vals=dates)
        finally:
            self.do("action_approve", leave)

    def add_holiday(self, day):
        times = {"date_from": f"{day} 00:00:00", "date_to": f"{day} 23:59:59"}
        self.add("resource.calendar.leaves", name="Holiday", **times)

    def records(self, who, states=("confirm", "validate1", "validate")):
        fields = """request_date_from request_date_to request_date_from_period
            request_date_to_period number_of_hours state"""
        mine = ["employee_id", "=", self.people[who]], ["state", "in", list(states)]
        found = self.rows("hr.leave", fields, *mine)
        return sorted(found, key=lambda row: (row["request_date_from"], row["id"]))

    def leave(self, who):
        """Each standing record, as "07-06..07-07 2". A waiting one is marked."""
        return [
            f"{row['request_date_from'][5:]}..{row['request_date_to'][5:]} "
            f"{row['number_of_hours'] / 8:g}{'' if row['state'] == 'validate' else ' waiting'}"
            for row in self.records(who)
        ]

    def only_leave(self, who):
        (row,) = self.records(who)
        return row["id"]

    def left(self, who):
        mine = ["employee_id", "=", self.people[who]]
        rows = self.rows(
            "hr.leave.allocation", "max_leaves leaves_taken", mine, default_date_from="2026-06-15"
        )
        return sum(row["max_leaves"] - row["leaves_taken"] for row in rows)


class Linked:
    """A company and its link to an HR system."""

    def __init__(self, company, *, system, url, key, write_back):
        self.company = company
        self.access = Access(system=system, url=url, key=key, write_back=write_back)

    @property
    def settings(self):
        return {
            "hrbot_home": self.company.path,
            "hrbot_hr_system": self.access.system,
            "hrbot_hr_url": self.access.url,
            "hrbot_hr_key": self.access.key,
            "hrbot_hr_write_back": self.access.write_back,
        }

    @property
    def state(self):
        with self.company.home.read() as records:
            return link.get(records)

    def sync(self, times=1):
        for _ in range(times):
            outcome = cycle.run(self.company.home, self.access)
        return outcome

    def confirm(self):
        self.company.act("hr", "sync_confirm", self.state.preview.number)
        return self.sync()

    def start(self):
        self.sync()
        self.confirm()
        return self

    def read_only(self):
        self.access = replace(self.access, write_back=False)
        self.sync()

    def conflicts(self):
        with self.company.home.read() as records:
            return [each["en"] for each in reports.conflicts(records)]

    def questions(self):
        with self.company.home.read() as records:
            return {each.name: each for each in names.unanswered(records)}

    def settle(self, name, answer):
        self.company.act("hr", "sync_settle", **{f"match_{self.questions()[name].id}": answer})
        return self.sync()

    def news(self):
        """What is waiting to be sent, by whom it is for."""
        with self.company.home.write() as records:
            taken = [each for each in notices.waiting(records) if notices.take(records, each)]
        return {"HR" if each.for_hr else each.employee_id: each.text["en"] for each in taken}

    def days_off(self, who):
        """The days that hrbot has them away, whichever records hold them."""
        with self.company.home.read() as records:
            approved = [x for x in storage.of_employee(records, who) if x.status == "approved"]
        return sorted(str(day.on)[5:] for leave in approved for day in leave.kept)

    def records(self):
        tables = (
            "employees",
            "leave",
            "snapshots",
            "audit",
            "imports",
            "sync_people",
            "leave_writes",
        )
        return [self.company.sql(f"SELECT * FROM {table}") for table in tables]


class Killed(BaseException):
    """Nothing in hrbot catches it, so what is committed is what a killed process would leave."""


@contextmanager
def dying(at, when):
    """Die "before" or "after" the write of this number. Yields a list that says whether it did."""
    real, count, died = Http.write, itertools.count(), []

    def write(*arguments):
        if next(count) != at:
            return real(*arguments)
        if when == "after":
            real(*arguments)
        died.append(True)
        raise Killed

    with patch.object(Http, "write", write), suppress(Killed):
        yield died
