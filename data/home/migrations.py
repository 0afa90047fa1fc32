"""The database's format: the scripts in schema/, in order of name.

A released migration never changes: add another after it.
"""

from importlib.resources import files
from importlib.resources.abc import Traversable

from sqlite_utils import Database, Migrations

from data.home.company import Company
from data.language.words import SetupError

_SCHEMA = files("data.home") / "schema"

migrations = Migrations("hrbot")


@migrations()
def m001_first_schema(db: Database) -> None:
    db.executescript((_SCHEMA / "m001_first_schema.sql").read_text(encoding="utf-8"))
    db.table("passages").enable_fts(["title_terms", "terms", "characters"], create_triggers=True)
    db.execute("CREATE VIRTUAL TABLE passage_terms USING fts5vocab(passages_fts, row)")


def _register(script: Traversable) -> None:
    @migrations(name=script.name.removesuffix(".sql"))
    def run(db: Database) -> None:
        db.executescript(script.read_text(encoding="utf-8"))


for _script in sorted(_SCHEMA.iterdir(), key=lambda script: script.name):
    if _script.name.endswith(".sql") and not _script.name.startswith("m001"):
        _register(_script)


def upgrade(db: Database, company: Company) -> None:
    """A script can read what it needs of company.toml from `temp.offices`."""
    db.execute("CREATE TABLE temp.offices (office TEXT, hours_a_day TEXT, accrues INTEGER)")
    for key, office in company.offices.items():
        row = [key, str(office.hours_a_day), office.annual_leave.accrual is not None]
        db.execute("INSERT INTO temp.offices VALUES (?, ?, ?)", row)
    migrations.apply(db)
    db.execute("DROP TABLE temp.offices")


def refuse_if_newer(db: Database) -> None:
    known = {migration.name for migration in migrations.pending(Database(memory=True))}
    if any(applied.name not in known for applied in migrations.applied(db)):
        raise SetupError(
            "hrbot.db was written by a newer hrbot, and has not been touched. "
            "Upgrade hrbot, or restore a backup made by this version."
        )
