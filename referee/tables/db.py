"""The SQLite file: its schema, how threads share it, and what can go wrong with it."""

import logging
import os
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any

from sqlite_utils import Database, Migrations

from referee.tables.errors import NotSaved

PRAGMAS = ("foreign_keys = ON", "secure_delete = ON", "synchronous = EXTRA")
CHECK_SECONDS = 1
ROOM = 64 * 1024
"""A disk that can't take this many bytes is full."""

RESTORE = "Stop Referee, and put a backup in its place with `referee restore FILE`."
ADVICE = {
    "database_damaged": f"It is damaged. {RESTORE}",
    "database_missing": f"It is gone. {RESTORE}",
    "database_read_only": "It is read-only. Let Referee write to the file and to its folder.",
    "database_locked": "Another program keeps it locked.",
    "disk_full": "Its disk is full.",
    "not_saved": "Check its disk.",
}
FAULTS = {
    "FileNotFoundError": "database_missing",
    "DBMOVED": "database_missing",
    "CORRUPT": "database_damaged",
    "NOTADB": "database_damaged",
    "READONLY": "database_read_only",
    "BUSY": "database_locked",
    "FULL": "disk_full",
}
"""By a part of the error's name. The first that fits counts."""

logger = logging.getLogger(__name__)


class DamagedDatabase(sqlite3.DatabaseError):
    """The file is empty, or fails SQLite's own check."""

    sqlite_errorname = "SQLITE_CORRUPT"


class NewerDatabase(Exception):
    """The file was last written by a later release."""


class DatabaseFile:
    """A fault in the file is raised as `NotSaved`, logged once, and kept until it is over."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._local = threading.local()
        self._lock = threading.Lock()
        self._faults: list[str] = []
        self._next_check = 0.0
        self._recoveries = 0
        self._opened = (0, 0)
        self.on_reopen: list[Callable[[], None]] = []
        """Called when the file may be another, such as a backup, so that caches can forget."""
        try:
            is_new = not path.exists()
            if is_new:
                path.touch(mode=0o600)
            make_private(path, journal_of(path))
            with Database(path) if is_new else _connect(path) as db:
                _verify(db)
                migrate(db)
        except sqlite3.DatabaseError as error:
            if _code(error) != "database_damaged":
                raise
            raise DamagedDatabase(
                f"{path} is damaged ({error}), and was left as it is. Restore a backup with "
                "`referee restore FILE`, or give Referee an empty folder to start with no tables."
            ) from error
        self.fault()

    def rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.conn.execute(query, values).fetchall()
        except (sqlite3.DatabaseError, OSError) as error:
            raise self._refusal(error) from error

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """A transaction, which is on the disk when the outermost block ends."""
        if (db := getattr(self._local, "db", None)) and db.conn.in_transaction:
            yield db
            return
        # What went into a damaged file would be lost with it. Refused, it stays on the phone.
        if {"database_damaged", "database_missing"} & {*self._faults} and (code := self.fault()):
            raise NotSaved(code, cause=code)
        try:
            db = self._db
            # Take the write lock first: a deferred transaction that has read can't wait for it.
            db.execute("BEGIN IMMEDIATE")
            with db.conn:
                yield db
        except (sqlite3.DatabaseError, OSError) as error:
            raise self._refusal(error) from error
        if self._faults:
            self.fault()

    def close(self) -> None:
        """Close this thread's connection. Windows can't move or delete a file that is open."""
        if db := vars(self._local).pop("db", None):
            db.close()

    def fault(self) -> str | None:
        """The code of what is wrong, if anything is. It looks at most once a second."""
        if monotonic() >= self._next_check:
            self._next_check = inf  # A look may wait for a lock, and should hold one thread only.
            try:
                self._check()
            except (sqlite3.DatabaseError, OSError) as error:
                self._refusal(error)
            finally:
                self._next_check = monotonic() + CHECK_SECONDS
        with self._lock:
            return self._faults[-1] if self._faults else None

    def _check(self) -> None:
        with _connect(self._path) as db:
            if "database_damaged" in self._faults:
                _verify(db)
            if self._faults or not _looks_writable(self._path):
                _try_writing(db)
                self._recover()

    def _recover(self) -> None:
        with self._lock:
            if self._faults:
                logger.warning("%s works again.", self._path)
                self._faults.clear()
                self._recoveries += 1

    def _refusal(self, error: Exception) -> Exception:
        """Note a fault of the storage. A mistake in a query is none, and stays as it is."""
        if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
            return error
        code = _code(error)
        with self._lock:
            if code not in self._faults:
                logger.error("Can't use %s (%s). %s", self._path, error, ADVICE[code])
                self._faults.append(code)
        return NotSaved(code, cause=_cause(error))

    @property
    def _db(self) -> Database:
        """This thread's connection. An old one would go on with a deleted or read-only file."""
        db: Database | None = getattr(self._local, "db", None)
        if db and db.conn.in_transaction:
            return db
        opened = (_inode(self._path), self._recoveries)
        if opened != self._opened:
            for forget in self.on_reopen:
                forget()
            self._opened = opened
        if not db or opened != self._local.opened:
            db = _connect(self._path)
            self._local.db, self._local.opened = db, opened
        return db


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def make_private(*paths: Path) -> None:
    """Let only the owner in. SQLite gives each new journal the permissions of its database."""
    for path in filter(Path.exists, paths):
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)


