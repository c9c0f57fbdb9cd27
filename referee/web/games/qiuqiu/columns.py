"""QiuQiu's columns of the CSV."""

from referee.games.game import Judged
from referee.games.qiuqiu.showdown import Entry, Ruling
from referee.tables.files.export import Cell
from referee.tables.files.records import CELL_LIMIT
from referee.tables.table import Line
from referee.web.games.qiuqiu.words import hand_name

COLUMNS = ("winners", "pot", "put_in", "folded", "hands", "betting", "buy_ins")


def cells(judged: Judged[Entry, Ruling], line: Line) -> dict[str, Cell]:
    names = line.names
    players, ruling = judged.entry.players, judged.ruling
    return {
        "winners": ", ".join(names[seat] for seat in ruling.winners),
        "pot": sum(pot.amount for pot in ruling.pots),
        "put_in": ", ".join(f"{names[player.seat]}: {player.put_in}" for player in players),
        "folded": ", ".join(names[player.seat] for player in players if player.folded),
        "hands": ", ".join(
            f"{names[seat]}: {hand_name(hand)} ({' '.join(hand.tiles)})"
            for seat, hand in ruling.hands
        ),
        "betting": ", ".join(
            f"{names[move.player]}: {move.action} {move.to or ''}".strip()
            for move in judged.entry.moves
        )[:CELL_LIMIT],
        "buy_ins": ", ".join(f"{names[seat]}: {chips}" for seat, chips in judged.entry.buy_ins),
    }
