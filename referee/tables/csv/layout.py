"""Where a sheet has its names: across a row, or down a column."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import ascii_uppercase

from referee.games.refusal import Refusal
from referee.tables.csv.headings import Heading, has_digit, heading, is_name
from referee.tables.csv.parse import CsvRow, is_figure
from referee.tables.text import folded, without_marks

TOP = 100
"""Guesses go by this many rows."""
MOST_NAMES_DOWN = 1000


@dataclass(frozen=True)
class Layout:
    """A sheet with its names across. If they were `down`, it has been turned.

    `captions` are the rows above all that. `others` says where else the names could be.
    """

    header: CsvRow
    body: Sequence[CsvRow]
    captions: Sequence[CsvRow]
    down: bool = False
    sure: bool = True
    others: dict[str, list[str]] = field(default_factory=dict)

    @cached_property
    def columns(self) -> set[int]:
        return set(self.header.cells).union(*(row.cells for row in self.body))

    @cached_property
    def beside_names(self) -> list[CsvRow]:
        """The rows after the names. What stood to their left, such as a place, is no score."""
        return [row for row in self.body if row.number > self.header.number]

    def headed(self, kind: Heading) -> list[int]:
        return [i for i, cell in self.header.cells.items() if heading(cell) == kind]

    def column_ref(self, column: int) -> str:
        """What the spreadsheet calls it: a row has a number, and a column has letters."""
        return str(column) if self.down else letters(column)

    def row_ref(self, row: CsvRow) -> str:
        return letters(row.number) if self.down else str(row.number)


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + ascii_uppercase[column % 26]


def name_key(name: str) -> str:
    return folded(without_marks(name))


def find_layout(
    rows: Sequence[CsvRow], ref: str | None, players: Sequence[str], usually_down: bool
) -> Layout:
    """`ref` is the row or the column of the names, if it is known. `players` says so too."""
    top = rows[:TOP]
    across = {str(row.number): row for row in top if not row.has_figures() and _names_in(row)[1:]}
    down = _name_columns(top)
    sure = True
    if not ref and players:
        ref = _holding(rows, players)
    elif not ref:
        ref, sure = _guess(top, list(across.values()), down, usually_down)
    columns = {letters(column): column for row in top for column in row.cells}
    if ref in columns:
        layout = _turned(rows, columns[ref])
    elif (at := next((i for i, row in enumerate(top) if str(row.number) == ref), None)) is not None:
        body = [row for row in rows[at + 1 :] if row.cells != rows[at].cells]
        layout = Layout(rows[at], body, rows[:at])
    else:
        raise Refusal("no_such_line", "names", text=ref)
    others = {each: _names_in(row) for each, row in list(across.items())[:4]}
    others |= {letters(column): names for column, names in list(down.items())[:3]}
    return replace(layout, sure=sure, others=others)


def _names_in(row: CsvRow) -> list[str]:
    return list(filter(is_name, row.cells.values()))


def _name_columns(top: Sequence[CsvRow]) -> dict[int, list[str]]:
    """Those that mostly hold words, with figures beside them."""
    cells: dict[int, list[str]] = defaultdict(list)
    for row in top:
        last = max((i for i, cell in row.cells.items() if is_figure(cell)), default=0)
        for column, cell in row.cells.items():
            if column < last and heading(cell) in (None, "series"):
                cells[column].append(cell)
    names = {column: list(filter(is_name, cells[column])) for column in sorted(cells)}
    return {i: found for i, found in names.items() if 2 * len(found) > len(cells[i])}


def _holding(rows: Sequence[CsvRow], players: Sequence[str]) -> str:
    """The first row that has all of these names, or else the first column."""
    wanted = {name_key(name): name for name in players}
    lines: dict[str, set[str]] = {}
    for row in rows[:TOP]:
        cells = row.columns("score") or row.cells
        lines[str(row.number)] = wanted.keys() & map(name_key, cells.values())
    for column in _name_columns(rows[:TOP]):
        cells_down = (name_key(row[column]) for row in rows[:MOST_NAMES_DOWN])
        found = {letters(column): wanted.keys() & cells_down}
        lines = lines | found if players[1:] else found | lines
    best = max(lines, key=lambda ref: len(lines[ref]), default="")
    if missing := [name for key, name in wanted.items() if key not in lines.get(best, ())]:
        raise Refusal("no_such_player", "player", text=missing[0])
    return best


def _guess(
    top: Sequence[CsvRow], across: Sequence[CsvRow], down: dict[int, list[str]], usually_down: bool
) -> tuple[str, bool]:
    """The row or the column of the names, and whether that is beyond doubt."""
    header, sure = _header(top, across) if across else (None, True)
    if header and header.columns("score"):
        return str(header.number), True
    taken = set(map(name_key, _names_in(header))) if header else set()
    # A column that says who dealt or who played repeats the names on top.
    down = {i: names for i, names in down.items() if taken.isdisjoint(map(name_key, names))}
    if not down:
        if not header:
            raise Refusal("no_header")
        return str(header.number), sure
    headings = {i: _headings_row(top, i) or CsvRow(0, {}) for i in down}
    column = next((i for i in down if heading(headings[i][i]) == "player"), min(down))
    above = headings[column]
    if header and header.number < above.number and heading(above[column]) != "player":
        above = header  # That row was a deal.
    corner = heading(above[column])
    once_each = len(set(down[column])) == len(down[column])
    titles = [cell for i, cell in above.cells.items() if i > column]
    if any(heading(cell) == "series" for cell in titles):
        return letters(column), len(titles) > 1 or not is_name(above[column])
    if not header:
        return letters(column), corner in (None, "player")
    heads_names = corner == "player" or (usually_down and not above[column])
    if once_each and heads_names and titles and has_digit(titles[0]):  # Such as "Week 1".
        return letters(column), True
    if corner == "player":
        return letters(column) if once_each or len(taken) < 3 else str(header.number), False
    if once_each and not corner and (usually_down or above is not header):
        return letters(column), False
    return str(header.number), sure


def _header(top: Sequence[CsvRow], across: Sequence[CsvRow]) -> tuple[CsvRow, bool]:
    """The widest row before the figures, unless a later one has as many names over figures."""
    scored = [(row.number, i) for row in top for i, cell in row.cells.items() if is_figure(cell)]
    last_figure = {column: number for number, column in scored}

    def fit(row: CsvRow) -> int:
        return sum(is_name(c) and last_figure.get(i, 0) > row.number for i, c in row.cells.items())

    def figures_after(row: CsvRow) -> float:
        return next((number for number, _ in scored if number > row.number), float("inf"))

    start = figures_after(across[0])
    header = max((row for row in across if row.number < start), key=lambda row: len(row.cells))
    sure = True
    for row in across:
        if row.number > header.number and row.cells != header.cells:
            wins_tie = row.number < figures_after(header) or len(row.cells) > len(header.cells)
            if fit(row) >= max(2, fit(header) + (not wins_tie)):
                header, sure = row, sure and fit(header) < 2
    return header, sure


def _headings_row(rows: Sequence[CsvRow], column: int) -> CsvRow | None:
    """The last row that has several cells before the first name with figures."""
    found = None
    for row in rows[:TOP]:
        if is_name(row[column]) and row.has_figures():
            break
        if any(i > column and cell.strip("-–—") for i, cell in row.cells.items()):
            found = row
    return found


def _turned(rows: Sequence[CsvRow], column: int) -> Layout:
    """A turned row is numbered by its column, and its cells go by their rows' numbers."""
    above = _headings_row(rows, column)
    start = rows.index(above) if above else 0
    if len(rows) - start > MOST_NAMES_DOWN:
        raise Refusal("too_many_rows", most=MOST_NAMES_DOWN)
    columns: dict[int, dict[int, str]] = defaultdict(dict)
    for row in rows[start:]:
        for i, cell in row.cells.items():
            columns[i][row.number] = cell
    names = columns.pop(column, {}) | ({above.number: "#"} if above else {})
    body = [CsvRow(i, columns[i]) for i in sorted(columns)]
    return Layout(CsvRow(column, dict(sorted(names.items()))), body, rows[:start], down=True)
