"""Where a deal is saved, or held. The other buttons of its form end up here too."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any
from zlib import crc32

from flask import g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.games.base import AnyDraft
from referee.games.refusal import Refusal, players_as
from referee.tables.drafts import Drafts
from referee.tables.errors import Conflict, NotSaved
from referee.tables.events import AnyHeld, Event, Result
from referee.tables.seen import Seen
from referee.tables.table import Table
from referee.tables.text import MAX_ID, MAX_NOTE, printable
from referee.web.games import GAME_UIS
from referee.web.games.base import GameUI
from referee.web.games.forms import DealForm
from referee.web.support.db import leagues, store
from referee.web.support.errors import error_message, if_refused_go_to
from referee.web.support.forms import ChangeForm
from referee.web.tables.forms import WriteInForm


def submit_deal(form_class: type[DealForm], number: int | None = None) -> ResponseReturnValue:
    """The form is read with the seats and rules that its sender saw."""
    form = posted_form(form_class, number)
    if "press" in request.form:
        return _press(form)
    try:
        _save(form)
    except Refusal as refusal:
        if _has_left_the_pad():
            raise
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


def seen_table() -> Table:
    return _seen().table(g.table)


def posted_form(form_class: type[DealForm], number: int | None) -> DealForm:
    seen = seen_table()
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


def _has_left_the_pad() -> bool:
    """The outbox has freed the pad, so nobody can mend the result there."""
    return "words" in request.form or "waited" in request.form


def _save(form: DealForm) -> None:
    """The result is counted, or is there already, or is held. Only a slip on the pad is refused."""
    request_id, result = (form.id.data or "")[:MAX_ID], None
    if _has_left_the_pad() and g.table.find(request_id):
        return
    try:
        if "unread" in request.form:
            raise Conflict("unread")
        with players_as(form.names):
            form.check()
            result = form.result(form.context)
            if _seen().waited:
                form.check_unseen()
        if first := g.table.find(request_id):
            if getattr(first.event, "result", None) == result:
                return
            request_id += f" {crc32(repr(result).encode())}"  # The same page, used for another.
        enter = partial(_enter, result, form.number)
        with _unless_there_already():
            store.change(g.link, enter, request_id, revision=form.revision.data)
    except NotSaved:
        raise
    except Refusal as refusal:
        if not (isinstance(refusal, Conflict) or _has_left_the_pad()):
            raise
        with _unless_there_already():
            store.change(g.link, partial(_hold, form, result, refusal), request_id)


def _enter(result: Result, number: int | None, table: Table) -> Event:
    """No new deal changes an evening's prizes once its list or the evening is over."""
    event = _seen().enter(table, result, number)
    is_open = leagues.evening_is_open(g.link)
    if number is None and is_open is not None:
        if not is_open:
            raise Conflict("after_closing")
        if table.completion and table.is_hand(event):
            raise Conflict("past_the_end")
    return event


@contextmanager
def _unless_there_already() -> Iterator[None]:
    """The same result may be on its way twice, and meet another table each time."""
    try:
        yield
    except Conflict as conflict:
        if conflict.code != "id_reused":
            raise


def _hold(form: DealForm, result: Result | None, refusal: Refusal, table: Table) -> AnyHeld:
    held = _seen().hold(table, refusal.code, result, form.number)
    held = replace(held, by_hand=isinstance(form, WriteInForm))
    if not isinstance(refusal, Conflict):
        held = replace(held, problem=printable(error_message(refusal), MAX_NOTE))
    if result is None:
        words = printable(request.form.get("words", ""), MAX_NOTE)
        held = replace(held, words=words, fields="" if held.why == "unread" else form.as_text)
    return held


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
        assert form.table
        if before or g.drafts.current or form.table.seating != g.table.seating:
            return show_deal(draft_form(), conflict)
        entered = posted_form(type(form), None).entered
        return show_deal(new_form(type(form), entered), conflict, unsaved=True)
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


def _seen() -> Seen:
    version = request.form.get("version", g.table.version, type=int)
    return Seen(version, request.form.getlist("after"), "waited" in request.form)
