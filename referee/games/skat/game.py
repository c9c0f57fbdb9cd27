"""Skat as a table knows it: who deals next, how players rank, and when a list is complete."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from referee.games.base import Completion, Game, Judged, to_the_left
from referee.games.skat.deals import Entry, Ruling, judge
from referee.games.skat.drafts import Draft
from referee.games.skat.lists import SkatDeal, tally
from referee.games.skat.rules import Rules, check_rules


def next_dealer(deal: SkatDeal) -> int:
    again = isinstance(deal.result, Judged) and deal.result.ruling.redeal
    return deal.dealer if again else to_the_left(deal)


def tie_breaks(
    deals: Sequence[SkatDeal], players: Iterable[int], rules: Rules
) -> dict[int, tuple[int, ...]]:
    """On a Seeger-Fabian list, equal totals rank by more games won, then fewer lost."""
    if rules.scoring != "seeger":
        return {}
    games = Counter(
        (deal.players[result.entry.declarer or 0], result.ruling.game.won)
        for deal in deals
        if isinstance(result := deal.result, Judged) and result.ruling.game
    )
    return {player: (games[player, True], -games[player, False]) for player in players}


def completion(totals: Mapping[int, int], turns: int, rules: Rules) -> Completion | None:
    losers = tuple(player for player, total in totals.items() if total <= -rules.bierlachs_limit)
    if rules.scoring == "bierlachs" and losers:
        return Completion(losers)
    return Completion() if rules.series and turns >= rules.series else None


GAME = Game(
    "skat",
    range(3, 6),
    Rules,
    Entry,
    Ruling,
    judge,
    tally,
    check_rules,
    next_dealer,
    tie_breaks,
    completion,
    draft=Draft,
)
