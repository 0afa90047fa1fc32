"""A web site, and stand-ins for Notion and Google Drive, each with the same few controls.

To try them by hand: python -m tests.support.sources FOLDER
"""

import json
import re
import sys
import threading
import time
import uuid
from dataclasses import dataclass
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google.auth import jwt

from tests.support.http import Loopback

SIGN_IN = """<title>Acme</title><form><input name="user"><input type="password">
<button>Continue</button></form>"""


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes


class Service:
    """`put`, `remove` and `is_shared` change what it holds. Pages are known by name."""

    def __init__(self):
        self.requests = []
        self.is_shared = True
        self.instead = lambda request: None  # May give (status, body, headers) for any request.

    def note(self, handler, body=b""):
        url = urlsplit(handler.path)
        query = dict(parse_qsl(url.query))
        self.requests.append(Request(handler.command, url.path, query, handler.headers, body))
        return self.requests[-1]

    def close(self):
        self.server.shutdown()
        self.server.server_close()


class Site(Service):
    """Real files, and a sitemap of them, behind Python's own web server."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.paths, self.settings, site = folder / "site", {}, {}, self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                answer = site.instead(site.note(self))
                if not site.is_shared:
                    answer = 200, SIGN_IN.encode(), {}
                if answer is None:
                    return super().do_GET()
                status, body, headers = answer
                self.send_response(status)
                for name, value in ({"Content-Type": "text/html"} | headers).items():
                    self.send_header(name, value)
                self.end_headers()
                return self.wfile.write(body)

            def log_message(self, *_):
                pass

        self.folder.mkdir()
        handler = partial(Handler, directory=self.folder)
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.server.handle_error = lambda *_: None  # A reader may be killed.
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.link = f"{self.url}/sitemap.xml"
        self.list([])
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def put(self, name, text, under=None, title=None):
        above = self.paths[under].removesuffix(".html") if under else ""
        self.paths[name] = f"{above}/{name.lower()}.html"
        file = self.folder / self.paths[name][1:]
        file.parent.mkdir(parents=True, exist_ok=True)
        page = f"<title>{title or name}</title><body><main>{text}</main><footer>© Acme</footer>"
        file.write_text(page, encoding="utf-8")
        self.list(map(self.url_of, self.paths))

    def branch(self, name):
        self.put(name, f"About {name}.")

    def remove(self, name):
        (self.folder / self.paths.pop(name)[1:]).unlink()
        self.list(map(self.url_of, self.paths))

    def list(self, addresses, name="sitemap.xml", kind=("urlset", "url")):
        outer, inner = kind
        entries = "".join(f"<{inner}><loc>{each}</loc></{inner}>" for each in addresses)
        space = "http://www.sitemaps.org/schemas/sitemap/0.9"
        (self.folder / name).write_text(f'<{outer} xmlns="{space}">{entries}</{outer}>')

    def url_of(self, name):
        return self.url + self.paths[name]


class Api(Service):
    AT_A_TIME = 3  # Both services may send fewer than were asked for.

    def __init__(self):
        super().__init__()
        self.items = {}
        self.server = Loopback(self._respond)
        self.url = self.server.url

    def _respond(self, handler, body):
        request = self.note(handler, body)
        return self.instead(request) or self.answer(request)

    def put(self, name, text, under=None, title=None, **more):
        version = self.items.get(name, {}).get("version", 0) + 1
        parent = under or (None if name == "Handbook" else "Handbook")
        item = {"title": title or name, "text": text, "parent": parent, "version": version}
        self.items[name] = item | more

    def remove(self, name):
        del self.items[name]

    def named(self, key):
        found = [name for name in self.items if self.id_of(name) == key]
        return found[0] if found and self.is_shared else None

    def inside(self, parent, cursor):
        """Some names, and the cursor for the rest."""
        names = [name for name, item in self.items.items() if item["parent"] == parent]
        end = int(cursor or 0) + self.AT_A_TIME
        return names[int(cursor or 0) : end], str(end) if names[end:] else None


class Notion(Api):
    """An item's `kind` is "page", "database" or "toggle"."""

    TOKEN = "ntn_local_token"

    def __init__(self, folder=None):
        super().__init__()
        self.put("Handbook", "")
        self.link = f"https://www.notion.so/acme/Handbook-{uuid.UUID(self.id_of('Handbook')).hex}"
        self.settings = {"hrbot_notion_token": self.TOKEN, "hrbot_notion_url": f"{self.url}/v1"}

    @staticmethod
    @cache
    def id_of(name):
        return str(uuid.uuid5(uuid.NAMESPACE_URL, name))

    def url_of(self, name):
        title = re.sub(r"\W+", "-", self.items.get(name, {}).get("title", name))
        return f"https://app.notion.com/p/{title}-{uuid.UUID(self.id_of(name)).hex}"

    def branch(self, name):
        self.put(name, f"About {name}.")

    def answer(self, request):
        if request.headers["Authorization"] != f"Bearer {self.TOKEN}":
            return self.error(401, "unauthorized")
        if not request.headers["Notion-Version"]:
            return self.error(400, "missing_version")
        _, _, family, key, *rest = request.path.split("/")
        name = self.named(key)
        if name is None or self.items[name].get("is_unshared"):
            return self.error(404, "object_not_found")
        item = self.items[name]
        is_a_database = item.get("kind") == "database"
        if family != "blocks" and is_a_database == (family == "pages"):
            return self.error(400, "validation_error")
        if rest == ["markdown"]:
            return 200, self._markdown(name), {}
        if not rest:
            return 200, self._object(name), {}
        given = json.loads(request.body) if is_a_database else request.query
        names, cursor = self.inside(name, given.get("start_cursor"))
        results = [self._object(x) if is_a_database else self._block(x) for x in names]
        return 200, {"results": results, "has_more": bool(cursor), "next_cursor": cursor}, {}

    def error(self, status, code):
        return status, {"object": "error", "status": status, "code": code, "message": "No."}, {}

    def _object(self, name):
        item, title = self.items[name], [{"plain_text": self.items[name]["title"]}]
        in_a_database = self.items.get(item["parent"], {}).get("kind") == "database"
        found = {
            "object": item.get("kind", "page"),
            "id": self.id_of(name),
            "url": self.url_of(name),
            "parent": {"type": "data_source_id" if in_a_database else "page_id"},
            "in_trash": False,
            "is_archived": item.get("is_archived", False),
        }
        if found["object"] == "database":
            return found | {"title": title, "data_sources": [{"id": found["id"]}]}
        return found | {"properties": {"Name": {"type": "title", "title": title}}}

    def _block(self, name):
        kind = self.items[name].get("kind", "page")
        kind = kind if kind == "toggle" else f"child_{kind}"
        block = {"id": self.id_of(name), "type": kind, "has_children": True}
        return block | {kind: {"title": self.items[name]["title"]}}

    def _markdown(self, name):
        lines = [self.items[name]["text"].replace("SIGNATURE", uuid.uuid4().hex)]
        for child, item in self.items.items():
            if item["parent"] == name:
                lines.append(f'<page url="{self.url_of(child)}">{item["title"]}</page>')
        rest = [self.id_of(each) for each in self.items[name].get("rest", ())]
        return {"markdown": "\n".join(lines), "truncated": bool(rest), "unknown_block_ids": rest}


