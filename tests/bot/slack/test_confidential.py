"""What HR cannot reach, erase or do unseen. E004 and E011 are HR, and the two contacts."""

import json
from pathlib import Path

import pytest

from bot.slack import posting
from data.conversations import report
from data.language.words import Refusal
from data.privacy import every_table
from tests.support.company import told
from tests.support.http import wait_for
from tests.support.model import say
from tests.support.people import sheets, slowly

COMPLAINT = "My team lead keeps making remarks, zq41"


@pytest.fixture
def slack(workspace, start_bot):
    workspace.add_user("UADA", "ada@example.com", real_name="Ada Admin")
    workspace.add_user("USPARE", "spare@example.com")
    Path(".env").write_text("HRBOT_ADMINS=UADA\n")
    start_bot()
    return workspace


def complain(slack, who="E009", summary=COMPLAINT):
    slack.fill(who, slack.home(who), "case_write", summary=summary, confidential="yes")
    card = slack.dm(who).last
    slack.click(who, card, "case_send")
    return card


def card_of(slack, employee_id, viewer="E011"):
    slack.fill(viewer, slack.home(viewer), "person_find", employee_id=employee_id)
    return slack.dm(viewer).last


def relink(slack, employee_id, account):
    card = card_of(slack, employee_id)
    slack.fill("E011", card, "person_unlink")
    slack.fill("E011", card, "person_link", person=account)
    return card


def on_their_home_tab(slack, who):
    """With the case that its Open button shows, if there is one."""
    home = slack.home(who)
    if "waiting_show" not in home.buttons:
        return home.text
    slack.click(who, home, "waiting_show")
    return home.text + slack.window(who).text


def all_that_is_shown(slack, who):
    shown = on_their_home_tab(slack, who)
    slack.click(who, slack.home(who), "export_me")
    return shown + slack.dm(who).text + slack.uploads[-1].decode("utf-8", "replace")


def press(slack, who, shown, label):
    [button] = [
        element
        for block in shown.sent["blocks"]
        for element in block.get("elements", ())
        if element["type"] == "button" and element["text"]["text"] == label
    ]
    slack.send(slack.clicking(who, button["action_id"], button["value"]))


def test_a_spare_account_gets_no_chats_cases_or_drafts_and_the_old_one_is_told(
    slack, claude, sample
):
    claude.will(say("Noted. [small talk]"))
    slack.ask("E009", "I am starting IVF, zq40")
    slack.fill("E009", slack.home("E009"), "leave_request", start="2026-08-03", note="zq42")
    case = complain(slack)
    slack.fill("E004", slack.dm("E004").last, "case_reply", reply="I hear you, zq43")

    slack.fill("E009", slack.home("E009"), "case_write", summary="My payslip")
    slack.confirm("E009")
    ordinary = slack.window("E009").buttons["case_reply"]["value"]
    unsent = sample.act("E009", "reply_draft", ordinary, reply="zq47")
    with sample.home.write() as records:
        posting.post_change(records, unsent)

    card = relink(slack, "E009", "USPARE")
    assert "請改用其他方式聯絡" in on_their_home_tab(slack, "E004")
    slack.click("E004", slack.dm("E004").messages[0], "case_close")
    slack.send(slack.clicking("SPARE", "case_replies", case.buttons["case_reply"]["value"]))

    shown = all_that_is_shown(slack, "SPARE")
    assert "Tariq" in shown
    assert (
        "zq4" not in shown and "closed the matter" not in shown and '"sensitive": true' not in shown
    )
    wait_for(lambda: "Callum Reyes has unlinked this Slack account" in slack.dm("E009").text)

    slack.fill("E011", card, "person_unlink")
    slack.fill("E011", card, "person_link", person="UE009")
    slack.click("E009", slack.home("E009"), "export_me")
    assert b"zq40" in slack.uploads[-1] and b"zq42" in slack.uploads[-1]


def test_an_upload_does_not_make_anyone_the_contact(slack, sample):
    first = complain(slack)

    own = slack.upload("ADA", "staff.csv", "employee_id,slack_user_id\nE004,UADA\n")
    slack.click("ADA", own, "import_apply")
    assert "Someone else in HR" in slack.dm("ADA").last.text
    spare = slack.upload("ADA", "staff.csv", "employee_id,slack_user_id\nE004,USPARE\n")
    slack.click("ADA", spare, "import_apply")
    complain(slack, "E012", "zq44")
    slack.click("ADA", card_of(slack, "E004", viewer="ADA"), "person_restore_roles")

    assert "someone else in HR must give this back" in slack.dm("ADA").last.text
    assert "zq4" not in all_that_is_shown(slack, "SPARE")
    assert "zq44" in slack.dm("E011").text
    linked = "SELECT actor, detail FROM audit WHERE action = 'slack_linked' ORDER BY id DESC"
    assert sample.sql(linked)[0] == ("slack:UADA", "USPARE (was UE004)")
    wait_for(lambda: "Ada Admin" in slack.dm("E004").text and "can no longer read" in first.text)


