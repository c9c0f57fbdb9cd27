"""QiuQiu as JSON."""

from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from referee.games.qiuqiu.game import GAME, Entry, Player, Rules
from referee.games.qiuqiu.hands import best_hand
from referee.games.qiuqiu.tiles import spell_tiles
from referee.games.refusal import reseated
from referee.tables.names import dealer_seat, roster, seats_of
from referee.tables.table import Place
from referee.web.corner import Names
from referee.web.games.qiuqiu.words import describe, explain_hand
from referee.web.shapes import as_json, read_json, shaped

routes = Blueprint("qiuqiu", __name__)


@dataclass(frozen=True)
class HandRequest:
    tiles: tuple[str, ...]
    rules: Rules = field(default_factory=Rules)


@dataclass(frozen=True)
class NamedPlayer:
    name: str
    put_in: int
    folded: bool = False
    tiles: tuple[str, ...] | None = None
    pairs: tuple[tuple[str, ...], ...] | None = None


@dataclass(frozen=True)
class ShowdownRequest:
    players: tuple[NamedPlayer, ...]
    dealer: str | None = None
    rules: Rules = field(default_factory=Rules)


@dataclass(frozen=True)
class QiuQiuDeal:
    players: tuple[NamedPlayer, ...]
    winners: tuple[str, ...] = ()


@routes.post("/qiuqiu/hand")
def rank_hand() -> ResponseReturnValue:
    hand = best_hand(spell_tiles(read_json(HandRequest).tiles))
    return {
        "kind": hand.kind,
        "high": hand.high,
        "low": hand.low,
        "pairs": hand.pairs if hand.kind == "pairs" else None,
        "explanation": explain_hand(hand),
    }


@routes.post("/qiuqiu/showdown")
def resolve_showdown() -> ResponseReturnValue:
    body = read_json(ShowdownRequest)
    names = roster([player.name for player in body.players], GAME.players)
    entry = Entry(_seated(body.players, names))
    place = Place(GAME, names, dealer_seat(body.dealer, names), body.rules)
    with reseated(names):
        judged = place.judge(entry)
    ruling = judged.ruling
    return {
        "payouts": {names[p.seat]: p.put_in + ruling.scores[p.seat] for p in entry.players},
        "pots": [
            {"amount": pot.amount, "winners": [names[seat] for seat in sorted(pot.winners)]}
            for pot in ruling.pots
        ],
        "explanation": describe(judged, place.alone(judged)).explanation,
    }


def read_deal(values: object, place: Place) -> Entry:
    names = place.names
    deal = shaped(QiuQiuDeal, values)
    return Entry(_seated(deal.players, names), seats_of(deal.winners, names, "winners"))


def show_deal(entry: Entry, place: Place) -> dict[str, Any]:
    names = place.names
    players = tuple(
        NamedPlayer(names[p.seat], p.put_in, p.folded, p.tiles, p.pairs) for p in entry.players
    )
    return {**as_json(QiuQiuDeal(players, tuple(names[seat] for seat in entry.winners)))}


def _seated(players: tuple[NamedPlayer, ...], names: Names) -> tuple[Player, ...]:
    seats = seats_of([player.name for player in players], names, "players")
    return tuple(
        Player(
            seat,
            player.put_in,
            player.folded,
            player.tiles and spell_tiles(player.tiles),
            player.pairs and tuple(map(spell_tiles, player.pairs)),
        )
        for seat, player in zip(seats, players, strict=True)
    )
