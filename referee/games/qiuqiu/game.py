"""QiuQiu at a table: the deal passes those who sit out, and stacks follow from the hands."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

from referee.games.base import Deal, Game, Judged, as_ruled, to_the_left
from referee.games.qiuqiu.draft import Draft
from referee.games.qiuqiu.rules import Rules, check_rules
from referee.games.qiuqiu.showdown import Entry, Ruling, judge

QiuQiuDeal: TypeAlias = Deal[Rules, Entry, Ruling]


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
    best_table=6,
    draft=Draft,
    is_between_hands=lambda entry: bool(entry.buy_ins),
)
