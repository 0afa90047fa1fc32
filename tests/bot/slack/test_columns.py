"""HR says what a file's columns hold, or that they do not matter, before anything is applied."""

import json

HEADER = "ID,Type,From,To,Status,Salary,Cover,Charge"
LEAVE = f"{HEADER}\nE009,annual,2026-09-07,2026-09-11,approved,51000,Zebedee,4.5"
BOOKED = "SELECT count(*) FROM leave WHERE employee_id = 'E009' AND start = '2026-09-07'"


def last(slack):
    return slack.dm("E011").last


def say_what_they_hold(slack, message, **meanings):
    """By the labels that HR sees. Returns any mistake that the form shows."""
    form = slack.open("E011", message, "import_columns")
    blocks = {block["label"]["text"]: block for block in form.inputs}
    chosen = {}
    for heading, meaning in meanings.items():
        options = {x["text"]["text"]: x["value"] for x in blocks[heading]["element"]["options"]}
        chosen[blocks[heading]["block_id"]] = options[meaning]
    return slack.confirm("E011", **chosen)


def test_apply_comes_after_one_press_and_the_next_file_asks_nothing(slack, sample):
    asked = slack.upload("E011", "leave.csv", LEAVE)
    assert "Cover | Zebedee\nCharge | 4.5" in asked.text
    assert "Salary" not in asked.text and b"51000" not in sample.on_disk()
    assert "import_apply" not in asked.buttons

    upload_id = asked.buttons["import_dismiss"]["value"]
    slack.send(slack.clicking("E011", "import_apply", upload_id))
    assert last(slack).text.startswith("First say whether")
    slack.send(slack.clicking("E009", "import_dismiss", upload_id))
    assert "Only HR" in slack.dm("E009").last.text
    assert sample.sql(BOOKED) == [(0,)]

    slack.click("E011", asked, "import_dismiss")
    assert (asked.text, asked.buttons) == ("Cover, Charge → Does not matter", {})
    assert "Zebedee" not in str(sample.sql("SELECT * FROM uploads"))
    slack.click("E011", last(slack), "import_apply")

    assert sample.sql(BOOKED) == [(1,)]
    assert "import_apply" in slack.upload("E011", "next.csv", LEAVE.replace("-09-", "-10-")).buttons


def test_hr_gives_one_column_a_meaning_and_is_asked_about_the_rest(slack):
    asked = slack.upload("E011", "leave.csv", LEAVE)

    say_what_they_hold(slack, asked, Charge="Length of the leave")
    assert "Cover | Zebedee" in last(slack).text and "Charge" not in last(slack).text
    slack.click("E011", last(slack), "import_dismiss")

    assert "4.5 days" in last(slack).text


def test_a_column_that_was_read_wrongly_is_corrected_from_the_preview(slack):
    preview = slack.upload("E011", "a.csv", "ID,Type,Balance,As of\nE009,annual,3,2026-06-15")

    say_what_they_hold(slack, preview, Balance="Total entitlement")

    assert "Balance → total entitlement" in last(slack).text


def test_a_column_of_statuses_outweighs_an_earlier_all_approved(slack):
    file = "ID,Type,From,To,Ergebnis\nE009,annual,2026-09-07,2026-09-11,abgelehnt"
    slack.click("E011", slack.upload("E011", "leave.csv", file), "import_answer")

    say_what_they_hold(slack, last(slack), Ergebnis="Status")

    assert 'What does "abgelehnt" mean?' in last(slack).text


def test_two_columns_cannot_have_one_meaning(slack):
    asked = slack.upload("E011", "leave.csv", LEAVE)

    mistake = say_what_they_hold(slack, asked, Charge="End date")

    assert '"To" has this meaning too' in mistake
    assert last(slack) is asked


def test_a_staff_list_in_german_is_settled_in_one_form(slack, sample):
    staff = (
        "Personalnummer;Mitarbeiter;E-Mail;Standort;Eintritt;Vorgesetzter;Gehalt\n"
        "N1;Nia Neu;nia@example.com;London;15.01.2024;Imogen Harker;52.731"
    )
    slack.click("E011", slack.upload("E011", "Personal.csv", staff), "import_answer")

    say_what_they_hold(
        slack,
        last(slack),
        Personalnummer="Employee ID",
        Mitarbeiter="Name",
        Standort="Office",
        Eintritt="Hire date",
        Vorgesetzter="Manager",
        Gehalt="Does not matter",
    )
    slack.click("E011", last(slack), "import_apply")

    assert sample.sql("SELECT manager_id FROM employees WHERE employee_id = 'N1'") == [("E008",)]
    assert b"52.731" not in sample.on_disk()


def test_a_finished_request_that_was_refused_is_settled_in_slack(slack, sample, test_data):
    files = test_data / "failing-files" / "more"
    sample.load("employees", (files / "roster.csv").read_bytes())
    asked = slack.upload("E011", "a.csv", (files / "finished-but-refused.csv").read_bytes())

    while "import_apply" not in asked.buttons:
        action = "import_answer" if "import_answer" in asked.buttons else "import_dismiss"
        slack.click("E011", asked, action)
        asked = last(slack)
    slack.click("E011", asked, "import_apply")

    stored = sample.sql("SELECT start, status FROM leave WHERE employee_id = '104' ORDER BY 1")
    assert stored == [("2026-05-11", "approved"), ("2026-07-06", "declined")]


def test_a_file_of_eighty_columns_fits_and_any_of_them_can_be_given_a_meaning(slack):
    headings = [f"Spalte {n} mit einer recht langen Überschrift darüber" for n in range(77)]
    rows = [["ID", "Annual remaining", "As of", *headings]]
    rows += [
        [who, "3", "2026-06-15", *[f"{who} {'x' * 40}"] * 76, "2"]
        for who in ("E008", "E009", "E012")
    ]
    asked = slack.upload("E011", "wide.csv", "\n".join(map(",".join, rows)))
    assert "Spalte 76" in asked.text

    form = slack.open("E011", asked, "import_columns")
    assert len(json.dumps(form.sent)) < 100_000
    chosen = {"other": "79", "column_79": "remaining", "type_79": "sick"}
    slack.fill("E011", asked, "import_columns", **chosen)
    slack.click("E011", last(slack), "import_dismiss")

    assert "Sick leave left" in last(slack).text
