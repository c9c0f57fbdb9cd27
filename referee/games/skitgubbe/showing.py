"""Between the phases: hands may be shown, the trump card is, and a dreck may be dealt."""

from dataclasses import replace

from referee.games.cards import SUITS, Card
from referee.games.refusal import Refusal
from referee.games.skitgubbe import shedding
from referee.games.skitgubbe.state import News, Play, State

ENOUGH = 6


def show(state: State, seat: int, cards: tuple[Card, ...]) -> State:
    state = _joined(state)
    for card in cards:
        state = state.revealed(card)
    if len(cards) > (hidden := state.holdings[seat].hidden):
        raise Refusal("too_few_hidden", "cards", player=seat, hidden=hidden)
    return state.handed(seat, cards, hidden=-len(cards))


def show_trump(state: State, seat: int, card: Card) -> State:
    if (hiding := must_show(state)) is not None:
        raise Refusal("dreck_due", "action", player=hiding)
    state = _joined(state).revealed(card).handed(seat, [card])
    state = state.with_holding(seat, replace(state.holdings[seat], trump_card=False))
    if short := _short(state):
        state = _deal_dreck(state, short, trump=card[0])
    return shedding.begin(state, trump=card[0], leader=seat)


def must_show(state: State) -> int | None:
    """When a dreck is due, the first player whose cards are not all known."""
    hiding = (seat for seat, held in enumerate(state.holdings) if held.joined().hidden)
    return next(hiding, None) if _short(state) else None


def _short(state: State) -> list[int]:
    """Those who get the dreck, from the dealer's left."""
    seats = state.seats.clockwise(state.seats.dealer + 1) if state.options.dreck else ()
    return [seat for seat in seats if state.holdings[seat].count < ENOUGH]


def _deal_dreck(state: State, short: list[int], trump: str) -> State:
    dreck = {suit + rank for suit in SUITS for rank in "2345"} | {trump + "6"}
    holdings = tuple(replace(held, known=held.known - dreck) for held in state.holdings)
    news = News("dreck", tuple(Play(seat, ()) for seat in short))
    state = replace(state, holdings=holdings, unseen=state.unseen | dreck, news=news)
    for place, seat in enumerate(short):
        state = state.handed(seat, hidden=len(range(place, len(dreck), len(short))))
    return state


def _joined(state: State) -> State:
    """The first card shown closes the last trick, so hand and pile are one from then on."""
    return replace(state, holdings=tuple(held.joined() for held in state.holdings), trick=None)
