"""Who sits at which table."""

from collections.abc import Sequence
from itertools import islice
from math import ceil

from referee.games.refusal import Refusal
from referee.tables.events import AnyGame

MOST_PRESENT = 400


def table_sizes(game: AnyGame, players: int) -> list[int]:
    """As few tables as the game's best size allows, as equal as can be, the larger first."""
    if not game.players[0] <= players <= MOST_PRESENT:
        facts = {"least": game.players[0], "most": MOST_PRESENT, "count": players}
        raise Refusal("series_players", "players", **facts)
    tables = min(ceil(players / game.best_table), players // game.players[0])
    size, larger = divmod(players, tables)
    return [size + (number < larger) for number in range(tables)]


def split(game: AnyGame, players: Sequence[str]) -> list[list[str]]:
    """The first players sit at the first table."""
    waiting = iter(players)
    return [list(islice(waiting, size)) for size in table_sizes(game, len(players))]
