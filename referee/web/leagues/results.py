"""Series that were kept on paper or in a spreadsheet, as a part of the league's season."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, flash, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from referee.games.refusal import Refusal
from referee.leagues.club import PastResults
from referee.leagues.organiser import Organiser
from referee.tables.csv.read_sheet import PlainSheet, SheetAnswers
from referee.web.leagues.views import render, to_season
from referee.web.support.db import leagues
from referee.web.support.errors import error_message, status_of
from referee.web.support.i18n import gettext as _
from referee.web.support.links import open_by_link
from referee.web.tables.preview import Preview, SheetForm, allow_a_file, read_in_turn

bp = Blueprint("results", __name__)
bp.url_value_preprocessor(allow_a_file)
open_by_link(bp, lambda key: leagues.find(key))


@dataclass(frozen=True)
class ResultsQuery(SheetAnswers):
    title: str | None = None


def add_sheet(data: bytes, answers: ResultsQuery) -> bool:
    """For a script, which is asked what is in doubt. False for a repeat."""
    sheet = PlainSheet(read_in_turn(data), answers, league=True)
    sheet.check()
    for doubt in sheet.doubts():
        raise doubt
    return Organiser(leagues, g.link).add_results(sheet.series(), answers.title or sheet.title)


class ResultsForm(SheetForm):
    pasted = StringField()
    title = StringField()

    def content(self) -> bytes:
        """From the preview on, pasted text is held as a file is."""
        text = self.pasted.data or ""
        if bool(text.strip()) == bool(self.held.data):
            raise Refusal("paste_or_file")
        if text.strip():
            self.hold(text.encode(errors="replace"))
        return super().content()


@bp.route("/l/<key>/results", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    form, preview, warning = ResultsForm(), Preview(), ""
    earlier = leagues.club(g.link).results
    if request.method == "POST":
        with preview.catching(answers := form.sheet_answers()):
            preview.show(sheet := PlainSheet(read_in_turn(form.content()), answers, league=True))
            form.title.data = request.form.get("title", sheet.title or form.file_name)
            sheet.check()
            preview.doubts, figures = list(sheet.doubts()), sheet.series()
            if form.saving:
                Organiser(leagues, g.link).add_results(figures, form.title.data)
                flash(_("The results are in the league."))
                return to_season()
            own = zip(preview.players, figures.values(), strict=True)
            preview.players = [p._replace(total=sum(n), series=len(n)) for p, n in own]
            warning = _compare(figures, earlier, form)
    if preview.is_shown:
        form.pasted.data = None
    shown = {"preview": preview, "added": earlier, "warning": warning}
    refusal = preview.refusal
    page = render("results", form=form, message=refusal and error_message(refusal), **shown)
    return page, status_of(refusal) if refusal else 200


def _compare(
    figures: dict[str, tuple[int, ...]], earlier: Sequence[PastResults], form: ResultsForm
) -> str:
    """Warn of figures that would count twice. A repeat gets its old title, and so adds nothing."""
    played = {name: own for name, own in figures.items() if own}
    if same := next((each for each in earlier if each.figures == played), None):
        form.title.data = same.title
        return _(
            "These figures are in the league already. They count again only under another title."
        )
    for each in earlier:
        again = sum(played.get(name, ())[: len(own)] == own for name, own in each.figures.items())
        if 2 * again >= len(each.figures):  # A few may have been corrected since.
            return _(
                "These include results that you added before. Take those out, or they count twice."
            )
    return ""


@bp.post("/l/<key>/results/<int:number>/remove")
def remove(number: int) -> ResponseReturnValue:
    Organiser(leagues, g.link).remove_results(number)
    flash(_("The results are taken out."))
    return redirect(url_for(".add"), 303)
