"""A league is a title and a set of tables. Its ranking is derived from them."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, TypeAlias

from referee.games.places import places
from referee.games.refusal import Refusal, within
from referee.tables.errors import Missing
from referee.tables.events import AnyGame
from referee.tables.keys import Keys, new_keys
from referee.tables.names import MAX_TITLE, folded, tidy
from referee.tables.store import Store
from referee.tables.table import Digest

MAX_TABLES = 1000

Order: TypeAlias = Literal["total", "average"]


@dataclass(frozen=True)
class Member:
    """The league keeps the watch key that it was given, and never learns one that replaces it."""

    id: int
    version: int
    watch_key: str | None


@dataclass(frozen=True)
class League(Keys):
    kept_in = "leagues"

    title: str
    members: tuple[Member, ...]

    @property
    def mark(self) -> str:
        """Changes whenever anything on the league's pages does."""
        return str(zlib.crc32(repr((self.watch_key, self.members)).encode()))


@dataclass
class Rank:
    name: str
    total: int = 0
    tables: int = 0
    place: int = 1

    @property
    def average(self) -> float:
        return self.total / self.tables


class Leagues:
    def __init__(self, store: Store) -> None:
        self._store, self._file = store, store.file

    def create(self, game: AnyGame, title: str) -> League:
        row = {"game": game.name, "title": tidy(title, "title", MAX_TITLE), **new_keys()}
        with self._file.writing() as db:
            db.table("leagues").insert(row)
        return self.find(row["key"])

    def find(self, key: str) -> League:
        query = "SELECT id, game, watch_key, title FROM leagues WHERE key = ? OR watch_key = ?"
        if not (found := self._file.rows(query, key, key)):
            raise Missing("no_such_league")
        [(league_id, game, watch_key, title)] = found
        rows = self._file.rows(
            """SELECT id, (SELECT max(version) FROM events WHERE table_id = tables.id),
                      iif(tables.watch_key = member.watch_key, member.watch_key, NULL)
               FROM league_tables AS member JOIN tables ON id = table_id
               WHERE league_id = ? ORDER BY id""",
            league_id,
        )
        members = tuple(Member(*row) for row in rows)
        return League(league_id, self._store.games[game], key, watch_key, title, members)

    def tables(self, league: League) -> Iterator[tuple[Member, Digest]]:
        """Oldest first."""
        for member in league.members:
            with suppress(Missing):  # Deleted this moment.
                yield member, self._store.read(member.id, league.game).digest

    def add(self, league: League, key: str) -> None:
        league.check_keeper()
        with self._file.writing() as db:
            with within("table"):
                table = self._store.find(key)
            league = self.find(league.key)
            if table.game is not league.game:
                raise Refusal("other_game", "table")
            if len({table.id, *(member.id for member in league.members)}) > MAX_TABLES:
                raise Refusal("league_full", "table", most=MAX_TABLES)
            row = {"league_id": league.id, "table_id": table.id, "watch_key": table.watch_key}
            db.table("league_tables").insert(row, replace=True)

    def remove(self, league: League, table_id: int) -> None:
        league.check_keeper()
        with self._file.writing() as db:
            where = "league_id = ? AND table_id = ?"
            db.table("league_tables").delete_where(where, [league.id, str(table_id)])


def ranking(game: AnyGame, tables: Iterable[Digest], by: Order = "total") -> list[Rank]:
    """Best first. A table counts for those who sat at one of its deals."""
    found: dict[str, Rank] = {}
    for table in tables:
        for name, total in table.totals.items():
            if name in table.played:
                rank = found.setdefault(_person(name), Rank(name))
                rank.total += total
                rank.tables += 1
    sign = -1 if game.fewest_wins else 1
    worths = [sign * getattr(rank, by) for rank in found.values()]
    for rank, place in zip(found.values(), places(worths), strict=True):
        rank.place = place
    return sorted(found.values(), key=lambda rank: rank.place)


def known_names(tables: Iterable[Digest]) -> list[str]:
    """Everyone at these tables once, as first spelt, in alphabetical order."""
    found: dict[str, str] = {}
    for table in tables:
        for name in table.totals:
            found.setdefault(_person(name), name)
    return [found[person] for person in sorted(found)]


def _person(name: str) -> str:
    """Between tables, Jo Ann and JoAnn are one player."""
    return folded(name).replace(" ", "")
