"""The sheet as CSV that a spreadsheet opens right."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import TypeAlias

from referee.tables.csv.records import write_opening, write_record
from referee.tables.table import Line, Table

Cell: TypeAlias = str | int | float | None
BOOLEANS = {"TRUE", "FALSE", "WAHR", "FALSCH", "SANT", "FALSKT", "BENAR", "SALAH"}
WORD = re.compile(r"[^\W\d_]+")
VALUE_WORDS = """
    january february march april may june july august september october november december
    januar jänner februar märz mai juni juli oktober dezember
    januari februari maret mars mei maj agustus augusti desember
    jan jän feb mar mär mrz apr jun jul aug agu ags agt sep sept oct okt nov dec dez des
    ژانویه فوریه مارس آوریل مه ژوئن ژوئیه اوت سپتامبر اکتبر نوامبر دسامبر
    monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun am pm
    montag dienstag mittwoch donnerstag freitag samstag sonntag mo di mi do fr sa so
    måndag tisdag onsdag torsdag fredag lördag söndag mån tis ons tor tors fre lör sön
    senin selasa rabu kamis jumat sabtu minggu sen sel rab kam jum sab min
    eur usd chf sfr sek kr idr rp ریال
    """.split()
"""Months, days and currencies, which a spreadsheet reads as part of a value."""


class Worded(str):
    """A cell in the reader's language, which an import therefore can't check."""


def table_rows(
    table: Table, columns: Sequence[str], describe: Callable[[Line], Mapping[str, Cell]]
) -> Iterator[list[Cell]]:
    """One row per deal. `describe` gives a line's `reason`, `note` and game's own `columns`."""
    figures = [name + what for what in (" score", " total") for name in table.names.values()]
    header = ["deal", "time_utc", "dealer", *columns, *figures, "struck", "note", "reason"]
    opening = [] if table.lines else [write_opening(table)]
    yield [*map(as_text, header), "record", *opening]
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
    if not isinstance(cell, str) or not cell:
        return cell
    is_value = not cell[0].isalpha() or cell.upper() in BOOLEANS or _is_date_or_amount(cell)
    return "'" + cell if is_value else cell


def _is_date_or_amount(text: str) -> bool:
    """Such as "Jan 2", "Mo, 3. Mai" or "Rp100", but not "Ana 2"."""
    words = (word[0].casefold() for word in WORD.finditer(text))
    return bool(re.search(r"\d", text)) and all(word in VALUE_WORDS for word in words)
