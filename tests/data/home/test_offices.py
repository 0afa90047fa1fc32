"""Changing the offices in company.toml under a running bot."""

from tests.support.company import Company


def rename(company, old, new):
    text = (company.path / "company.toml").read_text()
    company.configure(text, text.replace(f"offices.{old}", f"offices.{new}"))


def test_settings_that_drop_peoples_office_wait_until_the_people_have_moved(company):
    rename(company, "new-york", "nyc")

    assert "nyc" not in company.home.company.offices
    assert company.tool("ned", "get_my_profile")["manager"] == "Tess Top"

    command = Company(company.path)
    command.load("employees", "employee_id,office\nned,nyc")
    command.home.close()

    assert "nyc" in company.home.company.offices
    assert company.tool("ned", "get_my_profile")["manager"] == "Tess Top"


def test_an_office_with_only_leavers_can_be_dropped(company):
    company.load("employees", "employee_id,end_date\nned,2026-06-14")

    rename(company, "new-york", "nyc")

    assert "nyc" in company.home.company.offices
