"""Tables in the database: their links, their logs and their hands in progress."""

import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, NamedTuple

from sqlite_utils import Database

from referee.games.base import Deal
from referee.games.refusal import Refusal
from referee.tables.cache import Cache
from referee.tables.changes import first_change
from referee.tables.db import DatabaseFile
from referee.tables.drafts import Drafts, SetAside, draft_from_json, draft_to_json, hand_id
from referee.tables.errors import Conflict, Missing, ReadOnly
from referee.tables.events import (
    AnyGame,
    Corrected,
    Dropped,
    Event,
    Held,
    LoggedEvent,
    Struck,
    decode,
    encode,
    settled,
)
from referee.tables.held import is_organisers_change
from referee.tables.table import Table, TableSummary


def new_keys() -> dict[str, str]:
    """A keeper's key and a watcher's, of 128 random bits each."""
    return {"key": secrets.token_urlsafe(16), "watch_key": secrets.token_urlsafe(16)}


@dataclass(frozen=True)
class Link:
    """A table or a league, as one of its two keys finds it. `key` is the one that was given.

    The keeper's key writes, and the watcher's only reads.
    """

    db_table: ClassVar[str]

    id: int
    game: AnyGame
    key: str
    watch_key: str

    @property
    def keeper(self) -> bool:
        return self.key != self.watch_key

    def check_keeper(self) -> None:
        if not self.keeper:
            raise ReadOnly("watch_key")

    @property
    def writes(self) -> bool:
        """Whether it may enter and correct deals."""
        return self.keeper

    def check_writes(self) -> None:
        self.check_keeper()

    def replace(self, file: DatabaseFile, keepers: bool) -> str:
        """Replace one of the two keys. Give the keeper's as it is afterwards."""
        self.check_keeper()
        column = "key" if keepers else "watch_key"
        key = new_keys()[column]
        with file.writing() as db:
            query = f"UPDATE {self.db_table} SET {column} = ? WHERE key = ?"
            db.execute(query, [key, self.key])
        return key if keepers else self.key

    def delete(self, file: DatabaseFile) -> None:
        self.check_keeper()
        with file.writing() as db:
            db.table(self.db_table).delete_where("id = ?", [self.id])


MAX_CHANGES = 50_000
MAX_SIZE = 160_000_000
"""Of one table in memory. That is about 20 MB in the database."""
SMALL_HAND, SMALL_LOG = 8000, 50_000
"""Bytes as stored: about 170 moves of Skitgubbe, and 100 deals of Skat."""
ROWS_AT_ONCE = 200
TABLE_BYTES = 48_000_000
SUMMARY_BYTES = 16_000_000


class Scorer(NamedTuple):
    """A key that a league gives to its room. While it `is_open`, it enters and corrects deals."""

    is_open: bool
    revision: int


@dataclass(frozen=True)
class TableLink(Link):
    """A table as a key found it. `revision` counts the moves of its hand in progress."""

    db_table = "tables"

    version: int
    revision: int
    scorer: Scorer | None = None

    @property
    def keeper(self) -> bool:
        return self.key != self.watch_key and not self.scorer

    @property
    def writes(self) -> bool:
        return self.scorer.is_open if self.scorer else self.keeper

    def check_keeper(self) -> None:
        if self.scorer:
            raise ReadOnly("scorer_key" if self.scorer.is_open else "evening_closed")
        super().check_keeper()

    def check_writes(self) -> None:
        if not self.writes:
            self.check_keeper()

    @property
    def etag(self) -> str:
        """Changes whenever anything on the table's pages does."""
        room = self.scorer.revision if self.scorer else ""
        return f"{self.version}.{self.revision}.{self.watch_key[:4]}{room}"


class _Loaded(NamedTuple):
    """A table, and about how many bytes it takes in memory."""

    table: Table
    size: int


