"""A new table from a file, or from pasted cells. A script and a page are asked the same."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from referee.games.base import Judged
from referee.games.refusal import Refusal
from referee.tables import changes
from referee.tables.csv import figures as sums
from referee.tables.csv.headings import kinds
from referee.tables.csv.parse import CsvRow
from referee.tables.csv.questions import check, meaning_of
from referee.tables.csv.read_export import TRUST, Trust, read_export, read_unplayed
from referee.tables.csv.read_sheet import Reading
from referee.tables.csv.records import RecordReader
from referee.tables.csv.scores import read_scores
from referee.tables.csv.write import Cell
from referee.tables.errors import Unclear
from referee.tables.table import DealContext, Line, Table
from referee.tables.text import cleaned_names, without_marks
from referee.web.games import GAME_UIS, GAMES, GameName, find_game_ui
from referee.web.support.db import start_table
from referee.web.support.errors import error_message, status_of
from referee.web.support.schemas import validate
from referee.web.tables.csv import played_titles
from referee.web.tables.preview import Preview, SheetForm, Total, allow_a_file, read_in_turn

bp = Blueprint("imports", __name__)
bp.url_value_preprocessor(allow_a_file)
bp.add_app_template_filter(without_marks, "unmarked")


@dataclass(frozen=True)
class ImportQuery(Reading):
    """Answers to the questions that a file may raise."""

    game: GameName | None = None
    figures: sums.Meaning | None = None
    trust: Trust | None = None


def read_table(data: bytes, answers: ImportQuery, preview: Preview) -> Table:
    rows = read_in_turn(data, answers)
    if answers.trust:
        preview.choices["trust"] = TRUST, answers.trust
    if table := _from_export(rows, answers.trust):
        preview.totals = [Total(*each) for each in table.summary.totals.items()]
        preview.count = len(table.deals)
        return table
    return _from_sheet(*_without_records(rows, answers), preview)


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


def _without_records(
    rows: Sequence[CsvRow], answers: ImportQuery
) -> tuple[Sequence[CsvRow], ImportQuery]:
    """An export that has lost its records is a sheet of scores, whose headings answer for it."""
    header = next((row for row in rows[:50] if row.column("struck") is not None), None)
    if not header or not (names := header.columns("score")):
        return rows, answers
    cleaned, struck = cleaned_names(names.values()), header.column("struck")
    names = {i: cleaned.get(name, name) for i, name in names.items()}
    titles = names | {i: cell for i, cell in header.cells.items() if i == header.column("note")}
    deals = (r for r in rows if r.number > header.number and not r.read_figure(struck or 0, header))
    body = [CsvRow(row.number, {i: row[i] for i in titles if row[i]}) for row in deals]
    games = (name for name, ui in GAME_UIS.items() if None not in map(header.column, ui.columns))
    known = {"game": answers.game or next(games, None), "figures": "scores"}
    answers = validate(ImportQuery, vars(answers) | known)
    return [CsvRow(header.number, titles), *body], replace(
        answers, player=answers.player or (*names.values(),)
    )


def _from_sheet(rows: Sequence[CsvRow], answers: ImportQuery, preview: Preview) -> Table:
    sheet = preview.read(rows, answers, league=False)
    figures, meaning = sheet.figures(sheet.deals), sheet.meaning or answers.figures or "scores"
    totals = sums.totals(figures, meaning) or [0] * len(sheet.players)
    preview.totals = list(map(Total, sheet.players.values(), totals))
    preview.count -= meaning == "summed"
    if answers.game:
        preview.choices["game"] = tuple(GAMES), answers.game
    if answers.figures and not sheet.meaning:
        can_be_summed = meaning == "summed" or sums.ends_with_sums(figures)
        preview.choices["figures"] = get_args(sums.Meaning)[: 2 + can_be_summed], meaning
    check(sheet)
    if not answers.game:
        raise Unclear("which_game", "game", choices=tuple(GAMES))
    game = find_game_ui(answers.game).game
    if len(sheet.players) not in game.players:
        least, most, count = game.players[0], game.players[-1], len(sheet.players)
        raise Refusal("player_count", "player", least=least, most=most, count=count)
    table = changes.opening(game, list(sheet.players.values()), game.rules(), preview.title)
    changes.allowed_number(preview.count)
    scores = sums.scores(figures, meaning_of(sheet, answers.figures))
    note = next((seat for seat, name in sheet.names.items() if kinds(name) == {"note"}), "")
    notes = (sheet.grid.cell(line, note) for line in sheet.deals)
    written = enumerate(map(changes.write_in, scores, notes), start=1)
    return table.after(*(changes.later(table, each, number) for number, each in written))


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
        return validate(ImportQuery, vars(self.reading()) | chosen)

    def once_for(self) -> str:
        return f"import {session['csrf_token']} {self.id.data}" if self.id.data else ""


@bp.route("/import", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    form, preview = ImportForm(), Preview()
    if request.method == "POST":
        with preview.catching():
            table = read_table(form.content(), form.answers(), preview)
            if form.saving:
                return redirect(
                    url_for("tables.show", key=start_table(table, form.once_for()).key), 303
                )
    if not form.saving:
        form.id.data = secrets.token_urlsafe(12)
    if preview.is_shown:
        form.pasted.data = None
    refusal = preview.refusal
    message = refusal and error_message(refusal)
    page = render_template("import.html", form=form, preview=preview, message=message)
    return page, status_of(refusal) if refusal and not preview.question else 200
