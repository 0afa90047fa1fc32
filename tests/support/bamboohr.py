"""A stand-in for the four BambooHR calls that hrbot makes, written from its OpenAPI file."""

import base64
from datetime import date
from urllib.parse import parse_qsl, urlsplit

from tests.support.http import Loopback

KEY = "local-bamboo-key"
TYPES = {"Vacation": (1, "days"), "Sick": (2, "hours"), "Jury Duty": (3, "days")}


class LocalBambooHr(Loopback):
    def __init__(self):
        self.people, self.requests, self.granted = [], [], {}
        self.number = lambda value: value  # Other clients have seen strings where it says numbers.
        self.errors = {}  # The status that a person's balances get instead, by their number.
        self.seen = []  # Each call's method, path, query and headers, and what it was answered.
        super().__init__(self._respond)

    def hire(self, who, name, granted=None, **fields):
        first, last = name.split()
        number = str(len(self.people) + 101)
        self.granted[number] = granted or {"Vacation": 20}
        self.people.append(
            {
                "employeeId": number,
                "firstName": first,
                "lastName": last,
                "preferredName": None,
                "photoUrl": None,
                "jobTitleName": None,
                "status": "Active",
                "_restrictedFields": [],
                "workEmail": f"{who}@example.com",
                "employeeNumber": None,
                "hireDate": "2020-01-06",
                "terminationDate": None,
                "reportsToId": None,
                "locationName": "London",
                "departmentName": None,
            }
            | fields
        )
        return number

    def book(self, number, dates, kind="Vacation", status="approved"):
        request = {"id": len(self.requests) + 1, "person": number, "dates": dates}
        self.requests.append(request | {"kind": kind, "status": status})
        return self.requests[-1]

    def _respond(self, request, _):
        address = urlsplit(request.path)
        path, query = address.path, dict(parse_qsl(address.query))
        sent = base64.b64decode(request.headers["Authorization"].removeprefix("Basic "))
        if sent.partition(b":")[0].decode() != KEY:
            return 401, b"", {}
        if request.headers["Accept"] != "application/json":
            return 200, b"<?xml version='1.0'?>", {"Content-Type": "application/xml"}
        match path.split("/")[3:]:
            case ["employees"]:
                body = self._page(int(query.get("page[after]", 0)), int(query["page[limit]"]))
            case ["meta", "time_off", "types"]:
                body = self._types()
            case ["time_off", "requests"]:
                body = [
                    self._request(each)
                    for each in self.requests
                    if query["start"] <= max(each["dates"]) and min(each["dates"]) <= query["end"]
                ]
            case ["employees", number, "time_off", "calculator"] if number in self.errors:
                return self.errors[number], b"", {"Content-Type": "text/html"}
            case ["employees", number, "time_off", "calculator"]:
                body = [self._balance(number, kind, query["end"]) for kind in self.granted[number]]
            case _:
                return 404, b"", {"Content-Type": "text/html"}
        self.seen.append((request.command, path, query, dict(request.headers), body))
        return 200, body, {}

    def _page(self, after, limit):
        cursor = str(after + limit) if after + limit < len(self.people) else None
        page = {"limit": limit, "nextCursor": cursor, "prevCursor": None}
        meta = {"total": len(self.people), "page": page}
        return {"data": self.people[after : after + limit], "meta": meta, "_links": {}}

    def _types(self):
        rest = {"color": None, "icon": None, "source": "internal"}
        types = [
            {"id": self.number(number), "name": name, "units": unit} | rest
            for name, (number, unit) in TYPES.items()
        ]
        return {"timeOffTypes": types, "defaultHours": []}

    def _request(self, request):
        type_id, unit = TYPES[request["kind"]]
        return {
            "id": self.number(request["id"]),
            "employeeId": self.number(int(request["person"])),
            "start": min(request["dates"]),
            "end": max(request["dates"]),
            "status": {"status": request["status"]},
            "type": {"id": self.number(type_id), "name": request["kind"]},
            "amount": {"unit": unit, "amount": self.number(sum(request["dates"].values()))},
            "dates": {day: self.number(amount) for day, amount in request["dates"].items()},
        }

    def _balance(self, number, kind, end):
        """Leave comes off day by day. None is an unlimited policy."""
        used = sum(
            amount
            for each in self.requests
            if (each["person"], each["kind"], each["status"]) == (number, kind, "approved")
            for day, amount in each["dates"].items()
            if date.fromisoformat(day) <= date.fromisoformat(end)
        )
        granted = self.granted[number][kind]
        return {
            "timeOffType": str(TYPES[kind][0]),
            "name": kind,
            "units": TYPES[kind][1],
            "balance": f"{(granted or 0) - used:.4f}",
            "end": end,
            "policyType": "discretionary" if granted is None else "accruing",
            "usedYearToDate": f"{used:.4f}",
        }
