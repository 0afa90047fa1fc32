"""The rules for every call to an HR system, or to a place where the handbook lives.

Reads are tried again and writes never are. `Retry-After` is obeyed. The key goes to one address:
no redirect is followed, and nothing that comes back is used as an address.
"""

import json
import math
import ssl
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import httpx2

from data.language.words import Text, storable

SECONDS = 120.0  # For one call.
PAUSES = (1.0, 4.0)  # Before each further try at a read.
LONGEST_PAUSE = 60  # Asked to wait longer than this, the cycle ends and a later one carries on.
LONGEST_WAIT = 24 * 3600
LARGEST = 32_000_000  # Bytes of one reply, unpacked.
MOST_VALUES = 3_000_000  # Parsed, each takes 70 bytes or so, however short it is to write.
_PASSING = (502, 503, 504, 529)
_FORM = "application/x-www-form-urlencoded"


class Failure(Exception):
    """A call did not work. If it was a write, it may still have been carried out."""

    def __init__(self, why: Text) -> None:
        super().__init__(why.template)
        self.why = why


class TooLarge(Failure):
    """The answer was not read. The same question would get the same answer."""


class NotDone(Failure):
    """The call was certainly not carried out."""


class OutOfTime(NotDone):
    """The time for all the calls together has passed."""


class KeyRefused(NotDone):
    """Asking again could lock the account."""


@dataclass(frozen=True)
class Reply:
    status: int
    body: Any  # None if it is not JSON.
    headers: httpx2.Headers
    content: bytes = field(repr=False)


class Http:
    def __init__(self, *, name: str, url: str, key: str, seconds: float = math.inf) -> None:
        """No call begins after that many `seconds`."""
        self.name = name
        self.key = key
        self.not_before = 0.0  # When the system said to come back.
        self.is_busy: Callable[[Reply], bool] = lambda reply: reply.status == 429
        self._ends_at = time.monotonic() + seconds
        self._client = httpx2.Client(
            base_url=url,
            headers={"Accept": "application/json"},
            timeout=httpx2.Timeout(SECONDS, connect=min(SECONDS, 10)),
            verify=_certificates(),
            follow_redirects=False,
            trust_env=url.startswith("https:"),  # A proxy would see the key of a plain call.
        )

    def authorize(self, header: str) -> None:
        self.always_send("Authorization", header)

    def always_send(self, header: str, value: str) -> None:
        self._client.headers[header] = value

    def close(self) -> None:
        self._client.close()

    def read(
        self, path: str, *, query: Mapping[str, str] | None = None, body: object = None
    ) -> Reply:
        """A call that changes nothing. With a body, it is a POST: of a form if that is text."""
        method = "GET" if body is None else "POST"
        for pause in PAUSES:
            try:
                return self._send(method, path, query, body)
            except (KeyRefused, TooLarge, OutOfTime):
                raise
            except Failure:
                asked = self.not_before - time.time()
                if asked > LONGEST_PAUSE:
                    raise
                time.sleep(max(asked, pause))
        return self._send(method, path, query, body)

    def write(self, method: str, path: str, body: object) -> Reply:
        return self._send(method, path, None, body)

    def result(self, reply: Reply, reason: object = "") -> Any:
        """The body of a call that worked."""
        if reply.status == 403:
            raise KeyRefused(
                Text("The key may not read all that I need from {system}.", system=self.name)
            )
        if reply.status != 200 or reply.body is None:
            raise Failure(self.unexpected(reply.status, reason))
        return reply.body

    def quoted(self, said: object) -> str:
        """The system's own words, fit to store and show."""
        return " ".join(storable(str(said)).replace(self.key, "…").split())[:300]

    def _send(self, method: str, path: str, query: Mapping[str, str] | None, body: object) -> Reply:
        if 0 < self.not_before - time.time() <= LONGEST_WAIT:  # Or else the clock was wrong.
            raise NotDone(busy(self.name))
        if time.monotonic() > self._ends_at:
            raise OutOfTime(Text("I ran out of time while reading {system}.", system=self.name))
        try:
            reply = self._exchange(method, path, query, body)
        except (httpx2.ConnectError, httpx2.ConnectTimeout):
            raise NotDone(Text("I could not reach {system}.", system=self.name)) from None
        except httpx2.HTTPError:
            raise Failure(Text("{system} did not finish its answer.", system=self.name)) from None
        if reply.status == 401 and self.key:
            raise KeyRefused(
                Text("{system} refused the key, which may have expired.", system=self.name)
            )
        if reply.status in _PASSING or self.is_busy(reply):
            self.not_before = time.time() + _seconds(reply.headers.get("Retry-After", ""))
            if self.is_busy(reply):
                raise NotDone(busy(self.name))
            raise Failure(self.unexpected(reply.status))
        return reply

    def _exchange(
        self, method: str, path: str, query: Mapping[str, str] | None, body: object
    ) -> Reply:
        deadline, content, values = time.monotonic() + SECONDS, bytearray(), 0
        sent: dict[str, Any] = {"json": body}
        if isinstance(body, str):
            sent = {"content": body, "headers": {"Content-Type": _FORM}}
        with self._client.stream(method, path, params=query, **sent) as response:
            for chunk in response.iter_bytes():  # It unpacks a megabyte at a time.
                content += chunk
                values += sum(map(chunk.count, b",[{"))
                if len(content) > LARGEST or values > MOST_VALUES:
                    raise TooLarge(
                        Text("{system}'s answer was too large for me to read.", system=self.name)
                    )
                if time.monotonic() > deadline:  # The client's own timeout is for each chunk.
                    raise httpx2.ReadTimeout("The deadline has passed.")
        parsed = None
        with suppress(ValueError, RecursionError):
            parsed = json.loads(content)
        return Reply(response.status_code, parsed, response.headers, bytes(content))

    def unexpected(self, status: int, reason: object = "") -> Text:
        if status < 400 or status == 404:
            return Text(
                "What answers at that address is not {system}'s API (HTTP {status}).",
                system=self.name,
                status=status,
            )
        detail = f"HTTP {status}: {self.quoted(reason)}" if reason else f"HTTP {status}"
        return Text("{system} answered with an error ({detail}).", system=self.name, detail=detail)


@contextmanager
def understood(system: str) -> Iterator[None]:
    """Around calls to an adapter: an answer of another shape is a failure like any other."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        why = Text("I could not make sense of {system}'s answer.", system=system)
        raise Failure(why) from error


def busy(system: str) -> Text:
    return Text("{system} is busy, and has asked me to wait.", system=system)


@cache
def _certificates() -> ssl.SSLContext:
    """Loading them takes longer than a small company's whole cycle."""
    return httpx2.create_ssl_context()


def _seconds(retry_after: str) -> float:
    """The header holds either a number of seconds or a date."""
    seconds = 0.0
    with suppress(ValueError):
        if retry_after.replace(".", "", 1).isdecimal():
            seconds = float(retry_after)
        else:
            seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
    return min(seconds, LONGEST_WAIT)
