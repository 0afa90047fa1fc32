"""The database's format. A released migration never changes: add another after it."""

from importlib.resources import files

from sqlite_utils import Database, Migrations

from data.words import SetupError

migrations = Migrations("hrbot")


@migrations()
def m001_first_schema(db: Database) -> None:
    db.executescript((files("data") / "schema.sql").read_text(encoding="utf-8"))
    db.table("passages").enable_fts(["title_terms", "terms", "characters"], create_triggers=True)
    db.execute("CREATE VIRTUAL TABLE passage_terms USING fts5vocab(passages_fts, row)")


def refuse_if_newer(db: Database) -> None:
    known = {migration.name for migration in migrations.pending(Database(memory=True))}
    if any(applied.name not in known for applied in migrations.applied(db)):
        raise SetupError(
            "hrbot.db was written by a newer hrbot, and has not been touched. "
            "Upgrade hrbot, or restore a backup made by this version."
        )
