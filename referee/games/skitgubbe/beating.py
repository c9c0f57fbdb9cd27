"""Phase one with an open trump: beat the lead and take it to the pile, or pick it up."""

from dataclasses import replace

from referee.games.cards import Card
from referee.games.refusal import Refusal
from referee.games.skitgubbe import shedding
from referee.games.skitgubbe.state import HAND_SIZE, News, Play, State


def turn_up(state: State, dealer: int, card: Card) -> State:
    state = replace(state.revealed(card), face_up=card, trump=card[0])
    return replace(state, stage="beating", to_move=state.left_of(dealer))


def play(state: State, seat: int, card: Card) -> State:
    after = _refill(state.played_from_hand(seat, card), seat)
    if not state.table:
        return replace(after, table=(Play(seat, (card,)),), to_move=state.left_of(seat))
    shedding.check_beats(card, state.table_cards[0], state.trump)
    won = Play(seat, (*state.table_cards, card))
    return _between_tricks(replace(after.piled(seat, won.cards), news=News("took", (won,))), seat)


def pick_up(state: State, seat: int) -> State:
    if not state.table:
        raise Refusal("nothing_to_pick_up", "action", player=seat)
    taken = Play(seat, state.table_cards)
    state = replace(state.handed(seat, taken.cards), news=News("picked_up", (taken,)))
    return _between_tricks(state, state.left_of(seat))


def lay_aside(state: State, seat: int, cards: tuple[Card, ...]) -> State:
    _check_stock(state)
    if [card[0] for card in cards] != [state.trump] * 3:
        raise Refusal("not_three_trumps", "cards")
    state = _refill(state.played_from_hand(seat, *cards).piled(seat, cards), seat)
    return state if state.table else _between_tricks(state, state.to_move)


def swap(state: State, seat: int) -> State:
    """The two of trumps for the face-up card."""
    face_up, two = _check_stock(state), f"{state.trump}2"
    return replace(state.played_from_hand(seat, two).handed(seat, [face_up]), face_up=two)


def _check_stock(state: State) -> Card:
    if not state.face_up:
        raise Refusal("stock_gone", "action")
    return state.face_up


def _refill(state: State, seat: int) -> State:
    drawn = min(state.stock, max(0, HAND_SIZE - state.holdings[seat].in_hand))
    if state.face_up and drawn == state.stock:
        state = state.handed(seat, [state.face_up], hidden=drawn - 1)
        return replace(state, stock=0, face_up=None, drawer=seat)
    return replace(state.handed(seat, hidden=drawn), stock=state.stock - drawn)


def _between_tricks(state: State, leader: int | None) -> State:
    if state.drawer is None or state.trump is None:
        return replace(state, table=(), to_move=leader)
    holdings = tuple(held.joined() for held in state.holdings)
    return shedding.begin(replace(state, table=(), holdings=holdings), state.trump, state.drawer)
