"""Skat's columns of the CSV."""

from referee.games.game import Judged
from referee.games.skat.game import Entry, Ruling
from referee.tables.export import Cell
from referee.web.corner import Names

COLUMNS = (
    *("declarer", "game", "matadors", "hand", "ouvert", "announced", "bid"),
    *("outcome", "points", "tricks", "won", "overbid", "value"),
)


def cells(judged: Judged[Entry, Ruling], names: Names) -> dict[str, Cell]:
    entry, game = judged.entry, judged.ruling.game
    if entry.declarer is None:
        return {"game": entry.game}
    return {
        "declarer": names[entry.declarer],
        "game": entry.game,
        "matadors": game.matadors,
        "hand": int(entry.hand or "hand" in game.levels),
        "ouvert": int(entry.ouvert),
        "announced": entry.announced,
        "bid": entry.bid,
        "outcome": entry.outcome,
        "points": entry.points,
        "tricks": entry.tricks,
        "won": int(game.won),
        "overbid": int(game.overbid),
        "value": game.value,
    }
