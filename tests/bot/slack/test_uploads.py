from contextlib import closing

import pytest

from bot.slack.uploads import is_slacks_file
from tests.support.http import Loopback

BALANCES = "工號,假別,剩餘天數,Salary\nE002,特休,6.5,99999\n".encode("cp950")


def test_hr_drops_an_export_makes_a_choice_and_applies_it(slack, claude, sample):
    first = slack.upload("E011", "餘額.csv", BALANCES)
    assert "need --as-of" in first.text
    assert "import_apply" not in first.buttons

    slack.fill("E011", first, "import_options", as_of="2026-06-15")
    preview = slack.dm("E011").last
    assert "9 days → 6.5 days" in preview.text
    assert sample.left("E002") == 9
    assert not first.buttons

    apply = preview.buttons["import_apply"]["value"]
    for who in ("E009", "E004"):
        slack.send(slack.clicking(who, "import_apply", apply))
    assert sample.left("E002") == 9
    slack.click("E011", preview, "import_apply")

    assert "Imported 餘額.csv" in slack.dm("E011").last.text
    assert sample.left("E002") == 6.5
    assert not claude.requests
    assert b"99999" not in sample.on_disk()


def test_a_handbook_file_is_applied_only_as_it_was_previewed(slack, sample, tmp_path):
    preview = slack.upload("E011", "pets.md", "# Pets\nDogs are welcome on Fridays.")
    assert "1 to add" in preview.text
    (tmp_path / "pets.md").write_text("# Pets\nNo dogs.")
    sample.load_handbook(tmp_path / "pets.md")

    slack.click("E011", preview, "import_apply")
    assert "nothing was imported" in slack.dm("E011").last.text
    slack.click("E011", slack.dm("E011").last, "import_apply")

    assert [passage.text for passage in sample.search("dogs")] == ["Dogs are welcome on Fridays."]


def test_files_that_must_not_be_fetched_are_not(slack, claude):
    visits = []
    with closing(Loopback(lambda http, _: visits.append(http) or (200, b"", {}))) as elsewhere:
        assert "did not open your file" in slack.upload("E009", "balances.csv", BALANCES).text
        assert "over 100 MB" in slack.upload("E011", "big.csv", BALANCES, size=10**9).text
        assert (
            "not stored in Slack"
            in slack.upload("E011", "a.csv", "", url_private_download=elsewhere.url).text
        )
        assert "download" not in dict(slack.calls)

        redirect = (302, b"", {"Location": elsewhere.url})
        assert "could not fetch" in slack.upload("E011", "a.csv", redirect).text
        half = (200, BALANCES, {"Content-Length": "999", "Connection": "close"})
        assert "could not fetch" in slack.upload("E011", "a.csv", half).text

    assert not visits
    assert not claude.requests


def test_a_redirect_within_slack_is_followed_with_the_token(slack):
    slack.files["/files/origin"] = b"# Pets\nDogs are welcome."

    preview = slack.upload("E011", "pets.md", (302, b"", {"Location": f"{slack.url}/files/origin"}))

    assert "1 to add" in preview.text


@pytest.mark.parametrize(
    ("url", "is_trusted"),
    [
        ("https://files.slack.com/files-pri/T1-F1/a.csv", True),
        ("https://files-origin.slack.com/files-pri/T1-F1/a.csv", True),
        ("https://acme.enterprise.slack.com/files-pri/T1-F1/a.csv", True),
        ("https://acme.slack.com/?redir=/files-pri/T1-F1/a.csv", False),
        ("http://files.slack.com/files-pri/T1-F1/a.csv", False),
        ("https://files.slack.com.bad.example/files-pri/a.csv", False),
        ("https://files.slack.com@bad.example/files-pri/a.csv", False),
        ("https://files.notslack.com/files-pri/a.csv", False),
    ],
)
def test_which_addresses_are_slacks_own(url, is_trusted):
    assert is_slacks_file(url, "https://slack.com/api/") is is_trusted


def test_a_file_left_by_a_kill_goes_at_the_next_start(start_bot, sample):
    left = sample.path / "upload-in-hand-abc"
    left.mkdir()
    (left / "balances.csv").write_bytes(BALANCES)

    start_bot()

    assert b"99999" not in sample.on_disk()


def test_hr_says_in_the_options_that_an_id_was_reused(slack):
    staff = (
        "employee_id,name,email,office,hire_date\nE009,Zoe Zed,zoe@example.com,london,2026-06-15"
    )
    refused = slack.upload("E011", "staff.csv", staff)
    assert "looks like someone else" in refused.text

    slack.fill("E011", refused, "import_options", another_person="E009")

    assert "kept as E009-former" in slack.dm("E011").last.text
