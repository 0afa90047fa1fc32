"""Requests other than leave: who sees and decides them, and their three effects."""

import io
import json

import docx
import pytest

from bot.app import build
from bot.jobs.requests import close_leavers_requests
from bot.settings import Settings
from bot.ui import actions
from data import people
from data.language.words import Refusal
from data.privacy import every_table
from data.requests import drafting, letters, word_templates
from tests.bot.ui.test_settings import change, preview
from tests.support.company import told
from tests.support.people import sheets, slowly

SATURDAY = "2026-06-13"


def add_kind(company, lines):
    company.configure("[request_types.overtime]", f"{lines}\n\n[request_types.overtime]")


def expenses(company, decided_by="manager"):
    add_kind(
        company,
        f"""[request_types.expenses]
names = {{ en = "Expenses" }}
decided_by = "{decided_by}"
fields = [
    {{ names = {{ en = "What for" }} }},
    {{ names = {{ en = "Amount" }}, type = "number", optional = true }},
    {{ names = {{ en = "Paid on" }}, type = "date", optional = true }},
    {{ names = {{ en = "Card" }}, type = "choice", choices = ["Own", "Ours"], optional = true }},
]""",
    )
    return company.ask_for("ann", "expenses", field_whatfor="zq-taxi")


def card(company, who, request_id):
    return company.card(who, request_id, "request")


def overtime(company, day=SATURDAY, hours="6", as_leave="no", who="mei"):
    request_id = company.ask_for(who, "overtime", start=day, hours=hours, as_leave=as_leave)
    company.act("boss", "request_approve", request_id)
    return request_id


def hours_in_june(company):
    return company.tool("mei", "get_overtime_hours", month="2026-06")["hours"]


def lieu(company):
    return company.left("mei", "compensatory")


def payroll(hrbot, company, month):
    ran = hrbot("export", "payroll", "--month", month, "--format", "json", hrbot_home=company.path)
    return [(x["kind"], x["leave_type"], x["first_day"], x["hours"]) for x in json.loads(ran.out)]


# Who sees and decides


def test_a_request_stays_open_if_a_wrong_last_day_is_corrected_in_time(company):
    company.ask_for("ann", "letter")
    company.load("employees", "employee_id,end_date\nann,2026-06-12\n")
    [step] = close_leavers_requests(build(Settings(hrbot_provider="offline"), company.home))

    company.load("employees", "employee_id,end_date\nann,2027-06-12\n")
    with company.home.write() as records:
        step(records)

    assert company.sql("SELECT status FROM requests") == [("waiting",)]


@pytest.mark.parametrize(
    ("decided_by", "readers"),
    [("manager", {"ann", "boss", "hr"}), ("hr", {"ann", "hr"}), ("nobody", {"ann", "hr"})],
)
def test_fields_reach_only_their_author_the_decider_and_hr(company, decided_by, readers):
    request_id = expenses(company, decided_by)

    shown = {x: card(company, x, request_id)[0] for x in ("ann", "pat", "boss", "top", "hr")}

    assert {who for who, text in shown.items() if "zq-taxi" in text} == readers
    assert {who for who, text in shown.items() if "xpenses" in text} == readers
    for outsider in shown.keys() - readers | {"ann"}:
        with pytest.raises(Refusal):
            company.act(outsider, "request_approve", request_id)
    for outsider in shown.keys() - readers:
        with pytest.raises(Refusal):
            company.act(outsider, "request_reply", request_id, reply="Hello")
        with pytest.raises(Refusal):
            company.act(outsider, "request_cancel", request_id)
    assert "zq-taxi" not in str(company.tool("ann", "list_my_requests"))
    assert "zq-taxi" not in str(company.export("audit"))


def test_a_draft_is_its_authors_alone_and_expires(company):
    draft = company.act("ann", "request_write", "letter").notices[0].subjects[0].id

    for other in ("boss", "hr"):
        assert "no longer with you" in card(company, other, draft)[0]
        with pytest.raises(Refusal, match="Only the person"):
            company.act(other, "request_confirm", draft)
    company.later += 25 * 3600
    with pytest.raises(Refusal, match="expired"):
        company.act("ann", "request_confirm", draft)


