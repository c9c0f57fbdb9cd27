"""QiuQiu as JSON."""

from dataclasses import dataclass, field
from typing import Any, Literal

from flask import Blueprint

from referee.games.qiuqiu import betting
from referee.games.qiuqiu.game import GAME
from referee.games.qiuqiu.hands import best_hand, spell_tiles, worth_laying
from referee.games.qiuqiu.odds import odds
from referee.games.qiuqiu.rules import Rules, Special, check_rules
from referee.games.qiuqiu.showdown import Entry, Halves, Participant
from referee.games.refusal import Refusal, players_as, within
from referee.tables.table import DealContext, Table
from referee.tables.text import dealer_seat, roster, seat_of, seats_of
from referee.web.games.qiuqiu import words
from referee.web.games.qiuqiu.results import table_results
from referee.web.support.formatting import Names
from referee.web.support.schemas import Explained, TableResponse, json_route, to_json, validate

bp = Blueprint("qiuqiu", __name__)


@dataclass(frozen=True)
class PairingResponse:
    high: int
    low: int
    pairs: list[list[str]]


@dataclass(frozen=True)
class HandResponse(Explained):
    """In high-low, `also` has the other pairings that are worth laying."""

    kind: Special | Literal["seri", "pairs"]
    high: int | None
    low: int | None
    pairs: list[list[str]] | None
    also: list[PairingResponse]


@dataclass(frozen=True)
class OddsResponse(Explained):
    win: float
    tie: float
    lose: float


@dataclass(frozen=True)
class PotResponse:
    amount: int
    winners: list[str]


@dataclass(frozen=True)
class ShowdownResponse(Explained):
    payouts: dict[str, int]
    pots: list[PotResponse]


@dataclass(frozen=True)
class BettingResponse(Explained):
    round: int
    to_move: str | None
    to_call: int
    put_in: dict[str, int]
    folded: list[str]


@dataclass(frozen=True)
class QiuQiuTableResponse(TableResponse):
    """Each of `payments` has `from`, `to` and `amount`."""

    settlement: dict[str, int]
    stacks: dict[str, int] | None
    payments: list[dict[str, str | int]]


@dataclass(frozen=True, kw_only=True)
class RulesBody:
    rules: Rules = field(default_factory=Rules)

    def __post_init__(self) -> None:
        with within("rules"):
            check_rules(self.rules)


@dataclass(frozen=True)
class HandRequest(RulesBody):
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
class ShowdownRequest(RulesBody):
    players: tuple[NamedPlayer, ...]
    dealer: str | None = None


@dataclass(frozen=True)
class BettingRequest(RulesBody):
    players: tuple[NamedBettor, ...]
    dealer: str | None = None
    moves: tuple[NamedMove, ...] = ()


@dataclass(frozen=True)
class NamedHalves:
    """Who takes each half of a pot in high-low. The main pot is 0, and the first side pot 1."""

    high: tuple[str, ...]
    low: tuple[str, ...]
    pot: int = 0


@dataclass(frozen=True)
class NamedDeal:
    players: tuple[NamedPlayer, ...] = ()
    winners: tuple[str, ...] = ()
    next_best: tuple[str, ...] = ()
    moves: tuple[NamedMove, ...] = ()
    buy_ins: dict[str, int] = field(default_factory=dict)
    runners_up: tuple[tuple[str, ...], ...] = ()
    halves: tuple[NamedHalves, ...] = ()


@bp.post("/qiuqiu/hand")
@json_route()
def rank_hand(body: HandRequest) -> HandResponse:
    """Find the best pairing of four tiles."""
    tiles = spell_tiles(body.tiles)
    hand = best_hand(tiles, body.rules)
    others = worth_laying(tiles, body.rules)[1:]
    return HandResponse(
        kind=hand.kind,
        high=hand.high,
        low=hand.low,
        pairs=list(map(list, hand.pairs)) if hand.kind == "pairs" else None,
        also=[PairingResponse(h.high or 0, h.low or 0, list(map(list, h.pairs))) for h in others],
        explanation=words.explain_hand(hand, body.rules),
    )


@bp.post("/qiuqiu/odds")
@json_route()
def count_odds(body: OddsRequest) -> OddsResponse:
    """Count the chances against one opponent."""
    chances = odds(spell_tiles(body.tiles), spell_tiles(body.seen), body.rules)
    figures = {name: float(chance) for name, chance in vars(chances).items()}
    return OddsResponse(words.explain_odds(chances), **figures)


