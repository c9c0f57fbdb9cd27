"""The 28 tiles, written with the higher end first (6-4), and what four of them are worth."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Literal, TypeAlias

from referee.games.qiuqiu.rules import DealRules, Special
from referee.games.refusal import Refusal

Tile: TypeAlias = str
PIPS: dict[Tile, int] = {
    f"{high}-{low}": high + low for high in range(7) for low in range(high + 1)
}
DOUBLES = frozenset(f"{end}-{end}" for end in range(7))


def spell_tiles(tiles: Iterable[str]) -> tuple[Tile, ...]:
    """The one spelling of each tile: 4-6 becomes 6-4."""
    return tuple("-".join(sorted(tile.strip().split("-"), reverse=True)) for tile in tiles)


def pips(tiles: Iterable[Tile]) -> int:
    return sum(PIPS[tile] for tile in tiles)


def check_tiles(tiles: Iterable[Tile], field: str, taken: Iterable[Tile] = ()) -> None:
    """Refuse a tile that is not in the set, or is there for the second time."""
    seen = set(taken)
    for tile in tiles:
        if tile not in PIPS:
            raise Refusal("no_such_tile", field, text=tile)
        if tile in seen:
            raise Refusal("tile_twice", field, tile=tile)
        seen.add(tile)


Pair: TypeAlias = tuple[Tile, ...]
Pairs: TypeAlias = tuple[Pair, Pair]
HUI = {"2-1": 6, "4-2": 3}
"""The other value of each hui tile."""
PAIRS, SERI, NINE_NINE, SPECIAL = range(4)


@dataclass(frozen=True)
class Hand:
    """Hands compare as their `strength` does. The high pair comes first, and may be three doubles.

    A special or a seri has no values, and its pairs lie as they were given.
    """

    kind: Special | Literal["seri", "pairs"]
    pairs: Pairs
    strength: tuple[int, int, int]
    high: int | None = None
    low: int | None = None

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return self.pairs[0] + self.pairs[1]

    @property
    def takes_all(self) -> bool:
        """In high-low, a 9 or anything better keeps the pot whole."""
        return self.high in (9, None)


def best_hand(tiles: tuple[Tile, ...], rules: DealRules) -> Hand:
    check_tiles(tiles, "tiles")
    if len(tiles) != 4:
        raise Refusal("not_four_tiles", "tiles", count=len(tiles))
    best = max(_layings(tiles), key=lambda pairs: _values(pairs, rules.hui))
    return as_laid(best, rules)


def pairings(tiles: tuple[Tile, ...], rules: DealRules) -> list[Hand]:
    """The three ways to lay four tiles, from the best."""
    hands = (as_laid(pairs, rules) for pairs in _layings(tiles))
    return sorted(hands, key=lambda hand: hand.strength, reverse=True)


def worth_laying(tiles: tuple[Tile, ...], rules: DealRules) -> list[Hand]:
    """The best pairing; and in high-low, each that gives up some of the high pair for the low."""
    best, *others = pairings(tiles, rules)
    worth = [best]
    for hand in others if rules.high_low and not best.takes_all else ():
        if (hand.low or 0) > (worth[-1].low or 0):
            worth.append(hand)
    return worth


def as_laid(pairs: Pairs, rules: DealRules) -> Hand:
    """The worth of two declared pairs. Specials, seri and three doubles count however they lie."""
    tiles = pairs[0] + pairs[1]
    if special := _special(pairs, rules):
        return special
    options = [_paired(pairs, rules)]
    if rules.three_doubles:
        for alone in tiles:
            three = tuple(tile for tile in tiles if tile != alone)
            if DOUBLES.issuperset(three):
                options.append(_paired((three, (alone,)), rules))
    if rules.seri:
        run = sorted(PIPS[tile] for tile in tiles)
        if run == list(range(run[0], run[0] + 4)):
            options.append(Hand("seri", pairs, (SERI, run[-1], 0)))
    return max(options, key=lambda hand: hand.strength)


@cache
def counted(pair: Pair, hui: bool) -> tuple[int, ...]:
    """What each tile of a pair counts as: its pips, or a hui's better value."""
    choices = ((PIPS[tile], HUI[tile]) if hui and tile in HUI else (PIPS[tile],) for tile in pair)
    return max(product(*choices), key=lambda values: sum(values) % 10)


@cache
def _value(pair: Pair, hui: bool) -> int:
    return 9 if len(pair) == 3 else sum(counted(pair, hui)) % 10


def _values(pairs: Pairs, hui: bool) -> tuple[int, int]:
    first, second = _value(pairs[0], hui), _value(pairs[1], hui)
    return (first, second) if first >= second else (second, first)


def _layings(tiles: tuple[Tile, ...]) -> Iterator[Pairs]:
    a, b, c, d = tiles
    yield from (((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c)))


def _paired(pairs: Pairs, rules: DealRules) -> Hand:
    high, low = _values(pairs, rules.hui)
    ordered = pairs if _value(pairs[0], rules.hui) == high else (pairs[1], pairs[0])
    return Hand("pairs", ordered, (NINE_NINE if low == 9 else PAIRS, high, low), high, low)


def _special(pairs: Pairs, rules: DealRules) -> Hand | None:
    tiles = pairs[0] + pairs[1]
    total = pips(tiles)
    holds = {
        "dewa": total == 24 and all(PIPS[tile] == 6 for tile in tiles),
        "balak": DOUBLES.issuperset(tiles),
        "besar": total >= rules.besar_from,
        "kecil": total <= rules.kecil_to,
    }
    for place, kind in enumerate(rules.specials):
        if holds[kind]:
            return Hand(
                kind, pairs, (SPECIAL, -place, {"besar": total, "kecil": -total}.get(kind, 0))
            )
    return None
