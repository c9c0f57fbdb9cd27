"""What QiuQiu's JSON routes answer, as the OpenAPI file describes it."""

from dataclasses import dataclass
from typing import Literal

from referee.games.qiuqiu.rules import Special
from referee.web.answers import Explained, Table


@dataclass(frozen=True)
class Pairing:
    high: int
    low: int
    pairs: list[list[str]]


@dataclass(frozen=True)
class RankedHand(Explained):
    """In high-low, `also` has the other pairings that are worth laying."""

    kind: Special | Literal["seri", "pairs"]
    high: int | None
    low: int | None
    pairs: list[list[str]] | None
    also: list[Pairing]


@dataclass(frozen=True)
class Chances(Explained):
    win: float
    tie: float
    lose: float


@dataclass(frozen=True)
class Pot:
    amount: int
    winners: list[str]


@dataclass(frozen=True)
class Showdown(Explained):
    payouts: dict[str, int]
    pots: list[Pot]


@dataclass(frozen=True)
class BettingState(Explained):
    round: int
    to_move: str | None
    to_call: int
    put_in: dict[str, int]
    folded: list[str]


@dataclass(frozen=True)
class QiuQiuTable(Table):
    """Each of `payments` has `from`, `to` and `amount`."""

    settlement: dict[str, int]
    stacks: dict[str, int] | None
    payments: list[dict[str, str | int]]
