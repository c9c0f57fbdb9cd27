"""A deal with its players named. Unlike seats, names mean the same wherever people sit."""

from typing import Any

from referee.games.game import Written
from referee.games.refusal import reseated, within
from referee.tables.changes import write_in
from referee.tables.events import Result
from referee.tables.names import seats_of
from referee.tables.table import Place
from referee.web.games import CORNERS
from referee.web.shapes import shaped
from referee.web.table.bodies import WrittenDeal


def show(result: Result, place: Place) -> dict[str, Any]:
    if isinstance(result, Written):
        return {"scores": dict(zip(place.names, result.scores, strict=True)), "note": result.note}
    return CORNERS[place.game.name].show_deal(result.entry, place)


def read(deal: dict[str, Any], place: Place) -> object:
    """Written-in scores, or the game's entry."""
    if "scores" not in deal:
        return CORNERS[place.game.name].read_deal(deal, place)
    written = shaped(WrittenDeal, deal)
    seats = seats_of(written.scores, place.names, "scores")
    scores = dict(zip(seats, written.scores.values(), strict=True))
    return write_in([scores.get(seat, 0) for seat in range(len(place.names))], written.note)


def judge(deal: dict[str, Any], place: Place) -> Result:
    with within("deal"), reseated(place.names):
        entry = read(deal, place)
        return entry if isinstance(entry, Written) else place.judge(entry)
