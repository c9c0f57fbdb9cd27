"""Chips into pots, which hands take a pot, and each winner's share."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee.games.qiuqiu.hands import DOUBLES, PIPS, Hand, Tile
from referee.games.qiuqiu.rules import DealRules


def unmatched(put_in: Sequence[int]) -> tuple[int, int] | None:
    """The seat that put in more than anyone matched, and how much more."""
    second, first = sorted(put_in)[-2:]
    return (put_in.index(first), first - second) if first > second else None


def layers(
    put_in: Sequence[int], live: Collection[int]
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """What each seat paid into each pot, and its contenders, from the main pot up.

    Only a live player's contribution cuts a layer. What folded players paid above the top
    layer joins it.
    """
    levels = sorted({put_in[seat] for seat in live})
    floor = 0
    for level in levels:
        ceiling = max(put_in) if level == levels[-1] else level
        paid = tuple(max(0, min(chips, ceiling) - floor) for chips in put_in)
        if any(paid):
            yield paid, tuple(seat for seat in live if put_in[seat] >= level)
        floor = level


def share(amount: int, winners: int) -> tuple[int, ...]:
    """Equal shares, with the odd chips going one each to the first winners."""
    each, odd = divmod(amount, winners)
    return tuple(each + (place < odd) for place in range(winners))


@dataclass(frozen=True)
class Contest:
    """In a halved pot `winners` take the high half. `tile` is the one that broke a tie."""

    winners: tuple[int, ...]
    low: tuple[int, ...] = ()
    tile: Tile | None = None

    @property
    def takers(self) -> set[int]:
        return {*self.winners, *self.low}


def contest(hands: Mapping[int, Hand], rules: DealRules) -> Contest:
    def best(seats: tuple[int, ...], key: Callable[[Hand], Any]) -> tuple[int, ...]:
        top = max(key(hands[seat]) for seat in seats)
        return tuple(seat for seat in seats if key(hands[seat]) == top)

    seats = tuple(hands)
    if rules.high_low and not any(hand.takes_all for hand in hands.values()):
        return Contest(best(seats, lambda hand: hand.high), best(seats, lambda hand: hand.low))
    equal = best(seats, lambda hand: hand.strength)
    if len(equal) == 1:
        return Contest(equal)
    winners = best(equal, lambda hand: _weight(tie_breaker(hand, rules)))
    return Contest(winners, tile=tie_breaker(hands[winners[0]], rules))


def places(hands: Mapping[int, Hand], rules: DealRules) -> dict[int, int]:
    """By seat, from 1 for the best hand. Those that no tie-break parts share a place."""

    def rank(hand: Hand) -> tuple[object, ...]:
        breaks_ties = hand.takes_all or not rules.high_low
        return hand.strength, _weight(tie_breaker(hand, rules) if breaks_ties else None)

    ranked = sorted(hands, key=lambda seat: rank(hands[seat]), reverse=True)
    ranks = [rank(hands[seat]) for seat in ranked]
    return {seat: 1 + ranks.index(rank(hands[seat])) for seat in ranked}


def tie_breaker(hand: Hand, rules: DealRules) -> Tile | None:
    """The tile that the hand would put up against an equal one."""
    if rules.tie_break == "split":
        return None
    tile = max(hand.tiles, key=_weight)
    return tile if rules.tie_break == "tile" or tile in DOUBLES else None


def _weight(tile: Tile | None) -> tuple[object, ...]:
    return (tile in DOUBLES, PIPS[tile], tile) if tile else ()
