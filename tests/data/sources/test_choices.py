import pytest

from bot.cli.checkup import sources as doctor
from bot.settings import Settings
from data import people
from data.home.company import read_company
from data.home.folder import default_settings
from data.home.handbook_source import place_of
from data.home.locks import alone
from data.language.words import Refusal, SetupError
from data.settings import changes

BOTH = ["Parking is free.", "The gym opens at 7."]


def save(company, action_id, value="-", **fields):
    preview = company.act("hr", action_id, value, **fields).notices[0].subjects[0].id
    company.act("hr", "settings_save", preview)
    return preview


def test_a_withdrawn_page_stays_out_until_hr_includes_it(notion):
    notion.refresh()
    notion.company.act("hr", "document_withdraw", notion.document("Gym"))
    notion.remote.put("Gym", "The gym is shut.")
    notion.choose("Handbook", "include_branch")

    notion.refresh("--include-new")
    assert notion.texts == ["Parking is free."]

    notion.choose("Gym", "include")
    notion.refresh()
    assert "The gym is shut." in notion.texts


def test_a_pages_own_offices_outlast_an_edit_and_a_change_to_the_source(notion):
    company = notion.company
    notion.refresh()
    company.act("hr", "document_offices", notion.document("Gym"), office_taipei="yes")
    notion.remote.put("Gym", "The gym is shut.")
    notion.refresh()
    assert company.search("gym", "taipei") and not company.search("gym", "london")

    notion.name_it(notion.remote.link, offices='["london"]')
    notion.remote.is_shared = False
    notion.fails()

    assert company.search("gym", "taipei") and not company.search("gym", "london")
    assert company.search("parking", "london") and not company.search("parking", "taipei")


def test_what_hr_chooses_during_a_read_stands(notion):
    notion.refresh()
    notion.remote.put("Gym", "The gym is shut.")
    gym = notion.document("Gym")

    def withdraw(request):
        if request.path.endswith(f"{notion.remote.id_of('Gym')}/markdown"):
            notion.company.act("hr", "document_withdraw", gym)

    notion.remote.instead = withdraw
    notion.refresh()

    assert notion.texts == ["Parking is free."]


def test_a_page_moved_into_an_excluded_branch_goes_and_waits_when_it_comes_out(drive):
    drive.remote.branch("Drafts")
    drive.refresh()
    drive.choose("Drafts", "exclude_branch")

    drive.remote.put("Gym", "The gym may close.", under="Drafts")
    drive.refresh()
    assert drive.texts == ["Parking is free."]

    drive.remote.put("Gym", "The gym has closed.")
    assert "Waits for HR: Gym" in drive.refresh()
    assert drive.texts == ["Parking is free."]


def test_including_a_branch_leaves_an_excluded_one_inside_it_alone(notion):
    notion.refresh()
    notion.remote.put("Secret plan", "")
    notion.remote.put("Layoffs", "Layoffs in May.", under="Secret plan")
    notion.remote.put("Lunch", "Lunch is at noon.", under="Secret plan")
    notion.refresh()
    notion.choose("Secret plan", "exclude_branch")
    notion.choose("Lunch", "include")

    notion.choose("Handbook", "include_branch")
    notion.refresh()

    assert notion.texts == ["Lunch is at noon.", *BOTH]
    assert notion.company.search("lunch")[0].citation == "Notion: Lunch"


def test_a_button_includes_no_page_that_came_after_hr_looked(notion):
    notion.refresh()
    notion.remote.put("Lunch", "Lunch is at noon.")
    notion.refresh()
    shown = notion.shown()
    notion.remote.put("Salaries", "Ann earns a fortune.")
    notion.refresh()

    with pytest.raises(Refusal, match="changed since you looked"):
        notion.company.act("hr", "source_include", shown)
    with pytest.raises(Refusal):
        notion.company.act("ann", "source_include", notion.shown())
    with pytest.raises(Refusal):
        notion.company.act("ann", "source_show", notion.id)

    notion.company.act("hr", "source_exclude", notion.shown())
    notion.refresh("--include-new")
    assert notion.texts == BOTH


def test_a_source_that_leaves_the_settings_takes_its_pages_after_a_question(notion):
    notion.refresh()
    notion.name_it(notion.remote.link.replace("Handbook-", "Renamed-"))
    assert "2 unchanged" in notion.refresh()
    notion.name_it()

    assert notion.run("refresh", typed="n\n").code == 1 and notion.texts == BOTH
    notion.refresh()

    assert notion.texts == [] and notion.company.sql("SELECT * FROM source_pages") == []


