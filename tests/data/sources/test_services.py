import json
import re

import jsonschema
import pytest

from tests.support import documents

BOTH = ["Parking is free.", "The gym opens at 7."]

NOTION_PAGE = """\
## Amounts {color="blue"}
Lunch is \\$12 a day.
---
<callout icon="💡" color="gray_bg">
\tAsk <mention-user url="user://1">Hana</mention-user> by <mention-date start="2026-07-01"/>.
</callout>
<table header-row="true">
\t<colgroup>
\t\t<col width="120">
\t</colgroup>
\t<tr>
\t\t<td>Grade</td>
\t\t<td>Hotel</td>
\t</tr>
\t<tr color="red">
\t\t<td>A</td>
\t\t<td>150</td>
\t</tr>
</table>
<details>
<summary>Taxis</summary>
\t- Only \\<b\\> after 22:00.
</details>
<empty-block/>
<pdf src="https://files.example.com/a.pdf?signature=SIGNATURE">Rates</pdf>
![](https://files.example.com/a.png?signature=SIGNATURE)"""


def with_every_kind_of_page(notion):
    remote = notion.remote
    remote.put("More", "", kind="toggle")
    remote.put("Lunch", "Lunch is at noon.", under="More")
    remote.put("Policies", "", kind="database")
    for n in range(4):
        remote.put(f"Row{n}", f"Policy {n}.", under="Policies")
    remote.put("Old", "An archived page.", is_archived=True)
    remote.put("Board", "The board's page.", is_unshared=True)


def with_every_kind_of_file(drive):
    remote = drive.remote
    remote.branch("Rules")
    remote.put("Lunch", "---\noffice: taipei\n---\nLunch.", "Rules", "lunch.md", kind="text/plain")
    remote.branch("Board", is_restricted=True)
    remote.put("Pay", "The board's pay.", under="Board")
    remote.put("Link", "", kind="shortcut")
    remote.put("Sums", "", kind="spreadsheet")
    remote.put("Locked", "No copies.", can_download=False)


def test_notions_markdown_is_read_as_its_words_without_signed_links(notion):
    notion.remote.put("Expenses", NOTION_PAGE)

    notion.refresh()

    [found] = notion.company.search("lunch")
    assert found.title == "Expenses › Amounts"
    assert found.text.splitlines() == [
        "Lunch is $12 a day.",
        "Ask Hana by 2026-07-01.",
        "| Grade | Hotel |",
        "| A | 150 |",
        "Taxis",
        "- Only <b> after 22:00.",
        "Rates",
    ]
    assert "3 unchanged" in notion.refresh()


def test_notions_toggles_and_databases_are_entered(notion):
    with_every_kind_of_page(notion)

    said = notion.refresh()

    assert notion.texts == sorted([*BOTH, "Lunch is at noon.", *(f"Policy {n}." for n in range(4))])
    assert "Left out: Board. It is not shared with me." in said
    assert "Notion: Policies / Row1" in [each.citation for each in notion.company.search("policy")]


def test_a_database_can_be_the_root(notion):
    notion.remote.put("Handbook", "", kind="database")
    notion.refresh()
    assert notion.texts == BOTH


def test_a_long_notion_page_is_read_whole_but_never_with_a_child_page(notion):
    remote = notion.remote
    notion.refresh()
    remote.put("Part", "Then this.", under="Nowhere")
    remote.put("Secret", "A secret.", under="Gym")
    text = f'First.\n<unknown url="{remote.url_of("Part")}"/>\nLast.'
    remote.put("Gym", text, rest=["Part", "Secret", "Unshared"])

    notion.refresh()

    assert notion.texts == ["First.\nThen this.\nLast.", "Parking is free."]


def test_a_page_that_is_emptied_has_no_text(notion):
    notion.refresh()
    notion.remote.put("Gym", "<empty-block/>")
    assert "Remove: Gym" in notion.refresh() and notion.texts == ["Parking is free."]


@pytest.mark.parametrize("kind", ["notion", "drive"])
def test_access_that_is_lost_during_the_listing_removes_nothing(request, kind):
    handbook = request.getfixturevalue(kind)
    remote = handbook.remote
    handbook.refresh()

    def lose_it(call):
        if call.path.endswith(("/files", f"/pages/{remote.id_of('Gym')}")):
            remote.is_shared = False

    remote.instead = lose_it

    handbook.fails()
    assert handbook.texts == BOTH


@pytest.mark.parametrize(
    ("kind", "path", "body"),
    [
        ("drive", "/files", {"files": [], "incompleteSearch": True}),
        ("drive", "/files", {"something": "else"}),
        ("notion", "/children", {"results": [], "request_status": {"type": "incomplete"}}),
    ],
)
def test_a_listing_that_is_cut_short_removes_nothing(request, kind, path, body):
    handbook = request.getfixturevalue(kind)
    handbook.refresh()
    body = body | {"has_more": False}
    handbook.remote.instead = lambda call: (200, body, {}) if call.path.endswith(path) else None

    handbook.fails()
    assert handbook.texts == BOTH


def test_a_key_follows_no_redirect(notion):
    notion.remote.instead = lambda _: (307, {}, {"Location": f"{notion.remote.url}/other"})
    notion.fails()
    assert [each.path for each in notion.remote.requests if "other" in each.path] == []


def test_a_long_wait_is_obeyed_by_the_next_read_too(notion):
    notion.remote.instead = lambda _: (429, {}, {"Retry-After": "600"})
    assert "asked me to wait" in notion.fails()
    assert "asked me to wait" in notion.fails()
    assert len(notion.remote.requests) == 1


