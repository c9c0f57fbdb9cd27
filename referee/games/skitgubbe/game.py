"""A game of Skitgubbe: followed move by move, and booked as a point against each loser."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from referee.games.base import MAX_MOVES, Deal, Game, Judged, Seats, as_ruled
from referee.games.cards import Card, check_cards
from referee.games.refusal import Refusal, within
from referee.games.skitgubbe import phase_one, phase_two
from referee.games.skitgubbe.rules import DealRules, Rules, check_rules
from referee.games.skitgubbe.state import HAND_SIZE, PACK, Action, Circle, Holding, Move, State

OUT_OF_TURN: tuple[Action, ...] = ("slough", "lay_aside", "swap", "show")


@dataclass(frozen=True)
class Start:
    """The start of phase two. Each seat's hand is its cards, or only their number."""

    trump: Literal["C", "S", "H", "D"]
    leader: int
    hands: tuple[tuple[Card, ...] | int, ...]

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(hand if isinstance(hand, int) else len(hand) for hand in self.hands)


@dataclass(frozen=True)
class Draft:
    """A game that is being followed: from its `start`, or else from the deal.

    While it is `paused`, the table may just name the loser instead.
    """

    start: Start | None = None
    moves: tuple[Move, ...] = ()
    drawn: bool = False
    paused: bool = False
    sat_out: tuple[int, ...] = ()


def circle(seats: Seats, sat_out: tuple[int, ...]) -> Circle:
    """Those who play. If the dealer sits out, the next of them deals."""
    playing = Circle(seats.count, seats.dealer, sat_out).clockwise(seats.dealer)
    if len(playing) < 2:
        raise Refusal("game_needs_two", "sat_out")
    return Circle(seats.count, playing[0], sat_out)


def replay(rules: DealRules, seats: Seats, start: Start | None, moves: Sequence[Move]) -> State:
    if len(moves) > MAX_MOVES:
        raise Refusal("too_many_moves", "moves", most=MAX_MOVES)
    with within("start"):
        state = _set_out(rules, seats, start) if start else _deal(rules, seats)
    seen = Counter([_position(state)])
    for index, move in enumerate(moves):
        with within("moves", index):
            state = step(state, move)
        seen[_position(state)] += 1
    return replace(state, times_seen=seen[_position(state)])


def legal_moves(
    rules: DealRules, seats: Seats, start: Start, moves: tuple[Move, ...]
) -> tuple[Move, ...]:
    """The moves up to the first that this start doesn't allow."""
    state = replay(rules, seats, start, ())
    for index, move in enumerate(moves):
        try:
            state = step(state, move)
        except Refusal:
            return moves[:index]
    return moves


def step(state: State, move: Move) -> State:
    _check_form(state, move)
    if state.news:
        state = replace(state, news=None)
    seat, cards = move.player, move.cards
    match state.stage, move.action:
        case "collecting", "play":
            return phase_one.play(state, seat, _one(cards))
        case "collecting", "turn":
            return phase_one.turn(state, seat, _one(cards))
        case "collecting" | "showing", "slough":
            return phase_one.slough(state, seat, _one(cards))
        case "showing", "show":
            return phase_one.show(state, seat, cards)
        case "showing", "trump":
            return phase_one.show_trump(state, seat, _one(cards))
        case "turning", "trump":
            return phase_one.turn_up(state, seat, _one(cards))
        case "beating", "play":
            return phase_one.lead_or_beat(state, seat, _one(cards))
        case "beating", "pickup":
            return phase_one.pick_up_lead(state, seat)
        case "beating", "lay_aside":
            return phase_one.lay_aside(state, seat, cards)
        case "beating", "swap":
            return phase_one.swap(state, seat)
        case "shedding", "play":
            return phase_two.play(state, seat, cards)
        case "shedding", "pickup":
            return phase_two.pick_up(state, seat)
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


def _deal(rules: DealRules, seats: Seats) -> State:
    playing = seats.clockwise(seats.dealer + 1)
    holdings = tuple(Holding(hidden=HAND_SIZE if s in playing else 0) for s in range(seats.count))
    stock = len(PACK) - HAND_SIZE * len(playing)
    if rules.contest == "beat":
        return State(rules, seats, "turning", seats.dealer, holdings, stock)
    return State(rules, seats, "collecting", playing[0], holdings, stock)