def test_a_new_manager_sees_no_fields_of_what_was_decided_before(company):
    request_id = expenses(company)
    company.act("boss", "request_reply", request_id, reply="zq-why?")
    company.act("boss", "request_approve", request_id)

    company.load("employees", "employee_id,manager_id\nann,ned\n")

    assert "zq-" not in card(company, "ned", request_id)[0]
    assert "zq-why" in card(company, "ann", request_id)[0]


def test_it_is_decided_once_and_the_reason_reaches_its_author(company):
    request_id = expenses(company)

    declined = company.act("boss", "request_decline_why", request_id, reason="No receipt")

    assert told(declined) == ["ann"] and "No receipt" in card(company, "ann", request_id)[0]
    with pytest.raises(Refusal, match="already been dealt with"):
        company.act("hr", "request_approve", request_id)


@pytest.mark.parametrize(
    ("entered", "why"),
    [
        ({"field_whatfor": " "}, "fill this in"),
        ({"field_whatfor": "x" * 501}, "under 500"),
        ({"field_amount": "ten"}, "only a number"),
        ({"field_card": "Theirs"}, "from the list"),
        ({"field_paidon": "soon"}, "date"),
        ({"field_whatfor": "I want to kill myself"}, None),
    ],
)
def test_a_bad_field_is_refused(company, entered, why):
    expenses(company)

    if why:
        with pytest.raises(Refusal, match=why):
            company.act("ann", "request_write", "expenses", **{"field_whatfor": "Taxi"} | entered)
    else:
        company.act("ann", "request_write", "expenses", **entered)

    assert company.sql("SELECT count(*) FROM requests") == [(1,)]


def test_a_kind_is_only_for_its_offices_and_a_waiting_request_outlasts_it(company):
    request_id = expenses(company)

    change(company, "settings_request", "expenses", office_london="no")
    assert "for your office" in company.result("ann", "draft_request", kind="expenses").text
    assert "fill in its form" in company.tool("mei", "draft_request", kind="Expenses")["status"]
    removal = slowly(company, "hr", "settings_request_remove", "expenses").notices[0].subjects[0]
    slowly(company, "hr", "settings_save", removal.id)

    company.act("boss", "request_approve", request_id)
    assert "Approved: Expenses" in card(company, "ann", request_id)[0]


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"name": "WFH"}, "already means"),
        ({"does": "letter", "type_1": "date", "label_1": "Date"}, "has that already"),
        (
            {"office_taipei": "no", "office_london": "no", "office_new-york": "no"},
            "at least one office",
        ),
        ({"type_1": "choice", "label_1": "Size", "choices_1": "Large"}, "from 2 to"),
        ({"type_1": "text", "label_1": "Size", "type_2": "date", "label_2": "size"}, "different"),
    ],
)
def test_a_mistake_in_a_new_kind_is_named(company, fields, why):
    with pytest.raises(Refusal, match=why):
        preview(company, "settings_request_add", **{"name": "Uniform"} | fields)


def test_saving_a_kind_as_it_is_changes_nothing(company):
    for key in ("overtime", "elsewhere", "letter"):
        with pytest.raises(Refusal, match="how it is set already"):
            preview(company, "settings_request", key)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("How does OVERTIME work?", ["overtime"]),
        ("can I work-from-home on Friday", ["elsewhere"]),
        ("我想申請WFH和在職證明", ["elsewhere", "letter"]),
        ("Is there a newsletter? A letter from my doctor?", []),
    ],
)
def test_a_message_names_a_kind_by_the_names_that_hr_gave_it(company, text, named):
    with company.home.read() as records:
        assert list(drafting.kinds_named_in(records, people.get(records, "ann"), text)) == named


def test_hr_exports_them_with_a_column_for_each_field_and_no_formula(company, hrbot):
    expenses(company)
    company.ask_for("mei", "letter", field_purpose="=1+1")
    company.act("pat", "request_write", "letter", field_purpose="zq-draft")

    [rows] = sheets(slowly(company, "hr", "requests_send").notices[0].file).values()
    ran = hrbot("export", "requests", hrbot_home=company.path)

    assert [(x["Employee name"], x["Status"], x["What for"], x["Purpose"]) for x in rows] == [
        ("Ann Ash", "Pending", "zq-taxi", None),
        ("林美", "Pending", None, "=1+1"),
    ]
    assert "field: What for" in ran.out and ",=1+1" not in ran.out and "zq-draft" not in ran.out


