"""Phase one: players collect cards by rank, or by beating the lead. Then trumps are shown."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from referee.games.cards import SUITS, Card
from referee.games.refusal import Refusal
from referee.games.skitgubbe import phase_two
from referee.games.skitgubbe.state import HAND_SIZE, RANKS, News, Play, State, Trick, rank


def play(state: State, seat: int, card: Card) -> State:
    return _contend(_draw(state.played_from_hand(seat, card), seat), Play(seat, (card,)))


def turn(state: State, seat: int, card: Card) -> State:
    if state.stock < 2:
        raise Refusal("cannot_turn", "action")
    return _contend(replace(state.revealed(card), stock=state.stock - 1), Play(seat, (card,)))


def slough(state: State, seat: int, card: Card) -> State:
    """Add a card of a rank that has lost to the trick, even to one that is already won."""
    trick = state.trick
    if not state.rules.slough:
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
    played = state.trick.rounds[0] if state.trick and state.rules.slough else ()
    return sorted(play.player for play in played)


def lost_ranks(trick: Trick) -> set[int]:
    rounds = [[play.rank for play in plays] for plays in trick.rounds if plays]
    return {low for ranks in rounds for low in ranks if low < max(ranks)} - {max(rounds[-1])}


def to_match(state: State) -> Card | None:
    """The card whose rank the player to move must play, if they hold it."""
    if state.rules.must_match and state.trick and state.trick.due and state.trick.rounds[-1]:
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
    if state.rules.contest == "duel":
        return others[:1]
    return [s for s in others if state.holdings[s].in_hand or not state.rules.play_out]


def _decide(state: State, trick: Trick) -> State:
    plays = trick.rounds[-1]
    ranks = Counter(play.rank for play in plays)
    counting = ranks if state.rules.ties == "any" else [max(ranks)]
    tied = tuple(play for play in plays if play.rank in counting and ranks[play.rank] > 1)
    if not tied:
        won = Play(max(plays, key=lambda play: play.rank).player, state.table_cards)
        state = state.piled(won.player, won.cards)
        trick = replace(trick, winner=won.player)
        return _lead(replace(state, table=(), trick=trick, news=News("took", (won,))), won.player)
    if state.rules.ties == "take_back":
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
    if state.rules.play_out and not all(state.holdings[seat].in_hand for seat in trick.due):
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
    goes_on = len(able) > 1 if state.rules.play_out else leader in able
    return replace(state, to_move=able[0]) if goes_on else _end(state)


def _end(state: State) -> State:
    return replace(state, stage="showing", to_move=state.drawer)


def turn_up(state: State, dealer: int, card: Card) -> State:
    state = replace(state.revealed(card), face_up=card, trump=card[0])
    return replace(state, stage="beating", to_move=state.left_of(dealer))


def lead_or_beat(state: State, seat: int, card: Card) -> State:
    after = _refill(state.played_from_hand(seat, card), seat)
    if not state.table:
        return replace(after, table=(Play(seat, (card,)),), to_move=state.left_of(seat))
    phase_two.check_beats(card, state.table_cards[0], state.trump)
    won = Play(seat, (*state.table_cards, card))
    return _between_tricks(replace(after.piled(seat, won.cards), news=News("took", (won,))), seat)


def pick_up_lead(state: State, seat: int) -> State:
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
    return phase_two.begin(replace(state, table=(), holdings=holdings), state.trump, state.drawer)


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
    return phase_two.begin(state, trump=card[0], leader=seat)


def must_show(state: State) -> int | None:
    """When a dreck is due, the first player whose cards are not all known."""
    hiding = (seat for seat, held in enumerate(state.holdings) if held.joined().hidden)
    return next(hiding, None) if _short(state) else None


def _short(state: State) -> list[int]:
    """Those who get the dreck, from the dealer's left."""
    seats = state.seats.clockwise(state.seats.dealer + 1) if state.rules.dreck else ()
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
