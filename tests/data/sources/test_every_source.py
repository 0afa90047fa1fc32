import itertools
import signal
import subprocess
from contextlib import contextmanager

import pytest

from data import announcements
from data.handbook import excerpts
from data.home.store import Store
from tests.support import process
from tests.support.company import TODAY

BOTH = ["Parking is free.", "The gym opens at 7."]


def test_a_first_read_an_edit_a_new_page_a_removal_and_lost_access(any_source):
    handbook, remote, company = any_source, any_source.remote, any_source.company

    declined = handbook.run("refresh", typed="n\n")
    assert "2 to add" in declined.out and "Add: Parking" in declined.out
    assert (declined.code, handbook.texts) == (1, [])
    assert handbook.run("refresh", typed="y\n").code == 0
    [found] = company.search("parking")
    assert (found.text, found.url) == ("Parking is free.", remote.url_of("Parking"))
    assert not handbook.hr_is_told()

    remote.put("Parking", "Parking costs 5 pounds.")
    remote.put("Salaries", "Ann earns a fortune.")
    assert "Waits for HR: Salaries" in handbook.refresh()
    assert handbook.texts == ["Parking costs 5 pounds.", "The gym opens at 7."]
    assert b"fortune" not in company.on_disk()
    assert handbook.hr_is_told() and "• Salaries" in handbook.card
    handbook.refresh()
    assert not handbook.hr_is_told()

    company.act("hr", "source_include", handbook.shown())
    remote.remove("Gym")
    assert "Remove: Gym" in handbook.refresh()
    now = ["Ann earns a fortune.", "Parking costs 5 pounds."]
    assert handbook.texts == now

    remote.is_shared = False
    assert "The earlier text stays" in handbook.fails()
    assert handbook.hr_is_told() and "I cannot read it" in handbook.card
    handbook.fails()
    assert not handbook.hr_is_told() and handbook.texts == now

    remote.is_shared = True
    assert "2 unchanged" in handbook.refresh()
    assert "✅" in handbook.card


def test_a_kill_in_the_middle_of_a_read_loses_nothing(any_source):
    handbook, remote = any_source, any_source.remote
    remote.requests.clear()
    handbook.refresh()
    last = len(remote.requests) * 2
    remote.put("Parking", "Parking is full.")
    remote.put("Gym", "The gym is shut.")
    remote.instead = lambda _: running.kill() if len(remote.requests) == last else None
    environment = process.environment(hrbot_home=handbook.company.path, **remote.settings)

    running = subprocess.Popen([process.HRBOT, "refresh", "--yes"], env=environment)

    assert running.wait() == -signal.SIGKILL and handbook.texts == BOTH
    handbook.refresh()
    assert handbook.texts == ["Parking is full.", "The gym is shut."]


class Killed(BaseException):
    pass


def test_a_stop_before_any_commit_is_made_good_by_the_next_read(drive, monkeypatch):
    """Drive's pages are skipped by their versions, so it has the most to get wrong."""
    monkeypatch.setattr("data.imports.refresh.applying.PASSAGES_IN_A_PIECE", 1)
    transaction = Store._transaction
    for stop_at in itertools.count():
        drive.remote.put("Old", "Soon gone.")
        drive.refresh("--include-new")
        before, commits = drive.texts, itertools.count()
        after = [f"Gym {stop_at}.", f"Parking {stop_at}."]
        drive.remote.put("Gym", after[0])
        drive.remote.put("Parking", after[1])
        drive.remote.remove("Old")

        @contextmanager
        def dying(store, *, durable, commits=commits, stop_at=stop_at):
            with transaction(store, durable=durable) as db:
                yield db
                if next(commits) == stop_at:
                    raise Killed

        with monkeypatch.context() as patch:
            patch.setattr(Store, "_transaction", dying)
            try:
                drive.refresh()
                break
            except Killed:
                assert set(drive.texts) <= {*before, *after} and len(drive.texts) >= 2
        drive.refresh()
        assert drive.texts == after
    assert stop_at >= 6


def test_a_read_that_finds_no_change_writes_only_its_time(any_source):
    company = any_source.company
    any_source.refresh()

    def everything():
        with company.home.read() as records:
            unwanted = ("handbook_sources", "sqlite_sequence")
            rows = [x for x in records.db.conn.iterdump() if not any(y in x for y in unwanted)]
            return rows, excerpts.whole(records, "london", TODAY, 80_000)

    before = everything()
    any_source.refresh()

    assert before[1] is not None and everything() == before


def test_a_large_drop_waits_for_hr_and_mends_itself(web):
    handbook, remote = web, web.remote
    handbook.refresh()
    remote.remove("Parking")
    remote.remove("Gym")

    handbook.refresh()
    assert handbook.texts == BOTH and handbook.hr_is_told()
    assert "Pages that have gone: 2" in handbook.card

    remote.put("Parking", "Parking is free.")
    remote.put("Gym", "The gym opens at 7.")
    handbook.refresh()
    assert "✅" in handbook.card

    remote.remove("Parking")
    remote.remove("Gym")
    handbook.refresh()
    handbook.company.act("hr", "source_drop", handbook.shown("gone"))
    assert handbook.texts == []


@pytest.mark.parametrize(("removed", "left"), [(2, 6), (3, 8)])
def test_how_many_make_a_large_drop(drive, removed, left):
    for n in range(6):
        drive.remote.put(f"Rule{n}", f"Rule {n}.")
    drive.refresh()
    for n in range(removed):
        drive.remote.remove(f"Rule{n}")

    drive.refresh()
    assert len(drive.texts) == left

    drive.refresh("--accept-drop")
    assert len(drive.texts) == 8 - removed


