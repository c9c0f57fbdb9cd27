"""A table's pages."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.games.game import Written
from referee.games.refusal import Refusal, reseated
from referee.tables.errors import Conflict
from referee.tables.events import Event
from referee.tables.store import Access
from referee.tables.table import Table
from referee.web.current import store
from referee.web.drawing import draw, press
from referee.web.forms import Change
from referee.web.games import CORNERS
from referee.web.home import remember
from referee.web.pads import Pad, WriteIn
from referee.web.refusals import word
from referee.web.sheet import Sheet

pages = Blueprint("tables", __name__, url_prefix="/t/<key>")


@pages.route("", methods=["GET", "POST"])
def show(key: str) -> ResponseReturnValue:
    access = store.find(key)
    table = store.load(access)
    corner = CORNERS[table.game.name]
    remember(access)
    if request.method != "POST" and (not access.keeper or "before" in request.args):
        return render_template("watch.html", corner=corner, **_context(access, table))
    return _enter(access, table, corner.pad, store.draft(access) or corner.pad.blank(table))


@pages.route("/write", methods=["GET", "POST"])
def write(key: str) -> ResponseReturnValue:
    access = store.find(key)
    return _enter(access, store.load(access), WriteIn, {})


@pages.route("/deals/<int:number>", methods=["GET", "POST"])
def correct(key: str, number: int) -> ResponseReturnValue:
    """A deal opens on the pad that it was entered on, unless `pad` asks for the other."""
    access = store.find(key)
    table = store.load(access)
    result, game_pad = table.deal(number).result, CORNERS[table.game.name].pad
    place = table.place(number)
    form: type[Pad]
    if isinstance(result, Written):
        form, values = WriteIn, WriteIn.filled(result, place)
        if request.args.get("pad") == "game":
            form, values = game_pad, game_pad.blank(table)
    elif request.args.get("pad") == "write":
        form, values = WriteIn, WriteIn.filled(Written(result.scores), place)
    else:
        form, values = game_pad, game_pad.filled(result.entry, place)
    return _enter(access, table, form, values, number)


@pages.post("/deals/<int:number>/strike")
def strike(key: str, number: int) -> ResponseReturnValue:
    return _change(key, lambda table: table.strike(number))


@pages.post("/undo")
def undo(key: str) -> ResponseReturnValue:
    return _change(key, Table.undo)


@pages.post("/redo")
def redo(key: str) -> ResponseReturnValue:
    return _change(key, Table.redo)


@pages.get("/menu")
def menu(key: str) -> ResponseReturnValue:
    access = store.find(key)
    table = store.load(access)
    return render_template("menu.html", corner=CORNERS[table.game.name], access=access, table=table)


@pages.get("/results")
def results(key: str) -> ResponseReturnValue:
    access = store.find(key)
    table = store.load(access)
    corner = CORNERS[table.game.name]
    found = corner.results(table) if corner.results else abort(404)
    template = f"{table.game.name}/results.html"
    return render_template(template, corner=corner, access=access, table=table, results=found)


def _enter(
    access: Access, table: Table, form: type[Pad], values: dict[str, Any], number: int | None = None
) -> ResponseReturnValue:
    """Show a pad for the next deal, or for deal `number`, and act on its buttons."""
    access.check_keeper()
    refused = None
    if request.method != "POST":
        pad = form(table.game, table, number, data=values)
        pad.renew(table.version)
    else:
        pad = form(table.game, table, number, formdata=request.form)
        try:
            if "press" not in request.form:
                _save(access, pad, number)
                return redirect(url_for(".show", key=access.key), 303)
            _press(access, pad, keep=number is None)
        except Refusal as refusal:
            refused = refusal
        if isinstance(refused, Conflict):
            table = pad.table = store.load(access)
            pad.renew(table.version)
    frame = "table" if number is None else "correct"
    return draw(pad, frame, refused, number=number, **_context(access, table))


def _save(access: Access, pad: Pad, number: int | None) -> None:
    def decide(table: Table) -> Event:
        return table.enter(pad.result(table.place(number)), number)

    pad.check()
    with reseated(pad.names):
        store.change(access, decide, pad.id.data or None, pad.version.data)


def _press(access: Access, pad: Pad, keep: bool) -> None:
    before = pad.draft
    press(pad, request.form["press"])
    if keep and pad.draft != before:
        store.keep_draft(access, pad.draft, pad.version.data)


def _change(key: str, decide: Callable[[Table], Event]) -> ResponseReturnValue:
    access, form = store.find(key), Change(request.form)
    access.check_keeper()
    form.check()
    try:
        store.change(access, decide, form.id.data or None, form.version.data)
    except Conflict as conflict:
        flash(word(conflict))
    return redirect(url_for(".show", key=key), 303)


def _context(access: Access, table: Table) -> dict[str, Any]:
    change = Change()
    change.renew(table.version)
    sheet = Sheet(table, CORNERS[table.game.name], request.args.get("before", type=int))
    return {"access": access, "table": table, "sheet": sheet, "change": change}