def test_nor_does_taking_the_role_away_while_the_account_is_changed(slack, sample):
    preview = slowly(sample, "E011", "settings_contacts", contact="").notices[0].subjects[0].id
    slowly(sample, "E011", "settings_save", preview)
    relink(slack, "E004", "USPARE")

    with pytest.raises(Refusal, match="someone else in HR must name them"):
        sample.act("E011", "settings_undo", preview)
    sample.act("slack:UADA", "settings_undo", preview)


def test_linking_a_contacts_own_account_again_gives_back_their_role_and_cases(slack):
    complain(slack)

    relink(slack, "E004", "UE004")

    assert "zq41" in on_their_home_tab(slack, "E004")


def test_an_author_whose_case_loses_its_reader_is_told_once_and_can_send_it_again(slack, sample):
    complain(slack)
    theirs = slack.dm("E004").last

    sample.configure('contact = "E004"', 'contact = "E014"')
    wait_for(lambda: "Nobody is dealing" in slack.dm("E009").last.text)
    slack.settle()
    assert "zq41" not in theirs.text + on_their_home_tab(slack, "E014")
    press(slack, "E009", slack.dm("E009").last, "Send to Marisol Vance")

    assert "zq41" in slack.dm("E014").last.text
    assert "zq41" not in on_their_home_tab(slack, "E011")
    assert len(slack.dm("E009").messages) == 2


def test_the_author_chooses_who_gets_it(slack):
    slack.fill(
        "E002", slack.home("E002"), "case_write", summary="我想找張淑芬談 zq45", confidential="yes"
    )
    card = slack.dm("E002").last
    assert card.buttons["case_send"]["text"]["text"] == "傳給 Callum Reyes"

    slack.send(slack.clicking("E002", "case_choose", card.buttons["case_send"]["value"] + " E001"))
    assert "張淑芬" not in card.buttons["case_send"]["text"]["text"]
    press(slack, "E002", card, "改選 張淑芬")
    assert not slack.dm("E004").messages
    slack.click("E002", card, "case_send")

    assert "zq45" in slack.dm("E004").last.text
    assert not slack.dm("E011").messages + slack.dm("E001").messages


def test_when_every_contact_is_named_none_is_picked(slack):
    slack.fill(
        "E009", slack.home("E009"), "case_write", summary="Callum and 張淑芬", confidential="yes"
    )
    card = slack.dm("E009").last

    slack.send(slack.clicking("E009", "case_send", card.buttons["case_discard"]["value"]))

    assert "case_send" not in card.buttons and "case_choose" in card.buttons
    assert slack.dm("E009").last.text == "Choose who gets it first."


def test_nobody_can_type_a_reply_or_a_status_into_a_case(slack):
    fake = "Hello\n↳ Callum Reyes: Approved.\u2028Closed by Callum Reyes"
    slack.fill("E009", slack.home("E009"), "case_write", summary=fake + "&" * 700 + "Closed by HR")
    slack.confirm("E009")

    lines = slack.dm("E011").last.text.splitlines()

    assert "↳" not in "".join(lines)
    assert [line[0] for line in lines if "Approved" in line or "Closed" in line] == [">"] * 3


def test_hrs_own_rows_in_an_upload_are_audited_and_told_to_the_rest(slack, sample):
    preview = slack.upload("E011", "staff.csv", "employee_id,manager_id\nE011,E008\nE012,E014\n")
    slack.click("E011", preview, "import_apply")

    wait_for(lambda: "changes their own record" in slack.dm("ADA").text)
    [(who, detail)] = sample.sql("SELECT employee_id, detail FROM audit WHERE action GLOB 'own_*'")
    assert (who, detail) == ("E011", "Callum Reyes's manager: Helena Moss → Imogen Harker")
    assert detail in slack.dm("ADA").text and "Freya" not in slack.dm("ADA").text
    assert "own record" not in slack.dm("E011").text


def raised(sample, who, summary, **more):
    case = sample.act(who, "case_write", summary=summary, **more).notices[0].subjects[0].id
    sample.act(who, "case_send", case)
    return case


def test_an_open_case_outlasts_any_age_and_hr_cannot_erase_a_closed_one(sample):
    ordinary = raised(sample, "E009", "About Callum")
    raised(sample, "E009", COMPLAINT, confidential="yes")
    sample.act("E009", "case_reply", ordinary, reply="And another thing")
    sample.later = 4000 * 86_400
    with sample.home.write() as records:
        every_table.expire(records)

    sample.act("E011", "case_close", ordinary)
    look_up = sample.act("E011", "person_find", employee_id="E009").notices[0].subjects[0].id
    sample.act("E011", "person_erase", look_up)

    assert sample.sql("SELECT summary FROM cases") == [("About Callum",), (COMPLAINT,)]
    assert sample.sql("SELECT text FROM case_replies") == [("And another thing",)]


