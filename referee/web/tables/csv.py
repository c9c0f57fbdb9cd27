"""A table's CSV: the download, and the page that makes a table from a file."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock
from typing import Any, Literal

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header
from wtforms import StringField

from referee.games.base import Judged, Written
from referee.games.refusal import Refusal
from referee.tables.csv.parse import CsvRow, read_rows
from referee.tables.csv.read_export import Trust, read_export
from referee.tables.csv.read_sheet import PlainSheet, Reading
from referee.tables.csv.records import RecordReader
from referee.tables.csv.write import Cell, table_rows, to_csv
from referee.tables.errors import Unclear
from referee.tables.table import DealContext, Line, Table
from referee.web.games import GAME_UIS, GAMES, GameName, find_game_ui
from referee.web.support.db import start_table
from referee.web.support.errors import error_message, status_of
from referee.web.support.forms import MOST_PLAYERS, BaseForm
from referee.web.support.i18n import COOKIE
from referee.web.support.schemas import MAX_UPLOAD, validate

bp = Blueprint("imports", __name__)

ANY_GAME = range(2, MOST_PLAYERS + 1)
ONE_IMPORT = Lock()
"""Files are read in turn. Side by side they would take as long, and their memory would add up."""


@dataclass(frozen=True)
class ExportQuery:
    separator: Literal["comma", "semicolon"] | None = None


@dataclass(frozen=True)
class ImportQuery:
    """Answers to the questions that a file may raise."""

    game: GameName | None = None
    figures: Reading | None = None
    trust: Trust | None = None


def export(table: Table, asked: ExportQuery) -> Response:
    game_ui = GAME_UIS[table.game.name]

    def describe(line: Line) -> Mapping[str, Cell]:
        result = line.deal.result
        reason = game_ui.describe_line(line).explanation
        if isinstance(result, Written):
            return {"note": result.note, "reason": reason}
        return {**game_ui.cells(result, line), "reason": reason}

    rows = table_rows(table, game_ui.columns, describe)
    return download(rows, f"{table.game.name}-{table.log[0].at:%Y-%m-%d}", asked)


def download(rows: Iterable[Iterable[Cell]], name: str, asked: ExportQuery) -> Response:
    response = Response(to_csv(rows, *_dialect(asked)), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename=f"{name}.csv")
    return response


def _dialect(asked: ExportQuery) -> tuple[str, str]:
    """The delimiter and the decimal sign that the reader's spreadsheet expects.

    Semicolons go with a decimal comma, except in Switzerland, which has them with a point too.
    """
    locale = _readers_locale()
    comma, swiss = get_decimal_symbol(locale) == ",", locale.territory in ("CH", "LI")
    if asked.separator == "comma" or not (asked.separator or comma or swiss):
        return ",", "."
    return ";", "." if swiss and not comma else ","


def _readers_locale() -> Locale:
    """The browser's, which has a region, unless the reader has chosen another language."""
    header, chosen = request.headers.get("Accept-Language", "")[:200], request.cookies.get(COOKIE)
    tag = parse_accept_header(header, LanguageAccept).best or "en"
    try:
        return Locale.parse(chosen if chosen and not tag.startswith(chosen) else tag, sep="-")
    except (ValueError, UnknownLocaleError):
        return Locale("en")


def read_table(data: bytes, answers: ImportQuery) -> Table:
    with ONE_IMPORT:
        return _table(read_rows(data), answers)


def _table(rows: Sequence[CsvRow], answers: ImportQuery) -> Table:
    for index, header in enumerate(rows[:50]):
        if (column := header.column("record")) is not None:
            body = [row for row in rows[index + 1 :] if row.cells != header.cells]
            if any(row[column] for row in body):
                reader = RecordReader(GAMES, _rejudge)
                return read_export(header, body, reader, _own_cells, answers.trust)
    sheet = PlainSheet(rows, GAMES[answers.game].players if answers.game in GAMES else ANY_GAME)
    headed = (name for name, game_ui in GAME_UIS.items() if sheet.has_columns(game_ui.columns))
    if not (game := answers.game or next(headed, None)):
        raise Unclear("which_game", "game", choices=tuple(GAMES))
    return sheet.table(find_game_ui(game).game, answers.figures)


def _own_cells(line: Line) -> Mapping[str, Cell]:
    """Raises unless the line's ruling can be put into words."""
    game_ui, result = GAME_UIS[line.context.game.name], line.deal.result
    assert isinstance(result, Judged)
    game_ui.describe(result, line)
    return game_ui.cells(result, line)


def _rejudge(entry: object, context: DealContext) -> Judged[Any, Any]:
    """Only an entry that could have been sent as JSON is sound."""
    game_ui = GAME_UIS[context.game.name]
    as_sent = game_ui.deal_from_json(game_ui.deal_to_json(entry, context), context)
    judged = context.judge(entry)
    if as_sent != entry and context.judge(as_sent).scores != judged.scores:
        raise ValueError
    return judged


class ImportForm(BaseForm):
    """While a question is asked, the form carries the file as `held`, and the answers so far."""

    held = StringField()
    game = StringField()
    figures = StringField()
    trust = StringField()

    def content(self) -> bytes:
        if file := request.files.get("file"):
            self.held.data = b64encode(file.read()).decode()
        with suppress(ValueError):
            if self.held.data:
                return b64decode(self.held.data)
        raise Refusal("no_file")

    def answers(self) -> ImportQuery:
        return validate(
            ImportQuery, {name: self[name].data or None for name in vars(ImportQuery())}
        )


@bp.url_value_preprocessor
def allow_a_file(endpoint: str | None, values: dict[str, Any] | None) -> None:
    """Before anything reads the form."""
    if request.mimetype == "multipart/form-data":
        request.max_content_length = request.max_form_memory_size = MAX_UPLOAD


@bp.route("/import", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    form = ImportForm(request.form)
    if request.method != "POST":
        return render_template("import.html", form=form)
    try:
        table = read_table(form.content(), form.answers())
        return redirect(url_for("tables.show", key=start_table(table).key), 303)
    except Refusal as refusal:
        question = refusal if isinstance(refusal, Unclear) else None
        page = render_template(
            "import.html",
            form=form if question else ImportForm(),
            question=question,
            message=error_message(refusal),
        )
        return page, status_of(refusal)
