"""What a table needs to know of a game.

`Rules`, `Entry` and `Ruling` are frozen dataclasses that are stored as JSON, less their defaults.
So a released field keeps its name, meaning and default, and a new field has a default.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

MAX_AMOUNT = 10**12
MAX_MOVES = 2000


class Scored(Protocol):
    @property
    def scores(self) -> tuple[int, ...]:
        """What each seat gains or loses."""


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


def as_ruled(deals: Sequence[Deal[Any, Any, Any]]) -> Iterable[Scored]:
    """The tally of a game in which no deal affects another."""
    return (deal.result for deal in deals)


def to_the_left(deal: Deal[Any, Any, Any]) -> int:
    return (deal.dealer + 1) % len(deal.players)


@dataclass(frozen=True)
class Game(Generic[Rules, Entry, Ruling]):
    """`judge` rules on one deal or refuses it. `tally` books every deal and never refuses."""

    name: str
    players: range
    rules: type[Rules]
    entry: type[Entry]
    ruling: type[Ruling]
    judge: Callable[[Entry, Seats, Rules], Ruling]
    tally: Callable[[Sequence[Deal[Rules, Entry, Ruling]]], Iterable[Scored]] = as_ruled
    check_rules: Callable[[Rules], None] = lambda rules: None
    next_dealer: Callable[[Deal[Rules, Entry, Ruling]], int] = to_the_left
    fewest_wins: bool = False
