"""The sheet as CSV that a spreadsheet opens right."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from referee.tables.csv.records import write_record
from referee.tables.table import Line, Table

Cell: TypeAlias = str | int | float | None
BOOLEANS = {"TRUE", "FALSE", "WAHR", "FALSCH", "SANT", "FALSKT"}


@dataclass(frozen=True)
class DecimalCell:
    """A number as it is to be written. Having a float's value keeps the quotes off it."""

    text: str

    def __str__(self) -> str:
        return self.text

    def __float__(self) -> float:
        return float(self.text.replace(",", "."))


def table_rows(
    table: Table, columns: Sequence[str], describe: Callable[[Line], Mapping[str, Cell]]
) -> Iterator[list[Cell]]:
    """One row per deal. `describe` gives a line's `reason`, `note` and game's own `columns`."""
    figures = [f"{name} {what}" for what in ("score", "total") for name in table.names.values()]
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


def to_csv(rows: Iterable[Iterable[Cell]], delimiter: str) -> bytes:
    """Fractions get two decimals, after a comma where semicolons separate the cells."""
    file, point = io.StringIO(), "," if delimiter == ";" else "."
    cells = (
        [DecimalCell(f"{c:.2f}".replace(".", point)) if isinstance(c, float) else c for c in row]
        for row in rows
    )
    csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(cells)
    return file.getvalue().encode("utf-8-sig")


def as_text(cell: Cell) -> Cell:
    """Mark text that a spreadsheet could take for a formula, a number or a date."""
    if isinstance(cell, str) and cell and (not cell[0].isalpha() or cell.upper() in BOOLEANS):
        return "'" + cell
    return cell
