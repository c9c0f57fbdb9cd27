"""Skat at a table: a deal in progress, who deals next, how players rank, and when a list ends."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Literal

from referee.games.base import Completion, Game, Judged, Record, to_the_left
from referee.games.cards import Card
from referee.games.skat.auction import Call
from referee.games.skat.deals import Entry, Ruling, judge
from referee.games.skat.incidents import Incident
from referee.games.skat.lists import SkatDeal, accounts, tally
from referee.games.skat.played import Announcement, GameName, Outcome, Spitze
from referee.games.skat.rules import Rules, check_rules


@dataclass(frozen=True)
class Draft:
    """It goes on at its `stage`, or else with the entry of the result.

    The other fields mean what they do in `Entry` and `Played`, but any may still be missing.
    """

    calls: tuple[Call, ...] = ()
    plays: tuple[Card, ...] = ()
    stage: Literal["auction", "tricks", "ramsch"] | None = None
    declarer: int | None = None
    game: GameName | None = None
    bid: int | None = None
    hand: bool = False
    ouvert: bool = False
    announced: Announcement | None = None
    kontra: bool = False
    re: bool = False
    spitze: Spitze | None = None
    matadors: int | None = None
    trumps: tuple[Card, ...] = ()
    skat: tuple[Card, ...] = ()
    outcome: Outcome | None = None
    points: int | None = None
    tricks: int | None = None
    not_schwarz: bool = False
    incident: Incident | None = None
    granted: bool | None = None
    bock: int | None = None
    starts_bock: bool = False
    instead_of_ramsch: bool = False

    @property
    def moves(self) -> tuple[Call | Card, ...]:
        return (*self.calls, *self.plays)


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


def balances(booked: Any, players: Iterable[int], rules: Rules) -> dict[int, Decimal]:
    book = accounts(players, booked, rules) if rules.stake else []
    return {each.player: each.money or Decimal(0) for each in book}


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
    balances=balances,
    usual_at_a_club=Rules(scoring="seeger", series=48),
    rules_at_table=rules_at_table,
    draft=Draft,
)
