"""Tables in one SQLite file."""

import json
import secrets
import sqlite3
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from referee.games.game import Deal
from referee.games.refusal import Refusal
from referee.tables.errors import Conflict, Missing, NotSaved, ReadOnly
from referee.tables.events import AnyGame, Event, Logged, Opened, decode, encode
from referee.tables.migrations import migrate
from referee.tables.table import Table


@dataclass(frozen=True)
class Access:
    """What a key opens. The keeper's key is in here only if it is the one that was given."""

    table_id: int
    game: AnyGame
    key: str
    watch_key: str
    version: int

    @property
    def keeper(self) -> bool:
        return self.key != self.watch_key

    def check_keeper(self) -> None:
        if not self.keeper:
            raise ReadOnly("watch_key")


class Store:
    def __init__(self, path: Path, games: Mapping[str, AnyGame]) -> None:
        self._path = path
        self._games = games
        self._local = threading.local()
        with Database(path) as db:
            migrate(db)

    def create(self, game: AnyGame, opened: Opened[Any]) -> Access:
        key, watch_key = secrets.token_urlsafe(16), secrets.token_urlsafe(16)
        with self._writing() as db:
            row = {"game": game.name, "key": key, "watch_key": watch_key}
            db.table("tables").insert(row)
            access = self.find(key)
            self._append(access, Logged(0, _now(), opened))
        return access

    def find(self, key: str) -> Access:
        row = self._db.execute(
            """SELECT id, game, watch_key,
                      (SELECT coalesce(max(version), 0) FROM events WHERE table_id = tables.id)
               FROM tables WHERE key = :key OR watch_key = :key""",
            {"key": key},
        ).fetchone()
        if row is None:
            raise Missing("no_such_table")
        table_id, game, watch_key, version = row
        return Access(table_id, self._games[game], key, watch_key, version)

    def load(self, access: Access) -> Table:
        rows = self._db.execute(
            """SELECT version, at, request_id, kind, data FROM events
               WHERE table_id = ? ORDER BY version""",
            [access.table_id],
        ).fetchall()
        log = [
            Logged(version, datetime.fromisoformat(at), decode(access.game, kind, data), request_id)
            for version, at, request_id, kind, data in rows
        ]
        return Table(access.game, log)

    def change(
        self,
        access: Access,
        decide: Callable[[Table], Event],
        request_id: str | None = None,
        version: int | None = None,
    ) -> tuple[Table, bool]:
        """Log the event that `decide` returns. Give the table, and False if this was a repeat.

        `version` is the one that the sender saw. A new deal ends the hand in progress.
        """
        access.check_keeper()
        with self._writing() as db:
            table = self.load(access)
            if request_id is not None and _is_repeat(table, request_id, decide):
                return table, False
            _check_version(table.version, version)
            logged = Logged(table.version + 1, _now(), decide(table), request_id)
            self._append(access, logged)
            if isinstance(logged.event, Deal):
                db.table("drafts").delete_where("table_id = ?", [access.table_id])
        return Table(table.game, [*table.log, logged]), True

    def draft(self, access: Access) -> dict[str, Any]:
        """The hand in progress, which lies outside the log."""
        rows = self._db.execute("SELECT data FROM drafts WHERE table_id = ?", [access.table_id])
        return next((json.loads(data) for (data,) in rows.fetchall()), {})

    def keep_draft(self, access: Access, draft: Mapping[str, Any], version: int | None) -> None:
        access.check_keeper()
        with self._writing() as db:
            _check_version(self.find(access.key).version, version)
            row = {"table_id": access.table_id, "data": json.dumps(draft)}
            db.table("drafts").insert(row, replace=True)

    @property
    def _db(self) -> Database:
        """This thread's connection."""
        if not hasattr(self._local, "db"):
            db = Database(self._path, execute_plugins=False)
            for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = EXTRA"):
                db.execute(f"PRAGMA {pragma}")
            self._local.db = db
        connection: Database = self._local.db
        return connection

    @contextmanager
    def _writing(self) -> Iterator[Database]:
        # Take the write lock first: a deferred transaction that has read can't wait for it.
        try:
            self._db.execute("BEGIN IMMEDIATE")
            with self._db.conn:
                yield self._db
        except sqlite3.OperationalError as error:
            raise NotSaved("not_saved", cause=str(error)) from error

    def _append(self, access: Access, logged: Logged) -> None:
        kind, data = encode(access.game, logged.event)
        self._db.table("events").insert(
            {
                "table_id": access.table_id,
                "version": logged.version,
                "at": logged.at.isoformat(),
                "request_id": logged.request_id,
                "kind": kind,
                "data": json.dumps(data, separators=(",", ":")),
            }
        )


def _is_repeat(table: Table, request_id: str, decide: Callable[[Table], Event]) -> bool:
    """A repeat makes the same event from the table as it stood the first time."""
    first = next((logged for logged in table.log if logged.request_id == request_id), None)
    if first is None:
        return False
    try:
        if decide(Table(table.game, table.log[: first.version])) == first.event:
            return True
    except Refusal:
        pass  # The first one was accepted, so this is another.
    raise Conflict("id_reused", "id")


def _check_version(current: int, seen: int | None) -> None:
    if seen not in (None, current):
        raise Conflict("stale_version", "version")


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
