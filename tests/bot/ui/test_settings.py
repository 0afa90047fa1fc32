"""HR's settings, through their forms, previews, Save and Undo."""

import json
from unittest.mock import Mock

import pytest

from bot.ui import actions
from bot.ui.cards import Subject, card_id
from bot.ui.drawing import draw
from bot.ui.forms import FieldRefusal
from data import people
from data.exports import tables
from data.home import editing
from data.language.words import Refusal, in_each_language, say
from data.settings import changes
from tests.support.company import told, words_of
from tests.support.people import sheets, slowly

BERLIN = {"name": "Berlin", "country": "Germany", "help_line": "0800 111 0 111", "days": "30"}


def slow_click(company, action_id, value="-", who="hr", fields=None):
    return slowly(company, who, action_id, value, **fields or {})


def opened(company, action_id, value="-"):
    with company.home.read() as records:
        return actions.form_for(action_id, actions.Click(records, people.get(records, "hr"), value))


def preview(company, action_id, value="-", /, **fields):
    """Submit a form as it opens but for these fields. Gives the preview's ID."""
    form = opened(company, action_id, value)
    assert fields.keys() <= {field.name for field in form.fields}
    entered = {field.name: field.initial for field in form.shown(fields)} | fields
    company.act_quickly("hr", action_id, form.value, **entered)
    return slow_click(company, action_id, form.value, fields=entered).notices[0].subjects[0].id


def save(company, change_id, who="hr"):
    return slow_click(company, "settings_save", change_id, who)


def change(company, action_id, value="-", /, **fields):
    change_id = preview(company, action_id, value, **fields)
    save(company, change_id)
    assert "settings_undo" in company.card("hr", change_id, "settings")[1]
    return change_id


def file(company):
    return editing.read(company.path / "company.toml")


def said(done):
    return " ".join(say(notice.text, "en") for notice in done.notices if notice.text)


def audited(company):
    return company.sql("SELECT actor, action FROM audit WHERE action LIKE 'settings%'")


def test_berlin_and_a_volunteer_day_can_be_added_and_used(company):
    before = file(company)
    berlin = preview(company, "settings_office_add", **BERLIN)
    text, _ = company.card("hr", berlin, "settings")
    assert "Europe/Berlin" in text and "in 2026\n10 days\nBerlin, Germany" in text
    assert file(company) == before

    assert told(save(company, berlin)) == ["hr2"]
    change(company, "settings_type_add", name="Volunteer day", name_zh="志工假", days="1")
    company.load(
        "employees",
        "employee_id,name,email,office,hire_date,manager_id\nuli,Uli,uli@example.com,Berlin,2020-01-06,boss\n",
    )

    assert company.tool("uli", "get_leave_entitlement")["days"] == 30
    company.take("uli", "2026-07-01", leave_type="志工假")
    with pytest.raises(Refusal):
        company.request("uli", "2026-07-02", leave_type="Volunteer day")
    lines = iter(file(company).splitlines())
    assert all(line in lines for line in before.splitlines())  # Every comment, in its order.
    assert audited(company) == [("hr", "settings_saved")] * 2


def test_a_preview_names_the_leave_and_balances_and_undo_brings_them_back(company):
    company.configure('"hr_system"\n', '"hrbot"\n')
    before = file(company)
    leave = company.take("ann", "2026-07-06", "2026-07-10")

    week = preview(company, "settings_office", "london", work_days="週一至週四", since="")
    text, buttons = company.card("hr", week, "settings")
    assert "Working days: Mon–Fri → Mon–Thu" in text
    assert "Ann Ash · Cost of Mon 6 – Fri 10 Jul · 5 days → 4 days" in text
    assert "Ann Ash · Annual leave left · 23 days → 18.4 days" in text
    assert "Pat Part" not in text  # Pat has a week of their own.
    assert "People it applies to\n6\nBalances that change\n5\nRequests that change\n1\n" in text
    assert buttons["settings_save"] == "Save and change 5 balances"

    save(company, week)
    company.chores()
    assert company.leave(leave).cost == 4
    assert company.card("hr2", week, "settings")[0].splitlines() == [
        "✅ London office · Saved by Hana Ray",
        "Working days: Mon–Fri → Mon–Thu",
    ]
    assert company.sql("SELECT effects FROM settings_changes") == [(None,)]
    company.act("hr2", "settings_undo", week)
    company.chores()
    assert (company.leave(leave).cost, file(company)) == (5, before)
    assert audited(company) == [("hr", "settings_saved"), ("hr2", "settings_undone")]


