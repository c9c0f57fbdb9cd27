"""Which of a sheet's columns are players, and which of its rows are deals."""

from collections.abc import Collection, Mapping, Sequence
from string import digits
from typing import Literal, NamedTuple, TypeAlias

from referee.tables.changes import MAX_NAMES
from referee.tables.csv.figures import is_value_of_deals
from referee.tables.csv.headings import ALSO_NAMES, has_digit, heading, hints_at_figures, is_name
from referee.tables.csv.layout import TOP, Layout
from referee.tables.csv.parse import CsvRow, figure_or_none

Part: TypeAlias = Literal["deal", "sum", "out", "doubt"]

YEARS = range(2000, 2050)
MOST_LABELS = 8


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
        stems = {i: cells[i].rstrip(digits) for i in filled if cells[i][-3:].isdigit()}
        is_numbered = len(stems) > len(set(stems.values()))  # "Player 100", "Player 101"
        doubted = doubted + titles + ([] if is_numbered else list(stems))
        out = out + [i for i in titles if any(own[1:] for own in filled.values())]
    else:
        scored = [row for row in top if row.has_figures()]
        out = doubted = [i for i in empty if any(row[i].strip("-–—") for row in scored)]
    named = [i for i in named if i not in out]
    odd = [i for i in named if hints_at_figures(cells[i])]
    odd = odd if len(odd) < len(named) else []
    always_above_0 = (i for i in named if top[2:] and min(n or 0 for n in figures[i]) > 0)
    odd += [i for i in always_above_0 if cells[i].lower() in ALSO_NAMES]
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


class RowSorter:
    """It goes by a row's labels, which stand before the scores, and by the remarks after them."""

    def __init__(self, layout: Layout, players: Collection[int]) -> None:
        self.layout, self.players = layout, players
        others, first = sorted(layout.columns - {*players}), min(players, default=0)
        notes, self.numberings = layout.headed("note"), layout.headed("number")
        self.labels = [i for i in others if i < first and i not in notes][:MOST_LABELS]
        self.remarks = [i for i in others if i not in self.labels][:MOST_LABELS]
        deal = next(filter(CsvRow.has_figures, layout.beside_names[:TOP]), CsvRow(0, {}))
        names = {layout.header[i] for i in players}  # A dealer may be called "Ben 2".
        self.numbered = [i for i in self.labels if has_digit(deal[i]) and deal[i] not in names]
        self.plain = [] if layout.down else [i for i in self.numbered if deal[i][:1].isdigit()]

    def part(self, row: CsvRow, after_sums: bool) -> Part:
        down, has_figures = self.layout.down, row.has_figures()
        kinds = {heading(row[i]) for i in self.labels if not row[i][:1].isdigit()}
        if down and (row.number < self.layout.header.number or kinds & {"other", "note", "player"}):
            return "out"
        if "place" in kinds or (not has_figures and self._is_decoration(row)):
            return "out"
        if kinds & {"sum", "result"}:
            return "sum"
        if any(row[i][:1].isalpha() and heading(row[i]) == "sum" for i in self.remarks):
            return "sum" if row is self.layout.body[-1] else "doubt"
        if not has_figures and any(row[i][:1].isalpha() for i in self.players):
            return "out" if down and not any(has_digit(row[i]) for i in self.players) else "doubt"
        if down and "number" in kinds:
            return "doubt"
        for column in self.numbered:
            label = row[column]  # "R2" is a number, unless the first deal had a plain one.
            kind = heading(label)
            if kind == "series" or has_digit(label[:1] if column in self.plain else label):
                continue
            if kind == "other":
                return "out"
            is_word = bool(label.strip("-–—"))
            if is_word + after_sums + (column in self.numberings) > 1:  # Any two of these.
                return "doubt"
        return "deal"

    def _is_decoration(self, row: CsvRow) -> bool:
        """A deal that nobody scored in has dashes. With a dash for its number, it is a rule."""
        is_rule = any(set(row[i]) == {"-"} for i in self.numberings)
        return is_rule or row.cells.keys().isdisjoint(self.players)