def _set_out(rules: DealRules, seats: Seats, start: Start) -> State:
    named = [card for hand in start.hands if not isinstance(hand, int) for card in hand]
    check_cards(named, PACK, "hands")
    holdings = tuple(
        Holding(hidden=hand) if isinstance(hand, int) else Holding(frozenset(hand))
        for hand in start.hands
    )
    for seat, holding in enumerate(holdings):
        if not 0 <= holding.count <= len(PACK):
            raise Refusal("bad_hand_size", "hands", player=seat)
        if seat not in seats.clockwise(0) and (holding.count or seat == start.leader):
            raise Refusal("sits_game_out", "hands" if holding.count else "leader", player=seat)
    total = sum(holding.count for holding in holdings)
    if not 1 <= total <= len(PACK):
        raise Refusal("bad_card_total", "hands", count=total)
    unseen, gone = PACK.difference(named), len(PACK) - total
    state = State(rules, seats, "shedding", None, holdings, unseen=unseen, discarded=gone)
    return phase_two.begin(state, start.trump, start.leader)


@dataclass(frozen=True)
class Entry:
    """The losers as the table names them, perhaps with the order of going `out`; or the game
    itself. `drawn` is a game that the table agreed to call off.

    Those who `sat_out` keep their seats, so a seat means the same as in any other game.
    """

    losers: tuple[int, ...] = ()
    out: tuple[int, ...] = ()
    start: Start | None = None
    moves: tuple[Move, ...] = ()
    drawn: bool = False
    sat_out: tuple[int, ...] = ()

    @property
    def followed(self) -> bool:
        return bool(self.start or self.moves)


@dataclass(frozen=True)
class Ruling:
    """Of a followed game we also know how many cards the losers were left with."""

    scores: tuple[int, ...]
    out: tuple[int, ...] = ()
    cards_left: int | None = None

    @property
    def losers(self) -> tuple[int, ...]:
        return tuple(seat for seat, lost in enumerate(self.scores) if lost)


def judge(entry: Entry, seats: Seats, rules: Rules) -> Ruling:
    losers, out, cards_left = entry.losers, entry.out, None
    seats = circle(seats, entry.sat_out)
    for seat in set(entry.sat_out).intersection((*losers, *out)):
        raise Refusal("sits_game_out", "sat_out", player=seat)
    if entry.followed:
        if rules.tally_only:
            raise Refusal("tally_only", "moves")
        state = replay(rules.deal_rules, seats, entry.start, entry.moves)
        if state.stage != "over" and not entry.drawn:
            raise Refusal("game_not_over", "moves", player=state.to_move)
        if set(losers) not in (set(), set(state.losers)) or out not in ((), state.out):
            raise Refusal("losers_against_moves", "losers" if losers else "out")
        losers, out = state.losers, state.out
        cards_left = sum(state.holdings[seat].count for seat in losers)
    if bool(losers) == entry.drawn:
        raise Refusal("draw_with_loser" if losers else "no_loser", "losers")
    if len(set(losers)) == len(seats.clockwise(0)):
        raise Refusal("all_lose", "losers")
    for seat in set(losers).intersection(out):
        raise Refusal("loser_went_out", "out", player=seat)
    return Ruling(tuple(int(seat in losers) for seat in range(seats.count)), out, cards_left)


def next_dealer(deal: Deal[Rules, Entry, Ruling]) -> int:
    """The deal passes over those who sat this game out, since they may well sit out the next."""
    judged = deal.result if isinstance(deal.result, Judged) else None
    if deal.rules.loser_deals and judged and judged.ruling.losers:
        return judged.ruling.losers[0]
    seats = circle(deal.seats, judged.entry.sat_out if judged else ())
    return seats.clockwise(seats.dealer)[1]


GAME = Game(
    "skitgubbe",
    range(2, 9),
    Rules,
    Entry,
    Ruling,
    judge,
    as_ruled,
    check_rules,
    next_dealer,
    draft=Draft,
    best_table=5,
    sat_out=lambda entry: entry.sat_out,
    fewest_wins=True,
)
