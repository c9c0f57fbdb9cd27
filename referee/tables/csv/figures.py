"""What a sheet's figures mean, judging by the figures alone."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from statistics import fmean
from typing import Literal, TypeAlias

Meaning: TypeAlias = Literal["scores", "totals", "summed"]
"""The figures are each deal's scores, or running totals, or scores with a last row of sums."""
Figures: TypeAlias = Sequence[Sequence[int | None]]


def scores(figures: Figures, meaning: Meaning) -> Iterator[list[int]]:
    """Among running totals, an empty cell means no change."""
    standing: dict[int, int] = {}
    for row in figures[:-1] if meaning == "summed" else figures:
        yield [0 if n is None else n - standing.get(seat, 0) for seat, n in enumerate(row)]
        if meaning == "totals":
            standing |= {seat: n for seat, n in enumerate(row) if n is not None}


def totals(figures: Figures, meaning: Meaning) -> list[int]:
    return list(map(sum, zip(*scores(figures, meaning), strict=True)))


def ends_with_sums(figures: Figures) -> bool:
    last = [n or 0 for n in figures[-1]] if len(figures) > 2 else []
    return len(last) > 1 and any(last) and totals(figures, "summed") == last


def sums_up_earlier(figures: Figures) -> bool:
    """Whether for most players the last figure is the sum or the average of their first ones.

    The others' may be added up wrong, and a series may have been put in since.
    """

    def fits(own: Sequence[int | None]) -> bool:
        earlier = [n for n in own[:-1] if n is not None]
        last, sums = own[-1] or 0, list(accumulate(earlier))[1:]
        is_average = len(set(earlier)) > 1 and abs(last - fmean(earlier)) < 1
        return bool(last) and (last in sums or is_average)

    players = list(zip(*figures, strict=True))
    return 2 * sum(map(fits, players)) > len(players) > 1


def repeats_best(figures: Figures) -> bool:
    """Whether the last player has the others' best figure in every series."""
    best = (row[-1] == max(n or 0 for n in row[:-1]) for row in figures if len(set(row)) > 1)
    return sum(best) == len(figures) > 1


def are_places(row: Sequence[int | None], ends: Sequence[int]) -> bool:
    return (
        len(set(row)) > 1
        and len(row) == len(ends)
        and all(n == 1 + sum(end > own for end in ends) for n, own in zip(row, ends, strict=True))
    )


def ends_with_places(figures: Figures) -> bool:
    """Small figures, such as games lost, would often fit by chance."""
    ends = totals(figures[:-1], "scores"), totals(figures[:-1], "totals")
    return any(len(e) > 2 and max(map(abs, e)) > 17 and are_places(figures[-1], e) for e in ends)


def is_value_of_deals(figures: Figures, seat: int) -> bool:
    """Whether this column has a figure whenever one of the others scores, or else their sum."""
    rows = [(row[seat], [n for i, n in enumerate(row) if n and i != seat]) for row in figures]
    fits = (own and (len(others) == 1 or own == sum(others)) for own, others in rows if others)
    return any(sum(n or 0 for n in row) for row in figures[2:]) and all(fits) and bool(rows[0][1])
