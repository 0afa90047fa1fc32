import gzip
from contextlib import closing

import pytest
from bs4 import BeautifulSoup

from data.documents.markup import read_html as usual
from data.handbook.sources.sign_in import is_a_sign_in_page
from tests.support.http import Loopback
from tests.support.sources import SIGN_IN

BOTH = ["Parking is free.", "The gym opens at 7."]


def answering(web, path, status, body=b"", **headers):
    web.remote.instead = lambda request: (status, body, headers) if request.path == path else None


@pytest.fixture
def elsewhere():
    """Another server, which must never be asked for anything."""
    asked = []
    with closing(Loopback(lambda request, _: asked.append(request.path))) as server:
        yield server.url
    assert asked == []


def test_neither_a_sitemap_nor_a_redirect_leads_elsewhere(web, elsewhere):
    site = web.remote
    web.refresh()
    by_name = site.url_of("Gym").replace("127.0.0.1", "localhost")
    site.list([*map(site.url_of, site.paths), f"{elsewhere}/pay", by_name], "pages.xml")
    site.list([f"{site.url}/pages.xml", f"{elsewhere}/more.xml"], kind=("sitemapindex", "sitemap"))
    answering(web, "/gym.html", 302, Location=f"{elsewhere}/gym")

    said = web.refresh("--include-new")

    assert said.count("It is on another site.") == 3 and "Gym. It leads to another site" in said
    assert web.texts == BOTH


@pytest.mark.parametrize("to", ["/pay.html", "/pay.html?from=gym", "/draft.html", "/sign.html"])
def test_a_redirect_brings_in_no_page_that_hr_did_not_choose(web, to):
    web.refresh()
    web.remote.put("Pay", "Ann earns a fortune.")
    (web.remote.folder / "draft.html").write_text("<p>We cut ten jobs.</p>")
    (web.remote.folder / "sign.html").write_text(SIGN_IN)
    answering(web, "/gym.html", 301, Location=to)

    assert "Not read: Gym" in web.refresh()
    assert web.texts == BOTH


def test_a_redirect_to_the_same_page_or_from_a_single_address_is_followed(web):
    (web.remote.folder / "gym").mkdir()
    (web.remote.folder / "gym/index.html").write_text("<p>The gym has moved.</p>")
    answering(web, "/gym.html", 301, Location="/gym/")
    web.refresh()
    assert "The gym has moved." in web.texts

    answering(web, "/handbook", 302, Location="/parking.html")
    web.name_it(f"{web.remote.url}/handbook")
    web.refresh()
    assert web.texts == ["Parking is free."]


@pytest.mark.parametrize(
    "notice",
    [
        "<title>Acme</title><p>We are doing some work on the site.</p>",
        "<title>Acme</title><div id=app></div><script>draw()</script>",
    ],
)
@pytest.mark.parametrize("spared", ["/sitemap.xml", None])
def test_one_notice_in_place_of_every_page_is_a_failure(web, notice, spared):
    web.refresh()
    web.remote.instead = lambda x: None if x.path == spared else (200, notice.encode(), {})

    web.fails()
    web.fails()

    assert web.texts == BOTH and web.hr_is_told() and "I cannot read it" in web.card


@pytest.mark.parametrize(
    ("page", "is_read"),
    [
        ("<p>You need to sign in to see this page.</p><a href=/sso>Use Okta</a>", False),
        ("<h1>員工入口</h1><p>請先登入</p><a href=/sso>Google</a>", False),
        ('<meta http-equiv="refresh" content="0; url=/new"><p>Redirecting...</p>', False),
        ("<p>To see your payslip, sign in to the payroll portal.</p>", True),
        ("<p>請先登入薪資系統，再下載薪資單。</p>", True),
    ],
)
def test_a_short_page_is_read_unless_it_only_turns_me_away(web, page, is_read):
    web.refresh()
    (web.remote.folder / "gym.html").write_text(
        f"<meta charset=utf-8><body>{page} ", encoding="utf-8"
    )

    web.refresh()

    assert (web.texts != BOTH) == is_read


def test_a_page_with_no_body_tag_is_read(web):
    (web.remote.folder / "gym.html").write_text(
        "<title>Gym</title><main>The gym opens at 7.</main>"
    )

    web.refresh()

    assert web.texts == BOTH


