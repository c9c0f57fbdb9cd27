"""The pages on which deals are entered."""

from typing import Any

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from referee.games.game import Written
from referee.games.refusal import Refusal, reseated
from referee.tables import changes
from referee.tables.errors import Conflict
from referee.tables.events import Event
from referee.tables.table import Table
from referee.web.current import remember, store
from referee.web.drawing import draw, press
from referee.web.pads import Pad, WriteIn
from referee.web.visits import Visit, kept, watched

pages = Blueprint("tables", __name__, url_prefix="/t/<key>")


@pages.route("", methods=["GET", "POST"])
@watched
def show(visit: Visit) -> ResponseReturnValue:
    remember(visit.access)
    if request.method == "POST":
        visit.access.check_keeper()
        return _act(visit, visit.corner.pad)
    if "before" in request.args:
        return visit.render("frames/watch.html")
    pad = _shared_pad(visit)
    if visit.access.keeper:
        return _draw(visit, pad)
    return (
        draw(pad, "watch", **visit.context)
        if pad.in_progress
        else visit.render("frames/watch.html")
    )


@pages.route("/write", methods=["GET", "POST"])
@kept
def write(visit: Visit) -> ResponseReturnValue:
    if request.method == "POST":
        return _act(visit, WriteIn)
    return _draw(visit, _pad(visit, WriteIn, {}))


@pages.route("/deals/<int:number>", methods=["GET", "POST"])
@kept
def correct(visit: Visit, number: int) -> ResponseReturnValue:
    """A deal opens on the pad that it was entered on, unless `pad` asks for the other."""
    result, place = visit.table.deal(number).result, visit.table.place(number)
    asked = request.args.get("pad")
    by_hand = asked == "write" or (isinstance(result, Written) and asked != "game")
    form = WriteIn if by_hand else visit.corner.pad
    if request.method == "POST":
        return _act(visit, form, number)
    if isinstance(result, Written):
        values = form.filled(result, place) if by_hand else {}
    else:
        values = form.filled(Written(result.scores) if by_hand else result.entry, place)
    return _draw(visit, _pad(visit, form, values, number))


@pages.post("/deals/<int:number>/strike")
@kept
def strike(visit: Visit, number: int) -> ResponseReturnValue:
    return visit.tap(lambda table: changes.strike(table, number))


@pages.post("/undo")
@kept
def undo(visit: Visit) -> ResponseReturnValue:
    return visit.tap(changes.undo)


@pages.post("/redo")
@kept
def redo(visit: Visit) -> ResponseReturnValue:
    return visit.tap(changes.redo)


def _pad(visit: Visit, form: type[Pad], values: dict[str, Any], number: int | None = None) -> Pad:
    pad = form(visit.table.game, visit.table, number, data=values)
    pad.renew(visit.table.version)
    return pad


def _shared_pad(visit: Visit) -> Pad:
    """The pad as every phone has it: with the hand in progress, or blank."""
    draft, revision = store.draft(visit.access)
    form = visit.corner.pad
    return _pad(visit, form, {**(draft or form.blank(visit.table)), "revision": revision})


def _act(visit: Visit, form: type[Pad], number: int | None = None) -> ResponseReturnValue:
    """Save the pad that was sent, or act on another of its buttons."""
    pad = form(visit.table.game, visit.table, number, formdata=request.form)
    button, shared = request.form.get("press"), pad.in_progress and number is None
    try:
        if button is None:
            _save(visit, pad)
            return redirect(visit.url(), 303)
        _press(visit, pad, button)
    except Conflict as conflict:
        visit.look_again()
        if button and (shared or store.draft(visit.access)[0]):
            return _draw(visit, _shared_pad(visit), conflict)
        seen = pad.version.data or 0
        pad.table, pad.revision.data = visit.table, visit.access.revision
        pad.renew(visit.table.version)
        missed = [] if button else visit.table.log[max(0, seen) + 1 :][-3:]
        return _draw(visit, pad, conflict, missed=missed, unsaved=True)
    except Refusal as refusal:
        return _draw(visit, pad, refusal, unsaved=not (shared and button))
    return _draw(visit, pad, unsaved=not pad.in_progress or number is not None)


def _save(visit: Visit, pad: Pad) -> None:
    def decide(table: Table) -> Event:
        pad.table = table  # A repeat is judged as the table stood the first time.
        try:
            with reseated(pad.names):
                return changes.enter(table, pad.result(table.place(pad.number)), pad.number)
        finally:
            pad.table = visit.table

    visit.save(pad, decide)


def _press(visit: Visit, pad: Pad, button: str) -> None:
    before = pad.draft
    press(pad, button)
    if pad.number is None and pad.draft != before:
        seen = pad.version.data, pad.revision.data or 0
        visit.access = store.keep_draft(visit.access, pad.draft, *seen)
        pad.revision.data = visit.access.revision


def _draw(
    visit: Visit, pad: Pad, refused: Refusal | None = None, **context: Any
) -> ResponseReturnValue:
    frame = "table" if pad.number is None else "correct"
    return draw(pad, frame, refused, number=pad.number, **visit.context, **context)
