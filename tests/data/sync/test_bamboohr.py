import re
from contextlib import closing
from datetime import date, timedelta

import jsonschema
import pytest
import yaml

from data.http import Failure
from data.leave.calendar import Period
from data.sync.bamboohr import PAGE as REAL_PAGE
from data.sync.systems import connected
from tests.support.bamboohr import KEY, LocalBambooHr
from tests.support.company import TODAY
from tests.support.hr_systems import Linked

TWO_DAYS = {"2026-06-08": 1, "2026-06-09": 1}


@pytest.fixture
def bamboo(monkeypatch):
    monkeypatch.setattr("data.sync.bamboohr.PAGE", 2)
    with closing(LocalBambooHr()) as server:
        server.boss = server.hire("boss", "Bo Boss", hireDate="2015-01-05")
        server.ann = server.hire("ann", "Ann Ash", reportsToId=server.boss)
        yield server


@pytest.fixture
def link(company, bamboo):
    return Linked(company, system="bamboohr", url=f"{bamboo.url}/api/", key=KEY, write_back=False)


@pytest.mark.parametrize("number", [lambda value: value, str], ids=["numbers", "strings"])
def test_people_balances_and_leave_are_read(company, bamboo, link, number):
    bamboo.number = number
    bamboo.granted[bamboo.ann] |= {"Sick": 40, "Jury Duty": None}
    bamboo.people[1] |= {"reportsToId": None, "_restrictedFields": ["reportsToId"]}
    bamboo.hire("new", "Nia New", status="Inactive", hireDate="2026-07-01", employeeNumber="E77")
    bamboo.hire("old", "Olu Old", status="Inactive", terminationDate="2024-01-31")
    bamboo.book(bamboo.ann, {"2026-06-12": 1, "2026-06-13": 0, "2026-06-15": 1, "2026-06-16": 1})
    bamboo.book(bamboo.ann, {"2026-07-06": 0.5, "2026-07-07": 0, "2026-07-08": 1})
    bamboo.book(bamboo.ann, {"2026-05-05": 2.5}, kind="Sick")
    bamboo.book(bamboo.ann, {"2026-08-03": 1}, status="requested")
    bamboo.book(bamboo.ann, {"2026-07-06": 1}, status="superceded")

    link.start()

    staff = {row["employee_id"]: row for row in company.export("employees")}
    assert (staff["ann"]["manager_id"], staff["E77"]["end_date"], len(staff)) == ("boss", None, 9)
    assert (company.left("ann"), company.balance("ann")["pending"]) == (15.5, 1)
    assert company.left("ann", "sick") == 37.5
    assert link.days_off("ann") == ["05-05", "06-12", "06-15", "06-16", "07-06", "07-08"]
    assert link.questions() == {}
    assert not link.sync().changes_anything


def test_leave_goes_back_by_batch_and_is_counted_once_throughout(company, bamboo, link):
    link.start()
    company.take("ann", "2026-06-08", "2026-06-09")
    link.sync()
    batch = company.batch()
    assert company.left("ann") == 18

    request = bamboo.book(bamboo.ann, TWO_DAYS)
    link.sync()
    assert company.left("ann") == 18
    company.mark_entered(batch)
    link.sync()
    assert (company.left("ann"), company.batch(), link.news()) == (18, None, {})

    request["status"] = "canceled"
    link.sync()
    assert (company.left("ann"), list(link.news())) == (20, ["ann"])
    assert {method for method, *_ in bamboo.seen} == {"GET"}


def test_leave_that_is_marked_as_entered_and_is_not_there_stays_deducted(company, link):
    link.start()
    company.take("ann", "2026-06-08", "2026-06-09")
    company.enter_everything()

    link.sync()

    assert company.left("ann") == 18
    assert "BambooHR does not have it as approved" in link.news()["HR"]
    assert company.batch().rows[0]["amount"] == 2


@pytest.mark.parametrize("status", [404, 403, 500])
def test_one_persons_withheld_balances_hold_up_nobody_else(company, bamboo, link, status):
    bamboo.book(bamboo.ann, TWO_DAYS)
    link.start()
    bamboo.errors[bamboo.ann] = status
    bamboo.requests.clear()  # A key that may not see her time off gets none of her leave.
    bamboo.book(bamboo.boss, TWO_DAYS)

    link.sync()

    [conflict] = link.conflicts()
    assert conflict.startswith("Ann Ash: BambooHR will not give me their balances.")
    assert (company.left("boss"), link.state.failure) == (18, None)
    assert (company.left("ann"), link.days_off("ann")) == (18, ["06-08", "06-09"])

    bamboo.errors.clear()
    link.sync()
    assert (company.left("ann"), link.conflicts()) == (20, [])


@pytest.mark.parametrize(
    ("errors", "said"),
    [
        ((404, 404), "What answers at that address"),
        ((403, 403), "The key may not read"),
        ((401,), "refused the key"),
        ((503,), "answered with an error"),
    ],
)
def test_a_fault_that_is_not_one_persons_fails_the_cycle(bamboo, link, errors, said):
    link.start()
    bamboo.errors = dict(zip((bamboo.ann, bamboo.boss), errors, strict=False))

    with pytest.raises(Failure, match=said):
        link.sync()

    assert link.conflicts() == []


def test_more_leave_than_fits_in_a_reply_is_read_in_parts(company, bamboo, link, monkeypatch):
    monkeypatch.setattr("data.http.LARGEST", 1000)
    for monday in ("06-01", "06-08", "06-22", "07-06", "07-13", "07-20", "08-03"):
        day = date.fromisoformat(f"2026-{monday}")
        bamboo.book(bamboo.ann, {str(day): 1, str(day + timedelta(1)): 1})

    link.start()
    assert (company.left("ann"), len(link.days_off("ann"))) == (6, 14)

    for _ in range(9):
        bamboo.book(bamboo.boss, TWO_DAYS, status="denied")
    with pytest.raises(Failure, match="too large"):
        link.sync()


