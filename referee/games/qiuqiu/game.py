"""The showdown: who takes which pot."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from referee.games.game import MAX_AMOUNT, Game, Seats
from referee.games.qiuqiu.hands import Hand, as_laid, best_hand, strength
from referee.games.qiuqiu.pots import layers, share, unmatched
from referee.games.qiuqiu.tiles import Tile, check_tiles
from referee.games.refusal import Refusal, within


@dataclass(frozen=True)
class Rules:
    """The default rules have no options."""


@dataclass(frozen=True)
class Player:
    seat: int
    put_in: int
    folded: bool = False
    tiles: tuple[Tile, ...] | None = None
    pairs: tuple[tuple[Tile, ...], ...] | None = None

    @property
    def shown(self) -> tuple[Tile, ...]:
        return self.tiles or tuple(tile for pair in self.pairs or () for tile in pair)


@dataclass(frozen=True)
class Entry:
    """Those who took part. `winners` are seats that the table saw win, and need no tiles."""

    players: tuple[Player, ...]
    winners: tuple[int, ...] = ()


@dataclass(frozen=True)
class Pot:
    """`paid` is by seat. The other seats run clockwise from the dealer, as `shares` do."""

    paid: tuple[int, ...]
    contenders: tuple[int, ...]
    winners: tuple[int, ...]
    shares: tuple[int, ...]
    by: Literal["tiles", "agreement", "uncontested"]

    @property
    def amount(self) -> int:
        return sum(self.paid)


@dataclass(frozen=True)
class Ruling:
    """`scores` are net chips, `hands` run from the best, and `returned` is (seat, chips)."""

    scores: tuple[int, ...]
    pots: tuple[Pot, ...]
    hands: tuple[tuple[int, Hand], ...] = ()
    returned: tuple[int, int] | None = None

    @property
    def winners(self) -> tuple[int, ...]:
        """Everyone who takes part of a pot, those of the main pot first."""
        return tuple(dict.fromkeys(seat for pot in self.pots for seat in pot.winners))

    def place(self, hand: Hand) -> int:
        """1 for the best hand. Equal hands share a place."""
        return 1 + sum(strength(other) > strength(hand) for _, other in self.hands)


def judge(entry: Entry, seats: Seats, rules: Rules) -> Ruling:
    hands = _hands(entry)
    staying = {player.seat for player in entry.players if not player.folded}
    live = [seat for seat in seats.clockwise(seats.dealer) if seat in staying]
    _check_contest(entry, live, hands)

    staked = {player.seat: player.put_in for player in entry.players}
    put_in = [staked.get(seat, 0) for seat in range(seats.count)]
    if returned := unmatched(put_in):
        put_in[returned[0]] -= returned[1]
    scores = [-chips for chips in put_in]
    pots = []
    for paid, contenders in layers(put_in, live):
        pot = _award(paid, contenders, entry.winners, hands)
        for seat, chips in zip(pot.winners, pot.shares, strict=True):
            scores[seat] += chips
        pots.append(pot)
    ranked = sorted(hands.items(), key=lambda shown: strength(shown[1]), reverse=True)
    return Ruling(tuple(scores), tuple(pots), tuple(ranked), returned)


def _hands(entry: Entry) -> dict[int, Hand]:
    """Check what each player reports, and value the tiles of those who stayed in."""
    hands = {}
    taken: list[Tile] = []
    for index, player in enumerate(entry.players):
        with within("players", index):
            if not 0 <= player.put_in <= MAX_AMOUNT:
                raise Refusal("bad_amount", "put_in", player=player.seat, most=MAX_AMOUNT)
            check_tiles(player.shown, "pairs" if player.pairs else "tiles", taken)
            taken += player.shown
            if hand := _hand(player):
                hands[player.seat] = hand
    return hands


def _hand(player: Player) -> Hand | None:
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
    return as_laid((player.pairs[0], player.pairs[1])) if player.pairs else best_hand(player.shown)


def _check_contest(entry: Entry, live: list[int], hands: Mapping[int, Hand]) -> None:
    if len(entry.players) < 2:
        raise Refusal("hand_needs_two", "players")
    if not live:
        raise Refusal("all_folded", "players")
    for index, seat in enumerate(entry.winners):
        if seat not in live:
            raise Refusal("winner_not_in", f"winners.{index}", player=seat)
    if len(live) > 1 and not entry.winners:
        for index, player in enumerate(entry.players):
            if not player.folded and player.seat not in hands:
                raise Refusal("must_show", f"players.{index}.tiles", player=player.seat)


def _award(
    paid: tuple[int, ...],
    contenders: tuple[int, ...],
    agreed: tuple[int, ...],
    hands: Mapping[int, Hand],
) -> Pot:
    amount = sum(paid)
    if len(contenders) == 1:
        return Pot(paid, contenders, contenders, (amount,), "uncontested")
    if winners := tuple(seat for seat in contenders if seat in agreed):
        return Pot(paid, contenders, winners, share(amount, len(winners)), "agreement")
    if not hands.keys() >= set(contenders):
        raise Refusal("pot_undecided", "winners", amount=amount)
    best = max(strength(hands[seat]) for seat in contenders)
    winners = tuple(seat for seat in contenders if strength(hands[seat]) == best)
    return Pot(paid, contenders, winners, share(amount, len(winners)), "tiles")


GAME = Game("qiuqiu", range(2, 7), Rules, Entry, Ruling, judge)
