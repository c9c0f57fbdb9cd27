"""Series that were kept on paper or in a spreadsheet, as a part of the league's season."""

from dataclasses import dataclass

from flask import Blueprint, flash, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from referee.games.refusal import Refusal
from referee.leagues.organiser import Organiser
from referee.tables import changes
from referee.tables.csv.questions import check
from referee.tables.csv.read_sheet import Reading
from referee.tables.csv.scores import corner
from referee.tables.text import roster
from referee.web.games import GAMES
from referee.web.leagues.views import render, to_season
from referee.web.support.db import leagues
from referee.web.support.errors import error_message, status_of
from referee.web.support.i18n import gettext as _
from referee.web.support.links import open_by_link
from referee.web.tables.preview import Preview, SheetForm, Total, allow_a_file, read_in_turn

bp = Blueprint("results", __name__)
bp.url_value_preprocessor(allow_a_file)
open_by_link(bp, lambda key: leagues.find(key))


@dataclass(frozen=True)
class ResultsQuery(Reading):
    title: str | None = None
    replace: str | None = None


def read_series(data: bytes, reading: Reading, preview: Preview) -> dict[str, tuple[int, ...]]:
    """Each player's figures. An empty cell is a series that wasn't played."""
    rows = read_in_turn(data, reading)
    is_scores_file = any(row[0].lower() in map(corner, GAMES) for row in rows[:50])
    if is_scores_file or any(
        r.column("record") is not None and r.columns("score") for r in rows[:50]
    ):
        raise Refusal("export_of_a_table")
    sheet = preview.read(rows, reading, league=True)
    columns = zip(*sheet.figures(sheet.deals), strict=True)
    played = [tuple(n for n in own if n is not None) for own in columns]
    preview.totals = list(map(Total, sheet.players.values(), map(sum, played), map(len, played)))
    check(sheet)
    names = roster(list(sheet.players.values()), range(len(played) + 1))
    return {name: changes.write_in(own, "").scores for name, own in zip(names, played, strict=True)}


def add_sheet(data: bytes, query: ResultsQuery) -> bool:
    """False for a repeat."""
    preview = Preview()
    figures = read_series(data, query, preview)
    return Organiser(leagues, g.link).add_results(
        figures, query.title or preview.title, query.replace, title_tells_apart=bool(query.title)
    )


class ResultsForm(SheetForm):
    title = StringField()


@bp.route("/l/<key>/results", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    form, preview, instead_of = ResultsForm(), Preview(), request.form.get("replace")
    earlier = leagues.club(g.link).results
    if request.method == "POST":
        with preview.catching():
            figures = read_series(form.content(), form.reading(), preview)
            if form.saving or instead_of:
                Organiser(leagues, g.link).add_results(figures, form.title.data or "", instead_of)
                flash(_("The results are in the league."))
                return to_season()
        if preview.sheet and not form.title.data:
            form.title.data = preview.title or form.sheet.data or form.file_name
    if preview.is_shown:
        form.pasted.data = None
    shown = {"preview": preview, "added": earlier}
    refusal = preview.refusal
    page = render("results", form=form, message=refusal and error_message(refusal), **shown)
    return page, status_of(refusal) if refusal and not preview.question else 200


@bp.post("/l/<key>/results/<int:number>/remove")
def remove(number: int) -> ResponseReturnValue:
    Organiser(leagues, g.link).remove_results(number)
    flash(_("The results are taken out."))
    return redirect(url_for(".add"), 303)
