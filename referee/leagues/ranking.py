"""A ranking over series."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from referee.games.base import Record, Standing
from referee.leagues.club import Evening, LeagueRules
from referee.tables.events import AnyGame

Order: TypeAlias = Literal["total", "average", "share"]


class SeriesScore(NamedTuple):
    """What one member made of one series. Only a table has `tie_breaks`, a `record` and `games`.

    In an evening's ranking, `series` counts that evening's from 0.
    """

    member: str
    total: int
    tie_breaks: tuple[int, ...] = ()
    record: Record | None = None
    series: int | None = None
    games: int = 0


@dataclass
class Rank:
    """`scores` are all of a member's series, and the figures are over those that are `counted`."""

    name: str
    scores: list[SeriesScore]
    counted: list[SeriesScore]
    place: int | None = None

    @property
    def tables(self) -> int:
        return len(self.scores)

    @property
    def total(self) -> int:
        return sum(score.total for score in self.counted)

    @property
    def average(self) -> float:
        return self.total / len(self.counted)

    @property
    def games(self) -> int:
        return sum(score.games for score in self.counted)

    @property
    def share(self) -> float:
        """The total for each game played. A series from paper counts as one game."""
        return self.total / sum(score.games or 1 for score in self.counted)

    @property
    def record(self) -> Record | None:
        records = [score.record for score in self.counted if score.record]
        if not records:
            return None
        won, lost, kitty = zip(*records, strict=True)
        return Record(sum(won), sum(lost), sum(kitty, Decimal(0)))

    def by_series(self, evening: Evening) -> list[int | None]:
        """None for a series that they missed."""
        totals: dict[int | None, int] = defaultdict(int)
        for score in self.scores:  # Whoever changes tables has two scores in one series.
            totals[score.series] += score.total
        return [totals.get(index) for index in range(len(evening.series))]


def ranking(
    game: AnyGame, scores: Iterable[SeriesScore], by: Order, rules: LeagueRules
) -> list[Rank]:
    """Best first, and last those with too few series for a place.

    Tie-breaks are added up, and used only if every series that counts has them.
    """
    by_member: dict[str, list[SeriesScore]] = defaultdict(list)
    for score in scores:
        by_member[score.member].append(score)
    ranks = [Rank(name, own, _best(game, own, rules.best)) for name, own in by_member.items()]
    comparable = all(score.tie_breaks for rank in ranks for score in rank.counted)

    def placed(ranks: list[Rank]) -> list[tuple[int, Rank]]:
        standings = (Standing(getattr(r, by), _tie_breaks(r) if comparable else ()) for r in ranks)
        return sorted(zip(game.places(standings), ranks, strict=True), key=lambda pair: pair[0])

    ranked = placed([rank for rank in ranks if rank.tables >= (rules.at_least or 0)])
    for place, rank in ranked:
        rank.place = place
    return [rank for _, rank in ranked + placed([rank for rank in ranks if not rank.place])]


def _best(game: AnyGame, scores: list[SeriesScore], most: int | None) -> list[SeriesScore]:
    if most is None or len(scores) <= most:
        return scores
    places = game.places(Standing(score.total, score.tie_breaks) for score in scores)
    return [scores[index] for index in sorted(range(len(scores)), key=places.__getitem__)[:most]]


def _tie_breaks(rank: Rank) -> tuple[int, ...]:
    return tuple(map(sum, zip(*(score.tie_breaks for score in rank.counted), strict=True)))
