"""A small stand-in for Odoo 19's Time Off, with the real one's traps.

`make test-odoo` runs the same scenarios against the real one, which keeps this honest.
"""

import itertools
import operator
from collections import defaultdict
from datetime import date, timedelta

KEY = "local-odoo-key"

_LINKS = {
    "employee_id": "hr.employee",
    "parent_id": "hr.employee",
    "holiday_status_id": "hr.leave.type",
    "department_id": "hr.department",
    "work_location_id": "hr.work.location",
    "resource_calendar_id": "resource.calendar",
    "calendar_id": "resource.calendar",
}
_DEFAULTS = {
    "hr.employee": dict.fromkeys(
        ["work_email", "departure_date", "parent_id", "department_id", "work_location_id"], False
    )
    | {"resource_calendar_id": 1},
    "hr.leave.allocation": {"state": "confirm", "allocation_type": "regular", "date_to": False},
    "hr.leave": {
        "state": "confirm",
        "name": False,
        "request_date_from_period": "am",
        "request_date_to_period": "pm",
        "request_hour_from": 0.0,
        "request_hour_to": 0.0,
    },
    "resource.calendar": {"two_weeks_calendar": False, "flexible_hours": False},
}
_FIELDS = {  # Of those that tell Odoo 19 from a later one.
    "hr.leave.type": {"request_unit", "work_entry_type_id"},
    "hr.leave": {"holiday_status_id"},
    "hr.leave.allocation": {"holiday_status_id", "allocation_type"},
    "resource.calendar": {"two_weeks_calendar", "flexible_hours"},
    "resource.calendar.attendance": {"day_period", "two_weeks_calendar"},
}
_TESTS = {
    "=": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": lambda value, limit: value and value >= limit,
    "<=": lambda value, limit: value and value <= limit,
    "in": lambda value, among: value in among,
}
_STANDING = ("confirm", "validate")
_SHIFTS = (("morning", 8.0, 12.0), ("lunch", 12.0, 13.0), ("afternoon", 13.0, 17.0))


class Refused(Exception):
    pass


