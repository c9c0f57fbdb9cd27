"""QiuQiu as JSON."""

from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from referee.games.qiuqiu import betting
from referee.games.qiuqiu.game import GAME
from referee.games.qiuqiu.hands import best_hand, worth_laying
from referee.games.qiuqiu.odds import odds
from referee.games.qiuqiu.rules import Rules, check_rules
from referee.games.qiuqiu.showdown import Entry, Player
from referee.games.qiuqiu.tiles import spell_tiles
from referee.games.refusal import Refusal, reseated, within
from referee.tables.names import dealer_seat, roster, seat_of, seats_of
from referee.tables.table import Place, Table
from referee.web.corner import Names
from referee.web.games.qiuqiu import answers, words
from referee.web.games.qiuqiu.results import results
from referee.web.shapes import as_json, shaped, typed

routes = Blueprint("qiuqiu", __name__)


@dataclass(frozen=True, kw_only=True)
class Ruled:
    rules: Rules = field(default_factory=Rules)

    def __post_init__(self) -> None:
        with within("rules"):
            check_rules(self.rules)


@dataclass(frozen=True)
class HandRequest(Ruled):
    tiles: tuple[str, ...]


@dataclass(frozen=True)
class OddsRequest(HandRequest):
    seen: tuple[str, ...] = ()


@dataclass(frozen=True)
class NamedBettor:
    name: str
    chips: int | None = None


@dataclass(frozen=True)
class NamedPlayer(NamedBettor):
    """`put_in` and `folded` may be left to follow from a hand's `moves`."""

    put_in: int | None = None
    folded: bool = False
    tiles: tuple[str, ...] | None = None
    pairs: tuple[tuple[str, ...], ...] | None = None


@dataclass(frozen=True)
class NamedMove:
    player: str
    action: betting.Action
    to: int | None = None


@dataclass(frozen=True)
class ShowdownRequest(Ruled):
    players: tuple[NamedPlayer, ...]
    dealer: str | None = None


@dataclass(frozen=True)
class BettingRequest(Ruled):
    players: tuple[NamedBettor, ...]
    dealer: str | None = None
    moves: tuple[NamedMove, ...] = ()


@dataclass(frozen=True)
class QiuQiuDeal:
    players: tuple[NamedPlayer, ...] = ()
    winners: tuple[str, ...] = ()
    next_best: tuple[str, ...] = ()
    moves: tuple[NamedMove, ...] = ()
    buy_ins: dict[str, int] = field(default_factory=dict)


@routes.post("/qiuqiu/hand")
@typed(answers.RankedHand)
def rank_hand(body: HandRequest) -> ResponseReturnValue:
    """Find the best pairing of four tiles."""
    tiles = spell_tiles(body.tiles)
    hand = best_hand(tiles, body.rules)
    others = worth_laying(tiles, body.rules)[1:]
    return {
        "kind": hand.kind,
        "high": hand.high,
        "low": hand.low,
        "pairs": hand.pairs if hand.kind == "pairs" else None,
        "also": [{"high": other.high, "low": other.low, "pairs": other.pairs} for other in others],
        "explanation": words.explain_hand(hand, body.rules),
    }


@routes.post("/qiuqiu/odds")
@typed(answers.Chances)
def count_odds(body: OddsRequest) -> ResponseReturnValue:
    """Count the chances against one opponent."""
    chances = odds(spell_tiles(body.tiles), spell_tiles(body.seen), body.rules)
    figures = {name: float(chance) for name, chance in vars(chances).items()}
    return {**figures, "explanation": words.explain_odds(chances)}


@routes.post("/qiuqiu/showdown")
@typed(answers.Showdown)
def resolve_showdown(body: ShowdownRequest) -> ResponseReturnValue:
    """Award the pots."""
    place = _place(body)
    with reseated(names := place.names):
        judged = place.judge(_entry(QiuQiuDeal(body.players), place))
    players, ruling = judged.entry.players, judged.ruling
    return {
        "payouts": {names[p.seat]: p.put_in + ruling.scores[p.seat] for p in players},
        "pots": [
            {"amount": pot.amount, "winners": [names[seat] for seat in sorted(pot.winners)]}
            for pot in ruling.pots
        ],
        "explanation": words.describe(judged, place.alone(judged)).explanation,
    }


