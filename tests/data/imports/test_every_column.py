"""No column is dropped without a word: each is read, plainly harmless, or shown."""

import csv
import io
import random
import re
from collections import Counter

import pytest
from openpyxl import Workbook

from data.imports.problems import Problems
from data.language.words import Refusal

AS_OF = {"as_of": "2026-02-16"}  # Before carried days expire.
LEAVE = "employee_id,leave_type,status,start,end"
WEEK = "ann,annual,approved,2026-07-13,2026-07-17"

# A column is its heading, its cell, and other cells that would mean something else.
ID = ("Employee ID", "ann", "pat")
TYPE = ("Leave type", "annual", "sick")
NEEDED = {
    "employees": [ID, ("Office", "new-york", "taipei")],
    "balances": [ID, TYPE, ("Remaining", "17", "9")],
    "leave": [
        *(ID, TYPE, ("Status", "approved", "pending")),
        *(("From", "2026-07-13", "2026-07-10"), ("To", "2026-07-17", "2026-07-20")),
    ],
    "overtime": [ID, ("Date", "2026-06-01", "2026-06-02"), ("Overtime hours", "2", "3")],
}
WHO = [
    ("Email", "ann@example.com", "pat@example.com"),
    ("Full name", "Ann Ash", "Pat Part"),
    ("First name", "Ann", "Pat"),
    ("Last name", "Ash", "Quill"),
]
KNOWN = {
    "employees": [
        ("Department", "Ops", "Legal"),
        ("Manager ID", "boss", "top"),
        ("Manager name", "Bo Boss", "Pat Part"),
        ("Hire date", "2020-01-06", "2024-02-05"),
        ("Rehire date", "2022-01-03", "2023-01-02"),
        ("End date", "2026-09-30", "2026-10-30"),
        ("Effective date", "2026-06-01", "2026-05-01"),
        ("Work days", "Mon Tue", "Wed"),
        ("Annual days", "25", "33"),
        ("Status", "active", "left", "puzzling"),
    ],
    "balances": [
        ("Total", "20", "21"),
        ("Taken", "3", "4"),
        ("Carried over", "2", "1"),
        ("Annual allowance", "20", "22"),
        ("Available", "17", "16"),
        ("Sick taken", "1", "2"),
        ("Balance (days)", "17", "15"),
        ("Unit", "days", "hours"),
        ("As of", "2026-02-02", "2026-02-03"),
        ("Expires", "2026-09-30", "2026-10-30"),
        ("Remaining 2025", "4", "5"),
        ("Leave year", "2026", "2025"),
    ],
    "leave": [
        ("Days", "4.5", "4"),
        ("Hours", "36", "4", "x"),
        ("Unit", "days", "hours"),
        ("Session", "all day", "am"),
        ("Half day start", "no", "yes"),
        ("Half day end", "no", "yes"),
        ("Start time", "09:00", "14:00"),
        ("End time", "18:00", "12:00"),
        ("Request ID", "R1", "R2"),
        ("Approval status", "approved", "declined"),
        ("銷假時數", "0", "8"),
    ],
    "overtime": [
        ("Status", "approved", "declined"),
        ("Approved hours", "1", "4"),
        ("Hours", "5", "6"),
        ("Unit", "hours", "days"),
    ],
}
UNKNOWN = [
    ("Ergebnis", "abgelehnt", "genehmigt"),
    ("Pay status", "half pay", "none"),
    ("Unpaid days", "1.5", "2"),
    ("Salary days", "3.5", "2"),
    ("Address changed", "maybe", "never"),
    ("%", "50", "75"),
    ("", "refused", "fine"),
    ("Extra", "one", "two"),
    ("Extra", "three", "four"),
]
HARMLESS = [("Salary", "51000"), ("Home address", "1 High Street"), ("手機", "0912345678")]


def outcome(company, kind, headings, cells):
    """What would be stored and said, or None if the file is refused."""
    file = io.StringIO()
    csv.writer(file).writerows([headings, cells])
    try:
        plan = company.preview(kind, file.getvalue(), **AS_OF)
    except (Problems, Refusal):
        return None
    return [list(write.rows) for write in plan.writes], list(map(str, plan.warnings))


def is_shown(warnings, headings, place, cell):
    heading = headings[place]
    if not re.search(r"\w", heading):
        heading = f"Column {place + 1}"
    elif Counter(headings)[heading] > 1:
        heading += f" ({headings[: place + 1].count(heading)})"
    example = cell.rpartition("@")[2]
    return any(f'"{heading}" is not read' in each and example in each for each in warnings)


