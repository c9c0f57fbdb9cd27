"""A table's two CSV files, as downloads: the scores, and the export with every detail."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from flask import Response, request
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from referee.games.base import Written
from referee.tables.csv.scores import corner
from referee.tables.csv.write import Cell, as_text, table_rows, to_csv
from referee.tables.table import Line, Table
from referee.tables.text import without_marks
from referee.web.games import GAME_UIS
from referee.web.games.base import GameUI
from referee.web.support.i18n import COOKIE, LANGUAGES, language, lazy_gettext
from referee.web.support.i18n import gettext as _

PLAYED = lazy_gettext("What was played")


@dataclass(frozen=True)
class ExportQuery:
    separator: Literal["comma", "semicolon"] | None = None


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


def scores(table: Table, asked: ExportQuery) -> Response:
    rows = (map(as_text, row) for row in _score_rows(table, GAME_UIS[table.game.name]))
    return download(rows, f"{table.game.name}-scores-{table.log[0].at:%Y-%m-%d}", asked)


def played_titles() -> set[str]:
    """A scores file may be imported by someone who reads another language."""
    return {language(code).catalogue.gettext(PLAYED.text) for code in LANGUAGES}


def _score_rows(table: Table, game_ui: GameUI) -> Iterator[list[Cell]]:
    headings = [str(PLAYED), *map(str, game_ui.score_columns.values())]
    yield [corner(game_ui.title), *table.names.values(), *headings]
    for line in table.lines:
        if not line.struck and table.is_hand(line.deal):
            number = table.hand_number(line.deal.number)
            yield [number, *map(line.scores.get, table.names), *_played(line, game_ui)]
    yield [_("Total"), *table.totals.values(), *[None] * len(headings)]


def _played(line: Line, game_ui: GameUI) -> list[Cell]:
    result, description = line.deal.result, game_ui.describe_line(line)
    if isinstance(result, Written):
        return [result.note or description.what, *[None] * len(game_ui.score_columns)]
    words = f"{description.who}: {description.what}" if description.who else description.what
    return [without_marks(words), *map(game_ui.cells(result, line).get, game_ui.score_columns)]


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
