"""The web addresses that the handbook's documents were imported with."""

from data.home.records import Records


def document_addresses(records: Records) -> set[str]:
    return {row["url"] for row in records.rows("SELECT url FROM documents WHERE url != ''")}
