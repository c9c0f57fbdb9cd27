"""Tables in the database: their keys, their logs and their hands in progress."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from referee.games.game import Deal
from referee.games.refusal import Refusal
from referee.tables.database import File
from referee.tables.errors import Conflict, Missing
from referee.tables.events import AnyGame, Event, Logged, decode, decode_again, encode
from referee.tables.keys import Keys, new_keys
from referee.tables.table import Table

MAX_CHANGES = 50_000


@dataclass(frozen=True)
class Access(Keys):
    """A table as a key found it. `revision` counts the moves of its hand in progress."""

    kept_in = "tables"

    version: int
    revision: int

    @property
    def mark(self) -> str:
        """Changes whenever anything on the table's pages does."""
        return f"{self.version}.{self.revision}.{self.watch_key[:4]}"


class Store:
    def __init__(self, file: File, games: Mapping[str, AnyGame]) -> None:
        self.file = file
        self.games = games

    def create(self, table: Table) -> Access:
        """Keep a new table with all of its log, or none of it."""
        keys = new_keys()
        with self.file.writing() as db:
            db.table("tables").insert({"game": table.game.name, **keys})
            access = self.find(keys["key"])
            db.table("events").insert_all(_row(access, logged) for logged in table.log)
        return access

    def find(self, key: str) -> Access:
        rows = self.file.rows(
            """SELECT id, game, watch_key,
                      (SELECT max(version) FROM events WHERE table_id = tables.id),
                      (SELECT revision FROM drafts WHERE table_id = tables.id)
               FROM tables WHERE key = ? OR watch_key = ?""",
            key,
            key,
        )
        if not rows:
            raise Missing("no_such_table")
        [(table_id, game, watch_key, version, revision)] = rows
        return Access(table_id, self.games[game], key, watch_key, version or 0, revision or 0)

    def load(self, access: Access) -> Table:
        return self.read(access.id, access.game, decode_again)

    def read(self, table_id: int, game: AnyGame, decode: Callable[..., Event] = decode) -> Table:
        """By default past the cache, which a league's many tables would only flush."""
        rows = self.file.rows(
            """SELECT version, at, request_id, kind, data FROM events
               WHERE table_id = ? ORDER BY version""",
            table_id,
        )
        if not rows:
            raise Missing("no_such_table")
        log = [
            Logged(version, datetime.fromisoformat(at), decode(game, kind, data), request_id)
            for version, at, request_id, kind, data in rows
        ]
        return Table(game, log)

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
        with self.file.writing() as db:
            table = self.load(access)
            if request_id and _is_repeat(table, request_id, decide):
                return table, False
            if version not in (None, table.version):
                raise Conflict("stale_version", "version")
            if table.version >= MAX_CHANGES:
                raise Refusal("log_full", most=MAX_CHANGES)
            changed = table.after(event := decide(table), request_id=request_id or None)
            if isinstance(event, Deal):
                db.table("drafts").delete_where("table_id = ?", [access.id])
            elif changed.footing != table.footing and self.has_hand(access):
                raise Conflict("hand_in_progress")
            db.table("events").insert(_row(access, changed.log[-1]))
        return changed, True

    def draft(self, access: Access) -> tuple[dict[str, Any], int]:
        """The hand in progress, which lies outside the log, and its revision."""
        rows = self.file.rows("SELECT data, revision FROM drafts WHERE table_id = ?", access.id)
        return next(((json.loads(data), revision) for data, revision in rows), ({}, 0))

    def has_hand(self, access: Access) -> bool:
        return bool(self.draft(access)[0])

    def keep_draft(
        self, access: Access, draft: Mapping[str, Any], version: int | None, revision: int
    ) -> Access:
        """Replace the hand in progress, unless another phone has moved since the sender looked."""
        access.check_keeper()
        with self.file.writing() as db:
            current = self.find(access.key)
            if (current.version, current.revision) != (version, revision):
                raise Conflict("hand_moved_on")
            row = {"table_id": access.id, "revision": revision + 1, "data": json.dumps(draft)}
            db.table("drafts").insert(row, replace=True)
            return self.find(access.key)


def _row(access: Access, logged: Logged) -> dict[str, Any]:
    kind, data = encode(access.game, logged.event)
    return {
        "table_id": access.id,
        "version": logged.version,
        "at": logged.at.isoformat(),
        "request_id": logged.request_id,
        "kind": kind,
        "data": json.dumps(data, separators=(",", ":")),
    }


def _is_repeat(table: Table, request_id: str, decide: Callable[[Table], Event]) -> bool:
    """A repeat makes the same event from the table as it stood the first time."""
    first = next((logged for logged in table.log if logged.request_id == request_id), None)
    if first is None:
        return False
    try:
        if decide(table.at(first.version - 1)) == first.event:
            return True
    except Refusal:
        pass  # The first one was accepted, so this is another.
    raise Conflict("id_reused", "id")
