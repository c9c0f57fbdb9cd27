"""What a page shows of a sheet before it is imported, and the form that carries it meanwhile."""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from flask import request
from wtforms import StringField

from referee.games.refusal import Refusal
from referee.tables.csv.parse import CsvRow, read_rows
from referee.tables.csv.read_sheet import OtherShape, PlainSheet, SheetAnswers, SheetLine
from referee.tables.errors import Busy, Unclear
from referee.tables.text import MAX_TITLE
from referee.web.support.forms import BaseForm, ListField
from referee.web.support.schemas import MAX_UPLOAD
from referee.web.support.turns import take_import_turn

MOST_SHOWN = 50


def read_in_turn(data: bytes) -> list[CsvRow]:
    take_import_turn()
    return read_rows(data)


def allow_a_file(endpoint: str | None, values: dict[str, Any] | None) -> None:
    """A `url_value_preprocessor`, so that it runs before anything reads the form."""
    if request.mimetype == "multipart/form-data":
        request.max_content_length = request.max_form_memory_size = MAX_UPLOAD


class SheetForm(BaseForm):
    """It carries the file as `held`, with the answers so far. A button such as `skip:B` is one."""

    held = StringField()
    names = StringField()
    keep = ListField()
    skip = ListField()

    def __init__(self) -> None:
        super().__init__(request.form or None)
        self.file_name = ""
        if file := request.files.get("file"):
            self.file_name = (file.filename or "").rsplit(".", 1)[0][:MAX_TITLE]
            self.hold(file.read())
        name, _, value = request.form.get("answer", "").partition(":")
        self.saving = name == "save"
        if name in ("keep", "skip", "names"):
            for said in (self.keep, self.skip):
                said.data = [ref for ref in said.data if ref != value and name != "names"]
        if name in self and value:
            self[name].data = [*self[name].data, value] if name in ("keep", "skip") else value

    def hold(self, data: bytes) -> None:
        self.held.data = b64encode(data).decode()

    def content(self) -> bytes:
        with suppress(ValueError):
            if self.held.data:
                return b64decode(self.held.data)
        raise Refusal("no_file")

    def sheet_answers(self) -> SheetAnswers:
        return SheetAnswers((), self.names.data or None, (*self.keep.data,), (*self.skip.data,))


class PlayerKey(NamedTuple):
    """An export's players have no `ref`, as nothing about them can be changed."""

    ref: str
    name: str
    total: int | None = None
    series: int | None = None


@dataclass
class Preview:
    """It is filled step by step. `refusal` says why it got no further."""

    players: list[PlayerKey] = field(default_factory=list)
    count: int = 0
    sheet: PlainSheet | None = None
    doubts: list[Unclear] = field(default_factory=list)
    refusal: Refusal | None = None

    def show(self, sheet: PlainSheet) -> None:
        self.sheet, self.count = sheet, len(sheet.deals)
        self.players = [PlayerKey(sheet.layout.column_ref(i), n) for i, n in sheet.names.items()]

    @contextmanager
    def catching(self, answers: SheetAnswers) -> Iterator[None]:
        try:
            yield
        except Busy:
            raise
        except Refusal as refusal:
            self.refusal = refusal
            is_hopeless = isinstance(refusal, OtherShape) and answers == SheetAnswers()
            if is_hopeless or refusal.code == "not_utf8":
                self.sheet, self.players = None, []

    @property
    def is_shown(self) -> bool:
        return bool(self.sheet or self.players or isinstance(self.refusal, Unclear))

    @property
    def left_out(self) -> tuple[list[SheetLine], int]:
        """The first of them, and how many more there are."""
        lines = self.sheet.left_out() if self.sheet else iter(())
        return list(islice(lines, 4 * MOST_SHOWN)), sum(1 for _ in lines)

    @property
    def counted(self) -> list[SheetLine]:
        """Of a long sheet, the first rows and the last."""
        if not self.sheet:
            return []
        rows = self.sheet.deals
        return list(map(self.sheet.line, rows[:MOST_SHOWN] + rows[MOST_SHOWN:][-MOST_SHOWN:]))