def test_carry_over_shows_in_the_next_leave_year(company):
    company.configure('"hr_system"\n', '"hrbot"\n')
    carry = preview(
        company, "settings_carry_over", "new-york", carry_over_days="All", pay_unused="yes"
    )
    assert (
        "Ned York · Annual leave left on Fri 1 Jan 2027 · 20 days → 30 days"
        in company.card("hr", carry, "settings")[0]
    )
    save(company, carry)
    change(
        company,
        "settings_accrual",
        "new-york",
        every="two_weeks",
        first_day="2026-01-05",
        cap="22.5",
    )
    change(
        company,
        "settings_annual_leave",
        "new-york",
        rule="service",
        steps="60: 25\n0：20 days",
        leave_year="other",
        first_day="2026-04-06",
    )

    office = company.home.company.office("new-york")
    rule = office.annual_leave
    assert (rule.carry_over_days, rule.pay_unused, rule.accrual.cap) == ("all", True, 22.5)
    assert (rule.steps, office.leave_year, rule.source) == (((0, 20), (60, 25)), "04-06", "")


def test_leaving_the_uk_rule_keeps_part_timers_pro_rata(company):
    change(company, "settings_annual_leave", "london", rule="fixed", days="30")
    assert company.tool("pat", "get_leave_entitlement")["days"] == 18


def test_a_tick_says_who_may_ask_whether_someone_is_away(company):
    for ticked, visible_to in (("no", "team"), ("yes", "company")):
        change(company, "settings_company", away_visible=ticked)
        assert company.home.company.data.away_visible_to == visible_to


def test_nobody_elses_edit_is_overwritten(company):
    form = opened(company, "settings_carry_over", "london")
    mine = preview(company, "settings_carry_over", "london", carry_over_days="7")
    other = preview(company, "settings_company", name="Acme")
    company.configure("carry_over_days = 5 ", "carry_over_days = 9 ")
    edited = file(company)

    with pytest.raises(Refusal, match="while the form was open"):
        company.act("hr", "settings_carry_over", form.value, carry_over_days="5", pay_unused="yes")
    assert "same setting has been changed" in said(save(company, mine))
    again = save(company, other).notices[-1].subjects[0].id
    assert file(company) == edited
    save(company, again)
    assert file(company) == edited.replace("Example Company", "Acme")

    company.configure("[hr]", "# A note.\n[hr]")
    with pytest.raises(Refusal, match="edited since"):
        company.act("hr", "settings_undo", again)
    company.configure("[hr]", "[hr")
    with pytest.raises(Refusal, match="has a mistake"):
        opened(company, "settings_company")


def test_a_crash_between_the_file_and_the_database_loses_nothing(company):
    before = file(company)
    change_id = preview(company, "settings_company", name="Acme")

    def crash_after(step):
        with pytest.raises(SystemExit), company.home.write() as records:
            step(records, people.get(records, "hr"), change_id)
            raise SystemExit

    crash_after(changes.save)
    assert "Acme" in file(company) and not audited(company)
    company.later = 3 * 86_400
    save(company, change_id)
    crash_after(changes.undo)
    company.act("hr", "settings_undo", change_id)
    assert file(company) == before
    assert audited(company) == [("hr", "settings_saved"), ("hr", "settings_undone")]


def test_only_hr_saves_and_only_an_open_preview(company, monkeypatch):
    before = file(company)
    first, second, third = (preview(company, "settings_company", name=name) for name in "ABC")
    assert said(save(company, first, "boss")) == "Only HR can do that."
    assert company.card("boss", first, "settings")[1] == {}
    company.act("hr", "settings_discard", first)
    assert "closed" in said(save(company, first))
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError("No space left on device")))
    assert "could not write" in said(save(company, second))
    company.later = 25 * 3600
    assert "closed" in said(save(company, third))
    assert file(company) == before and not audited(company)


