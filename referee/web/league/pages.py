"""A league's pages."""

from urllib.parse import unquote

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from referee.games.refusal import Refusal
from referee.tables.leagues import League, known_names
from referee.tables.store import Access
from referee.web import sharing
from referee.web.current import leagues, recent, remember, start, start_league, store
from referee.web.errors import status_of
from referee.web.forms import Form
from referee.web.games import CORNERS, corner_of
from referee.web.league.season import Season
from referee.web.refusals import word
from referee.web.rendering import choose_rules
from referee.web.table.visits import is_unchanged
from referee.web.texts import gettext as _

pages = Blueprint("leagues", __name__)


class NewLeague(Form):
    game = StringField(default=next(iter(CORNERS)))
    title = StringField(default="")


class NewMember(Form):
    link = StringField(default="")

    @property
    def key(self) -> str:
        """From the address of any of the table's pages, or on its own."""
        path = unquote(request.form.get("recent") or self.link.data or "").strip()
        return path.rpartition("/t/")[2].replace("?", "/").replace("#", "/").partition("/")[0]


@pages.route("/leagues/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    form, refused = NewLeague(request.form or None), None
    if request.method == "POST":
        try:
            form.check()
            return _to(start_league(corner_of(form.game.data or "").game, form.title.data or ""))
        except Refusal as refusal:
            refused = refusal
    return _render("new", refused, form=form)


@pages.get("/l/<key>")
def show(key: str) -> ResponseReturnValue:
    league = leagues.find(key)
    if is_unchanged(league.mark):
        return "", 304
    remember(league)
    season = Season.of(league, "average" if request.args.get("by") == "average" else "total")
    return _render("show", access=league, season=season, change=Form())


@pages.route("/l/<key>/add", methods=["GET", "POST"])
def add(key: str) -> ResponseReturnValue:
    league, form, refused = _kept(key), NewMember(request.form or None), None
    if request.method == "POST":
        try:
            form.check()
            leagues.add(league, form.key)
            return _to(league)
        except Refusal as refusal:
            refused = refusal
    members = {member.id for member in league.members if member.watch_key}
    tables = [
        (access.watch_key, store.load(access).digest)
        for access in recent(Access, store.find)
        if access.game is league.game and access.id not in members
    ]
    return _render("add", refused, league=league, form=form, recent=tables)


@pages.route("/l/<key>/new", methods=["GET", "POST"])
def new_table(key: str) -> ResponseReturnValue:
    """With the league's names to tap, and the rules of its latest table."""
    league, sent = _kept(key), request.method == "POST"
    tables = [table for _, table in leagues.tables(league)]
    form = CORNERS[league.game.name].options(league.game, request.form or None)
    if tables and not sent:
        form.fill(tables[-1].rules)

    def accept() -> str:
        access = start(form.table())
        leagues.add(league, access.key)
        return url_for("tables.show", key=access.key)

    known, back = known_names(tables), url_for(".show", key=key)
    return choose_rules(form, "new.html", accept if sent else None, known=known, back=back)


@pages.post("/l/<key>/remove/<int:number>")
def remove(key: str, number: int) -> ResponseReturnValue:
    league = _kept(key)
    Form(request.form).check()
    leagues.remove(league, number)
    return _to(league)


@pages.route("/l/<key>/share", methods=["GET", "POST"])
def share(key: str) -> ResponseReturnValue:
    league = leagues.find(key)
    if request.method != "POST":
        return _render("share", league=league, sharing=sharing, change=Form())
    return sharing.replace_link(league)


@pages.post("/l/<key>/delete")
def delete(key: str) -> ResponseReturnValue:
    league = _kept(key)
    Form(request.form).check()
    league.delete(store.file)
    flash(_("The league is deleted."))
    return redirect(url_for("home.index"), 303)


def _kept(key: str) -> League:
    league = leagues.find(key)
    league.check_keeper()
    return league


def _to(league: League) -> ResponseReturnValue:
    return redirect(url_for(".show", key=league.key), 303)


def _render(page: str, refused: Refusal | None = None, **context: object) -> ResponseReturnValue:
    html = render_template(f"leagues/{page}.html", message=refused and word(refused), **context)
    return html, status_of(refused) if refused else 200