def _inode(path: Path) -> int:
    """Of a file that is there and not empty. SQLite would start any other afresh."""
    status = path.stat()
    if not status.st_size:
        raise DamagedDatabase("the file is empty")
    return status.st_ino


def _connect(path: Path) -> Database:
    _inode(path)
    db = Database(path, execute_plugins=False)
    for pragma in PRAGMAS:
        db.execute(f"PRAGMA {pragma}")
    return db


def _verify(db: Database) -> None:
    [finding] = db.execute("PRAGMA integrity_check(1)").fetchone()
    if finding != "ok":
        raise DamagedDatabase(finding.splitlines()[-1])


def _looks_writable(path: Path) -> bool:
    allowed = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    return allowed and shutil.disk_usage(path.parent).free >= ROOM


def _try_writing(db: Database) -> None:
    db.executescript(f"""
        BEGIN IMMEDIATE;
        CREATE TABLE trial AS SELECT zeroblob({ROOM});
        DROP TABLE trial;
        COMMIT;
    """)


def _cause(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", type(error).__name__)


def _code(error: Exception) -> str:
    return next((code for name, code in FAULTS.items() if name in _cause(error)), "not_saved")


def back_up(source: Path, copy: Path) -> None:
    """Copy the database as it is at one moment, even while it is served. `copy` must be new."""
    _inode(source)
    with closing(sqlite3.connect(source, timeout=30)) as db:  # A URI can't name a Windows share.
        copy.touch(mode=0o600, exist_ok=False)
        try:
            db.execute("VACUUM INTO ?", [str(copy)])
        except sqlite3.Error:
            copy.unlink()
            raise


# The schema, step by step. A released migration never changes.
migrations = Migrations("referee")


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


@migrations()
def m004_club_evenings(db: Database) -> None:
    """The tables that a league already has count as added by a link."""
    db.execute("ALTER TABLE leagues ADD COLUMN club TEXT NOT NULL DEFAULT '{}'")
    db.execute("ALTER TABLE leagues ADD COLUMN revision INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE leagues ADD COLUMN room_key TEXT")
    db.execute("CREATE UNIQUE INDEX leagues_by_room ON leagues (room_key)")
    db.execute("ALTER TABLE league_tables ADD COLUMN started INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE league_tables ADD COLUMN taken_out INTEGER NOT NULL DEFAULT 0")
    db.execute("CREATE INDEX league_tables_by_table ON league_tables (table_id)")
    db.execute("""
        CREATE TABLE scorer_keys (
            key TEXT PRIMARY KEY,
            table_id INTEGER NOT NULL UNIQUE REFERENCES tables (id) ON DELETE CASCADE,
            league_id INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
            is_open INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0
        ) STRICT
    """)


@migrations()
def m005_links(db: Database) -> None:
    """A league counts as opened with its first table, or else today."""
    db.execute("ALTER TABLE league_tables ADD COLUMN leads_back INTEGER NOT NULL DEFAULT 1")
    db.execute("ALTER TABLE leagues ADD COLUMN opened TEXT")
    db.execute("""
        UPDATE leagues SET opened = (
            SELECT date(coalesce(min(at), 'now')) FROM league_tables JOIN events USING (table_id)
            WHERE league_id = leagues.id AND version = 0)
    """)
    db.execute("""
        CREATE TABLE phone_links (
            phone TEXT NOT NULL,
            kind TEXT NOT NULL,
            key TEXT NOT NULL,
            UNIQUE (phone, kind, key)
        ) STRICT
    """)