@pytest.mark.parametrize(
    ("field", "wrong"),
    [
        ("name", "NYC"),
        ("name", "!!!"),
        ("country", "Narnia"),
        ("region", "Kent"),
        ("time_zone", "../etc"),
        ("work_days", "sometimes"),
        ("hours_a_day", "25"),
        ("days", "-1"),
        ("days", "30 hours"),
        ("days", ""),
        ("carry_over_days", "some"),
    ],
)
def test_a_mistake_is_shown_at_its_field(company, field, wrong):
    with pytest.raises(FieldRefusal) as refused:
        preview(company, "settings_office_add", **BERLIN | {field: wrong})
    assert refused.value.field_name == field


def test_what_is_in_use_cannot_be_removed_even_by_undo(company):
    assert "people work there" in said(slow_click(company, "settings_office_remove", "taipei"))
    assert "comes out of" in said(slow_click(company, "settings_type_remove", "taipei\tpersonal"))
    added = change(company, "settings_type_add", "london", name='Study "day" [x]')
    leave = company.take("ann", "2026-07-01", leave_type="study day x")
    with pytest.raises(Refusal, match="Ann Ash has it booked"):
        company.act("hr", "settings_undo", added)
    company.act("ann", "leave_cancel", leave)
    company.act("hr", "settings_undo", added)


def test_a_shared_type_changes_for_one_office_or_for_all(company):
    def sick_days():
        return [office.leave_types["sick"].days for office in company.home.company.offices.values()]

    change(company, "settings_type", "london\tsick", days="10")
    assert sick_days() == [30, 10, 7]
    everywhere = preview(company, "settings_type", "london\tsick", office="*", days="12")
    assert "Taipei" in company.card("hr", everywhere, "settings")[0]
    save(company, everywhere)
    assert sick_days() == [12, 12, 12]


def test_roles_change_and_those_concerned_are_told(company):
    with company.home.write() as records:
        records.run("UPDATE employees SET slack_user_id = 'U' || upper(employee_id)")
    waiting = company.request("top", "2026-07-01", leave_type="unpaid")
    swap = preview(company, "settings_hr", add="UANN", remove="hr2", channel="C123")
    assert "Hana Ray, Hugo Reed → Hana Ray, Ann Ash" in company.card("hr", swap, "settings")[0]
    assert told(save(company, swap)) == ["ann", "hr2"]
    company.act("ann", "leave_approve", waiting)

    contacts = preview(company, "settings_contacts", contact="UNED", contact_taipei="UMEI")
    assert told(save(company, contacts)) == ["ann", "mei", "ned"]
    change(company, "settings_hr", remove="ann")
    with pytest.raises(Refusal, match="take you out of HR"):
        preview(company, "settings_hr", remove="hr")
    with pytest.raises(FieldRefusal, match="in the staff list"):
        preview(company, "settings_hr", add="UNOBODY")


def test_holidays_and_days_off_recount_leave_and_can_be_undone(company):
    leave = company.take("ann", "2026-08-27", "2026-08-31", leave_type="unpaid")
    change(company, "settings_holidays", "london", work_on="2026-08-31")
    company.chores()
    assert company.leave(leave).cost == 3
    change(
        company, "settings_holidays", "london", restore="2026-08-31", day="2026-08-28", name="Fair"
    )
    company.chores()
    assert company.leave(leave).cost == 1

    company.act("hr", "hr_day_off", office="london", day="2026-08-27", name="Flood")
    assert "hr_day_off_undo" in company.card("hr", card_id("2026-08-27 london"), "day_off")[1]
    company.act("hr", "hr_day_off_undo", "2026-08-27 london")
    assert company.leave(leave).cost == 1


