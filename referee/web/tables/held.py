"""Held results in words, and the pad on which one is changed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from urllib.parse import parse_qsl

from flask import g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from referee.games.base import Written
from referee.games.refusal import Refusal, players_as
from referee.tables import held as holding
from referee.tables.errors import Conflict, ReadOnly
from referee.tables.events import AnyDeal, AnyHeld, Event, Replaced, Result
from referee.tables.table import Table
from referee.web.games.base import GameUI
from referee.web.games.forms import DealForm
from referee.web.support.db import store
from referee.web.support.errors import error_message
from referee.web.support.formatting import listed
from referee.web.support.i18n import gettext as _
from referee.web.tables.forms import WriteInForm


class HeldLine(NamedTuple):
    """`instead_of` are the numbers of the deals whose place the result could take."""

    version: int
    held: AnyHeld
    what: str
    why: str
    instead_of: list[int]
    needs_organiser: bool

    @property
    def explanation(self) -> str:
        return f"{self.what.removesuffix('.')}. {self.why}"


def held_lines(table: Table, game_ui: GameUI) -> Iterator[HeldLine]:
    for version, held in table.held.items():
        rivals = [] if held.corrects else table.rivals(held)
        fitting = [number for number in rivals[:3] if _fitted(table, game_ui, held, number)]
        what, why = held_words(table, game_ui, held), _why(table, game_ui, held, rivals)
        yield HeldLine(version, held, what, why, fitting, holding.needs_organiser(table, held))


def held_words(table: Table, game_ui: GameUI, held: AnyHeld) -> str:
    if held.result is None:
        return held.words or _("A result")
    return game_ui.describe_line(table.context_of(held.as_deal(1)).alone(held.result)).explanation


def _why(table: Table, game_ui: GameUI, held: AnyHeld, rivals: list[int]) -> str:
    sentences = []
    if held.corrects and (numbers := table.rivals(held)):
        sentences.append(_("It corrects %(deal)s.", deal=game_ui.line_name(table, numbers[0])))
    if held.why != "missed_deal" or not rivals:
        sentences.append(held.problem or error_message(Conflict(held.why)))
    if rivals:
        deals = listed(game_ui.line_name(table, number) for number in rivals)
        sentences.append(_("Another phone saved %(deals)s meanwhile.", deals=deals))
    scores = held.result and _scores(held.as_deal(1))
    if same := [number for number in rivals if _scores(table.deal(number)) == scores]:
        deal = game_ui.line_name(table, same[0])
        sentences.append(_("The scores are the same as in %(deal)s.", deal=deal))
    return " ".join(sentences)


def _scores(deal: AnyDeal) -> dict[int, int]:
    by_player = zip(deal.players, deal.result.scores, strict=True)
    return {player: score for player, score in by_player if score}


def _fitted(table: Table, game_ui: GameUI, held: AnyHeld, number: int) -> Result | None:
    """The result under that deal's seats and rules, if everyone then scores the same."""
    if held.result is None:
        return None
    mine, theirs = held.as_deal(number), table.deal(number)
    with suppress(Refusal):
        named = game_ui.result_to_json(mine.result, table.context_of(mine))
        result = game_ui.judge_json(named, table.context_of(theirs))
        if _scores(replace(theirs, result=result)) == _scores(mine):
            return result
    return None


def count(table: Table, version: int, result: Result | None = None) -> Event:
    return holding.count(table, version, result, in_hand=g.drafts.current is not None)


def instead_of(table: Table, version: int, number: int) -> Event:
    held = holding.find(table, version)
    result = number in table.rivals(held) and _fitted(table, g.game_ui, held, number)
    if not result:
        raise Conflict("deal_gone")
    return Replaced(number, result, version)


def change_held(version: int) -> ResponseReturnValue:
    """The result on a pad of its own, which leaves the table's hand in progress alone."""
    held, refused = holding.find(g.table, version), None
    if g.link.scorer and holding.needs_organiser(g.table, held):
        raise ReadOnly("for_the_organiser")
    form = _form(held)
    try:
        if "press" in request.form:
            form.press(request.form["press"])
        elif request.method == "POST":
            with players_as(form.names):
                form.check()
                result = form.result(form.context)
            store.change(g.link, partial(count, version=version, result=result), form.id.data)
            return redirect(url_for(".show"), 303)
    except Refusal as refusal:
        refused = refusal
    line = next(line for line in held_lines(g.table, g.game_ui) if line.version == version)
    game_ui: GameUI = g.game_ui
    return game_ui.render_deal(form, "held", refused, held_line=line, unsaved=True)


def _form(held: AnyHeld) -> DealForm:
    """On the form that it was entered on, unless `pad` asks for the other."""
    by_hand = request.args.get("pad", "write" if held.by_hand else "game") == "write"
    form_class: type[DealForm] = WriteInForm if by_hand else g.game_ui.deal_form
    table = holding.seated_for(g.table, held)
    new = partial(form_class, table.game, table)
    if request.method == "POST":
        return new(formdata=request.form)
    if by_hand != held.by_hand:
        form = new()
    elif held.result:
        entry = held.result if isinstance(held.result, Written) else held.result.entry
        form = new(data=form_class.data_from_entry(entry, table.context()))
    else:
        form = new(formdata=MultiDict(parse_qsl(held.fields, keep_blank_values=True)))
    form.renew(g.table.version)
    return form