def test_files_and_pages_leave_each_other_alone(drive, tmp_path):
    drive.remote.put("Gym", "# Gym\n\nThe gym opens at 7.", title="gym.md", kind="text/markdown")
    drive.name_it(drive.remote.link, offices='["london"]')
    drive.refresh()
    (tmp_path / "gym.md").write_text("# Gym\n\nThe gym opens at 7.")

    assert drive.run("import", "handbook", "gym.md", "--yes").code == 0
    drive.refresh()

    assert len(drive.company.search("gym", "london")) == 2
    assert [each.citation for each in drive.company.search("gym", "taipei")] == ["gym.md"]


@pytest.mark.parametrize(
    "link",
    [
        "https://wiki.example.com/handbook",
        f"https://notion.so.example.com/{'a' * 32}",
        f"https://www.notion.so@example.com/{'a' * 32}",
        f"https://example.com/drive.google.com/folders/{'a' * 32}",
        "https://docs.google.com/url?q=https://example.com",
        "handbook",
    ],
)
def test_hr_cannot_add_a_web_address(company, link):
    with pytest.raises(Refusal, match="Only whoever runs hrbot"):
        company.act("hr", "settings_source_add", link=link)


def test_no_other_change_of_settings_can_add_one_either(company):
    edits = {("handbook", "sources"): [{"url": "https://wiki.example.com"}]}
    with company.home.read() as records, pytest.raises(Refusal, match="Only whoever runs hrbot"):
        changes.draft(records, people.get(records, "hr"), edits)


def test_hr_adds_changes_and_removes_a_link_beside_the_operators(web):
    company, link = web.company, f"https://www.notion.so/Rules-{'a' * 32}?source=copy_link"

    def named():
        return [(each.url, each.offices) for each in company.home.company.handbook.sources]

    save(company, "settings_source_add", link=link, office_taipei="no", office_london="no")
    assert named() == [(web.remote.link, ()), (link, ("new-york",))]
    assert (company.path / "company.toml").read_text().count("\n[[handbook.sources]]\n") == 2
    with pytest.raises(Refusal, match="already"):
        company.act("hr", "settings_source_add", link=link.replace("Rules", "Other"))
    with pytest.raises(Refusal, match="A source of the handbook is for this office"):
        company.act("hr", "settings_office_remove", "new-york")

    assert "Check HRBOT_NOTION_TOKEN" in web.fails() and web.texts == BOTH
    [(added,)] = company.sql("SELECT id FROM handbook_sources WHERE kind = 'notion'")
    save(company, "settings_source_offices", web.id, office_taipei="no")
    save(company, "settings_source_remove", added)
    assert named() == [(web.remote.link, ("london", "new-york"))]


@pytest.mark.parametrize(
    ("link", "place"),
    [
        (f"https://acme.notion.site/Face-{'ab' * 16}#{'c' * 32}", "abababab-abab-"),
        (f"https://app.notion.com/p/{'c' * 32}?v={'d' * 32}&p={'ab' * 16}", "abababab-abab-"),
        ("https://drive.google.com/drive/u/1/folders/1AbC_def-ghi?usp=sharing", "1AbC_def-ghi"),
        ("https://docs.google.com/document/d/1AbC_def-ghi/edit?tab=t.0", "1AbC_def-ghi"),
        ("https://docs.google.com/document/d/e/2PACX-1vAbCdefghi/pub", "https://docs"),
    ],
)
def test_links_as_people_copy_them(link, place):
    assert place_of(link)[1].startswith(place)


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ('url = "https://me:secret@example.com/"', "no password"),
        ('url = "file:///etc/hosts"', "starts with https"),
        ('url = "https://example.com/"\noffices = ["paris"]', '"paris" should be one of'),
        (
            'url = "https://example.com/"\n[[handbook.sources]]\nurl = "https://example.com/"',
            "same",
        ),
    ],
)
def test_a_mistake_in_the_settings_is_named(lines, why):
    with pytest.raises(SetupError, match=why):
        read_company(f"{default_settings()}\n[[handbook.sources]]\n{lines}\n")


def test_doctor_shows_the_last_good_read_and_tries_the_key(notion):
    def found(**more):
        settings = Settings(hrbot_home=notion.company.path, **notion.remote.settings | more)
        return "\n".join(f"{each.level} {each.text}" for each in doctor.check(settings))

    assert found() == "warn Notion has never been read. Run: hrbot refresh"
    notion.refresh()
    assert found().startswith("ok Handbook (Notion): last good read 20")
    assert "FAIL Handbook (Notion): Notion refused the key" in found(hrbot_notion_token="old")


def test_only_one_refresh_runs_at_a_time(notion):
    with alone(notion.company.home, "refresh"):
        assert "Another refresh is running" in notion.fails()


def test_hr_hears_of_a_passing_fault_only_if_it_lasts(notion):
    notion.refresh()
    notion.remote.instead = lambda _: (503, {}, {})

    notion.fails()
    assert not notion.hr_is_told() and "The last try failed" in notion.card
    notion.fails()
    assert notion.hr_is_told()
