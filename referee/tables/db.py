"""The SQLite file: how threads share it and what can go wrong with it."""

import logging
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any

from sqlite_utils import Database

from referee.tables.errors import NotSaved
from referee.tables.migrations import migrate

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


class DatabaseFile:
    """A fault in the file is raised as `NotSaved`, logged once, and kept until it is over."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._local = threading.local()
        self._lock = threading.Lock()
        self._faults: list[str] = []
        self._next_check = 0.0
        self.generation = 0
        """Counts how often the file may have become another, so that caches can tell."""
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
                self.generation += 1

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
        """This thread's connection. One from before a fault would go on with the faulty file."""
        db: Database | None = getattr(self._local, "db", None)
        if db and db.conn.in_transaction:
            return db
        _check_is_there(self._path)
        if not db or self._local.generation != self.generation:
            db = self._local.db = _connect(self._path)
            self._local.generation = self.generation
        return db


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def make_private(*paths: Path) -> None:
    """Let only the owner in. SQLite gives each new journal the permissions of its database."""
    for path in filter(Path.exists, paths):
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)


def _check_is_there(path: Path) -> None:
    """SQLite would start a missing or empty file afresh."""
    if not path.stat().st_size:
        raise DamagedDatabase("the file is empty")


def _connect(path: Path) -> Database:
    _check_is_there(path)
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
    _check_is_there(source)
    with closing(sqlite3.connect(source, timeout=30)) as db:  # A URI can't name a Windows share.
        copy.touch(mode=0o600, exist_ok=False)
        try:
            db.execute("VACUUM INTO ?", [str(copy)])
        except sqlite3.Error:
            copy.unlink()
            raise
