"""A sheet of one's own, with names on top and a row of figures per deal, as written-in scores."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

from referee.games.refusal import Refusal
from referee.tables import changes
from referee.tables.csv.parse import CsvRow, is_figure, read_figure
from referee.tables.errors import Unclear
from referee.tables.events import AnyGame
from referee.tables.table import Table
from referee.tables.text import MAX_TITLE, as_stored, check_player_count, folded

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
    def __init__(self, rows: Sequence[CsvRow], players: range) -> None:
        """`players` says how many names there can be."""
        top = _header_at(rows)
        self.title = next(iter(rows[0].cells.values()))[:MAX_TITLE] if top else ""
        self.header = header = rows[top]
        body = [row for row in rows[top + 1 :] if row.cells != header.cells]
        self.reading: Reading | None = None
        self.names = {i: as_stored(name) for i, name in header.columns("score").items()}
        if self.names:  # An export that has lost its records.
            self.reading = "scores"
            if (struck := header.column("struck")) is not None:
                body = [row for row in body if not row.read_figure(struck, header)]
        else:
            self.names = _names(header, body)
        if len(self.names) > players[-1]:
            check_player_count(len(self.names), players)
        numberings = _headed(header, NUMBERS)
        self.body = [row for row in body if _is_deal(row, numberings, self.names)]
        changes.allowed_number(len(self.body) - 1)  # The last row may be their total.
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
        changes.allowed_number(len(self.figures) - (reading == "summed"))
        note = next(iter(_headed(self.header, NOTES)), None)
        notes = (row[note] for row in self.body)
        written = enumerate(map(changes.write_in, _scores(self.figures, reading), notes), start=1)
        return table.after(*(changes.later(table, each, number) for number, each in written))


def _header_at(rows: Sequence[CsvRow]) -> int:
    """Of the rows of words before the figures start, the first that is as wide as any."""
    widths: dict[int, int] = {}
    widest = 0
    for index, row in enumerate(rows):
        if not row.has_figures():
            widths[index] = len(row.cells)
            widest = max(widest, len(row.cells))
        elif widest > 1:
            break
    if widest < 2:
        raise Refusal("no_header")
    return max(widths, key=widths.__getitem__)


def _names(header: CsvRow, body: Sequence[CsvRow]) -> dict[int, str]:
    names = {i: cell for i, cell in header.cells.items() if _word(cell) not in NOT_NAMES}
    first = min(names, default=0)
    for row in body:
        if any(is_figure(row[i]) for i in row.cells.keys() - header.cells.keys() if i > first):
            raise Refusal("figure_without_name", row=str(row.number))
    counts = [row[0] for row in body[:3]] == ["1", "2", "3"]
    if counts and 0 in names:
        raise Refusal("column_counts", column=header[0])
    return names


def _word(cell: str) -> str:
    return word[:-1] if (word := folded(cell)).endswith((".", ":")) else word


def _headed(header: CsvRow, words: Sequence[str]) -> list[int]:
    return [i for i, cell in header.cells.items() if _word(cell) in words]


def _is_deal(row: CsvRow, numberings: Sequence[int], names: dict[int, str]) -> bool:
    """One that nobody scored in has dashes or a number. A dash for its number makes it a rule."""
    if row.has_figures():
        return True
    is_rule = any(set(row[column]) == {"-"} for column in numberings)
    return not is_rule and any(row[column] for column in names)


def _sum_label(row: CsvRow, names: dict[int, str]) -> str:
    labels = (cell for i, cell in row.cells.items() if i not in names and _word(cell) in SUMS)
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
