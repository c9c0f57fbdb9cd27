"""Where a deal is saved. Other buttons of its form, and other phones' changes, end up here too."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flask import flash, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.games.refusal import Refusal, players_as
from referee.tables import changes
from referee.tables.errors import Conflict, NotSaved
from referee.tables.events import Event, LoggedEvent
from referee.tables.table import Table
from referee.web.games.base import GameUI
from referee.web.games.forms import DealForm
from referee.web.support.db import store
from referee.web.support.errors import error_message
from referee.web.support.forms import ChangeForm
from referee.web.support.schemas import validate_json


@dataclass(frozen=True)
class ConflictDetails:
    """The events that a sender has `missed`, and their own entry in words and as JSON.

    `theirs` is the number of the deal that was saved in its place.
    """

    missed: list[LoggedEvent]
    explanation: str
    mine: str
    theirs: int | None
    same: bool


def submit_deal(form_class: type[DealForm], number: int | None = None) -> ResponseReturnValue:
    """The form is read with the seats and rules that its sender saw."""
    form = posted_form(form_class, number)
    if "press" in request.form:
        return _press(form)
    try:
        _save(form)
    except Conflict as conflict:
        _load_again()
        missed = _missed(form)
        return show_deal(_brought_up_to_date(form), conflict, conflict=missed, unsaved=True)
    except Refusal as refusal:
        return show_deal(form, refusal, unsaved=True)
    return redirect(url_for(".show"), 303)


def submit_change(decide: Callable[[Table], Event], then: str = ".show") -> ResponseReturnValue:
    """A change that is only a button, so that there is no entry to keep if it is refused."""
    form = ChangeForm(request.form)
    form.check()
    try:
        save_change(form, decide)
    except NotSaved:
        raise
    except Refusal as refusal:
        flash(error_message(refusal))
    return redirect(url_for(then), 303)


def save_change(form: ChangeForm, decide: Callable[[Table], Event]) -> None:
    store.change(g.link, decide, form.id.data, form.version.data)


def posted_form(form_class: type[DealForm], number: int | None) -> DealForm:
    seen = g.table.at(request.form.get("version", g.table.version, type=int))
    return form_class(seen.game, seen, number, formdata=request.form)


def new_form(
    form_class: type[DealForm], data: dict[str, Any], number: int | None = None
) -> DealForm:
    form = form_class(g.table.game, g.table, number, data=data)
    form.renew(g.table.version)
    return form


def draft_form() -> DealForm:
    """The form as every phone has it: with the hand in progress, or blank."""
    draft, revision = store.draft(g.link)
    form_class = g.game_ui.deal_form
    return new_form(
        form_class, {**(draft or form_class.initial_data(g.table)), "revision": revision}
    )


def show_deal(form: DealForm, refused: Refusal | None = None, **context: Any) -> tuple[str, int]:
    game_ui: GameUI = g.game_ui
    layout = "table" if form.number is None else "correct"
    return game_ui.render_deal(form, layout, refused, number=form.number, **context)


def _save(form: DealForm) -> None:
    form.check()
    number = request.form.get("instead_of", type=int)
    if number is not None:
        mine = validate_json(dict[str, Any], request.form.get("mine", ""))
        result = g.game_ui.judge_json(mine, g.table.context(number))
    else:
        with players_as(form.names):
            number, result = form.number, form.result(form.context)
    save_change(form, lambda table: changes.enter(table, result, number))


def _press(form: DealForm) -> ResponseReturnValue:
    before = form.draft if form.number is None else {}
    try:
        form.press(request.form["press"])
        if form.number is None and form.draft != before:
            g.link = store.keep_draft(
                g.link, form.draft, form.version.data, form.revision.data or 0
            )
            form.revision.data = g.link.revision
    except Conflict as conflict:
        _load_again()
        if before or store.has_draft(g.link):
            return show_deal(draft_form(), conflict)
        return show_deal(_brought_up_to_date(posted_form(type(form), None)), conflict, unsaved=True)
    except Refusal as refusal:
        return show_deal(form, refusal, unsaved=not before)
    return show_deal(form, unsaved=not form.in_progress or form.number is not None)


def _load_again() -> None:
    g.link = store.find(g.link.key)
    g.table = store.load(g.link)


def _missed(form: DealForm) -> ConflictDetails | None:
    table, mine = g.table, _by_name(form)
    missed = [logged for logged in table.log[1:] if logged.version > (form.version.data or 0)]
    if not missed or mine is None:
        return None
    lines = zip(table.lines, table.deal_events, strict=True)
    since = (line for line, logged in lines if logged.version >= missed[0].version)
    theirs = next(since, None) if form.number is None else None
    return ConflictDetails(
        [table.deal_events[theirs.deal.number - 1]] if theirs else missed[-3:],
        g.game_ui.describe_line(form.line(form.result(form.context))).explanation,
        json.dumps(mine),
        theirs.deal.number if theirs else None,
        same=theirs is not None
        and g.game_ui.result_to_json(theirs.deal.result, theirs.context) == mine,
    )


def _by_name(form: DealForm) -> dict[str, Any] | None:
    """The form's entry, under the names that its players have now."""
    assert form.table
    game_ui: GameUI = g.game_ui
    players = form.table.deal(form.number).players if form.number else form.table.seating
    context = form.context._replace(names=tuple(g.table.known[player] for player in players))
    try:
        return game_ui.result_to_json(form.result(form.context), context)
    except Refusal:
        return None


def _brought_up_to_date(form: DealForm) -> DealForm:
    """The same entry for the table as it is now, or a blank form if it no longer fits."""
    context, data = g.table.context(form.number), form.entered
    if context != form.context:
        try:
            entry = g.game_ui.entry_or_scores_from_json(_by_name(form) or {}, context)
            data = form.data_from_entry(entry, context)
        except Refusal:
            data = form.initial_data(g.table)
    return new_form(type(form), data | {"revision": g.link.revision}, form.number)