def test_only_404_and_410_remove_a_page(web):
    web.refresh()
    for status, body, headers in [
        (200, SIGN_IN.encode(), {}),
        (200, b"<title>Gym</title><div id=app></div><script>draw()</script>", {}),
        (200, b"PNG", {"Content-Type": "image/png"}),
        (401, b"", {}),
        (500, b"Oops", {}),
        (302, b"", {"Location": "/gym.html"}),
    ]:
        answering(web, "/gym.html", status, body, **headers)
        assert "Not read: Gym" in web.refresh() and web.texts == BOTH, status

    answering(web, "/gym.html", 410)
    web.refresh()
    assert web.texts == ["Parking is free."]


def test_a_site_whose_pages_all_ask_to_sign_in_has_stopped_working(web):
    web.refresh()
    web.remote.instead = lambda x: (200, SIGN_IN.encode(), {}) if "html" in x.path else None

    assert "asks me to sign in" in web.fails()
    assert web.hr_is_told() and web.texts == BOTH


def test_a_sitemap_with_a_part_missing_removes_nothing(web):
    site = web.remote
    web.refresh()
    site.list([site.url_of("Gym")], "a.xml")
    (site.folder / "a.xml.gz").write_bytes(gzip.compress((site.folder / "a.xml").read_bytes()))
    site.list([f"{site.url}/a.xml.gz", f"{site.url}/b.xml"], kind=("sitemapindex", "sitemap"))

    web.fails()
    assert web.texts == BOTH

    site.list([], "b.xml")
    web.refresh()
    assert web.texts == ["The gym opens at 7."]


def test_one_page_in_big5_with_an_awkward_address(web):
    page = "<title>停車</title><p>停車場每天早上七點開放。</p>".encode("big5")
    answering(web, "/rules", 200, page, **{"Content-Type": "text/html; charset=big5"})
    web.name_it(f"{web.remote.url}/rules?a=1|b>c")

    web.refresh()

    [found] = web.company.search("停車場")
    assert found.text == "停車場每天早上七點開放。" and found.url.endswith("?a=1%7Cb%3Ec")


def test_pages_and_time_are_capped(web, monkeypatch):
    web.refresh()
    web.remote.list(f"{web.remote.url}/{n}" for n in range(1001))
    assert "over 1000 pages" in web.fails()

    monkeypatch.setattr("data.handbook.sources.services.SECONDS", -1)
    assert "ran out of time" in web.fails() and web.texts == BOTH


def test_a_page_that_never_finishes_parsing_stops_no_other(web, monkeypatch):
    def read_html(markup):
        while "gym" in markup:
            pass
        return usual(markup)

    monkeypatch.setattr("data.documents.markup.read_html", read_html)
    monkeypatch.setattr("data.imports.refresh.reading.SECONDS", 0.3)

    assert "too long" in web.refresh()
    assert web.texts == ["Parking is free."]


POLICY = "<p>" + "Choose a password of twelve characters, and never share it with anyone. " * 9
BOX = "<form><input name=user><input type=password><button>Log in</button></form>"


@pytest.mark.parametrize(
    ("page", "led_to", "is_one"),
    [
        (SIGN_IN, "", True),
        (f"<h1>Sign in</h1>{BOX}{POLICY}", "", True),
        ("<title>Log in - Wiki</title><a href=/sso>Log in with Okta</a>", "", True),
        ("<title>登入</title><form><input type=email><button>下一步</button></form>", "", True),
        ("<form><input type=hidden name=SAMLRequest></form><p>Redirecting", "", True),
        ("<p>Choose your company.", "/users/sign_in", True),
        (f"<h1>Passwords</h1>{POLICY}", "", False),
        (f"<h1>How to sign in</h1>{POLICY}<a href=/login>Sign in</a>", "", False),
        ("<h1>Single sign-on</h1><p>We use Okta for everything.", "", False),
        (f"<header>{BOX}</header><h1>Parking</h1><p>Parking is free.", "", False),
        (f"<h1>Parking</h1>{POLICY}{BOX}", "", False),
        (f"<h1>Passwords</h1>{POLICY}", "/it/login/passwords/", False),
    ],
)
def test_a_sign_in_page_is_told_from_one_about_signing_in(page, led_to, is_one):
    assert is_a_sign_in_page(BeautifulSoup(page, "lxml"), led_to=led_to) == is_one