def test_every_form_left_as_it_opens_changes_nothing_and_names_its_office(company):
    names = ("company", "texts", "hr", "contacts", "offices_keep")
    pages = [(f"settings_{name}", "-", None) for name in names]
    for key, office in company.home.company.offices.items():
        names = ("office", "holidays", "annual_leave", "carry_over", "accrual")
        pages += [(f"settings_{name}", key, office) for name in names]
        pages += [("settings_type", f"{key}\t{kind}", office) for kind in office.leave_types]
    for action_id, value, office in pages:
        form = opened(company, action_id, value)
        for language in ("en", "zh-TW"):
            title = say(form.title, language)
            assert len(title) <= 24 and (not office or office.names[language] in title)
        released = {field.name: field.initial for field in form.fields}
        for hidden_too in ({}, released):
            with pytest.raises(Refusal, match="set already"):
                preview(company, action_id, value, **hidden_too)


def test_values_written_by_hand_survive_a_form_that_is_left_as_it_opens(company):
    accrual = 'accrual = { every = "half_month", from = 2026-01-05, cap = 20.12345 }'
    company.configure('source = "Company policy"', f'source = "Two  spaces"\n{accrual}')
    for action_id in ("settings_annual_leave", "settings_accrual"):
        with pytest.raises(Refusal, match="set already"):
            preview(company, action_id, "new-york")


def test_a_title_with_no_room_keeps_the_office_and_the_first_line_has_both(company):
    form = opened(company, "settings_type", "london\tparental_bereavement")
    assert str(form.title) == "London"
    assert words_of(form.intro[0]) == "Parental bereavement leave in London"


@pytest.mark.parametrize(
    ("rule", "keys"),
    [
        ("fixed", ["days", "pro_rata", "includes_holidays"]),
        ("service", ["steps", "pro_rata", "includes_holidays"]),
        ("taiwan", ["steps", "pro_rata", "includes_holidays"]),
        ("uk", ["weeks", "most_days", "includes_holidays"]),
        ("unlimited", []),
    ],
)
def test_only_the_keys_of_the_chosen_rule_are_shown(company, rule, keys):
    shown = opened(company, "settings_annual_leave", "london").shown({"rule": rule})
    assert [field.name for field in shown] == ["rule", *keys, "leave_year", "source", "applies"]


@pytest.mark.parametrize(
    ("action_id", "choice", "needs"),
    [
        ("settings_annual_leave", {"rule": "fixed"}, "Days a year"),
        ("settings_annual_leave", {"rule": "service"}, "Days by length of service"),
        ("settings_annual_leave", {"leave_year": "other"}, "First day of the leave year"),
        ("settings_accrual", {"every": "two_weeks"}, "The first day of any one period"),
    ],
)
def test_a_form_sent_before_its_field_appeared_says_so_at_the_choice(
    company, action_id, choice, needs
):
    with pytest.raises(FieldRefusal, match=f'This choice needs "{needs}"') as refused:
        company.act_quickly("hr", action_id, "london", **choice)
    assert refused.value.field_name in choice


def test_a_hidden_value_stays_and_is_named_when_it_counts_again(company):
    change(company, "settings_annual_leave", "new-york", rule="unlimited")

    back = slow_click(company, "settings_annual_leave", "new-york", fields={"rule": "fixed"})

    text, _ = company.card("hr", back.notices[0].subjects[0].id, "settings")
    assert "Days a year: 15\nPro rata for part-timers, joiners and leavers: Yes" in text


def test_a_field_that_is_now_hidden_is_still_read_if_it_is_sent(company):
    both = preview(company, "settings_company", hr_system="no", stale_after_days="20")
    assert "out of date: 14 → 20" in company.card("hr", both, "settings")[0]
    change(company, "settings_annual_leave", "new-york", rule="uk", days="", first_day="")
    assert company.home.company.office("new-york").annual_leave.days is None
    with pytest.raises(FieldRefusal, match="counts only with"):
        preview(company, "settings_annual_leave", "london", days="30")
    with pytest.raises(FieldRefusal, match="choose one"):
        preview(company, "settings_company", hr_system="maybe")


def test_a_rule_is_chosen_previewed_and_saved_in_one_window(slack, sample):
    slack.click("E011", slack.home("E011"), "settings_offices")
    slack.fill(
        "E011",
        slack.window("E011"),
        "settings_annual_leave",
        rule="fixed",
        days="40",
        pro_rata="yes",
    )
    assert "Days a year: not set → 40" in slack.window("E011").text

    slack.click("E011", slack.window("E011"), "settings_save")

    assert "Saved by" in slack.window("E011").text
    rule = sample.home.company.office("taipei").annual_leave
    assert (rule.days, rule.pro_rata) == (40, True)


