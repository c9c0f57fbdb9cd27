"""A sheet of one's own, with names on top and a row of figures per deal, as written-in scores."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

from referee.games.refusal import Refusal
from referee.tables import changes
from referee.tables.csv.parse import CsvRow, is_figure, read_figure
from referee.tables.errors import Unclear
from referee.tables.events import AnyGame
from referee.tables.table import Table
from referee.tables.text import MAX_TITLE, folded

Reading: TypeAlias = Literal["scores", "totals", "summed"]
"""The figures are each deal's scores, or running totals, or scores with a last row of sums."""

Figures: TypeAlias = list[list[int | None]]

NOTES = "note notes comment remarks notiz bemerkung catatan anteckning یادداشت".split()
SUMS = "total totals sum summe gesamt jumlah summa totalt جمع".split()
NUMBERS = "# no nr number deal round runde ronde putaran giv omgång runda دست دور".split()
OTHERS = """game hand spiel spel بازی value points wert punkte nilai värde poäng
date time datum zeit tanggal تاریخ dealer geber""".split()
NOT_NAMES = {"", *NOTES, *SUMS, *NUMBERS, *OTHERS}


class PlainSheet:
    def __init__(self, rows: Sequence[CsvRow]) -> None:
        top = _header_at(rows)
        self.title = next(filter(None, rows[0].cells))[:MAX_TITLE] if top else ""
        self.header = header = rows[top]
        body = [row for row in rows[top + 1 :] if row.cells != header.cells]
        self.reading: Reading | None = None
        self.names = header.columns("score")
        if self.names:  # An export that has lost its records.
            self.reading = "scores"
            if (struck := header.column("struck")) is not None:
                body = [row for row in body if not row.read_figure(struck, header)]
        else:
            self.names = _names(header, body)
        self.body = [row for row in body if _is_deal(row, header, self.names)]
        self.figures = [
            [row.read_figure(column, header) for column in self.names] for row in self.body
        ]
        sums = self.body.pop() if self.body and _sum_label(self.body[-1], self.names) else None
        _check_rows(header, self.body, self.names)
        if sums:
            self.reading = _settled_by(sums, self.figures.pop(), self.figures)

    def has_columns(self, titles: Sequence[str]) -> bool:
        return None not in map(self.header.column, titles)

    def table(self, game: AnyGame, reading: Reading | None) -> Table:
        table = changes.opening(game, list(self.names.values()), game.rules(), self.title)
        reading = self.reading or reading or _evident(self.figures, self.names)
        note = next(iter(_headed(self.header, NOTES)), None)
        notes = (row[note] for row in self.body)
        written = enumerate(map(changes.write_in, _scores(self.figures, reading), notes), start=1)
        return table.after(*(changes.later(table, each, number) for number, each in written))


def _header_at(rows: Sequence[CsvRow]) -> int:
    """Of the rows of words before the figures start, the first that is as wide as any."""
    widths: dict[int, int] = {}
    for index, row in enumerate(rows):
        if not any(map(is_figure, row.cells)):
            widths[index] = sum(map(bool, row.cells))
        elif max(widths.values(), default=0) > 1:
            break
    if max(widths.values(), default=0) < 2:
        raise Refusal("no_header")
    return max(widths, key=widths.__getitem__)


def _names(header: CsvRow, body: Sequence[CsvRow]) -> dict[int, str]:
    names = {i: cell for i, cell in enumerate(header.cells) if _word(cell) not in NOT_NAMES}
    first = min(names, default=0)
    for row in body:
        if any(is_figure(cell) and not header[i] for i, cell in enumerate(row.cells) if i > first):
            raise Refusal("figure_without_name", row=str(row.number))
    counts = [row[0] for row in body[:3]] == ["1", "2", "3"]
    if counts and 0 in names:
        raise Refusal("column_counts", column=header[0])
    return names


def _word(cell: str) -> str:
    return re.sub("[.:]$", "", folded(cell))


def _headed(header: CsvRow, words: Sequence[str]) -> list[int]:
    return [i for i, cell in enumerate(header.cells) if _word(cell) in words]


def _is_deal(row: CsvRow, header: CsvRow, names: dict[int, str]) -> bool:
    """One that nobody scored in has dashes or a number. A dash for its number makes it a rule."""
    if any(map(is_figure, row.cells)):
        return True
    is_rule = any(set(row[column]) == {"-"} for column in _headed(header, NUMBERS))
    return not is_rule and any(row[column] for column in names)


def _sum_label(row: CsvRow, names: dict[int, str]) -> str:
    labels = (cell for i, cell in enumerate(row.cells) if i not in names and _word(cell) in SUMS)
    return next(labels, "")


def _check_rows(header: CsvRow, body: Sequence[CsvRow], names: dict[int, str]) -> None:
    """A subtotal or a row of places is no deal, and a player called Runda is no numbering."""
    numberings = _headed(header, NUMBERS)
    for row in body:
        words = (row[i] for i in numberings if row[i][:1].isalpha() and body[0][i][:1].isdigit())
        if label := _sum_label(row, names) or next(words, ""):
            raise Refusal("row_is_no_deal", row=str(row.number), text=label)
    for column in numberings:
        if any(is_figure(row[column]) and (read_figure(row[column]) or 0) < 1 for row in body):
            raise Refusal("column_does_not_count", column=header[column])


def _settled_by(row: CsvRow, sums: list[int | None], figures: Figures) -> Reading:
    """A row that calls itself the total says how the rows above it are meant."""
    readings: tuple[Reading, ...] = ("scores", "totals")
    for reading in readings:
        if _totals(figures, reading) == [n or 0 for n in sums]:
            return reading
    raise Refusal("sum_is_wrong", row=str(row.number))


def _evident(figures: Figures, names: dict[int, str]) -> Reading:
    """Scores, if it makes no difference or if figures keep falling back to a written 0."""
    as_scores, as_totals = _totals(figures, "scores"), _totals(figures, "totals")
    last_row = [n or 0 for n in figures[-1]] if len(figures) > 2 else []
    summed = any(last_row) and _totals(figures, "summed") == last_row
    columns = zip(*figures, strict=True)
    falls = sum(bool(a) and b == 0 for column in columns for a, b in pairwise(column))
    if not summed and (as_scores == as_totals or falls >= max(2, len(figures) / 2)):
        return "scores"
    if summed:
        raise Unclear("last_row_sums", "figures", choices=("summed", "scores", "totals"))
    name, added, last = next(
        each
        for each in zip(names.values(), as_scores, as_totals, strict=True)
        if each[1] != each[2]
    )
    facts = {"name": name, "added": added, "last": last}
    raise Unclear("scores_or_totals", "figures", choices=("scores", "totals"), **facts)


def _totals(figures: Figures, reading: Reading) -> list[int]:
    return list(map(sum, zip(*_scores(figures, reading), strict=True)))


def _scores(figures: Figures, reading: Reading) -> Iterator[list[int]]:
    """Among running totals, an empty cell means no change."""
    standing: dict[int, int] = {}
    for row in figures[:-1] if reading == "summed" else figures:
        yield [0 if n is None else n - standing.get(seat, 0) for seat, n in enumerate(row)]
        if reading == "totals":
            standing |= {seat: n for seat, n in enumerate(row) if n is not None}