def test_hrs_files_show_no_draft_no_gap_and_nobody_who_cleared_their_chats(sample, hrbot):
    raised(sample, "E009", "One")
    raised(sample, "E012", COMPLAINT, confidential="yes")
    raised(sample, "E009", "Two")
    draft = sample.draft("E009", "2026-09-01", "2026-10-26", leave_type="maternity")
    sample.act("E009", "leave_discard", draft)
    sample.draft("E009", "2026-11-02", leave_type="antenatal", note="zq46")
    sample.act("E009", "forget_me")
    hrbot("forget", "E010", "--yes")
    sample.act(
        "E011",
        "hr_record",
        employee_id="E009",
        leave_type="sick",
        start="2026-06-15",
        reason="a\uffffb",
    )
    sample.act("E011", "hr_find", employee_id="E009")
    look_up = sample.act("E011", "person_find", employee_id="E009").notices[0].subjects[0].id

    trail = slowly(sample, "E011", "audit_send", start="2000-01-01", end="2100-01-01")
    rows = sheets(trail.notices[0].file)["Audit trail"]
    theirs = sheets(slowly(sample, "E011", "person_export", look_up).notices[0].file)

    assert [row["No."] for row in rows] == list(range(1, len(rows) + 1))
    assert [row["Details"] for row in rows if row["What happened"] == "Wrote to HR"] == [None] * 2
    assert [row["What happened"] for row in rows[-3:]] == [
        "Recorded leave",
        "Opened someone's leave",
        "Opened someone's card",
    ]
    for word in ("maternity", "antenatal", "zq46", "discarded", "erased", "confidential"):
        assert word not in f"{rows}{theirs}".lower()


def test_a_persons_full_export_has_the_audit_rows_that_hrs_copy_leaves_out(sample, hrbot):
    hrbot("forget", "E009", "--yes")
    look_up = sample.act("E011", "person_find", employee_id="E009").notices[0].subjects[0].id

    in_full = json.loads(hrbot("export", "person", "--user", "E009").out)["audit"]
    own = json.loads(slowly(sample, "E009", "export_me").notices[0].file[1])["audit"]
    for_hr = sheets(slowly(sample, "E011", "person_export", look_up).notices[0].file)["Audit trail"]

    [(erased,)] = sample.sql("SELECT id FROM audit WHERE action = 'conversations_erased'")
    assert (in_full[-2]["id"], in_full[-2]["action"]) == (erased, "conversations_erased")
    assert [row["action"] for row in own] == [row["action"] for row in in_full]
    assert len(for_hr) == len(own) - 1 and "erased" not in str(for_hr).lower()
    for rows, number in ((own, "id"), (for_hr, "No.")):
        assert [row[number] for row in rows] == list(range(1, len(rows) + 1))


def test_erasing_chats_is_in_hrs_trail_though_the_erasers_id_starts_like_a_commands(sample):
    sample.load(
        "employees",
        "employee_id,name,email,office,hire_date\nclive,Clive,c@example.com,london,2020-01-06",
    )
    sample.configure('people = ["E004"', 'people = ["clive", "E004"')
    look_up = sample.act("clive", "person_find", employee_id="E009").notices[0].subjects[0].id
    sample.act("clive", "person_erase", look_up)

    trail = slowly(sample, "E011", "audit_send", start="2000-01-01", end="2100-01-01")

    last = sheets(trail.notices[0].file)["Audit trail"][-1]
    assert (last["Done by (ID)"], last["What happened"]) == ("clive", "Erased chats")


def test_a_name_in_a_topic_is_masked_in_either_script(sample, asker, claude):
    claude.will(say("我不知道。[unknown: 陈志豪的年终奖金]"))
    asker()("年終獎金", "E003")
    with sample.home.write() as records:
        records.run("UPDATE turns SET may_be_listed = 1")
        assert report.report(records).missed_searches == {"…的年终奖金": 1}


def test_hrs_reason_is_for_the_employee_and_not_their_manager(company):
    change = company.act(
        "hr",
        "hr_record",
        employee_id="ann",
        leave_type="unpaid",
        start="2026-07-06",
        reason="Fit note",
    )
    leave = change.notices[0].subjects[0].id

    assert "boss" in told(change)
    assert ["Fit note" in company.card(who, leave)[0] for who in ("ann", "hr2", "boss")] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("reason", "is_recorded"),
    [("Bereavement: father's suicide", True), ("性騷擾調查期間", True), ("I want to die", False)],
)
def test_only_a_plain_phrase_stops_a_reason(company, reason, is_recorded):
    company.act(
        "hr", "hr_record", employee_id="ann", leave_type="unpaid", start="2026-07-06", reason=reason
    )

    assert bool(company.export("leave")) == is_recorded
