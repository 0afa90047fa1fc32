"""Requests other than leave, and files, from end to end in Slack."""

import io

import docx

from data.requests import word_templates
from tests.bot.slack.test_replies import raise_case
from tests.support.http import wait_for
from tests.support.model import call, say

PHOTO, PDF = b"\xff\xd8 zq-photo", b"%PDF zq-pdf"


def drop(slack, who, name, content, thread=None, text="", **more):
    path = f"/files/{slack.next_ts()}"
    slack.files[path] = content
    file = {"name": name, "size": len(content), "url_private_download": slack.url + path} | more
    return slack.ask(who, text, thread=thread, subtype="file_share", files=[file])


def got_files(slack):
    """Who has been sent one."""
    done = [sent for method, sent in slack.calls if method == "files.completeUploadExternal"]
    return sorted(sent["channel_id"].removeprefix("DU") for sent in done)


def test_hr_adds_a_kind_with_no_terminal_and_an_employee_uses_it(slack, claude):
    slack.fill(
        "E011",
        slack.home("E011"),
        "settings_request_add",
        name="Change of address",
        name_zh="地址變更",
        aliases="new address, moving house",
        type_1="text",
        label_1="New address",
        type_2="date",
        label_2="From",
        type_3="choice",
        label_3="Send post to",
        choices_3="Home, The office",
        optional_3="yes",
    )
    preview = slack.dm("E011").last
    assert "New address, From, Send post to" in preview.text
    slack.click("E011", preview, "settings_save")

    claude.will(say("HR keeps your address. [small talk]"))
    answer = slack.ask("E009", "I am moving house, who do I tell?").last
    assert "change_of_address (Change of address" in claude.heard
    slack.fill(
        "E009",
        answer,
        "request_write",
        field_newaddress="1 Zq Road <!channel>",
        field_from="2026-07-01",
    )
    assert "It goes to HR" in slack.window("E009").text
    slack.confirm("E009")
    assert "Waiting for HR: Change of address" in slack.home("E009").text

    home = slack.home("E011")
    assert (
        "Needs you (1)" in home.text and "1 Zq Road" in home.text and "<!channel>" not in home.text
    )
    assert home.buttons["request_approve"]["text"]["text"] == "Done"
    slack.fill("E011", home, "request_reply", reply="Which postcode?")
    slack.ask("E009", "ZQ1 2AB", thread=slack.dm("E009").last.ts)
    assert "ZQ1 2AB" in slack.dm("E011").last.text
    slack.click("E011", slack.home("E011"), "request_approve")

    assert "Done: Change of address" in slack.dm("E009").last.text
    assert "Done: Change of address" in slack.home("E009").text
    assert "Needs you" not in slack.home("E011").text
    claude.will(call("list_my_requests"), say("Here it is."))
    assert "1 Zq Road" in slack.ask("E009", "did my address change go through?").last.text
    assert "zq" not in claude.heard.lower() and not slack.dm("E008").messages


def test_six_hours_of_overtime_become_time_off_in_lieu_with_no_import(slack, claude):
    claude.will(
        call("draft_request", kind="overtime", start="2026-06-13", hours=6, as_leave=True),
        say("請確認下面的申請。"),
    )
    draft = slack.ask("E002", "我上週六加班 6 小時，想換補休").last
    assert "3.5" not in draft.text  # The month's hours are given once, with this request in them.
    assert "補休" in draft.text and not slack.dm("E001").messages
    slack.click("E002", draft, "request_confirm")
    asked = slack.dm("E001").last
    assert "陳志豪申請加班" in asked.text and "9.5 小時" in asked.text
    slack.click("E001", asked, "request_approve")
    assert "已核准" in slack.dm("E002").last.text and "2027" in slack.dm("E002").last.text

    claude.will(call("get_overtime_hours"), say("時數如下。"))
    assert "9.5 小時" in slack.ask("E002", "我這個月加班幾小時").last.text
    day_off = {"leave_type": "補休", "start": "2026-06-18", "end": "2026-06-18"}
    claude.will(call("request_leave", **day_off, hours=6), say("請確認下面的假單。"))
    slack.click("E002", slack.ask("E002", "週四請補休 6 小時").last, "leave_confirm")
    slack.click("E001", slack.dm("E001").last, "leave_approve")

    claude.will(call("get_leave_balance", leave_type="補休"), say("餘額如下。"))
    assert "0 小時" in slack.ask("E002", "補休還剩多少").last.text


