"""Fetching a file that someone has put in Slack. The bot's token goes nowhere else."""

import io
import re
import urllib.request
from http.client import HTTPException
from typing import Any, BinaryIO
from urllib.parse import urlsplit

from slack_sdk import WebClient

from data.guards import MB, check_length
from data.language.words import Refusal


def is_slacks_file(url: str, api_url: str) -> bool:
    """Whether the bot's token may go to this address."""
    api, address = urlsplit(api_url), urlsplit(url)
    domain = api.netloc.removeprefix("www.")
    if domain not in ("slack.com", "slack-gov.com"):
        return (address.scheme, address.netloc) == (api.scheme, api.netloc)
    if address.scheme != "https":
        return False
    if not re.fullmatch(rf"([a-z\d-]+\.)+{re.escape(domain)}", address.netloc):
        return False
    # A token that Slack refuses is sent to the workspace's sign-in page, which is no file.
    return address.netloc.startswith(("files.", "files-origin.")) or address.path.startswith(
        "/files-"
    )


class _RedirectsWithinSlack(urllib.request.HTTPRedirectHandler):
    """On Enterprise Grid a file is a redirect away, and needs the token there too."""

    def __init__(self, api_url: str) -> None:
        self._api_url = api_url

    def redirect_request(self, *arguments: Any) -> urllib.request.Request | None:
        request = super().redirect_request(*arguments)
        return request if request and is_slacks_file(request.full_url, self._api_url) else None


def fetch(client: WebClient, name: str, url: str, *, most: int) -> bytes:
    """Into memory, so that no copy is left."""
    content = io.BytesIO()
    download(client, name, url, content, most=most)
    return content.getvalue()


def download(client: WebClient, name: str, url: str, file: BinaryIO, *, most: int) -> None:
    if not is_slacks_file(url, client.base_url):
        raise Refusal(
            "{name} is not stored in Slack. Upload the file itself, not a link.", name=name
        )
    opener = urllib.request.build_opener(
        _RedirectsWithinSlack(client.base_url), urllib.request.HTTPSHandler(context=client.ssl)
    )
    request = urllib.request.Request(url, headers={"Authorization": f"Bearer {client.token}"})
    try:
        with opener.open(request, timeout=60) as response:
            while chunk := response.read(MB):
                file.write(chunk)
                check_length(name, file.tell(), most)
            if response.length:  # The connection ended early: half a file is of no use.
                raise HTTPException
        file.flush()
    except (OSError, HTTPException, ValueError):
        raise Refusal(
            "I could not fetch {name} from Slack. "
            "Send it again; if that fails, tell whoever runs hrbot.",
            name=name,
        ) from None