class TableStore:
    """A log only grows and no id is used twice, so an id and a version always mean one table."""

    def __init__(self, file: DatabaseFile, games: Mapping[str, AnyGame]) -> None:
        self.file = file
        self.games = games
        self._tables = Cache[_Loaded](TABLE_BYTES, lambda loaded: loaded.size)
        self._summaries = Cache[TableSummary](
            SUMMARY_BYTES, lambda table: 500 * len(table.totals) + 2000 * (1 + len(table.played_by))
        )

    def create(self, table: Table, key: str | None = None) -> TableLink:
        """Keep a new table with all of its log, or none of it. The same `key` again is a repeat."""
        keys = new_keys() | ({"key": key} if key else {})
        rows = [_row(table.game, logged) for logged in table.log]
        with self.file.writing() as db:
            if key and self.file.rows("SELECT id FROM tables WHERE key = ?", key):
                return self.find(key)
            query = "INSERT INTO tables (game, key, watch_key) VALUES (:game, :key, :watch_key)"
            table_id = db.execute(query, {"game": table.game.name, **keys}).lastrowid or 0
            _append(db, table_id, rows)
        return TableLink(table_id, table.game, keys["key"], keys["watch_key"], table.version, 0)

    def find(self, key: str) -> TableLink:
        query = """SELECT id, game, watch_key,
                          (SELECT max(version) FROM events WHERE table_id = tables.id),
                          (SELECT revision FROM drafts WHERE table_id = tables.id)"""
        rows = self.file.rows(f"{query} FROM tables WHERE key = ? OR watch_key = ?", key, key)
        rows = rows or self.file.rows(
            f"""{query}, is_open, scorer_keys.revision FROM scorer_keys JOIN tables ON id = table_id
                WHERE scorer_keys.key = ?""",
            key,
        )
        if not rows:
            raise Missing("no_such_table")
        [(table_id, game, watch_key, version, revision, *room)] = rows
        scorer = Scorer(bool(room[0]), room[1]) if room else None
        if scorer and not scorer.is_open:  # It leads to no other key.
            watch_key = key
        return TableLink(
            table_id, self.games[game], key, watch_key, version or 0, revision or 0, scorer
        )

    def load(self, link: TableLink) -> Table:
        """The table as it is now, which may be later than when `link` was found."""
        return self.table(link.id, link.game, self._version(link.id))

    def table(self, table_id: int, game: AnyGame, version: int) -> Table:
        return self._load(table_id, game, version).table

    def is_small(self, link: TableLink) -> bool:
        """Whether anything at the table is quickly done. Of a large one, only the start is read."""
        return not self.file.rows(
            """SELECT 1 FROM drafts WHERE table_id = ? AND length(data) + length(set_aside) > ?
               UNION ALL
               SELECT 1 FROM (
                   SELECT length(data) AS own, sum(length(data) + 100) OVER earlier AS so_far
                   FROM events WHERE table_id = ?
                   WINDOW earlier AS (ORDER BY version ROWS UNBOUNDED PRECEDING))
               WHERE own > ? OR so_far > ? LIMIT 1""",
            *(link.id, SMALL_HAND),
            *(link.id, SMALL_HAND, SMALL_LOG),
        )

    def summary(self, table_id: int, game: AnyGame, version: int) -> TableSummary:
        return self._summaries.get(
            (self.file.generation, table_id),
            version,
            lambda old: self.table(table_id, game, version).summary,
        )

    def _version(self, table_id: int) -> int:
        [(version,)] = self.file.rows(
            "SELECT max(version) FROM events WHERE table_id = ?", table_id
        )
        if version is None:
            raise Missing("no_such_table")
        return int(version)

    def _load(self, table_id: int, game: AnyGame, version: int) -> _Loaded:
        """Read only the events that are new, a few at a time: nobody can commit during a query.

        They come as one row, since a query waits for other threads after each of its rows.
        """

        def read_on(old: _Loaded | None) -> _Loaded:
            log, size = (list(old.table.log[: version + 1]), old.size) if old else ([], 0)
            while len(log) <= version:
                [(rows,)] = self.file.rows(
                    """SELECT json_group_array(json_array(version, at, request_id, kind, data))
                       FROM events WHERE table_id = ? AND version BETWEEN ? AND ?""",
                    table_id,
                    len(log),
                    min(version, len(log) + ROWS_AT_ONCE - 1),
                )
                if rows == "[]":
                    raise Missing("no_such_table")
                for number, at, request_id, kind, data in sorted(json.loads(rows)):
                    event = decode(game, kind, data)
                    log.append(LoggedEvent(number, datetime.fromisoformat(at), event, request_id))
                    size += (2000 if kind in ("opened", "dealt") else 500) + 8 * len(data)
            return _Loaded(Table(game, log), size)

        return self._tables.get((self.file.generation, table_id), version, read_on)

    def change(
        self,
        link: TableLink,
        decide: Callable[[Table], Event],
        request_id: str | None = None,
        version: int | None = None,
        revision: int | None = None,
    ) -> tuple[Table, bool]:
        """Log the event that `decide` returns. Give the table, and False if this was a repeat.

        `version` and `revision` are those that the sender saw. A new hand ends the one in progress.
        Deciding takes no lock. If another change is logged meanwhile, `decide` is asked again.
        """
        link.check_writes()
        while True:
            table, size = self._load(link.id, link.game, self._version(link.id))
            if request_id and _is_repeat(table, request_id, decide):
                return table, False
            if version not in (None, table.version):
                raise Conflict("stale_version", "version")
            if table.version >= MAX_CHANGES:
                raise Refusal("log_full", most=MAX_CHANGES)
            if size > MAX_SIZE:
                raise Refusal("table_too_large")
            changed = table.after(event := decide(table), request_id=request_id or None)
            first = first_change(changed, changed.log[-1])
            if not isinstance(first.event, Deal | Corrected | Struck | Held | Dropped):
                link.check_keeper()
            if link.scorer and is_organisers_change(table, first):
                raise ReadOnly("for_the_organiser")
            row = _row(link.game, changed.log[-1])
            with self.file.writing() as db:
                if self._version(link.id) != table.version:
                    continue
                drafts = self.drafts(link)
                if drafts.current and table.is_hand(event) and not settled(event):
                    if revision not in (None, drafts.revision):
                        raise Conflict("hand_followed")
                    _keep(db, link.id, drafts.saved(table))
                elif (drafts.current or drafts.set_aside) and hand_id(changed) != hand_id(table):
                    if drafts.current and not drafts.is_reopened:
                        raise Conflict("hand_in_progress")
                    _keep(db, link.id, drafts.moved(table, changed))
                _append(db, link.id, [row])
            return changed, True

    def drafts(self, link: TableLink) -> Drafts:
        """The hand in progress lies outside the log."""
        query = "SELECT revision, data, set_aside FROM drafts WHERE table_id = ?"
        for revision, data, set_aside in self.file.rows(query, link.id):
            current = None if data == "null" else draft_from_json(link.game, data)
            return Drafts(revision, current, tuple(SetAside(**d) for d in json.loads(set_aside)))
        return Drafts()

    def change_draft(
        self,
        link: TableLink,
        decide: Callable[[Drafts, Table], Drafts],
        version: int | None,
        revision: int | None,
    ) -> Drafts:
        """Keep what `decide` returns, unless the sender has missed a move or a new hand."""
        link.check_writes()
        while True:
            table = self.load(link)
            seen = table.at(table.version if version is None else version)
            same_hand = hand_id(seen) == hand_id(table)
            with self.file.writing() as db:
                if self._version(link.id) != table.version:
                    continue
                if (drafts := self.drafts(link)).revision != (revision or 0) or not same_hand:
                    raise Conflict("hand_moved_on")
                _keep(db, link.id, changed := decide(drafts, table))
            return changed


