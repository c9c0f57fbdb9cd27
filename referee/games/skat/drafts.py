"""A deal that is being followed, and what has been said about it so far."""

from dataclasses import dataclass
from typing import Literal

from referee.games.cards import Card
from referee.games.skat.auction import Call
from referee.games.skat.incidents import Incident
from referee.games.skat.played import GameName, Outcome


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
    announced: Literal["schneider", "schwarz"] | None = None
    kontra: bool = False
    re: bool = False
    spitze: Literal["made", "failed"] | None = None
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
