"""A league's ranking, derived from its tables."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from referee.games.base import Standing
from referee.tables.events import AnyGame
from referee.tables.table import TableSummary
from referee.tables.text import folded

Order: TypeAlias = Literal["total", "average"]


@dataclass
class Rank:
    name: str
    total: int = 0
    tables: int = 0
    place: int = 1

    @property
    def average(self) -> float:
        return self.total / self.tables


def ranking(game: AnyGame, tables: Iterable[TableSummary], by: Order = "total") -> list[Rank]:
    """Best first. A table counts for those who sat at one of its deals.

    Tie-breaks are added up, and used only if every table that counts has them.
    """
    ranks: dict[str, Rank] = {}
    tie_breaks: dict[str, list[tuple[int, ...]]] = defaultdict(list)
    for table in tables:
        for name, standing in table.standings.items():
            rank = ranks.setdefault(_person(name), Rank(name))
            rank.total += table.totals[name]
            rank.tables += 1
            tie_breaks[rank.name].append(standing.tie_breaks)
    comparable = all(all(found) for found in tie_breaks.values())
    standings = (
        Standing(getattr(rank, by), _added(tie_breaks[rank.name]) if comparable else ())
        for rank in ranks.values()
    )
    for rank, place in zip(ranks.values(), game.places(standings), strict=True):
        rank.place = place
    return sorted(ranks.values(), key=lambda rank: rank.place)


def known_names(tables: Iterable[TableSummary]) -> list[str]:
    """Everyone at these tables once, as first spelt, in alphabetical order."""
    found: dict[str, str] = {}
    for table in tables:
        for name in table.totals:
            found.setdefault(_person(name), name)
    return [found[person] for person in sorted(found)]


def _added(tie_breaks: Iterable[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*tie_breaks, strict=True)))


def _person(name: str) -> str:
    """Between tables, Jo Ann and JoAnn are one player."""
    return folded(name).replace(" ", "")
