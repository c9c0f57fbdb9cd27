"""A sheet as lines, and which of them has the names."""

from collections.abc import Iterable, Sequence
from itertools import islice
from string import ascii_uppercase

from referee.games.refusal import Refusal
from referee.tables.csv.headings import has_digit, heads_names, is_number, is_word, kinds
from referee.tables.csv.parse import CsvRow, figure_or_none
from referee.tables.text import folded

MOST_CELLS = 400_000
TOP = 100
"""The names are looked for in this many rows, and a column is judged by this many cells."""


class Grid(dict[str, dict[str, str]]):
    """Every line's cells. A line is a row or a column: `grid["3"]["B"]` is `grid["B"]["3"]`."""

    def __init__(self, rows: Sequence[CsvRow]) -> None:
        if sum(len(row.cells) for row in rows) > MOST_CELLS:
            raise Refusal("too_many_cells", most=MOST_CELLS)
        refs = {i: letters(i) for i in sorted({i for row in rows for i in row.cells})}
        self.rows, self.columns = [str(row.number) for row in rows], list(refs.values())
        super().__init__({line: {} for line in (*self.rows, *self.columns)})
        for line, row in zip(self.rows, rows, strict=True):
            for i, cell in row.cells.items():
                self[line][refs[i]] = self[refs[i]][line] = cell
        self.typed = {str(row.number) for row in rows if row.typed}
        self.headers = _find_headers(self)

    def cell(self, line: str, crossing: str) -> str:
        return self.get(line, {}).get(crossing, "")


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + ascii_uppercase[column % 26]


def is_counter(cells: Iterable[str]) -> bool:
    numbers = [figure_or_none(cell) for cell in cells if is_number(cell)]
    return len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))


def _find_headers(grid: Grid) -> list[str]:
    """The rows that have the most headings above figures, the likeliest first."""
    top = grid.rows[:TOP]
    numbers = {row: [c for c, cell in grid[row].items() if is_number(cell)] for row in top}
    last_number = {column: int(row) for row in top for column in numbers[row]}
    if not last_number:
        return sorted(top, key=lambda row: -len(grid[row]))[:1]
    fits, scored_rows = {}, 0
    for row in top:
        above = (cell for c, cell in grid[row].items() if last_number.get(c, 0) > int(row))
        titles = {cell for cell in above if not is_number(cell) and cell.strip("-–—xX")}
        cells = grid[row].values()
        heads = not scored_rows and (is_counter(cells) or any(map(heads_names, cells)))
        if len(titles) > len(numbers[row]) or heads:
            fits[row] = len(titles), -scored_rows
        scored_rows += bool(numbers[row])
    return [row for row in reversed(fits) if fits[row] == max(fits.values())]


def find_names(grid: Grid, players: Sequence[str], league: bool) -> list[str]:
    """The lines that may have the names, the likeliest first."""
    if wanted := set(map(folded, players)):
        lines = [*grid.headers, *grid.rows[:TOP], *grid.columns[:TOP]]
        found = {
            line: wanted & {*map(folded, islice(grid[line].values(), 20 * TOP))} for line in lines
        }
        if wanted in found.values():
            return [next(line for line in lines if found[line] == wanted)]
    header = grid[grid.headers[0]] if grid.headers else {}
    across = grid.headers if sum(map(is_word, header.values())) > 1 else []
    start = grid.rows.index(grid.headers[0]) + 1 if grid.headers else 0
    scored = [row for row in grid.rows[start:TOP] if any(map(is_number, grid[row].values()))]
    down = {}
    for column in dict.fromkeys(column for row in scored for column in grid[row]):
        names = [cell for row in scored if is_word(cell := grid.cell(row, column))]
        names = [name for name in names if None in kinds(name) or has_digit(name)]
        # A column that says who dealt or who played repeats the names on top.
        repeats_header = not {*map(folded, names)}.isdisjoint(map(folded, header.values()))
        if 2 * len(names) > len(scored) and not (across and repeats_header):
            down[column] = names
    if not down and not across:
        raise Refusal("no_header", "names")
    if not down:
        return across
    column = max(down, key=lambda c: (heads_names(header.get(c, "")), len(set(down[c]))))
    corner, names = header.get(column, ""), down[column]
    if not across or heads_names(corner):
        return [column]
    says_down = any(has_digit(t) and "player" not in kinds(t) for t in header.values())
    says_across = (
        bool(kinds(corner) - {None})
        or has_digit(names[0])
        or (not league and (len(set(names)) < max(len(names), 2) or column == grid.columns[-1]))
    )
    if says_down != says_across:
        return [column] if says_down else across
    return [column, *across] if league else [*across, column]
