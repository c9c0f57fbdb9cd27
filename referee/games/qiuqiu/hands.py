"""What four tiles are worth."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from referee.games.qiuqiu.tiles import DOUBLES, PIPS, Tile, check_tiles, pips
from referee.games.refusal import Refusal

Special = Literal["dewa", "balak", "besar", "kecil"]
Pairs: TypeAlias = tuple[tuple[Tile, ...], tuple[Tile, ...]]
KINDS = ("pairs", "kecil", "besar", "balak", "dewa")
"""From the bottom."""
BESAR_FROM = 39
KECIL_TO = 9


@dataclass(frozen=True)
class Hand:
    """The high pair comes first. A special has no values, and its pairs lie as they were given."""

    kind: Special | Literal["pairs"]
    pairs: Pairs
    high: int | None = None
    low: int | None = None

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return self.pairs[0] + self.pairs[1]


def strength(hand: Hand) -> tuple[int, ...]:
    """Hands compare as these do."""
    return KINDS.index(hand.kind), hand.high or 0, hand.low or 0


def best_hand(tiles: tuple[Tile, ...]) -> Hand:
    check_tiles(tiles, "tiles")
    if len(tiles) != 4:
        raise Refusal("not_four_tiles", "tiles", count=len(tiles))
    return max(pairings(tiles), key=strength)


def pairings(tiles: tuple[Tile, ...]) -> list[Hand]:
    """The three ways to lay four tiles."""
    a, b, c, d = tiles
    return [as_laid(pairs) for pairs in (((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c)))]


def as_laid(pairs: Pairs) -> Hand:
    """The worth of two declared pairs. A special counts however it lies."""
    if special := _special(pairs[0] + pairs[1]):
        return Hand(special, pairs)
    high, low = sorted(pairs, key=_value, reverse=True)
    return Hand("pairs", (high, low), _value(high), _value(low))


def _value(pair: tuple[Tile, ...]) -> int:
    return pips(pair) % 10


def _special(tiles: tuple[Tile, ...]) -> Special | None:
    if all(PIPS[tile] == 6 for tile in tiles):
        return "dewa"
    if DOUBLES.issuperset(tiles):
        return "balak"
    if pips(tiles) >= BESAR_FROM:
        return "besar"
    return "kecil" if pips(tiles) <= KECIL_TO else None
