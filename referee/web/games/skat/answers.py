"""What Skat's JSON routes answer, as the OpenAPI file describes it."""

from dataclasses import dataclass
from typing import Literal

from referee.games.skat.lists import Special
from referee.web.answers import Explained, Table

Position = Literal["forehand", "middlehand", "rearhand"]


@dataclass(frozen=True)
class GameScore(Explained):
    """`value` is after any overbid and before doubling."""

    won: bool
    matadors: int | None
    value: int
    overbid: bool
    score: int


@dataclass(frozen=True)
class RamschScores(Explained):
    scores: list[int]


@dataclass(frozen=True)
class AuctionState(Explained):
    done: bool
    to_speak: Position | None
    declarer: Position | None
    bid: int | None


@dataclass(frozen=True)
class Revoke:
    seat: Position
    trick: int


@dataclass(frozen=True)
class PlayState(Explained):
    to_play: Position | None
    trick_winners: list[Position]
    points: int
    tricks: int
    matadors: int | None
    revoke: Revoke | None
    ruling: GameScore | None


@dataclass(frozen=True)
class Due:
    kind: Special
    deals: int


@dataclass(frozen=True)
class SkatTable(Table):
    """Sums of money are decimal text. Each of `payments` has `from`, `to` and `amount`."""

    settlement: dict[str, int]
    won: dict[str, int]
    lost: dict[str, int]
    places: dict[str, int]
    money: dict[str, str] | None
    kitty: dict[str, str] | None
    payments: list[dict[str, str | int]]
    ahead: list[Due]
    finished: bool
