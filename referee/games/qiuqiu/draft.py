"""A hand in progress."""

from dataclasses import dataclass

from referee.games.qiuqiu.betting import Move
from referee.games.qiuqiu.hands import Tile


@dataclass(frozen=True)
class ShownTile:
    player: int
    tile: Tile


@dataclass(frozen=True)
class DraftPlayer:
    """`chips` is the stack that the betting rests on. `put_in` is None for the same as `each`,
    or for the ante after a fold.

    With `own_pairs` the tiles are paired in the order shown, unless they were `laid` otherwise.
    """

    out: bool = False
    folded: bool = False
    put_in: int | None = None
    chips: int | None = None
    own_pairs: bool = False
    laid: tuple[Tile, ...] = ()


@dataclass(frozen=True)
class Draft:
    """`players` are by seat. `bets` is None unless the betting is followed, and `tiles` is None
    until one has been shown. `showing` is the seat whose tiles come next, if one was chosen.
    """

    players: tuple[DraftPlayer, ...]
    each: int | None = None
    bets: tuple[Move, ...] | None = None
    tiles: tuple[ShownTile, ...] | None = None
    showing: int | None = None

    @property
    def moves(self) -> tuple[Move | ShownTile, ...]:
        return (*(self.bets or ()), *(self.tiles or ()))
