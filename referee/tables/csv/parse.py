"""Bytes into rows of cells, however a spreadsheet has saved them."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from referee.games.refusal import Refusal
from referee.tables.text import folded, read_whole

MAX_FILE = 16 * 1024 * 1024
MAX_ROWS = 10_100
MAX_COLUMNS = 1024
DELIMITERS = "\t;,|"
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")


@dataclass(frozen=True)
class CsvRow:
    """`number` is the row's in a spreadsheet."""

    number: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def column(self, title: str) -> int | None:
        return next((i for i, cell in enumerate(self.cells) if folded(cell) == title), None)

    def columns(self, suffix: str) -> dict[int, str]:
        """The columns that are headed by a name and this word, each with that name."""
        split = enumerate(cell.rsplit(maxsplit=1) for cell in self.cells)
        return {i: words[0] for i, words in split if words[1:] and folded(words[1]) == suffix}

    def read_figure(self, column: int, header: "CsvRow") -> int | None:
        try:
            return read_figure(self[column])
        except ValueError:
            facts = {"row": str(self.number), "column": header[column], "text": self[column]}
            raise Refusal("cell_not_a_number", **facts) from None


def read_figure(cell: str) -> int | None:
    """A spreadsheet may add empty decimals, or put a negative number in brackets."""
    if cell in ("", "-", "–", "—"):
        return None
    if negative := re.fullmatch(r"\((.+)\)|(.+)-", cell):
        cell = "-" + (negative[1] or negative[2])
    return read_whole(re.sub(r"[.,٫]0{1,2}$", "", cell))


def is_figure(cell: str) -> bool:
    try:
        return read_figure(cell) is not None
    except ValueError:
        return False


def read_rows(data: bytes) -> list[CsvRow]:
    """The rows that aren't empty."""
    if len(data) > MAX_FILE:
        raise Refusal("file_too_large", megabytes=MAX_FILE // 2**20)
    text = _decode(data)
    if data.startswith(WORKBOOKS) or "\0" in text:
        raise Refusal("not_csv")
    delimiter = max(DELIMITERS, key=lambda delimiter: _sense(text[:50_000], delimiter))
    rows = list(islice(_split(text, delimiter), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise Refusal("too_many_rows", most=MAX_ROWS)
    return rows


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:100]:
        little = data[1:100:2].count(0) > data[:100:2].count(0)
        return data.decode("utf-16-le" if little else "utf-16-be", "replace")
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def _sense(text: str, delimiter: str) -> tuple[bool, int, int]:
    """The right delimiter finds an export's header, or else the most figures, or cells."""
    try:
        rows = list(islice(_split(text, delimiter), 50))
    except Refusal:
        return False, -1, 0
    headed = any(row.column("record") is not None for row in rows)
    cells = [cell for row in rows for cell in row.cells]
    return headed, sum(map(is_figure, cells)), len(cells)


def _split(text: str, delimiter: str) -> Iterator[CsvRow]:
    lines, number = io.StringIO(text.rstrip("\x1a"), newline=""), 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
        ):
            if any(cells[MAX_COLUMNS:]):
                raise Refusal("row_unreadable", row=str(number))
            # An export marks text with an apostrophe.
            if any(cells := [cell.strip().removeprefix("'") for cell in cells[:MAX_COLUMNS]]):
                yield CsvRow(number, cells)
    except csv.Error:
        raise Refusal("row_unreadable", row=str(number + 1)) from None
