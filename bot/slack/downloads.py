"""Fetching a file that someone has put in Slack. The bot's token goes nowhere else."""

import re
import urllib.request
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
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
    return b"".join(chunks(client, name, url, most=most))


def chunks(client: WebClient, name: str, url: str, *, most: int) -> Iterator[bytes]:
    if not is_slacks_file(url, client.base_url):
        raise Refusal(
            "{name} is not stored in Slack. Upload the file itself, not a link.", name=name
        )
    opener = urllib.request.build_opener(
        _RedirectsWithinSlack(client.base_url), urllib.request.HTTPSHandler(context=client.ssl)
    )
    request = urllib.request.Request(url, headers={"Authorization": f"Bearer {client.token}"})
    size = 0
    try:
        with opener.open(request, timeout=60) as response:
            while chunk := response.read(MB):
                size += len(chunk)
                check_length(name, size, most)
                yield chunk
            if response.length:  # The connection ended early: half a file is of no use.
                raise HTTPException
    except (OSError, HTTPException, ValueError):
        raise not_fetched(name) from None


def not_fetched(name: str) -> Refusal:
    return Refusal(
        "I could not fetch {name} from Slack. "
        "Send it again; if that fails, tell whoever runs hrbot.",
        name=name,
    )