@pytest.mark.parametrize("any_source", ["notion", "drive"], indirect=True)
def test_a_page_that_cannot_be_read_keeps_its_text_and_stops_no_other(any_source, monkeypatch):
    any_source.refresh()
    monkeypatch.setattr("data.http.LARGEST", 5000)
    any_source.remote.put("Gym", "Row. " * 2000)
    any_source.remote.put("Parking", "Parking is full.")

    assert "Not read: Gym" in any_source.refresh()

    assert any_source.texts == ["Parking is full.", "The gym opens at 7."]
    assert "too large" in any_source.card


def test_pages_with_one_title_or_that_look_like_editions_are_all_kept(notion):
    remote, company = notion.remote, notion.company
    remote.put("A", "Leave in London.", title="Leave")
    remote.put("B", "Leave in Taipei.", title="Leave")
    remote.put("Bonus2025", "The old bonus.", title="Bonus 2025")
    remote.put("Bonus2026", "The new bonus.", title="Bonus 2026")

    notion.refresh()

    found = company.search("leave")
    assert {each.url for each in found} == {remote.url_of("A"), remote.url_of("B")}
    assert len({each.section for each in found}) == len(company.search("bonus")) == 2


@pytest.mark.parametrize("any_source", ["web", "drive"], indirect=True)
def test_an_excluded_branch_takes_its_later_pages_with_it(any_source):
    handbook, remote = any_source, any_source.remote
    remote.branch("Drafts")
    remote.put("Layoffs", "Layoffs in May.", under="Drafts")
    handbook.refresh()

    handbook.choose("Drafts", "exclude_branch")
    assert handbook.texts == BOTH
    remote.put("Merger", "A merger in June.", under="Drafts")
    handbook.refresh("--include-new")
    assert handbook.texts == BOTH and not handbook.hr_is_told()

    handbook.choose("Drafts", "include_branch")
    remote.put("Later", "A later page.", under="Drafts")
    assert "Waits for HR" in handbook.refresh()
    assert "A merger in June." in handbook.texts and "A later page." not in handbook.texts


@pytest.mark.parametrize("any_source", ["notion", "drive"], indirect=True)
def test_no_key_is_stored_or_shown(any_source):
    token = any_source.remote.TOKEN
    any_source.refresh()
    any_source.remote.instead = lambda _: (500, f'{{"message": "{token}"}}'.encode(), {})

    said = any_source.fails()

    assert token not in said and token.encode() not in any_source.company.on_disk()


def test_pages_that_all_come_back_blank_keep_their_text(notion):
    notion.refresh()
    for name in ("Parking", "Gym"):
        notion.remote.put(name, "")

    assert "suddenly blank" in notion.fails() and notion.texts == BOTH


def test_a_held_drop_stays_held_when_part_of_it_comes_back(drive):
    for n in range(8):
        drive.remote.put(f"Page {n}", f"Text {n}.")
    drive.refresh()
    for n in range(3):
        drive.remote.remove(f"Page {n}")
    drive.refresh()

    drive.remote.put("Page 0", "Text 0.")
    drive.refresh()

    assert len(drive.texts) == 10


def test_hrs_limits_on_a_page_outlast_its_absence(web):
    web.remote.put("Pay", "Ann earns a fortune.")
    web.refresh()
    web.choose("Pay", "exclude")
    web.company.act("hr", "document_offices", web.document("Gym"), office_taipei="yes")
    web.remote.remove("Pay")
    web.remote.remove("Gym")
    web.refresh()
    assert web.texts == ["Parking is free."]

    web.remote.put("Pay", "Ann earns a fortune.")
    web.remote.put("Gym", "The gym opens at 7.")
    web.refresh("--include-new")

    assert web.texts == BOTH
    assert web.company.search("gym", "taipei") and not web.company.search("gym", "london")


def test_a_page_that_has_gone_is_no_longer_reported_as_left_out(drive):
    drive.refresh()
    drive.company.act("hr", "document_offices", drive.document("Gym"), office_taipei="yes")
    drive.remote.put("Gym", "The gym opens at 7.", is_restricted=True)
    assert "Left out: Gym" in drive.refresh()

    drive.remote.remove("Gym")

    assert "Gym" not in drive.refresh()


def test_hr_is_told_once_when_a_page_in_use_is_restricted(drive):
    drive.refresh()
    assert not drive.hr_is_told()

    drive.remote.put("Gym", "The gym opens at 7.", is_restricted=True)
    drive.refresh()

    assert drive.texts == ["Parking is free."]
    assert drive.hr_is_told() and not drive.hr_is_told()


def test_an_announcement_stays_with_its_page_through_a_new_title(notion):
    notion.refresh()
    form = {"document": str(notion.document("Gym")), "office": "london", "english": "Read it."}
    [announced] = notion.company.act("hr", "announcement_write", **form).notices[0].subjects

    notion.remote.put("Gym", "The gym opens at 8.", title="Fitness")
    notion.remote.put("Parking", "Parking is free.", title="Gym")
    notion.refresh()

    assert "has changed since" in notion.company.card("hr", announced.id, "announcement")[0]
    with notion.company.home.read() as records:
        followed = announcements.document_of(records, announcements.get(records, announced.id))
    assert followed.title == "Fitness"
