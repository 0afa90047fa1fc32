"""A web page, or the pages of a sitemap. Nothing is fetched from any other host."""

import re
import zlib
from collections.abc import Iterator
from email.message import Message
from pathlib import PurePosixPath
from urllib.parse import unquote

from bs4 import BeautifulSoup
from httpx2 import URL, InvalidURL
from lxml import etree  # type: ignore[import-untyped]

from data.documents import readers
from data.handbook.sources.remote import MOST_PAGES, Content, Gone, Listed, NoAccess, too_many_pages
from data.handbook.sources.sign_in import is_a_sign_in_page
from data.http import LARGEST, Failure, Http, Reply
from data.language.words import Refusal, Text

MOST_REDIRECTS = 5
MOST_SITEMAPS = 50

_FURNITURE = "header, footer, aside, [role=banner], [role=contentinfo]"
_FOLDER = "folder "  # Before its path, in a key.


class Web:
    def __init__(self, http: Http, root: str) -> None:
        self._http = http
        self._root = URL(root)
        http.always_send("Accept", "text/html, */*;q=0.8")
        http.always_send("User-Agent", "hrbot")

    def pages(self) -> Iterator[Listed]:
        try:
            url, reply = self._get(self._root)
            if _sitemap_in(reply) is None:
                _content(reply, url, asked=self._root)
                yield Listed(key=str(self._root), parent="", url=str(self._root))
            else:
                yield Listed(key=_FOLDER, parent="", title=self._root.host, is_folder=True)
                yield from self._in_folders(self._addresses(url, reply))
        except Gone:
            raise NoAccess(Text("There is nothing at that address any more.")) from None
        except Refusal as refusal:
            raise Failure(refusal.text) from None

    def read(self, page: Listed) -> Content:
        """In a sitemap, a page that leads to another gives no text: HR did not choose that one."""
        asked = URL(page.url)
        url, reply = self._get(asked)
        content = _content(reply, url, asked=asked)
        if page.parent and _page_of(url) != _page_of(asked):
            raise Refusal("It leads to another page.")
        return content

    def _addresses(self, url: URL, reply: Reply) -> set[URL]:
        """Those of a sitemap, and of the sitemaps that it names."""
        found: set[URL] = set()
        sitemaps = [url]
        for sitemap in sitemaps:
            tree = _sitemap_in(reply if sitemap is url else self._get(sitemap)[1])
            if tree is None or len(sitemaps) > MOST_SITEMAPS:
                raise Failure(Text("I could not read the whole of the sitemap."))
            for entry in tree.iterfind("{*}*/{*}loc"):
                address = _joined(sitemap, entry.text or "")
                if not (tree.tag.endswith("sitemapindex") and self._is_at_home(address)):
                    found.add(address)
                elif address not in sitemaps:
                    sitemaps.append(address)
                if len(found) > MOST_PAGES:
                    raise too_many_pages()
        return found

    def _in_folders(self, addresses: set[URL]) -> Iterator[Listed]:
        """A site's paths are its branches. A folder's own page is inside it."""
        own = {url for url in addresses if self._is_at_home(url)}
        folders = {each for url in own for each in PurePosixPath(url.path).parents}
        for folder in sorted(folders - {PurePosixPath("/")}):
            parent = _key_of(folder.parent)
            yield Listed(key=_key_of(folder), parent=parent, title=folder.name, is_folder=True)
        for url in sorted(own, key=str):
            path = PurePosixPath(url.path.removesuffix(".html"))
            parent = _key_of(path if path in folders else path.parent)
            yield Listed(key=str(url), parent=parent, url=str(url))
        for url in sorted(addresses - own, key=str):
            why = Text("It is on another site.")
            yield Listed(key=str(url), parent=_FOLDER, title=name_of(str(url)), left_out=why)

    def _get(self, url: URL) -> tuple[URL, Reply]:
        for _ in range(MOST_REDIRECTS + 1):
            reply = self._http.read(str(url))
            if reply.status == 200:
                return url, reply
            if reply.status in (404, 410):
                raise Gone
            if reply.status in (401, 403):
                raise NoAccess(Text("The site does not let me in."))
            if not (300 <= reply.status < 400 and "Location" in reply.headers):
                raise Failure(self._http.unexpected(reply.status))
            url = _joined(url, reply.headers["Location"])
            if not self._is_at_home(url):
                raise NoAccess(Text("It leads to another site, which may be asking to sign in."))
        raise NoAccess(Text("It keeps leading to other addresses."))

    def _is_at_home(self, url: URL) -> bool:
        """Another port may be another service. Only the step up to https is allowed."""
        ways = [(self._root.scheme, self._root.port)]
        if self._root.port is None:
            ways.append(("https", None))
        return url.host == self._root.host and (url.scheme, url.port) in ways and not url.userinfo


def name_of(address: str) -> str:
    return unquote(address.partition("://")[2] or address)


def _page_of(url: URL) -> tuple[str, bytes]:
    """The same for /leave, /leave/, /leave.html and /leave/index.html."""
    return re.sub(r"(/index)?(\.html?|/)?$", "", url.path, count=1), url.query


def _key_of(folder: PurePosixPath) -> str:
    return _FOLDER + str(folder).strip("/")


def _joined(base: URL, link: str) -> URL:
    try:
        return base.join(link.strip()).copy_with(fragment=None)
    except InvalidURL:
        raise NoAccess(Text("The site gave me an address that is not one.")) from None


def _sitemap_in(reply: Reply) -> etree._Element | None:
    content = reply.content
    try:
        if content.startswith(b"\x1f\x8b"):
            content = zlib.decompressobj(wbits=31).decompress(content, LARGEST)
        tree = etree.fromstring(content.strip(), etree.XMLParser(resolve_entities=False))
    except (etree.XMLSyntaxError, zlib.error):
        return None
    return tree if tree.tag.endswith(("urlset", "sitemapindex")) else None


def _content(reply: Reply, url: URL, *, asked: URL) -> Content:
    header = Message()
    header["Content-Type"] = reply.headers.get("Content-Type", "text/html")
    if "html" in header.get_content_type():
        readers.check_text(name_of(str(asked)), reply.content)
        page = BeautifulSoup(reply.content, "lxml", from_encoding=header.get_content_charset())
        if is_a_sign_in_page(page, led_to=url.path if url.path != asked.path else ""):
            raise NoAccess(Text("It asks me to sign in."))
        if page.select_one("meta[http-equiv=refresh i][content*=url i]"):
            raise Refusal("It leads to another page.")
        return Content(suffix=".html", data=str(_without_furniture(page)).encode("utf-8-sig"))
    suffix = readers.suffix_of(url.path, header.get_content_type())
    if suffix is None or suffix.startswith(".htm"):
        raise Refusal("It is not a kind of file that I can read.")
    return Content(suffix=suffix, data=reply.content)


def _without_furniture(page: BeautifulSoup) -> BeautifulSoup:
    """What is around a site's every page would be found by every search."""
    if main := page.select_one("main, [role=main]"):
        for tag in page.select(_FURNITURE):
            is_inside = any(each is main for each in tag.parents)
            is_around = any(each is tag for each in main.parents)
            if not (is_inside or is_around):
                tag.extract()
    return page
