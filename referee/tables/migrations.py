"""The database's schema, step by step. A released migration never changes."""

from sqlite_utils import Database, Migrations

migrations = Migrations("referee")


class NewerDatabase(Exception):
    """The file was last written by a later release."""


def migrate(db: Database) -> None:
    known = {migration.name for migration in migrations.pending(Database(memory=True))}
    if any(applied.name not in known for applied in migrations.applied(db)):
        raise NewerDatabase("The database is from a newer Referee. Upgrade to open it.")
    migrations.apply(db)


@migrations()
def m001_tables(db: Database) -> None:
    db.execute("""
        CREATE TABLE tables (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            key TEXT NOT NULL UNIQUE,
            watch_key TEXT NOT NULL UNIQUE
        ) STRICT
    """)
    db.execute("""
        CREATE TABLE events (
            table_id INTEGER NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
            version INTEGER NOT NULL,
            at TEXT NOT NULL,
            request_id TEXT,
            kind TEXT NOT NULL,
            data TEXT NOT NULL,
            PRIMARY KEY (table_id, version),
            UNIQUE (table_id, request_id)
        ) STRICT
    """)
    db.execute("""
        CREATE TABLE drafts (
            table_id INTEGER PRIMARY KEY REFERENCES tables (id) ON DELETE CASCADE,
            revision INTEGER NOT NULL,
            data TEXT NOT NULL
        ) STRICT
    """)


@migrations()
def m002_leagues(db: Database) -> None:
    db.execute("""
        CREATE TABLE leagues (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            title TEXT NOT NULL,
            key TEXT NOT NULL UNIQUE,
            watch_key TEXT NOT NULL UNIQUE
        ) STRICT
    """)
    db.execute("""
        CREATE TABLE league_tables (
            table_id INTEGER NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
            league_id INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
            watch_key TEXT NOT NULL,
            PRIMARY KEY (league_id, table_id)
        ) STRICT
    """)
