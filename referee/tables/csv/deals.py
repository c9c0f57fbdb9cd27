"""Which of a sheet's rows are deals."""

from collections.abc import Collection
from typing import Literal, TypeAlias

from referee.tables.csv.headings import heading
from referee.tables.csv.layout import TOP, Layout
from referee.tables.csv.parse import CsvRow

Part: TypeAlias = Literal["deal", "sum", "out", "doubt"]

MOST_LABELS = 8


class RowSorter:
    """It goes by a row's labels, which stand before the scores, and by the remarks after them."""

    def __init__(self, layout: Layout, players: Collection[int]) -> None:
        self.layout, self.players = layout, players
        others, first = sorted(layout.columns - {*players}), min(players, default=0)
        notes, self.numberings = layout.headed("note"), layout.headed("number")
        self.labels = [i for i in others if i < first and i not in notes][:MOST_LABELS]
        self.remarks = [i for i in others if i not in self.labels][:MOST_LABELS]
        deal = next(filter(CsvRow.has_figures, layout.beside_names[:TOP]), CsvRow(0, {}))
        self.numbered = [i for i in self.labels if _has_digit(deal[i])]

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
            return "doubt"
        if down and "number" in kinds:
            return "doubt"
        for column in self.numbered:
            label = row[column]
            if label[:1].isdigit() or (kind := heading(label)) == "series":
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


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell[:40]))