def without_examples(result):
    return result and (result[0], [each for each in result[1] if "is not read" not in each])


@pytest.mark.parametrize("kind", NEEDED)
def test_a_column_that_is_not_shown_can_change_the_result(company, kind):
    chance, fates = random.Random(kind), Counter()
    for _ in range(40):
        more = chance.sample(WHO + KNOWN[kind], 3) + chance.sample(UNKNOWN + HARMLESS, 3)
        columns = chance.sample(NEEDED[kind] + more, len(NEEDED[kind] + more))
        headings, cells = [x[0] for x in columns], [x[1] for x in columns]
        if not (result := outcome(company, kind, headings, cells)):
            continue
        for place, column in enumerate(columns):
            if is_shown(result[1], headings, place, cells[place]):
                assert column not in HARMLESS
                fates["shown"] += 1
            elif column not in HARMLESS:
                others = ([*cells[:place], x, *cells[place + 1 :]] for x in column[2:])
                results = (without_examples(outcome(company, kind, headings, x)) for x in others)
                assert any(x != without_examples(result) for x in results), (column, headings)
                fates["read"] += 1
    assert min(fates["read"], fates["shown"]) > 30


def warned(company, content, name="file.csv", **choices):
    return "\n".join(map(str, company.preview("leave", content, name, **choices).warnings))


def test_a_column_with_nothing_in_it_is_not_shown_until_it_has_something(company):
    rows = [f"{WEEK},,"] + ["pat,annual,declined,2026-07-13,2026-07-17,-," for _ in range(300)]
    file = "\n".join([f"{LEAVE},Spare,", *rows])

    assert "not read" not in warned(company, file)
    assert '"Spare" is not read. For example: late.' in warned(
        company, f"{file}\nned{WEEK[3:]},late,"
    )


def test_a_repeated_or_missing_heading_can_be_given_a_meaning(company):
    file = "ID,Type,Date,Date,Status,\nann,annual,2026-07-13,2026-07-17,approved,4.5"

    preview = company.load(
        "leave", file, maps=("Date (1)=start", "Date (2)=end", "Column 6=amount")
    )

    assert company.balance("ann")["booked"] == 4.5
    assert "not read" not in preview


def test_a_second_status_that_is_about_the_employee_is_shown(company):
    file = (
        "ID,Type,From,To,Approval status,Status\nann,annual,2026-07-13,2026-07-17,approved,Active"
    )

    assert warned(company, file) == 'The column "Status" is not read. For example: Active.'


def test_leaving_out_a_column_keeps_the_rows_that_have_its_heading_as_a_word(company):
    company.load("leave", f"{LEAVE},Approved\n{WEEK},2026-06-01", maps=("Approved=ignore",))

    assert company.balance("ann")["booked"] == 5


def test_a_known_column_that_was_not_needed_is_still_read_when_it_is(company):
    header = f"{LEAVE},Duration,Unit"
    hinted = company.load("leave", f"{header}\n{WEEK},,hours")
    assert '--map "Unit=unneeded"' in hinted
    assert "not read" not in company.load(
        "leave", f"{header}\n{WEEK},,hours", maps=("Unit=unneeded",)
    )

    company.load("leave", f"{header}\n{WEEK},4,hours")

    assert company.balance("ann")["booked"] == 0.5


def test_a_column_that_was_not_needed_keeps_the_meaning_that_it_was_given(company):
    header = f"{LEAVE},Dauer,Einheit"
    company.load("leave", f"{header}\n{WEEK},5,days", maps=("Dauer=amount", "Einheit=unit"))
    assert '"Einheit" is not read' in warned(company, f"{header}\n{WEEK},,days")
    assert "is not read" not in company.load(
        "leave", f"{header}\n{WEEK},,days", maps=("Einheit=unneeded",)
    )

    company.load("leave", f"{header}\n{WEEK},4,hours")

    assert company.balance("ann")["booked"] == 0.5


