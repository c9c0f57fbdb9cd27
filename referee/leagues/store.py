"""Leagues in the database. A league is a title, a set of tables, and its `Club`."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter

from referee.games.refusal import Refusal, within
from referee.leagues.club import Club
from referee.tables.db import DatabaseFile
from referee.tables.errors import Missing
from referee.tables.events import AnyGame, now
from referee.tables.store import Link, TableLink, TableStore, new_keys
from referee.tables.table import Table, TableSummary
from referee.tables.text import MAX_TITLE, tidy

MAX_TABLES = 1000
CLUB = TypeAdapter(Club)


class LeagueTable(NamedTuple):
    """The league keeps the `watch_key` that the table had when it joined, and its watchers never
    learn one that replaces it. Only of a table that it started does it have the keeper's `key`.
    """

    id: int
    version: int
    watch_key: str | None
    key: str | None
    taken_out: bool


class Membership(NamedTuple):
    """A table's league, and whether the link that the table was found by `leads_there`."""

    watch_key: str
    started: bool
    leads_there: bool
    is_group: bool


@dataclass(frozen=True)
class LeagueLink(Link):
    """A league `is_group` if "Play again" started it. It then has no organiser."""

    db_table = "leagues"

    title: str
    is_group: bool
    revision: int
    """Counts the changes to its `Club`."""
    tables_json: str
    """Left as the database gave it, since most requests are polls that only need the `etag`."""

    @property
    def tables(self) -> list[LeagueTable]:
        """Oldest first."""
        return [LeagueTable(*row) for row in sorted(json.loads(self.tables_json))]

    @property
    def etag(self) -> str:
        """Changes whenever anything on the league's pages does."""
        shown = f"{self.watch_key}{self.title}{self.revision}{self.tables_json}"
        return hashlib.sha256(shown.encode()).hexdigest()[:16]

    def replace(self, file: DatabaseFile, keepers: bool) -> str:
        """Whoever had the old link may have noted every key that it led to."""
        with file.writing() as db:
            key = super().replace(file, keepers)
            if not keepers:
                db.execute("UPDATE league_tables SET leads_back = 0 WHERE league_id = ?", [self.id])
                return key
            db.execute("UPDATE leagues SET room_key = ? WHERE id = ?", [new_key(), self.id])
            query = "SELECT table_id FROM league_tables WHERE league_id = ? AND started"
            for (table,) in file.rows(query, self.id):
                db.execute("UPDATE tables SET key = ? WHERE id = ?", [new_key(), table])
                db.execute("UPDATE scorer_keys SET key = ? WHERE table_id = ?", [new_key(), table])
        return key


def new_key() -> str:
    return new_keys()["key"]