@routes.post("/qiuqiu/replay")
@typed(answers.BettingState)
def replay_betting(body: BettingRequest) -> ResponseReturnValue:
    """Follow the betting."""
    place = _place(body)
    stacks = dict(enumerate(player.chips for player in body.players))
    with reseated(names := place.names):
        state = betting.replay(stacks, place.seats, body.rules, _moves(body.moves, names))
    bettors = sorted(state.bettors, key=lambda bettor: bettor.seat)
    return {
        "round": state.round,
        "to_move": names[state.turn.seat] if state.turn else None,
        "to_call": state.to_call,
        "put_in": {names[bettor.seat]: bettor.put_in for bettor in bettors},
        "folded": [names[bettor.seat] for bettor in bettors if bettor.folded],
        "explanation": words.explain_betting(state, names),
    }


def read_deal(values: object, place: Place) -> Entry:
    return _entry(shaped(QiuQiuDeal, values), place)


def show_deal(entry: Entry, place: Place) -> dict[str, Any]:
    names = place.names
    deal = QiuQiuDeal(
        tuple(
            NamedPlayer(names[p.seat], p.chips, p.put_in, p.folded, p.tiles, p.pairs)
            for p in entry.players
        ),
        tuple(names[seat] for seat in entry.winners),
        tuple(names[seat] for seat in entry.next_best),
        tuple(NamedMove(names[move.player], move.action, move.to) for move in entry.moves),
        {names[seat]: chips for seat, chips in entry.buy_ins},
    )
    return {**as_json(deal)}


def show_table(table: Table) -> dict[str, Any]:
    found = results(table)
    return {
        "settlement": table.totals,
        "stacks": {row.name: row.stack for row in found.rows} if table.rules.stack else None,
        "payments": [{"from": a, "to": b, "amount": amount} for a, b, amount in found.payments],
    }


def _place(body: ShowdownRequest | BettingRequest) -> Place:
    names = roster([player.name for player in body.players], GAME.players)
    return Place(GAME, names, dealer_seat(body.dealer, names), body.rules)


def _moves(moves: tuple[NamedMove, ...], names: Names) -> tuple[betting.Move, ...]:
    return tuple(
        betting.Move(seat_of(move.player, names, f"moves.{index}.player"), move.action, move.to)
        for index, move in enumerate(moves)
    )


def _entry(deal: QiuQiuDeal, place: Place) -> Entry:
    names, moves = place.names, _moves(deal.moves, place.names)
    seats = seats_of([player.name for player in deal.players], names, "players")
    named = dict(zip(seats, deal.players, strict=True))
    bettors = {}
    if moves:
        stacks = {seat: player.chips for seat, player in named.items()}
        bettors = {
            b.seat: b for b in betting.replay(stacks, place.seats, place.rules, moves).bettors
        }
    players = []
    for index, (seat, player) in enumerate(named.items()):
        put_in, folded = player.put_in, player.folded
        if put_in is None and not moves:
            raise Refusal("missing_field", f"players.{index}.put_in")
        if put_in is None:
            put_in, folded = bettors[seat].put_in, folded or bettors[seat].folded
        tiles = player.tiles and spell_tiles(player.tiles)
        pairs = player.pairs and tuple(map(spell_tiles, player.pairs))
        players.append(Player(seat, put_in, folded, tiles, pairs, player.chips))
    return Entry(
        tuple(players),
        seats_of(deal.winners, names, "winners"),
        seats_of(deal.next_best, names, "next_best"),
        moves,
        tuple(zip(seats_of(deal.buy_ins, names, "buy_ins"), deal.buy_ins.values(), strict=True)),
    )
