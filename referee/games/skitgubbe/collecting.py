"""Phase one by rank: a duel of two, or everyone in the trick."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from referee.games.cards import Card
from referee.games.refusal import Refusal
from referee.games.skitgubbe.state import RANKS, News, Play, State, Trick, rank


def play(state: State, seat: int, card: Card) -> State:
    return _contend(_draw(state.played_from_hand(seat, card), seat), Play(seat, (card,)))


def turn(state: State, seat: int, card: Card) -> State:
    if state.stock < 2:
        raise Refusal("cannot_turn", "action")
    return _contend(replace(state.revealed(card), stock=state.stock - 1), Play(seat, (card,)))


def slough(state: State, seat: int, card: Card) -> State:
    """Add a card of a rank that has lost to the trick, even to one that is already won."""
    trick = state.trick
    if not state.options.slough:
        raise Refusal("no_sloughs", "action")
    if not trick or seat not in sloughers(state):
        raise Refusal("slough_needs_play", "player", player=seat)
    if rank(card) not in (lost := lost_ranks(trick)):
        ranks = ", ".join(RANKS[index].replace("T", "10") for index in sorted(lost))
        raise Refusal("rank_not_lost" if lost else "nothing_lost", "cards", card=card, ranks=ranks)
    state = _draw(state.played_from_hand(seat, card), seat)
    if trick.winner is None:
        return _call_on(replace(state, table=(*state.table, Play(seat, (card,)))), trick)
    state = state.piled(trick.winner, [card])
    return _lead(state, trick.winner) if state.stage == "collecting" else state


def sloughers(state: State) -> list[int]:
    """Those who have played to a trick that is still open."""
    played = state.trick.rounds[0] if state.trick and state.options.slough else ()
    return sorted(play.player for play in played)


def lost_ranks(trick: Trick) -> set[int]:
    rounds = [[play.rank for play in plays] for plays in trick.rounds if plays]
    return {low for ranks in rounds for low in ranks if low < max(ranks)} - {max(rounds[-1])}


def to_match(state: State) -> Card | None:
    """The card whose rank the player to move must play, if they hold it."""
    if state.options.must_match and state.trick and state.trick.due and state.trick.rounds[-1]:
        return max(state.trick.rounds[-1], key=lambda play: play.rank).cards[0]
    return None


def _draw(state: State, seat: int) -> State:
    """The stock's last card stays face down, apart from the hand."""
    if state.stock == 1:
        state = state.with_holding(seat, replace(state.holdings[seat], trump_card=True))
        return replace(state, stock=0, drawer=seat)
    return replace(state.handed(seat, hidden=1), stock=state.stock - 1) if state.stock else state


def _contend(state: State, play: Play) -> State:
    trick = state.trick
    if not trick or not trick.due:
        trick = Trick(play.player, due=(play.player, *_opponents(state, play.player)))
    trick = Trick(trick.leader, (*trick.rounds[:-1], (*trick.rounds[-1], play)), trick.due[1:])
    state = replace(state, table=(*state.table, play))
    return _call_on(state, trick) if trick.due else _decide(state, trick)


def _opponents(state: State, leader: int) -> Sequence[int]:
    others = state.seats.clockwise(leader)[1:]
    if state.options.contest == "duel":
        return others[:1]
    return [s for s in others if state.holdings[s].in_hand or not state.options.play_out]


def _decide(state: State, trick: Trick) -> State:
    plays = trick.rounds[-1]
    ranks = Counter(play.rank for play in plays)
    counting = ranks if state.options.ties == "any" else [max(ranks)]
    tied = tuple(play for play in plays if play.rank in counting and ranks[play.rank] > 1)
    if not tied:
        won = Play(max(plays, key=lambda play: play.rank).player, state.table_cards)
        state = state.piled(won.player, won.cards)
        trick = replace(trick, winner=won.player)
        return _lead(replace(state, table=(), trick=trick, news=News("took", (won,))), won.player)
    if state.options.ties == "take_back":
        return _take_back(state, tied)
    play_off = Trick(trick.leader, (*trick.rounds, ()), tuple(play.player for play in tied))
    return _call_on(replace(state, news=News("tied", tied)), play_off)


def _take_back(state: State, tied: tuple[Play, ...]) -> State:
    """The tied take their cards back, and get the others in turn, lowest first and backwards."""
    gets = {play.player: list(play.cards) for play in tied}
    others = sorted((play for play in state.table if play not in tied), key=lambda play: play.rank)
    for seat, play in zip(cycle(reversed(gets)), others):
        gets[seat] += play.cards
    for seat, cards in gets.items():
        state = state.piled(seat, cards)
    news = News("taken_back", tuple(Play(seat, tuple(cards)) for seat, cards in gets.items()))
    return _lead(replace(state, table=(), trick=None, news=news), tied[0].player)


def _call_on(state: State, trick: Trick) -> State:
    """Give the turn to the next who is due in an unfinished trick, if they can play."""
    if state.options.play_out and not all(state.holdings[seat].in_hand for seat in trick.due):
        return _share_out(state, trick)
    if state.holdings[trick.due[0]].in_hand:
        return replace(state, trick=trick, to_move=trick.due[0])
    for play in state.table:
        state = state.piled(play.player, play.cards)
    return _end(replace(state, table=(), trick=None, news=None))


def _share_out(state: State, trick: Trick) -> State:
    """A play-off can't be finished, so its players are dealt the trick face down."""
    players = [*(play.player for play in trick.rounds[-1]), *trick.due]
    cards = state.table_cards
    for place, seat in enumerate(players):
        held, share = state.holdings[seat], len(cards[place :: len(players)])
        state = state.with_holding(seat, replace(held, pile_hidden=held.pile_hidden + share))
    news = News("shared", tuple(Play(seat, ()) for seat in players))
    state = replace(state, unseen=state.unseen.union(cards), table=(), trick=None, news=news)
    return _lead(state, trick.leader)


def _lead(state: State, leader: int) -> State:
    able = [seat for seat in state.seats.clockwise(leader) if state.holdings[seat].in_hand]
    goes_on = len(able) > 1 if state.options.play_out else leader in able
    return replace(state, to_move=able[0]) if goes_on else _end(state)


def _end(state: State) -> State:
    return replace(state, stage="showing", to_move=state.drawer)
