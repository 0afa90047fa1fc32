"""The HR systems that there is an adapter for, and connecting to one."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from data.http import Http
from data.language.words import SetupError
from data.sync.bamboohr import BambooHr
from data.sync.odoo import Odoo
from data.sync.remote import HrSystem, WritableSystem

ADAPTERS: dict[str, tuple[str, Callable[[Http], HrSystem]]] = {
    "odoo": (Odoo.name, Odoo),
    "bamboohr": (BambooHr.name, BambooHr),
}


@dataclass(frozen=True, kw_only=True)
class Access:
    system: str
    url: str
    key: str = field(repr=False)
    write_back: bool = False

    @property
    def name(self) -> str:
        return ADAPTERS[self.system][0]

    @property
    def address(self) -> str:
        """People paste the address of a page, or of the API, as often as the base."""
        return self.url.rstrip("/").removesuffix("/v1").removesuffix("/api").removesuffix("/odoo")


@dataclass(frozen=True)
class Connection:
    system: HrSystem
    http: Http


@contextmanager
def connected(access: Access) -> Iterator[Connection]:
    """Makes no call yet."""
    _check_address(access.url)
    name, adapter = ADAPTERS[access.system]
    with closing(Http(name=name, url=access.address, key=access.key)) as http:
        system = adapter(http)
        if access.write_back and not isinstance(system, WritableSystem):
            raise SetupError(
                f"hrbot only reads from {name}. Unset HRBOT_HR_WRITE_BACK: leave goes by batch."
            )
        yield Connection(system, http)


def _check_address(url: str) -> None:
    try:
        parts = urlsplit(url)
        is_plain = parts.hostname and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        is_plain = False
    if not is_plain or "?" in url or "#" in url:
        raise SetupError(
            "HRBOT_HR_URL should be only the HR system's base address, such as "
            "https://hr.example.com, with no password or query."
        )