class LocalOdoo:
    def __init__(self):
        self.tables = defaultdict(dict)
        self.external_ids = {}
        self.hidden = set()  # Models that the key may not read.
        self.absent = set()  # Models that this Odoo does not have.
        self.fields = {model: set(names) for model, names in _FIELDS.items()}
        self._ids = defaultdict(lambda: itertools.count(1))
        self._leave_of, self._allocated_to = defaultdict(list), defaultdict(list)
        self.create("resource.calendar", [{"name": "Standard"}])
        for day, (period, start, end) in itertools.product("01234", _SHIFTS):
            shift = {"dayofweek": day, "day_period": period, "hour_from": start, "hour_to": end}
            self.create("resource.calendar.attendance", [shift | {"calendar_id": 1}])

    def __call__(self, model, method, arguments, authorization):
        """The status and body of one call."""
        if authorization != f"bearer {KEY}":
            return 401, {"message": "Invalid apikey"}
        if model in self.absent:
            return 404, {"message": f"the model {model!r} does not exist"}
        if model in self.hidden and method != "fields_get":
            return 403, {"message": "You are not allowed to access these records."}
        try:
            return 200, getattr(self, method)(model, **arguments)
        except Refused as refusal:
            return 422, {"message": str(refusal)}
        except LookupError as error:
            return 500, {"message": str(error.args[0])}

    def fields_get(self, model, allfields, attributes):
        return {name: {"type": "char"} for name in {"id", *self.fields[model]} if name in allfields}

    def search_read(self, model, fields, domain=(), order=None, limit=None, context=None):
        context = context or {}
        domain = [(term[0], "in", set(term[2])) if term[1:2] == ["in"] else term for term in domain]
        if context.get("active_test", True):
            domain.append(("active", "=", True))
        after = max((term[2] for term in domain if term[:2] == ["id", ">"]), default=0)
        rows = self.tables[model].values()
        found = (row for row in rows if row["id"] > after and _matches(row, domain))
        return [
            {field: self._shown(model, row, field, context) for field in ("id", *fields)}
            for row in itertools.islice(found, limit)
        ]

    def create(self, model, vals_list, context=None):
        ids = []
        for values in vals_list:
            row = {"active": True} | _DEFAULTS.get(model, {}) | values
            row["id"] = next(self._ids[model])
            if model == "hr.leave":
                self._check(row)
                self._leave_of[row["employee_id"]].append(row)
                if self._type(row)["leave_validation_type"] == "no_validation":
                    row["state"] = "validate"
            if model == "hr.leave.allocation":
                self._allocated_to[row["employee_id"]].append(row)
            if model == "hr.employee":
                contract = {"contract_date_start": values.get("contract_date_start", False)}
                self.create("hr.version", [contract | {"employee_id": row["id"]}])
            self.tables[model][row["id"]] = row
            ids.append(row["id"])
        return ids

    def write(self, model, ids, vals):
        for row in self._rows(model, ids):
            if model == "hr.leave":
                self._check(row | vals)
            row.update(vals)
        return True

    def unlink(self, model, ids):
        for each in ids:
            self.tables[model].pop(each)["state"] = "deleted"
        self.external_ids = {
            key: each for key, each in self.external_ids.items() if each in self.tables["hr.leave"]
        }
        return True

    def load(self, model, fields, data):
        """A failure is a 200."""
        row = dict(zip(fields, data[0], strict=True))
        key, values = row.pop("id"), {}
        for name, text in row.items():
            kind = int if name.endswith("/.id") else float if "hour" in name else str
            values[name.removesuffix("/.id")] = kind(text)
        try:
            if key not in self.external_ids:
                self.external_ids[key] = self.create(model, [values])[0]
            elif self.tables[model][self.external_ids[key]]["state"] == "validate":
                raise Refused("This modification is not allowed in the current state.")
        except Refused as refusal:
            return {"ids": False, "messages": [{"message": str(refusal)}]}
        return {"ids": [self.external_ids[key]], "messages": []}

    def check_object_reference(self, model, module, xml_id):
        if f"{module}.{xml_id}" not in self.external_ids:
            raise LookupError(f"External ID not found in the system: {module}.{xml_id}")
        return ["hr.leave", self.external_ids[f"{module}.{xml_id}"]]

    def action_approve(self, model, ids):
        return self._move(model, ids, ["confirm"], "validate")

    def action_refuse(self, model, ids):
        return self._move(model, ids, _STANDING, "refuse")

    def action_back_to_approval(self, model, ids):
        return self._move(model, ids, ["validate"], "confirm")

    def _move(self, model, ids, allowed, state):
        for row in self._rows(model, ids):
            if row["state"] not in allowed:
                raise Refused("This cannot be done in its present state.")
            if model == "hr.leave" and state == "validate" and not self._hours(row):
                raise Refused("They are not supposed to work during that period.")
            row["state"] = state
        return True

    def _rows(self, model, ids):
        if not all(each in self.tables[model] for each in ids):
            raise Refused("Record does not exist or has been deleted.")
        return [self.tables[model][each] for each in ids]

    def _shown(self, model, row, field, context):
        if field in _LINKS:
            return row[field] and [row[field], self.tables[_LINKS[field]][row[field]]["name"]]
        if (model, field) == ("hr.leave", "number_of_hours"):
            return self._hours(row)
        if (model, field) == ("hr.leave", "number_of_days"):
            return round(self._hours(row) / 8, 3)
        if field in ("max_leaves", "leaves_taken"):
            hours = row["number_of_days"] * 8
            if field == "leaves_taken":
                accrues = row["allocation_type"] == "accrual"
                until = context["default_date_from"] if accrues else "9999"
                beside = self._allocations(row, row["date_from"])
                earlier = sum(x["number_of_days"] * 8 for x in beside if x["id"] < row["id"])
                hours = min(hours, max(self._used(row, ["validate"], until) - earlier, 0))
            return hours if self._type(row)["request_unit"] == "hour" else hours / 8
        return row[field]

    def _type(self, row):
        return self.tables["hr.leave.type"][row["holiday_status_id"]]

    def _allocations(self, of, day):
        return [
            row
            for row in self._allocated_to[of["employee_id"]]
            if row["holiday_status_id"] == of["holiday_status_id"]
            and row["date_from"] <= day <= (row["date_to"] or "9999")
        ]

    def _used(self, allocation, states, until="9999", without=None):
        last = min(until, allocation["date_to"] or "9999")
        return sum(
            self._hours(leave)
            for leave in self._leave_of[allocation["employee_id"]]
            if leave["holiday_status_id"] == allocation["holiday_status_id"]
            and leave["state"] in states
            and leave["id"] != without
            and allocation["date_from"] <= leave["request_date_from"] <= last
        )

    def _times(self, leave):
        """When it starts and ends. A part that its type does not allow is silently a whole day."""
        start, end = 0, 24
        if self._type(leave)["request_unit"] == "hour":
            start, end = leave["request_hour_from"], leave["request_hour_to"] or 24
        elif self._type(leave)["request_unit"] == "half_day":
            start = 12 if leave["request_date_from_period"] == "pm" else 0
            end = 12 if leave["request_date_to_period"] == "am" else 24
        return (leave["request_date_from"], start), (leave["request_date_to"], end)

    def _hours(self, leave):
        (first, start), (last, end) = self._times(leave)
        holidays = {
            row["date_from"][:10] for row in self.tables["resource.calendar.leaves"].values()
        }
        hours, day = 0.0, date.fromisoformat(first)
        while str(day) <= last:
            since, until = start if str(day) == first else 0, end if str(day) == last else 24
            if day.weekday() < 5 and str(day) not in holidays:
                hours += sum(max(min(b, until) - max(a, since), 0) for _, a, b in _SHIFTS[::2])
            day += timedelta(1)
        return hours

    def _check(self, new):
        start, end = self._times(new)
        for other in self._leave_of[new["employee_id"]]:
            if other["id"] != new["id"] and other["state"] in _STANDING:
                other_start, other_end = self._times(other)
                if start < other_end and other_start < end:
                    raise Refused("An employee already booked time off which overlaps.")
        if self._type(new)["requires_allocation"]:
            valid = self._allocations(new, start[0])
            used = max((self._used(row, _STANDING, without=new["id"]) for row in valid), default=0)
            if used + self._hours(new) > sum(row["number_of_days"] * 8 for row in valid):
                raise Refused("There is no valid allocation to cover that request.")


def _matches(row, domain):
    def holds(term):
        return _TESTS[term[1]](row[term[0]], term[2])

    terms = iter(domain)
    for term in terms:
        either = [next(terms), next(terms)] if term == "|" else [term]
        if not any(map(holds, either)):
            return False
    return True
