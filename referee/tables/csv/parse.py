"""Bytes into rows of cells, however a spreadsheet has saved them."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, count, groupby, islice

from bs4.dammit import UnicodeDammit

from referee.games.refusal import Refusal
from referee.tables.csv import workbook
from referee.tables.errors import Unclear
from referee.tables.text import folded, read_whole

MAX_FILE = 16 * 1024 * 1024
MAX_ROWS = 10_100
MAX_COLUMNS = 128
"""Rows and columns count if they hold something. An export has up to 88 columns."""
MAX_LINES = 2**20
"""Empty ones too: a spreadsheet has this many rows."""
MAX_ROW_LENGTH = 2**19
MAX_FIGURE_LENGTH = 40
LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
FIGURE = re.compile(r"\(?[-+−–]?\d")
OUR_TITLE = re.compile(r"record|\w+ #", re.IGNORECASE)
DELIMITERS = "\t;,|"
DELIMITED = re.compile(
    r"[\t;|]|(?<!\d),|,(?! ?[-+−–]?\d)|[^\W\d]\d{1,9},|^(\w{1,40}) \d{1,9},.*\n\1 \d", re.MULTILINE
)
"""The comma in "Anke 1,210" is no delimiter. In "P1,210" it is, and where "Player 2" follows."""
SAMPLE = 50_000


@dataclass(frozen=True)
class CsvRow:
    """`number` is the row's in a spreadsheet. `cells` are those that aren't empty, by column."""

    number: int
    cells: dict[int, str]
    typed: bool = False
    """With only spaces between its cells, so that an empty one leaves no trace."""

    def __getitem__(self, column: int | None) -> str:
        return "" if column is None else self.cells.get(column, "")

    def column(self, title: str) -> int | None:
        return next((i for i, cell in self.cells.items() if folded(cell) == title), None)

    def columns(self, suffix: str) -> dict[int, str]:
        """The columns that are headed by a name and this word, each with that name."""
        split = ((i, cell.rsplit(maxsplit=1)) for i, cell in self.cells.items())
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
    if len(cell) > MAX_FIGURE_LENGTH:
        raise ValueError(cell)
    if len(cell) <= 18 and cell.removeprefix("-").isdecimal():
        return int(cell)
    if negative := re.fullmatch(r"\((.+)\)|(.+)-", cell):
        cell = "-" + (negative[1] or negative[2])
    return read_whole(re.sub(r"[.,٫]0{1,2}$", "", cell))


def figure_or_none(cell: str) -> int | None:
    try:
        return read_figure(cell)
    except ValueError:
        return None


def is_figure(cell: str) -> bool:
    return figure_or_none(cell) is not None


def read_rows(data: bytes, sheet: str | None = None) -> list[CsvRow]:
    """The rows that aren't empty, of a text or of a workbook's `sheet`."""
    if len(data) > MAX_FILE:
        raise Refusal("file_too_large", megabytes=MAX_FILE // 2**20)
    if data.startswith(workbook.SIGNATURES):
        text, delimiter = _sheet(data, sheet), ","
    else:
        text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
        delimiter = _delimiter(text[:SAMPLE])
    if "\0" in text or text.startswith("%PDF"):
        raise Refusal("not_csv")
    rows: list[CsvRow] = []
    for row in _split(text.rstrip("\x1a"), delimiter):
        if len(row.cells) > MAX_COLUMNS:
            raise Refusal("too_many_columns", row=str(row.number), most=MAX_COLUMNS)
        if len(rows) == MAX_ROWS:
            raise Refusal("too_many_rows", most=MAX_ROWS)
        rows.append(_as_typed(row) if delimiter == " " else row)
    return rows


def _sheet(data: bytes, name: str | None) -> str:
    try:
        sheets = workbook.read_sheets(data)
    except workbook.TooLarge:
        raise Refusal("workbook_too_large") from None
    if not sheets:
        raise Refusal("not_csv")
    if not name and len(sheets) == 1:
        [name] = sheets
    if name not in sheets:
        raise Unclear("which_sheet", "sheet", choices=tuple(sheets))
    return sheets[name]


def _delimiter(text: str) -> str:
    """Text that was typed from paper has only spaces."""
    best = max(DELIMITERS, key=lambda delimiter: _sense(text, delimiter))
    ours, figures, _ = _sense(text, best)
    is_typed = not DELIMITED.search(text) or (not figures and re.search(r" -?\d+\s*$", text))
    return " " if is_typed and not ours else best


def _as_typed(row: CsvRow) -> CsvRow:
    """In "2. Jo Ann: 1210, 980", the name is one cell, and its place in the list is none."""
    words = [word for cell in row.cells.values() if (word := cell.rstrip(":,"))]
    if words[1:] and re.fullmatch(r"\d+[.)]", words[0]):
        del words[0]
    if any(map(is_figure, filter(FIGURE.match, words))):
        runs = groupby(words, key=lambda word: word[0].isalpha())
        words = [cell for is_text, run in runs for cell in ([" ".join(run)] if is_text else run)]
    return CsvRow(row.number, dict(enumerate(words)), typed=True)


def _sense(text: str, delimiter: str) -> tuple[bool, int, int]:
    """The right delimiter finds a header that we wrote, or else the most figures, or cells."""
    try:
        rows = list(islice(_split(text, delimiter), 50))
    except Refusal:
        return False, -1, 0
    cells = [cell for row in rows for cell in row.cells.values()]
    return any(map(OUR_TITLE.fullmatch, cells)), sum(map(is_figure, cells)), len(cells)


def _split(text: str, delimiter: str) -> Iterator[CsvRow]:
    number = start = end = 0

    def lines() -> Iterator[str]:
        """A row is measured before it is split. With quotes it can run over many lines."""
        nonlocal end
        for index, line in enumerate(LINE.finditer(text)):
            if index == MAX_LINES:
                raise Refusal("too_many_rows", most=MAX_ROWS)
            if (end := line.end()) - start > MAX_ROW_LENGTH:
                raise Refusal("row_too_long", row=str(number + 1), most=MAX_ROW_LENGTH)
            yield line[0]

    try:
        for number, cells in enumerate(
            csv.reader(lines(), delimiter=delimiter, skipinitialspace=True), 1
        ):
            start = end
            if any(cells) and (filled := _filled(cells)):
                yield CsvRow(number, filled)
    except csv.Error:
        raise Refusal("row_unreadable", row=str(number + 1)) from None


def _filled(cells: list[str]) -> dict[int, str]:
    """An export marks text with an apostrophe."""
    found = compress(count(), cells)
    return {i: cell for i in found if (cell := cells[i].strip().removeprefix("'"))}
