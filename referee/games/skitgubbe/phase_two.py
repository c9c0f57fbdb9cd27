"""Phase two: beat the last play or pick up, until one player is left with cards."""

from dataclasses import replace
from itertools import pairwise

from referee.games.cards import SUITS, Card
from referee.games.refusal import Refusal
from referee.games.skitgubbe.rules import DealRules
from referee.games.skitgubbe.state import News, Play, State, rank

SAME_COLOUR = {"C": "S", "S": "C", "H": "D", "D": "H"}


def anti_trump(trump: str | None, rules: DealRules) -> str | None:
    """The suit that trumps can't beat."""
    if rules.anti_trump == "electric":
        return "S" if trump == "C" else "C"
    return SAME_COLOUR.get(trump or "") if rules.anti_trump == "colour" else None


def check_beats(card: Card, top: Card, trump: str | None, anti: str | None = None) -> None:
    if _beats(card, top, trump, anti):
        return
    code = {trump: "does_not_beat_trump", anti: "does_not_beat_anti"}.get(top[0], "does_not_beat")
    raise Refusal(code, "cards", card=card, top=top)


def as_play(cards: tuple[Card, ...], rules: DealRules) -> tuple[Card, ...]:
    """A single card, or a sequence put in order."""
    run = tuple(sorted(cards, key=rank))
    if len(run) == 1:
        return run
    if rules.sequences == "none":
        raise Refusal("no_sequences", "cards")
    if not all(_follows(*pair) for pair in pairwise(run)):
        raise Refusal("not_a_sequence", "cards")
    if rules.sequences == "three" and len(run) < 3:
        raise Refusal("sequence_too_short", "cards")
    if rules.sequences == "from_two" and rank(run[0]):
        raise Refusal("sequence_not_from_two", "cards")
    return run


def check_pile(table: tuple[Play, ...], rules: DealRules, most_players: int) -> None:
    """Refuse plays that can't lie on the table in this order, whichever suit is trumps."""
    if len(table) >= most_players:
        raise Refusal("pile_too_high", "cards", most=most_players - 1)
    trumps = set(SUITS)
    for under, over in pairwise(table):
        top, card = under.cards[-1], over.cards[0]
        trumps = {suit for suit in trumps if _beats(card, top, suit, anti_trump(suit, rules))}
        if not trumps or (rules.trump_ends_trick and card[0] != top[0]):
            raise Refusal("impossible_pile", "cards", card=card, top=top)


def picked_up(table: tuple[Play, ...], rules: DealRules) -> tuple[Card, ...]:
    """The cards that a player who picks up must take."""
    taken = table[-1 if rules.pickup == "last" else 0].cards
    if rules.pickup == "lowest_run":
        for play in table[1:]:
            if not _follows(taken[-1], play.cards[0]):
                break
            taken += play.cards
    return taken[:1] if rules.pickup == "lowest_card" else taken


def begin(state: State, trump: str, leader: int) -> State:
    empty = tuple(seat for seat in state.playing if not state.holdings[seat].count)
    state = replace(state, stage="shedding", trump=trump)
    if empty and state.rules.empty_handed == "loses":
        return _lost_by(state, empty)
    return _call_on(replace(state, out=empty if state.rules.empty_handed == "safe" else ()), leader)


def play(state: State, seat: int, cards: tuple[Card, ...]) -> State:
    if not state.holdings[seat].count:
        raise Refusal("blue_must_pick_up", "action", player=seat)
    cards = as_play(cards, state.rules)
    after, size, trumped = state.played_from_hand(seat, *cards), state.trick_size, False
    if state.table:
        top = state.table[-1].cards[-1]
        check_beats(cards[0], top, state.trump, anti_trump(state.trump, state.rules))
        trumped = cards[0][0] != top[0]
    else:
        size = len(state.playing) - len(state.out)
    out = state.out if after.holdings[seat].count else (*state.out, seat)
    after = replace(after, table=(*state.table, Play(seat, cards)), out=out, trick_size=size)
    if len(after.table) < size and not (trumped and state.rules.trump_ends_trick):
        return _call_on(after, seat + 1)
    gone = after.table_cards
    news = News("completed", (Play(seat, gone),))
    return _call_on(
        replace(after, table=(), discarded=state.discarded + len(gone), news=news), seat
    )


def pick_up(state: State, seat: int) -> State:
    if not state.table:
        raise Refusal("nothing_to_pick_up", "action", player=seat)
    taken = picked_up(state.table, state.rules)
    rest = (Play(p.player, tuple(c for c in p.cards if c not in taken)) for p in state.table)
    table, news = tuple(p for p in rest if p.cards), News("picked_up", (Play(seat, taken),))
    return _call_on(replace(state.handed(seat, taken), table=table, news=news), seat + 1)


def _beats(card: Card, top: Card, trump: str | None, anti: str | None) -> bool:
    higher = card[0] == top[0] and rank(card) > rank(top)
    return higher or (card[0] == trump and top[0] not in (trump, anti))


def _follows(lower: Card, higher: Card) -> bool:
    return lower[0] == higher[0] and rank(higher) == rank(lower) + 1


def _call_on(state: State, first: int) -> State:
    """Give the turn to the first player still in. A lead passes over one who has no cards yet."""
    still_in = [seat for seat in state.seats.clockwise(first) if seat not in state.out]
    able = still_in if state.table else [seat for seat in still_in if state.holdings[seat].count]
    if len(still_in) == 1 or not able:
        return _lost_by(state, tuple(sorted(still_in)))
    return replace(state, to_move=able[0])


def _lost_by(state: State, losers: tuple[int, ...]) -> State:
    return replace(state, stage="over", to_move=None, losers=losers)
