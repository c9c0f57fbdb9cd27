"""What a table needs to know of a game.

`Rules`, `Entry` and `Ruling` are frozen dataclasses that are stored as JSON, less their defaults.
So a released field keeps its name, meaning and default, and a new field has a default.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

MAX_AMOUNT = 10**12
MAX_MOVES = 2000


class Scored(Protocol):
    @property
    def scores(self) -> tuple[int, ...]:
        """What each seat gains or loses."""


class AnyDraft(Protocol):
    """A hand in progress. It is stored as an entry is, so the same holds for its fields."""

    @property
    def moves(self) -> tuple[object, ...]:
        """What has been entered so far, in order. Losing any of it can be undone."""


Rules = TypeVar("Rules")
Entry = TypeVar("Entry")
Ruling = TypeVar("Ruling", bound=Scored)


@dataclass(frozen=True)
class Seats:
    count: int
    dealer: int = 0

    def clockwise(self, first: int) -> tuple[int, ...]:
        """Every seat once, starting at `first`."""
        return tuple((first + step) % self.count for step in range(self.count))


@dataclass(frozen=True)
class Judged(Generic[Entry, Ruling]):
    """What was entered, and what the rules made of it."""

    entry: Entry
    ruling: Ruling

    @property
    def scores(self) -> tuple[int, ...]:
        return self.ruling.scores


@dataclass(frozen=True)
class Written:
    """Scores that the table agreed on itself."""

    scores: tuple[int, ...]
    note: str = ""


@dataclass(frozen=True)
class Deal(Generic[Rules, Entry, Ruling]):
    """One deal with all that it was judged under. `players` holds each seat's lasting id."""

    number: int
    players: tuple[int, ...]
    dealer: int
    rules: Rules
    result: Judged[Entry, Ruling] | Written

    @property
    def seats(self) -> Seats:
        return Seats(len(self.players), self.dealer)


@dataclass(frozen=True)
class Standing:
    """What a player is ranked by: first the `total`, then each of the `tie_breaks`."""

    total: float
    tie_breaks: tuple[int, ...] = ()


class Record(NamedTuple):
    """The games that a player has won and lost at a table, and what they owe its kitty."""

    won: int
    lost: int
    kitty: Decimal


@dataclass(frozen=True)
class Completion:
    """A list is complete: the `losers` have lost it, or else all of its deals are played."""

    losers: tuple[int, ...] = ()


def as_ruled(deals: Sequence[Deal[Any, Any, Any]]) -> Iterable[Scored]:
    """The tally of a game in which no deal affects another."""
    return (deal.result for deal in deals)


def to_the_left(deal: Deal[Any, Any, Any]) -> int:
    return (deal.dealer + 1) % len(deal.players)


@dataclass(frozen=True)
class Game(Generic[Rules, Entry, Ruling]):
    """`judge` rules on one deal or refuses it. `tally` books every deal and never refuses.

    `tie_breaks` gives each player's, from the deals that count, if the rules have any.
    `completion` is given the totals by player, and how often the deal has moved on.
    `records` is given each deal with its tally. So is `balances`, which gives the money or chips
    that each player is owed.
    A club seats `best_table` players where it can, and `rules_at_table` fits its rules to others.
    An entry that `is_between_hands`, such as a buy-in, ends no hand and is no rival of one.
    The seats that `sat_out` an entry keep their place at the table, but it is no game of theirs.
    """

    name: str
    players: range
    rules: type[Rules]
    entry: type[Entry]
    ruling: type[Ruling]
    judge: Callable[[Entry, Seats, Rules], Ruling]
    tally: Callable[[Sequence[Deal[Rules, Entry, Ruling]]], Iterable[Scored]] = as_ruled
    check_rules: Callable[[Rules], None] = lambda rules: None
    next_dealer: Callable[[Deal[Rules, Entry, Ruling]], int] = to_the_left
    tie_breaks: Callable[
        [Sequence[Deal[Rules, Entry, Ruling]], Iterable[int], Rules], Mapping[int, tuple[int, ...]]
    ] = lambda deals, players, rules: {}
    completion: Callable[[Mapping[int, int], int, Rules], Completion | None] = lambda *_: None
    has_end: Callable[[Rules], bool] = lambda rules: False
    records: Callable[[Any, Iterable[int], Rules], Mapping[int, Record]] = lambda *_: {}
    balances: Callable[[Any, Iterable[int], Rules], Mapping[int, int | Decimal]] = lambda *_: {}
    best_table: int = 4
    usual_at_a_club: Rules | None = None
    rules_at_table: Callable[[Rules, int], Rules] = lambda rules, players: rules
    draft: type[AnyDraft] | None = None
    is_between_hands: Callable[[Entry], bool] = lambda entry: False
    sat_out: Callable[[Entry], tuple[int, ...]] = lambda entry: ()
    fewest_wins: bool = False

    def shares_lost(self, totals: Mapping[str, int], games: Mapping[str, int]) -> dict[str, float]:
        """Losses per game, where losses are counted and people have played different numbers."""
        shares = {name: total / games[name] for name, total in totals.items() if games[name]}
        return shares if self.fewest_wins and len({games[name] for name in shares}) > 1 else {}

    def places(self, standings: Iterable[Standing]) -> list[int]:
        """The place of each, from 1. Equals share a place, and the next is skipped."""
        sign = -1 if self.fewest_wins else 1
        merits = [(sign * each.total, each.tie_breaks) for each in standings]
        ordered = sorted(merits)
        return [1 + len(ordered) - bisect_right(ordered, merit) for merit in merits]