@bp.post("/qiuqiu/showdown")
@json_route()
def resolve_showdown(body: ShowdownRequest) -> ShowdownResponse:
    """Award the pots."""
    context = _context(body)
    names = context.names
    with players_as(names):
        judged = context.judge(_entry(NamedDeal(body.players), context))
    players, ruling = judged.entry.players, judged.ruling
    return ShowdownResponse(
        payouts={names[p.seat]: p.put_in + ruling.scores[p.seat] for p in players},
        pots=[
            PotResponse(pot.amount, [names[seat] for seat in sorted(pot.winners)])
            for pot in ruling.pots
        ],
        explanation=words.describe(judged, context.alone(judged)).explanation,
    )


@bp.post("/qiuqiu/replay")
@json_route()
def replay_betting(body: BettingRequest) -> BettingResponse:
    """Follow the betting."""
    context = _context(body)
    stacks = dict(enumerate(player.chips for player in body.players))
    names = context.names
    with players_as(names):
        state = betting.replay(stacks, context.seats, body.rules, _moves(body.moves, names))
    bettors = sorted(state.bettors, key=lambda bettor: bettor.seat)
    return BettingResponse(
        round=state.round,
        to_move=names[state.turn.seat] if state.turn else None,
        to_call=state.to_call,
        put_in={names[bettor.seat]: bettor.put_in for bettor in bettors},
        folded=[names[bettor.seat] for bettor in bettors if bettor.folded],
        explanation=words.explain_betting(state, names),
    )


def deal_from_json(values: object, context: DealContext) -> Entry:
    return _entry(validate(NamedDeal, values), context)


def deal_to_json(entry: Entry, context: DealContext) -> dict[str, Any]:
    names = context.names
    deal = NamedDeal(
        tuple(
            NamedPlayer(names[p.seat], p.chips, p.put_in, p.folded, p.tiles, p.pairs)
            for p in entry.players
        ),
        tuple(names[seat] for seat in entry.winners),
        tuple(names[seat] for seat in entry.next_best),
        tuple(NamedMove(names[move.player], move.action, move.to) for move in entry.moves),
        {names[seat]: chips for seat, chips in entry.buy_ins},
        tuple(tuple(names[seat] for seat in place) for place in entry.runners_up),
        tuple(
            NamedHalves(tuple(names[s] for s in h.high), tuple(names[s] for s in h.low), h.pot)
            for h in entry.halves
        ),
    )
    return {**to_json(deal)}


def table_response(table: Table, **common: Any) -> QiuQiuTableResponse:
    found = table_results(table)
    return QiuQiuTableResponse(
        settlement=table.totals,
        stacks={row.name: row.stack for row in found.rows} if table.rules.stack else None,
        payments=[{"from": a, "to": b, "amount": amount} for a, b, amount in found.payments],
        **common,
    )


def _context(body: ShowdownRequest | BettingRequest) -> DealContext:
    names = roster([player.name for player in body.players], GAME.players)
    return DealContext(GAME, names, dealer_seat(body.dealer, names), body.rules)


def _moves(moves: tuple[NamedMove, ...], names: Names) -> tuple[betting.Move, ...]:
    return tuple(
        betting.Move(seat_of(move.player, names, f"moves.{index}.player"), move.action, move.to)
        for index, move in enumerate(moves)
    )


def _halves(halves: NamedHalves, names: Names, path: str) -> Halves:
    high = seats_of(halves.high, names, f"{path}.high")
    return Halves(high, seats_of(halves.low, names, f"{path}.low"), halves.pot)


def _entry(deal: NamedDeal, context: DealContext) -> Entry:
    names, moves = context.names, _moves(deal.moves, context.names)
    seats = seats_of([player.name for player in deal.players], names, "players")
    named = dict(zip(seats, deal.players, strict=True))
    bettors = {}
    if moves:
        stacks = {seat: player.chips for seat, player in named.items()}
        bettors = {
            b.seat: b for b in betting.replay(stacks, context.seats, context.rules, moves).bettors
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
        players.append(Participant(seat, put_in, folded, tiles, pairs, player.chips))
    return Entry(
        tuple(players),
        seats_of(deal.winners, names, "winners"),
        seats_of(deal.next_best, names, "next_best"),
        moves,
        tuple(zip(seats_of(deal.buy_ins, names, "buy_ins"), deal.buy_ins.values(), strict=True)),
        tuple(seats_of(place, names, f"runners_up.{i}") for i, place in enumerate(deal.runners_up)),
        tuple(_halves(each, names, f"halves.{i}") for i, each in enumerate(deal.halves)),
    )
