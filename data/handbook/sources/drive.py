"""A Google Drive folder with all that is under it, or one Doc or file."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from google.auth import crypt, jwt

from data.documents import readers
from data.handbook.sources.remote import Content, Listed, NoAccess, from_markdown
from data.http import Failure, Http, KeyRefused, Reply
from data.language.words import Text

NAME = "Google Drive"
SCOPE = "https://www.googleapis.com/auth/drive.readonly"

_GOOGLES_OWN = "application/vnd.google-apps."
_FOLDER, _DOC, _SHORTCUT = (_GOOGLES_OWN + kind for kind in ("folder", "document", "shortcut"))
_FIELDS = (
    "id,name,mimeType,version,webViewLink,inheritedPermissionsDisabled,"
    "capabilities(canDownload,canListChildren)"
)
_EVERY_DRIVE = {"supportsAllDrives": "true"}
_PICTURE = re.compile(r"!\[[^\]]*\]\[image\d+\]|^\[image\d+\]: <data:.*", re.MULTILINE)


@dataclass(frozen=True, kw_only=True)
class Pass:
    """An hour's access for a service account."""

    account: str
    token: str = field(repr=False)


def sign_in(key_file: str) -> Pass:
    """The key stays here. Only what it has signed is sent, to the address in its own file."""
    try:
        key = json.loads(Path(key_file).read_bytes())
        account, address, now = key["client_email"], key["token_uri"], int(time.time())
        claims = {"iss": account, "scope": SCOPE, "aud": address, "iat": now, "exp": now + 3600}
        signer = crypt.RSASigner.from_service_account_info(key)
        assertion = jwt.encode(signer, claims).decode()
    except (OSError, ValueError, LookupError, TypeError):
        raise KeyRefused(Text("I cannot read my key for {system}.", system=NAME)) from None
    form = {"grant_type": "urn:ietf:params:oauth:grant-type:jwt-bearer", "assertion": assertion}
    with closing(Http(name=NAME, url=address, key=assertion)) as http:
        reply = http.read(address, body=urlencode(form))
        if reply.status == 400:
            raise KeyRefused(Text("{system} refused the key, which may have expired.", system=NAME))
        return Pass(account=account, token=http.result(reply)["access_token"])


class Drive:
    def __init__(self, http: Http, root: str, *, account: str) -> None:
        self._http = http
        self._root = root
        self._account = account
        self._files: dict[str, Any] = {}
        http.authorize(f"Bearer {http.key}")
        http.is_busy = _is_busy

    def pages(self) -> Iterator[Listed]:
        yield from self._branch(self._the_root(), parent="")
        self._the_root()  # A folder that was lost on the way may have been listed as empty.

    def read(self, page: Listed) -> Content | None:
        file = self._files[page.key]
        if suffix := _suffix(file):
            media = {"alt": "media", **_EVERY_DRIVE}
            return Content(suffix=suffix, data=self._download(f"/files/{page.key}", media))
        exported = self._download(f"/files/{page.key}/export", {"mimeType": "text/markdown"})
        return from_markdown(_PICTURE.sub("", exported.decode("utf-8-sig")), page.title)

    def _the_root(self) -> Any:
        query = {"fields": f"{_FIELDS},trashed", **_EVERY_DRIVE}
        reply = self._http.read(f"/files/{self._root}", query=query)
        root = None if reply.status == 404 else self._http.result(reply)
        if root is None or root.get("trashed") or _is_shut(root):
            raise NoAccess(
                Text(
                    "I cannot open it. In Google Drive, check that it is not deleted, and that "
                    "it is shared with {account} as a viewer.",
                    account=self._account,
                )
            )
        return root

    def _branch(self, file: Any, *, parent: str) -> Iterator[Listed]:
        key = file["id"]
        if not re.fullmatch(r"[\w-]+", key, re.ASCII):
            raise ValueError("An ID goes into a path and a query.")
        if key in self._files:
            return
        self._files[key] = file
        listed = Listed(
            key=key,
            parent=parent,
            title=file["name"].strip() or "…",
            url=file["webViewLink"],
            is_folder=file["mimeType"] == _FOLDER,
            version=file["version"],
            left_out=_why_left_out(file, is_the_root=not parent),
        )
        yield listed
        if listed.is_folder and not listed.left_out:
            for child in self._inside(key):
                yield from self._branch(child, parent=key)

    def _inside(self, folder: str) -> Iterator[Any]:
        query = {
            "q": f"'{folder}' in parents and trashed=false",
            "pageSize": "1000",
            "fields": f"nextPageToken,incompleteSearch,files({_FIELDS})",
            "includeItemsFromAllDrives": "true",
            **_EVERY_DRIVE,
        }
        while True:
            body = self._http.result(self._http.read("/files", query=query))
            if body.get("incompleteSearch"):
                raise Failure(Text("{system} listed only some of the pages.", system=NAME))
            yield from body["files"]
            if not body.get("nextPageToken"):
                return
            query["pageToken"] = body["nextPageToken"]

    def _download(self, path: str, query: dict[str, str]) -> bytes:
        reply = self._http.read(path, query=query)
        if reply.status == 200:
            return reply.content
        if "exportSizeLimitExceeded" in _reasons(reply):
            raise Failure(Text("It is too large for Google Drive to send. Split it."))
        if reply.status in (403, 404):
            raise NoAccess(Text("It is not shared with me."))
        raise Failure(self._http.unexpected(reply.status))


def _why_left_out(file: Any, *, is_the_root: bool) -> Text | None:
    if file["mimeType"] == _SHORTCUT:
        return Text("It is a shortcut.")
    if _is_shut(file) or (file.get("inheritedPermissionsDisabled") and not is_the_root):
        return Text("Access to it is restricted.")
    if file["mimeType"] in (_FOLDER, _DOC) or _suffix(file):
        return None
    return Text("It is not a kind of file that I can read.")


def _suffix(file: Any) -> str | None:
    """Google's own kinds are no files, even if one is still named "leave.docx"."""
    if file["mimeType"].startswith(_GOOGLES_OWN):
        return None
    return readers.suffix_of(file["name"], file["mimeType"])


def _is_shut(file: Any) -> bool:
    right = "canListChildren" if file["mimeType"] == _FOLDER else "canDownload"
    return not file["capabilities"].get(right)


def _reasons(reply: Reply) -> set[str]:
    if reply.status != 403 or not reply.body:
        return set()
    return {each["reason"] for each in reply.body["error"].get("errors", ())}


def _is_busy(reply: Reply) -> bool:
    limits = {"rateLimitExceeded", "userRateLimitExceeded"}
    return reply.status == 429 or bool(limits & _reasons(reply))
