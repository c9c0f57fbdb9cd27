"""Which of a sheet's columns are players."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from referee.tables.changes import MAX_NAMES
from referee.tables.csv.figures import is_value_of_deals
from referee.tables.csv.headings import hints_at_figures, is_name
from referee.tables.csv.layout import TOP, Layout
from referee.tables.csv.parse import figure_or_none

YEARS = range(2000, 2050)


class Guess(NamedTuple):
    """Columns. One that is `doubted` may be among the players or not."""

    players: list[int]
    doubted: list[int]


def guess_players(layout: Layout, league: bool) -> Guess:
    cells, top = layout.header.cells, layout.beside_names[:TOP]
    figures = {i: [figure_or_none(row[i]) for row in top] for i in cells}
    named = [i for i, cell in cells.items() if is_name(cell)]
    filled = {i: found for i in named if (found := [n for n in figures[i] if n is not None])}
    empty = [i for i in named if filled and i not in filled]
    if layout.down:
        # A footnote has no figures, and nor has a member who never came. A typed title, such as
        # "Winter 2025", has one. "Anke 1210" is a name and a figure with a space between them.
        out, doubted = empty, [] if league else empty
        titles = [i for i in named[:1] if len(filled.get(i, ())) == 1 and filled[i][0] in YEARS]
        doubted = doubted + titles + [i for i in filled if cells[i][-3:].isdigit()]
        out = out + [i for i in titles if any(own[1:] for own in filled.values())]
    else:
        scored = [row for row in top if row.has_figures()]
        out = doubted = [i for i in empty if any(row[i].strip("-–—") for row in scored)]
    named = [i for i in named if i not in out]
    odd = [i for i in named if hints_at_figures(cells[i])]
    odd = odd if len(odd) < len(named) else []
    odd += named[:1] if named and _first_counts(layout, named, figures) else []
    named = [i for i in named if i not in odd]
    if not league and 2 < len(named) <= MAX_NAMES:
        rows = [list(row) for row in zip(*(figures[i] for i in named), strict=True)]
        odd += [i for seat, i in enumerate(named) if is_value_of_deals(rows, seat)]
    # Somebody is called Runda, if that column has scores.
    numberings = [] if layout.down else layout.headed("number")
    runda = [i for i in numberings if any(n is not None and n < 1 for n in figures[i])]
    return Guess([i for i in named if i not in odd] + runda, doubted + odd + runda)


def _first_counts(
    layout: Layout, named: Sequence[int], figures: Mapping[int, Sequence[int | None]]
) -> bool:
    """Whether the first of these numbers the deals, under a heading that we don't know."""
    first, *others = named
    if figures[first][:3] != [1, 2, 3]:
        return False
    numberings = {i for i, cell in layout.beside_names[2].cells.items() if cell == "3"}
    is_numbered = any(i < first for i in (*numberings, *layout.headed("number")))
    return first == 0 or (not is_numbered and any(any(figures[i][:3]) for i in others))