def _keep(db: Database, table_id: int, drafts: Drafts) -> None:
    row = {
        "table_id": table_id,
        "revision": drafts.revision,
        "data": json.dumps(drafts.current and draft_to_json(drafts.current)),
        "set_aside": json.dumps([vars(each) for each in drafts.set_aside]),
    }
    db.table("drafts").insert(row, replace=True)


def _row(game: AnyGame, logged: LoggedEvent) -> tuple[object, ...]:
    kind, data = encode(game, logged.event)
    text = json.dumps(data, separators=(",", ":"))
    return logged.version, logged.at.isoformat(), logged.request_id, kind, text


def _append(db: Database, table_id: int, rows: Sequence[tuple[object, ...]]) -> None:
    """Many rows to a statement: after each, the write lock's holder waits for other threads."""
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[start : start + ROWS_AT_ONCE]
        db.execute(
            "INSERT INTO events (table_id, version, at, request_id, kind, data) VALUES "
            + ", ".join(["(?, ?, ?, ?, ?, ?)"] * len(some)),
            [value for row in some for value in (table_id, *row)],
        )


def _is_repeat(table: Table, request_id: str, decide: Callable[[Table], Event]) -> bool:
    """A repeat makes the same event from the table as it stood the first time."""
    if (first := table.find(request_id)) is None:
        return False
    try:
        if decide(table.at(first.version - 1)) == first.event:
            return True
    except Refusal:
        pass  # The first one was accepted, so this is another.
    raise Conflict("id_reused", "id")
