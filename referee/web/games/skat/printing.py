"""The rows of a tournament list on paper."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from referee.games.game import Judged
from referee.games.skat.lists import Booking
from referee.games.skat.scoring import Score
from referee.tables.table import Line, Table


@dataclass(frozen=True)
class Row:
    """`running` has the points so far, before bonuses, of those whose points this deal changed.

    `count` is of the games that the declarer has now won, or lost.
    """

    line: Line
    game: Score | None
    running: dict[int, int] = field(default_factory=dict)
    declarer: int | None = None
    value: int = 0
    count: int = 0


def rows(table: Table) -> Iterator[Row]:
    points: Counter[int] = Counter()
    games: Counter[tuple[int, bool]] = Counter()
    for line in table.lines:
        judged = line.deal.result if isinstance(line.deal.result, Judged) else None
        game = judged.ruling.game if judged else None
        if not isinstance(line.booked, Booking):
            yield Row(line, game)
            continue
        scored = dict(zip(line.deal.players, line.booked.points, strict=True))
        points.update(scored)
        running = {player: points[player] for player in scored if scored[player]}
        if judged and game:
            declarer = line.deal.players[judged.entry.declarer]
            games[declarer, game.won] += 1
            yield Row(line, game, running, declarer, scored[declarer], games[declarer, game.won])
        else:
            yield Row(line, None, running)
