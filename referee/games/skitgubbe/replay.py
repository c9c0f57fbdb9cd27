"""A game move by move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from referee.games.cards import Card, check_cards
from referee.games.game import MAX_MOVES, Seats
from referee.games.refusal import Refusal, within
from referee.games.skitgubbe import collecting, shedding
from referee.games.skitgubbe.state import PACK, Holding, Move, State


@dataclass(frozen=True)
class Start:
    """The start of phase two. Each seat's hand is its cards, or only their number."""

    trump: Literal["C", "S", "H", "D"]
    leader: int
    hands: tuple[tuple[Card, ...] | int, ...]


def replay(seats: Seats, start: Start | None, moves: Sequence[Move]) -> State:
    if len(moves) > MAX_MOVES:
        raise Refusal("too_many_moves", "moves", most=MAX_MOVES)
    with within("start"):
        state = _set_out(start) if start else collecting.deal(seats)
    for index, move in enumerate(moves):
        with within("moves", index):
            state = step(state, move)
    return state


def step(state: State, move: Move) -> State:
    _check_form(state, move)
    state, seat = replace(state, news=None), move.player
    match state.stage, move.action:
        case "collecting", "play":
            return collecting.play(state, seat, move.cards[0])
        case "collecting", "turn":
            return collecting.turn(state, seat, move.cards[0])
        case "showing", "show":
            return collecting.show(state, seat, move.cards)
        case "showing", "trump":
            return collecting.show_trump(state, seat, move.cards[0])
        case "shedding", "play":
            return shedding.play(state, seat, move.cards[0])
        case "shedding", "pickup":
            return shedding.pick_up(state, seat)
        case "collecting", _:
            raise Refusal("not_in_phase_one", "action")
        case "showing", _:
            raise Refusal("trump_card_due", "action", player=state.to_move)
    raise Refusal("not_in_phase_two", "action")


def _check_form(state: State, move: Move) -> None:
    if state.stage == "over":
        raise Refusal("game_over")
    if move.player != state.to_move and move.action != "show":
        raise Refusal("out_of_turn", "player", player=state.to_move, other=move.player)
    check_cards(move.cards, PACK, "cards")
    if move.action == "pickup":
        if move.cards:
            raise Refusal("pickup_names_cards", "cards")
    elif not move.cards:
        raise Refusal("no_card", "cards")
    elif len(move.cards) > 1 and move.action != "show":
        raise Refusal("one_card_at_a_time", "cards")


def _set_out(start: Start) -> State:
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
    state = State(
        "shedding", None, holdings, unseen=PACK.difference(named), discarded=len(PACK) - total
    )
    return shedding.begin(state, start.trump, start.leader)
