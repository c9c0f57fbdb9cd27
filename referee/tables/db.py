"""The SQLite file: its schema, and how threads share it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database, Migrations

from referee.tables.errors import NotSaved

PRAGMAS = ("foreign_keys = ON", "secure_delete = ON", "synchronous = EXTRA")


class DatabaseFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._local = threading.local()
        with Database(path) as db:
            migrate(db)

    def rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.conn.execute(query, values).fetchall()
        except sqlite3.OperationalError as error:
            raise _refusal(error) from error

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """A transaction, which is on the disk when the block ends."""
        try:
            # Take the write lock first: a deferred transaction that has read can't wait for it.
            self._db.execute("BEGIN IMMEDIATE")
            with self._db.conn:
                yield self._db
        except sqlite3.OperationalError as error:
            raise _refusal(error) from error

    @property
    def _db(self) -> Database:
        """This thread's connection."""
        if not hasattr(self._local, "db"):
            db = Database(self._path, execute_plugins=False)
            for pragma in PRAGMAS:
                db.execute(f"PRAGMA {pragma}")
            self._local.db = db
        connection: Database = self._local.db
        return connection


def _refusal(error: sqlite3.OperationalError) -> NotSaved:
    if error.sqlite_errorname == "SQLITE_FULL":
        return NotSaved("disk_full")
    if error.sqlite_errorname == "SQLITE_BUSY":
        return NotSaved("database_locked")
    return NotSaved("not_saved", cause=error.sqlite_errorname)


def back_up(source: Path, copy: Path) -> None:
    """Copy the database as it is at one moment, even while it is served. `copy` must be new."""
    with closing(sqlite3.connect(f"{source.as_uri()}?mode=rw", timeout=30, uri=True)) as db:
        copy.touch(mode=0o600, exist_ok=False)
        try:
            db.execute("VACUUM INTO ?", [str(copy)])
        except sqlite3.Error:
            copy.unlink()
            raise


# The schema, step by step. A released migration never changes.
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


@migrations()
def m003_typed_drafts(db: Database) -> None:
    """A draft in format 1 is a form's fields, which `TableStore.upgrade_drafts` makes moves of."""
    db.execute("ALTER TABLE drafts ADD COLUMN format INTEGER NOT NULL DEFAULT 1")
    db.execute("ALTER TABLE drafts ADD COLUMN set_aside TEXT NOT NULL DEFAULT '[]'")
