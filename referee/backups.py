"""Checking a backup, and putting it in the place of a server's database."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.games.refusal import Refusal
from referee.leagues.store import CLUB
from referee.tables.db import DatabaseFile, journal_of, make_private
from referee.tables.migrations import NewerDatabase
from referee.tables.store import TableStore
from referee.web.games import GAMES
from referee.web.support.db import DATABASE

KEEP_LINKS = (
    """UPDATE tables AS t SET key = old.key, watch_key = old.watch_key
       FROM old.tables AS old WHERE old.id = t.id""",
    """UPDATE leagues AS l SET key = old.key, watch_key = old.watch_key
       FROM old.leagues AS old WHERE (old.id, old.game, old.title) = (l.id, l.game, l.title)""",
    """UPDATE leagues AS l SET room_key = old.room_key
       FROM old.leagues AS old WHERE old.key = l.key AND old.room_key IS NOT NULL""",
    """UPDATE scorer_keys AS s SET key = old.key
       FROM old.scorer_keys AS old WHERE old.table_id = s.table_id""",
    """UPDATE league_tables AS m SET leads_back = old.leads_back, watch_key = old.watch_key
       FROM old.league_tables AS old WHERE old.league_id = m.league_id
       AND old.table_id = m.table_id""",
    "INSERT OR REPLACE INTO phone_links SELECT * FROM old.phone_links ORDER BY rowid",
    # No id is given out twice, so that a later restore can match by id too.
    """UPDATE sqlite_sequence AS s SET seq = max(s.seq, old.seq)
       FROM old.sqlite_sequence AS old WHERE old.name = s.name""",
)
OTHER_SERVER = """
    SELECT 1 FROM events AS new JOIN old.events AS old USING (table_id, version)
    WHERE version = 0 AND (new.at, new.data) != (old.at, old.data)
"""


def open_backup(path: Path) -> TableStore:
    """Migrate the file, and read everything in it once."""
    try:
        with closing(sqlite3.connect(path)) as db:
            db.execute("SELECT 1 FROM tables, events")
        store = TableStore(DatabaseFile(path), GAMES)
        for (key,) in store.file.rows("SELECT key FROM tables"):
            store.load(store.find(key)).summary  # noqa: B018
        for (club,) in store.file.rows("SELECT club FROM leagues"):
            CLUB.validate_json(club)
    except NewerDatabase as error:
        raise Refusal("backup_newer") from error
    except (sqlite3.Error, Refusal, LookupError, ValueError) as error:
        raise Refusal("not_a_backup") from error
    return store


@contextmanager
def using(folder: Path, alone: bool = False) -> Iterator[None]:
    """Hold the data folder. Whoever needs it `alone` gets a BlockingIOError while it is held."""
    if sys.platform == "win32":  # There, a database that is open can't be moved.
        yield
        return
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
        yield
    finally:
        os.close(handle)


def restore(backup: Path, folder: Path) -> tuple[Path | None, bool]:
    """Give where the old database now lies, and whether its links could be kept."""
    database = folder / DATABASE
    with using(folder, alone=True), TemporaryDirectory(dir=folder) as scratch:
        new = shutil.copyfile(backup, Path(scratch, DATABASE))
        open_backup(new).file.close()
        links_kept = database.exists() and _keep_links(new, database)
        owner = (database if database.exists() else folder).stat()
        if owner.st_uid != new.stat().st_uid:
            os.chown(new, owner.st_uid, owner.st_gid)
        aside = _move_aside(database)
        new.replace(database)
    return aside, links_kept


def _keep_links(new: Path, old: Path) -> bool:
    """Carry over the old database's keys, so that a replaced link stays dead.

    It may be damaged, so each step is tried by itself. Give True if all of them worked.
    """
    done = 0
    with closing(sqlite3.connect(new, isolation_level=None)) as db:
        with suppress(sqlite3.Error):
            db.execute("ATTACH ? AS old", [str(old)])
            if db.execute(OTHER_SERVER).fetchone():
                return False
        for step in KEEP_LINKS:
            with suppress(sqlite3.Error):
                db.execute(step)
                done += 1
    return done == len(KEEP_LINKS)


def _move_aside(database: Path) -> Path | None:
    """A journal that stayed behind would be played into the restored file."""
    aside = database.with_name(f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db")
    make_private(database, journal_of(database))
    if journal_of(database).exists():
        journal_of(database).rename(journal_of(aside))
    return database.rename(aside) if database.exists() else None
