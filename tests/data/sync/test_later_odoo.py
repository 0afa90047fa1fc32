"""An Odoo that hrbot would misread is refused, whatever its number."""

import pytest

from bot.app import build
from bot.cli.checkup.sync import check
from bot.jobs.sync import tell_of_the_sync
from bot.settings import Settings
from data.http import Failure
from data.sync.remote import Unsupported

TOO_NEW = "This Odoo is newer than I can read."


@pytest.fixture
def server(backend):
    return backend[0]


def test_an_upgrade_to_20_stops_sync_and_write_back_and_says_why(
    company, server, linked, gateway, hrbot
):
    company.take("ann", "2026-07-06")
    before = linked.records()
    server.absent.add("hr.leave.type")

    ran = hrbot("sync", "--yes", **linked.settings)
    doctor = next(check(Settings(**linked.settings)))

    assert (ran.code, doctor.level) == (1, "FAIL")
    for said in (ran.err, doctor.text):
        assert said.startswith(TOO_NEW) and said.endswith("HRBOT_HR_SYSTEM and import files.")
    assert (gateway.writes, linked.records(), company.left("ann")) == ([], before, 19)


@pytest.mark.parametrize(
    ("model", "gained_or_lost"),
    [
        ("hr.leave.type", "unit_of_measure"),
        ("hr.leave", "request_duration"),
        ("hr.leave", "holiday_status_id"),
        ("hr.leave.allocation", "allocation_type"),
        ("resource.calendar", "calendar_type"),
        ("resource.calendar", "two_weeks_calendar"),
        ("resource.calendar.attendance", "date"),
    ],
)
def test_a_hosted_release_with_one_of_its_changes_is_refused_before_anything_is_read(
    company, server, linked, gateway, model, gained_or_lost
):
    company.take("ann", "2026-07-06")
    server.fields[model] ^= {gained_or_lost}
    gateway.calls.clear()

    with pytest.raises(Unsupported):
        linked.sync()

    assert {call.method for call in gateway.calls} == {"fields_get"}


def test_any_other_field_that_has_gone_gets_the_same_reason(linked, gateway):
    gone = 500, {"message": "Invalid field 'departure_date' on 'hr.employee'"}, {}
    gateway.meddle = lambda call, carry_out: gone if call.model == "hr.employee" else carry_out()

    with pytest.raises(Unsupported):
        linked.sync()


def test_no_time_off_app_and_no_odoo_are_not_taken_for_a_later_one(server, unconfirmed, gateway):
    server.absent |= {"hr.leave", "hr.leave.type"}
    with pytest.raises(Failure, match="does not have the Time Off app"):
        unconfirmed.sync()

    for body in (b"<html>", {"message": "Not Found"}):
        gateway.meddle = lambda call, carry_out, body=body: (404, body, {})
        with pytest.raises(Failure, match="What answers at that address is not"):
            unconfirmed.sync()


def test_hr_hears_at_once_and_only_once_and_the_link_recovers(company, server, linked, gateway):
    bot = build(Settings(hrbot_provider="offline", **linked.settings), company.home)

    def told_after_failing(times):
        for _ in range(times):
            with pytest.raises(Failure):
                linked.sync()
        [step] = tell_of_the_sync(bot)
        with company.home.write() as records:
            return {str(notice.text) for notice in step(records).notices}

    server.absent.add("hr.leave.type")
    [told] = told_after_failing(1)
    assert TOO_NEW in told and "remove the link" in told
    assert told_after_failing(4) == set()

    server.absent.clear()
    assert linked.sync().state == "applied"

    passing, gateway.meddle = gateway.meddle, lambda call, carry_out: (503, b"", {})
    assert "keep trying" in told_after_failing(4).pop()
    gateway.meddle = passing
    server.absent.add("hr.leave.type")
    assert told_after_failing(1) == {told}
