"""Phase one: duels for cards, until the player due to play has none."""

from dataclasses import replace

from referee.games.cards import Card
from referee.games.game import Seats
from referee.games.refusal import Refusal
from referee.games.skitgubbe import shedding
from referee.games.skitgubbe.state import PACK, Holding, News, Play, State, rank

DEALT = 3


def deal(seats: Seats) -> State:
    return State(
        "collecting",
        to_move=(seats.dealer + 1) % seats.count,
        holdings=(Holding(hidden=DEALT),) * seats.count,
        stock=len(PACK) - DEALT * seats.count,
    )


def play(state: State, seat: int, card: Card) -> State:
    return _lay(_draw(state.played_from_hand(seat, card), seat), seat, card)


def turn(state: State, seat: int, card: Card) -> State:
    if state.stock < 2:
        raise Refusal("cannot_turn", "action")
    return _lay(replace(state.revealed(card), stock=state.stock - 1), seat, card)


def show(state: State, seat: int, cards: tuple[Card, ...]) -> State:
    holding = state.holdings[seat]
    for card in cards:
        state = state.revealed(card)
    if len(cards) > holding.hidden:
        raise Refusal("shows_too_many", "cards", player=seat, hidden=holding.hidden)
    shown = replace(holding, known=holding.known.union(cards), hidden=holding.hidden - len(cards))
    return state.with_holding(seat, shown)


def show_trump(state: State, seat: int, card: Card) -> State:
    state = state.revealed(card).piled(seat, [card])
    joined = tuple(Holding(held.known | held.pile, held.hidden) for held in state.holdings)
    return shedding.begin(replace(state, holdings=joined), trump=card[0], leader=seat)


def _draw(state: State, seat: int) -> State:
    """The stock's last card stays face down, apart from the hand."""
    if not state.stock:
        return state
    holding = state.holdings[seat]
    if state.stock == 1:
        holding = replace(holding, trump_card=True)
    else:
        holding = replace(holding, hidden=holding.hidden + 1)
    return replace(state.with_holding(seat, holding), stock=state.stock - 1)


def _lay(state: State, seat: int, card: Card) -> State:
    state = replace(state, table=(*state.table, Play(seat, (card,))))
    if len(state.table) % 2:
        return _call_on(state, state.clockwise(seat)[1])
    lead, reply = state.table[-2:]
    if rank(lead.cards[0]) == rank(card):
        return _call_on(replace(state, news=News("stunsa", lead.player)), lead.player)
    winner = max(lead, reply, key=lambda play: rank(play.cards[0])).player
    news = News("took", winner, state.table_cards)
    return _call_on(replace(state.piled(winner, news.cards), table=(), news=news), winner)


def _call_on(state: State, seat: int) -> State:
    """Give `seat` the turn. If their hand is empty the phase ends, and the trick goes back."""
    if state.holdings[seat].in_hand:
        return replace(state, to_move=seat)
    for play in state.table:
        state = state.piled(play.player, play.cards)
    drawer = next(seat for seat, holding in enumerate(state.holdings) if holding.trump_card)
    return replace(state, stage="showing", to_move=drawer, table=(), news=None)