class LeagueStore:
    def __init__(self, store: TableStore) -> None:
        self.table_store, self._file = store, store.file

    def create(self, game: AnyGame, title: str, is_group: bool = False) -> LeagueLink:
        row = {"game": game.name, "title": tidy(title, "title", MAX_TITLE), **new_keys()}
        with self._file.writing() as db:
            db.table("leagues").insert(row | {"opened": str(now().date()), "is_group": is_group})
        return self.find(row["key"])

    def find(self, key: str) -> LeagueLink:
        rows = self._file.rows(
            """SELECT id, game, watch_key, title, is_group, revision, (
                   SELECT json_group_array(json_array(
                       tables.id,
                       (SELECT max(version) FROM events WHERE table_id = tables.id),
                       iif(tables.watch_key = member.watch_key OR started AND leagues.key = ?,
                           tables.watch_key, NULL),
                       iif(started, tables.key, NULL),
                       taken_out))
                   FROM league_tables AS member JOIN tables ON tables.id = table_id
                   WHERE league_id = leagues.id)
               FROM leagues WHERE key = ? OR watch_key = ?""",
            key,
            key,
            key,
        )
        if not rows:
            raise Missing("no_such_league")
        [(league_id, game, watch_key, title, is_group, revision, tables)] = rows
        game = self.table_store.games[game]
        return LeagueLink(league_id, game, key, watch_key, title, bool(is_group), revision, tables)

    def club(self, league: LeagueLink) -> Club:
        rows = self._file.rows("SELECT club FROM leagues WHERE id = ?", league.id)
        return CLUB.validate_json(rows[0][0]) if rows else Club()

    def keep(self, league: LeagueLink, club: Club) -> None:
        """Only the scorers' keys to tonight's tables write."""
        tonight = json.dumps(club.tonight.tables if club.tonight else [])
        with self._file.writing() as db:
            db.execute(
                "UPDATE leagues SET club = ?, revision = revision + 1 WHERE id = ?",
                [CLUB.dump_json(club).decode(), league.id],
            )
            db.execute(
                """UPDATE scorer_keys SET revision = revision + 1, is_open = table_id IN (
                       SELECT table_id FROM league_tables
                       JOIN json_each(:tonight) ON value = table_id
                       WHERE league_id = :league AND NOT taken_out)
                   WHERE league_id = :league
                   AND (is_open OR table_id IN (SELECT value FROM json_each(:tonight)))""",
                {"tonight": tonight, "league": league.id},
            )

    # Its tables

    def tables(self, league: LeagueLink) -> Iterator[tuple[LeagueTable, TableSummary]]:
        """Oldest first."""
        for each in league.tables:
            with suppress(Missing):  # Deleted this moment.
                yield each, self.table_store.summary(each.id, league.game, each.version)

    def of_table(self, table: TableLink) -> list[Membership]:
        """The leagues that count the table."""
        rows = self._file.rows(
            """SELECT leagues.watch_key, started, leads_back, is_group FROM league_tables
               JOIN leagues ON id = league_id WHERE table_id = ? AND NOT taken_out""",
            table.id,
        )
        memberships = []
        for key, started, leads_back, is_group in rows:
            may_lead = table.writes or (leads_back and not table.scorer)
            memberships.append(
                Membership(key, started, (started or is_group) and may_lead, is_group)
            )
        return memberships

    def add(self, league: LeagueLink, key: str, started: bool = False) -> None:
        with self._file.writing():
            with within("table"):
                table = self.table_store.find(key)
            if table.game is not league.game:
                raise Refusal("other_game", "table")
            self._join(league, table, started)
            self.take_out(league, table.id, False)

    def take_out(self, league: LeagueLink, table_id: int, out: bool = True) -> None:
        """The league remembers the table, so that it can be put back."""
        league.check_keeper()
        with self._file.writing() as db:
            query = "UPDATE league_tables SET taken_out = ? WHERE league_id = ? AND table_id = ?"
            db.execute(query, [out, league.id, str(table_id)])
            self._check_size(league)
            self.keep(league, self.club(league))

    def start_table(self, league: LeagueLink, table: Table, scorer: bool = False) -> TableLink:
        """With `scorer`, the room gets a key to it."""
        with self._file.writing() as db:
            link = self.table_store.create(table)
            self._join(league, link, started=True)
            self._check_size(league)
            if scorer:
                query = "INSERT INTO scorer_keys (key, table_id, league_id) VALUES (?, ?, ?)"
                db.execute(query, [new_key(), link.id, league.id])
        return link

    def _join(self, league: LeagueLink, table: TableLink, started: bool) -> None:
        league.check_keeper()
        with self._file.writing() as db:
            db.execute(
                """INSERT INTO league_tables (league_id, table_id, watch_key, started)
                   VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET watch_key = excluded.watch_key""",
                [league.id, table.id, table.watch_key, started],
            )

    def _check_size(self, league: LeagueLink) -> None:
        query = "SELECT count(*) FROM league_tables WHERE league_id = ? AND NOT taken_out"
        if self._file.rows(query, league.id)[0][0] > MAX_TABLES:
            raise Refusal("league_full", "table", most=MAX_TABLES)

    def seated_link(self, table_id: int) -> TableLink | None:
        """The keeper's link to a table that a league seated, unless it has been deleted."""
        query = "SELECT tables.key FROM tables JOIN scorer_keys ON table_id = id WHERE id = ?"
        return next(
            (self.table_store.find(key) for (key,) in self._file.rows(query, table_id)), None
        )

    # A group, for which the keepers of its tables act

    def add_to_group(self, table: TableLink, next_table: TableLink, title: str) -> None:
        """The table's group, which starts here if it has none, gets its next table."""
        with self._file.writing():
            if not (group := self._group_of(table)):
                self.add(group := self.create(table.game, title, is_group=True), table.key)
            self.add(group, next_table.key)

    def renew_group_link(self, table: TableLink) -> None:
        """The table's watch link has been replaced. Whoever had it has had the group's too."""
        with self._file.writing() as db:
            if group := self._group_of(table):
                group.replace(self._file, keepers=False)
                self.add(group, table.key)
                query = (
                    "UPDATE league_tables SET leads_back = 1 WHERE league_id = ? AND table_id = ?"
                )
                db.execute(query, [group.id, table.id])

    def _group_of(self, table: TableLink) -> LeagueLink | None:
        """With its keeper's key, which no page may show."""
        table.check_keeper()
        query = """SELECT key FROM leagues JOIN league_tables ON league_id = id
                   WHERE table_id = ? AND is_group AND NOT taken_out"""
        return next((self.find(key) for (key,) in self._file.rows(query, table.id)), None)

    # Its room

    def open_room(self, league: LeagueLink) -> None:
        """Each evening has a new link."""
        with self._file.writing() as db:
            db.table("leagues").update(league.id, {"room_key": new_key()})

    def room_key(self, league: LeagueLink) -> str:
        return str(self._file.rows("SELECT room_key FROM leagues WHERE id = ?", league.id)[0][0])

    def find_room(self, room_key: str) -> LeagueLink:
        """The league as a watcher has it."""
        rows = self._file.rows("SELECT watch_key FROM leagues WHERE room_key = ?", room_key)
        if not rows:
            raise Missing("no_such_room")
        return self.find(rows[0][0])

    def scorer_key(self, table_id: int) -> str:
        return str(
            self._file.rows("SELECT key FROM scorer_keys WHERE table_id = ?", table_id)[0][0]
        )

    def evening_is_open(self, table: TableLink) -> bool | None:
        """None for a table that counts for no evening."""
        query = """SELECT is_open FROM scorer_keys JOIN league_tables USING (league_id, table_id)
                   WHERE table_id = ? AND NOT taken_out"""
        return next((bool(is_open) for (is_open,) in self._file.rows(query, table.id)), None)

    def next_series(self, table: TableLink, moved: bool) -> tuple[str, int] | None:
        """For a scorer who has `moved` or whose series is over: the room's key and its series."""
        if not (table.scorer and table.scorer.is_open):
            return None
        query = "SELECT room_key, club FROM leagues JOIN scorer_keys ON league_id = id"
        for room_key, club in self._file.rows(f"{query} WHERE table_id = ?", table.id):
            tonight = CLUB.validate_json(club).tonight
            if tonight and (moved or table.id not in tonight.series[-1].tables):
                return room_key, len(tonight.series)
        return None
