"""The value of a game, and whether the declarer won it."""

from dataclasses import dataclass, fields
from math import ceil
from typing import Literal

from referee.games.refusal import Refusal
from referee.games.skat.played import (
    Outcome,
    Played,
    check_bid,
    check_twelve,
    matadors_of,
    outcome_of,
)
from referee.games.skat.values import BASE_VALUES, NULL_VALUES

Level = Literal[
    "game", "hand", "schneider", "schneider_announced", "schwarz", "schwarz_announced", "ouvert"
]
Failure = Literal["points", "schneider", "schwarz", "trick"]


@dataclass(frozen=True)
class Score:
    """`value` is after any overbid and before doubling. `failure` is what lost it in play."""

    score: int = 0
    value: int = 0
    base: int = 0
    matadors: int | None = None
    levels: tuple[Level, ...] = ()
    overbid: bool = False
    failure: Failure | None = None

    @property
    def won(self) -> bool:
        return self.score > 0

    @property
    def counted(self) -> int:
        """The value of a suit game or Grand as it was played, before any overbid."""
        return self.base * (abs(self.matadors or 0) + len(self.levels))


def score(played: Played) -> Score:
    """Score one game. A win scores its value, and a loss minus twice that."""
    if played.game == "passed":
        return _score_passed(played)
    check_bid(played.bid)
    check_twelve(played.cards)
    return _score_null(played) if played.game == "null" else _score_trump_game(played)


def _score_passed(played: Played) -> Score:
    for field in fields(Played)[1:]:
        if getattr(played, field.name) is not field.default:
            raise Refusal("passed_has_no_game", field.name)
    return Score()


def _score_null(played: Played) -> Score:
    if played.announced:
        raise Refusal("null_announcement", "announced")
    if played.matadors is not None:
        raise Refusal("null_matadors", "matadors")
    if played.points is not None or played.tricks is not None:
        raise Refusal("null_points", "tricks" if played.points is None else "points")
    if played.outcome not in ("won", "lost"):
        raise Refusal("null_outcome", "outcome")
    value = NULL_VALUES[played.hand, played.ouvert]
    if played.bid and played.bid > value:
        raise Refusal("null_overbid", "bid", bid=played.bid, value=value)
    if played.outcome == "won":
        return Score(value, value)
    return Score(-2 * value, value, failure="trick")


def _score_trump_game(played: Played) -> Score:
    if played.announced and not (played.hand or played.ouvert):
        raise Refusal("announcement_needs_hand", "announced")
    matadors = matadors_of(played)
    outcome = outcome_of(played)
    levels = _levels(played, outcome)
    failure = _failure(levels, outcome)
    base = BASE_VALUES[played.game]
    counted = base * (abs(matadors) + len(levels))
    value = max(counted, ceil((played.bid or 0) / base) * base)
    overbid = value > counted
    points = -2 * value if failure or overbid else value
    return Score(points, value, base, matadors, levels, overbid, failure)


def _levels(played: Played, outcome: Outcome) -> tuple[Level, ...]:
    schwarz_announced = played.ouvert or played.announced == "schwarz"
    schneider_announced = schwarz_announced or played.announced == "schneider"
    applies: dict[Level, bool] = {
        "game": True,
        "hand": played.hand or played.ouvert,
        "schneider": schneider_announced or outcome not in ("won", "lost"),
        "schneider_announced": schneider_announced,
        "schwarz": schwarz_announced or outcome in ("schwarz", "lost_schwarz"),
        "schwarz_announced": schwarz_announced,
        "ouvert": played.ouvert,
    }
    return tuple(level for level in applies if applies[level])


def _failure(levels: tuple[Level, ...], outcome: Outcome) -> Failure | None:
    if "schwarz_announced" in levels and outcome != "schwarz":
        return "schwarz"
    if "schneider_announced" in levels and outcome not in ("schneider", "schwarz"):
        return "schneider"
    return "points" if outcome.startswith("lost") else None
