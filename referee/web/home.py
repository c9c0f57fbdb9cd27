"""The pages that need no table: home, a new table, checks and rules."""

from contextlib import suppress

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from referee.games.refusal import Refusal
from referee.tables.errors import Missing
from referee.tables.store import Access
from referee.tables.table import opening
from referee.web.current import store
from referee.web.drawing import draw, press
from referee.web.errors import status_of
from referee.web.forms import NewTable
from referee.web.games import CORNERS
from referee.web.refusals import word

pages = Blueprint("home", __name__)

GAME = f"<any({', '.join(CORNERS)}):game>"
MOST_RECENT = 12


def remember(access: Access) -> None:
    """List the table on this phone's home page, by the keeper's key if it has had that."""
    recent = session.get("recent", [])
    known = next((keys for keys in recent if keys[0] == access.watch_key), None)
    keys = known if known and not access.keeper else [access.watch_key, access.key]
    if recent[:1] != [keys]:
        session.permanent = True
        session["recent"] = [keys, *(other for other in recent if other != known)][:MOST_RECENT]


@pages.get("/healthz")
def healthz() -> ResponseReturnValue:
    return {"status": "ok"}


@pages.get("/")
def index() -> ResponseReturnValue:
    recent = []
    for _, key in session.get("recent", []):
        with suppress(Missing):
            recent.append((key, store.load(store.find(key))))
    return render_template("home.html", corners=CORNERS, recent=recent)


@pages.route(f"/{GAME}/new", methods=["GET", "POST"])
def new_table(game: str) -> ResponseReturnValue:
    corner, form = CORNERS[game], NewTable(request.form or None)
    message, status = None, 200
    if request.method == "POST":
        try:
            form.check()
            names = [name for name in form.names.data if name.strip()]
            opened = opening(corner.game, names, corner.game.rules(), form.title.data or "")
            return redirect(url_for("tables.show", key=store.create(corner.game, opened).key), 303)
        except Refusal as refusal:
            message, status = word(refusal), status_of(refusal)
    return render_template("new.html", corner=corner, form=form, message=message), status


@pages.get(f"/{GAME}/rules")
def rules(game: str) -> ResponseReturnValue:
    return render_template(f"{game}/rules.html", corner=CORNERS[game])


@pages.get(f"/{GAME}/<page>")
def check(game: str, page: str) -> ResponseReturnValue:
    """A ruling without a table. All of the entry is in the address."""
    corner = CORNERS[game]
    form = corner.checks.get(page) or abort(404)
    pad = form(corner.game, formdata=request.args or None, meta={"csrf": False})
    try:
        if "press" in request.args:
            press(pad, request.args["press"])
    except Refusal as refusal:
        return draw(pad, "check", refusal)
    return draw(pad, "check")
