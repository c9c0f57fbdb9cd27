"""Where a deal is saved. Other buttons of its form, and other phones' changes, end up here too."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from flask import g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.games.base import AnyDraft
from referee.games.refusal import Refusal, players_as
from referee.tables.drafts import Drafts
from referee.tables.errors import Conflict
from referee.tables.events import Event
from referee.tables.seen import Seen
from referee.tables.table import Table
from referee.web.games import GAME_UIS
from referee.web.games.base import GameUI
from referee.web.games.forms import DealForm
from referee.web.support.db import store
from referee.web.support.errors import if_refused_go_to
from referee.web.support.forms import ChangeForm
from referee.web.support.schemas import validate_json
from referee.web.tables.conflicts import compare, data_for_now


def submit_deal(form_class: type[DealForm], number: int | None = None) -> ResponseReturnValue:
    """The form is read with the seats and rules that its sender saw."""
    form = posted_form(form_class, number)
    if "press" in request.form:
        return _press(form)
    try:
        _save(form)
    except Conflict as conflict:
        load_table()
        if conflict.code == "hand_followed" and form.draft:
            return show_deal(draft_form(), Conflict("hand_moved_on"))
        missed = compare(g.game_ui, form, g.table, _seen())
        return show_deal(_brought_up_to_date(form), conflict, conflict=missed, unsaved=True)
    except Refusal as refusal:
        return show_deal(form, refusal, unsaved=True)
    if form.is_aside and number is None and (entered := _entry_behind(form)):
        return show_deal(new_form(form_class, entered), unsaved=True)
    return redirect(url_for(".show"), 303)


def submit_draft(decide: Callable[[Drafts, Table], Drafts]) -> ResponseReturnValue:
    """Drop the hand in progress, or bring one back."""
    form = ChangeForm(request.form)
    if_refused_go_to(url_for(".show"))
    store.change_draft(g.link, decide, form.version.data, form.revision.data)
    return redirect(url_for(".show"), 303)


def load_table() -> None:
    g.table, g.drafts = store.load(g.link), store.drafts(g.link)
    g.link = replace(g.link, version=g.table.version, revision=g.drafts.revision)
    g.game_ui = GAME_UIS[g.link.game.name]


def submit_change(decide: Callable[[Table], Event], then: str = ".show") -> ResponseReturnValue:
    """A change that is only a button."""
    form = ChangeForm(request.form)
    form.check()
    if_refused_go_to(url_for(then))
    save_change(form, decide)
    return redirect(url_for(then), 303)


def save_change(form: ChangeForm, decide: Callable[[Table], Event]) -> None:
    store.change(g.link, decide, form.id.data, form.version.data)


def posted_form(form_class: type[DealForm], number: int | None) -> DealForm:
    seen = _seen().table(g.table)
    return form_class(seen.game, seen, number, formdata=request.form)


def new_form(
    form_class: type[DealForm], data: dict[str, Any], number: int | None = None
) -> DealForm:
    form = form_class(g.table.game, g.table, number, data=data)
    form.renew(g.table.version, g.drafts.revision)
    return form


def draft_form() -> DealForm:
    """The form as every phone has it: with the hand in progress, or blank."""
    return new_form(g.game_ui.deal_form, _shared_data(g.drafts.current, g.table))


def blank_form() -> DealForm:
    """What the script puts in the place of a pad that is saved, until the server answers."""
    form = new_form(g.game_ui.deal_form, g.game_ui.deal_form.initial_data(g.table))
    return form if form.reusable else new_form(g.game_ui.deal_form, {})


def show_deal(form: DealForm, refused: Refusal | None = None, **context: Any) -> tuple[str, int]:
    game_ui: GameUI = g.game_ui
    layout = "table" if form.number is None else "correct"
    stale = (form.version.data, form.revision.data or 0) != (g.table.version, g.drafts.revision)
    return game_ui.render_deal(form, layout, refused, number=form.number, stale=stale, **context)


def _save(form: DealForm) -> None:
    form.check()
    number = request.form.get("instead_of", type=int)
    if number is not None:
        mine = validate_json(dict[str, Any], request.form.get("mine", ""))
        result = g.game_ui.judge_json(mine, g.table.context(number))
    else:
        with players_as(form.names):
            number, result = form.number, form.result(form.context)
            if _seen().waited and all(old.request_id != form.id.data for old in g.table.log):
                form.check_unseen()
    decide = partial(_seen().enter, result=result, number=number)
    store.change(g.link, decide, form.id.data, revision=form.revision.data)


def _entry_behind(aside: DealForm) -> dict[str, Any] | None:
    """What was entered of the hand before something beside it was saved, if it is still on."""
    assert aside.table
    aside.press("aside_saved")
    seen, is_begun = aside.table, _holds_more_than_the_table(aside)
    load_table()
    then = (seen.hands_played, seen.seating, aside.draft)
    now = (g.table.hands_played, g.table.seating, g.drafts.current)
    return aside.entered if is_begun and then == now else None


def _press(form: DealForm) -> ResponseReturnValue:
    """A button that changes the hand in progress changes it for every phone."""
    button, before, refused = request.form["press"], form.draft, None
    try:
        form.press(button)
        if form.number is None and button != "check":
            _keep_draft(form, before)
    except Conflict as conflict:
        load_table()
        if g.drafts.revision == (form.revision.data or 0) + 1 and g.drafts.current == form.draft:
            return show_deal(draft_form())  # The same tap has come twice.
        if before or g.drafts.current:
            return show_deal(draft_form(), conflict)
        data = data_for_now(g.game_ui, posted_form(type(form), None), g.table)
        again = new_form(type(form), data) if data else draft_form()
        return show_deal(again, conflict, unsaved=bool(data))
    except Refusal as refusal:
        refused = refusal
    return show_deal(form, refused, unsaved=_holds_more_than_the_table(form))


def _keep_draft(form: DealForm, before: AnyDraft | None) -> None:
    draft, seen = form.draft, (form.version.data, form.revision.data)
    if draft != before or (draft and draft != g.drafts.current):
        g.drafts = store.change_draft(g.link, lambda old, table: old.replaced(table, draft), *seen)
        g.link = replace(g.link, revision=g.drafts.revision)
    if draft == g.drafts.current:
        form.revision.data = g.drafts.revision


def _holds_more_than_the_table(form: DealForm) -> bool:
    """Whether something is entered on this phone alone, which a live update must not replace."""
    if form.number or not form.table or not isinstance(form, g.game_ui.deal_form):
        return True
    # Only a button stores a draft, so a tap on an input may have changed this phone's alone.
    stored = g.drafts.current if (form.revision.data or 0) == g.drafts.revision else form.draft
    shared = type(form)(form.game, form.table, data=_shared_data(stored, form.table))
    return any(_filled(value) != _filled(shared[name].data) for name, value in form.entered.items())


def _filled(value: object) -> object:
    """None for a field that is empty in any way. A typed 0 is not empty."""
    return value if value or type(value) is int else None


def _shared_data(draft: AnyDraft | None, table: Table) -> dict[str, Any]:
    form_class: type[DealForm] = g.game_ui.deal_form
    return form_class.data_from_draft(draft, table) if draft else form_class.initial_data(table)


def _brought_up_to_date(form: DealForm) -> DealForm:
    """The entry for the table as it is now. One that no longer fits keeps its own seats.

    From a plain form, which has no list of waiting results to drop it from, it is entered anew.
    """
    assert form.table
    data = data_for_now(g.game_ui, form, g.table)
    is_listed = _seen().waited or "listed" in request.form
    if data is None and (is_listed or form.table.seating == g.table.seating):
        form.asked_at.data = g.table.version
        form.renew(_seen().version, g.drafts.revision)
        return form
    return new_form(type(form), data or form.initial_data(g.table), form.number)


def _seen() -> Seen:
    version = request.form.get("version", g.table.version, type=int)
    asked_at = request.form.get("asked_at", 0, type=int)
    return Seen(version, request.form.getlist("after"), "waited" in request.form, asked_at)
