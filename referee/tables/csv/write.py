"""The sheet as CSV that a spreadsheet opens right."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import TypeAlias

from referee.tables.csv.records import write_record
from referee.tables.table import Line, Table

Cell: TypeAlias = str | int | float | None
BOOLEANS = {"TRUE", "FALSE", "WAHR", "FALSCH", "SANT", "FALSKT"}


def table_rows(
    table: Table, columns: Sequence[str], describe: Callable[[Line], Mapping[str, Cell]]
) -> Iterator[list[Cell]]:
    """One row per deal. `describe` gives a line's `reason`, `note` and game's own `columns`."""
    figures = [name + what for what in (" score", " total") for name in table.names.values()]
    header = ["deal", "time_utc", "dealer", *columns, *figures, "struck", "note", "reason"]
    yield [*map(as_text, header), "record"]
    for line in table.lines:
        described = describe(line)
        cells = [
            line.names[line.deal.dealer],
            *map(described.get, columns),
            *map(line.scores.get, table.names),
            *map(line.totals.get, table.names),
            int(line.struck),
            described.get("note"),
            described["reason"],
        ]
        time = line.at.strftime("%Y-%m-%d %H:%M:%S")
        yield [line.deal.number, time, *map(as_text, cells), write_record(table, line)]


def to_csv(rows: Iterable[Iterable[Cell]], delimiter: str, point: str) -> bytes:
    """A decimal comma is quoted, because LibreOffice splits at commas as well as semicolons."""

    def rounded(number: float) -> Cell | Decimal:
        text = f"{number:.2f}"
        return Decimal(text) if point == "." else text.replace(".", point)

    file = io.StringIO()
    cells = ([rounded(cell) if isinstance(cell, float) else cell for cell in row] for row in rows)
    csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(cells)
    return file.getvalue().encode("utf-8-sig")


def as_text(cell: Cell) -> Cell:
    """Mark text that a spreadsheet could take for a formula, a number or a date."""
    if isinstance(cell, str) and cell and (not cell[0].isalpha() or cell.upper() in BOOLEANS):
        return "'" + cell
    return cell
