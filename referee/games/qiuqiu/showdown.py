"""The showdown: who takes which pot."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from referee.games.base import MAX_AMOUNT, Seats
from referee.games.qiuqiu.betting import Move, replay
from referee.games.qiuqiu.hands import Hand, Tile, as_laid, best_hand, check_tiles
from referee.games.qiuqiu.pots import Contest, contest, layers, share, unmatched
from referee.games.qiuqiu.rules import Rules
from referee.games.refusal import Refusal, check_range, within


@dataclass(frozen=True)
class Participant:
    """`chips` is the stack before the ante, where the betting was followed with stacks."""

    seat: int
    put_in: int
    folded: bool = False
    tiles: tuple[Tile, ...] | None = None
    pairs: tuple[tuple[Tile, ...], ...] | None = None
    chips: int | None = None

    @property
    def shown(self) -> tuple[Tile, ...]:
        return self.tiles or tuple(tile for pair in self.pairs or () for tile in pair)


@dataclass(frozen=True)
class Halves:
    """Who takes each half of a pot in high-low, on the table's word. The main pot is 0."""

    high: tuple[int, ...]
    low: tuple[int, ...]
    pot: int = 0


@dataclass(frozen=True)
class Entry:
    """A hand and those who took part; or, between hands, `buy_ins` as (seat, chips).

    `winners` are seats that the table saw win, and need no tiles. A side pot that they didn't
    pay into goes to the first of the `next_best` who did. The `runners_up` come after those, and
    each of their places may be shared. Those who share a pot do so equally, unless it has `halves`.
    """

    players: tuple[Participant, ...] = ()
    winners: tuple[int, ...] = ()
    next_best: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()
    buy_ins: tuple[tuple[int, int], ...] = ()
    runners_up: tuple[tuple[int, ...], ...] = ()
    halves: tuple[Halves, ...] = ()

    def best_place(self, contenders: tuple[int, ...]) -> tuple[int, ...]:
        """The first place that any of a pot's contenders holds."""
        places = (self.winners, *((seat,) for seat in self.next_best), *self.runners_up)
        return next((place for place in places if set(place) & set(contenders)), ())

    def agreed(self, contenders: tuple[int, ...]) -> tuple[int, ...]:
        """Those of a pot's contenders who take it on the table's word, if any."""
        return tuple(seat for seat in contenders if seat in self.best_place(contenders))


@dataclass(frozen=True)
class SidePot:
    amount: int
    contenders: tuple[int, ...]
    winners: tuple[int, ...]


@dataclass(frozen=True)
class SharedPot(SidePot):
    """A pot that high-low may halve. Its `winners` take part of it, and all `candidates` may."""

    index: int
    candidates: tuple[int, ...]


@dataclass(frozen=True)
class Pot:
    """`paid` is by seat. The other seats run clockwise from the dealer, as `shares` do.

    A halved pot names who took the `high` and the `low` half. `tile` is the one that broke a tie.
    """

    paid: tuple[int, ...]
    contenders: tuple[int, ...]
    winners: tuple[int, ...]
    shares: tuple[int, ...]
    by: Literal["tiles", "agreement", "uncontested"]
    high: tuple[int, ...] = ()
    low: tuple[int, ...] = ()
    tile: Tile | None = None

    @property
    def amount(self) -> int:
        return sum(self.paid)


@dataclass(frozen=True)
class Ruling:
    """`scores` are net chips, `hands` run from the best, and `returned` is (seat, chips)."""

    scores: tuple[int, ...]
    pots: tuple[Pot, ...] = ()
    hands: tuple[tuple[int, Hand], ...] = ()
    returned: tuple[int, int] | None = None

    @property
    def winners(self) -> tuple[int, ...]:
        """Everyone who takes part of a pot, those of the main pot first."""
        return tuple(dict.fromkeys(seat for pot in self.pots for seat in pot.winners))

    @property
    def gainers(self) -> tuple[int, ...]:
        """The winners who take more than they put in."""
        return tuple(seat for seat in self.winners if self.scores[seat] > 0)


