"""A league's pages. Each has the league in `g.link`."""

from dataclasses import dataclass
from functools import partial
from urllib.parse import unquote

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from referee.games.refusal import Refusal
from referee.leagues.ranking import Order, Rank, known_names, ranking
from referee.leagues.store import LeagueLink, LeagueTable
from referee.tables.cache import cached_property
from referee.tables.store import TableLink
from referee.tables.table import TableSummary
from referee.web.games import GAME_UIS, find_game_ui
from referee.web.support.db import leagues, recent, remember, start_league, start_table, store
from referee.web.support.errors import error_message, status_of
from referee.web.support.formatting import listed
from referee.web.support.forms import BaseForm
from referee.web.support.fragments import cached_page
from referee.web.support.i18n import gettext as _
from referee.web.support.links import allows_watchers, is_unchanged, open_by_link, replace_link

bp = Blueprint("leagues", __name__)
open_by_link(bp, lambda key: leagues.find(key))


@dataclass(frozen=True)
class Season:
    """A league as it stands, for its page and its JSON routes alike."""

    league: LeagueLink
    by: Order

    @cached_property
    def tables(self) -> list[tuple[LeagueTable, TableSummary]]:
        return list(leagues.tables(self.league))

    @property
    def ranking(self) -> list[Rank]:
        return ranking(self.league.game, (table for _, table in self.tables), self.by)

    @property
    def differences(self) -> list[str]:
        """The rules that bear on the totals, and that its deals were not all played by."""
        played = {rules for _, table in self.tables for rules in table.played_by}
        names = GAME_UIS[self.league.game.name].rules_form.affect_totals
        return [name for name in names if len({vars(rules)[name] for rules in played}) > 1]

    @property
    def warning(self) -> str:
        if not (differences := self.differences):
            return ""
        game_ui = GAME_UIS[self.league.game.name]
        form = game_ui.rules_form(game_ui.game, meta={"csrf": False})
        return _(
            "These tables are scored in different ways, so totals may not compare: %(rules)s.",
            rules=listed(map(form.label_of, differences)),
        )


class NewLeagueForm(BaseForm):
    game = StringField(default=next(iter(GAME_UIS)))
    title = StringField(default="")


class AddTableForm(BaseForm):
    link = StringField(default="")

    @property
    def key(self) -> str:
        """From the address of any of the table's pages, or on its own."""
        path = unquote(request.form.get("recent") or self.link.data or "").strip()
        return path.rpartition("/t/")[2].replace("?", "/").replace("#", "/").partition("/")[0]


@bp.route("/leagues/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    form, refused = NewLeagueForm(request.form or None), None
    if request.method == "POST":
        try:
            league = start_league(find_game_ui(form.game.data or "").game, form.title.data or "")
            return redirect(url_for(".show", key=league.key), 303)
        except Refusal as refusal:
            refused = refusal
    return _render("new", refused, form=form)


@bp.get("/l/<key>")
@allows_watchers
def show() -> ResponseReturnValue:
    if is_unchanged():
        return "", 304
    remember(g.link)
    season = Season(g.link, "average" if request.args.get("by") == "average" else "total")
    draw = partial(render_template, "leagues/show.html", link=g.link, season=season)
    return draw(change_form=BaseForm()) if g.link.keeper else cached_page(g.link.etag, draw)


@bp.route("/l/<key>/add", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    form, refused = AddTableForm(request.form or None), None
    if request.method == "POST":
        try:
            leagues.add(g.link, form.key)
            return redirect(url_for(".show"), 303)
        except Refusal as refusal:
            refused = refusal
    linked = {table.id for table in g.link.tables if table.watch_key}
    tables = [
        (link.watch_key, store.summary(link.id, link.game, link.version))
        for link in recent(TableLink, store.find)
        if link.game is g.link.game and link.id not in linked
    ]
    return _render("add", refused, league=g.link, form=form, recent=tables)


@bp.route("/l/<key>/new", methods=["GET", "POST"])
def new_table() -> ResponseReturnValue:
    """With the league's names to tap, and the rules of its latest table."""
    sent, game_ui = request.method == "POST", GAME_UIS[g.link.game.name]
    tables = [table for _, table in leagues.tables(g.link)]
    form = game_ui.rules_form(game_ui.game, request.form or None)
    if tables and not sent:
        form.fill(tables[-1].rules)

    def accept() -> str:
        key = start_table(form.table()).key
        leagues.add(g.link, key)
        return url_for("tables.show", key=key)

    known, back = known_names(tables), url_for(".show")
    return game_ui.choose_rules(form, "new.html", accept if sent else None, known=known, back=back)


@bp.post("/l/<key>/remove/<int:number>")
def remove(number: int) -> ResponseReturnValue:
    leagues.remove(g.link, number)
    return redirect(url_for(".show"), 303)


@bp.route("/l/<key>/share", methods=["GET", "POST"])
@allows_watchers
def share() -> ResponseReturnValue:
    if request.method == "POST":
        return replace_link()
    return _render("share", league=g.link, change_form=BaseForm())


@bp.post("/l/<key>/delete")
def delete() -> ResponseReturnValue:
    g.link.delete(store.file)
    flash(_("The league is deleted."))
    return redirect(url_for("home.index"), 303)


def _render(page: str, refused: Refusal | None = None, **context: object) -> ResponseReturnValue:
    message = refused and error_message(refused)
    html = render_template(f"leagues/{page}.html", message=message, **context)
    return html, status_of(refused) if refused else 200
