"""The pages that need no table: home, a new table, checks and rules."""

from collections.abc import Iterator
from itertools import islice
from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.games.refusal import Refusal
from referee.leagues.store import LeagueLink
from referee.tables.drafts import goes_on
from referee.tables.store import TableLink
from referee.tables.table import TableSummary
from referee.tables.text import folded
from referee.web.games import GAME_UIS
from referee.web.games.forms import DealForm
from referee.web.games.options import rules_for_address, rules_from_address
from referee.web.support.db import leagues, start_table, store
from referee.web.support.phone import known

bp = Blueprint("home", __name__)

GAME = f"<any({', '.join(GAME_UIS)}):game>"
MOST_KNOWN = 9
KnownTable = tuple[TableLink, TableSummary]


@bp.get("/healthz")
def healthz() -> ResponseReturnValue:
    fault = store.file.fault()
    return ({"status": fault}, 503) if fault else {"status": "ok"}


@bp.get("/")
def index() -> ResponseReturnValue:
    """A group stands there once, as its newest table."""
    lines: dict[object, tuple[TableLink, TableSummary, str | None]] = {}
    for link, table in _known_tables():
        groups = (m.watch_key for m in leagues.of_table(link) if m.is_group and m.leads_there)
        group = next(groups, None)
        if group not in lines or lines[group][0].id < link.id:
            lines[group or link.id] = link, table, group
    others = [each for each in known(LeagueLink, leagues.find) if each.watch_key not in lines]
    return render_template("home.html", tables=list(lines.values()), leagues=others)


@bp.route(f"/{GAME}/new", methods=["GET", "POST"])
def new_table(game: str) -> ResponseReturnValue:
    game_ui = GAME_UIS[game]
    form = game_ui.rules_form(game_ui.game, request.form or None)

    def accept() -> str:
        return url_for("tables.show", key=start_table(form.table()).key)

    sent = request.method == "POST"
    recent = list(islice(_known_tables(), MOST_KNOWN))
    context = {"known": _recent_names(recent), "latest": _latest_played(recent, game)}
    return game_ui.choose_rules(form, "new.html", accept if sent else None, **context)


@bp.get(f"/{GAME}/<page>/options")
def options(game: str, page: str) -> ResponseReturnValue:
    """House rules for a check page, whose own fields wait in the address meanwhile."""
    game_ui = GAME_UIS[game]
    if page not in game_ui.check_forms:
        abort(404)
    sent = "back" in request.args
    form = game_ui.rules_form(game_ui.game, request.args if sent else None, meta={"csrf": False})
    if not sent:
        form.fill(rules_from_address(game_ui.game, request.args.get("rules")))
    waiting = (item for item in request.args.items(multi=True) if item[0] != "rules")
    back = request.args["back"] if sent else urlencode(list(waiting))

    def go_back() -> str:
        query = urlencode([*parse_qsl(back), ("rules", rules_for_address(form.rules()) or "")])
        return f"{url_for('.check', game=game, page=page)}?{query}"

    return game_ui.choose_rules(form, "choose_rules.html", go_back if sent else None, back=back)


@bp.get(f"/{GAME}/rules")
def rules(game: str) -> ResponseReturnValue:
    game_ui = GAME_UIS[game]
    chosen = rules_from_address(game_ui.game, request.args.get("rules"))
    return render_template(f"{game}/rules.html", game_ui=game_ui, rules=chosen)


@bp.get(f"/{GAME}/<page>")
def check(game: str, page: str) -> ResponseReturnValue:
    """A ruling without a table. All of the entry is in the address."""
    game_ui = GAME_UIS[game]
    form_class = game_ui.check_forms.get(page) or abort(404)
    rules_from_address(game_ui.game, request.args.get("rules"))  # Bad rules allow no screen at all.
    form = form_class(game_ui.game, formdata=request.args or None, meta={"csrf": False})
    try:
        if "press" in request.args:
            _press(form)
    except Refusal as refusal:
        return game_ui.render_deal(form, "check", refusal)
    return game_ui.render_deal(form, "check")


@bp.get("/back/<int:at>")
def back_to_table(at: int) -> ResponseReturnValue:
    """A check's address may be sent on, so it names its table by id, which opens nothing."""
    key = next((link.key for link in known(TableLink, store.find) if link.id == at), None)
    return redirect(url_for("tables.show", key=key) if key else url_for(".index"))


@bp.app_template_global()
def table_id() -> int | None:
    """Of the table that this page was opened at."""
    return max(0, request.args.get("at", 0, type=int)) or None


@bp.url_defaults
def add_table_id(endpoint: str, values: dict[str, Any]) -> None:
    """A check or the rules, opened at a table, lead back to it."""
    if endpoint in ("home.check", "home.rules", "home.back_to_table"):
        values.setdefault("at", g.link.id if "table" in g else table_id())


def _known_tables() -> Iterator[KnownTable]:
    for link in known(TableLink, store.find):
        yield link, store.summary(link.id, link.game, link.version)


def _latest_played(recent: list[KnownTable], game: str) -> KnownTable | None:
    """Of the tables that this phone has kept lately, to offer "Play again"."""
    kept = [(link, table) for link, table in recent if link.keeper and table.deals]
    of_game = (pair for pair in kept if pair[0].game.name == game)
    return max(of_game, key=lambda pair: pair[0].id, default=None)


def _recent_names(recent: list[KnownTable]) -> list[str]:
    """Who played at this phone's latest tables, each spelt as at the latest."""
    names: dict[str, str] = {}
    for _link, table in recent:
        for name in table.totals:
            names.setdefault(folded(name), name)
    return list(names.values())[:MOST_KNOWN]


def _press(form: DealForm) -> None:
    """If the button takes moves back, keep the address that has them."""
    before = form.draft
    form.press(request.args["press"])
    if before and not goes_on(form.draft, before):
        sent = (item for item in request.args.items(multi=True) if item[0] != "press")
        form.undone.data = form.undone.data or urlencode(list(sent))
    elif before and form.draft != before:
        form.undone.data = ""
