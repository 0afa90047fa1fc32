"""A link on a card."""

from dataclasses import dataclass

from data.handbook import library
from data.home.records import Records


@dataclass(frozen=True)
class Link:
    """A line of a card. Make one only of an address that `is_allowed`."""

    address: str

    def __str__(self) -> str:
        return self.address


def is_allowed(records: Records, address: str) -> bool:
    if address in records.company.addresses:
        return address.startswith(("https://", "http://"))
    return any(address == document.url for document in library.documents(records))
