"""The pages that need no table: home, a new table, checks and rules."""

from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.games.refusal import Refusal
from referee.tables.leagues import League
from referee.tables.store import Access
from referee.web.current import leagues, recent, start, store
from referee.web.games import CORNERS
from referee.web.options import guest_rules, rules_text
from referee.web.rendering import choose_rules, draw, press

pages = Blueprint("home", __name__)

GAME = f"<any({', '.join(CORNERS)}):game>"


@pages.get("/healthz")
def healthz() -> ResponseReturnValue:
    return {"status": "ok"}


@pages.get("/")
def index() -> ResponseReturnValue:
    tables = [(access, store.load(access).digest) for access in recent(Access, store.find)]
    return render_template("home.html", recent=tables, leagues=recent(League, leagues.find))


@pages.route(f"/{GAME}/new", methods=["GET", "POST"])
def new_table(game: str) -> ResponseReturnValue:
    corner = CORNERS[game]
    form = corner.options(corner.game, request.form or None)

    def accept() -> str:
        return url_for("tables.show", key=start(form.table()).key)

    return choose_rules(form, "new.html", accept if request.method == "POST" else None)


@pages.get(f"/{GAME}/<page>/options")
def options(game: str, page: str) -> ResponseReturnValue:
    """House rules for a check page, whose own fields wait in the address meanwhile."""
    corner = CORNERS[game]
    if page not in corner.checks:
        abort(404)
    sent = "back" in request.args
    form = corner.options(corner.game, request.args if sent else None, meta={"csrf": False})
    if not sent:
        form.fill(guest_rules(corner.game, request.args.get("rules")))
    waiting = (item for item in request.args.items(multi=True) if item[0] != "rules")
    back = request.args["back"] if sent else urlencode(list(waiting))

    def go_back() -> str:
        query = urlencode([*parse_qsl(back), ("rules", rules_text(form.rules()) or "")])
        return f"{url_for('.check', game=game, page=page)}?{query}"

    return choose_rules(form, "options.html", go_back if sent else None, back=back)


@pages.get(f"/{GAME}/rules")
def rules(game: str) -> ResponseReturnValue:
    corner = CORNERS[game]
    chosen = guest_rules(corner.game, request.args.get("rules"))
    return render_template(f"{game}/rules.html", corner=corner, rules=chosen)


@pages.get(f"/{GAME}/<page>")
def check(game: str, page: str) -> ResponseReturnValue:
    """A ruling without a table. All of the entry is in the address."""
    corner = CORNERS[game]
    form = corner.checks.get(page) or abort(404)
    pad = form(corner.game, formdata=request.args or None, meta={"csrf": False})
    guest_rules(corner.game, pad.rules_json.data)  # No screen can be drawn under bad rules.
    try:
        if "press" in request.args:
            press(pad, request.args["press"])
    except Refusal as refusal:
        return draw(pad, "check", refusal)
    return draw(pad, "check")
