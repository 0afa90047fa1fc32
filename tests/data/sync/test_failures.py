import gzip
import json
import os
import shutil
import sys
import time
from contextlib import closing
from dataclasses import replace
from email.utils import formatdate

import pytest

from data.home.locks import AlreadyRunning
from data.http import Failure, KeyRefused, TooLarge
from data.sync import apart, cycle
from tests.support.http import Loopback

MON, TUE = "2026-07-06", "2026-07-07"


def always(answer, when=lambda call: True):
    return lambda call, carry_out: answer if when(call) else carry_out()


def test_a_cycle_with_nothing_changed_writes_no_records(company, odoo, linked):
    odoo.book("ann", MON)
    company.take("ann", TUE)
    linked.sync()
    before = linked.records()

    linked.sync(times=2)

    assert linked.records() == before


def test_a_failed_page_changes_nothing(company, odoo, linked, gateway, monkeypatch):
    monkeypatch.setattr("data.sync.odoo.PAGE", 2)
    odoo.hire("zoe", "Zoe Zed")
    for day in (MON, TUE, "2026-07-08"):
        odoo.book("ann", day)
    before, last_good = linked.records(), linked.state.last_good

    def is_the_second_page_of_leave(call):
        is_leave = (call.model, call.method) == ("hr.leave", "search_read")
        return is_leave and call.arguments["domain"][-1] != ["id", ">", 0]

    for answer in (None, (500, {"message": "Oops"}, {}), (200, b"<html>", {}), (200, [{}], {})):
        gateway.meddle = always(answer, is_the_second_page_of_leave)
        with pytest.raises(Failure):
            linked.sync()
        assert (linked.records(), linked.state.last_good) == (before, last_good)

    gateway.meddle = always(None, lambda call: False)
    linked.sync()
    assert (company.left("ann"), linked.state.failure) == (17, None)


def test_retry_after_is_obeyed_within_a_cycle_and_across_them(linked, gateway):
    def once(call, carry_out):
        gateway.meddle = always(None, lambda call: False)
        return 429, b"", {"Retry-After": "0.3"}

    gateway.meddle, started = once, time.monotonic()
    linked.sync()
    assert time.monotonic() - started >= 0.3

    gateway.calls.clear()
    gateway.meddle = always((503, b"", {"Retry-After": formatdate(time.time() + 900, usegmt=True)}))
    for _ in range(2):
        with pytest.raises(Failure):
            linked.sync()
    assert len(gateway.calls) == 1


def test_a_refused_key_stops_at_once_and_is_never_kept(company, linked, gateway, caplog):
    key = linked.access.key
    gateway.meddle = always((500, {"message": f"Bad header: bearer {key}"}, {}))
    with pytest.raises(Failure), caplog.at_level(0):
        linked.sync()
    assert "Bad header" in linked.state.failure["en"]
    assert key.encode() not in company.on_disk()
    assert key not in caplog.text + repr(linked.access)

    gateway.calls.clear()
    gateway.meddle = always(None, lambda call: False)
    linked.access = replace(linked.access, key="expired")
    with pytest.raises(KeyRefused):
        linked.sync()
    assert len(gateway.calls) == 1


def test_the_key_does_not_follow_a_redirect(linked, gateway):
    reached = []
    with closing(Loopback(lambda request, body: reached.append(request.path))) as elsewhere:
        gateway.meddle = always((307, b"", {"Location": f"{elsewhere.url}/json"}))
        with pytest.raises(Failure):
            linked.sync()

    assert reached == []


@pytest.mark.parametrize(
    ("repeated", "times", "layers"),
    [(b" ", 40_000_000, 1), (b" ", 40_000_000, 2), (b"{},", 2_000_000, 0)],
    ids=["gzipped", "gzipped twice", "many small values"],
)
def test_too_large_a_reply_is_refused_and_not_asked_for_again(
    linked, gateway, repeated, times, layers
):
    body = b"[" + repeated * times + b"{}]"
    for _ in range(layers):
        body = gzip.compress(body, 1)
    headers = {"Content-Encoding": ", ".join(["gzip"] * layers) or "identity"}
    gateway.meddle = always((200, body, headers))
    gateway.calls.clear()

    with pytest.raises(TooLarge):
        linked.sync()

    assert linked.state.failure["en"] == "Odoo's answer was too large for me to read."
    assert len(gateway.calls) == 1