@cache
def _private_key():
    return rsa.generate_private_key(public_exponent=65537, key_size=1024)  # Quick to load.


class Drive(Api):
    """An item's `kind` is a media type, or the last part of one of Google's."""

    ACCOUNT, TOKEN = "hrbot@acme.iam.example.com", "ya29.local"

    def __init__(self, folder):
        super().__init__()
        self.branch("Handbook")
        self.link = f"https://drive.google.com/drive/u/0/folders/{self.id_of('Handbook')}?usp=x"
        pem = _private_key().private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        key = {"client_email": self.ACCOUNT, "token_uri": f"{self.url}/token"}
        file = folder / "google-key.json"
        file.write_text(json.dumps(key | {"private_key": pem.decode()}))
        self.settings = {"hrbot_google_key_file": file, "hrbot_drive_url": f"{self.url}/drive/v3"}

    @staticmethod
    @cache
    def id_of(name):
        return "1" + uuid.uuid5(uuid.NAMESPACE_URL, name).hex

    def url_of(self, name):
        return f"https://docs.google.com/document/d/{self.id_of(name)}/edit?usp=drivesdk"

    def branch(self, name, **more):
        self.put(name, "", kind="folder", **more)

    def answer(self, request):
        if request.path == "/token":
            return self._token(request)
        if request.headers["Authorization"] != f"Bearer {self.TOKEN}":
            return self.error(401, "authError")
        key, _, export = request.path.removeprefix("/drive/v3/files")[1:].partition("/")
        if not key:
            folder = re.fullmatch(r"'(.+)' in parents and trashed=false", request.query["q"])[1]
            names, cursor = self.inside(self.named(folder) or "", request.query.get("pageToken"))
            files = [self._file(name, request.query["fields"]) for name in names]
            return 200, {"files": files} | ({"nextPageToken": cursor} if cursor else {}), {}
        name = self.named(key)
        if name is None:
            return self.error(404, "notFound")
        if not (export or request.query.get("alt")):
            return 200, self._file(name, request.query["fields"]), {}
        if bool(export) != (self.items[name].get("kind", "document") == "document"):
            return self.error(403, "fileNotExportable" if export else "fileNotDownloadable")
        text = self.items[name]["text"]
        return 200, text if isinstance(text, bytes) else text.encode(), {}

    def error(self, status, reason):
        return status, {"error": {"code": status, "errors": [{"reason": reason}]}}, {}

    def _token(self, request):
        form = dict(parse_qsl(request.body.decode()))
        public = _private_key().public_key()
        pem = public.public_bytes(
            serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        claims = jwt.decode(form["assertion"], pem, audience=f"{self.url}/token")
        is_right = (
            request.headers["Content-Type"] == "application/x-www-form-urlencoded"
            and form["grant_type"] == "urn:ietf:params:oauth:grant-type:jwt-bearer"
            and claims["iss"] == self.ACCOUNT
            and claims["scope"] == "https://www.googleapis.com/auth/drive.readonly"
        )
        if not is_right:
            return 400, {"error": "invalid_grant"}, {}
        return 200, {"access_token": self.TOKEN, "expires_in": 3599}, {}

    def _file(self, name, fields):
        item = self.items[name]
        kind = item.get("kind", "document")
        file = {
            "id": self.id_of(name),
            "name": item["title"],
            "mimeType": kind if "/" in kind else f"application/vnd.google-apps.{kind}",
            "version": str(item["version"]),
            "webViewLink": self.url_of(name),
            "trashed": False,
            "inheritedPermissionsDisabled": item.get("is_restricted", False),
            "capabilities": {
                "canDownload": item.get("can_download", True),
                "canListChildren": kind == "folder",
            },
        }
        return {key: value for key, value in file.items() if key in re.findall(r"\w+", fields)}


def _serve_by_hand(folder):
    """Each serves the Markdown files of a folder of its own, as they are at the time."""
    folder.mkdir(parents=True, exist_ok=True)
    services = {"web": Site(folder), "notion": Notion(), "drive": Drive(folder)}
    for kind, service in services.items():
        (folder / kind).mkdir(exist_ok=True)
        (folder / kind / "Parking.md").write_text(f"Parking is free, says {kind}.")
        print(f'[[handbook.sources]]\nurl = "{service.link}"\n')
    for service in services.values():
        for name, value in service.settings.items():
            print(f"{name.upper()}={value}")
    print(f"\nEdit the files in {folder}/KIND/. A file named LOCKED takes access away.", flush=True)
    known = {kind: {} for kind in services}
    while True:
        for kind, service in services.items():
            texts = {file.stem: file.read_text() for file in (folder / kind).glob("*.md")}
            for name in known[kind].keys() - texts.keys():
                service.remove(name)
            for name, text in texts.items() - known[kind].items():
                service.put(name, text)
            known[kind], service.is_shared = texts, not (folder / kind / "LOCKED").exists()
        time.sleep(0.2)


if __name__ == "__main__":
    _serve_by_hand(Path(sys.argv[1]).resolve())
