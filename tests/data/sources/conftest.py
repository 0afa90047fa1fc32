from contextlib import closing

import pytest

from bot.jobs.sources import _tell_hr
from data.handbook.sources import pages, state
from tests.support.sources import Drive, Notion, Site

KINDS = {"web": Site, "notion": Notion, "drive": Drive}


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr("data.http.PAUSES", (0, 0))


class Handbook:
    """A company with one source, as its operator and HR use it."""

    def __init__(self, company, remote, hrbot):
        self.company, self.remote, self._hrbot = company, remote, hrbot
        self.name_it(remote.link)

    def name_it(self, *links, offices="[]"):
        text = (self.company.path / "company.toml").read_text()
        tables = [f'\n[[handbook.sources]]\nurl = "{x}"\noffices = {offices}\n' for x in links]
        self.company.configure(text, text.split("\n[[handbook.sources]]")[0] + "".join(tables))

    def run(self, *arguments, **more):
        given = {"hrbot_home": self.company.path} | self.remote.settings | more
        return self._hrbot(*arguments, **given)

    def refresh(self, *options):
        ran = self.run("refresh", "--yes", *options)
        assert ran.code == 0, ran.err
        return ran.out

    def fails(self, **settings):
        ran = self.run("refresh", "--yes", "--accept-drop", **settings)
        assert ran.code == 1, ran.out
        return ran.err

    @property
    def texts(self):
        return sorted(text for (text,) in self.company.sql("SELECT text FROM passages"))

    @property
    def id(self):
        with self.company.home.read() as records:
            return state.every(records)[0].id

    @property
    def card(self):
        return self.company.card("hr", self.id, "source")[0]

    def shown(self, standing="waiting"):
        """The value of a button on its card."""
        with self.company.home.read() as records:
            return f"{self.id} {pages.tree(records, self.id).mark(standing)}"

    def choose(self, title, deed):
        sql = "SELECT id FROM source_pages WHERE title LIKE ? ORDER BY is_folder DESC"
        page = str(self.company.sql(sql, title)[0][0])
        self.company.act("hr", "source_choose", self.shown(), page=page, deed=deed)

    def document(self, title):
        return self.company.sql("SELECT id FROM documents WHERE title = ?", title)[0][0]

    def hr_is_told(self):
        with self.company.home.write() as records:
            return bool(_tell_hr(records, self.id).notices)


def _handbook(kind, company, hrbot, tmp_path):
    with closing(KINDS[kind](tmp_path)) as remote:
        remote.put("Parking", "Parking is free.")
        remote.put("Gym", "The gym opens at 7.")
        yield Handbook(company, remote, hrbot)


@pytest.fixture(params=KINDS)
def any_source(request, company, hrbot, tmp_path):
    yield from _handbook(request.param, company, hrbot, tmp_path)


@pytest.fixture
def web(company, hrbot, tmp_path):
    yield from _handbook("web", company, hrbot, tmp_path)


@pytest.fixture
def notion(company, hrbot, tmp_path):
    yield from _handbook("notion", company, hrbot, tmp_path)


@pytest.fixture
def drive(company, hrbot, tmp_path):
    yield from _handbook("drive", company, hrbot, tmp_path)
