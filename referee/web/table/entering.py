"""The pages on which deals are entered."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from referee.games.game import Written
from referee.tables import changes, undoing
from referee.web.current import remember, store
from referee.web.pads import WriteIn
from referee.web.rendering import draw
from referee.web.table import sending
from referee.web.table.sending import new_pad, receive, shared_pad
from referee.web.table.visits import Visit, kept, watched

pages = Blueprint("tables", __name__, url_prefix="/t/<key>")


@pages.route("", methods=["GET", "POST"])
@watched
def show(visit: Visit) -> ResponseReturnValue:
    remember(visit.access)
    if request.method == "POST":
        visit.access.check_keeper()
        return receive(visit, visit.corner.pad)
    if "before" not in request.args:
        pad = shared_pad(visit)
        if visit.access.keeper:
            return sending.show(visit, pad)
        if pad.in_progress:
            return draw(pad, "watch", **visit.context)
    return visit.render("frames/watch.html")


@pages.route("/write", methods=["GET", "POST"])
@kept
def write(visit: Visit) -> ResponseReturnValue:
    if request.method == "POST":
        return receive(visit, WriteIn)
    return sending.show(visit, new_pad(visit, WriteIn, {}), ends_hand=store.has_hand(visit.access))


@pages.route("/deals/<int:number>", methods=["GET", "POST"])
@kept
def correct(visit: Visit, number: int) -> ResponseReturnValue:
    """A deal opens on the pad that it was entered on, unless `pad` asks for the other."""
    result, place = visit.table.deal(number).result, visit.table.place(number)
    asked = request.args.get("pad")
    by_hand = asked == "write" or (isinstance(result, Written) and asked != "game")
    form = WriteIn if by_hand else visit.corner.pad
    if request.method == "POST":
        return receive(visit, form, number)
    if isinstance(result, Written):
        values = form.filled(result, place) if by_hand else {}
    elif by_hand:
        booked = visit.table.lines[number - 1].booked or result
        values = form.filled(Written(booked.scores), place)
    else:
        values = form.filled(result.entry, place)
    return sending.show(visit, new_pad(visit, form, values, number))


@pages.post("/deals/<int:number>/strike")
@kept
def strike(visit: Visit, number: int) -> ResponseReturnValue:
    return visit.tap(lambda table: changes.strike(table, number))


@pages.post("/undo")
@kept
def undo(visit: Visit) -> ResponseReturnValue:
    return visit.tap(undoing.undo)


@pages.post("/redo")
@kept
def redo(visit: Visit) -> ResponseReturnValue:
    return visit.tap(undoing.redo)
