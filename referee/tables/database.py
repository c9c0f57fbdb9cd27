"""The SQLite file, and how threads share it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from referee.tables.errors import NotSaved
from referee.tables.migrations import migrate

PRAGMAS = ("foreign_keys = ON", "secure_delete = ON", "synchronous = EXTRA")


class File:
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
