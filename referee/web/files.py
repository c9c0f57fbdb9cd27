"""CSV for the reader of this request, and a table from whatever CSV they send."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from flask import Response, request

from referee.games.game import Judged, Written
from referee.tables.errors import Unclear
from referee.tables.files import exported, plain, records
from referee.tables.files.export import Cell, table_rows, to_csv
from referee.tables.files.grid import read_rows
from referee.tables.table import Line, Place, Table
from referee.web.games import CORNERS, GAMES, corner_of
from referee.web.languages import COOKIE


@dataclass(frozen=True)
class Download:
    separator: Literal["comma", "semicolon"] | None = None


@dataclass(frozen=True)
class Answers:
    """To the questions that a file may raise."""

    game: str | None = None
    figures: plain.Reading | None = None
    trust: exported.Trust | None = None


def export(table: Table, asked: Download) -> Response:
    corner = CORNERS[table.game.name]

    def describe(line: Line) -> Mapping[str, Cell]:
        result = line.deal.result
        reason = corner.summary(line).explanation
        if isinstance(result, Written):
            return {"note": result.note, "reason": reason}
        return {**corner.cells(result, line), "reason": reason}

    rows = table_rows(table, corner.columns, describe)
    return download(rows, f"{table.game.name}-{table.log[0].at:%Y-%m-%d}", asked)


def download(rows: Iterable[Iterable[Cell]], name: str, asked: Download) -> Response:
    response = Response(to_csv(rows, _delimiter(asked)), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename=f"{name}.csv")
    return response


def _delimiter(asked: Download) -> str:
    """Unless the address says, semicolons where the reader's decimal sign is the comma."""
    if asked.separator:
        return "," if asked.separator == "comma" else ";"
    try:
        locale = Locale.parse(
            request.cookies.get(COOKIE) or request.accept_languages.best or "en", sep="-"
        )
    except (ValueError, UnknownLocaleError):
        return ","
    return ";" if get_decimal_symbol(locale) == "," else ","


def imported(data: bytes, answers: Answers) -> Table:
    rows = read_rows(data)
    for index, header in enumerate(rows[:50]):
        if (column := header.column("record")) is not None:
            body = [row for row in rows[index + 1 :] if row.cells != header.cells]
            if any(row[column] for row in body):
                reader = records.Reader(GAMES, _rejudge)
                return exported.restore(header, body, reader, answers.trust)
    sheet = plain.Sheet(rows)
    headed = (name for name, corner in CORNERS.items() if sheet.has_columns(corner.columns))
    if not (game := answers.game or next(headed, None)):
        raise Unclear("which_game", "game", choices=tuple(GAMES))
    return sheet.table(corner_of(game).game, answers.figures)


def _rejudge(entry: object, place: Place) -> Judged[Any, Any]:
    """Only an entry that could have been sent as JSON is sound."""
    corner = CORNERS[place.game.name]
    as_sent = place.judge(corner.read_deal(corner.show_deal(entry, place), place))
    if (judged := place.judge(entry)).scores != as_sent.scores:
        raise ValueError
    return judged