def test_drives_restricted_items_and_shortcuts_are_left_out_and_reported(drive):
    with_every_kind_of_file(drive)

    drive.refresh()

    assert drive.texts == ["Lunch.", *BOTH] and not drive.company.search("lunch", "london")
    for line in ("Board: Access to it", "Locked: Access", "Link: It is a shortcut", "Sums: It is"):
        assert line in drive.card
    assert not [each for each in drive.remote.requests if drive.remote.id_of("Board") in str(each)]


def test_a_folder_that_becomes_restricted_goes_at_once_however_large(drive):
    drive.remote.branch("Rules")
    for n in range(4):
        drive.remote.put(f"Rule{n}", f"Rule {n}.", under="Rules")
    drive.refresh()

    drive.remote.branch("Rules", is_restricted=True)
    drive.remote.put("Gym", "For managers.", is_restricted=True)
    drive.refresh()
    assert drive.texts == ["Parking is free."]

    drive.remote.put("Gym", "For managers.")
    assert "Waits for HR: Gym" in drive.refresh()


def test_drives_docs_and_files_are_read_and_fetched_only_when_they_change(drive):
    picture = "![][image1]\n\n[image1]: <data:image/png;base64,AAAA>"
    drive.remote.put("Gym", f"---\n\nNote: it opens at 7\\.\n\n---\n\n{picture}", title="gym.docx")
    pdf = documents.pdf(documents.lines("Taxis are paid after ten."))
    drive.remote.put("Taxis", pdf, kind="application/pdf")
    drive.refresh()
    assert drive.texts == ["Note: it opens at 7.", "Parking is free.", "Taxis are paid after ten."]
    drive.remote.requests.clear()

    drive.refresh()

    assert [each for each in drive.remote.requests if {"alt", "mimeType"} & set(each.query)] == []


def test_drives_403_is_tried_again_only_if_it_is_a_rate_limit(drive):
    reasons = ["userRateLimitExceeded", "exportSizeLimitExceeded"]

    def refuse(call):
        if reasons and call.path.endswith(f"{drive.remote.id_of('Gym')}/export"):
            return drive.remote.error(403, reasons.pop(0))
        return None

    drive.remote.instead = refuse

    assert "Gym. It is too large for Google Drive" in drive.refresh()
    assert drive.texts == ["Parking is free."]


def test_a_google_key_that_is_wrong_is_named(drive, tmp_path):
    (tmp_path / "wrong.json").write_text(
        '{"client_email": "a", "token_uri": "b", "private_key": ""}'
    )
    assert "Check HRBOT_GOOGLE_KEY_FILE" in drive.fails(hrbot_google_key_file="wrong.json")

    drive.remote.instead = lambda _: (400, {"error": "invalid_grant"}, {})
    assert "refused the key" in drive.fails()


def test_each_request_is_in_notions_spec(notion, test_data):
    spec = json.loads((test_data / "handbook-sources/notion-openapi.json").read_text())
    with_every_kind_of_page(notion)
    notion.refresh()

    used = set()
    for call in notion.remote.requests:
        [path] = [x for x in spec["paths"] if re.fullmatch(re.sub("{.*?}", "[^/]+", x), call.path)]
        used.add(path)
        operation = spec["paths"][path][call.method.lower()]
        known = {x["name"] for x in operation["parameters"] if x.get("in") == "query"}
        assert set(call.query) <= known and call.headers["Notion-Version"] == "2026-03-11"
        if call.body:
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            jsonschema.validate(json.loads(call.body), schema | {"additionalProperties": False})
    assert len(used) == 5


def test_notions_recorded_answers_are_understood(notion, test_data):
    def recorded(name):
        file = test_data / f"handbook-sources/recorded/notion/{name}.json"
        exchange = json.loads(file.read_text())
        return exchange["status"], exchange["body"], {}

    def replay(call):
        if call.path.endswith(("children", "markdown")):
            return recorded(call.path.rpartition("/")[2])
        if call.path.endswith("query"):
            return 200, {"results": [], "has_more": False}, {}
        if notion.remote.id_of("Handbook") in call.path:
            return recorded("page")
        return recorded("database" if re.search("databases/.*d514", call.path) else "not-found")

    notion.remote.instead = replay

    assert "Left out: Child 2" in notion.refresh()
    titles = [title[:13] for (title,) in notion.company.sql("SELECT title FROM source_pages")]
    assert titles == ["Test 2026-07-", "Test Database", "Child 2"]


def test_each_request_is_in_drives_spec(drive, test_data):
    spec = json.loads((test_data / "handbook-sources/drive.v3.json").read_text())
    methods, schemas = spec["resources"]["files"]["methods"], spec["schemas"]
    file = schemas["File"]["properties"]
    fields = {*file, *file["capabilities"]["properties"], *schemas["FileList"]["properties"]}
    with_every_kind_of_file(drive)
    drive.refresh()

    used = set()
    for call in drive.remote.requests[1:]:
        [method] = [
            each
            for each in methods.values()
            if each["httpMethod"] == call.method
            and re.fullmatch(re.sub("{.*?}", "[^/]+", f"/drive/v3/{each['path']}"), call.path)
        ]
        used.add(method["id"])
        known = spec["parameters"] | method["parameters"]
        assert "https://www.googleapis.com/auth/drive.readonly" in method["scopes"]
        assert all(value in known[name].get("enum", [value]) for name, value in call.query.items())
        assert set(re.findall(r"\w+", call.query.get("fields", ""))) <= fields
    assert used == {"drive.files.get", "drive.files.list", "drive.files.export"}
