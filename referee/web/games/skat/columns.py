"""Skat's columns of the CSV."""

from referee.games.game import Judged
from referee.games.skat.deals import Entry, Ruling
from referee.games.skat.lists import Booking
from referee.games.skat.ramsch import Ramsch
from referee.tables.files.export import Cell
from referee.tables.table import Line

COLUMNS = (
    *("declarer", "game", "matadors", "hand", "ouvert", "announced", "bid", "calls"),
    *("outcome", "points", "tricks", "won", "overbid", "value"),
    *("kontra", "re", "spitze", "bock", "pushes", "jungfrau", "incident"),
)


def cells(judged: Judged[Entry, Ruling], line: Line) -> dict[str, Cell]:
    entry, ruling, played = judged.entry, judged.ruling, judged.entry.played
    row: dict[str, Cell] = {
        "game": played.game,
        "calls": " ".join(map(str, entry.calls)),
        "bock": line.booked.bock if isinstance(line.booked, Booking) else None,
        "incident": ruling.incident.what if ruling.incident else None,
    }
    if isinstance(played, Ramsch):
        assert ruling.ramsch
        points, jungfrau = ruling.ramsch.points or None, int(ruling.ramsch.jungfrau)
        return row | {"points": points, "pushes": played.pushes, "jungfrau": jungfrau}
    if not (game := ruling.game) or entry.declarer is None:
        return row
    return row | {
        "declarer": line.names[entry.declarer],
        "matadors": game.matadors,
        "hand": int(played.is_hand),
        "ouvert": int(played.ouvert),
        "announced": played.announced,
        "bid": game.bid,
        "outcome": played.outcome,
        "points": game.points,
        "tricks": played.tricks,
        "won": int(game.won),
        "overbid": int(game.overbid),
        "value": game.value,
        "kontra": int(played.kontra),
        "re": int(played.re),
        "spitze": played.spitze,
    }
