import os
import re
import resource
from contextlib import closing
from textwrap import dedent, indent

import pytest

from bot.slack.downloads import is_slacks_file
from data.guards import MB
from tests.support.http import Loopback, wait_for

BALANCES = "工號,假別,剩餘天數,Salary\nE002,特休,6.5,99999\n".encode("cp950")


def labels(message):
    """Each button's action ID, by its label and in the order shown."""
    rows = [block["elements"] for block in message.sent["blocks"] if block["type"] == "actions"]
    buttons = [each for row in rows for each in row if each["type"] == "button"]
    return {button["text"]["text"]: button["action_id"] for button in buttons}


def press(slack, label):
    """Press a button of HR's last message, and return what is then her last."""
    message = slack.dm("E011").last
    slack.click("E011", message, labels(message)[label])
    return slack.dm("E011").last


def test_hr_drops_an_export_makes_a_choice_and_applies_it(slack, claude, sample):
    first = slack.upload("E011", "餘額.csv", BALANCES)
    assert "On which day was it exported?" in first.text
    assert list(labels(first)) == ["Today", "Pick a date…"]
    assert "within" in first.buttons["import_discard"]

    form = slack.open("E011", first, "import_options")
    slack.confirm("E011", as_of="2026-06-15")
    preview = slack.dm("E011").last
    assert re.search(
        r"陳志豪 \| Annual leave left \| 9 days \| 6(.5 days| days 4 hours)", preview.text
    )
    assert "confirm" not in preview.buttons["import_apply"]
    assert sample.left("E002") == 9
    assert [block["element"]["type"] for block in form.inputs] == ["datepicker"]
    assert (first.text, first.buttons) == ("On which day was it exported? → Mon 15 Jun 2026", {})

    apply = preview.buttons["import_apply"]["value"]
    for who in ("E009", "E004"):
        slack.send(slack.clicking(who, "import_apply", apply))
    assert sample.left("E002") == 9
    slack.click("E011", preview, "import_apply")

    assert (preview.text, preview.buttons) == ("✅ *Applied* · 餘額.csv", {})
    assert "Imported 餘額.csv" in slack.dm("E011").last.text
    assert sample.left("E002") == 6.5
    assert not claude.requests
    assert b"99999" not in sample.on_disk()


def test_a_staff_list_is_counts_and_a_table_and_apply_asks_before_it_makes_a_leaver(slack):
    rows = "ID,Manager,Office,End date\nE009,E008,london,2026-07-31\nE012,E014,new york,"

    preview = slack.upload("E011", "staff.csv", rows)

    shown = preview.text.splitlines()
    assert "People with changes\n*1*\nPeople leaving\n*1*" in preview.text
    assert "⚠️ Leaving: Tariq Osei" in shown
    assert shown[shown.index("Person | Change | From | To") + 1 :][:3] == [
        "Tariq Osei | Last day of employment | – | Fri 31 Jul",
        "Freya Lindqvist | Manager | Imogen Harker | Marisol Vance",
        "Freya Lindqvist | Office | London | New York, from Mon 15 Jun",
    ]
    assert not re.search(r"E0\d\d", preview.text)
    apply = preview.buttons["import_apply"]
    assert apply["text"]["text"] == "Apply 3 changes"
    assert "Tariq Osei" in apply["confirm"]["text"]["text"]


def test_apply_asks_before_it_removes_leave(slack, sample):
    history = "ID,Type,From,To,Status\nE009,annual,2026-09-01,2026-09-01,approved\n"
    last = "E009,annual,2026-09-30,2026-09-30,approved\n"
    sample.load("leave", f"{history}E009,annual,2026-09-14,2026-09-15,approved\n{last}")

    preview = slack.upload("E011", "leave.csv", history + last)

    assert "Annual leave, Mon 14 – Tue 15 Sep | 2 days, Approved | Removed" in preview.text
    assert "1 record" in preview.buttons["import_apply"]["confirm"]["text"]["text"]


@pytest.mark.parametrize(("name", "content"), [("a.csv", BALANCES), ("a.md", "# Pets\nNo dogs.")])
def test_a_discarded_question_or_preview_says_so_once(slack, name, content):
    shown = slack.upload("E011", name, content)

    slack.click("E011", shown, "import_discard")

    assert (shown.text.replace("\u2060", ""), shown.buttons) == (f"🚫 *Discarded* · {name}", {})


def test_a_handbook_file_is_applied_only_as_it_was_previewed(slack, sample, tmp_path):
    preview = slack.upload("E011", "pets.md", "# Pets\nDogs are welcome on Fridays.")
    assert "To add\n*1*" in preview.text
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

    assert "To add\n*1*" in preview.text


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


