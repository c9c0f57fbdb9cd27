"""What a sheet's figures mean, judging by the figures alone."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

from referee.tables.errors import Unclear

Reading: TypeAlias = Literal["scores", "totals", "summed"]
"""The figures are each deal's scores, or running totals, or scores with a last row of sums."""

Figures: TypeAlias = list[list[int | None]]

SMALL = 17
"""Figures up to this, such as games lost, would often fit a pattern by chance."""


def scores(figures: Figures, reading: Reading) -> Iterator[list[int]]:
    """Among running totals, an empty cell means no change."""
    standing: dict[int, int] = {}
    for row in figures[:-1] if reading == "summed" else figures:
        yield [0 if n is None else n - standing.get(seat, 0) for seat, n in enumerate(row)]
        if reading == "totals":
            standing |= {seat: n for seat, n in enumerate(row) if n is not None}


def totals(figures: Figures, reading: Reading) -> list[int]:
    return list(map(sum, zip(*scores(figures, reading), strict=True)))


def evident_reading(figures: Figures, names: Sequence[str]) -> Reading:
    """Scores, if it makes no difference or if figures keep falling back to a written 0."""
    if ends_with_sums(figures):
        raise Unclear("last_row_sums", "figures", choices=("summed", "scores", "totals"))
    as_scores, as_totals = totals(figures, "scores"), totals(figures, "totals")
    columns = zip(*figures, strict=True)
    falls = sum(bool(a) and b == 0 for column in columns for a, b in pairwise(column))
    if as_scores == as_totals or falls >= max(2, len(figures) / 2):
        return "scores"
    name, added, last = next(
        each for each in zip(names, as_scores, as_totals, strict=True) if each[1] != each[2]
    )
    facts = {"name": name, "added": added, "last": last}
    raise Unclear("scores_or_totals", "figures", choices=("scores", "totals"), **facts)


def ends_with_sums(figures: Figures) -> bool:
    last_row = [n or 0 for n in figures[-1]] if len(figures) > 2 else []
    return len(last_row) > 1 and any(last_row) and totals(figures, "summed") == last_row


def ends_with_places(figures: Figures) -> bool:
    if len(figures) < 3 or len(figures[-1]) < 3 or 1 not in figures[-1]:
        return False
    return any(
        max(map(abs, ends)) > SMALL
        and figures[-1] == [1 + sum(n > own for n in ends) for own in ends]
        for ends in (totals(figures[:-1], "scores"), totals(figures[:-1], "totals"))
    )


def is_value_of_deals(figures: Figures, seat: int) -> bool:
    """Whether this column has a figure whenever one of the others scores, or else their sum."""
    rows = [(row[seat] or 0, [*row[:seat], 0, *row[seat + 1 :]]) for row in figures if any(row)]
    scorers = {i for _, others in rows for i, n in enumerate(others) if n}
    if len(rows) < 3 or len(scorers) < 2 or max(abs(own) for own, _ in rows) <= SMALL:
        return False
    scored = [(own, list(filter(None, others))) for own, others in rows]
    if all(own + sum(others) == 0 for own, others in scored):  # It is a winner's chips.
        return False
    if any(own < 0 < sum(others) for own, others in scored):  # Or a loser's.
        return False
    return all(own and (len(others) == 1 or own == sum(others)) for own, others in scored)