def last_days(company):
    return {row["name"]: row["end_date"] for row in company.export("employees")}


def test_a_hidden_status_adds_nobody_and_brings_nobody_back(company, bamboo, link):
    hidden = {"status": None, "_restrictedFields": ["status"]}
    for who, name in (("lea", "Lea Left"), ("gus", "Gus Gone")):
        bamboo.hire(who, name)
    link.start()
    bamboo.people[2] |= {"status": "Inactive"}
    link.sync()
    before = last_days(company)
    for person in bamboo.people:
        person |= hidden
    bamboo.people[3] |= {"terminationDate": "2026-06-01"}
    bamboo.hire("hal", "Hal Hidden", **hidden)
    bamboo.hire("old", "Olu Old", terminationDate="2024-01-31", **hidden)
    bamboo.hire("new", "Nia New", hireDate="2026-07-01", **hidden)
    bamboo.book(bamboo.ann, TWO_DAYS)

    link.sync()

    assert before["Lea Left"] == "2026-06-14"
    assert last_days(company) == before | {"Gus Gone": "2026-06-01", "Nia New": None}
    assert company.left("ann") == 18
    assert link.state.notes[0]["en"].endswith("left: Bo Boss, Ann Ash, Lea Left, Hal Hidden")


def test_active_outweighs_an_old_leaving_date(company, bamboo, link):
    bamboo.people[1] |= {"terminationDate": "2024-01-31"}
    bamboo.hire("rex", "Rex Back", terminationDate="2024-01-31")
    bamboo.hire("lea", "Lea Left")
    link.start()
    bamboo.people[3] |= {"status": "Inactive", "terminationDate": "2026-03-31"}
    link.sync()
    assert last_days(company)["Lea Left"] == "2026-03-31"

    bamboo.people[3] |= {"status": "Active"}
    link.sync()

    assert not any(last_days(company).values())
    assert (company.left("ann"), link.conflicts()) == (20, [])


def test_a_last_day_that_has_just_passed_outweighs_active_and_hr_is_told(company, bamboo, link):
    link.start()
    bamboo.people[0] |= {"terminationDate": "2026-06-30"}
    bamboo.people[1] |= {"terminationDate": "2026-06-12"}

    link.sync()

    found = last_days(company)
    assert (found["Bo Boss"], found["Ann Ash"]) == ("2026-06-30", "2026-06-12")
    [conflict] = link.conflicts()
    assert conflict.startswith("Ann Ash: They are still active") and "13 Jul 2026" in conflict


def test_it_is_never_written_to(hrbot, link, bamboo):
    ran = hrbot("sync", "--yes", **link.settings | {"hrbot_hr_write_back": True})

    assert (ran.code, bamboo.seen) == (1, [])
    assert "only reads from BambooHR" in ran.err


def test_every_request_and_the_stand_ins_answers_fit_the_openapi_file(test_data, bamboo, link):
    spec = yaml.load((test_data / "hr-systems/bamboohr.yaml").read_text(), yaml.CSafeLoader)
    bamboo.hire("pat", "Pat Part")
    bamboo.book(bamboo.ann, TWO_DAYS)
    link.start()
    with connected(link.access) as connection:
        connection.system.leave(Period(TODAY, TODAY), bamboo.ann)

    assert len({_check(spec, *call) for call in bamboo.seen}) == 4
    assert any("page[after]" in query for _, _, query, *_ in bamboo.seen)
    method, path, query, headers, body = next(c for c in bamboo.seen if "fields" in c[2])
    for mistake in ({"feilds": "workEmail"}, {"fields": "workMail"}, {"page[limit]": "9999"}):
        with pytest.raises((KeyError, jsonschema.ValidationError)):
            _check(spec, method, path, query | mistake, headers, body)
    _check(spec, method, path, query | {"page[limit]": str(REAL_PAGE)}, headers, body)


def _check(spec, method, path, query, headers, body):
    """Returns the call's ID in the file."""

    def validate(value, schema):
        whole = schema | {"components": spec["components"]}
        jsonschema.Draft202012Validator(whole, format_checker=jsonschema.FormatChecker()).validate(
            value
        )

    def resolved(thing):
        _, _, group, name = thing["$ref"].split("/") if "$ref" in thing else [None] * 4
        return spec["components"][group][name] if group else thing

    def typed(text, schema):
        kind = resolved(schema).get("type")
        return text.split(",") if kind == "array" else int(text) if kind == "integer" else text

    given = {}
    if found := re.search(r"/employees/(\d+)/", path):
        given["employeeId"], path = found[1], path.replace(found[0], "/employees/{employeeId}/")
    operation = spec["paths"][path][method.lower()]
    parameters = {each["name"]: each for each in map(resolved, operation["parameters"])}
    assert not operation.get("deprecated")
    assert {"basic": []} in operation["security"] and headers["Authorization"].startswith("Basic ")
    for name, text in (given | query).items():
        name, _, inner = name.removesuffix("]").partition("[")
        schema = parameters[name]["schema"]
        if inner:
            assert parameters[name]["style"] == "deepObject"
            fields = resolved(resolved(schema)["allOf"][0])["properties"]
            validate({inner: typed(text, fields[inner])}, schema)
        else:
            validate(typed(text, schema), schema)
    assert {name for name, each in parameters.items() if each.get("required")} <= {*given, *query}
    validate(body, operation["responses"]["200"]["content"][headers["Accept"]]["schema"])
    return operation["operationId"]