def test_questions_come_one_at_a_time_and_their_answers_are_remembered(slack, sample):
    staff = (
        "employee_id,name,email,office,hire_date\nE009,Zoe Zed,zoe@example.com,London HQ,2026-06-15"
    )
    asked = slack.upload("E011", "staff.csv", staff)
    assert 'Which office is "London HQ"?' in asked.text
    assert "someone else" not in asked.text
    answer = asked.buttons["import_answer"]["value"]
    slack.send(slack.clicking("E009", "import_answer", answer))
    assert "Only HR" in slack.dm("E009").last.text

    slack.fill("E011", asked, "import_choose", answer="0")
    assert asked.text == 'Which office is "London HQ"? → Taipei'
    assert "looks like someone else" in slack.dm("E011").last.text
    preview = press(slack, "Another person")
    assert "kept as E009-former" in preview.text
    assert list(labels(preview))[:3] == ["They have all left", "Keep them", "Apply 2 changes"]

    stale = preview.buttons["import_answer"]["value"]
    assert press(slack, "Keep them") is preview
    assert "Have they left?" not in preview.text
    assert "⚠️ Not in this file, and kept" in preview.text
    slack.send(slack.clicking("E011", "import_answer", stale))
    assert slack.dm("E011").last.text == "That question has been answered."

    slack.click("E011", preview, "import_apply")
    zoe = sample.sql("SELECT name, office FROM employees WHERE employee_id = 'E009'")
    assert zoe == [("Zoe Zed", "taipei")]
    assert sample.sql("SELECT end_date FROM employees WHERE employee_id = 'E002'") == [(None,)]
    assert not slack.uploads  # The card has room for all of their names.


def test_a_slow_file_is_said_to_be_in_hand_and_a_handbook_is_asked_its_offices(slack, monkeypatch):
    monkeypatch.setattr("bot.slack.uploads.QUIET_SECONDS", 0)

    preview = slack.upload("E011", "pets.md", "# Pets\nDogs are welcome on Fridays.")

    assert slack.dm("E011").messages[0].text.startswith("I am reading pets")
    assert list(labels(preview))[:4] == ["Taipei", "London", "New York", "Everyone"]
    assert "Applies to: London" in press(slack, "London").text


@pytest.fixture
def in_the_child(monkeypatch, tmp_path):
    """Has the process that reads a file run some code when it starts."""

    def plant(code):
        folder = tmp_path / "planted"
        folder.mkdir()
        guard = "import os, sys, time\nif 'bot.ui.uploads.job' in sys.orig_argv:\n"
        (folder / "sitecustomize.py").write_text(guard + indent(dedent(code), "    "))
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)

    return plant


def around_the_import(*, before="pass", after="pass"):
    return f"""
        from data.imports import plan
        def apply(*arguments, real=plan.apply, **named):
            {before}
            real(*arguments, **named)
            {after}
        plan.apply = apply"""


PETS = "# Pets\nDogs are welcome on Fridays."
DIE = "os.kill(os.getpid(), 9)"


@pytest.mark.parametrize(
    ("when", "said", "passages"),
    [("before", "nothing was changed", 0), ("after", "1 added.", 1)],
)
def test_hr_is_told_the_truth_when_the_import_is_killed(
    slack, sample, in_the_child, when, said, passages
):
    in_the_child(around_the_import(**{when: DIE}))
    preview = slack.upload("E011", "pets.md", PETS)

    slack.click("E011", preview, "import_apply")

    assert said in slack.dm("E011").last.text
    assert len(sample.search("dogs")) == passages


def test_the_bot_killed_after_an_import_says_that_it_was_imported(
    workspace, serve, sample, in_the_child
):
    in_the_child(around_the_import(after=f"os.kill(os.getppid(), 9); {DIE}"))
    bot = serve()
    preview = workspace.upload("E011", "pets.md", PETS)
    apply = workspace.clicking("E011", "import_apply", preview.buttons["import_apply"]["value"])
    workspace.send(apply, settle=False)
    assert bot.wait(30) == -9
    workspace.files.clear()

    serve()

    wait_for(lambda: workspace.dm("E011").last.text.startswith("Imported pets"), 30)
    assert len(sample.search("dogs")) == 1


def test_a_full_disk_is_not_blamed_on_the_file(slack, in_the_child, monkeypatch):
    in_the_child(around_the_import(before="raise OSError(28, 'No space left on device')"))
    preview = slack.upload("E011", "pets.md", PETS)
    monkeypatch.setattr("data.home.integrity.room", lambda _: 0)

    slack.click("E011", preview, "import_apply")

    assert "my disk is full" in slack.dm("E011").last.text


def test_a_file_whose_end_does_not_fit_on_the_disk_is_not_read(slack):
    content = b"# Pets\n\nDogs are welcome.".ljust(16 * MB) + b"But not on Fridays."
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (16 * MB + 1, before[1]))
    try:
        told = slack.upload("E011", "pets.md", content)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)

    assert told.text.startswith("I could not fetch pets")


def test_a_document_that_cannot_be_read_is_logged_without_its_name(slack, capsys):
    slack.upload("E011", "secret-plans.pdf", b"%PDF-1.7 and then nothing that a PDF has")

    log = capsys.readouterr().err
    assert "document not read" in log and "secret" not in log
