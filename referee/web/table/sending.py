"""What becomes of a pad that is sent: it is saved, or pressed, or meets another phone's change."""

import json
from dataclasses import dataclass
from typing import Any

from flask import redirect, request
from flask.typing import ResponseReturnValue

from referee.games.refusal import Refusal, reseated
from referee.tables import changes
from referee.tables.errors import Conflict
from referee.tables.events import Logged
from referee.web.current import store
from referee.web.pads import Pad
from referee.web.rendering import draw, press
from referee.web.shapes import parsed
from referee.web.table import named
from referee.web.table.visits import Visit


@dataclass(frozen=True)
class Clash:
    """What a sender `missed`, and their own entry in words and as JSON.

    `theirs` is the number of the deal that was saved in its place.
    """

    missed: list[Logged]
    explanation: str
    mine: str
    theirs: int | None
    same: bool


def new_pad(
    visit: Visit, form: type[Pad], values: dict[str, Any], number: int | None = None
) -> Pad:
    pad = form(visit.table.game, visit.table, number, data=values)
    pad.renew(visit.table.version)
    return pad


def shared_pad(visit: Visit) -> Pad:
    """The pad as every phone has it: with the hand in progress, or blank."""
    draft, revision = store.draft(visit.access)
    form = visit.corner.pad
    return new_pad(visit, form, {**(draft or form.blank(visit.table)), "revision": revision})


def show(visit: Visit, pad: Pad, refused: Refusal | None = None, **context: Any) -> tuple[str, int]:
    frame = "table" if pad.number is None else "correct"
    return draw(pad, frame, refused, number=pad.number, **visit.context, **context)


def receive(visit: Visit, form: type[Pad], number: int | None = None) -> ResponseReturnValue:
    """A pad means what it meant at the version that its sender saw."""
    seen = visit.table.at(request.form.get("version", visit.table.version, type=int))
    pad = form(seen.game, seen, number, formdata=request.form)
    if "press" in request.form:
        return _press(visit, pad)
    try:
        _save(visit, pad)
    except Conflict as conflict:
        visit.look_again()
        clash = _clash(visit, pad)
        return show(visit, _brought_up_to_date(visit, pad), conflict, clash=clash, unsaved=True)
    except Refusal as refusal:
        return show(visit, pad, refusal, unsaved=True)
    return redirect(visit.url(), 303)


def _save(visit: Visit, pad: Pad) -> None:
    pad.check()
    number = request.form.get("instead_of", type=int)
    if number is not None:
        mine = parsed(dict[str, Any], request.form.get("mine", ""))
        result = named.judge(mine, visit.table.place(number))
    else:
        with reseated(pad.names):
            number, result = pad.number, pad.result(pad.place)
    visit.save(pad, lambda table: changes.enter(table, result, number))


def _press(visit: Visit, pad: Pad) -> ResponseReturnValue:
    before = pad.draft if pad.number is None else {}
    try:
        press(pad, request.form["press"])
        if pad.number is None and pad.draft != before:
            seen = pad.version.data, pad.revision.data or 0
            visit.access = store.keep_draft(visit.access, pad.draft, *seen)
            pad.revision.data = visit.access.revision
    except Conflict as conflict:
        visit.look_again()
        if before or store.has_hand(visit.access):
            return show(visit, shared_pad(visit), conflict)
        sent = type(pad)(pad.game, pad.table, formdata=request.form)
        return show(visit, _brought_up_to_date(visit, sent), conflict, unsaved=True)
    except Refusal as refusal:
        return show(visit, pad, refusal, unsaved=not before)
    return show(visit, pad, unsaved=not pad.in_progress or pad.number is not None)


def _clash(visit: Visit, pad: Pad) -> Clash | None:
    table, mine = visit.table, _by_name(visit, pad)
    missed = [logged for logged in table.log[1:] if logged.version > (pad.version.data or 0)]
    if not missed or mine is None:
        return None
    lines = zip(table.lines, table.deal_events, strict=True)
    since = (line for line, logged in lines if logged.version >= missed[0].version)
    theirs = next(since, None) if pad.number is None else None
    return Clash(
        [table.deal_events[theirs.deal.number - 1]] if theirs else missed[-3:],
        visit.corner.summary(pad.line(pad.result(pad.place))).explanation,
        json.dumps(mine),
        theirs.deal.number if theirs else None,
        same=theirs is not None and named.show(theirs.deal.result, theirs.place) == mine,
    )


def _by_name(visit: Visit, pad: Pad) -> dict[str, Any] | None:
    """The pad's entry, under the names that its players have now."""
    assert pad.table
    players = pad.table.deal(pad.number).players if pad.number else pad.table.seating
    place = pad.place._replace(names=tuple(visit.table.known[player] for player in players))
    try:
        return named.show(pad.result(pad.place), place)
    except Refusal:
        return None


def _brought_up_to_date(visit: Visit, pad: Pad) -> Pad:
    """The same entry for the table as it is now, or a blank pad if it no longer fits."""
    place, form = visit.table.place(pad.number), type(pad)
    values = pad.entered
    if place != pad.place:
        try:
            values = form.filled(named.read(_by_name(visit, pad) or {}, place), place)
        except Refusal:
            values = form.blank(visit.table)
    return new_pad(visit, form, values | {"revision": visit.access.revision}, pad.number)
