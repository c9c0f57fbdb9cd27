"""Skitgubbe as JSON."""

from dataclasses import dataclass, field
from typing import Any, Literal

from flask import Blueprint

from referee.games.base import Seats
from referee.games.cards import spell_cards
from referee.games.refusal import Refusal, players_as, within
from referee.games.skitgubbe.game import GAME, Entry, Start, replay
from referee.games.skitgubbe.rules import DealRules, Rules, check_rules
from referee.games.skitgubbe.state import Action, Move
from referee.tables.table import DealContext, Table
from referee.tables.text import dealer_seat, roster, seat_of, seats_of
from referee.web.games.skitgubbe.words import explain
from referee.web.support.formatting import Names
from referee.web.support.schemas import Explained, TableResponse, json_route, to_json, validate

bp = Blueprint("skitgubbe", __name__)


@dataclass(frozen=True)
class ReplayResponse(Explained):
    phase: int
    to_move: str | None
    counts: dict[str, int]
    stock: int
    table: list[list[str]]
    trump: str | None
    out: list[str]
    losers: list[str]
    repeated: bool


@dataclass(frozen=True)
class SkitgubbeTableResponse(TableResponse):
    """`options` are the preset's, with the table's overrides."""

    options: DealRules


@dataclass(frozen=True)
class NamedMove:
    player: str
    action: Action
    cards: tuple[str, ...] = ()


@dataclass(frozen=True)
class NamedStart:
    trump: Literal["C", "S", "H", "D", "c", "s", "h", "d"]
    leader: str
    hands: dict[str, tuple[str, ...] | int]


@dataclass(frozen=True)
class ReplayRequest:
    players: tuple[str, ...]
    dealer: str | None = None
    rules: Rules = field(default_factory=Rules)
    start: NamedStart | None = None
    moves: tuple[NamedMove, ...] = ()


@dataclass(frozen=True)
class NamedDeal:
    losers: tuple[str, ...] = ()
    out: tuple[str, ...] = ()
    start: NamedStart | None = None
    moves: tuple[NamedMove, ...] = ()
    drawn: bool = False
    sat_out: tuple[str, ...] = ()


@bp.post("/skitgubbe/replay")
@json_route()
def replay_game(body: ReplayRequest) -> ReplayResponse:
    """Follow a game card by card."""
    names = roster(body.players, GAME.players)
    seats = Seats(len(names), dealer_seat(body.dealer, names))
    with within("rules"):
        check_rules(body.rules)
    if body.rules.tally_only:
        raise Refusal("tally_only", "rules.tally_only")
    with players_as(names):
        state = replay(
            body.rules.deal_rules, seats, _start(body.start, names), _moves(body.moves, names)
        )
    return ReplayResponse(
        phase=state.phase,
        to_move=None if state.to_move is None else names[state.to_move],
        counts={name: held.count for name, held in zip(names, state.holdings, strict=True)},
        stock=state.stock,
        table=[list(play.cards) for play in state.table],
        trump=state.trump,
        out=[names[seat] for seat in state.out],
        losers=[names[seat] for seat in state.losers],
        repeated=state.times_seen >= 3,
        explanation=explain(state, names, body.rules),
    )


def deal_from_json(values: object, context: DealContext) -> Entry:
    names = context.names
    deal = validate(NamedDeal, values)
    losers = tuple(sorted(seats_of(deal.losers, names, "losers")))
    out = seats_of(deal.out, names, "out")
    sat_out = tuple(sorted(seats_of(deal.sat_out, names, "sat_out")))
    start, moves = _start(deal.start, names, sat_out), _moves(deal.moves, names)
    return Entry(losers, out, start, moves, deal.drawn, sat_out)


def deal_to_json(entry: Entry, context: DealContext) -> dict[str, Any]:
    names = context.names
    start = None
    if entry.start:
        hands = dict(zip(names, entry.start.hands, strict=True))
        start = NamedStart(entry.start.trump, names[entry.start.leader], hands)
    moves = tuple(NamedMove(names[move.player], move.action, move.cards) for move in entry.moves)
    losers, out = (tuple(names[seat] for seat in seats) for seats in (entry.losers, entry.out))
    sat_out = tuple(names[seat] for seat in entry.sat_out)
    return {**to_json(NamedDeal(losers, out, start, moves, entry.drawn, sat_out))}


def table_response(table: Table, **common: Any) -> SkitgubbeTableResponse:
    return SkitgubbeTableResponse(
        options=table.rules.deal_rules,
        **common,
    )


def _moves(moves: tuple[NamedMove, ...], names: Names) -> tuple[Move, ...]:
    return tuple(
        Move(seat_of(move.player, names, f"moves.{i}.player"), move.action, spell_cards(move.cards))
        for i, move in enumerate(moves)
    )


def _start(start: NamedStart | None, names: Names, sat_out: tuple[int, ...] = ()) -> Start | None:
    if start is None:
        return None
    seats = seats_of(start.hands, names, "start.hands")
    hands = dict.fromkeys(sat_out, 0) | dict(zip(seats, start.hands.values(), strict=True))
    for seat in range(len(names)):
        if seat not in hands:
            raise Refusal("player_left_out", "start.hands", player=seat)
    spelt = [h if isinstance(h, int) else spell_cards(h) for _, h in sorted(hands.items())]
    leader = seat_of(start.leader, names, "start.leader")
    return validate(Start, {"trump": start.trump.upper(), "leader": leader, "hands": spelt})
