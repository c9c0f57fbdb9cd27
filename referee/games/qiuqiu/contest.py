"""Which of several hands take a pot."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from referee.games.qiuqiu.hands import Hand
from referee.games.qiuqiu.rules import Ranking
from referee.games.qiuqiu.tiles import DOUBLES, PIPS, Tile


@dataclass(frozen=True)
class Contest:
    """In a halved pot `winners` take the high half. `tile` is the one that broke a tie."""

    winners: tuple[int, ...]
    low: tuple[int, ...] = ()
    tile: Tile | None = None

    @property
    def takers(self) -> set[int]:
        return {*self.winners, *self.low}


def contest(hands: Mapping[int, Hand], rules: Ranking) -> Contest:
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


def tie_breaker(hand: Hand, rules: Ranking) -> Tile | None:
    """The tile that the hand would put up against an equal one."""
    if rules.tie_break == "split":
        return None
    tile = max(hand.tiles, key=_weight)
    return tile if rules.tie_break == "tile" or tile in DOUBLES else None


def _weight(tile: Tile | None) -> tuple[object, ...]:
    return (tile in DOUBLES, PIPS[tile], tile) if tile else ()
