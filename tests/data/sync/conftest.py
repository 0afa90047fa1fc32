import itertools
import os
import signal
import subprocess
from contextlib import closing
from urllib.parse import urlsplit

import httpx2
import pytest

from tests.support import odoo as stand_in
from tests.support import process
from tests.support.company import TODAY
from tests.support.hr_systems import Gateway, Linked, OdooUser, dying

IS_REAL = bool(os.environ.get("HRBOT_TEST_ODOO"))


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr("data.http.PAUSES", (0, 0))


@pytest.fixture
def backend():
    """What answers calls, and its key: the stand-in or, for `make test-odoo`, a real Odoo."""
    if not IS_REAL:
        yield stand_in.LocalOdoo(), stand_in.KEY
        return
    url, key = os.environ.get("ODOO_URL", ""), os.environ.get("ODOO_KEY")
    if urlsplit(url).hostname not in ("127.0.0.1", "localhost") or not key:
        pytest.exit("Set ODOO_URL and ODOO_KEY to a throwaway Odoo on this machine.", 2)
    with httpx2.Client(base_url=url, timeout=120, trust_env=False) as client:

        def real(model, method, arguments, authorization):
            headers = {"Authorization": authorization}
            reply = client.post(f"/json/2/{model}/{method}", json=arguments, headers=headers)
            return reply.status_code, reply.json()

        yield real, key


@pytest.fixture
def odoo(backend):
    """It has Ann, with 20 days, and her manager."""
    user = OdooUser(*backend)
    user.start_afresh()
    user.hire("boss", "Bo Boss", days=0)
    user.hire("ann", "Ann Ash", manager="boss")
    return user


@pytest.fixture
def gateway(backend):
    with closing(Gateway(backend[0])) as server:
        yield server


@pytest.fixture
def unconfirmed(company, odoo, gateway):
    return Linked(company, system="odoo", url=gateway.url, key=odoo.key, write_back=True)


@pytest.fixture
def linked(unconfirmed):
    return unconfirmed.start()


@pytest.fixture
def killed_sync(unconfirmed, gateway, tmp_path):
    """Runs a cycle that dies at a write, and says whether it got that far.

    With the real Odoo it is the installed command, and SIGKILL.
    """

    def in_this_process(at, when):
        with dying(at, when) as died:
            unconfirmed.sync()
        return bool(died)

    def as_a_process(at, when):
        passing, count = gateway.meddle, itertools.count()

        def meddle(call, carry_out):
            if not call.is_write or next(count) != at:
                return carry_out()
            if when == "after":
                carry_out()
            child.kill()
            return None

        gateway.meddle = meddle
        settings = process.environment(**unconfirmed.settings, hrbot_today=TODAY)
        child = subprocess.Popen([process.HRBOT, "sync", "--yes"], env=settings)
        code = child.wait(120)
        gateway.meddle = passing
        assert code in (0, -signal.SIGKILL)
        return code != 0

    return as_a_process if IS_REAL else in_this_process