def test_a_reply_nested_too_deep_is_a_failure_like_any_other(linked, gateway):
    gateway.meddle = always((200, b"[" * 100_000, {}))

    with pytest.raises(Failure, match="What answers at that address"):
        linked.sync()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
def test_pages_without_end_are_stopped(linked, gateway, installed, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import data.memory\ndata.memory.MOST = 50_000_000")
    page = json.dumps([{"id": 1, "dayofweek": "0" * 5000, "day_period": ""}] * 1000).encode()
    gateway.meddle = always(
        (200, page, {}),
        lambda call: (call.model, call.method) == ("resource.calendar.attendance", "search_read"),
    )
    paths = os.pathsep.join([str(tmp_path), *sys.path])

    ran = installed("sync", "--yes", pythonpath=paths, **linked.settings)

    assert ran.code == 1 and ran.err.startswith("I ran out of memory while syncing with Odoo.")
    assert linked.state.failures == 1


def test_a_cycle_whose_process_dies_is_noted_for_hr(company, linked, monkeypatch):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))

    with pytest.raises(Failure):
        apart.run(company.home, linked.access)

    assert linked.state.failure["en"] == "The sync with Odoo stopped part-way."


def test_a_write_that_keeps_failing_is_spaced_out_then_goes_to_hr(company, linked, gateway):
    company.take("ann", MON)
    gateway.meddle = always((502, b"", {}), lambda call: call.is_write)

    sent = []
    for _ in range(8):
        linked.sync()
        sent.append(len(gateway.writes))

    assert sent == [1, 1, 2, 2, 3, 3, 3, 3]
    assert "tried several times" in linked.conflicts()[0]
    assert company.left("ann") == 19


def test_one_persons_clash_holds_up_nobody_else(company, odoo, linked):
    linked.read_only()
    odoo.hire("ned", "Ned York", office="New York")
    company.take("ann", MON, TUE)
    clash = odoo.book("ann", TUE, leave_type="Unpaid")
    odoo.book("ned", MON)

    linked.sync()
    (conflict,) = linked.conflicts()
    assert conflict.startswith("Ann Ash: This differs from") and "file" not in conflict
    assert (company.left("ann"), company.left("ned")) == (18, 19)

    odoo.do("action_refuse", clash)
    linked.sync()
    assert linked.conflicts() == []


def test_a_large_drop_waits_for_hr_and_a_larger_one_waits_again(company, odoo, linked):
    booked = [odoo.book("ann", f"2026-07-{day}") for day in (13, 14, 15, 16, 17)]
    linked.sync()
    before = linked.records()
    for leave in booked[:4]:
        odoo.do("unlink", leave)

    assert linked.sync().state == "waiting"
    assert linked.records() == before
    odoo.do("unlink", booked[4])
    assert linked.confirm().state == "waiting"
    assert company.left("ann") == 15
    assert linked.confirm().state == "applied"
    assert company.left("ann") == 20


def test_only_one_cycle_runs_at_a_time(linked, gateway):
    refused = []

    def meanwhile(call, carry_out):
        gateway.meddle = always(None, lambda call: False)
        with pytest.raises(AlreadyRunning) as caught:
            linked.sync()
        refused.append(caught)
        return carry_out()

    gateway.meddle = meanwhile
    assert linked.sync().state == "applied"
    assert refused


def test_the_bots_cycle_runs_in_another_process(company, odoo, linked, monkeypatch):
    monkeypatch.delattr(cycle, "run")
    odoo.book("ann", MON)

    outcome = apart.run(company.home, linked.access)

    assert (outcome.state, company.left("ann")) == ("applied", 19)
    assert "1 added" in outcome.lines[2]["en"]
    with pytest.raises(Failure) as caught:
        apart.run(company.home, replace(linked.access, key="expired"))
    assert "refused the key" in str(caught.value.why) and linked.state.key_refused_at


def test_a_click_between_planning_and_applying_is_not_lost(company, odoo, linked, monkeypatch):
    linked.read_only()
    leave = company.take("ann", MON, TUE)
    odoo.book("ann", MON, TUE)
    apply = cycle.accounts.apply

    def after_a_click(*arguments):
        company.act("ann", "leave_cancel", leave)
        return apply(*arguments)

    monkeypatch.setattr(cycle.accounts, "apply", after_a_click)
    linked.sync()

    assert company.left("ann") == 20
    assert [row["status"] for row in company.batch().rows] == ["cancelled"]