def test_forgetting_someone_erases_what_they_typed_and_keeps_their_hours(company):
    overtime(company, as_leave="yes")
    letter = company.ask_for("mei", "letter", field_purpose="zq-visa")
    company.act("hr", "request_reply", letter, reply="zq-which country?")

    with company.home.write() as records:
        mei = people.get(records, "mei")
        assert "zq-visa" in str(every_table.own_copy(records, mei))
        assert "zq-which" in str(every_table.own_copy(records, mei))
        every_table.forget(records, mei)
        assert "zq-" not in str(every_table.everything_on(records, mei))

    assert (hours_in_june(company), lieu(company)) == (6, 6)


# Overtime


def test_overtime_counts_once_it_is_approved_and_once_only(company):
    request_id = company.ask_for("mei", "overtime", start=SATURDAY, hours="6")
    assert hours_in_june(company) is None

    company.act("boss", "request_approve", request_id)
    assert hours_in_june(company) == 6
    company.load("overtime", "employee_id,date,hours\nmei,2026-06-01,2\nmei,2026-06-14,1\n")
    assert hours_in_june(company) == 9
    company.load("overtime", f"employee_id,date,hours\nmei,{SATURDAY},5.5\n")
    assert hours_in_june(company) == 8.5
    with pytest.raises(Refusal, match="already asked"):
        company.ask_for("mei", "overtime", start=SATURDAY, hours="1")


@pytest.mark.parametrize(
    ("day", "hours", "before", "warnings"),
    [
        ("2026-06-12", "4", 42, []),
        ("2026-06-12", "4.5", 0, ["12.5 hours of work in a day"]),
        (SATURDAY, "12", 0, []),
        (SATURDAY, "6", 41, ["1 hour over the monthly limit"]),
        ("2026-06-01", "2", 45, ["already have 45 hours"]),
    ],
)
def test_the_manager_is_warned_only_past_a_limit(company, day, hours, before, warnings):
    company.load("overtime", f"employee_id,date,hours\nmei,2026-06-01,{before}\n")

    text, buttons = card(
        company, "boss", company.ask_for("mei", "overtime", start=day, hours=hours)
    )

    assert text.count("⚠️") == len(warnings) and all(each in text for each in warnings)
    assert "request_approve" in buttons


def test_requests_that_pass_the_limit_only_together_are_warned_of(company):
    company.load("overtime", "employee_id,date,hours\nmei,2026-06-01,40\n")
    company.ask_for("mei", "overtime", start="2026-06-11", hours="4")

    second = company.ask_for("mei", "overtime", start="2026-06-12", hours="4")

    assert "that wait: That is 2 hours over" in card(company, "boss", second)[0]


def test_paid_overtime_is_in_the_payroll_file_by_day_and_is_corrected(company, hrbot):
    paid = overtime(company)
    overtime(company, "2026-06-12", "2")
    overtime(company, "2026-06-11", "3", as_leave="yes")
    assert payroll(hrbot, company, "2026-06") == [
        ("overtime", "overtime_pay", "2026-06-12", 2),
        ("overtime", "overtime_pay", SATURDAY, 6),
    ]

    company.act("hr", "request_cancel", paid)
    overtime(company, "2026-06-10", "6")
    ran = hrbot(
        *("export", "payroll", "--month", "2026-07", "--format", "json"),
        hrbot_home=company.path,
        hrbot_today="2026-07-31",
    )

    assert [(x["kind"], x["first_day"], x["hours"]) for x in json.loads(ran.out)] == [
        ("correction", "2026-06-10", 6),
        ("correction", SATURDAY, -6),
    ]