def test_a_preview_that_an_earlier_release_stored_is_drawn_and_saved(company):
    change_id = preview(company, "settings_company", name="Acme")
    summary = [in_each_language("Company"), in_each_language("Company name: Example → Acme")]
    effects = [in_each_language("• Ann Ash, Annual leave: 23 days → 18 days")]
    with company.home.write() as records:
        row = {"summary": json.dumps(summary), "effects": json.dumps(effects)}
        records.update("settings_changes", change_id, row)

    assert company.card("hr", change_id, "settings")[0].splitlines() == [
        "📝 Company · Not saved yet",
        "Company name: Example → Acme",
        "• Ann Ash, Annual leave: 23 days → 18 days",
    ]
    save(company, change_id)
    assert company.home.company.name == "Acme"


def test_a_long_preview_comes_with_a_workbook_in_columns(company):
    company.configure('"hr_system"\n', '"hrbot"\n')
    rows = [f"x{n},Person {n},x{n}@example.com,new-york,2020-01-06" for n in range(12)]
    company.load("employees", "\n".join(["employee_id,name,email,office,hire_date", *rows]))

    [shown] = slowly(company, "hr", "settings_annual_leave", "new-york", days="17.5").notices

    assert "Showing 12 of 13." in company.card("hr", shown.subjects[0].id, "settings")[0]
    found = sheets(shown.file)["What would change"]
    assert len(found) == 13
    assert {
        "Employee ID": "ned",
        "Person": "Ned York",
        "Change": "Annual leave left",
        "From": "15 days",
        "To": "17.5 days",
        "Difference (days)": 2.5,
    } in found


def test_a_removal_waits_for_a_button_that_names_it(company):
    before = file(company)
    [shown] = slowly(company, "hr", "settings_type_remove", "london\tjury").notices

    _, buttons = company.card("hr", shown.subjects[0].id, "settings")

    assert (buttons["settings_save"], file(company)) == ("Remove this type", before)


@pytest.mark.parametrize(
    ("kind", "key", "language", "words"),
    [
        ("office", "london", "en", "28 days a year plus public holidays\n5.6 weeks, up to 28 days"),
        ("office", "london", "en", "Carry-over\n5 days\nUse within 3 months"),
        ("office", "london", "zh-TW", "英國（英格蘭）"),
        ("office", "taipei", "zh-TW", "每年 3 至 30 天"),
        ("office", "taipei", "zh-TW", "週一至週五\n每日 8 小時"),
        ("leave_type", "new-york\tprenatal", "en", "20 hours\nIn any 52 weeks"),
        ("leave_type", "taipei\tfamily_care", "en", "It also uses up: Personal leave"),
    ],
)
def test_a_card_gives_the_figures_to_check(company, kind, key, language, words):
    with company.home.read() as records:
        card = draw(records, Subject(kind, card_id(key)), people.get(records, "hr"))
    assert words in words_of(card, language)


def test_a_nation_of_the_uk_can_be_written_in_chinese(company):
    change(company, "settings_office", "london", region="蘇格蘭")
    assert company.home.company.office("london").holidays.subdivision == "SCT"


def test_london_and_new_york_have_their_usual_types(company):
    company.take("ann", "2026-09-01", "2027-08-30", leave_type="maternity", approver="hr")
    company.take("ned", "2026-09-01", "2026-09-04", leave_type="FMLA", approver="hr")
    for office in company.home.company.offices.values():
        for key in office.leave_types.keys() - company.home.company.leave_types.keys():
            assert office.leave_types[key].source


def test_changing_a_help_line_keeps_its_other_languages(company):
    company.configure('zh-TW = "Samaritans', 'de = "Telefonseelsorge", zh-TW = "Samaritans')

    change(company, "settings_office", "london", help_line="Call 111")

    lines = company.home.company.office("london").help_line
    assert (lines["en"], lines["de"]) == ("Call 111", "Telefonseelsorge")


