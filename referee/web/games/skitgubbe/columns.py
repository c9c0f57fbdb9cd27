"""Skitgubbe's columns of the CSV."""

from referee.games.game import Judged
from referee.games.skitgubbe.game import Entry, Ruling
from referee.tables.files.export import Cell
from referee.tables.table import Line

COLUMNS = ("losers", "out", "cards_left", "moves")


def cells(judged: Judged[Entry, Ruling], line: Line) -> dict[str, Cell]:
    names = line.names
    ruling = judged.ruling
    return {
        "losers": ", ".join(names[seat] for seat in ruling.losers),
        "out": ", ".join(names[seat] for seat in ruling.out),
        "cards_left": ruling.cards_left,
        "moves": len(judged.entry.moves) or None,
    }