@pytest.mark.parametrize(
    "balances",
    [
        "employee_id,leave_type,remaining\nmei,annual,9\n",
        "employee_id,leave_type,remaining\nmei,annual,9\nmei,sick,30\nann,annual,3\n",
        "employee_id,Annual leave remaining,補休 remaining\nmei,9,\n",
    ],
)
def test_time_off_in_lieu_outlasts_an_import_that_does_not_list_it(company, balances):
    overtime(company, as_leave="yes")

    company.on("2026-07-01")
    company.load("balances", balances, as_of="2026-07-01")

    assert lieu(company) == 6


def test_time_off_in_lieu_adds_to_hrs_figure_and_is_paid_at_the_years_end(company, hrbot):
    company.snapshot("mei", "2", as_of="2026-06-15", leave_type="compensatory")
    request_id = overtime(company, as_leave="yes")

    assert lieu(company) == 8
    assert "Use it by Sun 28 Feb 2027" in card(company, "mei", request_id)[0]
    statement = company.result("mei", "get_leave_statement", leave_type="compensatory")
    assert "For overtime on" in statement.text and "Adjusted" not in statement.text
    assert ("payout", "compensatory_payout", "2027-02-28", 6) in payroll(hrbot, company, "2027-02")


def test_time_off_that_expires_before_it_is_approved_is_paid(company):
    company.on("2027-02-27")
    request_id = company.ask_for("mei", "overtime", start="2027-02-26", hours="2", as_leave="yes")
    company.on("2027-03-02")

    approved = company.act("boss", "request_approve", request_id)

    assert "will be paid" in str(approved.notices[0].text)
    assert "Overtime pay" in card(company, "mei", request_id)[0]
    with pytest.raises(Refusal, match="cannot be taken as time off"):
        company.ask_for("mei", "overtime", start="2027-02-25", hours="2", as_leave="yes")


@pytest.mark.parametrize("has_other_hours", [False, True])
def test_time_off_that_is_booked_cannot_be_taken_back(company, has_other_hours):
    if has_other_hours:
        overtime(company, "2026-06-12", "1", as_leave="yes")
    request_id = overtime(company, as_leave="yes")
    leave_id = company.take("mei", "2026-06-18", leave_type="compensatory", hours="4")

    with pytest.raises(Refusal, match="Cancel that leave first"):
        company.act("mei", "request_cancel", request_id)
    assert lieu(company) == 2 + has_other_hours

    company.act("mei", "leave_cancel", leave_id)
    assert told(company.act("mei", "request_cancel", request_id)) == ["boss"]
    assert hours_in_june(company) == (1 if has_other_hours else None)


@pytest.mark.parametrize(
    ("who", "arguments", "why"),
    [
        ("ann", {"start": SATURDAY, "hours": 2, "as_leave": True}, "cannot be taken as time off"),
        ("mei", {"start": SATURDAY, "hours": 0}, "more than 0"),
        ("mei", {"start": SATURDAY, "hours": 25}, "at most 24"),
        ("mei", {"start": "2026-06-12", "end": SATURDAY, "hours": 2}, "one day at a time"),
        ("mei", {"start": "2026-04-01", "hours": 2}, "30 days ago"),
        ("mei", {"start": "9999-12-31", "hours": 2}, "between 1950"),
    ],
)
def test_overtime_that_cannot_be_is_refused(company, who, arguments, why):
    result = company.result(who, "draft_request", kind="overtime", **arguments)

    assert result.is_refusal and why in result.text


@pytest.mark.parametrize("since", ["figures", "expiry"])
def test_time_off_that_has_been_settled_cannot_be_had_again(company, since):
    request_id = overtime(company, as_leave="yes")
    if since == "figures":
        company.snapshot("mei", "6", as_of="2026-06-15", leave_type="compensatory")
    else:
        company.on("2027-03-01")

    with pytest.raises(Refusal, match="been settled"):
        company.act("mei", "request_cancel", request_id)


def test_a_last_day_that_is_entered_late_pays_what_was_worked_and_no_more(company, hrbot):
    company.on("2026-06-22")
    overtime(company, "2026-06-16", "6", as_leave="yes")
    overtime(company, "2026-06-27", "5")

    company.load("employees", "employee_id,end_date\nmei,2026-06-18\n")

    rows = [row for row in payroll(hrbot, company, "2026-06") if row[1] != "annual_payout"]
    assert rows == [("payout", "compensatory_payout", "2026-06-18", 6)]


