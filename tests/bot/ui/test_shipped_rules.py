"""A home with the rules that an earlier release shipped, and the corrections that it is offered."""

from pathlib import Path

import pytest

from bot.ui import home_tab
from bot.ui.forms import FieldRefusal
from data import people
from data.home.company import read_company
from data.home.folder import default_settings
from data.language.words import Refusal
from tests.bot.ui.test_settings import BERLIN, change, file, opened, preview
from tests.data.leave.test_statutory import away, balance, closing, left

HOMES = Path(__file__).parents[2] / "data/home"
OFFICES = ["taipei", "london", "new-york"]
LEEDS = {"name": "Leeds", "country": "UK", "region": "England", "help_line": "116 123"}


def with_the_rules_of(company, release):
    text = (HOMES / release / "company.toml").read_text()
    ours = file(company)
    rules = "[leave_types.annual]"
    company.configure(ours[ours.index(rules) :], text[text.index(rules) :])
    company.configure('\nsystem_of_record = "hr_system"', '\nsystem_of_record = "hrbot"')
    return company


@pytest.fixture
def old(company):
    return with_the_rules_of(company, "second_format")


def offered(company):
    with company.home.read() as records:
        sections = home_tab.overview(records, people.get(records, "hr"))
    buttons = [button for _, cards in sections for card in cards for button in card.choices]
    return [button.value for button in buttons if button.action_id == "settings_correct"]


def types(company, office):
    return company.home.company.office(office).leave_types


def test_a_new_home_is_offered_nothing_whatever_hr_changes(company):
    change(company, "settings_type", "taipei\tmarriage", days="8", period="request", pay="")
    change(company, "settings_office_add", **LEEDS, days="25")

    assert offered(company) == []


@pytest.mark.parametrize("release", ["released", "second_format"])
@pytest.mark.parametrize("office", OFFICES)
def test_corrected_rules_are_those_of_a_new_home_and_can_be_undone(company, release, office):
    with_the_rules_of(company, release)
    before = file(company)
    assert offered(company) == OFFICES

    change_id = change(company, "settings_correct", office)

    shipped = read_company(default_settings()).office(office)
    their_own = {"private": True, "decided_by": "hr", "aliases": (), "source": ""}
    for key, kind in types(company, office).items():
        right = shipped.leave_types[key]
        assert kind.model_copy(update=their_own) == right.model_copy(update=their_own)
    assert shipped.leave_types.keys() - types(company, office).keys() <= {"compensatory"}
    assert office not in offered(company)
    company.act("hr", "settings_undo", change_id)
    assert (file(company), offered(company)) == (before, OFFICES)


def test_the_preview_says_each_change_in_words(old):
    text, _ = old.card("hr", preview(old, "settings_correct", "taipei"), "settings")

    assert "Marriage leave: 8 days (Each request) → 14 days (Each event, within 3 months)" in text
    assert "Beyond 3 days a year, it also uses up: Sick leave" in text
    assert "unless the employee chooses to defer them" in text
    assert "_" not in text


def test_what_hr_has_set_for_itself_stays(old):
    change(old, "settings_type", "taipei\tmarriage", days="20", source="Our handbook")
    change(old, "settings_type", "london\tcarers", days="10")
    change(old, "settings_carry_over", "taipei", carry_over_days="0")
    change(old, "settings_type_add", "london", name="Neonatal leave", days="70")
    for office in ("taipei", "london"):
        change(old, "settings_correct", office)

    marriage, carers = types(old, "taipei")["marriage"], types(old, "london")["carers"]
    assert (marriage.days, marriage.period, marriage.source) == (20, "event", "Our handbook")
    assert (carers.days, carers.weeks, carers.period) == (10, None, "rolling_year")
    assert not old.home.company.office("taipei").annual_leave.ask_to_defer
    assert "neonatal" not in types(old, "london")
    assert offered(old) == ["new-york"]


def test_a_copy_of_an_office_is_offered_the_same_unless_it_is_abroad(old):
    for office in (LEEDS, BERLIN):
        change(old, "settings_office_add", **office, like="london")

    assert offered(old) == [*OFFICES, "leeds"]


