"""Phase two: beat the last play or pick it up, until one player is left with cards."""

from dataclasses import replace

from referee.games.cards import Card
from referee.games.refusal import Refusal
from referee.games.skitgubbe.state import News, Play, State, rank


def beats(card: Card, top: Card, trump: str | None) -> bool:
    return rank(card) > rank(top) if card[0] == top[0] else card[0] == trump


def begin(state: State, trump: str, leader: int) -> State:
    """Start phase two. Whoever has no cards is safe."""
    out = tuple(seat for seat, holding in enumerate(state.holdings) if not holding.count)
    return _call_on(replace(state, stage="shedding", trump=trump, out=out), leader)


def play(state: State, seat: int, card: Card) -> State:
    after = state.played_from_hand(seat, card)
    if not state.table:
        after = replace(after, trick_size=len(state.holdings) - len(state.out))
    elif not beats(card, top := state.table[-1].cards[-1], state.trump):
        code = "does_not_beat_trump" if top[0] == state.trump else "does_not_beat"
        raise Refusal(code, "cards", card=card, top=top)
    out = state.out if after.holdings[seat].count else (*state.out, seat)
    after = replace(after, table=(*state.table, Play(seat, (card,))), out=out)
    if len(after.table) < after.trick_size:
        return _call_on(after, seat + 1)
    news = News("completed", seat, after.table_cards)
    discarded = state.discarded + len(news.cards)
    return _call_on(replace(after, table=(), discarded=discarded, news=news), seat)


def pick_up(state: State, seat: int) -> State:
    if not state.table:
        raise Refusal("nothing_to_pick_up", "action", player=seat)
    holding, cards = state.holdings[seat], state.table[-1].cards
    state = state.with_holding(seat, replace(holding, known=holding.known.union(cards)))
    news = News("picked_up", seat, cards)
    return _call_on(replace(state, table=state.table[:-1], news=news), seat + 1)


def _call_on(state: State, first: int) -> State:
    """Give the turn to the first player still in. If there is only one, that is the loser."""
    still_in = [seat for seat in state.clockwise(first) if seat not in state.out]
    if len(still_in) == 1:
        return replace(state, stage="over", to_move=None, losers=tuple(still_in))
    return replace(state, to_move=still_in[0])
