"""A button that was sent after a backup must find nothing in the restored home."""

import shutil
from contextlib import closing

import pytest

from data.language.words import Refusal
from tests.support.company import Company
from tests.support.people import slowly


def buttons_of_a_days_work(company, who):
    """Each as who presses it, its action and its value."""

    def subject(change):
        return change.notices[0].subjects[0].id

    company.take(who, "2026-07-13")
    batch = subject(company.act("hr", "batch_send"))
    case = subject(company.act(who, "case_write", summary="Hello"))
    company.act(who, "case_send", case)
    answer = company.act("hr", "answer_write", question="Pets?", answer="No", office="*")
    return [
        ("boss", "leave_approve", company.request(who, "2026-07-06")),
        ("hr", "case_take", case),
        ("hr", "person_end_access", subject(company.act("hr", "person_find", employee_id=who))),
        ("hr", "answer_withdraw", subject(answer)),
        ("hr", "settings_undo", saved_setting(company, who)),
        (
            "hr",
            "batch_entered",
            company.sql("SELECT button_id FROM batches WHERE id = ?", batch)[0][0],
        ),
    ]


def saved_setting(company, name):
    preview = slowly(company, "hr", "settings_company", name=name).notices[0].subjects[0].id
    slowly(company, "hr", "settings_save", preview)
    return preview


@pytest.mark.parametrize("clock", ["is right", "was once far ahead"])
def test_old_buttons_do_not_act_on_newer_rows(company, tmp_path, clock):
    if clock == "was once far ahead":
        with company.home.write() as records:
            records.run("UPDATE sqlite_sequence SET seq = seq * 2")
    company.home.copy_to(tmp_path / "backup")
    lost = buttons_of_a_days_work(company, "ann")

    restored = Company(shutil.copytree(tmp_path / "backup", tmp_path / "restored"))
    with closing(restored.home):
        newer = buttons_of_a_days_work(restored, "pat")
        for button in lost:
            with pytest.raises(Refusal):
                restored.act(*button)
        for button in newer:
            restored.act(*button)
