"""What a league keeps beside its tables. These dataclasses, as JSON, are the stored format."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any, Self

from referee.games.money import CENT
from referee.games.refusal import Refusal, check_range
from referee.tables.events import now

MOST_SERIES = 10_000
MOST_PRIZES = 100
MOST_MONEY = 1_000_000
LONGEST_EVENING = timedelta(hours=18)


@dataclass(frozen=True)
class LeagueRules:
    """A player needs `at_least` so many series to be ranked, and only the `best` so many count.

    `prizes` are per cent of an evening's entry fees, by place.
    """

    at_least: int | None = None
    best: int | None = None
    entry_fee: Decimal | None = None
    prizes: tuple[int, ...] = (50, 30, 20)


@dataclass(frozen=True)
class Series:
    """One seating of the room, with its tables' ids. `request_id` makes a repeat harmless."""

    tables: tuple[int, ...]
    players: tuple[str, ...]
    request_id: str | None = None


@dataclass(frozen=True)
class Fee:
    name: str
    amount: Decimal


@dataclass(frozen=True)
class Account:
    """One player's money at an evening, or the sum of everyone's."""

    entry_fee: Decimal = Decimal(0)
    kitty: Decimal = Decimal(0)
    by_hand: Decimal = Decimal(0)
    prize: Decimal = Decimal(0)

    @property
    def owes(self) -> Decimal:
        return self.entry_fee + self.kitty + self.by_hand

    def __add__(self, other: "Account") -> "Account":
        return Account(**{name: own + vars(other)[name] for name, own in vars(self).items()})


@dataclass(frozen=True)
class Evening:
    """It keeps the rules that it was `closed_with`. Reopened or left open, it has `kept_rules`.

    `settled` is the money as it was first closed, or as the organiser has settled it since.
    """

    started: datetime
    series: tuple[Series, ...] = ()
    fees: tuple[Fee, ...] = ()
    closed_with: LeagueRules | None = None
    kept_rules: LeagueRules | None = None
    settled: dict[str, Account] | None = None

    @property
    def tables(self) -> list[int]:
        return [table for series in self.series for table in series.tables]


@dataclass(frozen=True)
class PastResults:
    """Series that were kept elsewhere: for each name, a figure for each series played."""

    id: int
    title: str
    figures: dict[str, tuple[int, ...]]

    @property
    def label(self) -> str:
        return self.title or ", ".join(self.figures)


@dataclass(frozen=True)
class Club:
    """`table_rules` are the game's, as JSON, for a table of the size that the game likes best.

    `merged` has the right name under each misspelt one. `unseated` are the players of a seating
    that was taken back, until the next one.
    """

    rules: LeagueRules = LeagueRules()
    table_rules: dict[str, Any] | None = None
    evenings: tuple[Evening, ...] = ()
    results: tuple[PastResults, ...] = ()
    merged: dict[str, str] = field(default_factory=dict)
    unseated: tuple[str, ...] = ()

    @property
    def tonight(self) -> Evening | None:
        """The evening that is open. Only the last one can be."""
        return next((evening for evening in self.evenings[-1:] if not evening.closed_with), None)

    @property
    def is_left_open(self) -> bool:
        """Whether the evening that is open is long over."""
        return self.tonight is not None and now() - self.tonight.started > LONGEST_EVENING

    @property
    def series_count(self) -> int:
        return sum(len(evening.series) for evening in self.evenings)

    def rules_of(self, evening: Evening) -> LeagueRules:
        return evening.closed_with or evening.kept_rules or self.rules

    def with_last(self, **changes: Any) -> Self:
        """With changes to its last evening."""
        if not self.evenings:
            raise Refusal("no_evening")
        return replace(self, evenings=(*self.evenings[:-1], replace(self.evenings[-1], **changes)))

    def closed(self) -> Self:
        if not self.tonight:
            return self
        return replace(self, unseated=()).with_last(closed_with=self.rules_of(self.tonight))


def check_rules(rules: LeagueRules) -> None:
    check_range(rules.at_least, 1, MOST_SERIES, "at_least")
    check_range(rules.best, 1, MOST_SERIES, "best")
    if rules.entry_fee is not None:
        check_money(rules.entry_fee, "entry_fee")
    if len(rules.prizes) > MOST_PRIZES or not all(1 <= share <= 100 for share in rules.prizes):
        raise Refusal("bad_prize", "prizes")
    if sum(rules.prizes) != 100:
        raise Refusal("prizes_not_100", "prizes", total=sum(rules.prizes))


def check_money(amount: Decimal, field: str) -> None:
    if not 0 <= amount <= MOST_MONEY or amount != amount.quantize(CENT):
        raise Refusal("bad_fee", field, most=MOST_MONEY)
