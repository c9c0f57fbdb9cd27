"""A league's pages. Each has the league in `g.link`."""

import sys
from hashlib import sha256
from itertools import accumulate

from flask import Blueprint, current_app, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.leagues.organiser import Organiser
from referee.leagues.ranking import Order
from referee.leagues.season import Season
from referee.tables.cache import Cache
from referee.tables.changes import MAX_NAMES
from referee.tables.errors import Conflict, Missing
from referee.tables.store import TableLink
from referee.web.games import GAME_UIS, find_game_ui
from referee.web.leagues.forms import AddTableForm, LeagueRulesForm, MergeForm, NewLeagueForm
from referee.web.support.chart import Chart
from referee.web.support.db import leagues, spend_quota, start_league, store
from referee.web.support.errors import error_message, is_submitted
from referee.web.support.formatting import figure, isolated, listed
from referee.web.support.forms import BaseForm, ChangeForm
from referee.web.support.i18n import get_locale
from referee.web.support.i18n import gettext as _
from referee.web.support.links import (
    allows_watchers,
    is_unchanged,
    open_by_link,
    replace_link,
    to_watchers_address,
)
from referee.web.support.phone import known, remember

bp = Blueprint("leagues", __name__)
open_by_link(bp, lambda key: leagues.find(key))

WATCHED_PAGES = Cache[str](8_000_000, lambda page: 2000 + sys.getsizeof(page))
"""After each deal a whole room asks for the same page, which holds nothing of a session."""


@bp.get("/l/<key>")
@allows_watchers
def show() -> ResponseReturnValue:
    """Tonight while an evening is open, and otherwise the season, unless the address says."""
    if is_unchanged():
        return "", 304
    remember(g.link)
    season = Season(leagues, g.link)
    if g.link.is_group:
        return _draw_group(season)
    if g.link.keeper:
        return _draw_league(season, change_form=BaseForm())
    page = (sha256(request.url.encode()).digest(), get_locale().language)
    return WATCHED_PAGES.get(
        page, (store.file.generation, g.link.etag), lambda old: _draw_league(season)
    )


@bp.get("/l/<key>/print")
@allows_watchers
def print_ranking() -> ResponseReturnValue:
    if g.link.keeper:
        return to_watchers_address()
    return ("", 304) if is_unchanged() else _draw_league(Season(leagues, g.link), printing=True)


@bp.get("/l/<key>/player")
@allows_watchers
def player() -> ResponseReturnValue:
    """One member's record."""
    season, game_ui = Season(leagues, g.link), GAME_UIS[g.link.game.name]
    name, by = season.members.of(request.args.get("name", "")), _order(season)
    if not (rank := next((rank for rank in season.ranking(by) if rank.name == name), None)):
        raise Missing("no_such_player", text=name)
    by = "share" if by == "share" else "total"
    rows = [
        (number, occasion, occasion.totals[name], season.place(occasion, name, by))
        for number, occasion in enumerate(season.occasions, start=1)
        if name in occasion.totals
    ]
    return render(
        "player", rank=rank, rows=rows, record=game_ui.record(list(season.lines_of(name)))
    )


def _draw_group(season: Season) -> str:
    """With the links by which this phone keeps any of its tables."""
    ids = season.tables.keys()
    kept = {link.id: link.key for link in known(TableLink, store.find) if link.keeper}
    evenings = [occasion.totals for occasion in season.occasions]
    running = {
        rank.name: list(accumulate(totals.get(rank.name, 0) for totals in evenings))
        for rank in season.ranking(_order(season))[:MAX_NAMES]
    }
    change_form = ChangeForm()
    change_form.renew(g.link.revision)
    return _draw_league(
        season,
        kept={table_id: kept[table_id] for table_id in ids if table_id in kept},
        chart=Chart(running) if evenings[1:] else None,
        change_form=change_form,
    )


def _draw_league(season: Season, **context: object) -> str:
    number = request.args.get("evening", type=int)
    if number is None and "by" not in request.args and season.club.tonight:
        number = len(season.club.evenings)
    return render_template(
        "leagues/season.html" if number is None else "leagues/evening.html",
        link=g.link,
        season=season,
        number=number,
        evening=None if number is None else season.evening(number),
        warning=_warning(season),
        by=_order(season),
        by_share=_is_by_share(season),
        **context,
    )


def _is_by_share(season: Season) -> bool:
    """Where losses are counted, the share of games lost takes the place of the average."""
    return season.league.game.fewest_wins and not season.club.results


def _order(season: Season) -> Order:
    usual = "average" if season.club.evenings or _is_by_share(season) else "total"
    if request.args.get("by", usual) not in ("average", "share"):
        return "total"
    return "share" if _is_by_share(season) else "average"


def _warning(season: Season) -> str:
    game_ui = GAME_UIS[g.link.game.name]
    if not (differences := season.differences(game_ui.rules_form.affect_totals)):
        return ""
    form = game_ui.rules_form(game_ui.game, meta={"csrf": False})
    return _(
        "These tables are scored in different ways, so totals may not compare: %(rules)s.",
        rules=listed(map(form.label_of, differences)),
    )