def test_time_off_that_was_taken_before_the_approval_is_charged_and_stays_so(company):
    first = company.ask_for("mei", "overtime", start=SATURDAY, hours="8", as_leave="yes")
    company.take("mei", "2026-06-16", leave_type="compensatory")
    company.on("2026-06-18")

    company.act("boss", "request_approve", first)
    overtime(company, "2026-06-17", "1", as_leave="yes")

    assert lieu(company) == 1
    with pytest.raises(Refusal, match="Cancel that leave first"):
        company.act("mei", "request_cancel", first)


def test_hr_is_told_to_enter_time_off_only_where_its_figures_have_that_type(company):
    def approve(day):
        request_id = company.ask_for("mei", "overtime", start=day, hours="2", as_leave="yes")
        return told(company.act("boss", "request_approve", request_id))

    assert approve("2026-06-11") == ["mei"]
    company.snapshot("mei", "2", as_of="2026-06-14", leave_type="compensatory")
    assert approve("2026-06-12") == ["hr", "hr2", "mei"] and lieu(company) == 4


def test_time_off_that_renews_with_the_year_says_when_it_ends(company):
    change(company, "settings_type_add", "london", name="Time off in lieu")

    request_id = overtime(company, as_leave="yes", who="ann")

    assert "Use it by Thu 31 Dec" in card(company, "ann", request_id)[0]


# Working elsewhere


def test_working_elsewhere_costs_no_leave_and_is_never_away(company):
    company.snapshot("ann", 10)
    request_id = company.ask_for("ann", "elsewhere", start="2026-06-15", end="2026-06-19")
    week = {"start": "2026-06-15", "end": "2026-06-21"}
    assert company.tool("pat", "who_is_out", **week) == {"away": []}

    company.act("boss", "request_approve", request_id)
    assert company.left("ann") == 10
    company.take("ann", "2026-06-17")

    out = company.tool("pat", "who_is_out", **week)
    assert [(x["start"], x["end"]) for x in out["away"]] == [("2026-06-17", "2026-06-17")]
    assert [(x["start"], x["end"]) for x in out["at_work_but_elsewhere"]] == [
        ("2026-06-15", "2026-06-16"),
        ("2026-06-18", "2026-06-19"),
    ]
    assert company.tool("ned", "who_is_out", **week) == {"away": []}


def test_past_its_yearly_days_hr_decides_and_the_manager_hears_only_the_dates(company):
    company.configure(
        'does = "elsewhere"',
        'does = "elsewhere"\ndays_a_year = 5\nfields = [{ names = { en = "Where" } }]',
    )

    def ask(start, end):
        request_id = company.ask_for("ann", "elsewhere", start=start, end=end, field_where="zq")
        return request_id, "request_approve" in card(company, "boss", request_id)[1]

    assert ask("2026-06-22", "2026-06-28")[1]
    assert ask("2027-01-04", "2027-01-05")[1]
    over, is_the_managers = ask("2026-06-29", "2026-06-29")
    assert not is_the_managers and "over the yearly limit" in card(company, "hr", over)[0]

    assert told(company.act("hr", "request_approve", over)) == ["boss", "ann"]
    text, buttons = card(company, "boss", over)
    assert "29 Jun" in text and "zq" not in text and not buttons


def test_its_author_cannot_take_back_days_already_spent_elsewhere(company):
    request_id = company.ask_for("ann", "elsewhere", start="2026-06-15", end="2026-06-19")
    company.act("boss", "request_approve", request_id)
    with pytest.raises(Refusal, match="already asked"):
        company.ask_for("ann", "elsewhere", start="2026-06-19")
    assert "request_cancel" in card(company, "ann", request_id)[1]

    company.on("2026-06-17")
    with pytest.raises(Refusal):
        company.act("ann", "request_cancel", request_id)
    assert told(company.act("boss", "request_cancel", request_id)) == ["ann"]

    assert company.tool("pat", "who_is_out", start="2026-06-15", end="2026-06-19") == {"away": []}


# A letter