def judge(entry: Entry, seats: Seats, rules: Rules) -> Ruling:
    if entry.buy_ins:
        return _buy_in(entry, seats, rules)
    if entry.moves:
        _check_betting(entry, seats, rules)
    hands = _hands(entry, rules)
    staying = {player.seat for player in entry.players if not player.folded}
    live = [seat for seat in seats.clockwise(seats.dealer) if seat in staying]
    _check_contest(entry, live, hands)
    _check_halves(entry, shared_pots(entry, seats.count, rules))

    put_in, returned = _matched(entry, seats.count)
    scores = [-chips for chips in put_in]
    pots = []
    for index, (paid, contenders) in enumerate(layers(put_in, live)):
        pot = _award(index, paid, contenders, entry, hands, rules)
        for seat, chips in zip(pot.winners, pot.shares, strict=True):
            scores[seat] += chips
        pots.append(pot)
    ranked = sorted(hands.items(), key=lambda shown: shown[1].strength, reverse=True)
    return Ruling(tuple(scores), tuple(pots), tuple(ranked), returned)


def side_pots(entry: Entry, count: int) -> list[SidePot]:
    """Each pot that needs winners of its own, because none of a pot before it paid into it.

    The list ends with the first whose winners the entry doesn't name.
    """
    live = sorted(player.seat for player in entry.players if not player.folded)
    pots, won = [], entry.winners
    for paid, contenders in layers(_matched(entry, count)[0], live):
        if won and len(contenders) > 1 and set(won).isdisjoint(contenders):
            won = entry.agreed(contenders)
            pots.append(SidePot(sum(paid), contenders, won))
    return pots


def shared_pots(entry: Entry, count: int, rules: Rules) -> list[SharedPot]:
    """If a winner has no part in a side pot, anyone who has may take that winner's half of it."""
    live = sorted(player.seat for player in entry.players if not player.folded)
    pots = []
    for index, (paid, contenders) in enumerate(layers(_matched(entry, count)[0], live)):
        place, winners = entry.best_place(contenders), entry.agreed(contenders)
        if rules.high_low and len(contenders) > 1 and len(place) > 1:
            candidates = winners if len(winners) == len(place) else contenders
            pots.append(SharedPot(sum(paid), contenders, winners, index, candidates))
    return pots


def _matched(entry: Entry, count: int) -> tuple[list[int], tuple[int, int] | None]:
    """Each seat's chips that stay in, and the seat and chips that nobody matched."""
    staked = {player.seat: player.put_in for player in entry.players}
    put_in = [staked.get(seat, 0) for seat in range(count)]
    if returned := unmatched(put_in):
        put_in[returned[0]] -= returned[1]
    return put_in, returned


def _buy_in(entry: Entry, seats: Seats, rules: Rules) -> Ruling:
    if not rules.stack:
        raise Refusal("no_stacks", "buy_ins")
    if entry != Entry(buy_ins=entry.buy_ins):
        raise Refusal("buy_in_and_hand", "buy_ins")
    for _, chips in entry.buy_ins:
        check_range(chips, 1, MAX_AMOUNT, "buy_ins")
    return Ruling((0,) * seats.count)


def _check_betting(entry: Entry, seats: Seats, rules: Rules) -> None:
    stacks = {player.seat: player.chips for player in entry.players}
    betting = replay(stacks, seats, rules, entry.moves)
    if betting.turn:
        raise Refusal("betting_not_over", "moves", player=betting.turn.seat)
    ended = {bettor.seat: (bettor.put_in, bettor.folded) for bettor in betting.bettors}
    for index, player in enumerate(entry.players):
        if (player.put_in, player.folded) != ended[player.seat]:
            raise Refusal("chips_against_moves", f"players.{index}", player=player.seat)


