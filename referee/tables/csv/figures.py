"""What a sheet's figures mean, judging by the figures alone."""

from collections.abc import Iterator, Sequence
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