@pytest.mark.parametrize(
    ("headings", "cells", "choices", "unread"),
    [
        ("Status,Outcome", "Submitted,Approved", {"maps": ("Outcome=status",)}, "Status"),
        ("Manager approval,Status", "Yes,Approved", {}, "Manager approval"),
        ("Decision,Status", ",Approved", {}, None),
        ("Manager approval,HR approval", "Bo Boss,Approved", {}, "Manager approval"),
        ("Manager approval", "Yes", {"sets": ("status=approved",)}, "Manager approval"),
        ("Decision", "Pending", {"sets": ("status=approved",)}, "Decision"),
        ("Status,Hours,Weeks", "Approved,40,1", {}, "Weeks"),
        ("Status,Days,Requested days", "Approved,5,5", {}, "Requested days"),
        ("Status,開始時段", "Approved,09:00", {}, "開始時段"),
        ("Status,Half day date", "Approved,No", {}, "Half day date"),
        ("Status,Given back", "Approved,No", {}, "Given back"),
    ],
)
def test_a_column_that_does_not_fit_its_heading_is_shown(company, headings, cells, choices, unread):
    file = f"ID,Type,From,To,{headings}\nann,annual,2026-07-13,2026-07-17,{cells}"

    preview = company.load("leave", file, **choices)

    assert re.findall('"([^"]+)" is not read', preview) == ([unread] if unread else [])
    assert company.balance("ann")["booked"] == 5


def test_overtime_may_name_its_approver_and_a_unit_that_is_none(company):
    file = "ID,Date,Hours,Manager approval,UOM\nmei,2026-06-02,2,Bo Boss,EA"

    assert company.load("overtime", file).count("is not read") == 2
    assert company.tool("mei", "get_overtime_hours")["hours"] == 2


@pytest.mark.parametrize(
    ("headings", "cells", "maps"),
    [
        ("Std Allowance,Taken", "28,8", ("Std Allowance=total",)),
        ("Std. Allowance,Taken", "28,8", ("Std. Allowance=total",)),
        ("Rest (Std.)", "160", ("Rest (Std.)=remaining",)),
        ("Entitlement (5.6 weeks),Taken", "28,8", ()),
        ("Holiday year,Remaining", "01/01/2026,20", ()),
        ("Year,Fiscal year,Remaining", "2026,2026,20", ()),
    ],
)
def test_a_heading_that_only_looks_like_a_unit_or_a_year(company, headings, cells, maps):
    company.load("balances", f"ID,Type,{headings}\nann,annual,{cells}", maps=maps, **AS_OF)

    assert company.balance("ann")["remaining"] == 20


def test_the_other_sheets_of_a_workbook_are_named(company):
    book, file = Workbook(), io.BytesIO()
    book.active.append(LEAVE.split(","))
    book.active.append(WEEK.split(","))
    book.create_sheet("Blank")
    book.create_sheet("Storno")["A90"] = "Antrag"
    book.save(file)

    said = warned(company, file.getvalue(), "a.xlsx")

    assert said == 'The sheet "Storno" is not read. For example: Antrag.'
    assert not warned(company, file.getvalue(), "a.xlsx", maps=("Sheet Storno=ignore",))


@pytest.mark.parametrize(
    ("heading", "cell", "shown"),
    [
        ("Gehalt", "52.000", "5•.•••"),
        ("Gehalt", "52000.50", "5••••.••"),
        ("Konto", "DE89 3704 0044", "DE•• •••• ••••"),
        ("Privat", "ann.ash@example.org", "•••@example.org"),
        ("Reason", "Chemotherapy", "people's own words, which I do not repeat"),
        ("Diagnosis", "Flu", "people's own words, which I do not repeat"),
        ("Absence cause", "depression", "people's own words, which I do not repeat"),
        ("Tax ID", "123-45-6789", "1••-••-••••"),
        ("Monthly", "£2025", "£••••"),
        ("Monthly", "950 EUR", "9•• EUR"),
        ("Storniert", "2026-06-01 09:30", "2026-06-01 09:30"),
        ("Storniert", "1 June 2026", "1 June 2026"),
        ("Comment", "Cancelled", "Cancelled"),
        ("Jahr", "2025", "2025"),
        ("Storniert", "01.06.2026", "01.06.2026"),
        ("Rest", "12.3750", "12.3750"),
    ],
)
def test_an_example_gives_away_no_salary_account_or_illness(company, heading, cell, shown):
    assert warned(company, f"{LEAVE},{heading}\n{WEEK},{cell}").endswith(f"example: {shown}.")


@pytest.mark.parametrize(
    ("note", "is_named"), [("Family trip", False), ("half day", True), ("cancelled", True)]
)
def test_notes_that_were_said_not_to_matter_are_named_when_they_seem_to(company, note, is_named):
    said = warned(company, f"{LEAVE},Comments\n{WEEK},{note}", maps=("Comments=ignore",))

    assert (note in said) == is_named


def test_a_note_in_a_staff_list_is_shown_in_its_own_words(company):
    preview = company.preview("employees", "employee_id,office,Notes\nann,london,Left 29 May")

    assert "Left 29 May" in " ".join(map(str, preview.warnings))
