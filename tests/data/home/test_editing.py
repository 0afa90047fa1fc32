import pytest

from data.home import editing
from data.home.folder import default_settings


def test_a_heading_stays_with_its_table_as_tables_come_and_go():
    text = editing.edited(
        default_settings(),
        {
            ("offices", "london"): None,
            ("leave_types", "study"): {"names": {"en": "Study leave"}},
            ("offices", "taipei", "leave_types", "parental", "days"): 730,
        },
    )
    assert "- London" not in text
    assert "- Taipei\n\n[offices.taipei]" in text
    assert "- New York\n\n[offices.new-york]" in text


@pytest.mark.parametrize(
    "text",
    [
        "[a.x]\nn = 1  # Why.\n[b]\nk = 1\n[a.y]\nn = 1\n",
        "a = { x = { n = 1 }, y = { n = 1 } }  # Why.\n",
        "a.x.n = 1  # Why.\na.y.n = 1\n",
        "\ufeff[a.x]\r\nn = 1  # Why.\r\n\r\n[a.y]\r\nn = 1",
    ],
)
def test_any_layout_takes_the_same_edits(text):
    edits = {("a", "x", "n"): 2, ("a", "y"): None, ("a", "台中", "s"): 'x"\n[b]', ("c", "d"): True}
    after = editing.edited(text, edits)
    expected = {"a": {"x": {"n": 2}, "台中": {"s": 'x"\n[b]'}}, "c": {"d": True}}
    assert editing.values(after) == editing.values(text) | expected
    assert "# Why." in after and after.startswith("\ufeff") == text.startswith("\ufeff")
    assert after.count("\r\n") == (after.count("\n") if "\r" in text else 0)


def test_a_linked_file_is_replaced_where_it_is_and_keeps_its_mode(tmp_path):
    real, link = tmp_path / "real.toml", tmp_path / "company.toml"
    real.touch(mode=0o640)
    link.symlink_to(real)
    editing.replace(link, "a = 1\n")
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("a = 1\n", 0o640)
    assert sorted(tmp_path.iterdir()) == [link, real] and link.is_symlink()
