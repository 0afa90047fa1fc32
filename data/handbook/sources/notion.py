"""A Notion page or database, with all that is under it."""

import re
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from data.handbook.sources.remote import Content, Listed, NoAccess, from_markdown
from data.http import Failure, Http, Reply
from data.language.words import Text

NAME = "Notion"
VERSION = "2026-03-11"

# Another page's title is not this one's text, and nor is what stands for a block with none.
_NOT_TEXT = re.compile(r"<(page|database)\b.*?</\1>|<(unknown|empty-block|table_of_contents)\b.*?>")
# Those that the Markdown reader does not know. A file's has a signed link, new each time.
_TAGS = re.compile(
    r"(?<!\\)</?(callout|columns?|colgroup|col|details|summary|synced_block\w*|mention-[\w-]+"
    r"|meeting-notes|notes|file|pdf|audio|video|image|embed)\b[^>]*>"
)
_DATE = re.compile(r'<mention-date start="([^"]*)"(?:[^>]*? end="([^"]*)")?[^>]*>')


class Notion:
    def __init__(self, http: Http, root: str) -> None:
        self._http = http
        self._root = root
        self._seen = {root}  # Pages and databases, whether or not they could be read.
        http.authorize(f"Bearer {http.key}")
        http.always_send("Notion-Version", VERSION)

    def pages(self) -> Iterator[Listed]:
        yield from self._branch(self._the_root(), parent="")
        self._the_root()  # If access was lost on the way, the rest only seemed to be missing.

    def read(self, page: Listed) -> Content | None:
        markdown = self._markdown(page.key, asked=set())
        if markdown is None:
            raise NoAccess(_not_shared())
        return from_markdown(_plain(markdown), page.title)

    def _the_root(self) -> Any:
        found = self._get(f"/pages/{self._root}") or self._get(f"/databases/{self._root}")
        if found is None or _is_put_away(found):
            raise NoAccess(
                Text(
                    "I cannot find that page. In Notion, check that it is not deleted, and "
                    "that hrbot is among its connections."
                )
            )
        return found

    def _branch(self, item: Any, *, parent: str) -> Iterator[Listed]:
        if _is_put_away(item):
            return
        key, is_folder = _id(item), item["object"] == "database"
        yield Listed(
            key=key, parent=parent, title=_title(item), url=item["url"], is_folder=is_folder
        )
        if is_folder:
            yield from self._rows(item)
        else:
            yield from self._children(key, parent=key, entered=set())

    def _children(self, block_id: str, *, parent: str, entered: set[str]) -> Iterator[Listed]:
        entered.add(block_id)
        for block in self._every(f"/blocks/{block_id}/children"):
            key, kind = _id(block), block["type"]
            if kind in ("child_page", "child_database"):
                if self._is_new(key):
                    yield from self._child(key, kind, block[kind]["title"], parent=parent)
            elif block["has_children"] and key not in entered and _may_hold_pages(block):
                yield from self._children(key, parent=parent, entered=entered)

    def _child(self, key: str, kind: str, title: str, *, parent: str) -> Iterator[Listed]:
        found = self._get(f"/pages/{key}") if kind == "child_page" else None
        if found := found or self._get(f"/databases/{key}"):  # A wiki is both.
            yield from self._branch(found, parent=parent)
        else:
            yield Listed(key=key, parent=parent, title=title or "…", left_out=_not_shared())

    def _rows(self, database: Any) -> Iterator[Listed]:
        for data_source in database["data_sources"]:
            for row in self._every(f"/data_sources/{_id(data_source)}/query", is_a_query=True):
                # A wiki lists its pages' children too, which belong to their parent's branch.
                is_nested = row["parent"]["type"] in ("page_id", "block_id")
                if row["object"] == "page" and not is_nested and self._is_new(_id(row)):
                    yield from self._branch(row, parent=_id(database))

    def _is_new(self, key: str) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _every(self, path: str, *, is_a_query: bool = False) -> Iterator[Any]:
        cursor: dict[str, str] = {}
        while True:
            if is_a_query:
                reply = self._http.read(path, body={"page_size": 100, **cursor})
            else:
                reply = self._http.read(path, query={"page_size": "100", **cursor})
            if is_a_query and not cursor and reply.status == 400 and _is_absent(reply):
                return  # A view of a database that is elsewhere.
            cut_short = Failure(Text("{system} listed only some of the pages.", system=NAME))
            if _is_absent(reply):
                raise cut_short
            body = self._http.result(reply)
            if (body.get("request_status") or {}).get("type") == "incomplete":
                raise cut_short
            yield from body["results"]
            if not body["has_more"]:
                return
            cursor = {"start_cursor": body["next_cursor"]}

    def _markdown(self, key: str, *, asked: set[str]) -> str | None:
        """A long page comes in parts. A child page is never one: it waits for HR by itself."""
        asked.add(key)
        body = self._get(f"/pages/{key}/markdown")
        if body is None:
            return None
        if body["truncated"] and not body["unknown_block_ids"]:
            raise Failure(Text("Notion sent only part of it."))
        text: str = body["markdown"]
        for block in map(UUID, body["unknown_block_ids"]):
            if str(block) not in self._seen and str(block) not in asked:
                part = self._markdown(str(block), asked=asked) or ""
                before, *after = re.split(rf"<unknown\b[^>]*{block.hex}[^>]*>", text)
                text = "\n".join([before, part, *after])
        return text

    def _get(self, path: str) -> Any:
        reply = self._http.read(path)
        return None if _is_absent(reply) else self._http.result(reply)


def _is_absent(reply: Reply) -> bool:
    """Missing, not shared, or of another kind, in Notion's own words and not a proxy's."""
    codes = ("object_not_found", "validation_error")
    return reply.status in (400, 404) and (reply.body or {}).get("code") in codes


def _not_shared() -> Text:
    return Text("It is not shared with me.")


def _id(item: Any) -> str:
    return str(UUID(item["id"]))  # It goes into a path.


def _is_put_away(item: Any) -> bool:
    return bool(item.get("in_trash") or item.get("is_archived"))


def _may_hold_pages(block: Any) -> bool:
    """A copy of a synced block holds those of another page, which may be outside the root."""
    if block["type"] == "synced_block":
        return not block["synced_block"].get("synced_from")
    return block["type"] not in ("table", "ai_block", "unsupported")


def _title(item: Any) -> str:
    if item["object"] == "database":
        parts = item["title"]
    else:
        [parts] = [x["title"] for x in item["properties"].values() if x["type"] == "title"]
    return "".join(part["plain_text"] for part in parts).strip() or "…"


def _plain(markdown: str) -> str:
    """Notion's Markdown has a line for each block, and tabs for what is inside another."""
    text = _DATE.sub(lambda found: " – ".join(filter(None, found.groups())), markdown)
    text = _TAGS.sub("", _NOT_TEXT.sub("", text))
    text = re.sub(r' ?\{(\w+="[^"]*" ?)+\}$', "", text, flags=re.MULTILINE)  # Colours.
    lines = [line.strip() for line in text.splitlines() if line.strip() not in ("", "---")]
    # A table's lines stay together.
    return re.sub(r"\n(?!</?t[rdh]\b|</table>|\|)", "\n\n", "\n".join(lines))
