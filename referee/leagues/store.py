"""Leagues in the database. A league is a title and a set of tables."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from referee.games.refusal import Refusal, within
from referee.tables.errors import Missing
from referee.tables.events import AnyGame
from referee.tables.store import Link, TableStore, new_keys
from referee.tables.table import TableSummary
from referee.tables.text import MAX_TITLE, as_stored, tidy

MAX_TABLES = 1000


@dataclass(frozen=True)
class LeagueTable:
    """The league keeps the watch key that it was given, and never learns one that replaces it."""

    id: int
    version: int
    watch_key: str | None


@dataclass(frozen=True)
class LeagueLink(Link):
    db_table = "leagues"

    title: str
    tables_json: str
    """Left as the database gave it, since most requests are polls that only need the `etag`."""

    @property
    def tables(self) -> list[LeagueTable]:
        """Oldest first."""
        return [LeagueTable(*row) for row in sorted(json.loads(self.tables_json))]

    @property
    def etag(self) -> str:
        """Changes whenever anything on the league's pages does."""
        shown = f"{self.watch_key}{self.title}{self.tables_json}"
        return hashlib.sha256(shown.encode()).hexdigest()[:16]


class LeagueStore:
    def __init__(self, store: TableStore) -> None:
        self._store, self._file = store, store.file

    def create(self, game: AnyGame, title: str) -> LeagueLink:
        row = {"game": game.name, "title": tidy(title, "title", MAX_TITLE), **new_keys()}
        with self._file.writing() as db:
            db.table("leagues").insert(row)
        return self.find(row["key"])

    def find(self, key: str) -> LeagueLink:
        rows = self._file.rows(
            """SELECT id, game, watch_key, title, (
                   SELECT json_group_array(json_array(
                       tables.id,
                       (SELECT max(version) FROM events WHERE table_id = tables.id),
                       iif(tables.watch_key = member.watch_key, member.watch_key, NULL)))
                   FROM league_tables AS member JOIN tables ON tables.id = table_id
                   WHERE league_id = leagues.id)
               FROM leagues WHERE key = ? OR watch_key = ?""",
            key,
            key,
        )
        if not rows:
            raise Missing("no_such_league")
        [(league_id, game, watch_key, title, tables)] = rows
        title = as_stored(title)
        return LeagueLink(league_id, self._store.games[game], key, watch_key, title, tables)

    def tables(self, league: LeagueLink) -> Iterator[tuple[LeagueTable, TableSummary]]:
        """Oldest first."""
        for each in league.tables:
            with suppress(Missing):  # Deleted this moment.
                yield each, self._store.summary(each.id, league.game, each.version)

    def add(self, league: LeagueLink, key: str) -> None:
        league.check_keeper()
        with self._file.writing() as db:
            with within("table"):
                table = self._store.find(key)
            league = self.find(league.key)
            if table.game is not league.game:
                raise Refusal("other_game", "table")
            if len({table.id, *(each.id for each in league.tables)}) > MAX_TABLES:
                raise Refusal("league_full", "table", most=MAX_TABLES)
            row = {"league_id": league.id, "table_id": table.id, "watch_key": table.watch_key}
            db.table("league_tables").insert(row, replace=True)

    def remove(self, league: LeagueLink, table_id: int) -> None:
        league.check_keeper()
        with self._file.writing() as db:
            where = "league_id = ? AND table_id = ?"
            db.table("league_tables").delete_where(where, [league.id, str(table_id)])
