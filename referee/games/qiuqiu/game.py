"""QiuQiu at a table: a hand in progress, who deals next, and the stacks that hands leave."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from referee.games.base import Deal, Game, Judged, as_ruled, to_the_left
from referee.games.qiuqiu.betting import Move
from referee.games.qiuqiu.hands import Tile
from referee.games.qiuqiu.rules import Rules, check_rules
from referee.games.qiuqiu.showdown import Entry, Ruling, judge

QiuQiuDeal: TypeAlias = Deal[Rules, Entry, Ruling]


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


def next_dealer(deal: QiuQiuDeal) -> int:
    if not isinstance(deal.result, Judged):
        return to_the_left(deal)
    dealt_in = {player.seat for player in deal.result.entry.players}
    turns = [seat for seat in deal.seats.clockwise(deal.dealer) if seat in dealt_in]
    return turns[1] if turns else deal.dealer


def bought(deals: Iterable[QiuQiuDeal], players: Iterable[int], rules: Rules) -> Counter[int]:
    """Each player's buy-ins, and a first stack: the one in force when they first sat with one."""
    first: dict[int, int] = {}
    chips: Counter[int] = Counter()
    for deal in deals:
        if deal.rules.stack:
            first = dict.fromkeys(deal.players, deal.rules.stack) | first
        for seat, amount in deal.result.entry.buy_ins if isinstance(deal.result, Judged) else ():
            chips[deal.players[seat]] += amount
    chips.update({player: first.get(player, rules.stack or 0) for player in players})
    return chips


def won_with_stacks(deals: Iterable[QiuQiuDeal]) -> Counter[int]:
    """What each player's stack has gained. Hands that were played without stacks change none."""
    chips: Counter[int] = Counter()
    for deal in deals:
        if deal.rules.stack:
            chips.update(dict(zip(deal.players, deal.result.scores, strict=True)))
    return chips


def balances(booked: Any, players: Iterable[int], rules: Rules) -> Counter[int]:
    chips: Counter[int] = Counter()
    for deal, result in booked:
        chips.update(dict(zip(deal.players, result.scores, strict=True)))
    return chips


GAME = Game(
    "qiuqiu",
    range(2, 7),
    Rules,
    Entry,
    Ruling,
    judge,
    as_ruled,
    check_rules,
    next_dealer,
    balances=balances,
    best_table=6,
    draft=Draft,
    is_between_hands=lambda entry: bool(entry.buy_ins),
)