def _hands(entry: Entry, rules: Rules) -> dict[int, Hand]:
    """Check what each player reports, and value the tiles of those who stayed in."""
    hands = {}
    taken: list[Tile] = []
    for index, player in enumerate(entry.players):
        with within("players", index):
            if not 0 <= player.put_in <= MAX_AMOUNT:
                raise Refusal("bad_amount", "put_in", player=player.seat, most=MAX_AMOUNT)
            if player.chips is not None and player.put_in > player.chips:
                raise Refusal("beyond_stack", "put_in", player=player.seat)
            check_tiles(player.shown, "pairs" if player.pairs else "tiles", taken)
            taken += player.shown
            if hand := _hand(player, rules):
                hands[player.seat] = hand
    return hands


def _hand(player: Participant, rules: Rules) -> Hand | None:
    count = len(player.shown)
    if player.pairs is not None:
        if player.tiles is not None:
            raise Refusal("tiles_and_pairs", "pairs", player=player.seat)
        if [len(pair) for pair in player.pairs] != [2, 2]:
            raise Refusal("not_two_pairs", "pairs", player=player.seat)
    if count > 4 or (0 < count < 4 and not player.folded):
        raise Refusal("shows_not_four", "tiles", player=player.seat, count=count)
    if player.folded or not count:
        return None
    if player.pairs:
        return as_laid((player.pairs[0], player.pairs[1]), rules)
    return best_hand(player.shown, rules)


def _check_contest(entry: Entry, live: list[int], hands: Mapping[int, Hand]) -> None:
    if len(entry.players) < 2:
        raise Refusal("hand_needs_two", "players")
    if not live:
        raise Refusal("all_folded", "players")
    shared = ((f"runners_up.{index}", place) for index, place in enumerate(entry.runners_up))
    for field, seats in (("winners", entry.winners), ("next_best", entry.next_best), *shared):
        for index, seat in enumerate(seats):
            if seat not in live:
                raise Refusal("winner_not_in", f"{field}.{index}", player=seat)
    if len(live) > 1 and not entry.winners:
        for index, player in enumerate(entry.players):
            if not player.folded and player.seat not in hands:
                raise Refusal("must_show", f"players.{index}.tiles", player=player.seat)


def _check_halves(entry: Entry, shared: list[SharedPot]) -> None:
    pots = {pot.index: pot for pot in shared}
    for index, halves in enumerate(entry.halves):
        if not (pot := pots.pop(halves.pot, None)):
            raise Refusal("not_halved", f"halves.{index}")
        takers = {*halves.high, *halves.low}
        if not (halves.high and halves.low and set(pot.winners) <= takers <= set(pot.candidates)):
            raise Refusal("halves_undecided", f"halves.{index}", amount=pot.amount)


def _award(
    index: int,
    paid: tuple[int, ...],
    contenders: tuple[int, ...],
    entry: Entry,
    hands: Mapping[int, Hand],
    rules: Rules,
) -> Pot:
    amount = sum(paid)
    if len(contenders) == 1:
        return Pot(paid, contenders, contenders, (amount,), "uncontested")
    by: Literal["tiles", "agreement"] = "agreement"
    if said := next((halves for halves in entry.halves if halves.pot == index), None):
        high = tuple(seat for seat in contenders if seat in said.high)
        won = Contest(high, tuple(seat for seat in contenders if seat in said.low))
    elif winners := entry.agreed(contenders):
        won = Contest(winners)
    elif hands.keys() >= set(contenders):
        by, won = "tiles", contest({seat: hands[seat] for seat in contenders}, rules)
    else:
        raise Refusal("pot_undecided", "winners", amount=amount)
    halves = (won.winners, won.low) if won.low not in ((), won.winners) else (won.winners,)
    taken: Counter[int] = Counter()
    for seats, half in zip(halves, share(amount, len(halves)), strict=True):
        taken.update(dict(zip(seats, share(half, len(seats)), strict=True)))
    winners = tuple(seat for seat in contenders if seat in won.takers)
    shares = tuple(taken[seat] for seat in winners)
    high = won.winners if won.low else ()
    return Pot(paid, contenders, winners, shares, by, high, won.low, won.tile)
