"""Skat as JSON."""

from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from flask import Blueprint
from flask.typing import ResponseReturnValue

from referee.games.cards import spell_cards
from referee.games.skat.game import Entry, Rules
from referee.games.skat.played import Played
from referee.games.skat.scoring import score
from referee.tables.names import seat_of
from referee.web.corner import Names
from referee.web.games.skat.words import summarise
from referee.web.shapes import as_json, read_json, shaped

routes = Blueprint("skat", __name__)

P = TypeVar("P", bound=Played)


@dataclass(frozen=True)
class ScoreRequest(Played):
    rules: Rules = field(default_factory=Rules)


@dataclass(frozen=True)
class SkatDeal(Played):
    declarer: str | None = None


@routes.post("/skat/score")
def score_game() -> ResponseReturnValue:
    played = _spelt(read_json(ScoreRequest))
    ruling = score(played)
    return {
        "won": ruling.won,
        "matadors": ruling.matadors,
        "value": ruling.value,
        "overbid": ruling.overbid,
        "score": ruling.score,
        "explanation": summarise(played, ruling).explanation,
    }


def read_deal(values: object, names: Names) -> Entry:
    deal = _spelt(shaped(SkatDeal, values))
    declarer = None if deal.declarer is None else seat_of(deal.declarer, names, "declarer")
    return replace(Entry(**vars(deal)), declarer=declarer)


def show_deal(entry: Entry, names: Names) -> dict[str, Any]:
    declarer = {} if entry.declarer is None else {"declarer": names[entry.declarer]}
    return {**as_json(entry), **declarer}


def _spelt(played: P) -> P:
    return replace(played, cards=played.cards and spell_cards(played.cards))