def earned(company, who, *years):
    with company.home.read() as records:
        person = [people.get(records, who)]
        return [tables.year_end(records, person, year=year).rows[0]["earned"] for year in years]


@pytest.mark.parametrize(
    ("applies", "given", "says"),
    [
        ("this", [15, 20, 20], "From Fri 1 Jan 2027. Earlier leave years stay as they were."),
        ("next", [15, 15, 20], "Annual leave left on Sat 1 Jan 2028 · 20 days → 25 days"),
        ("always", [20, 20, 20], "A correction also changes leave years that have ended."),
    ],
)
def test_a_new_rule_has_a_start(company, applies, given, says):
    company.configure('"hr_system"\n', '"hrbot"\n')
    company.on("2027-03-01")
    before = file(company)

    new_rule = preview(company, "settings_annual_leave", "new-york", days="20", applies=applies)

    assert says in company.card("hr", new_rule, "settings")[0]
    save(company, new_rule)
    assert earned(company, "ned", 2026, 2027, 2028) == given
    assert ("\n[[offices.new-york.earlier]]" in file(company)) == (applies != "always")
    lines = iter(file(company).splitlines())
    assert all(line in lines for line in before.splitlines() if line != "days = 15")


def test_changes_from_different_years_keep_to_their_own(company):
    company.configure('"hr_system"\n', '"hrbot"\n')
    company.on("2027-03-01")
    change(company, "settings_annual_leave", "new-york", days="20", applies="next")
    assert (
        "From Sat 1 Jan 2028: 20 days a year"
        in company.card("hr", card_id("new-york"), "office")[0]
    )

    change(company, "settings_carry_over", "new-york", carry_over_days="8", applies="this")
    change(company, "settings_annual_leave", "new-york", days="21", applies="always")

    assert earned(company, "ned", 2026, 2027, 2028) == [15, 15, 21]
    assert company.left("ned") == 20
    company.on("2028-01-01")
    assert company.left("ned") == 29


def test_where_years_start_on_hire_dates_each_person_changes_with_their_own(company):
    company.configure('"hr_system"\n', '"hrbot"\n')
    company.on("2027-06-01")  # Mei's year began on 1 March.

    change(company, "settings_annual_leave", "taipei", rule="fixed", days="20", applies="this")

    assert earned(company, "mei", 2027, 2028) == [15, 20]
    assert "# " + "-" * 88 + " London\n\n[offices.london]" in file(company)


@pytest.mark.parametrize("applies", ["this", "next", "always"])
def test_switching_accrual_on_in_july_does_not_give_the_year_twice(company, applies):
    company.load(
        "balances", "employee_id,leave_type,total,used\nned,annual,15,4", as_of="2026-06-01"
    )
    company.on("2026-07-01")

    change(company, "settings_accrual", "new-york", every="month", applies=applies)

    company.on("2026-08-01")
    company.load(
        "balances", "employee_id,leave_type,total,used\nned,annual,15,4", as_of="2026-08-01"
    )
    company.on("2026-12-31")
    assert company.left("ned") == 11
    company.on("2027-01-31")
    assert company.left("ned") == 6.25


def test_an_offices_new_week_starts_on_its_day(company):
    company.configure('"hr_system"\n', '"hrbot"\n')
    june, july = company.take("ann", "2026-06-26"), company.take("ann", "2026-07-03")

    change(company, "settings_office", "london", work_days="Mon-Thu", since="2026-07-01")
    company.chores()

    assert [company.leave(each).holds_days for each in (june, july)] == [True, False]
    assert earned(company, "ann", 2026, 2027) == [25.2, 22.4]


def test_another_change_this_year_leaves_next_years_days_for_next_year(company):
    company.configure('"hr_system"\n', '"hrbot"\n')
    change(company, "settings_annual_leave", "new-york", days="20", applies="next")

    change(company, "settings_annual_leave", "new-york", pro_rata="no", applies="this")
    assert earned(company, "ned", 2026, 2027) == [15, 20]

    change(company, "settings_annual_leave", "new-york", applies="always")  # Only the date.
    assert earned(company, "ned", 2026, 2027) == [20, 20]