@bp.route("/l/<key>/add", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    form = AddTableForm(request.form or None)
    if is_submitted():
        leagues.add(g.link, form.key)
        return to_season()
    linked = {table.id for table in g.link.tables if table.watch_key and not table.taken_out}
    tables = [
        (link.watch_key, store.summary(link.id, link.game, link.version))
        for link in known(TableLink, store.find)
        if link.game is g.link.game and link.id not in linked
    ]
    return render("add", form=form, recent=tables)


@bp.route("/l/<key>/new", methods=["GET", "POST"])
def new_table() -> ResponseReturnValue:
    """With the league's names to tap, and the rules of its latest table."""
    sent, game_ui = request.method == "POST", GAME_UIS[g.link.game.name]
    season = Season(leagues, g.link)
    form = game_ui.rules_form(game_ui.game, request.form or None)
    if season.tables and not sent:
        latest = season.tables[max(season.tables)][1]
        form.inherit(latest.rules, len(latest.seated))

    def accept() -> str:
        table = form.table()
        spend_quota()
        return url_for("tables.show", key=leagues.start_table(g.link, table).key)

    context = {"known": season.names, "back": url_for(".show")}
    return game_ui.choose_rules(form, "new.html", accept if sent else None, **context)


@bp.post("/l/<key>/remove/<int:number>")
def remove(number: int) -> ResponseReturnValue:
    leagues.take_out(g.link, number)
    return to_season()


@bp.post("/l/<key>/put-back/<int:number>")
def put_back(number: int) -> ResponseReturnValue:
    leagues.take_out(g.link, number, False)
    return to_season()


@bp.route("/l/<key>/rules", methods=["GET", "POST"])
def rules() -> ResponseReturnValue:
    organiser, club = Organiser(leagues, g.link), leagues.club(g.link)
    form = LeagueRulesForm(request.form or None)
    if is_submitted():
        organiser.set_rules(**form.changed())
        return redirect(url_for(".table_rules" if "tables" in request.form else ".show"), 303)
    if not request.form:
        form.fill(club.rules)
    return render("rules", form=form, table_rules=organiser.table_rules(club))


@bp.route("/l/<key>/table-rules", methods=["GET", "POST"])
def table_rules() -> ResponseReturnValue:
    sent, game_ui = request.method == "POST", GAME_UIS[g.link.game.name]
    organiser = Organiser(leagues, g.link)
    form = game_ui.rules_form(game_ui.game, request.form or None)
    if not sent:
        form.fill(organiser.table_rules(leagues.club(g.link)))
        form.renew(g.link.revision)

    def accept() -> str:
        if form.version.data != g.link.revision:
            flash(error_message(Conflict("league_changed")))
            return url_for(".rules")
        organiser.set_table_rules(form.rules())
        return url_for(".show")

    return game_ui.choose_rules(form, "choose_rules.html", accept if sent else None, league=g.link)


@bp.route("/l/<key>/members", methods=["GET", "POST"])
def members() -> ResponseReturnValue:
    form, organiser = MergeForm(request.form or None), Organiser(leagues, g.link)
    if is_submitted():
        if "unmerge" in request.form:
            organiser.unmerge(request.form["unmerge"])
        else:
            _show_merged(organiser.merge(form.wrong.data or "", form.right.data or ""))
        return redirect(url_for(".members"), 303)
    return render("members", form=form, season=Season(leagues, g.link))


def _show_merged(name: str) -> None:
    for rank in Season(leagues, leagues.find(g.link.key)).ranking():
        if rank.name == name:
            facts = {"name": isolated(name), "total": figure(rank.total), "count": rank.tables}
            flash(_("%(name)s now has a total of %(total)s. Series: %(count)s.", **facts))


@bp.route("/leagues/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    form = NewLeagueForm(request.form or None)
    if is_submitted():
        league = start_league(find_game_ui(form.game.data or "").game, form.title.data or "")
        if not current_app.config["POCKET"]:
            flash(_("Bookmark this page: its link is your key."))
        return redirect(url_for(".show", key=league.key), 303)
    return render("new", form=form)


@bp.route("/l/<key>/share", methods=["GET", "POST"])
@allows_watchers
def share() -> ResponseReturnValue:
    if request.method == "POST":
        return replace_link()
    return render("share", change_form=BaseForm())


@bp.post("/l/<key>/delete")
def delete() -> ResponseReturnValue:
    g.link.delete(store.file)
    flash(_("The league is deleted."))
    return redirect(url_for("home.index"), 303)


def to_season() -> ResponseReturnValue:
    """The list of tables is on the season's page, which is the first unless an evening is open."""
    by = "average" if leagues.club(g.link).tonight else None
    return redirect(url_for("leagues.show", by=by), 303)


def render(page: str, **context: object) -> str:
    return render_template(f"leagues/{page}.html", league=g.get("link"), **context)
