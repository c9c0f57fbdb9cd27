"""The exact chances against one opponent, by counting.

A set of hands is an integer with a bit for each of the 20,475, so counting is a few ANDs.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cache, lru_cache, reduce
from itertools import combinations
from operator import or_
from typing import TypeAlias

from referee.games.qiuqiu.hands import PIPS, Hand, Tile, best_hand, check_tiles
from referee.games.qiuqiu.pots import contest, tie_breaker
from referee.games.qiuqiu.rules import DealRules
from referee.games.refusal import Refusal

Alike: TypeAlias = tuple[Hand, int]
"""One hand, and the set of all that fare as it does."""


@dataclass(frozen=True)
class Odds:
    """To win is to take the whole pot, and to tie is to take a part."""

    win: Fraction
    tie: Fraction
    lose: Fraction


def odds(tiles: tuple[Tile, ...], seen: tuple[Tile, ...], rules: DealRules) -> Odds:
    check_tiles(tiles, "tiles")
    check_tiles(seen, "seen", tiles)
    if len(tiles) not in (3, 4):
        raise Refusal("odds_need_three", "tiles", count=len(tiles))
    unseen = [tile for tile in PIPS if tile not in tiles + seen]
    if len(tiles) + len(unseen) < 8:
        raise Refusal("too_many_seen", "seen")
    ranking = DealRules(**{field.name: vars(rules)[field.name] for field in fields(DealRules)})
    counts: Counter[frozenset[int]] = Counter()
    for own in [tiles] if len(tiles) == 4 else [(*tiles, fourth) for fourth in unseen]:
        hand = best_hand(own, ranking)
        possible = ~reduce(or_, (_holding()[tile] for tile in own + seen))
        for strength, (whole, by_tie_breaker) in _classes(ranking).items():
            for other, hands in by_tie_breaker if strength == hand.strength else [whole]:
                takers = frozenset(contest({0: hand, 1: other}, ranking).takers)
                counts[takers] += (hands & possible).bit_count()
    return Odds(*(Fraction(counts[frozenset(s)], counts.total()) for s in ({0}, {0, 1}, {1})))


@cache
def _holding() -> dict[Tile, int]:
    """The hands that hold each tile."""
    holding = dict.fromkeys(PIPS, 0)
    for index, tiles in enumerate(combinations(PIPS, 4)):
        for tile in tiles:
            holding[tile] |= 1 << index
    return holding


@lru_cache(maxsize=8)  # Each takes 2 MB at most.
def _classes(rules: DealRules) -> dict[tuple[int, ...], tuple[Alike, list[Alike]]]:
    """The hands of each strength: all together, and apart by the tile that breaks their ties."""
    found: dict[tuple[int, ...], dict[Tile | None, Alike]] = defaultdict(dict)
    for index, tiles in enumerate(combinations(PIPS, 4)):
        hand = best_hand(tiles, rules)
        equals, tile = found[hand.strength], tie_breaker(hand, rules)
        equals[tile] = hand, equals.get(tile, (hand, 0))[1] | 1 << index
    apart = {strength: list(equals.values()) for strength, equals in found.items()}
    return {
        strength: ((alike[0][0], sum(hands for _, hands in alike)), alike)
        for strength, alike in apart.items()
    }