def template(*paragraphs, header=""):
    """Each paragraph is a list of runs."""
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = header
    for runs in paragraphs[:-1]:
        paragraph = document.add_paragraph()
        for run in runs:
            paragraph.add_run(run)
    document.add_table(1, 1).cell(0, 0).text = "".join(paragraphs[-1])
    return document


def use(company, document, language="en"):
    with company.home.write() as records:
        found = letters.as_a_template("ours.docx", word_templates.saved(document))
        template_id = letters.keep_draft(records, found)
    company.act("hr", "letter_template_use", template_id, kind="letter", language=language)


def letter_for(company, who, **fields):
    approved = company.act("hr", "request_approve", company.ask_for(who, "letter", **fields))
    [notice] = approved.notices
    assert notice.to.employee_id == who
    return word_templates.lines(docx.Document(io.BytesIO(notice.file[1])))


def test_the_shipped_letter_is_in_the_language_that_they_choose(company):
    chinese = letter_for(company, "mei", language="zh-TW", field_purpose="申請簽證")
    english = letter_for(company, "mei", language="en")

    assert chinese[0] == "在職證明"
    assert {"姓名：林美", "到職日：2020年3月1日", "用途：申請簽證"} <= set(chinese)
    assert {"Employment letter", "Hire date: 1 March 2020", "15 June 2026"} <= set(english)
    assert "{" not in str(chinese + english) and "Purpose" not in str(english)


def test_a_template_is_filled_wherever_word_splits_it_and_text_stays_text(company):
    use(
        company,
        template(
            ["We employ {", "{ Employee ", "na", "me }} ({{employee_id}}) ", "since {{到職日}}."],
            ["{% print(7 * 7) %} For: ｛｛purpose｝｝"],
            header="{{Company name}}",
        ),
    )
    typed = "{{name}} <w:br/> & \\1 \x01"

    assert sorted(letter_for(company, "ann", field_purpose=typed)) == [
        "Example Company",
        "We employ Ann Ash (ann) since 6 January 2020.",
        "{% print(7 * 7) %} For: {{name}} <w:br/> & \\1  ",
    ]
    assert letter_for(company, "mei", language="zh-TW")[0] == "在職證明"


def test_hr_sees_the_letter_before_it_goes_and_its_author_does_not(company):
    request_id = company.ask_for("ann", "letter")

    assert "Example Company employs this person" in card(company, "hr", request_id)[0]
    assert "employs" not in card(company, "ann", request_id)[0]
    assert told(company.act("hr", "request_letter", request_id)) == ["hr"]
    with pytest.raises(Refusal):
        company.act("ann", "request_letter", request_id)


def test_whoever_decides_another_kind_of_request_gets_no_letter(company):
    request_id = expenses(company, decided_by="manager")

    with pytest.raises(Refusal, match="no longer works"):
        company.act("boss", "request_letter", request_id)


def test_no_letter_goes_out_with_a_placeholder_in_it(company):
    with pytest.raises(Refusal, match=r"cannot fill in the template's \{\{salary\}\}"):
        use(company, template(["{{name}} earns {{salary}}"]))
    use(company, template(["{{name}}, for {{Purpose}}"]))
    change(company, "settings_request", "letter", type_1="none")

    with pytest.raises(Refusal, match="cannot fill in"):
        letter_for(company, "ann")

    assert company.sql("SELECT status FROM requests") == [("waiting",)]


def test_a_template_with_a_comment_is_refused(company):
    document = template(["{{name}}"], ["Signed"])
    document.add_comment(document.paragraphs[0].runs, text="Pat earns more")

    with pytest.raises(Refusal, match="comments or tracked changes"):
        use(company, document)


def test_a_handbook_or_a_damaged_file_is_no_template():
    handbook = word_templates.saved(template(["Write {{your team}} in the subject."]))

    assert letters.as_a_template("handbook.docx", handbook) is None
    assert letters.as_a_template("broken.docx", handbook[:500]) is None


def test_only_hr_sets_up_requests(company):
    for action_id in ("letter_template_use", "settings_request_add", "requests_send"):
        with company.home.read() as records, pytest.raises(Refusal):
            actions.find(action_id).who(records, people.get(records, "boss"))
