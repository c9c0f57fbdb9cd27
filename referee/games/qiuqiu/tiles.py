"""The 28 double-six tiles, written with the higher end first: 6-4."""

from collections.abc import Iterable
from typing import TypeAlias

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