def test_a_sentence_that_lacks_something_gives_the_form_with_its_dates(slack, claude):
    claude.will(call("draft_request", kind="overtime", start="2026-06-12"), say("Fill this in."))
    draft = slack.ask("E015", "I stayed late on Friday, can I claim it?").last
    assert "request_confirm" not in draft.buttons

    assert "a number from 0 to 24" in slack.fill("E015", draft, "request_edit", hours="a while")
    slack.confirm("E015", hours="1.5h")
    slack.confirm("E015")

    assert "12 Jun" in slack.dm("E014").last.text and "1.5 hours" in slack.dm("E014").last.text


def test_working_elsewhere_shows_on_the_home_tab_and_to_whoever_asks(slack, claude):
    claude.will(call("draft_request", kind="WFH", start="2026-06-15"), say("Here is a draft."))
    slack.click("E009", slack.ask("E009", "put me down for today").last, "request_confirm")
    slack.click("E008", slack.home("E008"), "request_approve")

    claude.will(call("where_is"), say("See below."))
    answer = slack.ask("E012", "is <@UE009> in today?").last

    assert "Tariq Osei is working elsewhere" in answer.text and "away" not in answer.text
    assert "Working elsewhere: Tariq Osei" in slack.home("E012").text


def test_hr_uploads_a_template_and_the_employee_gets_the_letter(slack):
    ours = word_templates.saved(word_templates.new("Our letter", "{{name}} works in {{Office}}."))
    slack.fill("E011", slack.upload("E011", "letter.docx", ours), "letter_template_use")
    assert "now the template" in slack.dm("E011").last.text

    slack.send(slack.clicking("E009", "request_write", "letter", {"type": "view"}))
    wait_for(lambda: slack.window("E009"))
    slack.confirm("E009")
    slack.confirm("E009")
    assert "Tariq Osei works in London." in slack.dm("E011").last.text and not slack.uploads
    slack.click("E011", slack.dm("E011").last, "request_approve")

    assert got_files(slack) == ["E009"]
    assert (
        docx.Document(io.BytesIO(slack.uploads[0])).paragraphs[1].text
        == "Tariq Osei works in London."
    )


def test_files_pass_both_ways_on_a_case_and_no_copy_is_kept(slack, sample, claude):
    raise_case(slack, "E009", "My payslip is wrong")
    slack.ask("E011", "Can I see it?", thread=slack.dm("E011").last.ts)

    drop(slack, "E009", "payslip.jpg", PHOTO, thread=slack.dm("E009").last.ts)
    assert got_files(slack) == ["E011"] and "📎 payslip.jpg" in slack.dm("E011").last.text
    drop(slack, "E011", "corrected.pdf", PDF, thread=slack.dm("E011").last.ts, text="Sorry!")

    assert got_files(slack) == ["E009", "E011"] and slack.uploads == [PHOTO, PDF]
    assert b"zq-p" not in sample.on_disk() and not claude.requests
    assert "/files/" not in str(sample.sql("SELECT * FROM case_replies"))


def test_a_file_that_is_too_big_or_gone_is_explained_to_its_sender(slack, monkeypatch):
    monkeypatch.setattr("bot.slack.outbox.EXPECTED_FILE_ATTEMPTS", 0)
    raise_case(slack, "E009", "My payslip is wrong")
    slack.click("E011", slack.dm("E011").last, "case_take")
    thread = slack.dm("E009").last.ts

    assert (
        "each up to 20 MB" in drop(slack, "E009", "a.mov", PHOTO, thread, size=21_000_000).last.text
    )
    slack.files["/files/gone"] = (404, b"", {})
    drop(slack, "E009", "b.jpg", PHOTO, thread, url_private_download=f"{slack.url}/files/gone")

    assert "could not pass on b.jpg" in slack.dm("E009").text
    assert "could not send you the file b.jpg" in slack.dm("E011").text and not slack.uploads


def test_a_file_with_nowhere_to_go_is_offered_to_hr_and_waits_for_send(slack, claude):
    draft = drop(slack, "E009", "note.jpg", PHOTO).last
    assert "did not open" in draft.text and not slack.uploads

    slack.click("E009", draft, "case_send")

    assert got_files(slack) == ["E004", "E011"] and not claude.requests


