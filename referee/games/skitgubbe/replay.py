"""A game move by move."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from referee.games.cards import Card, check_cards
from referee.games.game import MAX_MOVES, Seats
from referee.games.refusal import Refusal, within
from referee.games.skitgubbe import beating, collecting, shedding, showing
from referee.games.skitgubbe.rules import Options
from referee.games.skitgubbe.state import HAND_SIZE, PACK, Action, Holding, Move, State

OUT_OF_TURN: tuple[Action, ...] = ("slough", "lay_aside", "swap", "show")


@dataclass(frozen=True)
class Start:
    """The start of phase two. Each seat's hand is its cards, or only their number."""

    trump: Literal["C", "S", "H", "D"]
    leader: int
    hands: tuple[tuple[Card, ...] | int, ...]


def replay(options: Options, seats: Seats, start: Start | None, moves: Sequence[Move]) -> State:
    if len(moves) > MAX_MOVES:
        raise Refusal("too_many_moves", "moves", most=MAX_MOVES)
    with within("start"):
        state = _set_out(options, seats, start) if start else _deal(options, seats)
    seen = Counter([_position(state)])
    for index, move in enumerate(moves):
        with within("moves", index):
            state = step(state, move)
        seen[_position(state)] += 1
    return replace(state, times_seen=seen[_position(state)])


def step(state: State, move: Move) -> State:
    _check_form(state, move)
    if state.news:
        state = replace(state, news=None)
    seat, cards = move.player, move.cards
    match state.stage, move.action:
        case "collecting", "play":
            return collecting.play(state, seat, _one(cards))
        case "collecting", "turn":
            return collecting.turn(state, seat, _one(cards))
        case "collecting" | "showing", "slough":
            return collecting.slough(state, seat, _one(cards))
        case "showing", "show":
            return showing.show(state, seat, cards)
        case "showing", "trump":
            return showing.show_trump(state, seat, _one(cards))
        case "turning", "trump":
            return beating.turn_up(state, seat, _one(cards))
        case "beating", "play":
            return beating.play(state, seat, _one(cards))
        case "beating", "pickup":
            return beating.pick_up(state, seat)
        case "beating", "lay_aside":
            return beating.lay_aside(state, seat, cards)
        case "beating", "swap":
            return beating.swap(state, seat)
        case "shedding", "play":
            return shedding.play(state, seat, cards)
        case "shedding", "pickup":
            return shedding.pick_up(state, seat)
        case "collecting", _:
            raise Refusal("not_in_phase_one", "action")
        case "turning" | "showing", _:
            raise Refusal("trump_card_due", "action", player=state.to_move)
    raise Refusal("play_or_pick_up", "action")


def _check_form(state: State, move: Move) -> None:
    if state.stage == "over":
        raise Refusal("game_over")
    if move.player != state.to_move and move.action not in OUT_OF_TURN:
        raise Refusal("out_of_turn", "player", player=state.to_move, other=move.player)
    check_cards(move.cards, PACK, "cards")
    if bool(move.cards) == (move.action in ("pickup", "swap")):
        raise Refusal("names_no_cards" if move.cards else "no_card", "cards")


def _one(cards: tuple[Card, ...]) -> Card:
    if len(cards) > 1:
        raise Refusal("one_card_at_a_time", "cards")
    return cards[0]


def _position(state: State) -> object:
    return state.holdings, state.table_cards, state.to_move, state.stock


def _deal(options: Options, seats: Seats) -> State:
    holdings = (Holding(hidden=HAND_SIZE),) * seats.count
    stock = len(PACK) - HAND_SIZE * seats.count
    if options.contest == "beat":
        return State(options, seats, "turning", seats.dealer, holdings, stock)
    return State(options, seats, "collecting", (seats.dealer + 1) % seats.count, holdings, stock)


def _set_out(options: Options, seats: Seats, start: Start) -> State:
    named = [card for hand in start.hands if not isinstance(hand, int) for card in hand]
    check_cards(named, PACK, "hands")
    holdings = tuple(
        Holding(hidden=hand) if isinstance(hand, int) else Holding(frozenset(hand))
        for hand in start.hands
    )
    for seat, holding in enumerate(holdings):
        if not 0 <= holding.count <= len(PACK):
            raise Refusal("bad_hand_size", "hands", player=seat)
    total = sum(holding.count for holding in holdings)
    if not 1 <= total <= len(PACK):
        raise Refusal("bad_card_total", "hands", count=total)
    unseen, gone = PACK.difference(named), len(PACK) - total
    state = State(options, seats, "shedding", None, holdings, unseen=unseen, discarded=gone)
    return shedding.begin(state, start.trump, start.leader)
