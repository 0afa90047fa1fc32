"""The jobs work out again only the balances that may have changed."""

import pytest

from bot.app import build
from bot.jobs import balances, year_end
from bot.settings import Settings
from bot.ui.drawing import draw
from data.leave import storage
from data.people import accounts
from tests.support.company import words_of


@pytest.fixture
def run(company, monkeypatch):
    """Runs both jobs in December. Gives whose leave they read, and what each person was told."""
    company.on("2026-12-10")
    bot = build(Settings(hrbot_provider="offline"), company.home)
    of_employee, read = storage.of_employee, set()

    def noting(records, employee_id):
        read.add(employee_id)
        return of_employee(records, employee_id)

    monkeypatch.setattr(storage, "of_employee", noting)

    def both():
        read.clear()
        heard = {}
        for job in (balances.remind_of_lapses, year_end.send_the_year_end_list):
            for step in job(bot):
                with company.home.write() as records:
                    heard |= {x.to.employee_id: words_in(records, x) for x in step(records).notices}
        return set(read), heard

    link(company, "hr")
    return both


def words_in(records, notice):
    cards = [words_of(draw(records, subject, notice.to)) for subject in notice.subjects]
    return "\n".join([str(notice.text or ""), *cards])


def link(company, who):
    with company.home.write() as records:
        accounts.link(records, who, f"U{who.upper()}000000", "cli")


def test_a_link_costs_one_balance_and_a_saved_answer_none(company, run):
    read, heard = run()
    assert {"ann", "ned", "top"} <= read and not heard

    link(company, "ann")
    assert run() == ({"ann"}, {})

    company.act(
        "hr", "answer_write", question="When is payday?", answer="The 25th.", office="london"
    )
    assert company.search("payday")
    assert run() == (set(), {})

    company.snapshot("ann", 20, "2026-12-10")
    _, heard = run()
    assert "Book 15 days by" in heard["ann"] and "Leave years" in heard["hr"]


def test_someone_linked_later_hears_the_figure_as_it_is_by_then(company, run):
    for who in ("ann", "pat"):
        company.snapshot(who, 10, "2026-12-10")
    assert run()[1].keys() == {"hr"}

    company.take("ann", "2026-12-14", "2026-12-15")
    link(company, "ann")
    read, heard = run()

    assert read == {"ann"}
    assert "Book 3 days by" in heard["ann"]
    assert run() == (set(), {})
