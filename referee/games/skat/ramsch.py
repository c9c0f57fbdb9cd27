"""Ramsch: each plays alone, and the most card points lose. Players are positions."""

from dataclasses import dataclass
from math import ceil
from typing import Literal

from referee.games.refusal import Refusal, check_range
from referee.games.skat.played import possible_piles
from referee.games.skat.rules import DealRules

MOST_IN_SKAT = 22


@dataclass(frozen=True)
class Ramsch:
    """Everyone's `points` and `tricks`; or just the `losers`, their `points`, and `jungfrau`."""

    game: Literal["ramsch"]
    points: int | tuple[int, ...]
    tricks: tuple[int, ...] | None = None
    last_trick: int | None = None
    losers: tuple[int, ...] = ()
    jungfrau: bool = False
    pushes: int = 0


@dataclass(frozen=True)
class RamschScore:
    """`points` are the losers' card points, of which `skat` came from the skat."""

    scores: tuple[int, ...]
    points: int = 0
    skat: int = 0
    jungfrau: bool = False

    @property
    def durchmarsch(self) -> bool:
        return max(self.scores) > 0


def durchmarsch(position: int, pushes: int) -> Ramsch:
    """The Ramsch in which that player took everything."""
    points = tuple(120 if each == position else 0 for each in range(3))
    tricks = tuple(10 if each == position else 0 for each in range(3))
    return Ramsch("ramsch", points, tricks, pushes=pushes)


def score_ramsch(ramsch: Ramsch, rules: DealRules) -> RamschScore:
    """The scores before any Bock or cap."""
    check_range(ramsch.pushes, 0, 3, "pushes")
    check_range(ramsch.last_trick, 0, 2, "last_trick")
    if isinstance(ramsch.points, int):
        _check_short(ramsch, ramsch.points, rules)
        return _loss(ramsch, ramsch.losers, ramsch.points, 0, ramsch.jungfrau)
    points, tricks = list(ramsch.points), _checked_tricks(ramsch, ramsch.points)
    if rules.durchmarsch and 10 in tricks:
        won = 120 * 2**ramsch.pushes
        return RamschScore(tuple(won if taken == 10 else 0 for taken in tricks))
    skat = 120 - sum(points)
    if rules.ramsch_skat == "last_trick":
        if ramsch.last_trick is None or not tricks[ramsch.last_trick]:
            raise Refusal("no_last_trick", "last_trick")
        points[ramsch.last_trick] += skat
    losers = tuple(position for position in range(3) if points[position] == max(points))
    lost = max(points) + (skat if rules.ramsch_skat == "loser" else 0)
    from_skat = lost - min(ramsch.points[position] for position in losers)
    return _loss(ramsch, losers, lost, from_skat, rules.jungfrau and 0 in tricks)


def _loss(
    ramsch: Ramsch, losers: tuple[int, ...], points: int, skat: int, jungfrau: bool
) -> RamschScore:
    loss = -points * 2 ** (ramsch.pushes + jungfrau)
    scores = tuple(loss if position in losers else 0 for position in range(3))
    return RamschScore(scores, points, skat, jungfrau)


def _checked_tricks(ramsch: Ramsch, points: tuple[int, ...]) -> tuple[int, ...]:
    tricks = ramsch.tricks or ()
    if ramsch.losers or ramsch.jungfrau:
        raise Refusal("ramsch_twice", "losers" if ramsch.losers else "jungfrau")
    if len(points) != 3 or min(points) < 0 or (2, 120 - sum(points)) not in possible_piles():
        raise Refusal("ramsch_points", "points", total=sum(points))
    if len(tricks) != 3 or min(tricks) < 0 or sum(tricks) != 10:
        raise Refusal("ramsch_tricks", "tricks")
    for own, taken in zip(points, tricks, strict=True):
        if (3 * taken, own) not in possible_piles():
            raise Refusal("points_against_tricks", "points", points=own, tricks=taken)
    return tricks


def least_points(losers: int, jungfrau: bool, rules: DealRules) -> int:
    """The fewest card points that so many losers can have, with the others one point behind."""
    sharing = 2 if jungfrau else 3
    in_tricks = 120 - MOST_IN_SKAT if rules.ramsch_skat == "aside" else 120
    return ceil((in_tricks + sharing - losers) / sharing)


def _check_short(ramsch: Ramsch, points: int, rules: DealRules) -> None:
    if ramsch.tricks is not None or ramsch.last_trick is not None:
        raise Refusal("ramsch_twice", "last_trick" if ramsch.tricks is None else "tricks")
    losers = len(ramsch.losers)
    if not losers or len(set(ramsch.losers) & {0, 1, 2}) != losers:
        raise Refusal("no_ramsch_loser", "losers")
    if ramsch.jungfrau and not rules.jungfrau:
        raise Refusal("not_played_here", "jungfrau", rule="Jungfrau")
    sharing = 2 if ramsch.jungfrau else 3
    skats = (0, MOST_IN_SKAT) if rules.ramsch_skat == "loser" else (0,)
    most = max((120 - skat) // losers + skat for skat in skats)
    # A stored Ramsch may have named only one of the players who tied.
    least = least_points(sharing, ramsch.jungfrau, rules)
    if losers > sharing or not least <= points <= most or points == 119:
        raise Refusal("ramsch_loser_points", "points", points=points)
