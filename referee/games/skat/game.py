"""Skat as a table knows it: who deals next, how players rank, and when a list is complete."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from referee.games.base import Completion, Game, Judged, Record, to_the_left
from referee.games.skat.deals import Entry, Ruling, judge
from referee.games.skat.drafts import Draft
from referee.games.skat.lists import SkatDeal, accounts, tally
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


def has_end(rules: Rules) -> bool:
    return bool(rules.series) or rules.scoring == "bierlachs"


def records(booked: Any, players: Iterable[int], rules: Rules) -> dict[int, Record]:
    book = accounts(players, booked, rules)
    return {each.player: Record(each.won, each.lost, each.kitty or Decimal(0)) for each in book}


def rules_at_table(rules: Rules, players: int) -> Rules:
    """A club gives the length of a series for a table of four."""
    return replace(rules, series=min(1000, max(1, round((rules.series or 48) * players / 4))))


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
    has_end=has_end,
    records=records,
    usual_at_a_club=Rules(scoring="seeger", series=48),
    rules_at_table=rules_at_table,
    draft=Draft,
)
