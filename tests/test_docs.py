import re

import pytest

from docs.make_reference import FILES, ROOT


@pytest.mark.parametrize("path", FILES)
def test_what_is_generated_is_up_to_date(path):
    assert (ROOT / path).read_text(encoding="utf-8") == FILES[path](), "run `make docs`"


def test_links_lead_to_files():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    ]

    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []
