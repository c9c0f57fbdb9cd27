"""A round is a deal by each player. One starts afresh when their number changes."""

from collections.abc import Iterable
from dataclasses import dataclass

from referee.tables.events import AnyDeal, AnyGame


@dataclass(frozen=True)
class Rounds:
    """`ends` has each round's number under its last deal's. The one in play is `short` of deals.

    Only a deal after which the dealer moves on is one of the `turns`.
    """

    ends: dict[int, int]
    turns: int
    short: int


def count_rounds(game: AnyGame, deals: Iterable[AnyDeal]) -> Rounds:
    turns = [deal for deal in deals if game.next_dealer(deal) != deal.dealer]
    last_deals: list[int] = []
    size = short = 0
    for deal in turns:
        if short and len(deal.players) != size:
            last_deals.append(deal.number - 1)
            short = 0
        if not short:
            size = short = len(deal.players)
        short -= 1
        if not short:
            last_deals.append(deal.number)
    return Rounds({deal: n for n, deal in enumerate(last_deals, start=1)}, len(turns), short)