def test_hr_can_keep_its_rules_and_is_not_asked_again(old, hrbot):
    def warned():
        said = hrbot("doctor", hrbot_home=old.path).out
        return [key for key in OFFICES if f"Some in {key} are known to be wrong" in said]

    before = file(old)
    with pytest.raises(Refusal):
        old.act("ann", "settings_keep_ours", "london")
    old.act("hr", "settings_keep_ours", "london")

    assert file(old) == before
    assert offered(old) == warned() == ["taipei", "new-york"]


def test_years_that_had_ended_stay_as_they_were(old):
    away(old, "ann", "maternity", "2026-07-01", "2026-12-31")
    old.on("2027-04-01")
    was = [closing(old, who, year) for who, year in (("ann", 2026), ("mei", 2027), ("ned", 2026))]
    for office in OFFICES:
        change(old, "settings_correct", office)

    assert [closing(old, *each) for each in (("ann", 2026), ("mei", 2027), ("ned", 2026))] == was
    assert closing(old, "mei", 2028)[0] == 0
    assert left(old, "ned", "sick") == 7


def test_from_an_earlier_date_it_gives_back_what_maternity_leave_cost(old):
    away(old, "ann", "maternity", "2026-07-01", "2026-12-31")
    old.on("2027-04-01")
    assert left(old, "ann") == 28

    change(old, "settings_correct", "london", start="2026-01-01")

    assert left(old, "ann") == 56


def test_from_a_later_date_the_old_rule_holds_until_then(old):
    change(old, "settings_correct", "new-york", start="2027-01-01")

    assert balance(old, "ned", "sick")["remaining"] is None
    assert left(old, "ned", "sick", on="2027-01-04") == 7
    with pytest.raises(FieldRefusal, match="choose a day from"):
        preview(old, "settings_correct", "london", start="2030-01-01")


def test_a_request_from_before_the_date_goes_by_the_old_rule(old):
    leave = old.request("mei", "2026-06-10", "2026-06-12", "marriage")
    change(old, "settings_correct", "taipei")

    assert "3 days" in old.card("boss", leave)[0]
    old.act("boss", "leave_approve", leave)
    assert old.leave(leave).status == "approved"


def test_a_types_form_is_short_until_more_is_ticked(company):
    form = opened(company, "settings_type", "london\tcarers")

    assert [field.name for field in form.shown({})] == [
        *("name", "name_zh", "aliases", "weeks", "period", "window", "decided_by", "pay"),
        *("protected", "private", "from_first_use", "more"),
    ]
    assert "counts_against" in [field.name for field in form.shown({"more": "yes"})]


@pytest.mark.parametrize(
    ("fields", "values"),
    [
        ({"days": "6"}, {"days": 6, "weeks": None}),
        ({"weeks": "2", "window": "52 weeks"}, {"weeks": 2, "window": (0, 364)}),
        ({"pay": "５０％"}, {"pay": 0.5}),
        ({"pay": ""}, {"pay": None}),
        ({"keeps_annual_leave": "4"}, {"keeps_annual_leave": 4}),
        ({"counts_against": "unpaid"}, {"counts_against": "unpaid"}),
    ],
)
def test_a_types_rules_are_set_from_its_form(company, fields, values):
    before = types(company, "london")["carers"]

    change(company, "settings_type", "london\tcarers", **fields)

    assert types(company, "london")["carers"] == before.model_copy(update=values)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"days": "6", "weeks": "2"}, "not both"),
        ({"pay": "0.5"}, "percentage"),
        ({"pay": "120"}, "0 to 100"),
    ],
)
def test_an_unclear_amount_is_asked_again(company, fields, why):
    with pytest.raises(FieldRefusal, match=why):
        preview(company, "settings_type", "london\tcarers", **fields)


def test_one_relationships_days_change_alone(company):
    before = types(company, "taipei")["bereavement"].cases

    change(company, "settings_type", "taipei\tbereavement", case_sibling="5")

    longer = before["sibling"].model_copy(update={"days": 5})
    assert types(company, "taipei")["bereavement"].cases == before | {"sibling": longer}


def test_half_a_day_off_is_added_and_taken_back(company):
    leave = company.take("ann", "2026-12-24")

    change(company, "settings_holidays", "london", day="2026-12-24", name="Eve", half_day="yes")
    company.chores()
    assert company.leave(leave).cost == 0.5
    change(company, "settings_holidays", "london", work_on="2026-12-24")
    company.chores()
    assert company.leave(leave).cost == 1
