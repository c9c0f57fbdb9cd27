"""A new table from a file. A script is asked what is in doubt, and a page shows its guess."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, get_args

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from referee.games.base import Judged
from referee.games.refusal import Refusal
from referee.tables.csv.figures import Reading, ends_with_sums
from referee.tables.csv.parse import CsvRow
from referee.tables.csv.read_export import TRUST, Trust, read_export, read_unplayed
from referee.tables.csv.read_sheet import PlainSheet, SheetAnswers
from referee.tables.csv.records import RecordReader
from referee.tables.csv.scores import read_scores
from referee.tables.csv.write import Cell
from referee.tables.errors import Unclear
from referee.tables.table import DealContext, Line, Table
from referee.web.games import GAME_UIS, GAMES, GameName, find_game_ui
from referee.web.support.db import start_table
from referee.web.support.errors import error_message, status_of
from referee.web.support.forms import MOST_PLAYERS
from referee.web.support.schemas import validate
from referee.web.tables.csv import played_titles
from referee.web.tables.preview import PlayerKey, Preview, SheetForm, allow_a_file, read_in_turn

bp = Blueprint("imports", __name__)
bp.url_value_preprocessor(allow_a_file)
bp.add_app_template_global(error_message)

ANY_GAME = range(2, MOST_PLAYERS + 1)


@dataclass(frozen=True)
class ImportQuery(SheetAnswers):
    """Answers to the questions that a file may raise."""

    game: GameName | None = None
    figures: Reading | None = None
    trust: Trust | None = None


def read_table(data: bytes, answers: ImportQuery) -> Table:
    rows = read_in_turn(data)
    if table := _from_export(rows, answers.trust):
        return table
    sheet = PlainSheet(rows, answers)
    _check(sheet, game := _game_of(sheet, answers))
    for doubt in sheet.doubts():
        raise doubt
    return _from_sheet(sheet, game, answers.figures)


def _from_export(rows: Sequence[CsvRow], trust: Trust | None) -> Table | None:
    """From either of the files that Referee writes."""
    if table := read_scores(rows, GAMES, played_titles()):
        return table
    for index, header in enumerate(rows[:50]):
        if (column := header.column("record")) is not None:
            body = [row for row in rows[index + 1 :] if row.cells != header.cells]
            if not body:
                return read_unplayed(header, RecordReader(GAMES, _rejudge))
            if any(row[column] for row in body):
                return read_export(header, body, RecordReader(GAMES, _rejudge), _own_cells, trust)
    return None


def _game_of(sheet: PlainSheet, answers: ImportQuery) -> str | None:
    headed = (name for name, game_ui in GAME_UIS.items() if sheet.has_columns(game_ui.columns))
    return answers.game or next(headed, None)


def _check(sheet: PlainSheet, game: str | None) -> None:
    allowed, count = find_game_ui(game).game.players if game else ANY_GAME, len(sheet.names)
    if count <= allowed[-1] or sheet.layout.down:
        sheet.check()
    if count > allowed[-1]:
        raise Refusal("player_count", "player", least=allowed[0], most=allowed[-1], count=count)


def _from_sheet(sheet: PlainSheet, game: str | None, figures: Reading | None) -> Table:
    if not game:
        raise Unclear("which_game", "game", choices=tuple(GAMES))
    return sheet.table(find_game_ui(game).game, figures)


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


class ImportForm(SheetForm):
    """Each preview has an `id` of its own."""

    id = StringField()
    game = StringField()
    figures = StringField()
    trust = StringField()

    def answers(self) -> ImportQuery:
        chosen = {name: self[name].data or None for name in ("game", "figures", "trust")}
        return validate(ImportQuery, vars(self.sheet_answers()) | chosen)

    def once_for(self) -> str:
        return f"import {session['csrf_token']} {self.id.data}" if self.id.data else ""


@dataclass
class TablePreview(Preview):
    """`questions` has each one's choices, and the one that is lit."""

    questions: dict[str, tuple[Sequence[str], str | None]] = field(default_factory=dict)

    @property
    def is_asking(self) -> bool:
        return isinstance(self.refusal, Unclear)

    def read(self, rows: Sequence[CsvRow], answers: ImportQuery) -> Table:
        try:
            table = _from_export(rows, answers.trust)
        except Unclear:
            self.questions["trust"] = TRUST, None
            raise
        if not table:
            return self._read_sheet(PlainSheet(rows, answers), answers)
        self.players = [PlayerKey("", *each) for each in table.summary.totals.items()]
        self.count = len(table.deals)
        if answers.trust:
            self.questions["trust"] = TRUST, answers.trust
        return table

    def _read_sheet(self, sheet: PlainSheet, answers: ImportQuery) -> Table:
        self.show(sheet)
        self.questions["game"] = tuple(GAMES), (game := _game_of(sheet, answers))
        _check(sheet, game)
        self.doubts = list(sheet.doubts())
        figures: Reading | None = None
        with suppress(Unclear):
            figures = sheet.reading(answers.figures)
        if not sheet.settled:
            can_be_summed = figures == "summed" or ends_with_sums(sheet.figures)
            self.questions["figures"] = get_args(Reading)[: 2 + can_be_summed], figures
        self.count -= figures == "summed"
        totals = zip(self.players, sheet.totals(figures or "scores"), strict=True)
        self.players = [player._replace(total=total) for player, total in totals]
        return _from_sheet(sheet, game, figures)


@bp.route("/import", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    form, preview = ImportForm(), TablePreview()
    if request.method == "POST":
        with preview.catching(form.sheet_answers()):
            table = preview.read(read_in_turn(form.content()), form.answers())
            if form.saving:
                return redirect(
                    url_for("tables.show", key=start_table(table, form.once_for()).key), 303
                )
    if not form.saving:
        form.id.data = secrets.token_urlsafe(12)
    refusal = preview.refusal
    message = refusal and error_message(refusal)
    page = render_template("import.html", form=form, preview=preview, message=message)
    return page, status_of(refusal) if refusal and not preview.is_asking else 200