def test_a_file_under_leave_that_a_manager_decides_goes_only_to_hr(slack):
    slack.fill("E009", slack.home("E009"), "leave_request", start="2026-07-06")
    slack.confirm("E009")

    draft = drop(slack, "E009", "note.jpg", PHOTO, slack.dm("E009").last.ts, text="My zq note").last
    assert "Callum Reyes" in draft.text and not slack.uploads
    slack.click("E009", draft, "reply_send")

    assert got_files(slack) == ["E004", "E011"]
    assert "zq" not in slack.dm("E008").text and "note.jpg" not in slack.dm("E008").text


def test_long_sick_leave_asks_for_a_document_and_hr_sees_who_owes_one(slack, sample):
    sample.configure('decided_by = "nobody"\n', 'decided_by = "nobody"\ndocument_after_days = 3\n')
    for who in ("E009", "E013", "E012"):
        sample.request(who, "2026-06-10", "2026-06-12", leave_type="sick")
    for who in ("E009", "E013"):  # With Monday, it is four days in a row.
        sample.request(who, "2026-06-15", leave_type="sick")
        wait_for(lambda who=who: "HR needs: Document for sick leave" in slack.dm(who).text)
    asked = slack.dm("E009").last
    assert "15 Jun" in asked.text and "10" in asked.text and "request_cancel" not in asked.buttons
    assert "HR needs" in slack.home("E009").text and not slack.dm("E012").messages
    owing = slack.home("E011").text
    assert "Tariq Osei has been asked" in owing and "Dev Okafor has been asked" in owing
    assert "ocument" not in slack.home("E008").text + slack.dm("E008").text

    sample.act("E011", "request_reply", asked.buttons["request_reply"]["value"], reply="Any news?")
    assert "HR needs" in slack.home("E009").text
    slack.click("E009", drop(slack, "E009", "fit-note.jpg", PHOTO).last, "reply_send")
    assert got_files(slack) == ["E004", "E011"] and "Waiting for HR" in asked.text
    [hrs_copy] = [x for x in slack.dm("E011").messages if "Tariq Osei has been asked" in x.text]
    slack.click("E011", hrs_copy, "request_approve")
    assert "Done: Document for sick leave" in asked.text

    sql = "SELECT id FROM leave WHERE employee_id = 'E013' AND start = '2026-06-15'"
    sample.act("E011", "hr_cancel", sample.sql(sql)[0][0], reason="At work")
    wait_for(lambda: "Cancelled: Document" in slack.dm("E013").text)
    assert "has been asked" not in slack.home("E011").text
    assert len(sample.sql("SELECT * FROM requests")) == 2


def test_a_handbook_with_a_placeholder_in_it_can_still_be_imported(slack):
    handbook = word_templates.saved(word_templates.new("Email", "Begin with Dear {{name}}."))

    slack.click("E011", slack.upload("E011", "email.docx", handbook), "letter_template_import")

    assert "import_apply" in slack.dm("E011").last.buttons


def test_with_a_confidential_case_open_a_file_is_not_offered_to_all_of_hr(slack):
    raise_case(slack, "E009", "About someone in HR", confidential="yes")

    told = drop(slack, "E009", "screenshot.png", PHOTO).last
    assert "thread under" in told.text and not {"case_send", "reply_send"} & told.buttons.keys()

    [case] = [x for x in slack.dm("E009").messages if "About someone" in x.text]
    drop(slack, "E009", "screenshot.png", PHOTO, thread=case.ts)
    assert got_files(slack) == ["E004"]


def test_hr_hears_of_overtime_that_a_leaver_was_still_waiting_for(slack, sample):
    sample.ask_for("E009", "overtime", start="2026-06-10", hours="3")

    sample.load("employees", "employee_id,end_date\nE009,2026-06-12")

    wait_for(lambda: "Is it owed?" in slack.dm("E011").text)
    assert sample.export("requests")[0]["status"] == "cancelled"


def test_a_file_for_a_manager_waits_for_send(slack, claude):
    slack.fill("E009", slack.ask("E009", "how does WFH work?").last, "request_write")
    slack.confirm("E009")

    draft = drop(slack, "E009", "note.jpg", PHOTO, slack.dm("E009").last.ts).last
    assert "Imogen Harker" in draft.text and not slack.uploads

    slack.click("E009", draft, "reply_send")
    assert got_files(slack) == ["E008"]


def test_a_cited_answer_on_the_subject_offers_the_button(slack, claude):
    claude.will(
        say(
            "Overtime needs your manager's agreement first.",
            ("taipei.md", "Taipei office › Overtime"),
        )
    )

    assert "request_write" in slack.ask("E002", "May I stay on after six?").last.buttons
