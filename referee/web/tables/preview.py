"""What both imports share: the form that carries a sheet, and what a page shows of it."""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode

from flask import request
from wtforms import StringField

from referee.games.refusal import Refusal
from referee.tables.csv.headings import is_word
from referee.tables.csv.layout import Grid
from referee.tables.csv.parse import CsvRow, read_rows
from referee.tables.csv.read_sheet import Reading, Sheet
from referee.tables.errors import Busy, Unclear
from referee.tables.text import MAX_TITLE
from referee.web.support.forms import BaseForm, ListField
from referee.web.support.schemas import MAX_UPLOAD
from referee.web.support.turns import take_import_turn

FIRST, LAST = 20, 10
"""Of a large sheet, the page shows this many rows and columns."""


def read_in_turn(data: bytes, reading: Reading) -> list[CsvRow]:
    take_import_turn()
    return read_rows(data, reading.sheet)


def allow_a_file(endpoint: str | None, values: dict[str, Any] | None) -> None:
    """A `url_value_preprocessor`, so that it runs before anything reads the form."""
    if request.mimetype == "multipart/form-data":
        request.max_content_length = request.max_form_memory_size = MAX_UPLOAD


class SheetForm(BaseForm):
    """It carries the file in Base64, with the answers so far. A key's `answer` is a query."""

    pasted = StringField()
    carried = StringField()
    sheet = StringField()
    names = StringField()
    keep = ListField()
    skip = ListField()

    def __init__(self) -> None:
        super().__init__(request.form or None)
        self.file_name = ""
        if file := request.files.get("file"):
            self.file_name = (file.filename or "").rsplit(".", 1)[0][:MAX_TITLE]
            self.carried.data = b64encode(file.read()).decode()
        answer = request.form.get("answer", "")
        self.saving = answer == "save"
        for name, values in parse_qs(answer).items():
            if name in self:
                self._take(name, values)

    def _take(self, name: str, values: list[str]) -> None:
        """Other names, or another sheet, undo what was said of rows and columns."""
        for said in (self.keep, self.skip):
            said.data = [ref for ref in said.data if ref not in values]
            if name in ("names", "sheet"):
                said.data = []
        if name == "sheet":
            self.names.data = None
        self[name].data = self[name].data + values if name in ("keep", "skip") else values[0]

    def content(self) -> bytes:
        text = self.pasted.data or ""
        if bool(text.strip()) == bool(self.carried.data):
            raise Refusal("paste_or_file")
        if text.strip():
            self.carried.data = b64encode(text.encode(errors="replace")).decode()
        try:
            return b64decode(self.carried.data or "")
        except ValueError:
            raise Refusal("paste_or_file") from None

    def reading(self) -> Reading:
        keep, skip = tuple(self.keep.data), tuple(self.skip.data)
        return Reading(self.sheet.data or None, (), self.names.data or None, keep, skip)


class Total(NamedTuple):
    name: str
    total: int
    series: int | None = None


@dataclass
class Preview:
    """It is filled step by step, and `refusal` says why it got no further.

    `choices` has the questions that the sender can answer anew, each with its answer so far.
    """

    sheet: Sheet | None = None
    totals: list[Total] = field(default_factory=list)
    count: int = 0
    choices: dict[str, tuple[Sequence[str], str | None]] = field(default_factory=dict)
    refusal: Refusal | None = None

    def read(self, rows: Sequence[CsvRow], reading: Reading, league: bool) -> Sheet:
        grid = Grid(rows)
        said = {"names": [reading.names], "keep": reading.keep, "skip": reading.skip}
        for parameter, refs in said.items():
            if unknown := [ref for ref in refs if ref and ref not in grid]:
                raise Refusal("no_such_line", parameter, text=unknown[0])
        self.sheet = Sheet(grid, reading, league)
        self.count = len(self.sheet.deals)
        return self.sheet

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except Busy:
            raise
        except Refusal as refusal:
            self.refusal = refusal

    @property
    def question(self) -> Unclear | None:
        return self.refusal if isinstance(self.refusal, Unclear) else None

    @property
    def is_shown(self) -> bool:
        return bool(self.sheet or self.totals or self.question)

    @property
    def title(self) -> str:
        """The sheet's first cell, if it stands above the names and the headings."""
        if not self.sheet:
            return ""
        grid, first = self.sheet.grid, self.sheet.grid.rows[0]
        is_caption = first != self.sheet.header and self.sheet.counts.get(first) is False
        return next(iter(grid[first].values()))[:MAX_TITLE] if is_caption else ""

    def shown(self, lines: list[str]) -> list[str]:
        """The first and the last, and the first of those that need a look. "" marks a gap."""
        assert self.sheet
        counts, said = self.sheet.counts, self.sheet.said
        doubted = [line for line in lines if counts.get(line, True) is None or line in said]
        at_fault = self.refusal and self.refusal.facts.get("row")
        chosen = {*lines[:FIRST], *lines[-LAST:], *doubted[:FIRST], self.sheet.edge, at_fault}
        return [ref for ref, _ in groupby(line if line in chosen else "" for line in lines)]

    def toggle(self, line: str) -> str:
        assert self.sheet
        is_lit = self.sheet.counts.get(line) or line in self.sheet.name_parts
        return urlencode({"skip" if is_lit else "keep": line})

    def cell(self, row: str, column: str) -> tuple[bool, str]:
        """Whether the cell is read, and what a tap on it answers."""
        assert self.sheet
        sheet, grid = self.sheet, self.sheet.grid
        seat, line = (row, column) if sheet.down else (column, row)
        if line in sheet.name_parts:
            return bool(sheet.counts[seat]), self.toggle(seat)
        is_lit = bool(sheet.counts[seat] and sheet.counts[line])
        if seat == sheet.labels:
            return is_lit, self.toggle(line)
        if is_lit or not is_word(grid.cell(row, column)):
            return is_lit, ""
        across, down = (
            sum(map(is_word, islice(grid[ref].values(), FIRST))) for ref in (row, column)
        )
        return False, f"names={row if across >= down else column}"
